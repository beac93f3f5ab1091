// Solves a Markov decision process by storing its graph, as one with cycles, an adversary or
// `require` needs. graph_solver.hpp then takes its components in topological order.
//
// A game that may be endless is explored only so far. It is then solved twice, with each
// unexplored state at the least and at the most that the rest of the rules could pay.

#include <fmt/format.h>

#include "graph/census.hpp"
#include "graph/ending.hpp"
#include "graph/size_estimate.hpp"
#include "solve/graph_solver.hpp"
#include "solve/solvers.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::string_view require_early =
    "call require() as soon as its condition is known, and pay() as you go";

constexpr std::uint64_t first_stage = 250'000;
constexpr std::uint64_t stage_growth = 4;
constexpr std::uint64_t least_settled_part = 5000;
constexpr std::uint64_t work_on_likely_states = 20'000'000;

constexpr double modest_prize = 1e6;
constexpr double beyond_belief = 1e30;

class GraphSolution final : public Solution {
public:
    explicit GraphSolution(Problem& problem)
        : game_(problem.game),
          objective_(problem.objective),
          method_(problem.method),
          monitor_(problem.monitor),
          explored_(problem.stochastic()) {}

    void solve(bool has_long_play) try {
        explore(has_long_play);
        check_free_stalling();
        check_ends(graph_, objective_.minimize);
        states = graph_.states();
        if (!method_.needs_strategy && graph_.is_complete()) graph_.drop_index();
        if (!graph_.is_complete()) {
            finish_truncated();
        } else if (game_.traits.has_conditions) {
            solve_conditional();
        } else {
            solve_complete();
        }
    } catch (const MayStall&) {
        throw InputError(
            "play can go on for ever in this game, and against an adversary it must be sure to end",
            "limit the number of rounds");
    } catch (LimitError& error) {
        blame_variables(error, game_, graph_, monitor_);
        if (error.limit != Limit::size && game_.traits.may_be_endless && graph_.can_grow() &&
            !game_.traits.has_conditions)
            error.hint += "; " OPTION("max-states") " gives bounds from a part of the game";
        if (error.limit != Limit::size && game_.traits.has_conditions)
            error.hint += "; " + std::string(require_early);
        throw;
    }

    std::uint32_t pick(State state) const override {
        if (!valuation_) return nothing;
        const Node node = valuation_->graph.find(state);
        return node == nothing ? nothing : valuation_->picks[node];
    }

    std::optional<Quantity> expectation(State state) const override {
        if (truncation) return std::nullopt;
        return valuation_->value(graph_.find(state));
    }

    Ranking rank(Stepper& /*stepper*/, State state) override {
        const Node node = valuation_->graph.find(state);
        if (truncation)
            return {.best = valuation_->picks[node],
                    .expectation = {valuation_->bounds[node].low, infinity}};
        return valuation_->rank(node);
    }

    std::vector<std::size_t> delays(State state) const override {
        const Node node = truncation ? nothing : graph_.find(state);
        return node == nothing ? std::vector<std::size_t>() : valuation_->delays(node);
    }

private:
    Measure measure() const {
        return {
            .objective = &objective_,
            .opponent = game_.traits.has_adversary ? std::optional(Shape::adversary) : std::nullopt,
            .must_finish = finishing_ == Finishing::required};
    }

    void solve_complete() {
        value = evaluate(valuation_, measure(), method_);
        if (finishing_ == Finishing::required && value.bounds.high == -infinity &&
            valuation_->has_idle_loops())
            warnings.emplace_back("the game must finish, and this play may never do so");
        check_stalling([&](std::unique_ptr<ValueFunction>& valuation) {
            return evaluate(valuation, measure(), method_);
        });
    }

    // As written, a game whose count is never paid has endless states, and so could not be asked.
    void check_free_stalling() {
        const Traits& traits = game_.traits;
        if (finishing_ != Finishing::unsaid || !traits.has_choices || traits.has_adversary ||
            traits.has_conditions || objective_.needs_total() || !can_stall_for_nothing(graph_))
            return;
        finishing_ = Finishing::required;
        check_ends(graph_, objective_.minimize, finishing_);
        const Quantity finished = evaluate(valuation_, measure(), method_);
        if (finished.bounds.low == -infinity || finished.bounds.high >= 0) throw MayNeverEnd();
        throw UnclearStalling(objective_.minimize ? -finished : finished);
    }

    // `solve_again` gives the value by the current measure.
    void check_stalling(
        const std::function<Quantity(std::unique_ptr<ValueFunction>&)>& solve_again) {
        if (finishing_ != Finishing::unsaid || !game_.traits.has_choices || !valuation_ ||
            !valuation_->has_idle_loops() || value.bounds.low == infinity)
            return;
        finishing_ = Finishing::required;
        std::unique_ptr<ValueFunction> unused;
        const Quantity finished = solve_again(unused);
        finishing_ = Finishing::unsaid;
        if (finished.bounds.low == -infinity || order_of(finished, value).value_or(0) >= 0) return;
        throw objective_.minimize ? UnclearStalling(-finished, -value)
                                  : UnclearStalling(finished, value);
    }

