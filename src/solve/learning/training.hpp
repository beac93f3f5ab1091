// Temporal-difference learning by self-play.
//
// Work goes in rounds. In each, a fixed number of lanes play with the network as it stood, while
// one thread fits it to the plays of the round before. So the result does not depend on the
// threads.
#pragma once

#include "solve/learning/allowance.hpp"
#include "solve/learning/strategy.hpp"
#include "solve/objective.hpp"

namespace oddsmith::learning {

struct Lesson {
    std::uint64_t seed = 1;
    const LearntStrategy* start = nullptr;  // to go on from
    // If there is one, only this player learns, and the others keep to `start`.
    std::optional<int> responder;
    State origin;  // where plays begin, if not at the start
};

struct Learnt {
    LearntStrategy strategy;
    double work = 0;       // that was done
    double moves = 0;      // in a play, on average
    double decisions = 0;  // likewise
    double options = 0;    // at each of those
};

// A limit or an interruption ends it early, and it gives what it has.
Learnt learn(const Game& game, const Objective& objective, const Lesson& lesson,
             const Allowance& allowance, ResourceMonitor& monitor);

}  // namespace oddsmith::learning
