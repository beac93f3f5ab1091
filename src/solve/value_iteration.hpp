// Value iteration in doubles, with verified lower and upper bounds.
//
// Small changes prove nothing, so two perturbed systems are iterated: one adds epsilon to every
// action's value, and one subtracts it. A separate check, which counts rounding errors, then shows
// that one true Bellman backup lowers every upper value and raises every lower one. So the solution
// lies between them, staying for ever loses without limit, and the good actions are sure to leave.
#pragma once

#include <array>
#include <optional>

#include "solve/equations.hpp"

namespace oddsmith {

struct Enclosure {
    std::vector<Interval> values;
    ActionMask good;  // any policy of these attains the lower bounds
};

class ValueIteration {
public:
    ValueIteration(const Equations& equations, Pacer& pacer, std::optional<double> start = {});

    // Goes on from where it left off.
    std::optional<Enclosure> run(std::uint64_t sweeps);

    // The greedy policy for the current lower values.
    Policy greedy() const;

private:
    bool sweep();
    void extrapolate();
    bool wants_newton_step() const;
    void take_newton_step();
    std::optional<Enclosure> check() const;

    const Equations& equations_;
    Pacer& pacer_;
    std::vector<Interval> values_;
    std::vector<Interval> changes_;     // in the last sweep
    std::array<double, 3> drifts_{};    // the total change in each of the last sweeps, newest first
    std::array<double, 2> excesses_{};  // and the largest change beyond epsilon
    std::uint64_t sweeps_ = 0;
    std::uint64_t next_newton_step_ = 8;  // in sweeps
    std::uint64_t newton_pause_ = 2;
    double least_excess_ = infinity;  // before any Newton step
    double excess_at_leap_ = infinity;
};

}  // namespace oddsmith
