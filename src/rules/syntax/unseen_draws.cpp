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
    bool is_shown = false;  // one is given to show() as it stands, or is in the options of a choice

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
        if (is_item(expr)) return found.push_back(&expr);
        is_shown = is_shown || (expr.kind == ExprKind::call && expr.text == "show" &&
                                !expr.children.empty() && is_item(expr[0]));
        const std::size_t before = found.size();
        for (Expr& part : expr.children) search(part);
        is_shown = is_shown || (expr.kind == ExprKind::call && found.size() > before &&
                                (expr.text == "choose" || expr.text == "together"));
    }

    bool is_item(const Expr& expr) const {
        return expr.kind == ExprKind::index && is_the_name(expr[0], items_) &&
               is_the_name(expr[1], position_);
    }

    std::string_view items_;
    std::string_view position_;
};

// What the whole file says, as far as it bears on whether a draw can wait.
class Survey {
public:
    Survey(const Block& file, const std::optional<Expr>& call, std::string_view typed)
        : typed_(typed) {
        take_in(file, false);
        if (call) take_in({{.kind = StmtKind::expression, .exprs = {*call}}}, false);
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

    // An adversary sees every draw, what a player knows depends on draws to come, a team's deals
    // are told in the order drawn, and a handler can tell when a bad draw fails.
    bool can_tell_when() const {
        return mentions_.contains("adversary") || mentions_.contains("knows") ||
               (mentions_.contains("team") && !bindings_.contains("team")) || catches_;
    }

    std::size_t mentions(const std::string& name) const { return mentions_.at(name); }
    bool may_be_typed(const std::string& name) const {
        return typed_.find(name) != std::string_view::npos;
    }
    bool is_shared(const std::string& name) const { return shared_.contains(name); }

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

private:
    void take_in(const Block& block, bool is_class) {
        for (const Stmt& stmt : block) {
            for (const std::string& name : names_assigned_by(stmt)) ++bindings_[name];
            // A method hides nothing, and a strategy's may well be called `roll`.
            if (stmt.is_definition() && !is_class) ++bindings_[stmt.text];
            catches_ = catches_ || (stmt.kind == StmtKind::try_block && !stmt.exprs.empty());
            for (const auto* exprs : {&stmt.exprs, &stmt.decorators})
                for (const Expr& expr : *exprs) take_in(stmt, expr);
            for (const Block& inner : stmt.blocks)
                take_in(inner, stmt.kind == StmtKind::class_definition);
        }
    }

    void take_in(const Stmt& stmt, const Expr& expr) {
        if (stmt.kind == StmtKind::function) ++bindings_[expr.text];
        if (stmt.kind == StmtKind::import_names) ++bindings_[imported_name(expr)];
        if (stmt.kind == StmtKind::global || stmt.kind == StmtKind::nonlocal)
            shared_.insert(expr.text);
        walk(expr, [&](const Expr& part) {
            if (part.kind != ExprKind::string) ++mentions_[part.text];
        });
    }

    std::string_view typed_;
    std::map<std::string, std::size_t> mentions_;
    std::map<std::string, std::size_t> bindings_;
    Names shared_;   // declared `global` or `nonlocal` somewhere
    Names numbers_;  // set once, at the top level
    bool catches_ = false;
};

// Brackets mark a variable that is not the user's.
std::string deferred_name(const std::string& name) { return "(" + name + ")"; }

const std::string& name_of(const Stmt& list) { return list.exprs[0].text; }
const Expr& range_of(const Stmt& list) { return list.exprs[1][1][1]; }

Stmt assignment_of(const Expr& target, const Expr& value, Span span) {
    return {.kind = StmtKind::assign, .span = span, .exprs = {target, value}, .extent = span};
}

// Keeps a name taken, with no value, so that a strategy spells `options` and its like as it must.
Stmt reservation_of(const Expr& name) {
    const Span span = name.span;
    return {.kind = StmtKind::if_chain,
            .span = span,
            .exprs = {make_expr(span, ExprKind::constant, "False")},
            .blocks = {{assignment_of(name, make_expr(span, ExprKind::constant, "None"), span)}},
            .extent = span};
}

// A loop's target binds only names, and each of them once.
bool is_plain(const Expr& target) {
    Names names;
    return !any_part(target, [&](const Expr& part) {
        return part.kind == ExprKind::name ? !names.insert(part.text).second
                                           : part.kind != ExprKind::tuple;
    });
}

// Works on one block, in which a loop runs at most once for each list above it.
class Deferrer {
public:
    Deferrer(Block& block, const Survey& survey) : survey_(survey) {
        for (Stmt& stmt : block) {
            if (lists_unseen_draws(stmt) && survey.is_unchanging(stmt.exprs[1]) &&
                !survey.may_be_typed(name_of(stmt)))
                lists_.push_back(&stmt);
            if (stmt.kind != StmtKind::for_loop) continue;
            if (is_plain(stmt.exprs[0])) defer_items(stmt.exprs[0], stmt.exprs[1], stmt.blocks[0]);
            defer_positions(stmt);
        }
    }

