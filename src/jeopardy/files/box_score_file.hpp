// Reads box scores: one row for each player in each game.
#pragma once

#include "jeopardy/box_scores.hpp"
#include "jeopardy/files/sheet.hpp"

namespace oddsmith::jeopardy {

Sheet sheet_of_players(const GameText& file);
bool has_box_scores(const Sheet& sheet);

// Both throw InputError, with the place. The first needs only the counts, of any of the players.
// The second needs every player's scores and wager, and takes the counts if they are there.
Season read_counts(const Sheet& sheet);
Season read_games(const Sheet& sheet);

}  // namespace oddsmith::jeopardy
