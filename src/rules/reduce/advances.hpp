// What a user would call a counter at a choice, so that advice can add back what it holds.
#pragma once

#include "rules/reduce/hoisting.hpp"

namespace oddsmith {

// A field has a name through each variable that holds its instance. There is none if the name
// could as well mean something else.
std::vector<std::string> names_at(Address stop, Countable counted, const Ir& ir,
                                  const Analysis& facts);

}  // namespace oddsmith
