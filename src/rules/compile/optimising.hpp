// Runs the passes over the code until none of them changes it.
#pragma once

#include <memory>
#include <optional>

#include "rules/compile/liveness.hpp"
#include "support/error.hpp"

namespace oddsmith {

struct Analysis {
    Analysis(Ir& ir, bool keep_records)
        : types(ir),
          effects(ir, types),
          liveness(find_liveness(ir, types, effects, keep_records)) {}

    Types types;
    Effects effects;
    Liveness liveness;
};

struct Optimised {
    std::unique_ptr<Analysis> analysis;  // of the code as it is left
    std::optional<InputError> failure;   // the first fault that folding a constant met
};

Optimised optimise(Ir& ir, bool keep_records, FrozenStore& store, ResourceMonitor& monitor);

}  // namespace oddsmith
