#include "study/strategies/mixed_choices.hpp"

#include <algorithm>
#include <map>

#include "graph/state_queue.hpp"
#include "rules/runtime/printing.hpp"
#include "solve/beliefs/belief_strategy.hpp"
#include "solve/trees/behaviour_profile.hpp"
#include "study/position/position_search.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t most_sets_listed = 100'000;
constexpr std::size_t most_positions_listed = 20'000;

// Options may tell a player something that was never shown.
class NamesakeFinder {
public:
    NamesakeFinder(const Tree& tree, std::vector<MixedChoice>& choices)
        : tree_(tree), choices_(choices) {}

    // For the last of the choices.
    void meet(Tree::Index set) {
        MixedChoice& own = choices_.back();
        const auto [first, is_new] =
            firsts_.try_emplace({own.player, own.choice, own.place()}, choices_.size() - 1, set);
        if (is_new) return;
        const std::string ours = sights_with_options(tree_, set);
        const std::string theirs = sights_with_options(tree_, first->second.second);
        if (ours == theirs) return;
        own.with_options = ours;
        choices_[first->second.first].with_options = theirs;
    }

private:
    const Tree& tree_;
    std::vector<MixedChoice>& choices_;
    std::map<std::tuple<int, std::string, std::string>, std::pair<std::size_t, Tree::Index>>
        firsts_;
};

bool list_sets(const BehaviourProfile& solution, std::vector<MixedChoice>& into, Pacer& pacer) {
    const Tree& tree = solution.tree();
    NamesakeFinder namesakes(tree, into);
    const std::vector<bool> is_reached = solution.sets_reached();
    for (const bool wanted : {true, false}) {
        for (Tree::Index set = 0; set < tree.sets.size(); ++set) {
            if (is_reached[set] != wanted || tree.moves_at(set) == 1) continue;
            if (into.size() == most_sets_listed) return false;
            const Tree::Set& own = tree.sets[set];
            into.push_back({own.player,
                            tree.literals[own.name].text,
                            own.line,
                            {},
                            sights_at(tree, set),
                            wanted});
            namesakes.meet(set);
            const MixedStrategy mix = solution.mix_at(set);
            for (const auto& [option, probability] : mix.shares)
                into.back().probabilities.emplace_back(tree.move_at(set, option),
                                                       probability_in(mix, probability));
            pacer.spend(50);
        }
    }
    return true;
}

bool list_beliefs(const BeliefStrategy& solution, std::vector<MixedChoice>& into, Pacer& pacer) {
    MarginalFinder marginals;
    return solution.for_each_belief([&](const BeliefStrategy::Entry& belief) {
        const std::vector<Value> options = belief.game.options_in(belief.seen.back());
        if (options.size() == 1) return;
        MixedChoice& choice = into.emplace_back();
        choice.choice = plain(belief.game.read(belief.seen.back()).name);
        choice.line = belief.game.site(belief.odds[0].first).line;
        choice.belief = marginals.of(belief.game, belief.odds);
        choice.probabilities.emplace_back(literal_of(options[belief.pick]), Quantity::exactly(1));
        for (const Observation each : belief.seen) {
            const PerfectRecallView::Recollection seen = belief.game.read(each);
            if (seen.kind == EventKind::offered) continue;
            choice.seen.push_back(
                {seen.kind == EventKind::picked ? std::optional(plain(seen.name)) : std::nullopt,
                 seen.chooser, literal_of(seen.value)});
        }
        pacer.spend(50 + belief.odds.size());
    });
}

class PositionLister {
public:
    PositionLister(const Game& game, const Solution& solution, std::vector<MixedChoice>& into,
                   Pacer& pacer)
        : game_(game), solution_(solution), into_(into), pacer_(pacer) {}

