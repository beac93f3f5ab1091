// Lowers fixed strategies. Each choice that a strategy covers is replaced by a call of its method,
// so it is no longer a decision, and the variables that the method reads stay live.
#include <fmt/format.h>

#include <algorithm>

#include "rules/lower/lowering.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

bool reads(const StrategyClass* strategy, std::string_view name) {
    return strategy != nullptr && std::ranges::any_of(strategy->methods, [&](const auto& method) {
               const std::vector<Expr>& parameters = method.second->definition.exprs;
               return std::ranges::any_of(
                   parameters, [&](const Expr& each) { return given_by(each.text) == name; });
           });
}

}  // namespace

std::optional<std::string> name_of_choice(const Expr& call) {
    const Expr& given = *Signature(call.text, game_call_parameters(call.text)).expressions(call)[0];
    if (given.kind != ExprKind::string) return std::nullopt;
    return method_name_for(given.text);
}

void Lowering::choose_strategies() {
    std::vector<std::string> names;
    for (const StrategyClass& strategy : symbols_.strategies)
        names.push_back(strategy.definition->text);
    out_.ir.shows_fixed_moves = options_.shows_fixed_moves;
    bool reads_seen = any_reading_uses("seen");
    bool reads_paid = any_reading_uses("paid");
    for (const StrategyChoice& choice : options_.strategies) {
        const StrategyClass* strategy = symbols_.strategy(choice.name);
        if (strategy == nullptr)
            throw InputError(fmt::format("this game has no strategy '{}'", choice.name),
                             suggest_among(choice.name, names, "strategies"));
        const StrategyClass*& slot =
            choice.player ? own_strategies_[*choice.player] : common_strategy_;
        if (slot != nullptr && slot != strategy)
            throw InputError("two strategies are given for one player",
                             "write " OPTION("strategy") " 0=A " OPTION("strategy") " 1=B");
        slot = strategy;
        reads_seen = reads_seen || reads(strategy, "seen");
        reads_paid = reads_paid || reads(strategy, "paid");
    }
    const Span start = start_;
    const auto set_up = [&](const char* name, Register first) {
        const Register made = out_.variable(name);
        out_.move(made, first, start);
        return made;
    };
    if (reads_seen) seen_ = set_up("seen", out_.apply("#tuple", start, {}));
    if (reads_paid)
        paid_ = set_up(
            "paid", out_.apply("*", start,
                               {out_.apply("#tuple", start, {out_.integer(0)}), out_.ir.players}));
    out_.ir.is_team = std::ranges::any_of(file_, [&](const Stmt& stmt) {
        return !stmt.exprs.empty() && is_builtin_call(stmt.exprs[0], "team");
    });
}

bool Lowering::can_fill(const Expr& parameter) const {
    return !parameter.children.empty() || find_variable(parameter.text) != nothing ||
           !given_by(parameter.text).empty();
}

// Checks that every strategy in the file could be followed at this choice.
void Lowering::note_choice(const Expr& call) {
    for (const std::string& variable : variable_names())
        if (!given_by(variable).empty()) out_.ir.given_names_taken.insert(variable);
    const std::optional<std::string> name = name_of_choice(call);
    if (!name) {
        if (call[0].kind == ExprKind::list)
            refuse(call[0].span, "a choice's name comes first",
                   fmt::format("write {}(\"name\", options)", call.text));
        out_.ir.has_computed_choice_name = true;
        return;
    }
    if (choice_names_.insert(*name).second) out_.ir.choice_names.push_back(*name);
    for (const StrategyClass& strategy : symbols_.strategies) {
        const auto method = strategy.methods.find(*name);
        if (method == strategy.methods.end()) continue;
        for (const Expr& parameter : method->second->definition.exprs) {
            if (can_fill(parameter)) continue;
            std::vector<std::string> names = variable_names();
            names.insert(names.end(), given_names.begin(), given_names.end());
            refuse(parameter.span,
                   fmt::format("there is no variable '{}' at the choice on line {}", parameter.text,
                               call.span.line()),
                   suggest_among(parameter.text, names, "names there"));
        }
    }
}

void Lowering::check_strategies() const {
    if (out_.ir.has_computed_choice_name) return;
    for (const StrategyClass& strategy : symbols_.strategies) {
        for (const auto& [name, method] : strategy.methods) {
            if (!choice_names_.contains(name))
                refuse(
                    method->definition.span, fmt::format("there is no choice named '{}'", name),
                    suggest_among(name, {choice_names_.begin(), choice_names_.end()}, "choices"));
        }
    }
}

