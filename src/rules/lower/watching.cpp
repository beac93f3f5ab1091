// Where a cache or an iterator is done more simply than in Python, the difference could show only
// if something were changed meanwhile. This watches for that, by comparing with a still: a deep
// copy.
#include <algorithm>
#include <array>

#include "rules/lower/lowering.hpp"

namespace oddsmith {
namespace {

bool is_fresh_collection(const Expr& expr) {
    return expr.kind == ExprKind::list || expr.kind == ExprKind::tuple ||
           expr.kind == ExprKind::slice || expr.kind == ExprKind::binary ||
           is_comprehension(expr, "list");
}

}  // namespace

// The globals that a function reads, and the defaults of the functions that it calls.
void Lowering::add_what_it_reads(const Function& function, std::vector<Register>& watched,
                                 Span span) {
    const Nested nested(*this, span);
    context_.scope = &globals_;
    for (const std::string& name : function.globals_read)
        watched.push_back(read(make_expr(span, ExprKind::name, name)));
    for (const std::string& name : function.callees) {
        const Function& callee = *outline_.function(name);
        for (std::size_t i = 0; i < callee.definition->exprs.size(); ++i) {
            const std::vector<Expr>& fallback = callee.definition->exprs[i].children;
            if (fallback.empty() || fallback[0].kind <= ExprKind::constant) continue;
            watched.push_back(defaults_of(callee)[i]);
            out_.emit(Opcode::check, span, {watched.back()});
        }
    }
}

Register Lowering::still_of_cached(const Function& function) {
    const auto [entry, is_new] = stills_of_cached_.try_emplace(function.definition);
    if (is_new) {
        entry->second = out_.variable("(read by " + function.name() + ")");
        out_.emit(Opcode::clear, function.definition->span, {}, entry->second);
    }
    return entry->second;
}

void Lowering::define_cached(const Function& function) {
    const Span span = function.definition->span;
    std::vector<Register> watched;
    add_what_it_reads(function, watched, span);
    out_.hand_over(still_of_cached(function), out_.apply("#still", span, watched), span);
}

// On the way in with the arguments, and on the way out with the result.
void Lowering::check_cached(const Function& function, const std::vector<Register>& held,
                            Span span) {
    for (const Register each : held) out_.apply("#cacheable", span, {each});
    std::vector given{still_of_cached(function)};
    add_what_it_reads(function, given, span);
    if (given.size() == 1) return;
    out_.emit(Opcode::check, span, {given[0]});
    out_.apply("#check_cache", span, given);
}

// Python's would take them as it goes.
bool Lowering::takes_items_at_once(const Expr& collection) const {
    return (collection.kind == ExprKind::method && collection.text == "elements") ||
           std::ranges::any_of(
               std::array{"chain", "chain.from_iterable", "pairwise", "accumulate", "cycle"},
               [&](const char* name) { return is_builtin_call(collection, name); });
}

Lowering::Watched Lowering::watch_sources_of(const Expr& collection) {
    Watched watched;
    if (!takes_items_at_once(collection)) return watched;
    for (const Expr& child : collection.children) {
        const Expr& source = argument_value(child);
        const Span span = source.span;
        const bool is_nested = collection.text == "chain.from_iterable";
        std::vector<Register> values;
        if (source.kind == ExprKind::name && !is_open(source)) {
            // The iterator keeps the collection, whatever becomes of the name.
            const Register held = out_.copy(read(source), span);
            const Register still =
                is_nested
                    ? out_.apply("#still", span, {held})
                    : out_.apply("#tuple", span, {out_.apply("#shallow_still", span, {held})});
            watched.push_back({still, held});
        } else if (is_nested ||
                   !(is_fresh_collection(source) || is_builtin_call(source, "range") ||
                     is_builtin_call(source, "sorted") || is_builtin_call(source, "list"))) {
            add_what_it_reads(source, values);
        }
        if (values.empty()) continue;
        values.insert(values.begin(), out_.apply("#still", span, values));
        watched.push_back(values);
    }
    return watched;
}

// A generator among the sources may still hold what it has yielded.
void Lowering::watch_items_of(const Expr& collection, Register items, Watched& watched) {
    if (takes_items_at_once(collection) &&
        std::ranges::any_of(outline_.callees_of(collection), &Function::is_generator))
        watched.push_back({out_.apply("#still", collection.span, {items}), items});
}

void Lowering::add_what_it_reads(const Expr& expr, std::vector<Register>& watched) {
    for (const std::string& name :
         names_used_in({{.kind = StmtKind::expression, .exprs = {expr}}})) {
        const Expr variable = make_expr(expr.span, ExprKind::name, name);
        if (find_variable(name) != nothing && !is_open(variable)) watched.push_back(read(variable));
    }
    for (const Function* callee : outline_.callees_of(expr))
        add_what_it_reads(*callee, watched, expr.span);
}

void Lowering::check_sources(const Watched& watched, Span span) {
    for (const std::vector<Register>& each : watched) out_.apply("#check_sources", span, each);
}

}  // namespace oddsmith
