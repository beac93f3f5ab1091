// Look-alikes: outcomes that pass and fail the same tests are one outcome. If all that is ever
// asked of a card is whether it is an ace, the deck has two kinds of card.

#include <algorithm>
#include <array>

#include "rules/primitives/look_alikes.hpp"
#include "rules/reduce/reductions.hpp"
#include "rules/reduce/sorts.hpp"
#include "rules/runtime/collections.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t most_outcomes = 10'000;
constexpr std::size_t most_tests = 200;

using ShapeId = std::uint32_t;
// Nothing, if the value may be told from every other.
using Tests = std::optional<std::vector<Value>>;

class TestFinder {
public:
    explicit TestFinder(Reducer& reducer)
        : reducer_(reducer),
          ir_(reducer.ir),
          facts_(reducer.analysis()),
          demands_(reducer.demands()),
          sorts_(infer_sorts(reducer, demands_)),
          readers_(ir_.variables.size()) {
        for (Address at = 0; at < ir_.code.size(); ++at)
            for (const Register each : ir_.code[at].arguments) readers_[each].push_back(at);
        for (const Sorts::Use& use : sorts_.uses) used_.emplace(use.at, use.shape);
        for (const Sorts::Use& use : sorts_.comparisons) compared_.insert(use.at);
        for (Register each = 0; each < ir_.variables.size(); ++each)
            if (!ir_.is_constant(each))
                for (const ShapeId shape : sorts_.held_by(each, facts_.effects))
                    holders_[shape].push_back(each);
    }

    // As a plan for `look_alikes`, or None.
    Value plan_for(const Operation& draw) {
        const ShapeId made = sorts_.of_register[draw.to];
        const ShapeId shape = draw.opcode == Opcode::ask ? made : sorts_.layout.shapes[made].item;
        if (shape == LabelShapes::absent) return Value::none();
        const auto [entry, is_new] = plans_.try_emplace(shape);
        if (is_new) entry->second = encoded(tests_of_sort(shape));
        return entry->second;
    }

    bool is_offered(const Operation& deal) const {
        const ShapeId shape = sorts_.layout.shapes[sorts_.of_register[deal.to]].item;
        return std::ranges::any_of(ir_.code, [&](const Operation& each) {
            return each.opcode == Opcode::ask && each.mover != Mover::chance &&
                   std::ranges::any_of(each.arguments, [&](Register given) {
                       return !ir_.is_constant(given) &&
                              sorts_.held_by(given, facts_.effects).contains(shape);
                   });
        });
    }

    // Whether a pick, or a copy of it, is ever part of a state.
    bool is_kept(Register pick) const {
        return std::ranges::any_of(holders_.at(sorts_.of_register[pick]), [&](Register each) {
            return std::ranges::any_of(facts_.liveness.live, [&](const auto& stop) {
                return std::ranges::count(stop.second, each) > 0;
            });
        });
    }

private:
    Value encoded(const Tests& tests) {
        return tests ? ir_.constant(reducer_.constant(
                           [&](Heap& heap) { return heap.make(Kind::tuple, *tests); }))
                     : Value::none();
    }

    Tests tests_of_sort(ShapeId shape) {
        std::vector<Value> tests;
        count_ = 0;
        for (const Register holder : holders_[shape]) {
            const bool is_item = sorts_.of_register[holder] == shape;
            if (has_keys_of(holder, shape)) return std::nullopt;
            for (const Address at : readers_[holder]) {
                const bool is_handled =
                    is_item ? only_moves(at, shape) || add_test(at, holder, tests)
                            : only_carries(at, shape) || add_search(at, holder, shape, tests);
                if (!is_handled) return std::nullopt;
            }
        }
        return tests;
    }

    bool has_keys_of(Register holder, ShapeId shape) const {
        const Operation* source = reducer_.definition_of(holder);
        return facts_.types.of(holder).may_be(may_be::dict | may_be::set | may_be::bag) &&
               (source == nullptr || !source->is("#outcomes_of_slot")) &&
               sorts_.within(sorts_.layout.shapes[sorts_.of_register[holder]].item).contains(shape);
    }

    bool only_carries(Address at, ShapeId shape) const {
        const Operation& operation = ir_.code[at];
        const bool makes_keys = operation.to != nothing && has_keys_of(operation.to, shape);
        return !used_.contains({at, shape}) && !compared_.contains(at) && !makes_keys &&
               !is_any_of(operation, {"sorted", ".sort", "#insert_sorted"});
    }

