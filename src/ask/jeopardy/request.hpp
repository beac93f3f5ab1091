// Turns the flags of `jeopardy` into a question.
#pragma once

#include <map>

#include "game/files.hpp"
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

// Flags are gathered as text first, since most mean nothing until the players are known.
struct Flags {
    Topic topic = Topic::final;
    std::map<std::string, std::string> values;
    std::vector<std::string> scores;
    bool rates_buzzers = false;
    bool keeps_model = false;
};

// This reads the files that are named. Throws InputError.
Request request_from(Flags flags, Files& files);

}  // namespace oddsmith::jeopardy
