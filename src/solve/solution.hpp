// What solving gives: a value, and a way to play that attains it.
#pragma once

#include <optional>
#include <vector>

#include "game/game.hpp"
#include "number/quantity.hpp"
#include "solve/budget.hpp"

namespace oddsmith {

// The best move at a state, and those that may be as good.
struct Ranking {
    std::size_t best = 0;
    Interval expectation;
    std::vector<std::size_t> tied;
    std::vector<std::size_t> too_close;  // their bounds overlap the best move's
};

// What was proved from the first so many states of a game that was not explored to the end.
struct TruncationStage {
    std::uint64_t states = 0;
    Interval bounds;
};

struct Truncation {
    bool values_grew = false;  // rather than the states being too many
    std::uint64_t depth = 0;
    std::string culprit;  // the variable with the most values, if there is one
    std::vector<TruncationStage> stages;
    bool was_capped = false;  // by the user, so the game may well be finite
    std::string obstacle;     // why the culprit could not be reduced
};

// What a solution is, which for several players needs saying.
enum class Basis {
    best_play,           // one player or a team chooses
    minimax,             // two choose, and what one gains the other loses
    backward_induction,  // an equilibrium from every position, one of perhaps many
    equilibrium,         // an equilibrium from the start, one of perhaps many
    learnt,              // a good strategy, which need not be the best
};

// The positions at which the tie rule decides what someone else gets.
struct Ties {
    std::uint64_t positions = 0;
    std::string example;
};

// What must be said with any answer that rests on a solution.
struct Caveats {
    Basis basis = Basis::best_play;
    Ties ties;
    std::vector<std::string> notes;
    std::vector<std::string> warnings;

    void add_caveats(const Caveats& more);
};

namespace learning {
struct LearntStrategy;
class LearntSolution;
}  // namespace learning

// What goes with a value that was estimated from plays.
struct Estimation {
    std::uint64_t seed = 0;
    std::uint64_t games = 0;
    std::optional<Quantity> beside_bounds;  // the estimate, if the value itself has proved bounds

    std::shared_ptr<const learning::LearntStrategy> strategy;
    std::uint64_t games_learnt_from = 0;
    bool searches = false;
    std::optional<Quantity>
        ceiling;  // on the optimum; it is an estimate if it comes from hindsight
    std::vector<std::optional<Quantity>> gains;  // of a reply that each player learnt
};

class BehaviourProfile;
class BeliefStrategy;
class TeamPlay;

class Solution : public Caveats {
public:
    Solution() = default;
    Solution(const Solution&) = delete;
    Solution& operator=(const Solution&) = delete;
    virtual ~Solution() = default;

    // The option to play; `nothing` if the state was not explored. Any thread may ask.
    virtual std::uint32_t pick(State state) const = 0;

    // What is still to come from a state. Absent where something is hidden, if the game was not
    // explored to the end, and for some chance states, whose successors are then all known.
    virtual std::optional<Quantity> expectation(State /*state*/) const { return std::nullopt; }

    // For a choice that has a pick. This may open the state in the stepper. One thread at a time.
    virtual Ranking rank(Stepper& /*stepper*/, State state) {
        return {pick(state), {-infinity, infinity}};
    }

    // The options, other than the pick, that only put things off. Each is worth as much as the
    // pick if play then goes on at its best, but the value is lost if they are made for ever.
    virtual std::vector<std::size_t> delays(State /*state*/) const { return {}; }

    // Any thread may ask.
    virtual MixedProfile mixes(State state) const;
    // As `expectation`, for every player. Empty unless `values` is filled in.
    virtual std::vector<Quantity> expectations(State /*state*/) const { return {}; }

    // Where something is hidden, the strategy in the players' own terms. Otherwise null.
    virtual BehaviourProfile* by_information_set() { return nullptr; }
    virtual BeliefStrategy* by_belief() { return nullptr; }
    virtual TeamPlay* team_play() { return nullptr; }
    // Where each state that is asked about is searched then: the steps that all that has taken.
    virtual std::optional<std::uint64_t> steps_searched() const { return std::nullopt; }

    // Null unless the value is only an estimate.
    virtual const learning::LearntSolution* learnt() const { return nullptr; }

    std::vector<Quantity> values;  // for every player, if they were found together
    Quantity value;  // of the rewards, so the sign is turned if the objective is to minimise
    std::uint64_t states = 0;

    std::optional<Quantity> acceptance;  // the probability that every `require` holds
    std::optional<Truncation> truncation;
    std::optional<Estimation> estimation;
};

class BothInfinities : public InputError {
public:
    BothInfinities()
        : InputError(
              "this game may have no mean, since chance can lead both to an infinite gain and to "
              "an infinite loss") {}
};

// Never finishing beats every play that does, and the rules do not say whether that counts.
class UnclearStalling : public InputError {
public:
    // Without `stalling`, all that is known is that never finishing pays 0.
    explicit UnclearStalling(const Quantity& finishing,
                             const std::optional<Quantity>& stalling = {});
};

// What a choice is worth given what its options are, and the option to pick.
inline std::pair<Interval, std::uint32_t> best_of(std::span<const Interval> options) {
    Interval best = options[0];
    for (const Interval option : options) best = greater_of(best, option);
    // The first that may be best, unless some option is known to attain the value.
    std::uint32_t pick = 0;
    while ((best.is_point() ? options[pick].low : options[pick].high) < best.low) ++pick;
    return {best, pick};
}

// Whether bounds leave an option in the running, at a choice that is not worth minus infinity. A
// choice whose value overflows has no lower bound, but still beats that.
inline bool may_be_optimal(Interval option, Interval choice) {
    return option.high >= choice.low && option.high > -infinity;
}

// Finds the ties and near ties, given bounds on each option and its fraction where that is known.
Ranking rank_options(std::size_t best, std::span<const Interval> bounds,
                     const std::function<std::optional<Rational>(std::size_t)>& exactly);

// Throws LimitError if there is no pick, as beyond the part of an endless game that was solved.
std::uint32_t solved_pick(std::uint32_t pick);

}  // namespace oddsmith
