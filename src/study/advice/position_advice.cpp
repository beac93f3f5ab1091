// Advice at a position that is given by its variables.

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "game/views.hpp"
#include "graph/tracing.hpp"
#include "rules/runtime/printing.hpp"
#include "solve/exact_attempt.hpp"
#include "study/advice/advice.hpp"
#include "study/advice/counters.hpp"
#include "study/advice/learnt_advice.hpp"
#include "study/apparent_order.hpp"
#include "study/combinations.hpp"
#include "study/position/locating.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr int most_moves_filled_in = 20;
constexpr std::size_t most_readings_compared = 12;
constexpr double seconds_for_each_reading = 0.15;  // in a game that was not seen in full

bool agree(const std::vector<MoveValue>& a, const std::vector<MoveValue>& b) {
    return std::ranges::equal(a, b, [](const MoveValue& x, const MoveValue& y) {
        return x.move.written == y.move.written && apparent_order(x.value, y.value) == 0;
    });
}

class Adviser {
public:
    Adviser(const Question& question, const PositionQuery& query, Objective objective,
            std::unique_ptr<Game> game, ResourceMonitor& monitor)
        : question_(question),
          query_(query),
          monitor_(monitor),
          objective_(std::move(objective)),
          game_(std::move(game)),
          stepper_(game_->stepper()),
          result_{.subject = subject_of(question, objective_, *game_)} {
        if (query.seen)
            throw InputError(
                "nothing is hidden in this game, so there is no need for " OPTION("seen"),
                "give the position with " OPTION("at"));
        givens_ = reduced_ =
            read_position(query.position, game_->preface().variable_names, question, monitor);
        const Preface& preface = game_->preface();
        for (Given& given : reduced_) {
            if (preface.unordered_names.contains(given.name)) given.add_sorted_forms();
            if (preface.endings.contains(given.name))
                given.add_endings(preface.endings.at(given.name));
        }
    }

    AdviseResult run() {
        if (givens_.empty() && !query_.line && take_opening()) return result_;
        CompileOptions options{.keeps_watched_whole = true};
        for (const Given& given : givens_) options.watched.push_back(given.name);
        const std::unique_ptr<Game> watching =
            compile_for(objective_, question_, monitor_, options);
        PositionSearch search(*watching, givens_, monitor_);
        // The search can stop at a state that has been given in full.
        while (search.look_further()) {
            candidates_ = locate(search, givens_, query_.line, *stepper_);
            for (const Candidate& each : candidates_) mark_those_after(each);
            const Candidate* found = wanted();
            if (found != nullptr && found->reach == Reach::reached && found->is_plain() &&
                found->assumed.empty() && found->used == givens_.size())
                break;
        }
        if (wanted() == nullptr) refuse_choice(search, query_, givens_, result_.subject);
        Candidate chosen = *wanted();
        refuse_bare_fields(search, chosen, givens_);
        complete(chosen, search);
        result_.reach = chosen.reach;
        for (const Candidate& other : candidates_)
            if (other.choice != chosen.choice && other.present == chosen.present &&
                other.similarity >= chosen.similarity)
                result_.other_choices.push_back(other.choice);
        try {
            if (chosen.is_plain()) {
                take(chosen.states[0], chosen);
            } else if (!fill_in_earlier_moves(chosen, search) && !take_if_all_agree(chosen) &&
                       !take_likeliest(chosen, search)) {
                refuse_as_ambiguous(chosen, candidates_);
            }
        } catch (PlayError& error) {
            if (chosen.reach != Reach::reached)
                error.hint = fmt::format(
                    "no play {} this position, so check " OPTION("at") " before the rules",
                    chosen.reach == Reach::unchecked ? "is known to reach" : "reaches");
            throw;
        }
        account_for_unused();
        return result_;
    }

private:
    bool take_opening() {
        Steps steps;
        with_mistakes_traced(*game_, monitor_, [&] { stepper_->start(steps); });
        if (steps[0].outcome != Outcome::goes_on) return false;
        const Turn& turn = stepper_->open(steps.state(0));
        if (!turn.is_players_choice() ||
            plain(turn.name) != query_.choice.value_or(plain(turn.name)))
            return false;
        take(steps.state(0), {});
        return true;
    }

