// Which names a piece of a file assigns, and which it reads.
#pragma once

#include "rules/syntax/tree.hpp"

namespace oddsmith {

// Empty for all but a comprehension or a lambda.
Names own_variables_of(const Expr& expr);

// Neither looks inside definitions, or counts those.
Names names_assigned_in(const Block& block);
Names names_used_in(const Block& block);

// Its global variables and its functions.
Names names_defined_by(const Block& file);

}  // namespace oddsmith
