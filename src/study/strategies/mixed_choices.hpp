// Lists a solution whose moves may be mixed: by information set, or by position if nothing is
// hidden.

#pragma once

#include "study/combinations.hpp"
#include "study/strategies/marginals.hpp"
#include "study/strategies/sights.hpp"

namespace oddsmith {

struct MixedChoice {
    int player = 0;
    std::string choice;
    std::size_t line = 0;
    Settings position;
    Sights seen;
    bool is_reached = true;                                   // by the solution's own play
    std::vector<std::pair<Literal, Quantity>> probabilities;  // of the moves that are played
    Marginals belief;          // if the move goes by that; `seen` is then one way to come by it
    std::string with_options;  // what was seen, if that needs the options too

    // What was seen; or else the position, with its shortest values first.
    std::string place() const;
};

// A chance is approximate, with no regret of its own, unless its mix is exact.
Quantity probability_in(const MixedStrategy& mix, const Rational& probability);

// Choices with one option are left out. Returns whether that is all that was.
bool list_mixed_choices(const Game& game, Solution& solution, std::vector<MixedChoice>& into,
                        ResourceMonitor& monitor);

// The variables of a state that a person would want to see.
Settings position_at(Stepper& stepper, State state);

}  // namespace oddsmith
