// Reads a tournament's format: one row for each stage.

#pragma once

#include "game/library.hpp"
#include "jeopardy/tournament/bracket.hpp"

namespace oddsmith::jeopardy {

// `asked` is a bundled format's name or a path. By default it is the first bundled one for so many
// players. Throws InputError, with the place.
Format format_for(const std::optional<std::string>& asked, std::size_t players, Files& files);

}  // namespace oddsmith::jeopardy
