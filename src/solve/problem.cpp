#include "solve/problem.hpp"

#include "graph/ending.hpp"
#include "graph/exploring.hpp"

namespace oddsmith {

const std::shared_ptr<StochasticGame>& Problem::stochastic() {
    if (!stochastic_)
        stochastic_ = std::make_shared<StochasticGame>(game, objective.payoff, method, monitor);
    return stochastic_;
}

bool Problem::is_finite() try {
    if (!is_finite_) {
        explore_fully(stochastic()->graph, method.most_states, "solving for rivals", monitor);
        check_ends(stochastic()->graph, false);
    }
    return *(is_finite_ = is_finite_.value_or(true));
} catch (const LimitError& error) {
    if (error.limit != Limit::size || type.agents == Agents::several) throw;
    return *(is_finite_ = false);
}

bool Problem::is_constant_sum() {
    if (!is_constant_sum_) is_constant_sum_ = stochastic()->find_totals();
    return *is_constant_sum_;
}

bool Problem::moves_at_once() {
    const StateGraph& graph = stochastic()->graph;
    for (Node node = StateGraph::first_state;
         node < graph.size() && game.traits.has_simultaneous_moves; ++node)
        if (graph.shape(node).player == Shape::everyone) return true;
    return false;
}

const ComponentLayers& Problem::layers() {
    return layers_ ? *layers_ : layers_.emplace(stochastic()->graph, monitor);
}

bool Problem::may_be_acyclic() {
    if (layers_ && has_cycles()) return false;
    if (!pilot) pilot = run_pilot(game, objective, table, monitor);
    return !pilot->outcome || pilot->outcome->bounds;
}

EquilibriumSearch& Problem::search() {
    return search_ ? *search_ : search_.emplace(game, objective, method, monitor);
}

}  // namespace oddsmith
