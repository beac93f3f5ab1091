// Lowers class statements, and the making of instances. A class's variables are globals.
#include <fmt/format.h>

#include "rules/lower/lowering.hpp"

namespace oddsmith {

void Lowering::define_class(const Stmt& stmt) {
    const StrategyClass* strategy = symbols_.strategy(stmt.text);
    if (strategy != nullptr && context_.frame == nullptr) return;
    Class& type = symbols_.class_of(stmt, *context_.module);
    for (const auto& [name, member] : type.members) {
        if (member.function == nullptr || member.function->module->is_library ||
            context_.frame == nullptr)
            continue;
        for (const std::string& used : free_names_of(member.function->definition))
            if (context_.frame->function->locals.contains(used))
                refuse(
                    member.function->definition.span,
                    fmt::format("a method cannot use '{}', of the function around its class", used),
                    "pass it to __init__, and keep it in a field");
    }
    {
        const Nested nested(*this, stmt.span);
        Scope scope{.outer = context_.scope, .type = &type};
        for (const auto& [name, member] : type.members)
            if (member.is_variable() && !member.is_added)
                scope.names[name] = {class_variable(member)};
        context_.scope = &scope;
        context_.owner = &type;
        context_.loop = nullptr;
        block(type.body);
    }
    if (find_slot(stmt.text) != nullptr)
        store(make_expr(stmt.span, ExprKind::name, stmt.text), class_value(type));
}

Register Lowering::class_value(Class& type) {
    return out_.instance(
        descriptor(feedback_.tag_for(fmt::format("class {}", fmt::ptr(&type)),
                                     {.role = Role::type, .name = type.name, .type = &type})));
}

Register Lowering::class_variable(const Member& member) {
    const auto [entry, is_new] = statics_.try_emplace({&member, 0});
    if (is_new) entry->second = out_.global(member.owner->name + "." + member.name, start_);
    return entry->second;
}

// One that is added later may not be there yet, and the one that it would hide is then read.
Register Lowering::read_class_variable(const Member& member, const Class& through, Span span) {
    if (member.value != nullptr)
        return in_module(*member.owner->module, member.owner, *member.value, span);
    const Register own = class_variable(member);
    const Member* hidden = member.is_added ? through.find(member.name, member.owner) : nullptr;
    if (hidden == nullptr || !hidden->is_variable()) {
        out_.emit(Opcode::check, span, {own});
        return out_.copy(own, span);
    }
    return choose_between(
        out_.apply("#is", span, {own, out_.unset()}), span,
        [&] { return read_class_variable(*hidden, through, span); }, [&] { return own; });
}

// Each place that makes one of the library's objects has a tag of its own, to keep their types
// apart.
Register Lowering::allocate(Class& type, Register base, Span span) {
    const Span site = type.module->is_library && type.role != Role::exception
                          ? context_.blame.value_or(span)
                          : Span();
    std::vector parts{descriptor(feedback_.tag_for(
        fmt::format("instance {} {} {}", fmt::ptr(&type), fmt::ptr(site.source), site.begin),
        {.role = type.role, .name = type.name, .type = &type}))};
    if (base != nothing) parts.push_back(base);
    return out_.apply("#new", span, parts);
}

// Outlined, so that an instance that never changes after its __init__ can be frozen.
Register Lowering::construct(Class& type, const Expr& call) {
    const Span span = call.span;
    if (const Member* own = type.metaclass != nullptr ? type.metaclass->find("__call__") : nullptr)
        return call_member(*own, class_value(type), *type.metaclass, call);
    const Expr given = holding_arguments(call);
    return as_routine(span, [&] {
        const Member* base = type.find("_base_");
        const Member* init = type.find("__init__");
        const auto fits = [&](const Function& function, const Expr& arguments) {
            Signature signature(function.definition);
            signature.name = type.name;
            const std::optional<InputError> error =
                has_spread(given) ? std::nullopt : signature.misfit(arguments);
            if (error)
                given.is_qualified ? fail(*error, span, Raises::type_error)
                                   : refuse_or_fail(*error, span, Raises::type_error);
            return !error;
        };
        if (base != nullptr && !fits(*base->function, given)) return out_.dead();
        const Register self =
            allocate(type, base != nullptr ? call_function(*base->function, given) : nothing, span);
        if (type.role == Role::exception) {
            Expr positional = make_expr(span, ExprKind::tuple, "", given.children);
            std::erase_if(positional.children, [](const Expr& each) {
                return each.kind != ExprKind::held && !is_starred(each);
            });
            set_field(self, type.position_of("args"), display(positional), span);
        }
        if (init == nullptr && base == nullptr && !has_spread(given) && !given.children.empty())
            return fail(span, Raises::type_error, type.name + "() takes no arguments",
                        "give the class an __init__");
        if (init != nullptr && (init->kind != Member::method ||
                                fits(*init->function, with_first(Expr{.span = span}, given))))
            call_member(*init, self, type, given);
        return self;
    });
}

}  // namespace oddsmith
