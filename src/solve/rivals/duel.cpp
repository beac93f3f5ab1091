// One player's gain is the other's loss, so there is one value, which one raises and the other
// lowers. That is solved by the same methods as a game against chance.

#include "solve/graph_solver.hpp"
#include "solve/rivals/arena.hpp"

namespace oddsmith {
namespace {

class DuelSolution final : public ArenaSolution {
public:
    explicit DuelSolution(std::shared_ptr<Arena> arena)
        : ArenaSolution(std::move(arena)), valuation_(graph_, {.aim = &aim_, .opponent = 1}) {
        basis = arena_->game.has_one_chooser() ? Basis::best_play : Basis::minimax;
        set_values(both(StateGraph::root,
                        solve_graph(valuation_, arena_->method, arena_->workers, arena_->watch)));
    }

    std::uint32_t pick(State state) const override { return valuation_.picks[graph_.find(state)]; }

    std::vector<Quantity> worths(State state) const override {
        const Node node = graph_.find(state);
        return both(node, valuation_.value(node));
    }

    Ranking rank(Stepper& /*stepper*/, State state) override {
        const Node node = graph_.find(state);
        Ranking ranking = valuation_.rank(node);
        if (valuation_.lowers(node))
            ranking.worth = ranking.worth + Interval::around(arena_->to_come(node));
        return ranking;
    }

private:
    std::vector<Quantity> both(Node node, const Quantity& first) const {
        return {first, Quantity::exactly(arena_->to_come(node)) - first};
    }

    Aim aim_;
    Valuation valuation_;
};

}  // namespace

std::unique_ptr<Solution> solve_duel(std::shared_ptr<Arena> arena) {
    return std::make_unique<DuelSolution>(std::move(arena));
}

}  // namespace oddsmith
