// Rivals to try cheat sheets against, where something is hidden.
//
// An equilibrium alone will not do, since it makes many moves equally good that a watchful rival
// would punish. So the rivals start from it, and add their best reply to each sheet that is found.

#pragma once

#include "solve/trees/tree_solution.hpp"

namespace oddsmith {

class Sparring {
public:
    Sparring(const TreeSolution& solution, int seat, Watch& watch);

    // For the seat, its best reply to the rivals as they now are.
    Mixes mixes(State state) const;
    // Takes the option that a sheet plays at each of some information sets.
    void learn_from(std::span<const Tree::Index> sets, std::span<const std::uint32_t> options);

private:
    void add(const Profile& profile, double weight);

    const TreeSolution& solution_;
    const SequenceForm& form_;
    int seat_;
    Evaluator<double> evaluator_;
    Evaluator<double>::Plans weights_;  // of each sequence
    Profile profile_;
};

}  // namespace oddsmith
