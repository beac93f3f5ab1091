#include "rules/compile/specializing.hpp"

#include <algorithm>

#include "rules/compile/effects.hpp"
#include "rules/lower/lowering.hpp"

namespace oddsmith {
namespace {

// As far in as comparing or printing would look.
bool may_hold_face_down(Type type, const Ir& ir, const Types& types, std::set<Family>& met) {
    const auto within = [&](Type inner) { return may_hold_face_down(inner, ir, types, met); };
    if (type.family != nothing && met.insert(type.family).second &&
        (types.items_of(type.family).may_be(may_be::face_down) ||
         within(types.items_of(type.family)) || within(types.values_of(type.family))))
        return true;
    for (const Tag tag : types.tags_of(type)) {
        if (!ir.descriptor(tag).has(habit::by_value | habit::has_base) || !met.insert(tag).second)
            continue;
        for (std::size_t at = 1; at <= ir.descriptor(tag).fields().size(); ++at)
            if (within(types.field_of(tag, at))) return true;
    }
    return false;
}

Facts facts_of(Type type, const Ir& ir, const Types& types) {
    const Type items = type.family == nothing ? Type() : types.items_of(type.family);
    std::set<Family> met;
    return {{types.tags_of(type).begin(), types.tags_of(type).end()},
            {types.tags_of(items).begin(), types.tags_of(items).end()},
            type.may_be(may_be::none),
            type.may_be(may_be::number),
            type.may_be(may_be::string | may_be::container),
            items.may_be(may_be::face_down),
            may_hold_face_down(type, ir, types, met)};
}

// The routines that may come to call one.
std::vector<bool> routines_calling(std::uint32_t routine, const Ir& ir) {
    std::vector<bool> calls(ir.routines.size());
    calls[routine] = true;
    for (bool grew = true; std::exchange(grew, false);)
        for (const Operation& operation : ir.code)
            if (operation.opcode == Opcode::call && calls[operation.number] &&
                !calls[operation.routine])
                grew = calls[operation.routine] = true;
    return calls;
}

// A cache can be left out, to the machine's own memo tables, if no one could tell: the function
// does nothing but return, what it returns never changes, and what it reads is settled by the time
// it is first called.
bool cache_matters(std::uint32_t routine, const Ir& ir, const Effects& effects) {
    const std::vector<bool> calls_it = routines_calling(routine, ir);
    const std::vector<Register>& inputs = ir.routines[routine].inputs;
    Effects::Families read = effects.reach(inputs);
    read.merge(effects.reach(ir.routines[routine].parameters));
    const auto changes_what_it_reads = [&](const Operation& operation) {
        return std::ranges::count(inputs, operation.to) > 0 ||
               std::ranges::any_of(effects.changed_within(operation),
                                   [&](Family family) { return read.contains(family); });
    };
    std::vector<Address> calls;
    for (Address at = 0; at < ir.code.size(); ++at) {
        const Operation& operation = ir.code[at];
        const bool is_foreign =
            operation.to != nothing && ir.variables[operation.to].routine != operation.routine;
        if (is_foreign && std::ranges::count(inputs, operation.to) > 0) return true;
        if ((is_foreign || operation.plays()) && routines_calling(operation.routine, ir)[routine])
            return true;
        if (operation.opcode != Opcode::call || !calls_it[operation.number]) continue;
        if (operation.number == routine && effects.changes(operation) != Changes::never)
            return true;
        if (changes_what_it_reads(operation)) return true;
        if (operation.routine == main_routine) calls.push_back(at);
    }
    const std::vector<bool> is_later = reachable_after(ir, calls);
    for (Address at = 0; at < ir.code.size(); ++at)
        if (is_later[at] && changes_what_it_reads(ir.code[at])) return true;
    return false;
}

void learn_from_effects(Feedback& feedback, SymbolTable& symbols, Ir& ir, const Types& types) {
    const Effects effects(ir, types);
    for (const Operation& operation : ir.code)
        if (operation.is_optional && !effects.changed_within(operation).empty())
            feedback.learn(feedback.kept_prints, feedback.round.printed.at(operation.number));
    for (const auto& [routine, name] : feedback.round.cached) {
        if (!symbols.mentions.attributes.contains("cache_clear") &&
            !cache_matters(routine, ir, effects))
            continue;
        symbols.make_variable(name);
        feedback.round.is_stale = true;
    }
}

void learn_from_types(Feedback& feedback, SymbolTable& symbols, Ir& ir) {
    const Feedback::Round& round = feedback.round;
    const bool needs_effects = !round.printed.empty() || !round.cached.empty();
    if (ir.instance_types.empty() && !needs_effects && round.doubts.empty() &&
        std::ranges::none_of(round.probes, &Feedback::Probe::is_always_kept) &&
        !feedback.has_shuffles)
        return;
    const Types types(ir);
    for (const Feedback::Probe& probe : round.probes) {
        const Type type = types.of(probe.which);
        if (type.family == nothing && type.tags == 0 && !probe.is_always_kept &&
            feedback.facts(probe.site).is_plain())
            continue;
        const Facts found = facts_of(type, ir, types);
        if (probe.is_always_kept || !found.is_plain() || !feedback.facts(probe.site).is_plain())
            feedback.add_facts(probe.site, found);
    }
    if (!round.is_stale && needs_effects) learn_from_effects(feedback, symbols, ir, types);
    for (const Feedback::Doubt& doubt : round.doubts) {
        const Type type = types.of(doubt.which);
        if (!round.is_stale && ir.checks_types && type.tags == 0 &&
            type.may_be(may_be::anything & ~may_be::none))
            throw InputError(doubt.error);
    }
}

void drop_prints(Ir& ir) {
    const Register dead = ir.add_constant(Value::dead());
    for (Operation& operation : ir.code) {
        if (operation.is_optional
                ? operation.is_rehearsal || ir.routines[operation.number].is_enumerated ||
                      ir.routine_sources[operation.number].is_reading
                : operation.opcode != Opcode::print)
            continue;
        operation = {.opcode = operation.is_optional ? Opcode::move : Opcode::check,
                     .to = operation.to,
                     .arguments = {dead},
                     .span = operation.span,
                     .routine = operation.routine};
    }
}

}  // namespace

Ir specialize(SymbolTable& symbols, const CompileOptions& options, Span start, FrozenStore& store,
              ResourceMonitor& monitor) {
    for (Feedback feedback;; feedback.round = {}) {
        monitor.check();
        Ir ir = Lowering(symbols, feedback, options, start, store).run();
        feedback.follow_calls();
        learn_from_types(feedback, symbols, ir);
        if (feedback.round.is_stale) continue;
        if (!options.keep_prints) drop_prints(ir);
        return ir;
    }
}

}  // namespace oddsmith
