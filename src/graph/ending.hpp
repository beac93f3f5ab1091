// Payments that were made in advance are right only for plays that end.
#pragma once

#include "graph/state_graph.hpp"
#include "support/error.hpp"

namespace oddsmith {

// The question must be asked again, with the payments where the rules have them.
class MayNeverEnd : public Error {
public:
    MayNeverEnd() : Error("play may go on for ever") {}
};

// For a game that pays in advance: throws unless the graph is whole, and every way of playing ends
// with probability 1. A game that must finish may also stall at a loss, which for a player who aims
// low is a gain.
void check_ends(const StateGraph& graph, bool aims_low, Finishing finishing);
inline void check_ends(const StateGraph& graph, bool aims_low) {
    check_ends(graph, aims_low, graph.game().traits.finishing);
}

// For a game that pays in advance: whether, as written, one can surely play for ever and be paid 0.
bool can_stall_for_nothing(const StateGraph& graph);

}  // namespace oddsmith
