// An answer in all its forms at once, for a program that will keep it.
#pragma once

#include "ask/arguments.hpp"

namespace oddsmith {

struct Forms {
    std::string text;
    std::string json;
    std::optional<std::string> csv;  // a whole strategy must be asked for with --csv
    std::string html;
    std::optional<std::string> svg;
    std::optional<std::string> saved;  // a team's plan, or a best reply's script
};

// This writes any files that are named.
Forms forms_for(const Invocation& asked);

}  // namespace oddsmith
