// Picks a few from many.
#pragma once

#include <algorithm>
#include <vector>

namespace oddsmith {

// No more than `most` positions below `count`, evenly spaced, with the first and the last.
inline std::vector<std::size_t> spaced_among(std::size_t count, std::size_t most) {
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < std::min(count, most); ++i)
        positions.push_back(count <= most ? i : i * (count - 1) / (most - 1));
    return positions;
}

}  // namespace oddsmith
