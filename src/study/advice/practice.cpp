#include "study/advice/practice.hpp"

#include <algorithm>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/printing.hpp"

#include "graph/ending.hpp"
#include "study/risk/risk.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// Nobody reads more than this between two choices.
constexpr std::uint64_t most_steps_unasked = 100'000;

constexpr std::size_t longest_call = 30;

constexpr double share_of_learning = 0.3;
constexpr double work_on_a_move = 300e6;

std::string brief_call(std::string_view call) {
    const bool is_short = call.size() <= longest_call && call.find('\n') == std::string::npos;
    if (is_short || call.find('(') > longest_call)
        return shortened(std::string(call), longest_call);
    return std::string(call.substr(0, call.find('('))) + "(...)";
}

}  // namespace

Practice::Practice(const Question& question, std::optional<std::size_t> player, std::uint64_t seed,
                   const Resources& resources)
    : monitor_(resources), seed_(seed), random_(seed, 0) {
    const std::shared_ptr<const Game> rules = compile(question, monitor_);
    check_has_choices(*rules);
    check_needs_no_plan(*rules, "practice");
    seat_ = seat_in(*rules, player);
    const bool has_rivals = rules->type().has_rivals();
    Question plain = question;
    plain.method.needs_information_sets = plain.method.learning.is_allowed = true;
    plain.method.learning.share_of_work = share_of_learning;
    const auto solve_plain = [&] {
        return solve_for_distribution(plain, 0, monitor_, nullptr,
                                      {.shows_fixed_moves = has_rivals});
    };
    try {
        solved_ = solve_plain();
    } catch (const MayNeverEnd&) {
        plain.reductions = 0;
        solved_ = solve_plain();
    }
    objective_ = solved_->objective;
    game_ = solved_->game;
    marker_ = game_->type().information != Information::perfect ? nullptr : solved_->solution.get();
    start_ = solved_->solution->value;
    if (const learning::LearntSolution* learnt = solved_->solution->learnt()) {
        marker_ = nullptr;
        learnt_ = *learnt->strategy();
        learnt_.search_steps =
            std::max(learnt_.search_steps,
                     static_cast<std::uint64_t>(work_on_a_move / learnt_.work_of_step));
        coach_.emplace(*game_, solved_->objective, learnt_);
    }
    if (game_->type().agents == Agents::several) {
        objective_.payoff = static_cast<std::size_t>(seat_);
        start_ = solved_->solution->values[seat_];
        against_ = std::make_unique<FixedPolicyView>(
            *game_,
            coach_ ? [this](State state) { return coach_->mixes(state); } : solved_->mixes(),
            seat_);
        game_ = against_.get();
    }
    if (against_ && marker_ != nullptr) {
        reply_ = solve_alone(*game_, objective_, question.method, monitor_);
        marker_ = reply_.get();
        start_ = reply_->value;
    }
    if (solved_->solution->truncation || !std::isfinite(start_.approx))
        throw InputError(
            solved_->solution->truncation
                ? "this game seems to have endless states, so its moves cannot be marked"
                : "this game has an infinite value, so its moves cannot be marked",
            "put a limit in the rules");
    subject_ = subject_of(question, objective_, *solved_->game);
    subject_.is_learnt = coach_.has_value();
    stepper_ = game_->stepper();
    transcript_.emplace(*game_);
    monitor_.lift_time_limit();
    monitor_.begin_stage("", "");
}

void Practice::explore() {
    if (coach_)
        throw InputError(
            "this game was not solved, so its positions have no known values to explore",
            "advise estimates those of any one position");
    if (marker_ == nullptr)
        throw InputError(
            "this game hides things from its players, so a position has no one value to explore",
            "advise " OPTION("seen") " weighs the moves for all that a player has seen");
    is_exploring_ = true;
}

void Practice::restart(std::uint64_t seed) {
    seed_ = seed;
    card_ = {};
    banked_ = 0;
    begin_game();
}

void Practice::begin_game() {
    random_ = RandomStream(seed_, card_.games++);
    card_.expected += start_.approx;
    paid_ = 0;
    last_ = {};
    steps_.clear();
    stepper_->start(steps_);
    last_.printed = transcript_->start();
    ahead_ = start_.approx;
    note_step();
}

