// What lets plain functions and tuples stand in for generators, caches and named tuples.
#include <array>

#include "rules/primitives/primitive.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/printing.hpp"

namespace oddsmith {
namespace {

// A still is ((arguments, items), a copy of (that, the globals)). Then come the generator's name
// and the globals as they are now.
Value check_still(Heap& /*heap*/, Values x) {
    const Values still = x[0].object().all();
    const Values then = still[1].object().all();
    if (!equal(still[0], then[0]) || !equal(x[2], then[1]))
        throw Fault(
            "something that " + plain(x[1]) + "() reads or yields is changed while it is in use",
            "write list(...) around the call");
    return Value::none();
}

Value check_cache(Heap& /*heap*/, Values x) {
    if (!equal(x[0], x[1]))
        throw Fault("a variable that this cached function reads has changed since its definition",
                    "remove the decorator, or pass that variable as an argument");
    return Value::none();
}

Value cacheable(Heap& /*heap*/, Values x) try {
    hash_of(x[0]);
    return Value::none();
} catch (const Fault&) {
    throw Fault("a cached function cannot take or return what can be changed, such as a list",
                "use a tuple, or remove the decorator");
}

// `places` is the field's name, and then pairs of a length and a position.
std::size_t position_of_field(Value tuple, Value places) {
    const Values parts = places.object().all();
    for (std::size_t i = 1; tuple.is(Kind::tuple) && i < parts.size(); i += 2)
        if (Value::count(tuple.object().size) == parts[i])
            return static_cast<std::size_t>(parts[i + 1].as_integer());
    throw TypeFault(type_name(tuple) + (tuple.is(Kind::tuple) ? " of this length" : "") +
                    " has no field '" + plain(parts[0]) + "'");
}

Value field_of(Heap& /*heap*/, Values x) {
    const std::size_t position = position_of_field(x[0], x[1]);
    return x[0].object().items[position];
}

Value with_field(Heap& heap, Values x) {
    const std::size_t position = position_of_field(x[0], x[1]);
    std::vector<Value> items(x[0].object().all().begin(), x[0].object().all().end());
    items[position] = x[2].object().items[0];
    return heap.make(Kind::tuple, items);
}

constexpr std::array stand_in_table{
    Primitive{"#check_still", "still name globals", check_still, Typing::fixed, may_be::none,
              trait::trusting},
    Primitive{"#check_cache", "then now", check_cache, Typing::fixed, may_be::none},
    Primitive{"#cacheable", "a", cacheable, Typing::fixed, may_be::none},
    Primitive{"#field", "a places", field_of, Typing::yielded, 0, trait::trusting},
    Primitive{"#with_field", "a places item", with_field, Typing::mingle, may_be::tuple,
              trait::trusting},
};

}  // namespace

std::span<const Primitive> stand_in_primitives() { return stand_in_table; }

}  // namespace oddsmith
