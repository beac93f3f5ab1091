#include <fmt/core.h>

#include "report/chart_scale.hpp"
#include "report/numbers.hpp"
#include "report/phrases.hpp"
#include "report/studies.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t most_rows = 30;
constexpr std::size_t most_bands = 16;
constexpr std::size_t most_bars = 70;

std::string level_text(const Rational& level) { return decimal(Rational(level * 100)) + "%"; }

// The payoffs worth drawing: a long thin end is left off.
std::span<const Odds> in_view(const std::vector<Odds>& odds) {
    std::size_t first = 0;
    std::size_t end = odds.size();
    if (odds.size() <= most_rows) return odds;
    for (double left_off = 0; end > first + 2 && (left_off += odds[end - 1].chance.approx) < 1e-5;)
        --end;
    for (double left_off = 0; end > first + 2 && (left_off += odds[first].chance.approx) < 1e-5;)
        ++first;
    return std::span(odds).subspan(first, end - first);
}

bool spans_powers(std::span<const Odds> odds) {
    return odds.size() > 3 && odds[0].payoff > 0 &&
           odds.back().payoff > 100 * odds[odds.size() / 2].payoff;
}

// The width of bands that are round numbers, and a whole number of the payoffs' own steps.
Rational band_width(std::span<const Odds> odds, std::size_t most) {
    const Rational range = odds.back().payoff - odds[0].payoff;
    Rational step = range == 0 ? 1 : range;
    for (std::size_t i = 1; i < odds.size(); ++i)
        step = std::min<Rational>(step, odds[i].payoff - odds[i - 1].payoff);
    if (range < step * most) return step;
    Rational power = 1;
    while (power * most > range) power /= 10;
    for (;; power *= 10)
        for (const int factor : {1, 2, 5})
            if (const Rational width = power * factor; width * most > range)
                return is_whole(width / step) || width > step * 20
                           ? width
                           : Rational((floor_of(width / step) + 1) * step);
}

struct Band {
    Rational low;
    Rational high;
    Quantity chance;
};

std::vector<Band> bands_of(std::span<const Odds> odds,
                           const std::function<Integer(const Rational&)>& number_of) {
    std::vector<Band> bands;
    for (const Odds& each : odds) {
        if (bands.empty() || number_of(each.payoff) != number_of(bands.back().low))
            bands.push_back({each.payoff, each.payoff, Quantity::exactly(0)});
        bands.back().high = each.payoff;
        bands.back().chance = as_chance(bands.back().chance + each.chance);
    }
    return bands;
}

Table odds_table(const Distribution& found) {
    const std::vector<Odds>& odds = found.odds;
    Table table{{"payoff", "chance", "this or more"}};
    Quantity below = Quantity::exactly(0);
    for (const Odds& each : odds) {
        const bool may_miss = found.has_tail() && found.tail_lies.low < each.payoff.get_d();
        const Quantity more =
            Quantity::exactly(1) - below -
            (may_miss ? Quantity::within({0, found.tail.bounds.high}) : Quantity::exactly(0));
        table.rows.push_back(
            {decimal(each.payoff), chance_figure(each.chance), chance_figure(as_chance(more))});
        below = below + each.chance;
    }
    const std::span<const Odds> view = in_view(odds);
    if (odds.size() <= most_rows || spans_powers(view))
        return first_rows(table.header, table.rows,
                          odds.size() <= most_rows ? most_rows : most_bands);
    const Rational width = band_width(view, most_bands);
    Table brief{{"from", "to", "chance"}, {}, table.header, table.rows};
    for (const Band& band : bands_of(odds, [&](const Rational& payoff) {
             return floor_of(std::clamp(payoff, view[0].payoff, view.back().payoff) / width);
         }))
        brief.rows.push_back({decimal(band.low), decimal(band.high), chance_figure(band.chance)});
    return brief;
}

