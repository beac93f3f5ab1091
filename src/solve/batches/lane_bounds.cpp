#include "solve/batches/lane_bounds.hpp"

#include <algorithm>

namespace oddsmith::batches {
namespace {

constexpr std::uint64_t work_per_task = 100'000;
constexpr std::uint64_t most_lanes_recalled = 1 << 22;

}  // namespace

// Finds one recipe's bounds, with all that is not kept between it and what is.
class LaneBounds::Evaluator {
public:
    Evaluator(const LaneBounds& bounds, Watch& watch)
        : pacer(watch), bounds_(bounds), arithmetic_(bounds.recipes_, bounds.rewards_) {}

    void evaluate(Recipe recipe, Interval* into) {
        const std::size_t first_target = targets_.size();
        const std::size_t first_spare = spares_used_;
        const std::span<const Recipes::Part> parts = bounds_.recipes_.parts(recipe);
        for (const Recipes::Part part : parts) {
            const Interval* const kept = bounds_.kept_[part.target];
            const Interval* const values = kept != nullptr ? kept : find(part.target, first_spare);
            targets_.push_back(values);
        }
        arithmetic_.evaluate(recipe, &targets_[first_target], into);
        targets_.truncate(first_target);
        spares_used_ = first_spare;
    }

    Pacer pacer;

private:
    struct Spare {
        Recipe recipe = 0;
        FlatVector<Interval> values;
    };

    const Interval* find(Recipe recipe, std::size_t first_spare) {
        // Recipes come after their targets, in order, so a later one has not been met yet.
        if (spares_used_ > first_spare && recipe <= latest_)
            for (std::size_t i = spares_used_; i-- > first_spare;)
                if (spares_[i].recipe == recipe) return spares_[i].values.begin();
        if (spares_used_ == spares_.size()) spares_.emplace_back();
        const Recipe latest = spares_used_ > first_spare ? std::max(latest_, recipe) : recipe;
        Spare& spare = spares_[spares_used_++];
        spare.recipe = recipe;
        spare.values.clear();
        evaluate(recipe, spare.values.extend(bounds_.recipes_.lanes(recipe)));
        latest_ = latest;
        return spare.values.begin();
    }

    const LaneBounds& bounds_;
    LaneArithmetic arithmetic_;
    FlatVector<const Interval*> targets_;
    std::deque<Spare> spares_;
    std::size_t spares_used_ = 0;
    Recipe latest_ = 0;
};

LaneBounds::LaneBounds(const Recipes& recipes, const Aim& aim, Workers& workers, Watch& watch)
    : recipes_(recipes), rewards_(recipes, aim) {
    const Keeping keeping = plan_keeping(recipes, watch.memory_left() / 10 * 9, watch);
    const std::size_t bytes = (keeping.lanes + 1) * sizeof(Interval);
    watch.expect(bytes);
    memory_.emplace(bytes, bytes > 16 << 20 ? Pages::Use::dense : Pages::Use::sparse);
    kept_.resize(recipes.size());
    auto* next = reinterpret_cast<Interval*>(memory_->data());
    kept_[Recipes::ended] = next++;
    for (const Keeping::Kept& each : keeping.kept)
        kept_[each.recipe] = std::exchange(next, next + recipes.lanes(each.recipe));

    watch.begin_stage("solving", "batches");
    std::deque<Evaluator> evaluators;
    for (unsigned i = 0; i < workers.count(); ++i) evaluators.emplace_back(*this, watch);
    std::vector<std::span<const Keeping::Kept>> tasks;
    const auto work = [&](unsigned worker, std::size_t task) {
        for (const Keeping::Kept& each : tasks[task]) {
            evaluators[worker].evaluate(each.recipe, kept_[each.recipe]);
            evaluators[worker].pacer.spend(each.work / 32 + 1);
        }
        watch.advance(tasks[task].size());
    };
    for (std::span<const Keeping::Kept> rest = keeping.kept; !rest.empty(); tasks.clear()) {
        for (const std::uint32_t stage = rest[0].stage; !rest.empty() && rest[0].stage == stage;
             rest = rest.subspan(tasks.back().size())) {
            std::size_t count = 0;
            for (std::uint64_t sum = 0;
                 count < rest.size() && rest[count].stage == stage && sum < work_per_task;)
                sum += rest[count++].work;
            tasks.push_back(rest.first(count));
        }
        tasks.size() == 1 ? work(0, 0) : workers.share(tasks.size(), work);
    }
}

const Interval* LaneBounds::recall(Recipe recipe) {
    if (kept_[recipe] != nullptr) return kept_[recipe];
    if (const auto known = recalled_.find(recipe); known != recalled_.end())
        return known->second.data();
    std::vector<const Interval*> targets;
    for (const Recipes::Part part : recipes_.parts(recipe)) targets.push_back(recall(part.target));
    std::vector<Interval> values(recipes_.lanes(recipe));
    arithmetic_.evaluate(recipe, targets.data(), values.data());
    lanes_recalled_ += values.size();
    return (recalled_[recipe] = std::move(values)).data();
}

std::span<const LaneMove> LaneBounds::moves(Recipe recipe, Row lane) {
    if (lanes_recalled_ - lanes_forgotten_ > most_lanes_recalled) {
        recalled_.clear();
        lanes_forgotten_ = lanes_recalled_;
    }
    moves_.clear();
    for (const Recipes::Part part : recipes_.parts(recipe)) {
        const Link& link = recipes_.links[part.link];
        const auto owned = std::ranges::equal_range(link.owners, lane);
        if (owned.empty()) continue;
        const Interval* const values = recall(part.target);
        const LinkRewards::OfRows rewards = rewards_[part.link];
        const std::size_t first = owned.begin() - link.owners.begin();
        for (std::size_t row = first; row < first + owned.size(); ++row) {
            const Interval next = values[link.lanes[row]];
            moves_.push_back({link.options.empty() ? link.arm.option : link.options[row],
                              part.target, link.lanes[row], link.outcome, link.paid[row],
                              link.weights[row], next,
                              rewards.first == nullptr ? next : rewards[row] + next});
        }
    }
    if (!std::ranges::is_sorted(moves_, {}, &LaneMove::option))
        std::ranges::sort(moves_, {}, &LaneMove::option);
    return moves_;
}

}  // namespace oddsmith::batches
