// Finds the throws that are worth dealing as pools, and the draws that are worth putting off. The
// rules are then lowered again; see lower/pools.cpp.
#include <fmt/format.h>
#include "rules/reduce/demands.hpp"
#include "rules/reduce/reductions.hpp"

namespace oddsmith {
namespace {

// Below these, listing the throws is quicker.
constexpr std::int64_t fewest_dice = 5;
constexpr std::int64_t fewest_dice_in_loop = 8;

// A hand's site has no count.
bool is_hand(const Ir& ir, const Operation& site) {
    return site.is("#pool_site") && ir.constant(site.arguments[1]).is_none();
}

// Whether anyone chooses, or is shown something, after an operation.
bool is_observed_after(const Ir& ir, Address from) {
    const std::vector<bool> is_later = reachable_after(ir, {from});
    for (Address at = 0; at < ir.code.size(); ++at) {
        const Operation& each = ir.code[at];
        if (is_later[at] && (each.opcode == Opcode::show ||
                             (each.opcode == Opcode::ask && each.mover != Mover::chance)))
            return true;
    }
    return false;
}

bool is_worth_a_pool(const Ir& ir, const Operation& site, const Demand& demand) {
    const Value count = ir.constant(site.arguments[1]);
    if (!count.is_integer() ||
        count.as_integer() < (site.may_repeat ? fewest_dice_in_loop : fewest_dice) || demand.order)
        return false;
    const bool is_sorted = ir.constant(site.arguments[2]) == Value::boolean(true);
    return is_sorted ||
           (!demand.is_positional() && (demand.multiset || demand.top + demand.bottom > 0));
}

// Whether an append is in a loop that can go round without reading the list.
bool is_read_only_later(Reducer& reducer, Address append) {
    const Code& code = reducer.ir.code;
    const Analysis& facts = reducer.analysis();
    const Family family = facts.types.of(code[append].arguments[0]).family;
    std::set<Address> met;
    for (std::vector pending{append}; !pending.empty();) {
        const Address at = pending.back();
        pending.pop_back();
        const bool reads = !is_any_of(code[at], {".append", "len", "#summarise"}) &&
                           facts.effects.reach(code[at].arguments).contains(family);
        if (!reads)
            reducer.ir.for_each_successor(at, [&](Address next) {
                if (met.insert(next).second) pending.push_back(next);
            });
    }
    return met.contains(append);
}

}  // namespace

void find_pools(Reducer& reducer) {
    Ir& ir = reducer.ir;
    if (reducer.has_observers || !ir.may_pool || !ir.pools.empty()) return;

    Stretches unfit;
    for (Address at = 0; at < ir.code.size(); ++at) {
        const Operation& operation = ir.code[at];
        const std::pair site(operation.span.begin, operation.span.end);
        if (const Span late = operation.late_site;
            late.source != nullptr && operation.is(".append")) {
            const Demand demand = reducer.demands().on_aliases(at + 1, operation.arguments[0]);
            if ((demand.order || demand.cursor != nothing) && is_read_only_later(reducer, at))
                ir.pools.emplace(late.begin, late.end);
        }
        // Labels do better, and a pool's order would tell them apart.
        if (operation.is_in_library || !ir.label_plans.empty()) continue;
        if (ir.is_large_throw(operation)) ir.pools.insert(site);
        if (!operation.is("#pool_site") || is_hand(ir, operation)) continue;
        const Demand demand = reducer.demands().of_result(at);
        (is_worth_a_pool(ir, operation, demand) ? ir.pools : unfit).insert(site);
    }
    std::erase_if(ir.pools, [&](const auto& site) { return unfit.contains(site); });
}

// Finds the draws from a bag of which all the items matter, but not their order. Past the last
// choice, other compilations need not have the same turns.
void find_hands(Reducer& reducer) {
    Ir& ir = reducer.ir;

    Stretches unfit;
    for (Address at = 0; at < ir.code.size(); ++at) {
        const Operation& operation = ir.code[at];
        if (operation.is("#least_of_draws"))
            reducer.note("hands", fmt::format("the draws on line {} are made least first",
                                              operation.span.line()));
        if (!is_hand(ir, operation) || !ir.label_plans.empty()) continue;
        const Demand demand = reducer.demands().of_result(at);
        const bool is_whole = ir.constant(operation.arguments[2]) == Value::boolean(true)
                                  ? demand.multiset || demand.order || demand.cursor != nothing
                                  : (demand.multiset || demand.members) && !demand.is_positional();
        (is_whole && !is_observed_after(ir, at) ? ir.hands : unfit)
            .emplace(operation.span.begin, operation.span.end);
    }
    std::erase_if(ir.hands, [&](const auto& site) { return unfit.contains(site); });
}

void note_late_draws(Reducer& reducer, std::size_t line) {
    reducer.note("late draws",
                 fmt::format("the draws on line {} are made when they are read", line));
}

// Tells each sum of a pool what else is still to be read.
void total_pools_at_once(Reducer& reducer) {
    Ir& ir = reducer.ir;
    bool edited = false;
    for (Address at = 0; at < ir.code.size(); ++at) {
        if (ir.code[at].is("#pool"))
            reducer.note("pools", reducer.name_of(ir.code[at].to) + " is dealt face by face");
        if (ir.code[at].is("#append_late")) note_late_draws(reducer, ir.code[at].span.line());
        if (!ir.code[at].is("#can_total")) continue;
        Address ask = at;
        while (ir.code[ask].opcode != Opcode::ask) ++ask;
        const Analysis& facts = reducer.analysis();
        std::vector<Register> given{ir.code[at].arguments[0], reducer.number(1)};
        for (Register each = 0; each < ir.variables.size(); ++each)
            if (each != ir.code[ask].to && facts.liveness.is_live(each, ask + 1) &&
                !is_only(facts.types.of(each), may_be::number))
                given.push_back(each);
        ir.code[at].arguments = std::move(given);
        edited = true;
    }
    if (edited) reducer.edit();
}

}  // namespace oddsmith
