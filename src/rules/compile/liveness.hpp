// Strong liveness analysis: finds the operations that matter, and the live registers at each stop.
//
// A use counts only if its operation *matters*, by having an effect, being able to fail, or feeding
// one that matters. So a counter that is only ever added to is dead (a faint variable), and does
// not split states. Each register is followed backwards from its uses, which costs no more than the
// size of the answer. So is each field of each class.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "rules/compile/effects.hpp"
#include "rules/compile/probing.hpp"

namespace oddsmith {

// Of all the instances with one tag.
struct Field {
    Tag tag;
    std::size_t position;

    auto operator<=>(const Field&) const = default;
};

bool is_always_live(Field field, const Ir& ir);

struct Liveness {
    std::vector<bool> matters;
    std::vector<bool> is_dead_store;                 // to a field that is not read afterwards
    std::map<Address, std::vector<Register>> live;   // at each stop, ask and "#forget", in order
    std::map<Address, std::set<Field>> live_fields;  // at each stop

    // On entry to an operation.
    bool is_live(Register which, Address at) const {
        const auto found = marks.find(std::uint64_t{which} << 32 | at / 64);
        return found != marks.end() && (found->second >> at % 64 & 1) != 0;
    }
    std::unordered_map<std::uint64_t, std::uint64_t> marks;  // a bit for each of 64 addresses
};

// Also tells each `save` and `restore` which registers to keep.
Liveness find_liveness(Ir& ir, const Types& types, const Effects& effects, bool keep_records);

}  // namespace oddsmith
