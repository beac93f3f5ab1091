// What each wager is worth against what the rivals may wager.
//
// Wagers are made before anyone is right or wrong, and apart. So, given who is right, each rival
// ends above, level with or below a score independently, by chances that running totals give.
#pragma once

#include "jeopardy/final/habits.hpp"
#include "jeopardy/final/pattern.hpp"
#include "number/quantity.hpp"

namespace oddsmith::jeopardy {

// A player's wager, as the others must guess it.
struct Wagers {
    struct Part {
        Range range;
        Rational chance;
    };  // shared evenly within the range
    std::vector<Part> parts;

    static Wagers sure(Money wager) { return {{{{wager, wager}, 1}}}; }
    static Wagers typical(const Habits& weights, const Landmarks& marks);
    bool has_ranges() const;
};

class Chances {
public:
    Chances(const Standing& standing, const Pattern<Rational>& pattern, const Each<Wagers>& wagers);

    // At each wager from 0 to the player's whole score.
    const std::vector<double>& curve(std::size_t player) const { return curves_[player]; }
    // The part of that which comes from each of the results.
    Pattern<double> sources(std::size_t player, Money wager) const;

    // These are exact unless someone's wager is spread over a range, or a wild card is in play.
    Quantity worth(std::size_t player, Money wager) const;
    Quantity value(std::size_t player) const;              // with the player's own wagers
    Quantity over(std::size_t player, Range range) const;  // holds for every wager in it
    bool is_exact() const { return is_exact_; }

    // Wagers between which, if all is exact, the worth does not change.
    std::vector<Money> turning_points(std::size_t player) const;

    // Worths that are closer than this may be equal.
    double rounding() const { return rounding_; }

private:
    // The chances that a rival ends above, level with and below an amount.
    std::array<double, 3> sides(std::size_t rival, bool is_right, Money end) const;
    Rational exact_worth(std::size_t player, Money wager) const;
    Quantity bounded(double least, double most) const;

    Standing standing_;
    Pattern<Rational> exact_pattern_;
    Pattern<double> pattern_{};
    Each<Wagers> wagers_;
    bool is_exact_;
    double rounding_;
    Each<std::vector<double>> below_;  // the chance of wagering less than each amount
    // By player, by whether the player ends with money, and by each rival's side.
    Each<std::array<std::array<std::array<double, 3>, 3>, 2>> shares_{};
    Each<std::vector<double>> curves_;
};

}  // namespace oddsmith::jeopardy
