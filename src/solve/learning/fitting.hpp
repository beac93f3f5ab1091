// Fits a network to examples by stochastic gradient descent, replaying the recent ones.
//
// The dense weights follow Adam. Each row has one step size, as in RMSProp, which also allows for
// the size of its feature (Ross, Mineiro and Langford). Targets are standardised as they drift, and
// the outputs are kept as they were (Pop-Art).
#pragma once

#include <deque>

#include "number/random.hpp"
#include "solve/learning/network.hpp"
#include "solve/learning/selection.hpp"

namespace oddsmith::learning {

struct Example {
    std::vector<Feature> features;
    std::size_t first_output = 0;
    std::vector<double> targets;
    std::size_t options = 0;  // at its choice
};

class Fitter {
public:
    // Goes on from a network, or gives it its first weights if it has no rows.
    Fitter(Network network, std::uint64_t seed);

    void add(std::span<const Example> examples);
    // Does up to so much work, with steps of this part of their full size. Gives the work done.
    std::uint64_t fit(std::uint64_t work, double rate);
    // Brings up to date a copy of the network as it was given, or as it was at the last call.
    void publish(Network& copy);

    // The root mean square of the recent errors, in units of the payoff.
    double error() const { return network_.scale * std::sqrt(squared_error_); }

private:
    struct Kept {
        std::vector<Network::Input> inputs;
        std::size_t first_output;
        std::vector<double> targets;
    };
    struct RowState {
        float largest = 1;  // of its feature's amounts
        float mean_square = 0;
        float weight = 0;  // of that mean
        Selection::Set collection = 0;

        bool has_changed = false;
    };

    std::uint32_t admit(const Feature& feature, std::size_t options);
    void standardise(std::span<const Example> examples);
    std::span<const Network::Input> without(Selection::Set left_out, const Kept& example);
    double error_of(const Kept& example, std::size_t target, const Network::Hidden& hidden) const;
    void descend(const Kept& example, float rate);
    void step_dense(float rate);

    Network network_;
    std::size_t rows_inherited_ = network_.rows.size();
    RandomStream random_;
    Selection selection_;
    Selection::Set muted_in_copy_ = 0;
    std::vector<Network::Input> inputs_;
    std::vector<RowState> states_;
    std::vector<std::uint32_t> changed_;
    std::vector<std::uint16_t> sightings_;  // of features that have no row, by their hash
    std::deque<Kept> recent_;
    std::uint64_t examples_ = 0;
    std::uint64_t steps_ = 0;
    std::uint64_t steps_allowed_ = 0;
    std::vector<float> gradient_;
    std::vector<float> momentum_;
    std::vector<float> mean_squares_;
    double squared_error_ = 1;
    float typical_square_ = 0;  // of the gradient at the rows
    bool is_standardised_;
};

}  // namespace oddsmith::learning
