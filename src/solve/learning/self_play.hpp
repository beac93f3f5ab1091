// One lane of self-play, which turns plays into examples for the network.
//
// Each target is a lambda-return with the correction of expected Sarsa, so that it is for the
// strategy itself and not for the way that it explores (Harutyunyan and others).
#pragma once

#include "solve/learning/fitting.hpp"
#include "solve/learning/playing.hpp"
#include "solve/learning/training.hpp"

namespace oddsmith::learning {

// How to play for a round.
struct Manner {
    double temperature = 0;
    double slip = 1;   // the probability of a move at random
    double bonus = 0;  // for each decision

    double random_opening = 0;  // the most moves at random that a play may begin with
    double lambda = 0;
    std::size_t decisions_held = 0;  // before they are learnt from, in a long play
    std::uint64_t longest_play = 0;  // in moves
    std::uint64_t work = 0;
};

// What came of a round.
struct Harvest {
    std::vector<Example> examples;
    std::vector<double> totals;  // of each play that ended, for the first who learns
    std::uint64_t cut_short = 0;
    // These three leave out the endings that were played again.
    std::uint64_t moves = 0;
    std::uint64_t decisions = 0;
    std::uint64_t options = 0;
    std::uint64_t steps = 0;  // all moves and options
    std::uint64_t work = 0;
};

class SelfPlay {
public:
    SelfPlay(const Game& game, const Objective& objective, const Lesson& lesson,
             RandomStream random);

    // A play that is under way at the end goes on in the next round.
    void play(const Network& network, const Manner& manner, Harvest& into,
              ResourceMonitor& monitor);

private:
    // Its values are totals from the start of the play, for the outputs that it trains.
    struct Decision {
        Example example;
        std::vector<double> before;    // what was paid before the part that the network values
        std::vector<double> taken;     // expected, given the option taken
        std::vector<double> expected;  // by the strategy
        bool is_slip = false;
        bool is_swapped = false;
    };

    struct Checkpoint {
        KeptState state;
        std::vector<double> totals;
        std::uint64_t moves;
    };

    void begin_play(const Manner& manner);
    void move(const Network& network, const Manner& manner, Harvest& into);
    std::size_t decide(const Network& network, const Manner& manner, const Turn& turn, int player,
                       Harvest& into);
    void look_back(const Manner& manner, bool has_ended, Harvest& into);

    const Lesson& lesson_;
    std::vector<double> mix_;
    Agent agent_;
    RandomStream random_;
    Steps steps_;
    KeptState state_;  // empty between plays
    std::vector<double> totals_;
    std::uint64_t moves_ = 0;
    std::uint64_t opening_ = 0;
    std::vector<Checkpoint> checkpoints_;  // along this play
    bool is_repeat_ = false;
    std::vector<Decision> decisions_;
    std::vector<double> probabilities_;
};

}  // namespace oddsmith::learning
