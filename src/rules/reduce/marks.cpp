// Marks: if the entries of a list or a dict are only ever compared with constants, all the other
// integers that are stored in it are one. A seat that is only tested for being free need not
// remember who sits there.
#include <fmt/format.h>

#include <algorithm>

#include "rules/reduce/class_uses.hpp"
#include "rules/reduce/reductions.hpp"
#include "rules/runtime/comparing.hpp"

namespace oddsmith {
namespace {

bool is_plain(Value value) {
    return value.is_none() || value.is_number() || value.is(Kind::string);
}

bool tests_truth(const Operation& operation) {
    return operation.opcode == Opcode::branch || operation.opcode == Opcode::require ||
           is_any_of(operation, {"#unarynot", "bool"});
}

class MarkFinder {
public:
    explicit MarkFinder(Reducer& reducer)
        : reducer_(reducer), ir_(reducer.ir), facts_(reducer.analysis()) {}

    // Nothing, if the entries may be told apart in some other way.
    std::optional<std::vector<Value>> marks_of(Family family) {
        const std::optional<std::vector<ClassUse>> uses = uses_of_class(reducer_, family);
        const auto is_fit = [&](const ClassUse& use) { return add_use(use, family); };
        return uses && std::ranges::all_of(*uses, is_fit) ? std::optional(marks_) : std::nullopt;
    }

private:
    bool add_use(const ClassUse& use, Family family) {
        const Operation& operation = ir_.code[use.at];
        const auto is = [&](std::initializer_list<std::string_view> names) {
            return is_any_of(operation, names);
        };
        const bool is_dict =
            is_only(facts_.types.of(operation.arguments[use.operand]), may_be::dict);
        if (operation.spread || !facts_.effects.callees(operation).empty()) return false;
        if (is({"#in"}) && use.operand == 1) return is_dict || add_mark(operation.arguments[0]);
        if (use.operand != 0) return false;
        if (tests_truth(operation) ||
            is({"len", "#has_item", "#first_position", "#set_item", ".append"}))
            return true;
        if (is_dict && is({"#item_at", "#iterable", "#members", ".keys"})) return true;
        if (is({"#iterable"})) return facts_.types.of(operation.to).family == family;
        if (is({".count"})) return add_mark(operation.arguments[1]);
        if (is({"any", "all"})) return marks_.emplace_back(), true;
        return is({"#index", "#item_at", "#value_at", ".get", ".pop"}) &&
               add_tests_of(operation.to);
    }

    bool add_mark(Register which) {
        marks_.push_back(ir_.constant(which));
        return ir_.is_constant(which) && is_plain(marks_.back());
    }

    bool add_tests_of(Register entry) {
        if (!followed_.insert(entry).second) return true;
        return std::ranges::all_of(ir_.code, [&](const Operation& reader) {
            const std::vector<Register>& given = reader.arguments;
            if (std::ranges::count(given, entry) == 0 || reader.opcode == Opcode::check)
                return true;
            if (reader.opcode == Opcode::move) return add_tests_of(reader.to);
            if (tests_truth(reader)) return marks_.emplace_back(), true;
            return is_any_of(reader, {"==", "#is"}) && add_mark(given[given[0] == entry ? 1 : 0]);
        });
    }

    Reducer& reducer_;
    const Ir& ir_;
    const Analysis& facts_;
    std::vector<Value> marks_;
    std::set<Register> followed_;
};

Value integer_outside(const std::vector<Value>& marks) {
    for (std::int64_t number = 1;; ++number)
        if (std::ranges::none_of(marks,
                                 [&](Value each) { return equal(each, Value::integer(number)); }))
            return Value::integer(number);
}

}  // namespace

void merge_unmarked(Reducer& reducer) {
    Ir& ir = reducer.ir;
    if (reducer.has_observers || reducer.stops().empty()) return;
    const Analysis& facts = reducer.analysis();
    std::map<Address, Family> stores;
    std::map<Family, std::optional<std::vector<Value>>> marks;
    for (Address at = 0; at < ir.code.size(); ++at) {
        const Operation& store = ir.code[at];
        if (!store.is("#set_item")) continue;
        const Type stored = facts.types.of(store.arguments[2]);
        const Family family = facts.types.of(store.arguments[0]).family;
        if (family == nothing || facts.types.of(store.arguments[0]).tags != 0 ||
            !stored.may_be(may_be::numeral) ||
            !is_only(stored, may_be::number | may_be::string | may_be::none))
            continue;
        stores.emplace(at, family);
        if (ir.is_constant(store.arguments[2]) || store.is_in_library ||
            facts.effects.changes_of_class(family) != Changes::in_play)
            continue;
        if (!marks.contains(family)) marks[family] = MarkFinder(reducer).marks_of(family);
        if (marks[family])
            reducer.note(
                "look-alikes",
                fmt::format("numbers stored on line {} that pass the same tests count as one",
                            store.span.line()));
    }
    Insertions insertions;
    for (const auto& [at, family] : stores) {
        const std::optional<std::vector<Value>>& own = marks[family];
        if (!own) continue;
        Operation& store = ir.code[at];
        const Register listed =
            reducer.constant([&](Heap& heap) { return heap.make(Kind::tuple, *own); });
        Code& code = insertions.before[at];
        store.arguments[2] = reducer.apply(
            code, "#marked_or",
            {store.arguments[2], listed, ir.add_constant(integer_outside(*own))}, store.span);
        code.back().routine = ir.variables[code.back().to].routine = store.routine;
    }
    if (!insertions.empty()) reducer.edit(std::move(insertions));
}

}  // namespace oddsmith
