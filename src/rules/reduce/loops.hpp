// What the code of a loop says about its counter, and the positions that it reads.
#pragma once

#include "rules/reduce/reducer.hpp"

namespace oddsmith {

// If an operand is a counter plus a constant, the counter and that constant. Given types, what is
// added may be any count, for which the offset is 0.
std::pair<Register, std::int64_t> offset_of(const Ir& ir, Register operand, Address at,
                                            const Types* types = nullptr);

// The same for `(counter + constant) % size`, where the counter stays below the size.
std::optional<std::pair<Register, std::int64_t>> ring_offset_of(Reducer& reducer, Register operand,
                                                                Address at);

// Whether an operation reads or changes a list at a position that has just been drawn from all of
// its own, and that serves for nothing else.
bool is_at_random_position(Reducer& reducer, Address at);

// Whether an operation only adds a whole positive constant to its target.
bool is_increment(const Ir& ir, Address at);

}  // namespace oddsmith
