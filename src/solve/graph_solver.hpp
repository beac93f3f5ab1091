// Solves an explored graph, component by component, from the end of the game backwards.
#pragma once

#include "graph/layers.hpp"
#include "solve/solve.hpp"
#include "solve/valuation.hpp"

namespace oddsmith {

// Bounds every node's value, and picks its move.
void bound_graph(Valuation& valuation, const Layers& layers, bool precisely, Workers& workers,
                 Watch& watch);

// Finds the fractions, following only moves that the bounds do not rule out. Returns whether it
// got as far as the root; the picks are good either way.
bool solve_graph_exactly(Valuation& valuation, Budget budget, Watch& watch);

// Does both for a complete graph, as far as the method asks, and gives the value of the root.
Quantity solve_graph(Valuation& valuation, const Method& method, Workers& workers, Watch& watch);

}  // namespace oddsmith