    bool run() {
        stepper_->start(steps_);
        queue_.meet(steps_);
        for (std::size_t i = 0; i < queue_.size() && into_.size() < most_positions_listed; ++i)
            visit(queue_[i], true);
        // A tree in a file is small, and its reader wants every set.
        for (std::size_t i = 0, reached = queue_.size();
             game_.tree() && i < queue_.size() && into_.size() < most_positions_listed; ++i) {
            if (i >= reached) visit(queue_[i], false);
            stepper_->open(queue_[i]);
            stepper_->follow_all(steps_);
            queue_.meet(steps_);
        }
        return into_.size() < most_positions_listed;
    }

private:
    void visit(State state, bool is_reached) {
        const Settings position = position_at(*stepper_, state);
        const Turn& turn = stepper_->open(state);
        pacer_.spend(50 + turn.options.size());
        if (!turn.is_choice()) {
            stepper_->follow_all(steps_);
            return queue_.meet(steps_);
        }
        const MixedProfile mixes = solution_.mixes(state);
        const bool is_together = turn.mover == Mover::everyone;
        std::vector<std::size_t> played{0};
        for (int i = 0; i < std::ssize(mixes); ++i) {
            const std::vector<Value> options =
                is_together ? turn.options_of(i)
                            : std::vector(turn.options.begin(), turn.options.end());
            for (const std::size_t before : std::exchange(played, {}))
                for (const MixedStrategy::Share& share : mixes[i].shares)
                    played.push_back(before * options.size() + share.option);
            if (options.size() == 1) continue;
            into_.push_back({is_together ? i : turn.player,
                             plain(turn.name),
                             game_.site(state).line,
                             position,
                             {},
                             is_reached});
            for (const auto& [option, probability] : mixes[i].shares)
                into_.back().probabilities.emplace_back(literal_of(stepper_->keep(options[option])),
                                                        probability_in(mixes[i], probability));
        }
        for (const std::size_t option : played) stepper_->follow(option, steps_);
        queue_.meet(steps_);
    }

    const Game& game_;
    const Solution& solution_;
    std::vector<MixedChoice>& into_;
    Pacer& pacer_;
    std::unique_ptr<Stepper> stepper_ = game_.stepper();
    StateQueue queue_{pacer_.monitor()};
    Steps steps_;
};

}  // namespace

std::string MixedChoice::place() const {
    if (position.empty()) return with_options.empty() ? sights_text(seen) : with_options;
    Settings sorted = position;
    constexpr std::size_t short_enough = 12;
    std::ranges::stable_sort(sorted, {}, [&](const auto& each) {
        return std::max(each.second.written.size(), short_enough);
    });
    return settings_text(sorted);
}

Quantity probability_in(const MixedStrategy& mix, const Rational& probability) {
    return mix.is_exact ? Quantity::exactly(probability)
                        : Quantity::approximately(to_double(probability), 0);
}

bool list_mixed_choices(const Game& game, Solution& solution, std::vector<MixedChoice>& into,
                        ResourceMonitor& monitor) try {
    monitor.begin_stage("listing the strategy", "");
    Pacer pacer(monitor);
    const auto* of_tree = solution.by_information_set();
    const auto* of_beliefs = solution.by_belief();
    const bool is_complete = of_tree != nullptr ? list_sets(*of_tree, into, pacer)
                             : of_beliefs != nullptr
                                 ? list_beliefs(*of_beliefs, into, pacer)
                                 : PositionLister(game, solution, into, pacer).run();
    std::ranges::stable_sort(into, [](const MixedChoice& a, const MixedChoice& b) {
        if (a.player != b.player) return a.player < b.player;
        return a.is_reached != b.is_reached ? a.is_reached : is_listed_before(a.seen, b.seen);
    });
    return is_complete;
} catch (const LimitError&) {
    return false;  // the value still stands
}

Settings position_at(Stepper& stepper, State state) {
    Settings position;
    const Variables variables(stepper, state);
    for (std::size_t i = 0; i < variables.all.size(); ++i)
        if (variables.is_worth_showing(i))
            position.emplace_back(variables.names[i], literal_of(variables.all[i].value));
    return position;
}

}  // namespace oddsmith
