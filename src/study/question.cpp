#include "study/question.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/formats/formats.hpp"
#include "game/knowledge/knowledge_view.hpp"
#include "game/tree_game.hpp"
#include "graph/conditioning.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/printing.hpp"
#include "rules/runtime/reals.hpp"
#include "rules/syntax/parser.hpp"
#include "rules/syntax/slicing.hpp"
#include "study/everyday_numbers.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// A line of the description such as "Payoff: winnings ($)".
std::string payoff_label(const std::string& description, const std::optional<std::string>& unit) {
    constexpr std::string_view opening = "\nPayoff: ";
    std::string label = "payoff";
    if (const std::size_t at = description.find(opening); at != std::string::npos) {
        label = description.substr(at + opening.size());
        label = shortened(label.substr(0, label.find('\n')), 60);
    }
    return unit ? label.substr(0, label.find(" (")) + " (" + *unit + ")" : label;
}

constexpr std::string_view at_random = "Uniform";

// Every game has this strategy, unless it has one of its own by that name.
Source with_uniform(Source source, const CompileOptions& options, ResourceMonitor& monitor) {
    const Rules rules(source,
                      {.settings = options.settings,
                       .call = options.call,
                       .resolution = options.resolution,
                       .rounds = options.rounds},
                      monitor);
    if (std::ranges::count(rules.strategies, at_random, &StrategyInfo::name) > 0) return source;
    std::string text = source.text() +
                       "\n\nclass Uniform(Strategy):\n    \"Picks among the options at random.\"\n";
    for (const std::string& name : rules.choice_names)
        text += fmt::format("    def {0}({1}):\n        return chance({1})\n", name,
                            rules.given_name("options"));
    return {source.name(), text};
}

std::vector<Setting> settings_of(const Question& question) {
    std::vector<Setting> settings = question.settings;
    for (Setting& setting : settings) setting.expression = plain_numbers(setting.expression);
    return settings;
}

// An ordinary simulation pays nothing, so it is a game only with a call of one of its functions.
void check_is_no_simulation(const Source& source, const Block& file) {
    const bool imports_random = std::ranges::any_of(file, [](const Stmt& stmt) {
        return stmt.kind == StmtKind::import_names &&
               stmt.span.text().find("random") != std::string::npos;
    });
    const bool is_python = source.name().ends_with(".py");
    const std::optional<std::vector<Callable>> callables =
        is_python || imports_random ? callables_in(file) : std::nullopt;
    if (!callables) return;
    if (callables->empty())
        throw InputError(
            source.name() + " has no function that uses chance and returns a result",
            "put one trial in a function that returns its result, and name it with " OPTION(
                "call"));
    const auto ready = std::ranges::find(*callables, false, &Callable::needs_arguments);
    InputError error(
        "say which call in " + source.name() + " plays one trial",
        fmt::format("add " OPTION("call") " \"{}\"{}",
                    (ready == callables->end() ? callables->front() : *ready).call,
                    ready == callables->end() ? ", with values for its arguments" : ""));
    for (const Callable& each : *callables) {
        error.notes.push_back(
            each.call + (each.description.empty() ? "" : ": " + shortened(each.description, 80)));
        error.offers.push_back(
            {{"call", each.call}, {"needs", each.needs_arguments ? "arguments" : ""}});
    }
    throw InputError(error);
}

// Such a file would be worth 0, "exactly".
void check_has_rules(const Source& source) {
    const Block file = parse_file(source);
    check_is_no_simulation(source, file);
    const auto is_inert = [](const Stmt& stmt) {
        bool calls = false;
        for (const Expr& expr : stmt.exprs)
            walk(expr, [&](const Expr& part) { calls |= part.kind == ExprKind::call; });
        return stmt.kind == StmtKind::expression && !calls;
    };
    if (!std::ranges::all_of(file, is_inert)) return;
    const bool is_empty = file.size() <= (docstring_of(file).empty() ? 0 : 1);
    throw InputError(source.name() + (is_empty ? " is empty" : " holds values, but no rules"),
                     "write the game's rules in it, such as pay(roll(6))");
}

// Works out each knows(), and any `require` that comes before the choices.
std::unique_ptr<Game> made_playable(std::unique_ptr<ScriptGame> rules, ResourceMonitor& monitor) {
    const Traits traits = rules->traits;
    std::unique_ptr<Game> game;
    if (traits.has_knowledge) {
        game = std::make_unique<KnowledgeView>(std::move(rules), monitor);
    } else {
        game = std::move(rules);
    }
    if (traits.has_conditions && !traits.has_late_conditions && game->type().agents != Agents::none)
        return std::make_unique<ConditionedView>(std::move(game), monitor);
    return game;
}

}  // namespace