    // The shortest play to a later choice need not pass through an earlier one at the same
    // position.
    void mark_those_after(const Candidate& earlier) {
        if (earlier.states.empty()) return;
        Steps steps;
        stepper_->open(earlier.states[0]);
        stepper_->follow_all(steps);
        for (std::size_t i = 0; i < steps.size(); ++i) {
            if (steps[i].outcome != Outcome::goes_on || !has_the_givens(steps.state(i))) continue;
            const Turn& turn = stepper_->open(steps.state(i));
            for (Candidate& later : candidates_)
                if (turn.is_players_choice() && later.choice == plain(turn.name) &&
                    &later != &earlier)
                    later.follows_another = true;
        }
    }

    const Candidate* wanted() const {
        const auto named =
            query_.choice ? std::ranges::find(candidates_, *query_.choice, &Candidate::choice)
                          : std::ranges::max_element(candidates_, {}, [](const Candidate& each) {
                                return std::tuple(each.present, each.similarity, each.used,
                                                  !each.follows_another, -each.moves_in);
                            });
        return named == candidates_.end() ? nullptr : &*named;
    }

    std::vector<MoveValue> moves_at(State state) {
        const int seat = seat_in(*game_, query_.player);
        std::vector<MoveValue> moves;
        const std::optional<std::string> reason = try_exactly(
            Subgame(*game_, state, {}), method_, monitor_, [&](const SolverOptions& method) {
                moves = game_->type().has_rivals()
                            ? appraise_among_rivals(*game_, objective_, state, seat, method,
                                                    result_, monitor_)
                            : appraise(*game_, objective_, state, method, monitor_);
            });
        if (!reason) return moves;
        if (!reason->empty()) result_.add_caveats({.notes = {*reason}});
        const Turn& turn = stepper_->open(state);
        const int player = turn.mover == Mover::player ? turn.player : seat;
        Objective own = objective_;
        own.payoff = game_->keeps_total ? 0 : static_cast<std::size_t>(game_->first_chooser());
        // Another position may yet be wanted, and this strategy serves for it too.
        SolverOptions method = method_;
        if (!is_last_position_) method.learning.share_of_time /= 2;
        const learning::LearntSolution solution(*game_, own, method, monitor_, state);
        method_.learning.saved = solution.strategy();
        return appraise_by_plays(*game_, own, solution,
                                 {{KeptState(state.begin(), state.end())}, {1}}, player, result_,
                                 monitor_);
    }

    // The search alone settles a position only if it saw the whole game.
    void complete(Candidate& candidate, const PositionSearch& search) {
        candidate.known = givens_;
        if (candidate.reach != Reach::reached) construct(candidate, search, givens_, *stepper_);
        if (candidate.missing.empty() ||
            (candidate.reach == Reach::reached && search.has_seen_all()))
            return;
        std::vector<Given>& known = candidate.known;
        for (bool grew = true; std::exchange(grew, false);) {
            for (const std::string& name : std::vector(candidate.missing)) {
                const std::optional<Derived> found =
                    derive(name, known, *candidate.sites[0], question_, monitor_);
                if (!found) continue;
                grew = true;
                known.push_back(found->given);
                std::erase(candidate.missing, name);
                candidate.remarks.push_back(
                    fmt::format("{} is taken to be {}, {}.", name,
                                shortened(found->given.forms[0].written, 60), found->reason));
            }
        }
        const ChoiceSite& site = *candidate.sites[0];
        for (const std::string& name : std::vector(candidate.missing)) {
            const NamedValue* near = site.nearest[0].variables.find(name);
            const bool is_settled = site.misses > 0 && near != nullptr && !near->value.is_unset() &&
                                    !site.unsettled.contains(name);
            if (!is_settled || !(search.has_seen_all() || name.starts_with('('))) continue;
            known.push_back({name, {literal_of(near->value)}});
            std::erase(candidate.missing, name);
            if (!name.starts_with('('))
                candidate.remarks.push_back(fmt::format(
                    "{} is taken to be {}, as in the nearest positions that play can reach.", name,
                    brief(near->value)));
        }
        if (candidate.missing.empty()) construct(candidate, search, known, *stepper_);
    }

