#include "rules/compile/liveness.hpp"

#include <algorithm>
#include <unordered_map>

#include "rules/compile/observing.hpp"
#include "rules/compile/singletons.hpp"

namespace oddsmith {
namespace {

class LivenessAnalysis {
public:
    LivenessAnalysis(Ir& ir, const Types& types, const Effects& effects)
        : ir_(ir),
          types_(types),
          effects_(effects),
          prober_(ir, types),
          singletons_(find_singletons(ir, types, effects)),
          predecessors_(ir.code.size()),
          callers_(ir.routines.size()),
          frames_(ir.saved_frames.size()),
          first_field_(static_cast<Register>(ir.variables.size())) {
        result_.matters.resize(ir.code.size());
        result_.is_dead_store.resize(ir.code.size());
        for (Address at = 0; at < ir.code.size(); ++at) {
            Operation& operation = ir.code[at];
            ir.for_each_successor(at, [&](Address next) { predecessors_[next].push_back(at); });
            for (const std::uint32_t callee : effects.callees(operation))
                callers_[callee].push_back(at);
            if (operation.opcode == Opcode::save || operation.opcode == Opcode::restore) {
                frames_[operation.number].push_back(at);
                operation.arguments.resize(operation.opcode == Opcode::save ? 2 : 1);
            }
            if (is_plain_append(operation))
                appends_[types.of(operation.arguments[0]).family].push_back(at);
            if (operation.is("#set_field")) note_store(at);
        }
    }

    Liveness run(bool keep_records) {
        const bool hides = std::ranges::find(ir_.code, Opcode::limit_audience,
                                             &Operation::opcode) != ir_.code.end();
        for (Address at = 0; at < ir_.code.size(); ++at)
            if (always_matters(ir_.code[at], keep_records, hides)) mark_needed(at);
        while (!pending_.empty()) {
            const auto [which, at] = pending_.back();
            pending_.pop_back();
            for (const Address earlier : predecessors_[at]) {
                // An operation that raises an exception assigns nothing.
                ir_.code[earlier].handler == at ? mark_live_in(which, earlier)
                                                : mark_live_out(which, earlier);
            }
        }
        for (auto& [at, registers] : result_.live) std::ranges::sort(registers);
        return std::move(result_);
    }

private:
    bool always_matters(const Operation& operation, bool keep_records, bool hides) {
        if (operation.to != nothing && ir_.variables[operation.to].is_declared) return true;
        switch (operation.opcode) {
        case Opcode::move:
        case Opcode::clear: return false;
        case Opcode::record: return keep_records;
        case Opcode::show:
            return hides ||
                   (ir_.constant(operation.arguments[2]) == Value() ? operation.arguments[1] != 0
                                                                    : ir_.shows_fixed_moves);
        case Opcode::primitive:
            return !is_plain_append(operation) &&
                   (!effects_.is_pure(operation) || prober_.may_fail(operation));
        default: return true;
        }
    }

    // Such an append is dead if the list is never read.
    bool is_plain_append(const Operation& operation) const {
        return operation.is(".append") && types_.of(operation.arguments[0]).kinds == may_be::list;
    }

    // If the list has no alias, appending is like assigning to its register, and is dead once that
    // is.
    bool only_grows_its_register(const Operation& operation) const {
        const Register list = operation.arguments[0];
        return effects_.is_sole_holder(list) && ir_.variables[list].routine == operation.routine;
    }

    void mark_needed(Address at) {
        if (result_.matters[at]) return;
        result_.matters[at] = true;
        const Operation& operation = ir_.code[at];
        for (std::size_t i = 0; i < operation.arguments.size(); ++i)
            if (i != 2 || !result_.is_dead_store[at]) mark_live_in(operation.arguments[i], at);
        for (const Register input : effects_.implicit_inputs(operation)) mark_live_in(input, at);
        if (operation.is("#field"))
            for (const Field field : fields_of(operation)) mark_read(field, at);
        if (!appends_.empty() || !ir_.instance_types.empty()) mark_observed(at);
    }

    void mark_observed(Address at) {
        const Observed observed = observed_by(ir_.code[at], ir_, types_);
        for (const auto& [tags, positions] : {std::pair{&observed.compared, &compared_fields},
                                              std::pair{&observed.printed, &printed_fields},
                                              std::pair{&observed.reported, &all_fields}})
            for (const Tag tag : *tags)
                for (const std::size_t position : positions(ir_.descriptor(tag)))
                    mark_read({tag, position}, at);
        for (const Family family : observed.containers) {
            const auto waiting = appends_.extract(family);
            if (waiting.empty()) continue;
            for (const Address append : waiting.mapped())
                if (!only_grows_its_register(ir_.code[append])) mark_needed(append);
        }
    }

    std::vector<Field> fields_of(const Operation& access) const {
        std::vector<Field> fields;
        for (const Tag tag : types_.tags_of(types_.of(access.arguments[0])))
            fields.push_back(
                {tag, static_cast<std::size_t>(ir_.constant(access.arguments[1]).as_integer())});
        return fields;
    }

