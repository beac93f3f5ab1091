// Values as text.
#pragma once

#include <string>

#include "rules/runtime/value.hpp"

namespace oddsmith {

// As it would be written in a game. Fractions are decimals where a short one is exact.
std::string written(Value value);

// As `written`, but a string has no quotes.
std::string plain(Value value);

// As `written`, cut short for a message.
std::string brief(Value value);

// As Python's repr() has it, for anything but a number.
std::string written_for_python(Value value);

// "a list", "None"
std::string type_name(Value value);

}  // namespace oddsmith
