// The commands for repeated games.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/flags.hpp"
#include "repeated/evolution.hpp"
#include "repeated/match.hpp"

namespace oddsmith::repeated {

enum class Topic { match, threshold, tournament, evolve, list, inspect };

struct Request {
    Topic topic = Topic::match;
    MatchQuestion match;
    EvolveQuestion evolve;  // its `field` serves the tournament and the inspection too
    bool with_twins = true;
};

// Gives what reads the files that were named, once the flags are parsed. That throws InputError.
std::function<void()> add_commands(CLI::App& app, Invocation& asked);

}  // namespace oddsmith::repeated
