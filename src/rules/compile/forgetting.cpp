#include "rules/compile/forgetting.hpp"

#include <algorithm>

namespace oddsmith {

bool keep_shared_lists(Ir& ir, const Types& types, const Effects& effects,
                       const Liveness& liveness) {
    bool changed = false;
    for (Address at = 0; at < ir.code.size(); ++at) {
        Operation& forget = ir.code[at];
        if (!forget.is("#forget")) continue;
        const Register list = forget.arguments[0];
        forget.removed = forget.routine != main_routine || !liveness.live.contains(at);
        if (!forget.removed) {
            std::vector<Register> others = liveness.live.at(at);
            std::erase(others, list);
            // The frames of a recursion have no types, so whatever any of them saves is counted.
            for (const Operation& save : ir.code)
                if (save.opcode == Opcode::save && save.to == save.arguments[1] &&
                    std::ranges::count(others, save.to) > 0)
                    std::ranges::copy(save.arguments, std::back_inserter(others));
            const Family family = types.of(list).family;
            std::erase_if(others,
                          [&](Register each) { return !effects.reach({each}).contains(family); });
            // A list that may lie inside something else is looked for there in play.
            const bool can_look = std::ranges::all_of(others, [&](Register each) {
                return types.of(each).family != family && liveness.is_live(each, at);
            });
            forget.removed = !can_look;
            if (can_look && forget.arguments.size() == 2 && !others.empty()) {
                std::ranges::copy(others, std::back_inserter(forget.arguments));
                changed = true;
            }
        }
        changed = changed || forget.removed;
    }
    return changed;
}

}  // namespace oddsmith
