#include "solve/learning/self_play.hpp"

#include <algorithm>
#include <ranges>

namespace oddsmith::learning {
namespace {

constexpr std::uint64_t work_of_a_choice = 2'000'000;

constexpr std::uint64_t moves_between_checkpoints = 16;
constexpr double chance_of_repeat = 0.9;
constexpr std::size_t fewest_checkpoints = 8;

}  // namespace

SelfPlay::SelfPlay(const Game& game, const Objective& objective, const Lesson& lesson,
                   RandomStream random)
    : lesson_(lesson), agent_(game, objective), random_(random) {}

std::size_t SelfPlay::decide(const Network& network, const Manner& manner, const Turn& turn,
                             int player, Harvest& into) {
    if (turn.options.size() == 1) return 0;
    const Agent::Sampling sampling{random_, work_of_a_choice};
    const bool learns = lesson_.responder.value_or(player) == player;
    // Where players must mix, the network learns the values of the mixes that they have.
    const bool mixes = agent_.framing.must_mix && !lesson_.responder;
    const bool has_mix =
        (mixes || !learns) && look_up_mix(*lesson_.start, agent_, state_, turn, player, mix_);
    if (has_mix && !learns) return random_.pick(mix_);
    const Weighing& weighing = agent_.weigh(learns ? network : lesson_.start->network, state_, turn,
                                            player, has_mix ? nullptr : &sampling);
    into.options += is_repeat_ ? 0 : weighing.size();
    into.steps += weighing.size();
    if (!learns) {
        find_mix(*lesson_.start, weighing, probabilities_);
        return weighing.options[random_.pick(probabilities_)];
    }
    into.decisions += is_repeat_ ? 0 : 1;
    weighing.find_probabilities(manner.temperature, probabilities_);
    if (has_mix) probabilities_ = mix_;
    // At a position that was asked about, every move is wanted.
    const double slip = moves_ < opening_ ? 1
                        : moves_ == 0     ? std::max(0.5, manner.slip)
                                          : manner.slip;
    Decision& decision = decisions_.emplace_back(Decision{.is_slip = random_.uniform() < slip});
    const std::size_t pick =
        decision.is_slip ? random_.next() % weighing.size() : random_.pick(probabilities_);
    if (!mixes) weighing.find_probabilities(0, probabilities_);
    const bool is_for_all = agent_.framing.values_afterstates && !lesson_.responder;
    decision.is_swapped = weighing.is_swapped[pick];
    decision.example = {.features = agent_.features_of(pick),
                        .first_output = is_for_all ? 0 : weighing.output,
                        .options = turn.options.size()};
    for (std::size_t i = 0; i < (is_for_all ? weighing.outputs : 1); ++i) {
        const std::size_t output = decision.example.first_output + i;
        decision.before.push_back(totals_[output] +
                                  weighing.certain[pick * weighing.outputs + output]);
        decision.taken.push_back(totals_[output] +
                                 weighing.values[pick * weighing.outputs + output]);
        double& expected = decision.expected.emplace_back(totals_[output]);
        for (std::size_t option = 0; option < weighing.size(); ++option)
            expected +=
                probabilities_[option] * weighing.values[option * weighing.outputs + output];
    }
    return weighing.options[pick];
}

// If the play has not ended, the last decision for each output is only used for those before it.
void SelfPlay::look_back(const Manner& manner, bool has_ended, Harvest& into) {
    std::vector<std::optional<double>> returns(totals_.size());
    if (has_ended) std::ranges::copy(totals_, returns.begin());
    for (Decision& decision : decisions_ | std::views::reverse) {
        Example& example = decision.example;
        for (std::size_t i = 0; i < decision.before.size(); ++i) {
            std::optional<double>& own = returns[example.first_output + i];
            if (own) example.targets.push_back(*own - decision.before[i]);
            const double surprise = own && !decision.is_slip ? *own - decision.taken[i] : 0;
            own = decision.expected[i] + manner.lambda * surprise + manner.bonus;
        }
        if (decision.is_swapped) {
            std::ranges::reverse(example.targets);
            example.first_output = totals_.size() - example.first_output - decision.before.size();
        }
        if (!example.features.empty() && !example.targets.empty())
            into.examples.push_back(std::move(example));
    }
    decisions_.clear();
}

// The end of a long play is reached least often and learnt first, so it is often played again.
void SelfPlay::begin_play(const Manner& manner) {
    const std::size_t half = checkpoints_.size() / 2;
    is_repeat_ = checkpoints_.size() >= fewest_checkpoints && random_.uniform() < chance_of_repeat;
    if (is_repeat_) {
        checkpoints_.resize(checkpoints_.size() - random_.next() % half);
        const Checkpoint& last = checkpoints_.back();
        std::tie(state_, totals_, moves_) = std::tie(last.state, last.totals, last.moves);
        return;
    }
    checkpoints_.clear();
    totals_.assign(agent_.framing.outputs, 0);
    moves_ = 0;
    opening_ = static_cast<std::uint64_t>(std::pow(random_.uniform(), 2) * manner.random_opening);
    state_.assign(lesson_.origin.begin(), lesson_.origin.end());
}

void SelfPlay::move(const Network& network, const Manner& manner, Harvest& into) {
    steps_.clear();
    if (state_.empty()) begin_play(manner);
    if (state_.empty()) {
        agent_.stepper->start(steps_);
    } else {
        const Turn& turn = agent_.stepper->open(state_);
        const auto pick = [&](int player) { return decide(network, manner, turn, player, into); };
        agent_.stepper->follow(turn.is_choice() ? joint_pick(turn, agent_.framing, pick)
                                                : random_.pick(turn.probabilities),
                               steps_);
    }
    into.moves += is_repeat_ ? 0 : 1;
    ++into.steps;
    agent_.add_rewards(steps_, 0, totals_);

    state_.assign(steps_.state(0).begin(), steps_.state(0).end());
    const bool has_ended = steps_[0].outcome != Outcome::goes_on;
    if (has_ended && !is_repeat_)
        into.totals.push_back(totals_[agent_.framing.output_of(lesson_.responder.value_or(0))]);
    if (!has_ended && ++moves_ > manner.longest_play) {
        into.cut_short += is_repeat_ ? 0 : 1;
        state_.clear();
        checkpoints_.clear();
    }
    if (!state_.empty() && moves_ % moves_between_checkpoints == 0)
        checkpoints_.push_back({state_, totals_, moves_});
    if (state_.empty() || decisions_.size() >= manner.decisions_held)
        look_back(manner, has_ended, into);
}

void SelfPlay::play(const Network& network, const Manner& manner, Harvest& into,
                    ResourceMonitor& monitor) {
    const std::uint64_t started = agent_.work();
    Pacer pacer(monitor);
    for (; agent_.work() - started < manner.work; pacer.spend(16)) move(network, manner, into);
    into.work = agent_.work() - started;
}

}  // namespace oddsmith::learning
