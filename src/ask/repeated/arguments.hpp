// The commands for repeated games.
#pragma once

#include <functional>

#include "ask/arguments.hpp"
#include "ask/flags.hpp"
#include "ask/repeated/request.hpp"

namespace oddsmith::repeated {

// Gives what reads the files that were named, once the flags are parsed. That throws InputError.
std::function<void()> add_commands(CLI::App& app, Invocation& asked, Files& files);

}  // namespace oddsmith::repeated
