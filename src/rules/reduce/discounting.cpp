// A variable that only scales down all that is still to be paid is a discount factor. In the mean,
// to scale by p is to go on paying with probability p, which takes one bit of state.
//
// Homogeneity is proved by a dimensional analysis, of how each register moves when the variable
// does.
#include "rules/reduce/reductions.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"

namespace oddsmith {
namespace {

// One step of the variable adds `shift` to a register, or multiplies it by `ratio`.
struct Grade {
    Rational shift = 0;
    Rational ratio = 1;

    bool operator==(const Grade&) const = default;
};

std::optional<Rational> whole_power(const Rational& base, const Rational& exponent) {
    constexpr int largest_exponent = 64;
    if (!is_whole(exponent) || abs(exponent) > largest_exponent || base <= 0) return std::nullopt;
    Rational result = 1;
    for (int i = 0; i < abs(exponent); ++i) result *= base;
    return exponent < 0 ? Rational(1 / result) : result;
}

class Discounter {
public:
    Discounter(Reducer& reducer, Address update)
        : reducer_(reducer),
          ir_(reducer.ir),
          facts_(reducer.analysis()),
          variable_(ir_.code[update].to),
          is_exponent_(is_any_of(ir_.code[update], {"+", "-"})),
          is_later_(reachable_after(ir_, {update})) {
        is_later_[update] = true;
        grades_[variable_] = is_exponent_ ? Grade{.shift = 1} : Grade{.ratio = 2};
    }

    static bool is_update(const Operation& operation, const Reducer& reducer) {
        return is_any_of(operation, {"+", "-", "*", "/"}) && operation.routine == main_routine &&
               operation.to == operation.arguments[0] &&
               reducer.number_in(operation.arguments[1]).value_or(0) != 0;
    }

    bool run() {
        if (!grade_all() || !ratio_ || (!is_exponent_ && ratio_ != 2)) return false;
        const std::vector<bool> is_opening = reducer_.openings();
        std::map<Address, Rational> updates;
        for (Address at = 0; at < ir_.code.size(); ++at) {
            if (!is_later_[at] || ir_.code[at].to != variable_) continue;
            const auto is_held = [&](const auto& each) {
                return each.first != variable_ && facts_.liveness.is_live(each.first, at);
            };
            const Rational factor =
                is_update(ir_.code[at], reducer_) ? factor_of(ir_.code[at]).value_or(0) : 0;
            if (sgn(factor) <= 0 || factor >= 1 || is_opening[at] ||
                std::ranges::any_of(grades_, is_held))
                return false;
            updates[at] = factor;
        }
        rewrite(updates);
        return true;
    }

private:
    Grade grade_of(Register which) const {
        return grades_.contains(which) ? grades_.at(which) : Grade();
    }

    std::optional<Rational> factor_of(const Operation& update) const {
        const Rational step = *reducer_.number_in(update.arguments[1]);
        if (is_any_of(update, {"+", "-"}) != is_exponent_) return std::nullopt;
        if (is_exponent_) return whole_power(*ratio_, update.is("+") ? step : Rational(-step));
        return update.is("*") ? step : Rational(1 / step);
    }

    std::optional<Grade> grade_of_arithmetic(const Operation& operation) const {
        const Grade a = grade_of(operation.arguments[0]);
        const Grade b = grade_of(operation.arguments[1]);
        const std::optional<Rational> left = reducer_.number_in(operation.arguments[0]);
        const std::optional<Rational> right = reducer_.number_in(operation.arguments[1]);
        if (is_any_of(operation, {"+", "-"}))
            return a.ratio == b.ratio
                       ? std::optional(Grade{
                             a.shift + (operation.is("+") ? b.shift : Rational(-b.shift)), a.ratio})
                       : std::nullopt;
        if (operation.is("*") && (left || right))
            return Grade{left ? *left * b.shift : *right * a.shift, a.ratio * b.ratio};
        std::optional<Rational> ratio;
        if (is_any_of(operation, {"*", "/"}) && a.shift == 0 && b.shift == 0)
            ratio = operation.is("*") ? Rational(a.ratio * b.ratio) : Rational(a.ratio / b.ratio);
        if (is_any_of(operation, {"**", "pow"}) && left && b.ratio == 1)
            ratio = whole_power(*left, b.shift);
        return ratio ? std::optional(Grade{.ratio = *ratio}) : std::nullopt;
    }

