#include "rules/compile/taint_analysis.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace oddsmith {
namespace {

using Origins = std::uint64_t;  // a bit for each `ask`; later ones are not followed
constexpr std::size_t most_origins = 64;
constexpr std::uint64_t most_taint_work = 5'000'000;

// The sources that a value may depend on. Each field after `all` picks out some of them.
struct Taint {
    Origins all = 0;
    Origins fresh = 0;   // no choice has been made since
    Origins old = 0;     // a choice came since, whose options it did not shape
    Origins raw = 0;     // only copied, stored or looked up
    Origins paired = 0;  // it is old, and this is its difference from a pick

    bool operator==(const Taint&) const = default;
    Taint& operator|=(const Taint& more) {
        return *this = {all | more.all, fresh | more.fresh, old | more.old, raw | more.raw,
                        paired | more.paired};
    }
};

// By register. What is stored in a container is kept under its alias class, after the registers.
using Taints = std::map<std::size_t, Taint>;

bool is_one_of(const Operation& operation, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names, [&](std::string_view name) { return operation.is(name); });
}

bool is_comparison(const Operation& operation) {
    return is_one_of(operation, {"==", "<", "<=", "#is", "min", "max"});
}

bool is_lookup(const Operation& operation) {
    return is_one_of(operation, {"#index", "#in", ".get", ".count", ".index", ".pop", "&"});
}

class TaintAnalysis {
public:
    TaintAnalysis(const Ir& ir, const Types& types, const Effects& effects,
                  const Liveness& liveness)
        : ir_(ir),
          types_(types),
          effects_(effects),
          liveness_(liveness),
          is_target_(ir.jump_targets()),
          compares_(ir.routines.size()) {
        for (Address at = 0; at < ir.code.size() && found_.size() < most_origins; ++at) {
            const Operation& operation = ir.code[at];
            if (operation.opcode != Opcode::ask) continue;
            const Origins bit = origins_[at] = Origins{1} << found_.size();
            (operation.mover == Mover::player || operation.mover == Mover::everyone ? picks_
                                                                                    : draws_) |=
                bit;
            found_.push_back({at});
        }
        for (bool grew = true; std::exchange(grew, false);)
            for (const Operation& operation : ir.code)
                if (!compares_[operation.routine] && compares(operation))
                    grew = compares_[operation.routine] = true;
    }

    std::vector<Exposure> run() {
        if (picks_ == 0) return {};
        entries_[0];
        for (pending_ = {0}; !pending_.empty() && work_ < most_taint_work;)
            run_block(pending_.extract(pending_.begin()).value());
        // A use counts only if no fresh draw can reach it, so uses are noted in a pass after the
        // fixed point.
        has_converged_ = true;
        for (const auto& [start, taints] : entries_) run_block(start);
        std::erase_if(found_, [](const Exposure& each) { return each.choices.empty(); });
        return std::move(found_);
    }

private:
    bool compares(const Operation& operation) const {
        return operation.opcode == Opcode::call ? compares_[operation.number]
                                                : is_comparison(operation) || is_lookup(operation);
    }

    void run_block(Address at) {
        Taints taints = entries_.at(at);
        for (;; ++at) {
            const Operation& operation = ir_.code[at];
            step(at, taints);
            if (has_converged_ && operation.to != nothing) note_bearer(taints, operation.to);
            if (operation.target != nothing) flow(taints, operation.target);
            if (!operation.falls_through()) return;
            if (is_target_[at + 1]) return flow(taints, at + 1);
        }
    }

    void flow(const Taints& taints, Address to) {
        if (has_converged_) return;
        const auto [entry, is_new] = entries_.try_emplace(to);
        const Taints before = entry->second;
        for (const auto& [slot, taint] : taints) entry->second[slot] |= taint;
        work_ += 1 + entry->second.size();
        if (is_new || entry->second != before) pending_.insert(to);
    }

    std::size_t slot_of(Family family) const { return ir_.variables.size() + family; }

