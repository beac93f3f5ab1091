// What a game is, to those who explore, solve or play it.
//
// A game never changes, and its states are short runs of words: equal words, equal futures. Each
// thread moves through it with a Stepper of its own.
//
// A state is all that is true, seen or not. What a player knows is the list of their observations:
// the pick at each turn whose audience includes them, the name and options of each turn that was
// theirs, and each event shown to them. So a solver for hidden information pairs a state with
// those lists, and nothing here merges what a player can tell apart.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "game/game_type.hpp"
#include "number/mixed_strategy.hpp"
#include "rules/machine/machine.hpp"
#include "rules/rules.hpp"

namespace oddsmith {

using State = Words;
using KeptState = std::vector<Word>;

// The option to play at a choice, or `nothing` if that is not known. Any thread may ask.
using Picks = std::function<std::uint32_t(State)>;

// How the choice at a state is made: one mix for the chooser, or one for each player if all move.
using MixedProfileAt = std::function<MixedProfile(State)>;

// The decision to be made at a state. It is valid until the stepper opens another.
struct Turn {
    Mover mover = Mover::chance;
    int player = 0;
    Value name;
    Audience audience = 0;

    // Distinct. Where everyone moves, each option is a tuple of all their picks.
    Values options;
    Values options_of_each;  // where everyone moves

    // Of chance: positive, and in any scale.
    Values weights;
    // The weights over their total, within 2 units in the last place.
    std::span<const double> probabilities;

    Value total;  // what has been paid so far, if the game keeps it

    // Of a choice, if the rules were compiled with readings. Where everyone moves, each is a tuple.
    Values readings;

    bool is_choice() const { return mover != Mover::chance && mover != Mover::nobody; }
    bool is_players_choice() const { return is_choice() && mover != Mover::adversary; }

    // Where everyone moves: how many options each player has. The last one's changes fastest.
    std::vector<std::uint32_t> counts_of_each() const;
    // And one player's own options.
    std::vector<Value> options_of(int whom) const;
};

enum class Outcome : std::uint8_t { goes_on, ends, is_rejected };

// What follows from one option, up to the next state.
struct Step {
    std::size_t first_word;
    std::uint32_t length;
    Outcome outcome;
    bool has_hidden_payments;  // payments were made that its pays do not show, as when they cancel
};

// A stack of steps, laid out flat.
struct Steps {
    FlatVector<Step> steps;
    FlatVector<Word> words;
    FlatVector<Value> pays;  // for each step, one for each payoff

    std::size_t size() const { return steps.size(); }
    const Step& operator[](std::size_t index) const { return steps[index]; }
    State state(std::size_t index) const {
        return words.slice(steps[index].first_word, steps[index].length);
    }

    // Adds a step that pays nothing.
    void add(State next, std::size_t payoffs) {
        steps.push_back(
            {words.size(), static_cast<std::uint32_t>(next.size()), Outcome::goes_on, false});
        words.append(next);
        std::fill_n(pays.extend(payoffs), payoffs, Value());
    }

    void truncate(std::size_t count, std::size_t payoffs) {
        if (count == size()) return;
        words.truncate(steps[count].first_word);
        steps.truncate(count);
        pays.truncate(count * payoffs);
    }
    void clear() { truncate(0, 0); }
};

struct NamedValue {
    std::string_view name;
    Value value;
    bool in_scope = false;    // at a choice, a strategy's method can ask for it by this name
    bool is_implied = false;  // by another variable
    std::optional<std::size_t> twin;  // if that is another name for it, its position
    bool is_hidden = false;           // by a counter of the same name, which is in no state
};

// Its functions throw PlayError where the rules are at fault. The values that it gives last as
// long as the game, except for options that the game can change.
class Stepper {
public:
    Stepper() = default;
    Stepper(const Stepper&) = delete;
    Stepper& operator=(const Stepper&) = delete;
    virtual ~Stepper() = default;

    // Adds the one step from the start of the game.
    virtual void start(Steps& into) = 0;

    virtual const Turn& open(State state) = 0;

    // These add steps from the state last opened.
    virtual void follow(std::size_t option, Steps& into) = 0;
    virtual void follow_all(Steps& into) = 0;

    // What was shown or recorded on the last step.
    virtual std::span<const Event> events() const = 0;

    // What a state consists of, in the game's own terms. This closes any open turn.
    virtual std::vector<NamedValue> variables(State state) = 0;

    // The same quickly, with no copies and no other names for one value. They last until its next
    // call.
    virtual void glance(State state, std::vector<NamedValue>& into) { into = variables(state); }

    // Variables at a choice that are no part of its states, since the place fixes them.
    virtual std::vector<NamedValue> constants(State state) const = 0;

    // Adds a step to a state like this one, but with these values for its variables. Throws
    // InputError for a value that its variable can never hold. This closes any open turn.
    virtual void alter(State like, Values values, Steps& into) = 0;

    // A lasting copy of an option, or of a value from outside.
    virtual Value keep(Value value) = 0;
    virtual Value adopt(const Literal& literal) = 0;

    // How many words it would take to write out all that the state holds.
    virtual std::uint64_t bulk(State state) const = 0;

    // What it has done so far, counted in units of about a nanosecond.
    virtual std::uint64_t work() const { return 0; }
};

// Two compilations of the same rules offer the same options, unless only one can tell two lists
// apart.
class DifferentOptions : public InputError {
public:
    DifferentOptions()
        : InputError("two options are equal lists, and only this question could tell them apart",
                     "choose between their positions instead") {}
};

// A point in the rules at which states occur.
struct Site {
    std::uint32_t number;
    std::size_t line;
    Interval pay_ahead;  // holds whatever can still be paid to a player
    std::string_view text;
    std::uint32_t advance = nothing;  // among those of the preface
    const DrawName* draw = nullptr;
    Marker marker = Marker::none;
    bool may_reject = false;  // later
    bool may_choose = true;   // anyone, here or later
};

struct Deduction;

// What is known of a game without playing it.
struct GameFacts {
    int players = 1;
    std::size_t payoffs = 1;  // one for each player, or one in all
    bool is_team = false;
    bool keeps_total = false;  // and pays it at the end
    std::vector<std::string> player_names;
    Traits traits;
    std::optional<Rational> acceptance;  // the probability of conditions that its odds allow for
    std::shared_ptr<const Deduction> deduction;
};

struct Tree;

class Game : public GameFacts {
public:
    GameType type() const;

    // With rivals, the first who has a choice left. Otherwise 0.
    int first_chooser() const;

    Game() = default;
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    virtual ~Game() = default;

    virtual std::unique_ptr<Stepper> stepper() const = 0;
    virtual Site site(State state) const = 0;
    virtual const Preface& preface() const = 0;
    // Null unless the game was given as a tree. A state is then the number of a node.
    virtual std::shared_ptr<const Tree> tree() const { return nullptr; }
    // Null unless the states and moves are just those of a script. The game may still open with a
    // chance of its own, at a state that starts with `nothing`.
    virtual const Rules* script() const { return nullptr; }
    // The script that this is, or is a view of, compiled as written and with its prints as events.
    // Null if none. For the `same` turns, unseen draws are still put off.
    enum class Turns : std::uint8_t { same, as_written };
    virtual std::unique_ptr<Game> with_prints(Turns /*turns*/) const { return nullptr; }

    // The values that play makes are kept for as long as the game. This gives the same game without
    // them, and so with other states. Null if that cannot be done.
    virtual std::unique_ptr<Game> afresh() const { return nullptr; }
    virtual std::uint64_t stored_bytes() const { return 0; }
};

}  // namespace oddsmith
