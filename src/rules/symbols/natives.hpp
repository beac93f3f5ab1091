// The built-ins that the compiler itself implements: the game calls, and those that need to know
// the classes of their arguments or are fused with a loop. Each has its parameters as a Signature
// reads them. These give null for any other name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace oddsmith {

const char* game_call_parameters(std::string_view name);
const char* intrinsic_parameters(std::string_view name);

// Whether the name is one of those, or a primitive that scripts can call as it is.
bool is_native(std::string_view name);
std::vector<std::string> native_names();

}  // namespace oddsmith
