#include "solve/learning/agent.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oddsmith::learning {
namespace {

constexpr std::uint64_t work_of_evaluation = 400;
constexpr std::uint64_t work_of_feature = 15;
constexpr std::size_t fewest_options_sampled = 4;
constexpr int most_forced_moves = 3;

bool is_second_seat(Value seat) {
    return seat == Value::integer(1) || seat == Value::boolean(true);
}

}  // namespace

Framing::Framing(const Game& game)
    : has_rivals(game.type().agents == Agents::several),
      outputs(has_rivals ? game.payoffs : 1),
      values_afterstates(game.type().information == Information::perfect &&
                         !(has_rivals && game.traits.has_simultaneous_moves)),
      is_combinatorial(has_rivals && values_afterstates && !game.traits.has_chance) {}

std::size_t Weighing::best() const {
    std::size_t found = 0;
    for (std::size_t i = 1; i < size(); ++i)
        if (worth(i) > worth(found)) found = i;
    return found;
}

void Weighing::find_probabilities(double temperature, std::vector<double>& into) const {
    const std::size_t top = best();
    into.assign(size(), 0);
    double total = into[top] = 1;
    for (std::size_t i = 0; i < size() && temperature > 0; ++i)
        if (i != top) total += into[i] = std::exp((worth(i) - worth(top)) / temperature);
    for (double& each : into) each /= total;
}

Agent::Agent(const Game& played, const Objective& objective)
    : game(played),
      framing(played),
      recall_(dynamic_cast<const PerfectRecallView*>(&played)),
      payoff_(objective.payoff),
      rewards_(objective) {}

void Agent::add_rewards(const Steps& steps, std::size_t step, std::span<double> totals) {
    constexpr double largest = 1e100;
    for (std::size_t i = 0; i < totals.size(); ++i) {
        const Value paid = steps.pays[step * game.payoffs + (framing.has_rivals ? i : payoff_)];
        const Interval reward = rewards_.bounds(paid, steps[step].outcome);
        totals[i] += std::clamp(reward.low, -largest, largest);
    }
}

// Returns whether the view bears on any variable.
bool Agent::describe_state(State state, const StandardView& view) {
    describe_site(game.site(state), features_);
    eye_->glance(state, variables_);
    const auto seat = view.seat.empty()
                          ? variables_.end()
                          : std::ranges::find(variables_, view.seat, &NamedValue::name);
    const bool is_seated = seat != variables_.end();
    has_swapped_ = is_seated && is_second_seat(seat->value);
    std::size_t others = 0;
    for (const NamedValue& each : variables_) {
        if (is_seated && &each == &*seat) continue;
        if (is_seated && each.value.is_array() && each.value.object().size == 2) {
            for (const std::size_t side : {0, 1})
                describe_side(each.name, side,
                              each.value.object().items[has_swapped_ ? 1 - side : side], features_);
        } else if (const std::optional<Board> board = upright_board(each.value, view.turning)) {
            describe_board(each.name, *board, features_);
        } else if (const std::optional<bool> reversed =
                       has_rows_reversed(each.value, view.turning)) {
            describe_rows(each.name, each.value.object().all(), *reversed, features_);
        } else {
            describe_variable(each.name, each.value, features_);
            ++others;
        }
    }
    return others < variables_.size();
}

// The turn must be the one that `eye_` has open.
bool Agent::describe_open_state(State state, const Turn& turn, const StandardView& view) {
    const Mover mover = turn.mover;
    const int player = turn.player;
    describe_turn(turn, view.turning == Turning::none, features_);
    const bool is_affected = describe_state(state, view);
    describe_mover(mover, has_swapped_ && mover == Mover::player ? 1 - player : player, features_);
    return is_affected;
}

// Moves that are forced are made first. There are no features if they end the game, or lead back to
// the choice, when it returns false.
bool Agent::describe_afterstate(const Network& network, State state, std::span<double> totals,
                                State choice) {
    const Turn* turn = &eye_->open(state);
    for (int count = 0; turn->options.size() == 1 && count < most_forced_moves; ++count) {
        forced_.clear();
        eye_->follow(0, forced_);
        add_rewards(forced_, 0, totals);
        if (forced_[0].outcome != Outcome::goes_on) return true;
        state = forced_.state(0);
        turn = &eye_->open(state);
    }
    if (same_words(state, choice)) return false;
    describe_open_state(state, *turn, network.view);
    return true;
}

// A move that changes nothing is worth what it pays, and then a little less than the best of the
// rest.
void Agent::value_delays(const std::vector<std::size_t>& delays) {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < weighing_.size(); ++i)
        if (!std::ranges::binary_search(delays, i) &&
            (!best || weighing_.worth(i) > weighing_.worth(*best)))
            best = i;
    if (!best) return;
    const std::size_t outputs = framing.outputs;
    for (const std::size_t i : delays) {
        for (std::size_t k = 0; k < outputs; ++k)
            weighing_.values[i * outputs + k] += weighing_.values[*best * outputs + k];
        double& own = weighing_.values[i * outputs + weighing_.output];
        own -= weighing_.sign * 1e-9 * (1 + std::fabs(own));
    }
}

