// A game in extensive form: nodes, branches and information sets.
//
// Nodes with the same future, at which each player has the same history, may be shared. So the tree
// is stored as a directed acyclic graph.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/payoff_table.hpp"
#include "rules/machine/program.hpp"
#include "rules/runtime/literal.hpp"
#include "support/resource_monitor.hpp"

namespace oddsmith {

struct Tree {
    using Index = std::uint32_t;

    struct Node {
        Index set = nothing;  // `nothing` for chance
        Index action_set = 0;
        Index first_branch = 0;
        Index branches = 0;
    };
    struct Branch {
        Index target = nothing;  // `nothing` if the game ends
        Index pay = 0;
        Index probability = 0;
    };
    // An information set. It is numbered after its player's earlier sets on any path to it.
    struct Set {
        int player = 0;
        Index name = 0;
        Index action_set = 0;
        Index seen = nothing;  // the last observation
        std::size_t line = 0;
    };
    struct Observation {
        Index earlier = nothing;
        Index choice = nothing;  // its name, if what was seen is a pick
        int chooser = 0;
        Index value = 0;
        Index offer = nothing;  // the options that the player was offered just before it
    };

    std::string title;
    std::string remark;  // on how its file was read
    int players = 1;
    std::vector<std::string> player_names;

    std::vector<Node> nodes;  // the first has one branch, which starts the game
    std::vector<Branch> branches;
    std::vector<Index> order;  // of the nodes, each before all that it leads to
    std::vector<Set> sets;
    std::vector<Observation> observations;

    // What the indexes above refer to.
    std::vector<Literal> literals{Literal()};
    std::vector<std::vector<Index>> action_sets{{0}};
    std::vector<std::vector<Index>> offers;
    std::vector<Payoffs> pays;  // the first is all zero
    std::vector<Rational> probabilities{1};

    std::span<const Branch> branches_of(Index node) const {
        return std::span(branches).subspan(nodes[node].first_branch, nodes[node].branches);
    }
    std::size_t moves_at(Index set) const { return action_sets[sets[set].action_set].size(); }
    const Literal& move_at(Index set, std::size_t option) const {
        return literals[action_sets[sets[set].action_set][option]];
    }

    Index add_node(Index set, Index action_set);
    Index add_label(const std::string& text);
    // Blank and repeated labels are told apart by their numbers.
    Index add_action_set(const std::vector<std::string>& labels);
};

// A tree with only its first node and the zero payoff.
Tree empty_tree(int players);

// The extensive form of a table: the players move in turn, each knowing nothing. Strategies without
// labels are numbered.
Tree tree_of(PayoffTable table, std::vector<std::vector<std::string>> labels,
             ResourceMonitor& monitor);

// An information set that violates perfect recall, if there is one.
std::optional<Tree::Index> forgetful_set(const Tree& tree);

// Throws InputError, saying that `purpose` needs it, unless every player has perfect recall.
void check_recall(const Tree& tree, std::string_view purpose);

// The constant-sum test: the total of these players' payoffs, if it is the same in every play.
std::optional<Rational> constant_total(const Tree& tree, std::span<const int> players);

// How many nodes and leaves the tree has when nothing is shared. It is a double, as it may be vast.
double written_size(const Tree& tree);

}  // namespace oddsmith
