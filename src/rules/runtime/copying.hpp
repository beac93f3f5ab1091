// Deep copies.
#pragma once

#include "rules/runtime/heap.hpp"

namespace oddsmith {

// Parts that are shared stay shared if `keeps_sharing`. A face-down card stays the same card.
Value deep_copy(Heap& heap, Value value, bool keeps_sharing);

}  // namespace oddsmith
