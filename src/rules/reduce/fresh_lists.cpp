#include "rules/reduce/fresh_lists.hpp"

#include "rules/reduce/reducer.hpp"

namespace oddsmith {

FreshLists::FreshLists(const Ir& ir, const Effects& effects, const Liveness& liveness) : ir_(ir) {
    for (const Operation& each : ir.code)
        if (each.is("#list") && each.to != nothing && ir.variables[each.to].name.empty())
            lists_.emplace(each.to, List{each.routine});
    for (const Operation& each : ir.code)
        if (!each.is("#list")) lists_.erase(each.to);
    for (const Routine& routine : ir.routines)
        for (const Register parameter : routine.parameters) lists_.erase(parameter);

    const auto share_after = [&](Address use, Register list) {
        const auto found = lists_.find(list);
        if (found == lists_.end()) return;
        std::set<Address>& shared_at = found->second.shared_at;
        for (std::vector<Address> open{use}; !open.empty();) {
            const Address at = open.back();
            open.pop_back();
            ir.for_each_successor(at, [&](Address next) {
                if (!liveness.is_live(list, next)) return;
                if (shared_at.insert(next).second) open.push_back(next);
                shared_at.insert(use);
            });
        }
    };
    for (Address at = 0; at < ir.code.size() && !lists_.empty(); ++at) {
        const Operation& use = ir.code[at];
        const std::size_t first = is_any_of(use, {".append", "#append_late"}) ? 1 : 0;
        for (const Register each : std::span(use.arguments).subspan(first)) share_after(at, each);
        for (const Register each : effects.implicit_inputs(use)) share_after(at, each);
    }
}

bool FreshLists::is_unshared(Register list, Address at) const {
    const auto found = lists_.find(list);
    if (found == lists_.end()) return false;
    const auto& [routine, shared_at] = found->second;
    return ir_.code[at].routine == routine ? !shared_at.contains(at) : shared_at.empty();
}

}  // namespace oddsmith
