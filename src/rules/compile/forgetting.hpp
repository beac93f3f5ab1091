// A loop over a face-down list forgets each item as it takes it, so that a state holds what is left
// and not the order of what has gone. That is sound only where nothing else can read the list.
#pragma once

#include "rules/compile/liveness.hpp"

namespace oddsmith {

// Marks as removed each "#forget" of a list that may have a live alias. Returns whether any was.
bool keep_shared_lists(Ir& ir, const Types& types, const Effects& effects,
                       const Liveness& liveness);

}  // namespace oddsmith
