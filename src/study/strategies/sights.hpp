// What a player has seen, as it is shown to a person and as a person types it.

#pragma once

#include "game/perfect_recall.hpp"
#include "game/tree.hpp"

namespace oddsmith {

struct Sight {
    std::optional<std::string> choice;  // if it is a pick
    int chooser = 0;
    Literal value;

    // As a strategy has it.
    Literal as_seen() const {
        return choice ? Literal{.kind = Kind::tuple,
                                .items = {literal_of_text(*choice), literal_of(Rational(chooser)),
                                          value}}
                      : value;
    }
};

using Sights = std::vector<Sight>;

Sights sights_at(const Tree& tree, Tree::Index set);

Sights sights_in(const PerfectRecallView& game, Memory memory);

// A tree with no nodes, and an information set for each of the memories.
Tree tree_of_sets(const PerfectRecallView& game, const std::vector<Memory>& memories);

// The order in which they are listed: the shorter first, and then by value.
bool is_listed_before(const Sights& a, const Sights& b);

// "2, open=bet"
std::string sights_text(const Sights& sights);
// "options=[0, 2], take=0, options=[0, 3]", for where the options alone tell two sets apart.
std::string sights_with_options(const Tree& tree, Tree::Index set);
// "answer after 2, open=bet"
std::string set_text(const std::string& choice, const Sights& seen);
std::string set_text(const Tree& tree, Tree::Index set);

// Without what a person would leave out or vary: quotes, brackets and spacing.
std::vector<std::string> tokens_of(const std::string& text);

struct SetWanted {
    std::optional<std::string> seen;
    std::optional<std::string> choice;
    std::optional<std::size_t> player;
    std::optional<std::size_t> line;
    bool takes_nearest = false;
};

// The information set that a person means. Throws InputError, with those that come nearest.
Tree::Index find_set(const Tree& tree, const SetWanted& wanted);

}  // namespace oddsmith
