// Reads the command line after `jeopardy`.
#pragma once

#include "cli/arguments.hpp"
#include "jeopardy/backtest.hpp"
#include "jeopardy/daily_double.hpp"
#include "jeopardy/final/final.hpp"
#include "jeopardy/tournament/tournament.hpp"

namespace oddsmith::jeopardy {

enum class Topic { final, odds, daily_double, simulate, rate, tournament, backtest, fit };

struct Request {
    Topic topic = Topic::final;
    Model model;
    FinalQuestion final;
    DoubleQuestion daily_double;  // its `play` serves the other simulations too
    RateAnswer rated;
    TournamentQuestion tournament;
    BacktestQuestion backtest;  // its `season` serves the fit too
};

// Throws InputError.
Invocation read_arguments(std::vector<std::string> arguments);

}  // namespace oddsmith::jeopardy
