#include "solve/solve.hpp"

#include "graph/tracing.hpp"
#include "solve/acyclic_solution.hpp"
#include "solve/graph_solution.hpp"

namespace oddsmith {

void check_solvable(const Game& game) {
    const Traits& traits = game.traits;
    const std::string hint = "this version solves games against chance; 'check' reads any game";
    if (traits.has_adversary)
        throw InputError("a game with an adversary cannot be solved yet", hint);
    if (traits.has_hidden_events && (traits.has_choices || traits.has_fixed_strategies))
        throw InputError("a game in which something is hidden from a player cannot be solved yet",
                         hint);
    if (traits.has_choices && game.players > 1 && !game.is_team)
        throw InputError("a game in which rivals make choices cannot be solved yet",
                         "give every player a --strategy; " + hint);
}

std::unique_ptr<Solution> solve_game(const Game& game, const Aim& aim, const Method& method,
                                     Watch& watch) {
    check_solvable(game);
    Workers workers(watch.threads());
    return with_mistakes_traced(game, watch, [&] {
        AcyclicAttempt attempt;
        if (!game.traits.has_conditions)
            attempt = solve_without_cycles(game, aim, method, workers, watch);
        if (attempt.solution) return std::move(attempt.solution);
        return solve_as_graph(game, aim, method, attempt.met_long_play, workers, watch);
    });
}

}  // namespace oddsmith
