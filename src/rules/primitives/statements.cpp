// The small steps that displays, loops, unpacking and `assert` compile to.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rules/primitives/primitive.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/printing.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// A position in a dict also holds the dict's size, which must not change during the loop.
constexpr unsigned size_shift = 23;
static_assert(limits::collection_items < 1U << size_shift);

std::uint64_t offset_of(Value collection, Value position) {
    const auto offset = static_cast<std::uint64_t>(position.as_integer());
    return collection.is(Kind::dict) ? offset & ((1U << size_shift) - 1) : offset;
}

Value members(Heap& heap, Values x) {
    length_of(x[0]);
    return x[0].is(Kind::set) || x[0].is(Kind::bag) ? heap.make(Kind::tuple, members_of(heap, x[0]))
                                                    : x[0];
}

Value iterable(Heap& heap, Values x) {
    check_ordered(x[0]);
    return members(heap, x);
}

Value as_sequence(Heap& heap, Values x) {
    return x[0].is(Kind::dict) ? heap.make(Kind::tuple, members_of(heap, x[0])) : iterable(heap, x);
}

Value dict_to_loop_over(Heap& /*heap*/, Values x) {
    if (!x[0].is(Kind::dict))
        throw TypeFault("only a dict has keys, values and items, and this is " + type_name(x[0]));
    return x[0];
}

Value first_position(Heap& /*heap*/, Values x) {
    return x[0].is(Kind::dict) ? Value::count(length_of(x[0]) << size_shift) : Value();
}

// The arguments are the value, the number of plain targets, and whether another takes the rest.
Value unpack(Heap& heap, Values x) {
    const auto wanted = static_cast<std::size_t>(x[1].as_integer());
    if (x[0].is(Kind::tuple) && x[0].object().size == wanted) return x[0];
    if (!is_collection(x[0])) throw TypeFault(type_name(x[0]) + " cannot be unpacked");
    const std::uint64_t found = length_of(x[0]);
    if (is_true(x[2]) ? found < wanted : found != wanted) {
        throw Fault(Raises::value_error, fmt::format("expected {}{} to unpack, but {} has {}",
                                                     is_true(x[2]) ? "at least " : "",
                                                     counted(wanted, "item"), brief(x[0]), found));
    }
    return as_sequence(heap, x);
}

// The second argument is what Python raises.
Value check_found(Heap& /*heap*/, Values x) {
    if (x[0].is_unset())
        throw Fault(static_cast<Raises>(x[1].as_integer()),
                    "there is no item to give, since there are none", "give it a default");
    return x[0];
}

// The arguments are a list, its items' keys, and whether to reverse.
Value sort_by(Heap& heap, Values x) {
    if (!x[0].is(Kind::list)) throw TypeFault(type_name(x[0]) + " has no method 'sort'");
    if (x[0].object().size != x[1].object().size)
        throw Fault(Raises::value_error, "the list changed while it was being sorted");
    heap.prepare_change(x[0].object());
    sort_values(heap, x[0].object().all(), x[1].object().all(), !x[2].is_unset() && is_true(x[2]));
    return Value::none();
}

Value insert_sorted(Heap& heap, Values x) {
    const Values items = x[0].object().all();
    const auto after =
        std::ranges::upper_bound(items, x[1], [](Value a, Value b) { return compare(a, b) < 0; });
    splice(heap, x[0].object(), static_cast<std::size_t>(after - items.begin()), 0, x.last(1));
    return Value::none();
}

Value whole_number(Heap& heap, Values x) {
    to_index(x[0], "this argument");
    return add_numbers(heap, x[0], {});
}

constexpr std::array statement_table{
    Primitive{"#tuple", "*=items", [](Heap& heap, Values x) { return heap.make(Kind::tuple, x); },
              Typing::pack, may_be::tuple, trait::safe},
    Primitive{"#list", "*=items", [](Heap& heap, Values x) { return heap.make(Kind::list, x); },
              Typing::pack, may_be::list, trait::safe},
    Primitive{"#set", "*%items",
              [](Heap& heap, Values x) { return make_sorted(heap, Kind::set, x); }, Typing::pack,
              may_be::set, trait::probeable},
    Primitive{"#dict", "*%items", make_dict, Typing::pack_pairs, 0,
              trait::probeable | trait::heavy},
    Primitive{"#members", "^a", members, Typing::same, may_be::tuple},
    Primitive{"#iterable", "^a", iterable, Typing::same, may_be::tuple},
    Primitive{"#dict_to_loop_over", "^a", dict_to_loop_over, Typing::first},
    Primitive{"#first_position", "^a", first_position, Typing::fixed, may_be::count, trait::safe},
    Primitive{"#has_item", "^a =position",
              [](Heap&, Values x) { return Value::boolean(has_item(x[0], x[1])); }, Typing::fixed,
              may_be::truth},
    Primitive{"#item_at", "^a =position",
              [](Heap& heap, Values x) { return item_at(heap, x[0], offset_of(x[0], x[1])); },
              Typing::yielded, 0, trait::safe},
    Primitive{"#value_at", "^a =position",
              [](Heap&, Values x) { return x[0].object().items[2 * offset_of(x[0], x[1]) + 1]; },
              Typing::element, 0, trait::safe},
    Primitive{"#unpack", "^a count rest", unpack, Typing::same, may_be::tuple},
    Primitive{"#check_found", "=a =raises", check_found, Typing::same, 0, trait::unchecked},
    Primitive{"#sort_by", "^a keys reverse?", sort_by, Typing::fixed, may_be::none,
              trait::changes | trait::unchecked},
    Primitive{"#insert_sorted", "a %item", insert_sorted, Typing::store, 0,
              trait::changes | trait::unchecked},
    Primitive{"#whole", "a", whole_number, Typing::same_sign},
};

}  // namespace

bool has_item(Value collection, Value position) {
    const std::uint64_t length = length_of(collection);
    if (collection.is(Kind::dict) &&
        position.as_integer() + 1 == static_cast<std::int64_t>(length << size_shift))
        return false;  // a loop that goes backwards has passed the first
    if (collection.is(Kind::dict) &&
        static_cast<std::uint64_t>(position.as_integer()) >> size_shift != length)
        throw Fault(Raises::runtime_error, "the dict changed size during this loop",
                    "loop over list(...) of it instead");
    return offset_of(collection, position) < length;
}

std::span<const Primitive> statement_primitives() { return statement_table; }

}  // namespace oddsmith
