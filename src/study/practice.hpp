// A game played by a person, with each move marked.
//
// The worth of the position changes in two ways only: a mistake lowers it, and chance moves it up
// or down. So the result is exactly the worth at the start, plus the luck, less the mistakes.
#pragma once

#include "number/random.hpp"
#include "study/appraisal.hpp"
#include "study/solving.hpp"

namespace oddsmith {

// Amounts are in the aim's own measure and sign, except that luck is good where it is positive.
struct Happening {
    std::string call;                // as it stands in the rules
    std::optional<Literal> outcome;  // of chance; absent for what was paid before any
    double luck = 0;
    std::vector<Literal> shown;
    std::optional<Literal> paid;
};

struct Decision {
    std::string choice;
    std::vector<std::pair<std::string, Literal>> position;
    std::vector<Literal> options;
    std::vector<MoveValue> moves;  // best first
};

struct Mark {
    std::string choice;
    MoveValue played;
    Literal best;
};

struct Scorecard {
    std::uint64_t games = 0;  // that were begun
    bool is_finished = true;
    double expected = 0;  // with best play
    double luck = 0;
    double lost = 0;    // by mistakes
    double result = 0;  // with the worth of the position, for a game that is not finished
    std::vector<Mark> marks;
};

class Practice {
public:
    Practice(const Question& question, std::uint64_t seed, const Resources& resources);

    const Subject& subject() const { return subject_; }
    Quantity value() const { return solved_->value(); }

    void begin_game();

    // Runs on to the next choice, if the game has one.
    std::optional<Decision> advance(const std::function<void(const Happening&)>& tell);
    Mark play(const Decision& decision, std::size_t option);

    const Rational& payoff() const { return paid_; }  // of this game, so far
    Scorecard scorecard() const;

private:
    void take(std::size_t option, const Quantity& worth);
    void note_step();

    Watch watch_;
    std::unique_ptr<Solved> solved_;
    Subject subject_;
    std::unique_ptr<Stepper> stepper_;
    std::uint64_t seed_;
    RandomStream random_;
    Steps steps_;
    Happening last_;
    Rational paid_;
    double banked_ = 0;  // the rewards of all the games
    double ahead_ = 0;   // the worth of the position
    Scorecard card_;
};

}  // namespace oddsmith
