#include "game/variables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/copying.hpp"
#include "rules/runtime/piles.hpp"
#include "rules/runtime/printing.hpp"

namespace oddsmith {
namespace {

bool has(const std::vector<Register>& registers, Register which) {
    return std::ranges::find(registers, which) != registers.end();
}

// Null unless the register is the position of a loop that has begun.
const LoopPosition* loop_of(Register which, const Machine& machine, const Program& program) {
    const auto loop = program.loop_positions.find(which);
    if (loop == program.loop_positions.end() || machine.registers[which] == Value()) return nullptr;
    return &loop->second;
}

// Where a variable's value lies, and the instance that holds it, if one does.
struct Whereabouts {
    Value* value;
    Object* holder = nullptr;
};

// Stops short at an instance that is not there yet.
Whereabouts locate(const ShownVariable& variable, Machine& machine) {
    Whereabouts found{&machine.registers[variable.which]};
    for (const std::uint32_t position : variable.path) {
        if (!found.value->is(Kind::instance)) break;
        found.holder = &found.value->object();
        found.value = &found.holder->items[position];
    }
    return found;
}

// A list that lies wholly face down is shown as the bag that it amounts to.
Value shown_form(Value value, Heap& heap) {
    const Value list = base_of(value);
    if (!list.is(Kind::list) || list.object().size == 0 ||
        !std::ranges::all_of(list.object().all(), is_face_down))
        return value;
    const std::optional<std::vector<Value>> contents = contents_of(list.object().all());
    if (!contents) return value;
    const Value pile = make_pile(heap, *contents, {}, false);
    return heap.make(Kind::bag, pile.object().all());
}

Kinds kinds_of(Value value) {
    if (value.is_none()) return may_be::none;
    if (value.is_infinite()) return may_be::infinite;
    if (!value.is_number()) return may_be::of(value.object().kind);
    if (sign_of(value) == 0) return may_be::zero;
    return sign_of(value) > 0 ? may_be::positive : may_be::negative;
}

// The code was optimized for the types that were inferred, so others must be refused.
void check_kind(Value given, const ValueForm& form, const std::string& what) {
    if (!given.is_unset() && (kinds_of(given) & form.kinds) == 0)
        throw InputError(fmt::format("{} is never {} in this game", what,
                                     given.is_number() ? brief(given) : type_name(given)));
}

Value with_parts_in_form(Value given, const ValueForm& form, const std::string& name,
                         Machine& machine);

// A list or a tuple may stand for the other, or for a named tuple.
Value part_in_form(Value given, const ValueForm& form, const std::string& name, Machine& machine) {
    const bool can_be_typed = given.is_object() ? given.object().kind < Kind::instance
                                                : given.is_number() || given.is_none();
    if (!can_be_typed) return given;
    Value made = with_parts_in_form(given, form, name, machine);
    if (form.kinds == 0 || (kinds_of(made) & form.kinds) != 0) return made;
    if (made.is(Kind::list) || made.is(Kind::tuple)) {
        Heap& heap = machine.heap;
        made = heap.make((form.kinds & may_be::list) != 0 ? Kind::list : Kind::tuple,
                         made.object().all());
        if (made.is(Kind::tuple) && (form.kinds & may_be::tuple) == 0 &&
            !form.named_tuple.is_none() && Descriptor(form.named_tuple).fields().size() == 1 &&
            Descriptor(form.named_tuple).labels().size() == made.object().size) {
            const Value whole = heap.make(Kind::instance, std::array{form.named_tuple, made});
            made = made.object().changes == Changes::in_play ? whole : machine.packer.freeze(whole);
        }
    }
    check_kind(made, form, "a part of " + name);
    return made;
}

Value with_parts_in_form(Value given, const ValueForm& form, const std::string& name,
                         Machine& machine) {
    if (form.parts.empty() || !given.is_object() || given.object().kind < Kind::tuple ||
        given.object().kind > Kind::bag)
        return given;
    Heap& heap = machine.heap;
    const Kind kind = given.object().kind;
    const Values old = kind >= Kind::set ? members_of(heap, given) : given.object().all();
    std::vector<Value> parts;
    for (const Value part : old)
        parts.push_back(part_in_form(part, form.parts[kind == Kind::dict ? parts.size() % 2 : 0],
                                     name, machine));
    if (std::ranges::equal(parts, old)) return given;
    const Value made = kind >= Kind::set ? make_sorted(heap, kind, parts) : heap.make(kind, parts);
    made.object().is_variant = given.object().is_variant;
    if (kind == Kind::dict) index_if_large(heap, made.object());
    return made;
}

// Gives what was typed the form that the variable has: a dict for a Counter means a Counter, a
// tuple for a named tuple means one of those, and a bag for a shuffled list lies face down.
Value in_form_of(Value before, Value given, Machine& machine) {
    Heap& heap = machine.heap;
    if (!given.is_object()) return given;
    heap.changes = Changes::in_play;
    if (has_habit(before, habit::has_base) && descriptor_of(before).role() != Role::member &&
        !given.is(Kind::instance)) {
        const Value whole = heap.make(Kind::instance, before.object().all());
        whole.object().items[1] = in_form_of(base_of(before), given, machine);
        return before.object().frozen ? machine.packer.freeze(whole) : whole;
    }
    if (before.is(Kind::list) && given.is(Kind::bag))
        return heap.make(Kind::list,
                         make_slots(heap, make_pile(heap, members_of(heap, given), {}, false),
                                    length_of(given)));
    const Value made = deep_copy(heap, given, false);
    if (before.is_object() && made.is(before.object().kind) && made != given)
        made.object().is_variant = before.object().is_variant;
    return before.is_object() && before.object().frozen ? machine.packer.freeze(made) : made;
}

Value position_of(Value item, const LoopPosition& loop, Machine& machine, const Program& program) {
    const Value collection = machine.registers[loop.collection];
    for (std::size_t i = 0; i < length_of(collection); ++i)
        if (equal(item_at(machine.heap, collection, i), item)) return Value::count(i + 1);
    throw InputError(
        fmt::format("{} is never {} here", program.register_names[loop.target], brief(item)),
        "it goes through " + brief(collection));
}

// Copies each frozen instance on the way to a field, so that the field can be changed.
void thaw_path(const ShownVariable& variable, Machine& machine, const Program& program) {
    Value* at = &machine.registers[variable.which];
    for (const std::uint32_t position : variable.path) {
        if (!at->is(Kind::instance)) return;
        if (at->object().frozen) {
            machine.heap.changes = program.instance_changes[descriptor_of(*at).tag()];
            *at = machine.heap.make(Kind::instance, at->object().all());
        }
        at->object().twin = 0;
        at = &at->object().items[position];
    }
}

// The loop's own variable stands for its position, if that is shown as one value.
auto target_among(const Place& place, const LoopPosition& loop) {
    return std::ranges::find_if(place.shown, [&](const ShownVariable& each) {
        return each.which == loop.target && each.path.empty();
    });
}

}  // namespace

std::vector<NamedValue> read_variables(const Place& place, Machine& machine,
                                       const Program& program) {
    std::vector<NamedValue> found;
    std::vector<Whereabouts> locations;
    for (const ShownVariable& each : place.shown) {
        const LoopPosition* loop = loop_of(each.which, machine, program);
        const Value held = *locations.emplace_back(locate(each, machine)).value;
        if (loop == nullptr || has(place.live, loop->target)) {
            found.push_back({each.name,
                             held,
                             has(place.scope, each.which),
                             loop != nullptr,
                             {},
                             each.is_hidden});
            continue;
        }
        const auto position = static_cast<std::size_t>(held.as_integer()) - 1;
        const Value item = item_at(machine.heap, machine.registers[loop->collection], position);
        found.push_back(
            {program.register_names[loop->target], item, has(place.scope, loop->target)});
    }
    // Marks duplicates, as when a function's argument is also the caller's variable.
    for (NamedValue& own : found) {
        const auto twin = std::ranges::find_if(found, [&](const NamedValue& other) {
            const Whereabouts mine = locations[&own - found.data()];
            const bool is_one_field = mine.holder != nullptr && !mine.holder->frozen &&
                                      mine.value == locations[&other - found.data()].value;
            const bool is_one_list =
                own.value.is_object() && own.value.object().changes == Changes::in_play;
            return other.value == own.value &&
                   (is_one_field || is_one_list || other.name == own.name) && !other.is_implied &&
                   (other.in_scope == own.in_scope ? &other < &own : other.in_scope);
        });
        if (twin == found.end() || own.is_implied) continue;
        own.is_implied = true;
        own.twin = twin - found.begin();
    }
    for (NamedValue& each : found) each.value = shown_form(each.value, machine.heap);
    return found;
}

void glance_at_variables(const Place& place, Machine& machine, std::vector<NamedValue>& into) {
    into.clear();
    for (const ShownVariable& each : place.shown) {
        const Value held = *locate(each, machine).value;
        const bool is_alias = held.is_object() && held.object().changes == Changes::in_play &&
                              std::ranges::count(into, held, &NamedValue::value) > 0;
        if (!is_alias) into.push_back({each.name, shown_form(held, machine.heap)});
    }
}

void write_variables(const Place& place, Values values, Machine& machine, const Program& program) {
    std::vector<Value> before;
    std::vector<bool> is_changed;
    for (const ShownVariable& each : place.shown) {
        const Value held = before.emplace_back(*locate(each, machine).value);
        is_changed.push_back(values[is_changed.size()] !=
                             machine.packer.freeze(shown_form(held, machine.heap)));
    }
    for (std::size_t i = 0; i < place.shown.size(); ++i) {
        const ShownVariable& variable = place.shown[i];
        if (const LoopPosition* loop = loop_of(variable.which, machine, program)) {
            const auto target = target_among(place, *loop);
            if (target != place.shown.end() || !has(place.live, loop->target))
                machine.registers[variable.which] = position_of(
                    values[target == place.shown.end() ? i : target - place.shown.begin()], *loop,
                    machine, program);
            continue;
        }
        if (!is_changed[i]) continue;
        machine.heap.changes = Changes::in_play;
        Value given = in_form_of(
            before[i], with_parts_in_form(values[i], variable.form, variable.name, machine),
            machine);
        check_kind(given, variable.form, variable.name);
        // Aliases of one list must remain aliases.
        for (std::size_t j = 0; j < i && before[i].is_object() && !before[i].object().frozen; ++j)
            if (before[j] == before[i] && values[j] == values[i])
                given = *locate(place.shown[j], machine).value;
        thaw_path(variable, machine, program);
        *locate(variable, machine).value = given;
    }
}

}  // namespace oddsmith
