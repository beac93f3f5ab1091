// Labels that can be swapped: at each stop, the sorts that nothing still to come can tell apart
// but by equality, or by order. Two labels of one are in a class if swapping them leaves each
// constant that may still be read as it is.
#include <algorithm>

#include "rules/reduce/draws.hpp"
#include "rules/reduce/leads.hpp"
#include "rules/reduce/reductions.hpp"
#include "rules/reduce/sorts.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t most_labels = 100'000;
constexpr std::size_t most_work_on_swaps = 5'000'000;
constexpr std::size_t most_stops = 200;

using Classes = std::vector<std::vector<Value>>;

class LabelFinder {
public:
    explicit LabelFinder(Reducer& reducer)
        : reducer_(reducer),
          ir_(reducer.ir),
          facts_(reducer.analysis()),
          demands_(reducer.demands()),
          sorts_(infer_sorts(reducer, demands_)),
          layout_(std::make_shared<LabelShapes>(sorts_.layout)),
          packer_(reducer.store(), heap_) {}

    bool run() {
        for (const Address stop : reducer_.stops())
            if (facts_.liveness.live.contains(stop)) plan_for(stop, facts_.liveness.live.at(stop));
        return !ir_.label_plans.empty();
    }

private:
    // With the routines that they call.
    std::vector<bool> still_to_run(Address stop) const {
        std::vector<bool> runs = reachable_after(ir_, {stop});
        std::set<std::uint32_t> called;
        for (bool grew = true; std::exchange(grew, false);) {
            for (Address at = 0; at < runs.size(); ++at) {
                runs[at] = runs[at] || called.contains(ir_.code[at].routine);
                for (const std::uint32_t callee : facts_.effects.callees(ir_.code[at]))
                    grew = (runs[at] && called.insert(callee).second) || grew;
            }
        }
        return runs;
    }

    // With the shapes of their indexes.
    std::set<std::uint32_t> sorts_in(Register which) const {
        std::set<std::uint32_t> found = sorts_.held_by(which, facts_.effects);
        for (const std::uint32_t shape : std::set(found))
            if (layout_->shapes[shape].position != LabelShapes::absent)
                found.insert(layout_->shapes[shape].position);
        return found;
    }

    bool only_rises(Register counter, const std::vector<bool>& runs) const {
        for (Address at = 0; at < runs.size(); ++at)
            if (runs[at] && ir_.code[at].to == counter && !is_increment(ir_, at)) return false;
        return true;
    }

    void plan_for(Address stop, const std::vector<Register>& live) {
        const std::vector<bool> runs = still_to_run(stop);
        std::set<std::uint32_t> drawn;
        for (const auto& [at, shape] : sorts_.draws)
            if (runs[at]) drawn.merge(sorts_in(ir_.code[at].to));
        std::map<std::uint32_t, std::vector<Register>> holders;
        for (const Register each : live)
            for (const std::uint32_t shape : sorts_in(each))
                if (drawn.contains(shape)) holders[shape].push_back(each);
        PlannedLabels planned{{layout_}};
        for (const auto& [shape, registers] : holders) {
            std::optional<LabelSort> sort = sort_at(shape, runs, registers);
            if (!sort) continue;
            const bool indexes =
                std::ranges::count(layout_->shapes, shape, &LabelShapes::Shape::position) > 0;
            planned.plan.sorts.insert(
                indexes ? planned.plan.sorts.end() : planned.plan.sorts.begin(), *sort);
            for (const Register each : registers)
                if (const std::string name = reducer_.name_of(each);
                    !name.empty() && !ir_.variables[each].name.empty() && each != sort->rising)
                    reducer_.note(
                        "labels",
                        (sort->is_ordered ? "only the order of the values in " + name + " matters"
                                          : "the labels in " + name + " can be swapped"));
        }
        add_leads(stop, live, planned.plan.sorts);
        if (planned.plan.sorts.empty()) return;
        planned.registers = live;
        for (LabelSort& sort : planned.plan.sorts)
            if (sort.rising != LabelShapes::absent)
                sort.rising =
                    static_cast<std::uint32_t>(std::ranges::find(live, sort.rising) - live.begin());
        for (const Register each : live) {
            const Demand demand = facts_.effects.changes_of(each) == Changes::in_play
                                      ? demands_.on_aliases(stop, each)
                                      : demands_.at(stop, each);
            const Family family = facts_.types.of(each).family;
            planned.plan.roots.push_back(
                {sorts_.of_register[each],
                 !demand.is_positional() && family != nothing &&
                     !facts_.types.items_of(family).may_be(may_be::face_down)});
        }
        ir_.label_plans.emplace(stop, std::move(planned));
    }

