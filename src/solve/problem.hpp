// A game to be solved, with what has been found out about it so far. Each piece of work is done
// when it is first needed and then kept, so a solver that gives up leaves its work to the next.
#pragma once

#include <memory>
#include <optional>

#include "graph/component_layers.hpp"
#include "solve/backward_induction.hpp"
#include "solve/exact_attempt.hpp"
#include "solve/rivals/stochastic_game.hpp"
#include "solve/trees/tree_equilibrium.hpp"

namespace oddsmith {

class Problem {
public:
    Problem(const Game& played, GameType kind, const Objective& wanted, const SolverOptions& how,
            ResourceMonitor& limits)
        : game(played), type(kind), objective(wanted), method(how), monitor(limits) {}

    // The graph of states, as far as it has been explored.
    const std::shared_ptr<StochasticGame>& stochastic();

    // Explores the whole graph. If that is too large it throws LimitError, unless only one chooses.
    bool is_finite();

    // These need the whole graph.
    bool is_constant_sum();
    bool moves_at_once();
    const ComponentLayers& layers();
    bool has_cycles() { return layers().has_cycles(); }

    // Whether no cycle has been met, in the graph or else in a short depth-first search.
    bool may_be_acyclic();

    // The game in sequence form, and the search for an equilibrium in it.
    EquilibriumSearch& search();

    const Game& game;
    const GameType type;
    const Objective& objective;
    const SolverOptions& method;
    ResourceMonitor& monitor;
    Workers workers{monitor.threads()};

    std::optional<Pilot> pilot;          // that short search
    std::unique_ptr<InternTable> table;  // of the states that it valued

private:
    std::shared_ptr<StochasticGame> stochastic_;
    std::optional<bool> is_finite_;
    std::optional<bool> is_constant_sum_;
    std::optional<ComponentLayers> layers_;
    std::optional<EquilibriumSearch> search_;
};

}  // namespace oddsmith
