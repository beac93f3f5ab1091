// What a game prints as it is played.
//
// The game that is solved leaves its prints out, so that they cost no states. This follows the same
// moves through a second compilation, which keeps them.
#pragma once

#include "game/game.hpp"

namespace oddsmith {

class Transcript {
public:
    explicit Transcript(const Game& game);

    // Each gives the lines that are printed up to the next turn, or up to a mistake.
    std::vector<std::string> start();
    std::vector<std::string> follow(const Turn& turn, std::size_t option);

private:
    std::vector<std::string> lines_from(const std::function<void(Steps&)>& step);

    std::unique_ptr<Game> game_;  // null if there are no prints
    std::unique_ptr<Stepper> stepper_;
    const Turn* turn_ = nullptr;  // null once the play is over
    std::string unfinished_;
};

}  // namespace oddsmith
