// Maps the live registers at a place to the script's variables, and back. A loop's position is
// presented as the item that it points to.
#pragma once

#include "game/game.hpp"

namespace oddsmith {

std::vector<NamedValue> read_variables(const Place& place, Machine& machine,
                                       const Program& program);

void glance_at_variables(const Place& place, Machine& machine, std::vector<NamedValue>& into);

// Takes a frozen value for each variable that `read_variables` gives. Throws InputError.
void write_variables(const Place& place, Values values, Machine& machine, const Program& program);

}  // namespace oddsmith
