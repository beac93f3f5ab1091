// Hash consing of rationals: each distinct value, such as a total payoff, gets a small integer id.
// Ids can index arrays, and exact arithmetic on them is memoized in a direct-mapped cache.
#pragma once

#include <map>
#include <vector>

#include "number/interval.hpp"
#include "support/words.hpp"

namespace oddsmith {

using InternedRational = std::uint32_t;

class RationalInterner {
public:
    static constexpr InternedRational zero = 0;

    RationalInterner() { of(0); }

    InternedRational of(const Rational& amount) {
        const auto [entry, is_new] = numbers_.try_emplace(amount, size());
        if (is_new) amounts_.push_back(&entry->first);
        if (is_new) bounds_.push_back(Interval::around(amount));
        return entry->second;
    }

    InternedRational sum(InternedRational a, InternedRational b) {
        if (a == zero || b == zero) return a + b;
        return memoized(0, a, b, [&] { return of(amount(a) + amount(b)); });
    }

    InternedRational difference(InternedRational a, InternedRational b) {
        if (b == zero) return a;
        return memoized(1, a, b, [&] { return of(amount(a) - amount(b)); });
    }

    InternedRational product(InternedRational a, InternedRational b) {
        if (a == zero || b == zero) return zero;
        return memoized(2, a, b, [&] { return of(amount(a) * amount(b)); });
    }

    InternedRational quotient(InternedRational a, InternedRational b) {
        return memoized(3, a, b, [&] { return of(amount(a) / amount(b)); });
    }

    // The largest amount of which both are whole multiples.
    InternedRational common_divisor(InternedRational a, InternedRational b) {
        return memoized(4, a, b, [&] {
            return of(make_ratio(gcd(amount(a).get_num(), amount(b).get_num()),
                                 lcm(amount(a).get_den(), amount(b).get_den())));
        });
    }

    InternedRational size() const { return static_cast<InternedRational>(amounts_.size()); }
    const Rational& amount(InternedRational id) const { return *amounts_[id]; }
    Interval bounds(InternedRational id) const { return bounds_[id]; }
    bool is_less(InternedRational a, InternedRational b) const {
        if (a == b) return false;
        return bounds_[a].low != bounds_[b].low ? bounds_[a].low < bounds_[b].low
                                                : amount(a) < amount(b);
    }

private:
    struct Result {
        std::uint64_t pair = 0;
        std::uint32_t operation = 0;
        InternedRational id = 0;
    };

    template <class Work>
    InternedRational memoized(std::uint32_t operation, InternedRational a, InternedRational b,
                              const Work& work) {
        const std::uint64_t pair = std::uint64_t{a} << 32 | b;
        Result& recent = recent_[(mix_bits(pair) + operation) & (recent_.size() - 1)];
        if (recent.pair == pair && recent.operation == operation) return recent.id;
        const InternedRational id = (recent = {pair, operation, work()}).id;
        // A small question should not have to clear a large table.
        ++misses_;
        if (misses_ == recent_.size() && misses_ < most_results)
            recent_.assign(16 * recent_.size(), {});
        return id;
    }

    static constexpr std::size_t most_results = 1 << 16;

    std::map<Rational, InternedRational> numbers_;
    std::vector<const Rational*> amounts_;
    std::vector<Interval> bounds_;
    std::vector<Result> recent_ = std::vector<Result>(most_results / 256);
    std::size_t misses_ = 0;
};

}  // namespace oddsmith
