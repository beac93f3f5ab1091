// One thread's way of valuing the options at a choice with a network.
//
// Where all is seen and players take turns, the network values the state after each option, its
// afterstate. Otherwise that would peek, so it values each option together with what its player
// knows.
//
// Work is counted and never timed, in units of about a nanosecond.
#pragma once

#include "number/random.hpp"
#include "solve/learning/network.hpp"
#include "solve/objective.hpp"

namespace oddsmith::learning {

// How a game is put to the network.
struct Framing {
    explicit Framing(const Game& game);

    // The output that a player cares about, and whether they want it high.
    std::size_t output_of(int player) const { return outputs > 1 ? player : 0; }
    static double sign_of(const Turn& turn) { return turn.mover == Mover::adversary ? -1 : 1; }

    bool has_rivals;  // who choose
    std::size_t outputs;
    bool values_afterstates;
    bool must_mix = has_rivals && !values_afterstates;
    bool is_combinatorial;  // rivals take turns, with no chance and nothing hidden
};

// The options that were looked at, with their values.
struct Weighing {
    std::size_t size() const { return options.size(); }
    double worth(std::size_t i) const { return sign * values[i * outputs + output]; }
    std::size_t best() const;
    // The softmax of their worths, or all on the best if the temperature is 0.
    void find_probabilities(double temperature, std::vector<double>& into) const;

    std::size_t outputs = 1;
    std::size_t output = 0;
    double sign = 1;
    std::vector<std::uint32_t> options;
    std::vector<double> values;    // for each option, one for each output
    std::vector<bool> is_swapped;  // for each option, whether its features have the seats swapped
    std::vector<double> certain;  // the parts of those that are paid before what the network values
};

class Agent {
public:
    // For training, which can afford only some of many options.
    struct Sampling {
        RandomStream& random;
        std::uint64_t work;
    };

    Agent(const Game& game, const Objective& objective);

    // Weighs the options of the turn that `stepper` has open at a state. Where all move at once,
    // they are those of `player`.
    const Weighing& weigh(const Network& network, State state, const Turn& turn, int player,
                          const Sampling* sampling = nullptr);
    // For a game in which players must mix.
    SetKeys keys_at(State state, const Turn& turn, int player);
    // Names an afterstate in the standard view. Empty if the view has no bearing on it.
    std::optional<std::uint64_t> key_of_upright(State state, const StandardView& view);
    // Whether the players swapped seats in the afterstate that was last looked at.
    bool has_swapped() const { return has_swapped_; }
    // What the network was given for one of those. Empty if the option ends the game.
    std::vector<Feature> features_of(std::size_t i) const;

    // Adds the rewards of a step to a total for each output.
    void add_rewards(const Steps& steps, std::size_t step, std::span<double> totals);
    // Adds what is expected from an afterstate.
    void add_expectation(const Network& network, State state, std::span<double> totals);

    std::uint64_t work() const { return work_ + stepper->work() + eye_->work(); }

    const Game& game;
    const Framing framing;
    const std::unique_ptr<Stepper> stepper = game.stepper();

private:
    bool describe_state(State state, const StandardView& view);
    bool describe_open_state(State state, const Turn& turn, const StandardView& view);
    bool describe_afterstate(const Network& network, State state, std::span<double> totals,
                             State choice = {});
    void value_delays(const std::vector<std::size_t>& delays);
    void evaluate(const Network& network, Network::Row sum, std::size_t first_feature,
                  std::span<double> totals);

    const PerfectRecallView* recall_;  // null if all is seen
    std::size_t payoff_;
    Rewards rewards_;
    std::unique_ptr<Stepper> eye_ = game.stepper();
    std::vector<NamedValue> variables_;
    bool has_swapped_ = false;
    Steps steps_;
    Steps forced_;
    Weighing weighing_;
    Features features_;              // those that the options share, and then each one's own
    std::vector<std::size_t> ends_;  // of each of those parts

    std::uint64_t work_ = 0;
};

}  // namespace oddsmith::learning
