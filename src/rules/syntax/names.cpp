#include "rules/syntax/names.hpp"

namespace oddsmith {
namespace {

void add_free_names(const Expr& expr, Names& names) {
    if ((expr.kind == ExprKind::name || expr.kind == ExprKind::call) && !expr.is_qualified)
        names.insert(expr.text);
    const Names own = own_variables_of(expr);
    Names inner;
    for (const Expr& child : expr.children) {
        // A comprehension's first collection is evaluated outside it, and so are a lambda's
        // defaults.
        if (expr.kind == ExprKind::comprehension && &child == &expr[1]) {
            add_free_names(child[1], names);
            add_free_names(child[0], inner);
        } else {
            const bool is_default = expr.kind == ExprKind::lambda && &child != &expr[0];
            add_free_names(child, own.empty() || is_default ? names : inner);
        }
    }
    for (const std::string& name : inner)
        if (!own.contains(name)) names.insert(name);
}

}  // namespace

Names own_variables_of(const Expr& expr) {
    Names own;
    for (const Expr& child : expr.children) {
        if (child.kind == ExprKind::for_clause) add_target_names(child[0], own);
        if (expr.kind == ExprKind::lambda && &child != &expr[0]) own.insert(child.text);
    }
    return own;
}

Names names_assigned_by(const Stmt& stmt) {
    Names names;
    const bool has_targets = stmt.kind == StmtKind::assign || stmt.kind == StmtKind::augment ||
                             stmt.kind == StmtKind::for_loop || stmt.kind == StmtKind::unsupported;
    for (const Expr& expr : stmt.exprs) {
        if (stmt.kind == StmtKind::remove || (has_targets && &expr != &stmt.exprs.back()))
            add_target_names(expr, names);
        if (stmt.kind == StmtKind::try_block && !expr.text.empty()) names.insert(expr.text);
        walk(expr, [&](const Expr& part) {
            if (part.kind == ExprKind::named) names.insert(part[0].text);
        });
    }
    return names;
}

Names names_assigned_in(const Block& block) {
    Names names;
    walk(block, [&](const Stmt& stmt) { names.merge(names_assigned_by(stmt)); });
    return names;
}

Names names_used_in(const Expr& expr) {
    Names names;
    add_free_names(expr, names);
    return names;
}

Names names_used_in(const Block& block) {
    Names names;
    walk(block, [&](const Stmt& stmt) {
        if (stmt.kind == StmtKind::import_names) return;
        for (const Expr& expr : stmt.exprs) add_free_names(expr, names);
        for (const Expr& expr : stmt.decorators) add_free_names(expr, names);
        if (stmt.kind == StmtKind::function) names.merge(free_names_of(stmt));
        if (stmt.kind == StmtKind::class_definition) names.merge(names_used_in(stmt.blocks[0]));
    });
    return names;
}

Names names_declared(const Block& body, StmtKind how) {
    Names names;
    walk(body, [&](const Stmt& stmt) {
        if (stmt.kind != how) return;
        for (const Expr& name : stmt.exprs) names.insert(name.text);
    });
    return names;
}

Names locals_of(const Stmt& function) {
    const Block& body = function.blocks[0];
    Names locals = names_assigned_in(body);
    walk(body, [&](const Stmt& stmt) {
        if (stmt.kind == StmtKind::function) locals.insert(stmt.text);
    });
    for (const StmtKind how : {StmtKind::global, StmtKind::nonlocal})
        for (const std::string& name : names_declared(body, how)) locals.erase(name);
    for (const Expr& parameter : function.exprs)
        if (!parameter.text.empty()) locals.insert(parameter.text);
    return locals;
}

Names free_names_of(const Stmt& function) {
    Names names = names_used_in(function.blocks[0]);
    for (const std::string& name : locals_of(function)) names.erase(name);
    return names;
}

std::string imported_name(const Expr& name) {
    return name.children.empty() ? name.text.substr(0, name.text.find('.')) : name[0].text;
}

}  // namespace oddsmith