    std::vector<Expr> names;  // of the lists that it changed

private:
    // Moves the draw to the top of a loop's body. The list is left as its range, for its length.
    void defer(Stmt& list, const Expr& item, Block& body) {
        names.push_back(list.exprs[0]);
        std::erase(lists_, &list);
        body.insert(body.begin(), assignment_of(item, list.exprs[1][0], list.span));
        list.exprs = {make_expr(list.span, ExprKind::name, deferred_name(name_of(list))),
                      range_of(list)};
    }

    // For a loop over lists that nothing else reads.
    void defer_items(Expr& target, Expr& source, Block& body) {
        const std::size_t parts = target.kind == ExprKind::tuple ? target.children.size() : 0;
        if (survey_.is_builtin(source, "enumerate") && parts == 2 && !source.children.empty())
            defer_items(target.children[1], source.children[0], body);
        if (survey_.is_builtin(source, "zip") &&
            std::ranges::count(source.children, ExprKind::starred, &Expr::kind) == 0)
            for (std::size_t i = 0; i < std::min(parts, source.children.size()); ++i)
                defer_items(target.children[i], source.children[i], body);
        const auto list = std::ranges::find_if(
            lists_, [&](const Stmt* each) { return is_the_name(source, name_of(*each)); });
        if (list == lists_.end() || survey_.mentions(source.text) != 2) return;
        defer(**list, target, body);
        target = make_expr(target.span, ExprKind::name, deferred_name("place in " + source.text));
        source.text = deferred_name(source.text);
    }

    // Where a loop reads a list at its own position. None, if anything else reads the list.
    std::vector<Expr*> sole_reads(Stmt& loop, const Stmt& list, bool is_measured) const {
        ItemFinder reads(name_of(list), loop.exprs[0].text, loop.blocks[0]);
        // A strategy should be able to name an item that is shown.
        if (reads.is_shown ||
            (!reads.found.empty() &&
             survey_.mentions(name_of(list)) != reads.found.size() + (is_measured ? 2 : 1)))
            reads.found.clear();
        return reads.found;
    }

    // For a loop over the positions of some lists. The item is a variable, named as it is read.
    void defer_positions(Stmt& loop) {
        const Expr& position = loop.exprs[0];
        Expr& source = loop.exprs[1];
        if (position.kind != ExprKind::name || !survey_.is_builtin(source, "range") ||
            source.children.size() != 1 || survey_.is_shared(position.text) ||
            names_assigned_in(loop.blocks[0]).contains(position.text))
            return;
        const auto found = std::ranges::find_if(lists_, [&](const Stmt* list) {
            return survey_.is_builtin(source[0], "len") && source[0].children.size() == 1 &&
                   is_the_name(source[0][0], name_of(*list)) &&
                   !sole_reads(loop, *list, true).empty();
        });
        const Stmt* const measured = found == lists_.end() ? nullptr : *found;
        const Expr length = measured != nullptr ? range_of(*measured) : source;
        for (Stmt* list : std::vector(lists_)) {
            const bool is_as_long =
                list == measured ||
                (survey_.is_constant(length) && length.span.text() == range_of(*list).span.text());
            const std::vector<Expr*> reads = sole_reads(loop, *list, list == measured);
            if (!is_as_long || reads.empty()) continue;
            const std::string item = name_of(*list) + "[" + position.text + "]";
            for (Expr* read : reads) *read = make_expr(read->span, ExprKind::name, item);
            defer(*list, make_expr(list->span, ExprKind::name, item), loop.blocks[0]);
        }
        if (measured != nullptr) source.children[0].children[0].text = name_of(*measured);
    }

    const Survey& survey_;
    std::vector<Stmt*> lists_;  // that are still whole
};

// What the body of a class sets is left alone, since it can be read as an attribute.
void defer_in(Block& block, bool is_class, const Survey& survey, std::vector<std::size_t>& lines) {
    for (Stmt& stmt : block)
        for (Block& inner : stmt.blocks)
            defer_in(inner,
                     stmt.is_definition() ? stmt.kind == StmtKind::class_definition : is_class,
                     survey, lines);
    if (is_class) return;
    const Deferrer deferrer(block, survey);
    for (const Expr& name : deferrer.names) {
        lines.push_back(name.span.line());
        const auto list = std::ranges::find_if(block, [&](const Stmt& stmt) {
            return assigns_to_name(stmt) && name_of(stmt) == deferred_name(name.text);
        });
        block.insert(list, reservation_of(name));
    }
}

}  // namespace

std::vector<std::size_t> defer_unseen_draws(Block& file, const std::optional<Expr>& call,
                                            std::string_view typed) {
    bool has_any = false;
    walk_all(file, [&](const Stmt& stmt) { has_any = has_any || lists_unseen_draws(stmt); });
    if (!has_any) return {};
    const Survey survey(file, call, typed);
    std::vector<std::size_t> lines;
    if (!survey.can_tell_when()) defer_in(file, false, survey, lines);
    return lines;
}

}  // namespace oddsmith
