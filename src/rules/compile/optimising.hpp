// Runs the passes over the code until none of them changes it.
#pragma once

#include <optional>

#include "rules/lower/ir.hpp"
#include "support/error.hpp"

namespace oddsmith {

// Gives the first fault that folding a constant met, if any.
std::optional<InputError> optimise(Ir& ir, bool keep_records, FrozenStore& store,
                                   ResourceMonitor& monitor);

}  // namespace oddsmith
