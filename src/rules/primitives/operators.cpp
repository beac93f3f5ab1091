// Operators, indexing and slicing.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rules/primitives/primitive.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/printing.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

[[noreturn]] void refuse_operands(std::string_view symbol, Values x) {
    const bool mixes_text = x[0].is(Kind::string) != x[1].is(Kind::string) && symbol == "+";
    throw TypeFault(
        fmt::format("{} does not work on {} and {}", symbol, type_name(x[0]), type_name(x[1])),
        mixes_text ? "use str() to turn a number into text" : "");
}

bool both_numbers(Values x) { return x[0].is_number() && x[1].is_number(); }
bool both(Kind kind, Values x) { return x[0].is(kind) && x[1].is(kind); }
bool both_counters(Values x) { return is_counter(x[0]) && is_counter(x[1]); }
bool is_sequence(Value value) { return value.is_array() || value.is(Kind::string); }

Value concatenation(Heap& heap, const Object& a, const Object& b) {
    Object& whole = heap.make(a.kind, std::size_t{a.size} + b.size);
    std::ranges::copy(b.all(), std::ranges::copy(a.all(), whole.items).out);
    if (a.kind == Kind::tuple) whole.changes = std::max(a.changes, b.changes);
    return Value::of(&whole);
}

Value repeated(Heap& heap, const Object& part, Value count) {
    const std::int64_t times =
        part.size == 0 ? 0 : std::max<std::int64_t>(0, to_index(count, "a number of repeats"));
    check_item_count(static_cast<double>(times) * part.size);
    Object& whole = heap.make(part.kind, static_cast<std::size_t>(times) * part.size);
    for (std::int64_t i = 0; i < times; ++i)
        std::ranges::copy(part.all(), whole.items + i * part.size);
    if (part.kind == Kind::tuple && times > 0) whole.changes = part.changes;
    return Value::of(&whole);
}

bool has_infinity(Values x) {
    return (x[0].is_infinite() || x[1].is_infinite()) && std::ranges::all_of(x, [](Value each) {
               return each.is_infinite() || each.is_number();
           });
}

Value add(Heap& heap, Values x) {
    if (both_numbers(x)) return add_numbers(heap, x[0], x[1]);
    if (has_infinity(x)) return extended_arithmetic(heap, '+', x[0], x[1]);
    if (both_counters(x)) return combine_counters(heap, '+', x[0], x[1]);
    if (!is_sequence(x[0]) || !x[1].is(x[0].object().kind)) refuse_operands("+", x);
    return concatenation(heap, x[0].object(), x[1].object());
}

Value subtract(Heap& heap, Values x) {
    if (both_numbers(x)) return subtract_numbers(heap, x[0], x[1]);
    if (has_infinity(x)) return extended_arithmetic(heap, '-', x[0], x[1]);
    if (both_counters(x)) return combine_counters(heap, '-', x[0], x[1]);
    if (!both(Kind::set, x)) refuse_operands("-", x);
    return combine_sets(heap, '-', x[0], x[1]);
}

Value multiply(Heap& heap, Values x) {
    if (both_numbers(x)) return multiply_numbers(heap, x[0], x[1]);
    if (has_infinity(x)) return extended_arithmetic(heap, '*', x[0], x[1]);
    if (is_sequence(x[0]) && x[1].is_number()) return repeated(heap, x[0].object(), x[1]);
    if (!is_sequence(x[1]) || !x[0].is_number()) refuse_operands("*", x);
    return repeated(heap, x[1].object(), x[0]);
}

template <Value (*Operation)(Heap&, Value, Value), char... Symbol>
Value on_numbers(Heap& heap, Values x) {
    if (has_infinity(x))
        throw Fault("infinity can only be compared, added, subtracted, multiplied and divided");
    if (!both_numbers(x)) refuse_operands(std::string{Symbol...}, x);
    return Operation(heap, x[0], x[1]);
}

Value divide(Heap& heap, Values x) {
    return has_infinity(x) ? extended_arithmetic(heap, '/', x[0], x[1])
                           : on_numbers<divide_numbers, '/'>(heap, x);
}

Value remainder(Heap& heap, Values x) {
    return x[0].is(Kind::string) ? percent_formatted(heap, x[0], x[1])
                                 : on_numbers<remainder_of_numbers, '%'>(heap, x);
}

