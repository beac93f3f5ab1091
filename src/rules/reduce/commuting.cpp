#include "rules/reduce/commuting.hpp"

#include <algorithm>

#include "rules/compile/order_hazards.hpp"
#include "rules/reduce/fresh_lists.hpp"
#include "rules/reduce/loops.hpp"

namespace oddsmith {
namespace {

class LoopBody {
public:
    LoopBody(Reducer& reducer, Address head, Address last)
        : reducer_(reducer),
          ir_(reducer.ir),
          facts_(reducer.analysis()),
          hazards_(ir_, facts_.types, facts_.effects),
          head_(head),
          last_(last) {}

    std::optional<CommutativeLoop> check() {
        const Operation* source = reducer_.definition_of(ir_.code[head_].arguments[0]);
        if (source != nullptr && source->opcode == Opcode::move)
            source = reducer_.definition_of(source->arguments[0]);
        const Family family = facts_.types.of(ir_.code[head_].arguments[0]).family;
        // Lowering marks the loops of sum(), max() and their like, whose own registers are in
        // order.
        is_fold_ = source != nullptr && source->is("#members") && family != nothing &&
                   facts_.types.items_of(family).tags == 0;
        // A handler can tell which item failed first.
        if (ir_.code[head_].routine != main_routine && ir_.has_handlers()) return std::nullopt;
        for (Address at = head_ + 2; at <= last_; ++at)
            if (!flows_freely(ir_.code[at]) || !assigns_freely(at) || !changes_freely(at))
                return std::nullopt;
        for (Address at = head_; at <= last_; ++at)
            if (!updates_.contains(at) && reads_what_changes(ir_.code[at])) return std::nullopt;
        // Which items any() and all() skip depends on the order, so those must not matter.
        const std::span body(&ir_.code[head_ + 2], &ir_.code[last_] + 1);
        if (std::ranges::any_of(body, [&](const Operation& each) { return leaves(each); }) &&
            (!updates_.empty() || std::ranges::any_of(body, [&](const Operation& each) {
                return hazards_.may_fail(each);
            })))
            return std::nullopt;
        return CommutativeLoop{head_, ir_.code[head_ + 1].target, is_idempotent(), sinks_,
                               own_sinks_};
    }

private:
    // Whether every assignment to the register is like this, and nothing else in the loop reads it.
    bool is_only_updated(Register to, const auto& is_alike) const {
        return std::all_of(&ir_.code[head_], &ir_.code[last_] + 1, [&](const Operation& each) {
            if (each.to == to) return is_alike(each);
            return std::ranges::count(each.arguments, to) == 0 &&
                   std::ranges::count(facts_.effects.implicit_inputs(each), to) == 0;
        });
    }

    bool sets_flag(const Operation& setting) const {
        return setting.opcode == Opcode::move && ir_.is_constant(setting.arguments[0]) &&
               is_only_updated(setting.to, [&](const Operation& each) {
                   return each.opcode == Opcode::move && each.arguments == setting.arguments;
               });
    }

    // All that a turn may do is leave, or set a flag.
    bool is_idempotent() const {
        const std::span loop(&ir_.code[head_], &ir_.code[last_] + 1);
        const Register cursor = ir_.code[head_].arguments[1];
        const auto only_tests = [&](const Operation& each) {
            constexpr std::array plain{Opcode::primitive, Opcode::move, Opcode::branch,
                                       Opcode::jump, Opcode::check};
            if (std::ranges::count(plain, each.opcode) == 0 ||
                !facts_.effects.callees(each).empty())
                return false;
            if (each.to == cursor) return true;
            if (std::ranges::count(each.arguments, cursor) > 0 &&
                !(is_any_of(each, {"#has_item", "#item_at"}) &&
                  each.arguments == ir_.code[head_].arguments))
                return false;
            return each.to == nothing || !facts_.liveness.is_live(each.to, head_) ||
                   sets_flag(each);
        };
        return updates_.empty() && !facts_.liveness.is_live(cursor, ir_.code[head_ + 1].target) &&
               std::ranges::all_of(loop, only_tests);
    }

    bool leaves(const Operation& operation) const {
        return operation.target != nothing &&
               (operation.target < head_ || operation.target > last_);
    }

    bool flows_freely(const Operation& operation) const {
        const bool stops = (operation.plays() && operation.opcode != Opcode::pay) ||
                           operation.opcode == Opcode::return_value ||
                           operation.opcode == Opcode::save;
        return !stops && (!leaves(operation) || is_fold_) && operation.handler == nothing;
    }

    // As a sum is, to the __radd__ of an item.
    bool is_passed_on(Register carried) const {
        std::set<Register> copies{carried};
        for (const Operation& each : std::span(&ir_.code[head_], &ir_.code[last_] + 1)) {
            if (std::ranges::none_of(each.arguments,
                                     [&](Register given) { return copies.contains(given); }))
                continue;
            if (!facts_.effects.callees(each).empty()) return true;
            copies.insert(each.to);
        }
        return false;
    }