// `ahead_` still includes the reward of the step just taken.
void Practice::note_step() {
    for (const Event& event : stepper_->events()) {
        if (event.kind == EventKind::shown && can_see(event.audience))
            last_.shown.push_back({.value = literal_of(event.value)});
        if (event.kind == EventKind::picked && can_see(event.audience) && event.chooser != seat_)
            last_.shown.push_back({plain(event.name), event.chooser, literal_of(event.value)});
    }
    const bool goes_on = steps_[0].outcome == Outcome::goes_on;
    const Value paid = steps_.pays[objective_.payoff];
    const double reward = goes_on && objective_.needs_total() ? 0 : objective_.reward(paid).approx;
    banked_ += reward;
    ahead_ -= reward;
    if (!goes_on && marker_ == nullptr) card_.luck -= ahead_;
    if (!goes_on) ahead_ = 0;

    const Rational total = goes_on && objective_.needs_total()
                               ? to_rational(stepper_->open(steps_.state(0)).total)
                               : (objective_.needs_total() ? 0 : paid_) + to_rational(paid);
    if (total != paid_ && (marker_ != nullptr || (coach_ && !subject_.traits.has_hidden_events)))
        last_.paid = literal_of(Rational(total - paid_));
    paid_ = total;
}

void Practice::take(std::size_t option, double value) {
    std::ranges::move(transcript_->follow(stepper_->open(steps_.state(0)), option),
                      std::back_inserter(last_.printed));
    steps_.clear();
    stepper_->follow(option, steps_);
    ahead_ = value;
    note_step();
}

void Practice::run_probability(State state, std::size_t option) {
    const double value =
        marker_ != nullptr
            ? option_values(*game_, objective_, *marker_, *stepper_, state)[option].approx
            : ahead_;
    const Turn& turn = stepper_->open(state);
    const Literal outcome = literal_of(stepper_->keep(turn.options[option]));
    // A tree in a file does not say who sees what, but only names the player's information set.
    const bool is_seen = can_see(turn.audience) && (marker_ != nullptr || !solved_->game->tree());
    if (is_seen && turn.name.is(Kind::string)) {
        const bool is_together = !turn.options_of_each.empty();
        for (int player = 0; player < game_->players; ++player)
            if (is_together ? player != seat_ && turn.audience != 0 : player == turn.player)
                last_.shown.push_back(
                    {plain(turn.name), player, is_together ? outcome.items[player] : outcome});
    } else if (is_seen && coach_ && !subject_.traits.has_hidden_events) {
        if (turn.options.size() > 1)
            last_.shown.push_back(
                {.value = literal_of_text(brief_call(game_->site(state).text) + " gives " +
                                          shortened(outcome.written, 60) + ".")});
    } else if (is_seen && marker_ == nullptr) {
        last_.shown.push_back({.value = outcome});
    } else if (is_seen && turn.options.size() > 1) {
        last_ = {.call = brief_call(game_->site(state).text),
                 .outcome = outcome,
                 .luck = value - ahead_};
    }
    card_.luck += value - ahead_;
    take(option, value);
}

Decision Practice::probability_at(State state) {
    const std::vector<Quantity> values =
        option_values(*game_, objective_, *marker_, *stepper_, state);
    const Turn& turn = stepper_->open(state);
    Decision decision{.choice = turn.name.is(Kind::string) ? plain(turn.name)
                                                           : brief_call(game_->site(state).text),
                      .is_chance = true};
    Rational total;
    for (const Value weight : turn.weights) total += to_rational(weight);
    for (std::size_t option = 0; option < turn.options.size(); ++option) {
        decision.options.push_back(literal_of(stepper_->keep(turn.options[option])));
        decision.moves.push_back(
            {.option = option,
             .move = decision.options.back(),
             .value = objective_.minimize ? -values[option] : values[option],
             .loss = Quantity::exactly(0),
             .probability = Quantity::exactly(to_rational(turn.weights[option]) / total)});
    }
    decision.position = position_at(*stepper_, state);
    return decision;
}

