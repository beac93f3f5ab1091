// Desugars the patterns of a `match` statement into boolean expressions.
#pragma once

#include "rules/syntax/tree.hpp"

namespace oddsmith {

// With a number after it, the property that gives a class's field for that position in a pattern.
inline constexpr const char* match_prefix = "_match_";

// Takes a pattern that was read as an expression. Gives the condition that the subject fits it,
// which also assigns the names that it captures.
Expr fits_pattern(const Expr& subject, const Expr& pattern);

}  // namespace oddsmith
