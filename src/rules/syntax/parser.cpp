#include "rules/syntax/parser.hpp"

#include <algorithm>
#include <array>

#include "rules/syntax/expression_parser.hpp"
#include "rules/syntax/patterns.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// Name mangling: within a class, `__x` is private to it.
void mangle(std::string& name, const std::string& owner) {
    if (name.starts_with("__") && !name.ends_with("__")) name = "_" + owner + name;
}

void mangle(Expr& expr, const std::string& owner) {
    if (expr.kind != ExprKind::string) mangle(expr.text, owner);
    for (Expr& child : expr.children) mangle(child, owner);
}

void mangle(Block& block, const std::string& owner) {
    for (Stmt& stmt : block) {
        if (stmt.is_definition()) mangle(stmt.text, owner);
        for (Expr& expr : stmt.exprs) mangle(expr, owner);
        for (Block& inner : stmt.blocks) mangle(inner, owner);
    }
}

constexpr std::array<std::string_view, 13> augmented_operators{
    "@=", "+=", "-=", "*=", "/=", "//=", "%=", "**=", "&=", "|=", "^=", "<<=", ">>="};

class Parser {
public:
    explicit Parser(const Source& source) : tokens_(tokenize_file(source)), exprs_(tokens_) {}

    Block file() {
        Block block;
        while (!tokens_.at(TokenKind::end)) statement(block);
        return block;
    }

private:
    void statement(Block& into) {
        const Span start = tokens_.peek().span;
        if (tokens_.at(TokenKind::indent))
            refuse(start, "this line is indented, but no block starts above it");
        if (tokens_.at("else") || tokens_.at("elif") || tokens_.at("except") ||
            tokens_.at("finally"))
            refuse(start,
                   "this '" + tokens_.peek().text + "' follows no " +
                       (tokens_.peek().text.starts_with("el") ? "'if'" : "'try'"),
                   "check its indentation");
        Stmt stmt;
        stmt.span = start;
        while (tokens_.accept("@")) {
            stmt.decorators.push_back(exprs_.expression());
            if (!tokens_.accept(TokenKind::newline)) tokens_.refuse_next("the end of the line");
        }
        if (!stmt.decorators.empty() && !tokens_.at("def") && !tokens_.at("class") &&
            !tokens_.at("async"))
            tokens_.refuse_next("'def' or 'class' after a decorator");
        if (tokens_.accept("if")) {
            if_chain(stmt);
        } else if (tokens_.at("while") || tokens_.at("for")) {
            loop(stmt);
        } else if (tokens_.accept("def")) {
            function(stmt);
        } else if (tokens_.accept("try")) {
            try_block(stmt);
        } else if (tokens_.accept("with")) {
            with_block(stmt);
        } else if (tokens_.accept("async")) {
            statement(stmt.blocks.emplace_back());
            stmt.kind = StmtKind::unsupported;
            stmt.text = "'async' has no place in a game; write a plain function";
        } else if (tokens_.accept("class")) {
            class_definition(stmt);
        } else if (at_match()) {
            match(stmt, into);
        } else {
            simple_line(into);
            return;
        }
        stmt.extent = start.through(stmt.blocks.empty() ? stmt.span : end_of(stmt));
        into.push_back(std::move(stmt));
    }

    static Span end_of(const Stmt& stmt) {
        Span last = stmt.span;
        for (const Block& inner : stmt.blocks)
            if (!inner.empty() && inner.back().extent.end > last.end) last = inner.back().extent;
        return last;
    }

    Block block() {
        const TokenStream::Nested nested(tokens_);
        tokens_.expect(":", tokens_.at("if") ? "write 'elif' for 'else if'" : "");
        Block body;
        if (!tokens_.accept(TokenKind::newline)) {
            simple_line(body);
            return body;
        }
        if (!tokens_.accept(TokenKind::indent))
            refuse(tokens_.peek().span, "expected an indented block here",
                   "indent it, or write 'pass'");
        while (!tokens_.accept(TokenKind::dedent)) statement(body);
        return body;
    }

    void if_chain(Stmt& stmt) {
        stmt.kind = StmtKind::if_chain;
        do {
            stmt.exprs.push_back(exprs_.expression());
            stmt.blocks.push_back(block());
        } while (tokens_.accept("elif"));
        if (tokens_.accept("else")) stmt.blocks.push_back(block());
    }

    bool at_word(std::string_view word, std::size_t ahead = 0) const {
        return tokens_.peek(ahead).kind == TokenKind::name && tokens_.peek(ahead).text == word;
    }

    // `match` is a soft keyword: it is an ordinary name unless its line opens a block.
    bool at_match() const {
        if (!at_word("match")) return false;
        std::size_t end = 1;
        while (tokens_.peek(end).kind != TokenKind::newline &&
               tokens_.peek(end).kind != TokenKind::end)
            ++end;
        return end > 2 && tokens_.at(":", end - 1);
    }

