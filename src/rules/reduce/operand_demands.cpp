// What each operation needs of its operands; see demands.hpp.
#include <algorithm>

#include "rules/compile/order_hazards.hpp"
#include "rules/reduce/demands.hpp"
#include "rules/runtime/comparing.hpp"

namespace oddsmith {
namespace {

constexpr Kinds sequences = may_be::list | may_be::tuple | may_be::range;
constexpr Kinds keyed = may_be::dict | may_be::set | may_be::bag;
constexpr std::int64_t longest_part = 1000;

Demand everything(Address blame) { return {.order = true, .blame = blame}; }
Demand each_item() { return {{.multiset = true}}; }

// For a use that keeps the order of the items, and may do anything to each.
Demand coarse(const Demand& result, Address at) {
    return result.is_positional() ? everything(result.blame == nothing ? at : result.blame)
                                  : each_item();
}

std::optional<std::int64_t> small_integer(Value value) {
    return value.is_integer() && std::abs(value.as_integer()) <= longest_part
               ? std::optional(value.as_integer())
               : std::nullopt;
}

// Text, or a row of numbers and text. A summary pads with the letter of code 0, so that is in none.
bool is_pattern(Value value, bool is_item = false) {
    if (value.is(Kind::string)) return std::ranges::count(value.object().all(), Value()) == 0;
    if (is_item) return value.is_number();
    return value.is_array() && std::ranges::all_of(value.object().all(), [](Value item) {
               return is_pattern(item, true);
           });
}

Demand from_cursor(Reducer& reducer, Register index, Address at) {
    const Ir& ir = reducer.ir;
    const auto ring = ring_offset_of(reducer, index, at);
    const auto [cursor, offset] =
        ring.value_or(offset_of(ir, index, at, &reducer.analysis().types));
    if (ir.is_constant(cursor) || ir.variables[cursor].routine != main_routine ||
        ir.code[at].routine != main_routine || offset < -longest_part ||
        (ring && (offset > longest_part || ir.code[at].is("#slice"))))
        return everything(at);
    Demand demand{{.length = Summary::all},
                  false,
                  cursor,
                  static_cast<std::uint32_t>(std::max<std::int64_t>(0, -offset)),
                  at};
    demand.wraps = ring ? static_cast<std::uint32_t>(offset) : 0;
    return demand;
}

// For what is added at the end of a sequence.
Demand as_tail(Demand whole, Address at) {
    whole.skipped = 0;
    whole.read_endings_whole();
    return whole.cursor != nothing || whole.has_substrings ? everything(at) : whole;
}

}  // namespace

Type Demands::items_of(Register which) const {
    const Type type = facts_.types.of(which);
    Type items = type.family == nothing ? Type() : facts_.types.items_of(type.family);
    items.kinds = (items.kinds & ~may_be::face_down) | (type.kinds & may_be::string);
    return items;
}

// A copy into another kind of collection.
Demand Demands::carried_over(Address address, Register source, const Demand& result) const {
    const Kinds kinds = facts_.types.of(source).kinds;
    if ((kinds & may_be::string) != 0 &&
        (facts_.types.of(ir_.code[address].to == nothing ? source : ir_.code[address].to).kinds &
         may_be::string) == 0)
        return everything(address);
    return (kinds & keyed) != 0 ? coarse(result, address) : result;
}

// Numbers or strings can be ranked with no fault and no tie that matters.
Demand Demands::of_fold(Address address, const Demand& if_plain) const {
    const Type items = items_of(ir_.code[address].arguments[0]);
    if (items.tags != 0 || items.may_be(may_be::changeable)) return everything(address);
    const bool is_plain =
        is_only(items, may_be::number) || (is_only(items, may_be::string) && !if_plain.sum);
    return is_plain && is_only(facts_.types.of(ir_.code[address].arguments[0]), sequences)
               ? if_plain
               : each_item();
}

Demand Demands::once_sorted(Address address, Demand sorted) const {
    const Register reverse = ir_.code[address].arguments[1];
    if (sorted.order || sorted.joins || sorted.cursor != nothing || !ir_.is_constant(reverse))
        return of_fold(address, each_item());
    sorted.skipped = 0;
    sorted.read_endings_whole();
    if (!ir_.constant(reverse).is_unset() && is_true(ir_.constant(reverse)))
        std::swap(sorted.prefix, sorted.suffix);
    sorted.bottom = std::max(sorted.bottom, std::exchange(sorted.prefix, 0));
    sorted.top = std::max(
        {sorted.top, std::exchange(sorted.suffix, 0), sorted.bottom == 0 && !sorted.sum ? 1U : 0U});
    return of_fold(address, sorted);
}

Demand Demands::of_length(Address address) const {
    const Register length = ir_.code[address].to;
    std::int64_t most = 0;
    for (const Address reader : readers_[length]) {
        const Operation& test = ir_.code[reader];
        std::optional<std::int64_t> limit =
            test.opcode == Opcode::branch ? std::optional<std::int64_t>(0) : std::nullopt;
        if (is_any_of(test, {"<", "<=", "=="}))
            limit =
                small_integer(ir_.constant(test.arguments[test.arguments[0] == length ? 1 : 0]));
        if (!limit) return {{.length = Summary::all}};
        most = std::max(most, *limit + 1);
    }
    return {{.length = static_cast<std::uint32_t>(most)}};
}

// Whether it can tell no more than which items there are.
bool Demands::only_searches(const CommutativeLoop& loop) const {
    const Type items = items_of(ir_.code[loop.head].arguments[0]);
    return loop.is_idempotent && of_fold(loop.head, {{.members = true}}).members &&
           !OrderHazards(ir_, facts_.types, facts_.effects).may_tie(items);
}

Demand Demands::of_loop(Address address) const {
    const Operation& read = ir_.code[address];
    if (const auto loop = loops_.find(address); loop != loops_.end()) {
        if (searches_.contains(loop->second.head)) return {{.members = true}};
        Demand demand = each_item();
        for (const Register sink : loop->second.sinks)
            demand.add(coarse(on_aliases(loop->second.exit, sink), address));
        for (const Register sink : loop->second.own_sinks)
            demand.add(coarse(at(loop->second.exit, sink), address));
        return demand;
    }
    return facts_.types.of(read.arguments[0]).may_be(keyed)
               ? everything(address)
               : from_cursor(reducer_, read.arguments[1], address);
}

Demand Demands::of_index(Address address) const {
    const Operation& operation = ir_.code[address];
    const Type type = facts_.types.of(operation.arguments[0]);
    if (!type.may_be(sequences | may_be::string)) return each_item();
    const std::optional<std::int64_t> index = small_integer(ir_.constant(operation.arguments[1]));
    if (type.may_be(keyed) || (index && operation.is("#set_item"))) return everything(address);
    if (!index) return from_cursor(reducer_, operation.arguments[1], address);
    return {*index < 0 ? Summary{.suffix = static_cast<std::uint32_t>(-*index)}
                       : Summary{.prefix = static_cast<std::uint32_t>(*index + 1),
                                 .skipped = static_cast<std::uint32_t>(*index)},
            false, nothing, 0, address};
}

// For the last few items, if they are only compared with constants of as many.
std::optional<Demand> Demands::of_ending(Address slice, std::int64_t size) const {
    const Register part = ir_.code[slice].to;
    const Type whole = facts_.types.of(ir_.code[slice].arguments[0]);
    const bool is_text = is_only(whole, may_be::string);
    Demand demand{.blame = slice};
    for (const Address reader : readers_[part]) {
        const Operation& test = ir_.code[reader];
        if (!test.is("==") || !facts_.effects.callees(test).empty()) return std::nullopt;
        const Value pattern = ir_.constant(test.arguments[test.arguments[0] == part ? 1 : 0]);
        if (!is_pattern(pattern) || pattern.object().size != size ||
            pattern.is(Kind::string) != is_text)
            return std::nullopt;
        demand.add({{.endings = {pattern}}});
    }
    const bool is_row =
        is_only(whole, may_be::list | may_be::tuple) &&
        is_only(items_of(ir_.code[slice].arguments[0]), may_be::number | may_be::string);
    return (is_text || is_row) && !demand.endings.empty() ? std::optional(demand) : std::nullopt;
}

Demand Demands::of_slice(Address address, const Demand& result) const {
    const std::vector<Register>& given = ir_.code[address].arguments;
    const auto is_open = [&](std::size_t i) { return ir_.constant(given[i]).is_none(); };
    const std::optional<std::int64_t> start =
        is_open(1) ? 0 : small_integer(ir_.constant(given[1]));
    const std::optional<std::int64_t> stop = small_integer(ir_.constant(given[2]));
    if (start == 0 && is_open(2) &&
        (is_open(3) ||
         (is_open(1) && ir_.constant(given[3]) == Value::integer(-1) && !result.is_positional())))
        return result;
    if (!is_open(3)) return everything(address);
    if (start && *start < 0 && is_open(2))
        if (std::optional<Demand> ending = of_ending(address, -*start)) return *ending;
    if (start && *start < 0 && (is_open(2) || (stop && *stop < 0)))
        return {{.suffix = static_cast<std::uint32_t>(-*start)}, false, nothing, 0, address};
    if (start >= 0 && stop >= 0)
        return {{.prefix = static_cast<std::uint32_t>(*stop)}, false, nothing, 0, address};
    if (start != 0 || result.is_positional()) return from_cursor(reducer_, given[1], address);
    Demand so_far = from_cursor(reducer_, given[2], address);
    so_far.reads_past = !so_far.order;
    return so_far;
}

// For `in` and count().
Demand Demands::of_search(Address address, Register collection, Register item) const {
    const bool counts = ir_.code[address].is(".count");
    const Type type = facts_.types.of(collection);
    const Value wanted = ir_.constant(item);
    Demand demand;
    (counts ? demand.counted : demand.sought).push_back(wanted);
    if (type.may_be(may_be::string)) {
        demand.has_substrings = !wanted.is(Kind::string) || wanted.object().size != 1;
        demand.blame = address;
        return wanted.is(Kind::string) && !(counts && demand.has_substrings) ? demand
                                                                             : everything(address);
    }
    if (items_of(collection).tags != 0 || facts_.types.of(item).tags != 0)
        return everything(address);
    // Joining a list would turn a longer item into a substring.
    if (ir_.is_constant(item) &&
        (wanted.is_number() || (wanted.is(Kind::string) && wanted.object().size == 1)))
        return demand;
    const Family inner = items_of(collection).family;
    if (wanted.is(Kind::tuple) && std::ranges::all_of(wanted.object().all(), &Value::is_number) &&
        inner != nothing && is_only(facts_.types.items_of(inner), may_be::number))
        return demand;
    return counts ? each_item() : Demand{{.members = true}};
}

Demand Demands::of_first(Address address, const Demand& result) const {
    const Operation& operation = ir_.code[address];
    const Register first = operation.arguments[0];
    const Type type = facts_.types.of(first);
    const auto is = [&](std::initializer_list<std::string_view> names) {
        return is_any_of(operation, names);
    };
    const OrderHazards hazards(ir_, facts_.types, facts_.effects);
    if (is({"max", "min"}) ? hazards.may_rank_by_order(items_of(first))
                           : is({"sorted", ".sort", "set", "frozenset", "bag", ".remove", "Counter",
                                 "dict.fromkeys"}) &&
                                 type.may_be(sequences) && hazards.may_tie(items_of(first)))
        return everything(address);
    if (is({"#contents", "#is_orderless"})) return each_item();
    if (is({"#as", "#except", "#check_found", ".copy", "copy", "#dict_to_loop_over", "#settled",
            "#pool_site", "#summary", "#summarise", "#unread"}))
        return result;
    if (is({"list", "tuple", "#members", "#iterable", "_in_any_order", "+"}))
        return carried_over(address, first, result);
    if (is({"#first_position", "#holds_face_down", "#first_face_down", "#is", "#is_a",
            "#is_of_type", ".append", "#append_late", ".extend", ".clear"}))
        return {};
    if (is({"#unarynot", "bool"})) return {{.length = 1}};
    if (is({"#not_empty"})) return coarse(result, address);
    if (is({"len"})) return of_length(address);
    if (is({"#has_item"})) return {{.length = searches_.contains(address) ? 1 : Summary::all}};
    if (is({"#item_at", "#value_at"})) return of_loop(address);
    if (at_random_.contains(address)) return each_item();
    if (is({"#index", "#set_item"})) return of_index(address);
    if (is({"#slice"})) return of_slice(address, result);
    if (is({".count"})) return of_search(address, first, operation.arguments[1]);
    if (is({"sum"})) return of_fold(address, {{.sum = true}});
    if (is({"max", "min"}) && operation.arguments.size() == 1)
        return of_fold(address, {is({"max"}) ? Summary{.top = 1} : Summary{.bottom = 1}});
    if (is({"set", "frozenset", "any", "all"})) return of_fold(address, {{.members = true}});
    if (is({"prod", "bag", ".remove"})) return of_fold(address, each_item());
    if (is({"sorted"})) return once_sorted(address, result);
    if (is({".sort"})) return of_fold(address, {{.top = 1}});
    if (is({"#look_alikes"})) return coarse(result, address);
    if (is({"_deal", "#bag_to_draw_from", ".get", ".setdefault", ".total", ".add", ".discard"}))
        return each_item();
    if (is({"Counter", "dict", "dict.fromkeys", ".keys", ".values", ".items", ".elements"}))
        return type.may_be(sequences) && is({"dict"}) ? everything(address)
                                                      : coarse(result, address);
    if (is({".pop", "#delete", ".update", ".subtract", "==", "-", "&", "|", "^"}) &&
        is_only(type, keyed) && !(type.may_be(may_be::set) && is({".pop"})))
        return coarse(result, address);
    const Value part =
        is({".startswith", ".endswith"}) ? ir_.constant(operation.arguments[1]) : Value::none();
    Demand demand{.blame = address};
    for (const Value each : part.is(Kind::tuple) ? part.object().all() : Values(&part, 1)) {
        if (!each.is(Kind::string) || !is_pattern(each)) return everything(address);
        demand.add({is({".endswith"}) ? Summary{.endings = {each}}
                                      : Summary{.prefix = each.object().size}});
    }
    return demand;
}

std::vector<Demand> Demands::of_operands(Address address) const {
    const Operation& operation = ir_.code[address];
    const std::vector<Register>& given = operation.arguments;

    Demand result = of_result(address);
    std::vector<Demand> needed(given.size(), everything(address));
    if (given.empty() || operation.spread) return needed;
    if (operation.is("#forget")) return std::vector<Demand>(given.size());
    switch (operation.opcode) {
    case Opcode::move: return {result};
    case Opcode::return_value: return {results_[operation.routine]};
    case Opcode::branch:
    case Opcode::require: return {{{.length = 1}}};
    case Opcode::call:
    case Opcode::check:
    case Opcode::restore: return std::vector<Demand>(given.size());
    case Opcode::stop:
        return std::vector<Demand>(given.size(), {.order = reducer_.options.keeps_watched_whole});
    case Opcode::ask:
        // Two compilations of a game with choices must list their outcomes alike.
        if (!reducer_.has_observers) needed[0] = each_item();
        return needed;
    case Opcode::primitive: break;
    default: return needed;
    }
    if (operation.in_place || operation.is(".extend"))
        result.add(on_aliases(state_after(address), address, given[0]));
    needed[0] = of_first(address, result);
    if (is_any_of(operation, {"+", ".extend"}))
        needed[1] = carried_over(address, given[1], as_tail(result, address));
    if (is_any_of(operation, {"==", "-", "&", "|", "^"}) &&
        is_only(facts_.types.of(given[1]), keyed))
        needed[1] = coarse(result, address);
    if (operation.is("#append_late")) needed[1] = each_item();
    if (operation.is("#in")) needed[1] = of_search(address, given[1], given[0]);
    if (operation.is(".join") && ir_.constant(given[0]).is(Kind::string) &&
        ir_.constant(given[0]).object().size == 0 && result.cursor == nothing &&
        is_only(facts_.types.of(given[1]), sequences)) {
        needed[1] = result;
        needed[1].skipped = 0;
        needed[1].add({{.joins = true}});
    }
    return needed;
}

}  // namespace oddsmith
