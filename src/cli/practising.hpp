// The dialogue of `play`: reads moves from standard input.
#pragma once

#include "ask/arguments.hpp"

namespace oddsmith {

void practise(const Invocation& asked, const std::function<void(const std::string&)>& say);

}  // namespace oddsmith
