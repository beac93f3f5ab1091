// Searches for a good cheat sheet, one rule at a time.
//
// After each new rule, every threshold and formula is nudged for as long as that gains, and rules
// are taken out in turn to see whether a better one takes their place. The work is counted and not
// timed, and the sheet for N rules grows out of that for one fewer, so more rules never do worse.
#pragma once

#include "study/sheet/sheet.hpp"

namespace oddsmith {

struct Rung {
    Sheet sheet;
    double value = 0;  // of the rewards, roughly
};

// Each sheet is better than the one before. If time runs out, it gives those found so far.
std::vector<Rung> search_for_sheets(const Course& course, const Topics& topics,
                                    const Course::Choose& best_play, std::size_t most_rules,
                                    Watch& watch);

std::size_t rule_count(const Sheet& sheet);

}  // namespace oddsmith