void Agent::evaluate(const Network& network, Network::Row sum, std::size_t first_feature,
                     std::span<double> totals) {
    network.add(features_.slice(first_feature, features_.size() - first_feature), sum);
    Network::Hidden hidden;
    network.activate(sum, hidden);
    for (std::size_t i = 0; i < totals.size(); ++i)
        totals[i] += network.output(hidden, has_swapped_ ? 1 - i : i);
    work_ += work_of_evaluation + work_of_feature * (features_.size() - first_feature);
}

void Agent::add_expectation(const Network& network, State state, std::span<double> totals) {
    features_.clear();
    describe_afterstate(network, state, totals);
    if (!features_.empty()) evaluate(network, network.bias(), 0, totals);
}

const Weighing& Agent::weigh(const Network& network, State state, const Turn& turn, int player,
                             const Sampling* sampling) {
    const bool is_together = turn.mover == Mover::everyone && !framing.values_afterstates;
    const std::vector<Value> own = is_together ? turn.options_of(player) : std::vector<Value>();
    const Values options = is_together ? Values(own) : turn.options;
    std::vector<std::uint32_t>& order = weighing_.options;
    order.resize(options.size());
    std::iota(order.begin(), order.end(), 0);
    weighing_.outputs = framing.outputs;
    weighing_.output = framing.output_of(player);
    weighing_.sign = Framing::sign_of(turn);
    weighing_.values.assign(options.size() * framing.outputs, 0);
    weighing_.certain.clear();
    weighing_.is_swapped.clear();

    features_.clear();
    if (recall_ != nullptr) {
        describe_history(*recall_, recall_->memory_at(state, player), features_);
    } else if (!framing.values_afterstates) {
        describe_state(state, {.turning = network.view.turning});
    }
    Network::Row shared = network.bias();
    network.add(features_.slice(0, features_.size()), shared);
    work_ += work_of_feature * features_.size();
    ends_ = {features_.size()};

    const std::uint64_t started = work();
    std::vector<std::size_t> delays;
    for (std::size_t i = 0; i < options.size(); ++i) {
        if (sampling != nullptr && i >= fewest_options_sampled &&
            work() - started > sampling->work) {
            order.resize(i);
            break;
        }
        if (sampling != nullptr && options.size() > fewest_options_sampled)
            std::swap(order[i], order[i + sampling->random.next() % (options.size() - i)]);
        const std::span values =
            std::span(weighing_.values).subspan(i * framing.outputs, framing.outputs);
        if (framing.values_afterstates) {
            steps_.clear();
            stepper->follow(order[i], steps_);
            add_rewards(steps_, 0, values);
            if (steps_[0].outcome == Outcome::goes_on &&
                !describe_afterstate(network, steps_.state(0), values, state))
                delays.push_back(i);
        } else {
            describe_option(turn.name, player, options[order[i]], features_);
        }
        weighing_.certain.insert(weighing_.certain.end(), values.begin(), values.end());
        if (features_.size() > ends_.back()) evaluate(network, shared, ends_.back(), values);
        ends_.push_back(features_.size());
        weighing_.is_swapped.push_back(has_swapped_);
    }
    if (!delays.empty()) value_delays(delays);
    return weighing_;
}

SetKeys Agent::keys_at(State state, const Turn& turn, int player) {
    const std::uint64_t offer = key_of_offer(
        turn.name, player,
        turn.mover == Mover::everyone ? Values(turn.options_of(player)) : turn.options);
    work_ += work_of_evaluation + work_of_feature * turn.options.size();
    if (recall_ != nullptr)
        return keys_of_history(*recall_, recall_->memory_at(state, player), offer);
    features_.clear();
    describe_state(state, {});
    return keys_of_features(features_.slice(0, features_.size()), offer);
}

std::optional<std::uint64_t> Agent::key_of_upright(State state, const StandardView& view) {
    features_.clear();
    const bool is_affected = describe_open_state(state, eye_->open(state), view);
    work_ += work_of_evaluation + work_of_feature * features_.size();
    if (!is_affected) return std::nullopt;
    return keys_of_features(features_.slice(0, features_.size()), 0)[0];
}

std::vector<Feature> Agent::features_of(std::size_t i) const {
    std::vector<Feature> found(features_.begin() + ends_[i], features_.begin() + ends_[i + 1]);
    found.insert(found.end(), features_.begin(), features_.begin() + ends_[0]);
    return found;
}

}  // namespace oddsmith::learning
