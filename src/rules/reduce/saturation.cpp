#include "rules/reduce/saturation.hpp"

#include <fmt/format.h>

#include "rules/reduce/reductions.hpp"

namespace oddsmith {
namespace {

// A limit that keeps rising, as round a loop that subtracts, is given up after this many rounds.
constexpr int most_raises = 30;

class ResolutionFinder {
public:
    explicit ResolutionFinder(Reducer& reducer)
        : reducer_(reducer),
          ir_(reducer.ir),
          facts_(reducer.analysis()),
          found_(ir_.variables.size()) {}

    std::vector<Resolution> run() {
        for (Address at = 0; at < ir_.code.size(); ++at) note_shape(at);
        for (changed_ = true; std::exchange(changed_, false); ++round_)
            for (auto at = static_cast<Address>(ir_.code.size()); at-- > 0;) visit(at);
        return std::move(found_);
    }

private:
    void note_shape(Address at) {
        const Operation& operation = ir_.code[at];
        const Operation* sum = operation.opcode == Opcode::move
                                   ? reducer_.definition_of(operation.arguments[0])
                                   : &operation;
        if (sum != nullptr && is_any_of(*sum, {"+", "-"}) &&
            std::ranges::count(sum->arguments, operation.to) > 0)
            found_[operation.to].accumulates =
                is_only(facts_.types.of(operation.to), may_be::number);
        if (!is_any_of(operation, {"<", "<=", "=="}) || ir_.code[at + 1].opcode != Opcode::branch)
            return;
        for (const Register tested : operation.arguments) {
            if (ir_.is_constant(tested) ||
                facts_.liveness.is_live(tested, at + 2) ==
                    facts_.liveness.is_live(tested, ir_.code[at + 1].target))
                continue;
            found_[tested].is_bounded = true;
            if (const Operation* source = reducer_.definition_of(tested);
                source != nullptr && source->is("+"))
                for (const Register part : source->arguments) found_[part].is_bounded = true;
        }
    }

    void need(Register which, const Resolution& more, Address at) {
        if (ir_.is_constant(which)) return;
        Resolution& own = found_[which];
        const Resolution before = own;
        if (own.read_whole_at != nothing) return;
        own.limit = std::max(own.limit, more.limit);
        own.period = own.period == 0 || more.period == 0 ? Integer(own.period + more.period)
                                                         : Integer(lcm(own.period, more.period));
        own.read_whole_at =
            round_ > most_raises && own.limit != before.limit ? at : more.read_whole_at;
        changed_ = changed_ || own != before;
    }

    // What a sum needs of one of its parts, given the other.
    Resolution for_addend(Resolution sum, Register other, bool is_subtracted, Address at) const {
        if (!sum.limit) return sum;
        if (const std::optional<Rational> step = reducer_.number_in(other)) {
            sum.limit =
                *sum.limit + std::max<Rational>(0, is_subtracted ? *step : Rational(-*step));
        } else if (is_subtracted ||
                   !is_only(facts_.types.of(other), may_be::count | may_be::boolean)) {
            sum.read_whole_at = at;
        }
        return sum;
    }

    // Whether the operation is one that may need less than the whole of its operands.
    bool visit_arithmetic(const Operation& operation, Address at) {
        const std::vector<Register>& given = operation.arguments;
        const bool is_numeric = std::ranges::all_of(
            given, [&](Register each) { return is_only(facts_.types.of(each), may_be::number); });
        if (given.size() != 2 || !is_numeric || operation.spread) return false;
        const std::optional<Rational> left = reducer_.number_in(given[0]);
        const std::optional<Rational> right = reducer_.number_in(given[1]);
        const Resolution result = found_[operation.to];
        if (is_any_of(operation, {"+", "-"})) {
            const bool subtracts = operation.is("-");
            need(given[0], for_addend(result, given[1], subtracts, at), at);
            need(given[1],
                 subtracts && result.limit ? Resolution{.read_whole_at = at}
                                           : for_addend(result, given[0], false, at),
                 at);
        } else if (is_any_of(operation, {"<", "<=", "==", "min"}) && (left || right)) {
            need(given[left ? 1 : 0], {.limit = left ? left : right}, at);
        } else if (operation.is("%") && right > 0 && is_whole(*right)) {
            need(given[0], {.period = right->get_num()}, at);
        } else if (operation.is("&") && right == 1) {
            need(given[0], {.period = 2}, at);
        } else {
            return false;
        }
        return true;
    }

