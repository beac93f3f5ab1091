#include "study/frontier/frontier.hpp"

#include "study/frontier/family.hpp"
#include "support/indices.hpp"

namespace oddsmith {
namespace {

// So short a frontier is worth giving in fractions.
constexpr std::size_t short_frontier = 40;

struct Contender {
    std::size_t member;
    Quantity mean;  // turned, so that higher is better
    Quantity variance;
    bool is_in_doubt = false;
};

// Drops each member that the bounds alone prove to be dominated.
std::vector<Contender> contenders_among(const std::vector<Moments>& members, bool minimize) {
    const auto mean_of = [&](std::size_t member) {
        return minimize ? -members[member].mean : members[member].mean;
    };
    auto order = indices(members.size());
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t member) { return mean_of(member).low; });
    std::vector<double> least;  // the variance assured among the first so many
    for (const std::size_t member : order)
        least.push_back(
            std::min(least.empty() ? infinity : least.back(), members[member].variance.high));
    std::vector<Contender> kept;
    for (const std::size_t member : order) {
        const auto richer =
            std::ranges::partition_point(
                order,
                [&](std::size_t other) { return mean_of(other).low > mean_of(member).high; }) -
            order.begin();
        if (richer == 0 || least[richer - 1] > members[member].variance.low)
            kept.push_back({member, Quantity::within(mean_of(member)),
                            Quantity::within(members[member].variance)});
    }
    return kept;
}

void mark_overlaps(std::vector<Contender>& all, Quantity Contender::* measure) {
    std::ranges::stable_sort(all, {},
                             [&](const Contender& each) { return (each.*measure).bounds.low; });
    Contender* widest = nullptr;
    for (Contender& each : all) {
        if (widest != nullptr && (widest->*measure).bounds.high >= (each.*measure).bounds.low)
            widest->is_in_doubt = each.is_in_doubt = true;
        if (widest == nullptr || (each.*measure).bounds.high > (widest->*measure).bounds.high)
            widest = &each;
    }
}

class FrontierFinder {
public:
    FrontierFinder(const Question& question, const FrontierQuestion& asked,
                   ResourceMonitor& monitor)
        : question_(question),
          asked_(asked),
          monitor_(monitor),
          result_{subject_of(question, objective_of(question, monitor),
                             *compile_rules(question, monitor))},
          members_(question, result_.subject, asked.over, monitor) {
        check_gives_number(result_.subject.traits);
        if (question.target || question.utility)
            throw InputError("frontier weighs the mean against the risk, so it takes no other aim");
        if (asked.family_only && !has_family())
            throw InputError(OPTION("family-only") " needs a family",
                             "give one with " OPTION("strategy") " and " OPTION("over"));

        for (const std::string& text : asked.targets)
            rows_[number_in(OPTION("target"), text, monitor)].was_asked = true;
    }

    FrontierResult run() {
        Question free = question_;
        if (has_family()) {
            family_ = evaluate_family(question_, members_, monitor_);
            result_.family = sift();
            free.strategies.clear();
        }
        if (!asked_.family_only) add_envelope(free);
        if (result_.family) add_champions();
        for (auto& [target, row] : rows_) {
            row.target = target;
            result_.targets.push_back(std::move(row));
        }
        return result_;
    }

private:
    // A strategy by itself is a family of one.
    bool has_family() const { return !asked_.over.empty() || !question_.strategies.empty(); }

    void add_envelope(const Question& free) try {
        if (!family_.shares_rules) {
            result_.notes.emplace_back(
                "The rules themselves read a parameter that varies, so there is no one frontier "
                "over all strategies.");
            return;
        }
        result_.envelope = find_envelope(free, monitor_);
        result_.notes = result_.envelope->notes;
        for (const auto& [target, probability] : result_.envelope->probabilities)
            rows_[target].best = probability;
        for (auto& [target, row] : rows_)
            if (row.was_asked) row.best = best_probability(free, target, monitor_);
    } catch (const Cancelled&) {
        throw;
    } catch (const InternalError&) {
        throw;
    } catch (const Error& error) {
        if (!result_.family) throw;
        result_.notes.push_back(std::string("The best of all strategies is left out: ") +
                                error.what() + ".");
    }

