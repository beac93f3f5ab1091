#include "solve/acyclic_solution.hpp"

#include "graph/census.hpp"
#include "solve/exact_induction.hpp"

namespace oddsmith {
namespace {

class AcyclicSolution final : public Solution {
public:
    AcyclicSolution(const Game& game, const Aim& aim) : game_(game), aim_(aim), rewards_(aim) {}

    bool solve(const Method& method, bool& met_long_play, Workers& workers, Watch& watch) try {
        const Induction found = induct_backwards(game_, aim_, table_, workers, watch);
        met_long_play = found.has_long_play;
        if (!found.bounds) return false;
        const Interval bounds = *found.bounds;
        states = found.states;
        exact_ = std::make_unique<ExactInduction>(game_, aim_, *table_);
        value = Quantity::within(bounds);
        if (bounds.is_point()) return true;
        watch.begin_stage("finding fractions", "");
        if (const std::optional<Rational> fraction =
                exact_->run(Budget(exact_budget(method, bounds), watch))) {
            if (!bounds.contains(*fraction))
                throw InternalError("the exact value lies outside its bounds");
            value = Quantity::exactly(*fraction);
        }
        return true;
    } catch (LimitError& error) {
        if (table_) blame_variables(error, game_, *table_, watch);
        throw;
    }

    std::uint32_t pick(State state) const override {
        const InternTable::Ref ref = table_->find(state);
        return ref == InternTable::absent ? 0 : table_->payload<Evaluation>(ref).pick;
    }

    std::optional<Quantity> worth(State state) const override {
        const InternTable::Ref ref = table_->find(state);
        if (ref == InternTable::absent) return std::nullopt;
        const std::optional<Rational> fraction = exact_->worth(ref);
        return fraction ? Quantity::exactly(*fraction)
                        : Quantity::within(table_->payload<Evaluation>(ref).bounds);
    }

    Ranking rank(Stepper& stepper, State state) override {
        const Evaluation& own = table_->payload<Evaluation>(table_->find(state));
        stepper.open(state);
        steps_.clear();
        stepper.follow_all(steps_);
        std::vector<Interval> bounds;
        for (std::size_t i = 0; i < steps_.size(); ++i) {
            const InternTable::Ref next = successor(i);
            const Interval reward = rewards_.bounds(paid(i), steps_[i].outcome);
            if (next != InternTable::absent) {
                bounds.push_back(reward + table_->payload<Evaluation>(next).bounds);
            } else {
                // A state that was not stored is known to be worse.
                bounds.push_back(steps_[i].outcome == Outcome::goes_on ? Interval::point(-infinity)
                                                                       : reward);
            }
        }
        return rank_options(own.pick, bounds, [&](std::size_t i) -> std::optional<Rational> {
            const std::optional<Rational> reward = rewards_.of(paid(i), steps_[i].outcome).exact;
            const std::optional<Rational> next =
                successor(i) == InternTable::absent ? Rational(0) : exact_->worth(successor(i));
            if (!reward || !next) return std::nullopt;
            return *reward + *next;
        });
    }

private:
    Value paid(std::size_t step) const { return steps_.pays[step * game_.payoffs + aim_.payoff]; }
    InternTable::Ref successor(std::size_t step) const {
        return steps_[step].outcome == Outcome::goes_on ? table_->find(steps_.state(step))
                                                        : InternTable::absent;
    }

    const Game& game_;
    const Aim& aim_;
    std::unique_ptr<InternTable> table_;
    std::unique_ptr<ExactInduction> exact_;
    Rewards rewards_;
    Steps steps_;
};

}  // namespace

AcyclicAttempt solve_without_cycles(const Game& game, const Aim& aim, const Method& method,
                                    Workers& workers, Watch& watch) {
    auto solution = std::make_unique<AcyclicSolution>(game, aim);
    AcyclicAttempt attempt;
    if (solution->solve(method, attempt.met_long_play, workers, watch))
        attempt.solution = std::move(solution);
    return attempt;
}

}  // namespace oddsmith