void check_gives_number(const Traits& traits) {
    if (traits.has_other_results && !traits.has_payments)
        throw InputError(
            "the result of " OPTION("call") " is no number, so there is no payoff to go by",
            "compare it with something, or take a number from it");
}

bool declares_minimizing(const GameText& game) {
    return !is_table_or_tree(game) && declares_minimizing(Source(game.name, game.text));
}

Rational number_in(const std::string& flag, const std::string& text, ResourceMonitor& monitor) {
    const Rules rules(Source(flag, "number = param(0)"),
                      {.settings = {{"number", plain_number(text), flag}}}, monitor);
    const Value number = rules.parameters[0].value;
    if (!number.is_number())
        throw InputError(
            "the " +
                with_options_spelt(flag, [](std::string_view name) { return std::string(name); }) +
                " must be a number, not " + brief(number),
            "write decimals with a point");
    return to_rational(number);
}

std::vector<Rational> numbers_in(const std::string& flag, const std::string& text,
                                 ResourceMonitor& monitor) {
    std::vector<Rational> numbers;
    for (const std::string& part : split(text, ","))
        numbers.push_back(number_in(flag, part, monitor));
    return numbers;
}

std::vector<Literal> evaluate(const Question& question, std::vector<Probe> probes,
                              ResourceMonitor& monitor) {
    return evaluate_probes(Source(question.game.name, question.game.text),
                           {.settings = settings_of(question),
                            .call = question.call,
                            .rounds = question.rounds,
                            .probes = std::move(probes)},
                           monitor);
}

Objective objective_of(const Question& question, ResourceMonitor& monitor) {
    if (question.target && question.utility)
        throw InputError("give a target or a utility, not both");
    Objective objective{.minimize = question.minimize, .is_long_run = question.is_long_run};
    if (question.target) objective.target = number_in(OPTION("target"), *question.target, monitor);
    if (question.utility) objective.utility.emplace(*question.utility);
    return objective;
}

std::unique_ptr<ScriptGame> compile_rules(const Question& question, ResourceMonitor& monitor,
                                          CompileOptions options) {
    if (is_table_or_tree(question.game))
        throw InputError("this question needs a game's rules, and " + question.game.name +
                             " holds a table or a tree",
                         "write the game as a .game file");
    options.settings = settings_of(question);
    options.call = question.call;
    if (question.needs_whole_plays) {
        options.keep_records = true;
        options.is_for_mean = false;
        options.total_cap.reset();
    }
    options.records_result = question.records_result;
    options.reductions = options.family_variables.empty() ? question.reductions : 0;
    options.defers_draws = question.defers_draws;
    options.typed_readings = question.typed_readings;
    options.deck_tests = question.deck_tests;
    options.caps_counters = question.caps_counters;
    options.resolution = question.resolution;
    options.rounds = question.rounds;
    options.has_open_ends = question.has_open_ends;
    // The others would take the points of a grid for all that a draw can give.
    if (question.resolution > 0) options.reductions &= reduction::counters;
    options.counts_rounds = question.is_long_run;
    // These move payments from one round to another, or merge rounds.
    if (question.is_long_run)
        options.reductions &= ~(reduction::counters | reduction::discounting | reduction::pools);
    Source source(question.game.name, question.game.text);
    if (std::ranges::count(question.strategies, at_random, &StrategyChoice::name) > 0)
        source = with_uniform(std::move(source), options, monitor);
    if (question.call.empty()) check_has_rules(source);
    options.strategies = question.strategies;
    options.hidden_suspects = question.hidden_suspects.value_or(std::vector<std::size_t>());
    auto game = std::make_unique<ScriptGame>(source, options, monitor);
    // A rejected play starts again, and must have been paid nothing by then.
    if (game->traits.has_late_conditions && !game->keeps_total && options.unknown.empty()) {
        options.total_of = 0;
        options.is_for_mean = false;
        game = std::make_unique<ScriptGame>(source, options, monitor);
    }
    if (game->traits.is_continuous() && (question.is_long_run || game->traits.has_knowledge))
        throw InputError(fmt::format("{} cannot take a continuous draw or between()",
                                     question.is_long_run ? "the long run" : "knows()"),
                         "draw from a list of values");
    if (game->traits.is_continuous() && question.resolution == 0)
        throw InputError(needs_reals, needs_reals_hint);
    if (question.method.plan && game->type().information != Information::decentralised)
        throw InputError("this game has no use for a plan",
                         game->traits.has_choices
                             ? "a plan is for a team whose players see different things"
                             : "it has no choices left");
    if (game->traits.has_choices || question.target || question.utility)
        check_gives_number(game->traits);
    check_secrets(question, *game->script(), monitor);
    if (question.offers_merging && game->script()->may_merge) throw MayMerge();
    return game;
}

