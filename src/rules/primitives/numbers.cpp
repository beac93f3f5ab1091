// Built-in functions of numbers.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "rules/primitives/primitive.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/printing.hpp"
#include "rules/runtime/reals.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

Value absolute(Heap& heap, Values x) {
    if (x[0].is_infinite()) return Value::infinity(1);
    return sign_of(number_given(x[0], "abs()")) < 0 ? subtract_numbers(heap, {}, x[0])
                                                    : add_numbers(heap, {}, x[0]);
}

Value floor(Heap& heap, Values x) {
    return floor_divide_numbers(heap, number_given(x[0], "floor()"), Value::integer(1));
}

Value ceil(Heap& heap, Values x) {
    return subtract_numbers(
        heap, {}, floor_divide_numbers(heap, number_given(x[0], "ceil()"), Value::integer(-1)));
}

// Takes what Python does, but for prefixes.
Value integer_in_text(Heap& heap, Value string, int base) {
    std::string text = trimmed(plain(string));
    std::erase(text, '_');
    const std::size_t first_digit = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
    check_number_bits(static_cast<double>(text.size()));
    const auto is_plain = [](unsigned char c) { return c < 128 && std::isalnum(c) != 0; };
    Integer number;
    if (!std::ranges::all_of(text.substr(first_digit), is_plain) ||
        number.set_str(text.substr(first_digit), base) != 0)
        throw Fault(Raises::value_error, "int() cannot read " + brief(string));
    return make_number(heap, Rational(text.starts_with('-') ? -number : number));
}

Value truncated(Heap& heap, Values x) {
    if (x[0].is_unset()) return {};
    if (x[0].is_infinite()) throw Fault(Raises::overflow, "infinity is not a whole number");
    if (!x[1].is_unset()) {
        text_given(x[0]);
        const std::int64_t base = to_index(x[1], "a base");
        if (base < 2 || base > 36) throw Fault(Raises::value_error, "a base must be from 2 to 36");
        return integer_in_text(heap, x[0], static_cast<int>(base));
    }
    if (x[0].is(Kind::string)) return integer_in_text(heap, x[0], 10);
    return sign_of(number_given(x[0], "int()")) < 0 ? ceil(heap, x) : floor(heap, x);
}

// A decimal with an optional exponent.
Value decimal_in_text(Heap& heap, Value string) {
    std::string text = lower_case(trimmed(plain(string)));
    const int sign = text.starts_with('-') ? -1 : 1;
    const std::string word = text.substr(text.starts_with('+') || sign < 0 ? 1 : 0);
    if (word == "inf" || word == "infinity") return Value::infinity(sign);
    if (word == "nan") throw Fault("numbers here are exact, so there is no NaN", "use None");
    const std::size_t e = std::min(text.find('e'), text.size());
    Value exponent =
        e < text.size() ? integer_in_text(heap, heap.make_string(text.substr(e + 1)), 10) : Value();
    text.resize(e);
    if (const std::size_t point = text.find('.'); point != std::string::npos)
        exponent =
            subtract_numbers(heap, exponent, Value::count(text.erase(point, 1).size() - point));
    return multiply_numbers(heap, integer_in_text(heap, heap.make_string(text), 10),
                            raise_number(heap, Value::integer(10), exponent));
}

Value real(Heap& heap, Values x) {
    if (x[0].is_unset()) return {};
    if (x[0].is(Kind::string)) return decimal_in_text(heap, x[0]);
    return x[0].is_infinite() ? x[0] : add_numbers(heap, {}, number_given(x[0], "float()"));
}

