// Parses expressions by recursive descent, with precedence climbing for the binary operators.
#pragma once

#include "rules/syntax/token_stream.hpp"
#include "rules/syntax/tree.hpp"

namespace oddsmith {

// Parses all of a span as one expression.
Expr parse_expression(Span span);
Expr parse_expression(const Source& source);

class ExpressionParser {
public:
    explicit ExpressionParser(TokenStream& tokens) : tokens_(tokens) {}

    Expr expression();
    Expr expressions();  // one expression, or a tuple without brackets
    Expr targets();      // what stands between `for` and `in`
    Expr pattern();      // what stands after `case`, up to its guard
    Expr name();
    Expr assigned_value();                    // expressions, or a `yield`
    void arguments(std::vector<Expr>& into);  // up to and including the closing bracket

    // The parameters of a function or a lambda, up to and including the closing symbol.
    std::vector<Expr> parameters(std::string_view closing);

private:
    Expr bare_tuple(Expr (ExpressionParser::*one)());
    Expr item();
    Expr target();
    Expr alternatives();
    Expr boolean(std::string_view word);
    Expr negation();
    Expr comparison();
    Expr binary(int least_precedence);
    Expr unary();
    Expr postfix();
    Expr attribute(Expr receiver);
    Expr subscript(Expr collection);
    Expr atom();
    Expr strings();
    Expr brackets(ExprKind kind, std::string_view closing);
    Expr braces();
    Expr comprehension(std::string kind, Span start, Expr first);
    Expr slice_or_item();
    void end_item(std::string_view closing);
    Expr node(ExprKind kind, Span start, std::string text, std::vector<Expr> children) const;
    bool at_expression() const;

    TokenStream& tokens_;
};

void refuse_assignments_in(const Expr& expr, const std::string& what);

// Refuses anything that cannot be assigned to.
void check_target(const Expr& target);

}  // namespace oddsmith
