#include "study/solving.hpp"

#include <algorithm>
#include <ranges>

#include "game/knowledge/deduction.hpp"
#include "graph/tracing.hpp"
#include "rules/runtime/printing.hpp"
#include "solve/learning/learnt_solution.hpp"
#include "study/continuum/continuum.hpp"
#include "study/strategies/sights.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// What the chooser's best play leaves to a rival with a fixed strategy, by the same measure.
Quantity value_left_to(int player, const Solved& solved, const Question& question,
                       ResourceMonitor& monitor) try {
    Objective objective = solved.objective;
    objective.minimize = false;
    objective.payoff = objective.needs_total() ? 0 : static_cast<std::size_t>(player);
    const Replay replay(
        solved,
        objective.needs_total() ? compile(question, monitor, {.total_of = player}) : nullptr,
        monitor, Replay::Choices::left_to_chance);
    return solve_alone(replay.game(), objective, question.method, monitor)->value;
} catch (const InputError&) {
    return {};  // the chooser's utility need not make sense of it
} catch (const LimitError& error) {
    if (error.limit != Limit::size) throw;
    return {};
}

void add_values_of_rivals(SolveResult& result, const Solved& solved, const Question& question,
                          ResourceMonitor& monitor) {
    const std::vector<Quantity>& found = solved.solution->values;
    for (int player = 0; player < solved.game->players; ++player) {
        const bool chooses = player == solved.game->first_chooser();
        add_value(result, solved.objective,
                  !found.empty() ? found[player]
                  : chooses      ? solved.value()
                                 : value_left_to(player, solved, question, monitor));
    }
}

void add_findings(SolveResult& result, const Objective& objective, const Solution& solution) {
    result.states = std::max(result.states, solution.states);
    result.acceptance = solution.acceptance;
    result.add_caveats(solution);
    if (!result.estimation && solution.estimation) {
        std::optional<Quantity>& ceiling = result.estimation.emplace(*solution.estimation).ceiling;
        if (ceiling && objective.minimize) ceiling = -*ceiling;
    }
    if (result.truncation || !solution.truncation) return;
    result.truncation = solution.truncation;
    for (TruncationStage& stage : result.truncation->stages)
        stage.bounds = objective.minimize ? -stage.bounds : stage.bounds;
}

void check_settings(SolveResult& result, const TeamPlan& plan) {
    for (const ParameterValue& parameter : result.subject.parameters)
        if (const auto saved = plan.settings.find(parameter.name);
            saved != plan.settings.end() && saved->second != parameter.value.written)
            result.warnings.push_back("the plan was made for " + parameter.name + " = " +
                                      shortened(saved->second, 60));
}

// Those of the first game that its value was estimated from.
std::vector<std::string> first_choices(const Game& game, const learning::LearntPlay& play,
                                       std::uint64_t seed) {
    constexpr std::size_t most_choices = 5;
    constexpr std::size_t most_moves = 10'000;
    const std::unique_ptr<Stepper> stepper = game.stepper();
    RandomStream random(seed, 0);
    std::vector<std::string> lines;
    Steps steps;
    stepper->start(steps);
    for (std::size_t moves = 0;
         steps[0].outcome == Outcome::goes_on && lines.size() < most_choices && moves < most_moves;
         ++moves) {
        const KeptState state(steps.state(0).begin(), steps.state(0).end());
        const Turn& turn = stepper->open(state);
        const std::size_t option =
            turn.is_choice() ? play.choose(state, random) : random.pick(turn.probabilities);
        if (turn.is_choice() && turn.options.size() > 1) {
            // A player is not shown what they cannot see.
            const auto* const recall = dynamic_cast<const PerfectRecallView*>(&game);
            lines.push_back(
                recall == nullptr
                    ? describe_move(game, *stepper, state, option)
                    : set_text(plain(turn.name),
                               sights_in(*recall, recall->memory_at(state, turn.player))) +
                          ": " + brief(stepper->keep(turn.options[option])));
        }
        stepper->open(state);
        steps.clear();
        stepper->follow(option, steps);
    }
    return lines;
}

void fold_strategy(SolveResult& result, const Solved& solved, ResourceMonitor& monitor) {
    const Positions positions = positions_reached(*solved.game, *solved.solution, monitor);
    result.strategy_is_complete = positions.coverage != Coverage::some;
    bool has_ties = false;
    for (const PositionTable& table : positions.tables) {
        if (std::ranges::none_of(table.positions, &Position::is_reached)) continue;
        result.strategy.push_back(
            fold_positions(table, positions.coverage, solved.game->preface()));
        has_ties = has_ties || std::ranges::any_of(table.positions, [](const Position& each) {
                       return each.is_reached && each.tied + each.too_close > 0;
                   });
    }
    if (has_ties && solved.game->type().has_rivals() && solved.solution->values.empty())
        result.warnings.emplace_back(
            "some moves are as good as the best, or too close to call, and may give the other "
            "players something else");
}

