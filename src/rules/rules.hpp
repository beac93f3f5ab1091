// A game file, checked and compiled. This is all that the layers below need of `rules/`.
#pragma once

#include <deque>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "rules/compile/suspect.hpp"
#include "rules/lower/options.hpp"
#include "rules/machine/program.hpp"
#include "rules/primitives/game_steps.hpp"

namespace oddsmith {

struct Parameter {
    std::string name;
    std::string help;
    std::string default_text;
    Value value;
    bool is_read_by_rules = false;  // and not by strategies alone
};

struct StrategyInfo {
    std::string name;
    std::string description;
    std::vector<std::string> choices;
};

// What kind of game it is, once the fixed strategies have taken their choices.
struct Traits {
    bool has_payments = false;
    bool has_chance = false;
    bool has_choices = false;
    bool has_simultaneous_moves = false;
    bool has_adversary = false;
    bool has_hidden_events = false;
    bool has_continuous_draws = false;
    bool has_continuous_choices = false;
    bool has_conditions = false;
    bool has_late_conditions = false;  // a choice may decide whether a `require` holds
    bool has_knowledge = false;
    bool has_fixed_strategies = false;
    bool has_records = false;
    bool has_other_results = false;  // it is a call that may give what is no number
    bool has_prints = false;
    bool is_won_or_lost = false;  // it pays only by win()
    bool may_be_endless = false;  // it can stop inside a `while` or a recursion
    bool never_ends = false;
    std::size_t main_loop_line = 0;  // or 0, if it has no loop
    Audience free_players = 0;       // who may have a choice to make
    Finishing finishing = Finishing::optional;
    Advancing advancing = Advancing::none;
    bool has_labels = false;  // that its states are renamed by

    bool is_continuous() const { return has_continuous_draws || has_continuous_choices; }
};

// What the rules say of themselves.
struct Preface : Reduced {
    std::string description;
    std::string remark;  // on how a file was read
    std::vector<Parameter> parameters;
    std::vector<StrategyInfo> strategies;
    std::vector<std::string> variable_names;
    std::vector<std::string> choice_names;
    std::set<std::string> given_names_taken;
    std::vector<std::string> names_in_view;  // that hold an earlier draw or pick at some choice
    std::vector<std::size_t> hiding_lines;   // of the calls that not everyone sees
    // For two players and no chance, if the code shows that every play pays the same in all: what
    // is still to be paid at each site.
    std::vector<Rational> totals_ahead;

    // How a strategy must spell `options` and its like, so as not to get a variable of the game.
    std::string given_name(std::string name) const {
        while (given_names_taken.contains(name)) name += '_';
        return name;
    }
};

class Rules : public Preface {
public:
    // Throws InputError, with the place, at the first mistake.
    Rules(Source source, const CompileOptions& options, ResourceMonitor& monitor);

    const Source& source() const { return sources_->front(); }

    std::vector<std::string> player_names;  // empty if they have only numbers
    std::vector<std::string> names_read;    // of the variables that the script reads
    std::vector<Suspect> suspects;
    DeckTests deck_tests;    // if they were asked for
    bool may_merge = false;  // see study/merging.hpp
    Traits traits;
    Program program;
    std::unique_ptr<FrozenStore> store;

private:
    std::unique_ptr<std::deque<Source>> sources_ =
        std::make_unique<std::deque<Source>>();  // spans point here
};

// Whether the rules call minimize(). May throw InputError if they cannot be parsed.
bool declares_minimizing(const Source& source);

// The value of each of the options' probes. Throws InputError.
std::vector<Literal> evaluate_probes(Source source, CompileOptions options,
                                     ResourceMonitor& monitor);

}  // namespace oddsmith