    // Empty if the operation could tell the variable's values apart in any other way.
    std::optional<Grade> grade_of(const Operation& operation) const {
        const auto is_graded = [&](Register each) { return grades_.contains(each); };
        if (std::ranges::any_of(facts_.effects.implicit_inputs(operation), is_graded))
            return std::nullopt;
        if (std::ranges::none_of(operation.arguments, is_graded)) return Grade();
        if (!std::ranges::all_of(operation.arguments, [&](Register each) {
                return is_only(facts_.types.of(each), may_be::number);
            }))
            return std::nullopt;
        const Grade first = grade_of(operation.arguments[0]);
        if (operation.opcode == Opcode::move || is_any_of(operation, {"#amount", "float"}))
            return Grade(first);
        if (operation.is("#unary-")) return Grade{-first.shift, first.ratio};
        return operation.primitive != nullptr && operation.arguments.size() == 2
                   ? grade_of_arithmetic(operation)
                   : std::nullopt;
    }

    bool grade_all() {
        for (bool grew = true; std::exchange(grew, false);)
            for (Address at = 0; at < ir_.code.size(); ++at)
                if (is_later_[at] && ir_.code[at].to != nothing)
                    if (const Grade own = grade_of(ir_.code[at]).value_or(Grade()); own != Grade())
                        grew = grades_.try_emplace(ir_.code[at].to, own).second || grew;
        for (Address at = 0; at < ir_.code.size(); ++at) {
            const Operation& operation = ir_.code[at];
            if (!is_later_[at]) continue;
            if (operation.opcode != Opcode::pay) {
                if (grade_of(operation) != grade_of(operation.to)) return false;
            } else if (const Grade paid = grade_of(operation.arguments[0]);
                       reducer_.number_in(operation.arguments[0]) != 0) {
                if (paid.shift != 0 || paid.ratio != ratio_.value_or(paid.ratio) ||
                    grades_.contains(operation.arguments[1]))
                    return false;
                ratio_ = paid.ratio;
            }
        }
        return true;
    }

    // Play goes on once the paying has stopped, so that it still ends or fails as it would have.
    void rewrite(const std::map<Address, Rational>& updates) {
        Insertions insertions;
        const auto pays = static_cast<Register>(ir_.variables.size());
        ir_.variables.push_back({.name = "(still paying)"});
        ir_.variables.push_back({});
        insertions.before[0].push_back(
            {.to = pays, .arguments = {reducer_.number(1)}, .span = ir_.code[0].span});
        for (Address at = 0; at < ir_.code.size(); ++at) {
            const Span span = ir_.code[at].span;
            if (is_later_[at] && ir_.code[at].opcode == Opcode::pay)
                ir_.code[at].arguments[0] = reducer_.apply(insertions.before[at], "*",
                                                           {ir_.code[at].arguments[0], pays}, span);
            if (!updates.contains(at)) continue;
            const Register coin = reducer_.constant([&](Heap& heap) {
                return make_dict(
                    heap, std::array{Value::integer(1), make_number(heap, updates.at(at)), Value(),
                                     make_number(heap, Rational(1 - updates.at(at)))});
            });
            Code& code = insertions.before[at];
            code.push_back({.opcode = Opcode::stop,
                            .arguments = {0},
                            .span = span,
                            .may_repeat = ir_.code[at].may_repeat});
            code.push_back({.opcode = Opcode::ask,
                            .to = pays + 1,
                            .arguments = {coin, 0, 0, 0},
                            .span = span});
            reducer_.apply(code, "*", {pays, pays + 1}, span, pays);
            ir_.code[at].removed = true;
        }
        reducer_.note("discounting",
                      reducer_.name_of(variable_) +
                          " only scales what is still to be paid, so it is a discount");
        reducer_.edit(std::move(insertions));
    }

    Reducer& reducer_;
    Ir& ir_;
    const Analysis& facts_;
    Register variable_;
    bool is_exponent_;
    std::vector<bool> is_later_;
    std::map<Register, Grade> grades_;  // those that the variable moves
    std::optional<Rational> ratio_;     // of every payment
};

}  // namespace

void discount(Reducer& reducer) {
    if (!reducer.options.is_for_mean || reducer.has_observers) return;
    std::set<Register> tried;
    for (Address at = 0; at < reducer.ir.code.size(); ++at) {
        const Operation& operation = reducer.ir.code[at];
        if (operation.may_repeat && Discounter::is_update(operation, reducer) &&
            tried.insert(operation.to).second && Discounter(reducer, at).run())
            return;
    }
}

}  // namespace oddsmith
