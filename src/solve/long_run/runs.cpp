#include "solve/long_run/runs.hpp"

#include "number/random.hpp"
#include "solve/long_run/gain.hpp"

namespace oddsmith {

void play_long_runs(const Game& game, const Objective& objective, std::uint64_t seed,
                    ResourceMonitor& monitor,
                    const std::function<void(std::size_t, std::size_t, State, double)>& visit) {
    constexpr std::uint64_t most_moves_in_a_round = 10'000'000;
    // A state that grows in each round would make the time quadratic.
    constexpr std::size_t most_words_gained = 1000;
    constexpr std::uint64_t most_bytes_stored = 16'000;  // in a round, on average
    monitor.begin_stage("simulating", "runs");
    const std::unique_ptr<Stepper> stepper = game.stepper();
    Rewards rewards(objective);
    Pacer pacer(monitor);
    KeptState state;
    for (std::size_t run = 0; run < long_runs; ++run) {
        RandomStream random(seed, run);
        Steps steps;
        stepper->start(steps);
        double reward = 0;
        std::size_t first_size = 0;
        const std::uint64_t stored = game.stored_bytes();
        for (std::size_t round = 0, moves = 0;
             round < rounds_to_settle + rounds_counted && steps[0].outcome == Outcome::goes_on;
             ++moves) {
            if (moves == most_moves_in_a_round) throw EndlessRound();
            reward += rewards.bounds(steps.pays[objective.payoff], Outcome::goes_on).middle();
            state.assign(steps.state(0).begin(), steps.state(0).end());
            if (game.site(state).marker == Marker::round) {
                if (round == 0) first_size = state.size();
                if (state.size() > 2 * first_size + most_words_gained ||
                    game.stored_bytes() > stored + most_bytes_stored * (round + rounds_to_settle))
                    throw LimitError(Limit::size,
                                     "a collection in this game keeps growing, so its long run "
                                     "cannot be estimated",
                                     "check names it; keep only the part that the rules need");
                if (round >= rounds_to_settle) visit(run, round - rounds_to_settle, state, reward);
                ++round;
                reward = 0;
                moves = 0;
            }
            steps.clear();
            stepper->follow(random.pick(stepper->open(state).probabilities), steps);
            pacer.spend(state.size());
        }
        monitor.advance(1);
    }
}

}  // namespace oddsmith
