#include "solve/batches/batch_solution.hpp"

#include <array>
#include <mutex>

#include "graph/census.hpp"
#include "solve/batches/exploring.hpp"
#include "solve/batches/lane_bounds.hpp"
#include "solve/exact_induction.hpp"

namespace oddsmith::batches {
namespace {

// Gives the exact pass a table of just the lanes that it comes to.
class LaneMoves final : public ExactInduction::Moves {
public:
    LaneMoves(const Recipes& recipes, LaneBounds& bounds, Watch& watch)
        : table(sizeof(Evaluation), watch), recipes_(recipes), bounds_(bounds) {}

    InternTable::Ref find(Recipe recipe, Row lane) const {
        return table.find(std::array{recipe, lane});
    }

    bool add(InternTable::Ref from, FlatVector<ExactInduction::Edge>& into,
             Budget& budget) override {
        const bool is_start = from == InternTable::absent;
        const Recipe recipe = is_start ? recipes_.of(BatchGraph::root) : table.key(from)[0];
        const bool is_choice = recipes_.is_choice(recipe);
        const std::uint64_t recalled = bounds_.lanes_recalled();
        const std::span<const LaneMove> moves =
            bounds_.moves(recipe, is_start ? 0 : table.key(from)[1]);
        const Interval own = is_choice ? table.payload<Evaluation>(from).bounds : Interval();
        for (const LaneMove& move : moves)
            if (!is_choice || is_in_the_running(move.worth, own))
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

    const Recipes& recipes_;
    LaneBounds& bounds_;
    InternTable::Writer writer_;
};

class BatchSolution final : public Solution {
public:
    // Frees the graph as soon as it can, and takes over the rest once the value is found.
    BatchSolution(Explored& explored, const Aim& aim, const Method& method, Workers& workers,
                  Watch& watch)
        : recipes_(*explored.graph, explored.game->store, watch),
          rewards_(aim),
          picks_(recipes_.size() * sizeof(Picked)) {
        states = explored.graph->states();
        if (method.batching == Batching::always) notes.emplace_back("solved in batches");
        explored.graph.reset();
        bounds_.emplace(recipes_, aim, workers, watch);
        moves_.emplace(recipes_, *bounds_, watch);
        exact_.emplace(*moves_, aim, moves_->table);
        value = exact_->settle(bounds_->of(recipes_.of(BatchGraph::root), 0), method, watch);
        game_ = std::move(explored.game);
        index_ = std::move(explored.index);
    }

    std::uint32_t pick(State state) const override {
        const std::optional<Spot> spot = find(state);
        if (!spot || !recipes_.is_choice(spot->recipe)) return 0;
        const std::uint32_t* const known = picked(spot->recipe).load(std::memory_order_acquire);
        return (known != nullptr ? known : find_picks(spot->recipe))[spot->lane];
    }

    std::optional<Quantity> worth(State state) const override {
        const std::optional<Spot> spot = find(state);
        if (!spot) return std::nullopt;
        const std::scoped_lock lock(mutex_);
        const std::optional<Rational> fraction = exactly(spot->recipe, spot->lane);
        return fraction ? Quantity::exactly(*fraction)
                        : Quantity::within(bounds_->of(spot->recipe, spot->lane));
    }

    Ranking rank(Stepper& /*stepper*/, State state) override {
        const std::uint32_t best = pick(state);
        const std::optional<Spot> spot = find(state);
        if (!spot) throw InternalError("a state was met that the search did not meet");
        const std::scoped_lock lock(mutex_);
        const std::span<const LaneMove> moves = bounds_->moves(spot->recipe, spot->lane);
        return rank_options(best, worths_of(moves), [&](std::size_t i) -> std::optional<Rational> {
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
        Recipe recipe;
        Row lane;
    };

    std::optional<Spot> find(State state) const {
        if (state[0] == nothing) return std::nullopt;
        thread_local KeptState stem;
        thread_local std::vector<Value> in_lane;
        game_->split(state, stem, in_lane);
        const InternTable::Ref ref = index_->table.find(stem);
        if (ref == InternTable::absent) return std::nullopt;
        const Batch batch = index_->table.payload<Batch>(ref);
        const Row lane = find_lane(game_->store, index_->lanes[batch], in_lane);
        if (lane == lane_count(game_->store, index_->lanes[batch])) return std::nullopt;
        return Spot{recipes_.of(batch), lane};
    }

    std::optional<Rational> exactly(Recipe recipe, Row lane) const {
        const InternTable::Ref ref = moves_->find(recipe, lane);
        return ref == InternTable::absent ? std::nullopt : exact_->worth(ref);
    }

    std::span<const Interval> worths_of(std::span<const LaneMove> moves) const {
        worths_.resize(moves.size());
        std::ranges::transform(moves, worths_.begin(), &LaneMove::worth);
        return worths_;
    }

    Picked& picked(Recipe recipe) const { return reinterpret_cast<Picked*>(picks_.data())[recipe]; }

    const std::uint32_t* find_picks(Recipe recipe) const {
        const std::scoped_lock lock(mutex_);
        if (const std::uint32_t* const known = picked(recipe).load()) return known;
        std::vector<std::uint32_t>& picks =
            picks_found_.emplace_back(recipes_.lanes(recipe), nothing);
        for (Row lane = 0; lane < picks.size(); ++lane) {
            const InternTable::Ref ref = moves_->find(recipe, lane);
            if (ref != InternTable::absent)
                picks[lane] = moves_->table.payload<Evaluation>(ref).pick;
            if (picks[lane] == nothing)
                picks[lane] = best_of(worths_of(bounds_->moves(recipe, lane))).second;
        }
        picked(recipe).store(picks.data(), std::memory_order_release);
        return picks.data();
    }

    std::unique_ptr<BatchedGame> game_;
    Recipes recipes_;
    std::unique_ptr<StemIndex> index_;
    Rewards rewards_;
    std::optional<LaneMoves> moves_;
    std::optional<ExactInduction> exact_;
    Pages picks_;  // where each recipe's are, once they are found

    mutable std::mutex mutex_;  // guards what follows
    mutable std::optional<LaneBounds> bounds_;
    mutable std::deque<std::vector<std::uint32_t>> picks_found_;
    mutable std::vector<Interval> worths_;
};

}  // namespace

std::unique_ptr<Solution> solve_in_batches(const Game& game, const Aim& aim, const Method& method,
                                           Workers& workers, Watch& watch) {
    if (game.script() == nullptr) return nullptr;
    Explored explored;
    try {
        explore_in_batches(game, aim.payoff, method.batching, explored, workers, watch);
        if (!explored.graph) return nullptr;
        return std::make_unique<BatchSolution>(explored, aim, method, workers, watch);
    } catch (const Unbatchable&) {
        return nullptr;
    } catch (LimitError& error) {
        if (explored.index)
            blame_variables(error, game, states_in(*explored.game, *explored.index), watch);
        throw;
    }
}

}  // namespace oddsmith::batches
