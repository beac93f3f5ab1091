// Reads the values of flags. Each function throws InputError, naming the flag, at a bad one.
#pragma once

#include <cstdint>
#include <string>

#include "rules/lower/options.hpp"

namespace oddsmith {

std::uint64_t count_in(const std::string& flag, const std::string& text,
                       std::uint64_t least);  // "1,000", "1e6"
double seconds_in(const std::string& text);
double positive_number_in(const std::string& flag, const std::string& text,
                          const std::string& example);
std::uint64_t bytes_in(const std::string& text);  // "500M", "1.5 GB"
Setting setting_in(const std::string& flag, const std::string& text);
void check_is_svg(const std::string& path);
StrategyChoice strategy_in(const std::string& text);

}  // namespace oddsmith
