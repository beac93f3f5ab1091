// The strategies that are built into the program.
#pragma once

#include <span>

#include "game/library.hpp"

namespace oddsmith {

// In order of name. The build makes these from the folders of strategies/.
std::span<const BundledFile> classic_strategies();
std::span<const BundledFile> strategies_of_1980();
std::span<const BundledFile> stochastic_strategies();

}  // namespace oddsmith
