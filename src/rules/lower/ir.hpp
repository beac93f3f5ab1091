// The intermediate representation: linear three-address code over virtual registers, not in SSA
// form. It has the program's operations, in a form that is easy to rewrite.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rules/lower/options.hpp"
#include "rules/machine/program.hpp"

namespace oddsmith {

inline constexpr std::uint32_t main_routine = 0;

struct Operation {
    Opcode opcode = Opcode::move;
    Register to = nothing;
    std::vector<Register> arguments;
    Span span;
    const Primitive* primitive = nullptr;
    Address target = nothing;
    Address handler = nothing;  // where an exception goes
    bool sense = true;
    bool in_place = false;
    bool spread = false;
    std::uint32_t number = nothing;  // the routine called, the SavedFrame, or a stop's advances
    Mover mover = Mover::chance;
    Marker marker = Marker::none;
    bool may_repeat = false;    // it is inside a `while` or a recursion
    bool is_tail = false;       // a call whose result is at once returned
    bool is_optional = false;   // a call whose result is dead if it fails
    bool is_rehearsal = false;  // an optional call; see face_down.cpp
    bool is_in_library = false;
    bool removed = false;
    bool is_unfoldable = false;
    std::uint32_t routine = main_routine;
    std::vector<Register> scope;  // of a stop at a choice
    Span late_site;               // of an append: the draw that it adds, if that could be put off

    bool is(std::string_view name) const { return primitive != nullptr && primitive->name == name; }
    bool falls_through() const {
        return opcode != Opcode::jump && opcode != Opcode::return_value && opcode != Opcode::end &&
               opcode != Opcode::raise;
    }
    // Whether it is part of the game's play, and so must be in the main code.
    bool plays() const { return Opcode::stop <= opcode && opcode <= Opcode::end; }
};

struct Variable {
    std::string name;  // empty for a temporary
    Span span;         // what a temporary holds
    std::uint32_t routine = main_routine;
    std::optional<Value> constant;
    bool is_declared = false;       // must turn out to be constant
    bool is_argument = false;       // of an inlined function
    bool is_read_by_rules = false;  // and not by strategies alone
};

// Where a generator yields, or a function with game calls calls itself. Each `save` and `restore`
// with its number keeps those of these registers that are live after any of them.
struct SavedFrame {
    std::vector<Register> registers;  // sorted
};

// What the inliner needs to know of a routine.
struct RoutineSource {
    std::string name;
    bool is_outlined = false;  // from an expression, whose variables it reads
    Tag generator = nothing;   // that it resumes
    bool is_reading = false;
};

// The instances that have one tag.
struct InstanceType {
    Value descriptor = Value::none();  // None if the code makes none and tests for none
    std::vector<Register> registers;   // of a generator: what its frames may hold
};

struct IrParameter {
    std::string name;
    std::string help;
    Span default_span;
    Span span;  // of the expression in force
    Register value = nothing;
    Register variable = nothing;
};

struct PlannedLabels {
    LabelPlan plan;
    std::vector<Register> registers;  // of its roots
};

struct Ir : Reduced {
    std::vector<Operation> code;
    std::vector<Variable> variables;
    std::vector<Routine> routines;
    std::vector<RoutineSource> routine_sources;
    std::array<std::uint32_t, hook_count> hooks = Program().hooks;
    std::vector<InstanceType> instance_types;
    std::vector<SavedFrame> saved_frames;
    std::map<Register, LoopPosition> loop_positions;

    std::vector<IrParameter> parameters;
    Register players = nothing;
    Register player_names = nothing;
    Register total = nothing;
    Register nobody = nothing;       // an empty audience
    Register cannot_play = nothing;  // the fault of a game call where the game cannot stop
    Finishing finishing = Finishing::unsaid;
    bool is_team = false;
    bool has_records = false;

    bool has_other_results = false;  // the call that is the game may give what is no number
    bool gives_nothing = false;
    bool has_prints = false;
    bool hides_something = false;  // or may
    bool checks_types = true;      // false where the script tests types itself, or catches mistakes
    bool calls_pay = false;
    std::size_t main_loop_line = 0;
    bool shows_fixed_moves = false;           // even where nothing is hidden
    std::vector<std::string> choice_names;    // as a strategy's methods would be named
    std::set<std::string> given_names_taken;  // by variables in scope at some choice
    bool has_computed_choice_name = false;

    Advancing advancing = Advancing::none;
    std::map<Address, PlannedLabels> label_plans;  // at stops
    Stretches pools;                               // as CompileOptions has them
    Stretches hands;
    Stretches whole_deals;
    bool can_cap = false;                  // a counter that someone sees
    std::map<std::string, Rational> caps;  // of those that are
    bool may_pool = false;

    bool is_constant(Register which) const { return variables[which].constant.has_value(); }
    Value constant(Register which) const {
        return variables[which].constant.value_or(Value::unset());
    }
    Descriptor descriptor(Tag tag) const { return Descriptor(instance_types[tag].descriptor); }
    bool has_handlers() const {
        return std::ranges::any_of(code,
                                   [](const Operation& each) { return each.handler != nothing; });
    }
    bool has(Opcode opcode) const {
        return std::ranges::count(code, opcode, &Operation::opcode) > 0;
    }
    bool has(std::string_view primitive) const {
        return std::ranges::any_of(code, [&](const Operation& each) { return each.is(primitive); });
    }
    // Whether an operation lists so many throws of dice that a pool would be quicker.
    bool is_large_throw(const Operation& operation) const;
    Register add_constant(Value value) {
        variables.push_back({.constant = value});
        return static_cast<Register>(variables.size() - 1);
    }

    std::vector<int> use_counts() const {
        std::vector<int> uses(variables.size());
        for (const Operation& operation : code)
            for (const Register given : operation.arguments) ++uses[given];
        return uses;
    }

    std::vector<bool> jump_targets() const {
        std::vector<bool> is_target(code.size());
        for (const Operation& operation : code)
            for (const Address to : {operation.target, operation.handler})
                if (to != nothing) is_target[to] = true;
        return is_target;
    }

    template <class Visit>
    void for_each_successor(Address at, const Visit& visit) const {
        if (code[at].falls_through()) visit(at + 1);
        if (code[at].target != nothing) visit(code[at].target);
        if (code[at].handler != nothing) visit(code[at].handler);
    }
};

}  // namespace oddsmith
