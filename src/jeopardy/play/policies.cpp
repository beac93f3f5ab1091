#include "jeopardy/play/policies.hpp"

#include <cmath>

namespace oddsmith::jeopardy {

Money double_wager(const Model& model, DoublePolicy policy, Money score, int round, double whim) {
    const Money limit = double_limit(score, round);
    if (policy != DoublePolicy::typical)
        return policy == DoublePolicy::bold   ? limit
               : policy == DoublePolicy::half ? limit / 2
                                              : least_double;
    const double wealth = std::log(limit / (4.0 * double_limit(0, round)));
    const double size = std::exp(model.double_size[round] + model.double_growth * wealth +
                                 model.double_spread * whim);
    return std::clamp(100 * static_cast<Money>(std::lround(std::min(size, 1e6) / 100)),
                      least_double, limit);
}

Money careful_wager(const Standing& standing, const Pattern<double>& pattern, std::size_t player,
                    const Landmarks& marks, const Scores& textbook) {
    // Those who trail wager everything about as often as they go by the book.
    std::array guesses{textbook, textbook};
    for (std::size_t i = 0; i < seats; ++i)
        if (standing.totals[i] < std::ranges::max(standing.totals))
            guesses[1][i] = standing.stake(i);

    // By whether the player is right: each way that the rivals can end. A tie is not counted on.
    struct Ending {
        Money one;
        Money other;
        double chance;
    };
    std::array<std::array<Ending, result_count>, 2> endings;
    const std::size_t one = (player + 1) % seats;
    const std::size_t other = (player + 2) % seats;
    for (unsigned i = 0; i < result_count; ++i) {
        const Scores& wagers = guesses[i >> 2];
        const auto end_of = [&](std::size_t rival, unsigned is_right) {
            return standing.totals[rival] + (is_right != 0 ? wagers[rival] : -wagers[rival]);
        };
        for (const unsigned own : {0U, 1U})
            endings[own][i] = {end_of(one, i & 1), end_of(other, i & 2),
                               pattern[own << player | (i & 1) << one | (i >> 1 & 1) << other]};
    }
    const auto worth_of = [&](unsigned own, Money end) {
        const double consolation = standing.consolation(end);
        const Each<double> by_place =
            standing.stakes.aim == Aim::points
                ? Each<double>{3, 1, 0}
                : Each<double>{end > 0 ? 1 : consolation, consolation, consolation};
        double worth = 0;
        for (const Ending& each : endings[own])
            worth +=
                each.chance * by_place[(each.one >= end ? 1 : 0) + (each.other >= end ? 1 : 0)];
        return worth;
    };

    std::pair<double, Money> best{-1, 0};
    for (const Money wager :
         {0, marks.cover + 1, marks.safe, marks.behind_leader + 1, marks.stake}) {
        if (wager < 0 || wager > marks.stake) continue;
        const double worth = worth_of(0, standing.totals[player] - wager) +
                             worth_of(1, standing.totals[player] + wager);
        if (worth > best.first + 1e-12) best = {worth, wager};
    }
    return best.second;
}

}  // namespace oddsmith::jeopardy