std::unique_ptr<Game> compile(const Question& question, ResourceMonitor& monitor,
                              CompileOptions options) {
    if (!is_table_or_tree(question.game) || options.total_of) {
        std::unique_ptr<ScriptGame> rules = compile_rules(question, monitor, std::move(options));
        return question.only_describes ? std::move(rules)
                                       : made_playable(std::move(rules), monitor);
    }
    Tree tree = read_table_or_tree(question.game, monitor);
    if (question.method.plan) throw InputError("a table or a tree has no use for a plan");
    if (!question.call.empty()) throw InputError("a table or a tree has no function to call");
    if (!question.settings.empty()) throw InputError("a table or a tree has no parameters to set");
    Audience random_players = 0;
    for (const StrategyChoice& choice : question.strategies) {
        if (choice.name != at_random)
            throw InputError(fmt::format("this game has no strategy '{}'", choice.name),
                             "a table or a tree has only Uniform");
        if (choice.player >= tree.players)
            throw InputError(fmt::format("there is no player {} to follow Uniform", *choice.player),
                             "players are numbered from 0");
        random_players |=
            choice.player ? Audience{1} << *choice.player : everyone_among(tree.players);
    }
    return std::make_unique<TreeGame>(std::move(tree), random_players, monitor);
}

std::unique_ptr<Game> compile_for(const Objective& objective, const Question& question,
                                  ResourceMonitor& monitor, CompileOptions options) {
    if (!objective.needs_total()) return compile(question, monitor, std::move(options));
    options.total_of = static_cast<int>(objective.payoff);
    options.total_cap = objective.target;
    std::unique_ptr<Game> game = compile(question, monitor, options);
    if (!game->type().has_rivals()) return game;
    // The others' payoffs need the game to go on after the chooser has enough.
    options.total_of = game->first_chooser();
    options.total_cap.reset();
    return compile(question, monitor, std::move(options));
}

void check_has_choices(const Game& game) {
    if (game.traits.has_choices) return;
    throw InputError("there is no choice to make in this game",
                     game.traits.has_fixed_strategies
                         ? "the strategy makes them all; leave out " OPTION("strategy")
                         : "solve gives its value");
}

int seat_in(const Game& game, std::optional<std::size_t> asked) {
    if (!asked) return game.first_chooser();
    if (std::cmp_greater_equal(*asked, game.players))
        throw InputError(fmt::format("there is no player {}", *asked),
                         "players are numbered from 0");
    if (game.is_team) return 0;
    if ((game.traits.free_players >> *asked & 1) == 0)
        throw InputError(fmt::format("player {} has no choice to make", *asked));
    return static_cast<int>(*asked);
}

std::optional<std::string> strategy_of(const Question& question, int player) {
    for (const std::optional<int> whom : {std::optional(player), std::optional<int>()})
        if (const auto found =
                std::ranges::find(question.strategies, whom, &StrategyChoice::player);
            found != question.strategies.end())
            return found->name;
    return std::nullopt;
}

Subject subject_of(const Question& question, const Objective& objective, const Game& game) {
    Subject subject{.game = question.game.name,
                    .description = game.preface().description,
                    .remark = game.preface().remark,
                    .payoff = payoff_label(game.preface().description, question.unit),
                    .strategies = game.preface().strategies,
                    .followed = question.strategies,
                    .follows_plan = question.method.plan != nullptr,
                    .players = game.players,
                    .is_team = game.is_team,
                    .player_names = game.player_names,
                    .traits = game.traits,
                    .is_tree = game.tree() != nullptr,
                    .names_in_view = game.preface().names_in_view,
                    .hiding_lines = game.preface().hiding_lines,
                    .target = objective.target,
                    .utility = question.utility,
                    .minimize = objective.minimize,
                    .is_long_run = objective.is_long_run};
    for (const Parameter& parameter : game.preface().parameters) {
        const bool is_set = std::ranges::find(question.settings, parameter.name, &Setting::name) !=
                            question.settings.end();
        subject.parameters.push_back({parameter.name, parameter.help, parameter.default_text,
                                      literal_of(parameter.value), is_set});
    }
    return subject;
}

}  // namespace oddsmith
