// Compile options: what a question fixes before the rules are compiled.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rules/runtime/literal.hpp"

namespace oddsmith {

struct Setting {
    std::string name;
    std::string expression;
    std::string origin;  // what messages call the expression
};

struct StrategyChoice {
    std::string name;
    std::optional<int> player;  // everyone, if absent
};

// An expression from outside the rules, which may use their parameters, functions and set-up.
struct Probe {
    std::string expression;
    std::string origin;
    bool as_list = false;  // it may then be a generator or an iterator
};

// An expression from outside the rules, which each choice evaluates as a strategy's method would.
// Its value is dead where a variable is not in scope, or where it fails or would change the game.
struct Reading {
    std::string expression;
    std::string origin;
    std::string choice;         // as a method would be named; empty for every choice
    bool must_succeed = false;  // so that a failure is reported
};

// One thing that varies across a family of strategies: a parameter, or an item of one.
struct FamilyVariable {
    std::string parameter;
    std::optional<std::size_t> item;
    std::vector<Literal> values;  // distinct; if none, the rules are refused should they read it
};

// What a strategy for a repeated game is told. All the expressions are in the rules language.
struct MatchSetting {
    struct Given {
        std::string name;
        std::string expression;  // empty if it has no meaning in this match
        std::string why_not;
    };

    std::vector<Given> given;  // variables that have a value before the script starts
    std::string moves;         // what move() can be given
    std::string outcomes;      // and what it can give back
};

// One bit for each.
namespace reduction {
inline constexpr unsigned counters = 1;
inline constexpr unsigned discounting = 2;
inline constexpr unsigned saturation = 4;
inline constexpr unsigned summaries = 8;
inline constexpr unsigned labels = 16;
inline constexpr unsigned pools = 32;
inline constexpr unsigned look_alikes = 64;
inline constexpr unsigned entries = 128;
inline constexpr unsigned all = 255;
}  // namespace reduction

// Where each of some expressions begins and ends in the source.
using Stretches = std::set<std::pair<std::uint32_t, std::uint32_t>>;

// For the stretch of each shuffle, all that is ever asked of its items; see
// primitives/look_alikes.hpp.
using DeckTests = std::map<Stretches::value_type, Literal>;

struct CompileOptions {
    std::vector<Setting> settings;
    std::vector<StrategyChoice> strategies;

    // Keeps this player's running total in the state, and pays it all at the end.
    std::optional<int> total_of;

    // Caps the total, since the objective treats all totals from here up alike.
    std::optional<Rational> total_cap;

    // Positions among the rules' suspects. These are compiled as if they had `seen_by=[]`.
    std::vector<std::size_t> hidden_suspects;

    // The game is this expression, with as much of the script as it needs. A number that it gives
    // is the payoff, and anything else is recorded.
    std::string call;
    bool records_result = false;  // in place of paying it, even if it may be a number

    // Into how many parts a continuous draw or between() cuts its interval. With 0, a draw that is
    // only compared with numbers is dealt with exactly, and any other interval has two parts.
    std::uint32_t resolution = 0;
    bool rounds = false;         // irrational numbers, in place of refusing them
    bool has_open_ends = false;  // between() stops just short of its ends

    bool counts_rounds = false;  // by a stop at each pass of the main loop
    std::string unknown;         // a parameter that is left as one; see runtime/reals.hpp

    bool keep_prints = false;
    bool keep_records = false;
    bool shows_fixed_moves = false;  // as events, even where nothing is hidden

    // Variables to keep in the state at each choice, even where nothing depends on them.
    std::vector<std::string> watched;
    bool keeps_watched_whole = false;  // neither sorted nor cut short

    // Each choice gives the values of these. What they read stays in the state.
    std::vector<Reading> readings;

    // Parameters that only strategies read, left open so that a whole family shares one game. Each
    // reading is a turn of Mover::setting, named by its position here. A parameter's items follow
    // it, in order.
    std::vector<FamilyVariable> family_variables;

    // If there are any, the rules are compiled only as far as their first game call, and then
    // record these.
    std::vector<Probe> probes;
    // Makes the script one side of a match. Each move() is then a turn of Mover::setting, named by
    // the position of the move that is meant.
    std::optional<MatchSetting> match;

    // Putting off unseen draws changes the turns, so these two are the same throughout a question.
    bool defers_draws = true;
    std::string typed_readings;  // what the user's own readings may be, in any compilation

    // So does counting as one the items that pass the same tests, where someone chooses.
    DeckTests deck_tests;
    bool finds_deck_tests = false;
    bool caps_counters = false;  // even where someone sees them

    unsigned reductions = 0;
    bool is_for_mean = false;  // so a reduction need not keep the distribution
    Stretches pools;           // throws that are dealt face by face
    Stretches whole_deals;     // samples and slices that are turned up at once
    Stretches hands;           // draws from a bag that are made least first
};

}  // namespace oddsmith