Chart bar_chart(const std::vector<Odds>& odds, ChartAxis axis, std::string title,
                std::string caption) {
    const std::span<const Odds> view = in_view(odds);
    axis.is_logarithmic = spans_powers(view) && view.size() <= most_bars;
    axis.is_whole =
        std::ranges::all_of(view, [](const Odds& each) { return is_whole(each.payoff); });
    Trace bars{.style = Trace::Style::bars};
    const Rational width = band_width(view, most_bars);
    bars.bar_width = width.get_d();
    const std::vector<Band> bands =
        bands_of(view, [&](const Rational& payoff) { return floor_of(payoff / width); });
    const bool has_a_bar_each = bands.size() == view.size() || view.size() <= most_rows;
    const auto position = [&](const Odds& each) {
        return axis.is_logarithmic ? std::log(each.payoff.get_d()) : each.payoff.get_d();
    };
    double closest = infinity;
    for (std::size_t i = 1; i < view.size(); ++i)
        closest = std::min(closest, position(view[i]) - position(view[i - 1]));
    const double range = position(view.back()) - position(view[0]);
    if ((axis.is_logarithmic || has_a_bar_each) && view.size() > 1 &&
        !(closest * (most_bars + 10) > range)) {
        // To scale, the bars would hide each other.
        axis.is_logarithmic = false;
        bars.bar_width = 1;
        for (const Odds& each : view) {
            bars.points.emplace_back(axis.names.size(), each.chance.approx);
            axis.names.push_back(decimal(each.payoff));
        }
        axis.label += ", not to scale";
    } else if (axis.is_logarithmic || has_a_bar_each) {
        for (const Odds& each : view)
            bars.points.emplace_back(each.payoff.get_d(), each.chance.approx);
        if (view.size() > 1) bars.bar_width = std::min(closest, range / 14);
    } else {
        for (const Band& band : bands)
            bars.points.emplace_back(
                Rational(floor_of(band.low / width) * width + width / 2).get_d(),
                band.chance.approx);
        caption += " Each bar spans " + decimal(width) + ".";
    }
    if (view.size() < odds.size()) caption += " The rarest 0.001% at each end is left off.";
    if (axis.is_logarithmic) axis.label += ", on a log scale";
    return {std::move(title),
            std::move(caption),
            std::move(axis),
            {.label = "Chance", .is_percent = true, .has_zero = true},
            {bars}};
}

Trace at_least_trace(const Distribution& found, std::string name) {
    Trace trace{std::move(name), Trace::Style::steps_before};
    double more = 1;
    for (const Odds& each : in_view(found.odds)) {
        trace.points.emplace_back(each.payoff.get_d(), more);
        more -= each.chance.approx;
    }
    return trace;
}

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

void add_summary(Document& document, const RiskAnswer& answer, const TextOptions& options) {
    const Distribution& found = answer.distribution;
    Table table{.rows = {{"Mean", figure(found.mean)},
                         {"Standard deviation", figure(found.deviation())},
                         {"Chance of nothing", chance_figure(found.chance_of(0))}}};
    if (!found.odds.empty() && found.odds[0].payoff < 0)
        table.rows.push_back(
            {"Chance of a loss",
             chance_figure(as_chance(Quantity::exactly(1) - found.chance_of_at_least(0)))});
    const bool is_low_good = answer.solved.subject.minimize;
    if (is_low_good && !found.odds.empty() &&
        !(found.has_tail() && found.tail_lies.low < found.odds[0].payoff.get_d()))
        table.rows.push_back({"Chance of the lowest payoff, " + decimal(found.odds[0].payoff),
                              chance_figure(found.odds[0].chance)});
    if (const Odds* top = found.top_prize())
        table.rows.push_back(
            {(is_low_good ? "Chance of the highest payoff, " : "Chance of the top prize, ") +
                 decimal(top->payoff),
             chance_figure(top->chance)});
    document.add(table);
    std::vector<Quantity> figures{found.mean, found.variance};
    for (const Odds& each : found.odds) figures.push_back(each.chance);
    document.add(trust_in(figures) +
                 (options.long_fractions ? " --json and --csv give the fractions." : ""));
    if (!found.has_tail()) return;
    const Interval lies = found.tail_lies;
    document.add(fmt::format(
        "The tail, of plays that were not followed to an end, has a chance of {}{}{}.",
        found.tail.exact ? "" : "at most ",
        decimal(found.tail.exact ? found.tail.approx : found.tail.bounds.high * 1.005, 3),
        lies == Interval{-infinity, infinity}
            ? ""
            : ". Its payoffs are " + short_text(Quantity::within(lies))));
}

void add_quantiles(Document& document, const RiskAnswer& answer) {
    document.add(Heading{"Quantiles"});
    Table table{{"share", "one play pays at most"}};
    if (answer.series)
        table.header.insert(table.header.end(),
                            {counted(answer.series->plays, "play") + " pay at most", "on average"});
    for (std::size_t i = 0; i < answer.quantiles.size(); ++i) {
        TextRow& row = table.rows.emplace_back(
            TextRow{level_text(answer.quantiles[i].level), figure(answer.quantiles[i].payoff, 10)});
        if (answer.series)
            row.insert(row.end(), {figure(answer.series->quantiles[i].payoff, 10),
                                   figure(answer.series->average(i))});
    }
    document.add(table);
}

