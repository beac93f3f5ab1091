#include "game/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "game/formats/formats.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_missing(const fs::path& path) {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(path.has_parent_path() ? path.parent_path() : ".", ignored))
        if (entry.path().extension() == ".game" || is_table_or_tree(entry.path().string()))
            names.push_back((path.parent_path() / entry.path().filename()).string());
    std::ranges::sort(names);
    std::string hint = did_you_mean(path.string(), names);
    if (hint.empty()) hint = did_you_mean(path.string() + ".game", names);
    if (fs::exists(path.string() + ".game", ignored))
        hint = fmt::format("did you mean '{}.game'?", path.string());

    names.clear();
    for (const BundledFile& game : bundled_games()) names.emplace_back(game.name);
    if (hint.empty()) hint = did_you_mean(path.stem().string(), names);
    throw InputError(fmt::format("there is no {} '{}'",
                                 path.has_parent_path() || path.has_extension() ? "file" : "game",
                                 path.string()),
                     hint.empty() ? "'oddsmith list' shows the bundled games" : hint);
}

}  // namespace

GameText load_game(const std::string& name_or_path) {
    for (const BundledFile& game : bundled_games())
        if (game.name == name_or_path) return {name_or_path, std::string(game.text)};

    const fs::path path = name_or_path;
    std::error_code ignored;
    const fs::file_type type = fs::status(path, ignored).type();
    if (type == fs::file_type::not_found) refuse_missing(path);
    if (type == fs::file_type::directory)
        throw InputError(fmt::format("'{}' is a folder, not a game file", name_or_path));

    return {name_or_path,
            read_file(name_or_path, is_table_or_tree(name_or_path) ? limits::table_file_bytes
                                                                   : limits::file_bytes)};
}

std::string read_file(const std::string& path, std::size_t most) {
    std::ifstream file(path, std::ios::binary);

    std::string text;
    // Reading past the limit shows that there is too much.
    for (std::array<char, 1 << 16> piece{}; file && text.size() <= most;) {
        file.read(piece.data(), piece.size());
        text.append(piece.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (!file.is_open() || file.bad())
        throw InputError(
            fmt::format("cannot read '{}': {}", path, std::generic_category().message(errno)));

    return text;
}

}  // namespace oddsmith