    bool only_moves(Address at, ShapeId shape) const {
        const Operation& operation = ir_.code[at];
        return only_carries(at, shape) &&
               (operation.primitive == nullptr ||
                is_any_of(operation, {"#face", "#is_face_down", "#outcomes_of_slot", "#turn_up",
                                      "#as", "#except", "#check_found", "#tuple", "#list", "#new",
                                      "#settled", "#first_face_down"}) ||
                (is_any_of(operation, {".append", "#set_item", "#set_field"}) &&
                 sorts_.of_register[operation.arguments[0]] != shape &&
                 (operation.is(".append") || sorts_.of_register[operation.arguments[1]] != shape)));
    }

    // `in` and count(), of a constant.
    bool add_search(Address at, Register holder, ShapeId shape, std::vector<Value>& tests) {
        const Operation& search = ir_.code[at];
        if (!is_any_of(search, {"#in", ".count"}) ||
            sorts_.layout.shapes[sorts_.of_register[holder]].item != shape ||
            !is_only(facts_.types.of(holder), may_be::list | may_be::tuple) ||
            !facts_.effects.callees(search).empty())
            return false;
        const Register wanted = search.arguments[search.is("#in") ? 0 : 1];
        if (ir_.is_constant(wanted))
            tests.push_back(test(primitive_named("=="), {holder, wanted}, Value::none()));
        return ir_.is_constant(wanted);
    }

    bool add_test(Address at, Register operand, std::vector<Value>& tests) {
        const Operation& operation = ir_.code[at];
        const bool is_test = operation.primitive != nullptr && facts_.effects.is_pure(operation) &&
                             facts_.effects.callees(operation).empty() &&
                             operation.handler == nothing && !operation.spread &&
                             operation.to != nothing && can_be_test(*operation.primitive) &&
                             std::ranges::all_of(operation.arguments, [&](Register each) {
                                 return each == operand || ir_.is_constant(each);
                             });
        if (!is_test || ++count_ > most_tests) return false;
        tests.push_back(test(*operation.primitive, operation.arguments,
                             encoded(tests_of_register(operation.to))));
        return true;
    }

    // What is worked out from an item is followed only until it is stored.
    Tests tests_of_register(Register which) {
        if (!open_.insert(which).second) return std::nullopt;
        Tests tests(std::in_place);
        for (const Address at : readers_[which]) {
            const Operation& reader = ir_.code[at];
            if (reader.opcode == Opcode::branch || reader.opcode == Opcode::check ||
                add_test(at, which, *tests))
                continue;
            const Tests more = reader.opcode == Opcode::move && ++count_ <= most_tests
                                   ? tests_of_register(reader.to)
                                   : std::nullopt;
            if (!more) {
                tests.reset();
                break;
            }
            tests->insert(tests->end(), more->begin(), more->end());
        }
        open_.erase(which);
        return tests;
    }

    Value test(const Primitive& primitive, const std::vector<Register>& operands, Value then) {
        std::vector<std::optional<Value>> given;
        for (const Register each : operands) given.push_back(ir_.variables[each].constant);
        return ir_.constant(reducer_.constant(
            [&](Heap& heap) { return encode_test(heap, primitive, given, then); }));
    }

    Reducer& reducer_;
    const Ir& ir_;
    const Analysis& facts_;
    const Demands& demands_;
    Sorts sorts_;
    std::vector<std::vector<Address>> readers_;  // of each register
    std::map<ShapeId, std::vector<Register>> holders_;
    std::set<std::pair<Address, ShapeId>> used_;
    std::set<Address> compared_;
    std::map<ShapeId, Value> plans_;
    std::set<Register> open_;
    std::size_t count_ = 0;
};

bool is_deal(const Operation& operation) {
    return is_any_of(operation, {"_deal", "_deal_with_replacement"});
}

bool is_draw_from_constant(const Ir& ir, const Operation& operation) {
    if (operation.opcode != Opcode::ask) return false;
    const Value outcomes = ir.constant(operation.arguments[0]);
    return (outcomes.is(Kind::range) || outcomes.is_array()) && length_of(outcomes) > 2 &&
           length_of(outcomes) <= most_outcomes && ir.constant(operation.arguments[1]).is_none();
}

