#include "rules/compile/optimising.hpp"

#include "rules/compile/constant_folding.hpp"
#include "rules/compile/forgetting.hpp"
#include "rules/compile/peephole.hpp"

namespace oddsmith {
namespace {

// Each round can fold one more link of a chain of constants. The other passes have no limit.
constexpr int most_rounds_of_folding = 200;

}  // namespace

Optimised optimise(Ir& ir, bool keep_records, FrozenStore& store, ResourceMonitor& monitor) {
    std::optional<InputError> failure;
    compact(ir);
    for (int round = 0;; ++round) {
        monitor.check();
        auto analysis = std::make_unique<Analysis>(ir, keep_records);
        const auto& [types, effects, liveness] = *analysis;
        const bool pruned = eliminate_dead_code(ir, liveness);
        // Folding runs the code, so it must not meet a dead read of what is no longer stored.
        if (eliminate_dead_stores(ir, liveness) || drop_unused_hooks(ir, effects)) {
            compact(ir);
            continue;
        }
        const bool folded = round < most_rounds_of_folding &&
                            fold_constants(ir, types, effects, store, monitor, failure);
        if (compact(ir) || pruned || folded) continue;
        if (keep_shared_lists(ir, types, effects, liveness) || thread_jumps(ir) ||
            invert_branches(ir) || coalesce_copies(ir)) {
            compact(ir);
            continue;
        }
        return {std::move(analysis), std::move(failure)};
    }
}

}  // namespace oddsmith
