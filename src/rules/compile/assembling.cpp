#include "rules/compile/assembling.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "rules/compile/draw_names.hpp"
#include "rules/compile/payoff_bounds.hpp"
#include "rules/compile/shown_variables.hpp"
#include "rules/runtime/memo.hpp"
#include "support/assert.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

struct FastPath {
    std::string_view primitive;
    Opcode opcode;
};

constexpr std::array<FastPath, 22> quick_operations{{{"#unary-", Opcode::negate},
                                                     {"len", Opcode::length},
                                                     {"#members", Opcode::items},
                                                     {"#iterable", Opcode::items},
                                                     {"#first_position", Opcode::first_position},
                                                     {"#unpack", Opcode::unpack},
                                                     {"#check_found", Opcode::found},
                                                     {"#whole", Opcode::whole},
                                                     {".append", Opcode::append},
                                                     {"#list", Opcode::list},
                                                     {"#tuple", Opcode::tuple},
                                                     {"#item_at", Opcode::index},
                                                     {"+", Opcode::add},
                                                     {"#as", Opcode::move},
                                                     {"#except", Opcode::move},
                                                     {"#pool_site", Opcode::move},
                                                     {"#field", Opcode::field},
                                                     {"-", Opcode::subtract},
                                                     {"*", Opcode::multiply},
                                                     {"//", Opcode::floor_divide},
                                                     {"%", Opcode::remainder},
                                                     {"#index", Opcode::index}}};

constexpr std::array<FastPath, 8> quick_tests{{{"<", Opcode::branch_less},
                                               {"#is_a", Opcode::branch_is_a},
                                               {"#has_field", Opcode::branch_has_field},
                                               {"<=", Opcode::branch_less_equal},
                                               {"==", Opcode::branch_equal},
                                               {"#is", Opcode::branch_same},
                                               {"#in", Opcode::branch_in},
                                               {"#has_item", Opcode::branch_has_item}}};

Opcode fast_opcode_for(const Operation& operation, std::span<const FastPath> fast_paths) {
    const auto found = std::ranges::find_if(
        fast_paths, [&](const FastPath& each) { return operation.is(each.primitive); });
    return found == fast_paths.end() || operation.spread ? operation.opcode : found->opcode;
}

// True of a heavy primitive, and of a routine that loops, calls, makes a container or is long.
bool is_worth_memoizing(const Operation& operation, const Ir& ir, const Types& types) {
    if (operation.opcode == Opcode::primitive)
        return operation.primitive->is(trait::heavy) &&
               (!operation.is("+") ||
                types.of(operation.to).may_be(may_be::container | may_be::string));
    if (operation.opcode != Opcode::call) return false;
    for (Address at = ir.routines[operation.number].entry;
         at < ir.code.size() && ir.code[at].routine == operation.number; ++at) {
        const Operation& inner = ir.code[at];
        const bool makes_something =
            inner.primitive != nullptr && types.of(inner.to).may_be(may_be::container);
        if (inner.target <= at || inner.opcode == Opcode::call || makes_something ||
            at > ir.routines[operation.number].entry + 8)
            return true;
    }
    return false;
}

bool has_distinct_items(Value frozen) {
    if (!frozen.is_object() || frozen.object().kind >= Kind::dict) return false;
    std::set<std::uint64_t> items;
    return frozen.is(Kind::range) || std::ranges::all_of(frozen.object().all(), [&](Value item) {
               return items.insert(item.bits()).second;
           });
}

std::string name_of(const Variable& variable) {
    if (!variable.name.empty() || variable.span.source == nullptr) return variable.name;
    const std::string_view text = variable.span.text();
    return "(" + shortened(text.substr(0, text.find('\n')), 30) + ")";
}

