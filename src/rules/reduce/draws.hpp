// Rewrites of draws that bring a symmetry to light. They are only for games that nobody watches.
#pragma once

#include "rules/reduce/reducer.hpp"

namespace oddsmith {

// Draws `roll(n) - 1` from the shifted range. Returns whether there was any such draw.
bool shift_draws(Reducer& reducer);

// Two draws from one source are exchangeable. If they are only compared with each other, then which
// is the greater is a fair coin, and all that matters of them is whether they are equal.
bool toss_for_order(Reducer& reducer);

}  // namespace oddsmith
