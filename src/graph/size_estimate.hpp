// Estimates how many states a game has, from how the rate of new ones falls over random plays: a
// species accumulation curve, extrapolated. It is good for the order of magnitude, and tends to be
// too low, since rare states are missed.
#pragma once

#include "game/game.hpp"

namespace oddsmith {

struct SizeEstimate {
    double states = 0;
    double options = 1;       // at a state, on average
    double work_of_move = 0;  // in about nanoseconds
};

// The work is counted, so the result is always the same unless it is stopped. `visit` is given
// each state that is met, once.
SizeEstimate estimate_size(const Game& game, std::uint64_t work, const std::stop_token& stop = {},
                           const std::function<void(State)>& visit = {});

}  // namespace oddsmith
