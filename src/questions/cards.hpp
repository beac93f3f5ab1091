// Rules as a card, which cheat sheets and plain answers share.
#pragma once

#include "report/answer.hpp"
#include "report/phrases.hpp"
#include "study/decision_lists/writing.hpp"

namespace oddsmith {

// With the tables of any points counts, and notes on how to read it. Returns its rows.
std::vector<TextRow> add_card(Answer& answer, const std::vector<CardLine>& rules);

// What a sheet or a chart is worth to each player, and what best play is.
struct WorthOfGuide {
    std::string_view guide;
    int player;
    const std::vector<Quantity>& values;
    const std::vector<Quantity>& optima;
    const Quantity& cost;
};

void add_worth(Answer& answer, const Subject& subject, const WorthOfGuide& worth,
               bool long_fractions);

Json rules_json(const std::vector<CardLine>& rules);

}  // namespace oddsmith
