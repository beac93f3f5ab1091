#include "graph/layers.hpp"

#include <algorithm>

#include "graph/components.hpp"

namespace oddsmith {

bool is_loop(const StateGraph& graph, std::span<const Node> component) {
    const std::span<const Node> targets = graph.targets(component[0]);
    return component.size() > 1 || std::ranges::find(targets, component[0]) != targets.end();
}

Layers::Layers(const StateGraph& graph, Watch& watch) {
    Pacer pacer(watch);
    FlatVector<std::uint32_t> layer_of(graph.size(), 0);
    const auto add = [&](std::span<const Node> members) {
        std::uint32_t layer = 0;
        for (const Node member : members)
            for (const Node target : graph.targets(member))
                layer = std::max(layer, layer_of[target]);
        for (const Node member : members) layer_of[member] = layer + 1;
        components_.push_back({layer, static_cast<std::uint32_t>(nodes_.size()),
                               static_cast<std::uint32_t>(members.size())});
        nodes_.append(members);
        has_cycles_ = has_cycles_ || is_loop(graph, members);
        pacer.spend(members.size());
    };
    const auto next = [&](Node node, std::uint32_t option) {
        if (option == 0)
            for (const Node target : graph.targets(node))
                __builtin_prefetch(graph.targets(target).data());
        return graph.targets(node)[option];
    };
    Components(graph.size())
        .search(StateGraph::root, [&](Node node) { return graph.targets(node).size(); }, next, add);
    std::ranges::sort(components_, {}, [](const Component& each) {
        return std::uint64_t{each.layer} << 32 | each.first;
    });
}

}  // namespace oddsmith
