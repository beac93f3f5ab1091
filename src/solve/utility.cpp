#include "solve/utility.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "number/real.hpp"
#include "rules/syntax/expression_parser.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

struct Function {
    std::string_view name;
    std::size_t most_arguments;
};

constexpr std::array<Function, 8> functions{{{"log", 2},
                                             {"log2", 1},
                                             {"log10", 1},
                                             {"exp", 1},
                                             {"sqrt", 1},
                                             {"abs", 1},
                                             {"min", 100},
                                             {"max", 100}}};

void check_call(const Expr& call) {
    const auto* function = std::ranges::find(functions, call.text, &Function::name);
    if (function == functions.end()) {
        std::vector<std::string> names;
        names.reserve(functions.size());
        for (const Function& each : functions) names.emplace_back(each.name);
        refuse(call.span, fmt::format("a utility cannot call '{}'", call.text),
               suggest_among(call.text, names, "functions"));
    }
    if (call.children.empty() || call.children.size() > function->most_arguments)
        refuse(call.span, fmt::format("{}() does not take {}", call.text,
                                      counted(call.children.size(), "argument")));
}

void check(const Expr& part) {
    constexpr std::array<std::string_view, 12> operators{"+", "-",  "*", "/",  "**", "not",
                                                         "<", "<=", ">", ">=", "==", "!="};
    switch (part.kind) {
    case ExprKind::number:
    case ExprKind::comparison:
    case ExprKind::conditional:
    case ExprKind::boolean: return;
    case ExprKind::call: return check_call(part);
    case ExprKind::name:
        if (part.text != "x")
            refuse(part.span, fmt::format("there is no variable '{}'", part.text),
                   "a utility is an expression in x, the payoff");
        return;
    case ExprKind::unary:
    case ExprKind::binary:
    case ExprKind::compared:
        if (std::ranges::find(operators, part.text) != operators.end()) return;
        [[fallthrough]];
    default:
        refuse(part.span, "a utility cannot use this",
               part.text == "^"
                   ? "write ** for a power"
                   : "it can use + - * / **, comparisons, log, exp, sqrt, abs, min and max");
    }
}

class UtilityFormula {
public:
    explicit UtilityFormula(Real x) : x_(std::move(x)) {}

    Real value(const Expr& expr) const {
        switch (expr.kind) {
        case ExprKind::number: return Real(expr.number);
        case ExprKind::name: return x_;
        case ExprKind::unary:
            if (expr.text == "not") return Real(holds(expr[0]) ? 0 : 1);
            return expr.text == "-" ? -value(expr[0]) : value(expr[0]);
        case ExprKind::binary: return binary(expr.text, value(expr[0]), value(expr[1]));
        case ExprKind::conditional: return value(expr[holds(expr[0]) ? 1 : 2]);
        case ExprKind::comparison: return Real(chain_holds(expr) ? 1 : 0);
        case ExprKind::boolean:
            for (const Expr& operand : std::span(expr.children).first(expr.children.size() - 1))
                if (holds(operand) == (expr.text == "or")) return value(operand);
            return value(expr.children.back());
        default: return call(expr);
        }
    }

private:
    static Real binary(std::string_view symbol, const Real& a, const Real& b) {
        if (symbol == "+") return a + b;
        if (symbol == "-") return a + -b;
        if (symbol == "*") return a * b;
        return symbol == "/" ? a * b.reciprocal() : a.power(b);
    }

    bool holds(const Expr& condition) const { return value(condition).sign() != 0; }

    bool chain_holds(const Expr& chain) const {
        for (std::size_t i = 1; i < chain.children.size(); ++i) {
            const int order =
                (value(i == 1 ? chain[0] : chain[i - 1][0]) + -value(chain[i][0])).sign();
            const std::string& symbol = chain[i].text;
            const bool fits = order == 0 ? symbol.ends_with('=') && symbol != "!="
                                         : symbol == "!=" || symbol[0] == (order < 0 ? '<' : '>');
            if (!fits) return false;
        }
        return true;
    }

