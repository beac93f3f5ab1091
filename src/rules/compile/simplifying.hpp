// Rewrites that make a draft shorter and its states fewer. Each returns whether it did anything.
#pragma once

#include <optional>

#include "rules/compile/liveness.hpp"

namespace oddsmith {

// Drops what is marked as removed, cannot be reached, or jumps to where it would go anyway.
bool compact(Draft& draft);

// Marks what does not matter, and the checks of variables that are always set.
bool prune(Draft& draft, const Liveness& liveness);

// Works out what depends only on constants. The first failure to do so is left in `failure`.
bool fold(Draft& draft, const Types& types, const Effects& effects, FrozenStore& store,
          Watch& watch, std::optional<InputError>& failure);

}  // namespace oddsmith