    void add_leads(Address stop, const std::vector<Register>& live, std::vector<LabelSort>& into) {
        std::map<std::uint32_t, std::vector<std::string>> names;
        for (const Register each : live)
            for (const std::uint32_t shape : sorts_.held_by(each, facts_.effects))
                if (std::vector<std::string>& own = names[shape];
                    !ir_.variables[each].name.empty() && !reducer_.name_of(each).empty())
                    own.push_back(reducer_.name_of(each));
        for (const auto& [shape, own] : names) {
            if (std::ranges::count(into, shape, &LabelSort::shape) > 0) continue;
            const std::optional<std::int64_t> floor =
                floor_of_scores(reducer_, sorts_, shape, stop);
            if (!floor) continue;
            into.push_back({.shape = shape, .floor = floor});
            reducer_.note("leads", "past " + std::to_string(*floor) +
                                       ", only the differences between the scores" +
                                       (own.empty() ? "" : " in " + list_in_words(own)) +
                                       " matter");
        }
    }

    std::optional<LabelSort> sort_at(std::uint32_t shape, const std::vector<bool>& runs,
                                     const std::vector<Register>& holders) {
        LabelSort sort{shape};
        for (const Sorts::Use& use : sorts_.uses) {
            if (use.shape != shape || !(runs[use.at] || use.is_lasting)) continue;
            if (use.only_orders) {
                sort.is_ordered = true;
            } else if (use.rising != nothing && std::ranges::count(holders, use.rising) > 0 &&
                       (sort.rising == nothing || sort.rising == use.rising) &&
                       only_rises(use.rising, runs)) {
                sort.rising = use.rising;
            } else {
                for (const Register each : holders)
                    if (facts_.types.of(each).family != nothing)
                        reducer_.note_obstacle(each, use.at,
                                               "may tell its items apart by their values");
                return std::nullopt;
            }
        }
        std::vector<std::size_t> read;
        for (std::size_t i = 0; i < sorts_.constants.size(); ++i)
            if (runs[sorts_.constants[i].at] && !labels_of(i, shape).empty()) read.push_back(i);
        if (sort.is_ordered && (!read.empty() || sort.rising != nothing)) return std::nullopt;
        const auto [entry, is_new] = classes_.try_emplace({shape, read});
        if (is_new) entry->second = classes_for(shape, read);
        sort.classes = entry->second.value_or(Classes());
        for (std::uint32_t i = 0; i < sort.classes.size(); ++i)
            for (const Value label : sort.classes[i]) sort.class_of[label.bits()] = i;
        const bool is_from_state = std::ranges::any_of(sorts_.draws, [&](const auto& draw) {
            return runs[draw.first] && !ir_.is_constant(ir_.code[draw.first].arguments[0]) &&
                   sorts_in(ir_.code[draw.first].to).contains(shape);
        });
        const bool has_choice =
            std::ranges::any_of(sort.classes, [](const auto& each) { return each.size() > 1; });
        return entry->second && (has_choice || (is_from_state && holds_labels(shape)))
                   ? std::optional(sort)
                   : std::nullopt;
    }

    bool holds_labels(std::uint32_t shape) const {
        for (Register each = 0; each < sorts_.of_register.size(); ++each)
            if (sorts_.of_register[each] == shape &&
                facts_.types.of(each).may_be(may_be::number | may_be::string | may_be::instance))
                return true;
        return layout_->shapes[shape].parts.empty() &&
               layout_->shapes[shape].item == LabelShapes::absent;
    }

    // As a value that the relabeller can go through. True and False are equal to labels.
    Value spelt_out(Value value, std::uint32_t shape) {
        if (value.is_boolean()) return Value::integer(is_true(value) ? 1 : 0);
        if (shape == LabelShapes::absent || !value.is_object()) return value;
        const LabelShapes::Shape& own = layout_->shapes[shape];
        const bool is_letters = value.is(Kind::string) && own.item != LabelShapes::absent;
        if (value.is(Kind::range) || is_letters) {
            is_too_large_ = is_too_large_ || length_of(value) > most_labels;
            return is_too_large_ ? Value::none()
                                 : heap_.make(Kind::tuple, members_of(heap_, value));
        }
        if (value.object().kind < Kind::tuple || value.is(Kind::instance)) return value;
        std::vector<Value> items;
        for (const Value item : value.object().all()) {
            const bool is_second =
                (value.is(Kind::dict) || value.is(Kind::bag)) && items.size() % 2 == 1;
            items.push_back(spelt_out(item, is_second ? own.value
                                            : items.size() < own.parts.size()
                                                ? own.parts[items.size()]
                                                : own.item));
        }
        return heap_.make(value.object().kind, items);
    }

    const std::vector<Value>& labels_of(std::size_t index, std::uint32_t shape) {
        const auto [entry, is_new] = labels_.try_emplace({index, shape});
        const Sorts::Constant& constant = sorts_.constants[index];
        if (is_new)
            entry->second = relabeller_.labels_in(
                *layout_, spelt_out(constant.value, constant.root.shape), constant.root, shape);
        return entry->second;
    }

