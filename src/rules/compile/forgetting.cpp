#include "rules/compile/forgetting.hpp"

#include <algorithm>

namespace oddsmith {

bool keep_shared_lists(Ir& ir, const Types& types, const Effects& effects,
                       const Liveness& liveness) {
    bool removed = false;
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
            forget.removed = effects.reach(others).contains(types.of(list).family);
        }
        removed = removed || forget.removed;
    }
    return removed;
}

}  // namespace oddsmith