    void explore(bool has_long_play) {
        if (!game_.traits.may_be_endless) {
            graph_.grow(nothing);
            return;
        }
        if (method_.most_states) graph_.allow_growth();
        for (std::uint64_t stage = first_stage; graph_.can_grow(); stage *= stage_growth) {
            const auto limit = [&] {
                return method_.most_states.value_or(
                    has_long_play || graph_.depth() > limits::long_play ? limits::states_if_long
                                                                        : limits::states_if_short);
            };
            graph_.grow(std::min(stage, limit()));
            if (!graph_.can_grow() || graph_.states() >= limit()) return;
            if (game_.traits.advancing != Advancing::none ||
                method_.precision == Precision::exact || game_.traits.has_conditions ||
                (graph_.depth() <= limits::long_play && !is_past_likely_play(graph_)))
                continue;
            if (!method_.most_states && method_.precision != Precision::bounds &&
                find_settled_part())
                return;
            stages_.push_back({graph_.states(), bound_truncated(graph_, valuation_)});
            if (is_tight(stages_.back().bounds)) return;
            // Going on could not move the one bound that there is.
            if (stage > first_stage && !method_.most_states && is_rest_negligible()) return;
            valuation_.reset();
        }
    }

    // A modest prize is tried first, since beside a huge one the costs of a loop are lost in
    // rounding
    // and it is slow to solve.
    bool is_rest_negligible() {
        std::unique_ptr<ValueFunction> unused;
        return is_tight(bound_truncated(graph_, unused, modest_prize)) &&
               is_tight(bound_truncated(graph_, unused, beyond_belief));
    }

    bool is_past_likely_play(const StateGraph& graph) {
        if (!likely_states_) likely_states_ = estimate_size(game_, work_on_likely_states).states;
        return static_cast<double>(graph.states()) > 5 * *likely_states_;
    }

    // Solves ever larger parts, as far as a fraction of what has been explored. Returns whether the
    // bounds have moved and then stopped, and if so leaves the last part's play in `valuation_`.
    bool find_settled_part() {
        const auto agree = [](Interval a, Interval b) {
            const auto near = [](double x, double y) {
                return x == y || (std::isfinite(x) &&
                                  is_tight(hull_of(Interval::point(x), Interval::point(y))));
            };
            return near(a.low, b.low) && near(a.high, b.high);
        };
        while (!is_settled_ && part_size_ < graph_.states() / 2) {
            solve_next_part(valuation_);
            const Interval bounds = parts_.back().bounds;
            // Bounds may rest a while before play reaches the next prize.
            const bool is_wide_enough =
                part_->states() > least_settled_part &&
                (part_->depth() > limits::long_play || is_past_likely_play(*part_));
            is_settled_ = is_wide_enough && agree(bounds, parts_[parts_.size() - 2].bounds) &&
                          !agree(bounds, parts_[0].bounds);
        }
        if (!is_settled_) valuation_.reset();
        return is_settled_;
    }

    void solve_next_part(std::unique_ptr<ValueFunction>& valuation) {
        valuation.reset();
        if (!part_) part_.emplace(game_, workers_, monitor_);
        part_->grow(part_size_);
        part_size_ *= part_size_ < 100'000 ? 10 : 3;
        parts_.push_back({part_->states(), bound_truncated(*part_, valuation)});
    }

    Quantity evaluate(std::unique_ptr<ValueFunction>& valuation, const Measure& measure,
                      const SolverOptions& method) {
        valuation = std::make_unique<ValueFunction>(graph_, measure);
        return solve_graph(*valuation, method, workers_, monitor_);
    }

    // Bayes' rule: the mean over accepted plays, over the probability of acceptance.
    void solve_conditional() {
        for (SolverOptions method = method_;; method.precision = Precision::exact) {
            const Quantity kept = evaluate(acceptance_, {}, method);
            if (kept.exact == 0) throw InputError("no play of this game meets every require()");
            const Quantity part = evaluate(
                valuation_, {.objective = &objective_, .acceptance = acceptance_.get()}, method);
            acceptance = kept;
            value = divided_by(part, kept);
            if (value.exact || is_tight(value.bounds) || method.precision == Precision::exact)
                return;
        }
    }

