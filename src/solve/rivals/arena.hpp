// The whole graph of a game with rivals, and the methods that solve it.

#pragma once

#include "graph/layers.hpp"
#include "number/tallies.hpp"
#include "solve/solve.hpp"

namespace oddsmith {

struct Arena {
    Arena(const Game& played, std::size_t asked, const Method& how, Watch& limits)
        : game(played),
          player(asked),
          method(how),
          watch(limits),
          workers(limits.threads()),
          graph(played, workers, limits) {}

    // For two players. Returns whether every play that ends pays the same in all.
    bool find_totals();
    // What will then still be paid in all, from a node to the end.
    Rational to_come(Node node) const {
        return tallies.amount(paid[StateGraph::ended]) - tallies.amount(paid[node]);
    }

    const Game& game;
    std::size_t player;  // whose value the solution gives first
    Method method;
    Watch& watch;
    Workers workers;
    StateGraph graph;
    Tallies tallies;
    std::vector<Tally> paid;  // in all, on the way to each node; empty unless that is constant
};

// A solution that keeps its arena.
class ArenaSolution : public Solution {
public:
    explicit ArenaSolution(std::shared_ptr<Arena> arena)
        : arena_(std::move(arena)), graph_(arena_->graph) {
        states = graph_.states();
    }

    std::optional<Quantity> worth(State state) const override {
        return worths(state)[arena_->player];
    }

protected:
    void set_values(std::vector<Quantity> found) {
        values = std::move(found);
        value = values[arena_->player];
    }

    std::shared_ptr<Arena> arena_;
    const StateGraph& graph_;
};

// Two players take turns at constant sum. Throws MayStall unless play ends however they move.
std::unique_ptr<Solution> solve_duel(std::shared_ptr<Arena> arena);
// Any game without cycles.
std::unique_ptr<Solution> solve_by_induction(std::shared_ptr<Arena> arena, const Layers& layers);
// Two players at constant sum, where play may go on for ever or they move at once in a cycle.
std::unique_ptr<Solution> solve_by_guessing(std::shared_ptr<Arena> arena, const Layers& layers);

}  // namespace oddsmith
