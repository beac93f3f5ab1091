// Whole deals: cards that one loop turns up to the last, and that are still needed after it, gain
// nothing by lying face down, and would keep their order. The rules are lowered again, to turn them
// up as they are dealt.
#include <fmt/format.h>

#include "rules/reduce/reductions.hpp"

namespace oddsmith {
namespace {

constexpr std::int64_t most_from_unknown_deck = 8;

// A fold can go through a whole shuffled list without turning it up.
bool deals_a_part(const Ir& ir, const Operation& deal) {
    const auto given = [&](std::size_t i) { return ir.constant(deal.arguments[i]); };
    if (deal.is("#slice"))
        return !deal.is_in_library && !(given(1).is_none() && given(2).is_none());
    return deal.is("_deal") && given(1).is_integer() &&
           given(1).as_integer() <= (given(0).is_array() ? std::int64_t{given(0).object().size} - 1
                                                         : most_from_unknown_deck);
}

std::set<Register> holders_of(const Ir& ir, Register cards) {
    std::set<Register> holders{cards};
    for (bool grew = true; std::exchange(grew, false);)
        for (const Operation& each : ir.code)
            if ((each.opcode == Opcode::move ||
                 is_any_of(each, {"#iterable", "#members", "#as", "#except", "_in_any_order"})) &&
                holders.contains(each.arguments[0]))
                grew = holders.insert(each.to).second || grew;
    return holders;
}

bool runs_to_its_end(const Code& code, Address head) {
    Address last = head;
    for (Address at = head; at < code.size(); ++at)
        if (code[at].target == head) last = at;
    return last > head + 1 &&
           std::all_of(&code[head + 2], &code[last] + 1, [&](const Operation& each) {
               return each.opcode != Opcode::end &&
                      (each.target == nothing || (head <= each.target && each.target <= last));
           });
}

bool is_read_whole_and_kept(Reducer& reducer, Register cards) {
    const Code& code = reducer.ir.code;
    const std::set<Register> holders = holders_of(reducer.ir, cards);
    for (Address head = 0; head < code.size(); ++head) {
        if (!code[head].is("#has_item") || !holders.contains(code[head].arguments[0]) ||
            code[head + 1].opcode != Opcode::branch || !runs_to_its_end(code, head))
            continue;
        const auto is_kept = [&](Register each) {
            return reducer.analysis().liveness.is_live(each, code[head + 1].target);
        };
        if (std::ranges::any_of(holders, is_kept)) return true;
    }
    return false;
}

}  // namespace

void find_whole_deals(Reducer& reducer) {
    Ir& ir = reducer.ir;
    if (reducer.has_observers || !ir.may_pool || !ir.has("_deal")) return;
    const Types& types = reducer.analysis().types;
    for (const Operation& deal : ir.code) {
        if (!deals_a_part(ir, deal)) continue;
        const Type dealt = types.of(deal.to);
        const std::pair site(deal.span.begin, deal.span.end);
        if (ir.whole_deals.contains(site))
            reducer.note("hands", fmt::format("the items dealt on line {} are turned up at once",
                                              deal.span.line()));
        else if (is_only(dealt, may_be::list) && dealt.family != nothing &&
                 types.items_of(dealt.family).may_be(may_be::face_down) &&
                 is_read_whole_and_kept(reducer, deal.to))
            ir.whole_deals.insert(site);
    }
}

}  // namespace oddsmith
