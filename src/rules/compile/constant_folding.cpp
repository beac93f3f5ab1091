#include "rules/compile/constant_folding.hpp"

#include <algorithm>

#include "rules/compile/assembling.hpp"
#include "rules/compile/order_hazards.hpp"
#include "rules/machine/machine.hpp"
#include "rules/runtime/comparing.hpp"
#include "support/assert.hpp"

namespace oddsmith {
namespace {

std::vector<bool> find_reachable(const Ir& ir) {
    std::vector<bool> reached(ir.code.size());
    std::vector<Address> pending;
    const auto reach = [&](Address at) {
        if (!reached[at]) pending.push_back(at);
        reached[at] = true;
    };
    for (const std::uint32_t hook : ir.hooks)
        if (hook != nothing) reach(ir.routines[hook].entry);
    for (reach(0); !pending.empty();) {
        const Address at = pending.back();
        pending.pop_back();
        const Operation& operation = ir.code[at];
        if (operation.removed) {
            reach(at + 1);
            continue;
        }
        ir.for_each_successor(at, reach);
        if (operation.opcode == Opcode::call) reach(ir.routines[operation.number].entry);
    }
    return reached;
}

class ConstantFolder {
public:
    ConstantFolder(Ir& ir, const Types& types, const Effects& effects, FrozenStore& store,
                   ResourceMonitor& monitor)
        : ir_(ir),
          types_(types),
          effects_(effects),
          store_(store),
          monitor_(monitor),
          definitions_(ir.variables.size()) {
        for (const Operation& operation : ir.code)
            if (operation.to != nothing && !operation.removed) ++definitions_[operation.to];
        for (const Routine& routine : ir.routines) {
            for (const Register parameter : routine.parameters) ++definitions_[parameter];
            if (routine.entry < is_entry_.size())
                is_entry_[routine.entry] = is_reached_[routine.entry] = true;
        }
        for (const Operation& operation : ir.code)
            if (operation.opcode == Opcode::resume) is_reached_[operation.target] = true;
    }

    // Call it on the operations in order. Constants propagate until the next jump target.
    bool fold_constants(Address at, std::optional<InputError>& failure) {
        // What a test guards must not be run once the test is known to fail.
        if (!is_reached_[at]) return false;
        if (is_entry_[at]) known_.clear();
        const bool folded = !ir_.code[at].removed && fold(at, failure);
        if (ir_.code[at].removed) {
            is_reached_[at + 1] = true;
        } else {
            ir_.for_each_successor(at, [&](Address next) { is_reached_[next] = true; });
        }
        return folded;
    }

private:
    // Most passes fold nothing, and so need no machine. It must be made before any new constant.
    Machine& machine() {
        if (!machine_) {
            program_ = assemble_plainly(ir_, types_, effects_);
            machine_.emplace(program_, store_, monitor_);
            for (const auto& [which, constant] : known_)
                machine_->registers[which] = ir_.constant(constant);
        }
        return *machine_;
    }

    bool fold(Address at, std::optional<InputError>& failure) {
        Operation& operation = ir_.code[at];
        const bool substituted = substitute(operation);
        const bool simplified = simplify(at, failure);
        known_.erase(operation.to);
        // A constant made in this pass has no type yet, so it waits for the next.
        if (operation.opcode == Opcode::move && ir_.is_constant(operation.arguments[0]) &&
            operation.arguments[0] < definitions_.size()) {
            known_[operation.to] = operation.arguments[0];
            if (machine_) machine_->registers[operation.to] = ir_.constant(operation.arguments[0]);
        }
        return substituted || simplified;
    }

    bool substitute(Operation& operation) const {
        const Opcode opcode = operation.opcode;
        if (opcode == Opcode::save || opcode == Opcode::restore || opcode == Opcode::stop ||
            opcode == Opcode::accrue)
            return false;
        bool substituted = false;
        for (Register& given : operation.arguments) {
            const auto found = known_.find(given);
            if (found == known_.end()) continue;
            given = found->second;
            substituted = true;
        }
        return substituted;
    }

