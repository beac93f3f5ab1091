// What is asked about a repeated game.
#pragma once

#include "repeated/evolution.hpp"
#include "repeated/match.hpp"

namespace oddsmith::repeated {

enum class Topic { match, threshold, tournament, evolve, list, inspect };

struct Request {
    Topic topic = Topic::match;
    MatchQuestion match;
    EvolveQuestion evolve;  // its `field` serves the tournament and the inspection too
    bool with_twins = true;
};

}  // namespace oddsmith::repeated
