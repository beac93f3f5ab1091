// Writes the best plan in the players' terms, with a rule in place of each table that has one.
#pragma once

#include "solve/teams/repertoire.hpp"
#include "solve/teams/scoreboard.hpp"

namespace oddsmith {

TeamPlan in_simple_terms(Scoreboard& board, Repertoire& repertoire);

}  // namespace oddsmith
