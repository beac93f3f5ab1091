#include "rules/reduce/leads.hpp"

#include <algorithm>

namespace oddsmith {
namespace {

// What can run while any of the present scores is still held.
std::vector<bool> runs_while_held(const Ir& ir, const Analysis& facts,
                                  const std::vector<Register>& holders, Address stop) {
    std::vector<bool> runs(ir.code.size());
    for (std::vector pending{stop}; !pending.empty();) {
        const Address at = pending.back();
        pending.pop_back();
        const auto is_live = [&](Register each) { return facts.liveness.is_live(each, at); };
        if (runs[at] ||
            (ir.code[at].routine == main_routine && std::ranges::none_of(holders, is_live)))
            continue;
        runs[at] = true;
        ir.for_each_successor(at, [&](Address next) { pending.push_back(next); });
        for (const std::uint32_t callee : facts.effects.callees(ir.code[at]))
            pending.push_back(ir.routines[callee].entry);
    }
    return runs;
}

// A score must never fall, or it could come back among the constants.
bool keeps_differences(const Analysis& facts, const Operation& operation,
                       const std::function<bool(Register)>& is_score) {
    if (!is_any_of(operation, {"+", "-"})) return false;
    const Register other = operation.arguments[1];
    if (operation.is("-"))
        return is_score(operation.arguments[0]) && is_score(other) && !is_score(operation.to);
    return is_score(operation.arguments[0]) && is_score(operation.to) && !is_score(other) &&
           is_only(facts.types.of(other), may_be::count | may_be::boolean);
}

}  // namespace

std::optional<std::int64_t> floor_of_scores(Reducer& reducer, const Sorts& sorts,
                                            std::uint32_t shape, Address stop) {
    const Ir& ir = reducer.ir;
    const Analysis& facts = reducer.analysis();
    const auto is_score = [&](Register each) { return sorts.of_register[each] == shape; };
    const auto has_two_scores = [&](const Sorts::Use& use) {
        return use.shape == shape && std::ranges::count_if(ir.code[use.at].arguments, is_score) > 1;
    };
    if (!ir.code[stop].may_repeat || std::ranges::none_of(sorts.uses, has_two_scores) ||
        std::ranges::count(sorts.layout.shapes, shape, &LabelShapes::Shape::position) > 0)
        return std::nullopt;
    std::vector<Register> holders;
    for (Register each = 0; each < ir.variables.size(); ++each)
        if (!ir.is_constant(each) && sorts.held_by(each, facts.effects).contains(shape))
            holders.push_back(each);
    const std::vector<bool> runs = runs_while_held(ir, facts, holders, stop);

    std::int64_t floor = 1;
    const auto is_threshold = [&](const Operation& test, Value constant) {
        if (test.opcode == Opcode::branch || is_any_of(test, {"#unarynot", "bool"})) return true;
        if (!is_any_of(test, {"<", "<=", "=="}) || !constant.is_integer()) return false;
        floor = std::max(floor, constant.as_integer() + 1);
        return true;
    };
    bool rises = false;
    for (const Sorts::Use& use : sorts.uses) {
        const Operation& operation = ir.code[use.at];
        if (use.shape != shape || !(runs[use.at] || use.is_lasting) || use.only_orders) continue;
        rises = rises || operation.is("+");
        if (!keeps_differences(facts, operation, is_score) &&
            !(use.rising != nothing &&
              is_threshold(operation, ir.constant(operation.arguments[1]))))
            return std::nullopt;
    }
    for (const Sorts::Constant& constant : sorts.constants)
        if (runs[constant.at] && sorts.within(constant.root.shape).contains(shape) &&
            !is_threshold(ir.code[constant.at], constant.value))
            return std::nullopt;
    return rises ? std::optional(floor) : std::nullopt;
}

}  // namespace oddsmith
