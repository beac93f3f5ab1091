#include "number/mix.hpp"

#include <algorithm>
#include <cmath>

namespace oddsmith {

Mix Mix::from_weights(std::span<const Rational> weights) {
    Mix mix;
    Rational total = 0;
    for (std::uint32_t option = 0; option < weights.size(); ++option) {
        if (sgn(weights[option]) <= 0) continue;
        mix.shares.push_back({option, weights[option]});
        total += weights[option];
    }
    for (Share& share : mix.shares) share.chance /= total;
    return mix.shares.empty() ? pure(0) : mix;
}

Mix Mix::near(std::span<const double> weights, double tolerance) {
    double total = 0;
    for (const double weight : weights) total += weight > 0 ? weight : 0;
    std::vector<Rational> chances(weights.size());
    const auto largest = std::ranges::max_element(weights) - weights.begin();
    Rational rest = 1;
    for (std::ptrdiff_t i = 0; i < std::ssize(weights) && std::isfinite(total); ++i) {
        if (i == largest || !(weights[i] > 0)) continue;
        const double chance = weights[i] / total;
        chances[i] = tolerance > 0 ? simple_fraction_near(chance, tolerance)
                                   : Rational(std::floor(chance * 0x1p48) * 0x1p-48);
        rest -= chances[i];
    }
    chances[largest] = rest;
    Mix mix = from_weights(chances);
    mix.is_exact = false;
    return mix;
}

Rational Mix::chance_of(std::size_t option) const {
    const auto found = std::ranges::lower_bound(shares, option, {}, &Share::option);
    return found != shares.end() && found->option == option ? found->chance : 0;
}

std::uint32_t Mix::likeliest() const { return std::ranges::max(shares, {}, &Share::chance).option; }

bool is_pure(const Mixes& mixes) {
    return std::ranges::all_of(mixes, [](const Mix& mix) { return mix.shares.size() == 1; });
}

}  // namespace oddsmith
