// Finds which variables make a game big, by counting their distinct values in a sample of states.
#pragma once

#include <string>
#include <vector>

#include "graph/state_graph.hpp"

namespace oddsmith {

struct VariableSpread {
    std::string name;
    std::uint64_t values = 0;
    std::string examples;  // "0 to 14400"
    std::optional<Obstacle> obstacle;

    // Such as "line 7 may depend on its order"; or "".
    std::string why() const;
};

struct Census {
    std::vector<VariableSpread>
        variables;  // a counter without bound first, and then those with the most values
    bool is_sample = false;
};

// Some states, wherever they are kept.
struct StateList {
    StateList(const InternTable& table);
    StateList(const StateGraph& graph);
    StateList() = default;

    std::size_t size = 0;
    std::size_t listed = size;  // how many of them `for_each` visits
    std::function<void(const std::function<void(State)>&)> for_each;
    bool is_partial = true;
};

Census take_census(const Game& game, const StateList& states);

// Adds to an error of memory or time how far the work got, and which variables to blame.
void blame_variables(LimitError& error, const Game& game, const StateList& states,
                     ResourceMonitor& monitor);

}  // namespace oddsmith
