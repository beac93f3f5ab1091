// A way to make every choice, by a chart or by rules, and its improvement by policy iteration.
#pragma once

#include "study/charts/layout.hpp"
#include "study/decision_lists/writing.hpp"
#include "study/imitation/imitation.hpp"

namespace oddsmith {

// How one choice is made, as it is told.
struct ChoiceGuide {
    std::string choice;
    std::vector<CardLine> rules;
    std::optional<ChartLayout> chart;  // in their place
};

// A position at which best play differs.
struct Exception {
    std::string choice;
    std::string situation;
    std::string move;
    std::string best;
    double loss = 0;  // each time
    double cost = 0;  // in a play, on average
};

class Playbook {
public:
    explicit Playbook(const Decisions& of)
        : lists(of.topics.all.size()), charts(lists.size()), decisions_(&of) {}

    // A topic with neither rules nor a chart is played at its best.
    std::uint32_t option_at(std::uint32_t choice) const;
    PolicyEvaluation::Choose choose() const {
        return [this](std::uint32_t choice) { return option_at(choice); };
    }
    double value() const { return decisions_->value_of(choose()); }

    // Against best play, with each position counted by its weight.
    WeightedLoss loss_against_best(std::size_t topic, const std::vector<double>& weights) const;

    // Changes cells while that gains. Says whether it then tried every other move in every cell.
    bool improve_charts(double work, ResourceMonitor& monitor);
    // Mixes the moves in the cells as the equilibrium does, and then shifts the shares while that
    // gains against a best response.
    void mix_charts(const Imitation& imitation, Exploiter& exploiter, double work,
                    ResourceMonitor& monitor);

    // Gives a guide for each choice that has more than one option, and adds a method for every
    // choice. Throws LimitError for a chart that is too large to draw.
    std::vector<ChoiceGuide> write(std::vector<std::string>& methods, bool keeps_order);
    std::vector<Exception> costliest_exceptions(const Imitation& imitation,
                                                std::size_t count) const;
    bool errs_anywhere() const;
    bool reads(const std::string& variable) const;
    double agreement() const;  // with the expert, over the choices that it meets

    DecisionLists lists;
    std::vector<std::optional<StrategyChart>> charts;

private:
    bool try_changes(double& value, double& work);
    bool is_mixed() const;

    const Decisions* decisions_;
};

// The visits, with a little more for every choice, so that one that is never met still gets a good
// move.
std::vector<double> with_floor(std::vector<double> visits, double share_of_mean);

}  // namespace oddsmith
