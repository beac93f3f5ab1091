#include "rules/compile/probing.hpp"

#include <algorithm>

#include "rules/primitives/game_steps.hpp"
#include "rules/runtime/collections.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t most_trials = 100;

}  // namespace

std::vector<Value> Prober::samples(Register given) {
    const Type type = types_.of(given);
    const Value constant = ir_.constant(given);
    const bool is_small =
        !constant.is_object() && (!constant.is_integer() || std::abs(constant.as_integer()) <= 4);
    if (ir_.is_constant(given) && is_small) return {constant};
    if (ir_.is_constant(given) && constant.is_integer())
        return {Value::integer(constant.as_integer() < 0 ? -2 : 2)};
    std::vector<Value> found;
    if (type.may_be(may_be::zero)) found = {Value::integer(1), Value(), Value::fraction(1, 2)};
    if (type.may_be(may_be::negative)) found.push_back(Value::integer(-1));
    if (type.may_be(may_be::infinite))
        found.insert(found.end(), {Value::infinity(1), Value::infinity(-1)});
    if (type.may_be(may_be::none)) found.push_back(Value::none());
    if (type.may_be(may_be::range)) found.push_back(make_range(heap_, {0, 1, 0}));
    for (const Kind kind :
         {Kind::string, Kind::tuple, Kind::list, Kind::dict, Kind::set, Kind::bag})
        if (type.may_be(may_be::of(kind))) found.push_back(heap_.make(kind, Values()));
    for (const Kind kind : {Kind::dict, Kind::set}) {
        if (!type.may_be(may_be::of(kind))) continue;
        found.push_back(heap_.make(kind, Values()));
        found.back().object().is_variant = true;
    }
    return found;
}

Prober::Result Prober::try_once(const Operation& operation, Values given) try {
    if (operation.opcode == Opcode::ask) {
        check_options(given[0], operation.mover == Mover::chance);
    } else if (operation.in_place) {
        update_in_place(heap_, *operation.primitive, given[0], given[1]);
    } else {
        operation.primitive->apply(heap_, given);
    }
    return Result::success;
} catch (const TypeFault& fault) {
    if (!first_type_fault_) first_type_fault_ = fault;
    return Result::type_fault;
} catch (const Fault&) {
    return Result::other_fault;
}

bool Prober::always_gives(const Operation& operation, Result wanted) {
    first_type_fault_.reset();
    heap_.clear();
    heap_.changes = Changes::in_play;
    const std::size_t arity = operation.opcode == Opcode::ask ? 1 : operation.arguments.size();
    std::size_t count = 1;
    for (std::size_t i = 0; i < arity && count <= most_trials; ++i)
        count *= samples(operation.arguments[i]).size();
    const bool has_instance = std::ranges::any_of(operation.arguments, [&](Register given) {
        return types_.of(given).may_be(may_be::instance);
    });
    if (count == 0 || count > most_trials || operation.spread || has_instance) return false;
    for (std::size_t trial = 0; trial < count; ++trial) {
        std::vector<Value> given;
        for (std::size_t i = 0, rest = trial; i < arity; ++i) {
            const std::vector<Value> choices = samples(operation.arguments[i]);
            given.push_back(choices[rest % choices.size()]);
            rest /= choices.size();
        }
        if (try_once(operation, given) != wanted) return false;
    }
    return true;
}

void Prober::check(const Operation& operation) {
    if (!ir_.checks_types) return;
    if (operation.opcode != Opcode::ask &&
        (operation.primitive == nullptr || operation.primitive->is(trait::safe | trait::unchecked)))
        return;
    // Any collection will do for options. An empty sample would only throw, which is slow.
    if (operation.opcode == Opcode::ask &&
        types_.of(operation.arguments[0]).may_be(may_be::container))
        return;
    // An operand that is always None is usually guarded by a test, which flow-insensitive types
    // miss.
    const auto is_only_none = [&](Register given) {
        return types_.of(given).kinds == may_be::none &&
               !(given == 0 && (operation.opcode == Opcode::ask || operation.is("#slice")));
    };
    if (std::ranges::any_of(operation.arguments, is_only_none)) return;
    if (!operation.is_in_library && always_gives(operation, Result::type_fault))
        refuse(operation.span, first_type_fault_->what(), first_type_fault_->hint);
}

bool Prober::may_fail(const Operation& operation) {
    const Primitive& primitive = *operation.primitive;
    if (primitive.is(trait::safe)) return false;
    if (operation.is("sum")) {
        const Type given = types_.of(operation.arguments[0]);
        return given.family == nothing || given.may_be(~(may_be::list | may_be::tuple)) ||
               types_.items_of(given.family).may_be(~(may_be::number | may_be::face_down));
    }
    // Sample containers are empty, so they prove nothing about a primitive that reads their items.
    const bool looks_inside = primitive.typing != Typing::add &&
                              primitive.typing != Typing::collect && !operation.is("len");
    const auto is_opaque = [&](Register given) {
        return types_.of(given).may_be(may_be::container);
    };
    if (!primitive.is(trait::probeable) ||
        (looks_inside && std::ranges::any_of(operation.arguments, is_opaque)))
        return true;
    return !always_gives(operation, Result::success);
}

}  // namespace oddsmith
