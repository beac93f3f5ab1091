// Distribution propagation: finds the probability of each payoff, by carrying probability forwards
// through the Markov chain that a fixed policy leaves.
//
// What has been paid on the way to a state is a histogram. Between payments every state has the
// same one but for a factor, so a state holds a reference, a shift and a factor. A new histogram is
// made only where different ones meet. In fractions, its masses are whole numbers and the factor
// has their denominator, so that adding them up takes no greatest common divisors.
#pragma once

#include "graph/forward_pass.hpp"
#include "graph/topological_order.hpp"
#include "number/interned_rational.hpp"
#include "number/probability_interval.hpp"
#include "solve/solution.hpp"

namespace oddsmith {

template <class Number>
using Histogram = std::vector<std::pair<InternedRational, Number>>;

template <class Number>
struct PropagatedDistribution {
    Histogram<Number> masses;  // in no order; a play that `require` rejects is in none
    Number tail;  // of plays that were not followed to an end, or have no finite payoff
    Interval tail_lies{infinity, -infinity};
};

// Number is ProbabilityInterval for bounds, or Rational.
template <class Number>
class DistributionPropagation {
public:
    // Each choice has one edge, or else a family variable: `family_variables[node]`.
    DistributionPropagation(const StateGraph& graph, const TopologicalOrder& topological,
                            std::size_t payoff, RationalInterner& rationals,
                            std::span<const std::uint32_t> family_variables = {});

    // Takes the option that each family variable is set to. After Budget::Spent, it cannot run
    // again.
    PropagatedDistribution<Number> run(Budget& budget,
                                       std::span<const std::uint32_t> settings = {});

private:
    using Place = std::uint32_t;
    static constexpr std::uint32_t unit = 0;  // the histogram that is all at zero

    struct Stop {
        std::uint32_t first_edge;
        std::uint32_t edges;
        std::uint32_t first_pay;
        std::uint32_t first_probability;
        std::uint32_t family_variable;
    };

    struct Share {
        std::uint32_t histogram = nothing;
        InternedRational shift = 0;
        std::uint32_t next = nothing;  // among the extra shares
        Number factor;
    };

    // Adds masses up by total.
    struct Accumulator {
        std::vector<Number> masses;
        std::vector<InternedRational> used;

        [[gnu::always_inline]] void add(InternedRational total, const Number& mass) {
            if (total >= masses.size() || is_zero(masses[total])) [[unlikely]]
                make_room(total);
            masses[total] += mass;
        }
        const Number& add_product(InternedRational total, const Number& mass, const Number& factor);
        void make_room(InternedRational total);
        Histogram<Number> take();
    };

    Stop as_set(Place place) const;
    void send(Place to, std::uint32_t histogram, InternedRational shift, const Number& factor);
    Histogram<Number> gather(Place place, Number& factor);
    Histogram<Number> empty_out(Place place);
    void pass_through(Place place);
    void pass_through_loops(TopologicalOrder::Loop loop);
    void pass_through_loop(std::span<const Place> places);
    void stay_for_ever(std::span<const Place> places, bool pays);
    void leave_in_tail(Place place, InternedRational total, const Number& mass);

    const StateGraph& graph_;
    const TopologicalOrder& order_;
    RationalInterner& rationals_;
    Place ended_at_;
    std::vector<Stop> stops_;
    FlatVector<Place> targets_;
    std::vector<InternedRational> pays_;
    std::vector<Number> probabilities_;

    std::span<const std::uint32_t> settings_;
    Budget* budget_ = nullptr;
    std::int64_t loop_work_left_ = 0;
    ForwardPass pass_;
    std::vector<Share> shares_;  // at each place
    std::vector<Share> extra_shares_;
    std::vector<Histogram<Number>> histograms_;
    Accumulator accumulator_;
    Accumulator ended_;
    PropagatedDistribution<Number> result_;
};

extern template class DistributionPropagation<ProbabilityInterval>;
extern template class DistributionPropagation<Rational>;

}  // namespace oddsmith
