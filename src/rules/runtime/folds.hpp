// Whether a fold of some values gives the same result in whatever order they come.
#pragma once

#include "rules/runtime/value.hpp"

namespace oddsmith {

// What is done with the values.
enum class Fold : std::uint8_t {
    picks,    // they are counted, or one is drawn at random
    tests,    // any() and all(), which may leave early
    adds,     // sum(); lowering sees to a class with its own __radd__
    gathers,  // a set or a bag, which keeps the first of equal values
    ranks,    // min(), max() and sorted(), for which the first wins a tie
};

bool is_orderless(Fold fold, Values values);

}  // namespace oddsmith
