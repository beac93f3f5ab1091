// What a question settles before the rules are compiled.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "number/rational.hpp"

namespace oddsmith {

struct Setting {
    std::string name;
    std::string expression;
    std::string origin;  // what messages call the expression
};

struct StrategyChoice {
    std::string name;
    std::optional<int> player;  // everyone, if absent
};

struct CompileOptions {
    std::vector<Setting> settings;
    std::vector<StrategyChoice> strategies;

    // Keeps this player's running total in the state, and pays it all at the end.
    std::optional<int> total_of;

    // Totals from here up are all the same to the aim.
    std::optional<Rational> enough;

    bool keep_records = false;
};

}  // namespace oddsmith
