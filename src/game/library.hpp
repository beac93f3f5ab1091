// Finds a game's rules: among those built into the program, or in a file.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace oddsmith {

struct BundledFile {
    std::string_view name;
    std::string_view text;
};

// In order of name. The build makes this from games/.
std::span<const BundledFile> bundled_games();

struct GameText {
    std::string name;
    std::string text;
};

// A bundled game's name, or else a path. Throws InputError if it is neither.
GameText load_game(const std::string& name_or_path);

// It stops soon after `most` bytes. Throws InputError.
std::string read_file(const std::string& path, std::size_t most);

}  // namespace oddsmith
