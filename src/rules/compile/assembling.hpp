// Turns a draft into a program.
#pragma once

#include "rules/compile/liveness.hpp"

namespace oddsmith {

// One instruction for each operation, at the same address.
Program assemble_plainly(const Draft& draft, const Types& types, const Effects& effects);

// With tests joined to their branches, and with places.
Program assemble(const Draft& draft, const Types& types, const Effects& effects,
                 const Liveness& liveness);

}  // namespace oddsmith
