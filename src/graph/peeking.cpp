#include "graph/peeking.hpp"

#include <fmt/format.h>

#include "graph/subgame_dag.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/printing.hpp"
#include "support/assert.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr double most_states = 5e6;
constexpr double most_positions_compared = 2e6;

// Breadth-first search, so that the two plays of a counterexample are short.
class PeekSearch {
public:
    PeekSearch(const PerfectRecallView& game, ResourceMonitor& monitor, double share)
        : game_(game),
          most_positions_(static_cast<std::size_t>(share * most_positions_compared)),
          walker_(game),
          pacer_(monitor),
          met_(0, monitor) {
        try {
            subgames_.emplace(game, Reward(), rationals_,
                              static_cast<std::uint64_t>(share * most_states), monitor);
        } catch (const HasCycles&) {
            monitor.check();
        } catch (const LimitError& error) {
            if (error.limit != Limit::size) throw;
        }
    }

    bool run() {
        pacer_.monitor().begin_stage("checking that nobody peeks", "positions");
        walker_.start(step_);
        take_step({nothing, 0});
        ODDSMITH_ASSERT(states_.size() == origins_.size());
        for (std::uint32_t node = 0; node < origins_.size(); ++node) {
            if (origins_.size() > most_positions_) return false;
            const Turn& turn = walker_.open(states_.state(node));
            check_.note_turn(walker_, turn, node);
            for (std::uint32_t option = 0; option < turn.options.size(); ++option) {
                walker_.follow(option, step_);
                take_step({node, option});
            }
            pacer_.spend(8 * turn.options.size());
            pacer_.monitor().advance(1);
        }
        return true;
    }

private:
    void take_step(Fork origin) {
        check_.note_step(walker_, origin);
        if (step_[0].outcome == Outcome::goes_on && is_new(step_.state(0))) {
            states_.add(step_.state(0), 0);
            origins_.push_back(origin);
        }
        step_.clear();
    }

    // States count as one if they share a subgame and the memories of all who have yet to move.
    bool is_new(State state) {
        if (!subgames_) return met_.intern(state, hash_words(state), writer_).is_new;
        key_ = {subgames_->at(state)};
        if (key_[0] == SubgameDag::over) return false;
        for (Audience left = subgames_->all[key_[0]].movers; left != 0; left &= left - 1)
            key_.push_back(game_.memory_at(state, std::countr_zero(left)));
        return met_.intern(key_, hash_words(key_), writer_).is_new;
    }

    const PerfectRecallView& game_;
    std::size_t most_positions_;
    PerfectRecallView::Walker walker_;
    Pacer pacer_;
    RationalInterner rationals_;
    std::optional<SubgameDag> subgames_;  // unless the game has cycles, or is too large
    InternTable met_;
    InternTable::Writer writer_;
    Steps step_;
    Steps states_;
    std::vector<Fork> origins_;
    PeekCheck check_{game_, nothing, origins_, [this](Node node) { return states_.state(node); }};
    std::vector<Word> key_;
};

}  // namespace

void PeekCheck::note_turn(PerfectRecallView::Walker& walker, const Turn& turn, std::uint32_t node) {
    const auto mixing_player = walker.mixing_player();
    if (!mixing_player || turn.mover != Mover::chance) return;
    Behaviour behaviour{{node, nothing}, Value::unset()};
    Rational total = 0;
    for (std::size_t i = 0; i < turn.options.size(); ++i)
        total += behaviour.lottery
                     .emplace_back(walker.keep(turn.options[i]), to_rational(turn.weights[i]))
                     .second;
    for (auto& [outcome, probability] : behaviour.lottery) probability /= total;
    note(mixing_player->second, mixing_player->first, std::move(behaviour));
}

void PeekCheck::note_step(const PerfectRecallView::Walker& walker, Fork fork) {
    for (const PerfectRecallView::Decision& decision : walker.decisions())
        note(decision.memory, decision.player, {fork, decision.pick});
}

void PeekCheck::note(Memory memory, int player, Behaviour behaviour) {
    const auto known = behaviours_.find(memory);
    if (known == behaviours_.end()) return void(behaviours_.emplace(memory, std::move(behaviour)));
    if (known->second.pick == behaviour.pick && known->second.lottery == behaviour.lottery) return;

    while (game_.recall(memory).kind != EventKind::offered) memory = game_.recall(memory).earlier;
    InputError error(
        fmt::format("the strategy for {} depends on something that player {} cannot know",
                    brief(game_.recall(memory).name), player),
        "a method may use only what its player has seen; these two plays look the same to them");
    for (const Behaviour* each : {&known->second, &behaviour}) {
        std::vector<std::string> shares;
        for (const auto& [outcome, probability] : each->lottery)
            shares.push_back(brief(outcome) + ": " + probability.get_str());
        std::string play = each->pick.is_unset()
                               ? "it mixes by {" + shortened(joined(shares, ", "), 80) + "} after:"
                               : "it picks " + brief(each->pick) + " after:";
        const std::vector<Move> moves = play_to(each->fork, root_, origins_, state_at_);
        for (const std::string& move : describe_moves(game_, moves)) play += "\n  " + move;
        error.notes.push_back(play);
    }
    throw InputError(error);
}

bool check_nobody_peeks(const PerfectRecallView& game, ResourceMonitor& monitor,
                        double share_of_work) {
    return with_mistakes_traced(game.other(), monitor,
                                [&] { return PeekSearch(game, monitor, share_of_work).run(); });
}

}  // namespace oddsmith
