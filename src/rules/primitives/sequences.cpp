// Built-in functions that make collections or sum them up.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

#include "rules/primitives/primitive.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/printing.hpp"
#include "support/assert.hpp"
#include "support/indices.hpp"

namespace oddsmith {
namespace {

Value range(Heap& heap, Values x) {
    const auto part = [](Value given) {
        const std::int64_t number = to_index(given, "an argument of range()");
        if (std::abs(number) > Value::largest_integer / 4)
            throw Fault(brief(given) + " is too large for range()");
        return number;
    };
    if (x[1].is_unset()) return make_range(heap, range_between(0, part(x[0]), 1));
    const std::int64_t step = x[2].is_unset() ? 1 : part(x[2]);
    if (step == 0) throw Fault(Raises::value_error, "a range's step cannot be zero");
    return make_range(heap, range_between(part(x[0]), part(x[1]), step));
}

// Whole numbers are added apart from the rest, which is far quicker where a few are fractions.
Value sum(Heap& heap, Values x) {
    Value total;
    std::int64_t whole = 0;
    for (const Value item : members_of(heap, x[0])) {
        if (item.is_integer() && std::in_range<std::int32_t>(item.as_integer()) && !heap.rounds) {
            whole += item.as_integer();
        } else {
            total =
                item.is_number() && total.is_number()
                    ? add_numbers(heap, total, item)
                    : extended_arithmetic(heap, '+', total,
                                          item.is_infinite() ? item : number_given(item, "sum()"));
        }
    }
    return total.is_number() && whole != 0 ? add_numbers(heap, total, Value::integer(whole))
                                           : total;
}

Value prod(Heap& heap, Values x) {
    Value total = Value::integer(1);
    for (const Value item : members_of(heap, x[0]))
        total = multiply_numbers(heap, total, number_given(item, "prod()"));
    return total;
}

template <int Direction>
Value extreme(Heap& heap, Values x) {
    const Values items = x.size() == 1 ? members_of(heap, x[0]) : x;
    if (items.empty())
        throw Fault(Raises::value_error,
                    fmt::format("there is no {} of nothing", Direction < 0 ? "minimum" : "maximum"),
                    "give it a default=");
    Value best = items[0];
    for (const Value item : items.subspan(1))
        if (compare(item, best) * Direction > 0) best = item;
    return best;
}

Value sorted(Heap& heap, Values x) {
    const Value list = heap.make(Kind::list, members_of(heap, x[0]));
    sort_values(heap, list.object().all(), {}, !x[1].is_unset() && is_true(x[1]));
    return list;
}

Value reversed(Heap& heap, Values x) {
    const Value tuple = heap.make(Kind::tuple, items_in_order(heap, x[0]));
    std::ranges::reverse(tuple.object().all());
    return tuple;
}

Value enumerate(Heap& heap, Values x) {
    std::vector<Value> pairs;
    const std::int64_t start = x[1].is_unset() ? 0 : to_index(x[1], "the start");
    for (const Value item : items_in_order(heap, x[0]))
        pairs.push_back(
            heap.make(Kind::tuple, std::array{make_number(heap, start + std::ssize(pairs)), item}));
    return heap.make(Kind::tuple, pairs);
}

Value zip(Heap& heap, Values x) {
    std::size_t count = x.empty() ? 0 : std::numeric_limits<std::size_t>::max();
    for (const Value column : x) {
        check_ordered(column);
        count = std::min<std::uint64_t>(count, length_of(column));
    }
    check_item_count(static_cast<double>(count));
    const std::span rows(heap.allocate<Value>(count), count);
    const std::span row(heap.allocate<Value>(x.size()), x.size());
    for (std::size_t i = 0; i < count; ++i) {
        std::ranges::transform(x, row.begin(),
                               [&](Value column) { return item_at(heap, column, i); });
        rows[i] = heap.make(Kind::tuple, row);
    }
    return heap.make(Kind::tuple, rows);
}

template <Kind Made>
Value ordered(Heap& heap, Values x) {
    return heap.make(Made, x[0].is_unset() ? Values() : items_in_order(heap, x[0]));
}

template <Kind Made>
Value unordered(Heap& heap, Values x) {
    if (Made == Kind::bag && x[0].is(Kind::dict))
        throw TypeFault("a bag is made from a list of items, not from a dict",
                        "write bag(k for k in counts for _ in range(counts[k]))");
    return make_sorted(heap, Made, x[0].is_unset() ? Values() : members_of(heap, x[0]));
}

Value dict(Heap& heap, Values x) {
    std::vector<Value> items;
    if (!x[0].is_unset()) add_pairs(heap, x[0], items);
    return make_dict(heap, items);
}

Value from_keys(Heap& heap, Values x) {
    std::vector<Value> items;
    for (const Value key : items_in_order(heap, x[0]))
        items.insert(items.end(), {key, x[1].is_unset() ? Value::none() : x[1]});
    return make_dict(heap, items);
}

Value chain(Heap& heap, Values x) {
    std::vector<Value> items;
    for (const Value part : x) {
        std::ranges::copy(items_in_order(heap, part), std::back_inserter(items));
        check_item_count(static_cast<double>(items.size()));
    }
    return heap.make(Kind::tuple, items);
}

Value pairwise(Heap& heap, Values x) {
    const Values items = items_in_order(heap, x[0]);
    std::vector<Value> pairs;
    for (std::size_t i = 1; i < items.size(); ++i)
        pairs.push_back(heap.make(Kind::tuple, items.subspan(i - 1, 2)));
    return heap.make(Kind::tuple, pairs);
}

constexpr unsigned whole = trait::consumes | trait::heavy;
constexpr std::array sequence_table{
    Primitive{"range", "start stop? step?", range, Typing::range},
    Primitive{"len", "^obj", [](Heap&, Values x) { return Value::count(length_of(x[0])); },
              Typing::fixed, may_be::count, trait::consumes | trait::probeable},
    Primitive{"sum", "iterable", sum, Typing::total, 0, whole},
    Primitive{"prod", "iterable", prod, Typing::total, may_be::count, whole},
    Primitive{"min", "*args", extreme<-1>, Typing::least, 0, trait::consumes | trait::probeable},
    Primitive{"max", "*args", extreme<1>, Typing::greatest, 0, trait::consumes | trait::probeable},
    Primitive{"any", "iterable",
              [](Heap& heap, Values x) {
                  return Value::boolean(std::ranges::any_of(members_of(heap, x[0]), is_true));
              },
              Typing::fixed, may_be::truth, trait::consumes},
    Primitive{"all", "iterable",
              [](Heap& heap, Values x) {
                  return Value::boolean(std::ranges::all_of(members_of(heap, x[0]), is_true));
              },
              Typing::fixed, may_be::truth, trait::consumes},
    Primitive{"sorted", "iterable reverse?", sorted, Typing::collect, may_be::list, whole},
    Primitive{"reversed", "~sequence", reversed, Typing::collect, may_be::tuple,
              whole | trait::lazy},
    Primitive{"enumerate", "~iterable start?", enumerate, Typing::nested, 0, whole | trait::lazy},
    Primitive{"zip", "*~iterables", zip, Typing::nested, 0, whole | trait::lazy},
    Primitive{"chain", "*~iterables", chain, Typing::mingle, may_be::tuple, whole | trait::lazy},
    Primitive{"_chain_from_iterable", "iterable",
              [](Heap& heap, Values x) { return chain(heap, items_in_order(heap, x[0])); },
              Typing::flatten, 0, whole | trait::lazy},
    Primitive{"pairwise", "~iterable", pairwise, Typing::nested, 0, whole | trait::lazy},
    Primitive{"dict.fromkeys", "iterable =value?", from_keys, Typing::from_keys, 0,
              trait::consumes | trait::heavy},
    Primitive{"list", "^iterable?", ordered<Kind::list>, Typing::collect, may_be::list,
              whole | trait::probeable},
    Primitive{"tuple", "~iterable?", ordered<Kind::tuple>, Typing::collect, may_be::tuple,
              whole | trait::probeable},
    Primitive{"set", "iterable?", unordered<Kind::set>, Typing::collect, may_be::set, whole},
    Primitive{"bag", "items?", unordered<Kind::bag>, Typing::collect, may_be::bag, whole},
    Primitive{"dict", "iterable?", dict, Typing::from_pairs, 0, whole},
};

}  // namespace

void sort_values(Heap& heap, std::span<Value> items, Values keys, bool reverse) {
    ODDSMITH_ASSERT(keys.empty() || keys.size() == items.size());
    heap.fuel -= std::ssize(items);
    const auto before = [reverse](Value a, Value b) {
        return (reverse ? compare(b, a) : compare(a, b)) < 0;
    };
    if (keys.empty() && std::ranges::all_of(items, &Value::is_integer)) {
        std::ranges::sort(items, {}, &Value::as_integer);
        if (reverse) std::ranges::reverse(items);
        return;
    }
    if (keys.empty() || keys.data() == items.data()) return sort_stably(items, before);
    const std::vector<Value> given(items.begin(), items.end());
    auto order = indices(items.size());
    std::ranges::stable_sort(order, before, [&](std::size_t i) { return keys[i]; });
    std::ranges::transform(order, items.begin(), [&](std::size_t i) { return given[i]; });
}

void add_pairs(Heap& heap, Value source, std::vector<Value>& keys_and_values) {
    if (source.is(Kind::dict)) {
        std::ranges::copy(source.object().all(), std::back_inserter(keys_and_values));
        return;
    }
    for (const Value pair : items_in_order(heap, source)) {
        if (!is_collection(base_of(pair)) || length_of(pair) != 2)
            throw Fault(is_collection(base_of(pair)) ? Raises::value_error : Raises::type_error,
                        "a dict is made from pairs, and " + brief(pair) + " is not one");
        std::ranges::copy(items_in_order(heap, pair), std::back_inserter(keys_and_values));
    }
}

std::span<const Primitive> sequence_primitives() { return sequence_table; }

}  // namespace oddsmith
