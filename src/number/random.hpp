// Reproducible random numbers. A stream depends on its seed and its number alone, so work can be
// shared among any number of threads with the same result.
#pragma once

#include <array>
#include <cstdint>

namespace oddsmith {

class RandomStream {
public:
    RandomStream(std::uint64_t seed, std::uint64_t stream) : seed_(seed), stream_(stream) {}

    std::uint64_t next();

    // From 0 up to but not including 1, in steps of 2 ** -53.
    double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }

private:
    std::uint64_t seed_;
    std::uint64_t stream_;
    std::uint64_t drawn_ = 0;
    std::array<std::uint64_t, 4> block_{};
};

}  // namespace oddsmith
