#include "solve/policy_iteration.hpp"

#include "number/linear_system.hpp"
#include "solve/state_elimination.hpp"
#include "support/assert.hpp"

namespace oddsmith {
namespace {

template <class Number>
struct System {
    const Equations& equations;
    const std::vector<Number>& probabilities;
    const std::vector<Number>& constants;
    Budget& budget;

    Number expectation(Action action, const std::vector<Number>& values) const {
        Number sum = constants[action];
        for (const std::uint32_t term : equations.term_numbers(action)) {
            sum += probabilities[term] * values[equations.terms[term].unknown];
            budget.spend_on_fraction(word_count(sum));
        }
        return sum;
    }
};

// Where elimination fills the rows in, its fractions grow far longer than those of the answer.
// Dixon's method has none but the answer's.
std::vector<Rational> solve_rows(std::vector<StateElimination<Rational>::Row> rows,
                                 Budget& budget) {
    constexpr std::size_t widest_eliminated = 16;
    std::vector<Rational> values =
        StateElimination<Rational>(rows, budget).solve(widest_eliminated);
    if (values.size() == rows.size()) return values;
    std::vector<LinearEquation> system;
    for (const auto& row : rows) {
        LinearEquation equation{{}, row.constant};
        Rational moving = row.leaving;
        for (const auto& [unknown, probability] : row.entries) {
            equation.terms.emplace_back(unknown, -probability);
            moving += probability;
        }
        equation.terms.emplace_back(static_cast<std::uint32_t>(system.size()), moving);
        system.push_back(std::move(equation));
    }
    auto found = budget.lend(
        [&](Pacer& pacer, std::uint64_t most) { return solve_linear(system, pacer, most); });
    return found ? std::move(*found) : StateElimination<Rational>(std::move(rows), budget).solve();
}

std::vector<mpf_class> solve_rows(std::vector<StateElimination<mpf_class>::Row> rows,
                                  Budget& budget) {
    return StateElimination<mpf_class>(std::move(rows), budget).solve();
}

template <class Number>
std::vector<Number> evaluate(const System<Number>& system, const std::vector<Number>& leaving,
                             const Policy& policy) {
    using Solver = StateElimination<Number>;
    const Equations& equations = system.equations;
    ODDSMITH_ASSERT(policy.size() == equations.unknowns());
    std::vector<typename Solver::Row> rows;
    for (const Action action : policy) {
        typename Solver::Row row{{}, leaving[action], system.constants[action]};
        std::vector<std::pair<Unknown, std::uint32_t>> terms;
        for (const std::uint32_t term : equations.term_numbers(action))
            if (equations.terms[term].unknown != rows.size())
                terms.emplace_back(equations.terms[term].unknown, term);
        std::ranges::sort(terms);
        for (const auto& [unknown, term] : terms) {
            if (!row.entries.empty() && row.entries.back().unknown == unknown) {
                row.entries.back().probability += system.probabilities[term];
            } else {
                row.entries.push_back({unknown, system.probabilities[term]});
            }
        }
        system.budget.spend(4 + 2 * terms.size());
        rows.push_back(std::move(row));
    }
    return solve_rows(std::move(rows), system.budget);
}

bool is_proper(const TransitionStructure& structure, const Policy& policy) {
    Policy reached(policy.size(), nothing);
    structure.lead_out(reached, structure.equations().actions_in(policy));
    return reached == policy;
}

// Policy improvement for one side. It switches only to an action better by more than `margin`.
template <class Number>
bool improve(const System<Number>& system, const std::vector<Number>& values, const Number& margin,
             bool is_minimiser, Policy& policy) {
    bool improved = false;
    for (Unknown unknown = 0; unknown < policy.size(); ++unknown) {
        if (system.equations.minimises(unknown) != is_minimiser) continue;
        Number best = values[unknown];
        is_minimiser ? best -= margin : best += margin;
        const Action current = policy[unknown];
        for (const Action action : system.equations.actions_of(unknown)) {
            if (action == current) continue;
            Number expectation = system.expectation(action, values);
            if (is_minimiser ? expectation >= best : expectation <= best) continue;
            best = std::move(expectation);
            policy[unknown] = action;
            improved = true;
        }
    }
    return improved;
}

template <class Number>
std::optional<std::vector<Number>> iterate(const System<Number>& system,
                                           const TransitionStructure& structure,
                                           const std::vector<Number>& leaving, const Number& margin,
                                           Policy& policy) {
    constexpr int most_rounds = 10'000;  // rounding can make the improvements cycle
    for (int round = 0; (margin == 0 || round < most_rounds) && is_proper(structure, policy);
         ++round) {
        std::vector<Number> values = evaluate(system, leaving, policy);
        // One side switches only once the other has its best response (Hoffman and Karp, 1966).
        const bool improved = improve(system, values, margin, true, policy) ||
                              improve(system, values, margin, false, policy);
        if (!improved) return values;
    }
    return std::nullopt;
}

std::vector<Rational> exit_probabilities(const Equations& equations,
                                         const Coefficients& coefficients) {
    ODDSMITH_ASSERT(coefficients.probabilities.size() == equations.terms.size());
    std::vector<Rational> leaving(equations.actions());
    for (Action action = 0; action < equations.actions(); ++action) {
        if (!equations.facts[action].leaves) continue;
        leaving[action] = 1;
        for (const std::uint32_t term : equations.term_numbers(action))
            leaving[action] -= coefficients.probabilities[term];
    }
    return leaving;
}

std::vector<mpf_class> as_floats(const std::vector<Rational>& numbers, unsigned bits,
                                 const Rational& shift = 0) {
    std::vector<mpf_class> floats;
    floats.reserve(numbers.size());
    for (const Rational& number : numbers) floats.emplace_back(Rational(number + shift), bits);
    return floats;
}

}  // namespace

std::optional<ExactSolution> solve_exactly(const TransitionStructure& structure,
                                           const Coefficients& coefficients, Policy& policy,
                                           Budget& budget) {
    const Equations& equations = structure.equations();
    const System<Rational> system{equations, coefficients.probabilities, coefficients.lows, budget};
    std::optional<std::vector<Rational>> values = iterate(
        system, structure, exit_probabilities(equations, coefficients), Rational(0), policy);
    if (!values) return std::nullopt;

    // Bellman's equations, checked apart from how they were solved.
    ExactSolution solution{std::move(*values), ActionMask(equations.actions())};
    for (Action action = 0; action < equations.actions(); ++action) {
        const Unknown owner = equations.facts[action].owner;
        const int order = cmp(system.expectation(action, solution.values), solution.values[owner]) *
                          (equations.minimises(owner) ? -1 : 1);
        if (order > 0 || (order < 0 && policy[owner] == action))
            throw InternalError("exact values fail Bellman's equations");
        solution.good[action] = order == 0;
    }
    return solution;
}

std::optional<Enclosure> enclose_precisely(const TransitionStructure& structure,
                                           const Coefficients& coefficients, Policy policy,
                                           unsigned bits, Budget& budget) {
    const Equations& equations = structure.equations();
    const Rational epsilon = power_of(Rational(1, 2), bits / 2);
    const std::vector<mpf_class> probabilities = as_floats(coefficients.probabilities, bits);
    const std::vector<mpf_class> leaving =
        as_floats(exit_probabilities(equations, coefficients), bits);
    const auto solve = [&](const std::vector<Rational>& constants, const Rational& shift) {
        const std::vector<mpf_class> shifted = as_floats(constants, bits, shift);
        std::vector<Rational> values;
        if (const auto found =
                iterate<mpf_class>({equations, probabilities, shifted, budget}, structure, leaving,
                                   mpf_class(Rational(epsilon / 4), bits), policy))
            for (const mpf_class& value : *found) values.emplace_back(value);
        return values;
    };
    const std::vector<Rational> lows = solve(coefficients.lows, -epsilon);
    const std::vector<Rational> highs = solve(coefficients.highs, epsilon);
    if (lows.empty() || highs.empty()) return std::nullopt;
    // The width due to epsilon alone, which is proportional to the expected length of play. More
    // bits would reduce it, but not the width that comes from the constants.
    const std::vector<Rational> widened =
        coefficients.lows == coefficients.highs ? highs : solve(coefficients.lows, epsilon);
    if (widened.empty()) return std::nullopt;

    const System<Rational> lower{equations, coefficients.probabilities, coefficients.lows, budget};
    const System<Rational> upper{equations, coefficients.probabilities, coefficients.highs, budget};
    Enclosure enclosure{{}, ActionMask(equations.actions())};
    for (Unknown unknown = 0; unknown < equations.unknowns(); ++unknown) {
        bool rises = false;
        for (const Action action : equations.actions_of(unknown)) {
            const bool is_below = upper.expectation(action, highs) < highs[unknown];
            const bool is_above = lower.expectation(action, lows) > lows[unknown];
            if (!(equations.minimises(unknown) ? is_above : is_below)) return std::nullopt;
            enclosure.good[action] = is_below && is_above;
            rises = rises || enclosure.good[action];
        }
        if (!rises || widened[unknown] - lows[unknown] > 0x1p-60) return std::nullopt;
        enclosure.values.push_back(
            {Interval::around(lows[unknown]).low, Interval::around(highs[unknown]).high});
    }
    return enclosure;
}

}  // namespace oddsmith
