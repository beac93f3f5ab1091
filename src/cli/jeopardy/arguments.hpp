// Reads the command line after `jeopardy`.
#pragma once

#include "cli/arguments.hpp"

namespace oddsmith::jeopardy {

// Throws InputError.
Invocation read_arguments(std::vector<std::string> arguments);

}  // namespace oddsmith::jeopardy
