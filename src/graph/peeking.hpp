// Checks that fixed strategies respect their information sets: a strategy must play the same mixed
// action after any two plays that its player cannot tell apart.

#pragma once

#include <unordered_map>

#include "game/perfect_recall.hpp"
#include "graph/tracing.hpp"

namespace oddsmith {

// Its functions throw InputError, with two plays that the player cannot tell apart.
class PeekCheck {
public:
    // The search's own record of its nodes, as `play_to` takes it.
    PeekCheck(const PerfectRecallView& game, std::uint32_t root, const std::vector<Fork>& origins,
              std::function<State(std::uint32_t)> state_at)
        : game_(game), root_(root), origins_(origins), state_at_(std::move(state_at)) {}

    void note_turn(PerfectRecallView::Walker& walker, const Turn& turn, std::uint32_t node);
    void note_step(const PerfectRecallView::Walker& walker, Fork fork);

private:
    struct Behaviour {
        Fork fork;
        Value pick;                                       // unset for a mixed strategy
        std::vector<std::pair<Value, Rational>> lottery;  // of a mixed strategy
    };

    void note(Memory memory, int player, Behaviour behaviour);

    const PerfectRecallView& game_;
    std::uint32_t root_;
    const std::vector<Fork>& origins_;
    std::function<State(std::uint32_t)> state_at_;
    std::unordered_map<Memory, Behaviour> behaviours_;
};

// Runs that check on every play, merging those that differ in nothing that a strategy could know or
// do. Returns false if there were too many to finish.
bool check_nobody_peeks(const PerfectRecallView& game, ResourceMonitor& monitor,
                        double share_of_work = 1);

inline constexpr std::string_view unchecked_peeking =
    "there are too many plays to check in them all that each strategy uses only what its player "
    "has seen";

}  // namespace oddsmith
