// Evaluates a policy roughly, in doubles, by a Krylov method. Nothing that it finds is proved.
#pragma once

#include <optional>
#include <vector>

#include "solve/equations.hpp"

namespace oddsmith {

struct Accuracy {
    double tolerance;  // the factor by which the residual's norm must fall
    std::uint64_t most_steps;
};

// The expected total of `rewards` from each unknown until play leaves, if it is found that well.
std::optional<std::vector<double>> expected_totals(const Equations& equations, const Policy& policy,
                                                   std::vector<double> rewards, Accuracy accuracy,
                                                   Pacer& pacer);

}  // namespace oddsmith
