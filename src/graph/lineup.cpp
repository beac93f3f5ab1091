#include "graph/lineup.hpp"

#include <ranges>

#include "graph/layers.hpp"

namespace oddsmith {

Lineup::Lineup(const StateGraph& graph, Watch& watch) : places(graph.size()) {
    const Layers layers(graph, watch);
    for (const Layers::Component& component : layers.components() | std::views::reverse) {
        const std::span<const Node> members = layers.nodes(component);
        if (members[0] < StateGraph::root) continue;
        if (is_loop(graph, members)) loops.push_back({size(), size() + component.size});
        nodes.insert(nodes.end(), members.rbegin(), members.rend());
    }
    for (std::uint32_t place = 0; place < size(); ++place) places[nodes[place]] = place;
    places[StateGraph::ended] = size();
    places[StateGraph::rejected] = size() + 1;
}

}  // namespace oddsmith
