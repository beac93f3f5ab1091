// Advice where a game is too large to solve: a learnt strategy picks a move, and plays from there
// estimate what each is worth.
#pragma once

#include "solve/learning/learnt_solution.hpp"
#include "study/advice/advice.hpp"

namespace oddsmith {

// The options for learning within seconds, with time left for the plays.
SolverOptions for_advice(SolverOptions method);

// A state that the position may be, with its weight.
using Origins = std::vector<std::pair<KeptState, double>>;

// States that a player who has seen just this may be in, sampled by how likely each is. Fills in
// the choice and the player. Throws InputError if none is found.
Origins origins_for(const PerfectRecallView& game, const learning::LearntPlay& play,
                    const PositionQuery& query, AdviseResult& result, ResourceMonitor& monitor);

std::vector<MoveValue> appraise_by_plays(const Game& game, const Objective& objective,
                                         const learning::LearntSolution& solution,
                                         const Origins& origins, int player, Caveats& caveats,
                                         ResourceMonitor& monitor);

// The options of a player at a choice.
std::vector<Literal> options_at(Stepper& stepper, State state, const learning::Framing& framing,
                                int player);

}  // namespace oddsmith
