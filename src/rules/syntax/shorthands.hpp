// Rewrites what Python can say in several ways into the one way that the compiler knows.
#pragma once

#include "rules/syntax/tree.hpp"

namespace oddsmith {

// `map` and `filter` become generators, a named lambda becomes a function, and what is imported
// goes by its plain name.
void expand_shorthands(Block& file);

}  // namespace oddsmith
