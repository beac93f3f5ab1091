// What can I memorise, and what does it cost?

#include <fmt/format.h>
#include <algorithm>
#include <bit>

#include "questions/cards.hpp"
#include "questions/game_options.hpp"
#include "questions/table.hpp"
#include "report/numbers.hpp"
#include "report/phrases.hpp"
#include "study/decision_lists/cheatsheet.hpp"
#include "study/solving.hpp"
#include "support/option_names.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

void add_rules(Answer& answer, const std::vector<CardLine>& rules) {
    answer.add(
        Heading{fmt::format("A cheat sheet of {}. For each choice, follow the first that applies",
                            counted(rules.size(), "rule"))});
    add_card(answer, rules);
    answer.data = {{{"choice"}, {"when"}, {"action"}, {"nearest"}, {"chance"}},
                   [&rules](const AddRow& add) {
                       for (const CardLine& rule : rules)
                           add({rule.choice, rule.when, rule.action, rule.is_rounded,
                                Digits{rule.chance.empty() ? "1" : rule.chance}});
                   }};
    answer["rules"] = rules_json(rules);
}

std::string cost_in_words(const CheatsheetResult& result) {
    if (result.subject.is_learnt)
        return "The sheet imitates a learnt strategy, which need not be the best. Against that it "
               "costs " +
               measure_figure(result.subject, result.cost) + ".";
    if (result.cost.approx < 0)
        return "The sheet gains " + figure(-result.cost, 4) +
               " over that equilibrium, since the others know that it will be followed.";
    if (result.cost.exact == 0) return "The sheet costs nothing: it is as good as best play.";
    if (result.cost.bounds.low == 0 && is_tight(result.cost.bounds))
        return "The sheet is too close to best play to tell them apart.";
    return fmt::format(
        "The sheet costs {}. It is the best that a search found{}; a better one may exist.",
        result.subject.target
            ? figure(result.cost * Quantity::exactly(100), 3) + " percentage points"
            : figure(result.cost, 4),
        result.ran_out_of_time ? " before time ran out" : "");
}

Chart chart_of(const CheatsheetResult& result) {
    Chart chart{
        "What each further rule is worth",
        caption_of(result.subject, ""),
        {.label = "Rules on the sheet", .is_whole = true},
        measure_axis(result.subject),
        {{"The best sheet found", Trace::Style::marked_line},
         {result.subject.is_learnt ? "The learnt strategy" : "Best play", Trace::Style::line}}};
    for (const auto& [count, value] : result.ladder)
        chart.traces[0].points.emplace_back(count, plotted(value));
    for (const std::size_t count :
         {result.ladder[0].first - (result.ladder.size() == 1 ? 1 : 0), result.ladder.back().first})
        chart.traces[1].points.emplace_back(count, plotted(result.optimum));
    return chart;
}

Answer answer_of(const CheatsheetResult& result, const TextOptions& options) {
    const Subject& subject = result.subject;
    Answer answer = answer_about(subject);
    add_rules(answer, result.rules);
    answer.game = result.game;
    const bool has_rivals = result.values.size() > 1;
    const bool others_reply = std::popcount(subject.traits.free_players) > 1 && has_rivals;
    answer.add(Heading{
        measure_of(subject) + (has_rivals ? " for " + player_name(subject, result.player) : "") +
        (others_reply
             ? (subject.is_learnt ? ", against a learnt reply" : ", against a best response")
             : "") +
        (subject.minimize ? ", aiming low" : "")});
    add_worth(answer, subject,
              {"the sheet", result.player, result.values, result.optima, result.cost},
              options.long_fractions);
    answer.fields.update({{"name", result.name}, {"strategy", result.strategy}});
    answer.note(cost_in_words(result));
    add_caveats(answer, subject, result);
    Table ladder{{"rules", "value"}};
    for (const auto& [count, value] : result.ladder) {
        ladder.rows.push_back({std::to_string(count), measure_figure(subject, value)});
        answer["ladder"].push_back(
            {{"rules", count}, {"value", numbers({value}, value.guarantee)}});
    }
    if (ladder.rows.size() > 1) {
        answer.add(Heading{"With fewer rules"});
        answer.add(ladder);
    }
    answer.add(chart_of(result));
    answer.add(
        Heading{"To play it, add this to the end of the game, and use " OPTION("strategy") " " +
                (has_rivals ? std::to_string(result.player) + "=" : "") + result.name});
    answer.add("");
    answer.add(Verbatim{result.strategy});
    return answer;
}

}  // namespace

Command cheatsheet_command() {
    return {
        .name = "cheatsheet",
        .help = "Find a few rules to memorise, and what they cost",
        .options = {format_options(), plan_options(),
                    Option{"rules", Type::count, "N",
                           "The most rules that the sheet may have (default: 10)", "Rules at most",
                           "10"}
                        .at_least(1),
                    player_option("Whose sheet it is (default: the first with a choice)"),
                    saved_game_option(), report_options()},
        .run =
            [](const Arguments& arguments) {
                return arguments.answer(
                    make_cheatsheet(question_in(arguments), arguments.count("rules").value_or(10),
                                    arguments.index("player"), arguments.resources),
                    answer_of);
            },
        .label = "Cheat sheet",
        .suits = Command::Suits::choices,
        .leading = "rules"};
}

}  // namespace oddsmith
