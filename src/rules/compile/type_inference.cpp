#include "rules/compile/type_inference.hpp"

#include <algorithm>
#include <set>

#include "rules/compile/observing.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"

namespace oddsmith {
namespace {

using namespace may_be;

constexpr Kinds sequence = list | tuple;
constexpr int deepest_typed_constant = 8;

Kinds number_if(bool can_be_negative, bool can_be_positive) {
    return zero | numeral | (can_be_negative ? negative : 0) | (can_be_positive ? positive : 0);
}

Kinds sign_of_result(Typing typing, Type a, Type b) {
    const bool a_below = a.may_be(negative);
    const bool a_above = a.may_be(positive);
    const bool b_below = b.may_be(negative);
    const bool b_above = b.may_be(positive);
    switch (typing) {
    case Typing::add: return number_if(a_below || b_below, a_above || b_above);
    case Typing::subtract: return number_if(a_below || b_above, a_above || b_below);
    case Typing::remainder: return number_if(b_below, b_above);
    case Typing::bitwise:
        return number_if(a_below || b_below, true) | (a.kinds & b.kinds & boolean);
    default:
        return number_if((a_below && b_above) || (a_above && b_below),
                         (a_above && b_above) || (a_below && b_below));
    }
}

// Spares a long table of small numbers, or of tuples of them, from being typed entry by entry.
bool is_typed_alike(Value a, Value b) {
    const auto have_one_sign = [](Value x, Value y) {
        return x.is_integer() && y.is_integer() && sign_of(x) == sign_of(y);
    };
    return a == b || have_one_sign(a, b) ||
           (a.is(Kind::tuple) && b.is(Kind::tuple) &&
            std::ranges::equal(a.object().all(), b.object().all(), have_one_sign));
}

// Of the values of either type.
Layout layout_of_either(Type a, Type b) {
    if (!b.may_be(tuple | string)) return a.layout;
    if (!a.may_be(tuple | string)) return b.layout;
    Layout both{std::min(a.layout.shortest, b.layout.shortest),
                std::max(a.layout.longest, b.layout.longest), a.layout.parts};
    for (std::size_t i = 0; i < both.parts.size(); ++i) both.add_part(i, b.layout.parts[i]);
    return both;
}

Type string_of_length(std::size_t length) {
    return {.kinds = string, .layout = Layout::of_length(length)};
}

}  // namespace

Layout Layout::of_length(std::size_t length) {
    const auto capped = static_cast<std::uint8_t>(std::min<std::size_t>(length, any_length));
    return {capped, capped, {}};
}

Types::Types(const Ir& ir)
    : ir_(ir),
      registers_(ir.variables.size()),
      results_(ir.routines.size()),
      fields_(ir.instance_types.size()) {
    for (Tag tag = 0; tag < fields_.size(); ++tag) families_.push_back({tag, {}, {}});
    std::vector<bool> typed(registers_.size());
    for (const Operation& operation : ir.code) {
        for (const Register given : operation.arguments) {
            if (!ir.is_constant(given) || typed[given]) continue;
            typed[given] = true;
            constants_.clear();
            registers_[given] = of_value(ir.constant(given), ir.code.size() + given, 0);
        }
    }
    do {
        changed_ = false;
        for (site_ = 0; site_ < ir.code.size(); ++site_) visit(ir.code[site_]);
        if (!changed_) feed_hooks();
    } while (changed_);
}

// A hook may be given any built-in value, and any instance that a primitive looks at while it could
// call that hook.
void Types::feed_hooks() {
    if (std::ranges::count(ir_.hooks, nothing) == std::ssize(ir_.hooks)) return;
    site_ = ir_.code.size() + ir_.variables.size();
    for (const Operation& operation : ir_.code) {
        if (operation.primitive == nullptr) continue;
        Observed observed = observed_by(operation, ir_, *this);
        const std::vector<std::uint32_t> hooks = hooks_for(observed, ir_);
        observed.compared.merge(observed.printed);
        for (const std::uint32_t hook : hooks)
            for (const Register parameter : ir_.routines[hook].parameters)
                flow(parameter, joined(anything(), instances({observed.compared.begin(),
                                                              observed.compared.end()})));
    }
}

std::vector<Family> Types::classes_of(Type type) const {
    std::vector<Family> found = tags_of(type);
    if (type.family != nothing) found.push_back(root(type.family));
    return found;
}

std::vector<Family> Types::inside(Family family) const {
    std::vector<Type> held{items_of(family), values_of(family)};
    if (family < fields_.size()) {
        held = fields_[family];
        for (const Register saved : ir_.instance_types[family].registers) held.push_back(of(saved));
    }
    std::vector<Family> found;
    for (const Type type : held) std::ranges::copy(classes_of(type), std::back_inserter(found));
    return found;
}

void Types::visit(const Operation& operation) {
    const std::vector<Register>& given = operation.arguments;
    switch (operation.opcode) {
    case Opcode::move: flow(operation.to, of(given[0])); break;
    case Opcode::primitive: {
        const Type result = result_of(operation);
        pass_on_face_down(operation, result);
        flow(operation.to, result);
        break;
    }
    case Opcode::raise: raised_ = widened(raised_, of(given[0])); break;
    case Opcode::caught:
        flow(operation.to, joined(raised_, holding(made(tuple), {count | string})));
        break;
    case Opcode::pick:
    case Opcode::ask: flow(operation.to, item(of(given[0]))); break;
    case Opcode::accrue: flow(operation.to, {number}); break;
    case Opcode::know: flow(operation.to, {truth}); break;
    case Opcode::return_value:
        results_[operation.routine] = widened(results_[operation.routine], of(given[0]));
        break;
    case Opcode::call:
        for (std::size_t i = 0; i < given.size(); ++i)
            flow(ir_.routines[operation.number].parameters[i], of(given[i]));
        flow(operation.to, ir_.routines[operation.number].is_enumerated
                               ? holding(made(dict), results_[operation.number], {count})
                               : results_[operation.number]);
        break;
    default: break;
    }
}

Type Types::result_of(const Operation& operation) {
    const Primitive& primitive = *operation.primitive;
    std::vector<Type> given;
    for (const Register argument : operation.arguments) given.push_back(of(argument));
    const auto some = [&](Kinds kinds) {
        return std::ranges::any_of(given, [&](Type type) { return type.may_be(kinds); });
    };
    if (operation.spread) given.assign(2, item(given[0]));

    switch (primitive.typing) {
    case Typing::fixed:
        return primitive.kinds == list ? holding(made(list), {string}) : Type{primitive.kinds};
    case Typing::add:
    case Typing::subtract:
    case Typing::multiply:
    case Typing::divide:
    case Typing::remainder:
    case Typing::bitwise: return arithmetic(operation, given[0], given[1]);
    case Typing::negate:
        if (given[0].may_be(dict))
            return joined(container(primitive_named("Counter"), given), {number});
        return {
            static_cast<Kinds>((given[0].kinds & infinite) |
                               (primitive.kinds != 0 ? given[0].kinds & number
                                                     : number_if(some(positive), some(negative))))};
    case Typing::magnitude: return {static_cast<Kinds>(count | (given[0].kinds & infinite))};
    case Typing::same_sign:
        return {static_cast<Kinds>(number_if(some(negative | string | instance), true) |
                                   (some(string | infinite) ? primitive.kinds & infinite : 0))};
    case Typing::total:
        return {static_cast<Kinds>(number_if(item(given[0]).may_be(negative | instance), true) |
                                   (item(given[0]).kinds & infinite))};
    case Typing::least:
    case Typing::greatest: return extreme(operation, given);
    case Typing::range: return holding(made(range), {number_if(some(negative), true)});
    case Typing::same:
        return given[0].may_be(set | bag | dict) ? joined(given[0], {primitive.kinds}) : given[0];
    case Typing::first: return {given[0].kinds, given[0].family, given[0].tags};
    case Typing::element:
        return joined(joined(element(given[0]), {primitive.kinds}),
                      given.size() > 2 ? given[2] : Type());
    case Typing::yielded: return item(given[0]);
    case Typing::copy: return joined(container(primitive_named(".copy"), given), copied(given[0]));
    case Typing::deep_copy: {
        constants_.clear();
        if (ir_.is_constant(operation.arguments[0]))
            return of_value(ir_.constant(operation.arguments[0]), site_, 0);
        Type all = anything();
        for (const Type inner : types_within(given[0]))
            all = joined(all, instances(tags_of(inner)));
        return holding(all, all, all);
    }
    case Typing::construct:
    case Typing::field:
    case Typing::store_field:
    case Typing::narrow:
    case Typing::exclude: return of_instances(operation, given);
    case Typing::bind: return holding(made(tuple), joined(item(given[1]), value(given[2])));
    case Typing::deal: return holding(holding(made(list), item(given[0])), {face_down});
    case Typing::store_late: holding(holding(given[0], item(given[1])), {face_down}); return {none};
    case Typing::within: {
        Type found{none};
        for (const Type inner : types_within(given[0]))
            if (inner.family != nothing && items_of(inner.family).may_be(face_down))
                found = joined(found, item(inner));
        return found;
    }
    case Typing::store:
    case Typing::store_all:
    case Typing::store_at:
    case Typing::store_counts:
    case Typing::store_pairs: return store(primitive, given);
    default: {
        Type result = container(primitive, given);
        if (operation.spread) result.layout = {};
        return result;
    }
    }
}

Type Types::extreme(const Operation& operation, const std::vector<Type>& given) {
    if (given.size() == 1) return item(given[0]);
    Type result = operation.spread ? item(given[0]) : Type();
    for (const Type type : given) result = joined(result, type);
    // The greatest is negative only if all are, and the least positive only if all are.
    const Kinds sign = operation.primitive->typing == Typing::least ? positive : negative;
    if (!operation.spread &&
        !std::ranges::all_of(given, [&](Type type) { return type.may_be(sign); }))
        result.kinds &= ~sign;
    return result;
}

Type Types::of_instances(const Operation& operation, const std::vector<Type>& given) {
    const Typing typing = operation.primitive->typing;
    if (typing == Typing::construct) {
        const Tag tag = Descriptor(ir_.constant(operation.arguments[0])).tag();
        for (std::size_t i = 1; i < given.size(); ++i) store_field(tag, i, given[i]);
        return instances({tag});
    }
    const Value detail = ir_.constant(operation.arguments[1]);
    std::vector<Tag> tags = tags_of(given[0]);
    if (typing == Typing::narrow || typing == Typing::exclude) {
        std::erase_if(tags, [&](Tag tag) {
            return (std::ranges::count(detail.object().all(), Value::count(tag)) > 0) !=
                   (typing == Typing::narrow);
        });
        const Type plain{given[0].kinds & ~instance, given[0].family, 0, given[0].layout};
        return joined(instances(std::move(tags)), typing == Typing::narrow ? Type() : plain);
    }
    const auto position = static_cast<std::size_t>(detail.as_integer());
    Type result;
    for (const Tag tag : tags) {
        if (typing == Typing::store_field) store_field(tag, position, given[2]);
        if (typing == Typing::field) result = joined(result, field_of(tag, position));
    }
    return result;
}

// `item` leaves out that an item may be face down, since most primitives need it turned up first.
// Those that only move items pass that on.
void Types::pass_on_face_down(const Operation& operation, Type result) {
    const Typing typing = operation.primitive->typing;
    if (typing != Typing::collect && typing != Typing::copy && typing != Typing::add &&
        typing != Typing::multiply && typing != Typing::store_all)
        return;
    for (std::size_t i = 0; i < operation.arguments.size(); ++i) {
        const Family source = of(operation.arguments[i]).family;
        if (source != nothing && items_of(source).may_be(face_down) &&
            operation.primitive->inspection_of(i) <= Inspection::shape)
            holding(typing == Typing::store_all ? of(operation.arguments[0]) : result, {face_down});
    }
}

// What copy() gives back as it is, or with the same tag.
Type Types::copied(Type original) {
    const bool is_kept = original.may_be(tuple | range);
    return {static_cast<Kinds>(original.kinds & ~changeable), is_kept ? original.family : nothing,
            original.tags};
}

std::vector<Type> Types::types_within(Type outer) const {
    std::vector<Type> found{settled(outer)};
    std::set<Family> met;
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const Family family : classes_of(found[i])) {
            if (!met.insert(family).second) continue;
            found.insert(found.end(), {items_of(family), values_of(family)});
            for (std::size_t at = 0; family < fields_.size() && at < fields_[family].size(); ++at)
                found.push_back(field_of(family, at));
        }
    }
    return found;
}

