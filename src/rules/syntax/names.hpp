// Which names a piece of a file assigns, and which it reads.
#pragma once

#include "rules/syntax/tree.hpp"

namespace oddsmith {

// Empty for all but a comprehension or a lambda.
Names own_variables_of(const Expr& expr);

// Neither looks inside definitions, or counts those.
Names names_assigned_in(const Block& block);
Names names_used_in(const Block& block);

// Whether the top level of a file gives that name a meaning of its own.
bool defines(const Block& file, std::string_view name);

}  // namespace oddsmith
