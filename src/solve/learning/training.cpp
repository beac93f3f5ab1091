#include "solve/learning/training.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "solve/learning/lanes.hpp"
#include "solve/learning/regret_sampling.hpp"
#include "solve/learning/self_play.hpp"
#include "solve/learning/symmetry.hpp"
#include "support/workers.hpp"

namespace oddsmith::learning {
namespace {

constexpr std::size_t lanes = Lanes<SelfPlay>::count;
constexpr double most_work_in_a_round = 40e6;
constexpr double most_work_on_symmetry = 200e6;
constexpr double fewest_rounds = 400;
constexpr double part_for_regrets = 0.8;
constexpr double part_for_fitting = 0.8;  // of the work of playing
constexpr double slips_in_a_play = 0.5;
constexpr double examples_to_warm_a_row = 100;

// In units of the network's error.
constexpr double first_temperature = 0.2;
constexpr double last_temperature = 0.02;
constexpr double mixing_temperature = 0.15;

// A mean that forgets.
struct Recent {
    void add(double sum, double count, double memory) {
        const double kept = memory / (memory + count);
        total = total * kept + sum;
        weight = weight * kept + count;
    }
    double mean(double otherwise) const { return weight > 0 ? total / weight : otherwise; }

    double total = 0;
    double weight = 0;
};

class Trainer {
public:
    Trainer(const Game& game, const Objective& objective, const Lesson& lesson,
            ResourceMonitor& monitor)
        : game_(game),
          objective_(objective),
          lesson_(lesson),
          monitor_(monitor),
          learnt_{*lesson.start},
          fitter_(learnt_.strategy.network, lesson.seed) {
        fitter_.publish(learnt_.strategy.network);
    }

    Learnt run(const Allowance& allowance) {
        const double work =
            std::min(most_work_in_a_round, allowance.expected_work() / fewest_rounds);
        const bool is_whole = monitor_.keeping_work([&] {
            do {
                play_round(std::min(1.0, allowance.used(learnt_.work)), work);
            } while (allowance.used(learnt_.work) < 1);
        });
        if (!is_whole) monitor_.wind_up();
        fitter_.publish(learnt_.strategy.network);
        return finished();
    }

private:
    bool mixes() const { return framing_.must_mix && !lesson_.responder; }

    // Without chance, strategies that never mixed would play one game over and over.
    bool needs_variety() const { return framing_.is_combinatorial; }

    // It explores less as it goes on, and looks less far ahead for its targets.
    Manner manner_at(double progress, double work) const {
        const double left = 1 - progress;
        const double last = mixes() ? mixing_temperature : last_temperature;
        const double first = goes_on_ || mixes() ? 2 * last : first_temperature;
        const double horizon = 2 + std::pow(left, 4) * std::min(30.0, decisions_.mean(100) / 10);
        return {.temperature = fitter_.error() * (needs_variety() ? 4 : 1) *
                               (last + (first - last) * std::pow(left, 3)),
                .slip = std::min(0.25, slips_in_a_play / decisions_.mean(1)),
                .bonus = bonus_ * std::clamp(3 - 4 * progress, 0.0, 1.0),
                .random_opening = needs_variety() ? moves_.mean(0) / 2 : 0,
                .lambda = 1 - 1 / horizon,
                .decisions_held = std::min<std::size_t>(
                    400, 3 + learnt_.strategy.network.rows.size() / 64 + examples_made_ / 200),
                .longest_play = 1000 + static_cast<std::uint64_t>(10 * moves_.mean(1000)),
                .work = static_cast<std::uint64_t>(work / 2 / lanes)};
    }

    // Full steps on the first few examples would undo what an inherited network knows.
    double warmth() const {
        const auto examples = static_cast<double>(examples_made_);
        return examples / (examples + examples_to_warm_a_row *
                                          static_cast<double>(lesson_.start->network.rows.size()));
    }

    void play_round(double progress, double work) {
        lanes_.prepare(monitor_, [&](const Game& game, RandomStream random) {
            return std::make_unique<SelfPlay>(game, objective_, lesson_, random);
        });
        const Manner manner = manner_at(progress, work);
        std::vector<Harvest> harvests(lanes);
        const double rate = (goes_on_ ? warmth() / 2 : 1) * (1.02 - progress);
        workers_.share(lanes + 1, [&](unsigned /*worker*/, std::size_t task) {
            if (task > 0)
                return lanes_[task - 1].play(learnt_.strategy.network, manner, harvests[task - 1],
                                             monitor_);
            fitter_.add(examples_);
            examples_.clear();
            const auto played = static_cast<double>(std::exchange(work_of_play_, 0));
            learnt_.work += static_cast<double>(
                fitter_.fit(static_cast<std::uint64_t>(part_for_fitting * played), rate));
        });
        fitter_.publish(learnt_.strategy.network);
        for (Harvest& harvest : harvests) gather(harvest);
        const double mean = totals_.mean(0);
        if (plays_ > 0)
            monitor_.remark(fmt::format("lately {:.4g}", objective_.minimize ? -mean : mean));
        monitor_.check();
    }

