#include "study/decision_lists/choice_sample.hpp"

#include "game/action_sets.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t most_sampled_choices = 8000;
constexpr std::uint64_t most_sampled_options = 400'000;
constexpr std::uint64_t most_sampled_moves = 2'000'000;
// A sheet makes the same mistake again and again, so half the plays cling to one option at one
// place.
constexpr double clinging = 0.9;
constexpr std::uint64_t most_moves_clinging = 300;

}  // namespace

class ChoiceSample::Walker final : public ViewStepper<ChoiceSample> {
public:
    using ViewStepper::ViewStepper;

    void start(Steps& into) override { into.add(std::array{nothing}, view_.payoffs); }

    const Turn& open(State state) override {
        choice_ = state[0] == nothing ? nullptr : &view_.choice_at(state);
        if (choice_ == nullptr)
            return turn_ = {.options = view_.numbers_,
                            .weights = view_.weights_,
                            .probabilities = view_.probabilities_};
        turn_ = open_other(state);
        if (turn_.mover != Mover::everyone || view_.is_team) return turn_;
        turn_.options = options_ = turn_.options_of(view_.player_);
        turn_.mover = Mover::player;
        turn_.player = view_.player_;
        return turn_;
    }

    void follow(std::size_t option, Steps& into) override {
        into.add(choice_ == nullptr ? State(view_.states_[option]) : State(), view_.payoffs);
        if (choice_ == nullptr) return;
        into.steps.back().outcome = Outcome::ends;
        into.pays[into.pays.size() - view_.payoffs] =
            other_->adopt({.number = make_ratio(
                               Integer(std::round(choice_->rewards[option] * 0x1p20)), 1 << 20)});
    }

private:
    const Choice* choice_ = nullptr;
    std::vector<Value> options_;
};

ChoiceSample::ChoiceSample(const Game& whole, const learning::LearntPlay& play, int player,
                           double value, ResourceMonitor& monitor)
    : View(whole, 0), player_(player) {
    traits.may_be_endless = traits.has_simultaneous_moves = traits.has_hidden_events = false;
    traits.free_players = Audience{1} << player;
    const std::unique_ptr<Stepper> walker = whole.stepper();
    Pacer pacer(monitor);
    std::uint64_t options = 0;
    double visits = 0;
    std::uint64_t plays = 0;
    Steps steps;
    const auto has_room = [&] {
        return states_.size() < most_sampled_choices && options < most_sampled_options &&
               pacer.spent() < most_sampled_moves;
    };
    for (; has_room(); ++plays) {
        RandomStream random(0, plays);
        steps.clear();
        pacer.spend();
        const bool clings = plays % 2 == 1;
        const std::uint32_t habit_site =
            clings && !states_.empty() ? whole.site(states_[random.next() % states_.size()]).number
                                       : nothing;
        const std::uint64_t habit = random.next();
        const std::uint64_t habit_ends = pacer.spent() + 20 * most_moves_clinging;
        for (walker->start(steps); steps[0].outcome == Outcome::goes_on && has_room();
             pacer.spend()) {
            const KeptState state(steps.state(0).begin(), steps.state(0).end());
            const Turn& turn = walker->open(state);
            const bool is_own = turn.is_players_choice() &&
                                (turn.mover == Mover::everyone || turn.player == player || is_team);
            if (is_own) {
                Choice& choice = choices_[state];
                ++visits;
                pacer.spend(20);
                if (choice.visits++ == 0) {
                    const learning::Weighing weighing =
                        play.weigh(state, turn.mover == Mover::player ? turn.player : player);
                    choice.best = static_cast<std::uint32_t>(weighing.best());
                    for (std::size_t i = 0; i < weighing.size(); ++i)
                        choice.rewards.push_back(weighing.worth(i) - weighing.worth(choice.best));
                    options += weighing.size();
                    states_.push_back(state);
                }
            }
            steps.clear();
            walker->follow(!turn.is_choice() ? random.pick(turn.probabilities)
                           : is_own && whole.site(state).number == habit_site &&
                                   pacer.spent() < habit_ends && random.uniform() < clinging
                               ? habit % turn.options.size()
                               : play.choose(state, random),
                           steps);
        }
    }
    if (states_.empty()) throw InputError("no play of this game reached a choice for this player");
    for (const KeptState& state : states_) {
        Choice& choice = choices_[state];
        for (double& reward : choice.rewards)
            reward = value + reward * visits / static_cast<double>(plays);
        numbers_.push_back(Value::count(numbers_.size()));
        weights_.push_back(Value::integer(choice.visits));
    }
    find_probabilities(weights_, probabilities_);
}

std::unique_ptr<Stepper> ChoiceSample::stepper() const { return std::make_unique<Walker>(*this); }

}  // namespace oddsmith
