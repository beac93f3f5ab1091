// What to write instead of the parts of Python that people reach for, and that the language lacks.
#pragma once

#include <string>
#include <string_view>

namespace oddsmith {

// For a function, a method, an attribute or a module. Empty if there is no advice.
std::string substitute_for(std::string_view name);

}  // namespace oddsmith
