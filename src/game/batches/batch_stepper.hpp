// Moves through a script's states in batches.
//
// A state's variables are in two parts: the lane variables, and the rest, which with the place make
// its *stem*. A batch is a stem with a set of lanes. Its moves come in *legs*: rows that go to one
// stem, each row being a lane with one of its options. All that a leg says of its rows is in its
// *route*, which is worked out once and shared by every stem that does not affect it.
#pragma once

#include <memory>

#include "game/batches/batch_machine.hpp"
#include "game/batches/lanes.hpp"
#include "game/game.hpp"
#include "game/menus.hpp"

namespace oddsmith::batches {

struct Route {
    std::uint32_t rows;
    List owners;       // the lane that each row starts from, which never falls
    List options;      // of each row; absent if the leg has just one
    List chances;      // likewise, as doubles
    Value weights;     // of each row, where it has a chance
    Value paid;        // by each row
    LaneSet arrivals;  // absent if the game ends
    List lanes;        // among the arrivals, of each row
};

struct Leg {
    InternTable::Ref route;
    // These three hold unless the route has options.
    std::uint32_t option;
    Value weight;
    double chance;
    double total_weight;  // of all the options, or 0 unless their weights are small whole numbers
    std::uint32_t first_word;
    std::uint32_t length;
};

struct Legs {
    FlatVector<Leg> legs;
    FlatVector<Word> words;

    State stem(const Leg& leg) const { return words.slice(leg.first_word, leg.length); }
    void clear() {
        legs.clear();
        words.clear();
    }
};

// A script in one layout. All threads share this.
class BatchedGame {
public:
    BatchedGame(const Game& whole, Layout how, std::size_t followed_payoff, Watch& watch);

    void split(State state, KeptState& stem, std::vector<Value>& lane) const;
    void join(State stem, LaneSet lanes, Row lane, FlatVector<Word>& state) const;
    bool is_choice(State stem) const { return program.places[stem[0]].mover == Mover::player; }

    const Game& game;
    const Program& program;
    FrozenStore& frozen;
    const Layout layout;
    const TrappedProgram trapped;
    const std::size_t payoff;
    ColumnStore store;

    // Of each place.
    std::vector<std::vector<Register>> stem_registers;
    std::vector<std::vector<Register>> lane_registers;
};

// One for each thread. Its functions throw InputError where the rules are at fault.
class BatchStepper {
public:
    BatchStepper(BatchedGame& game, Watch& watch);

    // Adds the legs from the start of the game, which is a chance with one lane.
    void start(Legs& into);
    void expand(State stem, LaneSet lanes, Legs& into);

    std::uint64_t traps_met() const { return runner_.traps_met; }

    Columns columns;

private:
    // The options of every row, as rows.
    struct Spread {
        List owners = InternTable::absent;
        List options = InternTable::absent;
        List chances = InternTable::absent;
        Value picks;
        Value weights;
    };

    void load(State stem, LaneSet lanes);
    void ask(const Instruction* at, Mover mover, Legs& into);
    bool spreads(Address ask, Value options) const;
    Spread spread(Value options, bool of_chance);
    void follow(Leg leg, Register pick, Value picked, Legs& into);
    void carry(const std::vector<Register>& registers, Address resume);
    void finish(const Instruction* stop, Leg leg, Legs& into);
    Route find_route(Value paid, bool goes_on, Values lane);

    BatchedGame& game_;
    BatchMachine runner_;
    Machine& machine_ = runner_.machine;
    Cohort& cohort_ = runner_.cohort;
    Menus menus_{machine_.heap, machine_.packer};
    Trail before_ask_;
    Trail after_ask_;
    std::uint32_t lanes_ = 0;

    // Of the ask in hand.
    Spread spread_;
    std::size_t depth_ = 0;
    Address resume_ = 0;
    std::vector<std::pair<Register, Value>> carried_;
    std::vector<Value> leaving_;
};

}  // namespace oddsmith::batches