    void visit(Address at) {
        const Operation& operation = ir_.code[at];
        if (operation.opcode == Opcode::move)
            return need(operation.arguments[0], Resolution(found_[operation.to]), at);
        if (operation.opcode == Opcode::branch || operation.opcode == Opcode::require ||
            is_any_of(operation, {"#unarynot", "bool"}))
            return need(operation.arguments[0], {.limit = 0}, at);
        if (operation.opcode == Opcode::check ||
            (operation.primitive != nullptr && visit_arithmetic(operation, at)))
            return;
        for (const Register each : operation.arguments) need(each, {.read_whole_at = at}, at);
        for (const Register each : facts_.effects.implicit_inputs(operation))
            need(each, {.read_whole_at = at}, at);
    }

    Reducer& reducer_;
    const Ir& ir_;
    const Analysis& facts_;
    std::vector<Resolution> found_;
    bool changed_ = false;
    int round_ = 0;
};

const char* why_whole(const Reducer& reducer, Address at) {
    const bool pays = at != nothing && reducer.ir.code[at].opcode == Opcode::pay;
    if (!pays) return "needs its whole value";
    if ((reducer.options.reductions & reduction::counters) != 0)
        return "pays it, but not every play does so in the same way";
    return reducer.has_observers
               ? "pays it only if the game ends, which must_finish() would make sure of"
               : "pays it only if the game ends, which could not be proved";
}

}  // namespace

std::vector<Resolution> find_resolutions(Reducer& reducer) {
    return ResolutionFinder(reducer).run();
}

// The value kept is not the true one, so where someone is shown it, the question must ask for this.
void saturate(Reducer& reducer) {
    const std::vector<Resolution> resolutions = find_resolutions(reducer);
    Insertions insertions;
    for (const Address stop : reducer.stops()) {
        const auto live = reducer.analysis().liveness.live.find(stop);
        if (live == reducer.analysis().liveness.live.end()) continue;
        for (const Register counter : live->second) {
            const Resolution& own = resolutions[counter];
            if (own.accumulates && !own.is_bounded && counter != reducer.ir.total)
                reducer.note_obstacle(counter, own.read_whole_at,
                                      why_whole(reducer, own.read_whole_at),
                                      reducer.ir.code[stop].may_repeat);
            if (!own.can_saturate()) continue;
            if (reducer.has_observers) {
                if (own.period != 0) continue;  // a remainder would be mistaken for the count
                reducer.ir.can_cap = true;
                if (!reducer.options.caps_counters) continue;
                if (const std::string& name = reducer.ir.variables[counter].name; !name.empty())
                    reducer.ir.caps[name] = *own.limit + 1;
            }
            const Register past = own.limit ? reducer.number(*own.limit + 1) : 0;
            reducer.apply(insertions.before[stop], "#saturated",
                          {counter, past, reducer.number(own.period)}, reducer.ir.code[stop].span,
                          counter);
            if (const std::string name = reducer.name_of(counter); !name.empty())
                reducer.note("saturation",
                             name + (own.period == 0 ? " is counted only as far as it is compared"
                                                     : fmt::format(" is counted modulo {}",
                                                                   own.period.get_str())));
        }
    }
    if (!insertions.empty()) reducer.edit(std::move(insertions));
}

}  // namespace oddsmith
