// Type checking by concrete evaluation: runs a primitive on a sample value of each type that its
// arguments may have. So compile-time errors, and their messages, are exactly those of run time.
#pragma once

#include <optional>

#include "rules/compile/type_inference.hpp"

namespace oddsmith {

class Prober {
public:
    Prober(const Ir& ir, const Types& types) : ir_(ir), types_(types) {}

    // Refuses an operation that would fail on any values of its arguments' types.
    void check(const Operation& operation);

    // False only if a primitive is sure to succeed.
    bool may_fail(const Operation& operation);

private:
    enum class Result : std::uint8_t { success, type_fault, other_fault };

    // Whether the operation can be tried, and every trial has this result. Throwing is slow, so it
    // stops at the first that does not.
    bool always_gives(const Operation& operation, Result wanted);
    Result try_once(const Operation& operation, Values given);
    std::vector<Value> samples(Register given);

    const Ir& ir_;
    const Types& types_;
    Heap heap_;
    std::optional<Fault> first_type_fault_;
};

}  // namespace oddsmith
