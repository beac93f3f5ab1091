// Proven roots and least values of smooth functions, from 0 up to some limit.
#pragma once

#include <functional>

#include "pursuit/geometry.hpp"

namespace oddsmith::pursuit {

// Bounds on a function and its derivative, over all the arguments within some bounds.
struct Sloped {
    Number value;
    Number slope;
};
using Smooth = std::function<Sloped(const Number&)>;

// Where a rising function is 0, or the end of the range that is nearest to that.
Number root_of(const Number& limit, const Smooth& rising);

Number least_over(const Number& limit, const Smooth& function);

}  // namespace oddsmith::pursuit
