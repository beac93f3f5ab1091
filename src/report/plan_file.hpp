// A team's plan or a learnt strategy as a file. docs/teams.md and docs/learning.md give the
// formats.
#pragma once

#include <string>

#include "report/json.hpp"
#include "solve/learning/strategy.hpp"
#include "solve/teams/team_plan.hpp"

namespace oddsmith {

Json json_of(const TeamPlan& plan);
std::string plan_file_text(const TeamPlan& plan, const std::string& game);
std::string plan_file_text(const learning::LearntStrategy& strategy, const std::string& game);

// One of these is null.
struct SavedPlan {
    std::shared_ptr<const TeamPlan> of_team;
    std::shared_ptr<const learning::LearntStrategy> learnt;
};

// Throws InputError, with the name and the place.
SavedPlan read_plan_file(const std::string& name, const std::string& bytes);

}  // namespace oddsmith
