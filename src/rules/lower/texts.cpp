// Lowers f-strings and print().
//
// What a print() is given is worked out only if the prints are wanted, so it costs no states. An
// argument that does something, such as a draw or a pop, is always worked out.
#include "rules/lower/lowering.hpp"

namespace oddsmith {

Register Lowering::f_string(const Expr& expr) {
    std::vector<Register> parts;
    for (const Expr& part : expr.children) {
        if (part.kind != ExprKind::formatted) {
            parts.push_back(value(part));
            continue;
        }
        const Span span = part.span;
        const bool has_format = part.children.size() > 1;
        Register given = value(part[0]);
        if (!part.text.empty() || !has_format) {
            const char* const conversion = part.text == "r"   ? "repr"
                                           : part.text == "s" ? "str"
                                                              : "format";
            given = text_of(given, part.text == "r", span, [&](Register rest) {
                return apply(
                    conversion, span,
                    part.text.empty() ? std::vector{rest, out_.unset()} : std::vector{rest});
            });
        }
        parts.push_back(has_format ? apply("format", span,
                                           {steady(given, part[0], {&part[1], 1}), value(part[1])})
                                   : given);
    }
    return out_.apply("#format", expr.span, parts);
}

Register Lowering::optional_part(Span span, std::string_view purpose, const Computation& compute) {
    const ProbeSite site = site_at(span, purpose);
    const bool is_evaluated = purpose == "printed";
    if (feedback_.kept_prints.contains(site) ||
        (is_evaluated &&
         (is_guarded() || has(span, effect::plays | effect::writes | effect::binds))))
        return out_.copy(compute(), span);
    const Register result = outlined(span, [&] {
        context_.is_optional = true;
        return compute();
    });
    out_.last().is_optional = true;
    feedback_.round.printed[out_.last().number] = site;
    return result;
}

// Gives text, or a dead value. The text of a face-down item is "?".
Register Lowering::printed_part(const Expr& expr, bool is_field) {
    const Span span = expr.span;
    if (expr.kind == ExprKind::string) return value(expr);
    if (expr.kind == ExprKind::format) {
        std::vector<Register> parts;
        for (const Expr& part : expr.children)
            parts.push_back(printed_part(part, part.kind == ExprKind::formatted));
        return optional_part(span, "joined", [&] { return out_.apply("#format", span, parts); });
    }
    const Expr& source = is_field ? expr[0] : expr;
    const Register given = optional_part(source.span, "printed", [&] { return value(source); });
    const Register format =
        is_field && expr.children.size() > 1 ? printed_part(expr[1], false) : out_.unset();
    return optional_part(span, "written", [&] {
        const bool is_converted = is_field && !expr.text.empty();
        return out_.apply(
            "format", span,
            {is_converted ? out_.apply(expr.text == "r" ? "repr" : "str", span, {given}) : given,
             format});
    });
}

// For a call that could only be shown, or that has no meaning here, such as seed().
Register Lowering::ignore(const Expr& call) {
    for (const Expr& given : call.children) {
        const Expr& inner = given.kind == ExprKind::keyword || is_starred(given) ||
                                    given.kind == ExprKind::double_starred
                                ? given[0]
                                : given;
        optional_part(inner.span, "printed", [&] { return value(inner); });
    }
    return out_.none();
}

Register Lowering::print(const Expr& call) {
    const Span span = call.span;
    std::map<std::string, Register> marks{{"sep", out_.string(" ")}, {"end", out_.string("\n")}};
    std::vector<std::pair<Register, bool>> items;  // and whether each is spread
    for (const Expr& given : call.children) {
        if (given.kind == ExprKind::keyword) {
            if (marks.contains(given.text) && given[0].kind != ExprKind::constant)
                marks[given.text] = printed_part(given[0], false);
        } else if (is_starred(given)) {
            items.emplace_back(
                optional_part(given.span, "printed",
                              [&] { return apply("list", given.span, {consumed(given[0])}); }),
                true);
        } else if (given.kind != ExprKind::double_starred) {
            items.emplace_back(printed_part(given, false), false);
        }
    }
    const Register line = optional_part(span, "line", [&] {
        std::vector<Register> parts;
        for (const auto& [item, is_spread] : items) {
            if (!parts.empty()) parts.push_back(marks["sep"]);
            parts.push_back(is_spread ? out_.apply("#spaced", span, {item, marks["sep"]}) : item);
        }
        parts.push_back(marks["end"]);
        return out_.apply("#format", span, parts);
    });
    out_.ir.has_prints = out_.ir.has_prints || !is_past_the_end_;
    out_.emit(Opcode::print, span, {line});
    return out_.none();
}

}  // namespace oddsmith