// Should the fraction take too long, the error gives the bounds, where they are on the game's value
// itself and not on some step towards it.
std::unique_ptr<Solved> solved_or_bounded(const Objective& objective,
                                          const std::shared_ptr<const Game>& game,
                                          const SolverOptions& method,
                                          ResourceMonitor& monitor) try {
    return std::make_unique<Solved>(objective, game, method, monitor);
} catch (FractionUnfinished& error) {
    const Traits& traits = game->traits;
    const bool may_stall =
        traits.may_be_endless && traits.has_choices && traits.finishing == Finishing::unsaid;
    if (game->payoffs == 1 && !traits.has_conditions && !traits.has_hidden_events && !may_stall &&
        traits.advancing == Advancing::none && !objective.needs_total() &&
        error.bounds.is_bounded()) {
        const Interval bounds = objective.minimize ? -error.bounds : error.bounds;
        error.notes.push_back(
            fmt::format("the value is proved to lie between {} and {}", bounds.low, bounds.high));
    }
    throw;
}

}  // namespace

SolveResult solve_as_compiled(const Question& question, ResourceMonitor& monitor,
                              std::unique_ptr<Solved>& last, std::shared_ptr<const Game> plain) {
    SolveResult result;
    Objective objective = objective_of(question, monitor);
    // Where nobody is left to choose, each of several payoffs is found by itself.
    do {
        last.reset();
        if (!plain && !objective.needs_total())
            plain = compile(question, monitor, {.is_for_mean = true});
        std::shared_ptr<const Game> game =
            objective.needs_total() ? compile_for(objective, question, monitor) : plain;
        if (question.deal && (!game->type().is_team_puzzle || game->traits.has_conditions))
            throw InputError(OPTION("deal") " is for a team whose players see different things",
                             "play goes through other games move by move");
        if (objective.payoff == 0)
            result.warnings = check_fixed_strategies(question, *game, monitor);
        last = solved_or_bounded(objective, game, question.method, monitor);
        last->game->type().has_rivals() ? add_values_of_rivals(result, *last, question, monitor)
                                        : add_value(result, objective, last->value());
        if (last->solution->learnt() != nullptr && !last->game->type().has_rivals())
            for (const Quantity& value :
                 last->solution->values | std::views::drop(result.value.size()))
                add_value(result, objective, value);
        add_findings(result, objective, *last->solution);
    } while (!last->game->is_team &&
             std::cmp_less(objective.payoff = result.value.size(), last->game->players));

    const Game& game = *last->game;
    result.subject = subject_of(question, objective, game);
    if (game.acceptance) result.acceptance = Quantity::exactly(*game.acceptance);
    result.deduction = game.deduction;
    if (game.deduction) result.states = std::max(result.states, game.deduction->states);
    result.strategy_is_complete = question.method.needs_strategy || !game.traits.has_choices;
    if (const learning::LearntSolution* learnt = last->solution->learnt()) {
        result.subject.is_learnt = game.traits.has_choices;
        result.strategy_is_complete = !game.traits.has_choices;
        if (learnt->play() != nullptr && question.method.needs_strategy)
            monitor.keeping_work([&] {
                result.sample_play =
                    first_choices(game, *learnt->play(), question.method.learning.seed);
            });
        return result;
    }
    if (question.method.plan) check_settings(result, *question.method.plan);
    if (question.method.needs_strategy) result.team = describe_team(*last, question, monitor);
    if (!game.traits.has_choices || !question.method.needs_strategy || result.team) return result;
    if (game.type().may_mix) {
        result.strategy_is_complete =
            list_mixed_choices(game, *last->solution, result.mixes, monitor);
    } else {
        fold_strategy(result, *last, monitor);
    }
    return result;
}

void add_value(SolveResult& result, const Objective& objective, const Quantity& value) {
    result.value.push_back(value);
    result.guarantee = std::max(result.guarantee, value.guarantee);
    if (!objective.utility) return;
    std::optional<Quantity>& sure = result.certainty_equivalent.emplace_back();
    if (value.bounds == Interval{-infinity, infinity}) return;
    sure = objective.utility->certainty_equivalent(
        value.has_likely_error() ? Quantity::within(value.bounds) : value);
    if (value.has_likely_error()) blur(sure);
    if (sure && value.guarantee == Guarantee::estimate)
        sure = Quantity::estimated(sure->approx, sure->bounds);
}

void set_values(SolveResult& result, const Objective& objective,
                const std::vector<Quantity>& values) {
    result.value.clear();
    result.certainty_equivalent.clear();
    for (const Quantity& value : values) add_value(result, objective, value);
}

SolveResult solve(const Question& question, ResourceMonitor& monitor, std::unique_ptr<Solved>& last,
                  std::shared_ptr<const Game> plain) {
    return over_reals(
        question, monitor,
        [&](const Question& own) {
            return solve_as_compiled(own, monitor, last, std::move(plain));
        },
        [&](const Question& own) { return solve_over_reals(own, monitor, last); });
}

std::vector<Quantity> values_of(Question question, ResourceMonitor& monitor,
                                std::shared_ptr<const Game> plain) {
    question.method.needs_strategy = false;
    std::unique_ptr<Solved> last;
    return solve(question, monitor, last, std::move(plain)).value;
}

Guarantee weakest_of(const std::vector<Quantity>& values) {
    return values.empty() ? Guarantee::exact
                          : std::ranges::max(values, {}, &Quantity::guarantee).guarantee;
}

}  // namespace oddsmith
