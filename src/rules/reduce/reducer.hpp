// What the reductions share: optimized code, its analyses, and a way to edit it.
#pragma once

#include <memory>

#include "rules/compile/optimising.hpp"
#include "rules/lower/options.hpp"

namespace oddsmith {

class Demands;
class FreshLists;

using Code = std::vector<Operation>;

// Straight-line code to be added, by the address of the operation that it goes with.
struct Insertions {
    std::map<Address, Code> before;   // on every way to it
    std::map<Address, Code> after;    // where it falls through
    std::map<Address, Code> on_jump;  // where it jumps

    bool empty() const { return before.empty() && after.empty() && on_jump.empty(); }
};

class Reducer {
public:
    Reducer(Ir code, const CompileOptions& wanted, FrozenStore& store, ResourceMonitor& monitor);
    ~Reducer();

    // For code that is not yet optimized. Gives the first fault that folding a constant met, if
    // any.
    std::optional<InputError> prepare();

    // A copy, on which to try something out.
    std::unique_ptr<Reducer> trial() const;
    void adopt(Reducer& other);

    // These are valid until the next edit.
    const Analysis& analysis();
    const Demands& demands();
    const FreshLists& fresh_lists();
    // Adds the code, drops what is marked as removed, and optimizes again.
    void edit(Insertions insertions = {});

    std::vector<Address> stops() const;
    // Those from each stop to its `ask`, which run again whenever the state is opened.
    std::vector<bool> openings() const;
    // The one operation that assigns to a register, or null.
    const Operation* definition_of(Register which);
    std::optional<Rational> number_in(Register which) const;

    FrozenStore& store() { return store_; }
    Register constant(const std::function<Value(Heap&)>& make);
    Register number(const Rational& value);
    // Appends a primitive of the main routine to some code, and gives its result.
    Register apply(Code& code, std::string_view primitive, std::vector<Register> arguments,
                   Span span, Register to = nothing);

    // What the user calls a register, or "" for one that they never see.
    std::string name_of(Register which) const;
    // Says that a reduction applied, or what stands in its way.
    void note(const std::string& reduction, const std::string& text);
    void note_obstacle(Register which, Address at, const std::string& why,
                       bool is_unbounded = false);

    Ir ir;
    const CompileOptions& options;
    bool has_observers = false;  // someone chooses, or a strategy is checked against what it saw

private:
    void forget_analyses();
    void find_observers();

    FrozenStore& store_;
    ResourceMonitor& monitor_;
    std::unique_ptr<Analysis> analysis_;
    std::unique_ptr<Demands> demands_;
    std::unique_ptr<FreshLists> fresh_lists_;
    std::vector<Address> definitions_;
};

inline bool is_only(Type type, Kinds kinds) {
    return type.kinds != 0 && (type.kinds & ~kinds) == 0;
}
bool is_any_of(const Operation& operation, std::initializer_list<std::string_view> primitives);

}  // namespace oddsmith
