#include "report/drn.hpp"

#include <fmt/core.h>

#include <map>

#include "support/text.hpp"

namespace oddsmith {
namespace {

// The start is state 0, and the end is the last. A rejected play starts again, which is Bayes'
// rule.
std::uint64_t state_number(const StateGraph& graph, Node node) {
    if (node == StateGraph::ended) return graph.states() + 1;
    return node == StateGraph::rejected ? 0 : node - StateGraph::root;
}

// A shape's part of the text: the rewards of each action, and the chances.
struct Terms {
    std::vector<std::string> rewards;
    std::vector<Rational> chances;
};

class DrnWriter {
public:
    DrnWriter(const StateGraph& graph, const Aim& aim)
        : graph_(graph), aim_{aim.target, aim.utility} {}

    // Storm takes the total over an endless play only if no reward is negative.
    std::string property(bool minimize) {
        bool has_losses = false;
        for (std::size_t arc = 0; arc < graph_.arcs().size() && !has_losses; ++arc)
            has_losses =
                is_rewarded(arc) && rewards_.bounds(graph_.pay(arc, 0), Outcome::ends).low < 0;
        return fmt::format(R"(R{{"payoff"}}{}=? [{}])", minimize ? "min" : "max",
                           has_losses ? R"(F "done")" : "C");
    }

    std::string header() const {
        std::uint64_t actions = 1;
        for (Node node = StateGraph::root; node < graph_.size(); ++node)
            actions += graph_.shape(node).is_choice ? graph_.shape(node).arcs : 1;
        std::vector<std::string> names{"payoff"};
        while (names.size() < graph_.game().payoffs)
            names.push_back(fmt::format("payoff{}", names.size()));
        return fmt::format(
            "@type: "
            "MDP\n@parameters\n\n@reward_models\n{}\n@nr_states\n{}\n@nr_choices\n{}\n@model\n",
            joined(names, " "), graph_.states() + 2, actions);
    }

    void add_state(Node node, std::string& text) {
        const Shape& shape = graph_.shape(node);
        if (shape.first_arc != last_shape_) terms_ = terms_of(shape);
        last_shape_ = shape.first_arc;
        const std::span<const Node> targets = graph_.targets(node);
        text += fmt::format("state {} {}{}\n", state_number(graph_, node), zeros(),
                            node == StateGraph::root ? " init" : "");
        if (shape.is_choice) {
            for (std::size_t option = 0; option < targets.size(); ++option)
                text += fmt::format("\taction {} {}\n\t\t{} : 1\n", option, terms_.rewards[option],
                                    state_number(graph_, targets[option]));
            return;
        }
        std::map<std::uint64_t, Rational> row;
        for (std::size_t option = 0; option < targets.size(); ++option)
            row[state_number(graph_, targets[option])] += terms_.chances[option];
        text += "\taction 0 " + terms_.rewards[0] + "\n";
        for (const auto& [state, chance] : row)
            text += fmt::format("\t\t{} : {}\n", state, chance.get_str());
    }

    std::string ending() const {
        return fmt::format("state {0} {1} done\n\taction 0 {1}\n\t\t{0} : 1\n", graph_.states() + 1,
                           zeros());
    }

private:
    static std::string listed(const std::vector<Rational>& rewards) {
        std::vector<std::string> parts;
        for (const Rational& reward : rewards) parts.push_back(reward.get_str());
        return "[" + joined(parts, ", ") + "]";
    }
    std::string zeros() const { return listed(std::vector<Rational>(graph_.game().payoffs)); }

    bool is_rewarded(std::size_t arc) const {
        return !graph_.game().keeps_total || graph_.arcs()[arc].outcome == Outcome::ends;
    }

    Rational reward_of(std::size_t arc, std::size_t payoff) {
        if (!is_rewarded(arc)) return 0;
        const Quantity& reward = rewards_.of(graph_.pay(arc, payoff), Outcome::ends);
        if (reward.bounds.is_infinite())
            throw InputError("the utility is infinite at some payoff, which Storm cannot read",
                             "shift it, as in log(1 + x)");
        return reward.exact.value_or(reward.approx);
    }

    Terms terms_of(const Shape& shape) {
        Terms terms{.chances = exact_chances(graph_.arcs().subspan(shape.first_arc, shape.arcs))};
        std::vector<Rational> means(graph_.game().payoffs);
        for (std::uint32_t option = 0; option < shape.arcs; ++option) {
            std::vector<Rational> own;
            for (std::size_t payoff = 0; payoff < means.size(); ++payoff)
                means[payoff] += terms.chances[option] *
                                 own.emplace_back(reward_of(shape.first_arc + option, payoff));
            if (shape.is_choice) terms.rewards.push_back(listed(own));
        }
        if (!shape.is_choice) terms.rewards.push_back(listed(means));
        return terms;
    }

    const StateGraph& graph_;
    Aim aim_;  // never turned, since Storm can minimise
    Rewards rewards_{aim_};
    std::uint32_t last_shape_ = nothing;
    Terms terms_;
};

}  // namespace

std::string write_drn(const StateGraph& graph, const Aim& aim, Watch& watch, const Write& write) {
    watch.begin_stage("writing", "states");
    DrnWriter writer(graph, aim);
    Pacer pacer(watch);
    std::string property = writer.property(aim.minimize);
    std::string text =
        "// Written by Oddsmith. The game's value is " + property + "\n" + writer.header();
    for (Node node = StateGraph::root; node < graph.size(); ++node) {
        writer.add_state(node, text);
        watch.advance(1);
        pacer.spend(graph.targets(node).size());
        write_if_long(text, write);
    }
    write(text + writer.ending());
    return property;
}

}  // namespace oddsmith
