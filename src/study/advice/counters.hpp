// A counter is paid along the way, but in the rules as written it is still to come. So advice adds
// back what it holds.
#pragma once

#include "study/advice/advice.hpp"
#include "study/position/position_search.hpp"

namespace oddsmith {

// Adds to the values of the moves at a state, and notes each counter that it could not. `typed` is
// the position as the user gave it. Returns the names of those of its variables that it used.
std::set<std::string> add_counters(AdviseResult& result, const Game& game, State state,
                                   const std::vector<Given>& typed);

// For where no position is given: notes every counter that the values at a state leave out.
void note_counters(AdviseResult& result, const Game& game, State state);

}  // namespace oddsmith
