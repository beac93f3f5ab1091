// A strategy as charts and rules, with what it costs.

#include <fmt/format.h>

#include <bit>

#include "questions/cards.hpp"
#include "questions/solve/parts.hpp"
#include "report/numbers.hpp"
#include "report/phrases.hpp"
#include "support/option_names.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

Json guide_json(const ChoiceGuide& guide) {
    Json made{{"choice", guide.choice},
              {"rules", rules_json(guide.rules)},
              {"by", Json::array()},
              {"cells", Json::array()}};
    if (!guide.chart) return made;
    const ChartLayout& chart = *guide.chart;
    made["by"] = chart.by;
    made["cells"] = array_of(chart.entries, [&](const ChartLayout::Entry& entry) {
        Json when = Json::object();
        for (std::size_t i = 0; i < chart.by.size(); ++i) when[chart.by[i]] = entry.values[i];
        const CellMove& move = chart.moves[entry.move];
        return Json{{"when", when},
                    {"actions", move.actions},
                    {"chances",
                     array_of(move.chances, [](const Rational& each) { return each.get_str(); })}};
    });
    return made;
}

void add_chart_fields(Answer& answer, const ChartResult& result) {
    answer.game = result.game;
    answer.large_fields.emplace_back([&result](Json& fields) {
        fields["chart"] = {{"name", result.name},
                           {"strategy", result.strategy},
                           {"player", result.all_follow ? Json() : Json(result.player)},
                           {"value", numbers(result.values, weakest_of(result.values))},
                           {"cost", number_or_null(result.cost)},
                           {"choices", array_of(result.guides, guide_json)}};
    });
}

Dataset cells_dataset(const ChartResult& result) {
    std::vector<std::string> names;
    Dataset data{{{"choice"}, {"move"}, {"chance"}}};
    for (const ChoiceGuide& guide : result.guides) {
        for (const std::string& name : guide.chart->by) {
            if (std::ranges::count(names, name) > 0) continue;
            names.push_back(name);
            data.columns.insert(data.columns.end() - 2,
                                {std::ranges::count(data.columns, name, &DataColumn::name) > 0
                                     ? name + " (variable)"
                                     : name});
        }
    }
    data.rows = [&result, names](const AddRow& add) {
        const auto datum_of = [](const std::string& text) {
            return text.find_first_not_of("-0123456789./") == std::string::npos
                       ? Datum(Digits{text})
                       : Datum(text);
        };
        for (const ChoiceGuide& guide : result.guides) {
            for (const ChartLayout::Entry& entry : guide.chart->entries) {
                DataRow row(names.size() + 3);
                row[0] = guide.choice;
                for (std::size_t i = 0; i < entry.values.size(); ++i)
                    row[1 + (std::ranges::find(names, guide.chart->by[i]) - names.begin())] =
                        datum_of(entry.values[i]);
                const CellMove& move = guide.chart->moves[entry.move];
                for (std::size_t i = 0; i < std::max<std::size_t>(1, move.chances.size()); ++i) {
                    row[names.size() + 1] =
                        datum_of(move.chances.empty()
                                     ? moves_in_words(move.actions, guide.chart->options)
                                     : moves_in_words({move.actions[i]}, guide.chart->options));
                    row.back() = Digits{move.chances.empty() ? "1" : move.chances[i].get_str()};
                    add(row);
                }
            }
        }
    };
    return data;
}

void add_guides(Answer& answer, const ChartResult& result, const std::string& worth) {
    std::vector<CardLine> rules;
    for (const ChoiceGuide& guide : result.guides)
        rules.insert(rules.end(), guide.rules.begin(), guide.rules.end());
    Grids grids = grids_of(result.guides);
    grids.title = answer.title;
    const std::string card = rules.empty() ? "" : aligned(add_card(answer, rules)) + "\n";
    const std::string lines = card + paragraph(worth);
    for (std::size_t start = 0; start < lines.size(); start = lines.find('\n', start) + 1)
        grids.lines.push_back(lines.substr(start, lines.find('\n', start) - start));
    answer.add(std::move(grids));
}

std::string against_whom(const ChartResult& result) {
    const Subject& subject = result.subject;
    if (result.values.size() < 2) return "";
    std::string whose = " for " + player_name(subject, result.player);
    if (result.all_follow || std::popcount(subject.traits.free_players) < 2) return whose;

    return whose + (result.values[result.player].guarantee == Guarantee::estimate
                        ? ", against a learnt reply"
                        : ", against a best response");
}

std::string figure_with_trust(const Subject& subject, const Quantity& value) {
    if (value.guarantee != Guarantee::estimate) return measure_figure(subject, value);
    return fmt::format("about {} (95% interval {} to {})", decimal(value.approx, 4),
                       decimal(value.bounds.low, 4), decimal(value.bounds.high, 4));
}

