// Answers as JSON. Scripts depend on the keys, so they are only ever added to.
#pragma once

#include <string>

#include "study/checking.hpp"
#include "study/simulation.hpp"
#include "study/solving.hpp"

namespace oddsmith {

std::string as_json(const std::vector<Listing>& games);
std::string as_json(const ShowAnswer& answer);
std::string as_json(const CheckAnswer& answer);
std::string as_json(const SolveAnswer& answer);
std::string as_json(const SimulateAnswer& answer);

}  // namespace oddsmith
