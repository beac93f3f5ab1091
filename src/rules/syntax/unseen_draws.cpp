#include "rules/syntax/unseen_draws.hpp"

#include <map>

#include "rules/syntax/names.hpp"

namespace oddsmith {
namespace {

bool is_the_name(const Expr& expr, std::string_view name) {
    return expr.kind == ExprKind::name && expr.text == name;
}

bool is_unseen_draw(const Expr& expr) {
    return expr.kind == ExprKind::call &&
           (expr.text == "roll" || expr.text == "flip" || expr.text == "chance") &&
           std::ranges::any_of(expr.children, [](const Expr& given) {
               return given.kind == ExprKind::keyword && given.text == "seen_by" &&
                      (given[0].kind == ExprKind::list || given[0].kind == ExprKind::tuple) &&
                      given[0].children.empty();
           });
}

bool lists_unseen_draws(const Stmt& stmt) {
    return assigns_to_name(stmt) && is_comprehension(stmt.exprs[1], "list") &&
           stmt.exprs[1].children.size() == 2 && is_unseen_draw(stmt.exprs[1][0]);
}

// Each `items[position]` that is read as the statements run, and so not in a function, a lambda or
// a comprehension, which may run later or have a position of its own.
class ItemFinder {
public:
    ItemFinder(std::string_view items, std::string_view position, Block& body)
        : items_(items), position_(position) {
        search(body);
    }

    std::vector<Expr*> found;

private:
    void search(Block& block) {
        for (Stmt& stmt : block) {
            if (stmt.is_definition() || stmt.kind == StmtKind::remove) continue;
            const bool has_targets = stmt.kind == StmtKind::assign ||
                                     stmt.kind == StmtKind::augment ||
                                     stmt.kind == StmtKind::for_loop;
            for (Expr& expr : std::span(stmt.exprs).last(has_targets ? 1 : stmt.exprs.size()))
                search(expr);
            for (Block& inner : stmt.blocks) search(inner);
        }
    }

    void search(Expr& expr) {
        if (expr.kind == ExprKind::lambda || expr.kind == ExprKind::comprehension) return;
        if (expr.kind == ExprKind::index && is_the_name(expr[0], items_) &&
            is_the_name(expr[1], position_))
            return found.push_back(&expr);
        for (Expr& part : expr.children) search(part);
    }

    std::string_view items_;
    std::string_view position_;
};

class Deferrer {
public:
    explicit Deferrer(const Block& file) {
        walk_all(file, [&](const Stmt& stmt) { take_in(stmt); });
        for (const Stmt& stmt : file) {
            if (!assigns_to_name(stmt) || bindings_[stmt.exprs[0].text] > 1) continue;
            const Expr& given = stmt.exprs[1];
            const bool is_parameter = is_builtin(given, "param") && !given.children.empty();
            if (!any_part(is_parameter ? given[0] : given, [](const Expr& part) {
                    return part.kind != ExprKind::number && part.kind != ExprKind::binary;
                }))
                numbers_.insert(stmt.exprs[0].text);
        }
    }

    void run(Block& block) {
        // An adversary sees every draw, and what a player knows depends on draws to come.
        if (mentions_.contains("adversary") || mentions_.contains("knows")) return;
        for (auto stmt = block.begin(); stmt != block.end(); ++stmt) {
            for (Block& inner : stmt->blocks) run(inner);
            if (!lists_unseen_draws(*stmt) || !is_unchanging(stmt->exprs[1])) continue;
            // In the same block, the loop runs at most once for each list.
            for (Stmt& later : std::span(stmt + 1, block.end())) {
                if (later.kind != StmtKind::for_loop ||
                    !(goes_through(later, stmt->exprs[0].text) || make_go_through(later, *stmt)))
                    continue;
                stmt->exprs[1].text = "generator";
                lines.push_back(stmt->span.line());
                break;
            }
        }
    }

