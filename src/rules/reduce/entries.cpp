// Entries: a dict or a list that is only used at fixed keys, as in `state["turns"] += 1`, becomes a
// variable for each (scalar replacement of aggregates). The other reductions then apply to those.
#include <fmt/format.h>

#include <algorithm>

#include "rules/compile/effects.hpp"
#include "rules/reduce/reductions.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/printing.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t most_entries = 32;

struct Record {
    Address made_at;
    bool is_list = true;
    std::vector<Value> keys;
    std::vector<Register> values;                       // at first
    std::vector<std::pair<Address, std::size_t>> uses;  // each with its entry
    std::vector<Address> copies;                        // moves that give it another name
    std::string name;

    std::optional<std::size_t> entry_of(Value key) const {
        if (is_list && key.is_integer() && key.as_integer() < 0)
            key = Value::integer(key.as_integer() + std::ssize(keys));
        const auto found = std::ranges::find_if(keys, [&](Value each) { return equal(each, key); });
        return found == keys.end() ? std::nullopt
                                   : std::optional<std::size_t>(found - keys.begin());
    }
};

bool is_plain_key(Value key) { return key.is_integer() || key.is(Kind::string); }

// From a display, or from `[0] * n`.
std::optional<Record> record_made_at(Ir& ir, Address at) {
    const Operation& made = ir.code[at];
    const std::vector<Register>& given = made.arguments;
    if (made.spread || made.in_place || given.size() > 2 * most_entries) return std::nullopt;
    Record record{at, !made.is("#dict")};
    if (made.is("#list")) record.values = given;
    if (made.is("*") && ir.constant(given[0]).is(Kind::list) &&
        ir.constant(given[0]).object().size == 1) {
        const Value item = ir.constant(given[0]).object().items[0];
        const Value count = ir.constant(given[1]);
        if (!item.is_object() && count.is_integer() &&
            static_cast<std::uint64_t>(count.as_integer()) <= most_entries)
            record.values.assign(static_cast<std::size_t>(count.as_integer()),
                                 ir.add_constant(item));
    }
    for (std::size_t i = 0; i < record.values.size(); ++i) record.keys.push_back(Value::count(i));
    for (std::size_t i = 0; !record.is_list && i < given.size(); i += 2) {
        const Value key = ir.constant(given[i]);
        if (!is_plain_key(key) || record.entry_of(key)) return std::nullopt;
        record.keys.push_back(key);
        record.values.push_back(given[i + 1]);
    }
    return record.keys.empty() ? std::nullopt : std::optional(record);
}

// Whether every use, by any of its names, reads or writes one of the entries that it began with.
bool find_uses(Reducer& reducer, Record& record) {
    const Ir& ir = reducer.ir;
    std::vector<Register> names{ir.code[record.made_at].to};
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Register name = names[i];
        if (reducer.definition_of(name) == nullptr) return false;
        if (record.name.empty() && !ir.variables[name].name.empty())
            record.name = reducer.name_of(name);
        for (Address at = 0; at < ir.code.size(); ++at) {
            const Operation& use = ir.code[at];
            const auto count = std::ranges::count(use.arguments, name);
            if (count == 0) continue;
            if (use.opcode == Opcode::move && use.routine == main_routine) {
                names.push_back(use.to);
                record.copies.push_back(at);
                continue;
            }
            const bool is_access =
                count == 1 && use.arguments[0] == name &&
                (use.is("#index") || (use.is("#set_item") && use.routine == main_routine)) &&
                is_plain_key(ir.constant(use.arguments[1]));
            const std::optional<std::size_t> entry =
                is_access ? record.entry_of(ir.constant(use.arguments[1])) : std::nullopt;
            if (!entry) return false;
            record.uses.emplace_back(at, *entry);
        }
    }
    // If it is made again, another name may still hold the old one.
    return !record.name.empty() &&
           (names.size() == 1 || !reachable_after(ir, {record.made_at})[record.made_at]);
}

// Copy propagation, so that `x = entry; entry = x + 1` is seen to be a counter.
void read_directly(Ir& ir, Address copied_at, const Record& record,
                   const std::vector<bool>& is_target) {
    const Register copy = ir.code[copied_at].to;
    const Register entry = ir.code[copied_at].arguments[0];
    if (!ir.variables[copy].name.empty()) return;
    for (Address at = copied_at + 1; !is_target[at] && at != record.made_at; ++at) {
        Operation& next = ir.code[at];
        if (next.opcode == Opcode::save || next.opcode == Opcode::restore) return;
        if (next.opcode != Opcode::stop) std::ranges::replace(next.arguments, copy, entry);
        if (next.to == copy || next.to == entry || !next.falls_through()) return;
    }
}

void split(Reducer& reducer, const Record& record, Insertions& insertions) {
    Ir& ir = reducer.ir;
    Operation& made = ir.code[record.made_at];

    const auto move = [](const Operation& site, Register to, Register from) {
        return Operation{.to = to, .arguments = {from}, .span = site.span, .routine = site.routine};
    };
    const auto first = static_cast<Register>(ir.variables.size());
    for (std::size_t i = 0; i < record.keys.size(); ++i) {
        ir.variables.push_back({.name = fmt::format("{}[{}]", record.name, written(record.keys[i])),
                                .span = made.span});
        insertions.before[record.made_at].push_back(
            move(made, first + static_cast<Register>(i), record.values[i]));
    }
    made.removed = true;
    for (const Address at : record.copies) ir.code[at].removed = true;
    for (const auto& [at, entry] : record.uses) {
        Operation& use = ir.code[at];
        const Register part = first + static_cast<Register>(entry);
        use = use.is("#index") ? move(use, use.to, part) : move(use, part, use.arguments[2]);
    }
    const std::vector<bool> is_target = ir.jump_targets();
    for (const auto& [at, entry] : record.uses)
        if (ir.code[at].arguments[0] == first + entry) read_directly(ir, at, record, is_target);
    reducer.note("entries", "each entry of " + record.name + " is a variable of its own");
}

}  // namespace

// A player is shown the whole dict, so this is only for games in which nobody is.
void split_records(Reducer& reducer) {
    // An entry may itself be a record, which the next round finds.
    while (!reducer.has_observers) {
        Insertions insertions;
        for (Address at = 0; at < reducer.ir.code.size(); ++at) {
            const Operation& made = reducer.ir.code[at];
            if (made.routine != main_routine || !is_any_of(made, {"#dict", "#list", "*"})) continue;
            std::optional<Record> record = record_made_at(reducer.ir, at);
            if (record && find_uses(reducer, *record)) split(reducer, *record, insertions);
        }
        if (insertions.empty()) return;
        reducer.edit(std::move(insertions));
    }
}

}  // namespace oddsmith
