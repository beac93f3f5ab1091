// Numbers the distinct totals that a game can have paid, so that they can index arrays.
#pragma once

#include <map>
#include <vector>

#include "number/interval.hpp"
#include "support/words.hpp"

namespace oddsmith {

using Tally = std::uint32_t;

class Tallies {
public:
    static constexpr Tally zero = 0;

    Tallies() { of(0); }

    Tally of(const Rational& amount) {
        const auto [entry, is_new] = numbers_.try_emplace(amount, size());
        if (is_new) amounts_.push_back(&entry->first);
        if (is_new) bounds_.push_back(Interval::around(amount));
        return entry->second;
    }

    Tally sum(Tally a, Tally b) {
        if (a == zero || b == zero) return a + b;
        const std::uint64_t pair = std::uint64_t{a} << 32 | b;
        Sum& recent = recent_[mix_bits(pair) % recent_.size()];
        if (recent.pair != pair) recent = {pair, of(amount(a) + amount(b))};
        return recent.sum;
    }

    Tally size() const { return static_cast<Tally>(amounts_.size()); }
    const Rational& amount(Tally tally) const { return *amounts_[tally]; }
    Interval bounds(Tally tally) const { return bounds_[tally]; }
    bool is_less(Tally a, Tally b) const {
        return bounds_[a].low != bounds_[b].low ? bounds_[a].low < bounds_[b].low
                                                : amount(a) < amount(b);
    }

private:
    struct Sum {
        std::uint64_t pair = 0;
        Tally sum = 0;
    };

    std::map<Rational, Tally> numbers_;
    std::vector<const Rational*> amounts_;
    std::vector<Interval> bounds_;
    std::vector<Sum> recent_ = std::vector<Sum>(1 << 16);
};

}  // namespace oddsmith
