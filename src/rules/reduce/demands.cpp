// The data flow of demand analysis. What each operation needs is in operand_demands.cpp.
#include "rules/reduce/demands.hpp"

#include <algorithm>

#include "rules/reduce/fresh_lists.hpp"

namespace oddsmith {

void Demand::add(const Demand& more) {
    if (order) return;
    if (more.prefix > 0) skipped = prefix > 0 ? std::min(skipped, more.skipped) : more.skipped;
    for (const auto flag : {&Demand::multiset, &Demand::members, &Demand::sum, &Demand::joins})
        this->*flag = this->*flag || more.*flag;
    for (const auto count :
         {&Demand::length, &Demand::prefix, &Demand::suffix, &Demand::top, &Demand::bottom})
        this->*count = std::max(this->*count, more.*count);
    for (const auto values : {&Demand::counted, &Demand::sought, &Demand::endings})
        for (const Value each : more.*values)
            if (std::ranges::count(this->*values, each) == 0) (this->*values).push_back(each);
    has_substrings = has_substrings || more.has_substrings;
    reads_past = reads_past || more.reads_past;
    behind = std::max(behind, more.behind);
    wraps = std::max(wraps, more.wraps);
    const bool has_two_cursors =
        cursor != nothing && more.cursor != nothing && cursor != more.cursor;
    cursor = std::min(cursor, more.cursor);
    blame = more.order ? more.blame : std::min(blame, more.blame);
    const bool is_mixed =
        cursor != nothing && static_cast<const Summary&>(*this) != Summary{.length = length};
    if (more.order || has_two_cursors || is_mixed) *this = {.order = true, .blame = blame};
}

bool Demand::awaits_only_endings() const {
    return *this == Demand{{.joins = joins, .length = length, .suffix = suffix, .endings = endings},
                           false,
                           nothing,
                           0,
                           blame};
}

void Demand::read_endings_whole() {
    for (const Value each : std::exchange(endings, {}))
        suffix = std::max(suffix, each.object().size);
}

Demands::Demands(Reducer& reducer)
    : reducer_(reducer),
      ir_(reducer.ir),
      facts_(reducer.analysis()),
      states_(ir_.code.size()),
      results_(ir_.routines.size()),
      readers_(ir_.variables.size()) {
    for (Family family = 0; family < facts_.types.family_count(); ++family)
        for (const Family inner : facts_.types.inside(family)) escaped_.insert(inner);
    for (Address address = 0; address < ir_.code.size(); ++address) {
        const Operation& operation = ir_.code[address];
        for (const Register each : operation.arguments) readers_[each].push_back(address);
        for (const Register each : facts_.effects.implicit_inputs(operation))
            readers_[each].push_back(address);
        if (operation.opcode == Opcode::save)
            escaped_.merge(facts_.effects.reach(operation.arguments));
        if (is_any_of(operation, {"#index", "#set_item", ".pop", "#delete"}) &&
            is_at_random_position(reducer, address))
            at_random_.insert(address);
        if (is_any_of(operation, {"#item_at", "#value_at"}))
            if (std::optional<CommutativeLoop> loop = commutative_loop(reducer, address))
                loops_.emplace(address, std::move(*loop));
    }
    for (const auto& [read, loop] : loops_)
        if (only_searches(loop)) searches_.insert(loop.head);
    for (const std::uint32_t hook : ir_.hooks)
        if (hook != nothing) results_[hook].order = true;
    for (bool changed = true; std::exchange(changed, false) || std::exchange(results_grew_, false);)
        for (auto address = static_cast<Address>(ir_.code.size()); address-- > 0;)
            changed = visit(address) || changed;
}

Demand Demands::at(Address address, Register which) const {
    const auto found = states_[address].find(which);
    return found == states_[address].end() ? Demand() : found->second;
}

Demand Demands::of_result(Address address) const {
    const State after = state_after(address);
    return after.contains(ir_.code[address].to) ? after.at(ir_.code[address].to) : Demand();
}

Demand Demands::on_aliases(Address address, Register which) const {
    return on_aliases(states_[address], address, which);
}

bool Demands::may_be_alias(Register other, Register which, Address at) const {
    return other != which && facts_.types.of(other).family == facts_.types.of(which).family &&
           !reducer_.fresh_lists().is_unshared(other, at);
}

bool Demands::may_have_alias(Register which, Address stop) const {
    return std::ranges::any_of(facts_.liveness.live.at(stop),
                               [&](Register other) { return may_be_alias(other, which, stop); });
}

// A routine does not know what its callers need of what they can see.
Demand Demands::on_aliases(const State& state, Address address, Register which) const {
    const Family family = facts_.types.of(which).family;
    const Routine& routine = ir_.routines[ir_.code[address].routine];
    if (escaped_.contains(family) || facts_.effects.reach(routine.parameters).contains(family) ||
        facts_.effects.reach(routine.inputs).contains(family))
        return {.order = true};
    Demand all;
    for (const auto& [other, demand] : state)
        if (other == which || (family != nothing && may_be_alias(other, which, address)))
            all.add(demand);
    return all;
}

Demands::State Demands::state_after(Address address) const {
    State state;
    ir_.for_each_successor(address, [&](Address next) {
        if (state.empty()) return void(state = states_[next]);
        for (const auto& [which, demand] : states_[next]) state[which].add(demand);
    });
    return state;
}

void Demands::visit_call(Address address, const Demand& result, State& state) {
    const Operation& operation = ir_.code[address];
    const auto add_from = [&](Register outer, Register inner, std::uint32_t routine) {
        const Demand own = at(ir_.routines[routine].entry, inner);
        if (own != Demand() && !ir_.is_constant(outer))
            state[outer].add(own.cursor == nothing ? own
                                                   : Demand{.order = true, .blame = own.blame});
    };
    for (const std::uint32_t callee : facts_.effects.callees(operation))
        for (const Register input : ir_.routines[callee].inputs) add_from(input, input, callee);
    if (operation.opcode != Opcode::call) return;
    const Demand before = results_[operation.number];
    results_[operation.number].add(
        result.cursor == nothing ? result : Demand{.order = true, .blame = result.blame});
    results_grew_ = results_grew_ || before != results_[operation.number];
    for (std::size_t i = 0; i < operation.arguments.size(); ++i)
        add_from(operation.arguments[i], ir_.routines[operation.number].parameters[i],
                 operation.number);
}

// Adding at the end asks nothing more of a list. Any other change may move its items about.
void Demands::visit_change(Address address, State& state) const {
    const Operation& operation = ir_.code[address];
    const std::vector<Family> changed = facts_.effects.changed_within(operation);
    if (is_any_of(operation, {".append", "#append_late", ".extend", ".clear", "+"})) return;
    for (auto& [which, demand] : state) {
        const Type type = facts_.types.of(which);
        if (std::ranges::count(changed, type.family) == 0) continue;
        if (operation.is(".sort")) {
            const Demand sorted = once_sorted(address, demand);
            which == operation.arguments[0] ? void(demand = sorted) : demand.add(sorted);
        } else if (!operation.is("#set_item") || demand.cursor == nothing) {
            demand.add(demand.is_positional() ? Demand{.order = true, .blame = address}
                                              : Demand{{.multiset = true}});
        }
    }
}

bool Demands::visit(Address address) {
    const Operation& operation = ir_.code[address];
    State state = state_after(address);
    const auto result =
        operation.handler == nothing ? state.extract(operation.to) : State::node_type();
    visit_change(address, state);
    visit_call(address,
               !result.empty()                ? result.mapped()
               : state.contains(operation.to) ? state[operation.to]
                                              : Demand(),
               state);
    const auto is_tracked = [&](Register each) {
        return !ir_.is_constant(each) &&
               facts_.types.of(each).may_be(may_be::container | may_be::string);
    };
    if (std::ranges::any_of(operation.arguments, is_tracked)) {
        const std::vector<Demand> needed = of_operands(address);
        for (std::size_t i = 0; i < needed.size(); ++i)
            if (is_tracked(operation.arguments[i])) state[operation.arguments[i]].add(needed[i]);
    }
    for (auto& [which, demand] : state) {
        const bool is_reset = demand.cursor != nothing &&
                              ((operation.to == demand.cursor && !is_increment(ir_, address)) ||
                               operation.opcode == Opcode::restore);
        if (is_reset) demand.add({.order = true, .blame = demand.blame});
    }
    for (const auto& [which, demand] : states_[address]) {
        Demand known = demand;
        known.add(state[which]);
        state[which] = std::move(known);
    }
    return std::exchange(states_[address], state) != state;
}

}  // namespace oddsmith
