// The fitted numbers as a sheet of names and values.
#pragma once

#include "game/library.hpp"
#include "jeopardy/model.hpp"

namespace oddsmith::jeopardy {

// Throws InputError, with the place.
Model read_model(const GameText& file);
Model bundled_model();

// Rounded, as the file has them.
std::vector<std::pair<std::string, double>> named_numbers(const Model& model);
std::string model_file_text(const Model& model);

}  // namespace oddsmith::jeopardy