    Taint read(const Taints& taints, Register which) const {
        Taint sum;
        const auto add = [&](std::size_t slot) {
            if (const auto found = taints.find(slot); found != taints.end()) sum |= found->second;
        };
        if (ir_.is_constant(which)) return sum;
        add(which);
        for (const Family family : effects_.reach({which})) add(slot_of(family));
        return sum;
    }

    void step(Address at, Taints& taints) {
        const Operation& operation = ir_.code[at];
        std::vector<Register> inputs = operation.arguments;
        std::ranges::copy(effects_.implicit_inputs(operation), std::back_inserter(inputs));
        std::vector<Taint> given;
        Taint result;
        for (const Register input : inputs) result |= given.emplace_back(read(taints, input));
        work_ += 1 + inputs.size();

        if (operation.opcode == Opcode::ask) return ask(at, given[0].all, taints);
        if (has_converged_) note_uses(operation, given, result);
        if (is_one_of(operation, {"+", "-"}) && given.size() == 2)
            result.paired |= (facing_pick(given[0], given[1]) | facing_pick(given[1], given[0])) &
                             (operation.is("-") ? ~Origins{0} : picks_);
        if (operation.primitive != nullptr && operation.primitive->typing <= Typing::total &&
            !operation.is("#whole"))
            result.raw = 0;
        if (is_one_of(operation, {"len", "#is_a", "#has_field", "#is_face_down"})) result = {};

        // What is left in a bag says little about the card that was drawn from it.
        if (operation.is(".remove") && is_draw_at(operation.span)) return;
        for (const Family family : effects_.changed_by(operation))
            taints[slot_of(family)] |= operation.is("#set_item") ? stored_by(given) : result;
        if (operation.opcode == Opcode::call && !effects_.is_pure(operation))
            for (const Register input : inputs)
                if (types_.of(input).may_be(may_be::changeable))
                    taints[slot_of(types_.of(input).family)] |= result;
        if (operation.to == nothing) return;
        result.all == 0 ? void(taints.erase(operation.to)) : void(taints[operation.to] = result);
    }

    // For `a[i] = x`. A drawn index taints the container, as when a mine is placed on a board. A
    // picked index does not, as when a player marks a square.
    Taint stored_by(const std::vector<Taint>& given) const {
        Taint stored = given[0];
        stored |= given[1];
        for (Origins* origins : {&stored.all, &stored.fresh, &stored.old, &stored.raw})
            *origins &= draws_;
        return stored |= given[2];
    }

    bool is_draw_at(Span span) const {
        return std::ranges::any_of(origins_, [&](const auto& origin) {
            return ir_.code[origin.first].span.contains(span);
        });
    }

    // The picks that a rival of this chooser may have made.
    Origins rival_picks(const Operation& choice) const {
        Origins found = 0;
        for (const auto& [at, bit] : origins_) {
            const Operation& earlier = ir_.code[at];
            if (earlier.mover == Mover::player && choice.mover == Mover::player &&
                (earlier.arguments[2] != choice.arguments[2] ||
                 !ir_.is_constant(choice.arguments[2])))
                found |= bit;
        }
        return ir_.is_team ? 0 : found;
    }

    void ask(Address at, Origins shaping, Taints& taints) {
        const Operation& operation = ir_.code[at];
        const auto known = liveness_.live.find(at);
        const std::span<const Register> live =
            known == liveness_.live.end() ? std::span<const Register>() : known->second;
        std::erase_if(taints, [&](const auto& each) {
            return each.first < ir_.variables.size() && std::ranges::count(live, each.first) == 0;
        });
        if (operation.mover == Mover::player || operation.mover == Mover::everyone) {
            const Origins exposed = (draws_ | rival_picks(operation)) & ~shaping;
            for (auto& [slot, taint] : taints) taint.old |= std::exchange(taint.fresh, 0) & exposed;
            for (const Register holder : live)
                if (has_converged_) note_held(read(taints, holder), holder, at);
        }
        const auto own = origins_.find(at);
        const Origins bit = own == origins_.end() ? 0 : own->second;
        if ((shaping & picks_) != 0 && operation.mover == Mover::chance)
            for_each(bit, [](Exposure& exposure, Origins) { exposure.is_result_of_move = true; });
        if (operation.to != nothing) taints[operation.to] = {.all = bit, .fresh = bit, .raw = bit};
    }

