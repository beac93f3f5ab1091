// Random numbers cut small, so that one word serves a whole clue.
#pragma once

#include <array>

#include "number/random.hpp"

namespace oddsmith::jeopardy {

class Luck {
public:
    static constexpr int normal_bits = 12;

    explicit Luck(RandomStream& random) : bits_(random.next()) {}

    // Together these may take 64 bits.
    std::uint32_t take(int bits) {
        const auto taken = static_cast<std::uint32_t>(bits_ & ((std::uint64_t{1} << bits) - 1));
        bits_ >>= bits;
        return taken;
    }
    float uniform(int bits) {
        return static_cast<float>(take(bits)) / static_cast<float>(1 << bits);
    }
    float normal() { return quantiles_[take(normal_bits)]; }

private:
    using Quantiles = std::array<float, 1 << normal_bits>;
    static const Quantiles& quantiles();

    std::uint64_t bits_;
    const Quantiles& quantiles_ = quantiles();
};

}  // namespace oddsmith::jeopardy
