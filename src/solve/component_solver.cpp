#include "solve/component_solver.hpp"

#include <algorithm>
#include <set>

#include "graph/tracing.hpp"
#include "support/assert.hpp"

namespace oddsmith {
namespace {

using Facts = Equations::ActionFacts;

constexpr std::uint64_t first_sweeps = 1000;
constexpr std::uint64_t terms_per_unit = 50;  // terms swept in the time of one unit of a Budget
constexpr unsigned first_bits = 256;
constexpr double widest_to_refine = 1e-6;  // a refinement about squares a relative width

std::uint32_t pick_for(const Facts& facts) {
    return facts.option == Facts::all_outcomes ? 0 : facts.option;
}

// If no step inside has a reward, each value lies between the least and greatest values of the
// exits.
std::optional<Interval> range_of_exits(const Equations& equations, const ValueFunction& values) {
    Interval range{infinity, -infinity};
    const auto include = [&](Interval exit) { range = hull_of(range, exit); };
    for (Action action = 0; action < equations.actions(); ++action) {
        const Facts& facts = equations.facts[action];
        if (facts.gains || facts.loses) return std::nullopt;
        if (!facts.leaves) continue;
        std::span<const Equations::Term> terms = equations.terms_of(action);
        if (terms.empty()) include(equations.constants[action]);
        for (std::uint32_t option = 0;
             !equations.terms_of(action).empty() && option < values.graph.shape(facts.node).arcs;
             ++option) {
            if (!terms.empty() && terms[0].option == option) {
                terms = terms.subspan(1);
            } else {
                include(values.expectation(facts.node, option));
            }
        }
    }
    return range;
}

}  // namespace

// The Bellman equations of some nodes, both plain and with the `idle` maximal end components, those
// with no rewards, collapsed.
class ComponentSolver::Subproblem {
public:
    Subproblem(std::span<const Node> members, EquationWriter& writer)
        : nodes(members), plain(writer.plain(members)), plain_structure(plain) {
        has_end_components = plain_structure.end_components(plain.all_actions()).exist;
        if (has_end_components && !plain.minimisers.empty()) throw MayStall();
        if (has_end_components) idle = plain_structure.end_components(plain.idle_actions());
        if (!idle.exist) return;
        collapsed_ = writer.collapsed(nodes, idle, unknowns_);
        collapsed_structure_.emplace(collapsed_);
    }
    Subproblem(const Subproblem&) = delete;
    Subproblem& operator=(const Subproblem&) = delete;
    ~Subproblem() = default;

    const Equations& equations() const { return structure().equations(); }
    const TransitionStructure& structure() const {
        return collapsed_structure_ ? *collapsed_structure_ : plain_structure;
    }
    Unknown unknown(std::size_t position) const {
        return idle.exist ? unknowns_[position] : static_cast<Unknown>(position);
    }

    // Maps actions of `equations()` to those of `plain`. The action that stays has no counterpart.
    ActionMask as_plain(const ActionMask& actions) const {
        if (!idle.exist) return actions;
        std::vector<std::pair<Node, std::uint32_t>> wanted;
        for (Action action = 0; action < collapsed_.actions(); ++action)
            if (actions[action])
                wanted.emplace_back(collapsed_.facts[action].node, collapsed_.facts[action].option);
        std::ranges::sort(wanted);
        return plain.actions_where([&](Action action) {
            return std::ranges::binary_search(
                wanted, std::pair(plain.facts[action].node, plain.facts[action].option));
        });
    }

    std::span<const Node> nodes;
    Equations plain;
    TransitionStructure plain_structure;
    bool has_end_components = false;
    MaximalEndComponents idle;

private:
    Equations collapsed_;
    std::optional<TransitionStructure> collapsed_structure_;
    std::vector<Unknown> unknowns_;
};

void ComponentSolver::bound(std::span<const Node> nodes, bool precisely) {
    ODDSMITH_ASSERT(!nodes.empty());
    const Subproblem subproblem(nodes, writer_);
    if (values_.has_opponent() ? settle_forced_infinities(subproblem, precisely)
                               : settle_infinities(subproblem, precisely))
        return;
    const std::optional<Interval> range = range_of_exits(subproblem.equations(), values_);
    Enclosure found = range && range->is_point()
                          ? Enclosure{std::vector(subproblem.equations().unknowns(), *range),
                                      subproblem.equations().all_actions()}
                          : enclose(subproblem, precisely);
    ODDSMITH_ASSERT(found.values.size() == subproblem.equations().unknowns());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Interval value = found.values[subproblem.unknown(i)];
        values_.bounds[nodes[i]] =
            range ? Interval{std::max(value.low, range->low), std::min(value.high, range->high)}
                  : value;
    }
    set_picks(subproblem, found.good);
}

