#include "jeopardy/stakes.hpp"

#include <fmt/core.h>

#include "jeopardy/board.hpp"
#include "support/error.hpp"

namespace oddsmith::jeopardy {

void Stakes::check() const {
    if (cutoff.spread < 0)
        throw InputError("the spread of the wild-card cutoff cannot be negative");
    if (!carried) return;
    if (aim != Aim::total)
        throw InputError("scores are carried only into a two-game total", "use --aim total");
    Lineup before_final;
    for (std::size_t i = 0; i < seats; ++i) before_final.scores[i] = std::max((*carried)[i], 0) / 2;
    try {
        check_reachable(before_final, board_before_final);
    } catch (const InputError&) {
        throw InputError("the scores carried from the first game are more than one game can pay");
    }
}

}  // namespace oddsmith::jeopardy
