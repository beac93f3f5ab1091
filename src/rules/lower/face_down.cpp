// Lowers the reading of face-down lists; see runtime/piles.hpp. Turning an item up is a chance.
#include "rules/lower/lowering.hpp"

namespace oddsmith {

Register Lowering::turned_up(Register item, Span span, Register audience) {
    note(span, effect::reveals);
    const auto draw = [&] {
        emit_stop(Mover::chance, span);
        const Register seen_by =
            audience_of_chance(audience == nothing ? out_.unset() : audience, span);
        const Register drawn = out_.temporary(span);
        out_.emit(Opcode::ask, span,
                  {out_.apply("#outcomes_of_slot", span, {item}), out_.none(), out_.none(),
                   seen_by == out_.unset() ? out_.none() : seen_by},
                  drawn);
        out_.apply("#turn_up", span, {item, drawn});
        observe(seen_by, drawn, out_.none(), span);
        return options_.pools.empty() ? drawn : out_.apply("#face", span, {item});
    };
    return choose_between(out_.apply("#is_face_down", span, {item}), span, draw,
                          [&] { return out_.apply("#face", span, {item}); });
}

Register Lowering::all_turned_up(Register given, Inspection inspection, Span span) {
    const std::vector read{given, out_.integer(static_cast<int>(inspection))};
    const Label top = out_.label();
    const Label done = out_.label();
    out_.bind(top);
    const Register slot = out_.apply("#first_face_down", span, read);
    out_.branch(out_.apply("#is", span, {slot, out_.none()}), true, done, span);
    turned_up(slot, span);
    out_.jump(top, span);
    out_.bind(done);
    return out_.apply("#settled", span, read);
}

// For a use that keeps only a little of the items, and nothing of their order.
Expr Lowering::as_folded(const Expr& collection, Order order) {
    const bool is_call = collection.kind == ExprKind::call || collection.kind == ExprKind::method;
    const Binding callee = is_call ? resolve(collection) : Binding();
    if (!callee.is_builtin() || callee.name != "sample") return collection;
    Expr given = arguments_of(collection);
    if (given.children.size() != 2 || has_spread(given)) return collection;
    Register verdict = out_.boolean(true);
    if (order.mapping != nullptr) {
        if (!has_plain_arguments(given)) return collection;
        const Register population = out_.copy(value(given[0]), given[0].span);
        given.children[0] = held(population, given[0].span);
        verdict = rehearsed(order, collection.span, population, true);
    }
    given.children.push_back(make_expr(collection.span, ExprKind::keyword, "is_orderless",
                                       {held(verdict, collection.span)}));
    return make_builtin_call(collection.span, "_sample_in_any_order", given.children);
}

// A fold's comprehension, with `source` for the collection at `span` from which its items come.
std::optional<Expr> Lowering::with_source(const Expr& fold, Span span, const Expr& source) {
    Expr simple = simplified(fold);
    const bool is_call = simple.kind == ExprKind::call && simple.children.size() == 1;
    if (!is_call && simple.kind != ExprKind::comprehension) return std::nullopt;
    Expr& inner = is_call ? simple.children[0] : simple.children[1].children[1];
    const bool is_source = inner.span.contains(span) && span.contains(inner.span);
    const std::optional<Expr> changed = is_source ? source : with_source(inner, span, source);
    if (!changed) return std::nullopt;
    inner = *changed;
    return simple;
}

bool Lowering::has_own_sum(Order order, const std::set<Tag>& tags) const {
    return order.fold == Fold::adds &&
           std::ranges::any_of(tags, [&](Tag tag) { return special(tag, "__radd__") != nullptr; });
}

// A *rehearsal* works out all of a fold's items from the known contents of its source. The order
// cannot be told if none of them fails and they suit the fold. Gives whether that is so. Where the
// types prove it, constant folding drops the rehearsal.
Register Lowering::rehearsed(Order order, Span span, Register source, bool takes_any) {
    // Its loop needs a place of its own, since what it goes through is not face down.
    const Span own{span.source, span.begin, span.begin};
    const ProbeSite site = site_at(span, "rehearsed");
    if (feedback_.kept_prints.contains(site) || !with_source(*order.mapping, span, {}))
        return out_.boolean(false);
    const Register verdict = outlined(span, [&] {
        const Register contents = out_.apply("#contents", span, {source, out_.boolean(takes_any)});
        const auto rehearse = [&] {
            const Expr fold = *with_source(*order.mapping, span, held(contents, own));
            const Register items = out_.apply("#list", span, {});
            bool adds_own_way = false;
            run_clauses(
                fold, {.takes_sets = true}, [] {},
                [&] {
                    const Register item = value(fold[0]);
                    adds_own_way = has_own_sum(order, probe(item, span, "rehearsed").tags);
                    out_.apply(".append", span,
                               {items, order.fold == Fold::tests ? truth(item, fold.span) : item});
                });
            if (adds_own_way) return out_.boolean(false);
            return out_.apply("#is_orderless", span,
                              {items, out_.integer(static_cast<int>(*order.fold))});
        };
        return choose_between(
            out_.apply("#is", span, {contents, out_.dead()}), span,
            [&] { return out_.boolean(false); }, rehearse);
    });
    out_.last().is_optional = out_.last().is_rehearsal = true;
    feedback_.round.printed[out_.last().number] = site;
    return out_.apply("#is", span, {verdict, out_.boolean(true)});
}

// A list's contents in any order, if those are known and the fold cannot tell. Otherwise the list.
Register Lowering::unordered(Register list, Order order, Span span) {
    if (order.mapping == nullptr && has_own_sum(order, probe(list, span, "added").item_tags))
        return list;
    return out_.apply(
        "_in_any_order", span,
        {list, order.mapping != nullptr ? rehearsed(order, span, list, false)
                                        : out_.integer(static_cast<int>(*order.fold))});
}

// For the value of a call or a slice; see reduce/whole_deals.cpp.
Register Lowering::as_dealt(Register items, Span span) {
    const bool is_whole = !context_.blame && span.source == start_.source &&
                          options_.whole_deals.contains({span.begin, span.end});
    return is_whole ? call_library("random", "_face_up", span, {items}) : items;
}

// The library's sample(), choices() and random() put off their draws unless a choice could come
// first, which should see them. None can if the result is used at once.
void Lowering::allow_waiting(const Expr& used_at_once) {
    if (!context_.blame &&
        (used_at_once.kind == ExprKind::call || used_at_once.kind == ExprKind::method))
        used_at_once_.push_back(used_at_once.span);
}

}  // namespace oddsmith
