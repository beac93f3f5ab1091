// Lowers the iterator protocol.
//
// Iterators are generators, most of them the library's. Where one would be used up at once, and no
// one could tell, none is made: map() and filter() become generator expressions, which loops fuse
// with, and a primitive lists what zip() and its like would give.
#include <algorithm>

#include "rules/lower/lowering.hpp"

namespace oddsmith {
namespace {

Expr clause_over(Expr target, Expr collection) {
    const Span span = collection.span;
    return make_expr(span, ExprKind::for_clause, "", {std::move(target), std::move(collection)});
}

}  // namespace

// A name or an attribute is called as such, so that a built-in or a method is known for one.
Expr applied(const Expr& function, const std::vector<Expr>& arguments) {
    Expr call = function;
    if (function.kind == ExprKind::name) {
        call.kind = ExprKind::call;
    } else if (function.kind == ExprKind::attribute) {
        call.kind = ExprKind::method;
    } else {
        call = make_expr(function.span, ExprKind::invoke, "", {function});
    }
    call.children.insert(call.children.end(), arguments.begin(), arguments.end());
    return call;
}

bool Lowering::is_iterator(Tag tag) const {
    return feedback_.tags[tag].role == Role::generator || special(tag, "__next__") != nullptr;
}

// Other than through its base.
bool Lowering::is_iterable(Tag tag) const {
    return is_iterator(tag) || special(tag, "__iter__") != nullptr ||
           (!has_base(tag) && special(tag, "__getitem__") != nullptr);
}

// Gives an iterator, or a built-in collection, which a loop can go through by position.
Register Lowering::opened(Register iterable, Span span) {
    const Facts facts = probe(iterable, span, "iterable");
    const CaseFor own = special_case("__iter__", {}, span);
    const auto case_for = [&](Tag tag) -> std::optional<Case> {
        if (own(tag) || is_iterator(tag) || !is_iterable(tag)) return own(tag);
        return Case{{}, [&](Register each) {
                        return call_library("_iterators", "by_index", span, {each});
                    }};
    };
    return by_class(iterable, facts, span, case_for,
                    [&](Register rest) { return unwrapped(rest, facts, span); });
}

Register Lowering::iterator_over(Register iterable, Span span) {
    const Register source = opened(iterable, span);
    return by_class(
        source, probe(source, span, "opened"), span,
        [&](Tag tag) {
            return is_iterator(tag) ? std::optional(Case{{}, [](Register each) { return each; }})
                                    : std::nullopt;
        },
        [&](Register rest) {
            return call_library("_iterators", "items_of", span,
                                {out_.apply("#iterable", span, {rest})});
        });
}

// Gives the next item, or unset.
Register Lowering::resume(Register iterator, const Facts& facts, Span span, Register sent,
                          const Handler& otherwise) {
    const auto case_for = [&](Tag tag) -> std::optional<Case> {
        if (!is_iterator(tag)) return std::nullopt;
        const TagMeaning& meaning = feedback_.tags[tag];
        if (meaning.role != Role::generator)
            return Case{{}, [&](Register each) {
                            return call_library("_iterators", "next_of", span, {each});
                        }};
        return Case{{&meaning, 0}, [&](Register each) {
                        return run_specialization(meaning.specialization, {each, sent}, span);
                    }};
    };
    return by_class(iterator, facts, span, case_for, otherwise);
}

Register Lowering::listed(Register iterable, Span span) {
    return as_routine(span, [&] {
        const Register list = out_.apply("#list", span, {});
        for_each(
            held(iterable, span), Order(), [] {},
            [&](Register item) { out_.apply(".append", span, {list, item}); });
        return out_.apply(".copy", span, {list});
    });
}

// Makes a call of a built-in a plain one by its own name, however it was imported.
Expr Lowering::simplified(const Expr& expr) {
    if (expr.kind != ExprKind::call && expr.kind != ExprKind::method) return expr;
    const Binding callee = resolve(expr);
    if (!callee.is_builtin() ||
        (callee.kind != Binding::native && symbols_.builtin(callee.name) != callee))
        return expr;
    if (callee.kind == Binding::native && !is_native(callee.name)) return expr;
    Expr call = arguments_of(expr);
    call.text = callee.name;
    call.is_qualified = true;
    return callee.is("map") || callee.is("filter") || callee.is("iter")
               ? fused_mapping(std::move(call))
               : call;
}

// The function must mean the same each time that it is looked up.
Expr Lowering::fused_mapping(Expr call) {
    const Span span = call.span;
    const std::size_t count = call.children.size();
    if (call.text == "iter" || !has_plain_arguments(call) || count < 2 ||
        (call.text == "filter" && count > 2)) {
        if (call.text != "iter" || count != 1 || !has_plain_arguments(call)) return call;
        const Expr item = make_expr(span, ExprKind::name, "(item)");
        return make_expr(span, ExprKind::comprehension, "generator",
                         {item, clause_over(item, call[0])});
    }
    const Expr& function = call[0];
    const bool tests_items =
        call.text == "filter" && function.kind == ExprKind::constant && function.text == "None";
    const bool is_named = function.kind == ExprKind::name || function.kind == ExprKind::attribute;
    if (function.kind == ExprKind::lambda && has_defaults(function)) return call;
    if (!tests_items && function.kind != ExprKind::lambda && !(is_named && resolve(function)) &&
        !(function.kind == ExprKind::attribute && function[0].kind == ExprKind::name &&
          find_primitive("." + function.text) != nullptr))
        return call;
    std::vector<Expr> items;
    for (std::size_t i = 1; i < count; ++i)
        items.push_back(
            make_expr(function.span, ExprKind::name, "(item " + std::to_string(i) + ")"));
    const std::vector<Expr> sources(call.children.begin() + 1, call.children.end());
    const Expr clause = count == 2 ? clause_over(items[0], sources[0])
                                   : clause_over(make_expr(span, ExprKind::tuple, "", items),
                                                 make_builtin_call(span, "zip", sources));
    const Expr result = tests_items ? items[0] : applied(function, items);
    if (call.text == "map")
        return make_expr(span, ExprKind::comprehension, "generator", {result, clause});
    return make_expr(
        span, ExprKind::comprehension, "generator",
        {items[0], clause, make_expr(function.span, ExprKind::if_clause, "", {result})});
}

bool Lowering::is_lazy(const Expr& simple) const {
    if (simple.kind != ExprKind::call || !simple.is_qualified)
        return is_comprehension(simple, "generator");
    const Primitive* primitive = find_primitive(simple.text);
    return (primitive != nullptr && primitive->is(trait::lazy | trait::listed)) ||
           simple.text == "count";
}

// For a use that takes all the items at once. It may still give an iterator.
Register Lowering::consumed(const Expr& expr) {
    const Nested nested(*this, expr.span);
    const Expr simple = simplified(expr);
    if (is_comprehension(simple, "generator")) return comprehension(simple);
    if (simple.kind == ExprKind::method && !resolve(simple))
        return attribute(simple, Tail::no, true);
    const Primitive* primitive = is_lazy(simple) ? find_primitive(simple.text) : nullptr;
    if (primitive == nullptr ||
        std::ranges::count(simple.children, ExprKind::double_starred, &Expr::kind) > 0)
        return value(expr);
    const Signature signature(simple.text, primitive->parameters);
    if (has_starred(simple)
            ? !signature.parameters[0].takes_many || simple.children.back().text == "strict"
            : signature.misfit(simple).has_value())
        return value(expr);
    return primitive->is(trait::listed) ? builtin(*primitive, simple)
                                        : eager_iterator(*primitive, simple);
}

// The primitive serves only if all that it is given are plain collections.
Register Lowering::eager_iterator(const Primitive& primitive, const Expr& call) {
    const Expr given = holding_arguments(call, [&](const Expr& part) {
        return is_comprehension(simplified(part), "generator") ? value(part) : consumed(part);
    });
    bool is_plain = true;
    for (std::size_t i = 0; i < given.children.size(); ++i) {
        const Expr& part = given[i].kind == ExprKind::held ? given[i] : given[i][0];
        const Facts facts = probe(part.held, call.span, "source", i);
        const bool is_nested = is_starred(given[i]) || primitive.typing == Typing::flatten;
        is_plain =
            is_plain && (is_nested ? facts.is_plain() : facts.tags.empty() && !facts.is_face_down);
    }
    return is_plain ? builtin(primitive, given) : call_binding(symbols_.builtin(call.text), given);
}

// An iterator's items are added singly, since it may read the collection that they are added to.
// Each then comes in a list of its own.
void Lowering::add_items(const Expr& source, const std::function<void(Register)>& add) {
    const Span span = source.span;
    const auto one_by_one = [&](const Expr& items) {
        feed(
            items, false, Order(), [&] { add(out_.apply("#list", span, {})); },
            [&](Register item) { add(out_.apply("#list", span, {item})); });
        return out_.none();
    };
    if (is_lazy(simplified(source))) return void(one_by_one(source));
    const Register items = consumed(source);
    by_class(
        items, probe(items, span, "added"), span,
        [&](Tag tag) {
            return is_iterator(tag)
                       ? std::optional(
                             Case{{}, [&](Register each) { return one_by_one(held(each, span)); }})
                       : std::nullopt;
        },
        [&](Register rest) {
            add(rest);
            return out_.none();
        });
}

}  // namespace oddsmith
