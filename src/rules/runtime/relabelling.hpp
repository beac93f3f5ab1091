// Symmetry reduction: renames the labels in a state, so that states that differ only in that way
// become one. Any renaming within a class is sound, so the form need not be truly canonical.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "rules/runtime/instances.hpp"
#include "rules/runtime/packing.hpp"

namespace oddsmith {

// Where in a value the labels lie. Each number is that of a shape, and a shape that holds a plain
// value is that value's *sort*.
struct LabelShapes {
    static constexpr std::uint32_t absent = std::numeric_limits<std::uint32_t>::max();
    struct Shape {
        std::uint32_t item = absent;       // or a dict's keys
        std::uint32_t value = absent;      // of a dict
        std::uint32_t position = absent;   // the sort of a list's indexes
        std::vector<std::uint32_t> parts;  // of a tuple, in place of `item`
    };

    std::vector<Shape> shapes;
    std::map<std::pair<Tag, std::size_t>, std::uint32_t> fields;
};

// The labels of one sort that can be swapped.
struct LabelSort {
    std::uint32_t shape;
    bool is_ordered = false;  // so a renaming must keep their order
    // Each is sorted. The integers that are in none are one more class.
    std::vector<std::vector<Value>> classes;
    std::unordered_map<std::uint64_t, std::uint32_t> class_of;
    // If only differences matter: all are lowered alike, until the least is this.
    std::optional<std::int64_t> floor;
    std::uint32_t rising = LabelShapes::absent;  // a root: the labels from its value up must stay
};

struct LabelRoot {
    std::uint32_t shape;
    bool is_unordered = false;
};

// For the states of one place.
struct LabelPlan {
    std::shared_ptr<const LabelShapes> layout;
    std::vector<LabelSort> sorts;
    std::vector<LabelRoot> roots;  // for each live register
};

bool is_label(Value value);

class Relabeller {
public:
    using Renaming = std::vector<std::pair<std::uint64_t, Value>>;  // sorted

    Relabeller(Heap& heap, Packer& packer) : heap_(heap), packer_(packer) {}

    // What can change in play is changed in place.
    void canonicalise(const LabelPlan& plan, std::span<Value> roots,
                      std::span<const std::uint64_t> dead_fields);

    // For a constant. A list's indexes count as labels where they have that sort.
    std::vector<Value> labels_in(const LabelShapes& layout, Value constant, LabelRoot root,
                                 std::uint32_t sort);
    Value renamed(const LabelShapes& layout, Value constant, LabelRoot root, std::uint32_t sort,
                  Renaming names);

private:
    template <class Visit>
    void for_each_part(const Object& whole, std::uint32_t shape, const Visit& visit) const;
    bool is_masked(std::uint32_t shape) const;
    std::uint64_t look_of(Value value, std::uint32_t shape, int depth);
    void gather(Value value, std::uint32_t shape, std::uint64_t context, bool is_unordered,
                int depth);
    bool choose_names(const LabelSort& sort, std::span<const Value> roots);
    bool lower_to(std::int64_t floor);
    Value name_for(Value label);
    Value rename(Value value, std::uint32_t shape, bool is_unordered);
    bool meet(const Object& object);

    Heap& heap_;
    Packer& packer_;
    const LabelShapes* layout_ = nullptr;
    std::span<const LabelSort> unnamed_;  // the sort now being named, and those after it
    std::uint32_t sort_ = 0;
    std::span<const std::uint64_t> dead_fields_;
    std::vector<std::pair<Value, std::uint64_t>>
        sightings_;                // each label with a hash of where it is
    std::int64_t positions_ = -1;  // the length of the lists that the labels index
    bool is_unfit_ = false;
    Renaming names_;
    std::vector<const Object*> met_;
};

}  // namespace oddsmith
