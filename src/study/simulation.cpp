#include "study/simulation.hpp"

#include <algorithm>
#include <map>

#include "graph/tracing.hpp"
#include "number/random.hpp"
#include "number/sample.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/printing.hpp"
#include "study/solved.hpp"
#include "support/farm.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::uint64_t games_per_block = 512;
constexpr std::uint64_t most_tasks = 4096;

// What some plays came to.
struct Tally {
    std::vector<Sample> samples;                   // for each payoff
    std::map<std::string, std::uint64_t> results;  // of a call that gives no number

    void merge(const Tally& more) {
        samples.resize(more.samples.size());
        for (std::size_t payoff = 0; payoff < samples.size(); ++payoff)
            samples[payoff].merge(more.samples[payoff]);
        for (const auto& [result, times] : more.results) results[result] += times;
    }
};

auto fields_of(Tally& tally) { return std::tie(tally.samples, tally.results); }

class alignas(64) Player {
public:
    Player(const Game& game, const Objective& objective, const Picks& picks,
           ResourceMonitor& monitor)
        : game_(game),
          objective_(objective),
          picks_(picks),
          pacer_(monitor),
          totals_(game.payoffs) {}

    Tally play(std::uint64_t seed, std::uint64_t first, std::uint64_t end) {
        Tally tally;
        std::vector<std::vector<double>> results(game_.payoffs);
        for (std::uint64_t number = first; number < end; ++number) {
            if (play_or_explain(RandomStream(seed, number)) == Outcome::is_rejected) continue;
            for (std::size_t payoff = 0; payoff < results.size(); ++payoff)
                results[payoff].push_back(score(totals_[payoff]));
            // The result is the last thing that a play records.
            if (game_.traits.has_other_results && !stepper_->events().empty())
                ++tally.results[written(stepper_->events().back().value)];
        }
        pacer_.monitor().advance(end - first);
        tally.samples = {results.begin(), results.end()};
        return tally;
    }

private:
    // The moves are kept only on a second run, once there is a mistake to explain.
    Outcome play_or_explain(RandomStream random) try {
        return play_one(random, nullptr);
    } catch (PlayError& error) {
        std::vector<Move> moves;
        try {
            play_one(random, &moves);
        } catch (const PlayError&) {
            error.moves = describe_moves(game_, moves);
        }
        throw;
    }

    Outcome play_one(RandomStream random, std::vector<Move>* moves) {
        heap_.clear();
        std::ranges::fill(totals_, Value());
        steps_.clear();
        stepper_->start(steps_);
        for (std::uint64_t count = 0;; ++count) {
            add_pays();
            if (steps_[0].outcome != Outcome::goes_on) return steps_[0].outcome;
            if (count == limits::moves_in_simulated_play) {
                throw LimitError(Limit::size,
                                 "one play was still going after " + with_commas(count) +
                                     " moves, so its payoff is unknown",
                                 "solve can value a game that need never end");
            }
            pacer_.spend();
            const State state = steps_.state(0);
            const Turn& turn = stepper_->open(state);
            const std::size_t option =
                turn.is_choice() ? best_at(state) : random.pick(turn.probabilities);
            if (moves != nullptr) moves->push_back({{state.begin(), state.end()}, option});
            steps_.clear();
            stepper_->follow(option, steps_);
        }
    }

    void add_pays() try {
        for (std::size_t payoff = 0; payoff < totals_.size(); ++payoff)
            if (steps_.pays[payoff] != Value())
                totals_[payoff] = add_numbers(heap_, totals_[payoff], steps_.pays[payoff]);
    } catch (const Fault&) {
        throw LimitError(Limit::size, "the total paid in one play grew too long to work with");
    }

    std::size_t best_at(State state) const {
        const std::uint32_t pick = picks_(state);
        if (pick == nothing)
            throw LimitError(Limit::size,
                             "a play went beyond the part of this endless game that was solved",
                             "give it a " OPTION("strategy") " to follow");
        return pick;
    }

    double score(Value total) {
        const double reward = total.is_object() ? objective_.reward(total).approx
                                                : rewards_.bounds(total, Outcome::ends).middle();
        return objective_.minimize ? 0 - reward : reward;
    }

