// Plays as many fresh games as an allowance has room for.
#pragma once

#include "solve/learning/allowance.hpp"
#include "solve/learning/playing.hpp"
#include "solve/monte_carlo.hpp"

namespace oddsmith::learning {

struct Match {
    const Game& game;
    const Objective& objective;
    const LearntPlay* play = nullptr;  // if the game has choices that the trial does not make
    double work_of_step = 0;           // if it is not known, it is measured
    Trial trial;                       // its number of games is found here
};

// It plays at least one game, unless the monitor's own limits forbid it.
SampledPlays evaluate(Match match, const Allowance& allowance, ResourceMonitor& monitor);

// With a 95% interval, for two estimates that are independent.
Quantity difference_of(const Quantity& a, const Quantity& b);

}  // namespace oddsmith::learning