    bool simplify(Address at, std::optional<InputError>& failure) {
        Operation& operation = ir_.code[at];
        if (!all_constant(operation.arguments))
            return drop_needless_check(operation) || decide_class(operation);
        switch (operation.opcode) {
        case Opcode::check: return operation.removed = true;
        case Opcode::branch:
            operation.removed = is_true(ir_.constant(operation.arguments[0])) != operation.sense;
            operation.opcode = Opcode::jump;
            operation.sense = true;
            operation.arguments.clear();
            return true;
        case Opcode::move:
            return definitions_[operation.to] == 1 &&
                   replace_with_constant(operation, ir_.constant(operation.arguments[0]));
        case Opcode::call:
            if (operation.is_rehearsal &&
                !OrderHazards(ir_, types_, effects_).may_object(operation))
                return replace_with_constant(operation, Value::boolean(true));
            return compute(at, failure);
        case Opcode::primitive: return compute(at, failure);
        default: return false;
        }
    }

    bool all_constant(const std::vector<Register>& registers) const {
        return std::ranges::all_of(registers, [&](Register each) { return ir_.is_constant(each); });
    }

    // Drops a check that the types make needless.
    bool drop_needless_check(Operation& operation) const {
        if (operation.is("#as") || operation.is("#except")) {
            const Type given = types_.of(operation.arguments[0]);
            if (given.tags != types_.of(operation.to).tags ||
                given.kinds != types_.of(operation.to).kinds || definitions_[operation.to] > 1)
                return false;
            operation.arguments.pop_back();
        } else if (!operation.is("#amount") ||
                   (types_.of(operation.arguments[0]).kinds & ~may_be::number) != 0) {
            return false;
        }
        operation.handler = nothing;
        operation.opcode = Opcode::move;
        operation.primitive = nullptr;
        return true;
    }

    // A test that every kind of number passes, or fails, would only keep its operand alive.
    bool decide_for_numbers(Operation& test) {
        const Kinds kinds = types_.of(test.arguments[0]).kinds;
        if (kinds == 0 || (kinds & ~may_be::number) != 0 || !ir_.is_constant(test.arguments[1]))
            return false;
        const Value other = ir_.constant(test.arguments[1]);
        if (test.is("#is"))
            return other.is_none() && replace_with_constant(test, Value::boolean(false));
        Heap heap;
        const auto holds = [&](Value number) {
            return test.primitive->apply(heap, std::array{number, other});
        };
        const Value first = holds(Value::integer(0));
        return std::ranges::all_of(std::array{Value::boolean(true), Value::fraction(1, 2)},
                                   [&](Value number) { return holds(number) == first; }) &&
               replace_with_constant(test, first);
    }

    bool decide_class(Operation& test) {
        if (test.is("#is_of_type") || test.is("#is")) return decide_for_numbers(test);
        if (!test.is("#is_a")) return false;
        const Type type = types_.of(test.arguments[0]);
        const std::vector<Tag>& tags = types_.tags_of(type);
        const bool may_hold =
            std::ranges::count(tags, Descriptor(ir_.constant(test.arguments[1])).tag()) > 0;
        return (!may_hold || (tags.size() == 1 && type.kinds == may_be::instance)) &&
               replace_with_constant(test, Value::boolean(may_hold));
    }

    bool compute(Address at, std::optional<InputError>& failure) {
        Operation& operation = ir_.code[at];
        if (operation.is_unfoldable || ir_.is_large_throw(operation) ||
            !effects_.is_pure(operation) ||
            effects_.changes(operation) >= Effects::mutable_from(operation))
            return false;
        const auto is_known = [&](Register input) {
            return ir_.is_constant(input) || known_.contains(input);
        };
        if (!std::ranges::all_of(effects_.implicit_inputs(operation), is_known)) return false;
        monitor_.check();
        try {
            return replace_with_constant(operation, machine().evaluate(at));
        } catch (const PlayError& error) {
            // The code may never run. If it does, it fails again, and can be reported with a trace.
            operation.is_unfoldable = true;
            if (!failure) failure = error;
            return false;
        }
    }

    bool replace_with_constant(Operation& operation, Value result) {
        Machine& folding = machine();
        if (definitions_[operation.to] == 1) {
            ir_.variables[operation.to].constant = result;
            folding.registers[operation.to] = result;
            operation.removed = true;
        } else {
            operation = {.to = operation.to,
                         .arguments = {ir_.add_constant(result)},
                         .span = operation.span,
                         .routine = operation.routine};
        }
        return true;
    }

