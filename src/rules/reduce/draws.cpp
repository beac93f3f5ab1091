#include "rules/reduce/draws.hpp"

#include <algorithm>

#include "rules/runtime/collections.hpp"

namespace oddsmith {
namespace {

struct Draw {
    Register source;  // a constant, or a bag
    Register pick;
    Address end;  // past its last operation
};

// The draw that starts at a stop, if its code does nothing else.
std::optional<Draw> draw_at(const Ir& ir, Address stop) {
    const Code& code = ir.code;
    if (stop + 4 >= code.size() || code[stop].opcode != Opcode::stop) return std::nullopt;
    if (code[stop + 1].opcode == Opcode::ask && ir.is_constant(code[stop + 1].arguments[0]))
        return Draw{code[stop + 1].arguments[0], code[stop + 1].to, stop + 2};
    if (!code[stop + 1].is("#bag_to_draw_from") || code[stop + 2].opcode != Opcode::ask ||
        !code[stop + 3].is(".remove"))
        return std::nullopt;
    const Draw draw{code[stop + 1].arguments[0], code[stop + 2].to, stop + 4};
    return code[stop + 3].arguments == std::vector{draw.source, draw.pick} ? std::optional(draw)
                                                                           : std::nullopt;
}

// Follows the copies of a pick that come straight after it.
std::set<Register> names_for(Reducer& reducer, Register pick, Address& at) {
    std::set names{pick};
    for (; reducer.ir.code[at].opcode == Opcode::move &&
           names.contains(reducer.ir.code[at].arguments[0]);
         ++at)
        names.insert(reducer.ir.code[at].to);
    return names;
}

bool toss_at(Reducer& reducer, Address stop) {
    Ir& ir = reducer.ir;
    std::optional<Draw> first = draw_at(ir, stop);
    if (!first) return false;
    std::set<Register> a = names_for(reducer, first->pick, first->end);
    std::optional<Draw> second = draw_at(ir, first->end);
    if (!second || (second->source != first->source &&
                    (!ir.is_constant(first->source) ||
                     ir.constant(first->source) != ir.constant(second->source))))
        return false;
    std::set<Register> b{second->pick};
    for (Address& at = second->end; ir.code[at].opcode == Opcode::move; ++at) {
        std::set<Register>& own = a.contains(ir.code[at].arguments[0]) ? a : b;
        if (!own.contains(ir.code[at].arguments[0])) break;
        own.insert(ir.code[at].to);
    }
    const std::vector<bool> is_target = ir.jump_targets();
    const Type type = reducer.analysis().types.of(first->pick);
    const auto is_own = [&](Register each) { return a.contains(each) || b.contains(each); };
    if (std::find(is_target.begin() + stop + 1, is_target.begin() + second->end, true) !=
            is_target.begin() + second->end ||
        !(is_only(type, may_be::number) || is_only(type, may_be::string)))
        return false;
    std::vector<Address> comparisons;
    for (Address at = 0; at < ir.code.size(); ++at) {
        const Operation& operation = ir.code[at];
        if (stop <= at && at < second->end) continue;
        if (is_own(operation.to) ||
            std::ranges::any_of(reducer.analysis().effects.implicit_inputs(operation), is_own))
            return false;
        if (std::ranges::none_of(operation.arguments, is_own)) continue;
        if (!is_any_of(operation, {"<", "<=", "=="}) ||
            !std::ranges::all_of(operation.arguments, is_own) ||
            a.contains(operation.arguments[0]) == a.contains(operation.arguments[1]))
            return false;
        if (!operation.is("==")) comparisons.push_back(at);
    }
    if (comparisons.empty()) return false;

    Insertions insertions;
    const Span span = ir.code[stop].span;
    const auto coin = static_cast<Register>(ir.variables.size());
    ir.variables.push_back({.name = "(the first draw is the less)"});
    const Register sides = reducer.constant([](Heap& heap) {
        return heap.make(Kind::tuple, std::array{Value::boolean(false), Value::boolean(true)});
    });
    Code& toss = insertions.after[second->end - 1];
    const Register is_tie = reducer.apply(toss, "==", {first->pick, second->pick}, span);
    toss.push_back(ir.code[stop]);
    toss.push_back(
        {.opcode = Opcode::ask, .to = coin, .arguments = {sides, 0, 0, 0}, .span = span});
    for (const Address at : comparisons) {
        Operation& comparison = ir.code[at];
        Code& code = insertions.before[at];
        const Register is_less = a.contains(comparison.arguments[0])
                                     ? coin
                                     : reducer.apply(code, "#unarynot", {coin}, span);
        comparison.arguments = {
            comparison.is("<") ? reducer.apply(code, "#unarynot", {is_tie}, span) : is_tie,
            is_less};
        comparison.primitive = &primitive_named(comparison.is("<") ? "&" : "|");
    }
    reducer.edit(std::move(insertions));
    return true;
}

}  // namespace

bool shift_draws(Reducer& reducer) {
    Ir& ir = reducer.ir;
    const std::vector<int> uses = ir.use_counts();
    bool shifted = false;
    for (Address at = 1; at < ir.code.size(); ++at) {
        Operation& ask = ir.code[at - 1];
        Operation& sum = ir.code[at];
        if (ask.opcode != Opcode::ask || !is_any_of(sum, {"+", "-"}) ||
            sum.arguments[0] != ask.to || uses[ask.to] != 1 ||
            reducer.definition_of(ask.to) == nullptr)
            continue;
        const Value options = ir.constant(ask.arguments[0]);
        const Value step = ir.constant(sum.arguments[1]);
        if (!options.is(Kind::range) || !step.is_integer() ||
            !std::in_range<std::int32_t>(step.as_integer()))
            continue;
        Range range = range_in(options.object());
        range.start += sum.is("+") ? step.as_integer() : -step.as_integer();
        ask.arguments[0] = reducer.constant([&](Heap& heap) { return make_range(heap, range); });
        sum = {.to = sum.to, .arguments = {ask.to}, .span = sum.span};
        shifted = true;
    }
    if (shifted) reducer.edit();
    return shifted;
}

bool toss_for_order(Reducer& reducer) {
    bool tossed = false;
    for (Address at = 0; at < reducer.ir.code.size(); ++at) tossed = toss_at(reducer, at) || tossed;
    return tossed;
}

}  // namespace oddsmith
