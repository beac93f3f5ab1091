// Sorting values into those that some tests cannot tell apart. A plan is a tuple of tests, or None
// to tell all values apart. A value's truth is always tested.
#pragma once

#include <optional>

#include "rules/primitives/primitive.hpp"

namespace oddsmith {

bool can_be_test(const Primitive& primitive);

// The value stands for each operand that is absent, and the result is tested by the plan `then`.
Value encode_test(Heap& heap, const Primitive& primitive,
                  const std::vector<std::optional<Value>>& operands, Value then);

// Puts in each item's place the first that looks like it.
std::vector<Value> look_alikes(Heap& heap, Values items, Value plan);

}  // namespace oddsmith
