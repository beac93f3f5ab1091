// Every operator, built-in function and method is a primitive: a C++ function, with what the
// compiler needs to know about it. Each file in this folder lists its own.
//
// Methods are named ".append" and take their receiver first. Names that start with "#" are the
// compiler's own, and those with "_" the library's. An optional argument that was left out is
// unset.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "number/rational.hpp"
#include "rules/runtime/heap.hpp"

namespace oddsmith {

// An abstract value for type inference: a bit for each kind, and for each sign of a number.
using Kinds = std::uint32_t;
namespace may_be {
constexpr Kinds of(Kind kind) { return Kinds{1} << static_cast<unsigned>(kind); }
inline constexpr Kinds zero = of(Kind::big);  // set for every number
inline constexpr Kinds string = of(Kind::string);
inline constexpr Kinds range = of(Kind::range);
inline constexpr Kinds tuple = of(Kind::tuple);
inline constexpr Kinds list = of(Kind::list);
inline constexpr Kinds dict = of(Kind::dict);
inline constexpr Kinds set = of(Kind::set);
inline constexpr Kinds bag = of(Kind::bag);
inline constexpr Kinds instance = of(Kind::instance);
inline constexpr Kinds face_down = of(Kind::slot);  // only among a list's items
inline constexpr Kinds none = 1 << 11;
inline constexpr Kinds negative = 1 << 12;
inline constexpr Kinds positive = 1 << 13;
inline constexpr Kinds infinite = 1 << 14;
inline constexpr Kinds boolean = 1 << 15;
inline constexpr Kinds numeral = 1 << 16;  // any number but True and False
inline constexpr Kinds truth = zero | positive | boolean;
inline constexpr Kinds count = zero | positive | numeral;
inline constexpr Kinds number = count | negative | boolean;
inline constexpr Kinds changeable = list | dict | set | bag;
inline constexpr Kinds container = range | tuple | changeable;
inline constexpr Kinds anything = number | infinite | string | none | container;
}  // namespace may_be

// How the result's type follows from the arguments'. `kinds` is the primitive's own field.
enum class Typing : std::uint8_t {
    fixed,     // `kinds`; a list holds strings
    add,       // numbers, or collections that are joined
    subtract,  // numbers or sets
    multiply,  // numbers, or a collection that is repeated
    divide,
    remainder,
    bitwise,  // numbers, sets or dicts
    negate,
    magnitude,
    same_sign,  // a number that is negative only if some argument is
    total,      // a number that is negative only if some item is
    least,      // one of the arguments, or an item of the only one
    greatest,
    range,
    same,        // the first argument, or `kinds` holding what a set, a bag or a dict does
    first,       // the first argument, which may be cut short
    element,     // what indexing the first argument gives, or the third argument
    yielded,     // what a loop over the first argument yields
    pack,        // `kinds`, holding the arguments
    pack_pairs,  // a dict of keys and values in turn
    collect,     // `kinds`, or else the first argument's kind, holding what the arguments hold
    mingle,      // `kinds`, holding what any argument holds
    flatten,     // a tuple of what the first argument's items hold
    tally,       // a dict of counts, for what the first argument holds
    from_keys,   // a dict from the first argument's items to the second argument
    values,      // a tuple of a dict's values
    nested,      // `kinds`, or else a tuple, of tuples of what the arguments hold
    numbers,     // `kinds`, holding numbers, which are counts if `kinds` includes `count`
    throws,      // a dict of tuples of counts
    joint,       // a tuple of tuples of what the first argument's items hold
    seen,        // a list of what the first argument's items hold
    from_pairs,  // a dict made from pairs or from a dict
    copy,        // as `collect`, or else the first argument
    deep_copy,
    construct,   // an instance; the first argument is its descriptor, and the others its fields
    field,       // the first argument's field at the position in the second
    narrow,      // the first argument, if it has one of the tags in the second
    exclude,     // the first argument, if it has none of them
    bind,        // a tuple of the second argument's items and the third's values
    deal,        // a face-down list of the first argument's items
    within,      // an item of any face-down list that the first argument holds
    store_late,  // None; the first argument comes to hold one of the second's keys, face down
    store_field,
    store,         // None; the first argument comes to hold the last
    store_all,     // None; the first argument comes to hold what the last holds
    store_at,      // as `element`; the first argument comes to hold the third under the second
    store_counts,  // None; the first argument comes to hold `kinds` under the second's items
    store_pairs,   // None; the first argument comes to hold the pairs of the second
};

namespace trait {
inline constexpr unsigned changes = 1;       // changes its first argument
inline constexpr unsigned heavy = 2;         // costly enough to memoize
inline constexpr unsigned consumes = 4;      // iterates its arguments once, eagerly
inline constexpr unsigned lazy = 8;          // Python would give an iterator or a view
inline constexpr unsigned safe = 16;         // never fails
inline constexpr unsigned probeable = 32;    // fails on numbers only for zero, a sign or a fraction
inline constexpr unsigned unchecked = 64;    // only given arguments that the compiler made
inline constexpr unsigned prints = 128;      // turns its arguments into text
inline constexpr unsigned acts = 256;        // changes a face-down list, in a way that types ignore
inline constexpr unsigned listed = 512;      // Python's iterator, too, takes all its items at once
inline constexpr unsigned attribute = 1024;  // a method that is read without being called
}  // namespace trait

// How far a primitive looks into an operand. A mark before a parameter's name says which.
enum class Inspection : std::uint8_t {
    stored,    // "=": not at all
    shape,     // "^": it may move a collection's items, but looks only at its keys
    items,     // "~": the same, but it must have any face-down items turned up
    compared,  // "%": in depth, and an instance is taken as it is
    whole,  // in depth, but for a dict's values; and an instance of a class derived from a built-in
            // is taken as that
};

Inspection inspection_marked(std::string_view parameter);

// The types that isinstance() knows. Each comes before those that include it.
inline constexpr std::array<std::string_view, 12> builtin_types{
    "bool", "int",     "float", "str",       "range", "tuple",
    "list", "Counter", "dict",  "frozenset", "set",   "bag"};

struct Primitive {
    std::string_view name;
    std::string_view parameters;  // "items start?"; "*items" takes any number
    Value (*apply)(Heap&, Values);
    Typing typing;
    Kinds kinds = 0;
    unsigned traits = 0;