// Fuses each test with the branch that is its only use. Returns the new address of each operation.
std::vector<Address> fuse_branches(Program& program, const Ir& ir) {
    ODDSMITH_ASSERT(program.code.size() == ir.code.size());
    const std::vector<int> uses = ir.use_counts();
    const std::vector<bool> is_target = ir.jump_targets();
    std::vector<Address> moved(ir.code.size() + 1);
    Address size = 0;
    for (Address at = 0; at < ir.code.size(); ++at, ++size) {
        const Operation& test = ir.code[at];
        moved[at] = size;
        program.code[size] = program.code[at];
        if (size != at) program.details[size] = std::move(program.details[at]);
        const Opcode joined = fast_opcode_for(test, quick_tests);
        if (joined == test.opcode || is_target[at + 1] || uses[test.to] != 1) continue;
        const Operation& branch = ir.code[at + 1];
        if (branch.opcode != Opcode::branch || branch.arguments[0] != test.to) continue;
        program.code[size] = {joined, branch.sense, branch.target, test.arguments[0],
                              test.arguments[1]};
        moved[++at] = size;
    }
    moved.back() = size;
    program.code.resize(size);
    program.details.resize(size);
    for (Instruction& instruction : program.code)
        if (instruction.may_jump()) instruction.to = moved[instruction.to];
    for (Detail& detail : program.details)
        if (detail.handler != nothing) detail.handler = moved[detail.handler];
    for (Routine& routine : program.routines) routine.entry = moved[routine.entry];
    return moved;
}

// Those of the live registers that may be overwritten before the next stop.
std::vector<Register> overwritten_after(Address ask, std::vector<Register> live, const Ir& ir) {
    constexpr std::size_t longest_search = 500;
    std::set<Address> reached{ask + 1};
    std::set<Register> written;
    for (std::vector<Address> pending{ask + 1}; !pending.empty();) {
        const Address at = pending.back();
        pending.pop_back();
        const Operation& operation = ir.code[at];
        if (operation.opcode == Opcode::restore || reached.size() > longest_search) return live;
        if (operation.opcode == Opcode::stop) continue;
        written.insert(operation.to);
        ir.for_each_successor(at, [&](Address next) {
            if (reached.insert(next).second) pending.push_back(next);
        });
    }
    std::erase_if(live, [&](Register each) { return !written.contains(each); });
    return live;
}

// With its roots in the order of the place's own registers.
std::optional<LabelPlan> labels_at(Address stop, const std::vector<Register>& live, const Ir& ir) {
    if (!ir.label_plans.contains(stop)) return std::nullopt;
    const auto& [planned, registers] = ir.label_plans.at(stop);
    LabelPlan plan = planned;
    for (std::size_t i = 0; i < live.size(); ++i)
        plan.roots[i] = planned.roots[std::ranges::find(registers, live[i]) - registers.begin()];
    for (LabelSort& sort : plan.sorts)
        if (sort.rising != LabelShapes::absent)
            sort.rising = static_cast<std::uint32_t>(
                std::ranges::find(live, registers[sort.rising]) - live.begin());
    return plan;
}

// The operations that pass a test, or from which one that does can be reached.
std::vector<bool> leading_to(const Ir& ir, bool (*test)(const Operation&)) {
    std::vector<bool> leads(ir.code.size());
    for (bool grew = true; std::exchange(grew, false);) {
        for (auto at = static_cast<Address>(ir.code.size()); at-- > 0;) {
            bool found = test(ir.code[at]);
            ir.for_each_successor(at, [&](Address next) { found = found || leads[next]; });
            if (found && !leads[at]) grew = leads[at] = true;
        }
    }
    return leads;
}

std::vector<Register> constants_at(const Operation& stop, const Ir& ir) {
    std::set<Register> found;
    for (const Register each : stop.scope)
        if (ir.is_constant(each) &&
            (ir.variables[each].is_argument || std::ranges::count(stop.arguments, each) > 0))
            found.insert(each);
    return {found.begin(), found.end()};
}

}  // namespace

