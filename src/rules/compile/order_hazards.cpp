#include "rules/compile/order_hazards.hpp"

#include <algorithm>

#include "rules/compile/probing.hpp"
#include "rules/runtime/folds.hpp"

namespace oddsmith {
namespace {

constexpr Kinds any_number = may_be::number | may_be::infinite;
constexpr Kinds any_collection = may_be::container | may_be::string;
constexpr int deepest_ranked = 4;

bool is_within(Type type, Kinds kinds) { return (type.kinds & ~(kinds | may_be::face_down)) == 0; }

}  // namespace

bool OrderHazards::is_sure_search(Type collection, Type item) const {
    if (collection.may_be(may_be::string) && !is_within(item, may_be::string)) return false;
    const auto is_unhashable = [](Type each) {
        return each.may_be(may_be::changeable | may_be::instance);
    };
    return is_within(collection, any_collection) &&
           !(collection.may_be(may_be::dict | may_be::set | may_be::bag) &&
             std::ranges::any_of(types_.types_within(item), is_unhashable));
}

bool OrderHazards::fails_by_itself(const Operation& operation) const {
    if (operation.primitive == nullptr)
        return operation.opcode == Opcode::raise || operation.opcode == Opcode::check;
    if (operation.primitive->is(trait::safe) || operation.is("==")) return false;
    const std::vector<Register>& given = operation.arguments;
    if (given.empty() || operation.spread) return true;
    const Type first = types_.of(given[0]);
    const bool has_layout = is_within(first, may_be::tuple | may_be::string);
    if (operation.is("#index") && ir_.constant(given[1]).is_integer()) {
        const std::int64_t index = ir_.constant(given[1]).as_integer();
        return !has_layout || first.layout.shortest < (index < 0 ? -index : index + 1);
    }
    if (operation.is("#unpack")) {
        const std::int64_t count = ir_.constant(given[1]).as_integer();
        return !has_layout || first.layout.shortest < count ||
               (first.layout.longest > count && ir_.constant(given[2]) != Value::boolean(true));
    }
    if (operation.is("#in")) return !is_sure_search(types_.of(given[1]), first);
    if (operation.is(".count"))
        return first.may_be(may_be::dict | may_be::set) ||
               !is_sure_search(first, types_.of(given[1]));
    if (operation.is(".append")) return !is_within(first, may_be::list);
    if (operation.is("#iterable")) return !is_within(first, any_collection & ~may_be::set);
    if (operation.is("len") || operation.is("#members") || operation.is("#has_item"))
        return !is_within(first, any_collection);
    return Prober(ir_, types_).may_fail(operation);
}

bool OrderHazards::may_fail(const Operation& operation) const {
    std::set<std::uint32_t> met;
    for (std::vector pending{&operation}; !pending.empty();) {
        const Operation& next = *pending.back();
        pending.pop_back();
        if (fails_by_itself(next)) return true;
        for (const std::uint32_t callee : effects_.callees(next))
            if (met.insert(callee).second)
                for (const Operation& each : ir_.code)
                    if (each.routine == callee) pending.push_back(&each);
    }
    return false;
}

// The types that comparing two sequences may set against each other, position by position.
std::vector<Type> OrderHazards::parts_of(Type sequence) const {
    if (sequence.family == nothing) return {};
    const Type items = types_.items_of(sequence.family);
    if (sequence.may_be(may_be::changeable | may_be::range))
        return {items, types_.values_of(sequence.family)};
    std::vector<Type> parts;
    for (const Kinds kinds : sequence.layout.parts) {
        Type& part = parts.emplace_back(items);
        part.kinds &= kinds;
        if (!part.may_be(may_be::container)) part.family = nothing;
        if (!part.may_be(may_be::instance)) part.tags = 0;
    }
    return parts;
}

bool OrderHazards::may_tie(Type type, std::set<Family>& met) const {
    if (type.may_be(may_be::boolean) && type.may_be(may_be::numeral)) return true;
    if (type.family != nothing) {
        // Equal containers differ by what later becomes of each, and dicts by their order.
        if (type.may_be(may_be::dict) || (type.may_be(may_be::changeable) &&
                                          effects_.changes_of_class(type.family) != Changes::never))
            return true;
        if (!met.insert(type.family).second) return true;
        const auto ties = [&](Type part) { return may_tie(part, met); };
        if (std::ranges::any_of(parts_of(type), ties)) return true;
        met.erase(type.family);
    }
    const std::vector<Tag>& tags = types_.tags_of(type);
    return std::ranges::any_of(tags, [&](Tag tag) {
        const Descriptor own = ir_.descriptor(tag);
        if (own.has(habit::own_comparison)) return true;
        if (own.has(habit::has_base) && (tags.size() > 1 || type.kinds != may_be::instance))
            return true;
        if (!own.has(habit::by_value | habit::has_base) || own.role() == Role::member) return false;
        const bool is_seen_whole =
            own.fields().size() == (own.has(habit::has_base) ? 1 : own.compared().size());
        if (!is_seen_whole || !met.insert(tag).second) return true;
        for (std::size_t at = 1; at <= own.fields().size(); ++at)
            if (may_tie(types_.field_of(tag, at), met)) return true;
        met.erase(tag);
        return false;
    });
}

bool OrderHazards::may_tie(Type type) const {
    std::set<Family> met;
    return may_tie(type, met);
}

// Whether any two of its values can be compared.
bool OrderHazards::has_one_order(Type type, int depth) const {
    if (is_within(type, any_number) || is_within(type, may_be::string)) return true;
    return depth < deepest_ranked &&
           (is_within(type, may_be::tuple) || is_within(type, may_be::list)) &&
           std::ranges::all_of(
               parts_of(type), [&](Type part) { return has_one_order(part, depth + 1); });
}

// Values of different kinds fail to compare in every order, so only their parts need be alike.
bool OrderHazards::may_rank_by_order(Type type) const {
    return type.may_be(may_be::set | may_be::bag | may_be::dict | may_be::instance) ||
           may_tie(type) ||
           !std::ranges::all_of(parts_of(type), [&](Type part) { return has_one_order(part, 1); });
}

bool OrderHazards::may_object(const Operation& rehearsal) const {
    const auto verdict = std::ranges::find_if(ir_.code, [&](const Operation& each) {
        return each.routine == rehearsal.number && each.is("#is_orderless");
    });
    if (verdict == ir_.code.end() || ir_.is_constant(verdict->arguments[0])) return true;
    const auto fold = static_cast<Fold>(ir_.constant(verdict->arguments[1]).as_integer());
    const Type items = types_.items_of(types_.of(verdict->arguments[0]).family);
    // A fold that takes every item fails in any order, and only a handler can tell at which.
    return ((fold == Fold::tests || ir_.has_handlers()) && may_fail(rehearsal)) ||
           (fold == Fold::gathers && may_tie(items)) ||
           (fold == Fold::ranks && may_rank_by_order(items));
}

}  // namespace oddsmith
