// The small steps that classes, closures, calls and exceptions compile to.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rules/primitives/primitive.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/copying.hpp"
#include "rules/runtime/printing.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// The arguments are a descriptor and the first fields. The others start unset.
Value new_instance(Heap& heap, Values x) {
    const Object& made = heap.make(Kind::instance, 1 + Descriptor(x[0]).fields().size());
    std::fill(std::ranges::copy(x, made.items).out, made.items + made.size, Value::unset());
    return Value::of(&made);
}

// Constant folding may try this on code that can never run.
Value& field_at(Values x) {
    if (!x[0].is(Kind::instance)) throw Fault("internal error: this has no fields");
    return x[0].object().items[x[1].as_integer()];
}

Value set_field(Heap& heap, Values x) {
    heap.prepare_change(x[0].object());
    field_at(x) = x[2];
    return Value::none();
}

// The second argument has a bit for each BuiltinType.
Value is_of_type(Heap& /*heap*/, Values x) {
    const Value value = base_of(x[0]);
    const std::array holds{value.is_boolean(),
                           value.is_number() && is_whole(value),
                           value.is_infinite() || (value.is_number() && !is_whole(value)),
                           value.is(Kind::string),
                           value.is(Kind::range),
                           value.is(Kind::tuple),
                           value.is(Kind::list),
                           is_counter(value),
                           value.is(Kind::dict),
                           is_frozenset(value),
                           value.is(Kind::set) && !is_frozenset(value),
                           value.is(Kind::bag)};
    static_assert(holds.size() == builtin_types.size());
    for (std::size_t i = 0; i < holds.size(); ++i)
        if (holds[i] && (x[1].as_integer() >> i & 1) != 0) return Value::boolean(true);
    return Value::boolean(false);
}

// A caught fault is a tuple that starts with what it raises. The mask has a bit for each of those.
Value is_fault(Heap& /*heap*/, Values x) {
    return Value::boolean(x[0].is(Kind::tuple) &&
                          (x[1].as_integer() >> x[0].object().items[0].as_integer() & 1) != 0);
}

// What can change, and so is compared by `is`, is never frozen.
Value is_one_object(Heap& /*heap*/, Values x) {
    const bool is_singleton = x[0].is(Kind::instance) && descriptor_of(x[0]).role() == Role::member;
    if (is_singleton && x[1].is(Kind::instance) && x[0].object().items[0] == x[1].object().items[0])
        return Value::boolean(equal(field_named(x[0], "name"), field_named(x[1], "name")));
    return Value::boolean(are_interchangeable(x[0], x[1]));
}

// A whole number is its own hash, as in CPython.
Value hash_number(Heap& /*heap*/, Values x) {
    const Value value = base_of(x[0]);
    if (value.is_integer() || value.is_boolean()) return Value::integer(to_index(value, ""));
    return Value::count(own_hash_of(x[0]) >> 3);
}

// Matches arguments to parameters at run time. The first operand holds the function's name, its
// parameters' names, how many can be given by position, whether it has *args and **kwargs, and
// which parameters are optional. The result has the parameters' values, or unset for a default.
Value bind_arguments(Heap& heap, Values x) {
    const Values form = x[0].object().all();
    const Values names = form[1].object().all();
    const Values given = x[1].object().all();
    const auto refuse = [&](const std::string& what) {
        throw Fault(Raises::type_error, plain(form[0]) + "() " + what);
    };
    const std::size_t by_position = std::min<std::size_t>(form[2].as_integer(), given.size());
    if (by_position < given.size() && !is_true(form[3]))
        refuse("cannot take " + counted(given.size(), "argument"));
    std::vector<Value> bound(names.size(), Value::unset());
    std::ranges::copy(given.first(by_position), bound.begin());
    for (std::size_t i = 0; i < x[2].object().size; i += 2) {
        const Value name = x[2].object().items[i];
        const auto found = std::ranges::find_if(names, [&](Value own) { return equal(own, name); });
        if (found == names.end() && !is_true(form[4])) refuse("has no parameter " + brief(name));
        if (found != names.end() &&
            !std::exchange(bound[found - names.begin()], x[2].object().items[i + 1]).is_unset())
            refuse("is given " + brief(name) + " twice");
    }
    for (std::size_t i = 0; i < names.size(); ++i)
        if (bound[i].is_unset() && !is_true(form[5].object().items[i]))
            refuse(fmt::format("needs the argument '{}'", plain(names[i])));
    return heap.make(Kind::tuple, bound);
}