// Of a Counter, these keep the counts that come out positive.
template <char Symbol>
Value signed_value(Heap& heap, Values x) {
    if (!is_counter(x[0]))
        return extended_arithmetic(
            heap, Symbol, {}, x[0].is_infinite() ? x[0] : number_given(x[0], std::string{Symbol}));
    const Value empty = primitive_named("Counter").apply(heap, std::array{Value::unset()});
    return combine_counters(heap, Symbol, empty, x[0]);
}

Integer whole_operand(Value number) { return whole_given(number, "an operand of a bit operator"); }

template <char Symbol>
Value bitwise(Heap& heap, Values x) {
    const auto combine = [](const auto& a, const auto& b) -> std::decay_t<decltype(a)> {
        if (Symbol == '&') return a & b;
        if (Symbol == '|') return a | b;
        return a ^ b;
    };
    if (x[0].is_integer() && x[1].is_integer())
        return Value::from_bits(combine(x[0].bits(), x[1].bits()));
    if (x[0].is_boolean() && x[1].is_boolean())
        return Value::boolean(combine(sign_of(x[0]), sign_of(x[1])) != 0);
    if (both(Kind::set, x)) return combine_sets(heap, Symbol, x[0], x[1]);
    if (Symbol != '^' && both_counters(x)) return combine_counters(heap, Symbol, x[0], x[1]);
    if (Symbol == '|' && both(Kind::dict, x) && !is_counter(x[0]))
        return make_dict(heap, concatenation(heap, x[0].object(), x[1].object()).object().all());
    if (!both_numbers(x)) refuse_operands(std::string{Symbol}, x);
    return make_number(heap, Rational(combine(whole_operand(x[0]), whole_operand(x[1]))));
}

std::int64_t shift_count(Value count) {
    const std::int64_t places = to_index(count, "a shift");
    if (places < 0) throw Fault(Raises::value_error, "a shift cannot be negative");
    return places;
}

Value shift_left(Heap& heap, Value number, Value count) {
    const std::int64_t places = shift_count(count);
    if (number.is_integer() && places < 31 && std::in_range<std::int32_t>(number.as_integer()))
        return Value::integer(number.as_integer() << places);
    if (sign_of(number) == 0) return {};
    check_number_bits(static_cast<double>(places));
    return make_number(heap, Rational(whole_operand(number) << static_cast<mp_bitcnt_t>(places)));
}

Value shift_right(Heap& heap, Value number, Value count) {
    const std::int64_t places = shift_count(count);
    if (number.is_integer())
        return Value::integer(number.as_integer() >> std::min<std::int64_t>(places, 63));
    return make_number(heap, Rational(whole_operand(number) >> static_cast<mp_bitcnt_t>(places)));
}

Value index(Heap& heap, Values x) {
    if (!x[0].is(Kind::dict)) return item_at(heap, x[0], position_in(x[0], x[1]));
    const Value* found = find_value(x[0].object(), x[1]);
    if (found == nullptr && is_counter(x[0])) return {};
    if (found == nullptr)
        throw Fault(Raises::key_error,
                    fmt::format("there is no key {} in {}", brief(x[1]), brief(x[0])));
    return *found;
}

void check_indexable(Value value) {
    if (is_sequence(value) || value.is(Kind::range)) return;
    throw TypeFault(
        type_name(value) + " cannot be indexed or sliced",
        value.is(Kind::set) || value.is(Kind::bag) ? "sorted(...) makes a list of it" : "");
}

// The positions that `x[0][x[1]:x[2]:x[3]]` picks.
Range slice_positions(Values x) {
    check_indexable(x[0]);
    const auto length = static_cast<std::int64_t>(length_of(x[0]));
    const std::int64_t step = x[3].is_none() ? 1 : to_index(x[3], "a slice's step");
    if (step == 0) throw Fault(Raises::value_error, "a slice's step cannot be zero");
    const std::int64_t low = step > 0 ? 0 : -1;
    const std::int64_t high = low + length;
    const auto end = [&](Value given, std::int64_t otherwise) {
        if (given.is_none()) return otherwise;
        const std::int64_t position = to_index(given, "a slice's end");
        return std::clamp(position < 0 ? position + length : position, low, high);
    };
    return range_between(end(x[1], step > 0 ? low : high), end(x[2], step > 0 ? high : low), step);
}

