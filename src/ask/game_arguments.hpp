// The commands about a game's rules, from `list` to `export`.
#pragma once

#include "ask/flags.hpp"

namespace oddsmith {

// Gives what reads the game that was named, once the flags are parsed. That throws InputError.
std::function<void()> add_game_commands(CLI::App& app, Invocation& asked, Files& files);

}  // namespace oddsmith
