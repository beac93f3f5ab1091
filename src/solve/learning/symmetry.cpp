#include "solve/learning/symmetry.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace oddsmith::learning {
namespace {

constexpr std::size_t most_draws = 2000;  // between two choices
constexpr int fewest_moves_apart = 20;
constexpr int ample_moves_apart = 300;
constexpr double chance_of_restart = 0.25;

// A choice, or the end of the game, as it looks in the standard view.
struct Look {
    double probability = 0;
    // For each state that looks so, its afterstates by their keys.
    std::vector<std::multimap<std::uint64_t, KeptState>> choices;
};
using Looks = std::map<std::uint64_t, Look>;

class Coupling {
public:
    Coupling(Agent& agent, StandardView view) : agent_(agent), view_(std::move(view)) {}

    bool holds(std::uint64_t most_work) {
        Steps first;
        agent_.stepper->start(first);
        const KeptState start(first.state(0).begin(), first.state(0).end());
        int apart = 0;
        for (KeptState a, b; apart < ample_moves_apart && agent_.work() < most_work;) {
            if (a.empty()) a = b = start;
            if (!view_.seat.empty() && a == b) b = with_seats_swapped(a);
            apart += (view_.seat.empty() ? a != b : is_swapped(a) != is_swapped(b)) ? 1 : 0;
            if (!follow(a, b)) return false;
            // Two that look alike from either seat are likeliest to be met early on.
            if (!view_.seat.empty() && a == b && random_.uniform() < chance_of_restart) a.clear();
        }
        return apart >= fewest_moves_apart;
    }

private:
    bool is_swapped(const KeptState& state) {
        return !view_.seat.empty() && agent_.key_of_upright(state, view_) && agent_.has_swapped();
    }

    // One that has been met and looks the same from the other seat, or else the state itself.
    KeptState with_seats_swapped(const KeptState& state) {
        const std::optional<std::uint64_t> key = agent_.key_of_upright(state, view_);
        if (!key) return state;
        const bool is_second = agent_.has_swapped();
        met_[{*key, is_second}] = state;
        const auto other = met_.find({*key, !is_second});
        return other == met_.end() ? state : other->second;
    }

    std::uint64_t with_payments(std::uint64_t key, const Steps& steps, std::size_t step,
                                bool in_reverse) {
        std::vector<double> paid(agent_.framing.outputs);
        agent_.add_rewards(steps, step, paid);
        if (in_reverse) std::ranges::reverse(paid);
        for (const double each : paid)
            key += mix_bits(std::bit_cast<std::uint64_t>(each)) * (key | 1);
        return key;
    }

    // What chance may lead to from a state. Empty if that is too much, or the view has no bearing.
    // Players are named by their seats in the standard view of that state.
    Looks looks_from(const KeptState& origin) {
        const bool swaps = is_swapped(origin);
        Looks looks;
        std::vector<std::tuple<KeptState, double, std::uint64_t>> pending{{origin, 1, 1}};
        for (std::size_t at = 0; at < pending.size(); ++at) {
            if (pending.size() > most_draws) return {};
            auto [state, probability, key] = pending[at];
            std::multimap<std::uint64_t, KeptState> options;
            if (!state.empty() && is_swapped(state) != swaps) {
                // Chance alone may pass the turn to and fro for ever.
                options.emplace(agent_.key_of_upright(state, view_).value_or(0), state);
            } else if (!state.empty()) {
                const Turn& turn = agent_.stepper->open(state);
                Steps steps;
                agent_.stepper->follow_all(steps);
                for (std::size_t i = 0; i < steps.size(); ++i) {
                    KeptState next(steps.state(i).begin(), steps.state(i).end());
                    if (!turn.is_choice()) {
                        pending.emplace_back(std::move(next), probability * turn.probabilities[i],
                                             with_payments(key, steps, i, swaps));
                        continue;
                    }
                    const std::optional<std::uint64_t> own =
                        next.empty() ? 1 : agent_.key_of_upright(next, view_);
                    if (!own) return {};
                    const int seat = swaps ? 1 - turn.player : turn.player;
                    const bool changes_seats = !next.empty() && agent_.has_swapped() != swaps;
                    options.emplace(with_payments(mix_bits(*own + seat) + (changes_seats ? 1 : 0),
                                                  steps, i, swaps),
                                    std::move(next));
                }
                if (!turn.is_choice()) continue;
            }
            for (const auto& [own, next] : options) key = mix_bits(key + own);
            looks[key].probability += probability;
            looks[key].choices.push_back(std::move(options));
        }
        return looks;
    }