    void take(State state, const Candidate& source) {
        result_.notes.insert(result_.notes.end(), source.remarks.begin(), source.remarks.end());
        is_last_position_ = source.states.size() < 2;
        result_.moves = moves_at(state);
        const Turn& turn = stepper_->open(state);
        result_.choice = plain(turn.name);
        result_.player = turn.mover == Mover::player ? turn.player : seat_in(*game_, query_.player);
        if (query_.player && std::cmp_not_equal(*query_.player, result_.player))
            result_.notes.push_back(
                fmt::format("The move here is player {}'s, and not player {}'s.", result_.player,
                            *query_.player));
        advanced_ = add_counters(result_, *game_, state, givens_);
        result_.line = game_->site(state).line;
        result_.position.clear();
        const Variables variables(*stepper_, state);
        for (std::size_t i = 0; i < variables.all.size(); ++i) {
            const std::string& name = variables.names[i];
            const Value value = variables.all[i].value;
            const auto given = std::ranges::find(givens_, name, &Given::name);
            if (!variables.is_worth_showing(i) && given == givens_.end()) continue;
            const bool is_reduced = game_->preface().unordered_names.contains(name) ||
                                    game_->preface().endings.contains(name);
            result_.position.emplace_back(name, is_reduced && given != givens_.end()
                                                    ? given->form_like(value)
                                                    : literal_of(value));
            if (std::ranges::count(source.assumed, name) > 0)
                result_.notes.push_back(
                    fmt::format("{} was not given. It is taken to be {}, the only value that was "
                                "seen at this choice.",
                                name, brief(value)));
        }
    }

    // What is missing may be the result of a choice just before, such as the call before a bet.
    bool fill_in_earlier_moves(const Candidate& chosen, const PositionSearch& search) {
        for (Candidate earlier : candidates_ | std::views::reverse) {
            if (earlier.choice == chosen.choice || earlier.similarity < chosen.similarity) continue;
            complete(earlier, search);
            if (!earlier.is_plain()) continue;
            std::vector<std::string> made;
            const std::optional<KeptState> state = play_on(earlier.states[0], chosen.choice, made);
            if (!state || !has_the_givens(*state)) continue;
            result_.notes.push_back("This is after the best " +
                                    std::string(made.size() > 1 ? "moves" : "move") +
                                    " before it: " + list_in_words(made) + ".");
            take(*state, earlier);
            return true;
        }
        return false;
    }

    std::optional<KeptState> play_on(KeptState state, const std::string& until,
                                     std::vector<std::string>& made) {
        for (int count = 0; count < most_moves_filled_in; ++count) {
            const Turn& turn = stepper_->open(state);
            const bool is_choice = turn.is_players_choice();
            if (!is_choice && turn.options.size() > 1) break;
            const std::string name = plain(turn.name);
            if (is_choice && name == until) return state;
            if (turn.mover == Mover::everyone && game_->type().has_rivals()) break;
            const MoveValue best = is_choice ? moves_at(state)[0] : MoveValue();
            if (is_choice) made.push_back(name + " " + shortened(best.move.written, 60));
            Steps steps;
            stepper_->open(state);
            stepper_->follow(best.option, steps);
            if (steps[0].outcome != Outcome::goes_on) break;
            state.assign(steps.state(0).begin(), steps.state(0).end());
        }
        return std::nullopt;
    }

    bool has_the_givens(State state) {
        const Variables variables(*stepper_, state);
        return std::ranges::all_of(reduced_, [&](const Given& given) {
            const NamedValue* own = variables.find(given.name);
            return own == nullptr ||
                   std::ranges::count(given.forms, written(own->value), &Literal::written) > 0;
        });
    }

    bool take_if_all_agree(const Candidate& chosen) {
        if (chosen.states.empty()) return false;
        take(chosen.states[0], chosen);
        for (const KeptState& state : chosen.states | std::views::drop(1)) {
            AdviseResult other{.player = result_.player, .moves = moves_at(state)};
            add_counters(other, *game_, state, givens_);
            if (!agree(result_.moves, other.moves)) return false;
        }
        std::erase_if(result_.position, [&](const auto& each) {
            return std::ranges::count(chosen.missing, each.first) > 0;
        });
        return true;
    }

    // "soft=True", for the variables in which a state differs from another.
    std::string difference(State state, State usual) {
        const Variables own(*stepper_, state);
        const Variables other(*stepper_, usual);
        Settings found;
        for (std::size_t i = 0; i < own.all.size(); ++i)
            if (const NamedValue* same = other.find(own.names[i]);
                own.is_worth_showing(i) && (same == nullptr || same->value != own.all[i].value))
                found.emplace_back(own.names[i], literal_of(own.all[i].value));
        return found.empty() ? fmt::format("the choice reached another way, on line {}",
                                           game_->site(state).line)
                             : settings_text(found);
    }