// The entries of a dict whose keys are not among some names.
Value other_keywords(Heap& heap, Values x) {
    std::vector<Value> kept;
    for (std::size_t i = 0; i < x[0].object().size; i += 2)
        if (!contains(x[1], x[0].object().items[i]))
            kept.insert(kept.end(), {x[0].object().items[i], x[0].object().items[i + 1]});
    return make_dict(heap, kept);
}

// The arguments are the value, the name, and the names of the methods that it may have.
Value missing_attribute(Heap& heap, Values x) {
    const std::string name = plain(x[1]);
    std::vector<std::string> known;
    if (x[0].is(Kind::instance))
        for (const Value field : descriptor_of(x[0]).fields())
            if (plain(field) != name) known.push_back(plain(field));
    for (const Value method : x[2].object().all()) known.push_back(plain(method));
    return heap.make(
        Kind::tuple,
        std::array{Value::count(static_cast<std::size_t>(Raises::attribute_error)),
                   heap.make_string(fmt::format("{} has no attribute '{}'", type_name(x[0]), name)),
                   heap.make_string(did_you_mean(name, known))});
}

Value same_value(Heap& /*heap*/, Values x) { return x[0]; }

constexpr unsigned internal = trait::safe | trait::unchecked;

constexpr std::array object_table{
    Primitive{"#new", "*=items", new_instance, Typing::construct, 0, internal},
    Primitive{"#field", "=a =position", [](Heap&, Values x) { return field_at(x); }, Typing::field,
              0, internal},
    Primitive{"#has_field", "=a =position",
              [](Heap&, Values x) { return Value::boolean(!field_at(x).is_unset()); },
              Typing::fixed, may_be::truth, internal},
    Primitive{"#set_field", "=a =position =item", set_field, Typing::store_field, 0,
              trait::changes | trait::unchecked},
    Primitive{"#is_a", "=a =descriptor",
              [](Heap&, Values x) { return Value::boolean(is_a(x[0], x[1])); }, Typing::fixed,
              may_be::truth, internal},
    Primitive{"#as", "=a =tags", same_value, Typing::narrow, 0, internal},
    Primitive{"#except", "=a =tags", same_value, Typing::exclude, 0, internal},
    Primitive{"#is_of_type", "=a =types", is_of_type, Typing::fixed, may_be::truth, internal},
    Primitive{"#is_fault", "=a =kinds", is_fault, Typing::fixed, may_be::truth, internal},
    Primitive{"#is_one_object", "=a =b", is_one_object, Typing::fixed, may_be::truth, internal},
    Primitive{"#bind", "=form =arguments =keywords", bind_arguments, Typing::bind, 0,
              trait::unchecked},
    Primitive{"#other_keywords", "^keywords =names", other_keywords, Typing::collect, 0, internal},
    Primitive{"#no_attribute", "=a =name =methods", missing_attribute, Typing::numbers,
              may_be::tuple, internal},
    Primitive{"#type_name", "=a",
              [](Heap& heap, Values x) { return heap.make_string(type_name(x[0])); }, Typing::fixed,
              may_be::string, internal},
    Primitive{"hash", "%obj", hash_number, Typing::fixed, may_be::number},
    Primitive{"#deep_copy", "=a", [](Heap& heap, Values x) { return deep_copy(heap, x[0], false); },
              Typing::deep_copy, 0, trait::safe},
    Primitive{"deepcopy", "=x", [](Heap& heap, Values x) { return deep_copy(heap, x[0], true); },
              Typing::first},
};

}  // namespace

std::span<const Primitive> object_primitives() { return object_table; }

}  // namespace oddsmith
