#include "solve/solution.hpp"

#include <algorithm>

namespace oddsmith {

void Caveats::add_caveats(const Caveats& more) {
    const auto add = [](std::vector<std::string>& own, const std::vector<std::string>& others) {
        for (const std::string& text : others)
            if (std::ranges::count(own, text) == 0) own.push_back(text);
    };
    basis = std::max(basis, more.basis);
    if (ties.positions == 0) ties = more.ties;
    add(notes, more.notes);
    add(warnings, more.warnings);
}

UnclearStalling::UnclearStalling(const Quantity& finishing, const std::optional<Quantity>& stalling)
    : InputError("the player does best by never finishing, which may not be what is meant",
                 "add a line must_finish() if only play that surely ends counts, or "
                 "need_not_finish() if going on for ever is fair") {
    notes.push_back(
        "the game is worth " + rough_text(finishing) + " if it must finish, and " +
        (stalling ? rough_text(*stalling) + " if it need not" : "play that never ends is paid 0"));
}

std::uint32_t solved_pick(std::uint32_t pick) {
    if (pick != nothing) return pick;
    throw LimitError(Limit::size,
                     "a play went beyond the part of this endless game that was solved",
                     "give it a " OPTION("strategy") " to follow");
}

MixedProfile Solution::mixes(State state) const {
    return {MixedStrategy::pure(solved_pick(pick(state)))};
}

Ranking rank_options(std::size_t best, std::span<const Interval> bounds,
                     const std::function<std::optional<Rational>(std::size_t)>& exactly) {
    Ranking ranking{.best = best, .expectation = bounds[best]};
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