void ComponentSolver::solve(std::span<const Node> nodes, Budget& budget) {
    budget.spend(32 * nodes.size());
    const Subproblem subproblem(nodes, writer_);
    const Equations& equations = subproblem.equations();
    Policy preferred(equations.unknowns(), nothing);
    for (Action action = 0; action < equations.actions(); ++action) {
        const Facts& facts = equations.facts[action];
        if (facts.option == Facts::all_outcomes || facts.option == values_.picks[facts.node])
            preferred[facts.owner] = action;
    }
    Policy policy(equations.unknowns(), nothing);
    subproblem.structure().lead_out(policy, equations.all_actions(), preferred);
    if (std::ranges::find(policy, nothing) != policy.end())
        throw InternalError("a state with a finite value has no way out");
    const std::optional<ExactSolution> found = solve_exactly(
        subproblem.structure(), writer_.coefficients(equations, true, budget), policy, budget);
    if (!found) throw InternalError("a loop that was proved to lose turned out to gain");
    for (std::size_t i = 0; i < nodes.size(); ++i)
        values_.set_exact(nodes[i], found->values[subproblem.unknown(i)]);
    set_picks(subproblem, found->good);
}

// Finds the infinite values. Returns whether there are any, in which case the other nodes have been
// bounded too.
bool ComponentSolver::settle_infinities(const Subproblem& subproblem, bool precisely) {
    const Equations& equations = subproblem.equations();
    const TransitionStructure& structure = subproblem.structure();
    Policy gaining(equations.unknowns(), nothing);
    if (subproblem.has_end_components && std::ranges::any_of(equations.facts, &Facts::gains))
        gaining =
            find_gaining_components(subproblem, structure.end_components(equations.all_actions()));
    for (Action action = 0; action < equations.actions(); ++action) {
        Action& chosen = gaining[equations.facts[action].owner];
        if (equations.constants[action].low == infinity && chosen == nothing) chosen = action;
    }
    const bool can_gain =
        std::ranges::any_of(gaining, [](Action action) { return action != nothing; });
    const bool has_dead_end =
        std::ranges::adjacent_find(equations.first_action) != equations.first_action.end();
    if (!can_gain && !subproblem.has_end_components && !has_dead_end) return false;

    const Policy safe = structure.surely_lead_out(gaining);
    const bool all_are_safe = std::ranges::find(safe, nothing) == safe.end();
    if (can_gain) {
        if (!all_are_safe) throw BothInfinities();
        structure.attract(gaining, equations.all_actions());

        for (const Node node : subproblem.nodes) values_.bounds[node] = Interval::point(infinity);
        set_picks_for_gain(subproblem, gaining);
        return true;
    }
    if (all_are_safe) return false;
    std::vector<Node> rest;
    for (std::size_t i = 0; i < subproblem.nodes.size(); ++i) {
        if (safe[subproblem.unknown(i)] != nothing) rest.push_back(subproblem.nodes[i]);
        values_.bounds[subproblem.nodes[i]] = Interval::point(-infinity);
        values_.picks[subproblem.nodes[i]] = 0;
    }
    if (!rest.empty()) bound(rest, precisely);
    return true;
}

// The same against an opponent, who steers towards minus infinity and away from plus infinity.
bool ComponentSolver::settle_forced_infinities(const Subproblem& subproblem, bool precisely) {
    const auto gaining = subproblem.plain_structure.force_infinity(false);
    const auto losing = subproblem.plain_structure.force_infinity(true);
    if (gaining.empty() && losing.empty()) return false;
    if (!gaining.empty() && !losing.empty()) throw BothInfinities();

    std::vector<Node> rest(subproblem.nodes.begin(), subproblem.nodes.end());
    for (const auto& [unknown, action] : losing.empty() ? gaining : losing) {
        const Node node = std::exchange(rest[unknown], nothing);
        values_.bounds[node] = Interval::point(losing.empty() ? infinity : -infinity);
        values_.picks[node] = action == nothing ? 0 : pick_for(subproblem.plain.facts[action]);
    }
    std::erase(rest, nothing);
    if (!rest.empty()) bound(rest, precisely);
    return true;
}

