// Lowers functions that yield, or that return an iterator.
//
// Such a function runs to its end at once. That is what Python's would give unless the function and
// its caller change something that they share. So each yield takes a still, a deep copy of all that
// they do share, and it is a fault if things stand otherwise when the caller comes to that item.
#include "rules/lower/lowering.hpp"

namespace oddsmith {

Register Lowering::globals_read_by(const Function& function, Span span) {
    const Nested nested(*this, span);
    context_.scope = &globals_;
    std::vector<Register> found;
    for (const std::string& name : function.globals_read)
        found.push_back(read(make_expr(span, ExprKind::name, name)));
    return out_.apply("#tuple", span, found);
}

void Lowering::begin_generator(Frame& frame) {
    const Span span = frame.function->definition->span;
    const auto kept = [&](const char* name, Register first) {
        const Register made = out_.variable(name);
        out_.move(made, first, span);
        return made;
    };
    frame.given = kept("(arguments)", out_.apply("#tuple", span, frame.parameters));
    frame.items = kept("(yielded)", out_.apply("#list", span, {}));
    frame.stills = kept("(stills)", out_.apply("#list", span, {}));
    take_still(out_.none(), span);
}

void Lowering::yield(const Expr& source, bool is_each) {
    const Span span = source.span;
    if (context_.frame == nullptr) refuse(span, "this is not inside a function");
    const Register items = context_.frame->items;
    const auto take = [&](Register item) {
        out_.apply(".append", span, {items, item});
        // The function may still hold the item before, which the caller has just had.
        take_still(out_.apply("#slice", span, {items, out_.integer(-2), out_.none(), out_.none()}),
                   span);
    };
    is_each ? feed(source, false, false, [] {}, take) : take(value(source));
}

void Lowering::take_still(Register items, Span span) {
    const Frame& frame = *context_.frame;
    const Register shared = out_.apply("#tuple", span, {frame.given, items});
    const Register all =
        out_.apply("#tuple", span, {shared, globals_read_by(*frame.function, span)});
    out_.apply(
        ".append", span,
        {frame.stills, out_.apply("#tuple", span, {shared, out_.apply("deepcopy", span, {all})})});
}

Register Lowering::end_generator(const Expr* returned, Span span) {
    const Frame& frame = *context_.frame;
    if (frame.function->returns_iterator) {
        yield(returned != nullptr ? *returned : Expr{.span = span}, true);
    } else if (returned != nullptr) {
        refuse(returned->span, "a function that yields cannot return a value",
               "yield it, and then return");
    }
    take_still(frame.items, span);
    return out_.apply("#tuple", span, {frame.items, frame.stills});
}

Lowering::Yielded Lowering::run_generator(const Function& function, const Expr& call) {
    const Register both = invoke(function, function_arguments(function, call), call.span);
    return {&function, out_.apply("#index", call.span, {both, out_.integer(0)}),
            out_.apply("#index", call.span, {both, out_.integer(1)})};
}

// Still 0 is from the start, which matters if Python's would never have begun. Still i + 1 is from
// item i, or from the end.
void Lowering::check_still(const Yielded& yielded, Register still, Span span) {
    out_.apply("#check_still", span,
               {out_.apply("#index", span, {yielded.stills, still}),
                out_.string(yielded.function->name()), globals_read_by(*yielded.function, span)});
}

// For a built-in, which in Python might stop at any item.
Register Lowering::all_yielded(const Function& function, const Expr& call) {
    const Yielded yielded = run_generator(function, call);
    for_each_position(out_.apply("len", call.span, {yielded.stills}), call.span,
                      [&](Register still) { check_still(yielded, still, call.span); });
    return yielded.items;
}

const Function* Lowering::generator_called_by(const Expr& expr) const {
    const Function* callee = expr.kind == ExprKind::call ? outline_.callee_of(expr) : nullptr;
    return callee != nullptr && callee->is_generator() && find_variable(expr.text) == nothing
               ? callee
               : nullptr;
}

// Python too runs it to its end, and looks at no item, so there is nothing to check.
std::optional<Register> Lowering::listed_generator(const Expr& call) {
    const bool lists = (call.text == "list" || call.text == "tuple") && call.children.size() == 1;
    const Function* function = lists ? generator_called_by(call[0]) : nullptr;
    if (function == nullptr) return std::nullopt;
    return out_.apply(call.text, call.span, {run_generator(*function, call[0]).items});
}

}  // namespace oddsmith
