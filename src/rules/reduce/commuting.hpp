// Whether the turns of a loop commute, so that the order of its items cannot be told.
#pragma once

#include "rules/reduce/reducer.hpp"

namespace oddsmith {

// A loop whose turns could come in any order, but for the order of what it adds to some lists or
// dicts.
struct CommutativeLoop {
    Address head;
    Address exit;
    bool is_idempotent;  // a second turn on an equal item does nothing, as in any() and all()
    std::vector<Register> sinks;
    std::vector<Register> own_sinks;  // those that have no other name
};

// Given the address of the step that reads the loop's item.
std::optional<CommutativeLoop> commutative_loop(Reducer& reducer, Address read);

}  // namespace oddsmith
