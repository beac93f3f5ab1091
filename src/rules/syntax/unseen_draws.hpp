// Late draws where players choose: a list of draws that nobody sees, and that one loop reads in
// order, is drawn in that loop. This goes by the syntax, so every compilation has the same turns.
#pragma once

#include <optional>

#include "rules/syntax/tree.hpp"

namespace oddsmith {

// Gives the lines of the lists that it changed. `call`, if any, is played after the file, and
// `typed` is other text from outside that may read a list.
std::vector<std::size_t> defer_unseen_draws(Block& file, const std::optional<Expr>& call,
                                            std::string_view typed);

}  // namespace oddsmith
