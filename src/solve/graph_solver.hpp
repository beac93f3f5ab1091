// Solves an explored graph, component by component, from the end of the game backwards.
#pragma once

#include "graph/layers.hpp"
#include "solve/solution.hpp"
#include "solve/valuation.hpp"

namespace oddsmith {

// Bounds every node's value, and picks its move.
void bound_graph(Valuation& valuation, const Layers& layers, bool precisely, Workers& workers,
                 Watch& watch);

// Finds the fractions, following only moves that the bounds do not rule out. Returns whether it
// got as far as the root; the picks are good either way.
bool solve_graph_exactly(Valuation& valuation, Budget budget, Watch& watch);

}  // namespace oddsmith