    bool is(unsigned some_trait) const { return (traits & some_trait) != 0; }
    Inspection inspection_of(std::size_t operand) const;
};

const Primitive* find_primitive(std::string_view name);
const Primitive& primitive_named(std::string_view name);
std::vector<std::string> function_names();
std::vector<std::string> method_names();  // without the dot

// `a op= b`, which changes a list, dict or set in place.
Value update_in_place(Heap& heap, const Primitive& operation, Value a, Value b);

// Whether a loop's position, from "#first_position", is on an item.
bool has_item(Value collection, Value position);

std::span<const Primitive> operator_primitives();
std::span<const Primitive> number_primitives();
std::span<const Primitive> real_primitives();
std::span<const Primitive> sequence_primitives();
std::span<const Primitive> arrangement_primitives();
std::span<const Primitive> method_primitives();
std::span<const Primitive> text_primitives();
std::span<const Primitive> set_primitives();
std::span<const Primitive> counter_primitives();
std::span<const Primitive> statement_primitives();
std::span<const Primitive> object_primitives();
std::span<const Primitive> shuffle_primitives();
std::span<const Primitive> template_primitives();
std::span<const Primitive> pool_primitives();
std::span<const Primitive> joint_draw_primitives();
std::span<const Primitive> canonical_form_primitives();
std::span<const Primitive> game_primitives();

// Helpers for the files above.
Value number_given(Value value, std::string_view function);
Integer whole_given(Value value, std::string_view role);
Values text_given(Value value);
Object& receiver(Values arguments, Kinds kinds, std::string_view method);
std::vector<Values> pieces_of(Values text, Values separator);  // what lies between its copies
Value percent_formatted(Heap& heap, Value text, Value given);
// For + - * and /, where the operands are numbers or infinite.
Value extended_arithmetic(Heap& heap, char symbol, Value a, Value b);
Value combine_sets(Heap& heap, char symbol, Value a, Value b);
Value combine_counters(Heap& heap, char symbol, Value a, Value b);
void add_counts(Heap& heap, Object& counter, Value more, int sign);
void sort_values(Heap& heap, std::span<Value> items, Values keys, bool reverse);
void add_pairs(Heap& heap, Value source, std::vector<Value>& keys_and_values);
std::uint64_t position_in(Value sequence, Value index);
Value outcomes_of_ranked(Heap& heap, Value slot);
void turn_up_ranked(Heap& heap, Value slot, Value outcome);

}  // namespace oddsmith
