# Writes a source file in which `function`, declared in `header`, gives the name and text of every
# file that matches a pattern. Changing one of the files configures again.
function(bundle_files function header pattern)
    file(GLOB paths CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${pattern}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
    set(entries "")
    foreach(path IN LISTS paths)
        get_filename_component(name "${path}" NAME_WLE)
        file(READ "${path}" text_of_${name})
        list(APPEND names "${name}")
    endforeach()
    list(SORT names)
    foreach(name IN LISTS names)
        string(APPEND entries "    {\"${name}\", R\"bundled(${text_of_${name}})bundled\"},\n")
    endforeach()
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${function}.cpp" @ONLY CONTENT [[
#include "@header@"

namespace oddsmith {

static constexpr BundledFile files[] = {
@entries@};

std::span<const BundledFile> @function@() { return files; }

}  // namespace oddsmith
]])
endfunction()
