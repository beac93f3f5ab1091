#include "study/solved.hpp"

#include "game/fixed_policy.hpp"
#include "game/views.hpp"
#include "graph/peeking.hpp"
#include "study/continuum/reals.hpp"

namespace oddsmith {

Solved::Solved(Objective wanted, std::shared_ptr<const Game> rules, SolverOptions method,
               ResourceMonitor& monitor)
    : objective(std::move(wanted)), compiled(std::move(rules)), game(compiled.get()) {
    if (game->type().has_rivals())
        objective.payoff = static_cast<std::size_t>(game->first_chooser());
    if (game->keeps_total) objective.payoff = 0;
    if (objective.is_long_run) method.learning.is_allowed = false;
    // The fixed rivals' values come from playing the strategy out.
    if (game->type().agents == Agents::one_among_fixed_rivals) method.needs_strategy = true;
    for (const Transformation& each : transformations)
        if (each.applies(*game))
            game = views.emplace_back(&each, each.apply(*game, monitor)).second.get();
    solution = solve_game(*game, objective, method, monitor);
}

std::vector<std::string> check_fixed_strategies(const Question& question, const Game& game,
                                                ResourceMonitor& monitor) {
    check_solvable(game);
    if (!game.type().needs_perfect_recall || game.traits.has_choices) return {};
    // Only on a grid does a player see the value of a continuous draw.
    constexpr std::uint32_t grid_for_peeking = 10;
    Question on_grid = question;
    on_grid.resolution = grid_for_peeking;
    const std::unique_ptr<Game> finer =
        question.resolution == unresolved ? compile(on_grid, monitor) : nullptr;
    if (check_nobody_peeks(PerfectRecallView(finer ? *finer : game, monitor), monitor,
                           question.share_of_peek_check))
        return {};
    return {std::string(unchecked_peeking)};
}

Companion::Companion(const Solved& solved, std::shared_ptr<const Game> other,
                     ResourceMonitor& monitor)
    : game_(solved.game) {
    if (!other) return;
    const auto add = [&](std::shared_ptr<const Game> layer) {
        game_ = layers_.emplace_back(std::move(layer)).get();
    };
    add(std::move(other));
    for (const auto& [transformation, view] : solved.views)
        add(transformation->apply(*game_, monitor));
    add(std::make_unique<ProductView>(*game_, *solved.game));
}

State Companion::as_solved(State state) const {
    return layers_.empty() ? state : ProductView::as_solved(state);
}

Replay::Replay(const Solved& solved, std::shared_ptr<const Game> other, ResourceMonitor& monitor,
               Choices choices) {
    if (other && solved.game->type().agents == Agents::none) {
        own_ = std::move(other);
        game_ = own_.get();
        return;
    }
    companion_ = std::make_shared<Companion>(solved, std::move(other), monitor);
    game_ = &companion_->game();
    const Solution& solution = *solved.solution;
    const Companion& beside = *companion_;
    if (choices == Choices::left_to_chance || solution.basis == Basis::learnt ||
        game_->type().information != Information::perfect ||
        game_->type().agents == Agents::several) {
        own_ = std::make_unique<FixedPolicyView>(
            *game_, [&](State state) { return solution.mixes(beside.as_solved(state)); });
        game_ = own_.get();
    } else {
        picks_ = [&](State state) { return solution.pick(beside.as_solved(state)); };
    }
}

}  // namespace oddsmith
