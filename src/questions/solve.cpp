// What is a game worth, and how is it best played?

#include <fmt/format.h>
#include "command/values.hpp"
#include "questions/game_options.hpp"
#include "questions/solve/parts.hpp"
#include "questions/table.hpp"
#include "study/continuum/reals.hpp"
#include "study/long_run.hpp"
#include "study/merging.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t short_table = 20;
constexpr double least_agreement_shown = 0.9;
constexpr std::size_t most_unvalued_rules = 3;
// Of a time limit, what learning leaves for the summary.
constexpr double seconds_for_summary = 4;
constexpr double least_limit_for_summary = 30;

// The solution is kept, since the whole strategy is listed only if it is wanted.
struct KeptSolution {
    std::unique_ptr<ResourceMonitor> monitor;
    std::unique_ptr<Solved> solved;
    SolveResult result;
    std::optional<ChartResult> summary;
    std::optional<SolveResult> total;  // if that was asked for, and the result is for the long run
    std::vector<Record> shares;
    bool has_strategy = false;
    bool wants_summary = false;  // even where the folded strategy is short
};

Dataset whole_strategy(const KeptSolution& kept) {
    if (!kept.result.team)
        return positions_dataset(
            std::make_shared<Positions>(all_positions(*kept.solved, *kept.monitor)));
    return {{{"player"}, {"choice"}, {"seen"}, {"move"}}, [&kept](const AddRow& add) {
                for (const auto& [role, seen, move] : moves_in_plan(*kept.solved))
                    add({role.first, role.second, seen, move});
            }};
}

// Rules that are fitted to a learnt strategy may miss its point, and would then only mislead.
bool comes_near(const ChartResult& summary) {
    if (summary.cost)
        return summary.cost->bounds.is_bounded() &&
               summary.cost->bounds.low <=
                   most_cost_shown * std::fabs(summary.optima[summary.player].approx);
    return summary.agreement >= least_agreement_shown &&
           std::ranges::all_of(summary.guides, [](const ChoiceGuide& guide) {
               return guide.rules.size() <= most_unvalued_rules;
           });
}

Answer answer_of(const KeptSolution& kept, const TextOptions& options) {
    const SolveResult& result = kept.result;
    Answer answer = value_answer(kept.total ? *kept.total : result, options);
    answer.data = dataset_of(kept.total ? kept.total->value : result.value);
    if (kept.total) add_long_run(answer, result, options);
    if (result.subject.is_long_run) {
        const Dataset values = answer.data;
        add_shares(answer, kept.shares, result.subject);
        if (kept.total) answer.data = values;
    }
    if (result.continuum && result.continuum->thresholds) {
        add_thresholds(answer, result);
        return answer;
    }
    if (result.continuum && result.continuum->question.resolution > unresolved &&
        kept.has_strategy && !result.subject.is_learnt)
        answer.note("What follows is for a grid of " +
                    counted(result.continuum->question.resolution, "step") + ".");
    const std::optional<ChartResult>& summary = kept.summary;
    const bool costs_something = summary && !(summary->cost && is_tight(summary->cost->bounds) &&
                                              summary->cost->bounds.low <= 0);
    const bool is_short_in_full =
        folds_briefly(result) || (!result.mixes.empty() && result.mixes.size() <= short_table);
    const bool misleads = summary && result.subject.is_learnt && !comes_near(*summary);
    const bool shows_summary =
        summary && (kept.wants_summary || (!misleads && (!costs_something || !is_short_in_full)));
    if (summary) add_summary(answer, *summary, shows_summary);
    if (misleads && !shows_summary) answer.add("\nNo short rule that was tried comes near it.");
    add_strategy(answer, result, options, !shows_summary);
    add_mixes(answer, result, options, !shows_summary);
    add_sample_play(answer, result);
    add_team(answer, result, options);
    if (kept.has_strategy && !result.subject.is_learnt && result.mixes.empty() &&
        (result.team || !kept.solved->game->type().may_mix))
        answer.data.costly = [&kept] { return whole_strategy(kept); };
    return answer;
}

