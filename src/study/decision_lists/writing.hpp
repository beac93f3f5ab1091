// Code generation for decision lists: a cheat sheet in the rules language, as lines for a card and
// as a Strategy class.
#pragma once

#include "study/decision_lists/decision_lists.hpp"

namespace oddsmith {

struct CardLine {
    std::string choice;
    std::vector<std::string> conditions;  // each is one comparison; none for "otherwise"
    std::string when;                     // the same, as one expression
    std::string action;                   // an expression
    std::string words;                    // the same for a person
    std::string chance;                   // that it is followed, unless it always is
    std::vector<std::pair<std::string, std::string>>
        points;                  // of a count that it tests: for what, and how many
    bool is_rounded = false;     // the action is rounded to the nearest option
    bool may_be_absent = false;  // if the action is not on offer, the next rule applies
    std::string otherwise;       // on the last line: what is played if it is not followed
};

std::vector<CardLine> card_for(const RuleList& rules, const Topic& topic);
std::string method_for(const RuleList& rules, const Topic& topic);

// The parts that charts use too. Statements are not indented.
std::string condition_for(const Test& test, const Feature& feature);
std::vector<std::string> variables_of(const RuleList& rules, const Topic& topic);
std::string action_of(const Play& play, const Topic& topic);
std::vector<std::string> statements_for(const RuleList& rules, const Topic& topic);
std::string method_with(const Topic& topic, std::vector<std::string> variables,
                        const std::vector<std::string>& statements);

}  // namespace oddsmith
