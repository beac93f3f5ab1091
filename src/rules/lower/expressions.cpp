// Lowers expressions other than calls and comprehensions.
#include <algorithm>

#include "rules/lower/lowering.hpp"

namespace oddsmith {

Register Lowering::value(const Expr& expr) {
    const Nested nested(*this, expr.span);
    if (const std::optional<Expr> eager = with_knowledge_held(expr)) return value(*eager);
    const Span span = expr.span;
    switch (expr.kind) {
    case ExprKind::number: return out_.number(expr.number, span);
    case ExprKind::string: return out_.string(expr.text);
    case ExprKind::constant:
        return expr.text == "None" ? out_.none() : out_.boolean(expr.text == "True");
    case ExprKind::held: return expr.held;
    case ExprKind::name: return read(expr);
    case ExprKind::format: return f_string(expr);
    case ExprKind::unary:
        if (expr.text == "not")
            return out_.apply("#unarynot", span, {truth(value(expr[0]), expr[0].span)});
        [[fallthrough]];
    case ExprKind::binary: {
        const std::vector<Register> operands = values(expr.children);
        const auto tests_item = [](const Expr& part) {
            return part.kind == ExprKind::comparison && part[0].kind == ExprKind::index;
        };
        if (expr.text == "~" ||
            (expr.text == "+" && std::ranges::any_of(expr.children, tests_item)))
            refuse_truth_of_numpy(operands, span);
        return expr.kind == ExprKind::unary ? apply("#unary" + expr.text, span, operands)
                                            : binary(expr.text, span, operands[0], operands[1]);
    }
    case ExprKind::index:
        if (is_open(expr[0])) return read_open(expr[0], &expr[1]);
        // As in `list[int]`, which only annotations use.
        if (const Binding generic =
                expr[0].kind == ExprKind::call || expr[0].kind == ExprKind::method
                    ? Binding()
                    : resolve(expr[0]);
            generic.name.starts_with("typing.") ||
            (generic.kind == Binding::native &&
             std::ranges::count(builtin_types, generic.name) > 0))
            return value(expr[0]);
        return apply("#index", span, values(expr.children));
    case ExprKind::slice:
        if (const std::optional<Register> result = part_of_throw(expr)) return *result;
        return as_dealt(apply("#slice", span, values(expr.children)), span);
    case ExprKind::dict: return dict_display(expr);
    case ExprKind::set:
    case ExprKind::tuple:
    case ExprKind::list: return display(expr);
    case ExprKind::boolean: return boolean(expr);
    case ExprKind::comparison: return comparison(expr);
    case ExprKind::conditional: return conditional(expr);
    case ExprKind::named:
        note(span, effect::binds);
        store(expr[0], value(expr[1]), true);
        return is_shared(expr[0].text) ? read(expr[0]) : find_variable(expr[0].text);
    case ExprKind::call:
    case ExprKind::method:
    case ExprKind::invoke: return as_dealt(call(expr), span);
    case ExprKind::attribute: return attribute(expr);
    case ExprKind::comprehension:
        return expr.text == "generator" ? generator_expression(expr) : comprehension(expr);
    case ExprKind::lambda: return closure(function_of(expr), span);
    case ExprKind::yield: return yield(expr);
    case ExprKind::unsupported: return unsupported(span, expr.text);
    default: refuse(span, "this cannot stand here");
    }
}

Expr Lowering::held(Register which, Span span) {
    out_.seal();
    return {.kind = ExprKind::held, .span = span, .held = which};
}

// Copies a variable if a later operand could assign to it, to keep left-to-right evaluation.
Register Lowering::steady(Register held, const Expr& expr, std::span<const Expr> later) {
    const bool may_change =
        out_.is_variable(held) &&
        std::ranges::any_of(later, [&](const Expr& next) { return assigns(next); });
    return may_change ? out_.copy(held, expr.span) : held;
}

std::vector<Register> Lowering::values(std::span<const Expr> exprs, bool are_consumed) {
    std::size_t last_to_assign = 0;
    for (std::size_t i = 1; i < exprs.size(); ++i)
        if (assigns(exprs[i])) last_to_assign = i;
    std::vector<Register> results;
    for (std::size_t i = 0; i < exprs.size(); ++i) {
        const Expr& expr = argument_value(exprs[i]);
        const Register result = are_consumed ? consumed(expr) : value(expr);
        results.push_back(
            i < last_to_assign && out_.is_variable(result) ? out_.copy(result, expr.span) : result);
    }
    return results;
}

Register Lowering::display(const Expr& expr) {
    const bool is_set = expr.kind == ExprKind::set;
    const std::string ordered = expr.kind == ExprKind::tuple ? "tuple" : "list";
    const std::string made = is_set ? "set" : ordered;
    if (!has_starred(expr)) return apply("#" + made, expr.span, values(expr.children));

    const std::string part = is_set ? "set" : "list";
    Register all = out_.apply("#" + part, expr.span, {});
    for (const Expr& item : expr.children) {
        const Register more = item.kind == ExprKind::starred
                                  ? apply(part, item.span, {consumed(item[0])})
                                  : apply("#" + part, item.span, {value(item)});
        all = out_.apply(is_set ? "|" : "+", expr.span, {all, more});
    }
    return made == part ? all : apply(made, expr.span, {all});
}

Register Lowering::dict_display(const Expr& expr) {
    if (!has_starred(expr)) return apply("#dict", expr.span, values(expr.children));
    Register all = out_.apply("#dict", expr.span, {});
    for (std::size_t i = 0; i < expr.children.size(); i += 2) {
        const Register more =
            expr[i].kind == ExprKind::starred
                ? apply("#dict_to_loop_over", expr[i].span, {value(expr[i][0])})
                : apply("#dict", expr[i].span, values(std::span(expr.children).subspan(i, 2)));
        all = out_.apply("|", expr.span, {all, more});
    }
    return all;
}

Register Lowering::boolean(const Expr& expr) {
    const Register result = out_.temporary(expr.span);
    const Label after = out_.label();
    for (const Expr& operand : expr.children) {
        const bool settling = expr.text == "or";
        if (&operand == &expr.children.back()) {
            out_.move_temporary(result, value(operand), operand.span);
            break;
        }
        const Label next = out_.label();
        const bool is_test = operand.kind == ExprKind::comparison;
        const Register tested = is_test ? out_.boolean(settling) : value(operand);
        is_test ? branch_on(operand, !settling, next)
                : out_.branch(truth(tested, operand.span), !settling, next, operand.span);
        out_.move(result, tested, operand.span);
        out_.jump(after, operand.span);
        out_.bind(next);
    }
    out_.bind(after);
    return result;
}

Register Lowering::conditional(const Expr& expr) {
    if (is_ruled_out(expr[0])) return value(expr[2]);
    const Register result = out_.temporary(expr.span);
    const Label otherwise = out_.label();
    const Label after = out_.label();
    branch_on(expr[0], false, otherwise);
    out_.move_temporary(result, value(expr[1]), expr.span);
    out_.jump(after, expr.span);
    out_.bind(otherwise);
    out_.move_temporary(result, value(expr[2]), expr.span);
    out_.bind(after);
    return result;
}

Register Lowering::comparison(const Expr& expr) {
    // A special method may give an object, as an array's does.
    const Span link = expr[0].span.through(expr[1].span);
    if (expr.children.size() == 2 && !feedback_.facts(site_at(link, "truth")).tags.empty()) {
        const std::vector<Register> operands = values(std::array{expr[0], expr[1][0]});
        const auto [test, holds] = compared(expr[0], expr[1], operands[0], operands[1]);
        return holds ? test : out_.apply("#unarynot", link, {truth(test, link)});
    }
    const Register result = out_.temporary(expr.span);
    const Label fails = out_.label();
    const Label after = out_.label();
    branch_on(expr, false, fails);
    out_.move(result, out_.boolean(true), expr.span);
    out_.jump(after, expr.span);
    out_.bind(fails);
    out_.move(result, out_.boolean(false), expr.span);
    out_.bind(after);
    return result;
}

// One link of a comparison: a test, and the truth that it has when the link holds.
std::pair<Register, bool> Lowering::compared(const Expr& left, const Expr& right, Register a,
                                             Register b) {
    const std::string& symbol = right.text;
    const Span span = left.span.through(right.span);
    if (symbol.ends_with("in")) return {membership(a, b, span), symbol == "in"};
    if (symbol.starts_with("is")) {
        const auto is_atom = [&](Register operand) {
            return out_.ir.is_constant(operand) && out_.ir.constant(operand).is_atom();
        };
        return {out_.apply(is_atom(a) || is_atom(b) ? "#is" : "#is_one_object", span, {a, b}),
                symbol == "is"};
    }
    const auto differs_itself = [&](Register operand, std::size_t side) {
        return std::ranges::any_of(probe(operand, span, "unequal", side).tags,
                                   [&](Tag tag) { return special(tag, "__ne__") != nullptr; });
    };
    if (symbol == "!=" && !differs_itself(a, 0) && !differs_itself(b, 1))
        return {binary("==", span, a, b), false};
    return {binary(symbol, span, a, b), true};
}

// `random() < p` is flip(p), which needs no object for the number drawn.
std::optional<Expr> Lowering::as_flip(const Expr& comparison) {
    if (comparison.children.size() != 2 || comparison[1].text.find_first_of("<>") != 0)
        return std::nullopt;
    const auto is_uniform = [&](const Expr& side) {
        const bool is_bare = side.children.size() == (side.kind == ExprKind::method ? 1 : 0);
        return is_bare && (side.kind == ExprKind::call || side.kind == ExprKind::method) &&
               resolve(side).is("random");
    };
    const bool is_left = is_uniform(comparison[0]);
    if (!is_left && !is_uniform(comparison[1][0])) return std::nullopt;
    const Expr& limit = is_left ? comparison[1][0] : comparison[0];
    const Expr falls_below = make_builtin_call(
        comparison.span, "flip", {make_builtin_call(limit.span, "#probability", {limit})});
    return comparison[1].text.starts_with('<') == is_left
               ? falls_below
               : make_expr(comparison.span, ExprKind::unary, "not", {falls_below});
}

void Lowering::branch_on(const Expr& condition, bool sense, Label label) {
    const Nested nested(*this, condition.span);
    if (const std::optional<Expr> eager = with_knowledge_held(condition))
        return branch_on(*eager, sense, label);
    if (condition.kind == ExprKind::unary && condition.text == "not")
        return branch_on(condition[0], !sense, label);
    if (condition.kind == ExprKind::comparison) {
        const std::optional<Expr> flip = as_flip(condition);
        return flip ? branch_on(*flip, sense, label) : branch_on_chain(condition, sense, label);
    }
    const Label after = out_.label();
    if (condition.kind == ExprKind::conditional) {
        const Label otherwise = out_.label();
        branch_on(condition[0], false, otherwise);
        branch_on(condition[1], sense, label);
        out_.jump(after, condition.span);
        out_.bind(otherwise);
        branch_on(condition[2], sense, label);
    } else if (condition.kind == ExprKind::boolean) {
        // Short-circuit evaluation: each part but the last jumps out as soon as it decides the
        // whole.
        const bool settling = condition.text == "or";
        for (const Expr& part : std::span(condition.children).first(condition.children.size() - 1))
            branch_on(part, settling, settling == sense ? label : after);
        branch_on(condition.children.back(), sense, label);
    } else {
        out_.branch(truth(value(condition), condition.span), sense, label, condition.span);
    }
    out_.bind(after);
}

void Lowering::branch_on_chain(const Expr& condition, bool sense, Label label) {
    const Label after = out_.label();
    const std::span<const Expr> parts = condition.children;
    allow_waiting(parts[0]);
    Register left = value(parts[0]);
    for (std::size_t i = 1; i < parts.size(); ++i) {
        const bool is_last = i + 1 == parts.size();
        const Expr& before = i == 1 ? parts[0] : parts[i - 1][0];
        const Expr& operand = parts[i][0];
        allow_waiting(operand);
        left = steady(left, before, parts.subspan(i, 1));
        // A search may stop early, so it can take an iterator's items at once only if making them
        // does nothing.
        const bool is_searched =
            is_last && parts[i].text.ends_with("in") &&
            !has(operand.span, effect::plays | effect::writes | effect::binds | effect::mutates) &&
            !is_comprehension(simplified(operand), "generator");
        const Register right = is_searched ? consumed(operand) : value(operand);
        const auto [test, holds] = compared(before, parts[i], left, right);
        out_.branch(truth(test, before.span.through(parts[i].span)), (is_last && sense) == holds,
                    is_last || !sense ? label : after, condition.span);
        left = right;
    }
    out_.bind(after);
}

}  // namespace oddsmith
