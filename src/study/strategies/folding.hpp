// Compresses a table of positions into rules that a person can read: a decision tree over ranges.
//
// Variables that make no difference are dropped. The rest are split in some order, and neighbouring
// values are joined for as long as no two positions then disagree. The order with the fewest rules
// wins. Each rule is right wherever it applies, and those that best play never uses are left out.
#pragma once

#include "study/strategies/positions.hpp"

namespace oddsmith {

// An inclusive range of a variable's values.
struct Condition {
    std::string low;
    std::string high;
    bool is_any = true;
};

struct Rule {
    std::vector<Condition> conditions;  // one for each variable
    std::string move;                   // a value, a variable's name, "lowest" or "highest"
    std::size_t positions = 0;
    std::size_t with_ties = 0;
    std::size_t with_near_ties = 0;
};

struct FoldedChoice {
    std::string choice;
    std::size_t line = 0;
    std::optional<int> player;
    std::vector<std::string> variables;
    std::vector<Rule> rules;
    bool needs_best_play = false;  // every rule assumes best play so far
};

// If the table has only some positions, a range could cover one that it lacks, so no ranges are
// made.
FoldedChoice fold_positions(const PositionTable& table, Coverage coverage, const Reduced& reduced);

}  // namespace oddsmith
