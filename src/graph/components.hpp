// Strongly connected components, by Pearce's form of Tarjan's method, without recursion.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "support/flat_vector.hpp"

namespace oddsmith {

class Components {
public:
    using Vertex = std::uint32_t;
    static constexpr Vertex skip = std::numeric_limits<Vertex>::max();

    explicit Components(std::size_t vertices) : rank_(vertices, 0) {}

    // Calls `found(members)` for each new component that `start` reaches, after all those that it
    // leads to. Members come in the order in which the search left them, so that values mostly
    // flow from earlier to later. `next(vertex, i)` gives the i-th successor, or `skip`.
    template <class Degree, class Next, class Found>
    void search(Vertex start, const Degree& degree, const Next& next, const Found& found) {
        if (rank_[start] != 0) return;
        enter(start);
        while (!path_.empty()) {
            Visit& visit = path_.back();
            if (visit.followed == degree(visit.vertex)) {
                leave(found);
                continue;
            }
            const Vertex target = next(visit.vertex, visit.followed);
            if (target != skip && rank_[target] == 0) {
                enter(target);
                continue;
            }
            ++visit.followed;
            if (target != skip && rank_[target] < rank_[visit.vertex])
                rank_[visit.vertex] = rank_[target];
        }
    }

private:
    struct Visit {
        Vertex vertex;
        std::uint32_t followed;
        std::uint32_t rank;
        std::uint32_t waiting_before;
    };

    void enter(Vertex vertex) {
        rank_[vertex] = ++count_;
        path_.push_back({vertex, 0, count_, static_cast<std::uint32_t>(waiting_.size())});
    }

    template <class Found>
    void leave(const Found& found) {
        const Visit visit = path_.back();
        path_.pop_back();
        waiting_.push_back(visit.vertex);
        if (rank_[visit.vertex] != visit.rank) return;
        const std::span<const Vertex> members = std::span(waiting_).subspan(visit.waiting_before);
        for (const Vertex member : members) rank_[member] = skip;
        found(members);
        waiting_.resize(visit.waiting_before);
    }

    FlatVector<std::uint32_t> rank_;  // 0 until met, and `skip` once in a component
    std::vector<Visit> path_;
    std::vector<Vertex> waiting_;
    std::uint32_t count_ = 0;
};

}  // namespace oddsmith