// A policy that stays in some end components with a positive mean payoff, and is `nothing`
// elsewhere.
Policy ComponentSolver::find_gaining_components(const Subproblem& subproblem,
                                                const MaximalEndComponents& end_components) {
    const Equations& equations = subproblem.equations();
    Policy gaining(equations.unknowns(), nothing);
    const ActionMask may_gain = equations.actions_where([&](Action action) {
        return end_components.inside[action] && equations.facts[action].gains;
    });
    if (std::ranges::find(may_gain, true) == may_gain.end()) return gaining;

    const MaximalEndComponents never_losing = subproblem.structure().end_components(
        equations.actions_where([&](Action action) { return !equations.facts[action].loses; }));
    if (never_losing.exist) {
        for (Action action = equations.actions(); action-- > 0;)
            if (never_losing.inside[action] && may_gain[action])
                gaining[equations.facts[action].owner] = action;
        subproblem.structure().attract(gaining, never_losing.inside);
        return gaining;
    }

    // With an action that quits for zero, the values are finite only if no end component gains.
    const Equations closed = EquationWriter::closed(equations, end_components.inside);
    if (ValueIteration(closed, pacer_).run(first_sweeps)) return gaining;
    const TransitionStructure structure(closed);
    Policy policy(closed.first_action.begin(), closed.first_action.end() - 1);
    Budget budget(Budget::unlimited, monitor_);
    if (const auto found =
            solve_exactly(structure, writer_.coefficients(closed, true, budget), policy, budget)) {
        const MaximalEndComponents even = structure.end_components(found->good);
        if (even.exist) refuse_loop(subproblem, closed, even);
        return gaining;
    }
    const MaximalEndComponents endless = structure.end_components(closed.actions_in(policy));
    for (Action action = 0; action < equations.actions(); ++action) {
        const Facts& facts = equations.facts[action];
        const Facts& chosen = closed.facts[policy[facts.owner]];
        if (endless.group[facts.owner] != nothing && chosen.node == facts.node &&
            chosen.option == facts.option)
            gaining[facts.owner] = action;
    }
    return gaining;
}

// The lower bounds of an earlier pass, if they are near enough for one refinement to finish.
std::optional<std::vector<double>> ComponentSolver::near_values(
    const Subproblem& subproblem) const {
    std::vector<double> lows(subproblem.equations().unknowns());
    double largest = 0;
    double widest = 0;
    for (std::size_t i = 0; i < subproblem.nodes.size(); ++i) {
        const Interval known = values_.bounds[subproblem.nodes[i]];
        if (!known.is_bounded()) return std::nullopt;
        lows[subproblem.unknown(i)] = known.low;
        largest = std::max(largest, known.magnitude());
        widest = std::max(widest, known.width());
    }
    return widest <= widest_to_refine * largest ? std::optional(std::move(lows)) : std::nullopt;
}

// Iterative refinement: the same equations for what is left beyond `near`. Their constants are
// worked out in fractions, so rounding is then in proportion to that remainder.
Enclosure ComponentSolver::refine(const Subproblem& subproblem, const std::vector<double>& near) {
    Equations rest = subproblem.equations();
    Budget budget(Budget::unlimited, monitor_);
    const Coefficients coefficients = writer_.coefficients(rest, false, budget);
    for (Action action = 0; action < rest.actions(); ++action) {
        Rational shift = -near[rest.facts[action].owner];
        for (const std::uint32_t term : rest.term_numbers(action))
            shift += coefficients.probabilities[term] * near[rest.terms[term].unknown];
        rest.constants[action] = {Interval::around(coefficients.lows[action] + shift).low,
                                  Interval::around(coefficients.highs[action] + shift).high};
        budget.spend(8 + rest.terms_of(action).size());
    }
    return alternate(subproblem, ValueIteration(rest, pacer_, 0), near);
}

Enclosure ComponentSolver::enclose(const Subproblem& subproblem, bool precisely) {
    const Equations& equations = subproblem.equations();
    if (!precisely) return alternate(subproblem, ValueIteration(equations, pacer_), {});
    if (const auto near = near_values(subproblem)) return refine(subproblem, *near);
    ValueIteration seed(equations, pacer_);
    seed.run(first_sweeps);
    unsigned bits = first_bits;
    return iterate_policies(subproblem, seed.greedy(), bits, Budget(Budget::unlimited, monitor_));
}

