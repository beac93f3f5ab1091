#include "solve/learning/playing.hpp"

#include <numeric>

namespace oddsmith::learning {
namespace {

constexpr std::size_t fewest_options_remembered = 200;
constexpr std::size_t most_options_remembered = 20'000'000;
constexpr std::size_t cost_of_remembering = 30;  // in options
constexpr double least_share = 0.002;

}  // namespace

bool look_up_mix(const LearntStrategy& strategy, Agent& agent, State state, const Turn& turn,
                 int player, std::vector<double>& into) {
    if (strategy.mixes.empty() || !agent.framing.must_mix) return false;
    const std::size_t options =
        turn.mover == Mover::everyone ? turn.counts_of_each()[player] : turn.options.size();
    for (const std::uint64_t key : agent.keys_at(state, turn, player)) {
        const auto found = strategy.mixes.find(key);
        if (found == strategy.mixes.end() || found->second.size() != options) continue;
        const double total = std::accumulate(found->second.begin(), found->second.end(), 0.0);
        into.clear();
        for (const double share : found->second)
            into.push_back((1 - strategy.slip) * share / total +
                           strategy.slip / static_cast<double>(options));
        return true;
    }
    return false;
}

void find_mix(const LearntStrategy& strategy, const Weighing& weighing, std::vector<double>& into) {
    weighing.find_probabilities(strategy.temperature, into);
    const double least = least_share * into[weighing.best()];
    double total = 0;
    for (double& each : into) total += each = each < least ? 0 : each;
    for (double& each : into)
        each =
            (1 - strategy.slip) * each / total + strategy.slip / static_cast<double>(into.size());
}

std::size_t joint_pick(const Turn& turn, const Framing& framing,
                       const std::function<std::size_t(int)>& pick) {
    if (turn.mover != Mover::everyone || framing.values_afterstates) return pick(turn.player);
    std::size_t joint = 0;
    int player = 0;
    for (const std::uint32_t count : turn.counts_of_each()) joint = joint * count + pick(player++);
    return joint;
}

LearntPlay::LearntPlay(const Game& game, const Objective& objective,
                       std::vector<const LearntStrategy*> strategies)
    : game_(game), objective_(objective), strategies_(std::move(strategies)) {}

LearntPlay::Loan LearntPlay::borrow() const {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) idle_.push_back(std::make_unique<Mind>(game_, objective_));
    Loan loan(idle_.back().release(), [this](Mind* mind) {
        const std::scoped_lock again(mutex_);
        idle_.emplace_back(mind);
    });
    idle_.pop_back();
    return loan;
}

Weighing LearntPlay::weigh(Mind& mind, State state, const Turn& turn, int player) const {
    const LearntStrategy& strategy = *strategies_[framing_.output_of(player)];
    const bool searches = framing_.values_afterstates && strategy.search_steps > 0;
    const auto afresh = [&] {
        Weighing found = searches ? mind.search.weigh(strategy, state)
                                  : mind.agent.weigh(strategy.network, state, turn, player);
        steps_ += searches ? mind.search.steps() : found.size();
        return found;
    };
    if (!framing_.values_afterstates ||
        (!searches && turn.options.size() < fewest_options_remembered))
        return afresh();
    const KeptState key(state.begin(), state.end());
    Remembered* entry = nullptr;
    {
        const std::scoped_lock lock(mutex_);
        const bool is_new = !remembered_.contains(key);
        if (!is_new || options_remembered_ < most_options_remembered) entry = &remembered_[key];
        if (is_new) options_remembered_ += turn.options.size() + key.size() + cost_of_remembering;
    }
    if (entry == nullptr) return afresh();
    const std::scoped_lock lock(entry->mutex);
    if (!entry->weighing) entry->weighing = afresh();
    return *entry->weighing;
}

Weighing LearntPlay::weigh(State state, int player) const {
    const Loan mind = borrow();
    return weigh(*mind, state, mind->agent.stepper->open(state), player);
}

const std::vector<double>& LearntPlay::mix(Mind& mind, State state, const Turn& turn,
                                           int player) const {
    if (turn.options.size() == 1) return mind.probabilities = {1};
    const LearntStrategy& strategy = *strategies_[framing_.output_of(player)];
    if (!look_up_mix(strategy, mind.agent, state, turn, player, mind.probabilities))
        find_mix(strategy, weigh(mind, state, turn, player), mind.probabilities);
    return mind.probabilities;
}

std::vector<double> LearntPlay::mix(State state, int player) const {
    const Loan mind = borrow();
    return mix(*mind, state, mind->agent.stepper->open(state), player);
}

MixedProfile LearntPlay::mixes(State state) const {
    const Loan mind = borrow();
    const Turn& turn = mind->agent.stepper->open(state);
    MixedProfile profile;
    joint_pick(turn, framing_, [&](int player) {
        profile.push_back(MixedStrategy::near(mix(*mind, state, turn, player)));
        return 0;
    });
    return profile;
}

std::size_t LearntPlay::choose(State state, RandomStream& random) const {
    const Loan mind = borrow();
    const Turn& turn = mind->agent.stepper->open(state);
    return joint_pick(turn, framing_,
                      [&](int player) { return random.pick(mix(*mind, state, turn, player)); });
}

}  // namespace oddsmith::learning
