// Solves a game without cycles: bounds first, then fractions if they are cheap or wanted.
#pragma once

#include "solve/solve.hpp"
#include "support/workers.hpp"

namespace oddsmith {

// Null if the game has a cycle, or may be endless.
std::unique_ptr<Solution> solve_without_cycles(const Game& game, const Aim& aim,
                                               const Method& method, Workers& workers,
                                               Watch& watch);

}  // namespace oddsmith
