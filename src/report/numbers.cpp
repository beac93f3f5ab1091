#include "report/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "number/big_float.hpp"
#include "support/option_names.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t longest_short_fraction = 30;
constexpr int bound_digits = 13;
constexpr int digits_in_a_double = 15;

// Whole digits are never traded for an exponent until there are too many to read.
std::string rounded(const BigFloat& number, int digits, mpfr_rnd_t way) {
    if (mpfr_inf_p(number.get()) != 0) return number.sign() > 0 ? "infinity" : "-infinity";
    if (number.is_nan()) return "undefined";
    if (number.sign() == 0) return "0";

    const bool is_readable = std::fabs(number.to_double(MPFR_RNDZ)) < 1e15;
    std::string text = printed(number.get(), digits, way);
    while (is_readable && text.find("e+") != std::string::npos)
        text = printed(number.get(), ++digits, way);
    for (std::size_t at = std::min(text.find_first_of(".e"), text.size());
         at > 3 && std::isdigit(text[at - 4]) != 0; at -= 3)
        text.insert(at - 3, ",");
    return text;
}

std::string at_least(double bound, int digits) {
    return rounded(BigFloat(bound), digits, MPFR_RNDD);
}

std::string at_most(double bound, int digits) {
    return rounded(BigFloat(bound), digits, MPFR_RNDU);
}

std::string percentage_rounded(double bound, mpfr_rnd_t way) {
    if (bound <= 0 || bound >= 1) return bound <= 0 ? "0%" : "100%";
    const Rational percent = Rational(bound) * 100;
    if (bound < 0.001) return rounded(BigFloat(percent, way), 3, way) + "%";
    const double hundredths = way == MPFR_RNDD ? floor_of(Rational(percent * 100)).get_d()
                                               : -floor_of(Rational(percent * -100)).get_d();
    return hundredths == 10'000 ? "100%" : fmt::format("{:.2f}%", hundredths / 100);
}

// Enough digits to show the first two of the interval's width.
int digits_for(Interval bounds) {
    if (bounds.is_point() || !bounds.is_bounded()) return 10;
    return std::clamp(static_cast<int>(std::floor(std::log10(bounds.magnitude())) -
                                       std::floor(std::log10(bounds.width()))) +
                          3,
                      3, bound_digits);
}

}  // namespace

std::string_view name_of(Guarantee guarantee) {
    constexpr std::array<std::string_view, 4> names{"exact", "bounds", "estimate", "approximate"};
    return names.at(static_cast<std::size_t>(guarantee));
}

std::string printed(mpfr_srcptr number, int digits, mpfr_rnd_t way) {
    if (mpfr_zero_p(number) != 0) return "0";
    // fmt gives the same text far sooner, but only for a double, and only to the nearest.
    if (const double near = mpfr_get_d(number, way);
        way == MPFR_RNDN && mpfr_number_p(number) != 0 && mpfr_cmp_d(number, near) == 0)
        return fmt::format("{:.{}g}", near, digits);
    std::array<char, 64> buffer{};
    mpfr_snprintf(buffer.data(), buffer.size(), "%.*R*g", digits, way, number);
    return buffer.data();
}

std::string decimal(double number, int digits) {
    return rounded(BigFloat(number), digits, MPFR_RNDN);
}

std::string decimal(const Rational& number, int digits) {
    const bool is_ordinary = bit_size(number) < 1000 && digits <= digits_in_a_double;
    return is_ordinary ? decimal(to_double(number), digits)
                       : rounded(BigFloat(number, MPFR_RNDN), digits, MPFR_RNDN);
}

std::string distinct_decimal(const Rational& number, int digits) {
    std::string text = decimal(number, digits);
    const Integer whole = round_half_even(number);
    if (number == whole || text != decimal(Rational(whole), digits) ||
        text.find('e') != std::string::npos)
        return text;
    return (abs(number - whole) > Rational(1, 1000) ? "about "
            : number < whole                        ? "just under "
                                                    : "just over ") +
           text;
}

std::string percentage(double probability) {
    if (probability <= 0 || probability >= 1) return probability <= 0 ? "0%" : "100%";
    if (probability < 0.001) return decimal(100 * probability, 3) + "%";
    return probability > 0.9999 ? "over 99.99%" : fmt::format("{:.2f}%", 100 * probability);
}

std::string percentages_around(Interval probability) {
    return "between " + percentage_rounded(probability.low, MPFR_RNDD) + " and " +
           percentage_rounded(probability.high, MPFR_RNDU);
}

std::string exact_text(const Quantity& quantity) {
    if (quantity.exact) return quantity.exact->get_str();
    return quantity.bounds.low > 0 ? "inf" : "-inf";
}

std::string short_text(const Quantity& quantity) {
    const Interval bounds = quantity.bounds;
    if (quantity.exact) return distinct_decimal(*quantity.exact);
    if (quantity.has_likely_error())
        return decimal(quantity.approx, std::min(10, digits_for(bounds)));
    if (quantity.guarantee == Guarantee::approximate) return decimal(quantity.approx, 7);
    if (bounds == Interval{-infinity, infinity} && quantity.guarantee == Guarantee::bounds)
        return "unknown";
    if (quantity.guarantee == Guarantee::estimate)
        return decimal(quantity.approx, digits_for(bounds));
    if (bounds.is_infinite()) return decimal(bounds.low);
    if (is_tight(bounds))
        return decimal(bounds.low <= 0 && 0 <= bounds.high ? 0 : quantity.approx,
                       std::min(10, digits_for(bounds)));
    if (bounds.high == infinity) return "at least " + at_least(bounds.low, 10);
    if (bounds.low == -infinity) return "at most " + at_most(bounds.high, 10);
    return fmt::format("between {} and {}", at_least(bounds.low, digits_for(bounds)),
                       at_most(bounds.high, digits_for(bounds)));
}

double largest_regret(const std::vector<Quantity>& values) {
    return std::ranges::max(values, {}, &Quantity::regret).regret;
}

std::string regret_text(double regret) {
    return "nobody could gain more than " + at_most(regret, 2) + " by another strategy";
}

std::string guarantee_text(const Quantity& quantity, bool show_long_fractions) {
    const Interval bounds = quantity.bounds;
    if (quantity.guarantee == Guarantee::exact) {
        if (!quantity.exact) return "exact";
        const std::string fraction = exact_text(quantity);
        if (is_whole(*quantity.exact) && abs(*quantity.exact) < 1e15) return "exact";
        return fraction.size() <= longest_short_fraction || show_long_fractions
                   ? "exactly " + fraction
                   : "rounded from an exact fraction, which " OPTION("exact") " shows";
    }
    if (quantity.has_likely_error())
        return "approximate; the error should be under " +
               at_most(std::max(bounds.width() / 2, 1e-12), 1);
    if (quantity.guarantee == Guarantee::approximate)
        return "approximate; " + regret_text(quantity.regret);
    if (bounds == Interval{-infinity, infinity} && quantity.guarantee == Guarantee::bounds)
        return "no bound was found";
    if (quantity.guarantee == Guarantee::estimate) {
        if (!bounds.is_bounded()) return "an estimate, with no interval";
        return fmt::format("an estimate; 95% interval {} to {}",
                           decimal(bounds.low, digits_for(bounds)),
                           decimal(bounds.high, digits_for(bounds)));
    }
    if (!is_tight(bounds))
        return bounds.is_bounded() ? "proved" : "proved; no bound is known on the other side";
    return fmt::format("proved to lie between {} and {}", at_least(bounds.low, bound_digits),
                       at_most(bounds.high, bound_digits));
}

}  // namespace oddsmith