Value slice(Heap& heap, Values x) {
    const Range positions = slice_positions(x);
    const Object& whole = x[0].object();
    if (whole.kind == Kind::range) {
        const Range range = range_in(whole);
        return make_range(
            heap, {range.at(positions.start),
                   positions.length > 1 ? range.step * positions.step : 1, positions.length});
    }
    const auto count = static_cast<std::size_t>(positions.length);
    auto* items = heap.allocate<Value>(count);
    for (std::int64_t i = 0; i < positions.length; ++i) items[i] = whole.items[positions.at(i)];
    return heap.make(whole.kind, Values(items, count));
}

Object& list_to_change(Value value) {
    if (!value.is(Kind::list))
        throw TypeFault("the items of " + type_name(value) + " cannot be changed",
                        value.is(Kind::tuple) ? "use a list" : "");
    return value.object();
}

Value set_item(Heap& heap, Values x) {
    if (x[0].is(Kind::dict)) {
        set_value(heap, x[0].object(), x[1], x[2]);
    } else {
        Object& list = list_to_change(x[0]);
        const std::size_t position = position_in(x[0], x[1]);
        heap.prepare_change(list);
        list.items[position] = x[2];
    }
    return Value::none();
}

Value set_slice(Heap& heap, Values x) {
    Object& list = list_to_change(x[0]);
    const Range positions = slice_positions(x);
    const bool deletes = x[4].is_unset();
    const Values items =
        deletes ? Values() : heap.make(Kind::tuple, items_in_order(heap, x[4])).object().all();
    if (positions.step == 1) {
        splice(heap, list, static_cast<std::size_t>(positions.start),
               static_cast<std::size_t>(positions.length), items);
        return Value::none();
    }
    if (!deletes && std::ssize(items) != positions.length)
        throw Fault(Raises::value_error,
                    "a slice with a step needs exactly " + counted(positions.length, "item"));
    heap.prepare_change(list);
    for (std::int64_t i = 0; i < positions.length; ++i)
        list.items[positions.at(i)] = deletes ? Value::unset() : items[i];
    list.size = static_cast<std::uint32_t>(
        std::remove(list.items, list.items + list.size, Value::unset()) - list.items);
    return Value::none();
}

// The second argument says whether it is a range of integers to draw from.
Value not_empty(Heap& /*heap*/, Values x) {
    check_indexable(x[0]);
    if (length_of(x[0]) == 0)
        throw Fault(is_true(x[1]) ? Raises::value_error : Raises::index_error,
                    "there are no outcomes here");
    return x[0];
}

// What a pattern of so many items, or of at least so many, can fit.
Value is_sequence_of(Heap& /*heap*/, Values x) {
    if (!x[0].is(Kind::list) && !x[0].is(Kind::tuple) && !x[0].is(Kind::range))
        return Value::boolean(false);
    const auto wanted = static_cast<std::size_t>(x[1].as_integer());
    return Value::boolean(is_true(x[2]) ? length_of(x[0]) >= wanted : length_of(x[0]) == wanted);
}

Value is_same(Heap& /*heap*/, Values x) { return Value::boolean(x[0] == x[1]); }

