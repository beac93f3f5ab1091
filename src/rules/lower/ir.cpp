#include "rules/lower/ir.hpp"

namespace oddsmith {

bool Ir::is_large_throw(const Operation& operation) const {
    constexpr double most_throws = 2000;
    constexpr std::int64_t most_dice = 1000;
    if (!may_pool || !operation.is("#dice") || operation.is_in_library) return false;
    const auto given = [&](std::size_t i, std::int64_t otherwise) {
        const Value own = constant(operation.arguments[i]);
        return own.is_integer()         ? std::optional(own.as_integer())
               : own.is_none() && i > 1 ? std::optional(otherwise)
                                        : std::nullopt;
    };
    const std::int64_t dice = given(0, 0).value_or(0);
    const std::int64_t sides = given(1, 0).value_or(0);
    const auto end = [&](std::int64_t at) {
        return std::clamp<std::int64_t>(at < 0 ? at + dice : at, 0, dice);
    };
    if (dice < 3 || dice > most_dice || sides > most_dice || !given(2, 0) || !given(3, dice))
        return false;
    double throws = 1;
    for (std::int64_t i = 1; i <= end(*given(3, dice)) - end(*given(2, 0)); ++i)
        throws *= static_cast<double>(sides - 1 + i) / static_cast<double>(i);
    return throws > most_throws;
}

}  // namespace oddsmith