    // Leaves in `lower` the play that attains the lower bound, if there is one.
    Interval bound_truncated(const StateGraph& graph, std::unique_ptr<ValueFunction>& lower,
                             double largest = infinity) {
        const ComponentLayers layers(graph, monitor_);
        const std::unique_ptr<Stepper> stepper = game_.stepper();
        const auto ahead = [&](Node node) {
            const State state = graph.state(node);
            return objective_.reward_ahead(
                game_.site(state).pay_ahead,
                game_.keeps_total ? stepper->open(state).total : Value());
        };
        const auto solve_with = [&](double Interval::* end,
                                    std::unique_ptr<ValueFunction>& valuation) {
            Measure partial = measure();
            partial.beyond = [&](Node node) {
                return std::clamp(ahead(node).*end, -largest, largest);
            };
            valuation = std::make_unique<ValueFunction>(graph, partial);
            try {
                bound_graph(*valuation, layers, false, workers_, monitor_);
                const Interval bounds = valuation->bounds[StateGraph::root];
                // Doubles overflow where prizes keep growing, and fractions do not.
                if (!bounds.is_bounded() && !bounds.is_infinite())
                    solve_graph_exactly(*valuation, Budget(exact_budget({}, {}), monitor_),
                                        monitor_);
                const std::optional<Rational> fraction =
                    valuation->precise_value(StateGraph::root).exact;
                return (fraction ? Interval::around(*fraction) : bounds).*end;
            } catch (const BothInfinities&) {
                valuation.reset();
                return Interval{-infinity, infinity}.*end;
            }
        };
        const double high = solve_with(&Interval::high, lower);
        const double low = solve_with(&Interval::low, lower);
        if (low == -infinity) lower.reset();
        return {low, high};
    }

    void finish_truncated() {
        const bool values_grew = !graph_.can_grow();
        const Census census = take_census(game_, graph_);
        const std::string culprit =
            census.variables.empty() ? "" : "'" + census.variables[0].name + "'";
        const std::string why =
            fmt::format("this game {}: after {}, {} was still taking new values",
                        method_.most_states && !values_grew
                            ? "has more states than " OPTION("max-states") " allows"
                            : "seems to have endless states",
                        counted(graph_.states(), "state"), culprit.empty() ? "it" : culprit);
        const std::string hint = "put a limit in the rules, raise " OPTION(
            "max-states") ", or estimate with " OPTION("approximate");
        if (game_.traits.has_conditions)
            throw LimitError(Limit::size, why, hint + "; " + std::string(require_early));
        if (is_settled_) stages_ = {parts_.back()};
        if (!is_settled_ && (stages_.empty() || stages_.back().states != graph_.states()))
            stages_.push_back({graph_.states(), bound_truncated(graph_, valuation_)});
        const Interval bounds = stages_.back().bounds;
        if (bounds == Interval{-infinity, infinity}) {
            LimitError error(Limit::size, why, hint);
            error.notes.emplace_back(
                "nothing is proved, since the rules do not show a limit, on either side, to what "
                "can still be paid");
            throw LimitError(error);
        }
        value = Quantity::within(bounds);
        check_stalling([&](std::unique_ptr<ValueFunction>& valuation) {
            return Quantity::within(bound_truncated(is_settled_ ? *part_ : graph_, valuation));
        });
        if (method_.precision == Precision::exact && !bounds.is_point())
            throw LimitError(Limit::size, why, "leave out " OPTION("exact") " to get bounds");

        // Smaller parts show whether the bounds are settling.
        std::unique_ptr<ValueFunction> unused;
        while (!is_settled_ && part_size_ < std::min(first_stage, stages_[0].states / 2) &&
               !bounds.is_point())
            solve_next_part(unused);
        std::vector<TruncationStage> earlier = parts_;
        std::erase_if(earlier, [&](const TruncationStage& each) {
            return each.states >= stages_[0].states || bounds.is_point();
        });
        earlier.insert(earlier.end(), stages_.begin(), stages_.end());
        truncation = {values_grew,
                      graph_.depth(),
                      culprit,
                      earlier,
                      method_.most_states && !values_grew,
                      census.variables.empty() ? "" : census.variables[0].why()};
    }

    const Game& game_;
    const Objective& objective_;
    SolverOptions method_;
    Finishing finishing_ = game_.traits.finishing;
    ResourceMonitor& monitor_;
    std::shared_ptr<StochasticGame> explored_;
    Workers& workers_ = explored_->workers;
    StateGraph& graph_ = explored_->graph;
    std::optional<StateGraph> part_;
    std::uint64_t part_size_ = 10;  // of the next
    std::vector<TruncationStage> parts_;
    bool is_settled_ = false;
    std::optional<double> likely_states_;
    std::unique_ptr<ValueFunction> valuation_;
    std::unique_ptr<ValueFunction> acceptance_;
    std::vector<TruncationStage> stages_;
};

}  // namespace

std::unique_ptr<Solution> solve_as_graph(Problem& problem) {
    problem.table.reset();
    auto solution = std::make_unique<GraphSolution>(problem);
    // A game known to have a long play is sooner taken to be endless.
    solution->solve(problem.pilot && problem.pilot->has_long_play);
    return solution;
}

}  // namespace oddsmith
