# A script that writes every file in `folder` into the source file `output`.

file(GLOB_RECURSE names RELATIVE "${folder}" "${folder}/*")
foreach(name IN LISTS names)
    file(READ "${folder}/${name}" digits HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" escapes "${digits}")
    string(APPEND entries "    {\"/${name}\", \"${escapes}\"sv},\n")
endforeach()
file(WRITE "${output}" "#include \"server/page.hpp\"

namespace oddsmith {

using namespace std::literals;

static constexpr BundledFile files[] = {
${entries}};

std::span<const BundledFile> page_files() { return files; }

}  // namespace oddsmith
")