    template <class Visit>
    void for_each(Origins origins, const Visit& visit) {
        for (; origins != 0; origins &= origins - 1)
            visit(found_[static_cast<std::size_t>(std::countr_zero(origins))], origins & -origins);
    }

    bool is_named(Register which) const {
        const std::string& name = ir_.variables[which].name;
        return !name.empty() && !name.starts_with('(');
    }

    void note_bearer(const Taints& taints, Register which) {
        const Taint taint = read(taints, which);
        if (!is_named(which) || ir_.variables[which].is_argument || !std::has_single_bit(taint.all))
            return;
        for_each(taint.raw,
                 [&](Exposure& exposure, Origins) { exposure.bearers.push_back(which); });
    }

    void note_held(const Taint& taint, Register holder, Address choice) {
        const Variable& variable = ir_.variables[holder];
        const Family family = types_.of(holder).family;
        const bool is_face_down =
            family != nothing && types_.items_of(family).may_be(may_be::face_down);
        for_each(taint.old, [&](Exposure& exposure, Origins bit) {
            if (std::ranges::count(exposure.choices, choice) == 0)
                exposure.choices.push_back(choice);
            const bool is_plain = (taint.raw & bit) != 0 && !variable.is_argument;
            if (!is_named(holder) || is_face_down ||
                (exposure.holder != nothing && (!is_plain || (named_ & bit) != 0)))
                return;
            exposure.holder = holder;
            if (is_plain) named_ |= bit;
        });
    }

    // The old values in one operand that meet a pick in the other.
    Origins facing_pick(const Taint& held, const Taint& picked) const {
        const Origins draws =
            (held.all & picks_) == 0 && (picked.all & picks_) != 0 ? held.old & ~picked.all : 0;
        const Origins picks = (picked.fresh & picked.raw & picks_) != 0 ? held.old & held.raw : 0;
        return (draws & draws_) | (picks & picks_);
    }

    void note_uses(const Operation& operation, const std::vector<Taint>& given, const Taint& all) {
        if ((all.fresh & draws_) != 0) return;
        const auto note = [&](Origins origins, Use use) {
            for_each(origins, [&](Exposure& each, Origins) { each.use = std::max(each.use, use); });
        };
        if (is_one_of(operation, {"abs", "**", "%"})) note(all.paired, Use::compared);
        if (!compares(operation) && operation.opcode != Opcode::branch) return;
        // Building a list or dict from a draw, such as the outcomes of a later draw, is not a test
        // of it.
        const Origins counted = !operation.is("#index") && operation.to != nothing &&
                                        types_.of(operation.to).may_be(may_be::dict | may_be::list)
                                    ? picks_
                                    : picks_ | draws_;
        if (!operation.is("#index")) note(all.old & counted & (draws_ | all.raw), Use::tested);
        if (operation.opcode == Opcode::branch) return;
        for (const Taint& held : given) {
            for (const Taint& picked : given) {
                // Picks that lie in one container or one key cannot be told apart.
                const Origins met =
                    facing_pick(held, picked) & (&held == &picked ? picks_ : counted);
                if (&held != &picked || !is_comparison(operation))
                    note(met, is_comparison(operation) ? Use::compared : Use::looked_up);
            }
        }
    }

    const Ir& ir_;
    const Types& types_;
    const Effects& effects_;
    const Liveness& liveness_;
    std::vector<bool> is_target_;
    std::vector<bool> compares_;  // of each routine
    std::map<Address, Origins> origins_;
    Origins draws_ = 0;  // including an adversary's picks
    Origins picks_ = 0;
    Origins named_ = 0;  // whose holder has the value itself
    std::vector<Exposure> found_;
    std::map<Address, Taints> entries_;  // at the start of each block
    std::set<Address> pending_;
    std::uint64_t work_ = 0;
    bool has_converged_ = false;
};

}  // namespace

std::vector<Exposure> find_exposures(const Ir& ir, const Types& types, const Effects& effects,
                                     const Liveness& liveness) {
    return TaintAnalysis(ir, types, effects, liveness).run();
}

}  // namespace oddsmith
