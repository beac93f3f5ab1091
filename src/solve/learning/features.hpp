// Sparse features of a position, taken from whatever values the rules keep: each item and number,
// counts and extremes of collections, and n-tuples along the lines of a grid.
//
// A key depends only on names and contents, so it means the same in any compilation of the rules.
// Saved strategies rely on that: a change to any key needs a new version of their format.
#pragma once

#include <array>
#include <string_view>

#include "game/perfect_recall.hpp"
#include "solve/learning/board.hpp"

namespace oddsmith::learning {

struct Feature {
    std::uint64_t key;
    float amount;
    std::uint32_t collection = 0;  // names the variable, if this is about what lies inside one
};
using Features = FlatVector<Feature>;

// These add to the features.
void describe_variable(std::string_view name, Value value, Features& into);
// One player's half of a pair. Side 0 is that of the player whose turn it is.
void describe_side(std::string_view name, std::size_t side, Value value, Features& into);
void describe_board(std::string_view name, const Board& board, Features& into);
void describe_rows(std::string_view name, Values rows, bool in_reverse, Features& into);
void describe_site(const Site& site, Features& into);
void describe_mover(Mover mover, int player, Features& into);
// How open the outcome is.
void describe_turn(const Turn& turn, bool names_outcomes, Features& into);
// All that a player has seen, and nothing else.
void describe_history(const PerfectRecallView& game, Memory memory, Features& into);
void describe_option(Value name, int player, Value option, Features& into);

// Names an information set: in full, and then by just the draws seen and the last two moves.
using SetKeys = std::array<std::uint64_t, 2>;
SetKeys keys_of_history(const PerfectRecallView& game, Memory memory, std::uint64_t offer);
SetKeys keys_of_features(std::span<const Feature> features, std::uint64_t offer);
std::uint64_t key_of_offer(Value name, int player, Values options);

}  // namespace oddsmith::learning
