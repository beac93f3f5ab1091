#include "study/sheet/sparring.hpp"

namespace oddsmith {

Sparring::Sparring(const TreeSolution& solution, int seat, Watch& watch)
    : solution_(solution),
      form_(solution.form()),
      seat_(seat),
      evaluator_(form_, watch),
      profile_(form_.players()) {
    for (const SequenceForm::Side& side : form_.sides) weights_.emplace_back(side.sequences);
    // A little random play brings up every position, so that the sheet is sound in them all.
    add(even_profile(form_), 0.05);
    add(solution.profile(), 1);
}

void Sparring::add(const Profile& profile, double weight) {
    const Evaluator<double>::Plans plans = evaluator_.plans_of(profile);
    for (const int player : form_.choosers) {
        for (std::size_t i = 0; i < plans[player].size(); ++i)
            weights_[player][i] += weight * plans[player][i];
        profile_[player] = mixes_near(form_.sides[player], weights_[player]);
    }
    evaluator_.best_reply(evaluator_.plans_of(profile_), seat_, seat_, &profile_[seat_]);
}

Mixes Sparring::mixes(State state) const {
    const Tree::Index set = solution_.set_at(state);
    const Tree::Index choice = form_.set_choices[set];
    return {choice == nothing ? Mix::pure(0) : profile_[form_.tree.sets[set].player][choice]};
}

void Sparring::learn_from(std::span<const Tree::Index> sets,
                          std::span<const std::uint32_t> options) {
    Profile played = profile_;
    for (std::size_t i = 0; i < sets.size(); ++i)
        if (const Tree::Index choice = form_.set_choices[sets[i]]; choice != nothing)
            played[seat_][choice] = Mix::pure(options[i]);
    const Evaluator<double>::Plans plans = evaluator_.plans_of(played);
    for (const int player : form_.choosers)
        if (player != seat_) evaluator_.best_reply(plans, player, player, &played[player]);
    add(played, 0.5);
}

}  // namespace oddsmith
