// Solves a large game without cycles in batches of states that differ only in some variables, so
// that the rules are run once for each batch and the rest is arithmetic. docs/methods.md gives the
// whole method.

#include <array>
#include <mutex>

#include "graph/census.hpp"
#include "solve/batches/exploring.hpp"
#include "solve/batches/lane_bounds.hpp"
#include "solve/exact_induction.hpp"
#include "solve/solvers.hpp"

namespace oddsmith::batches {
namespace {

// Gives the exact pass a table of just the lanes that it comes to.
class LaneMoves final : public ExactInduction::Moves {
public:
    LaneMoves(const MergedBatches& merged_batches, LaneBounds& bounds, ResourceMonitor& monitor)
        : table(sizeof(Evaluation), monitor), merged_batches_(merged_batches), bounds_(bounds) {}

    InternTable::Ref find(MergedBatch merged, Row lane) const {
        return table.find(std::array{merged, lane});
    }

    bool add(InternTable::Ref from, FlatVector<ExactInduction::Edge>& into,
             Budget& budget) override {
        const bool is_start = from == InternTable::absent;
        const MergedBatch merged =
            is_start ? merged_batches_.of(BatchGraph::root) : table.key(from)[0];
        const bool is_choice = merged_batches_.is_choice(merged);
        const std::uint64_t recalled = bounds_.lanes_recalled();
        const std::span<const LaneMove> moves =
            bounds_.moves(merged, is_start ? 0 : table.key(from)[1]);
        const Interval own = is_choice ? table.payload<Evaluation>(from).bounds : Interval();
        for (const LaneMove& move : moves)
            if (!is_choice || may_be_optimal(move.expectation, own))
                into.push_back({note(move), move.option, move.outcome, move.paid, move.weight});
        budget.spend(2 + moves.size() / 4 + (bounds_.lanes_recalled() - recalled) / 4);
        return is_choice;
    }

    InternTable table;

private:
    InternTable::Ref note(const LaneMove& move) {
        if (move.outcome != Outcome::goes_on) return InternTable::absent;
        const std::array key{move.target, move.lane};
        const InternTable::Found found = table.intern(key, hash_words(key), writer_);
        if (found.is_new) {
            auto& evaluation = table.payload<Evaluation>(found.ref);
            evaluation.status = Evaluation::done;
            evaluation.pick = nothing;
            evaluation.bounds = move.next;
        }
        return found.ref;
    }

    const MergedBatches& merged_batches_;
    LaneBounds& bounds_;
    InternTable::Writer writer_;
};

class BatchSolution final : public Solution {
public:
    // Frees the graph as soon as it can, and takes over the rest once the value is found.
    BatchSolution(Explored& explored, Problem& problem)
        : merged_batches_(*explored.graph, explored.game->store, problem.monitor),
          rewards_(problem.objective),
          picks_(merged_batches_.size() * sizeof(Picked)) {
        states = explored.graph->states();
        if (problem.method.batching == Batching::always) notes.emplace_back("solved in batches");
        explored.graph.reset();
        bounds_.emplace(merged_batches_, problem.objective, problem.workers, problem.monitor);
        moves_.emplace(merged_batches_, *bounds_, problem.monitor);
        exact_.emplace(*moves_, problem.objective, moves_->table);
        const Interval bounds = bounds_->of(merged_batches_.of(BatchGraph::root), 0);
        value = exact_->refine_to_exact(bounds, problem.method, problem.monitor);
        game_ = std::move(explored.game);
        index_ = std::move(explored.index);
    }

    std::uint32_t pick(State state) const override {
        const std::optional<Spot> spot = find(state);
        if (!spot || !merged_batches_.is_choice(spot->merged)) return 0;
        const std::uint32_t* const known = picked(spot->merged).load(std::memory_order_acquire);
        return (known != nullptr ? known : find_picks(spot->merged))[spot->lane];
    }

    std::optional<Quantity> expectation(State state) const override {
        const std::optional<Spot> spot = find(state);
        if (!spot) return std::nullopt;
        const std::scoped_lock lock(mutex_);
        const std::optional<Rational> fraction = exactly(spot->merged, spot->lane);
        return fraction ? Quantity::exactly(*fraction)
                        : Quantity::within(bounds_->of(spot->merged, spot->lane));
    }

