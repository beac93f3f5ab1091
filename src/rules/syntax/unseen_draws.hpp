// Late draws where players choose: a list of draws that nobody sees, and that one loop reads in
// order, becomes a generator. This goes by the syntax, so every compilation has the same turns.
#pragma once

#include "rules/syntax/tree.hpp"

namespace oddsmith {

// Gives the lines of the lists that it changed.
std::vector<std::size_t> defer_unseen_draws(Block& file);

}  // namespace oddsmith