    // Desugars `match` into an assignment of the subject and an if-elif chain.
    void match(Stmt& chain, Block& into) {
        const TokenStream::Nested nested(tokens_);
        const Expr subject = make_expr(tokens_.take().span, ExprKind::name, "(subject of match)");
        into.push_back({.kind = StmtKind::assign,
                        .span = chain.span,
                        .exprs = {subject, exprs_.expressions()},
                        .extent = tokens_.since(chain.span)});
        tokens_.expect(":");
        if (!tokens_.accept(TokenKind::newline) || !tokens_.accept(TokenKind::indent))
            tokens_.refuse_next("an indented case");
        chain.kind = StmtKind::if_chain;
        do {
            if (!at_word("case")) tokens_.refuse_next("'case'");
            tokens_.take();
            Expr fits = fits_pattern(subject, exprs_.pattern());
            if (tokens_.accept("as")) {
                const Token& name = tokens_.expect_name();
                const Expr whole = make_expr(name.span, ExprKind::name, std::string(name.text));
                fits = make_expr(fits.span, ExprKind::boolean, "and",
                                 {fits, fits_pattern(subject, whole)});
            }
            if (tokens_.accept("if"))
                fits = make_expr(fits.span, ExprKind::boolean, "and", {fits, exprs_.expression()});
            chain.exprs.push_back(std::move(fits));
            chain.blocks.push_back(block());
        } while (!tokens_.accept(TokenKind::dedent));
    }

    void loop(Stmt& stmt) {
        stmt.kind = tokens_.take().text == "for" ? StmtKind::for_loop : StmtKind::while_loop;
        if (stmt.kind == StmtKind::for_loop) {
            stmt.exprs.push_back(exprs_.targets());
            tokens_.expect("in");
        }
        stmt.exprs.push_back(exprs_.expressions());
        stmt.span = tokens_.since(stmt.span);
        stmt.blocks.push_back(block());
        stmt.blocks.push_back(tokens_.accept("else") ? block() : Block());
    }

    void name_definition(Stmt& stmt, StmtKind kind) {
        const Token& name = tokens_.expect_name();
        stmt.kind = kind;
        stmt.text = name.text;
        stmt.span = name.span;
    }

    void function(Stmt& stmt) {
        name_definition(stmt, StmtKind::function);
        tokens_.expect("(");
        stmt.exprs = exprs_.parameters(")");
        if (tokens_.accept("->")) exprs_.expression();
        stmt.blocks.push_back(block());
    }

    void class_definition(Stmt& stmt) {
        name_definition(stmt, StmtKind::class_definition);
        if (tokens_.accept("(")) exprs_.arguments(stmt.exprs);
        mangle(stmt.blocks.emplace_back(block()), stmt.text);
    }

    void try_block(Stmt& stmt) {
        stmt.kind = StmtKind::try_block;
        stmt.blocks = {block(), {}, {}};
        if (!tokens_.at("finally") && !tokens_.at("except"))
            tokens_.refuse_next("'except' or 'finally'");
        while (tokens_.at("except")) {
            Expr& clause =
                stmt.exprs.emplace_back(make_expr(tokens_.take().span, ExprKind::keyword, ""));
            if (!tokens_.at(":")) clause.children.push_back(exprs_.expression());
            if (tokens_.accept("as")) clause.text = tokens_.expect_name().text;
            stmt.blocks.push_back(block());
        }
        if (tokens_.accept("else")) stmt.blocks[1] = block();
        if (tokens_.accept("finally")) stmt.blocks[2] = block();
    }

    void with_block(Stmt& stmt) {
        stmt.kind = StmtKind::unsupported;
        stmt.text =
            "'with' has no place in a game, which cannot reach files; write the data in the "
            "script, or use try and finally";
        Expr read = make_expr(stmt.span, ExprKind::tuple, "");
        do {
            read.children.push_back(exprs_.expression());
            if (tokens_.accept("as")) stmt.exprs.push_back(exprs_.expression());
        } while (tokens_.accept(","));
        stmt.exprs.push_back(std::move(read));
        stmt.blocks.push_back(block());
    }

    void simple_line(Block& into) {
        do {
            Stmt stmt;
            stmt.span = tokens_.peek().span;
            simple_statement(stmt);
            stmt.extent = stmt.span = tokens_.since(stmt.span);
            into.push_back(std::move(stmt));
        } while (tokens_.accept(";") && !tokens_.at(TokenKind::newline));
        if (tokens_.accept(TokenKind::newline)) return;
        const Stmt& last = into.back();
        const bool lone_name =
            last.kind == StmtKind::expression && last.exprs[0].kind == ExprKind::name;
        if (lone_name && last.exprs[0].text == "print")
            refuse(last.span, "this is Python 2's print", "write print(...), as in Python 3");
        tokens_.refuse_next(
            "the end of the line",
            lone_name ? did_you_mean(last.exprs[0].text, {"if", "elif", "while", "for", "def",
                                                          "class", "return", "assert", "global"})
                      : "");
    }