    // Takes both on to their next afterstates. Returns false if they can be told apart.
    bool follow(KeptState& a, KeptState& b) {
        const Looks ours = looks_from(a);
        const Looks theirs = a == b ? ours : looks_from(b);
        const auto agree = [](const auto& one, const auto& other) {
            return one.first == other.first &&
                   std::fabs(one.second.probability - other.second.probability) < 1e-9;
        };
        if (ours.empty() || !std::ranges::equal(ours, theirs, agree)) return false;
        const auto any_of = [&](const auto& all) -> const auto& {
            return *std::ranges::next(
                all.begin(),
                static_cast<std::ptrdiff_t>(random_.next() % std::ranges::distance(all)));
        };
        const auto& [key, look] = any_of(ours);
        const auto& options = any_of(look.choices);
        if (options.empty()) {
            a.clear();
            return true;
        }
        const auto& [own, next] = any_of(options);
        const auto [first, last] = any_of(theirs.at(key).choices).equal_range(own);
        a = next;
        b = any_of(std::ranges::subrange(first, last)).second;
        return true;
    }

    Agent& agent_;
    StandardView view_;
    std::map<std::pair<std::uint64_t, bool>, KeptState> met_;
    RandomStream random_{1, 0};
};

// The variable that is the player to move, at each choice of a play at random; or "".
std::string seat_variable(Agent& agent, std::uint64_t most_work) {
    constexpr int ample_choices = 200;
    RandomStream random(2, 0);
    std::map<std::string, int> matches;
    std::vector<NamedValue> variables;
    KeptState state;
    int choices = 0;
    while (choices < ample_choices && agent.work() < most_work) {
        Steps steps;
        if (state.empty()) {
            agent.stepper->start(steps);
            if (steps[0].outcome != Outcome::goes_on) break;
        } else {
            agent.stepper->glance(state, variables);
            std::erase_if(variables, [](const NamedValue& each) { return each.value.is_object(); });
            const Turn& turn = agent.stepper->open(state);
            choices += turn.is_choice() ? 1 : 0;
            for (const NamedValue& each : variables)
                if (turn.is_choice() && (each.value == Value::integer(turn.player) ||
                                         each.value == Value::boolean(turn.player == 1)))
                    ++matches[std::string(each.name)];
            agent.stepper->follow(turn.is_choice() ? random.next() % turn.options.size()
                                                   : random.pick(turn.probabilities),
                                  steps);
        }
        state.assign(steps.state(0).begin(), steps.state(0).end());
    }
    for (const auto& [name, count] : matches)
        if (count == choices) return name;
    return "";
}

}  // namespace

StandardView view_that_seems_to_hold(Agent& agent, std::uint64_t most_work) {
    StandardView view;
    if (!agent.framing.values_afterstates) return view;
    for (const Turning turning : {Turning::every_way, Turning::across_rows, Turning::along_rows})
        if (view.turning == Turning::none && Coupling(agent, {.turning = turning}).holds(most_work))
            view.turning = turning;
    if (agent.framing.outputs != 2 || agent.game.players != 2) return view;
    most_work += agent.work();
    const StandardView seated{view.turning, seat_variable(agent, most_work)};
    return !seated.seat.empty() && Coupling(agent, seated).holds(most_work) ? seated : view;
}

}  // namespace oddsmith::learning
