// Lowers readings: expressions from outside the rules that a choice evaluates. They become further
// arguments of its `ask`, so every analysis sees what they read.
#include <algorithm>

#include "rules/lower/lowering.hpp"
#include "rules/syntax/names.hpp"

namespace oddsmith {

bool Lowering::any_reading_uses(std::string_view name) {
    const auto asks = [&](const std::string& used) {
        return given_by(used) == name && !symbols_.globals.contains(used);
    };
    return std::ranges::any_of(options_.readings, [&](const Reading& each) {
        return std::ranges::any_of(names_used_in(symbols_.expression(each.origin, each.expression)),
                                   asks);
    });
}

// They are not gathered in one tuple, since that would give all their lists one type.
void Lowering::add_readings(const Expr& call, Mover mover, std::vector<Register>& asked) {
    const Span span = call.span;
    for (const Reading& each : options_.readings) {
        if (!each.choice.empty() && each.choice != name_of_choice(call).value_or(each.choice)) {
            asked.push_back(out_.dead());
        } else if (mover == Mover::player) {
            asked.push_back(reading(each, {&call, asked[1], asked[0], asked[2]}));
        } else {
            const Register all = asked.emplace_back(out_.apply("#tuple", span, {}));
            for_each_position(out_.ir.players, span, [&](Register player) {
                const Register own = reading(
                    each,
                    {&call, asked[1], out_.apply("#index", span, {asked[2], player}), player});
                out_.move_temporary(
                    all, out_.apply("+", span, {all, out_.apply("#tuple", span, {own})}), span);
            });
        }
    }
}

Register Lowering::reading(const Reading& wanted, const Decision& decision) {
    const Expr& expr = symbols_.expression(wanted.origin, wanted.expression);
    const Span span = expr.span;
    std::vector<std::string> given;
    for (const std::string& name : names_used_in(expr)) {
        if (find_slot(name) != nullptr) continue;
        if (!given_by(name).empty())
            given.push_back(name);
        else if (!wanted.must_succeed && !symbols_.find(symbols_.script(), name))
            return out_.dead();
    }
    const Computation compute = [&] {
        const Nested nested(*this, span);
        Scope scope{.outer = context_.scope};
        for (const std::string& name : given)
            declare(scope, name, span, given_to_strategy(name, decision, span), 0);
        context_.scope = &scope;
        return value(expr);
    };
    const ProbeSite site = site_at(span, "reading");
    if (feedback_.kept_prints.contains(site) ||
        has(span, effect::plays | effect::writes | effect::binds)) {
        if (wanted.must_succeed) refuse(span, "this would draw, choose or change the game");
        return out_.dead();
    }
    if (wanted.must_succeed) return out_.copy(compute(), span);
    const Register result = outlined(span, [&] {
        context_.is_optional = true;
        return compute();
    });
    out_.last().is_optional = true;
    out_.ir.routine_sources[out_.last().number].is_reading = true;
    feedback_.round.printed[out_.last().number] = site;
    return result;
}

}  // namespace oddsmith
