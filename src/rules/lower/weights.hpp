// A dict written inside chance(...) is a distribution, so the weights of equal keys are summed and
// do not overwrite each other.
#pragma once

#include "rules/syntax/tree.hpp"

namespace oddsmith {

// Rewrites each dict display or comprehension in `outcomes` to add the weights of equal keys.
Expr with_weights_added(const Expr& outcomes);

}  // namespace oddsmith
