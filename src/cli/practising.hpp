// The dialogue of `play`: reads moves from standard input.
#pragma once

#include "cli/arguments.hpp"

namespace oddsmith {

void practise(const Invocation& asked, const std::function<void(const std::string&)>& say);

}  // namespace oddsmith
