// What is said to a person who is practising.
#pragma once

#include "study/practice.hpp"

namespace oddsmith {

std::string opening_text(const Practice& practice, std::uint64_t seed);
std::string as_text(const Subject& subject, const Happening& happening);
std::string as_text(const Decision& decision);
std::string hint_text(const Subject& subject, const Decision& decision);
std::string as_text(const Subject& subject, const Mark& mark);
std::string as_text(const Subject& subject, const Scorecard& card);

}  // namespace oddsmith
