// A named tuple is a function that makes a plain tuple, and a field is a position in one.
#pragma once

#include "rules/syntax/tree.hpp"

namespace oddsmith {

// Each field is a name, with its default if it has one.
Stmt named_tuple(std::string name, Span span, std::vector<Expr> fields);

// Rewrites `Name = namedtuple(...)`, `item.field` and `item._replace(...)`.
void expand_named_tuples(Block& file);

}  // namespace oddsmith
