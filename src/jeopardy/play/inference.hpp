// What the scores so far tell of the players.
//
// A player's lead is taken as linear in the traits, plus normal luck, which makes Bayes's rule a
// step of Kalman's filter. Only differences count, since the board's hardness is shared.
#pragma once

#include "jeopardy/model.hpp"
#include "number/random.hpp"

namespace oddsmith::jeopardy {

class Inference {
public:
    // `progress` is as a board's, or 3 after Final.
    Inference(const Model& model, const Lineup& lineup, const Each<Belief>& beliefs,
              double progress);

    // Turns skills of the day that were drawn from the beliefs into a draw that fits the scores.
    Each<Skill> corrected(Each<Skill> drawn, RandomStream& random) const;

    // Of the players' lasting skills, with form on the day taken as luck.
    Each<Belief> beliefs() const;

private:
    // How far each score is from what the skills and luck make it, over its variance.
    Each<double> surprises(const Each<Skill>& skills, const Each<double>& luck) const;

    std::size_t count_;
    Each<Belief> beliefs_;
    double form_;
    Skill gains_{};
    double luck_ = 1;
    Each<double> scores_{};
    Each<Skill> covariances_{};  // of each lasting trait with the score
    Each<double> weights_{};     // one over the variance of each score
};

}  // namespace oddsmith::jeopardy
