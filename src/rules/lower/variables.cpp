// Lowers names: variables, and what else a name can mean.
#include <fmt/format.h>

#include <algorithm>

#include "rules/lower/lowering.hpp"
#include "support/text.hpp"

namespace oddsmith {

void Lowering::declare(Scope& scope, const Names& names, Span span) {
    for (const std::string& name : names)
        if (!scope.names.contains(name)) declare(scope, name, span, nothing, nothing);
}

// Reports put the library's own variables in brackets.
std::string Lowering::variable_name(const std::string& name) const {
    const bool is_hidden = context_.module->is_library && context_.frame != nullptr;
    return is_hidden || name.empty()
               ? fmt::format("({} in {})", name, context_.frame->function->name())
               : name;
}

void Lowering::declare(Scope& scope, const std::string& name, Span span, Register given,
                       std::uint32_t settled_at) {
    Slot slot{out_.variable(variable_name(name)), nothing, settled_at,
              site_at(span, "variable", std::hash<std::string>()(name))};
    if (feedback_.cells.contains(slot.site)) {
        slot.cell = feedback_.tag_for(
            fmt::format("cell {} {} {}", context_.specialization, span.begin, name),
            {.role = Role::cell, .name = name, .fields = {name}});
        out_.move_temporary(slot.where, out_.apply("#new", span, {descriptor(slot.cell)}), span);
        if (given != nothing) set_field(slot.where, 1, given, span);
    } else if (given == nothing) {
        out_.emit(Opcode::clear, span, {}, slot.where);
    } else {
        out_.move(slot.where, given, span);
    }
    scope.names[name] = slot;
}

const Lowering::Slot* Lowering::find_slot(std::string_view name) const {
    for (const Scope* scope = context_.scope; scope != nullptr; scope = scope->outer)
        if (const auto found = scope->names.find(name); found != scope->names.end())
            return &found->second;
    return nullptr;
}

bool Lowering::is_shared(std::string_view name) const {
    const Slot* slot = find_slot(name);
    return slot != nullptr && slot->cell != nothing;
}

Register Lowering::find_variable(std::string_view name) const {
    const Slot* slot = find_slot(name);
    return slot == nullptr ? nothing : slot->where;
}

Register Lowering::read(const Expr& name) {
    const Slot* slot = name.is_qualified ? nullptr : find_slot(name.text);
    if (slot == nullptr) {
        const Binding meaning = resolve(name);
        return meaning ? value_of_binding(meaning, name.span) : unknown(name);
    }
    if (is_open(name)) return read_open(name, nullptr);
    if (context_.mixing_player == nothing && !is_past_the_end_)
        out_.ir.variables[slot->where].is_read_by_rules = true;
    if (slot->cell == nothing) {
        out_.emit(Opcode::check, name.span, {slot->where});
        return slot->where;
    }
    return choose_between(
        out_.apply("#has_field", name.span, {slot->where, out_.integer(1)}), name.span,
        [&] { return field(slot->where, 1, name.span); },
        [&] {
            return fail(name.span, Raises::name_error,
                        fmt::format("'{}' has no value yet", name.text));
        });
}

void Lowering::store(const Expr& name, Register given, bool is_temporary) {
    const Slot* slot = find_slot(name.text);
    if (slot == nullptr)
        refuse(name.span,
               fmt::format("there is no variable '{}' in a function around this one", name.text),
               "write 'global' for a top-level variable");
    if (slot->cell != nothing) return set_field(slot->where, 1, given, name.span);
    if (context_.frame != nullptr && out_.ir.variables[slot->where].routine == main_routine) {
        if (context_.mixing_player != nothing && !is_past_the_end_)
            refuse(name.span, "a strategy cannot assign to the game's variables");
        note(name.span, effect::writes);
    }
    is_temporary ? out_.move_temporary(slot->where, given, name.span)
                 : out_.move(slot->where, given, name.span);
}

// A call or a method call gives what it calls.
Binding Lowering::resolve(const Expr& expr) {
    if (expr.kind == ExprKind::attribute || expr.kind == ExprKind::method) {
        const bool has_plain_owner =
            expr[0].kind == ExprKind::name || expr[0].kind == ExprKind::attribute;
        return has_plain_owner ? symbols_.attribute_of(resolve(expr[0]), expr.text) : Binding();
    }
    if (expr.kind != ExprKind::name && expr.kind != ExprKind::call) return {};
    if (expr.is_qualified) return symbols_.builtin(expr.text);
    if (find_slot(expr.text) != nullptr) return {};
    if (expr.text == "__class__" && context_.owner != nullptr)
        return {.kind = Binding::type,
                .name = context_.owner->name,
                .instances = context_.owner,
                .home = context_.owner->module};
    for (const Scope* scope = context_.scope; scope != nullptr; scope = scope->outer) {
        if (scope->type == nullptr || !scope->type->members.contains(expr.text)) continue;
        if (const Function* method = scope->type->members.at(expr.text).function)
            return {.kind = Binding::function,
                    .name = expr.text,
                    .definition = method,
                    .home = context_.module};
    }
    return symbols_.find(*context_.module, expr.text);
}

Register Lowering::value_of_binding(const Binding& binding, Span span) {
    if (binding.kind == Binding::type) return class_value(*binding.instances);
    if (binding.kind == Binding::constant)
        return in_module(*binding.home, nullptr, *binding.value, span);
    if (binding.kind == Binding::foreign) return foreign(binding, span);
    if (binding.is("__name__")) return out_.string("__main__");
    if (binding.is("NotImplemented")) return out_.constant(Value::not_implemented());
    if (binding.is("_missing")) return out_.dead();
    if (binding.is("_exhausted")) return out_.unset();
    return function_value(binding);
}

// Lowers an expression of the library where it is used.
Register Lowering::in_module(const Module& module, Class* owner, const Expr& expr, Span use) {
    const Nested nested(*this, use);
    context_.blame = context_.blame.value_or(use);
    context_.used_at = context_.used_at.value_or(use);
    context_.module = &module;
    context_.owner = owner;
    context_.scope = nullptr;
    return value(expr);
}

std::vector<std::string> Lowering::variable_names() const {
    std::vector<std::string> names;
    for (const Scope* scope = context_.scope; scope != nullptr; scope = scope->outer)
        for (const auto& [name, where] : scope->names)
            if (name.find_first_of("([") == std::string::npos) names.push_back(name);
    return names;
}

Register Lowering::unknown(const Expr& name) {
    refuse_if_not_given(name);
    const bool is_call = name.kind != ExprKind::name;
    std::vector<std::string> candidates = variable_names();
    if (is_call) candidates = native_names();
    std::ranges::copy(symbols_.names_in(symbols_.script()), std::back_inserter(candidates));
    std::ranges::copy(is_call ? symbols_.names_in(symbols_.builtins())
                              : std::vector<std::string>{"True", "False", "None"},
                      std::back_inserter(candidates));
    std::string hint = substitute_for(name.text);
    if (symbols_.imported({name.text, ""}).kind == Binding::module)
        hint = "import it first: import " + name.text;
    for (const char* module :
         {"random", "itertools", "functools", "math", "dataclasses", "statistics"})
        if (hint.empty() && is_call && symbols_.library(module, name.text))
            hint = fmt::format("import it first: from {} import {}", module, name.text);
    if (hint.empty()) hint = did_you_mean(name.text, candidates);
    if (!is_call && name.span.source != start_.source)
        hint +=
            fmt::format("{}ext needs quotes" IN_A_SHELL(", inside the shell's own") ": " IN_A_SHELL(
                            "'") "\"{}\"" IN_A_SHELL("'"),
                        hint.empty() ? "t" : " T", name.text);
    Span span = name.span;
    if (is_call)
        span.end = std::min(span.end, span.begin + static_cast<std::uint32_t>(name.text.size()));
    const std::string message =
        fmt::format("there is no {} '{}'", is_call ? "function" : "variable", name.text);
    return substitute_for(name.text).empty() ? refuse_or_fail(span, Raises::nothing, message, hint)
                                             : fail(span, Raises::nothing, message, hint);
}

// Only annotations use `typing`, and they are ignored.
Register Lowering::foreign(const Binding& binding, Span span) {
    if (binding.name.starts_with("typing.")) return out_.none();
    std::string hint = substitute_for(binding.name);
    if (const std::size_t dot = binding.name.rfind('.'); hint.empty() && dot != std::string::npos)
        if (const Binding module = symbols_.imported({binding.name.substr(0, dot), ""});
            module.kind == Binding::module)
            hint = did_you_mean(binding.name.substr(dot + 1), symbols_.names_in(*module.home));
    return fail(span, Raises::nothing,
                fmt::format("{} is not part of the rules language", binding.name),
                hint.empty() ? "do without it here, or write what it does in plain Python" : hint);
}

}  // namespace oddsmith
