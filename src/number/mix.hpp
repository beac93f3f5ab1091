// A way to pick among options at random. Its chances are fractions that total exactly 1.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "number/rational.hpp"

namespace oddsmith {

struct Mix {
    struct Share {
        std::uint32_t option;
        Rational chance;  // above 0

        friend bool operator==(const Share&, const Share&) = default;
    };

    std::vector<Share> shares;  // by option
    bool is_exact = true;       // if not, it is only close to the mix that was looked for

    static Mix pure(std::size_t option) { return {{{static_cast<std::uint32_t>(option), 1}}}; }
    // In proportion to the positive weights. If there are none, the first option.
    static Mix from_weights(std::span<const Rational> weights);
    // The same from doubles. Each chance is the simplest fraction within the tolerance if one is
    // given, and is otherwise a double too.
    static Mix near(std::span<const double> weights, double tolerance = 0);

    Rational chance_of(std::size_t option) const;
    std::uint32_t likeliest() const;

    friend bool operator==(const Mix&, const Mix&) = default;
};

using Mixes = std::vector<Mix>;

bool is_pure(const Mixes& mixes);

}  // namespace oddsmith
