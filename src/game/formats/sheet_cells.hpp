// The cells of a file that a spreadsheet saved, and the amounts that people write in them.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "number/rational.hpp"
#include "rules/syntax/source.hpp"

namespace oddsmith {

struct SheetCell {
    std::string text;  // trimmed
    Span place;
};

struct SheetCells {
    char separator = ',';
    std::vector<std::vector<SheetCell>> rows;  // without blank rows, or blank cells at their ends
};

// Throws InputError if a quote is never closed.
SheetCells read_cells(const Source& source);

// "$1,200", "(5)", "−3", "60%", "1/3" or, with a decimal comma, "1.200,5".
std::optional<Rational> amount_in(std::string text, bool has_decimal_comma);

}  // namespace oddsmith
