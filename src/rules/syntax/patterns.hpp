// Desugars the patterns of a `match` statement into boolean expressions.
#pragma once

#include "rules/syntax/tree.hpp"

namespace oddsmith {

// Takes a pattern that was read as an expression. Gives the condition that the subject fits it,
// which also assigns the names that it captures.
Expr fits_pattern(const Expr& subject, const Expr& pattern);

}  // namespace oddsmith
