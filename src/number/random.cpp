#include "number/random.hpp"

#include <Random123/philox.h>

#include <algorithm>

namespace oddsmith {

std::uint64_t RandomStream::next() {
    if (drawn_ % block_.size() == 0) {
        const auto block = r123::Philox4x64()({{drawn_, stream_, 0, 0}}, {{seed_, 0}});
        std::copy(block.begin(), block.end(), block_.begin());
    }
    return block_[drawn_++ % block_.size()];
}

}  // namespace oddsmith
