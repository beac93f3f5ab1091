#include "rules/compile/peephole.hpp"

#include <algorithm>

#include "rules/runtime/comparing.hpp"

namespace oddsmith {

// A jump that goes backwards keeps its place, since a loop that never ends is reported there.
bool thread_jumps(Draft& draft) {
    const std::vector<bool> is_target = draft.jump_targets();
    bool threaded = false;
    for (auto at = static_cast<Address>(draft.code.size()); at-- > 1;) {
        Operation& operation = draft.code[at];
        if (operation.target == nothing) continue;
        const Operation& landing = draft.code[operation.target];
        const Operation& before = draft.code[at - 1];
        Address onward = landing.opcode == Opcode::jump ? landing.target : operation.target;
        const bool is_decided = operation.opcode == Opcode::jump && !is_target[at] &&
                                landing.opcode == Opcode::branch && before.opcode == Opcode::move &&
                                before.to == landing.arguments[0] &&
                                draft.is_constant(before.arguments[0]);
        if (is_decided)
            onward = is_true(draft.constant(before.arguments[0])) == landing.sense
                         ? landing.target
                         : operation.target + 1;
        if (onward <= operation.target) continue;
        operation.target = onward;
        threaded = true;
    }
    return threaded;
}

bool invert_branches(Draft& draft) {
    const std::vector<bool> is_target = draft.jump_targets();
    bool inverted = false;
    for (Address at = 0; at + 1 < draft.code.size(); ++at) {
        Operation& branch = draft.code[at];
        Operation& jump = draft.code[at + 1];
        if (branch.opcode != Opcode::branch || branch.target != at + 2 ||
            jump.opcode != Opcode::jump || is_target[at + 1] || jump.target <= at + 1)
            continue;
        branch.sense = !branch.sense;
        branch.target = jump.target;
        inverted = jump.removed = true;
    }
    return inverted;
}

bool skip_copies(Draft& draft) {
    const std::vector<int> uses = draft.use_counts();
    std::vector<std::vector<Address>> definitions(draft.variables.size());
    std::vector<bool> is_loop_top(draft.code.size());
    for (Address at = 0; at < draft.code.size(); ++at) {
        if (draft.code[at].to != nothing) definitions[draft.code[at].to].push_back(at);
        if (draft.code[at].target <= at) is_loop_top[draft.code[at].target] = true;
    }
    bool skipped = false;
    for (Address at = 1; at < draft.code.size(); ++at) {
        Operation& user = draft.code[at];
        if ((user.opcode != Opcode::move && user.opcode != Opcode::pay) || is_loop_top[at])
            continue;
        const Register passed = user.arguments[0];
        const auto leads_here = [&](Address definition) {
            const Operation& next = draft.code[definition + 1];
            return !draft.code[definition].removed &&
                   (definition + 1 == at || (next.opcode == Opcode::jump && next.target == at));
        };
        if (!draft.variables[passed].name.empty() || draft.variables[passed].is_declared ||
            uses[passed] != 1 || definitions[passed].empty() ||
            !std::ranges::all_of(definitions[passed], leads_here))
            continue;
        Operation& first = draft.code[definitions[passed][0]];
        if (user.opcode == Opcode::move) {
            for (const Address definition : definitions[passed])
                draft.code[definition].to = user.to;
            skipped = user.removed = true;
        } else if (definitions[passed].size() == 1 && first.opcode == Opcode::move) {
            user.arguments[0] = first.arguments[0];
            skipped = first.removed = true;
        }
    }
    return skipped;
}

}  // namespace oddsmith
