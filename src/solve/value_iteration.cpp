#include "solve/value_iteration.hpp"

#include <bit>

namespace oddsmith {
namespace {

// Both ends at once.
using Pair = double __attribute__((vector_size(16)));
using PairBits = std::int64_t __attribute__((vector_size(16)));

constexpr double least_hair = 0x1p-70;
constexpr double largest_value = 0x1p800;  // so that a chance that underflowed is less than a hair

Pair pair_of(Interval interval) { return Pair{interval.low, interval.high}; }
Pair size_of(Pair pair) { return std::bit_cast<Pair>(std::bit_cast<PairBits>(pair) & INT64_MAX); }
Pair greater(Pair a, Pair b) { return a > b ? a : b; }

struct Backup {
    Pair worth;
    Pair error;  // bounds the rounding in `worth`, and in its chances
};

[[gnu::always_inline]] inline Backup back_up(const Equations& equations, Action action,
                                             const std::vector<Interval>& values) {
    Pair worth = pair_of(equations.constants[action]);
    Pair size = size_of(worth);
    const std::span<const Equations::Term> terms = equations.terms_of(action);
    for (const Equations::Term& term : terms) {
        const Pair part = term.chance * pair_of(values[term.unknown]);
        worth += part;
        size += size_of(part);
    }
    return {worth, size * (static_cast<double>(std::ssize(terms) + 8) * 0x1p-53) + least_hair};
}

}  // namespace

std::optional<Enclosure> ValueIteration::run(std::uint64_t sweeps) {
    for (; sweeps > 0; --sweeps) {
        pacer_.spend(equations_.terms.size() / 16 + 1);
        if (!sweep()) continue;
        if (std::optional<Enclosure> enclosure = check()) return enclosure;
    }
    return std::nullopt;
}

// Gauss-Seidel. Returns whether every change was well within a hair.
bool ValueIteration::sweep() {
    constexpr Pair hairs{-16, 16};
    Pair excess{0, 0};
    for (Unknown unknown = 0; unknown < equations_.unknowns(); ++unknown) {
        Pair best{-infinity, -infinity};
        Pair error{0, 0};
        for (const Action action : equations_.actions_of(unknown)) {
            const Backup made = back_up(equations_, action, values_);
            best = greater(best, made.worth + hairs * made.error);
            error = greater(error, made.error);
        }
        excess = greater(excess, size_of(best - pair_of(values_[unknown])) - 12 * error);
        values_[unknown] = {best[0], best[1]};
    }
    return excess[0] <= 0 && excess[1] <= 0;
}

std::optional<Enclosure> ValueIteration::check() const {
    ActionSet good(equations_.actions());
    for (Unknown unknown = 0; unknown < equations_.unknowns(); ++unknown) {
        const Interval value = values_[unknown];
        bool rises = false;
        for (const Action action : equations_.actions_of(unknown)) {
            const Backup made = back_up(equations_, action, values_);
            if (!(made.worth[1] + made.error[1] < value.high)) return std::nullopt;
            good[action] = made.worth[0] - made.error[0] > value.low;
            rises = rises || good[action];
        }
        if (!rises || !(value.magnitude() < largest_value)) return std::nullopt;
    }
    return Enclosure{values_, std::move(good)};
}

Policy ValueIteration::greedy() const {
    Policy policy;
    for (Unknown unknown = 0; unknown < equations_.unknowns(); ++unknown) {
        const auto actions = equations_.actions_of(unknown);
        policy.push_back(*std::ranges::max_element(actions, {}, [&](Action action) {
            return back_up(equations_, action, values_).worth[0];
        }));
    }
    return policy;
}

}  // namespace oddsmith
