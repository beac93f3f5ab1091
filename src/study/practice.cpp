#include "study/practice.hpp"

#include <algorithm>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/printing.hpp"
#include "study/advice.hpp"
#include "study/position/scouting.hpp"
#include "study/risk.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// Nobody reads more than this between two choices.
constexpr std::uint64_t most_steps_unasked = 100'000;

}  // namespace

Practice::Practice(const Question& question, std::uint64_t seed, const Resources& resources)
    : watch_(resources), seed_(seed), random_(seed, 0) {
    check_has_choices(*compile(question, watch_));
    solved_ = solve_for_distribution(question, 0, watch_);
    if (solved_->solution->truncation || !value().bounds.is_bounded())
        throw InputError(
            solved_->solution->truncation
                ? "this game seems to have endless states, so its moves cannot be marked"
                : "this game has an infinite value, so its moves cannot be marked",
            "put a limit in the rules");
    subject_ = subject_of(question, solved_->aim, *solved_->game);
    stepper_ = solved_->game->stepper();
    watch_.lift_time_limit();
    watch_.begin_stage("", "");
}

void Practice::begin_game() {
    random_ = RandomStream(seed_, card_.games++);
    card_.expected += solved_->solution->value.approx;
    paid_ = 0;
    last_ = {};
    steps_.clear();
    stepper_->start(steps_);
    ahead_ = solved_->solution->value.approx;
    note_step();
}

// `ahead_` still includes the reward of the step just taken.
void Practice::note_step() {
    const Aim& aim = solved_->aim;
    for (const Event& event : stepper_->events())
        if (event.name.is_none()) last_.shown.push_back(literal_of(event.value));
    const bool goes_on = steps_[0].outcome == Outcome::goes_on;
    const double reward = goes_on && aim.needs_total() ? 0 : aim.reward(steps_.pays[0]).approx;
    banked_ += reward;
    ahead_ = goes_on ? ahead_ - reward : 0;
    const Rational total = goes_on && aim.needs_total()
                               ? to_rational(stepper_->open(steps_.state(0)).total)
                               : (aim.needs_total() ? 0 : paid_) + to_rational(steps_.pays[0]);
    if (total != paid_) last_.paid = literal_of(Rational(total - paid_));
    paid_ = total;
}

void Practice::take(std::size_t option, const Quantity& worth) {
    stepper_->open(steps_.state(0));
    steps_.clear();
    stepper_->follow(option, steps_);
    ahead_ = worth.approx;
    note_step();
}

std::optional<Decision> Practice::advance(const std::function<void(const Happening&)>& tell) {
    const Game& game = *solved_->game;
    for (std::uint64_t count = 0;; ++count) {
        if (last_.outcome || last_.paid || !last_.shown.empty()) tell(last_);
        last_ = {};
        if (steps_[0].outcome != Outcome::goes_on) return std::nullopt;
        if (count == most_steps_unasked)
            throw LimitError(Limit::size, "the game went on for " + with_commas(count) +
                                              " moves without a choice");
        const State state = steps_.state(0);
        const std::vector<Quantity> worths =
            worths_at(game, solved_->aim, *solved_->solution, *stepper_, state);
        const Turn& turn = stepper_->open(state);
        if (!turn.is_choice()) {
            const std::size_t option = random_.pick(turn.chances);
            last_ = {
                .call = std::string(
                    solved_->game->rules().program.places[game.site(state).number].span.text()),
                .luck = worths[option].approx - ahead_};
            if (turn.options.size() > 1)
                last_.outcome = literal_of(stepper_->keep(turn.options[option]));
            card_.luck += last_.luck;
            take(option, worths[option]);
            continue;
        }
        Decision decision{.choice = plain(turn.name)};
        for (const Value option : turn.options)
            decision.options.push_back(literal_of(stepper_->keep(option)));
        decision.moves = rank_moves(solved_->aim, *stepper_, state, worths);
        const Variables variables(*stepper_, state);
        for (std::size_t i = 0; i < variables.all.size(); ++i)
            if (variables.is_worth_showing(i))
                decision.position.emplace_back(variables.names[i],
                                               literal_of(variables.all[i].value));
        return decision;
    }
}

Mark Practice::play(const Decision& decision, std::size_t option) {
    const MoveValue& move = *std::ranges::find(decision.moves, option, &MoveValue::option);
    if (move.loss.bounds.high == infinity) {
        // The rest of the game cannot be marked, since all its moves are as bad.
        steps_.steps[0].outcome = Outcome::is_rejected;
        card_.lost = infinity;
        ahead_ = -infinity;
    } else {
        if (move.standing == Standing::worse) card_.lost += move.loss.approx;
        take(option, solved_->aim.minimize ? -move.value : move.value);
    }
    const Mark mark{decision.choice, move, decision.moves[0].move};
    if (decision.options.size() > 1) card_.marks.push_back(mark);
    return mark;
}

Scorecard Practice::scorecard() const {
    Scorecard card = card_;
    const double sign = solved_->aim.minimize ? -1 : 1;
    card.is_finished = card.games == 0 || steps_[0].outcome == Outcome::ends;
    card.expected *= sign;
    card.result = sign * (banked_ + ahead_);
    return card;
}

}  // namespace oddsmith
