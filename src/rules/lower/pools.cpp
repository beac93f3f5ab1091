// Lowers the making and reading of pools; see runtime/pools.hpp. Any use that is not here turns up
// the dice that it reads, one by one.
#include <algorithm>

#include "rules/lower/lowering.hpp"

namespace oddsmith {
namespace {

bool mentions(const Expr& expr, const std::string& name) {
    return any_part(expr, [&](const Expr& part) {
        return (part.kind == ExprKind::name || part.kind == ExprKind::call) && part.text == name;
    });
}

Expr as_truth(const Expr& test) {
    return test.kind == ExprKind::comparison ? test : make_builtin_call(test.span, "bool", {test});
}

// Whether it has few values, whatever the variable is.
bool only_tests(const Expr& expr, const std::string& name) {
    if (!mentions(expr, name) || expr.kind == ExprKind::comparison ||
        (expr.kind == ExprKind::unary && expr.text == "not"))
        return true;
    const bool combines = expr.kind == ExprKind::boolean || expr.kind == ExprKind::binary ||
                          expr.kind == ExprKind::conditional;
    return combines &&
           std::ranges::all_of(
               std::span(expr.children).subspan(expr.kind == ExprKind::conditional ? 1 : 0),
               [&](const Expr& part) { return only_tests(part, name); });
}

}  // namespace

bool Lowering::is_pooled(Span span) const {
    return !context_.blame && span.source == start_.source &&
           options_.pools.contains({span.begin, span.end});
}

// Whether an expression draws, and does nothing else.
bool Lowering::can_enumerate(const Expr& expr) {
    return out_.ir.may_pool && !context_.blame && !is_guarded() &&
           expr.span.source == start_.source && plays(expr) &&
           !has(expr.span, effect::reveals | effect::writes | effect::binds) &&
           !feedback_.kept_prints.contains(site_at(expr.span, "enumerated"));
}

// Gives a dict of its probabilities, or a dead value.
Register Lowering::enumerated(const Expr& expr) {
    const Register outcomes = outlined(expr.span, [&] { return value(expr); });
    out_.last().is_optional = out_.ir.routines[out_.last().number].is_enumerated = true;
    feedback_.round.printed[out_.last().number] = site_at(expr.span, "enumerated");
    return outcomes;
}

// Late draws: an item whose place in the list matters is added face down, and drawn when it is
// read.
void Lowering::append(Register list, const Expr& item, const Computation& eager) {
    const Span span = item.span;
    if (!can_enumerate(item)) return void(eager());
    if (!is_pooled(span)) {
        eager();
        if (out_.last().is(".append")) out_.last().late_site = span;
        return;
    }
    feedback_.learn(feedback_.has_shuffles);
    note(span, effect::mutates);
    const Register outcomes = enumerated(item);
    choose_between(out_.apply("#is", span, {outcomes, out_.dead()}), span, eager,
                   [&] { return out_.apply("#append_late", span, {list, outcomes}); });
}

// For a comprehension that makes the same independent draw so many times. `eager` lowers it as
// written.
Register Lowering::repeated_draws(const Expr& expr, bool is_sorted, const Computation& eager) {
    const Span span = expr.span;
    const std::optional<Expr> count =
        can_enumerate(expr[0]) ? count_of_repeats(expr) : std::nullopt;
    if (!count) return eager();
    if (!is_pooled(span)) {
        const Register items = eager();
        return out_.apply("#pool_site", span, {items, value(*count), out_.boolean(is_sorted)});
    }
    feedback_.learn(feedback_.has_shuffles);
    const Register faces = enumerated(expr[0]);
    return choose_between(
        out_.apply("#has_number_keys", span, {faces}), span,
        [&] { return apply("#pool", span, {faces, value(*count)}); }, eager);
}

bool Lowering::may_be_pool(Register items, Span span) {
    return !options_.pools.empty() && probe(items, span, "pool").is_face_down;
}

Register Lowering::pool_total(Register items, Span span, const Computation& otherwise) {
    return choose_between(
        out_.apply("#can_total", span, {items, out_.boolean(false)}), span,
        [&] {
            note(span, effect::reveals);
            emit_stop(Mover::chance, span);
            const Register total = out_.temporary(span);
            out_.emit(Opcode::ask, span,
                      {out_.apply("#outcomes_of_total", span, {items}), out_.none(), out_.none(),
                       out_.none()},
                      total);
            return total;
        },
        otherwise);
}

Register Lowering::pool_in_order(Register items, Register reverse, Span span,
                                 const Computation& otherwise) {
    const Register known = out_.apply("#in_known_order", span, {items, reverse});
    return choose_between(out_.apply("#is", span, {known, out_.none()}), span, otherwise,
                          [&] { return out_.apply(".copy", span, {known}); });
}

// For a call of sum(), sorted(), max() or min() on a list, or of sorted() on repeated draws.
std::optional<Register> Lowering::pool_reduction(
    const Expr& call, const std::function<Register(const Expr&)>& otherwise) {
    const std::string& name = call.text;
    const Span span = call.span;
    const bool is_extreme = name == "max" || name == "min";
    const bool has_option = call.children.size() == 2 && call[1].kind == ExprKind::keyword &&
                            call[1].text == (is_extreme ? "default" : "reverse") &&
                            call[1][0].kind <= ExprKind::name;
    if ((!is_extreme && name != "sum" && name != "sorted") ||
        (call.children.size() != 1 && !has_option) || has_spread(call) ||
        call[0].kind == ExprKind::keyword)
        return std::nullopt;
    Expr given = call;
    if (name == "sorted" &&
        (is_comprehension(call[0], "generator") || is_comprehension(call[0], "list"))) {
        const auto eager = [&] { return otherwise(call); };
        const auto sort = [&](Register hand) {
            given.children[0] = held(hand, call[0].span);
            return otherwise(given);
        };
        if (const std::optional<Register> hand = hand_of_draws(call[0], true, eager, sort))
            return hand;
        if (!is_pooled(call[0].span)) return repeated_draws(call[0], true, eager);
        given.children[0] = held(
            repeated_draws(call[0], true,
                           [&] { return comprehension_as_loop(call[0], Order::of(Fold::ranks)); }),
            call[0].span);
    }
    if (options_.pools.empty() || context_.blame || is_lazy(simplified(given[0])) ||
        (given[0].kind == ExprKind::comprehension &&
         (name == "sum" || !is_pooled(given[0].span))) ||
        given[0].kind == ExprKind::method || is_builtin_call(given[0], "list"))
        return std::nullopt;
    const Register items = out_.copy(value(given[0]), given[0].span);
    given.children[0] = held(items, given[0].span);
    if (!may_be_pool(items, given[0].span)) return otherwise(given);
    if (name == "sum") return pool_total(items, span, [&] { return otherwise(given); });
    if (name == "sorted")
        return pool_in_order(items, has_option ? value(call[1][0]) : out_.unset(), span,
                             [&] { return otherwise(given); });
    const Register best = given.children[0].held =
        out_.apply("#contenders", span, {items, out_.boolean(name == "max")});
    // The total of one die is its face.
    const Register alone = choose_between(
        out_.apply("==", span, {out_.apply("len", span, {best}), out_.integer(1)}), span,
        [&] { return best; }, [&] { return out_.none(); });
    return pool_total(alone, span, [&] { return otherwise(given); });
}

// A comprehension that only tests each die needs to know just which side of each threshold it lies.
// So the pool is cut wherever the tests come out differently for two faces in a row. Gives the
// pool, or `nothing` if this is no such comprehension.
Register Lowering::cut_for_tests(Expr& expr, bool keeps_items) {
    const std::span<const Expr> clauses = std::span(expr.children).subspan(1);
    const Expr& target = clauses[0][0];
    const Expr& source = clauses[0][1];
    const Span span = expr.span;
    const bool is_stored = source.kind == ExprKind::name || source.kind == ExprKind::slice ||
                           is_builtin_call(source, "roll_many") ||
                           is_builtin_call(source, "sorted");
    if (options_.pools.empty() || context_.blame || !is_stored || target.kind != ExprKind::name)
        return nothing;
    Expr tests =
        make_expr(span, ExprKind::boolean, "and", {make_expr(span, ExprKind::constant, "True")});
    for (const Expr& clause : clauses.subspan(1)) {
        if (clause.kind != ExprKind::if_clause) return nothing;
        tests.children.push_back(as_truth(clause[0]));
    }
    if (keeps_items ? clauses.size() == 1 : !only_tests(expr[0], target.text)) return nothing;
    tests.children.push_back(keeps_items ? tests[0]
                                         : make_expr(expr[0].span, ExprKind::tuple, "", {expr[0]}));
    const auto has_effects = [&](const Expr& part) {
        return &part != clauses.data() &&
               has(part.span, effect::plays | effect::writes | effect::binds);
    };
    if (std::ranges::any_of(expr.children, has_effects) || any_part(tests, [](const Expr& part) {
            return part.kind == ExprKind::method && part.text != "count";
        }))
        return nothing;
    const Register items = out_.copy(value(source), source.span);
    if (!may_be_pool(items, source.span)) return items;

    // A bound that is the same for each die is found once, so that what it reads can be forgotten.
    Expr& first = clauses.size() > 1 ? expr.children[2].children[0] : expr.children[0];
    if (first.kind == ExprKind::comparison && first.children.size() == 2 &&
        first[0].kind == ExprKind::name && first[1][0].kind == ExprKind::call &&
        !mentions(first[1][0], target.text)) {
        Expr& bound = first.children[1].children[0];
        bound = held(
            choose_between(
                items, bound.span, [&] { return value(bound); }, [&] { return out_.integer(0); }),
            bound.span);
        (clauses.size() > 1 ? tests.children[1] : tests.children.back().children[0]) = first;
    }
    note(span, effect::reveals);
    const Register before = out_.copy(out_.none(), span);
    for_each(
        held(out_.apply("#possible_faces", span, {items}), span), Order(), [] {},
        [&](Register face) {
            const Nested nested(*this, span);
            Scope scope{.outer = context_.scope};
            declare(scope, target.text, span, face, 0);
            context_.scope = &scope;
            const Register result = out_.copy(value(tests), span);
            const Label top = out_.label();
            const Label done = out_.label();
            out_.branch(out_.apply("==", span, {result, before}), true, done, span);
            out_.move(before, result, span);
            out_.bind(top);
            const Register slot = out_.apply("#straddling", span, {items, face});
            out_.branch(out_.apply("#is", span, {slot, out_.none()}), true, done, span);
            emit_stop(Mover::chance, span);
            const Register below = out_.temporary(span);
            out_.emit(Opcode::ask, span,
                      {out_.apply("#outcomes_of_cut", span, {slot, face}), out_.none(), out_.none(),
                       out_.none()},
                      below);
            out_.apply("#cut", span, {slot, face, below});
            out_.jump(top, span);
            out_.bind(done);
        });
    return items;
}

// The same comprehension, over a stand-in for each die of a pool.
Expr Lowering::over_stand_ins(Expr expr, Register items) {
    Expr& source = expr.children[1].children[1];
    source = held(
        may_be_pool(items, source.span) ? out_.apply("#stand_ins", source.span, {items}) : items,
        source.span);
    return expr;
}

// As in `[die for die in pool if die > 4]`, whose dice stay face down.
std::optional<Register> Lowering::filtered_pool(const Expr& given) {
    if (options_.pools.empty() || given.text != "list" || given[0].kind != ExprKind::name ||
        given[0].text != given[1][0].text)
        return std::nullopt;
    Expr expr = given;
    const Register items = cut_for_tests(expr, true);
    if (items == nothing) return std::nullopt;
    Expr flags = over_stand_ins(expr, items);
    if (!may_be_pool(items, expr[1][1].span)) return comprehension_as_loop(flags, Order());
    flags.children[0] = make_expr(expr.span, ExprKind::boolean, "and",
                                  {make_expr(expr.span, ExprKind::constant, "True")});
    for (const Expr& clause : std::span(expr.children).subspan(2))
        flags.children[0].children.push_back(as_truth(clause[0]));
    flags.children.resize(2);
    return out_.apply("#compress", expr.span, {items, comprehension_as_loop(flags, Order())});
}

}  // namespace oddsmith
