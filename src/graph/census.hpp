// Finds which variables make a game big, by counting their distinct values in a sample of states.
#pragma once

#include <string>
#include <vector>

#include "game/game.hpp"

namespace oddsmith {

struct VariableSpread {
    std::string name;
    std::uint64_t values = 0;
    std::string examples;  // "0 to 14400"
};

struct Census {
    std::vector<VariableSpread> variables;  // those with the most values first
    bool is_sample = false;
};

Census take_census(const Game& game, const InternTable& states);

// Adds to a memory error how far the work got, and which variables to blame.
void blame_variables(LimitError& error, const Game& game, const InternTable& states, Watch& watch);

}  // namespace oddsmith
