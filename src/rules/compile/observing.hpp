// What an operation may look at within its operands. That decides which fields and lists are read,
// which instances need an identity, and which special methods a primitive may call.
#pragma once

#include <set>

#include "rules/compile/type_inference.hpp"

namespace oddsmith {

struct Observed {
    std::set<Family> containers;  // whose items are read
    std::set<Tag> compared;       // or hashed
    std::set<Tag> printed;
    std::set<Tag> reported;              // with all their fields
    bool compares_plain_values = false;  // numbers or strings, outside the members of an Enum
};

Observed observed_by(const Operation& operation, const Ir& ir, const Types& types);

// The routines of the hooks that it may run.
std::vector<std::uint32_t> hooks_for(const Observed& observed, const Ir& ir);

// The positions of the fields that comparing or printing an instance reads, with no hook.
std::vector<std::size_t> compared_fields(Descriptor descriptor);
std::vector<std::size_t> printed_fields(Descriptor descriptor);
std::vector<std::size_t> all_fields(Descriptor descriptor);

}  // namespace oddsmith
