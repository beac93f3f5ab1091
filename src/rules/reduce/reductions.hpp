// The reductions, which rewrite optimized code so that it has fewer states and the same answers.
// Each applies only where the code proves it right. docs/methods.md explains them.
#pragma once

#include <array>

#include "rules/reduce/reducer.hpp"

namespace oddsmith {

void split_records(Reducer& reducer);        // entries.cpp
void total_pools_at_once(Reducer& reducer);  // pools.cpp
void pay_in_advance(Reducer& reducer);       // counters.cpp
void discount(Reducer& reducer);             // discounting.cpp
void saturate(Reducer& reducer);             // saturation.cpp
void merge_look_alikes(Reducer& reducer);    // look_alikes.cpp
void merge_unmarked(Reducer& reducer);       // marks.cpp
void summarise(Reducer& reducer);            // summaries.cpp
void swap_labels(Reducer& reducer);          // labels.cpp
void find_pools(Reducer& reducer);           // pools.cpp
void find_hands(Reducer& reducer);           // pools.cpp
void find_whole_deals(Reducer& reducer);     // whole_deals.cpp

// For a game with choices; see CompileOptions::deck_tests.
DeckTests find_deck_tests(Reducer& reducer);  // look_alikes.cpp
void merge_decks(Reducer& reducer);           // look_alikes.cpp

void note_late_draws(Reducer& reducer, std::size_t line);

struct ReductionStep {
    unsigned reduction;
    void (*apply)(Reducer&);
};

// In order, since each may clear the way for those below it.
inline constexpr std::array reduction_steps{
    ReductionStep{reduction::entries, split_records},
    ReductionStep{reduction::pools, total_pools_at_once},
    ReductionStep{reduction::counters, pay_in_advance},
    ReductionStep{reduction::discounting, discount},
    ReductionStep{reduction::saturation, saturate},
    ReductionStep{reduction::look_alikes, merge_look_alikes},
    ReductionStep{reduction::look_alikes, merge_unmarked},
    ReductionStep{reduction::summaries, summarise},
    ReductionStep{reduction::labels, swap_labels},
    ReductionStep{reduction::pools, find_pools},
    ReductionStep{reduction::pools, find_hands},
    ReductionStep{reduction::pools, find_whole_deals},
};

}  // namespace oddsmith
