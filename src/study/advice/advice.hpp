// What now, and what does each mistake cost?
#pragma once

#include "study/advice/appraisal.hpp"
#include "study/question.hpp"
#include "study/strategies/sights.hpp"

namespace oddsmith {

struct PositionQuery {
    std::string position;               // "turn=4, bank=600"; if empty, the game's first choice
    std::optional<std::string> choice;  // by default, the first at that position
    std::optional<std::size_t> line;
    std::optional<std::string> seen;    // in place of the position, where something is hidden
    std::optional<std::size_t> player;  // where more than one could be meant
    bool takes_nearest = false;         // of the numbers that can be seen
};

enum class Reach { reached, unreachable, unchecked };

struct AdviseResult : Caveats {
    Subject subject;
    std::string choice;
    std::size_t line = 0;
    std::vector<std::pair<std::string, Literal>> position;  // all that the state consists of
    Sights seen;
    int player = 0;
    bool keeps_to_plan = false;  // the values are for a team that does
    Reach reach = Reach::reached;
    std::vector<std::string> other_choices;  // at the same position
    std::vector<MoveValue> moves;            // best first
    std::vector<std::string> assumed;   // the variables of the position that are only the likeliest
    std::vector<std::string> left_out;  // those of the notes that say what the values lack
};

// Solves from that position only, unless something is hidden.
AdviseResult advise(const Question& question, const PositionQuery& query, ResourceMonitor& monitor);

// Its part for rules in which nothing is hidden; in position_advice.cpp.
AdviseResult advise_at_position(const Question& question, const PositionQuery& query,
                                Objective objective, std::unique_ptr<Game> game,
                                ResourceMonitor& monitor);

// Its part for a tree, or a game in which something is hidden; in set_advice.cpp.
AdviseResult advise_at_set(const Question& question, const PositionQuery& query,
                           const Objective& objective, std::unique_ptr<Game> game,
                           ResourceMonitor& monitor);

}  // namespace oddsmith
