#include "graph/peeking.hpp"

#include <fmt/core.h>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/printing.hpp"
#include "support/text.hpp"

namespace oddsmith {

void PeekCheck::note_turn(Informed::Walker& walker, const Turn& turn, std::uint32_t node) {
    const auto mixer = walker.mixer();
    if (!mixer || turn.mover != Mover::chance) return;
    Deed deed{{node, nothing}, Value::unset()};
    Rational total = 0;
    for (std::size_t i = 0; i < turn.options.size(); ++i)
        total +=
            deed.lottery.emplace_back(walker.keep(turn.options[i]), to_rational(turn.weights[i]))
                .second;
    for (auto& [outcome, chance] : deed.lottery) chance /= total;
    note(mixer->second, mixer->first, std::move(deed));
}

void PeekCheck::note_step(const Informed::Walker& walker, Fork fork) {
    for (const Informed::Decision& decision : walker.decisions())
        note(decision.memory, decision.player, {fork, decision.pick});
}

void PeekCheck::note(Memory memory, int player, Deed deed) {
    const auto known = deeds_.find(memory);
    if (known == deeds_.end()) return void(deeds_.emplace(memory, std::move(deed)));
    if (known->second.pick == deed.pick && known->second.lottery == deed.lottery) return;

    while (game_.recall(memory).kind != EventKind::offered) memory = game_.recall(memory).earlier;
    InputError error(
        fmt::format("the strategy for {} depends on something that player {} cannot know",
                    brief(game_.recall(memory).name), player),
        "a method may use only what its player has seen; these two plays look the same to them");
    for (const Deed* each : {&known->second, &deed}) {
        std::vector<std::string> shares;
        for (const auto& [outcome, chance] : each->lottery)
            shares.push_back(brief(outcome) + ": " + chance.get_str());
        std::string play = each->pick.is_unset()
                               ? "it mixes by {" + shortened(joined(shares, ", "), 80) + "} after:"
                               : "it picks " + brief(each->pick) + " after:";
        for (const std::string& move : describe_moves(game_, play_to_(each->fork)))
            play += "\n  " + move;
        error.notes.push_back(play);
    }
    throw InputError(error);
}

}  // namespace oddsmith
