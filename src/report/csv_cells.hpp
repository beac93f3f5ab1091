// The pieces that answers in CSV are made of.
#pragma once

#include "number/quantity.hpp"
#include "rules/runtime/literal.hpp"

namespace oddsmith {

using Cells = std::vector<std::string>;

std::string text_cell(std::string text);
std::string number_cell(double number);
std::string literal_cell(const Literal& value);

// Its value, guarantee, bounds and fraction.
void add_quantity(Cells& cells, const Quantity& quantity);

std::string line(const Cells& cells);

}  // namespace oddsmith
