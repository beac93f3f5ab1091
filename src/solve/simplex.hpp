// Runs CLP within a watch's limits.
#pragma once

#include "support/watch.hpp"

class ClpSimplex;

namespace oddsmith {

// Returns whether it found the optimum.
bool run_simplex(ClpSimplex& model, Watch& watch);

}  // namespace oddsmith