    // A register that is carried from turn to turn must only be added to, or set to one constant.
    bool assigns_freely(Address at) const {
        const Operation& operation = ir_.code[at];
        const Register to = operation.to;
        if (to == nothing || to == ir_.code[head_].arguments[1] ||
            !facts_.liveness.is_live(to, head_))
            return true;
        if (is_fold_) return !hazards_.may_rank_by_order(facts_.types.of(to)) && !is_passed_on(to);
        const auto accumulates = [&](const Operation& each) {
            const bool is_sum = is_any_of(each, {"+", "-"}) && is_any_of(operation, {"+", "-"});
            return (is_sum || (is_any_of(each, {"*", "max", "min"}) &&
                               each.primitive == operation.primitive)) &&
                   each.arguments.size() == 2 && each.arguments[0] == to &&
                   each.arguments[1] != to && is_only(facts_.types.of(to), may_be::number) &&
                   !(is_any_of(each, {"max", "min"}) && hazards_.may_tie(facts_.types.of(to)));
        };
        return sets_flag(operation) || is_only_updated(to, accumulates);
    }

    // As in `counts[key] += 1`. Gives the address of the read.
    std::optional<Address> tally_for(const Operation& store) const {
        const Operation* sum = reducer_.definition_of(store.arguments[2]);
        const Operation* read = sum != nullptr && is_any_of(*sum, {"+", "-"})
                                    ? reducer_.definition_of(sum->arguments[0])
                                    : nullptr;
        if (read == nullptr || !is_any_of(*read, {"#index", ".get"}) ||
            !is_only(facts_.types.of(sum->to), may_be::number) ||
            read->arguments[0] != store.arguments[0] || read->arguments[1] != store.arguments[1] ||
            (read->is(".get") && ir_.constant(read->arguments[2]) != Value()))
            return std::nullopt;
        const std::vector<int> uses = ir_.use_counts();
        return uses[read->to] == 1 && uses[sum->to] == 1
                   ? std::optional(static_cast<Address>(read - ir_.code.data()))
                   : std::nullopt;
    }

    bool changes_freely(Address at) {
        const Operation& operation = ir_.code[at];
        const std::vector<Family> changed = facts_.effects.changed_within(operation);
        if (changed.empty())
            return operation.primitive == nullptr || !operation.primitive->is(trait::acts);
        const std::optional<Address> tally =
            operation.is("#set_item") ? tally_for(operation) : std::nullopt;
        if ((!tally && !is_any_of(operation, {".append", ".add"})) ||
            !facts_.effects.callees(operation).empty())
            return false;
        // A set or a dict keeps the first of equal keys.
        if (!operation.is(".append") && hazards_.may_tie(facts_.types.of(operation.arguments[1])))
            return false;
        const Register sink = operation.arguments[0];
        if (std::any_of(&ir_.code[head_], &ir_.code[last_] + 1,
                        [&](const Operation& each) { return each.to == sink; }))
            return false;
        updates_.insert({at, tally.value_or(at)});
        if (operation.is(".append") && reducer_.fresh_lists().is_unshared(sink, at)) {
            own_sinks_.push_back(sink);
            return true;
        }
        changed_.insert(changed.begin(), changed.end());
        if (operation.is(".append") || facts_.types.of(sink).may_be(may_be::dict))
            sinks_.push_back(sink);
        return true;
    }

    bool reads_what_changes(const Operation& operation) const {
        std::vector<Register> read = facts_.effects.implicit_inputs(operation);
        std::ranges::copy(operation.arguments, std::back_inserter(read));
        return std::ranges::any_of(facts_.effects.reach(read),
                                   [&](Family family) { return changed_.contains(family); });
    }

    Reducer& reducer_;
    const Ir& ir_;
    const Analysis& facts_;
    OrderHazards hazards_;
    Address head_;
    Address last_;
    bool is_fold_ = false;
    std::set<Address> updates_;
    std::set<Family> changed_;
    std::vector<Register> sinks_;
    std::vector<Register> own_sinks_;
};

}  // namespace

std::optional<CommutativeLoop> commutative_loop(Reducer& reducer, Address read) {
    const Code& code = reducer.ir.code;
    const std::vector<Register>& cursor = code[read].arguments;
    Address head = read;
    while (head > 0 && read - head < 4 &&
           !(code[head].is("#has_item") && code[head].arguments == cursor))
        --head;
    if (!code[head].is("#has_item") || code[head].arguments != cursor ||
        code[head + 1].opcode != Opcode::branch)
        return std::nullopt;
    Address last = head;
    for (Address at = head; at < code.size() && code[at].routine == code[head].routine; ++at)
        if (code[at].target == head) last = at;
    // It must go through the whole collection, from the front.
    const auto moves_cursor = [&](const Operation& each) {
        return each.to == cursor[1] && !each.is("#first_position");
    };
    const Operation* step = std::find_if(&code[head], &code[last] + 1, moves_cursor);
    const auto is_start = [&](const Operation& each) {
        const Operation* source =
            each.opcode == Opcode::move ? reducer.definition_of(each.arguments[0]) : &each;
        return source != nullptr ? source->is("#first_position")
                                 : reducer.ir.is_constant(each.arguments[0]);
    };
    const bool is_whole = step <= &code[last] &&
                          is_increment(reducer.ir, static_cast<Address>(step - code.data())) &&
                          std::ranges::all_of(code, [&](const Operation& each) {
                              return each.to != cursor[1] || &each == step || is_start(each);
                          });
    return is_whole ? LoopBody(reducer, head, last).check() : std::nullopt;
}

}  // namespace oddsmith
