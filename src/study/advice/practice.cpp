#include "study/advice/practice.hpp"

#include <algorithm>
#include <map>

#include "graph/ending.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/printing.hpp"
#include "study/advice/drill.hpp"
#include "study/continuum/continuum.hpp"
#include "study/risk/risk.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// Nobody reads more than this between two choices.
constexpr std::uint64_t most_steps_unasked = 100'000;

constexpr std::size_t longest_call = 30;
constexpr std::uint32_t finest_grid_for_practice = 160;

constexpr std::size_t most_drills = 40;
constexpr std::size_t most_positions_weighed = 2000;
constexpr std::uint64_t most_plays_for_drills = 3000;
constexpr std::uint64_t most_steps_for_drills = 400'000;

constexpr double share_of_learning = 0.3;
constexpr double work_on_a_move = 300e6;

std::string brief_call(std::string_view call) {
    const bool is_short = call.size() <= longest_call && call.find('\n') == std::string::npos;
    if (is_short || call.find('(') > longest_call)
        return shortened(std::string(call), longest_call);
    return std::string(call.substr(0, call.find('('))) + "(...)";
}

void add_remark(Subject& subject, const std::string& remark) {
    if (subject.remark.find(remark) == std::string::npos)
        subject.remark += (subject.remark.empty() ? "" : " ") + remark;
}

// For where there is no play by the rules as written to take them from.
void remark_on_counters(Subject& subject, const Game& game) {
    if (game.traits.advancing != Advancing::none)
        add_remark(subject, "A move's value leaves out what running totals have added so far.");
}

}  // namespace

Practice::Practice(const Question& question, std::optional<std::size_t> player, std::uint64_t seed,
                   const Resources& resources)
    : monitor_(resources), seed_(seed), random_(seed, 0) {
    over_reals(question, monitor_, [&](const Question& own) {
        const Question played = on_a_grid(own, finest_grid_for_practice, monitor_);
        prepare(played, player);
        if (played.rounds) add_remark(subject_, note_on_reals(played));
    });
}

