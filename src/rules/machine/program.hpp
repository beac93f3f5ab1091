// Compiled rules: bytecode for a register machine, with its metadata.
//
// There is one register file, which also holds the constants. Functions with game calls are inlined
// into the main code, so a state needs no call stack: it is a *place* (a point at which the game
// stops) and the registers that are live there. Other functions, generators and comprehensions are
// *routines*.
#pragma once

#include <limits>
#include <map>
#include <string>
#include <vector>

#include "number/interval.hpp"
#include "rules/machine/reduced.hpp"
#include "rules/primitives/primitive.hpp"
#include "rules/runtime/instances.hpp"
#include "rules/runtime/packing.hpp"
#include "rules/runtime/relabelling.hpp"
#include "rules/syntax/source.hpp"

namespace oddsmith {

using Register = std::uint32_t;
using Address = std::uint32_t;
inline constexpr std::uint32_t nothing = std::numeric_limits<std::uint32_t>::max();

// The machine lists its handlers in this order.
enum class Opcode : std::uint8_t {
    move,          // to = a
    primitive,     // to = a primitive of the arguments
    call,          // to = a routine of the arguments
    return_value,  // return a
    jump,
    branch,   // jump if the truth of a is `sense`
    check,    // a must be set
    clear,    // unset `to`
    save,     // to = a frame: the number in a, the older frames in b, the other arguments
    resume,   // jump if the frame in a has the number in b
    restore,  // the arguments = what the frame in a saved; to = the older frames
    stop,     // the game is saved here, at the place numbered `to`
    ask,      // to = the pick. The arguments are options, name, player, audience, any readings
    pay,      // a to player b
    accrue,   // to += a if player b is the one whose total is kept; the third argument is its cap
    show,     // a to audience b; the third argument is the kind of event
    limit_audience,  // only audience a sees a pick
    record,          // b under the name a
    require,         // reject the play unless a
    know,            // to = whether player b knows a
    end,             // a is the kept total

    raise,   // a: an exception, or a tuple of a fault's Raises, message and hint; again, if `sense`
    caught,  // to = what was raised. Each handler starts with this.
    print,   // the text in a
    pick,    // to = one of the outcomes in a, in a routine that is being enumerated

    // Primitives with a fast path for the commonest operands. The last eight fuse a test with a
    // branch.
    add,
    subtract,
    multiply,
    floor_divide,
    remainder,
    negate,
    field,
    length,
    items,  // what a loop goes through
    first_position,
    unpack,
    found,
    whole,
    append,
    list,
    tuple,
    index,
    branch_less,
    branch_less_equal,
    branch_equal,
    branch_same,
    branch_in,
    branch_is_a,
    branch_has_field,
    branch_has_item,
};

// The last three stand in for the turns that fixed strategies take away. They are given a tuple of
// the choice's name, the chooser, and the options or the pick.
enum class EventKind : std::uint8_t {
    shown,
    recorded,
    printed,
    offered,  // until `decided`, any chance is the strategy's own randomizing
    decided,
    picked,  // as the audience and the chooser see it
};

// The hot part of an instruction: all that the machine needs in the common case.
struct Instruction {
    Opcode opcode;
    bool sense;
    Register to;  // or where to jump
    Register a;
    Register b;