    void add_champions() {
        const std::map<Rational, Champion>& champions = family_.champions;
        if (!result_.envelope || result_.envelope->probabilities.empty())
            for (const auto& [target, champion] : champions) rows_[target];
        for (auto& [target, row] : rows_) {
            auto easiest =
                question_.minimize ? champions.upper_bound(target) : champions.lower_bound(target);
            const bool is_out_of_reach =
                easiest == (question_.minimize ? champions.begin() : champions.end());
            if (is_out_of_reach) {
                row.of_family = Quantity::within({0, family_.largest_tail});
                continue;
            }
            if (question_.minimize) --easiest;
            row.member = members_[easiest->second.member];
            row.of_family = Quantity::within(easiest->second.probability);
            if (!row.was_asked) continue;
            const Distribution own = distribution_of_member(question_, row.member, monitor_);
            row.of_family =
                question_.minimize
                    ? as_probability(Quantity::exactly(1) - own.probability_of_at_least(target) +
                                     own.probability_of(target))
                    : own.probability_of_at_least(target);
        }
    }

    void find_fractions(std::vector<Contender>& kept) {
        const Precision precision = question_.method.precision;
        const bool for_all = precision == Precision::exact ||
                             (precision != Precision::bounds && kept.size() <= short_frontier);
        monitor_.begin_stage("finding fractions", "members");
        Workers(monitor_.threads()).share(kept.size(), [&](unsigned /*worker*/, std::size_t i) {
            if (!for_all && !kept[i].is_in_doubt) return;
            ResourceMonitor part(monitor_, 1);
            const Distribution found =
                distribution_of_member(question_, members_[kept[i].member], part);
            if (found.mean.exact && found.variance.exact)
                kept[i] = {kept[i].member, question_.minimize ? -found.mean : found.mean,
                           found.variance};
            monitor_.advance(1);
        });
    }

    FamilyFrontier sift() {
        FamilyFrontier found{.shared = family_.shared};
        for (const Moments& member : family_.members)
            found.members.emplace_back(std::sqrt(member.variance.middle()), member.mean.middle());
        std::vector<Contender> kept = contenders_among(family_.members, question_.minimize);
        mark_overlaps(kept, &Contender::mean);
        mark_overlaps(kept, &Contender::variance);
        find_fractions(kept);
        const auto key = [](const Quantity& each) {
            return std::pair(each.approx, each.exact.value_or(0));
        };
        std::ranges::sort(kept, [&](const Contender& a, const Contender& b) {
            return std::tuple(key(b.mean), key(a.variance), a.member) <
                   std::tuple(key(a.mean), key(b.variance), b.member);
        });
        const Contender* safest = nullptr;
        std::vector<std::vector<FrontierPoint>> twins;
        for (const Contender& each : kept) {
            const int riskier =
                safest == nullptr ? -1 : order_of(each.variance, safest->variance).value_or(-1);
            const std::optional<int> poorer =
                safest == nullptr ? std::nullopt : order_of(safest->mean, each.mean);
            const bool is_twin = riskier == 0 && poorer == 0;
            if (riskier >= 0 && poorer >= 0 && !is_twin) continue;
            if (!is_twin) twins.emplace_back();
            if (riskier < 0) safest = &each;
            found.too_close += each.is_in_doubt ? 1 : 0;
            twins.back().push_back({.settings = members_[each.member],
                                    .mean = question_.minimize ? -each.mean : each.mean,
                                    .deviation = square_root_of(each.variance)});
        }
        found.distinct = twins.size();
        for (auto same = twins.rbegin(); same != twins.rend(); ++same)
            found.frontier.insert(found.frontier.end(), same->begin(), same->end());
        return found;
    }

    const Question& question_;
    const FrontierQuestion& asked_;
    ResourceMonitor& monitor_;
    FrontierResult result_;
    Combinations members_;
    Family family_;
    std::map<Rational, TargetRow> rows_;
};

}  // namespace

FrontierResult find_frontier(const Question& question, const FrontierQuestion& asked,
                             const Resources& resources) {
    ResourceMonitor monitor(resources);
    return FrontierFinder(question, asked, monitor).run();
}

}  // namespace oddsmith