// Value iteration suits large components, and policy iteration suits those that it finds too slow.
// They alternate, with the work doubling each round. `offsets` are added to what the first finds.
Enclosure ComponentSolver::alternate(const Subproblem& subproblem, ValueIteration iteration,
                                     const std::vector<double>& offsets) {
    const std::uint64_t size =
        subproblem.equations().terms.size() + subproblem.equations().actions();
    unsigned bits = first_bits;
    for (std::uint64_t sweeps = first_sweeps;; sweeps *= 2) {
        if (std::optional<Enclosure> found = iteration.run(sweeps)) {
            for (std::size_t i = 0; i < offsets.size(); ++i)
                found->values[i] = found->values[i] + Interval::point(offsets[i]);
            return std::move(*found);
        }
        try {
            return iterate_policies(subproblem, iteration.greedy(), bits,
                                    Budget(10'000 + sweeps * size / terms_per_unit, monitor_));
        } catch (const Budget::Spent&) {
            monitor_.check();
        }
    }
}

// Leaves `bits` at the precision that it had reached.
Enclosure ComponentSolver::iterate_policies(const Subproblem& subproblem, const Policy& preferred,
                                            unsigned& bits, Budget budget) {
    const Equations& equations = subproblem.equations();
    Policy policy(equations.unknowns(), nothing);
    subproblem.structure().lead_out(policy, equations.all_actions(), preferred);
    const Coefficients coefficients = writer_.coefficients(equations, false, budget);
    for (;; bits *= 2)
        if (auto found =
                enclose_precisely(subproblem.structure(), coefficients, policy, bits, budget))
            return std::move(*found);
}

// Picks the first good action, except where that would stay in an end component for ever and never
// collect the value.
void ComponentSolver::set_picks(const Subproblem& subproblem, const ActionMask& good) {
    ActionMask usable = subproblem.as_plain(good);
    if (subproblem.idle.exist)
        for (Action action = 0; action < usable.size(); ++action)
            usable[action] = usable[action] || subproblem.idle.inside[action];
    Policy first(subproblem.nodes.size(), nothing);
    for (Action action = subproblem.plain.actions(); action-- > 0;)
        if (usable[action]) first[subproblem.plain.facts[action].owner] = action;

    Policy policy(subproblem.nodes.size(), nothing);
    for (std::size_t i = 0; i < policy.size(); ++i) {
        const Action last = subproblem.equations().first_action[subproblem.unknown(i) + 1] - 1;
        if (good[last] && subproblem.equations().facts[last].option == Facts::stay)
            policy[i] = first[i];
    }
    subproblem.plain_structure.lead_out(policy, usable, first);
    for (std::size_t i = 0; i < policy.size(); ++i) {
        if (policy[i] == nothing) throw InternalError("no best move leads out of a loop");
        values_.picks[subproblem.nodes[i]] = pick_for(subproblem.plain.facts[policy[i]]);
    }
}

void ComponentSolver::set_picks_for_gain(const Subproblem& subproblem, const Policy& chosen) {
    const ActionMask taken = subproblem.as_plain(subproblem.equations().actions_in(chosen));
    Policy policy(subproblem.nodes.size(), nothing);
    for (Action action = 0; action < taken.size(); ++action)
        if (taken[action]) policy[subproblem.plain.facts[action].owner] = action;
    if (subproblem.idle.exist) subproblem.plain_structure.attract(policy, subproblem.idle.inside);
    for (Action action = 0; subproblem.idle.exist && action < taken.size(); ++action) {
        Action& own = policy[subproblem.plain.facts[action].owner];
        if (own == nothing && subproblem.idle.inside[action])
            own = action;  // staying is what gains
    }
    for (std::size_t i = 0; i < policy.size(); ++i)
        values_.picks[subproblem.nodes[i]] = pick_for(subproblem.plain.facts[policy[i]]);
}

void ComponentSolver::refuse_loop(const Subproblem& subproblem, const Equations& equations,
                                  const MaximalEndComponents& end_components) const {
    const StateGraph& graph = values_.graph;
    Action paying = 0;
    while (!end_components.inside[paying] || !equations.facts[paying].gains) ++paying;
    const Facts& facts = equations.facts[paying];
    const std::uint32_t option =
        std::ranges::find_if(equations.terms_of(paying), [&](const Equations::Term& term) {
            return values_.gains_and_loses(facts.node, term.option).first;
        })->option;
    std::set<Node> members;
    for (std::size_t i = 0; i < subproblem.nodes.size(); ++i)
        if (end_components.group[subproblem.unknown(i)] == end_components.group[facts.owner])
            members.insert(subproblem.nodes[i]);

    std::vector<Move> round = shortest_play(graph, graph.targets(facts.node)[option], facts.node,
                                            [&](Node node) { return members.contains(node); });
    round.insert(round.begin(),
                 {{graph.state(facts.node).begin(), graph.state(facts.node).end()}, option});
    InputError error(
        "this game can go on for ever while its total rises and falls, so what it pays has no "
        "limit",
        "limit the number of rounds, or the money that can be lost");
    error.moves = describe_moves(graph.game(), shortest_play(graph, StateGraph::root, facts.node,
                                                             [](Node) { return true; }));
    error.notes.emplace_back("the loop:");
    for (const std::string& move : describe_moves(graph.game(), round))
        error.notes.back() += "\n  " + move;
    throw InputError(error);
}

}  // namespace oddsmith
