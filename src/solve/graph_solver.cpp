#include "solve/graph_solver.hpp"

#include <algorithm>

#include "graph/components.hpp"
#include "solve/backward_induction.hpp"
#include "solve/loop_solver.hpp"

namespace oddsmith {
namespace {

bool is_loop(const StateGraph& graph, std::span<const Node> nodes) {
    return nodes.size() > 1 ||
           std::ranges::find(graph.targets(nodes[0]), nodes[0]) != graph.targets(nodes[0]).end();
}

template <class Found>
void for_each_component(const StateGraph& graph, const Found& found) {
    Components(graph.size())
        .search(
            StateGraph::root, [&](Node node) { return graph.targets(node).size(); },
            [&](Node node, std::uint32_t option) { return graph.targets(node)[option]; }, found);
}

void bound_alone(Valuation& valuation, Node node, std::vector<Interval>& options) {
    const Shape& shape = valuation.graph.shape(node);
    if (shape.arcs == 0) return;
    options.clear();
    for (std::uint32_t option = 0; option < shape.arcs; ++option)
        options.push_back(valuation.worth(node, option));
    if (shape.is_choice) {
        std::tie(valuation.bounds[node], valuation.picks[node]) = best_of(options);
        return;
    }
    WeightedMean mean;
    for (std::uint32_t option = 0; option < shape.arcs; ++option)
        mean.add(valuation.graph.arcs()[shape.first_arc + option].chance, options[option]);
    if (mean.is_undefined()) throw BothInfinities();
    valuation.bounds[node] = mean.result();
    valuation.picks[node] = 0;
}

void solve_alone(Valuation& valuation, Node node, const std::vector<bool>& dropped,
                 Budget& budget) {
    const Shape& shape = valuation.graph.shape(node);
    const std::vector<Rational> chances =
        shape.is_choice ? std::vector<Rational>() : valuation.chances(node);
    std::optional<Rational> value;
    for (std::uint32_t option = 0; option < shape.arcs; ++option) {
        if (dropped[valuation.graph.first_edge(node) + option]) continue;
        std::optional<Rational> worth = valuation.precise_worth(node, option).exact;
        if (!worth) throw Budget::Spent();
        budget.spend_on_fraction(8 + limb_count(*worth));
        if (!shape.is_choice) {
            value = value.value_or(0) + chances[option] * *worth;
        } else if (!value || *worth > *value) {
            value = std::move(worth);
            valuation.picks[node] = option;
        }
    }
    valuation.set_exact(node, std::move(value).value_or(0));
}

}  // namespace

bool bound_graph(Valuation& valuation, bool precisely, Watch& watch) {
    watch.begin_stage("solving", "states");
    const std::vector<bool> none;
    LoopSolver loops(valuation, none, watch);
    Pacer pacer(watch);
    std::vector<Interval> options;
    bool found_loop = false;
    for_each_component(valuation.graph, [&](std::span<const Node> nodes) {
        if (is_loop(valuation.graph, nodes)) {
            found_loop = true;
            loops.bound(nodes, precisely);
        } else {
            bound_alone(valuation, nodes[0], options);
        }
        pacer.spend(nodes.size());
        watch.advance(nodes.size());
    });
    return found_loop;
}

bool solve_graph_exactly(Valuation& valuation, Budget budget, Watch& watch) try {
    watch.begin_stage("finding fractions", "states");
    const StateGraph& graph = valuation.graph;
    if (valuation.bounds[StateGraph::root].is_point()) return true;
    std::vector<bool> dropped(graph.edges());
    LoopSolver loops(valuation, dropped, watch);
    const auto next = [&](Node node, std::uint32_t option) {
        budget.spend(1);
        const bool is_ruled_out = graph.shape(node).is_choice &&
                                  valuation.worth(node, option).high < valuation.bounds[node].low;
        dropped[graph.first_edge(node) + option] = is_ruled_out;
        const Node target = graph.targets(node)[option];
        return is_ruled_out || valuation.bounds[target].is_point() ? Components::skip : target;
    };
    Components(graph.size())
        .search(
            StateGraph::root, [&](Node node) { return graph.targets(node).size(); }, next,
            [&](std::span<const Node> nodes) {
                is_loop(graph, nodes) ? loops.solve(nodes, budget)
                                      : solve_alone(valuation, nodes[0], dropped, budget);
                watch.advance(nodes.size());
            });
    return true;
} catch (const Budget::Spent&) {
    return false;
}

bool has_cycles(const StateGraph& graph) {
    bool found = false;
    for_each_component(
        graph, [&](std::span<const Node> nodes) { found = found || is_loop(graph, nodes); });
    return found;
}

}  // namespace oddsmith
