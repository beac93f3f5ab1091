// Summaries: at each stop, a list, a string or a dict is cut down to what can still be told of it.
// So a list whose order never matters is a multiset, and a history keeps only its last few items.
//
// Where someone chooses, values are only put in order or cut to their end, so that reports show
// real ones.
#include <fmt/format.h>

#include "rules/reduce/class_uses.hpp"
#include "rules/reduce/demands.hpp"
#include "rules/reduce/reductions.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// To summarise a longer one at every append would take quadratic time.
constexpr int longest_inner_list = 200;

// The registers that may hold something that was put together in play, and so in any order.
std::vector<bool> find_assembled(const Ir& ir, const Analysis& facts) {
    const auto is_in_play = [&] {
        std::vector<Address> stops;
        for (Address at = 0; at < ir.code.size(); ++at)
            if (ir.code[at].opcode == Opcode::stop) stops.push_back(at);
        return reachable_after(ir, stops);
    }();
    std::set<Family> grown;
    for (Address at = 0; at < ir.code.size(); ++at)
        if (is_in_play[at] &&
            !is_any_of(ir.code[at], {".remove", ".pop", ".sort", "#insert_sorted"}))
            for (const Family family : facts.effects.changed_within(ir.code[at]))
                grown.insert(family);
    std::vector<bool> is_assembled(ir.variables.size());
    for (bool grew = true; std::exchange(grew, false);) {
        for (Address at = 0; at < ir.code.size(); ++at) {
            const Operation& operation = ir.code[at];
            if (operation.to == nothing || is_assembled[operation.to]) continue;
            const bool copies = operation.opcode == Opcode::move ||
                                is_any_of(operation, {".copy", "list", "tuple", "#slice",
                                                      "#iterable", "#members", "#pool_site"});
            const bool makes =
                operation.opcode == Opcode::call ||
                is_any_of(operation, {"+", "#list", "#tuple", "#dict", "Counter", "#format"});
            const Type type = facts.types.of(operation.to);
            if ((is_in_play[at] && makes) || (copies && is_assembled[operation.arguments[0]]) ||
                grown.contains(type.family) ||
                (type.family != nothing &&
                 facts.types.items_of(type.family).may_be(may_be::face_down)))
                grew = is_assembled[operation.to] = true;
        }
    }
    return is_assembled;
}

std::string phrase_for(const Summary& kept) {
    if (kept == Summary{.multiset = true, .length = kept.length}) return "has no order";
    std::vector<std::string> parts;
    const auto add = [&](bool is_kept, const std::string& part) {
        if (is_kept) parts.push_back(part);
    };
    add(kept.prefix > 0 && kept.skipped == 0, fmt::format("its first {}", kept.prefix));
    add(kept.skipped > 0, fmt::format("its part [{}:{}]", kept.skipped, kept.prefix));
    add(kept.suffix > 0, fmt::format("its last {}", kept.suffix));
    add(!kept.endings.empty(), "what may begin an ending that is looked for");
    add(kept.multiset, "how many of each item it has");
    add(!kept.multiset && kept.members, "which items it has");
    add(!kept.multiset && kept.sum, "its sum");
    add(!kept.multiset && kept.top > 0, fmt::format("its greatest {}", kept.top));
    add(!kept.multiset && kept.bottom > 0, fmt::format("its least {}", kept.bottom));
    add(!kept.multiset && (!kept.counted.empty() || !kept.sought.empty()),
        "what is looked for in it");
    add(parts.empty() || (!kept.multiset && kept.length == Summary::all), "its length");
    return "keeps only " + list_in_words(parts);
}

class Summariser {
public:
    explicit Summariser(Reducer& reducer)
        : reducer_(reducer),
          facts_(reducer.analysis()),
          is_assembled_(find_assembled(reducer.ir, facts_)) {}

    void run() {
        for (const Address stop : reducer_.stops())
            if (facts_.liveness.live.contains(stop))
                for (const Register each : facts_.liveness.live.at(stop))
                    if (is_assembled_[each] &&
                        facts_.types.of(each).may_be(may_be::list | may_be::tuple | may_be::string |
                                                     may_be::dict))
                        consider(each, stop);
        if (!reducer_.has_observers && !reducer_.stops().empty()) consider_inner_lists();
        if (!insertions_.empty()) reducer_.edit(std::move(insertions_));
    }

private:
    // No variable need hold one of these at a stop, so it is cut down whenever it grows.
    void consider_inner_lists() {
        const Ir& ir = reducer_.ir;
        const std::vector<bool> is_in_play = reachable_after(ir, reducer_.stops());
        std::map<Family, std::optional<Summary>> known;
        for (Address at = 0; at < ir.code.size(); ++at) {
            const Operation& growth = ir.code[at];
            if (!growth.is(".append") || growth.is_in_library ||
                (growth.routine == main_routine && !is_in_play[at]))
                continue;
            const Register list = growth.arguments[0];
            const Type type = facts_.types.of(list);
            if (!is_only(type, may_be::list) ||
                facts_.effects.changes_of(list) != Changes::in_play ||
                !reducer_.demands().has_escaped(type.family))
                continue;
            const auto [entry, is_new] = known.try_emplace(type.family);
            if (is_new) entry->second = kept_of_class(type.family);
            if (!entry->second) continue;
            const Summary& kept = *entry->second;
            const Register plan = reducer_.constant([&](Heap& heap) { return kept.encoded(heap); });
            Code& code = insertions_.after[at];
            const Register result = reducer_.apply(
                code, "#summarise", {list, plan, reducer_.number(longest_inner_list)}, growth.span);
            code.back().routine = reducer_.ir.variables[result].routine = growth.routine;
            reducer_.note("summaries", fmt::format("each list that grows on line {} {}",
                                                   growth.span.line(), phrase_for(kept)));
        }
    }

