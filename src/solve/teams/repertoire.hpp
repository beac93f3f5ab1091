// The short rules that a plan may be made of, and what they do at the sets of a game.
#pragma once

#include "solve/teams/model.hpp"
#include "solve/teams/perception.hpp"

namespace oddsmith {

class Repertoire {
public:
    using Index = TeamModel::Index;
    static constexpr std::size_t most_cases = 2;

    explicit Repertoire(const TeamModel& model);

    // Every rule with so many cases, the simplest first; or none, if they are too many.
    std::vector<PlanRule> rules_with(std::size_t cases) const;

    const Glance& glance_at(Index set) { return facts_of(set).glance; }
    const Perception::Offer& offer_at(Index set) { return *facts_of(set).offer; }

    // `nothing` if the deed names no option there.
    Index option_for(const Deed& deed, Index set) {
        const Facts& facts = facts_of(set);
        return perception.option_for(deed, facts.glance, *facts.offer);
    }

    Index option_for(const PlanRule& rule, Index set) {
        const Index option = option_for(glance_at(set).deed_by(rule), set);
        return option == nothing ? 0 : option;
    }

    // Whether its move there is on offer, or there is no choice.
    bool fits(const PlanRule& rule, Index set) {
        return model_.sets[set].options == 1 ||
               option_for(glance_at(set).deed_by(rule), set) != nothing;
    }

    Perception perception;
    std::vector<Cue> cues;
    std::vector<Deed> deeds;  // at most 64

private:
    struct Facts {
        Glance glance;
        const Perception::Offer* offer = nullptr;
    };

    const Facts& facts_of(Index set) {
        Facts& facts = facts_[set];
        if (facts.offer == nullptr)
            facts = {perception.glance_at(model_.sets[set].knowledge),
                     &perception.offer_in(model_.sets[set].knowledge)};
        return facts;
    }

    void list_deeds();
    void list_cues();
    void drop_idle_cues();

    const TeamModel& model_;
    std::vector<Facts> facts_;
};

}  // namespace oddsmith
