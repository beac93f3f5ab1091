// Solves one strongly connected component of a Markov decision process, given its exits' values.
//
// Each maximal end component with no rewards is collapsed to one unknown, with an action that stays
// in it. An end component with a positive mean payoff gives plus infinity, and a state that cannot
// almost surely escape those with a negative one gets minus infinity. One with rewards but a mean
// of zero has no limit, and is refused. The remaining Bellman equations have one solution.
//
// Against an opponent, play must be sure to leave, so an infinity can only come from outside.
#pragma once

#include "solve/equation_writer.hpp"

namespace oddsmith {

class ComponentSolver {
public:
    ComponentSolver(ValueFunction& values, const std::vector<bool>& dropped,
                    ResourceMonitor& monitor)
        : values_(values), writer_(values, dropped), monitor_(monitor), pacer_(monitor) {}

    // Sets the bounds and the picks. If `precisely`, those of an earlier pass are narrowed beyond
    // what one pass in doubles can prove.
    void bound(std::span<const Node> nodes, bool precisely);

    // For nodes that have finite bounds. Sets the exact values and the picks.
    void solve(std::span<const Node> nodes, Budget& budget);

private:
    class Subproblem;

    bool settle_infinities(const Subproblem& subproblem, bool precisely);
    bool settle_forced_infinities(const Subproblem& subproblem, bool precisely);
    Policy find_gaining_components(const Subproblem& subproblem,
                                   const MaximalEndComponents& end_components);
    Enclosure enclose(const Subproblem& subproblem, bool precisely);
    std::optional<std::vector<double>> near_values(const Subproblem& subproblem) const;
    Enclosure refine(const Subproblem& subproblem, const std::vector<double>& near);
    Enclosure alternate(const Subproblem& subproblem, ValueIteration iteration,
                        const std::vector<double>& offsets);
    Enclosure iterate_policies(const Subproblem& subproblem, const Policy& preferred,
                               unsigned& bits, Budget budget);
    void set_picks(const Subproblem& subproblem, const ActionMask& good);
    void set_picks_for_gain(const Subproblem& subproblem, const Policy& policy);
    [[noreturn]] void refuse_loop(const Subproblem& subproblem, const Equations& equations,
                                  const MaximalEndComponents& end_components) const;

    ValueFunction& values_;
    EquationWriter writer_;
    ResourceMonitor& monitor_;
    Pacer pacer_;
};

}  // namespace oddsmith
