#include "rules/compile/draw_names.hpp"

#include <map>
#include <set>

namespace oddsmith {

DrawName name_of_draw(Address stop, const Ir& ir) {
    constexpr std::size_t most_steps = 60;
    const auto is_named = [&](Register which) {
        const std::string& name = ir.variables[which].name;
        return !name.empty() && !name.starts_with('(');
    };
    if (ir.code[stop].mover != Mover::chance) return {};
    std::map<Register, bool> holders;  // and whether each has the outcome itself
    std::set<Address> met{stop};
    for (std::vector<Address> pending{stop + 1}; !pending.empty() && met.size() < most_steps;) {
        const Address at = pending.back();
        pending.pop_back();
        if (!met.insert(at).second) continue;
        const Operation& operation = ir.code[at];
        if (operation.opcode == Opcode::ask && holders.empty()) holders[operation.to] = true;
        const std::vector<Register>& given = operation.arguments;
        for (std::size_t i = 0; i < given.size() && operation.opcode != Opcode::ask; ++i) {
            if (!holders.contains(given[i])) continue;
            const bool is_whole = holders[given[i]];
            if (operation.opcode == Opcode::call) {
                const std::vector<Register>& taken = ir.routines[operation.number].parameters;
                if (i < taken.size() && is_named(taken[i]))
                    return {ir.variables[taken[i]].name, is_whole};
            }
            if (i > 0 && (operation.is(".append") || operation.is("#set_item"))) {
                if (is_named(given[0])) return {ir.variables[given[0]].name};
                holders[given[0]] = false;  // as in a comprehension
            }
            if (operation.to != nothing)
                holders[operation.to] = is_whole && operation.opcode == Opcode::move;
        }
        if (holders.contains(operation.to) && is_named(operation.to)) {
            // A draw that was put off goes to a name like `cards[i]`.
            const std::string& name = ir.variables[operation.to].name;
            return {name.substr(0, name.find('[')), holders[operation.to] && !name.ends_with(']')};
        }
        if (operation.target != nothing) pending.push_back(operation.target);
        if (operation.falls_through()) pending.push_back(at + 1);
    }
    return {};
}

}  // namespace oddsmith
