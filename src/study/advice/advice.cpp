#include "study/advice/advice.hpp"

#include <algorithm>
#include <cmath>

#include "study/continuum/continuum.hpp"

namespace oddsmith {
namespace {

constexpr std::uint32_t finest_grid_for_advice = 640;

AdviseResult advise_as_compiled(const Question& question, const PositionQuery& query,
                                ResourceMonitor& monitor) {
    Objective objective = objective_of(question, monitor);
    std::unique_ptr<Game> game = compile_for(objective, question, monitor);
    check_solvable(*game, objective);
    check_has_no_conditions(*game, "advice");
    check_has_choices(*game);
    AdviseResult result =
        game->type().information != Information::perfect || game->tree()
            ? advise_at_set(question, query, objective, std::move(game), monitor)
            : advise_at_position(question, query, objective, std::move(game), monitor);
    std::ranges::copy(result.left_out, std::back_inserter(result.notes));
    for (MoveValue& move : result.moves)
        if (objective.utility && move.value.bounds != Interval{-infinity, infinity})
            move.certainty_equivalent = objective.utility->certainty_equivalent(move.value);
    return result;
}

// The error is judged from a grid that is half as fine.
AdviseResult advise_over_reals(const Question& whole, PositionQuery query,
                               ResourceMonitor& monitor) {
    Question question = on_a_grid(whole, finest_grid_for_advice, monitor);
    query.takes_nearest = question.resolution > 0;
    AdviseResult result = advise_as_compiled(question, query, monitor);
    result.notes.push_back(note_on_reals(question));
    double error = 0;
    if (question.resolution > 0 && result.basis != Basis::learnt) {
        question.resolution /= 2;
        const std::vector<MoveValue> rough = advise_as_compiled(question, query, monitor).moves;
        error = 2 * std::fabs(rough[0].value.approx - result.moves[0].value.approx);
        for (const MoveValue& move : rough)
            for (const MoveValue& own : result.moves)
                if (own.move.written == move.move.written)
                    error = std::max(error, 2 * std::fabs(move.value.approx - own.value.approx));
    }
    if (question.resolution > 0) result.reach = Reach::reached;
    for (MoveValue& move : result.moves) {
        if (move.status == MoveStatus::worse && move.loss.approx <= error)
            move.status = MoveStatus::too_close;
        blur(move.value, error);
        blur(move.loss, error);
        blur(move.values, error);
        blur(move.probability);
        blur(move.certainty_equivalent);
    }
    return result;
}

}  // namespace

AdviseResult advise(const Question& question, const PositionQuery& query,
                    ResourceMonitor& monitor) {
    return over_reals(
        question, monitor,
        [&](const Question& own) { return advise_as_compiled(own, query, monitor); },
        [&](const Question& own) { return advise_over_reals(own, query, monitor); });
}

}  // namespace oddsmith