void add_series(Document& document, const Series& series, const Subject& subject) {
    const std::string plays = counted(series.plays, "independent play");
    document.add(Heading{"The total of " + plays});
    document.add(Table{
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
            document.add("99% of such series pay at most " + most + ".");
        if (each.level == Rational(99, 100) || each.level == Rational(1, 2))
            chart.callouts.push_back({{each.payoff.approx, each.level.get_d()},
                                      level_text(each.level) + ": at most " + most});
    }
    document.add(chart);
}

void add_contest(Document& document, const RiskAnswer& answer) {
    const HeadToHead& versus = *answer.versus;
    const Subject& subject = answer.solved.subject;
    document.add(Heading{"Head to head, in two independent plays"});
    const auto row = [&](const std::string& name, const Distribution& found,
                         const Quantity& ahead) {
        return TextRow{name, chance_figure(ahead), figure(found.mean), figure(found.deviation())};
    };
    document.add(
        Table{{"", subject.minimize ? "ends ahead (lower)" : "ends ahead", "mean", "deviation"},
              {row(side_name(subject, versus.subject), answer.distribution, versus.contest.ahead),
               row(side_name(versus.subject, subject), versus.distribution, versus.contest.behind),
               {"neither", chance_figure(versus.contest.level)}}});
}

void add_record(Document& document, const Record& record, const Subject& subject) {
    const std::string name = shortened(record.name, 60);
    document.add(Heading{fmt::format("The last value recorded as \"{}\"", name)});
    std::vector<TextRow> rows;
    std::vector<Odds> numbers;
    Chart chart{"The chance of each value of " + name,
                caption_of(subject, way_of_play(subject)),
                {name},
                {.label = "Chance", .is_percent = true, .has_zero = true},
                {{.style = Trace::Style::bars}}};
    for (const auto& [value, chance] : record.odds) {
        rows.push_back({shortened(value.written, 60), chance_figure(chance)});
        if (value.is_number()) numbers.push_back({*value.number, chance});
        if (chart.x.names.size() == most_bars) continue;
        chart.traces[0].points.emplace_back(chart.x.names.size(), chance.approx);
        chart.x.names.push_back(value.text);
    }
    document.add(first_rows({"value", "chance"}, rows, most_rows));
    if (record.never.bounds.low > 0)
        document.add("Nothing is recorded in " + chance_figure(record.never) + " of plays.");
    if (record.tail.exact != 0)
        document.add("The plays that were not followed to an end have a chance of at most " +
                     decimal(record.tail.bounds.high * 1.005, 3) + ".");
    if (record.mean)
        document.add(fmt::format(
            "{} mean is {}, and its standard deviation {}.",
            record.tail.exact == 0 && record.never.exact == 0 ? "Its" : "In the other plays, its",
            figure(*record.mean), figure(*record.deviation)));
    if (rows.empty()) return;
    document.add(numbers.size() == rows.size()
                     ? bar_chart(numbers, chart.x = {name}, chart.title, chart.subtitle)
                     : chart);
}

}  // namespace

Document as_document(const RiskAnswer& answer, const TextOptions& options) {
    const Subject& subject = answer.solved.subject;
    const Distribution& found = answer.distribution;
    Document document = value_document(answer.solved, options);
    const std::string whose =
        answer.solved.value.size() > 1 ? " of " + player_name(subject, answer.player) : "";
    if (subject.traits.has_payments || answer.records.empty()) {
        document.add(Heading{"The spread of the payoff" + whose});
        add_summary(document, answer, options);
        const std::string caption =
            caption_of(subject, way_of_play(subject) +
                                    (subject.traits.has_choices ? aim_in_words(subject) : ""));
        if (!found.odds.empty()) {
            const Chart bars = bar_chart(found.odds, payoff_axis(subject),
                                         "The chance of each payoff" + whose, caption);
            Chart curve{
                "The chance of at least each payoff" + whose,
                caption,
                bars.x.names.empty() ? bars.x : payoff_axis(subject),
                {.label = "Chance of this much or more", .is_percent = true, .has_zero = true},
                {at_least_trace(found, answer.versus
                                           ? capitalised(side_name(subject, answer.versus->subject))
                                           : "")}};
            if (answer.versus) {
                curve.traces.push_back(
                    at_least_trace(answer.versus->distribution,
                                   capitalised(side_name(answer.versus->subject, subject))));
                curve.subtitle =
                    caption_of({.game = subject.game, .description = subject.description}, "");
            }
            document.add(bars);
            if (found.odds.size() > 2 || answer.versus) document.add(curve);
            document.add("");
            document.add(odds_table(found));
        }
        add_quantiles(document, answer);
    }
    if (answer.series) add_series(document, *answer.series, subject);
    if (answer.versus) add_contest(document, answer);
    for (const Record& record : answer.records) add_record(document, record, subject);
    if (!answer.solved.strategy.empty())
        document.add(Verbatim{strategy_text(answer.solved, options), true});
    return document;
}

}  // namespace oddsmith
