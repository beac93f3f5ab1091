#include "solve/value_iteration.hpp"

#include "solve/policy_evaluation.hpp"

namespace oddsmith {
namespace {

constexpr double least_epsilon = 0x1p-70;
constexpr double largest_value = 0x1p800;  // so underflow in a probability costs under epsilon
constexpr Ends epsilons{-16, 16};          // in units of an action's rounding error

// Newton steps are for large components, once the first sweeps have shown that they mix slowly.
constexpr Unknown least_for_newton = 128;
constexpr double slow_ratio = 0.7;
constexpr double newton_tolerance = 1e-4;
constexpr std::uint64_t first_krylov_steps = 500;
constexpr double longest_leap = 10;

struct Backup {
    Ends expectation;
    Ends error;  // bounds the rounding in `expectation`, and in its probabilities
};

[[gnu::always_inline]] inline Backup back_up(const Equations& equations, Action action,
                                             const std::vector<Interval>& values) {
    Ends expectation = ends_of(equations.constants[action]);
    Ends size = size_of(expectation);
    const std::span<const Equations::Term> terms = equations.terms_of(action);
    for (const Equations::Term& term : terms) {
        const Ends part = term.probability * ends_of(values[term.unknown]);
        expectation += part;
        size += size_of(part);
    }
    return {expectation,
            size * (static_cast<double>(std::ssize(terms) + 8) * 0x1p-53) + least_epsilon};
}

// The greedy policy of one perturbed system, and how far a backup would move each value.
struct Linearisation {
    Policy policy;
    std::vector<double> residuals;
};

std::array<Linearisation, 2> linearise(const Equations& equations,
                                       const std::vector<Interval>& values) {
    const Linearisation blank{{equations.first_action.begin(), equations.first_action.end() - 1},
                              std::vector<double>(values.size())};
    std::array systems{blank, blank};
    for (Unknown unknown = 0; unknown < equations.unknowns(); ++unknown) {
        const double sign = equations.minimises(unknown) ? -1 : 1;
        Ends best{-infinity, -infinity};
        for (const Action action : equations.actions_of(unknown)) {
            const Backup made = back_up(equations, action, values);
            const Ends value = sign * (made.expectation + epsilons * made.error);
            for (const int end : {0, 1})
                if (value[end] > best[end]) systems[end].policy[unknown] = action;
            best = greater_of(best, value);
        }
        const Ends residual = sign * best - ends_of(values[unknown]);
        for (const int end : {0, 1}) systems[end].residuals[unknown] = residual[end];
    }
    return systems;
}

// The mean value of the ways out. From zero, a loop that costs 1 would take a sweep for each unit
// that is still to be lost beyond it.
double first_guess(const Equations& equations) {
    double value = 0;
    double leaving = 0;
    for (Action action = 0; action < equations.actions(); ++action) {
        if (!equations.facts[action].leaves || !equations.constants[action].is_bounded()) continue;
        value += equations.constants[action].low;
        leaving += 1;
        for (const Equations::Term& term : equations.terms_of(action)) leaving -= term.probability;
    }
    return leaving > 1e-6 && std::fabs(value / leaving) < largest_value ? value / leaving : 0;
}

}  // namespace

ValueIteration::ValueIteration(const Equations& equations, Pacer& pacer,
                               std::optional<double> start)
    : equations_(equations),
      pacer_(pacer),
      values_(equations.unknowns(), Interval::point(start ? *start : first_guess(equations))),
      changes_(equations.unknowns()) {}

std::optional<Enclosure> ValueIteration::run(std::uint64_t sweeps) {
    for (; sweeps > 0; --sweeps) {
        pacer_.spend(equations_.terms.size() / 16 + 1);
        if (!sweep()) {
            wants_newton_step() ? take_newton_step() : extrapolate();
            continue;
        }
        if (std::optional<Enclosure> enclosure = check()) return enclosure;
    }
    return std::nullopt;
}

// One Gauss-Seidel sweep. Returns whether every change was well within epsilon.
bool ValueIteration::sweep() {
    Ends excess{0, 0};
    Ends drift{0, 0};
    for (Unknown unknown = 0; unknown < equations_.unknowns(); ++unknown) {
        Ends best{-infinity, -infinity};
        Ends error{0, 0};
        const double sign = equations_.minimises(unknown) ? -1 : 1;
        for (const Action action : equations_.actions_of(unknown)) {
            const Backup made = back_up(equations_, action, values_);
            const Ends value = sign * (made.expectation + epsilons * made.error);
            error = value > best ? made.error : error;
            best = greater_of(best, value);
        }
        best *= sign;
        const Ends change = best - ends_of(values_[unknown]);
        excess = greater_of(excess, size_of(change) - 12 * error);
        drift += change;
        changes_[unknown] = {change[0], change[1]};
        values_[unknown] = {best[0], best[1]};
    }
    drifts_ = {drift[0] + drift[1], drifts_[0], drifts_[1]};
    excesses_ = {std::max(excess[0], excess[1]), excesses_[0]};
    ++sweeps_;
    return excesses_[0] <= 0;
}

bool ValueIteration::wants_newton_step() const {
    return equations_.unknowns() >= least_for_newton && sweeps_ >= next_newton_step_ &&
           (least_excess_ < infinity || excesses_[0] > slow_ratio * excesses_[1]);
}

// Policy iteration is Newton's method: each value moves by the total of the residuals that the
// greedy policy will meet. While the two systems' residuals are alike, one solution serves both.
//
// A policy may never leave, and against an opponent the steps may cycle. So the sweeps get a
// growing share of the work whenever a step fails or does not help.
void ValueIteration::take_newton_step() {
    if (!(excesses_[0] < least_excess_ / 2)) newton_pause_ *= 2;
    least_excess_ = std::min(least_excess_, excesses_[0]);
    drifts_ = {};
    auto [lower, upper] = linearise(equations_, values_);
    double largest = 0;
    double difference = 0;
    for (Unknown unknown = 0; unknown < equations_.unknowns(); ++unknown) {
        largest = std::max(largest, std::fabs(lower.residuals[unknown]));
        difference =
            std::max(difference, std::fabs(upper.residuals[unknown] - lower.residuals[unknown]));
    }
    const Accuracy accuracy{newton_tolerance, first_krylov_steps + 2 * sweeps_};
    const auto solve = [&](Linearisation& system) {
        return expected_totals(equations_, system.policy, std::move(system.residuals), accuracy,
                               pacer_);
    };
    const auto lows = solve(lower);
    const auto highs = !lows || difference < newton_tolerance * largest ? lows : solve(upper);
    next_newton_step_ = sweeps_ + (lows && highs ? newton_pause_ : accuracy.most_steps);
    if (!lows || !highs) return;
    for (Unknown unknown = 0; unknown < equations_.unknowns(); ++unknown) {
        values_[unknown].low += (*lows)[unknown];
        values_[unknown].high += (*highs)[unknown];
    }
}

// Aitken extrapolation: once the changes shrink by a steady ratio, the rest of their geometric
// series is added in one step. That also magnifies whatever shrinks otherwise, so each leap waits
// until the last has paid off, and long ones are left to Newton steps where those apply.
void ValueIteration::extrapolate() {
    const double ratio = drifts_[0] / drifts_[1];
    if (!(ratio > 0 && std::fabs(ratio - drifts_[1] / drifts_[2]) < 0.01 * (1 - ratio))) return;
    const double leap = ratio / (1 - ratio);
    if (excesses_[0] >= excess_at_leap_ / 2) return;
    if (leap > longest_leap && equations_.unknowns() >= least_for_newton) return;
    excess_at_leap_ = excesses_[0];
    for (Unknown unknown = 0; unknown < equations_.unknowns(); ++unknown) {
        values_[unknown].low += leap * changes_[unknown].low;
        values_[unknown].high += leap * changes_[unknown].high;
    }
    drifts_ = {};
}

std::optional<Enclosure> ValueIteration::check() const {
    ActionMask good(equations_.actions());
    for (Unknown unknown = 0; unknown < equations_.unknowns(); ++unknown) {
        const Interval value = values_[unknown];
        bool rises = false;
        for (const Action action : equations_.actions_of(unknown)) {
            const Backup made = back_up(equations_, action, values_);
            const bool is_below = made.expectation[1] + made.error[1] < value.high;
            const bool is_above = made.expectation[0] - made.error[0] > value.low;
            if (!(equations_.minimises(unknown) ? is_above : is_below)) return std::nullopt;
            good[action] = is_below && is_above;
            rises = rises || good[action];
        }
        if (!rises || !(value.magnitude() < largest_value)) return std::nullopt;
    }
    return Enclosure{values_, std::move(good)};
}

Policy ValueIteration::greedy() const {
    return std::move(linearise(equations_, values_)[0].policy);
}

}  // namespace oddsmith
