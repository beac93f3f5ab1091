#include "solve/spreading.hpp"

#include <ranges>

#include "graph/components.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "solve/loop_flow.hpp"

namespace oddsmith {
namespace {

// In passes over an edge. This much takes a few seconds.
constexpr std::int64_t loop_work = 400'000'000;

void add_chances(std::span<const Arc> arcs, std::vector<Chance>& chances) {
    for (const Arc& arc : arcs) chances.push_back(Chance::near(arc.chance));
}

void add_chances(std::span<const Arc> arcs, std::vector<Rational>& chances) {
    Rational total = 0;
    for (const Arc& arc : arcs) total += to_rational(arc.weight);
    for (const Arc& arc : arcs) chances.emplace_back(to_rational(arc.weight) / total);
}

}  // namespace

template <class Number>
void Spreader<Number>::Pile::add(Tally tally, const Number& mass) {
    if (tally >= masses.size()) masses.resize(2 * tally + 1);
    if (is_zero(masses[tally])) used.push_back(tally);
    masses[tally] += mass;
}

template <class Number>
Histogram<Number> Spreader<Number>::Pile::take() {
    Histogram<Number> histogram;
    histogram.reserve(used.size());
    for (const Tally tally : used)
        histogram.emplace_back(tally, std::exchange(masses[tally], Number()));
    used.clear();
    return histogram;
}

template <class Number>
Spreader<Number>::Spreader(const StateGraph& graph, std::size_t payoff, Tallies& tallies)
    : graph_(graph),
      tallies_(tallies),
      first_chances_(graph.arcs().size(), nothing),
      shares_(graph.size()) {
    std::unordered_map<std::uint64_t, Tally> known;
    for (std::size_t arc = 0; arc < graph.arcs().size(); ++arc) {
        const Value paid = graph.pay(arc, payoff);
        const auto [entry, is_new] = known.try_emplace(paid.bits());
        if (is_new) entry->second = tallies.of(to_rational(paid));
        pays_.push_back(entry->second);
    }
}

template <class Number>
Spread<Number> Spreader<Number>::run(Route route, Budget& budget) {
    route_ = route;
    budget_ = &budget;
    loop_work_left_ = loop_work + 100 * static_cast<std::int64_t>(graph_.edges());
    histograms_.assign(1, {{Tallies::zero, Number(1)}});
    extra_shares_.clear();
    result_ = {};

    FlatVector<Node> order;
    FlatVector<std::uint32_t> sizes;
    Components(graph_.size())
        .search(
            StateGraph::root, [&](Node node) { return targets(node); }, every_edge,
            [&](std::span<const Node> nodes, std::uint32_t /*layer*/) {
                order.append(nodes);
                sizes.push_back(static_cast<std::uint32_t>(nodes.size()));
            });
    std::ranges::reverse(order);
    send(StateGraph::root, unit, Tallies::zero, Number(1));
    const Node* next = order.begin();
    for (const std::uint32_t size : sizes | std::views::reverse) {
        if (size > 1 || std::ranges::count(targets(*next), *next) > 0) {
            pass_through_loop({next, size});
        } else if (*next >= StateGraph::root) {
            pass_through(*next);
        }
        next += size;
    }
    for (const auto& [tally, mass] : empty_out(StateGraph::ended)) ended_.add(tally, mass);
    result_.masses = ended_.take();
    return std::move(result_);
}

template <class Number>
std::uint32_t Spreader<Number>::only_option(Node node) const {
    return route_.dials.empty() || route_.dials[node] == nothing
               ? nothing
               : route_.settings[route_.dials[node]];
}

template <class Number>
std::span<const Node> Spreader<Number>::targets(Node node) const {
    const std::uint32_t only = only_option(node);
    return only == nothing ? graph_.targets(node) : graph_.targets(node).subspan(only, 1);
}

// Valid until the next call.
template <class Number>
const Number* Spreader<Number>::chances(const Shape& shape) {
    std::uint32_t& first = first_chances_[shape.first_arc];
    if (first == nothing) {
        first = static_cast<std::uint32_t>(chances_.size());
        if (shape.is_choice) chances_.emplace_back(1);
        if (!shape.is_choice)
            add_chances(graph_.arcs().subspan(shape.first_arc, shape.arcs), chances_);
    }
    return &chances_[first];
}

template <class Number>
[[gnu::always_inline]] inline void Spreader<Number>::send(Node to, std::uint32_t histogram,
                                                          Tally shift, const Number& factor) {
    if (to == StateGraph::rejected) return;
    if (to == StateGraph::ended && histogram == unit) return ended_.add(shift, factor);
    Share& first = shares_[to];
    if (first.histogram == histogram && first.shift == shift) {
        first.factor += factor;
    } else if (first.histogram == nothing) {
        first = {histogram, shift, nothing, factor};
    } else {
        extra_shares_.push_back({histogram, shift, first.next, factor});
        first.next = static_cast<std::uint32_t>(extra_shares_.size() - 1);
    }
}

// All that has reached a node, which is then empty.
template <class Number>
Histogram<Number> Spreader<Number>::empty_out(Node node) {
    if (shares_[node].histogram == nothing) return {};
    std::vector<Share> shares{std::exchange(shares_[node], Share())};
    while (shares.back().next != nothing)
        shares.push_back(std::move(extra_shares_[shares.back().next]));
    const auto key = [](const Share& share) { return std::pair(share.histogram, share.shift); };
    std::ranges::stable_sort(shares, {}, key);
    for (std::size_t i = 0; i < shares.size(); ++i) {
        if (i + 1 < shares.size() && key(shares[i]) == key(shares[i + 1])) {
            shares[i + 1].factor += shares[i].factor;
            continue;
        }
        for (const auto& [tally, mass] : histograms_[shares[i].histogram]) {
            const Number part = mass * shares[i].factor;
            spend_on(*budget_, part);
            pile_.add(tallies_.sum(tally, shares[i].shift), part);
        }
    }
    return pile_.take();
}

template <class Number>
Spreader<Number>::Share Spreader<Number>::collect(Node node) {
    if (shares_[node].next == nothing) return std::exchange(shares_[node], Share());
    histograms_.push_back(empty_out(node));
    return {static_cast<std::uint32_t>(histograms_.size() - 1), Tallies::zero, nothing, Number(1)};
}

template <class Number>
void Spreader<Number>::pass_through(Node node) {
    if (shares_[node].histogram == nothing) return;
    const std::span<const Node> onward = targets(node);
    if (onward.empty()) {
        for (const auto& [tally, mass] : empty_out(node)) leave_in_tail(node, tally, mass);
        return;
    }
    const Share share = collect(node);
    const Shape& shape = graph_.shape(node);
    const Tally* const pays =
        &pays_[shape.first_arc + (only_option(node) == nothing ? 0 : only_option(node))];
    if (onward.size() == 1) {
        send(onward[0], share.histogram, tallies_.sum(share.shift, pays[0]), share.factor);
        return;
    }
    const Number* const odds = chances(shape);
    for (std::size_t i = 0; i < onward.size(); ++i) {
        const Number part = share.factor * odds[i];
        if constexpr (std::is_same_v<Number, Rational>) spend_on(*budget_, part);
        send(onward[i], share.histogram, tallies_.sum(share.shift, pays[i]), part);
    }
    budget_->spend(onward.size());
}

template <class Number>
void Spreader<Number>::pass_through_loop(std::span<const Node> nodes) {
    std::unordered_map<Node, std::uint32_t> row_of;
    for (const Node node : nodes) row_of.emplace(node, row_of.size());
    typename LoopFlow<Number>::Rows rows(nodes.size());
    bool leaves = false;
    bool pays = false;
    for (std::size_t row = 0; row < nodes.size(); ++row) {
        const Shape& shape = graph_.shape(nodes[row]);
        const std::uint32_t only = only_option(nodes[row]);
        const Number* const odds = chances(shape);
        for (const Node target : targets(nodes[row])) {
            const std::size_t option = rows[row].size();
            const Tally paid = pays_[shape.first_arc + (only == nothing ? option : only)];
            const auto inside = row_of.find(target);
            rows[row].push_back({inside == row_of.end() ? nodes.size() + target : inside->second,
                                 paid, odds[option]});
            leaves = leaves || inside == row_of.end();
            pays = pays || paid != Tallies::zero;
        }
    }
    if (!leaves) return stay_for_ever(nodes, pays);

    LoopFlow<Number> flow(std::move(rows), tallies_, *budget_, loop_work_left_);
    for (std::size_t row = 0; row < nodes.size(); ++row)
        for (const auto& [tally, mass] : empty_out(nodes[row])) flow.add(row, tally, mass);
    // What leaves is gathered first, since it comes in very many small parts.
    std::map<std::pair<Node, Tally>, Number> left;
    flow.run([&](Node to, Tally tally, const Number& mass) { left[{to, tally}] += mass; },
             [&](std::uint32_t row, Tally tally, const Number& mass) {
                 leave_in_tail(nodes[row], tally, mass);
             });
    for (const auto& [key, mass] : left) send(key.first, unit, key.second, mass);
}

// A play that never ends pays the limit of what it has paid.
template <class Number>
void Spreader<Number>::stay_for_ever(std::span<const Node> nodes, bool pays) {
    for (const Node node : nodes) {
        const Tally kept = tallies_.of(to_rational(graph_.shape(node).total));
        for (const auto& [tally, mass] : empty_out(node))
            pays ? leave_in_tail(node, tally, mass) : ended_.add(tallies_.sum(tally, kept), mass);
    }
}

template <class Number>
void Spreader<Number>::leave_in_tail(Node node, Tally tally, const Number& mass) {
    const Game& game = graph_.game();
    Interval ahead = game.site(graph_.state(node)).pay_ahead;
    if (game.keeps_total)
        ahead = graph_.targets(node).empty() ? Interval{-infinity, infinity}
                                             : ahead + to_interval(graph_.shape(node).total);
    result_.tail += mass;
    result_.tail_lies = hull_of(result_.tail_lies, tallies_.bounds(tally) + ahead);
}

template class Spreader<Chance>;
template class Spreader<Rational>;

}  // namespace oddsmith