Type Types::arithmetic(const Operation& operation, Type a, Type b) {
    const Typing typing = operation.primitive->typing;
    Kinds kinds = 0;
    if (typing == Typing::add) kinds = a.kinds & b.kinds & (sequence | string | dict);
    if (typing == Typing::multiply) kinds = (a.kinds | b.kinds) & (sequence | string);
    if (typing == Typing::subtract || typing == Typing::bitwise)
        kinds = a.kinds & b.kinds & (set | dict);
    if (typing == Typing::remainder) kinds = a.kinds & string;
    Type result{static_cast<Kinds>(kinds | ((a.kinds | b.kinds) & infinite))};
    if (typing == Typing::add && kinds == string)
        result.layout = {Layout::of_length(a.layout.shortest + b.layout.shortest).shortest,
                         Layout::any_length,
                         {}};
    if (result.may_be(may_be::container))
        result = holding(made(kinds), joined(item(a), item(b)), joined(value(a), value(b)));
    // The difference of two Counters can be positive where neither is.
    if (result.may_be(dict) && typing == Typing::subtract) holding(result, {}, {count});
    if (operation.in_place && a.may_be(changeable))
        result = joined(result, holding(a, item(b), value(b)));
    if (a.may_be(zero) && b.may_be(zero)) result.kinds |= sign_of_result(typing, a, b);
    return result;
}