// Gives the register of the deal's items, with the first of each kind for all of that kind.
Register add_merging(Reducer& reducer, Code& code, const Operation& deal, Value plan) {
    const Register merged = reducer.apply(
        code, "#look_alikes", {deal.arguments[0], reducer.ir.add_constant(plan)}, deal.span);
    code.back().routine = reducer.ir.variables[merged].routine = deal.routine;
    return merged;
}

// Empty unless they are a constant of modest size.
Values outcomes_of(Heap& heap, const Ir& ir, const Operation& draw) {
    const Value source = ir.constant(draw.arguments[0]);
    const bool is_listed =
        (source.is(Kind::range) || source.is_array()) && length_of(source) <= most_outcomes;
    return is_listed ? members_of(heap, source) : Values();
}

Stretches::value_type stretch_of(const Operation& deal) { return {deal.span.begin, deal.span.end}; }

bool has_instances(const Literal& literal) {
    return literal.kind == Kind::instance || std::ranges::any_of(literal.items, has_instances);
}

}  // namespace

// Classes are numbered anew in each compilation, so the tests must have nothing to do with them.
DeckTests find_deck_tests(Reducer& reducer) {
    const Ir& ir = reducer.ir;
    const Types& types = reducer.analysis().types;
    TestFinder finder(reducer);
    DeckTests found;
    std::map<Stretches::value_type, int> deals;
    for (const Operation& deal : ir.code) {
        if (!is_deal(deal)) continue;
        ++deals[stretch_of(deal)];
        const Value plan = finder.plan_for(deal);
        if (plan.is_none() || finder.is_offered(deal) ||
            std::ranges::any_of(types.types_within(types.of(deal.to)),
                                [](Type each) { return each.tags != 0; }))
            continue;
        Heap heap;
        const Values items = outcomes_of(heap, ir, deal);
        if (!items.empty() && std::ranges::equal(look_alikes(heap, items, plan), items)) continue;
        const Literal tests = literal_of(plan);
        if (tests.is_whole && !has_instances(tests) &&
            ir.constant(reducer.constant([&](Heap& own) { return value_of(own, tests); })) == plan)
            found.emplace(stretch_of(deal), tests);
    }
    std::erase_if(found, [&](const auto& each) { return deals[each.first] > 1; });
    return found;
}

void merge_decks(Reducer& reducer) {
    Insertions insertions;
    for (Address at = 0; at < reducer.ir.code.size(); ++at) {
        Operation& deal = reducer.ir.code[at];
        if (!is_deal(deal)) continue;
        const auto tests = reducer.options.deck_tests.find(stretch_of(deal));
        if (tests == reducer.options.deck_tests.end()) continue;
        const Register plan =
            reducer.constant([&](Heap& heap) { return value_of(heap, tests->second); });
        deal.arguments[0] =
            add_merging(reducer, insertions.before[at], deal, reducer.ir.constant(plan));
        reducer.note("look-alikes", "items shuffled on line " + std::to_string(deal.span.line()) +
                                        " that pass the same tests count as one");
    }
    if (!insertions.empty()) reducer.edit(std::move(insertions));
}

void merge_look_alikes(Reducer& reducer) {
    Ir& ir = reducer.ir;
    if (reducer.has_observers) return;
    std::optional<TestFinder> finder;
    Insertions insertions;
    std::map<Address, Register> merged;
    for (Address at = 0; at < ir.code.size(); ++at) {
        const Operation& draw = ir.code[at];
        if (!is_deal(draw) && !is_draw_from_constant(ir, draw)) continue;
        const Value plan = (finder ? *finder : finder.emplace(reducer)).plan_for(draw);
        if (plan.is_none()) continue;
        Heap heap;
        const Values outcomes = outcomes_of(heap, ir, draw);
        const std::vector<Value> fewer = look_alikes(heap, outcomes, plan);
        if (!outcomes.empty() && std::ranges::equal(fewer, outcomes)) continue;
        if (is_deal(draw)) {
            merged[at] = add_merging(reducer, insertions.before[at], draw, plan);
        } else {
            if (!finder->is_kept(draw.to)) continue;
            merged[at] = reducer.constant([&](Heap& own) { return own.make(Kind::tuple, fewer); });
        }
        reducer.note("look-alikes", "outcomes on line " + std::to_string(draw.span.line()) +
                                        " that pass the same tests count as one");
    }
    finder.reset();
    for (const auto& [at, outcomes] : merged) ir.code[at].arguments[0] = outcomes;
    if (!merged.empty()) reducer.edit(std::move(insertions));
}

}  // namespace oddsmith
