// Chooses how reports show a state. A register that always holds an instance of one class is shown
// as its live fields, by name.
#pragma once

#include "rules/compile/liveness.hpp"

namespace oddsmith {

// Fills in `shown` and `dead_fields`, from the place's live registers.
void describe_place(Place& place, const std::set<Field>& live_fields, const Program& program,
                    const Ir& ir, const Types& types);

}  // namespace oddsmith