Type Types::container(const Primitive& primitive, const std::vector<Type>& given) {
    const Kinds kinds = primitive.kinds;
    switch (primitive.typing) {
    case Typing::pack:
    case Typing::pack_pairs: {
        const bool has_pairs = primitive.typing == Typing::pack_pairs;
        Type result = made(has_pairs ? dict : kinds);
        result.layout = Layout::of_length(given.size());
        for (std::size_t i = 0; i < given.size(); ++i) {
            has_pairs&& i % 2 == 1 ? holding(result, {}, given[i]) : holding(result, given[i]);
            result.layout.add_part(i, given[i].kinds);
        }
        return result;
    }
    case Typing::collect:
        return holding(made(kinds != 0 ? kinds : given[0].kinds & (may_be::container | string)),
                       item(given[0]), kinds != 0 ? Type() : value(given[0]));
    case Typing::mingle: {
        const Type result = made(kinds);
        for (const Type type : given) holding(result, item(type));
        return result;
    }
    case Typing::flatten: return holding(made(tuple), item(item(given[0])));
    case Typing::tally:
        return holding(made(dict), item(given[0]), joined(value(given[0]), {count}));
    case Typing::from_keys: return holding(made(dict), item(given[0]), joined(given[1], {none}));
    case Typing::values: return holding(made(tuple), value(given[0]));
    case Typing::nested:
        return holding(made(kinds != 0 ? kinds : tuple), holding(made(tuple, 1), contents(given)));
    case Typing::joint: return holding(made(tuple), holding(made(tuple, 1), item(item(given[0]))));
    case Typing::throws: return holding(made(dict), holding(made(tuple, 1), {count}), {count});
    case Typing::seen: return holding(made(list), item(item(given[0])));
    case Typing::numbers: {
        const Type held{(kinds & count) != 0 ? count : number};
        return holding(made(kinds & may_be::container), (kinds & boolean) != 0 ? Type{truth} : held,
                       held);
    }
    default: {
        const Type result = made(dict);
        store(primitive, {result, given[0]});
        return result;
    }
    }
}