Answer answer_of(const RiskResult& result, const TextOptions& options) {
    Answer answer = value_answer(result.solved, options);
    add_distribution(answer, result, options);
    return answer;
}

RiskQuestion risk_in(const Arguments& arguments) {
    RiskQuestion risk{arguments.index("player").value_or(0), arguments.all("quantile"),
                      arguments.count("plays")};
    if (!arguments.has("versus") && !arguments.has("versus-set")) return risk;
    Baseline& rival = risk.rival.emplace(Baseline{.settings = arguments.settings("versus-set")});
    for (const std::string& name : arguments.all("versus"))
        name == "best" ? void(rival.plays_best = true)
                       : rival.strategies.push_back(strategy_in(name));
    return risk;
}

// A result that is no number has no mean, and so only a distribution.
bool gives_other_results(const Question& question, const Resources& resources) {
    if (question.call.empty()) return false;
    ResourceMonitor monitor(resources);
    return over_reals(question, monitor, [&](const Question& own) {
        return compile(own, monitor)->traits.has_other_results;
    });
}

void keep_long_run(KeptSolution& kept, LongRunResult found) {
    kept.result = std::move(found.solved);
    kept.shares = std::move(found.shares);
}

// A game that never ends may have no total at all, and still have a long run.
void solve_for_total(KeptSolution& kept, const Question& question) {
    std::optional<LongRunResult> beside;
    try {
        kept.result = solve(question, *kept.monitor, kept.solved);
        beside = long_run_beside(&kept.result, question, *kept.monitor, kept.solved);
    } catch (const InputError& error) {
        beside = long_run_beside(nullptr, question, *kept.monitor, kept.solved);
        if (!beside) throw;
        kept.result = {{.notes = {fmt::format("There is no total, since {}.", error.what())}},
                       beside->solved.subject,
                       std::vector<Quantity>(beside->solved.value.size())};
        kept.result.states = beside->solved.states;
        kept.result.subject.is_long_run = false;
    }
    if (!beside) return;
    kept.total = std::move(kept.result);
    keep_long_run(kept, std::move(*beside));
}

Answer solve_as_asked(Question question, const Arguments& arguments) {
    question.method.needs_strategy = !arguments.has("value-only");
    question.deal = arguments.text("deal");
    if (const std::optional<std::string> name = arguments.text("formula"))
        return arguments.answer(
            find_formula(question, {*name, arguments.text("within"), arguments.index("player")},
                         arguments.resources),
            formula_answer);
    if (const std::optional<std::string> by = arguments.text("by"))
        return arguments.answer(
            make_chart(question, *by, arguments.index("player"), arguments.resources),
            chart_answer);
    LearningOptions& learning = question.method.learning;
    learning.is_allowed = learning.checks = learning.is_main_stage = true;
    // Unless the strategy is to be drawn, the charts are those of the distribution.
    const bool draws_spread =
        (arguments.has("svg") || arguments.has("html") || arguments.has("player")) &&
        !arguments.has("chart") && !question.is_long_run;
    if (arguments.has("distribution") || draws_spread ||
        gives_other_results(question, arguments.resources))
        return arguments.answer(assess_risk(question, risk_in(arguments), arguments.resources),
                                answer_of);
    KeptSolution kept{std::make_unique<ResourceMonitor>(arguments.resources)};
    const double limit = arguments.resources.time_limit.value_or(0);
    if (question.method.needs_strategy && limit >= least_limit_for_summary)
        learning.share_of_time = 1 - seconds_for_summary / limit;
    question.is_long_run ? keep_long_run(kept, find_long_run(question, *kept.monitor, kept.solved))
                         : solve_for_total(kept, question);
    kept.has_strategy = question.method.needs_strategy && kept.result.subject.traits.has_choices;
    kept.wants_summary = arguments.has("chart");
    const std::optional<Continuum>& continuum = kept.result.continuum;
    const bool is_demanded = arguments.has("save-game") || kept.wants_summary;
    if (kept.has_strategy && !(continuum && continuum->thresholds) &&
        (!arguments.has("csv") || is_demanded))
        kept.summary = summarise_strategy(continuum ? continuum->question : question, *kept.solved,
                                          kept.result, is_demanded, *kept.monitor);
    if (continuum && kept.summary)
        blur(*kept.summary,
             std::fabs(kept.result.value[0].approx - kept.summary->optima[0].approx));
    return arguments.answer(std::move(kept), answer_of);
}

