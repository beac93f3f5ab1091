// Lowers sum(), max() and their like. Each is fused with the loop that makes its items
// (deforestation), so no list of them is built.
//
// `sum(roll(6) for _ in range(100))` keeps only the sum so far, so plays that differ only in the
// order of their dice are one state.
#include <fmt/format.h>

#include <algorithm>

#include "rules/lower/lowering.hpp"

namespace oddsmith {

std::optional<Register> Lowering::reduction(const Expr& call) {
    const std::optional<Register> result =
        call.children.empty()
            ? std::nullopt
            : pool_reduction(call, [&](const Expr& plain) { return *plain_reduction(plain); });
    return result ? result : plain_reduction(call);
}

// A plain collection goes to a primitive, if there is no more to it.
std::optional<Register> Lowering::plain_reduction(const Expr& given) {
    const std::string& name = given.text;
    const Span span = given.span;
    const bool is_extreme = name == "min" || name == "max";
    const bool gathers = name == "set" || name == "frozenset" || name == "bag";
    const bool is_whole =
        is_extreme || gathers || name == "sum" || name == "sorted" || name == "len";
    if (given.children.empty() ||
        (!is_whole && name != "any" && name != "all" && name != "next" && name != "reduce"))
        return std::nullopt;
    const auto as_loop = [&](const Expr& call) {
        return as_routine(span, [&] { return reduction_as_loop(call); });
    };
    const Order order = Order::of(gathers                          ? Fold::gathers
                                  : name == "sum" || name == "len" ? Fold::adds
                                                                   : Fold::ranks);
    Expr call = given;
    if (is_extreme && has_starred(call)) {
        Expr several = make_expr(span, ExprKind::tuple, "");
        std::ranges::copy_if(given.children, std::back_inserter(several.children),
                             [](const Expr& each) { return each.kind != ExprKind::keyword; });
        std::erase_if(call.children,
                      [](const Expr& each) { return each.kind != ExprKind::keyword; });
        const Register all = display(several);
        choose_between(
            out_.apply("==", span, {out_.apply("len", span, {all}), out_.integer(1)}), span,
            [&] {
                return fail(span, Raises::nothing,
                            "this spreads only one value, which would be taken for a collection",
                            "leave out the *");
            },
            [&] { return all; });
        call = with_first(held(all, span), call);
    }
    if (call.children.size() == 1 && (is_extreme || name == "sum"))
        call.children[0] = as_folded(call[0], order);
    if (is_whole) allow_waiting(call[0]);
    const Expr source = simplified(call[0]);
    const bool has_generator = is_comprehension(source, "generator");
    const bool has_loop = has_generator || (is_whole && is_comprehension(source, "list"));
    const bool has_options = call.children.back().kind == ExprKind::keyword;
    if (name == "len")
        return is_comprehension(source, "list") && (options_.pools.empty() || plays(source[0]))
                   ? std::optional(as_loop(call))
                   : std::nullopt;
    if (gathers && has_loop && !plays(source))
        return apply(name, span, {comprehension(source, order)});
    if (name == "next" || name == "reduce" || has_keyword(call, "key") ||
        (has_options && (name != "sorted" || call[0].kind == ExprKind::keyword)) ||
        (has_loop && (!is_extreme || call.children.size() == 1)) ||
        (name == "sum" && call.children.size() > 1))
        return as_loop(call);
    const bool has_several = is_extreme && call.children.size() > 1;
    call = holding_arguments(call, [&](const Expr& each) {
        return has_several ? value(each) : is_whole ? in_any_order(each, order) : consumed(each);
    });
    for (std::size_t i = 0; i < (has_several ? call.children.size() : 1); ++i)
        if (!probe(call[i].held, span, "reduced", i).is_plain()) return as_loop(call);
    return builtin(primitive_named(name), call);
}

Register Lowering::reduction_as_loop(const Expr& call) {
    const std::string& name = call.text;
    if (name == "next") return first_item(call);
    if (name == "reduce") return folded(call);
    if (name == "sum" && call.children.size() == 1)
        return total_of_throws(call[0], [&] { return total(call); });
    if (name == "sum" || name == "len") return total(call);
    if (name == "any" || name == "all") return quantifier(call);
    if (name == "min" || name == "max") return extreme(call);
    return name == "sorted" ? sorted(call) : gathered(call);
}

Register Lowering::gathered(const Expr& call) {
    const Span span = call.span;
    const Register so_far = out_.apply(call.text == "bag" ? "bag" : "set", span, {out_.unset()});
    feed(
        argument_value(call[0]), true, Order::of(Fold::gathers), [] {},
        [&](Register item) {
            out_.apply(".add", span,
                       {so_far, prepared(item, Inspection::compared, false, span, 1)});
        });
    return out_.apply(call.text, span, {so_far});
}

Register Lowering::total(const Expr& call) {
    const bool counts = call.text == "len";
    const std::vector<const Expr*> given =
        Signature(call.text, counts ? "obj" : "iterable start?").expressions(call);
    const Expr* const start = counts ? nullptr : given[1];
    const Register sum = out_.temporary(call.span);
    feed(
        *given[0], start == nullptr,
        start == nullptr ? Order::of(counts ? Fold::picks : Fold::adds) : Order(),
        [&] { out_.move(sum, start != nullptr ? value(*start) : out_.integer(0), call.span); },
        [&](Register item) {
            out_.move_temporary(sum, binary("+", call.span, sum, counts ? out_.integer(1) : item),
                                call.span);
        });
    return out_.copy(sum, call.span);
}

Register Lowering::quantifier(const Expr& call) {
    const bool wanted = call.text == "any";
    const Register result = out_.temporary(call.span);
    const Label found = out_.label();
    const Label after = out_.label();
    feed(
        argument_value(call[0]), false, Order::of(Fold::tests), [] {},
        [&](Register item) { out_.branch(truth(item, call[0].span), wanted, found, call.span); });
    out_.move(result, out_.boolean(!wanted), call.span);
    out_.jump(after, call.span);
    out_.bind(found);
    out_.move(result, out_.boolean(wanted), call.span);
    out_.bind(after);
    return result;
}

Register Lowering::first_item(const Expr& call) {
    const Span span = call.span;
    const std::vector<const Expr*> given = Signature("next", "iterator default?").expressions(call);
    const Register result = out_.temporary(span);
    const Label found = out_.label();
    Register fallback = out_.unset();
    const auto opened = [&] {
        if (given[1] != nullptr) fallback = out_.copy(value(*given[1]), given[1]->span);
    };
    const auto take = [&](Register item) {
        out_.move(result, item, span);
        out_.jump(found, span);
    };
    if (const Expr source = simplified(*given[0]); is_lazy(source)) {
        feed(*given[0], false, Order(), opened, take);
    } else {
        const Register iterator = out_.copy(value(*given[0]), span);
        opened();
        out_.move(
            result,
            resume(iterator, probe(iterator, span, "next"), span, out_.none(),
                   [&](Register) {
                       return fail(
                           given[0]->span, Raises::type_error, "next() needs an iterator",
                           "write iter(...) around it, or index a list to get its first item");
                   }),
            span);
        out_.branch(out_.apply("#is", span, {result, out_.unset()}), false, found, span);
    }
    out_.move(result, fallback, span);
    out_.bind(found);
    return out_.apply("#check_found", span,
                      {result, out_.integer(static_cast<int>(Raises::stop_iteration))});
}

Register Lowering::folded(const Expr& call) {
    const Span span = call.span;
    const std::vector<const Expr*> given =
        Signature("reduce", "function iterable initial?").expressions(call);
    const Expr function = evaluated_once(*given[0]);
    const Register total = out_.temporary(span);
    const auto opened = [&] {
        out_.move(total, given[2] != nullptr ? value(*given[2]) : out_.unset(), span);
    };
    feed(*given[1], false, Order(), opened, [&](Register item) {
        const Register kept = out_.copy(item, span);
        out_.move(total,
                  choose_between(
                      out_.apply("#is", span, {total, out_.unset()}), span, [&] { return kept; },
                      [&] { return result_of(function, {total, kept}); }),
                  span);
    });
    return out_.apply("#check_found", span,
                      {total, out_.integer(static_cast<int>(Raises::type_error))});
}

Register Lowering::extreme(const Expr& call) {
    const Span span = call.span;
    const std::vector<const Expr*> given =
        Signature(call.text, "*args key? default?").expressions(call);
    Expr several{.kind = ExprKind::tuple, .span = span};
    std::ranges::copy_if(call.children, std::back_inserter(several.children),
                         [](const Expr& part) { return part.kind != ExprKind::keyword; });
    if (several.children.empty())
        return refuse_or_fail(span, Raises::type_error,
                              fmt::format("{}() needs something to compare", call.text));

    const bool has_key = given[1] != nullptr;
    const Register best = out_.temporary(span);
    const Register best_key = has_key ? out_.temporary(given[1]->span) : best;
    Register fallback = out_.unset();
    Expr key;
    const auto opened = [&] {
        if (has_key) key = evaluated_once(*given[1]);
        if (given[2] != nullptr) fallback = out_.copy(value(*given[2]), given[2]->span);
        out_.move(best, out_.unset(), span);
        if (has_key) out_.move(best_key, out_.unset(), span);
    };
    const auto is_unset = [&] { return out_.apply("#is", span, {best, out_.unset()}); };
    feed(several.children.size() == 1 ? several[0] : several, call.children.size() == 1,
         has_key ? Order() : Order::of(Fold::ranks), opened, [&](Register next) {
             const Register item = has_key ? out_.copy(next, span) : next;
             const Register rank = has_key ? result_of(key, {item}) : item;
             const Label better = out_.label();
             const Label after = out_.label();
             out_.branch(is_unset(), true, better, span);
             out_.branch(truth(binary(call.text == "min" ? "<" : ">", span, rank, best_key), span),
                         false, after, span);
             out_.bind(better);
             out_.move(best, item, span);
             if (has_key) out_.move(best_key, rank, span);
             out_.bind(after);
         });
    const Label found = out_.label();
    out_.branch(is_unset(), false, found, span);
    out_.move(best, fallback, span);
    out_.bind(found);
    return out_.apply("#check_found", span,
                      {best, out_.integer(static_cast<int>(Raises::value_error))});
}

Register Lowering::sorted(const Expr& call) {
    const Span span = call.span;
    const std::vector<const Expr*> given =
        Signature("sorted", "iterable * key? reverse?").expressions(call);
    const bool has_key = given[2] != nullptr;
    const Register list = out_.apply("#list", span, {});
    Register reverse = out_.unset();
    Expr key;
    const auto opened = [&] {
        if (has_key) key = evaluated_once(*given[2]);
        if (given[3] != nullptr) reverse = out_.copy(value(*given[3]), span);
    };
    feed(*given[0], given[3] == nullptr || given[3]->kind == ExprKind::constant,
         has_key ? Order() : Order::of(Fold::ranks), opened, [&](Register item) {
             const Facts facts = probe(item, span, "sorted");
             const bool sorts_as_it_goes = !has_key && plays(*given[0]) && !facts.holds_face_down &&
                                           !has_own_order(facts.tags);
             out_.apply(sorts_as_it_goes ? "#insert_sorted" : ".append", span, {list, item});
         });
    sort_by_key(list, has_key ? &key : nullptr, reverse, span);
    return out_.apply(".copy", span, {list});
}

bool Lowering::has_own_order(const std::set<Tag>& tags) const {
    return std::ranges::any_of(tags, [&](Tag tag) {
        return special(tag, "__lt__") != nullptr || special(tag, "__gt__") != nullptr;
    });
}

// Objects with an order of their own are sorted by the library, so that it may make game calls.
void Lowering::sort_by_key(Register list, const Expr* key, Register reverse, Span span) {
    Register keys = list;
    if (key != nullptr) {
        keys = out_.apply("#list", key->span, {});
        for_each_position(out_.apply("len", span, {list}), span, [&](Register position) {
            out_.apply(".append", span,
                       {keys, result_of(*key, {apply("#index", span, {list, position})})});
        });
    }
    if (has_own_order(probe(keys, span, "keys").item_tags)) {
        call_library("_functions", "_sort", span,
                     {list, keys, reverse == out_.unset() ? out_.boolean(false) : reverse});
    } else {
        const auto plainly = [&] {
            return key != nullptr ? apply("#sort_by", span, {list, keys, reverse})
                                  : apply(".sort", span, {list, reverse});
        };
        if (key != nullptr || !may_be_pool(list, span)) return void(plainly());
        const Register in_order = pool_in_order(list, reverse, span, [&] {
            plainly();
            return list;
        });
        apply("#set_slice", span, {list, out_.none(), out_.none(), out_.none(), in_order});
    }
}

// A lambda, or a function with a fixed name, stays as it is written, and so needs no closure.
Expr Lowering::evaluated_once(const Expr& function) {
    const bool is_named = function.kind == ExprKind::name || function.kind == ExprKind::attribute;
    const bool is_plain_lambda = function.kind == ExprKind::lambda && !has_defaults(function);
    const bool is_fixed = is_plain_lambda || function.kind == ExprKind::constant ||
                          function.kind == ExprKind::held || (is_named && resolve(function));
    if (is_fixed) return function;
    if (function.kind == ExprKind::attribute && find_primitive("." + function.text) != nullptr)
        return make_expr(function.span, ExprKind::attribute, function.text,
                         {held(out_.copy(value(function[0]), function.span), function[0].span)});
    return held(out_.copy(value(function), function.span), function.span);
}

// A key of None leaves each item as it is.
Register Lowering::result_of(const Expr& function, const std::vector<Register>& given) {
    const Span span = function.span;
    if (function.kind == ExprKind::constant && function.text == "None" && given.size() == 1)
        return given[0];
    const auto result = [&] { return value(applied(function, call_of("", span, given).children)); };
    if (function.kind != ExprKind::held || given.size() != 1 ||
        !probe(function.held, span, "key", 0, true).may_be_none)
        return result();
    return choose_between(
        out_.apply("#is", span, {function.held, out_.none()}), span, [&] { return given[0]; },
        result);
}

}  // namespace oddsmith
