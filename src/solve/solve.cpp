#include "solve/solve.hpp"

#include <fmt/core.h>

#include "graph/tracing.hpp"
#include "solve/acyclic_solution.hpp"
#include "solve/graph_solution.hpp"
#include "solve/rivals/open_games.hpp"
#include "solve/trees/tree_solution.hpp"

namespace oddsmith {

void check_solvable(const Game& game, const Aim& aim) {
    const std::string hint = "'check' reads any game";
    if (game.traits.has_adversary)
        throw InputError("a game with an adversary cannot be solved yet", hint);
    if (game.is_team && game.players > 1 && game.hides_from_choosers())
        throw InputError(
            "the plan for a team whose players see different things cannot be found yet",
            "give every player a --strategy; " + hint);
    if (!game.has_one_chooser() && (aim.needs_total() || aim.minimize))
        throw InputError(
            "a target, a utility or --minimize is for one player, a team, or a player whose rivals "
            "are all fixed",
            "give each of the others a --strategy, or write the aim into the payoffs");
    if (const std::shared_ptr<const Tree> tree = game.tree()) check_recall(*tree, "solving it");
}

void check_played_alone(const Game& game, std::string_view purpose) {
    check_solvable(game);
    if (!game.has_one_chooser() || game.first_chooser() != 0)
        throw InputError(
            fmt::format("{} is for a game in which only the first player has choices left",
                        purpose),
            "give each of the others a --strategy");
    if (game.hides_from_choosers())
        throw InputError(
            fmt::format("{} is for a game in which nothing is hidden from the player", purpose));
}

std::unique_ptr<Solution> solve_alone(const Game& game, const Aim& aim, const Method& method,
                                      Watch& watch) {
    Workers workers(watch.threads());
    return with_mistakes_traced(game, watch, [&] {
        AcyclicAttempt attempt;
        if (!game.traits.has_conditions)
            attempt = solve_without_cycles(game, aim, method, workers, watch);
        if (attempt.solution) return std::move(attempt.solution);
        return solve_as_graph(game, aim, method, attempt.met_long_play, workers, watch);
    });
}

std::unique_ptr<Solution> solve_game(const Game& game, const Aim& aim, const Method& method,
                                     Watch& watch) {
    check_solvable(game, aim);
    if (game.hides_from_choosers()) return std::make_unique<TreeSolution>(game, aim, method, watch);
    if (game.has_rivals() && !aim.needs_total() && !aim.minimize)
        if (std::unique_ptr<Solution> found = solve_open_game(game, aim, method, watch))
            return found;
    return solve_alone(game, aim, method, watch);
}

}  // namespace oddsmith
