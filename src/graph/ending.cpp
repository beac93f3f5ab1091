#include "graph/ending.hpp"

#include <numeric>
#include "rules/runtime/arithmetic.hpp"

namespace oddsmith {
namespace {

// The states from which some play can surely keep clear of the end. There are none unless there is
// an end component.
std::vector<bool> find_traps(const StateGraph& graph) {
    std::vector<std::uint32_t> first(graph.size() + 2);
    for (Node node = 0; node < graph.size(); ++node)
        for (const Node target : graph.targets(node)) ++first[target + 2];
    std::partial_sum(first.begin(), first.end(), first.begin());
    std::vector<Node> sources(graph.edges());
    std::vector<std::uint32_t> ways_to_stay(graph.size());
    for (Node node = StateGraph::root; node < graph.size(); ++node) {
        for (const Node target : graph.targets(node)) sources[first[target + 1]++] = node;
        ways_to_stay[node] = graph.shape(node).is_choice ? graph.shape(node).arcs : 1;
    }
    for (std::vector pending{StateGraph::ended, StateGraph::rejected}; !pending.empty();) {
        const Node lost = pending.back();
        pending.pop_back();
        for (std::uint32_t i = first[lost]; i < first[lost + 1]; ++i) {
            if (ways_to_stay[sources[i]] == 0) continue;
            if (--ways_to_stay[sources[i]] == 0) pending.push_back(sources[i]);
        }
    }
    return {ways_to_stay.begin(), ways_to_stay.end()};
}

}  // namespace

bool can_stall_for_nothing(const StateGraph& graph) {
    const Game& game = graph.game();
    return game.traits.advancing == Advancing::from_the_end && game.traits.may_be_endless &&
           game.payoffs == 1 && !game.keeps_total && graph.is_complete() &&
           find_traps(graph)[StateGraph::root];
}

void check_ends(const StateGraph& graph, bool aims_low, Finishing finishing) {
    const Game& game = graph.game();
    if (game.traits.advancing == Advancing::none || !game.traits.may_be_endless) return;
    if (!graph.is_complete()) throw MayNeverEnd();
    const std::vector<bool> is_trap = find_traps(graph);
    const bool may_stall = finishing == Finishing::required &&
                           game.traits.advancing != Advancing::among_other_payments &&
                           game.payoffs == 1 && !game.keeps_total;
    for (Node node = StateGraph::root; node < graph.size(); ++node) {
        for (std::size_t i = 0; is_trap[node] && i < graph.targets(node).size(); ++i)
            if (is_trap[graph.targets(node)[i]] &&
                (!may_stall ||
                 sign_of(graph.pay(graph.shape(node).first_arc + i, 0)) == (aims_low ? -1 : 1)))
                throw MayNeverEnd();
    }
}

}  // namespace oddsmith
