#include "game/informed.hpp"

#include <algorithm>
#include <array>

namespace oddsmith {

Informed::Informed(const Game& game, Watch& watch)
    : View(game, own_words(game.players)),
      remembering_(game.traits.has_fixed_strategies ? everyone_among(game.players)
                                                    : game.traits.free_players),
      memories_(0, watch) {}

std::unique_ptr<Stepper> Informed::stepper() const { return std::make_unique<Walker>(*this); }

// | earlier | kind | chooser | name, 2 words | each value, 2 words |
Informed::Recollection Informed::recall(Memory memory) const {
    const Words key = memories_.key(memory);
    const auto value_at = [&](std::size_t i) {
        return Value::from_bits(key[i] | std::uint64_t{key[i + 1]} << 32);
    };
    return {key[0], static_cast<EventKind>(key[1]), static_cast<int>(key[2]), value_at(3),
            value_at(5)};
}

void Informed::Walker::tell(std::vector<Word>& words, Audience audience, EventKind kind,
                            int chooser, Value name, Values values) {
    audience &= view_.remembering_;
    if (audience == 0) return;
    key_ = {0, static_cast<Word>(kind), static_cast<Word>(chooser)};
    const auto add = [&](Value value) {
        const std::uint64_t bits = other_->keep(value).bits();
        key_.insert(key_.end(), {static_cast<Word>(bits), static_cast<Word>(bits >> 32)});
    };
    add(name);
    for (const Value value : values) add(value);
    for (; audience != 0; audience &= audience - 1) {
        Word& memory = words[std::countr_zero(audience)];
        key_[0] = memory;
        memory = view_.memories_.intern(key_, hash_words(key_), writer_).ref;
    }
}

void Informed::Walker::start(Steps& into) {
    after_.assign(own_words(view_.players), 0);
    events_.clear();
    start_other(into);
    hand_on(into);
}

const Turn& Informed::Walker::open(State state) {
    const Words own = state.last(own_words(view_.players));
    before_.assign(own.begin(), own.end());
    turn_ = open_other(state);
    if (turn_.mover == Mover::everyone) {
        turn_.mover = Mover::player;
        turn_.player = static_cast<int>(before_[at(picked_count)]);
        turn_.audience = 0;
        options_ = turn_.options_of(turn_.player);
        turn_.options = options_;
    }
    if (turn_.mover == Mover::player)
        tell(before_, Audience{1} << turn_.player, EventKind::offered, turn_.player, turn_.name,
             turn_.options);
    return turn_;
}

void Informed::Walker::follow(std::size_t option, Steps& into) {
    after_ = before_;
    events_.clear();
    const Turn& turn = *other_turn_;
    if (turn.mover == Mover::everyone) {
        option += std::exchange(after_[at(picked_options)], 0) * turn_.options.size();
        if (++after_[at(picked_count)] < static_cast<Word>(view_.players)) {
            after_[at(picked_options)] = static_cast<Word>(option);

            decisions_.clear();
            into.add(opened_, view_.payoffs);
            return add_to_last(into, after_);
        }
        after_[at(picked_count)] = 0;
    }
    // A list among the options may be changed by the step, so it is seen first.
    const Value pick = other_->keep(turn.options[option]);
    other_->follow(option, into);
    if (turn.mover == Mover::everyone) {
        for (int each = 0; each < view_.players && turn.audience != 0; ++each)
            events_.push_back(
                {turn.name, pick.object().items[each], turn.audience, EventKind::picked, each});
    } else if (turn.is_choice()) {
        tell(after_, turn.audience, EventKind::picked,
             turn.mover == Mover::player ? turn.player : -1, turn.name, {&pick, 1});
    } else {
        tell(after_, turn.audience, EventKind::shown, 0, Value::none(), {&pick, 1});
    }
    hand_on(into);
}

void Informed::Walker::hand_on(Steps& into) {
    decisions_.clear();
    std::ranges::copy(other_->events(), std::back_inserter(events_));
    // What is seen as the game ends matters only to a strategy that has just moved.
    const bool matters =
        into.steps.back().outcome == Outcome::goes_on || view_.traits.has_fixed_strategies;
    for (const Event& event : events_) {
        if (event.kind == EventKind::decided) {
            decisions_.push_back({after_[event.chooser], event.chooser, event.name, event.value});
            after_[at(mixing)] = 0;
        } else if (matters) {
            tell(after_, event.audience, event.kind, event.chooser, event.name, {&event.value, 1});
        }
        if (event.kind == EventKind::offered)
            after_[at(mixing)] = static_cast<Word>(event.chooser + 1);
    }
    add_to_last(into, after_);
}

std::optional<std::pair<int, Memory>> Informed::Walker::mixer() const {
    const Word mixer = before_[at(mixing)];
    if (mixer == 0) return std::nullopt;
    return std::pair(static_cast<int>(mixer - 1), before_[mixer - 1]);
}

}  // namespace oddsmith