    Real call(const Expr& expr) const {
        const std::string& name = expr.text;
        Real first = value(expr[0]);
        if (name == "exp") return first.exp();
        if (name == "sqrt") return first.power(Real(Rational(1, 2)));
        if (name == "abs") return first.greater(-first).greater(Real(0));
        if (name == "log" && expr.children.size() == 1) return first.log();
        if (name == "log") return first.log() * value(expr[1]).log().reciprocal();
        if (name.starts_with("log"))
            return first.log() * Real(name == "log2" ? 2 : 10).log().reciprocal();
        for (const Expr& other : expr.children)
            first = name == "max" ? first.greater(value(other)) : -(-first).greater(-value(other));
        return first;
    }

    Real x_;
};

// Finds the last point, going from `inside` to `outside`, at which `holds` is still true.
template <class Holds>
double edge_between(double inside, double outside, const Holds& holds) {
    for (int halvings = 0; halvings < 400; ++halvings) {
        const double middle = inside / 2 + outside / 2;
        if (middle == inside || middle == outside) break;
        (holds(middle) ? inside : outside) = middle;
    }
    return inside;
}

}  // namespace

Utility::Utility(const std::string& text)
    : source_(std::make_shared<Source>("--utility", text)), expr_(parse_expression(*source_)) {
    walk(expr_, check);
}

Quantity Utility::at(const Rational& x) const {
    try {
        const Real result = UtilityFormula(Real(x)).value(expr_);
        if (result.exact) return Quantity::exactly(*result.exact);
        if (!result.bounds().is_infinite() && !result.bounds().is_bounded())
            throw std::domain_error("it is too large to work with");
        return Quantity::within(result.bounds());
    } catch (const std::domain_error& error) {
        refuse(expr_.span,
               fmt::format("the utility has no value at the payoff {}: {}",
                           shortened(x.get_str(), 40), error.what()),
               "shift it by what the player already has, as in log(1000 + x)");
    }
}

Interval Utility::over(Interval x) const {
    try {
        return UtilityFormula(Real::within(x)).value(expr_).bounds();
    } catch (const std::domain_error&) {
        return {-infinity, infinity};
    }
}

// Looks along a wide grid for a stretch over which the function rises through the utility, and
// then closes in from both ends.
std::optional<Quantity> Utility::certainty_equivalent(const Quantity& utility) const {
    if (!utility.bounds.is_bounded()) return std::nullopt;
    const auto is_below = [&](double x) {
        return over(Interval::point(x)).high <= utility.bounds.low;
    };
    const auto is_above = [&](double x) {
        return over(Interval::point(x)).low >= utility.bounds.high;
    };
    std::vector<double> grid{0};
    for (int power = -8; power <= 200; ++power)
        grid.insert(grid.end(), {std::ldexp(1.0, power), -std::ldexp(1.0, power)});
    std::ranges::sort(grid, std::greater());
    const auto high = std::ranges::find_if(grid, is_above);
    if (high == grid.end()) return std::nullopt;
    const auto has_no_value = [&](double x) {
        return over(Interval::point(x)) == Interval{-infinity, infinity};
    };
    const auto low = std::find_if(high + 1, grid.end(),
                                  [&](double x) { return is_below(x) || has_no_value(x); });
    if (low == grid.end()) return std::nullopt;
    double from = *low;
    if (has_no_value(from))
        from = edge_between(*high, from, [&](double x) { return !has_no_value(x); });
    if (!is_below(from)) return std::nullopt;
    const double to = edge_between(*high, from, is_above);
    from = edge_between(from, to, is_below);
    // Across a jump there is no such payoff.
    const double rise = over(Interval::point(to)).high - over(Interval::point(from)).low;
    if (!(rise <= utility.bounds.width() + 1e-9 * std::max(1.0, utility.bounds.magnitude())))
        return std::nullopt;
    for (const double end : {from, to})
        if (utility.exact && at(end).exact == utility.exact) return Quantity::exactly(end);
    return Quantity::within({from, to});
}

}  // namespace oddsmith
