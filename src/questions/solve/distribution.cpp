// The distribution of the payoff, of a series and of each value recorded.

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "questions/solve/parts.hpp"
#include "report/numbers.hpp"
#include "report/phrases.hpp"
#include "support/option_names.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

std::string level_text(const Rational& level) { return decimal(Rational(level * 100)) + "%"; }

// "the strategy Percent, shares = (0, 0)": the settings in which the two differ.
std::string side_name(const Subject& own, const Subject& other) {
    std::vector<std::string> parts;
    if (const std::string way = way_of_play(own); !way.empty()) parts.push_back(way);
    for (std::size_t i = 0; i < own.parameters.size(); ++i)
        if (own.parameters[i].is_set &&
            own.parameters[i].value.written != other.parameters[i].value.written)
            parts.push_back(own.parameters[i].name + " = " +
                            shortened(own.parameters[i].value.written, 40));
    return parts.empty() ? "the usual settings" : joined(parts, ", ");
}

void add_summary(Answer& answer, const RiskResult& result, const TextOptions& options) {
    const Distribution& found = result.distribution;
    Table table{.rows = {{"Mean", figure(found.mean)},
                         {"Standard deviation", figure(found.deviation())},
                         {"Chance of nothing", probability_figure(found.probability_of(0))}}};
    if (!found.odds.empty() && found.odds[0].payoff < 0)
        table.rows.push_back(
            {"Chance of a loss", probability_figure(found.as_chance(
                                     Quantity::exactly(1) - found.probability_of_at_least(0)))});
    const bool is_low_good = result.solved.subject.minimize;
    if (is_low_good && !found.odds.empty() &&
        !(found.has_tail() && found.tail_lies.low < found.odds[0].payoff.get_d()))
        table.rows.push_back({(found.plays > 0 ? "Chance of the lowest payoff seen, "
                                               : "Chance of the lowest payoff, ") +
                                  decimal(found.odds[0].payoff),
                              probability_figure(found.odds[0].probability)});
    if (const Odds* top = found.top_prize())
        table.rows.push_back({(found.plays > 0 ? "Chance of the highest payoff seen, "
                               : is_low_good   ? "Chance of the highest payoff, "
                                               : "Chance of the top prize, ") +
                                  decimal(top->payoff),
                              probability_figure(top->probability)});
    answer.add(table);
    std::vector<Quantity> figures{found.mean, found.variance};
    for (const Odds& each : found.odds) figures.push_back(each.probability);
    answer.add(trust_in(figures) + (options.long_fractions ? " " OPTION("json") " and " OPTION(
                                                                 "csv") " give the fractions."
                                                           : ""));
    if (!found.has_tail()) return;
    const Interval lies = found.tail_lies;
    answer.note(fmt::format(
        "The tail, of plays that were not followed to an end, has a chance of {}{}{}.",
        found.tail.exact ? "" : "at most ",
        decimal(found.tail.exact ? found.tail.approx : found.tail.bounds.high * 1.005, 3),
        lies == Interval{-infinity, infinity}
            ? ""
            : ". Its payoffs are " + short_text(Quantity::within(lies))));
}

void add_spread(Json& json, const Distribution& found) {
    const Guarantee guarantee = found.guarantee();
    json["distribution"] = array_of(found.odds, [&](const Odds& each) {
        Json row;
        make_room(row, 2);
        row["payoff"] = number(each.payoff);
        row["chance"] = number(each.probability, guarantee);
        return row;
    });
    json["distribution_guarantee"] = name_of(guarantee);
    json["tail"] = number(found.tail);
    json["mean"] = number(found.mean);
    json["variance"] = number(found.variance);
    json["deviation"] = number(found.deviation());
}

void add_quantiles(Answer& answer, const RiskResult& result) {
    answer.add(Heading{"Quantiles"});
    Table table{{"share", "one play pays at most"}};
    if (result.series)
        table.header.insert(table.header.end(),
                            {counted(result.series->plays, "play") + " pay at most", "on average"});
    for (std::size_t i = 0; i < result.quantiles.size(); ++i) {
        TextRow& row = table.rows.emplace_back(
            TextRow{level_text(result.quantiles[i].level), figure(result.quantiles[i].payoff, 10)});
        if (result.series)
            row.insert(row.end(), {figure(result.series->quantiles[i].payoff, 10),
                                   figure(result.series->average(i))});
    }
    answer.add(table);
}

void add_series(Answer& answer, const Series& series, const Subject& subject) {
    Json quantiles = Json::array();
    for (std::size_t i = 0; i < series.quantiles.size(); ++i)
        quantiles.push_back({{"level", to_double(series.quantiles[i].level)},
                             {"total", number(series.quantiles[i].payoff)},
                             {"average", number(series.average(i))}});
    answer["series"] = {{"plays", series.plays},
                        {"mean", number(series.mean)},
                        {"deviation", number(series.deviation)},
                        {"quantiles", quantiles}};
    const std::string plays = counted(series.plays, "independent play");
    answer.add(Heading{"The total of " + plays});
    answer.add(Table{
        .rows = {{"Mean", figure(series.mean)}, {"Standard deviation", figure(series.deviation)}}});
    Chart chart{"The total of " + plays,
                caption_of(subject, way_of_play(subject)),
                payoff_axis(subject, "total "),
                {.label = "Chance of this total or less", .is_percent = true, .has_zero = true},
                {{.style = Trace::Style::steps_after}}};
    const Quantity& last = series.quantiles.back().payoff;
    const double reach =
        last.bounds.high + (last.bounds.high - series.quantiles[0].payoff.bounds.low) / 4;
    std::ranges::copy_if(series.curve, std::back_inserter(chart.traces[0].points),
                         [&](ChartPoint point) { return !(point.first > reach); });
    for (const Quantile& each : series.quantiles) {
        if (!each.payoff.bounds.is_bounded()) continue;
        const std::string most = each.payoff.exact ? decimal(*each.payoff.exact)
                                                   : decimal(std::ceil(each.payoff.bounds.high));
        if (each.level == Rational(99, 100))
            answer.add("99% of such series pay at most " + most + ".");
        if (each.level == Rational(99, 100) || each.level == Rational(1, 2))
            chart.callouts.push_back({{each.payoff.approx, each.level.get_d()},
                                      level_text(each.level) + ": at most " + most});
    }
    answer.add(chart);
}

