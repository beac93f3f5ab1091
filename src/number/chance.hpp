// Proven bounds on a number that is not negative. Knowing the sign makes each operation a few
// instructions: the result is simply moved outwards by more than it can have been rounded.
#pragma once

#include "number/interval.hpp"

namespace oddsmith {

class Chance {
public:
    Chance() = default;  // zero
    explicit Chance(int whole) : ends_(ends_of(Interval::point(whole))) {}

    // From a double within 2 units in the last place, or one that has underflowed.
    static Chance near(double chance) {
        return chance == 1 ? Chance(Ends{1 - 0x1p-51, 1}) : outwards(Ends{chance, chance}, 0x1p-50);
    }

    Interval bounds() const { return {ends_[0], ends_[1]}; }
    bool is_zero() const { return ends_[1] == 0; }

    Chance operator*(Chance other) const { return outwards(ends_ * other.ends_, 0x1p-52); }
    Chance& operator+=(Chance other) {
        ends_ = (ends_ + other.ends_) * Ends{1 - 0x1p-52, 1 + 0x1p-52};
        return *this;
    }

    // For a part of the whole.
    Chance& operator/=(Chance whole) {
        const Interval share = divided_by(bounds(), whole.bounds());
        ends_ = Ends{share.low, std::min(share.high, 1.0)};
        return *this;
    }

private:
    explicit Chance(Ends ends) : ends_(ends) {}

    // The added term covers underflow, and keeps the sums clear of it.
    static Chance outwards(Ends ends, double error) {
        return Chance(
            greater_of(ends * Ends{1 - error, 1 + error} + Ends{-0x1p-500, 0x1p-500}, Ends{0, 0}));
    }

    Ends ends_{0, 0};
};

// So that one algorithm can work in either.
inline bool is_zero(Chance chance) { return chance.is_zero(); }
inline bool is_zero(const Rational& chance) { return sgn(chance) == 0; }
inline double roughly(Chance chance) { return chance.bounds().high; }
inline double roughly(const Rational& chance) { return chance.get_d(); }

}  // namespace oddsmith
