#include "solve/learning/hindsight.hpp"

#include <map>

#include "number/random.hpp"
#include "number/sample.hpp"
#include "support/workers.hpp"

namespace oddsmith::learning {
namespace {

constexpr std::size_t foresight_lanes = 8;
constexpr std::size_t fewest_samples = 50;  // in each lane
constexpr std::size_t most_samples = 100'000;
constexpr Word deepest_search = 500;

class Seer {
public:
    struct TooLarge : std::exception {};

    Seer(const Game& game, const Objective& objective, ResourceMonitor& monitor)
        : stepper(game.stepper()), game_(game), objective_(objective), pacer_(monitor) {}

    // The move at each depth has its own random number, so any one play meets independent draws.
    double best_play(RandomStream random, const std::function<bool()>& is_spent) {
        draws_.clear();
        known_.clear();
        steps_.clear();
        random_ = &random;
        is_spent_ = &is_spent;
        stepper->start(steps_);
        return value_of_step(0, 0);
    }

    const std::unique_ptr<Stepper> stepper;

private:
    double value_of_step(std::size_t step, Word depth) {
        const double reward =
            rewards_
                .bounds(steps_.pays[step * game_.payoffs + objective_.payoff], steps_[step].outcome)
                .middle();
        if (steps_[step].outcome != Outcome::goes_on) return reward;
        KeptState key(steps_.state(step).begin(), steps_.state(step).end());
        key.push_back(depth);
        if (const auto found = known_.find(key); found != known_.end())
            return reward + found->second;
        if (depth == deepest_search || (*is_spent_)()) throw TooLarge();
        pacer_.spend(8);
        if (depth == draws_.size()) draws_.push_back(random_->next());
        const std::size_t first = steps_.size();
        const Turn& turn = stepper->open(State(key).first(key.size() - 1));
        turn.is_choice()
            ? stepper->follow_all(steps_)
            : stepper->follow(RandomStream(draws_[depth], 0).pick(turn.probabilities), steps_);
        double best = -infinity;
        for (std::size_t next = first, end = steps_.size(); next < end; ++next)
            best = std::max(best, value_of_step(next, depth + 1));
        steps_.truncate(first, game_.payoffs);
        return reward + (known_[std::move(key)] = best);
    }

    const Game& game_;
    const Objective& objective_;
    Pacer pacer_;
    Rewards rewards_{objective_};
    Steps steps_;
    std::vector<std::uint64_t> draws_;
    std::map<KeptState, double> known_;
    RandomStream* random_ = nullptr;
    const std::function<bool()>* is_spent_ = nullptr;
};

}  // namespace

std::optional<Quantity> value_with_hindsight(const Game& game, const Objective& objective,
                                             std::uint64_t seed, const Allowance& allowance,
                                             ResourceMonitor& monitor) try {
    monitor.begin_stage("playing with hindsight", "games");
    std::vector<std::vector<double>> values(foresight_lanes);
    const double turns = std::ceil(static_cast<double>(foresight_lanes) / monitor.threads());
    Workers(monitor.threads()).share(foresight_lanes, [&](unsigned /*worker*/, std::size_t lane) {
        Seer seer(game, objective, monitor);
        const Allowance own{allowance.part(1 / turns).seconds, allowance.work / foresight_lanes};
        const auto used = [&] { return own.used(3 * static_cast<double>(seer.stepper->work())); };
        // A sample that is begun must be finished, or those left would be the easy ones.
        const std::function<bool()> is_spent = [&] {
            return used() > 2 * static_cast<double>(values[lane].size() + 5) / fewest_samples ||
                   used() > 2;
        };
        while ((used() < 1 || values[lane].size() < fewest_samples) &&
               values[lane].size() < most_samples) {
            values[lane].push_back(
                seer.best_play({~seed, values[lane].size() * foresight_lanes + lane}, is_spent));
            monitor.advance(1);
        }
    });
    Sample all;
    for (const std::vector<double>& each : values) all.merge(Sample(each));
    return all.mean();
} catch (const Seer::TooLarge&) {
    return std::nullopt;
}

}  // namespace oddsmith::learning
