// Answers as CSV, in which a game's own text can never become a spreadsheet's formula.
#pragma once

#include <string>

#include "report/pieces.hpp"
#include "study/checking.hpp"
#include "study/mixed_choices.hpp"
#include "study/positions.hpp"
#include "study/teams/team_answer.hpp"

namespace oddsmith {

std::string as_csv(const std::vector<Listing>& games);
std::string as_csv(const ShowAnswer& answer);
std::string as_csv(const CheckAnswer& answer);
std::string as_csv(const std::vector<Quantity>& values);
std::string as_csv(const std::vector<MixedChoice>& choices);
std::string as_csv(const std::vector<TeamAnswer::Move>& moves);

// A strategy can have millions of rows, so it is handed over in pieces.
void write_csv(const Positions& positions, const Write& write);

}  // namespace oddsmith
