// Inlining. Each routine that makes a game call, or assigns to a variable outside itself, is copied
// into its callers, so that states need no call stack.
//
// In a recursion, a tail call becomes a jump. Any other call saves the live registers in a frame,
// which is a value.
#pragma once

#include "rules/lower/ir.hpp"

namespace oddsmith {

void inline_routines(Ir& ir);

}  // namespace oddsmith
