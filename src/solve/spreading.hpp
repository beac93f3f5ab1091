// Finds the chance of each payoff, by carrying chance forwards through a graph whose choices are
// all settled.
//
// What has been paid on the way to a state is a histogram. Between payments every state has the
// same one but for a factor, so a state holds a reference, a shift and a factor. A new histogram is
// made only where different ones meet.
#pragma once

#include <unordered_map>

#include "graph/state_graph.hpp"
#include "number/chance.hpp"
#include "solve/solution.hpp"
#include "solve/tallies.hpp"

namespace oddsmith {

template <class Number>
using Histogram = std::vector<std::pair<Tally, Number>>;

template <class Number>
struct Spread {
    Histogram<Number> masses;  // in no order; a play that `require` rejects is in none
    Number tail;  // of plays that were not followed to an end, or have no finite payoff
    Interval tail_lies{infinity, -infinity};
};

// Which edge is taken at each choice: `settings[dials[node]]`, or the only one if there are none.
struct Route {
    std::span<const std::uint32_t> dials;
    std::span<const std::uint32_t> settings;
};

// Number is Chance for bounds, or Rational. One spreader can run many routes, one at a time.
template <class Number>
class Spreader {
public:
    Spreader(const StateGraph& graph, std::size_t payoff, Tallies& tallies);

    // After Budget::Spent, it cannot run again.
    Spread<Number> run(Route route, Budget& budget);

private:
    static constexpr std::uint32_t unit = 0;  // the histogram that is all at zero

    struct Share {
        std::uint32_t histogram = nothing;
        Tally shift = 0;
        std::uint32_t next = nothing;  // among the extra shares
        Number factor;
    };

    // Adds masses up by tally.
    struct Pile {
        std::vector<Number> masses;
        std::vector<Tally> used;

        void add(Tally tally, const Number& mass);
        Histogram<Number> take();
    };

    std::uint32_t only_option(Node node) const;  // `nothing` if the route does not say
    std::span<const Node> targets(Node node) const;
    const Number* chances(const Shape& shape);
    void send(Node to, std::uint32_t histogram, Tally shift, const Number& factor);
    Share collect(Node node);
    Histogram<Number> empty_out(Node node);
    void pass_through(Node node);
    void pass_through_loop(std::span<const Node> nodes);
    void stay_for_ever(std::span<const Node> nodes, bool pays);
    void leave_in_tail(Node node, Tally tally, const Number& mass);

    const StateGraph& graph_;
    Tallies& tallies_;
    std::vector<Tally> pays_;                   // of each arc
    std::vector<std::uint32_t> first_chances_;  // by a shape's first arc
    std::vector<Number> chances_;

    Route route_;
    Budget* budget_ = nullptr;
    std::int64_t loop_work_left_ = 0;
    std::vector<Share> shares_;  // of each node
    std::vector<Share> extra_shares_;
    std::vector<Histogram<Number>> histograms_;
    Pile pile_;
    Pile ended_;
    Spread<Number> result_;
};

extern template class Spreader<Chance>;
extern template class Spreader<Rational>;

}  // namespace oddsmith
