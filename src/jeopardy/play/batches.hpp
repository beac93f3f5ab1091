// Shares numbered games among threads, in batches that do not depend on how many there are.
#pragma once

#include <functional>

#include "support/watch.hpp"
#include "support/workers.hpp"

namespace oddsmith::jeopardy {

class Batches {
public:
    static constexpr std::size_t count = 100;

    explicit Batches(Watch& watch) : watch_(watch), workers_(watch.threads()) {}

    // Calls `play(batch, game)` for every game. One batch's games are played in order, by one
    // thread.
    template <class Play>
    void run(std::uint64_t games, const Play& play) {
        workers_.share(count, [&](unsigned /*worker*/, std::size_t batch) {
            for (std::uint64_t game = first(batch, games); game < first(batch + 1, games); ++game) {
                if (game % games_between_checks == 0) {
                    watch_.check();
                    watch_.advance(games_between_checks);
                }
                play(batch, game);
            }
        });
    }

    static std::uint64_t first(std::size_t batch, std::uint64_t games) {
        return games / count * batch + games % count * batch / count;
    }

    static double size(std::size_t batch, std::uint64_t games) {
        return static_cast<double>(first(batch + 1, games) - first(batch, games));
    }

private:
    static constexpr std::uint64_t games_between_checks = 64;

    Watch& watch_;
    Workers workers_;
};

}  // namespace oddsmith::jeopardy
