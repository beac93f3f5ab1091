// Hoisting payments: potential-based reward shaping, with the potential read off the code.
//
// A backward analysis finds, at each point, a linear form in the registers that every way on is
// sure to pay. The code is rewritten to have paid that form in advance. A play that ends has then
// paid just what it would have, whatever the forms are; and a register that was kept only to be
// paid is dead.
#pragma once

#include "rules/reduce/reducer.hpp"

namespace oddsmith {

// Something that can be paid in advance.
struct Countable {
    enum Measure : std::uint8_t {
        value,
        length,
        total,
        field,   // of the one instance with the tag `which`
        frames,  // what was paid for the registers that a recursion has saved
    };
    Measure measure = value;
    Register which = nothing;
    std::size_t position = 0;  // of a field

    auto operator<=>(const Countable&) const = default;
};

struct Hoisted {
    std::vector<std::set<Countable>> at_stops;  // what has been paid for, at each stop in turn
    bool empties_frames = false;
};

// Only what is `allowed` is paid for across a stop; by default, anything. Gives nothing, and leaves
// the code alone, if there is no such thing.
std::optional<Hoisted> hoist_payments(Reducer& reducer,
                                      const std::set<Countable>* allowed = nullptr);

// As the user would write it, or "".
std::string text_of(Countable counted, const Reducer& reducer);

}  // namespace oddsmith
