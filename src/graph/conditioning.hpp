// Doob's h-transform, for a game whose every `require` comes before any choice. Each outcome is
// weighted by the probability that it goes on to be accepted, which leaves a game with no
// conditions.
#pragma once

#include <map>

#include "game/view.hpp"

namespace oddsmith {

class ConditionedView final : public View {
public:
    // Throws InputError if no play is accepted.
    ConditionedView(std::unique_ptr<Game> game, ResourceMonitor& monitor);

    std::unique_ptr<Stepper> stepper() const override;
    std::unique_ptr<Game> with_prints(Turns /*turns*/) const override { return nullptr; }

private:
    class Walker;

    // The outcomes that are left at a state.
    struct Odds {
        std::vector<std::uint32_t> options;
        std::vector<Value> weights;
        std::vector<double> probabilities;
    };

    std::unique_ptr<Game> game_;
    std::map<KeptState, Odds> odds_;
};

}  // namespace oddsmith
