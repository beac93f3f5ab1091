// The flags of `chase`.
#pragma once

#include "ask/flags.hpp"

namespace oddsmith {

void add_chase(CLI::App& app, Invocation& asked);

}  // namespace oddsmith
