// Summaries: one value to stand for all the lists, strings or dicts that the rules cannot tell
// apart.
#pragma once

#include <limits>
#include <vector>

#include "rules/runtime/heap.hpp"

namespace oddsmith {

// What must be kept. Adding more at the end of a summary gives a summary of the longer sequence.
struct Summary {
    static constexpr std::uint32_t all = std::numeric_limits<std::uint32_t>::max();

    bool multiset = false;  // how many of each item
    bool members = false;   // which items
    bool sum = false;
    bool joins = false;         // its items are read as the letters of one string
    std::uint32_t length = 0;   // up to this
    std::uint32_t prefix = 0;   // so many items from the start
    std::uint32_t skipped = 0;  // but not these first ones
    std::uint32_t suffix = 0;
    std::uint32_t top = 0;  // so many of the greatest
    std::uint32_t bottom = 0;
    std::vector<Value> counted;  // how many of each of these
    std::vector<Value> sought;   // whether each of these is there; in a string, as a substring

    // Whether it ends with each of these, now or later. They go with no more than a length and a
    // suffix.
    std::vector<Value> endings;

    bool operator==(const Summary&) const = default;

    // As a constant of the program.
    Value encoded(Heap& heap) const;
    static Summary decoded(Value plan);
};

// The items of the summary, or of a dict in the order of its keys.
std::vector<Value> summary_of(Heap& heap, const Object& whole, const Summary& kept);

// Sorts items, or a dict's entries. It leaves them alone if any two that differ could tie.
void put_in_standard_order(std::span<Value> items, bool are_pairs);

}  // namespace oddsmith
