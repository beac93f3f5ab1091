// Solves a game without cycles: bounds first, then fractions if they are cheap or wanted.
#pragma once

#include "solve/solve.hpp"
#include "support/workers.hpp"

namespace oddsmith {

// Null if the game has a cycle, or may be endless; `method` then says if a long play was met.
std::unique_ptr<Solution> solve_without_cycles(const Game& game, const Aim& aim, Method& method,
                                               Workers& workers, Watch& watch);

}  // namespace oddsmith
