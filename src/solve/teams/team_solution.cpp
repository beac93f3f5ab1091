#include "solve/teams/team_solution.hpp"

#include "graph/peeking.hpp"
#include "graph/tracing.hpp"

namespace oddsmith {

TeamSolution::TeamSolution(const Informed& game, const Aim& aim, const Method& method, Watch& watch)
    : rewards(aim) {
    if (game.traits.has_fixed_strategies && !check_nobody_peeks(game, watch))
        warnings.emplace_back(unchecked_peeking);
    with_mistakes_traced(game.other(), watch, [&] {
        if (!method.plan) search = search_for_plan(game, std::ref(rewards), method, watch);
        follower_ = search
                        ? std::make_unique<Follower>(game, std::move(search->plan),
                                                     Follower::Gaps::filled_in)
                        : std::make_unique<Follower>(game, *method.plan, Follower::Gaps::refused);
        playout_ = std::make_unique<Playout>(game, follower_.get(), std::ref(rewards), watch);
    });
    follower_->gaps = Follower::Gaps::passed_over;

    const Rational found = playout_->tallies.amount(playout_->whole.value);
    if (search && found != search->value)
        throw InternalError("a plan does not get what the search found for it");
    states = search ? search->positions : playout_->positions;
    value = rewards.quantity_for(found);
    if (!search || search->ceiling == found) return;
    value = {Guarantee::bounds, hull_of(value.bounds, rewards.quantity_for(search->ceiling).bounds),
             value.approx};
}

std::uint32_t TeamSolution::pick(State state) const {
    const std::lock_guard lock(mutex_);
    return playout_->at(state).pick;
}

}  // namespace oddsmith
