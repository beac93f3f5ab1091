// How much the order of a loop matters.
#pragma once

#include <optional>

#include "rules/runtime/folds.hpp"
#include "rules/syntax/tree.hpp"

namespace oddsmith {

// By default, the order is kept.
struct Order {
    bool takes_sets = false;
    std::optional<Fold> fold;       // if there is one, a face-down list may stay so
    const Expr* mapping = nullptr;  // the comprehension that makes the fold's items from the loop's

    static Order of(Fold fold) { return {true, fold}; }
};

}  // namespace oddsmith
