// What a game may take from the modules `random`, `operator` and `string`, in the language's own
// terms.
#pragma once

#include <optional>

#include "rules/syntax/tree.hpp"

namespace oddsmith {

// Whether the module's members go by their full names, such as "random.choice".
bool keeps_its_name(std::string_view module);
bool can_be_borrowed(const std::string& full_name);

// For a name, a call, or `random.random() < p`, whose parts have their full names.
std::optional<Expr> borrowed(const Expr& expr);

}  // namespace oddsmith