// What is saved, or is set beside another game, must know each real card and count.
bool needs_real_values(const Arguments& arguments) {
    return std::ranges::any_of(std::array{"by", "formula", "save-game", "save-plan", "plan",
                                          "approximate", "long-run", "versus", "versus-set"},
                               [&](const char* name) { return arguments.has(name); });
}

Answer run_solve(const Arguments& arguments) {
    Answer answer = for_any_result(question_in(arguments), [&](const Question& question) {
        const auto ask = [&](const Question& own) { return solve_as_asked(own, arguments); };
        return needs_real_values(arguments)
                   ? ask(question)
                   : with_merging(question, Merging::counters_and_decks, arguments.resources, ask);
    });
    if (arguments.has("save-plan") && !answer.saved)
        throw InputError("there is no plan to save",
                         "a plan is found for a team whose players see different things, or is "
                         "learnt, as with " OPTION("approximate"));
    if (arguments.has("save-game") && !answer.game)
        throw InputError("no chart was found to save",
                         "name what one should go by with " OPTION("by") ", or use cheatsheet");
    return answer;
}

Options solve_options() {
    Options options = {
        format_options("Write the best move at every position, or the distribution, as CSV"),
        plan_options(),
        report_options(),
        long_run_option().excluding(
            "target utility distribution by chart save-game deal approximate"),
        Option{"formula", Type::text, "NAME", "Give the value as a formula in this parameter",
               "As a formula in", "a parameter"}
            .excluding("distribution by chart save-game save-plan deal approximate bounds"),
        Option{"within", Type::values, "LOW,HIGH", "Find the formula between these values only",
               "The formula within", "low, high"}
            .needing("formula"),
        {"value-only", Type::flag, "", "Leave the strategy out", "The value alone"},
        Option{"save-plan", Type::output, "FILE",
               "Write a team's plan, or a learnt strategy, to a file"}
            .excluding("value-only"),
        {"resume", Type::flag, "", "Go on learning from the saved plan", "Go on learning"},
        Option{"deal", Type::values, "LIST",
               "Walk a team through one deal, such as \"0, 2, 1\", the 'worst', or 'random' "
               "and a seed",
               "Deal", "random"}
            .excluding("value-only csv"),
        Option{"by", Type::values, "EXPRS",
               "Find a chart that goes by these expressions alone, such as \"total, soft, up\"",
               "A chart by", "variables, with commas between"}
            .excluding("value-only deal save-plan distribution quantile plays versus versus-set"),
        Option{"chart", Type::flag, "",
               "Draw the strategy in an SVG or HTML file, in place of the distribution"}
            .excluding("value-only distribution"),
        saved_game_option().excluding("value-only distribution"),
        player_option("Whose distribution or chart to find (default: the first)"),
        {"distribution", Type::flag, "",
         "Find the chance of each payoff, and of each value recorded"}};
    for (const Option& option :
         {Option{"quantile", Type::numbers, "P",
                 "Add a quantile to the distribution, such as 99.9%", "Another quantile", "99.9%"}
              .repeatable(),
          Option{"plays", Type::count, "N", "Find the spread of the total of N independent plays",
                 "Plays in a series", "1"}
              .at_least(1),
          Option{"versus", Type::strategy, "NAME",
                 "Compare head to head with another strategy, or with 'best'", "Compare with",
                 "a strategy, or best"}
              .repeatable(),
          Option{"versus-set", Type::settings, "NAME=EXPR",
                 "Set a parameter for the other side of the comparison", "And set for it",
                 "name=value"}
              .repeatable()})
        options.push_back(option.implying("distribution"));
    return options;
}

}  // namespace

Command solve_command() {
    return {.name = "solve",
            .help = "Find what a game is worth and how best to play it",
            .options = solve_options(),
            .run = run_solve,
            .label = "Solve",
            .is_shareable = true};
}

}  // namespace oddsmith