    void gather(Harvest& harvest) {
        examples_made_ += harvest.examples.size();
        work_of_play_ += harvest.work;
        std::ranges::move(harvest.examples, std::back_inserter(examples_));
        const auto plays = static_cast<double>(harvest.totals.size() + harvest.cut_short);
        const double memory = 100 + static_cast<double>(plays_) / 20;
        const auto add = [&](Recent& recent, std::uint64_t sum) {
            recent.add(static_cast<double>(sum), plays, memory);
        };
        add(decisions_, harvest.decisions);
        add(cut_short_, harvest.cut_short);
        if (harvest.cut_short == 0 && cut_short_.mean(0) < 0.5) add(moves_, harvest.moves);
        options_.add(static_cast<double>(harvest.options), static_cast<double>(harvest.decisions),
                     1e5);
        work_of_step_.add(static_cast<double>(harvest.work), static_cast<double>(harvest.steps),
                          1e18);
        learnt_.work += static_cast<double>(harvest.work);
        monitor_.advance(harvest.totals.size());
        plays_ += harvest.totals.size() + harvest.cut_short;
        for (const double total : harvest.totals) {
            totals_.add(total, 1, memory);
            if (!usual_total_) usual_total_ = total;
            unusual_.add(total != usual_total_ ? 1 : 0, 1, 200);
        }
        adapt_bonus(harvest.totals.size());
    }

    // While every play pays the same there is nothing to learn from, so it learns to last: long
    // plays see more of the game. That fades as other payoffs turn up, or if play just stalls.
    void adapt_bonus(std::size_t plays) {
        constexpr std::uint64_t plays_to_tell = 100;
        if (framing_.has_rivals || goes_on_ || plays_ < plays_to_tell) return;
        if (!std::exchange(has_judged_payoffs_, true) && unusual_.total == 0)
            bonus_ = 0.3 / std::max(1.0, decisions_.mean(1));
        if (cut_short_.mean(0) > 0.2) bonus_ = 0;
        if (unusual_.mean(0) > 0.1)
            bonus_ /= 1 + 5 * static_cast<double>(plays) / static_cast<double>(plays_);
    }

    Learnt finished() {
        LearntStrategy& strategy = learnt_.strategy;
        strategy.network.compact_rows();
        if (lesson_.responder) strategy.mixes.clear();
        strategy.temperature =
            mixes() || (needs_variety() && !lesson_.responder) ? manner_at(1, 0).temperature : 0;
        strategy.error = fitter_.error();
        strategy.games += plays_;
        strategy.work_of_step = work_of_step_.mean(strategy.work_of_step);
        strategy.work_of_play = std::max(
            1.0, strategy.work_of_step * (moves_.mean(1) + decisions_.mean(1) * options_.mean(1)));
        learnt_.moves = moves_.mean(1);
        learnt_.decisions = std::max(1.0, decisions_.mean(1));
        learnt_.options = options_.mean(1);
        return std::move(learnt_);
    }

    const Game& game_;
    const Objective& objective_;
    const Lesson& lesson_;
    ResourceMonitor& monitor_;
    Framing framing_{game_};
    Learnt learnt_;
    bool goes_on_ = !learnt_.strategy.network.rows.empty();
    Fitter fitter_;
    Workers workers_{monitor_.threads()};
    Lanes<SelfPlay> lanes_{game_, lesson_.origin.empty(), lesson_.seed};
    std::vector<Example> examples_;

    std::uint64_t work_of_play_ = 0;  // in the last round
    std::size_t examples_made_ = 0;

    std::uint64_t plays_ = 0;
    Recent totals_;
    Recent decisions_;
    Recent moves_;
    Recent cut_short_;
    Recent options_;
    Recent work_of_step_;

    std::optional<double> usual_total_;
    Recent unusual_;
    bool has_judged_payoffs_ = false;
    double bonus_ = 0;
};

}  // namespace

Learnt learn(const Game& game, const Objective& objective, const Lesson& lesson,
             const Allowance& allowance, ResourceMonitor& monitor) {
    Lesson own = lesson;
    double left = 1;
    const Framing framing(game);
    LearntStrategy blank{Network(framing.outputs)};
    if (own.start == nullptr) own.start = &blank;
    LearntStrategy mixing;
    if (framing.must_mix && !lesson.responder) {
        mixing = *own.start;
        left -=
            part_for_regrets * minimise_regret(game, objective, lesson,
                                               allowance.part(part_for_regrets), mixing, monitor);
        own.start = &mixing;
    } else if (lesson.start == nullptr) {
        Agent agent(game, objective);
        monitor.keeping_work([&] {
            blank.network.view = view_that_seems_to_hold(
                agent, static_cast<std::uint64_t>(
                           std::min(most_work_on_symmetry, allowance.expected_work() / 20)));
        });
    }
    monitor.begin_stage(lesson.responder ? "learning a reply" : "learning", "games");
    return Trainer(game, objective, own, monitor)
        .run(monitor.is_winding_up() ? Allowance{0.1} : allowance.part(left));
}

}  // namespace oddsmith::learning
