// What happens in play? Each game has its own random stream, and the results are added up in
// order, so a seed gives the same answer on any number of threads.
#pragma once

#include "study/question.hpp"

namespace oddsmith {

struct SimulationOptions {
    std::uint64_t games = 100'000;
    std::uint64_t seed = 1;
};

struct SimulateResult : Caveats {
    Subject subject;
    SimulationOptions trial;
    std::uint64_t accepted = 0;   // the games that met every `require`
    std::vector<Quantity> value;  // for each player, or one for a team
    std::vector<double> deviation;
    // If a call gives what is no number: the share of each result, the commonest first.
    std::vector<std::pair<std::string, Quantity>> results;
};

// Choices without a fixed strategy are played at their best, so the game is solved first.
SimulateResult simulate(Question question, const SimulationOptions& trial,
                        const Resources& resources);

}  // namespace oddsmith
