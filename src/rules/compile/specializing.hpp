// Lowers a script again and again with what type inference finds, until that adds nothing. See
// lower/feedback.hpp.
#pragma once

#include "rules/lower/ir.hpp"
#include "rules/lower/options.hpp"
#include "rules/symbols/symbol_table.hpp"

namespace oddsmith {

Ir specialize(SymbolTable& symbols, const CompileOptions& options, Span start, FrozenStore& store,
              ResourceMonitor& monitor);

}  // namespace oddsmith
