// The value with hindsight, an information relaxation (Brown, Smith and Sun). A player who knows
// every draw to come can do at least as well as one who does not, so the mean of the best plays
// over sampled draws estimates an upper bound on the optimum.
#pragma once

#include "solve/learning/allowance.hpp"
#include "solve/objective.hpp"

namespace oddsmith::learning {

// As a reward. Absent unless every sample could be searched in full.
std::optional<Quantity> value_with_hindsight(const Game& game, const Objective& objective,
                                             std::uint64_t seed, const Allowance& allowance,
                                             ResourceMonitor& monitor);

}  // namespace oddsmith::learning
