// Free-variable analysis: the names that a piece of syntax assigns, and those that it reads.
#pragma once

#include <map>

#include "rules/syntax/tree.hpp"

namespace oddsmith {

// The variables that a comprehension or a lambda binds. Empty for any other expression.
Names own_variables_of(const Expr& expr);

// The variables that one statement assigns, apart from its blocks. A definition's name is not one.
Names names_assigned_by(const Stmt& stmt);
Names names_assigned_in(const Block& block);

// What a block reads or calls, with what the definitions in it take from outside themselves.
Names names_used_in(const Block& block);
Names names_used_in(const Expr& expr);

// Those that a function declares `global` or `nonlocal`.
Names names_declared(const Block& body, StmtKind how);
// A function's parameters, variables and inner functions.
Names locals_of(const Stmt& function);
Names free_names_of(const Stmt& function);

// The name that an import gives to one of its modules or members.
std::string imported_name(const Expr& name);

}  // namespace oddsmith
