// The uses of a whole alias class, for lists and dicts that no one variable stands for.
#pragma once

#include "rules/reduce/reducer.hpp"

namespace oddsmith {

struct ClassUse {
    Address at;
    std::size_t operand;
};

// Every operand through which the class is read or changed. Nothing, if it may also be looked into
// through a value that holds it, as when two boards are compared.
std::optional<std::vector<ClassUse>> uses_of_class(Reducer& reducer, Family family);

}  // namespace oddsmith
