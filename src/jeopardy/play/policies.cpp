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
    return std::clamp(100 * static_cast<Money>(std::min(size, 1e6) / 100 + 0.5), least_double,
                      limit);
}

Money careful_wager(const Standing& standing, const Pattern<double>& pattern, std::size_t player,
                    const Landmarks& marks, Scores textbook) {
    std::pair<double, Money> best{-1, 0};
    for (const Money wager :
         {0, marks.cover + 1, marks.safe, marks.behind_leader + 1, marks.stake}) {
        if (wager < 0 || wager > marks.stake) continue;
        textbook[player] = wager;
        const std::array consolations{standing.consolation(standing.totals[player] - wager),
                                      standing.consolation(standing.totals[player] + wager)};
        double worth = 0;
        for (unsigned results = 0; results < result_count; ++results) {
            const double won = standing.sixths(player, standing.after(textbook, results)) / 6.0;
            worth += pattern[results] * (won + (1 - won) * consolations[results >> player & 1]);
        }
        if (worth > best.first) best = {worth, wager};
    }
    return best.second;
}

}  // namespace oddsmith::jeopardy
