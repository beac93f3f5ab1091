// The algebra of sets.
#include <array>

#include "rules/primitives/primitive.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"

namespace oddsmith {
namespace {

Value as_set(Heap& heap, Value items) {
    return items.is(Kind::set) ? items : make_sorted(heap, Kind::set, members_of(heap, items));
}

constexpr std::string_view method_for(char symbol) {
    if (symbol == '^') return "symmetric_difference";
    if (symbol == '-') return "difference";
    return symbol == '|' ? "union" : "intersection";
}

template <char Symbol>
Value combined_with(Heap& heap, Values x) {
    receiver(x, may_be::set, method_for(Symbol));
    return combine_sets(heap, Symbol, x[0], as_set(heap, x[1]));
}

template <bool IsWithin>
Value includes(Heap& heap, Values x) {
    receiver(x, may_be::set, IsWithin ? "issubset" : "issuperset");
    const Value other = as_set(heap, x[1]);
    return Value::boolean(inclusion(IsWithin ? x[0] : other, IsWithin ? other : x[0]) <= 0);
}

Value is_disjoint(Heap& heap, Values x) {
    receiver(x, may_be::set, "isdisjoint");
    return Value::boolean(length_of(combine_sets(heap, '&', x[0], as_set(heap, x[1]))) == 0);
}

Value frozenset(Heap& heap, Values x) {
    const Value made =
        make_sorted(heap, Kind::set, x[0].is_unset() ? Values() : members_of(heap, x[0]));
    made.object().is_variant = true;
    return made;
}

constexpr unsigned on_whole_sets = trait::consumes | trait::heavy;
constexpr std::array set_table{
    Primitive{"frozenset", "iterable?", frozenset, Typing::collect, may_be::set, on_whole_sets},
    Primitive{".union", "self other", combined_with<'|'>, Typing::mingle, may_be::set,
              on_whole_sets},
    Primitive{".intersection", "self other", combined_with<'&'>, Typing::mingle, may_be::set,
              on_whole_sets},
    Primitive{".difference", "self other", combined_with<'-'>, Typing::mingle, may_be::set,
              on_whole_sets},
    Primitive{".symmetric_difference", "self other", combined_with<'^'>, Typing::mingle,
              may_be::set, on_whole_sets},
    Primitive{".issubset", "self other", includes<true>, Typing::fixed, may_be::truth,
              on_whole_sets},
    Primitive{".issuperset", "self other", includes<false>, Typing::fixed, may_be::truth,
              on_whole_sets},
    Primitive{".isdisjoint", "self other", is_disjoint, Typing::fixed, may_be::truth,
              on_whole_sets},
};

}  // namespace

Value combine_sets(Heap& heap, char symbol, Value a, Value b) {
    const bool keeps_shared = symbol == '&' || symbol == '|';
    std::vector<Value> kept;
    for (const Value member : members_of(heap, a))
        if (contains(b, member) ? keeps_shared : symbol != '&') kept.push_back(member);
    for (const Value member : members_of(heap, b))
        if ((symbol == '|' || symbol == '^') && !contains(a, member)) kept.push_back(member);
    const Value made = make_sorted(heap, Kind::set, kept);
    made.object().is_variant = is_frozenset(a);
    return made;
}

std::span<const Primitive> set_primitives() { return set_table; }

}  // namespace oddsmith