    const Game& game_;
    const Objective& objective_;
    const Picks& picks_;
    std::unique_ptr<Stepper> stepper_ = game_.stepper();
    Rewards rewards_{objective_};
    Pacer pacer_;
    Heap heap_;
    std::vector<Value> totals_;
    Steps steps_;
};

Tally play_all(const Game& game, const Objective& objective, const Picks& picks,
               const SimulationOptions& trial, ResourceMonitor& monitor) {
    monitor.begin_stage("simulating", "games");
    Workers workers(monitor.threads());
    std::vector<std::unique_ptr<Player>> players(workers.count());
    const std::uint64_t blocks = (trial.games - 1) / games_per_block + 1;
    const std::uint64_t blocks_per_task = (blocks - 1) / most_tasks + 1;
    const auto play_task = [&](unsigned worker, std::size_t task) {
        if (!players[worker])
            players[worker] = std::make_unique<Player>(game, objective, picks, monitor);
        Tally part;
        for (std::uint64_t block = task * blocks_per_task;
             block < std::min(blocks, (task + 1) * blocks_per_task); ++block) {
            const std::uint64_t first = block * games_per_block;
            part.merge(players[worker]->play(
                trial.seed, first, first + std::min(trial.games - first, games_per_block)));
            monitor.check();
        }
        return part;
    };
    Tally all;
    for (const Tally& part :
         farm_out(monitor, workers, (blocks - 1) / blocks_per_task + 1, play_task))
        all.merge(part);
    return all;
}

}  // namespace

SimulateResult simulate(Question question, const SimulationOptions& trial,
                        const Resources& resources) {
    if (trial.games == 0) throw InputError("the number of games must be at least 1");
    ResourceMonitor monitor(resources);
    const Objective objective = objective_of(question, monitor);
    std::shared_ptr<const Game> game = compile(question, monitor);
    // Only a game that is solved first has any use for fewer states.
    if (!game->traits.has_choices && !game->preface().reductions.empty()) {
        question.reductions = 0;
        game = compile(question, monitor);
    }
    if (game->traits.has_other_results && !game->traits.has_choices) {
        question.reductions = 0;
        game = compile(question, monitor, {.keep_records = true});
    }
    SimulateResult result{.subject = subject_of(question, objective, *game), .trial = trial};
    result.warnings = check_fixed_strategies(*game, monitor);
    std::optional<Solved> solved;
    std::optional<Replay> replay;
    if (game->type().agents != Agents::none) {
        solved.emplace(objective,
                       objective.needs_total() ? compile_for(objective, question, monitor) : game,
                       question.method, monitor);
        result.add_caveats(*solved->solution);
        replay.emplace(*solved,
                       game->type().has_rivals() && objective.needs_total() ? game : nullptr,
                       monitor);
    }
    const auto [samples, results] = play_all(replay ? replay->game() : *game, objective,
                                             replay ? replay->picks() : Picks(), trial, monitor);
    result.accepted = samples[0].count();
    if (result.accepted == 0)
        throw LimitError(Limit::size, "none of the plays met every require()",
                         "play more " OPTION("games") ", or use solve");
    for (const Sample& sample : samples) {
        result.value.push_back(sample.mean());
        result.deviation.push_back(sample.deviation());
    }
    for (const auto& [written, times] : results)
        result.results.emplace_back(written, share_of(times, result.accepted));
    std::ranges::stable_sort(result.results, std::greater(),
                             [](const auto& each) { return each.second.approx; });
    if (std::ranges::any_of(samples, &Sample::is_heavy_tailed))
        result.warnings.emplace_back(
            "the payoff has a heavy tail: a handful of plays account for most of its spread, so "
            "the interval is meaningless and the true mean may be far away, or infinite");
    const bool is_random =
        game->traits.has_chance || (game->type().has_rivals() && game->type().may_mix);
    if (is_random && !objective.target && results.empty() &&
        std::ranges::all_of(samples, &Sample::is_constant))
        result.warnings.emplace_back(
            "every play paid the same, so the interval says nothing about rare outcomes");
    if (solved && solved->solution->truncation && !is_tight(solved->solution->value.bounds))
        result.warnings.emplace_back(
            "the game seems endless, and the moves played are the best for the part that was "
            "solved");
    return result;
}

}  // namespace oddsmith
