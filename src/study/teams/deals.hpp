// Single deals as a team plays them: those that go worst, and any one move by move.
#pragma once

#include "solve/teams/playout.hpp"
#include "study/question.hpp"

namespace oddsmith {

// The outcomes of chance and of the adversary, and the players' moves.
struct DealPlayed {
    std::vector<Literal> deal;
    std::vector<Literal> moves;
};

// The first so many of the plays that get least.
std::vector<DealPlayed> worst_deals(Playout& playout, std::size_t most);

struct WalkThrough {
    struct Scene {
        int player = 0;
        std::string choice;
        std::vector<Literal> sees;
        std::vector<Literal> has_heard;
        std::string reason;
        Literal move;
    };

    std::vector<Literal> deal;
    std::vector<Scene> scenes;
    Rational payoff;
};

// The question's deal is its outcomes in order, "worst", or "random" and perhaps a seed. Throws
// InputError if they do not fit.
WalkThrough walk_through(Playout& playout, const Question& question);

// For each memory that a player can have at a choice under the plan: the mean reward from there on
// for each option, if the plan is followed afterwards and any adversary picks at random.
using Prospects = std::map<Memory, std::vector<Rational>>;
void weigh_options(Playout& playout, Prospects& wanted);

}  // namespace oddsmith
