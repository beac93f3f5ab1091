// What each wager is worth against what the rivals may wager, in doubles.
//
// Wagers are made before anyone is right or wrong, and apart. So, given who is right, each rival
// ends above, level with or below a score independently, by chances that running totals give.
#pragma once

#include "jeopardy/final/pattern.hpp"
#include "jeopardy/stakes.hpp"

namespace oddsmith::jeopardy {

class Showdown {
public:
    Showdown(const Standing& standing, const Pattern<Rational>& pattern);

    // Takes a weight for each wager from 0 to the player's whole score. Every player needs this.
    void assume(std::size_t player, const std::vector<double>& weights);

    // At each of those wagers.
    std::vector<double> curve(std::size_t player) const;
    // The part of a wager's worth that comes from each of the results.
    Pattern<double> sources(std::size_t player, Money wager) const;
    // The chances that a rival ends above, level with and below an amount.
    std::array<double, 3> sides(std::size_t rival, bool is_right, Money end) const;

private:
    Standing standing_;
    Pattern<double> pattern_{};
    std::vector<double> consolations_;  // by final score, if a wild card is in play
    Each<std::vector<double>> below_;   // the chance of wagering less than each amount
    // By player, by whether the player ends with money, and by each rival's side.
    Each<std::array<std::array<std::array<double, 3>, 3>, 2>> shares_{};
};

}  // namespace oddsmith::jeopardy
