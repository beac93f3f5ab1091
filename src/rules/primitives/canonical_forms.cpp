// The steps that reductions add, each of which gives a value a standard form.
#include <algorithm>
#include <array>

#include "rules/primitives/look_alikes.hpp"
#include "rules/primitives/primitive.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/piles.hpp"
#include "rules/runtime/summaries.hpp"

namespace oddsmith {
namespace {

// The arguments are a counter, None or the first value past its limit, and its period or 0.
Value saturated(Heap& heap, Values x) {
    if (!x[0].is_number() || (!x[1].is_none() && compare_numbers(x[0], x[1]) <= 0)) return x[0];
    if (x[2] == Value()) return x[1];
    const Value past = x[1].is_none() ? Value() : x[1];
    const Value beyond = primitive_named("-").apply(heap, std::array{x[0], past});
    return add_numbers(heap, past, primitive_named("%").apply(heap, std::array{beyond, x[2]}));
}

// What can change in play may have other names, so it is changed in place.
Value with_items(Heap& heap, Value whole, const std::vector<Value>& items) {
    Object& object = whole.object();
    if (std::ranges::equal(items, object.all())) return whole;
    const bool is_shared = object.changes == Changes::in_play && object.kind >= Kind::list;
    const Value made = is_shared ? whole : heap.make(object.kind, items);
    if (is_shared) splice(heap, object, 0, object.size, items);
    made.object().is_variant = object.is_variant;
    made.object().index = nullptr;
    if (object.kind == Kind::dict) index_if_large(heap, made.object());
    return made;
}

bool has_positions(Value value) { return value.is_array() || value.is(Kind::string); }

// Puts what is still face down last, and gives the faces before it.
std::span<Value> gather_faces(std::span<Value> items) {
    const std::span faces(items.begin(),
                          std::ranges::stable_partition(items, std::not_fn(is_face_down)).begin());
    for (Value& item : faces) item = face_of(item);
    return faces;
}

// A third argument is the most items that are worth the work.
Value summary(Heap& heap, Values x) {
    if (!has_positions(x[0]) && !x[0].is(Kind::dict)) return x[0];
    if (x.size() > 2 && x[0].object().size > x[2].as_integer()) return x[0];
    const Summary kept = Summary::decoded(x[1]);
    const Values items = x[0].object().all();
    const auto is_of = [](Kind kind) { return [kind](Value item) { return item.is(kind); }; };
    if (std::ranges::any_of(items, is_of(Kind::ranked))) return x[0];
    if (std::ranges::none_of(items, is_of(Kind::slot)))
        return with_items(heap, x[0], summary_of(heap, x[0].object(), kept));
    std::vector<Value> all(items.begin(), items.end());
    const std::span faces = gather_faces(all);
    std::vector<Value> left = summary_of(heap, heap.make(Kind::list, faces).object(), kept);
    left.insert(left.end(), all.begin() + std::ssize(faces), all.end());
    return with_items(heap, x[0], left);
}

// The arguments are a sequence, a cursor, how far behind the cursor it may still be read, how
// many of its first items may be read again, and 1 if those between are still read in no order.
Value unread_part(Heap& heap, Values x) {
    if (!has_positions(x[0]) || !x[1].is_integer()) return x[0];
    std::vector<Value> items(x[0].object().all().begin(), x[0].object().all().end());
    const std::int64_t end =
        std::clamp<std::int64_t>(x[1].as_integer() - x[2].as_integer(), 0, std::ssize(items));
    const std::span past(items.begin() + std::min(x[3].as_integer(), end), items.begin() + end);
    if (x[4] == Value()) {
        std::ranges::fill(past, x[0].is(Kind::string) ? Value() : Value::dead());
    } else if (std::ranges::none_of(past, [](Value item) { return item.is(Kind::ranked); })) {
        put_in_standard_order(gather_faces(past), false);
    }
    return with_items(heap, x[0], items);
}

Value with_look_alikes(Heap& heap, Values x) {
    return x[0].is(Kind::list) ? heap.make(Kind::list, look_alikes(heap, x[0].object().all(), x[1]))
                               : x[0];
}

// The arguments are a value, those that it may be compared with, and an integer that is none of
// them.
Value marked_or_other(Heap&, Values x) {
    const auto is_it = [&](Value mark) { return equal(mark, x[0]); };
    return !x[0].is_integer() || std::ranges::any_of(x[1].object().all(), is_it) ? x[0] : x[2];
}

constexpr unsigned on_copy = trait::safe | trait::unchecked;
constexpr unsigned in_place = trait::acts | trait::unchecked;

constexpr std::array canonical_form_table{
    Primitive{"#saturated", "=counter =past =period", saturated, Typing::first, 0, on_copy},
    Primitive{"#summary", "^a =plan", summary, Typing::first, 0, on_copy | trait::heavy},
    Primitive{"#summarise", "^a =plan =longest?", summary, Typing::first, 0, in_place},
    Primitive{"#look_alikes", "^a =plan", with_look_alikes, Typing::first, 0,
              on_copy | trait::heavy},
    Primitive{"#marked_or", "=a =marks =other", marked_or_other, Typing::first, 0, on_copy},
    Primitive{"#unread", "^a =cursor =behind =wraps =reads_past", unread_part, Typing::first, 0,
              in_place},
};

}  // namespace

std::span<const Primitive> canonical_form_primitives() { return canonical_form_table; }

}  // namespace oddsmith
