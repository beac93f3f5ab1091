// Builds the extensive form of a game, by breadth-first search of its perfect-recall view. A
// player's history is their information set. On the way, it checks that no fixed strategy depends
// on what its player cannot know.

#pragma once

#include <mutex>
#include <unordered_map>

#include "game/perfect_recall.hpp"
#include "game/tree.hpp"
#include "graph/depth_first.hpp"

namespace oddsmith {

// Adds a view's values and observations to a tree, once each.
class TreeLabels {
public:
    TreeLabels(const PerfectRecallView& game, Tree& tree) : game_(game), tree_(tree) {}

    Tree::Index literal_for(Value kept);
    // Omits the offers of options, as a strategy's `seen` does.
    Tree::Index observation_for(Memory memory);

private:
    Tree::Index offer_at(Memory memory);

    const PerfectRecallView& game_;
    Tree& tree_;
    std::unordered_map<Observation, Tree::Index> offers_;
    std::unordered_map<std::uint64_t, Tree::Index> literals_;
    std::unordered_map<Memory, Tree::Index> observations_{{0, nothing}};
};

class Unfolding {
public:
    // The utility of a step's payment to one player. By default, and in a game that was given as a
    // tree, it is the payment itself.
    using Reward = std::function<Rational(Value paid, Outcome outcome, std::size_t payoff)>;

    // Whether nodes may be beliefs, which keep the strategies and their values but not the plays.
    enum class Merging { never, if_large, always };

    // The game is a PerfectRecallView, or was given as a tree. Throws HasCycles, naming `purpose`,
    // if play can return to a state.
    Unfolding(const Game& game, std::string_view purpose, ResourceMonitor& monitor,
              std::uint64_t most_positions = limits::tree_positions, const Reward& reward = {},
              Merging merging = Merging::never);

    const Tree& tree() const { return *tree_; }
    Tree::Index set_at(State state) const;  // any thread may ask

private:
    std::shared_ptr<const Tree> tree_;
    std::unique_ptr<InternTable> states_;
    // In their place, if the nodes are beliefs.
    std::unordered_map<Memory, Tree::Index> sets_;
    std::unique_ptr<PerfectRecallView::Walker> walker_;
    mutable std::mutex mutex_;
};

}  // namespace oddsmith
