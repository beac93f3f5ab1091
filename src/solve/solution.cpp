#include "solve/solution.hpp"

namespace oddsmith {

Mixes Solution::mixes(State state) const {
    const std::uint32_t option = pick(state);
    if (option == nothing)
        throw LimitError(Limit::size,
                         "a play went beyond the part of this endless game that was solved",
                         "give it a --strategy to follow");
    return {Mix::pure(option)};
}

Ranking rank_options(std::size_t best, std::span<const Interval> bounds,
                     const std::function<std::optional<Rational>(std::size_t)>& exactly) {
    Ranking ranking{.best = best, .worth = bounds[best]};
    const double assured = std::ranges::max(bounds, {}, &Interval::low).low;
    std::optional<Rational> mark;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        if (i == best || bounds[i].high < assured) continue;
        if (bounds[i].is_point() && bounds[i] == bounds[best]) {
            ranking.tied.push_back(i);
            continue;
        }
        if (!mark) mark = exactly(best);
        const std::optional<Rational> other = mark ? exactly(i) : std::nullopt;
        if (!other) ranking.too_close.push_back(i);
        if (other && other == mark) ranking.tied.push_back(i);
    }
    return ranking;
}

}  // namespace oddsmith
