// Plays learnt strategies, for any number of threads at once.
#pragma once

#include <atomic>
#include <mutex>

#include "solve/learning/search.hpp"

namespace oddsmith::learning {

// Gives the strategy's own mix for the turn that the agent has open, if it has one.
bool look_up_mix(const LearntStrategy& strategy, Agent& agent, State state, const Turn& turn,
                 int player, std::vector<double>& into);
// Otherwise, how it mixes options that it has weighed.
void find_mix(const LearntStrategy& strategy, const Weighing& weighing, std::vector<double>& into);

// Makes a choice with `pick(player)`, which is asked for each player where all move at once.
std::size_t joint_pick(const Turn& turn, const Framing& framing,
                       const std::function<std::size_t(int)>& pick);

class LearntPlay {
public:
    // There is one strategy for each of the framing's outputs.
    LearntPlay(const Game& game, const Objective& objective,
               std::vector<const LearntStrategy*> strategies);

    LearntPlay(const Game& game, const Objective& objective, const LearntStrategy& strategy)
        : LearntPlay(game, objective, std::vector(Framing(game).outputs, &strategy)) {}

    Weighing weigh(State state, int player) const;
    std::vector<double> mix(State state, int player) const;
    MixedProfile mixes(State state) const;
    std::size_t choose(State state, RandomStream& random) const;

    // How many options have been valued. It does not depend on the threads.
    std::uint64_t steps() const { return steps_; }

private:
    struct Mind {
        Mind(const Game& game, const Objective& objective) : agent(game, objective) {}

        Agent agent;
        TreeSearch search{agent};
        std::vector<double> probabilities;
    };
    struct Remembered {
        std::mutex mutex;
        std::optional<Weighing> weighing;
    };
    using Loan = std::unique_ptr<Mind, std::function<void(Mind*)>>;

    Loan borrow() const;
    Weighing weigh(Mind& mind, State state, const Turn& turn, int player) const;
    const std::vector<double>& mix(Mind& mind, State state, const Turn& turn, int player) const;

    const Game& game_;
    const Objective& objective_;
    Framing framing_{game_};
    std::vector<const LearntStrategy*> strategies_;
    mutable std::atomic<std::uint64_t> steps_ = 0;

    mutable std::mutex mutex_;  // guards what follows
    mutable std::vector<std::unique_ptr<Mind>> idle_;
    mutable std::map<KeptState, Remembered> remembered_;  // the costly ones
    mutable std::size_t options_remembered_ = 0;
};

}  // namespace oddsmith::learning
