// Best play on a continuum as a person would say it: "wait below 0.625, and take above".
#pragma once

#include "study/solved.hpp"

namespace oddsmith {

struct Thresholds {
    struct Constant {
        Rational value;
        double error = 0;
        int player = 0;
        Interval range{-infinity, infinity};
    };
    // With moves, a constant lies between each and the next. With none, the move is an amount: a
    // constant, plus another times the variable if there is one.
    struct Rule {
        std::string where;
        std::vector<std::string> moves;
        std::size_t first = 0;  // among the constants
    };
    struct Table {
        int player = 0;
        std::string choice;
        std::string by;       // the continuous variable, if any
        std::string options;  // what the method calls those
        std::vector<std::string> variables;
        std::vector<Rule> rules;
    };
    struct Class {
        StrategyChoice choice;
        std::string base;
    };

    std::string code() const;  // of the classes
    // With the classes added, and followed by every player or by all but one.
    Question followed_in(Question question, std::optional<int> but = {}) const;

    std::vector<Table> tables;
    std::vector<Constant> constants;
    std::vector<Class> classes;
};

// Reads them off the solution on a grid. Absent unless they make a best move at each position.
std::optional<Thresholds> fit_thresholds(const Question& question, const Solved& solved,
                                         ResourceMonitor& monitor);

// In polishing.cpp. Moves the constants, by Broyden's method, to where no player gains by a small
// change in their own. That needs the exact value of each trial; without it they stay as they are.
void polish(Thresholds& thresholds, const Question& question, ResourceMonitor& monitor);

}  // namespace oddsmith