    // A flat collection without order tells labels apart only by how often it has each, or by their
    // values in it.
    std::optional<std::map<std::uint64_t, std::uint64_t>> weights_in(Value whole, LabelRoot root,
                                                                     std::uint32_t shape) const {
        const LabelShapes::Shape& own = layout_->shapes[root.shape];
        if (!root.is_unordered || is_label(whole) || whole.is(Kind::instance) ||
            own.item != shape || own.position == shape || sorts_.within(own.value).contains(shape))
            return std::nullopt;
        const bool has_pairs = whole.is(Kind::dict) || whole.is(Kind::bag);
        std::map<std::uint64_t, std::uint64_t> weights;
        for (std::size_t i = 0; i < whole.object().size; i += has_pairs ? 2 : 1) {
            if (!is_label(whole.object().items[i])) return std::nullopt;
            weights[packer_.freeze(whole.object().items[i]).bits()] +=
                has_pairs ? packer_.freeze(whole.object().items[i + 1]).bits() * 2 + 1 : 1;
        }
        return weights;
    }

    void refine(Classes& classes, std::size_t index, std::uint32_t shape) {
        const Sorts::Constant& constant = sorts_.constants[index];
        const Value whole = spelt_out(constant.value, constant.root.shape);
        auto weights = weights_in(whole, constant.root, shape);
        const Value plain = relabeller_.renamed(*layout_, whole, constant.root, shape, {});
        std::set<std::uint64_t> own;
        for (const Value label : labels_of(index, shape)) own.insert(label.bits());
        const auto can_swap = [&](Value a, Value b) {
            if (weights) return (*weights)[a.bits()] == (*weights)[b.bits()];
            if (!own.contains(a.bits()) || !own.contains(b.bits()))
                return own.contains(a.bits()) == own.contains(b.bits());
            work_ += labels_of(index, shape).size();
            if (work_ > most_work_on_swaps) return false;
            return equal_in_order(plain, relabeller_.renamed(*layout_, whole, constant.root, shape,
                                                             {{a.bits(), b}, {b.bits(), a}}));
        };
        for (const std::vector<Value>& coarse : std::exchange(classes, {})) {
            const auto first = std::ssize(classes);
            for (const Value label : coarse) {
                const auto home =
                    std::find_if(classes.begin() + first, classes.end(), [&](const auto& each) {
                        return ++work_ < most_work_on_swaps && can_swap(each[0], label);
                    });
                (home == classes.end() ? classes.emplace_back() : *home).push_back(label);
            }
        }
    }

    bool equal_in_order(Value a, Value b) const { return packer_.freeze(a) == packer_.freeze(b); }

    // Labels that are no integers come only from constants, which the set-up may have been the last
    // to read.
    std::optional<Classes> classes_for(std::uint32_t shape, const std::vector<std::size_t>& read) {
        std::vector<Value> all;
        for (std::size_t i = 0; i < sorts_.constants.size(); ++i)
            std::ranges::copy_if(labels_of(i, shape), std::back_inserter(all), [&](Value label) {
                return !label.is_integer() || std::ranges::count(read, i) > 0;
            });
        std::ranges::sort(all, {}, &Value::bits);
        all.erase(std::ranges::unique(all).begin(), all.end());
        std::ranges::stable_sort(all, [](Value a, Value b) { return compare_exactly(a, b) < 0; });
        Classes classes;
        for (const Value label : all) {
            const auto kind_of = [](Value each) {
                return each.is(Kind::instance) ? each.object().items[0]
                                               : Value::boolean(each.is(Kind::string));
            };
            const auto home = std::ranges::find(classes, kind_of(label),
                                                [&](const auto& each) { return kind_of(each[0]); });
            (home == classes.end() ? classes.emplace_back() : *home).push_back(label);
        }
        for (const std::size_t index : read) refine(classes, index, shape);
        return is_too_large_ ? std::nullopt : std::optional(classes);
    }

    Reducer& reducer_;
    Ir& ir_;
    const Analysis& facts_;
    const Demands& demands_;
    Sorts sorts_;
    std::shared_ptr<const LabelShapes> layout_;
    Heap heap_;
    mutable Packer packer_;
    Relabeller relabeller_{heap_, packer_};
    std::map<std::pair<std::size_t, std::uint32_t>, std::vector<Value>>
        labels_;  // of each sort in each constant
    std::map<std::pair<std::uint32_t, std::vector<std::size_t>>, std::optional<Classes>> classes_;
    std::size_t work_ = 0;
    bool is_too_large_ = false;
};

}  // namespace

// No code is added, so this comes after all that edits it.
void swap_labels(Reducer& reducer) {
    const std::vector<Address> stops = reducer.stops();
    // Pools are dealt only where no labels were found.
    const bool has_pools = std::ranges::any_of(
        reducer.ir.code, [](const Operation& each) { return each.is("#pool"); });
    if (reducer.has_observers || has_pools || stops.size() > most_stops ||
        std::ranges::none_of(
            stops, [&](Address stop) { return reducer.analysis().liveness.live.contains(stop); }))
        return;
    const std::unique_ptr<Reducer> trial = reducer.trial();
    const bool is_shifted = shift_draws(*trial);
    if ((toss_for_order(*trial) || is_shifted) && LabelFinder(*trial).run()) {
        reducer.adopt(*trial);
    } else if (!LabelFinder(reducer).run()) {
        return;
    }
    if (std::ranges::none_of(reducer.ir.reductions, [](const AppliedReduction& each) {
            return each.name == "labels" || each.name == "leads";
        }))
        reducer.note("labels", "some labels can be swapped");
}

}  // namespace oddsmith
