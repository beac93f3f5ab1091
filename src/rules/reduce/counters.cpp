// Counters: what is only added to, and is paid in proportion, becomes payments along the way.
//
// All that can be hoisted is tried first. It is then done again for just those things that took up
// less of a state, so that nothing else about the game changes.
#include "rules/reduce/demands.hpp"
#include "rules/reduce/hoisting.hpp"
#include "rules/reduce/reductions.hpp"
#include "rules/reduce/saturation.hpp"

namespace oddsmith {
namespace {

std::set<Countable> freed_by(const Hoisted& hoisted, Reducer& after) {
    const std::vector<Address> stops = after.stops();
    const Liveness& liveness = after.analysis().liveness;
    std::optional<std::vector<Resolution>> resolutions;

    const auto is_freed = [&](Countable counted, Address stop) {
        if (counted.measure == Countable::field)
            return !liveness.live_fields.contains(stop) ||
                   !liveness.live_fields.at(stop).contains({counted.which, counted.position});
        if (!liveness.is_live(counted.which, stop)) return true;
        if (after.has_observers) return false;
        if (counted.measure == Countable::value)
            return (resolutions ? *resolutions
                                : resolutions.emplace(find_resolutions(after)))[counted.which]
                .can_saturate();
        const Demand left = after.demands().at(stop, counted.which);
        return !left.order && !left.multiset &&
               (counted.measure == Countable::length ? left.length != Summary::all : !left.sum);
    };
    std::set<Countable> freed;
    for (std::size_t i = 0; i < stops.size() && stops.size() == hoisted.at_stops.size(); ++i)
        for (const Countable counted : hoisted.at_stops[i])
            if (is_freed(counted, stops[i])) freed.insert(counted);
    return freed;
}

bool pays_only_at_the_end(Reducer& reducer) {
    const Code& code = reducer.ir.code;
    std::vector<Address> payments;
    for (Address at = 0; at < code.size(); ++at)
        if (code[at].opcode == Opcode::pay || code[at].opcode == Opcode::accrue)
            payments.push_back(at);
    const std::vector<bool> is_later = reachable_after(reducer.ir, payments);
    return std::ranges::none_of(reducer.stops(), [&](Address stop) { return is_later[stop]; });
}

// A call whose caller has nothing left to do, and nothing to keep, is a jump.
bool drop_idle_frames(Ir& ir) {
    bool dropped = false;
    for (Address at = 0; at < ir.code.size(); ++at) {
        Operation& resume = ir.code[at];
        if (resume.opcode != Opcode::resume) continue;
        const Operation& restore = ir.code[resume.target];
        if (restore.opcode != Opcode::restore || restore.arguments != std::vector{restore.to})
            continue;
        Address next = resume.target + 1;
        for (std::size_t hops = 0; ir.code[next].opcode == Opcode::jump && hops < ir.code.size();
             ++hops)
            next = ir.code[next].target;
        const Operation& landing = ir.code[next];
        if (landing.opcode != Opcode::resume || landing.arguments[0] != restore.to) continue;
        for (Operation& save : ir.code)
            if (save.opcode == Opcode::save && save.number == restore.number) save.removed = true;
        dropped = resume.removed = true;
    }
    return dropped;
}

}  // namespace

void pay_in_advance(Reducer& reducer) {
    // A kept total would only stand in for the counter, under another name.
    if (reducer.has_observers && reducer.ir.total != nothing) return;
    const auto pays_variable = [&](const Operation& each) {
        return (each.opcode == Opcode::pay || each.opcode == Opcode::accrue) &&
               !reducer.ir.is_constant(each.arguments[0]);
    };
    if (std::ranges::none_of(reducer.ir.code, pays_variable) ||
        std::ranges::any_of(reducer.ir.code, [](const Operation& each) {
            return each.handler != nothing && each.routine == main_routine;
        }))
        return;
    const std::unique_ptr<Reducer> trial = reducer.trial();
    const std::optional<Hoisted> all = hoist_payments(*trial);
    if (!all) return;
    const std::set<Countable> freed = freed_by(*all, *trial);
    const bool paid_in_loops = std::ranges::any_of(reducer.ir.code, [](const Operation& each) {
        return each.opcode == Opcode::pay && each.may_repeat;
    });
    const bool paid_at_the_end = pays_only_at_the_end(reducer);
    if (std::ranges::all_of(all->at_stops, [&](const std::set<Countable>& own) {
            return std::ranges::includes(freed, own);
        })) {
        reducer.adopt(*trial);
    } else if (!hoist_payments(reducer, &freed)) {
        return;
    }
    reducer.ir.advancing = paid_in_loops     ? Advancing::among_other_payments
                           : paid_at_the_end ? Advancing::from_the_end
                                             : Advancing::alone;
    if (all->empties_frames)
        reducer.note("counters", "what a recursion adds up is paid along the way");
    for (const Countable counted : freed)
        if (const std::string name = text_of(counted, reducer); !name.empty())
            reducer.note("counters", name + " is paid along the way");
    if (reducer.ir.reductions.empty())
        reducer.note("counters", "a running total is paid along the way");
    if (drop_idle_frames(reducer.ir)) reducer.edit();
}

}  // namespace oddsmith
