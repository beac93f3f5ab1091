#include "study/solved.hpp"

#include "game/following.hpp"
#include "game/views.hpp"
#include "graph/peeking.hpp"

namespace oddsmith {

Solved::Solved(Aim wanted, std::unique_ptr<Game> rules, Method method, Watch& watch)
    : aim(std::move(wanted)), compiled(std::move(rules)), game(compiled.get()) {
    if (game->has_rivals()) aim.payoff = static_cast<std::size_t>(game->first_chooser());
    if (game->keeps_total) aim.payoff = 0;
    // The fixed rivals' values come from playing the strategy out.
    if (game->has_rivals() && game->has_one_chooser()) method.needs_strategy = true;
    if (needs_informing(*game) && game->traits.has_choices) {
        informed = std::make_unique<Informed>(*compiled, watch);
        game = informed.get();
    }
    solution = solve_game(*game, aim, method, watch);
}

std::vector<std::string> check_fixed_strategies(const Game& game, Watch& watch) {
    check_solvable(game);
    if (!needs_informing(game) || game.traits.has_choices ||
        check_nobody_peeks(Informed(game, watch), watch))
        return {};
    return {std::string(unchecked_peeking)};
}

Replay::Replay(const Solved& solved, std::unique_ptr<Game> other, Watch& watch, Choices choices)
    : game_(solved.game) {
    const auto add = [&](std::unique_ptr<Game> layer) {
        game_ = layers_.emplace_back(std::move(layer)).get();
    };
    const bool is_beside = other != nullptr;
    if (is_beside) {
        add(std::move(other));
        if (solved.informed) add(std::make_unique<Informed>(*game_, watch));
        add(std::make_unique<Alongside>(*game_, *solved.game));
    }
    const Solution& solution = *solved.solution;
    const auto as_solved = [is_beside](State state) {
        return is_beside ? Alongside::as_solved(state) : state;
    };
    if (choices == Choices::left_to_chance || game_->hides_from_choosers() ||
        !game_->has_one_chooser()) {
        add(std::make_unique<Following>(*game_, [&solution, as_solved](State state) {
            return solution.mixes(as_solved(state));
        }));
    } else {
        picks_ = [&solution, as_solved](State state) { return solution.pick(as_solved(state)); };
    }
}

}  // namespace oddsmith