    void compare_readings(const std::vector<KeptState>& readings, bool are_all) {
        const auto is_best_in = [&](const std::vector<MoveValue>& moves) {
            return std::ranges::any_of(moves, [&](const MoveValue& move) {
                return move.move.written == result_.moves[0].move.written &&
                       move.status != MoveStatus::worse;
            });
        };
        const std::size_t count = std::min(readings.size(), most_readings_compared);
        for (std::size_t i = 1; i < count; ++i)
            if (const std::vector<MoveValue> moves = moves_at(readings[i]); !is_best_in(moves))
                return result_.warnings.push_back(fmt::format(
                    "with {}, the best move is {} instead", difference(readings[i], readings[0]),
                    shortened(moves[0].move.written, 60)));
        if (count > 1)
            result_.notes.push_back(fmt::format(
                "The best move is the same in {} readings, though the values may differ.",
                are_all && count == readings.size() ? fmt::format("all {}", count)
                                                    : fmt::format("the {} likeliest", count)));
    }

    bool take_likeliest(Candidate chosen, const PositionSearch& search) {
        if (chosen.present == 0 || chosen.reach == Reach::unreachable) return false;
        std::vector<KeptState> readings = readings_of(chosen, *stepper_);
        const std::vector<std::string> open = chosen.missing;
        if (readings.empty()) {
            const Sighting& near =
                *std::ranges::max_element(chosen.sites[0]->nearest, {}, &Sighting::likelihood);
            for (const std::string& name : open)
                if (const NamedValue* own = near.variables.find(name))
                    chosen.known.push_back({name, {literal_of(own->value)}});
            chosen.sites.resize(1);
            construct(chosen, search, chosen.known, *stepper_);
            readings = chosen.states;
            if (readings.empty()) return false;
        } else {
            chosen.remarks.clear();
        }
        chosen.states = {readings[0]};
        chosen.assumed.clear();
        const double started = monitor_.seconds();
        result_.notes.clear();
        take(readings[0], chosen);
        for (const auto& [name, value] : result_.position)
            if (std::ranges::count(givens_, name, &Given::name) == 0 &&
                (std::ranges::count(open, name) > 0 || open.empty()))
                result_.assumed.push_back(name);
        result_.notes.push_back(fmt::format(
            "That is {}{}.",
            chosen.reach == Reach::reached
                ? "the likeliest reading of the position"
                : "the position, with the rest as in the nearest that was seen",
            result_.assumed.empty() ? "" : ", which leaves out " + list_in_words(result_.assumed)));
        const bool are_all =
            search.has_seen_all() && std::ranges::all_of(chosen.sites, [](const ChoiceSite* site) {
                return site->nearest_count == site->nearest.size();
            });
        if (result_.basis != Basis::learnt &&
            (search.has_seen_all() || monitor_.seconds() - started < seconds_for_each_reading))
            compare_readings(readings, are_all);
        return true;
    }

    void account_for_unused() {
        for (const Given& given : givens_) {
            if (std::ranges::count(result_.position, given.name,
                                   &std::pair<std::string, Literal>::first) > 0 ||
                given.name.starts_with('('))
                continue;
            const std::optional<Rational>& amount = given.forms[0].number;
            if (advanced_.contains(given.name)) {
                result_.position.emplace_back(given.name, given.forms[0]);
            } else if (given.name == "paid" && amount &&
                       std::ranges::count(game_->preface().variable_names, "paid") == 0) {
                for (MoveValue& move : result_.moves) {
                    move.value = move.value + Quantity::exactly(*amount);
                    move.values.clear();
                }
                result_.position.emplace_back("paid", given.forms[0]);
            } else {
                result_.notes.push_back(
                    given.name +
                    " is not read again from here, so it served at most to find the position.");
            }
        }
    }

    const Question& question_;
    const PositionQuery& query_;
    ResourceMonitor& monitor_;
    SolverOptions method_ = for_advice(question_.method);
    bool is_last_position_ = false;
    Objective objective_;
    std::unique_ptr<Game> game_;
    std::unique_ptr<Stepper> stepper_;
    AdviseResult result_;
    std::vector<Given> givens_;
    std::vector<Given> reduced_;  // the same, and sorted or cut short as states may hold them
    std::vector<Candidate> candidates_;
    std::set<std::string>
        advanced_;  // variables that count towards the values, and are in no state
};

}  // namespace

AdviseResult advise_at_position(const Question& question, const PositionQuery& query,
                                Objective objective, std::unique_ptr<Game> game,
                                ResourceMonitor& monitor) {
    return Adviser(question, query, std::move(objective), std::move(game), monitor).run();
}

}  // namespace oddsmith
