#include "game/views.hpp"

#include <algorithm>
#include <array>

namespace oddsmith {
namespace {

// Passes on to the other game's stepper all that a view leaves as it is.
template <class View>
class Relay : public Stepper {
public:
    Relay(const View& view, const Game& other) : view_(view), other_(other.stepper()) {}

    void follow_all(Steps& into) override {
        for (std::size_t option = 0; option < turn_.options.size(); ++option) follow(option, into);
    }
    std::span<const Event> events() const override { return other_->events(); }
    std::vector<NamedValue> variables(State state) override {
        return other_->variables(view_.inner(state));
    }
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
    const View& view_;
    std::unique_ptr<Stepper> other_;
    Turn turn_;
};

}  // namespace

class Onward::Walker final : public Relay<Onward> {
public:
    explicit Walker(const Onward& view)
        : Relay(view, view.whole_),
          weights_(view.options_.size(), Value::integer(1)),
          chances_(view.options_.size(), 1 / static_cast<double>(view.options_.size())) {}

    void start(Steps& into) override { into.add(std::array{nothing}, view_.payoffs); }

    const Turn& open(State state) override {
        const Turn& turn = other_->open(view_.inner(state));
        is_at_start_ = state[0] == nothing;
        if (!is_at_start_) return turn;
        options_.clear();
        for (const std::size_t option : view_.options_) options_.push_back(turn.options[option]);
        turn_ = {.name = turn.name,
                 .options = options_,
                 .weights = weights_,
                 .chances = chances_,
                 .total = turn.total};
        return turn_;
    }

    void follow(std::size_t option, Steps& into) override {
        other_->follow(is_at_start_ ? view_.options_[option] : option, into);
    }
    void follow_all(Steps& into) override {
        is_at_start_ ? Relay::follow_all(into) : other_->follow_all(into);
    }

private:
    std::vector<Value> options_;
    std::vector<Value> weights_;
    std::vector<double> chances_;
    bool is_at_start_ = false;
};

Onward::Onward(const Game& whole, State from, std::vector<std::size_t> options)
    : whole_(whole), from_(from.begin(), from.end()), options_(std::move(options)) {
    static_cast<GameFacts&>(*this) = whole;
}

std::unique_ptr<Stepper> Onward::stepper() const { return std::make_unique<Walker>(*this); }

class Recording::Walker final : public Relay<Recording> {
public:
    explicit Walker(const Recording& view)
        : Relay(view, view.played_), alongside_(view.solved_.stepper()) {}

    void start(Steps& into) override {
        number_ = 0;
        other_->start(taken_);
        alongside_->start(taken_alongside_);
        hand_on(into);
    }

    const Turn& open(State state) override {
        turn_ = other_->open(inner(state));
        if (alongside_->open(as_solved(state)).options.size() != turn_.options.size())
            throw DifferentOptions();
        number_ = state.back();
        turn_.total = Value::integer(number_);
        return turn_;
    }

    void follow(std::size_t option, Steps& into) override {
        other_->follow(option, taken_);
        alongside_->follow(option, taken_alongside_);
        hand_on(into);
    }

private:
    void hand_on(Steps& into) {
        Word number = number_;
        for (const Event& event : other_->events()) {
            if (event.name.is_none()) continue;
            const Word noted = view_.note(event);
            if (noted != 0) number = noted;
        }
        into.add(taken_.state(0), 1);
        into.steps.back().outcome = taken_[0].outcome;
        if (taken_[0].outcome == Outcome::ends) into.pays.back() = Value::integer(number);
        if (taken_[0].outcome == Outcome::goes_on) {
            into.words.append(taken_alongside_.state(0));
            into.words.append(std::array{taken_[0].length, number});
            into.steps.back().length += taken_alongside_[0].length + 2;
        }
        taken_.clear();
        taken_alongside_.clear();
    }

    std::unique_ptr<Stepper> alongside_;
    Steps taken_;
    Steps taken_alongside_;
    Word number_ = 0;
};

Recording::Recording(const Game& played, const Game& solved, Value name)
    : played_(played), solved_(solved), name_(name) {
    static_cast<GameFacts&>(*this) = played;
    payoffs = 1;
    keeps_total = true;
}

std::unique_ptr<Stepper> Recording::stepper() const { return std::make_unique<Walker>(*this); }

Site Recording::site(State state) const {
    Site site = played_.site(inner(state));
    site.pay_ahead = {-infinity, infinity};
    return site;
}

// The value's number, or 0 if it has another name.
Word Recording::note(const Event& event) const {
    const std::scoped_lock lock(mutex_);
    if (std::ranges::find(names_, event.name) == names_.end()) names_.push_back(event.name);
    if (event.name != name_) return 0;
    const auto [entry, is_new] = numbers_.try_emplace(event.value.bits(), values_.size() + 1);
    if (is_new) values_.push_back(event.value);
    return entry->second;
}

}  // namespace oddsmith