Type Types::store(const Primitive& primitive, const std::vector<Type>& given) {
    const Type target = given[0];
    const Type last = given.back();
    if (primitive.typing == Typing::store) {
        holding(target, last);
    } else if (primitive.typing == Typing::store_all) {
        holding(target, item(last));
    } else if (primitive.typing == Typing::store_at) {
        if (target.may_be(list)) holding(target, last);
        if (target.may_be(dict))
            holding(target, given[1],
                    last.kinds == 0 && primitive.name.starts_with('.') ? Type{none} : last);
        if (primitive.name.starts_with('.')) return element(target);
    } else {
        // The target may be a Counter.
        if (primitive.kinds != 0 && target.may_be(dict))
            holding(target, item(last), {primitive.kinds});
        if (primitive.typing == Typing::store_counts) return {none};
        if (target.may_be(set) || last.may_be(dict)) holding(target, item(last), value(last));
        if (target.may_be(dict) && last.may_be(sequence | set | bag))
            holding(target, item(item(last)), item(item(last)));
    }
    return {none};
}

// What tuples made from the arguments' items may hold. That includes numbers, for enumerate(),
// which are negative only if its start may be.
Type Types::contents(const std::vector<Type>& given) {
    Type all{count};
    for (const Type type : given)
        all = joined(joined(all, {static_cast<Kinds>(type.kinds & negative)}),
                     joined(item(type), value(type)));
    return all;
}

