// Base classes for views: games that wrap another game and transform its states or turns.

#pragma once

#include "game/game.hpp"

namespace oddsmith {

// Its states are the other game's, with a fixed number of words after them.
class View : public Game {
public:
    View(const Game& other, std::size_t extra_words) : other_(other), extra_words_(extra_words) {
        static_cast<GameFacts&>(*this) = other;
    }

    Site site(State state) const override { return other_.site(inner(state)); }
    const Preface& preface() const override { return other_.preface(); }
    std::unique_ptr<Game> with_prints(Turns turns) const override {
        return other_.with_prints(turns);
    }
    virtual State inner(State state) const { return state.first(state.size() - extra_words_); }
    const Game& other() const { return other_; }

private:
    const Game& other_;
    std::size_t extra_words_;
};

// Passes on to the other game's stepper all that a view leaves as it is.
template <class Own>
class ViewStepper : public Stepper {
public:
    explicit ViewStepper(const Own& view) : view_(view), other_(view.other().stepper()) {}

    void follow_all(Steps& into) override {
        for (std::size_t option = 0; option < turn_.options.size(); ++option) follow(option, into);
    }
    std::span<const Event> events() const override { return other_->events(); }
    std::vector<NamedValue> variables(State state) override {
        opened_.clear();
        return other_->variables(view_.inner(state));
    }
    void glance(State state, std::vector<NamedValue>& into) override {
        opened_.clear();
        other_->glance(view_.inner(state), into);
    }
    std::uint64_t work() const override { return other_->work(); }
    std::vector<NamedValue> constants(State state) const override {
        return other_->constants(view_.inner(state));
    }
    void alter(State /*like*/, Values /*values*/, Steps& /*into*/) override {
        throw InternalError("a view of a game was altered");
    }
    Value keep(Value value) override { return other_->keep(value); }
    Value adopt(const Literal& literal) override { return other_->adopt(literal); }
    std::uint64_t bulk(State state) const override { return other_->bulk(view_.inner(state)); }

protected:
    // A simultaneous move may have a million options, so the turn last opened is reused.
    const Turn& open_other(State state) {
        const State wanted = view_.inner(state);
        if (same_words(wanted, opened_)) return *other_turn_;
        opened_.clear();
        other_turn_ = &other_->open(wanted);
        opened_.assign(wanted.begin(), wanted.end());
        return *other_turn_;
    }

    void start_other(Steps& into) {
        opened_.clear();
        other_->start(into);
    }

    // Appends words to the state of the last step, unless the game ended there.
    static void add_to_last(Steps& steps, Words words) {
        if (steps.steps.back().outcome != Outcome::goes_on) return;
        steps.words.append(words);
        steps.steps.back().length += static_cast<std::uint32_t>(words.size());
    }

    const Own& view_;
    std::unique_ptr<Stepper> other_;
    KeptState opened_;
    const Turn* other_turn_ = nullptr;
    Turn turn_;
};

}  // namespace oddsmith
