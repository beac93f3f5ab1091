#include "rules/syntax/names.hpp"

namespace oddsmith {
namespace {

void add_free_names(const Expr& expr, Names& names) {
    if (expr.kind == ExprKind::name && !expr.is_qualified) names.insert(expr.text);
    const Names own = own_variables_of(expr);
    Names inner;
    for (const Expr& child : expr.children) {
        // A comprehension's first collection is evaluated outside it.
        if (expr.kind == ExprKind::comprehension && &child == &expr[1]) {
            add_free_names(child[1], names);
        } else {
            add_free_names(child, own.empty() ? names : inner);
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
        if (expr.kind == ExprKind::lambda && child.kind == ExprKind::keyword)
            own.insert(child.text);
    }
    return own;
}

Names names_assigned_in(const Block& block) {
    Names names;
    walk(block, [&](const Stmt& stmt) {
        const bool has_targets = stmt.kind == StmtKind::assign || stmt.kind == StmtKind::augment ||
                                 stmt.kind == StmtKind::for_loop;
        for (const Expr& expr : stmt.exprs) {
            if (stmt.kind == StmtKind::remove || (has_targets && &expr != &stmt.exprs.back()))
                add_target_names(expr, names);
            walk(expr, [&](const Expr& part) {
                if (part.kind == ExprKind::named) names.insert(part[0].text);
            });
        }
    });
    return names;
}

Names names_used_in(const Block& block) {
    Names names;
    walk(block, [&](const Stmt& stmt) {
        if (stmt.kind == StmtKind::import_names) return;
        for (const Expr& expr : stmt.exprs) add_free_names(expr, names);
    });
    return names;
}

Names names_defined_by(const Block& file) {
    Names names = names_assigned_in(file);
    for (const Stmt& stmt : file)
        if (stmt.kind == StmtKind::function) names.insert(stmt.text);
    return names;
}

}  // namespace oddsmith
