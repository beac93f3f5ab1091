#include "questions/solve/parts.hpp"

#include "report/numbers.hpp"
#include "report/phrases.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t most_bands = 16;

// The payoffs worth drawing: a long thin end is left off.
std::span<const Odds> in_view(const std::vector<Odds>& odds) {
    std::size_t first = 0;
    std::size_t end = odds.size();
    if (odds.size() <= most_odds_listed) return odds;
    for (double left_off = 0;
         end > first + 2 && (left_off += odds[end - 1].probability.approx) < 1e-5;)
        --end;
    for (double left_off = 0;
         end > first + 2 && (left_off += odds[first].probability.approx) < 1e-5;)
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
    Quantity probability;
};

std::vector<Band> bands_of(std::span<const Odds> odds,
                           const std::function<Integer(const Rational&)>& number_of) {
    std::vector<Band> bands;
    for (const Odds& each : odds) {
        if (bands.empty() || number_of(each.payoff) != number_of(bands.back().low))
            bands.push_back({each.payoff, each.payoff, Quantity::exactly(0)});
        bands.back().high = each.payoff;
        bands.back().probability = as_probability(bands.back().probability + each.probability);
    }
    return bands;
}

}  // namespace

Table odds_table(const Distribution& found) {
    const std::vector<Odds>& odds = found.odds;
    Table table{{"payoff", "chance", "this or more"}};
    Quantity below = Quantity::exactly(0);
    // With a tail, counting down from the top loses less than taking the rest from 1.
    std::vector<Interval> above(odds.size() + 1);
    for (std::size_t i = odds.size(); i-- > 0;)
        above[i] = above[i + 1] + odds[i].probability.bounds;
    for (const Odds& each : odds) {
        Quantity more = Quantity::exactly(1) - below;
        if (found.has_tail() && found.tail_lies.low < each.payoff.get_d())
            more = Quantity::within(
                {std::max((more.bounds - found.tail.bounds).low, above[table.rows.size()].low),
                 more.bounds.high});
        table.rows.push_back({decimal(each.payoff), probability_figure(each.probability),
                              probability_figure(found.as_chance(more))});
        below = below + each.probability;
    }
    const std::span<const Odds> view = in_view(odds);
    if (odds.size() <= most_odds_listed || spans_powers(view))
        return first_rows(table.header, table.rows,
                          odds.size() <= most_odds_listed ? most_odds_listed : most_bands);
    const Rational width = band_width(view, most_bands);
    Table brief{{"from", "to", "chance"}, {}, table.header, table.rows};
    for (const Band& band : bands_of(odds, [&](const Rational& payoff) {
             return floor_of(std::clamp(payoff, view[0].payoff, view.back().payoff) / width);
         }))
        brief.rows.push_back({decimal(band.low), decimal(band.high),
                              probability_figure(found.as_chance(band.probability))});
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
    std::vector<Band> bands;
    if (view.size() > most_odds_listed)
        bands = bands_of(view, [&](const Rational& payoff) { return floor_of(payoff / width); });
    const bool has_a_bar_each = bands.empty() || bands.size() == view.size();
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
            bars.points.emplace_back(axis.names.size(), each.probability.approx);
            axis.names.push_back(decimal(each.payoff));
        }
        axis.label += ", not to scale";
    } else if (axis.is_logarithmic || has_a_bar_each) {
        for (const Odds& each : view)
            bars.points.emplace_back(each.payoff.get_d(), each.probability.approx);
        if (view.size() > 1) bars.bar_width = std::min(closest, range / 14);
    } else {
        for (const Band& band : bands)
            bars.points.emplace_back(
                Rational(floor_of(band.low / width) * width + width / 2).get_d(),
                band.probability.approx);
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
        more -= each.probability.approx;
    }
    return trace;
}

}  // namespace oddsmith
