// Values as Python's str(), repr() and format() give them.
#pragma once

#include <string>
#include <string_view>

#include "rules/runtime/value.hpp"

namespace oddsmith {

// A number that is not whole is written as the nearest float is.
std::string as_string(Value value);
std::string as_repr(Value value);

// By the format specification mini-language. Numbers are rounded exactly, halves to even.
std::string formatted(Value value, std::string_view specification);

}  // namespace oddsmith