Value round(Heap& heap, Values x) {
    if (is_unknown(x[0])) {
        const Value scale =
            raise_number(heap, Value::integer(10), x[1].is_number() ? x[1] : Value());
        const Value raised =
            add_numbers(heap, multiply_numbers(heap, x[0], scale), Value::fraction(1, 2));
        return divide_numbers(heap, floor(heap, std::array{raised}), scale);
    }
    constexpr std::array<std::int64_t, 7> scales{1, 10, 100, 1000, 10'000, 100'000, 1'000'000};
    const Value digits = x[1].is_unset() || x[1].is_none() ? Value() : x[1];
    if ((x[0].is_integer() || x[0].is_fraction()) && digits.is_integer() &&
        digits.bits() / 2 < scales.size()) {
        if (x[0].is_integer()) return x[0];
        const std::int64_t scale = scales[static_cast<std::size_t>(digits.as_integer())];
        const std::int64_t raised = 2 * x[0].numerator() * scale + x[0].denominator();
        std::int64_t nearest = floor_quotient(raised, 2 * x[0].denominator());
        if (raised % (2 * x[0].denominator()) == 0)
            nearest -= nearest & 1;  // a half goes to the even side
        return divide_numbers(heap, Value::integer(nearest), Value::integer(scale));
    }
    const Rational number = operand_of(number_given(x[0], "round()"));
    if (x[1].is_unset() || x[1].is_none())
        return make_number(heap, Rational(round_half_even(number)));
    to_index(x[1], "a number of digits");
    const Rational scale = to_rational(raise_number(heap, Value::integer(10), x[1]));
    return make_number(heap, Rational(round_half_even(number * scale) / scale));
}

Value divmod(Heap& heap, Values x) {
    for (const Value operand : x) number_given(operand, "divmod()");
    return heap.make(Kind::tuple, std::array{floor_divide_numbers(heap, x[0], x[1]),
                                             remainder_of_numbers(heap, x[0], x[1])});
}

std::uint64_t count_given(Value value, std::string_view function) {
    const std::int64_t count = to_index(value, fmt::format("an argument of {}()", function));
    if (count < 0)
        throw Fault(Raises::value_error,
                    fmt::format("{}() takes no negative numbers, but was given {}", function,
                                brief(value)));
    if (count == Value::largest_integer)
        throw Fault(fmt::format("{} is too large for {}()", brief(value), function));
    return static_cast<std::uint64_t>(count);
}

Value comb(Heap& heap, Values x) {
    const std::uint64_t n = count_given(x[0], "comb");
    const std::uint64_t k = count_given(x[1], "comb");
    if (k > n) return {};
    const auto fewer = static_cast<double>(std::min(k, n - k));
    check_number_bits(fewer * std::log2(static_cast<double>(n + 1) / (fewer + 1)));
    Integer ways;
    std::in_range<unsigned long>(n) ? mpz_bin_uiui(ways.get_mpz_t(), static_cast<unsigned long>(n),
                                                   static_cast<unsigned long>(k))
                                    : mpz_bin_ui(ways.get_mpz_t(), integer_of(n).get_mpz_t(),
                                                 static_cast<unsigned long>(fewer));
    return make_number(heap, Rational(ways));
}

Value factorial(Heap& heap, Values x) {
    const std::uint64_t n = count_given(x[0], "factorial");
    check_number_bits(static_cast<double>(n) * std::log2(static_cast<double>(n + 1) / 3));
    return make_number(heap, Rational(Integer::factorial(static_cast<unsigned long>(n))));
}

Value perm(Heap& heap, Values x) {
    const Value k = x[1].is_unset() || x[1].is_none() ? x[0] : x[1];
    const Value sets = comb(heap, std::array{x[0], k});
    return sets == Value() ? sets : multiply_numbers(heap, sets, factorial(heap, std::array{k}));
}

Value greatest_divisor(Heap& heap, Values x) {
    Integer common = 0;
    for (const Value number : x) common = gcd(common, whole_given(number, "an argument of gcd()"));
    return make_number(heap, Rational(common));
}

Value least_multiple(Heap& heap, Values x) {
    Value common = Value::integer(1);
    for (const Value number : x)
        common = make_number(heap, Rational(lcm(operand_of(common).get_num(),
                                                whole_given(number, "an argument of lcm()"))));
    return common;
}

