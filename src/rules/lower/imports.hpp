// What a game may import.
#pragma once

#include "rules/syntax/tree.hpp"

namespace oddsmith {

// Refuses a statement that imports anything else.
void check_import(const Stmt& stmt);

}  // namespace oddsmith
