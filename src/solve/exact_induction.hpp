// Turns the bounds of a game without cycles into fractions. Only the moves that the bounds could
// not rule out are followed, which is usually a small part of the game.
//
// Fractions are not reduced. Like states then share a denominator, and adding them needs no gcd.
#pragma once

#include "solve/backward_induction.hpp"
#include "solve/solution.hpp"

namespace oddsmith {

class ExactInduction {
public:
    // The table holds a finished Evaluation for every state, but for some that are worse moves.
    ExactInduction(const Game& game, const Aim& aim, InternTable& table);

    // The game's value; absent if the budget runs out or a reward is irrational. Picks become
    // exact.
    std::optional<Rational> run(Budget budget);

    // A state's fraction, if it has been found.
    std::optional<Rational> worth(InternTable::Ref ref) const;

private:
    struct Frame {
        InternTable::Ref ref;
        std::size_t first;
        std::size_t next;
        bool is_choice;
    };
    struct Edge {
        InternTable::Ref ref;
        bool matters;
        Value weight;
    };
    struct Fraction {
        Integer top;
        Integer bottom;
    };

    Evaluation& at(InternTable::Ref ref) const { return table_.payload<Evaluation>(ref); }
    bool is_known(InternTable::Ref ref) const;
    void push(InternTable::Ref ref, bool is_choice, Values weights);
    void load(InternTable::Ref ref, Fraction& into) const;
    void load_step(std::size_t step);
    void add(Fraction& sum, Fraction& term);
    void combine(const Frame& frame, Budget& budget);
    void store(InternTable::Ref ref);

    const Game& game_;
    const Aim& aim_;
    InternTable& table_;
    std::unique_ptr<Stepper> stepper_;
    Rewards rewards_;
    Steps steps_;
    FlatVector<Edge> edges_;
    FlatVector<Frame> frames_;
    FlatVector<mp_limb_t> limbs_;  // for each fraction: two counts of limbs, then the limbs
    Fraction result_;
    Fraction term_;
    Fraction extra_;
    Integer scratch_;
};

}  // namespace oddsmith
