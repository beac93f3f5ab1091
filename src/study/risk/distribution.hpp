// The probability distribution of a payoff, with its moments and quantiles.
#pragma once

#include "solve/distribution_propagation.hpp"
#include "solve/solve.hpp"

namespace oddsmith {

struct Odds {
    Rational payoff;
    Quantity probability;
};

struct Distribution {
    std::vector<Odds> odds;  // by payoff

    // The plays that were not followed to an end. Where they might yet end at a listed payoff, its
    // chance allows for that.
    Quantity tail = Quantity::exactly(0);
    Interval tail_lies;

    Quantity mean;
    Quantity variance;
    std::uint64_t states = 0;  // that it was found from

    std::uint64_t plays = 0;  // if it is a sample

    // A sum of chances, with an interval of its own if they are estimates.
    Quantity as_chance(const Quantity& sum) const;

    bool has_tail() const { return tail.exact != 0; }
    Quantity deviation() const { return square_root_of(variance); }
    Guarantee guarantee() const;  // the weakest among the probabilities

    // Of probabilities that are all exact. Over it, they add up with no common factors to look for.
    Integer common_denominator() const;

    // The highest payoff that can happen; null if the tail may hold a higher.
    const Odds* top_prize() const {
        return odds.empty() || (has_tail() && tail_lies.high > odds.back().payoff.get_d())
                   ? nullptr
                   : &odds.back();
    }

    Quantity probability_of(const Rational& payoff) const;
    Quantity probability_of_at_least(const Rational& payoff) const;

    // The least payoff x for which the probability of at most x reaches the level.
    Quantity quantile(const Rational& level) const;
};

template <class Number>
Distribution distribution_of(PropagatedDistribution<Number> spread,
                             const RationalInterner& rationals, bool has_conditions);

// Of one payoff of a game, played by the picks. `most_states` is given if the game is endless.
Distribution find_distribution(const Game& game, const Picks& picks, std::size_t payoff,
                               const SolverOptions& method,
                               std::optional<std::uint64_t> most_states, ResourceMonitor& monitor);

// From how often each payoff came up. The first takes the shares for exact probabilities.
Distribution empirical_distribution(const std::map<Rational, std::uint64_t>& counts);
Distribution sampled_distribution(const std::map<Rational, std::uint64_t>& counts);

// For two independent plays.
struct Contest {
    Quantity ahead;
    Quantity level;
    Quantity behind;
};
Contest contest_between(const Distribution& own, const Distribution& other);

}  // namespace oddsmith
