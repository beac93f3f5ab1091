// Lowers functions as values, by closure conversion.
//
// A closure copies each variable that it needs if that will never change again. Any other lives in
// a cell, which the closure shares with the function around it.
#include <fmt/format.h>

#include <algorithm>

#include "rules/lower/lowering.hpp"

namespace oddsmith {

// For a lambda, or for a generator expression, which takes its first collection as an argument.
const Function& Lowering::function_of(const Expr& expr) {
    const Span span = expr.span;
    Stmt made{.kind = StmtKind::function, .span = span, .text = "lambda", .extent = span};
    if (expr.kind == ExprKind::lambda) {
        made.exprs.assign(expr.children.begin() + 1, expr.children.end());
        made.blocks = {
            {{.kind = StmtKind::return_value, .span = expr[0].span, .exprs = {expr[0]}}}};
        return symbols_.function_of(made, *context_.module, context_.owner);
    }
    Stmt body{.kind = StmtKind::expression,
              .span = expr[0].span,
              .exprs = {make_expr(expr[0].span, ExprKind::yield, "", {expr[0]})}};
    for (std::size_t i = expr.children.size(); i-- > 1;) {
        Stmt outer{.kind = StmtKind::if_chain,
                   .span = expr[i].span,
                   .exprs = expr[i].children,
                   .blocks = {{std::move(body)}}};
        if (expr[i].kind == ExprKind::for_clause) {
            outer.kind = StmtKind::for_loop;
            outer.blocks.emplace_back();
        }
        if (i == 1) outer.exprs[1] = make_expr(expr[1][1].span, ExprKind::name, "(items)");
        body = std::move(outer);
    }
    made.text = "generator";
    made.exprs = {make_expr(span, ExprKind::keyword, "(items)")};
    made.blocks = {{std::move(body)}};
    return symbols_.function_of(made, *context_.module, context_.owner);
}

Register Lowering::closure(const Function& function, Span span, Tag* made) {
    const Tag tag = feedback_.tag_for(
        fmt::format("closure {} {}", fmt::ptr(&function), context_.specialization),
        {.role = Role::function,
         .name = function.name(),
         .closure = &function,
         .specialization = context_.specialization});
    if (made != nullptr) *made = tag;
    Names wanted = free_names_of(function.definition);
    wanted.merge(names_declared(function.body(), StmtKind::nonlocal));
    for (const std::string& name : names_declared(function.body(), StmtKind::global))
        wanted.erase(name);
    std::vector<std::string> fields;
    std::vector<Tag> cells;
    std::vector<Register> given;
    TagMeaning& meaning = feedback_.tags[tag];
    for (const std::string& name : wanted) {
        const Slot* slot = nullptr;
        for (const Scope* scope = context_.scope;
             slot == nullptr && scope != nullptr && scope != &globals_; scope = scope->outer)
            if (scope->type == nullptr && scope->names.contains(name))
                slot = &scope->names.at(name);
        if (slot == nullptr) continue;
        if (name == function.name() && slot->settled_at == span.end &&
            function.definition.decorators.empty()) {
            feedback_.learn(meaning.knows_itself);
            continue;
        }
        if (slot->settled_at > span.begin) feedback_.learn(feedback_.cells, slot->site);
        fields.push_back(name);
        cells.push_back(slot->cell);
        given.push_back(slot->where);
    }
    for (const Expr& parameter : function.definition.exprs) {
        if (!has_stored_default(function, parameter)) continue;
        fields.push_back("(default of " + parameter.text + ")");
        given.push_back(out_.copy(value(parameter[0]), parameter.span));
    }
    if ((fields != meaning.fields || cells != meaning.cells) && descriptors_.contains(tag))
        feedback_.round.is_stale = true;
    meaning.fields = fields;
    meaning.cells = cells;
    if (given.empty()) return out_.instance(descriptor(tag));
    given.insert(given.begin(), descriptor(tag));
    return out_.apply("#new", span, given);
}

void Lowering::load_captured(Scope& scope, Tag tag, Register closure, Span span) {
    descriptor(tag);
    const TagMeaning& meaning = feedback_.tags[tag];
    for (std::size_t i = 0; i < meaning.cells.size(); ++i) {
        const Register own = out_.variable(variable_name(meaning.fields[i]));
        out_.move_temporary(own, field(closure, i + 1, span), span);
        scope.names[meaning.fields[i]] = {own, meaning.cells[i], 0};
    }
    if (meaning.knows_itself) scope.names[meaning.name] = {closure, nothing, 0};
}

// Of a function, a built-in or a module with a fixed name.
Register Lowering::function_value(const Binding& callee) {
    const std::string name = callee.kind == Binding::native && callee.name.starts_with('_')
                                 ? callee.name.substr(1)
                                 : callee.name;
    return out_.instance(descriptor(
        feedback_.tag_for(fmt::format("named {} {} {}", static_cast<int>(callee.kind),
                                      fmt::ptr(callee.definition), callee.name),
                          {.role = callee.kind == Binding::module ? Role::module : Role::function,
                           .name = name,
                           .callee = callee})));
}

Register Lowering::bound_method(Register receiver, const std::string& name, Span span) {
    const Tag tag = feedback_.tag_for(
        "bound " + name,
        {.role = Role::function, .name = name, .is_bound = true, .fields = {"self"}});
    return out_.apply("#new", span, {descriptor(tag), receiver});
}

}  // namespace oddsmith
