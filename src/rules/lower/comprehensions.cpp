// Lowers comprehensions, and generator expressions that are used where they stand.
#include <algorithm>

#include "rules/lower/lowering.hpp"

namespace oddsmith {

// Runs `innermost` with the comprehension's variables in scope.
void Lowering::run_clauses(const Expr& comprehension, Order order, const Action& opened,
                           const Action& innermost) {
    const Nested nested(*this, comprehension.span);
    share_barrier(comprehension);
    const std::span<const Expr> clauses = std::span(comprehension.children).subspan(1);
    Names names;
    std::size_t targets = 0;
    for (const Expr& clause : clauses) {
        Names own;
        if (clause.kind == ExprKind::for_clause) add_target_names(clause[0], own);
        targets += own.size();
        names.merge(own);
    }
    // Whether anything but the first collection itself has an effect.
    const auto does = [&](unsigned some_effect) {
        return has(comprehension[0].span, some_effect) ||
               std::ranges::any_of(clauses.subspan(1), [&](const Expr& clause) {
                   return has(clause.span, some_effect);
               });
    };
    if (order.takes_sets && does(effect::plays | effect::writes | effect::binds)) order = {};
    if (order.fold && feedback_.has_shuffles && does(effect::reveals | effect::mutates))
        order.fold.reset();
    if (order.mapping == nullptr) order.mapping = &comprehension;
    // The variables of a class's body are out of reach.
    Scope scope{.outer = context_.scope != nullptr && context_.scope->type != nullptr
                             ? context_.scope->outer
                             : context_.scope};
    const std::function<void(std::size_t, Label)> run_from = [&](std::size_t i, Label skip) {
        if (i == clauses.size()) {
            innermost();
        } else if (clauses[i].kind == ExprKind::if_clause) {
            branch_on(clauses[i][0], false, skip);
            run_from(i + 1, skip);
        } else {
            // Only the first collection is evaluated outside the comprehension's scope.
            const Action enter = [&] {
                opened();
                declare(scope, names, comprehension.span);
                context_.scope = &scope;
            };
            const Expr collection =
                order.fold && *order.fold <= Fold::adds && clauses.size() <= 2 && i == 0
                    ? as_folded(clauses[i][1], order)
                    : clauses[i][1];
            iterate({.target = &clauses[i][0],
                     .collection = &collection,
                     .order = i == 0 ? order : Order{order.takes_sets},
                     .target_is_steady = targets == names.size(),
                     .opened = i == 0 ? enter : Action(),
                     .body = [&](Label next) { run_from(i + 1, next); }},
                    clauses[i].span);
        }
    };
    run_from(0, {});
}

// Gives each item of a generator or collection to `take`. If `fuses`, a list comprehension is
// treated as a generator, which is the same when all of it is used and nothing else happens.
void Lowering::feed(const Expr& given, bool fuses, Order order, const Action& opened,
                    const std::function<void(Register)>& take) {
    Expr source = simplified(given);
    if (!is_comprehension(source, "generator") && !(fuses && is_comprehension(source, "list")))
        return for_each(given, order, opened, take);
    if (const Register pool = fuses ? cut_for_tests(source, false) : nothing; pool != nothing)
        source = over_stand_ins(source, pool);
    const Scope* const outside = context_.scope;
    run_clauses(source, order, opened, [&] {
        const Register item = value(source[0]);
        const Nested nested(*this, source.span);
        context_.scope = outside;
        take(item);
    });
}

Register Lowering::comprehension(const Expr& expr, Order order) {
    if (const std::optional<Register> dice = filtered_pool(expr)) return *dice;
    const auto as_loop = [&] { return comprehension_as_loop(expr, order); };
    if (expr.text != "list") return as_loop();
    const std::optional<Register> hand = hand_of_draws(expr, false, as_loop, [&](Register drawn) {
        return out_.apply(".copy", expr.span, {drawn});
    });
    return hand ? *hand : repeated_draws(expr, false, as_loop);
}

Register Lowering::comprehension_as_loop(const Expr& expr, Order order) {
    const std::uint32_t outer = out_.routine;
    return as_routine(expr.span, [&] {
        const bool is_dict = expr.text == "dict";
        const bool is_set = expr.text == "set";
        const Register made =
            out_.apply(is_dict || is_set ? "#" + expr.text : "#list", expr.span, {});
        // As in turning a board. If nothing changes meanwhile, its lines may be listed at once.
        Expr own = expr;
        Expr& source = own.children[1].children[1];
        if (const Expr simple = simplified(source); is_call_of(simple, "zip") &&
                                                    has_starred(simple) && out_.routine != outer &&
                                                    !has(expr.span, effect::mutates))
            source = held(consumed(source), source.span);
        run_clauses(
            own, is_set ? Order::of(Fold::gathers) : order, [] {},
            [&] {
                if (!is_dict && !is_set)
                    return append(made, expr[0], [&] {
                        return out_.apply(".append", expr[0].span, {made, value(expr[0])});
                    });
                std::vector<Register> given =
                    is_dict ? values(expr[0].children) : std::vector{value(expr[0])};
                given[0] = prepared(given[0], Inspection::compared, false, expr[0].span, 0);
                given.insert(given.begin(), made);
                out_.apply(is_dict ? "#set_item" : ".add", expr[0].span, given);
            });
        // The original was appended to in play. A copy that is never changed can be frozen.
        return out_.routine == outer ? out_.apply(".copy", expr.span, {made}) : made;
    });
}

// For a use that takes all the items at once, and to which their order means nothing. So the list
// of a set can be made here.
Register Lowering::in_any_order(const Expr& collection, Order order) {
    const Expr simple = simplified(collection);
    if (is_comprehension(simple, "list") || is_comprehension(simple, "generator"))
        return comprehension(simple, order);
    if ((!is_call_of(simple, "list") && !is_call_of(simple, "tuple")) ||
        simple.children.size() != 1 || !has_plain_arguments(simple))
        return consumed(collection);
    const Register items =
        prepared(in_any_order(simple[0], order), Inspection::shape, true, simple.span, 0);
    return apply(simple.text, simple.span, {out_.apply("#members", simple.span, {items})});
}

}  // namespace oddsmith
