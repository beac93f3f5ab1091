// What the code of a loop says about it.
#pragma once

#include "rules/reduce/reducer.hpp"

namespace oddsmith {

// A loop whose turns could come in any order, but for the order of what it adds to some lists or
// dicts.
struct CommutativeLoop {
    Address exit;
    std::vector<Register> sinks;
    std::vector<Register> own_sinks;  // those that have no other name
};

// Given the address of the step that reads the loop's item.
std::optional<CommutativeLoop> commutative_loop(Reducer& reducer, Address read);

// If an operand is a counter plus a constant, the counter and that constant. Given types, what is
// added may be any count, for which the offset is 0.
std::pair<Register, std::int64_t> offset_of(const Ir& ir, Register operand, Address at,
                                            const Types* types = nullptr);

// Whether an operation reads or changes a list at a position that has just been drawn from all of
// its own, and that serves for nothing else.
bool is_at_random_position(Reducer& reducer, Address at);

// Whether an operation only adds a whole positive constant to its target.
bool is_increment(const Ir& ir, Address at);

}  // namespace oddsmith
