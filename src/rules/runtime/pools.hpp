// Pools: sorted lists of independent draws that lie face down, and are dealt with face by face. The
// method is Icepool's (Albert Julius Liu, 2022), applied as the rules read the list.
//
// A *run* is a number of dice that are known only to lie in a range of faces. Each item of a pool
// is a *ranked slot*: a run, and a rank in it. Learning something splits the run in two, and the
// slots then lead to the parts. A run of one face is face up.
#pragma once

#include "number/rational.hpp"
#include "rules/runtime/heap.hpp"

namespace oddsmith {

struct Run {
    Object* object;
    Value faces;  // face, weight, face, weight, ..., in order, with whole weights
    std::size_t low;
    std::size_t high;  // past its last face
    std::size_t dice;

    bool is_face_up() const { return high - low == 1; }
    Value face(std::size_t index) const { return faces.object().items[2 * index]; }
    Integer weight(std::size_t from, std::size_t to) const;
};

inline Run run_in(Object& object) {
    const auto count = [&](std::size_t i) {
        return static_cast<std::size_t>(object.items[i].as_integer());
    };
    return {&object, object.items[0], count(1), count(2), count(3)};
}

// The run that a slot now belongs to, and its rank there. A run that has been split holds its lower
// part, the size of that, and its upper part.
inline std::pair<Run, std::size_t> find_run(Value slot) {
    Object* run = &slot.object().items[0].object();
    auto rank = static_cast<std::size_t>(slot.object().items[1].as_integer());
    while (run->is_variant) {
        const auto below = static_cast<std::size_t>(run->items[1].as_integer());
        run = &run->items[rank < below ? 0 : 2].object();
        if (rank >= below) rank -= below;
    }
    return {run_in(*run), rank};
}

Value make_pool(Heap& heap, Value faces, std::uint64_t dice);

// Has `below` of the run's dice come before a face. Gives the run of the others, if there are any.
Value split_run(Heap& heap, const Run& run, std::size_t face, std::size_t below);

// For each total from `least` up, its weight.
struct Totals {
    std::int64_t least = 0;
    std::vector<Integer> weights{1};
};

// Of a run with whole faces, whose die at each rank counts so many times.
Totals totals_of(const Run& run, std::vector<std::int64_t> times);
Totals convolved(const Totals& a, const Totals& b);

}  // namespace oddsmith
