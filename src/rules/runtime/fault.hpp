// Run-time errors in the rules.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace oddsmith {

// The exception that Python raises for a fault. One of the engine's own limits has none, so no
// `except` can hide it.
enum class Raises : std::uint8_t {
    nothing,
    type_error,
    value_error,
    index_error,
    key_error,
    zero_division,
    overflow,
    attribute_error,
    name_error,
    assertion,
    runtime_error,
    stop_iteration,
    other_result,  // of the call that is the game. Python has no such exception.
};

inline constexpr std::array<std::string_view, 12> exception_names{"",
                                                                  "TypeError",
                                                                  "ValueError",
                                                                  "IndexError",
                                                                  "KeyError",
                                                                  "ZeroDivisionError",
                                                                  "OverflowError",
                                                                  "AttributeError",
                                                                  "UnboundLocalError",
                                                                  "AssertionError",
                                                                  "RuntimeError",
                                                                  "StopIteration"};

// The machine adds the source location.
class Fault : public std::runtime_error {
public:
    explicit Fault(const std::string& message, std::string how_to_mend = {})
        : Fault(Raises::nothing, message, std::move(how_to_mend)) {}
    Fault(Raises category, const std::string& message, std::string how_to_mend = {})
        : std::runtime_error(message), raises(category), hint(std::move(how_to_mend)) {}

    Raises raises;
    std::string hint;
};

// A run-time error that depends only on the operands' types, so the compiler can report it early.
class TypeFault : public Fault {
public:
    using Fault::Fault;
    explicit TypeFault(const std::string& message, std::string how_to_mend = {})
        : Fault(Raises::type_error, message, std::move(how_to_mend)) {}
};

}  // namespace oddsmith
