#include "rules/syntax/f_strings.hpp"

#include "rules/syntax/expression_parser.hpp"

namespace oddsmith {
namespace {

class FormatScanner {
public:
    explicit FormatScanner(const Token& token)
        : token_(token),
          inside_(inside_quotes(token)),
          text_(std::string_view(inside_.source->text()).substr(0, inside_.end)),
          at_(inside_.begin) {}

    // A specification ends at its closing brace, and may have fields of its own.
    void add_parts(std::vector<Expr>& parts, int depth) {
        for (std::uint32_t plain = at_;; plain = at_) {
            while (at_ < text_.size() && peek() != '{' && peek() != '}') ++at_;
            const bool is_doubled = depth == 0 && at_ < text_.size() && peek(1) == peek();
            const Span span{inside_.source, plain, at_ + (is_doubled ? 1U : 0U)};
            parts.push_back(
                make_expr(token_.span, ExprKind::string,
                          has_prefix(token_, 'r') ? std::string(span.text()) : unescaped(span)));
            if (at_ == text_.size() || (depth > 0 && peek() == '}')) return;
            if (is_doubled) {
                at_ += 2;
            } else {
                add_field(parts, depth);
            }
        }
    }

private:
    char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }

    void add_field(std::vector<Expr>& parts, int depth) {
        const std::uint32_t open = at_;
        const auto check = [&](bool is_sound) {
            if (!is_sound)
                refuse({inside_.source, open, open + 1}, "this brace has no partner",
                       "double it to mean a brace");
        };
        check(peek() == '{' && depth < 2);
        ++at_;
        skip_expression();
        check(at_ < text_.size());
        Span source{inside_.source, open + 1, at_};
        const std::size_t last = source.text().find_last_not_of(' ');
        const bool is_labelled = last != std::string_view::npos && source.text()[last] == '=';
        if (is_labelled) {
            parts.push_back(make_expr(token_.span, ExprKind::string, std::string(source.text())));
            source.end = source.begin + static_cast<std::uint32_t>(last);
        }
        Expr field = make_expr(source, ExprKind::formatted, is_labelled && peek() == '}' ? "r" : "",
                               {parse_expression(source)});
        if (peek() == '!') {
            field.text = peek(1) == 's' ? "s" : "r";
            at_ += 2;
        }
        if (peek() == ':') {
            Expr specification = make_expr({inside_.source, ++at_, 0}, ExprKind::format, "");
            add_parts(specification.children, depth + 1);
            specification.span.end = at_;
            field.children.push_back(std::move(specification));
        }
        check(peek() == '}');
        field.span = {inside_.source, open, ++at_};
        parts.push_back(std::move(field));
    }

    void skip_expression() {
        char quote = 0;
        for (int depth = 0; at_ < text_.size(); ++at_) {
            const char c = peek();
            if (quote != 0 || c == '"' || c == '\'') {
                quote = quote == 0 ? c : c == quote ? '\0' : quote;
                continue;
            }
            if (depth == 0 && (c == '}' || c == ':' || (c == '!' && peek(1) != '='))) return;
            if (c == '(' || c == '[' || c == '{') ++depth;
            if (c == ')' || c == ']' || c == '}') --depth;
        }
    }

    const Token& token_;
    Span inside_;
    std::string_view text_;
    std::uint32_t at_;
};

}  // namespace

void add_format_parts(const Token& token, std::vector<Expr>& parts) {
    FormatScanner(token).add_parts(parts, 0);
}

}  // namespace oddsmith