Type Types::of_value(Value constant, std::uint64_t site, int depth) {
    if (constant.is_boolean()) return {is_true(constant) ? truth : zero | boolean};
    if (constant.is_number()) return {number_if(sign_of(constant) < 0, sign_of(constant) > 0)};
    if (constant.is_infinite())
        return {static_cast<Kinds>(infinite | zero |
                                   (constant == Value::infinity(1) ? positive : negative))};
    if (!constant.is_object())
        return {constant.is_none() || constant == Value::not_implemented() ? none : Kinds{0}};
    const Object& object = constant.object();
    if (object.kind == Kind::string) return string_of_length(object.size);
    // All that lies deeper shares one family. A constant may share its parts many times over.
    depth = std::min(depth, deepest_typed_constant);
    const auto [entry, is_new] = constants_.try_emplace({&object, depth});
    if (!is_new) return entry->second;
    if (object.kind == Kind::instance) {
        const Tag tag = descriptor_of(constant).tag();
        for (std::size_t i = 1; i < object.size; ++i)
            store_field(tag, i,
                        of_value(object.items[i], site + ((tag * 64ULL + i) << 32), depth + 1));
        return entry->second = instances({tag});
    }
    Type result = entry->second = fresh(may_be::of(object.kind), site, depth);
    if (object.kind == Kind::range) {
        const Range counted = range_in(object);
        return holding(result,
                       {number_if(std::min(counted.start, counted.at(counted.length - 1)) < 0 &&
                                      counted.length > 0,
                                  true)});
    }
    if (is_counter(constant)) holding(result, {}, {zero | numeral});
    result.layout = Layout::of_length(object.size);
    const std::size_t typed_anyway = result.layout.parts.size() + 1;
    for (std::size_t i = 0; i < object.size; ++i) {
        if (i >= typed_anyway && is_typed_alike(object.items[i], object.items[i - 2])) continue;
        const Type held = of_value(object.items[i], site, depth + 1);
        object.kind == Kind::dict&& i % 2 == 1 ? holding(result, {}, held) : holding(result, held);
        result.layout.add_part(i, held.kinds);
    }
    return entry->second = result;
}

Family Types::root(Family family) const {
    while (families_[family].parent != family)
        family = families_[family].parent = families_[families_[family].parent].parent;
    return family;
}