    Ir& ir_;
    const Types& types_;
    const Effects& effects_;
    FrozenStore& store_;
    Program program_;
    std::optional<Machine> machine_;
    ResourceMonitor& monitor_;
    std::vector<int> definitions_;
    std::vector<bool> is_entry_ = ir_.jump_targets();
    std::vector<bool> is_reached_ = std::vector<bool>(ir_.code.size() + 1);
    std::map<Register, Register> known_;
};

}  // namespace

bool compact(Ir& ir) {
    const std::vector<bool> reached = find_reachable(ir);
    const auto size = static_cast<Address>(ir.code.size());

    // `kept_from` counts the operations kept from each address on. Going backwards shows when a
    // jump passes over only dropped code, and so can be dropped too.
    std::vector<Address> kept_from(size + 1);
    for (Address at = size; at-- > 0;) {
        const Operation& operation = ir.code[at];
        const bool is_idle = operation.target != nothing && operation.opcode != Opcode::resume &&
                             operation.target > at &&
                             kept_from[operation.target] == kept_from[at + 1];
        kept_from[at] = kept_from[at + 1] + (reached[at] && !operation.removed && !is_idle ? 1 : 0);
    }
    const auto moved = [&](Address old) { return kept_from[0] - kept_from[old]; };
    if (kept_from[0] == size) return false;
    std::vector<Operation> code;
    code.reserve(kept_from[0]);
    for (Address at = 0; at < size; ++at) {
        if (kept_from[at] == kept_from[at + 1]) continue;
        code.push_back(std::move(ir.code[at]));
        for (Address* to : {&code.back().target, &code.back().handler})
            if (*to != nothing) *to = moved(*to);
    }
    for (Routine& routine : ir.routines) routine.entry = moved(routine.entry);
    ODDSMITH_ASSERT(code.size() == kept_from[0]);
    ir.code = std::move(code);
    return true;
}

bool eliminate_dead_code(Ir& ir, const Liveness& liveness) {
    std::vector<bool> may_be_unset(ir.variables.size());
    for (Address at = 0; at < ir.code.size(); ++at)
        if (ir.code[at].opcode == Opcode::clear && liveness.matters[at])
            may_be_unset[ir.code[at].to] = true;
    bool pruned = false;
    for (Address at = 0; at < ir.code.size(); ++at) {
        Operation& operation = ir.code[at];
        operation.removed = !liveness.matters[at] || (operation.opcode == Opcode::check &&
                                                      !may_be_unset[operation.arguments[0]]);
        pruned = pruned || operation.removed;
    }
    return pruned;
}

bool eliminate_dead_stores(Ir& ir, const Liveness& liveness) {
    bool pruned = false;
    for (Address at = 0; at < ir.code.size(); ++at) {
        if (!liveness.is_dead_store[at] || ir.constant(ir.code[at].arguments[2]) == Value::dead())
            continue;
        ir.code[at].arguments[2] = ir.add_constant(Value::dead());
        pruned = true;
    }
    return pruned;
}

bool drop_unused_hooks(Ir& ir, const Effects& effects) {
    std::vector<bool> is_used(ir.routines.size());
    is_used[main_routine] = true;
    for (bool grew = true; std::exchange(grew, false);)
        for (const Operation& operation : ir.code)
            for (const std::uint32_t callee : effects.callees(operation))
                if (is_used[operation.routine] && !is_used[callee]) grew = is_used[callee] = true;
    bool dropped = false;
    for (std::uint32_t& hook : ir.hooks) {
        if (hook == nothing || is_used[hook]) continue;
        hook = nothing;
        dropped = true;
    }
    return dropped;
}

bool fold_constants(Ir& ir, const Types& types, const Effects& effects, FrozenStore& store,
                    ResourceMonitor& monitor, std::optional<InputError>& failure) {
    ConstantFolder folder(ir, types, effects, store, monitor);
    bool folded = false;
    for (Address at = 0; at < ir.code.size(); ++at)
        folded = folder.fold_constants(at, failure) || folded;
    return folded;
}

}  // namespace oddsmith
