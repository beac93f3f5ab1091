// The flags of `chase`.
#pragma once

#include "cli/flags.hpp"

namespace oddsmith {

void add_chase(CLI::App& app, Invocation& asked);

}  // namespace oddsmith