// The least upper bound. As a side effect, it unifies the two families and their contents.
Type Types::joined(Type a, Type b) {
    const Kinds kinds = a.kinds | b.kinds;
    const std::uint32_t tags = united(a.tags, b.tags);
    const Layout layout = layout_of_either(a, b);
    if (a.family == nothing || b.family == nothing)
        return {kinds, std::min(a.family, b.family), tags, layout};
    const Family kept = root(a.family);
    const Family merged = root(b.family);
    if (kept != merged) {
        changed_ = true;
        families_[merged].parent = kept;
        holding(a, families_[merged].item, families_[merged].value);
    }
    return {kinds, kept, tags, layout};
}

std::uint32_t Types::number_of(std::vector<Tag> tags) {
    const auto [entry, is_new] =
        tag_set_numbers_.try_emplace(tags, static_cast<std::uint32_t>(tag_sets_.size()));
    if (is_new) tag_sets_.push_back(std::move(tags));
    return entry->second;
}

std::uint32_t Types::united(std::uint32_t a, std::uint32_t b) {
    if (a == b || a == 0 || b == 0) return std::max(a, b);
    const auto [entry, is_new] = unions_.try_emplace({a, b});
    if (!is_new) return entry->second;
    std::vector<Tag> both;
    std::ranges::set_union(tag_sets_[a], tag_sets_[b], std::back_inserter(both));
    return entry->second = number_of(std::move(both));
}

Type Types::instances(std::vector<Tag> tags) {
    return tags.empty() ? Type() : Type{instance, nothing, number_of(std::move(tags))};
}

void Types::store_field(Tag tag, std::size_t position, Type more) {
    if (fields_[tag].size() <= position) fields_[tag].resize(position + 1);
    fields_[tag][position] = widened(fields_[tag][position], more);
}

Type Types::widened(Type old, Type more) {
    const Type wider = joined(old, more);
    changed_ = changed_ || wider.kinds != old.kinds || wider.tags != old.tags ||
               wider.layout != old.layout || (old.family == nothing && wider.family != nothing);
    return wider;
}

// Each allocation site has one family for each `part` of what it makes.
Type Types::fresh(Kinds kinds, std::uint64_t site, int part) {
    if ((kinds & may_be::container) == 0) return {kinds};
    const auto [entry, is_new] =
        made_.try_emplace({site, part}, static_cast<Family>(families_.size()));
    if (is_new) families_.push_back({entry->second, {}, {}});
    return {kinds, entry->second};
}

Type Types::anything() {
    const Type all = fresh(may_be::anything, site_, -1);
    return holding(all, all, all);
}

// Merging can move a class's root, so each slot is looked up again before it is written.
Type Types::holding(Type container, Type item, Type value) {
    if (container.family == nothing) return container;
    for (const auto& [slot, more] :
         {std::pair{&Contents::item, item}, std::pair{&Contents::value, value}}) {
        const Type wider = widened(families_[root(container.family)].*slot, more);
        Type& now = families_[root(container.family)].*slot;
        now = {static_cast<Kinds>(now.kinds | wider.kinds), std::min(now.family, wider.family),
               united(now.tags, wider.tags), layout_of_either(now, wider)};
    }
    return container;
}

// Within a collection, an instance of a class derived from a built-in can stand for its base.
Type Types::with_bases(Type type) {
    for (const Tag tag : tags_of(type))
        if (ir_.descriptor(tag).has(habit::has_base)) type = joined(type, field_of(tag, 1));
    return type;
}

Type Types::item(Type container) {
    container = with_bases(container);
    Type yielded = container.family == nothing ? Type() : items_of(container.family);
    yielded.kinds &= ~face_down;
    return container.may_be(string) ? joined(yielded, string_of_length(1)) : yielded;
}

Type Types::value(Type container) {
    return container.may_be(dict) ? values_of(container.family) : Type();
}

Type Types::element(Type container) {
    return joined(container.may_be(sequence | range | string | set) ? item(container) : Type(),
                  value(container));
}

}  // namespace oddsmith
