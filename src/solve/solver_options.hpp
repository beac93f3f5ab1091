// How hard to work on a game, and to what precision.
#pragma once

#include <memory>
#include <optional>

#include "solve/objective.hpp"
#include "solve/solution.hpp"
#include "solve/teams/team_plan.hpp"

namespace oddsmith {

enum class Precision {
    exact_if_cheap,
    exact,
    bounds,
};

// Whether a game without cycles is solved in batches. Only tests and benchmarks need to say.
enum class Batching { if_it_pays, always, never };

struct SolverOptions {
    Precision precision = Precision::exact_if_cheap;
    std::optional<std::uint64_t> most_states;    // of a game that may be endless
    bool needs_strategy = true;                  // if not, the solution cannot pick or rank
    bool needs_information_sets = false;         // if not, histories with the same belief may merge
    std::uint64_t usual_exact_work = 4'000'000;  // this much takes well under a second
    // Where something is hidden: minimise regret, until bounds are this near.
    std::optional<double> gap;
    double effort = 1;                     // on a team's plan, as a multiple of the usual work
    std::shared_ptr<const TeamPlan> plan;  // to follow, in place of a search
    Batching batching = Batching::if_it_pays;
};

// The work to spend on fractions, given the bounds that have been found.
inline std::uint64_t exact_budget(const SolverOptions& method, Interval bounds) {
    if (method.precision == Precision::exact || !is_tight(bounds)) return Budget::unlimited;
    return method.precision == Precision::bounds ? 0 : method.usual_exact_work;
}

}  // namespace oddsmith
