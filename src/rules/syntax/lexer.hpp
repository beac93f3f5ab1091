// The lexer. As in Python, a stack of indentations turns leading space into indent and dedent
// tokens.
#pragma once

#include <string>
#include <vector>

#include "number/rational.hpp"
#include "rules/syntax/source.hpp"

namespace oddsmith {

enum class TokenKind {
    name,
    keyword,
    number,
    string,
    format_string,
    symbol,
    newline,
    indent,
    dedent,
    end
};

struct Token {
    TokenKind kind;
    Span span;
    std::string text;  // for a string, its contents with the escapes resolved
};

// The tokens of a whole file, the last of which is `end`.
std::vector<Token> tokenize_file(const Source& source);

// The same for one expression, where line breaks and indentation mean nothing.
std::vector<Token> tokenize_expression(Span span);

Rational number_in(const Token& token);

// The text between a string's quotes, and that text or part of it with its escapes resolved.
Span inside_quotes(const Token& token);
std::string unescaped(Span text);

bool has_prefix(const Token& string, char letter);

bool is_keyword(std::string_view word);

}  // namespace oddsmith
