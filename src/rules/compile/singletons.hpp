// Finds the tags of which a play makes at most one instance. A store to a field of one is a strong
// update: the old value is dead before it.
#pragma once

#include "rules/compile/effects.hpp"

namespace oddsmith {

std::vector<bool> find_singletons(const Ir& ir, const Types& types, const Effects& effects);

}  // namespace oddsmith
