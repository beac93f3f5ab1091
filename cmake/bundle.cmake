# Writes a source file that holds every game in games/. Changing a game configures again.
function(bundle_games output)
    file(GLOB games CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/games/*.game")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${games})
    set(entries "")
    foreach(game IN LISTS games)
        get_filename_component(name "${game}" NAME_WE)
        file(READ "${game}" text)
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
