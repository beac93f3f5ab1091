#include "rules/reduce/loops.hpp"

#include <algorithm>

namespace oddsmith {
namespace {

// Whether one is sure to be no more than the other.
bool is_at_most(Reducer& reducer, Register a, Register b) {
    const Ir& ir = reducer.ir;
    if (ir.constant(a).is_integer() && ir.constant(b).is_integer())
        return ir.constant(a).as_integer() <= ir.constant(b).as_integer();
    const auto count_for = [&](Register length) {
        const Operation* source = reducer.definition_of(length);
        while (source != nullptr &&
               (source->opcode == Opcode::move || is_any_of(*source, {"#whole", "#settled"})))
            source = reducer.definition_of(source->arguments[0]);
        return source != nullptr && source->is("len") ? source : nullptr;
    };
    // Or both are the length of a list that is made once, and that never changes after either.
    const Operation* const first = count_for(a);
    const Operation* const second = count_for(b);
    if (first == nullptr || second == nullptr || first->arguments != second->arguments)
        return false;
    const Register list = first->arguments[0];
    if (reducer.definition_of(list) == nullptr) return false;
    const auto address_of = [&](const Operation* each) {
        return static_cast<Address>(each - ir.code.data());
    };
    const Address made = address_of(reducer.definition_of(list));
    const Analysis& facts = reducer.analysis();
    const std::vector<bool> is_later = reachable_after(ir, {address_of(first), address_of(second)});
    for (Address at = 0; at < ir.code.size(); ++at)
        if (is_later[at] &&
            (at == made || std::ranges::count(facts.effects.changed_within(ir.code[at]),
                                              facts.types.of(list).family) > 0))
            return false;
    return true;
}

// As the variable of a counted loop is, which is tested before it is set.
bool stays_below(Reducer& reducer, Register counter, Register limit) {
    const Ir& ir = reducer.ir;
    const std::vector<bool> is_target = ir.jump_targets();
    for (Address at = 0; at < ir.code.size(); ++at) {
        const Operation& set = ir.code[at];
        if (set.to != counter) continue;
        if (set.opcode != Opcode::move) return false;
        const Value start = ir.constant(set.arguments[0]);
        if (start.is_integer() && ir.constant(limit).is_integer() &&
            start.as_integer() < ir.constant(limit).as_integer())
            continue;
        if (at < 2 || is_target[at] || is_target[at - 1]) return false;
        const Operation& test = ir.code[at - 2];
        const Operation& branch = ir.code[at - 1];
        if (!test.is("<") || test.arguments[0] != set.arguments[0] ||
            branch.opcode != Opcode::branch || branch.sense || branch.arguments[0] != test.to ||
            !is_at_most(reducer, test.arguments[1], limit))
            return false;
    }
    return true;
}

}  // namespace

std::optional<std::pair<Register, std::int64_t>> ring_offset_of(Reducer& reducer, Register operand,
                                                                Address at) {
    const Ir& ir = reducer.ir;
    const Operation* source = reducer.definition_of(operand);
    if (source == nullptr || !source->is("%") || !ir.variables[operand].name.empty() ||
        source > &ir.code[at])
        return std::nullopt;
    const auto [counter, step] =
        offset_of(ir, source->arguments[0], static_cast<Address>(source - ir.code.data()));
    const bool is_ring = step >= 0 && reducer.definition_of(counter) == nullptr &&
                         !ir.is_constant(counter) &&
                         std::ranges::count(source, &ir.code[at], counter, &Operation::to) == 0 &&
                         stays_below(reducer, counter, source->arguments[1]);
    return is_ring ? std::optional(std::pair(counter, step)) : std::nullopt;
}

std::pair<Register, std::int64_t> offset_of(const Ir& ir, Register operand, Address at,
                                            const Types* types) {
    constexpr Address nearby = 4;
    std::set<Register> assigned;
    for (Address back = 1; back <= at && back <= nearby && ir.variables[operand].name.empty();
         ++back) {
        const Address earlier = at - back;
        const Operation& source = ir.code[earlier];
        if (!source.falls_through()) break;
        if (source.to != operand) {
            assigned.insert(source.to);
            continue;
        }
        const bool is_only_source = std::ranges::count(ir.code, operand, &Operation::to) == 1;
        if (types != nullptr && source.is("+") && !ir.is_constant(source.arguments[1]) &&
            is_only(types->of(source.arguments[1]), may_be::count | may_be::boolean) &&
            is_only_source && !assigned.contains(source.arguments[0]))
            return {source.arguments[0], 0};
        if (!is_any_of(source, {"+", "-"}) || !ir.constant(source.arguments[1]).is_integer() ||
            assigned.contains(source.arguments[0]) || !is_only_source)
            break;
        return {source.arguments[0],
                ir.constant(source.arguments[1]).as_integer() * (source.is("+") ? 1 : -1)};
    }
    return {operand, 0};
}

bool is_at_random_position(Reducer& reducer, Address at) {
    const Ir& ir = reducer.ir;
    const Register list = ir.code[at].arguments[0];
    const Register position = ir.code[at].arguments[1];
    const Operation* const ask = reducer.definition_of(position);
    if (reducer.has_observers || ask == nullptr || ask->opcode != Opcode::ask ||
        !ir.constant(ask->arguments[1]).is_none() ||
        !is_only(reducer.analysis().types.of(list), may_be::list | may_be::tuple))
        return false;
    const auto source_of = [&](const Operation* operation, std::string_view name,
                               std::size_t operand = 0) {
        return operation != nullptr && operation->is(name)
                   ? reducer.definition_of(operation->arguments[operand])
                   : nullptr;
    };
    const Operation* range = source_of(reducer.definition_of(ask->arguments[0]), "#not_empty");
    if (range == nullptr || !range->is("range") || !ir.constant(range->arguments[2]).is_unset())
        return false;
    const Operation* length =
        source_of(range, "range", ir.constant(range->arguments[0]) == Value() ? 1 : 0);
    if (ir.constant(range->arguments[0]) != Value() && !ir.constant(range->arguments[1]).is_unset())
        return false;
    // As in randint(0, len(x) - 1).
    if (const Operation* last = source_of(length, "+");
        source_of(last, "-") != nullptr && ir.constant(length->arguments[1]) == Value::integer(1) &&
        ir.constant(last->arguments[1]) == Value::integer(1))
        length = source_of(last, "-");
    if (length == nullptr || !length->is("len") || length->arguments[0] != list || length > ask)
        return false;

    // Nothing may come between the count and the last use that could move the items.
    int uses = ir.use_counts()[position];
    const std::vector<bool> is_target = ir.jump_targets();
    for (const Operation* each = length + 1; uses > 0; ++each) {
        const bool is_use = each > ask &&
                            is_any_of(*each, {"#index", "#set_item", ".pop", "#delete"}) &&
                            each->arguments[0] == list && each->arguments[1] == position;
        uses -= is_use ? 1 : 0;
        const bool keeps_places =
            is_use ? uses == 0 || is_any_of(*each, {"#index", "#set_item"})
                   : each == ask || each->opcode == Opcode::move ||
                         (each->primitive != nullptr && reducer.analysis().effects.is_pure(*each));
        if (!keeps_places || is_target[static_cast<std::size_t>(each - ir.code.data())] ||
            (each->to == list && uses > 0))
            return false;
    }
    return true;
}

bool is_increment(const Ir& ir, Address at) {
    const Operation& operation = ir.code[at];
    if (operation.opcode == Opcode::move) {
        const auto [counter, step] = offset_of(ir, operation.arguments[0], at);
        return counter == operation.to && step > 0;
    }
    const Value step = operation.is("+") ? ir.constant(operation.arguments[1]) : Value::none();
    return step.is_integer() && step.as_integer() > 0 && operation.arguments[0] == operation.to;
}

}  // namespace oddsmith
