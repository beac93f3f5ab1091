#include "study/solving.hpp"

#include <algorithm>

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

Solved::Solved(Aim wanted, std::unique_ptr<ScriptGame> compiled, const Method& method, Watch& watch)
    : aim(std::move(wanted)), game(std::move(compiled)) {
    if (game->keeps_total) aim.payoff = 0;
    solution = solve_game(*game, aim, method, watch);
}

SolveAnswer solve(const Question& question, const Resources& resources,
                  const PositionsReader& reader) {
    Watch watch(resources);
    std::unique_ptr<Solved> last;
    return solve(question, watch, last, reader);
}

// Several payoffs arise only where nobody is left to choose, so each can be found by itself.
SolveAnswer solve(const Question& question, Watch& watch, std::unique_ptr<Solved>& last,
                  const PositionsReader& reader) {
    SolveAnswer answer;
    Aim aim = aim_of(question, watch);
    do {
        last.reset();
        last = std::make_unique<Solved>(aim, compile_for(aim, question, watch), question.method,
                                        watch);
        add_value(answer, aim, *last->solution);
    } while (!last->game->is_team && std::cmp_less(++aim.payoff, last->game->players));

    const ScriptGame& game = *last->game;
    answer.subject = subject_of(question, aim, game);
    answer.strategy_is_complete = question.method.needs_strategy || !game.traits.has_choices;
    if (!game.traits.has_choices || !question.method.needs_strategy) return answer;
    if (reader) {
        read_whole_strategy(game, aim, *last->solution, reader, watch);
        return answer;
    }
    const Positions positions = positions_reached(game, *last->solution, watch);
    answer.strategy_is_complete = positions.is_complete;
    for (const PositionTable& table : positions.tables)
        answer.strategy.push_back(fold_positions(table, positions.is_complete));
    return answer;
}

std::vector<Quantity> values_of(Question question, Watch& watch) {
    question.method.needs_strategy = false;
    std::unique_ptr<Solved> last;
    return solve(question, watch, last).value;
}

Guarantee weakest_of(const std::vector<Quantity>& values) {
    return values.empty() ? Guarantee::exact
                          : std::ranges::max(values, {}, &Quantity::guarantee).guarantee;
}

}  // namespace oddsmith