void add_contest(Answer& answer, const RiskResult& result) {
    const HeadToHead& versus = *result.versus;
    const Subject& subject = result.solved.subject;
    answer["versus"] = {{"settings", settings_json(versus.subject)},
                        {"ahead", number(versus.contest.ahead)},
                        {"level", number(versus.contest.level)},
                        {"behind", number(versus.contest.behind)}};
    add_spread(answer["versus"], versus.distribution);
    answer.add(Heading{"Head to head, in two independent plays"});
    const auto row = [&](const std::string& name, const Distribution& found,
                         const Quantity& ahead) {
        return TextRow{name, probability_figure(ahead), figure(found.mean),
                       figure(found.deviation())};
    };
    answer.add(
        Table{{"", subject.minimize ? "ends ahead (lower)" : "ends ahead", "mean", "deviation"},
              {row(side_name(subject, versus.subject), result.distribution, versus.contest.ahead),
               row(side_name(versus.subject, subject), versus.distribution, versus.contest.behind),
               {"neither", probability_figure(versus.contest.level)}}});
}

void list_outcomes(const RiskResult& result, const AddRow& add) {
    const auto add_all = [&](const char* name, const Distribution& found) {
        for (const Odds& each : found.odds) add({name, literal_of(each.payoff), each.probability});
        if (found.has_tail()) add({name, "(tail)", found.tail});
    };
    add_all("payoff", result.distribution);
    if (result.versus) add_all("payoff (versus)", result.versus->distribution);
    for (const Record& record : result.records) {
        const std::string name = record.name == "payoff" ? "payoff (record)" : record.name;
        for (const auto& [value, probability] : record.odds) add({name, value, probability});
        if (record.never.bounds.low > 0) add({name, "(never)", record.never});
        if (record.tail.exact != 0) add({name, "(tail)", record.tail});
    }
}

}  // namespace

void add_distribution(Answer& answer, const RiskResult& result, const TextOptions& options) {
    const Subject& subject = result.solved.subject;
    const Distribution& found = result.distribution;
    answer.large_fields.emplace_back([&found](Json& fields) { add_spread(fields, found); });
    answer["quantiles"] = array_of(result.quantiles, [](const Quantile& each) {
        return Json{{"level", to_double(each.level)}, {"payoff", number(each.payoff)}};
    });
    answer["nothing"] = number(found.probability_of(0));
    const Odds* top = found.top_prize();
    answer["top_prize"] =
        top != nullptr ? Json{{"payoff", number(top->payoff)}, {"chance", number(top->probability)}}
                       : Json();
    answer["records"] = Json::array();

    const std::string whose =
        result.solved.value.size() > 1 ? " of " + player_name(subject, result.player) : "";
    if (subject.traits.has_payments || result.records.empty()) {
        answer.add(Heading{"The spread of the payoff" + whose});
        const std::string caption = caption_of(
            subject,
            way_of_play(subject) + (subject.traits.has_choices ? objective_in_words(subject) : ""));
        result.atoms ? add_density(answer, result, whose, caption)
                     : add_summary(answer, result, options);
        if (!found.odds.empty() && !result.atoms) {
            const Chart bars = bar_chart(found.odds, payoff_axis(subject),
                                         "The chance of each payoff" + whose, caption);
            Chart curve{
                "The chance of at least each payoff" + whose,
                caption,
                bars.x.names.empty() ? bars.x : payoff_axis(subject),
                {.label = "Chance of this much or more", .is_percent = true, .has_zero = true},
                {at_least_trace(found, result.versus
                                           ? capitalised(side_name(subject, result.versus->subject))
                                           : "")}};
            if (result.versus) {
                curve.traces.push_back(
                    at_least_trace(result.versus->distribution,
                                   capitalised(side_name(result.versus->subject, subject))));
                curve.subtitle =
                    caption_of({.game = subject.game, .description = subject.description}, "");
            }
            answer.add(bars);
            if (found.odds.size() > 2 || result.versus) answer.add(curve);
            answer.add("");
            answer.add(odds_table(found));
        }
        add_quantiles(answer, result);
    }
    if (result.series) add_series(answer, *result.series, subject);
    if (result.versus) add_contest(answer, result);
    for (const Record& record : result.records) add_record(answer, record, subject);
    if (result.solved.continuum && result.solved.continuum->thresholds)
        add_thresholds(answer, result.solved);
    add_strategy(answer, result.solved, options, false);
    add_mixes(answer, result.solved, options);
    add_team(answer, result.solved, options);
    answer.data = {{{"of"}, {"outcome"}, {"chance", Figures::with_guarantee}},
                   [&result](const AddRow& add) { list_outcomes(result, add); }};
}

}  // namespace oddsmith
