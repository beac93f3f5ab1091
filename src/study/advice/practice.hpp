// A game played by a person, with each move marked.
//
// The value of the position changes in two ways only: a mistake lowers it, and chance moves it up
// or down. So the result is exactly the worth at the start, plus the luck, less the mistakes.
#pragma once

#include "game/fixed_policy.hpp"
#include "game/transcript.hpp"
#include "number/random.hpp"
#include "solve/learning/playing.hpp"
#include "study/advice/appraisal.hpp"
#include "study/solving.hpp"

namespace oddsmith {

struct Draw {
    std::string call;  // as it stands in the rules
    DrawName name;
    Literal outcome;
};

// Where something is hidden, the value of a position would give it away, so luck is told at the
// end. Amounts are in the objective's own measure and sign, except that luck is good where it is
// positive.
struct Happening {
    std::optional<Draw> draw;
    std::optional<double> luck;
    Sights shown;
    std::vector<std::string> printed;
    std::optional<Literal> paid;

    // What the player did not see, once the game is over.
    std::vector<Draw> hidden_draws;
    Sights hidden_picks;

    bool is_empty() const {
        return !draw && !paid && shown.empty() && printed.empty() && hidden_draws.empty() &&
               hidden_picks.empty();
    }
};

struct Decision {
    std::string choice;
    std::vector<std::pair<std::string, Literal>> position;
    Sights seen;  // in place of the position, where something is hidden
    std::vector<Literal> options;
    std::vector<MoveValue> moves;  // best first; or for chance, as offered
    bool is_chance = false;
};

struct Mark {
    std::string choice;
    MoveValue played;
    Literal best;
};

struct Scorecard {
    std::uint64_t games = 0;  // that were begun
    bool is_finished = true;
    bool is_drill = false;
    double expected = 0;  // with best play
    double luck = 0;
    double lost = 0;    // by mistakes
    double result = 0;  // with the value of the position, for a game that is not finished
    Rational payoff;    // of the games that are over
    std::vector<Mark> marks;

    void add(const Scorecard& more);
};

class Practice {
public:
    // The person is `player`, and the engine plays for any others.
    Practice(const Question& question, std::optional<std::size_t> player, std::uint64_t seed,
             const Resources& resources);

    const Subject& subject() const { return subject_; }
    Quantity value() const { return objective_.minimize ? -start_ : start_; }
    int seat() const { return seat_; }

    // From now on, chance and the engine's moves are decisions too. Throws InputError if something
    // is hidden.
    void explore();
    // From now on, each game is one choice, dealt from among those where a mistake costs most.
    void drill();
    bool is_drill() const { return !drills_.empty(); }
    void restart(std::uint64_t seed);  // with a clean scorecard
    void begin_game();

    // Runs on to the next choice, if the game has one.
    std::optional<Decision> advance(const std::function<void(const Happening&)>& tell);
    std::optional<Mark> play(const Decision& decision, std::size_t option);  // none for chance

    const Rational& payoff() const { return told_; }  // of this game, so far
    Scorecard scorecard() const;

private:
    void prepare(const Question& question, std::optional<std::size_t> player);
    void deal_drill();
    void take(std::size_t option, double value);
    void note_step();
    void run_probability(State state, std::size_t option);
    Decision probability_at(State state);
    Decision decision_at(State state);
    void weigh_by_coach(Decision& decision, State state);
    Decision as_written(Decision decision) const;
    bool follows_rules() const;
    bool can_see(Audience audience) const { return (audience >> seat_ & 1) != 0; }

    ResourceMonitor monitor_;
    std::unique_ptr<Solved> solved_;
    int seat_ = 0;
    Objective objective_;
    std::unique_ptr<FixedPolicyView>
        against_;                      // the game with the engine's moves as chance, if it has any
    std::unique_ptr<Solution> reply_;  // best play in that
    const Game* game_ = nullptr;
    const Solution* marker_ = nullptr;  // null where something is hidden, or there is a coach
    // Where the game was not solved: the strategy that plays the others and marks the moves.
    learning::LearntStrategy learnt_;
    std::optional<learning::LearntPlay> coach_;
    Quantity start_;
    Subject subject_;
    std::unique_ptr<Stepper> stepper_;
    std::optional<Transcript> transcript_;
    std::uint64_t seed_;
    RandomStream random_;
    bool is_exploring_ = false;
    std::vector<KeptState> drills_;
    std::vector<double> drill_probabilities_;
    Happening hidden_;
    Steps steps_;
    Happening last_;
    Rational paid_;
    Rational told_;      // less the counters that the rules have yet to pay
    double banked_ = 0;  // the rewards of all the games
    double ahead_ = 0;   // the value of the position
    Scorecard card_;
};

}  // namespace oddsmith
