// Finds a game's rules: among those built into the program, or in a file.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "game/files.hpp"
#include "support/bundled_file.hpp"

namespace oddsmith {

// In order of name. The build makes this from games/.
std::span<const BundledFile> bundled_games();

struct GameText {
    std::string name;
    std::string text;
};

// A bundled game's name, or else a path. Throws InputError if it is neither.
GameText load_game(const std::string& name_or_path, Files& files);

}  // namespace oddsmith
