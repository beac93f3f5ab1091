// Games that are another game, seen in another way. Every solver works on them as on any game.
#pragma once

#include <map>
#include <mutex>

#include "game/game.hpp"

namespace oddsmith {

// The rest of a game from one choice. That choice is replaced by chance among some of its options,
// so that solving finds the worth of each, and not of the best alone.
class Onward final : public Game {
public:
    Onward(const Game& whole, State from, std::vector<std::size_t> options);

    std::unique_ptr<Stepper> stepper() const override;
    Site site(State state) const override { return whole_.site(inner(state)); }

    State inner(State state) const { return state[0] == nothing ? State(from_) : state; }

private:
    class Walker;

    const Game& whole_;
    KeptState from_;
    std::vector<std::size_t> options_;
};

// A game whose one payoff is the number of the value last recorded under a name, or 0 for none.
class Recording final : public Game {
public:
    // `played` is compiled to keep its records, which may take endless states. So its moves are
    // picked in `solved`, the same rules compiled without them, which is played alongside.
    Recording(const Game& played, const Game& solved, Value name);

    std::unique_ptr<Stepper> stepper() const override;
    Site site(State state) const override;

    // | a state of `played` | a state of `solved` | the length of the first | the number |
    static State inner(State state) { return state.first(state[state.size() - 2]); }
    static State as_solved(State state) {
        return state.first(state.size() - 2).subspan(inner(state).size());
    }

    // These need the game to themselves, and tell of the steps taken so far.
    Value value_numbered(std::size_t number) const { return values_[number - 1]; }
    const std::vector<Value>& names() const { return names_; }

private:
    class Walker;

    Word note(const Event& event) const;

    const Game& played_;
    const Game& solved_;
    Value name_;
    mutable std::mutex mutex_;  // guards what follows
    mutable std::vector<Value> names_;
    mutable std::vector<Value> values_;
    mutable std::map<std::uint64_t, Word> numbers_;
};

}  // namespace oddsmith