    Ranking rank(Stepper& /*stepper*/, State state) override {
        const std::uint32_t best = pick(state);
        const std::optional<Spot> spot = find(state);
        if (!spot) throw InternalError("a state was met that the search did not meet");
        const std::scoped_lock lock(mutex_);
        const std::span<const LaneMove> moves = bounds_->moves(spot->merged, spot->lane);
        return rank_options(best, expectations_of(moves),
                            [&](std::size_t i) -> std::optional<Rational> {
                                const std::optional<Rational> reward =
                                    rewards_.of(moves[i].paid, moves[i].outcome).exact;
                                const std::optional<Rational> next =
                                    moves[i].next.is_point() && moves[i].next.is_bounded()
                                        ? Rational(moves[i].next.low)
                                        : exactly(moves[i].target, moves[i].lane);
                                if (!reward || !next) return std::nullopt;
                                return *reward + *next;
                            });
    }

private:
    using Picked = std::atomic<const std::uint32_t*>;

    struct Spot {
        MergedBatch merged;
        Row lane;
    };

    std::optional<Spot> find(State state) const {
        if (state[0] == nothing) return std::nullopt;
        thread_local KeptState batch_key;
        thread_local std::vector<Value> in_lane;
        game_->split(state, batch_key, in_lane);
        const InternTable::Ref ref = index_->table.find(batch_key);
        if (ref == InternTable::absent) return std::nullopt;
        const Batch batch = index_->table.payload<Batch>(ref);
        const Row lane = find_lane(game_->store, index_->lanes[batch], in_lane);
        if (lane == lane_count(game_->store, index_->lanes[batch])) return std::nullopt;
        return Spot{merged_batches_.of(batch), lane};
    }

    std::optional<Rational> exactly(MergedBatch merged, Row lane) const {
        const InternTable::Ref ref = moves_->find(merged, lane);
        return ref == InternTable::absent ? std::nullopt : exact_->expectation(ref);
    }

    std::span<const Interval> expectations_of(std::span<const LaneMove> moves) const {
        expectations_.resize(moves.size());
        std::ranges::transform(moves, expectations_.begin(), &LaneMove::expectation);
        return expectations_;
    }

    Picked& picked(MergedBatch merged) const {
        return reinterpret_cast<Picked*>(picks_.data())[merged];
    }

    const std::uint32_t* find_picks(MergedBatch merged) const {
        const std::scoped_lock lock(mutex_);
        if (const std::uint32_t* const known = picked(merged).load()) return known;
        std::vector<std::uint32_t>& picks =
            picks_found_.emplace_back(merged_batches_.lanes(merged), nothing);
        for (Row lane = 0; lane < picks.size(); ++lane) {
            const InternTable::Ref ref = moves_->find(merged, lane);
            if (ref != InternTable::absent)
                picks[lane] = moves_->table.payload<Evaluation>(ref).pick;
            if (picks[lane] == nothing)
                picks[lane] = best_of(expectations_of(bounds_->moves(merged, lane))).second;
        }
        picked(merged).store(picks.data(), std::memory_order_release);
        return picks.data();
    }

    std::unique_ptr<BatchedGame> game_;
    MergedBatches merged_batches_;
    std::unique_ptr<BatchKeyIndex> index_;
    Rewards rewards_;
    std::optional<LaneMoves> moves_;
    std::optional<ExactInduction> exact_;
    Pages picks_;  // where each merged batch's are, once they are found

    mutable std::mutex mutex_;  // guards what follows
    mutable std::optional<LaneBounds> bounds_;
    mutable std::deque<std::vector<std::uint32_t>> picks_found_;
    mutable std::vector<Interval> expectations_;
};

}  // namespace

}  // namespace oddsmith::batches

namespace oddsmith {

std::unique_ptr<Solution> solve_in_batches(Problem& problem) {
    using namespace batches;
    if (problem.game.script() == nullptr) return nullptr;
    Explored explored;
    try {
        explore_in_batches(problem, explored);
        if (!explored.graph) return nullptr;
        set_pace(problem.method, Pace::assured);
        return std::make_unique<BatchSolution>(explored, problem);
    } catch (const Unbatchable&) {
        return nullptr;
    } catch (LimitError& error) {
        if (explored.index)
            blame_variables(error, problem.game, states_in(*explored.game, *explored.index),
                            problem.monitor);
        throw;
    }
}

}  // namespace oddsmith
