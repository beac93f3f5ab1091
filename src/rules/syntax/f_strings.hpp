// Splits an f-string into plain text and replacement fields.
#pragma once

#include "rules/syntax/lexer.hpp"
#include "rules/syntax/tree.hpp"

namespace oddsmith {

void add_format_parts(const Token& token, std::vector<Expr>& parts);

}  // namespace oddsmith