constexpr unsigned arithmetic = trait::probeable;
constexpr std::array operator_table{
    Primitive{"+", "^a ^b", add, Typing::add, 0, arithmetic | trait::heavy},
    Primitive{"-", "a b", subtract, Typing::subtract, 0, arithmetic},
    Primitive{"*", "^a ^b", multiply, Typing::multiply, 0, arithmetic},
    Primitive{"/", "a b", divide, Typing::divide, 0, arithmetic},
    Primitive{"//", "a b", on_numbers<floor_divide_numbers, '/', '/'>, Typing::divide, 0,
              arithmetic},
    Primitive{"%", "a b", remainder, Typing::remainder, 0, arithmetic | trait::prints},
    Primitive{"**", "a b", on_numbers<raise_number, '*', '*'>, Typing::same_sign, may_be::count,
              trait::heavy},
    Primitive{"pow", "base exp", on_numbers<raise_number, '*', '*'>, Typing::same_sign,
              may_be::count, trait::heavy},
    Primitive{"&", "a b", bitwise<'&'>, Typing::bitwise},
    Primitive{"|", "a b", bitwise<'|'>, Typing::bitwise},
    Primitive{"^", "a b", bitwise<'^'>, Typing::bitwise},
    Primitive{"<<", "a b", on_numbers<shift_left, '<', '<'>, Typing::same_sign},
    Primitive{">>", "a b", on_numbers<shift_right, '>', '>'>, Typing::same_sign},
    Primitive{"#unary-", "a", signed_value<'-'>, Typing::negate, 0, arithmetic},
    Primitive{"#unary+", "a", signed_value<'+'>, Typing::negate, may_be::positive, arithmetic},
    Primitive{
        "#unary~", "a",
        [](Heap& heap, Values x) { return make_number(heap, Rational(~whole_operand(x[0]))); },
        Typing::fixed, may_be::number},
    Primitive{"#unarynot", "^a", [](Heap&, Values x) { return Value::boolean(!is_true(x[0])); },
              Typing::fixed, may_be::truth, trait::safe},
    Primitive{"==", "%a %b", [](Heap&, Values x) { return Value::boolean(equal(x[0], x[1])); },
              Typing::fixed, may_be::truth, trait::safe},
    Primitive{"<", "%a %b",
              [](Heap&, Values x) { return Value::boolean(compare_operands(x[0], x[1]) < 0); },
              Typing::fixed, may_be::truth, arithmetic},
    Primitive{"<=", "%a %b",
              [](Heap&, Values x) { return Value::boolean(compare_operands(x[0], x[1]) <= 0); },
              Typing::fixed, may_be::truth, arithmetic},
    Primitive{"#is", "=a =b", is_same, Typing::fixed, may_be::truth, trait::safe},
    Primitive{"#in", "%a b", [](Heap&, Values x) { return Value::boolean(contains(x[1], x[0])); },
              Typing::fixed, may_be::truth, arithmetic},
    Primitive{"#not_empty", "^a =is_range", not_empty, Typing::first},
    Primitive{"#is_sequence_of", "^a count may_be_longer", is_sequence_of, Typing::fixed,
              may_be::truth, trait::safe},
    Primitive{"#index", "^a %i", index, Typing::element},
    Primitive{"#slice", "^a start stop step", slice, Typing::collect, 0, trait::heavy},
    Primitive{"#set_item", "^a %i =item", set_item, Typing::store_at, 0, trait::changes},
    Primitive{"#set_slice", "^a start stop step ^items", set_slice, Typing::store_all, 0,
              trait::changes},
};

}  // namespace

Value extended_arithmetic(Heap& heap, char symbol, Value a, Value b) {
    if (!a.is_infinite() && !b.is_infinite())
        return (symbol == '+'   ? add_numbers
                : symbol == '-' ? subtract_numbers
                : symbol == '*' ? multiply_numbers
                                : divide_numbers)(heap, a, b);
    const int x = compare(a, {});
    const int y = compare(b, {}) * (symbol == '-' ? -1 : 1);
    if (symbol == '/' && y == 0) throw Fault(Raises::zero_division, "division by zero");
    if (symbol == '/' && !a.is_infinite()) return {};
    const bool are_both = a.is_infinite() && b.is_infinite();
    int sign = symbol == '/' && are_both ? 0 : x * y;
    if (symbol == '+' || symbol == '-') sign = are_both ? x + y : a.is_infinite() ? x : y;
    if (sign == 0) throw Fault(fmt::format("{} {} {} is not a number", brief(a), symbol, brief(b)));
    return Value::infinity(sign);
}

std::uint64_t position_in(Value sequence, Value index) {
    check_indexable(sequence);
    const auto length = static_cast<std::int64_t>(length_of(sequence));
    const std::int64_t position = to_index(index, "an index");
    if (position < -length || position >= length) {
        throw Fault(Raises::index_error,
                    fmt::format("index {} is out of range for {}, which has {}", brief(index),
                                brief(sequence), counted(length_of(sequence), "item")),
                    position == length && length > 0 ? "positions count from 0" : "");
    }
    return static_cast<std::uint64_t>(position < 0 ? position + length : position);
}

Value update_in_place(Heap& heap, const Primitive& operation, Value a, Value b) {
    if (a.is(Kind::list) && operation.name == "+") {
        splice(heap, a.object(), a.object().size, 0, items_in_order(heap, b));
        return a;
    }
    const Value result = operation.apply(heap, std::array{a, b});
    if (!a.is_object() || a.object().kind < Kind::list || is_frozenset(a)) return result;
    splice(heap, a.object(), 0, a.object().size, result.object().all());
    if (a.is(Kind::dict)) index_if_large(heap, a.object());
    return a;
}

std::span<const Primitive> operator_primitives() { return operator_table; }

}  // namespace oddsmith
