#include "rules/syntax/patterns.hpp"

namespace oddsmith {
namespace {

Expr test_of(const Expr& subject, std::string symbol, const Expr& other) {
    return make_expr(
        other.span, ExprKind::comparison, "",
        {subject, make_expr(other.span, ExprKind::compared, std::move(symbol), {other})});
}

Expr number_at(Span span, std::size_t count) {
    return {.kind = ExprKind::number, .span = span, .number = count};
}

Expr fits_sequence(const Expr& subject, const Expr& pattern) {
    const Span span = pattern.span;
    Expr all = make_expr(span, ExprKind::boolean, "and",
                         {make_builtin_call(span, "#is_sequence_of",
                                            {subject, number_at(span, pattern.children.size())})});
    for (std::size_t i = 0; i < pattern.children.size(); ++i)
        all.children.push_back(fits_pattern(
            make_expr(span, ExprKind::index, "", {subject, number_at(span, i)}), pattern[i]));
    return all;
}

}  // namespace

Expr fits_pattern(const Expr& subject, const Expr& pattern) {
    const Span span = pattern.span;
    Expr always = make_expr(span, ExprKind::constant, "True");
    switch (pattern.kind) {
    case ExprKind::constant: return test_of(subject, "is", pattern);
    case ExprKind::number:
    case ExprKind::string: return test_of(subject, "==", pattern);
    case ExprKind::tuple:
    case ExprKind::list: return fits_sequence(subject, pattern);
    case ExprKind::name:
        if (pattern.text == "_") return always;
        return make_expr(span, ExprKind::boolean, "or",
                         {make_expr(span, ExprKind::named, "", {pattern, subject}), always});
    default: break;
    }
    if (pattern.kind == ExprKind::unary && pattern.text == "-" &&
        pattern[0].kind == ExprKind::number)
        return test_of(subject, "==", pattern);
    if (pattern.kind != ExprKind::binary || pattern.text != "|")
        refuse(span, "a case takes only plain values, names, | and sequences of a fixed length",
               "use if and elif");
    return make_expr(span, ExprKind::boolean, "or",
                     {fits_pattern(subject, pattern[0]), fits_pattern(subject, pattern[1])});
}

}  // namespace oddsmith