    bool at_statement_end() const { return tokens_.at(TokenKind::newline) || tokens_.at(";"); }

    void simple_statement(Stmt& stmt) {
        if (tokens_.accept("pass")) {
            stmt.kind = StmtKind::pass;
        } else if (tokens_.accept("break")) {
            stmt.kind = StmtKind::break_loop;
        } else if (tokens_.accept("continue")) {
            stmt.kind = StmtKind::continue_loop;
        } else if (tokens_.accept("return")) {
            stmt.kind = StmtKind::return_value;
            if (!at_statement_end()) stmt.exprs.push_back(exprs_.expressions());
        } else if (tokens_.accept("nonlocal")) {
            stmt.kind = StmtKind::nonlocal;
            list_of(stmt, &ExpressionParser::name);
        } else if (tokens_.accept("assert")) {
            stmt.kind = StmtKind::assertion;
            stmt.exprs.push_back(exprs_.expression());
            if (tokens_.accept(",")) stmt.exprs.push_back(exprs_.expression());
        } else if (tokens_.accept("raise")) {
            stmt.kind = StmtKind::raise;
            if (!at_statement_end()) stmt.exprs.push_back(exprs_.expression());
            if (tokens_.accept("from")) exprs_.expression();
        } else if (tokens_.accept("global")) {
            stmt.kind = StmtKind::global;
            list_of(stmt, &ExpressionParser::name);
        } else if (tokens_.accept("del")) {
            stmt.kind = StmtKind::remove;
            list_of(stmt, &ExpressionParser::expression);
        } else if (tokens_.at("import") || tokens_.at("from")) {
            import_names(stmt);
        } else {
            assignment(stmt);
        }
    }

    void list_of(Stmt& stmt, Expr (ExpressionParser::*one)()) {
        do {
            stmt.exprs.push_back((exprs_.*one)());
        } while (tokens_.accept(","));
    }

    Expr dotted_name() {
        Expr name = make_expr(tokens_.peek().span, ExprKind::name, "");
        while (tokens_.at(".") ||
               (tokens_.at(TokenKind::name) && (name.text.empty() || name.text.ends_with('.'))))
            name.text += tokens_.take().text;
        if (name.text.empty()) tokens_.expect_name();
        name.span = tokens_.since(name.span);
        return name;
    }

    void import_names(Stmt& stmt) {
        stmt.kind = StmtKind::import_names;
        if (tokens_.take().text == "from") {
            stmt.text = dotted_name().text;
            tokens_.expect("import");
            if (tokens_.accept("*")) return;
        }
        const bool in_brackets = !stmt.text.empty() && tokens_.accept("(");
        do {
            stmt.exprs.push_back(dotted_name());
            if (tokens_.accept("as")) stmt.exprs.back().children.push_back(exprs_.name());
        } while (tokens_.accept(",") && !tokens_.at(")"));
        if (in_brackets) tokens_.expect(")");
    }

    void assignment(Stmt& stmt) {
        stmt.exprs.push_back(exprs_.assigned_value());
        const ExprKind kind = stmt.exprs[0].kind;
        const bool is_one_place =
            kind == ExprKind::name || kind == ExprKind::index || kind == ExprKind::attribute;
        if (std::ranges::any_of(augmented_operators, [&](auto o) { return tokens_.at(o); })) {
            if (!is_one_place && kind != ExprKind::slice)
                refuse(stmt.exprs[0].span,
                       "only a variable, an attribute or an item can be updated with " +
                           tokens_.peek().text);
            stmt.kind = StmtKind::augment;
            stmt.text = tokens_.take().text;
            stmt.text.pop_back();
            stmt.exprs.push_back(exprs_.assigned_value());
            return;
        }
        stmt.kind = StmtKind::expression;
        if (is_one_place && tokens_.accept(":")) {
            if (tokens_.at(TokenKind::newline))
                refuse(stmt.span, "this does not start a block",
                       did_you_mean(stmt.exprs[0].text, {"else"}));
            stmt.kind = StmtKind::annotation;
            stmt.text = exprs_.expression().span.text();
        }
        while (tokens_.accept("=")) {
            stmt.kind = StmtKind::assign;
            check_target(stmt.exprs.back());
            stmt.exprs.push_back(exprs_.assigned_value());
        }
    }

    TokenStream tokens_;
    ExpressionParser exprs_;
};

}  // namespace

Block parse_file(const Source& source) { return Parser(source).file(); }

}  // namespace oddsmith
