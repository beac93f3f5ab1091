#include "solve/batches/lane_arithmetic.hpp"

#include <array>

#include "solve/solution.hpp"

namespace oddsmith::batches {
namespace {

// Their running means fit in the nearest cache.
constexpr std::size_t lanes_at_once = 128;

// Far from underflow, dividing by a chance rounds like any other operation.
constexpr double least_chance_to_blend = 0x1p-500;

template <class Work>
auto with_flag(bool flag, const Work& work) {
    return flag ? work(std::true_type()) : work(std::false_type());
}

[[gnu::always_inline]] inline Interval finished(const WeightedMean& mean) {
    if (mean.is_undefined()) [[unlikely]]
        throw BothInfinities();
    return mean.result();
}

}  // namespace

LinkRewards::LinkRewards(const Recipes& recipes, const Aim& aim) {
    Rewards rewards(aim);
    for (const Link& link : recipes.links) {
        std::vector<Interval>& bounds = of_payments_[{link.payment.bits(), link.outcome}];
        for (std::size_t row = bounds.size(); row < (link.paid.varies() ? link.owners.size() : 1);
             ++row)
            bounds.push_back(rewards.bounds(link.paid[row], link.outcome));
        const bool is_free = !link.paid.varies() && bounds[0].is_zero();
        of_links_.push_back({is_free ? nullptr : bounds.data(), link.paid.varies() ? 1U : 0U});
    }
}

void LaneArithmetic::evaluate(Recipe recipe, const Interval* const* targets, Interval* into) {
    const std::span<Interval> lanes(into, recipes_.lanes(recipe));
    if (recipes_.is_choice(recipe)) return take_best(recipes_.parts(recipe), targets, lanes);
    const std::size_t roundings = gather_terms(recipes_.parts(recipe), targets);
    const auto is_straight = [&](const Term& term) {
        return term.link->is_straight && term.link->owners.size() == lanes.size() &&
               term.link->chances.empty();
    };
    if (std::ranges::all_of(terms_, is_straight))
        return take_straight_mean(terms_, roundings, lanes);
    if (terms_.size() == 1 && !terms_[0].link->chances.empty())
        return take_mean_of_rows(terms_[0], roundings, lanes);
    take_mean(roundings, lanes);
}

void LaneArithmetic::take_best(std::span<const Recipes::Part> parts, const Interval* const* targets,
                               std::span<Interval> into) const {
    std::ranges::fill(into, Interval::point(-infinity));
    for (const Recipes::Part part : parts) {
        const Link& link = recipes_.links[part.link];
        const LinkRewards::OfRows rewards = rewards_[part.link];
        const Interval* const values = *targets++;
        const Row* const owners = link.owners.data();
        const Row* const lanes = link.lanes.data();
        const std::size_t rows = link.owners.size();
        with_flag(rewards.first != nullptr, [&](auto pays) {
            const auto worth = [&](std::size_t row) {
                return pays ? sum_of(ends_of(rewards[row]), ends_of(values[lanes[row]]))
                            : ends_of(values[lanes[row]]);
            };
            for (std::size_t row = 0; row < rows;) {
                const Row owner = owners[row];
                Ends best = greater_of(ends_of(into[owner]), worth(row));
                while (++row < rows && owners[row] == owner) best = greater_of(best, worth(row));
                into[owner] = {best[0], best[1]};
            }
        });
    }
}

// Outcomes with one route differ only in their targets, so those are averaged first, over the lanes
// that are arrived at. Returns by how many roundings the chances may then be off.
std::size_t LaneArithmetic::gather_terms(std::span<const Recipes::Part> parts,
                                         const Interval* const* targets) {
    terms_.clear();
    blends_.clear();
    std::size_t room = 0;
    for (const Recipes::Part part : parts) room += recipes_.links[part.link].arrivals.size();
    Interval* blended = blends_.extend(room / 2);
    std::size_t roundings = 0;
    for (std::size_t first = 0, end = 0; first < parts.size(); first = end) {
        const Link& link = recipes_.links[parts[first].link];
        double total = link.arm.chance;
        for (end = first + 1; end < parts.size() && total > least_chance_to_blend; ++end) {
            const Arm& arm = recipes_.links[parts[end].link].arm;
            if (arm.route != link.arm.route || arm.chance < least_chance_to_blend) break;
            total += arm.chance;
        }
        Term term{&link, rewards_[parts[first].link], targets[first], link.lanes.data(), total, 0};
        if (end - first > 1) {
            blend(parts.subspan(first, end - first), targets + first, total, blended);
            term.values = std::exchange(blended, blended + link.arrivals.size());
            term.lanes = link.arrived.data();
            roundings = std::max(roundings, end - first);
        }
        terms_.push_back(term);
    }
    return roundings;
}

void LaneArithmetic::blend(std::span<const Recipes::Part> parts, const Interval* const* targets,
                           double total, Interval* into) {
    blended_.clear();
    for (const Recipes::Part part : parts) {
        const Link& link = recipes_.links[part.link];
        blended_.push_back({.values = *targets++,
                            .lanes = link.arrivals.data(),
                            .chance = link.arm.chance / total});
    }
    take_straight_mean(blended_, parts.size() + 6,
                       {into, recipes_.links[parts[0].link].arrivals.size()});
}

// Every term has one row for each lane, so a lane's running mean never leaves the registers.
void LaneArithmetic::take_straight_mean(std::span<const Term> terms, std::size_t extra_roundings,
                                        std::span<Interval> into) {
    const auto take = [into, extra_roundings](const auto some, auto may_pay) {
        for (std::size_t lane = 0; lane < into.size(); ++lane) {
            WeightedMean mean(extra_roundings);
            for (const Term& term : some) {
                const Ends next = ends_of(term.values[term.lanes[lane]]);
                const bool pays = may_pay && term.rewards.first != nullptr;
                mean.add(term.chance, pays ? sum_of(ends_of(term.rewards[lane]), next) : next);
            }
            into[lane] = finished(mean);
        }
    };
    const bool pays =
        std::ranges::any_of(terms, [](const Term& term) { return term.rewards.first != nullptr; });
    if (pays) return take(terms, std::true_type());
    if (terms.size() == 2) return take(std::array{terms[0], terms[1]}, std::false_type());
    take(terms, std::false_type());
}

void LaneArithmetic::take_mean_of_rows(const Term& term, std::size_t extra_roundings,
                                       std::span<Interval> into) {
    const Rows owners = term.link->owners;
    const double* const chances = term.link->chances.data();
    with_flag(term.rewards.first != nullptr, [&, term](auto pays) {
        for (std::size_t lane = 0, row = 0; lane < into.size(); ++lane) {
            WeightedMean mean(extra_roundings);
            for (; row < owners.size() && owners[row] == lane; ++row) {
                const Ends next = ends_of(term.values[term.lanes[row]]);
                mean.add(chances[row], pays ? sum_of(ends_of(term.rewards[row]), next) : next);
            }
            into[lane] = finished(mean);
        }
    });
}

void LaneArithmetic::take_mean(std::size_t extra_roundings, std::span<Interval> into) {
    std::array<WeightedMean, lanes_at_once> means;
    for (std::size_t first = 0; first < into.size(); first += lanes_at_once) {
        const std::size_t count = std::min(lanes_at_once, into.size() - first);
        std::fill_n(means.begin(), count, WeightedMean(extra_roundings));
        for (Term& term : terms_) {
            const Row* const owners = term.link->owners.data();
            const double* const chances = term.link->chances.data();
            const std::size_t rows = term.link->owners.size();
            term.next_row = with_flag(term.rewards.first != nullptr, [&, term](auto pays) {
                const auto worth = [&](std::size_t row) {
                    const Ends next = ends_of(term.values[term.lanes[row]]);
                    return pays ? sum_of(ends_of(term.rewards[row]), next) : next;
                };
                std::size_t row = term.next_row;
                for (; chances == nullptr && row < rows && owners[row] < first + count; ++row)
                    means[owners[row] - first].add(term.chance, worth(row));
                while (row < rows && owners[row] < first + count) {
                    const Row owner = owners[row];
                    WeightedMean mean = means[owner - first];
                    for (; row < rows && owners[row] == owner; ++row)
                        mean.add(chances[row], worth(row));
                    means[owner - first] = mean;
                }
                return row;
            });
        }
        for (std::size_t i = 0; i < count; ++i) into[first + i] = finished(means[i]);
    }
}

}  // namespace oddsmith::batches
