// Writes the best plan in the players' terms, with a rule in place of each table that has one.
#pragma once

#include "solve/teams/repertoire.hpp"
#include "solve/teams/scoreboard.hpp"

namespace oddsmith {

// `common` is one rule for everyone that is just as good, if there is one.
TeamPlan in_simple_terms(Scoreboard& board, Repertoire& repertoire,
                         const std::optional<PlanRule>& common);

}  // namespace oddsmith
