// A counter that is only compared with constants, or taken modulo one, needs only so many values.
#pragma once

#include "rules/reduce/reducer.hpp"

namespace oddsmith {

// How much of a number the rules can tell.
struct Resolution {
    std::optional<Rational> limit;  // all above this compare alike
    Integer period = 0;             // if only the remainder matters past the limit
    Address read_whole_at = nothing;
    bool accumulates = false;  // it is added to, and the sum comes back to it
    bool is_bounded = false;   // by the test of a loop

    bool can_saturate() const {
        return accumulates && read_whole_at == nothing && !is_bounded && (limit || period != 0);
    }
    bool operator==(const Resolution&) const = default;
};

// For each register.
std::vector<Resolution> find_resolutions(Reducer& reducer);

}  // namespace oddsmith
