// A game that uses knows(), with every answer worked out.
//
// If nobody decides anything, its first move is one draw among the ways in which the puzzle can
// come out. Otherwise each state also holds the path to it, by which the answers are looked up.
#pragma once

#include "game/knowledge/unfolding.hpp"
#include "game/view.hpp"

namespace oddsmith {

class KnowledgeView final : public View {
public:
    // Throws as knowledge::unfold does.
    KnowledgeView(std::unique_ptr<ScriptGame> rules, ResourceMonitor& monitor);

    std::unique_ptr<Stepper> stepper() const override;
    Site site(State state) const override;
    std::unique_ptr<Game> with_prints(Turns /*turns*/) const override { return nullptr; }

private:
    class Walker;

    std::unique_ptr<ScriptGame> rules_;
    knowledge::Histories histories_;
    knowledge::Unfolded unfolded_;

    // Of the first move.
    std::vector<Value> options_;
    std::vector<Value> weights_;
    std::vector<double> probabilities_;
    std::vector<Value> pays_;
};

}  // namespace oddsmith
