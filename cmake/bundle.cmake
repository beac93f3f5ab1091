# Writes a source file that holds every game in games/. Changing a game configures again.
function(bundle_games output)
    file(GLOB games CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/games/*.game")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${games})
    list(TRANSFORM games REPLACE "^.*/(.*)\\.game$" "\\1" OUTPUT_VARIABLE names)
    list(SORT names)
    set(entries "")
    foreach(name IN LISTS names)
        file(READ "${PROJECT_SOURCE_DIR}/games/${name}.game" text)
        string(APPEND entries "    {\"${name}\", R\"game(${text})game\"},\n")
    endforeach()
    file(CONFIGURE OUTPUT "${output}" @ONLY CONTENT [[
#include "game/library.hpp"

namespace oddsmith {

static constexpr BundledGame games[] = {
@entries@};

std::span<const BundledGame> bundled_games() { return games; }

}  // namespace oddsmith
]])
endfunction()
