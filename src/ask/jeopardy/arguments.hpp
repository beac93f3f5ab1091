// Reads the command line after `jeopardy`.
#pragma once

#include "ask/arguments.hpp"

namespace oddsmith::jeopardy {

// Throws InputError.
Invocation read_arguments(std::vector<std::string> arguments, Files& files);
Term grammar();

}  // namespace oddsmith::jeopardy
