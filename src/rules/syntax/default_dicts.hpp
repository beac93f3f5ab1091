// A defaultdict is a plain dict, whose items are read with `setdefault` under its own name.
#pragma once

#include "rules/syntax/tree.hpp"

namespace oddsmith {

void expand_default_dicts(Block& file);

}  // namespace oddsmith
