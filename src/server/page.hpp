#pragma once

#include "game/library.hpp"

namespace oddsmith {

// By their paths in an address. The build makes this from web/.
std::span<const BundledFile> page_files();

}  // namespace oddsmith