    std::optional<Summary> kept_of_class(Family family) {
        const std::optional<std::vector<ClassUse>> uses = uses_of_class(reducer_, family);
        if (!uses || facts_.types.items_of(family).may_be(may_be::face_down)) return std::nullopt;
        Demand demand;
        for (const auto& [at, operand] : *uses) {
            const Operation& use = reducer_.ir.code[at];
            const bool moves_items =
                use.primitive != nullptr && !is_any_of(use, {".append", ".extend", ".clear"}) &&
                std::ranges::count(facts_.effects.changed_within(use), family) > 0;
            if (moves_items) return std::nullopt;
            // The uses of what it gives are among these.
            if (use.is("#iterable") && facts_.types.of(use.to).family == family) continue;
            demand.add(reducer_.demands().of_operands(at)[operand]);
        }
        if (!demand.awaits_only_endings()) demand.read_endings_whole();
        return demand.order || demand.cursor != nothing ? std::nullopt
                                                        : std::optional<Summary>(demand);
    }

    // Whether a loop goes through it, and it is gone before anyone chooses or is shown anything.
    bool is_used_up_unseen(Register which, Address stop) const {
        const Ir& ir = reducer_.ir;
        if (facts_.effects.changes_of(which) == Changes::in_play &&
            reducer_.demands().may_have_alias(which, stop))
            return false;
        std::vector<bool> is_met(ir.code.size());
        for (std::vector pending{stop}; !pending.empty();) {
            const Address at = pending.back();
            pending.pop_back();
            if (is_met[at] || !facts_.liveness.is_live(which, at)) continue;
            is_met[at] = true;
            const Operation& each = ir.code[at];
            const bool is_seen = each.opcode == Opcode::show ||
                                 (each.opcode == Opcode::stop && each.mover != Mover::chance);
            if (is_seen || std::ranges::count(facts_.effects.implicit_inputs(each), which) > 0 ||
                (std::ranges::count(each.arguments, which) > 0 &&
                 !is_any_of(each, {"#has_item", "#item_at", "#index", "len"})))
                return false;
            if (each.to != which || each.handler != nothing)
                ir.for_each_successor(at, [&](Address next) { pending.push_back(next); });
        }
        return true;
    }

    void consider(Register which, Address stop) {
        const Type type = facts_.types.of(which);
        const bool is_shared = facts_.effects.changes_of(which) == Changes::in_play;
        const Demands& demands = reducer_.demands();
        Demand demand = is_shared ? demands.on_aliases(stop, which) : demands.at(stop, which);
        if (reducer_.has_observers || !demand.awaits_only_endings()) demand.read_endings_whole();
        const Type items = type.family == nothing ? Type() : facts_.types.items_of(type.family);
        const std::string name = reducer_.name_of(which);
        const Span span = reducer_.ir.code[stop].span;
        // A solver for hidden information shows what was seen, and no variables.
        if (demand.cursor != nothing && facts_.liveness.is_live(demand.cursor, stop) &&
            (!reducer_.has_observers || (!demand.reads_past && (reducer_.ir.hides_something ||
                                                                is_used_up_unseen(which, stop))))) {
            reducer_.apply(
                insertions_.before[stop], "#unread",
                {which, demand.cursor, reducer_.number(demand.behind),
                 reducer_.number(demand.wraps), reducer_.number(demand.reads_past ? 1 : 0)},
                span, which);
            if (!name.empty() && !reducer_.ir.variables[which].name.empty())
                reducer_.note(
                    "summaries",
                    name + (demand.reads_past ? " has no order in the part that has been read"
                                              : " keeps only the items that are still to be read"));
            return;
        }
        const Summary ending{.joins = demand.joins,
                             .length = std::min(demand.length, demand.suffix),
                             .suffix = demand.suffix};
        const bool is_history = demand.suffix > 0 && ending == demand;
        if (demand.order || demand.cursor != nothing ||
            (demand.is_positional() &&
             ((reducer_.has_observers && !is_history) || type.may_be(may_be::dict))))
            return reducer_.note_obstacle(which, demand.blame, "may depend on its order");
        if ((items.may_be(may_be::face_down) &&
             (reducer_.has_observers || demand.is_positional() || !is_shared)) ||
            (reducer_.has_observers &&
             ((type.may_be(may_be::string) && !is_history) || reducer_.ir.hides_something)))
            return;
        const Summary kept =
            reducer_.has_observers && !is_history ? Summary{.multiset = true} : Summary(demand);
        const Register plan = reducer_.constant([&](Heap& heap) { return kept.encoded(heap); });
        reducer_.apply(insertions_.before[stop], is_shared ? "#summarise" : "#summary",
                       {which, plan}, span, which);
        const std::string& own_name = reducer_.ir.variables[which].name;
        if (reducer_.has_observers && span.source != nullptr)
            reducer_.ir.kept_at[{span.line(), own_name}] = is_history ? demand.suffix : 0;
        if (reducer_.has_observers && is_history)
            reducer_.ir.endings[own_name].insert(demand.suffix);
        else if (reducer_.has_observers)
            reducer_.ir.unordered_names.insert(own_name);
        if (!name.empty() && (!own_name.empty() || !reducer_.ir.code[stop].is_in_library))
            reducer_.note(
                "summaries",
                name + " " +
                    phrase_for(type.may_be(may_be::dict) ? Summary{.multiset = true} : kept));
    }

    Reducer& reducer_;
    const Analysis& facts_;
    std::vector<bool> is_assembled_;

    Insertions insertions_;
};

}  // namespace

void summarise(Reducer& reducer) { Summariser(reducer).run(); }

}  // namespace oddsmith
