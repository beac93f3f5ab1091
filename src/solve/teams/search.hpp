// Runs the methods for a team's plan in turn, under one budget, until a plan meets a bound.
#pragma once

#include "graph/descent.hpp"
#include "solve/solve.hpp"
#include "solve/teams/team_plan.hpp"

namespace oddsmith {

struct SearchResult {
    TeamPlan plan;
    Rational value;
    Rational ceiling;  // no plan does better
    std::string_view found_by;
    std::string_view proved_by;
    std::uint64_t positions = 0;
    bool was_cut_short = false;  // by the limit on time or memory
};

SearchResult search_for_plan(const Informed& game, const Reward& reward, const Method& method,
                             Watch& watch);

}  // namespace oddsmith
