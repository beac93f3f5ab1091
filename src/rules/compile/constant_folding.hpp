// Constant folding and propagation, and dead-code elimination. Pure operations on constants are
// evaluated by the interpreter itself. Less code means fewer live registers, and so fewer states.
// Each pass returns whether it changed anything.
#pragma once

#include <optional>

#include "rules/compile/liveness.hpp"

namespace oddsmith {

// Drops what is marked as removed, cannot be reached, or jumps to where it would go anyway.
bool compact(Ir& ir);

// Marks as removed the dead operations, and the checks of variables that are always set.
bool eliminate_dead_code(Ir& ir, const Liveness& liveness);

// Makes each dead store to a field store a placeholder, so that the field still exists.
bool eliminate_dead_stores(Ir& ir, const Liveness& liveness);

bool drop_unused_hooks(Ir& ir, const Effects& effects);

// Evaluates what depends only on constants. The first error in doing so is left in `failure`.
bool fold_constants(Ir& ir, const Types& types, const Effects& effects, FrozenStore& store,
                    ResourceMonitor& monitor, std::optional<InputError>& failure);

}  // namespace oddsmith
