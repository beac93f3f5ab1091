#include "rules/runtime/comparing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/instances.hpp"
#include "rules/runtime/meter.hpp"
#include "rules/runtime/printing.hpp"
#include "rules/runtime/reals.hpp"
#include "support/limits.hpp"

namespace oddsmith {
namespace {

template <class T>
int order(T a, T b) {
    return static_cast<int>(a > b) - static_cast<int>(a < b);
}

void enter(const Object& object, int depth) {
    check_depth(depth);
    FuelMeter::spend(1 + object.size / 8);
}

bool is_frozen_text(Value value) { return value.is(Kind::string) && value.object().frozen; }

// A fast path for integers and interned strings, of which most keys are made.
[[gnu::always_inline]] inline bool equal_at(Value a, Value b, int depth) {
    if (a == b || (a.is_integer() && b.is_integer()) || (is_frozen_text(a) && is_frozen_text(b)))
        return a == b;
    return equal_slowly(a, b, depth);
}

bool equal_dicts(const Object& a, const Object& b, int depth) {
    for (std::size_t i = 0; i < a.size; i += 2) {
        const Value* found = find_value(b, a.items[i]);
        if (found == nullptr || !equal_at(a.items[i + 1], *found, depth + 1)) return false;
    }
    return true;
}

// Whether `a` is a subset of `b`, or for Counters a sub-multiset.
bool is_within(const Object& a, const Object& b) {
    enter(a, 0);
    if (a.kind == Kind::set)
        return std::ranges::all_of(a.all(), [&](Value item) { return find_member(b, item).found; });
    const auto count = [](const Object& counter, Value key) {
        const Value* found = find_value(counter, key);
        if (found != nullptr && !found->is_number())
            throw Fault("a count must be a number, not " + brief(*found));
        return found == nullptr ? Value() : *found;
    };
    for (const Object* side : {&a, &b})
        for (std::size_t i = 0; i < side->size; i += 2)
            if (compare_numbers(count(a, side->items[i]), count(b, side->items[i])) > 0)
                return false;
    return true;
}

template <class Compare>
int compare_items(const Object& a, const Object& b, int depth, Compare compare_one) {
    enter(a, depth);
    for (std::size_t i = 0; i < std::min(a.size, b.size); ++i) {
        const Value x = a.items[i];
        const Value y = b.items[i];
        if (x == y) continue;
        if (x.is_integer() && y.is_integer()) return order(x.as_integer(), y.as_integer());
        // Testing nested sequences for equality first would take time quadratic in their depth.
        const bool are_sequences = (x.is(Kind::tuple) || x.is(Kind::list)) && y.is(x.object().kind);
        if (!are_sequences && equal_at(x, y, depth + 1)) continue;
        if (const int found = compare_one(x, y, depth + 1); found != 0 || !are_sequences)
            return found;
    }
    return order(a.size, b.size);
}

// The first of the compared fields in which two instances of one class differ, or 0.
std::size_t first_difference(Value a, Value b, int depth) {
    enter(a.object(), depth);
    for (const Value position : descriptor_of(a).compared()) {
        const auto at = static_cast<std::size_t>(position.as_integer());
        if (!equal_at(a.object().items[at], b.object().items[at], depth + 1)) return at;
    }
    return 0;
}

bool are_of_one_class(Value a, Value b) {
    return a.is(Kind::instance) && b.is(Kind::instance) &&
           a.object().items[0] == b.object().items[0];
}

// At least one of the two is an instance.
bool equal_instances(Value a, Value b, int depth) {
    if (has_habit(a, habit::own_equality) || has_habit(b, habit::own_equality)) {
        const Value result = HookRunner::run(Hook::equal, a, b);
        return result.is_unset() ? a == b : is_true(result);
    }
    if (base_of(a) != a || base_of(b) != b) return equal_at(base_of(a), base_of(b), depth + 1);
    return a == b || (are_of_one_class(a, b) && has_habit(a, habit::by_value) &&
                      first_difference(a, b, depth) == 0);
}

std::optional<int> compare_instances(Value a, Value b, int depth) {
    if ((has_habit(a, habit::own_order) || has_habit(b, habit::own_order)) &&
        HookRunner::is_active()) {
        if (is_true(HookRunner::run(Hook::less, a, b))) return -1;
        return is_true(HookRunner::run(Hook::less, b, a)) ? 1 : 0;
    }
    if (base_of(a) != a || base_of(b) != b) return compare(base_of(a), base_of(b), depth + 1);
    if (!are_of_one_class(a, b) || !has_habit(a, habit::ordered)) return std::nullopt;
    const std::size_t at = first_difference(a, b, depth);
    return at == 0 ? 0 : compare(a.object().items[at], b.object().items[at], depth + 1);
}

// Minus infinity, the numbers and infinity are -1, 0 and 1.
int infinite_sign(Value value) {
    return value.is_infinite() ? order(value == Value::infinity(1), value == Value::infinity(-1))
                               : 0;
}

std::uint64_t rank_of(Value value) {
    if (value.is_number() || value.is_infinite()) return 0x101 + infinite_sign(value);
    return value.is_object() ? 0x200 + static_cast<std::size_t>(value.object().kind) : value.bits();
}

bool is_opaque(Value value) {
    return value.is(Kind::instance) && !descriptor_of(value).is_transparent();
}

template <class Compare>
int compare_each(Values a, Values b, int depth, Compare compare_one) {
    check_depth(depth);
    FuelMeter::spend(1 + a.size() / 8);
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
        if (const int found = a[i] == b[i] ? 0 : compare_one(a[i], b[i], depth + 1)) return found;
    return order(a.size(), b.size());
}

// `hash_opaque` is for instances whose contents do not decide their equality.
template <class HashOpaque>
std::uint64_t hash_with(Value value, int depth, const HashOpaque& hash_opaque) {
    if (!value.is_object())
        return mix_bits(value.is_boolean() ? Value::integer(sign_of(value)).bits() : value.bits());
    const Object& object = value.object();
    if (object.kind > Kind::tuple && !is_frozenset(value) &&
        (object.kind != Kind::instance || has_habit(value, habit::unhashable)))
        throw TypeFault(type_name(value) + " cannot be a key or a member, since it can change",
                        value.is(Kind::set)        ? "make it a frozenset"
                        : value.is(Kind::instance) ? "give its class __hash__, or frozen=True"
                                                   : "make it a tuple");
    enter(object, depth);
    std::uint64_t hash = object.size + 1;
    if (object.kind == Kind::instance) {
        if (is_opaque(value)) return hash_opaque(value);
        if (base_of(value) != value) return hash_with(base_of(value), depth + 1, hash_opaque);
        for (const Value at : descriptor_of(value).compared())
            hash =
                mix_bits(hash ^ hash_with(object.items[at.as_integer()], depth + 1, hash_opaque));
        return hash;
    }
    for (const Value item : object.all()) {
        const std::uint64_t own =
            object.kind >= Kind::tuple ? hash_with(item, depth + 1, hash_opaque) : item.bits();
        hash = object.kind == Kind::set ? hash + own : mix_bits(hash ^ own) + 1;
    }
    return hash;
}

}  // namespace

void check_depth(int depth) {
    if (depth > limits::value_depth)
        throw Fault("this value is nested too deeply, or holds itself");
}

bool is_true_slowly(Value value) {
    if (!value.is_object()) return true;  // a fraction
    if (is_unknown(value)) Unknowns::active().note_difference(value, {});
    if (base_of(value) != value) return is_true(base_of(value));
    return value.is(Kind::range) ? length_of(value) != 0 : value.object().size != 0;
}

bool equal_slowly(Value a, Value b, int depth) {
    if (a.is(Kind::instance) || b.is(Kind::instance)) return equal_instances(a, b, depth);
    if ((is_unknown(a) || is_unknown(b)) && a.is_number() && b.is_number())
        Unknowns::active().note_difference(a, b);
    if (!a.is_object() || !b.is_object()) {
        const auto counted = [](Value v) {
            return v.is_boolean() ? Value::integer(sign_of(v)) : v;
        };
        return counted(a) == counted(b);
    }
    const Object& x = a.object();
    const Object& y = b.object();
    if (is_counter(a) && is_counter(b)) return inclusion(a, b) == 0;
    if (x.kind != y.kind || x.size != y.size) return false;
    if (x.kind <= Kind::range && x.frozen && y.frozen) return a == b;
    enter(x, depth);
    if (x.kind <= Kind::range) return std::ranges::equal(x.all(), y.all());
    if (x.kind == Kind::dict) return equal_dicts(x, y, depth);
    if (std::ranges::equal(x.all(), y.all(),
                           [&](Value p, Value q) { return equal_at(p, q, depth + 1); }))
        return true;
    // Members that tie in `compare_keys` lie in the order of their insertion.
    return x.kind == Kind::set && compare_keys(a, b, depth) == 0 && is_within(x, y);
}

bool have_one_hash(Value a, Value b) { return own_hash_of(a) == own_hash_of(b); }

int compare(Value a, Value b, int depth) {
    if (a.is_integer() && b.is_integer()) return order(a.as_integer(), b.as_integer());
    if (a.is_number() && b.is_number()) return compare_numbers(a, b);
    for (const Kind kind : {Kind::string, Kind::tuple, Kind::list})
        if (a.is(kind) && b.is(kind)) return compare_items(a.object(), b.object(), depth, compare);
    if ((a.is_number() || a.is_infinite()) && (b.is_number() || b.is_infinite()))
        return order(infinite_sign(a), infinite_sign(b));
    if (const std::optional<int> found = compare_instances(a, b, depth)) return *found;
    // Python raises nothing here, so no `except` may catch this.
    if ((a.is(Kind::set) && b.is(Kind::set)) || (is_counter(a) && is_counter(b)))
        throw Fault("sets and Counters cannot be put in order, since neither may hold the other",
                    "give a key=, such as len or sorted");
    throw TypeFault(fmt::format("{} and {} cannot be put in order", type_name(a), type_name(b)),
                    a.is(Kind::instance) ? "give its class __lt__, or sort with a key=" : "");
}

int inclusion(Value a, Value b) {
    if (!is_within(a.object(), b.object())) return 1;
    return is_within(b.object(), a.object()) ? 0 : -1;
}

int compare_operands(Value a, Value b) {
    const bool is_partial =
        (a.is(Kind::set) && b.is(Kind::set)) || (is_counter(a) && is_counter(b));
    return is_partial ? inclusion(a, b) : compare(a, b);
}

int compare_keys(Value a, Value b, int depth) {
    if (a == b) return 0;
    if (a.is_integer() && b.is_integer()) return order(a.as_integer(), b.as_integer());
    if ((a.is(Kind::string) || a.is(Kind::tuple)) && b.is(a.object().kind))
        return compare_each(a.object().all(), b.object().all(), depth, compare_keys);
    if (is_opaque(a) || is_opaque(b)) return order(is_opaque(a), is_opaque(b));
    if (base_of(a) != a || base_of(b) != b) return compare_keys(base_of(a), base_of(b), depth + 1);
    if (rank_of(a) != rank_of(b)) return order(rank_of(a), rank_of(b));
    if (a.is_number()) return compare_numbers(a, b);
    if (!a.is_object()) return 0;
    if (!a.is(Kind::instance))
        return compare_each(a.object().all(), b.object().all(), depth, compare_keys);
    if (!are_of_one_class(a, b)) return order(descriptor_of(a).tag(), descriptor_of(b).tag());
    check_depth(depth);
    for (const Value position : descriptor_of(a).compared()) {
        const std::int64_t at = position.as_integer();
        if (const int found = compare_keys(a.object().items[at], b.object().items[at], depth + 1))
            return found;
    }
    return 0;
}

int compare_any(Value a, Value b, int depth) {
    if (a == b) return 0;
    if (a.is_integer() && b.is_integer()) return compare_numbers(a, b);
    if (base_of(a) != a || base_of(b) != b) return compare_any(base_of(a), base_of(b), depth + 1);
    if (rank_of(a) != rank_of(b)) return order(rank_of(a), rank_of(b));
    if (a.is_number()) return compare_numbers(a, b);
    return a.is_object() ? compare_each(a.object().all(), b.object().all(), depth, compare_any) : 0;
}

int compare_exactly(Value a, Value b, int depth) {
    if (rank_of(a) != rank_of(b)) return order(rank_of(a), rank_of(b));
    if (a.is_number()) {
        const int found = compare_numbers(a, b);
        return found != 0 ? found : order(a.is_boolean(), b.is_boolean());
    }
    if (!a.is_object()) return 0;
    const Object& x = a.object();
    const Object& y = b.object();
    const bool can_change = x.changes == Changes::in_play;
    if (can_change || y.changes == Changes::in_play)
        return order(can_change, y.changes == Changes::in_play);
    if (x.is_variant != y.is_variant) return order(x.is_variant, y.is_variant);
    return compare_each(x.all(), y.all(), depth, compare_exactly);
}

bool are_interchangeable(Value a, Value b) {
    return a == b || (!(a.is_object() && a.object().changes == Changes::in_play) &&
                      compare_exactly(a, b) == 0);
}

std::uint64_t hash_of(Value value) {
    return hash_with(value, 0, [](Value) { return std::uint64_t{1}; });
}

std::uint64_t own_hash_of(Value value) {
    return hash_with(value, 0, [](Value instance) {
        return has_habit(instance, habit::own_hash) && HookRunner::is_active()
                   ? hash_of(HookRunner::run(Hook::hash, instance))
                   : 1;
    });
}

}  // namespace oddsmith
