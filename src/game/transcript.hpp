// What a game prints and pays as it is played, by the rules as written.
//
// The game that is solved leaves its prints out and pays its counters early, so that they cost no
// states. This follows the same moves through a second compilation, which does neither.
#pragma once

#include "game/game.hpp"

namespace oddsmith {

// Whether its payments, or the order of its lists, are not those of the rules.
bool is_rewritten(const Game& game);

class Transcript {
public:
    explicit Transcript(const Game& game);

    // Each gives the lines that are printed up to the next turn, or up to a mistake.
    std::vector<std::string> start();
    std::vector<std::string> follow(const Turn& turn, std::size_t option);

    // It may lose the way after the last choice, where the two need not have the same turns.
    bool is_following() const { return turn_ != nullptr; }
    // These three are for while it follows.
    State state() const { return steps_.state(0); }
    Stepper& stepper() const { return *stepper_; }
    Site site() const { return game_->site(state()); }

    const Rational& paid(std::size_t payoff) const { return paid_[payoff]; }

private:
    std::vector<std::string> lines_from(const std::function<void(Steps&)>& step);

    std::unique_ptr<Game> game_;  // null if it would tell nothing new
    std::unique_ptr<Stepper> stepper_;
    const Turn* turn_ = nullptr;  // null once the play is over
    Steps steps_;
    std::vector<Rational> paid_;
    std::string unfinished_;
};

}  // namespace oddsmith
