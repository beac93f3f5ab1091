// A file that the build puts into the program; see cmake/bundle.cmake.
#pragma once

#include <string_view>

namespace oddsmith {

struct BundledFile {
    std::string_view name;
    std::string_view text;
};

}  // namespace oddsmith