std::string worth_in_words(const ChartResult& result) {
    const Subject& subject = result.subject;
    if (!result.cost)
        return fmt::format(
            "That is only a rough guide. It agrees with {} at {:.0f}% of the choices that were "
            "sampled.",
            subject.is_learnt ? "the learnt strategy" : "best play",
            std::floor(100 * result.agreement));
    const Quantity& value = result.values[result.player];
    const Quantity& cost = *result.cost;
    const bool is_level =
        !result.all_follow ||
        std::ranges::equal(result.values, result.optima, [](const Quantity& a, const Quantity& b) {
            return order_of(a, b).value_or(0) == 0;
        });
    const std::string same = result.all_follow
                                 ? "If all play so, they get the values above"
                                 : "That is as good as best play" + against_whom(result);
    if (cost.exact == 0 && is_level) return same + ".";
    if (cost.has_likely_error() && std::fabs(cost.approx) <= 1e-9 * std::fabs(value.approx))
        return same + ".";
    if (cost.guarantee == Guarantee::bounds && cost.bounds.low <= 0 && cost.bounds.high >= 0 &&
        is_tight(cost.bounds) && is_level)
        return same + ", or too close to tell.";
    return fmt::format("That is simpler than {}. {} is worth {}{}, in place of {}.",
                       subject.is_learnt ? "the learnt strategy" : "best play",
                       result.all_follow ? "If all play so, it" : "It",
                       figure_with_trust(subject, value), against_whom(result),
                       subject.is_learnt ? decimal(result.optima[result.player].approx, 4)
                                         : measure_figure(subject, result.optima[result.player]));
}

void add_exceptions(Answer& answer, const ChartResult& result) {
    Table table{{"choice", "chart", result.subject.is_learnt ? "learnt" : "best", "loses",
                 "in a play", "at"}};
    answer["exceptions"] = array_of(result.exceptions, [&](const Exception& each) {
        table.rows.push_back({each.choice, each.move, each.best, decimal(each.loss, 3),
                              decimal(each.cost, 2), shortened(each.situation, 160)});
        return Json{{"choice", each.choice}, {"at", each.situation}, {"move", each.move},
                    {"best", each.best},     {"loss", each.loss},    {"cost", each.cost}};
    });
    if (table.rows.empty()) return;
    answer.add(Heading{
        "The costliest exceptions, with about what each loses when it comes up, and in a play"});
    answer.add(table);
}

}  // namespace

void add_summary(Answer& answer, const ChartResult& summary, bool is_shown) {
    add_chart_fields(answer, summary);
    if (!is_shown) return;
    if (summary.guides.empty())
        return answer.add("\nNo choice has more than one option, so there is nothing to decide.");
    const Subject& subject = summary.subject;
    const bool has_order = std::ranges::any_of(
        summary.guides, [](const ChoiceGuide& guide) { return guide.rules.size() > 2; });
    answer.add(
        Heading{(summary.optima.size() < 2 ? "How to play"
                 : summary.serves_all      ? "How each plays"
                                      : "How " + player_name(subject, summary.player) + " plays") +
                std::string(has_order ? ", by the first rule that applies" : "")});
    const std::string worth =
        worth_in_words(summary) +
        (summary.errs_off_its_path ? " It holds only after playing this way so far." : "");
    add_guides(answer, summary, worth);
    answer.add(worth);
    if (!subject.is_learnt && worth.starts_with("That is simpler"))
        answer.add("advise gives the best move at any position, and " OPTION(
            "by") " a chart by what you name.");
}

Answer chart_answer(const ChartResult& result, const TextOptions& options) {
    const Subject& subject = result.subject;
    Answer answer = answer_about(subject);
    answer.add(Heading{measure_of(subject) + against_whom(result) +
                       (subject.minimize ? ", aiming low" : "")});
    add_worth(answer, subject,
              {"the chart", result.player, result.values, result.optima, *result.cost},
              options.long_fractions);
    add_chart_fields(answer, result);
    answer.data = cells_dataset(result);
    answer.add(Heading{"The chart"});
    add_guides(answer, result, worth_in_words(result));
    if (worth_in_words(result).starts_with("That is as good")) {
        answer.add(worth_in_words(result));
    } else {
        answer.note(fmt::format(
            "The chart costs {}. {}", figure(*result.cost, 4),
            result.no_change_helps
                ? "No other move in any one cell does better, though another chart may."
            : result.is_sampled
                ? "It was fitted to a sample of the positions, and a better one may exist."
                : "It is the best that a search found; a better one may exist."));
    }
    add_caveats(answer, subject, result);
    add_exceptions(answer, result);
    return answer;
}

}  // namespace oddsmith
