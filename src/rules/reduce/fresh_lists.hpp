// Escape analysis for lists with no name, such as the one that a comprehension is making.
#pragma once

#include "rules/compile/liveness.hpp"

namespace oddsmith {

class FreshLists {
public:
    FreshLists(const Ir& ir, const Effects& effects, const Liveness& liveness);

    // Whether the list has only been appended to on every way here, and so has no alias.
    bool is_unshared(Register list, Address at) const;

private:
    struct List {
        std::uint32_t routine;
        std::set<Address> shared_at;
    };

    const Ir& ir_;
    std::map<Register, List> lists_;
};

}  // namespace oddsmith