    void note_store(Address at) {
        const std::vector<Field> fields = fields_of(ir_.code[at]);
        result_.is_dead_store[at] =
            std::ranges::none_of(fields, [&](Field field) { return is_always_live(field, ir_); });
        if (ir_.code[at].routine == main_routine) return;
        for (const Field field : fields) stores_in_routines_[field].push_back(at);
    }

    void mark_stored(Address at) {
        if (!result_.is_dead_store[at]) return;
        result_.is_dead_store[at] = false;
        mark_live_in(ir_.code[at].arguments[2], at);
    }

    // A field is followed through the main code like a register. A routine reads it on entry, and
    // its stores there count if it is read anywhere.
    void mark_read(Field field, Address at) {
        const auto [entry, is_new] =
            numbers_.try_emplace(field, first_field_ + static_cast<Register>(fields_.size()));
        if (is_new) {
            fields_.push_back(field);
            for (const Address store : stores_in_routines_[field]) mark_stored(store);
        }
        const std::uint32_t routine = ir_.code[at].routine;
        if (routine == main_routine) return mark_live_in(entry->second, at);
        if (!read_by_routines_.emplace(routine, field).second) return;
        for (const Address caller : callers_[routine]) mark_read(field, caller);
    }

    // The register is live on entry to the operation.
    void mark_live_in(Register which, Address at) {
        const Operation& operation = ir_.code[at];
        const bool is_field = which >= first_field_;
        if (!is_field &&
            (ir_.is_constant(which) || ir_.variables[which].routine != operation.routine))
            return;
        std::uint64_t& bits = result_.marks[std::uint64_t{which} << 32 | at / 64];
        if ((bits >> at % 64 & 1) != 0) return;
        bits |= std::uint64_t{1} << at % 64;
        if (is_field && operation.opcode == Opcode::stop)
            result_.live_fields[at].insert(fields_[which - first_field_]);
        if (!is_field && (operation.opcode == Opcode::stop || operation.opcode == Opcode::ask ||
                          operation.is("#forget")))
            result_.live[at].push_back(which);
        pending_.emplace_back(which, at);
    }

    // The register is live on leaving the operation.
    void mark_live_out(Register which, Address at) {
        const Operation& operation = ir_.code[at];
        if (which >= first_field_) return mark_field_live_out(which, at);
        if (operation.to == which) {
            mark_needed(at);
        } else if (operation.opcode == Opcode::restore &&
                   std::ranges::binary_search(ir_.saved_frames[operation.number].registers,
                                              which)) {
            if (std::ranges::count(operation.arguments | std::views::drop(1), which) > 0) return;
            for (const Address each : frames_[operation.number]) {
                ir_.code[each].arguments.push_back(which);
                if (ir_.code[each].opcode == Opcode::save) mark_live_in(which, each);
            }
        } else {
            if (is_plain_append(operation) && operation.arguments[0] == which &&
                only_grows_its_register(operation))
                mark_needed(at);
            mark_live_in(which, at);
        }
    }

    // A store overwrites the field for sure only if there is just one instance.
    void mark_field_live_out(Register which, Address at) {
        const Field field = fields_[which - first_field_];
        if (ir_.code[at].is("#set_field")) {
            const std::vector<Field> stored = fields_of(ir_.code[at]);
            if (std::ranges::count(stored, field) > 0) {
                mark_stored(at);
                if (stored.size() == 1 && singletons_[field.tag]) return;
            }
        }
        mark_live_in(which, at);
    }

    Ir& ir_;
    const Types& types_;
    const Effects& effects_;
    Prober prober_;
    std::vector<bool> singletons_;
    std::vector<std::vector<Address>> predecessors_;
    std::vector<std::vector<Address>> callers_;
    std::vector<std::vector<Address>> frames_;        // the saves and restores of each
    std::map<Family, std::vector<Address>> appends_;  // to lists not yet known to be read
    Register first_field_;                            // fields are numbered after the registers
    std::vector<Field> fields_;
    std::map<Field, Register> numbers_;
    std::map<Field, std::vector<Address>> stores_in_routines_;
    std::set<std::pair<std::uint32_t, Field>> read_by_routines_;

    std::vector<std::pair<Register, Address>> pending_;
    Liveness result_;
};

}  // namespace

// The machine itself reads these: an instance's base, a member's name and an exception's message.
bool is_always_live(Field field, const Ir& ir) {
    const Descriptor descriptor = ir.descriptor(field.tag);
    return descriptor.role() == Role::member || descriptor.role() == Role::exception ||
           (field.position == 1 && descriptor.has(habit::has_base));
}

Liveness find_liveness(Ir& ir, const Types& types, const Effects& effects, bool keep_records) {
    return LivenessAnalysis(ir, types, effects).run(keep_records);
}

}  // namespace oddsmith
