#include "number/interval.hpp"

#include "number/big_float.hpp"

namespace oddsmith {
namespace {

double below(double number) { return std::nextafter(number, -infinity); }
double above(double number) { return std::nextafter(number, infinity); }

}  // namespace

Interval Interval::around(const Rational& number) {
    if (number.get_den() == 1 && number.get_num().fits_sint_p())
        return point(number.get_num().get_d());
    const auto is_double = [](const Integer& part) {
        return mpz_sizeinbase(part.get_mpz_t(), 2) <= std::numeric_limits<double>::digits;
    };
    if (is_double(number.get_num()) && is_double(number.get_den())) {
        // The remainder of a rounded quotient is itself a double, so its sign is exact.
        const double top = number.get_num().get_d();
        const double bottom = number.get_den().get_d();
        const double nearest = top / bottom;
        const double excess = std::fma(nearest, bottom, -top);
        return {excess > 0 ? below(nearest) : nearest, excess < 0 ? above(nearest) : nearest};
    }
    const auto rounded = [&](mpfr_rnd_t way) {
        return BigFloat(number, way, BigFloat::double_precision).to_double(way);
    };
    const double low = rounded(MPFR_RNDD);
    // No double is a fraction whose denominator has an odd factor.
    const bool is_between = std::isfinite(low) && mpz_popcount(number.get_den_mpz_t()) > 1;
    return {low, is_between ? above(low) : rounded(MPFR_RNDU)};
}

bool Interval::contains(const Rational& number) const {
    const Interval tight = around(number);
    return low <= tight.low && tight.high <= high;
}

Interval operator*(Interval a, Interval b) {
    Interval product{infinity, -infinity};
    for (const double x : {a.low, a.high}) {
        for (const double y : {b.low, b.high}) {
            const bool is_exact = x == 0 || y == 0;
            product =
                hull_of(product, is_exact ? Interval() : Interval{below(x * y), above(x * y)});
        }
    }
    return product;
}

Interval square_of(Interval a) {
    const Interval size{std::max({0.0, a.low, -a.high}), a.magnitude()};
    return greater_of(size * size, {});
}

Interval square_root_of(Interval a) {
    return {a.low > 0 ? below(std::sqrt(a.low)) : 0, a.high > 0 ? above(std::sqrt(a.high)) : 0};
}

Interval scaled_by(Interval amount, Interval probability) {
    if (amount.is_infinite() || probability == Interval::point(1)) return amount;
    return {amount.low >= 0 ? std::max(0.0, below(amount.low * probability.low))
                            : below(amount.low * probability.high),
            amount.high <= 0 ? std::min(0.0, above(amount.high * probability.low))
                             : above(amount.high * probability.high)};
}

Interval divided_by(Interval amount, Interval probability) {
    if (amount.is_infinite() || probability == Interval::point(1)) return amount;
    const double least = std::fabs(probability.low);
    return {amount.low >= 0 ? std::max(0.0, below(amount.low / probability.high))
                            : below(amount.low / least),
            amount.high <= 0 ? std::min(0.0, above(amount.high / probability.high))
                             : above(amount.high / least)};
}

Interval WeightedMean::result_near_overflow(Ends sum, Ends least, Ends most, double count) {
    if (least[1] == -infinity) return Interval::point(-infinity);
    if (most[0] == infinity) return Interval::point(infinity);
    Interval bounds{least[0], most[1]};
    // If all the terms have one sign, the magnitude of their sum is the sum of their magnitudes.
    const auto error = [&](double total, double largest) {
        return std::fabs(total) * 0x1.01p-53 * (count + 8) + (std::fabs(largest) + 1) * 0x1p-1050;
    };
    if (least[0] >= 0 && std::isfinite(sum[0]))
        bounds.low = std::max(bounds.low, sum[0] - error(sum[0], most[0]));
    if (most[1] <= 0 && std::isfinite(sum[1]))
        bounds.high = std::min(bounds.high, sum[1] + error(sum[1], least[1]));
    return bounds;
}

}  // namespace oddsmith
