// A utility function: an expression in `x`. Its values are exact where they can be, and otherwise
// lie within bounds from MPFR's correctly rounded functions.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "number/quantity.hpp"
#include "rules/syntax/tree.hpp"

namespace oddsmith {

class Utility {
public:
    // Throws InputError, with the place, unless the text is such an expression.
    explicit Utility(const std::string& text);

    // Throws InputError where the function has no value.
    Quantity at(const Rational& x) const;

    // Holds its value at every point of the interval.
    Interval over(Interval x) const;

    // Bounds on a sure payoff whose utility lies within these, if one can be found.
    std::optional<Quantity> certainty_equivalent(const Quantity& utility) const;

private:
    std::shared_ptr<Source> source_;
    Expr expr_;
};

}  // namespace oddsmith
