// Where someone chooses, a state must be one that the user could have written down. A deck that is
// too large for that has its look-alikes counted together, throughout one question.
#pragma once

#include "study/question.hpp"

namespace oddsmith {

// Only for a question that is given no position, and compares the game with no other.
Question with_decks_merged(Question question, const Resources& resources);

}  // namespace oddsmith
