#include "rules/compile/singletons.hpp"

namespace oddsmith {

std::vector<bool> find_singletons(const Ir& ir, const Types& types, const Effects& effects) {
    const std::size_t tags = ir.instance_types.size();
    std::vector<std::vector<Address>> makers(tags);
    std::vector<std::vector<Address>> callers(ir.routines.size());
    std::vector<bool> is_single(tags, true);
    for (Address at = 0; at < ir.code.size() && tags > 0; ++at) {
        const Operation& operation = ir.code[at];
        if (operation.is("#new"))
            makers[Descriptor(ir.constant(operation.arguments[0])).tag()].push_back(at);
        for (const std::uint32_t callee : effects.callees(operation))
            callers[callee].insert(callers[callee].end(), operation.opcode == Opcode::call ? 1 : 2,
                                   at);
        for (const Register given : operation.arguments) {
            const bool copies =
                operation.is("copy") || operation.is("deepcopy") || operation.is("#deep_copy");
            if (!copies && (!ir.is_constant(given) || types.classes_of(types.of(given)).empty()))
                continue;
            for (const Family family : effects.reach({given}))
                if (family < tags) is_single[family] = false;
        }
    }
    const auto runs_once = [&](std::vector<Address> sites) {
        for (std::size_t depth = 0; sites.size() == 1 && depth < ir.routines.size(); ++depth) {
            if (reachable_after(ir, sites)[sites[0]]) return false;
            if (ir.code[sites[0]].routine == main_routine) return true;
            sites = callers[ir.code[sites[0]].routine];
        }
        return false;
    };
    for (Tag tag = 0; tag < tags; ++tag) is_single[tag] = is_single[tag] && runs_once(makers[tag]);
    return is_single;
}

}  // namespace oddsmith