Value whole_root(Heap& heap, Values x) {
    const Integer number = whole_given(x[0], "the argument of isqrt()");
    if (number < 0)
        throw Fault(Raises::value_error,
                    "isqrt() takes no negative numbers, but was given " + brief(x[0]));
    return make_number(heap, Rational(sqrt(number)));
}

template <bool OnlyOnes>
Value binary_digits(Heap& /*heap*/, Values x) {
    const Integer size = abs(whole_given(x[0], "what has bits"));
    if (size == 0) return {};
    return Value::count(OnlyOnes ? mpz_popcount(size.get_mpz_t())
                                 : mpz_sizeinbase(size.get_mpz_t(), 2));
}

Value square_root(Heap& heap, Values x) {
    return raise_number(heap, number_given(x[0], "sqrt()"), Value::fraction(1, 2));
}

Value fraction(Heap& heap, Values x) {
    if (x[0].is_unset()) return {};
    if (x[0].is(Kind::string) && x[1].is_unset()) {
        const std::vector<std::string> parts = split(plain(x[0]) + "/1", "/");
        return fraction(heap, std::array{decimal_in_text(heap, heap.make_string(parts[0])),
                                         decimal_in_text(heap, heap.make_string(parts[1]))});
    }
    return divide_numbers(heap, number_given(x[0], "Fraction()"),
                          x[1].is_unset() ? Value::integer(1) : number_given(x[1], "Fraction()"));
}

template <bool IsTop>
Value term_of(Heap& heap, Values x) {
    const Rational number = operand_of(number_given(x[0], "a fraction's term"));
    return make_number(heap, Rational(IsTop ? number.get_num() : number.get_den()));
}

constexpr std::array number_table{
    Primitive{".numerator", "self", term_of<true>, Typing::same_sign, 0, trait::attribute},
    Primitive{".denominator", "self", term_of<false>, Typing::fixed, may_be::count,
              trait::attribute},
    Primitive{"abs", "x", absolute, Typing::magnitude, 0, trait::probeable},
    Primitive{"floor", "x", floor, Typing::same_sign, 0, trait::probeable},
    Primitive{"ceil", "x", ceil, Typing::same_sign, 0, trait::probeable},
    Primitive{"float", "x?", real, Typing::same_sign, may_be::infinite, trait::probeable},
    Primitive{"int", "x? base?", truncated, Typing::same_sign, 0, trait::probeable},
    Primitive{"round", "number ndigits?", round, Typing::same_sign, 0, trait::probeable},
    Primitive{"divmod", "a b", divmod, Typing::numbers, may_be::tuple},
    Primitive{"comb", "n k", comb, Typing::fixed, may_be::count, trait::heavy},
    Primitive{"perm", "n k?", perm, Typing::fixed, may_be::count, trait::heavy},
    Primitive{"factorial", "n", factorial, Typing::fixed, may_be::count, trait::heavy},
    Primitive{"gcd", "*integers", greatest_divisor, Typing::fixed, may_be::count, trait::heavy},
    Primitive{"lcm", "*integers", least_multiple, Typing::fixed, may_be::count, trait::heavy},
    Primitive{"isqrt", "n", whole_root, Typing::fixed, may_be::count, trait::heavy},
    Primitive{".bit_count", "self", binary_digits<true>, Typing::fixed, may_be::count,
              trait::heavy},
    Primitive{".bit_length", "self", binary_digits<false>, Typing::fixed, may_be::count,
              trait::heavy},
    Primitive{"sqrt", "x", square_root, Typing::fixed, may_be::count, trait::heavy},
    Primitive{"Fraction", "numerator? denominator?", fraction, Typing::same_sign},
    Primitive{"bool", "^x?", [](Heap&, Values x) { return Value::boolean(is_true(x[0])); },
              Typing::fixed, may_be::truth, trait::safe},
};

}  // namespace

std::span<const Primitive> number_primitives() { return number_table; }

}  // namespace oddsmith
