// Flow-insensitive type inference, with Steensgaard's alias (points-to) analysis.
//
// The kinds and signs that a register may hold flow one way, from each source to its target, up to
// a fixed point. Containers that may meet in a register are unified by union-find into one
// *family*, or alias class, so that a change through any name is known to concern them all.
//
// The tags of the instances that a register may hold flow one way too, which is 0-CFA. Each tag is
// an alias class of its own, and has a type for each field.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "rules/lower/ir.hpp"

namespace oddsmith {

using Family = std::uint32_t;

// What is known of the tuples and strings among a type's values. By default, nothing is.
struct Layout {
    static constexpr std::uint8_t any_length = 255;
    static constexpr Kinds any_kind = ~Kinds{0};

    std::uint8_t shortest = 0;
    std::uint8_t longest = any_length;
    // A tuple's first few items, and then all the rest.
    std::array<Kinds, 4> parts{any_kind, any_kind, any_kind, any_kind};

    static Layout of_length(std::size_t length);
    void add_part(std::size_t position, Kinds kinds) {
        parts[std::min(position, parts.size() - 1)] |= kinds;
    }
    bool operator==(const Layout&) const = default;
};

struct Type {
    Kinds kinds = 0;
    Family family = nothing;
    std::uint32_t tags = 0;  // numbers a set of them; the first is empty
    Layout layout{};

    bool may_be(Kinds some) const { return (kinds & some) != 0; }
};

class Types {
public:
    explicit Types(const Ir& ir);

    // A register that was added later has no type.
    Type of(Register which) const {
        return which < registers_.size() ? settled(registers_[which]) : Type();
    }
    std::size_t family_count() const { return families_.size(); }

    const std::vector<Tag>& tags_of(Type type) const { return tag_sets_[type.tags]; }
    Type items_of(Family family) const { return settled(families_[root(family)].item); }
    Type values_of(Family family) const { return settled(families_[root(family)].value); }
    Type field_of(Tag tag, std::size_t position) const {
        return position < fields_[tag].size() ? settled(fields_[tag][position]) : Type();
    }

    // Its family and its tags, which number the first alias classes.
    std::vector<Family> classes_of(Type type) const;
    // The alias classes that may lie directly inside one.
    std::vector<Family> inside(Family family) const;
    // The type itself, and those of all that it may hold.
    std::vector<Type> types_within(Type outer) const;

private:
    struct Contents {
        Family parent;
        Type item;   // what a loop yields
        Type value;  // a dict's values
    };

    void visit(const Operation& operation);
    void feed_hooks();
    Type result_of(const Operation& operation);
    Type arithmetic(const Operation& operation, Type a, Type b);
    Type container(const Primitive& primitive, const std::vector<Type>& given);
    Type store(const Primitive& primitive, const std::vector<Type>& given);
    Type extreme(const Operation& operation, const std::vector<Type>& given);
    Type of_instances(const Operation& operation, const std::vector<Type>& given);
    void pass_on_face_down(const Operation& operation, Type result);
    Type copied(Type original);
    Type of_value(Value value, std::uint64_t site, int depth);

    Family root(Family family) const;
    Type settled(Type type) const {
        if (type.family != nothing) type.family = root(type.family);
        return type;
    }
    std::uint32_t number_of(std::vector<Tag> tags);
    std::uint32_t united(std::uint32_t a, std::uint32_t b);
    Type instances(std::vector<Tag> tags);
    void store_field(Tag tag, std::size_t position, Type more);
    Type joined(Type a, Type b);
    Type widened(Type old, Type more);
    void flow(Register into, Type more) { registers_[into] = widened(registers_[into], more); }
    Type fresh(Kinds kinds, std::uint64_t site, int part);
    Type made(Kinds kinds, int part = 0) { return fresh(kinds, site_, part); }
    Type anything();
    Type holding(Type container, Type item, Type value = {});
    Type with_bases(Type type);
    Type item(Type container);
    Type value(Type container);
    Type element(Type container);
    Type contents(const std::vector<Type>& given);

    const Ir& ir_;
    std::vector<Type> registers_;
    std::vector<Type> results_;               // of each routine
    mutable std::vector<Contents> families_;  // union-find, with path halving
    std::vector<std::vector<Type>> fields_;   // of each tag
    std::deque<std::vector<Tag>> tag_sets_{{}};
    std::map<std::vector<Tag>, std::uint32_t> tag_set_numbers_{{{}, 0}};
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> unions_;
    Type raised_;
    std::map<std::pair<const Object*, int>, Type> constants_;  // within the one being typed
    std::map<std::pair<std::uint64_t, int>, Family> made_;
    std::uint64_t site_ = 0;
    bool changed_ = false;
};

}  // namespace oddsmith
