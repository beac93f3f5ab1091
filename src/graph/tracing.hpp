// Counterexample traces: breadth-first search for a shortest play that reaches an error in the
// rules.
#pragma once

#include <string>
#include <vector>

#include "graph/state_graph.hpp"

namespace oddsmith {

// "bank=200, card=7"
std::string describe_state(const Game& game, Stepper& stepper, State state);

// "line 21: bet: 50", with the state's variables.
std::string describe_move(const Game& game, Stepper& stepper, State state, std::size_t option);

struct Move {
    KeptState state;
    std::size_t option;
};

// A node of a search, and the option taken there or `nothing`.
struct Fork {
    std::uint32_t node;
    std::uint32_t option;
};

// The play that ends with `last`, given the fork that first led to each node. It has no move at
// `root`, which is not a state.
std::vector<Move> play_to(Fork last, std::uint32_t root, std::span<const Fork> origins,
                          const std::function<State(std::uint32_t)>& state_at);

// Describes the first few and the last few, with any lines printed before the first and after each.
std::vector<std::string> describe_moves(const Game& game, const std::vector<Move>& moves,
                                        const std::vector<std::vector<std::string>>& printed = {});

// A shortest play from one node to another, through nodes that `allowed` accepts.
std::vector<Move> shortest_play(const StateGraph& graph, Node from, Node to,
                                const std::function<bool(Node)>& allowed);

// Throws the first PlayError that a breadth-first search meets, with the moves that lead there. So
// the play shown is a shortest one, whatever the threads did. Rethrows `met` if it cannot.
[[noreturn]] void throw_with_moves(const Game& game, const PlayError& met,
                                   ResourceMonitor& monitor);

// Runs some work on a game, and adds to any mistake in the rules the moves that lead to it.
template <class Work>
auto with_mistakes_traced(const Game& game, ResourceMonitor& monitor, const Work& work) try {
    return work();
} catch (const PlayError& error) {
    throw_with_moves(game, error, monitor);
}

}  // namespace oddsmith
