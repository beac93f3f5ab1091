#include "study/solving.hpp"

namespace oddsmith {
namespace {

void add_value(SolveAnswer& answer, const Aim& aim, const Solution& solution) {
    const Quantity& value =
        answer.value.emplace_back(aim.minimize ? -solution.value : solution.value);
    answer.guarantee = std::max(answer.guarantee, value.guarantee);
    answer.states = std::max(answer.states, solution.states);
    answer.acceptance = solution.acceptance;
    if (aim.utility)
        answer.certainty_equivalent.push_back(aim.utility->certainty_equivalent(value));
    if (answer.truncation || !solution.truncation) return;
    answer.truncation = solution.truncation;
    for (Stage& stage : answer.truncation->stages)
        stage.bounds = aim.minimize ? -stage.bounds : stage.bounds;
}

void read_whole_strategy(const Game& game, const Aim& aim, Solution& solution,
                         const PositionsReader& reader, Watch& watch) {
    Positions positions = all_positions(game, solution, watch);
    for (PositionTable& table : positions.tables)
        for (Position& position : table.positions)
            position.worth = aim.minimize ? -position.worth : position.worth;
    reader(positions);
}

}  // namespace

SolveAnswer solve(const Question& question, const Resources& resources,
                  const PositionsReader& reader) {
    Watch watch(resources);
    const Aim aim = aim_of(question, watch);
    std::unique_ptr<ScriptGame> game = compile_for(aim, question, watch);
    SolveAnswer answer{
        .subject = subject_of(question, aim, *game),
        .strategy_is_complete = question.method.needs_strategy || !game->traits.has_choices};

    // Several payoffs arise only where nobody is left to choose, so each can be found by itself.
    const auto payoffs = static_cast<std::size_t>(game->is_team ? 1 : game->players);
    for (std::size_t payoff = 0; payoff < payoffs; ++payoff) {
        Aim own = aim;
        own.payoff = payoff;
        if (aim.needs_total() && payoff > 0) game = compile_for(own, question, watch);
        if (aim.needs_total()) own.payoff = 0;
        const std::unique_ptr<Solution> solution = solve_game(*game, own, question.method, watch);
        add_value(answer, aim, *solution);
        if (!game->traits.has_choices || !question.method.needs_strategy) continue;
        if (reader) {
            read_whole_strategy(*game, aim, *solution, reader, watch);
            continue;
        }
        const Positions positions = positions_reached(*game, *solution, watch);
        answer.strategy_is_complete = positions.is_complete;
        for (const PositionTable& table : positions.tables)
            answer.strategy.push_back(fold_positions(table, positions.is_complete));
    }
    return answer;
}

}  // namespace oddsmith
