// Doubles that are to be printed and typed again.

#pragma once

#include <fmt/core.h>

#include <charconv>
#include <string>

namespace oddsmith {

// To so many significant digits. A number that would then overflow stays as it is.
inline double rounded_to_digits(double number, int digits) {
    const std::string text = fmt::format("{:.{}g}", number, digits);
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

}  // namespace oddsmith