    std::vector<std::size_t> lines;

private:
    void take_in(const Stmt& stmt) {
        for (const std::string& name : names_assigned_by(stmt)) ++bindings_[name];
        if (stmt.is_definition()) ++bindings_[stmt.text];
        for (const auto* exprs : {&stmt.exprs, &stmt.decorators}) {
            for (const Expr& expr : *exprs) {
                if (stmt.kind == StmtKind::function) ++bindings_[expr.text];
                if (stmt.kind == StmtKind::import_names) ++bindings_[imported_name(expr)];
                if (stmt.kind == StmtKind::global || stmt.kind == StmtKind::nonlocal)
                    shared_.insert(expr.text);
                walk(expr, [&](const Expr& part) {
                    if (part.kind != ExprKind::string) ++mentions_[part.text];
                });
            }
        }
    }

    bool is_builtin(const Expr& call, std::string_view name) const {
        return call.kind == ExprKind::call && call.text == name && !bindings_.contains(call.text);
    }

    bool is_constant(const Expr& expr) const {
        return !any_part(expr, [&](const Expr& part) {
            switch (part.kind) {
            case ExprKind::name: return !numbers_.contains(part.text);
            case ExprKind::call: return !is_builtin(part, "range");
            case ExprKind::number:
            case ExprKind::string:
            case ExprKind::constant:
            case ExprKind::unary:
            case ExprKind::binary:
            case ExprKind::keyword:
            case ExprKind::tuple:
            case ExprKind::list:
            case ExprKind::dict: return false;
            default: return true;
            }
        });
    }

    // Whether a comprehension would make the same draws at any later time.
    bool is_unchanging(const Expr& draws) const {
        return !bindings_.contains(draws[0].text) && is_builtin(draws[1][1], "range") &&
               draws[1][0].kind == ExprKind::name && !numbers_.contains(draws[1][0].text) &&
               std::ranges::all_of(draws[0].children,
                                   [&](const Expr& given) { return is_constant(given); });
    }

    // Whether the loop is over the list, and nothing else reads it.
    bool goes_through(const Stmt& loop, const std::string& items) const {
        const Expr& source = loop.exprs[1];
        const auto is_items = [&](const Expr& each) { return is_the_name(each, items); };
        return mentions_.at(items) == 2 &&
               (is_items(source) ||
                ((is_builtin(source, "enumerate") || is_builtin(source, "zip")) &&
                 std::ranges::any_of(source.children, is_items)));
    }

    // Rewrites a loop over the list's positions as one over its items too, if it reads no others.
    bool make_go_through(Stmt& loop, const Stmt& made) const {
        const Expr& items = made.exprs[0];
        Expr& position = loop.exprs[0];
        Expr& source = loop.exprs[1];
        if (position.kind != ExprKind::name || !is_builtin(source, "range") ||
            source.children.size() != 1 || shared_.contains(position.text) ||
            names_assigned_in(loop.blocks[0]).contains(position.text))
            return false;
        const bool is_measured = is_builtin(source[0], "len") && source[0].children.size() == 1 &&
                                 is_the_name(source[0][0], items.text);
        const bool is_as_long =
            is_constant(source) && source.span.text() == made.exprs[1][1][1].span.text();
        const ItemFinder reads(items.text, position.text, loop.blocks[0]);
        if ((!is_measured && !is_as_long) || reads.found.empty() ||
            mentions_.at(items.text) != reads.found.size() + (is_measured ? 2 : 1))
            return false;
        const std::string item = "(" + items.text + "[" + position.text + "])";
        for (Expr* read : reads.found) *read = make_expr(read->span, ExprKind::name, item);
        position = make_expr(position.span, ExprKind::tuple, "",
                             {position, make_expr(position.span, ExprKind::name, item)});
        source = make_builtin_call(source.span, "enumerate",
                                   {make_expr(source.span, ExprKind::name, items.text)});
        return true;
    }

    std::map<std::string, std::size_t> mentions_;
    std::map<std::string, std::size_t> bindings_;
    Names shared_;   // declared `global` or `nonlocal` somewhere
    Names numbers_;  // set once, at the top level
};

}  // namespace

std::vector<std::size_t> defer_unseen_draws(Block& file) {
    bool has_any = false;
    walk_all(file, [&](const Stmt& stmt) { has_any = has_any || lists_unseen_draws(stmt); });
    if (!has_any) return {};
    Deferrer deferrer(file);
    deferrer.run(file);
    return deferrer.lines;
}

}  // namespace oddsmith
