// A game that stands in for one too large to list: one of the choices that a learnt strategy met is
// drawn, and each option there pays what the strategy thinks it worth. So the rules that do best
// here are those that lose least against that strategy.
#pragma once

#include <map>

#include "game/view.hpp"
#include "solve/learning/playing.hpp"

namespace oddsmith {

class ChoiceSample final : public View {
public:
    // `value` is the strategy's mean reward, which the best options here pay.
    ChoiceSample(const Game& whole, const learning::LearntPlay& play, int player, double value,
                 ResourceMonitor& monitor);

    std::unique_ptr<Stepper> stepper() const override;
    State inner(State state) const override {
        return state[0] == nothing ? State(states_[0]) : state;
    }

    std::uint32_t best_at(State state) const { return choice_at(state).best; }

private:
    class Walker;

    struct Choice {
        std::vector<double> rewards;
        std::uint32_t best = 0;
        std::int64_t visits = 0;
    };

    const Choice& choice_at(State state) const { return choices_.at({state.begin(), state.end()}); }

    int player_;
    std::map<KeptState, Choice> choices_;
    std::vector<KeptState> states_;  // in the order met
    std::vector<Value> numbers_;
    std::vector<Value> weights_;
    std::vector<double> probabilities_;
};

}  // namespace oddsmith