    bool falls_through() const {
        return opcode != Opcode::jump && opcode != Opcode::return_value && opcode != Opcode::end &&
               opcode != Opcode::raise;
    }
    bool may_jump() const {
        return opcode == Opcode::jump || opcode == Opcode::branch || opcode == Opcode::resume ||
               opcode >= Opcode::branch_less;
    }
};
static_assert(sizeof(Instruction) == 16);

// The cold part of an instruction, at the same address in `Program::details`.
struct Detail {
    const Primitive* primitive = nullptr;
    std::vector<Register> arguments;
    std::vector<Register> carried;     // live at an ask, and liable to be overwritten after it
    std::uint32_t number = nothing;    // of the routine called
    std::uint32_t memo = nothing;      // numbered in the order of the code
    std::vector<Register> inputs;      // all that it reads, but for constants
    Changes changes = Changes::never;  // of what is made here
    Changes mutable_from = Changes::in_set_up;  // what may still change while this code runs
    bool is_pure = true;                        // it changes nothing that existed before it
    Address handler = nothing;                  // where an exception goes
    bool is_optional = false;                   // a call whose result is dead if it fails
    bool is_rehearsal = false;                  // an optional call that prints nothing
    bool in_place = false;
    bool spread = false;  // the one argument is a list of the real ones
    Span span;
};

struct Routine {
    Address entry = 0;
    std::vector<Register> parameters;
    std::vector<Register> own;     // saved when it calls itself
    std::vector<Register> inputs;  // what it reads of the code around it
    bool is_enumerated = false;    // a call gives the distribution of its result
};

enum class Mover : std::uint8_t {
    chance,
    player,
    everyone,  // all at once
    adversary,
    nobody,   // a fixed strategy moves; the state only lets loops be seen
    setting,  // from outside: a parameter that was left open, or a turn of a match
};

// What a stop at which nobody moves is there for.
enum class Marker : std::uint8_t {
    none,
    round,      // the main loop begins a pass
    barrier,    // plays wait here for each other, so that knows() can compare them
    condition,  // the same, just before a `require`
};

// Whether a policy is allowed if it may never end the game.
enum class Finishing : std::uint8_t { unsaid, required, optional };

// What a value may be, some levels down.
struct ValueForm {
    Kinds kinds = 0;
    Value named_tuple =
        Value::none();             // the descriptor, if its only instances are of one such class
    std::vector<ValueForm> parts;  // its items, and then a dict's values; or none if not known
};

// A register, or a field within it, as reports show it.
struct ShownVariable {
    std::string name;  // "fighter.hp"
    Register which = nothing;
    std::vector<std::uint32_t> path;  // positions in instances
    ValueForm form;
    bool is_hidden = false;  // by a counter of the same name
};

// The variable that a draw goes to, if there is one.
struct DrawName {
    std::string variable;
    bool is_whole = false;  // the variable then holds just that
};

// A `stop` instruction: a point in the code at which states occur.
struct Place {
    Mover mover = Mover::chance;
    Address stop = 0;
    std::vector<Register> live;
    std::vector<std::uint64_t> dead_fields;  // as Packer takes them
    std::vector<ShownVariable> shown;
    Interval pay_ahead;  // bounds what can still be paid to a player
    Span span;

    // Of a choice: the variables that a strategy could name, and those of them that are constant
    // here but may not be at another place.
    std::vector<Register> scope;
    std::vector<Register> constants;

    std::uint32_t advance = nothing;
    std::optional<LabelPlan> labels;
    DrawName draw;

    Marker marker = Marker::none;
    bool may_wait = false;    // at a barrier, here or later
    bool may_reject = false;  // later
    bool may_choose = false;  // anyone, here or later
};

// A loop with one variable, which goes through a collection from the front.
struct LoopPosition {
    Register collection;
    Register target;
};

struct Program {
    std::vector<Instruction> code;  // starts at 0
    std::vector<Detail> details;
    std::vector<Value> registers;
    std::vector<std::string> register_names;
    std::vector<Changes> register_changes;
    std::map<Register, LoopPosition> loop_positions;  // over constants with distinct items
    std::vector<Changes> instance_changes;            // for each tag
    std::vector<Routine> routines;
    std::array<std::uint32_t, hook_count> hooks{nothing, nothing, nothing, nothing,
                                                nothing};  // routines
    std::vector<Place> places;

    int players = 1;
    bool is_team = false;
    bool has_handlers = false;
    bool plays_match = false;
    Register total = nothing;  // kept only if the objective needs it
    int total_of = 0;
    bool ends_at_cap = false;

    int payoffs() const { return is_team || total != nothing ? 1 : players; }
};

}  // namespace oddsmith