Decision Practice::decision_at(State state) {
    const Turn& turn = stepper_->open(state);
    Decision decision{.choice = plain(turn.name)};
    for (const Value option : turn.options)
        decision.options.push_back(literal_of(stepper_->keep(option)));
    if (marker_ != nullptr) {
        decision.moves = rank_moves(objective_, decision.options,
                                    option_values(*game_, objective_, *marker_, *stepper_, state),
                                    marker_->delays(state));
        decision.position = position_at(*stepper_, state);
        const MixedProfile mixes =
            against_ ? solved_->solution->mixes(against_->inner(state)) : MixedProfile();
        for (MoveValue& move : decision.moves)
            if (mixes.size() > 1)
                move.probability =
                    probability_in(mixes[seat_], mixes[seat_].probability_of(move.option));
        return decision;
    }
    if (coach_) {
        weigh_by_coach(decision, state);
        return decision;
    }
    auto& solution = *solved_->solution->by_information_set();
    const Tree::Index set = solution.set_at(against_ ? against_->inner(state) : state);
    decision.seen = sights_at(solution.tree(), set);
    decision.moves = decision.options.size() > 1
                         ? appraise_set(solution, objective_, set)
                         : rank_moves(objective_, decision.options, {Quantity::exactly(0)});
    return decision;
}

void Practice::weigh_by_coach(Decision& decision, State state) {
    const State own = against_ ? against_->inner(state) : state;
    const learning::Weighing weighing = coach_->weigh(own, seat_);
    std::vector<Quantity> values;
    for (std::size_t i = 0; i < weighing.size(); ++i)
        values.push_back(Quantity::approximately(weighing.worth(i), 0));
    decision.moves = rank_moves(objective_, decision.options, std::move(values));
    if (const auto* recall = dynamic_cast<const PerfectRecallView*>(solved_->game)) {
        decision.seen = sights_in(*recall, recall->memory_at(own, seat_));
    } else {
        decision.position = position_at(*stepper_, state);
    }
}

std::optional<Decision> Practice::advance(const std::function<void(const Happening&)>& tell) {
    for (std::uint64_t count = 0;; ++count) {
        if (last_.outcome || last_.paid || !last_.shown.empty() || !last_.printed.empty())
            tell(last_);
        last_ = {};
        if (steps_[0].outcome != Outcome::goes_on) return std::nullopt;
        if (count == most_steps_unasked)
            throw LimitError(Limit::size, "the game went on for " + with_commas(count) +
                                              " moves without a choice");
        const State state = steps_.state(0);
        const Turn& turn = stepper_->open(state);
        if (turn.is_choice()) return decision_at(state);
        if (is_exploring_ && turn.options.size() > 1) return probability_at(state);
        run_probability(state, random_.pick(turn.probabilities));
    }
}

std::optional<Mark> Practice::play(const Decision& decision, std::size_t option) {
    if (decision.is_chance) {
        run_probability(steps_.state(0), option);
        return std::nullopt;
    }
    const MoveValue& move = *std::ranges::find(decision.moves, option, &MoveValue::option);
    if (move.loss.approx == infinity) {
        // The rest of the game cannot be marked, since all its moves are as bad.
        steps_.steps[0].outcome = Outcome::is_rejected;
        card_.lost = infinity;
        ahead_ = -infinity;
    } else {
        const double loss = move.status == MoveStatus::worse ? move.loss.approx : 0;
        card_.lost += loss;
        take(option, marker_ == nullptr ? ahead_ - loss
                                        : (objective_.minimize ? -move.value : move.value).approx);
    }
    Mark mark{decision.choice, move, decision.moves[0].move};
    if (decision.options.size() > 1) card_.marks.push_back(mark);
    return mark;
}

Scorecard Practice::scorecard() const {
    Scorecard card = card_;
    const double sign = objective_.minimize ? -1 : 1;
    card.is_finished = card.games == 0 || steps_[0].outcome == Outcome::ends;
    card.expected *= sign;
    card.result = sign * (banked_ + ahead_);
    return card;
}

}  // namespace oddsmith
