// What is asked about a game. questions/game_options.hpp reads it from the arguments.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "game/library.hpp"
#include "game/script_game.hpp"
#include "rules/machine/machine.hpp"
#include "solve/solve.hpp"

namespace oddsmith {

struct Question {
    GameText game;
    std::string
        call;  // the expression that is the game, in a script that is an ordinary simulation
    bool records_result = false;  // set once the call has been seen to give what is no number
    std::vector<Setting> settings;
    std::vector<StrategyChoice> strategies;

    // The aim, as the user wrote it. By default it is the highest mean.
    std::optional<std::string> target;
    std::optional<std::string> utility;
    bool minimize = false;
    bool is_long_run = false;

    bool only_describes = false;  // the rules, which are then not played

    // Set once the rules' suspects have been looked into: those that are taken to be hidden.
    std::optional<std::vector<std::size_t>> hidden_suspects;

    bool needs_whole_plays = false;  // with their records, and their payoffs past a target
    unsigned reductions = reduction::all;
    bool defers_draws = true;
    std::string typed_readings;
    // See study/merging.hpp.
    bool offers_merging = false;  // compiling then throws MayMerge, if there is anything to merge
    bool always_merges = false;
    bool caps_counters = false;
    DeckTests deck_tests;
    // Both are set once the game has been found to need real numbers; see continuum/reals.hpp.
    std::uint32_t resolution = 0;
    bool rounds = false;
    bool has_open_ends = false;      // the rules fail at the very end of a between()
    double share_of_peek_check = 1;  // of the usual work
    SolverOptions method;
    std::optional<std::string> unit;  // of the payoff, for charts
    std::optional<std::string> deal;  // to walk through, for a team
};

// Asks again if the call turns out to give something other than a number.
template <class Ask>
auto for_any_result(Question question, const Ask& ask) {
    try {
        return ask(question);
    } catch (const PlayError& error) {
        if (error.raises != Raises::other_result) throw;
    }
    question.records_result = true;
    return ask(question);
}

// It is no Error, so that nothing catches it on its way to with_merging().
struct MayMerge : std::exception {};

// For a question that needs a payoff.
void check_gives_number(const Traits& traits);

struct ParameterValue {
    std::string name;
    std::string help;
    std::string default_text;
    Literal value;
    bool is_set = false;
};

// What every answer says about what was asked.
struct Subject {
    std::string game;
    std::string description;
    std::string remark;
    std::string payoff = "payoff";  // with its unit, as in "winnings ($)"
    std::vector<ParameterValue> parameters;
    std::vector<StrategyInfo> strategies;
    std::vector<StrategyChoice> followed;
    bool follows_plan = false;
    bool is_learnt = false;  // the play is, so it need not be the best
    int players = 1;
    bool is_team = false;
    std::vector<std::string> player_names;
    Traits traits;
    bool is_tree = false;  // or a table
    std::vector<std::string> names_in_view;
    std::vector<std::size_t> hiding_lines;

    std::optional<Rational> target;
    std::optional<std::string> utility;
    bool minimize = false;
    bool is_long_run = false;
    std::string recorded;  // what is measured in place of the payoff, in words
};

// These throw InputError.
bool declares_minimizing(const GameText& game);
Objective objective_of(const Question& question, ResourceMonitor& monitor);
Rational number_in(const std::string& flag, const std::string& text,
                   ResourceMonitor& monitor);  // "$2,500"
std::vector<Rational> numbers_in(const std::string& flag, const std::string& text,
                                 ResourceMonitor& monitor);  // "3,0,1/2"
std::vector<Literal> evaluate(const Question& question, std::vector<Probe> probes,
                              ResourceMonitor& monitor);

// The question's settings and strategies are added to the options.
std::unique_ptr<Game> compile(const Question& question, ResourceMonitor& monitor,
                              CompileOptions options = {});
// The same, for a question that a table or a tree cannot answer.
std::unique_ptr<ScriptGame> compile_rules(const Question& question, ResourceMonitor& monitor,
                                          CompileOptions options = {});

// As `compile`, but keeps the running total if the objective needs it.
std::unique_ptr<Game> compile_for(const Objective& objective, const Question& question,
                                  ResourceMonitor& monitor, CompileOptions options = {});

Subject subject_of(const Question& question, const Objective& objective, const Game& game);

// Throws InputError unless there is a player with a choice to make.
void check_has_choices(const Game& game);

// The player that `--player` means. By default it is the first who has a choice.
int seat_in(const Game& game, std::optional<std::size_t> asked);
// The strategy that a player follows, if any.
std::optional<std::string> strategy_of(const Question& question, int player);

// Refuses a game in which best play reads something that looks meant to be secret.
//
// Solves the game with each suspect seen and hidden, where that is cheap. Throws InputError if it
// matters, or if the signs are plain and that cannot be found out.
void check_secrets(const Question& question, const Rules& rules, ResourceMonitor& monitor);

}  // namespace oddsmith
