// Leads: once some scores have passed every constant that they are compared with, only their
// differences matter. So "first to four, by two clear points" has few states.
#pragma once

#include "rules/reduce/sorts.hpp"

namespace oddsmith {

// If a sort holds such scores at a stop, the value to which the least of them can be lowered.
std::optional<std::int64_t> floor_of_scores(Reducer& reducer, const Sorts& sorts,
                                            std::uint32_t shape, Address stop);

}  // namespace oddsmith
