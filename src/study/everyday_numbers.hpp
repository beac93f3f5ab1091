// Turns numbers as people write them into the rules language. Anything else is left as it is.
#pragma once

#include <string>

namespace oddsmith {

// One number: "$2,500", "2,500" or "60%".
std::string plain_number(const std::string& text);

// One or more, with commas between. "100,200" is two numbers; but a currency sign or a group such
// as ",000" shows that commas without spaces mark thousands. Throws InputError if that fails.
std::string plain_numbers(const std::string& text);

// As `plain_numbers`, but always a collection. "3..9" is a range.
std::string plain_values(const std::string& text);

}  // namespace oddsmith