Program assemble_plainly(const Ir& ir, const Types& types, const Effects& effects) {
    Program program{.routines = ir.routines,
                    .hooks = ir.hooks,
                    .is_team = ir.is_team,
                    .has_handlers = ir.has_handlers(),
                    .total = ir.total};
    for (Tag tag = 0; tag < ir.instance_types.size(); ++tag)
        program.instance_changes.push_back(effects.changes_of_class(tag));
    program.registers.reserve(ir.variables.size());
    program.register_names.reserve(ir.variables.size());
    program.code.reserve(ir.code.size());
    program.details.reserve(ir.code.size());
    for (const Variable& variable : ir.variables) {
        program.registers.push_back(variable.constant.value_or(Value::unset()));
        program.register_names.push_back(name_of(variable));
    }
    std::uint32_t memos = 0;
    for (const Operation& operation : ir.code) {
        const std::vector<Register>& given = operation.arguments;
        program.code.push_back({fast_opcode_for(operation, quick_operations), operation.sense,
                                operation.target != nothing ? operation.target : operation.to,
                                given.empty() ? 0 : given[0], given.size() < 2 ? 0 : given[1]});
        std::vector<Register> inputs = effects.implicit_inputs(operation);
        std::ranges::copy_if(given, std::back_inserter(inputs),
                             [&](Register each) { return !ir.is_constant(each); });
        const bool is_memoized = inputs.size() <= Memo::most_inputs &&
                                 is_worth_memoizing(operation, ir, types) &&
                                 effects.can_be_memoized(operation);
        const bool computes =
            operation.opcode == Opcode::primitive || operation.opcode == Opcode::call;
        program.details.push_back({.primitive = operation.primitive,
                                   .arguments = given,
                                   .number = operation.number,
                                   .memo = is_memoized ? memos++ : nothing,
                                   .inputs = std::move(inputs),
                                   .changes = effects.changes(operation),
                                   .mutable_from = Effects::mutable_from(operation),
                                   .is_pure = (!computes || effects.is_pure(operation)) &&
                                              !effects.needs_identities(operation),
                                   .handler = operation.handler,
                                   .is_optional = operation.is_optional,
                                   .is_rehearsal = operation.is_rehearsal,
                                   .in_place = operation.in_place,
                                   .spread = operation.spread,
                                   .span = operation.span});
    }
    return program;
}

Program assemble(const Ir& ir, const Types& types, const Effects& effects,
                 const Liveness& liveness) {
    Program program = assemble_plainly(ir, types, effects);
    for (Register each = 0; each < ir.variables.size(); ++each)
        program.register_changes.push_back(effects.changes_of(each));
    for (const auto& [position, loop] : ir.loop_positions)
        if (has_distinct_items(ir.constant(loop.collection)))
            program.loop_positions[position] = loop;
    const PayoffBounds payments(ir, types);
    for (Address at = 0; at < ir.code.size(); ++at) {
        // A total that can still fall must not be capped. Register 0 holds None, which means no
        // cap.
        if (ir.code[at].opcode == Opcode::accrue && payments.ahead_of(at).low < 0)
            program.details[at].arguments[2] = 0;
    }
    const std::vector<Address> moved = fuse_branches(program, ir);
    // People expect variables in the order in which the rules first set them.
    std::vector<Address> first_set(ir.variables.size());
    for (auto at = static_cast<Address>(ir.code.size()); at-- > 0;)
        if (ir.code[at].to != nothing && ir.code[at].opcode != Opcode::clear)
            first_set[ir.code[at].to] = at;
    const std::vector<bool> may_wait =
        leading_to(ir, [](const Operation& each) { return each.marker >= Marker::barrier; });
    const std::vector<bool> may_reject =
        leading_to(ir, [](const Operation& each) { return each.opcode == Opcode::require; });
    const std::vector<bool> may_choose = leading_to(ir, [](const Operation& each) {
        return each.opcode == Opcode::ask && each.mover != Mover::chance;
    });
    const auto live_at = [&](Address at) {
        std::vector<Register> live =
            liveness.live.contains(at) ? liveness.live.at(at) : std::vector<Register>();
        std::ranges::stable_sort(live, {}, [&](Register each) { return first_set[each]; });
        return live;
    };
    for (Address at = 0; at < ir.code.size(); ++at) {
        const Operation& operation = ir.code[at];
        if (operation.opcode == Opcode::ask)
            program.details[moved[at]].carried = overwritten_after(at, live_at(at), ir);
        if (operation.opcode != Opcode::stop) continue;
        program.code[moved[at]].to = static_cast<Register>(program.places.size());
        program.places.push_back({operation.mover,
                                  moved[at],
                                  live_at(at),
                                  {},
                                  {},
                                  payments.ahead_of(at),
                                  operation.span,
                                  operation.scope,
                                  constants_at(operation, ir),
                                  operation.number,
                                  labels_at(at, live_at(at), ir),
                                  name_of_draw(at, ir),
                                  operation.marker,
                                  may_wait[at],
                                  may_reject[at],
                                  may_choose[at]});
        describe_place(
            program.places.back(),
            liveness.live_fields.contains(at) ? liveness.live_fields.at(at) : std::set<Field>(),
            program, ir, types);
    }
    return program;
}

}  // namespace oddsmith
