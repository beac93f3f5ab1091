// Monte Carlo counterfactual regret minimisation, for rivals who must mix.
//
// One player at a time goes through a play, and at each of their choices probes every option with a
// rollout (Gibson and others). Later rounds count for more, as in linear CFR. Each information set
// also feeds a coarser one, which stands in for it until it has been met often enough.
#pragma once

#include "solve/learning/training.hpp"

namespace oddsmith::learning {

// Gives the strategy its mixes, going on from any that it has. It stops early if sets seldom recur.
// Returns the part of the allowance that it used.
double minimise_regret(const Game& game, const Objective& objective, const Lesson& lesson,
                       const Allowance& allowance, LearntStrategy& strategy,
                       ResourceMonitor& monitor);

}  // namespace oddsmith::learning
