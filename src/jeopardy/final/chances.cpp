#include "jeopardy/final/chances.hpp"

#include <numeric>

namespace oddsmith::jeopardy {
namespace {

std::vector<double> running_chances(const Wagers& wagers, Money stake) {
    std::vector<double> below(stake + 2);
    for (const auto& [range, chance] : wagers.parts) {
        const double each = to_double(chance) / range.size();
        for (Money wager = range.low; wager <= range.high; ++wager) below[wager + 1] += each;
    }
    std::partial_sum(below.begin(), below.end(), below.begin());
    const double total = below.back();
    for (double& chance : below) chance /= total;
    return below;
}

}  // namespace

Wagers Wagers::typical(const Habits& weights, const Landmarks& marks) {
    if (marks.stake == 0) return sure(0);
    const std::array<Range, habits> ranges = habit_ranges(marks);
    Wagers wagers;
    Rational total = 0;
    for (std::size_t h = 0; h < habits; ++h) {
        const double weight = weights[static_cast<std::size_t>(marks.plight)][h];
        if (ranges[h].is_empty() || weight == 0) continue;
        wagers.parts.push_back({ranges[h], weight});
        total += weight;
    }
    for (Part& part : wagers.parts) part.chance /= total;
    return wagers;
}

bool Wagers::has_ranges() const {
    return std::ranges::any_of(parts, [](const Part& part) { return part.range.size() > 1; });
}

Chances::Chances(const Standing& standing, const Pattern<Rational>& pattern,
                 const Each<Wagers>& wagers)
    : standing_(standing),
      exact_pattern_(pattern),
      wagers_(wagers),
      is_exact_(standing.stakes.aim != Aim::wild_card &&
                std::ranges::none_of(wagers, &Wagers::has_ranges)),
      // Each dollar of a running total adds a rounding, to sums that are at most 1.
      rounding_((standing.stake(0) + standing.stake(1) + standing.stake(2) + 1000) * 0x1p-50 *
                standing.stakes.top_worth()) {
    std::ranges::transform(pattern, pattern_.begin(), to_double);
    for (std::size_t player = 0; player < seats; ++player) {
        below_[player] = running_chances(wagers[player], standing.stake(player));
        for (int side = 0; side < 18; ++side) {
            Scores ends{};
            ends[player] = side / 9 * 2;
            ends[(player + 1) % seats] = ends[player] + 1 - side / 3 % 3;
            ends[(player + 2) % seats] = ends[player] + 1 - side % 3;
            shares_[player][side / 9][side / 3 % 3][side % 3] = standing.sixths(player, ends) / 6.0;
        }
    }
    for (std::size_t player = 0; player < seats; ++player) {
        curves_[player].reserve(standing.stake(player) + 1);
        for (Money wager = 0; wager <= standing.stake(player); ++wager) {
            const Pattern<double> parts = sources(player, wager);
            curves_[player].push_back(std::accumulate(parts.begin(), parts.end(), 0.0));
        }
    }
}

std::array<double, 3> Chances::sides(std::size_t rival, bool is_right, Money end) const {
    const std::vector<double>& below = below_[rival];
    const Money level = is_right ? end - standing_.totals[rival] : standing_.totals[rival] - end;
    const auto last = static_cast<Money>(below.size() - 1);
    const double less = below[std::clamp(level, 0, last)];
    const double no_more = below[std::clamp(level + 1, 0, last)];
    return {is_right ? 1 - no_more : less, no_more - less, is_right ? less : 1 - no_more};
}

Pattern<double> Chances::sources(std::size_t player, Money wager) const {
    const std::size_t one = (player + 1) % seats;
    const std::size_t other = (player + 2) % seats;
    Pattern<double> parts{};
    for (const unsigned own : {0U, 1U}) {
        const Money end = standing_.totals[player] + (own != 0 ? wager : -wager);
        const double consolation = standing_.consolation(end);
        const auto& shares = shares_[player][end > 0 ? 1 : 0];
        const std::array others{sides(other, false, end), sides(other, true, end)};
        for (const unsigned first : {0U, 1U}) {
            const std::array<double, 3> ones = sides(one, first != 0, end);
            std::array<double, 3> by_other{};
            for (std::size_t j = 0; j < 3; ++j)
                by_other[j] =
                    ones[0] * shares[0][j] + ones[1] * shares[1][j] + ones[2] * shares[2][j];
            for (const unsigned second : {0U, 1U}) {
                const double won = by_other[0] * others[second][0] +
                                   by_other[1] * others[second][1] +
                                   by_other[2] * others[second][2];
                const unsigned results = own << player | first << one | second << other;
                parts[results] = pattern_[results] * (won + (1 - won) * consolation);
            }
        }
    }
    return parts;
}

Rational Chances::exact_worth(std::size_t player, Money wager) const {
    const std::size_t one = (player + 1) % seats;
    const std::size_t other = (player + 2) % seats;
    Rational sixths = 0;
    Scores wagers{};
    wagers[player] = wager;
    for (const Wagers::Part& first : wagers_[one].parts) {
        for (const Wagers::Part& second : wagers_[other].parts) {
            wagers[one] = first.range.low;
            wagers[other] = second.range.low;
            Rational part = 0;
            for (unsigned results = 0; results < result_count; ++results)
                part += exact_pattern_[results] *
                        standing_.sixths(player, standing_.after(wagers, results));
            sixths += part * first.chance * second.chance;
        }
    }
    return sixths / 6;
}

Quantity Chances::bounded(double least, double most) const {
    const Interval bounds{std::max(least - rounding_, 0.0),
                          std::min(most + rounding_, standing_.stakes.top_worth())};
    return {Guarantee::bounds, bounds, std::clamp(least / 2 + most / 2, bounds.low, bounds.high),
            std::nullopt};
}

Quantity Chances::worth(std::size_t player, Money wager) const {
    return over(player, {wager, wager});
}

Quantity Chances::over(std::size_t player, Range range) const {
    const auto [least, most] =
        std::ranges::minmax(std::span(curves_[player]).subspan(range.low, range.size()));
    if (!is_exact_) return bounded(least, most);
    const Rational first = exact_worth(player, range.low);
    for (const Money wager : turning_points(player))
        if (range.contains(wager) && exact_worth(player, wager) != first)
            return bounded(least, most);
    return Quantity::exactly(first);
}

Quantity Chances::value(std::size_t player) const {
    if (is_exact_) {
        Rational total = 0;
        for (const auto& [range, chance] : wagers_[player].parts)
            total += chance * exact_worth(player, range.low);
        return Quantity::exactly(total);
    }
    double total = 0;
    for (const auto& [range, chance] : wagers_[player].parts) {
        const auto from = curves_[player].begin() + range.low;
        total += to_double(chance) * std::accumulate(from, from + range.size(), 0.0) / range.size();
    }
    return bounded(total, total);
}

std::vector<Money> Chances::turning_points(std::size_t player) const {
    const Money stake = standing_.stake(player);
    std::vector<Money> points{0, 1, stake - 1, stake};
    for (const std::size_t rival : {(player + 1) % seats, (player + 2) % seats})
        for (const Wagers::Part& part : wagers_[rival].parts)
            for (const Money change : {part.range.low, -part.range.low})
                for (const Money nudge : {-1, 0, 1})
                    points.push_back(
                        std::abs(standing_.totals[rival] + change - standing_.totals[player]) +
                        nudge);
    std::erase_if(points, [&](Money wager) { return wager < 0 || wager > stake; });
    std::ranges::sort(points);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
}

}  // namespace oddsmith::jeopardy
