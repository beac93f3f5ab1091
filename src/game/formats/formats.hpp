// Games from the files of other programs. Each reader throws InputError, with the place.

#pragma once

#include <optional>
#include <string>

#include "game/tree.hpp"
#include "rules/syntax/source.hpp"

namespace oddsmith {

// Whether a file of this name holds a tree or a table, and not rules.
bool is_table_or_tree(const std::string& name);
Source table_text(const std::string& name, std::string_view bytes);
Tree read_table_or_tree(const std::string& name, std::string_view bytes);

Tree read_efg(const Source& source);  // Gambit's two formats
Tree read_nfg(const Source& source);
Tree read_csv(const Source& source);

// "-3", "1/3", ".25" or "1e-3", exactly.
std::optional<Rational> number_written(std::string_view text);

// Blank names are replaced by numbers, and repeated ones get theirs.
void name_players(Tree& tree, const std::vector<std::string>& names);

}  // namespace oddsmith