bool Lowering::has_strategy_for(const Expr& call) const {
    const std::optional<std::string> name = name_of_choice(call);
    const auto covers = [&](const StrategyClass* strategy) {
        return strategy != nullptr && (!name || strategy->methods.contains(*name));
    };
    return covers(common_strategy_) || std::ranges::any_of(own_strategies_, [&](const auto& own) {
               return covers(own.second);
           });
}

// Runs `fixed` on the pick if the player's strategy has a method for the choice, and else `free`.
void Lowering::dispatch(const Decision& decision, const std::function<void(Register)>& fixed,
                        const Action& free) {
    const Span span = decision.call->span;
    feedback_.learn(feedback_.has_choices);
    const Label left_free = out_.label();
    const Label done = out_.label();
    for (const auto& [player, strategy] : own_strategies_) {
        const Label mine = out_.label();
        const Label another = out_.label();
        // If every player has a strategy, the last needs no test, and no free choice remains.
        if (player == own_strategies_.rbegin()->first)
            out_.branch(out_.apply("==", span,
                                   {out_.ir.players, out_.integer(std::ssize(own_strategies_))}),
                        true, mine, span);
        out_.branch(out_.apply("==", span, {decision.player, out_.integer(player)}), false, another,
                    span);
        out_.bind(mine);
        follow(strategy, decision, fixed, left_free, done);
        out_.bind(another);
    }
    follow(common_strategy_, decision, fixed, left_free, done);
    out_.bind(left_free);
    free();
    out_.bind(done);
}

void Lowering::follow(const StrategyClass* strategy, const Decision& decision,
                      const std::function<void(Register)>& fixed, Label free, Label done) {
    const Span span = decision.call->span;
    const std::optional<std::string> written = name_of_choice(*decision.call);
    if (strategy != nullptr) {
        for (const auto& [name, method] : strategy->methods) {
            if (written && *written != name) continue;
            const Label another = out_.label();
            if (!written)
                out_.branch(out_.apply("==", span, {decision.name, out_.string(name)}), false,
                            another, span);
            if (decision.is_put_off) {
                fixed(out_.none());
            } else if (std::ranges::all_of(method->definition.exprs, [&](const Expr& parameter) {
                           return can_fill(parameter);
                       })) {
                fixed(play_method(*method, decision));
            } else {
                fail(method->definition.span, Raises::nothing,
                     "this method's parameters must be variables at its choice");
            }
            out_.jump(done, span);
            out_.bind(another);
        }
    }
    out_.jump(free, span);
}

Register Lowering::play_method(const Function& method, const Decision& decision) {
    const Span span = method.definition.span;
    std::vector<Register> given;
    while (given.size() < method.definition.exprs.size())
        given.push_back(method_argument(method, given.size(), decision));
    note(decision.call->span, effect::plays);
    announce(EventKind::offered, decision, decision.options, decision.player);
    const Nested nested(*this, span);
    context_.mixing_player = decision.player;
    context_.strategy = feedback_.strategy_calls
                            .try_emplace(site_at(decision.call->span, "strategy", span.begin),
                                         feedback_.strategy_calls.size())
                            .first->second;
    context_.used_at = decision.call->span;
    const Register pick =
        out_.apply("#pick", span,
                   {decision.options,
                    prepared(invoke(method, given, span), Inspection::compared, false, span, 0)});
    announce(EventKind::decided, decision, pick, decision.player);
    return pick;
}

void Lowering::announce(EventKind kind, const Decision& decision, Register what,
                        Register audience) {
    const Span span = decision.call->span;
    out_.emit(
        Opcode::show, span,
        {out_.apply("#tuple", span, {decision.name, decision.player, what}),
         audience == out_.unset() ? out_.none() : audience, out_.integer(static_cast<int>(kind))});
}

Register Lowering::method_argument(const Function& method, std::size_t index,
                                   const Decision& decision) {
    Expr parameter = method.definition.exprs[index];
    const Span span = parameter.span;
    parameter.kind = ExprKind::name;
    if (find_variable(parameter.text) != nothing) return read(parameter);
    if (!given_by(parameter.text).empty()) return given_to_strategy(parameter.text, decision, span);
    const Nested nested(*this, span);
    context_.scope = &globals_;
    return value(parameter[0]);
}

Register Lowering::given_to_strategy(const std::string& spelt, const Decision& decision,
                                     Span span) {
    const std::string_view name = given_by(spelt);
    if (name == "options") return out_.apply("#options", span, {decision.options});
    if (name == "player") return decision.player;
    if (name == "seen")
        return out_.apply("#seen_by", span, {seen_, decision.player, out_.ir.players});
    return out_.apply("#index", span, {paid_, out_.ir.is_team ? out_.integer(0) : decision.player});
}

}  // namespace oddsmith
