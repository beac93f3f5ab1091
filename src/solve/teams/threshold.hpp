// Against an adversary and no chance, asks again and again for a plan that is better on every deal.
// The last answer, that there is none, is the proof.
#pragma once

#include "solve/teams/formula.hpp"
#include "solve/teams/scoreboard.hpp"

namespace oddsmith {

class ThresholdSearch {
public:
    ThresholdSearch(Scoreboard& board, const Permutations& symmetries)
        : board_(board), symmetries_(symmetries) {}

    // Goes on from where it left off, while work remains.
    void run();

private:
    Scoreboard& board_;
    const Permutations& symmetries_;
    std::vector<Tally> worst_;
    std::optional<Formula> formula_;
    Rational to_beat_;
};

}  // namespace oddsmith
