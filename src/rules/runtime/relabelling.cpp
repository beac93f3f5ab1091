#include "rules/runtime/relabelling.hpp"

#include <algorithm>

#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/piles.hpp"
#include "rules/runtime/summaries.hpp"

namespace oddsmith {
namespace {

constexpr std::uint32_t absent = LabelShapes::absent;
// The class of the strings that were made in play, which can only take each other's names.
constexpr std::uint32_t stray = absent - 1;
constexpr int deepest_look = 3;
constexpr int deepest_label = 50;

std::uint64_t mixed(std::uint64_t a, std::uint64_t b) {
    return mix_bits(a * 0x9E3779B97F4A7C15 + b + 1);
}

bool has_pairs(const Object& object) {
    return object.kind == Kind::dict || object.kind == Kind::bag || object.kind == Kind::pile;
}

}  // namespace

bool is_label(Value value) {
    if (!value.is_object()) return !value.is_atom();
    return value.object().kind <= Kind::string ||
           (value.is(Kind::instance) && descriptor_of(value).role() == Role::member);
}

// Visits each position in an object, with the shape of what is there. A slot stands for its pile's
// values.
template <class Visit>
void Relabeller::for_each_part(const Object& whole, std::uint32_t shape, const Visit& visit) const {
    const LabelShapes::Shape& own = layout_->shapes[shape];
    for (std::size_t i = 0; i < whole.size; ++i) {
        std::uint32_t part = own.item;
        if (whole.kind == Kind::slot || (whole.kind == Kind::pile && i % 2 == 0)) {
            part = shape;
        } else if (has_pairs(whole) && i % 2 == 1) {
            part = whole.kind == Kind::dict ? own.value : absent;
        } else if (whole.kind == Kind::instance) {
            const Descriptor type(whole.items[0]);
            if (i == 0 ||
                (!dead_fields_.empty() && i < 64 && (dead_fields_[type.tag()] >> i & 1) != 0))
                continue;
            const auto field = layout_->fields.find({type.tag(), i});
            part = i == 1 && type.has(habit::has_base) ? shape
                   : field == layout_->fields.end()    ? absent
                                                       : field->second;
        } else if (whole.kind == Kind::tuple && i < own.parts.size()) {
            part = own.parts[i];
        }
        visit(i, part);
    }
}

bool Relabeller::is_masked(std::uint32_t shape) const {
    return std::ranges::count(unnamed_, shape, &LabelSort::shape) > 0;
}

bool Relabeller::meet(const Object& object) {
    if (object.changes != Changes::in_play || object.kind == Kind::tuple ||
        object.kind == Kind::slot)
        return true;
    if (std::ranges::count(met_, &object) > 0) return false;
    met_.push_back(&object);
    return true;
}

// A hash that no renaming still to come can change.
std::uint64_t Relabeller::look_of(Value value, std::uint32_t shape, int depth) {
    value = face_of(value);
    if (is_label(value))
        return is_masked(shape) ? 0 : value.is_object() ? hash_of(value) : value.bits();
    if (!value.is_object()) return value.bits();
    const Object& object = value.object();
    std::uint64_t look = object.size;
    if (shape == absent || depth == deepest_look || object.kind >= Kind::pile ||
        object.kind == Kind::range)
        return look;
    for_each_part(object, shape, [&](std::size_t i, std::uint32_t part) {
        const bool is_placed = object.kind == Kind::tuple || object.kind == Kind::instance;
        look += mixed(look_of(object.items[i], part, depth + 1), is_placed ? i : 0);
    });
    return look;
}

void Relabeller::gather(Value value, std::uint32_t shape, std::uint64_t context, bool is_unordered,
                        int depth) {
    value = face_of(value);
    if (shape == absent) return;
    if (is_label(value) || !value.is_object()) {
        // True is equal to the label 1.
        is_unfit_ =
            is_unfit_ ||
            (shape == sort_ && (value.is_boolean() ||
                                (value.is_object() && value.object().changes == Changes::in_play)));
        if (shape == sort_ && is_label(value))
            sightings_.emplace_back(packer_.freeze(value), context);
        is_unfit_ = is_unfit_ || (value.is(Kind::string) && layout_->shapes[shape].item == sort_);
        return;
    }
    const Object& object = value.object();
    if (depth == deepest_label || object.kind > Kind::slot || object.kind == Kind::range) {
        is_unfit_ = is_unfit_ || object.kind != Kind::range ||
                    layout_->shapes[shape].item == sort_ ||
                    layout_->shapes[shape].position == sort_;
        return;
    }
    if (!meet(object)) return;
    const bool is_indexed = layout_->shapes[shape].position == sort_ && object.kind <= Kind::list;
    is_unfit_ = is_unfit_ || (is_indexed && positions_ >= 0 && positions_ != object.size);
    if (is_indexed) positions_ = object.size;
    const bool is_loose = is_unordered || is_masked(layout_->shapes[shape].position) ||
                          (object.kind > Kind::dict && object.kind != Kind::instance);
    for_each_part(object, shape, [&](std::size_t i, std::uint32_t part) {
        if (part == absent && !is_indexed) return;
        std::uint64_t where = mixed(context, is_loose ? (has_pairs(object) ? i % 2 : 0) : i + 2);
        if (is_loose) where = mixed(where, look_of(object.items[i], part, 0));
        if (has_pairs(object))
            where = mixed(where, look_of(object.items[i ^ 1],
                                         i % 2 == 0 ? layout_->shapes[shape].value
                                                    : layout_->shapes[shape].item,
                                         0));
        if (is_indexed) sightings_.emplace_back(Value::count(i), mixed(where, 1));
        gather(object.items[i], part, where, false, depth + 1);
    });
}

// Within each class, the labels that are in use take its first names, in the order of their hashes.
bool Relabeller::choose_names(const LabelSort& sort, std::span<const Value> roots) {
    struct Seen {
        std::uint32_t kind;  // its class
        std::uint64_t hash;
        Value label;
    };
    const Value limit = sort.rising == absent ? Value::none() : roots[sort.rising];
    if (is_unfit_ || (sort.rising != absent && !limit.is_integer())) return false;
    std::ranges::sort(sightings_, {}, [](const auto& each) { return each.first.bits(); });
    if (sort.floor) return lower_to(*sort.floor);
    std::vector<Seen> seen;
    for (const auto& [label, context] : sightings_) {
        if (positions_ >= 0 &&
            (!label.is_integer() || label.as_integer() < 0 || label.as_integer() >= positions_))
            return false;
        const auto known = sort.class_of.find(label.bits());
        const bool is_free = known != sort.class_of.end() || label.is_integer();
        if (sort.is_ordered && (!is_free || label.is_integer() != sightings_[0].first.is_integer()))
            return false;
        if (limit.is_integer() && (!label.is_integer() || label.as_integer() < 0)) return false;
        const bool is_stray = !is_free && label.is(Kind::string);
        if ((!is_free && !is_stray) ||
            (limit.is_integer() && label.as_integer() >= limit.as_integer()))
            continue;
        if (seen.empty() || seen.back().label != label)
            seen.push_back({is_stray                       ? stray
                            : known == sort.class_of.end() ? absent
                                                           : known->second,
                            0, label});
        if (!sort.is_ordered) seen.back().hash += context;
    }
    std::vector<Value> strays;
    for (const Seen& each : seen)
        if (each.kind == stray) strays.push_back(each.label);
    std::ranges::sort(strays, [](Value a, Value b) { return compare_exactly(a, b) < 0; });
    std::ranges::sort(seen, [](const Seen& a, const Seen& b) {
        return a.kind != b.kind   ? a.kind < b.kind
               : a.hash != b.hash ? a.hash < b.hash
                                  : compare_exactly(a.label, b.label) < 0;
    });
    names_.clear();
    std::size_t next = 0;
    for (std::size_t i = 0; i < seen.size(); ++i, ++next) {
        if (i > 0 && seen[i].kind != seen[i - 1].kind) next = 0;
        while (seen[i].kind == absent && sort.class_of.contains(Value::count(next).bits())) ++next;
        const Value name = seen[i].kind == absent  ? Value::count(next)
                           : seen[i].kind == stray ? strays[next]
                                                   : sort.classes[seen[i].kind][next];
        if (positions_ >= 0 && (!name.is_integer() || name.as_integer() < 0)) return false;
        if (name != seen[i].label) names_.emplace_back(seen[i].label.bits(), name);
    }
    std::ranges::sort(names_, {}, &Renaming::value_type::first);
    return true;
}

bool Relabeller::lower_to(std::int64_t floor) {
    std::int64_t least = Value::largest_integer;
    for (const auto& [label, context] : sightings_) {
        if (!label.is_integer() || label.as_integer() <= floor) return false;
        least = std::min(least, label.as_integer());
    }
    names_.clear();
    for (const auto& [label, context] : sightings_)
        names_.emplace_back(label.bits(), Value::integer(label.as_integer() - least + floor));
    return true;
}

Value Relabeller::name_for(Value label) {
    const std::uint64_t bits = packer_.freeze(label).bits();
    const auto found = std::ranges::lower_bound(names_, bits, {}, &Renaming::value_type::first);
    return found != names_.end() && found->first == bits ? found->second : label;
}

Value Relabeller::rename(Value value, std::uint32_t shape, bool is_unordered) {
    value = face_of(value);
    if (shape == absent || is_label(value) || !value.is_object())
        return shape == sort_ && is_label(value) ? name_for(value) : value;
    Object& object = value.object();
    if (object.kind == Kind::range || !meet(object)) return value;
    const bool is_indexed = layout_->shapes[shape].position == sort_ && object.kind <= Kind::list;
    const std::span<Value> items(heap_.allocate<Value>(object.size), object.size);
    std::ranges::copy(object.all(), items.begin());
    for_each_part(object, shape, [&](std::size_t i, std::uint32_t part) {
        items[is_indexed ? static_cast<std::size_t>(name_for(Value::count(i)).as_integer()) : i] =
            rename(object.items[i], part, false);
    });
    if (object.kind == Kind::set) {
        std::ranges::stable_sort(items, [](Value a, Value b) { return compare_keys(a, b) < 0; });
    } else if (object.kind == Kind::bag || object.kind == Kind::pile ||
               (is_unordered && !is_indexed && object.kind <= Kind::dict)) {
        put_in_standard_order(items, has_pairs(object));
    }
    if (std::ranges::equal(items, object.all())) return value;
    const bool is_shared =
        object.changes == Changes::in_play && object.kind != Kind::tuple && !is_frozenset(value);
    if (is_shared) heap_.prepare_change(object);
    Object& made = is_shared ? object : heap_.make(object.kind, items).object();
    std::ranges::copy(items, made.items);
    made.changes = object.changes;
    made.is_variant = object.is_variant;
    made.index = nullptr;
    if (made.kind == Kind::dict) index_if_large(heap_, made);
    return Value::of(&made);
}

void Relabeller::canonicalise(const LabelPlan& plan, std::span<Value> roots,
                              std::span<const std::uint64_t> dead_fields) {
    layout_ = plan.layout.get();
    dead_fields_ = dead_fields;
    for (unnamed_ = plan.sorts; !unnamed_.empty(); unnamed_ = unnamed_.subspan(1)) {
        sort_ = unnamed_[0].shape;
        sightings_.clear();
        met_.clear();
        positions_ = -1;
        is_unfit_ = false;
        for (std::size_t i = 0; i < roots.size(); ++i)
            gather(roots[i], plan.roots[i].shape, i, plan.roots[i].is_unordered, 0);
        if (!choose_names(unnamed_[0], roots) || names_.empty()) continue;
        met_.clear();
        for (std::size_t i = 0; i < roots.size(); ++i)
            roots[i] = rename(roots[i], plan.roots[i].shape, plan.roots[i].is_unordered);
    }
}

std::vector<Value> Relabeller::labels_in(const LabelShapes& layout, Value constant, LabelRoot root,
                                         std::uint32_t sort) {
    layout_ = &layout;
    sort_ = sort;
    sightings_.clear();
    gather(constant, root.shape, 0, false, 0);
    std::vector<Value> labels;
    for (const auto& [label, context] : sightings_) labels.push_back(label);
    return labels;
}

Value Relabeller::renamed(const LabelShapes& layout, Value constant, LabelRoot root,
                          std::uint32_t sort, Renaming names) {
    layout_ = &layout;
    sort_ = sort;
    names_ = std::move(names);
    std::ranges::sort(names_, {}, &Renaming::value_type::first);
    return rename(constant, root.shape, root.is_unordered);
}

}  // namespace oddsmith
