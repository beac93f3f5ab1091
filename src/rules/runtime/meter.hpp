// Charges a heap's fuel for walks over values, which have no heap of their own. Values can share
// their parts, so even one comparison of two small ones could otherwise take for ever.
#pragma once

#include "rules/runtime/heap.hpp"

namespace oddsmith {

// Walks on this thread are charged for as long as it lives.
class Meter {
public:
    explicit Meter(Heap& heap) : outer_(std::exchange(fuel, &heap.fuel)) {}
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;
    ~Meter() { fuel = outer_; }

    // Throws a Fault once one step has taken all that the steps between two stops may.
    static void spend(std::size_t work) {
        if (fuel == nullptr) return;
        *fuel -= static_cast<std::int64_t>(work);
        if (*fuel < 0) [[unlikely]]
            check_debt();
    }

private:
    static void check_debt();

    static inline thread_local std::int64_t* fuel = nullptr;
    std::int64_t* outer_;
};

}  // namespace oddsmith
