// Finds the chance of each payoff, by carrying chance forwards through a graph whose choices are
// all settled.
//
// What has been paid on the way to a state is a histogram. Between payments every state has the
// same one but for a factor, so a state holds a reference, a shift and a factor. A new histogram is
// made only where different ones meet.
#pragma once

#include "graph/lineup.hpp"
#include "number/chance.hpp"
#include "number/tallies.hpp"
#include "solve/solution.hpp"

namespace oddsmith {

template <class Number>
using Histogram = std::vector<std::pair<Tally, Number>>;

template <class Number>
struct Spread {
    Histogram<Number> masses;  // in no order; a play that `require` rejects is in none
    Number tail;  // of plays that were not followed to an end, or have no finite payoff
    Interval tail_lies{infinity, -infinity};
};

// Number is Chance for bounds, or Rational.
template <class Number>
class Spreader {
public:
    // Each choice has one edge, or else a dial: `dials[node]`.
    Spreader(const StateGraph& graph, const Lineup& lineup, std::size_t payoff, Tallies& tallies,
             std::span<const std::uint32_t> dials = {});

    // Takes the option that each dial is set to. After Budget::Spent, it cannot run again.
    Spread<Number> run(Budget& budget, std::span<const std::uint32_t> settings = {});

private:
    using Place = std::uint32_t;
    static constexpr std::uint32_t unit = 0;  // the histogram that is all at zero

    struct Stop {
        std::uint32_t first_edge;
        std::uint32_t edges;
        std::uint32_t first_pay;
        std::uint32_t first_chance;
        std::uint32_t dial;
    };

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

        [[gnu::always_inline]] void add(Tally tally, const Number& mass) {
            if (tally >= masses.size() || is_zero(masses[tally])) [[unlikely]]
                make_room(tally);
            masses[tally] += mass;
        }
        void make_room(Tally tally);
        Histogram<Number> take();
    };

    Stop as_set(Place place) const;
    void send(Place to, std::uint32_t histogram, Tally shift, const Number& factor);
    Histogram<Number> empty_out(Place place);
    void pass_through(Place place);
    void pass_through_loops(Lineup::Loop loop);
    void pass_through_loop(std::span<const Place> places);
    void stay_for_ever(std::span<const Place> places, bool pays);
    void leave_in_tail(Place place, Tally tally, const Number& mass);

    const StateGraph& graph_;
    const Lineup& lineup_;
    Tallies& tallies_;
    Place ended_at_;
    std::vector<Stop> stops_;
    FlatVector<Place> targets_;
    std::vector<Tally> pays_;
    std::vector<Number> chances_;

    std::span<const std::uint32_t> settings_;
    Budget* budget_ = nullptr;
    std::int64_t loop_work_left_ = 0;
    Agenda reached_;
    std::vector<Share> shares_;  // at each place
    std::vector<Share> extra_shares_;
    std::vector<Histogram<Number>> histograms_;
    Pile pile_;
    Pile ended_;
    Spread<Number> result_;
};

extern template class Spreader<Chance>;
extern template class Spreader<Rational>;

}  // namespace oddsmith
