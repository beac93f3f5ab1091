// A deterministic work budget for exact arithmetic, counted in operations on machine words. Unlike
// a time limit, it gives the same answer on every run.
#pragma once

#include <cstdint>
#include <exception>

#include "support/error.hpp"
#include "support/resource_monitor.hpp"

namespace oddsmith {

class Budget {
public:
    struct Spent : std::exception {};
    static constexpr std::uint64_t unlimited = ~std::uint64_t{0};

    Budget(std::uint64_t units, ResourceMonitor& monitor) : units_(units), pacer_(monitor) {}

    // Optional work also counts as spent when time or memory runs out, since the bounds still
    // stand.
    void spend(std::uint64_t units) {
        try {
            pacer_.spend(units);
        } catch (const LimitError&) {
            if (units_ == unlimited) throw;
            throw Spent();
        }
        if (pacer_.spent() > units_) throw Spent();
    }

    // For work that keeps count itself, and that is told how much it may do.
    template <class Work>
    auto lend(const Work& work) try {
        return work(pacer_, units_ - pacer_.spent());
    } catch (const LimitError&) {
        if (units_ == unlimited) throw;
        throw Spent();
    }

    // For one operation on fractions of about this many words in all.
    void spend_on_fraction(std::uint64_t limbs) { spend(2 + limbs + limbs * limbs / 256); }

private:
    std::uint64_t units_;
    Pacer pacer_;
};

}  // namespace oddsmith
