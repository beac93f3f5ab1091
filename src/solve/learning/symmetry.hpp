// Whether boards that are turned or flipped, or two players who swap seats, seem to play alike, so
// that one view may be learnt for all.
//
// Two plays are coupled: each follows the other through the moves that look the same in the
// standard view, for as long as all the odds and payments agree. That is evidence and no proof. A
// wrong guess would only make the strategy worse, since its value comes from real plays.
#pragma once

#include "solve/learning/agent.hpp"

namespace oddsmith::learning {

StandardView view_that_seems_to_hold(Agent& agent, std::uint64_t most_work);

}  // namespace oddsmith::learning
