// Final in the first of two games.
//
// What a score is worth there depends on the second game, so that is simulated. The worth is smooth
// in the wager, and is interpolated between a few.
#pragma once

#include "jeopardy/final/final.hpp"

namespace oddsmith::jeopardy {

// Fills in the value and the advice, from the answer's pattern and wagers.
void advise_first_game(FinalAnswer& answer, const Model& model, const Resources& resources);

}  // namespace oddsmith::jeopardy
