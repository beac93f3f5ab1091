// Where someone chooses, a state is one that the user could have written down. Only a game that is
// too large for that has its counters capped and its look-alike cards counted together, and then
// throughout one question.
#pragma once

#include "study/question.hpp"

namespace oddsmith {

// A question that is given a position must know each real card.
enum class Merging { counters, counters_and_decks };

Question merged_if_large(Question question, Merging merging, const Resources& resources);

// Most games have nothing to merge, and pay nothing for this. It is not for a question that saves a
// strategy, or sets the game beside another.
template <class Ask>
auto with_merging(Question question, Merging merging, const Resources& resources, const Ask& ask) {
    try {
        question.offers_merging = true;
        return ask(question);
    } catch (const MayMerge&) {
        question.offers_merging = false;
    }
    return ask(merged_if_large(std::move(question), merging, resources));
}

}  // namespace oddsmith