void Practice::prepare(const Question& question, std::optional<std::size_t> player) {
    const std::shared_ptr<const Game> rules = compile(question, monitor_);
    check_has_choices(*rules);
    check_needs_no_plan(*rules, "practice");
    seat_ = seat_in(*rules, player);
    const bool has_rivals = rules->type().has_rivals();
    Question plain = question;
    plain.method.needs_information_sets = plain.method.learning.is_allowed = true;
    plain.method.learning.share_of_work = share_of_learning;
    // Where a counter may be hidden, adding it back to the values would give it away.
    const bool is_hidden = rules->type().information != Information::perfect;
    if (is_hidden && has_rivals && !plain.method.learning.saved)
        plain.reductions &= ~reduction::counters;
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
    if (solved_->game->traits.advancing != Advancing::none && is_hidden &&
        solved_->solution->by_information_set() != nullptr) {
        plain.reductions &= ~reduction::counters;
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
    if (is_hidden) remark_on_counters(subject_, *game_);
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

void Practice::drill() {
    remark_on_counters(subject_, *game_);
    std::vector<MetPosition> met;
    std::map<KeptState, std::size_t> by_state;
    std::map<std::string, std::size_t> by_situation;
    const std::uint64_t search_steps = std::exchange(learnt_.search_steps, 0);
    Pacer pacer(monitor_);
    for (std::uint64_t play = 0;
         play < most_plays_for_drills && pacer.spent() < most_steps_for_drills; ++play) {
        RandomStream random(0, play);
        Steps steps;
        for (stepper_->start(steps);
             steps[0].outcome == Outcome::goes_on && pacer.spent() < most_steps_for_drills;
             pacer.spend()) {
            const KeptState state(steps.state(0).begin(), steps.state(0).end());
            const bool is_choice = stepper_->open(state).is_choice();
            if (is_choice && !by_state.contains(state)) {
                Decision decision = decision_at(state);
                pacer.spend(20 * decision.options.size());
                const auto [entry, is_new] = by_situation.try_emplace(
                    decision.choice + settings_text(decision.position) + sights_text(decision.seen),
                    met.size());
                by_state[state] = entry->second;
                if (is_new) met.push_back({std::move(decision), state});
            }
            if (is_choice) ++met[by_state[state]].visits;
            const Turn& turn = stepper_->open(state);
            steps.clear();
            stepper_->follow(is_choice ? met[by_state[state]].decision.moves[0].option
                                       : random.pick(turn.probabilities),
                             steps);
        }
    }
    learnt_.search_steps = search_steps;
    std::ranges::stable_sort(met, std::greater(), &MetPosition::visits);
    met.resize(std::min(met.size(), most_positions_weighed));
    std::vector<std::pair<double, KeptState>> ranked;
    for (std::size_t i = 0; const double stake : stakes_of(met))
        if (KeptState& state = met[i++].state; stake > 0)
            ranked.emplace_back(stake, std::move(state));
    if (ranked.empty())
        throw InputError("no position was found at which a move is a mistake",
                         "leave out " OPTION("drill"));
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<double, KeptState>::first);
    ranked.resize(std::min(ranked.size(), most_drills));
    double total = 0;
    for (const auto& [stake, state] : ranked) total += std::sqrt(stake);
    for (auto& [stake, state] : ranked) {
        drills_.push_back(std::move(state));
        drill_probabilities_.push_back(std::sqrt(stake) / total);
    }
}

void Practice::deal_drill() {
    steps_.add(drills_[random_.pick(drill_probabilities_)], game_->payoffs);
    const Quantity best = decision_at(steps_.state(0)).moves[0].value;
    card_.expected += ahead_ = objective_.minimize ? -best.approx : best.approx;
}

void Practice::restart(std::uint64_t seed) {
    seed_ = seed;
    card_ = {};
    banked_ = 0;
    begin_game();
}

void Practice::begin_game() {
    random_ = RandomStream(seed_, card_.games++);
    paid_ = told_ = 0;
    last_ = hidden_ = {};
    steps_.clear();
    if (is_drill()) return deal_drill();
    card_.expected += start_.approx;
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
        if (event.kind == EventKind::picked && event.chooser != seat_)
            (can_see(event.audience) ? last_.shown : hidden_.hidden_picks)
                .push_back({plain(event.name), event.chooser, literal_of(event.value)});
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
    const bool pays_early = follows_rules() && game_->traits.advancing != Advancing::none;
    const Rational due = goes_on && pays_early ? transcript_->paid(objective_.payoff) : total;
    if (due != told_ && (marker_ != nullptr || (coach_ && !subject_.traits.has_hidden_events)))
        last_.paid = literal_of(Rational(due - told_));
    paid_ = total;
    told_ = due;
    if (goes_on) return;
    card_.payoff += total;
    last_.hidden_draws = std::move(hidden_.hidden_draws);
    last_.hidden_picks = std::move(hidden_.hidden_picks);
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
    const bool is_told = marker_ != nullptr || !solved_->game->tree();
    const bool is_seen = can_see(turn.audience) && is_told;
    const bool is_together = !turn.options_of_each.empty();
    if (turn.name.is(Kind::string)) {
        for (int player = 0; player < game_->players && is_told; ++player)
            if (is_together ? is_seen && player != seat_ && turn.audience != 0
                            : player == turn.player)
                (is_seen ? last_.shown : hidden_.hidden_picks)
                    .push_back(
                        {plain(turn.name), player, is_together ? outcome.items[player] : outcome});
    } else if (is_told && turn.options.size() > 1) {
        const Site site = follows_rules() && transcript_->is_following() ? transcript_->site()
                                                                         : game_->site(state);
        const Draw draw{brief_call(site.text), site.draw != nullptr ? *site.draw : DrawName(),
                        outcome};
        is_seen ? void(last_.draw = draw) : hidden_.hidden_draws.push_back(draw);
        if (marker_ != nullptr) last_.luck = value - ahead_;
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
    if (BeliefStrategy* beliefs = solved_->solution->by_belief()) {
        const auto& recall = dynamic_cast<const PerfectRecallView&>(*game_);
        decision.seen = sights_in(recall, recall.memory_at(state, 0));
        decision.moves = rank_moves(objective_, decision.options, beliefs->option_values(state));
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

bool Practice::follows_rules() const {
    return is_rewritten(*game_) && !subject_.traits.has_hidden_events && !is_drill();
}

// A counter that was paid along the way is, to the player, a variable that is still to be paid.
Decision Practice::as_written(Decision decision) const {
    if (!follows_rules()) return decision;
    for (MoveValue& move : decision.moves)
        move.value = move.value + Quantity::exactly(paid_ - told_);
    if (!transcript_->is_following()) return decision;
    const Settings reduced =
        std::exchange(decision.position, position_at(transcript_->stepper(), transcript_->state()));
    // A history still shows only as much as matters.
    for (auto& [name, value] : decision.position)
        if (const auto own = std::ranges::find(reduced, name, &Settings::value_type::first);
            own != reduced.end() && game_->preface().endings.contains(name))
            value = own->second;
    return decision;
}

std::optional<Decision> Practice::advance(const std::function<void(const Happening&)>& tell) {
    for (std::uint64_t count = 0;; ++count) {
        if (!last_.is_empty()) tell(last_);
        last_ = {};
        if (steps_[0].outcome != Outcome::goes_on) return std::nullopt;
        if (count == most_steps_unasked)
            throw LimitError(Limit::size, "the game went on for " + with_commas(count) +
                                              " moves without a choice");
        const State state = steps_.state(0);
        const Turn& turn = stepper_->open(state);
        if (turn.is_choice()) return as_written(decision_at(state));
        if (is_exploring_ && turn.options.size() > 1) return as_written(probability_at(state));
        run_probability(state, random_.pick(turn.probabilities));
    }
}

std::optional<Mark> Practice::play(const Decision& decision, std::size_t option) {
    if (decision.is_chance) {
        run_probability(steps_.state(0), option);
        return std::nullopt;
    }
    const MoveValue& move = *std::ranges::find(decision.moves, option, &MoveValue::option);
    if (is_drill()) {
        const double loss = move.status == MoveStatus::worse ? move.loss.approx : 0;
        steps_.steps[0].outcome = Outcome::ends;
        card_.lost += loss;
        banked_ += std::exchange(ahead_, 0) - loss;
    } else if (move.loss.approx == infinity) {
        // The rest of the game cannot be marked, since all its moves are as bad.
        steps_.steps[0].outcome = Outcome::is_rejected;
        card_.lost = infinity;
        ahead_ = -infinity;
    } else {
        const double loss = move.status == MoveStatus::worse ? move.loss.approx : 0;
        card_.lost += loss;
        const double value = move.value.approx - to_double(paid_ - told_);
        take(option, marker_ == nullptr ? ahead_ - loss : objective_.minimize ? -value : value);
    }
    Mark mark{decision.choice, move, decision.moves[0].move};
    if (decision.options.size() > 1) card_.marks.push_back(mark);
    return mark;
}

void Scorecard::add(const Scorecard& more) {
    games += more.games;
    is_drill = more.is_drill;
    expected += more.expected;
    luck += more.luck;
    lost += more.lost;
    result += more.result;
    payoff += more.payoff;
    marks.insert(marks.end(), more.marks.begin(), more.marks.end());
}

Scorecard Practice::scorecard() const {
    Scorecard card = card_;
    card.is_drill = is_drill();
    const double sign = objective_.minimize ? -1 : 1;
    card.is_finished = card.games == 0 || steps_[0].outcome == Outcome::ends;
    card.expected *= sign;
    card.result = sign * (banked_ + ahead_);
    return card;
}

}  // namespace oddsmith
