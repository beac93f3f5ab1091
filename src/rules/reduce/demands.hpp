// Demand analysis: how much of each list, string or dict the rest of the game can still tell.
//
// It refines liveness, and runs backwards in the same way. An operation that is not known to need
// less needs everything.
#pragma once

#include "rules/reduce/commuting.hpp"
#include "rules/reduce/loops.hpp"
#include "rules/runtime/summaries.hpp"

namespace oddsmith {

struct Demand : Summary {
    bool order = false;         // everything
    Register cursor = nothing;  // the items from this position on, which only rises
    std::uint32_t behind = 0;   // and so many before it
    Address blame = nothing;    // an operation that needs the order

    bool is_positional() const {
        return order || joins || cursor != nothing || prefix + suffix > 0 || has_substrings ||
               !endings.empty();
    }
    bool has_substrings = false;
    std::uint32_t wraps = 0;  // with a cursor, so many items at the start as well
    bool reads_past = false;  // and all the items before it, in no order

    void add(const Demand& more);
    bool awaits_only_endings() const;
    void read_endings_whole();  // as a suffix
    bool operator==(const Demand&) const = default;
};

class Demands {
public:
    explicit Demands(Reducer& reducer);

    // On entry to an operation.
    Demand at(Address address, Register which) const;
    // Through any name for what the register holds.
    Demand on_aliases(Address address, Register which) const;
    Demand of_result(Address address) const;
    // What an operation itself needs of each operand, given what is needed of its result.
    std::vector<Demand> of_operands(Address address) const;
    bool has_escaped(Family family) const { return escaped_.contains(family); }
    // Whether another variable that is live at a stop may hold the same list.
    bool may_have_alias(Register which, Address stop) const;
    bool is_at_random(Address use) const { return at_random_.contains(use); }
    bool is_commutative(Address read) const { return loops_.contains(read); }

private:
    using State = std::map<Register, Demand>;

    bool may_be_alias(Register other, Register which, Address at) const;
    State state_after(Address address) const;
    bool visit(Address address);
    void visit_call(Address address, const Demand& result, State& state);
    void visit_change(Address address, State& state) const;
    Demand on_aliases(const State& state, Address address, Register which) const;

    Demand of_first(Address address, const Demand& result) const;
    Demand of_loop(Address address) const;
    bool only_searches(const CommutativeLoop& loop) const;
    Demand of_index(Address address) const;
    Demand of_slice(Address address, const Demand& result) const;
    std::optional<Demand> of_ending(Address slice, std::int64_t size) const;
    Demand of_search(Address address, Register collection, Register item) const;
    Demand of_length(Address address) const;
    Demand once_sorted(Address address, Demand sorted) const;
    Demand of_fold(Address address, const Demand& if_plain) const;
    Demand carried_over(Address address, Register source, const Demand& result) const;
    Type items_of(Register which) const;

    Reducer& reducer_;
    const Ir& ir_;
    const Analysis& facts_;
    std::vector<State> states_;    // on entry to each operation
    std::vector<Demand> results_;  // of each routine
    std::set<Family> escaped_;     // that may lie inside another value, or in a saved frame
    std::map<Address, CommutativeLoop> loops_;
    std::set<Address> searches_;                 // the heads of loops that only search
    std::set<Address> at_random_;                // the uses of a position that was drawn
    std::vector<std::vector<Address>> readers_;  // of each register
    bool results_grew_ = false;
};

}  // namespace oddsmith
