// The statistics of box scores that the simulator is fitted to.
#pragma once

#include "jeopardy/box_scores.hpp"

namespace oddsmith::jeopardy {

inline constexpr std::size_t moment_count = 22;
using Moments = std::array<double, moment_count>;

// In the order of the numbers in fit.cpp that each mostly answers to. One that the games cannot
// show is not a number.
Moments moments_of(const std::vector<BoxScore>& games);

}  // namespace oddsmith::jeopardy
