#include "solve/trees/tree_solution.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "graph/strategic_form.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "solve/tables/one_equilibrium.hpp"
#include "solve/trees/lemke.hpp"
#include "solve/trees/linear_program.hpp"
#include "solve/trees/regret.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

using Index = Tree::Index;

// Each of these stands for no more than about a minute.
constexpr std::size_t most_sequences_in_program = 60'000;
constexpr std::size_t most_terms_in_program = 1'000'000;
constexpr std::uint64_t most_work_by_lemke = 1'000'000'000;
constexpr std::uint64_t most_work_on_regret = 10'000'000'000;

constexpr double most_cells_in_table = 1'100'000;
constexpr double most_strategies_in_table = 400;
constexpr double usual_gap = 5e-10;
constexpr std::size_t most_terms_worth_snapping = 2'000'000;

Profile profile_of(const SequenceForm& form, const StrategicForm& strategic, const Mixes& mixes) {
    Profile profile;
    for (std::size_t player = 0; player < form.players(); ++player) {
        std::vector<Rational> weights(form.sides[player].sequences);
        for (const auto& [strategy, chance] : mixes[player].shares)
            for (const Index sequence : strategic.strategies[player][strategy])
                weights[sequence] += chance;
        profile.push_back(mixes_from(form.sides[player], weights));
    }
    return profile;
}

Profile profile_near(const SequenceForm& form, const std::vector<std::vector<double>>& plans,
                     double tolerance) {
    Profile profile;
    for (std::size_t player = 0; player < form.players(); ++player)
        profile.push_back(mixes_near(form.sides[player], plans[player], tolerance));
    return profile;
}

}  // namespace

TreeSolution::TreeSolution(const Game& game, const Aim& aim, const Method& method, Watch& watch)
    : method_(method),
      watch_(watch),
      unfolding_(game, "solving with hidden information", watch, limits::tree_positions,
                 [&](Value paid, Outcome outcome, std::size_t payoff) {
                     return reward(aim, paid, outcome, payoff);
                 }),
      form_(tree(), watch),
      profile_(form_.players()) {
    states = tree().nodes.size() - 1;
    watch.begin_stage("solving", "");
    if (form_.choosers.size() < 2) {
        solve_for_one(aim);
        return;
    }
    const std::optional<Rational> total =
        form_.choosers.size() == 2 ? constant_total(tree(), form_.choosers) : std::nullopt;
    basis = total ? Basis::minimax : Basis::equilibrium;
    if (!method.gap) total ? solve_duel() : solve_general();
    if (values.empty()) settle_for_regret(total);
    value = values[aim.payoff];
    if (method.precision == Precision::exact && regret_)
        throw LimitError(Limit::size, "no exact equilibrium was found",
                         "leave out --exact to get the nearest that was");
    if (method.needs_strategy) fill_in_unreached();
}

Rational TreeSolution::reward(const Aim& aim, Value paid, Outcome outcome, std::size_t payoff) {
    if (payoff != aim.payoff) return to_rational(paid);
    if (aim.needs_total() && outcome != Outcome::ends) return 0;
    const Quantity found = aim.reward(paid);
    if (found.exact) return *found.exact;
    if (!found.bounds.is_bounded())
        throw InputError("where something is hidden, the utility of every payoff must be finite",
                         "add to x, as in log(x + 1)");
    reward_error_ = std::max(reward_error_, 2 * found.bounds.width());
    return found.bounds.low;
}

void TreeSolution::solve_for_one(const Aim& aim) {
    Evaluator<Rational> exact(form_, watch_);
    const bool has_one_payoff = tree().pays[0].size() == 1;
    for (const int player : form_.choosers) {
        Evaluator<Rational>::Plans unused(form_.players());
        exact.best_reply(unused, player, has_one_payoff ? 0 : player, &profile_[player]);
    }
    const Payoffs found = exact.values(exact.plans_of(profile_));
    value = Quantity::exactly(found[aim.payoff]);
    if (reward_error_ > 0) value = value + Quantity::within({0, reward_error_});
    if (!aim.needs_total() && !aim.minimize)
        std::ranges::transform(found, std::back_inserter(values), Quantity::exactly);
}

bool TreeSolution::accept_if_exact(Profile profile) {
    Evaluator<Rational> exact(form_, watch_);
    const auto plans = exact.plans_of(profile);
    const Payoffs found = exact.values(plans);
    for (const int player : form_.choosers)
        if (exact.best_reply(plans, player, player) != found[player]) return false;
    std::ranges::transform(found, std::back_inserter(values), Quantity::exactly);
    profile_ = std::move(profile);
    for (Mixes& own : profile_)
        for (Mix& mix : own) mix.is_exact = true;
    return true;
}

void TreeSolution::solve_duel() {
    const std::size_t sequences =
        form_.sides[form_.choosers[0]].sequences + form_.sides[form_.choosers[1]].sequences;
    if (method_.precision != Precision::exact &&
        (sequences > most_sequences_in_program || form_.terms() > most_terms_in_program))
        return;
    try {
        for (const Trembling trembling : {Trembling::slight, Trembling::none}) {
            std::optional<Profile> found = solve_as_linear_program(form_, trembling, watch_);
            if (!found) break;
            if (accept_if_exact(std::move(*found))) return;
        }
    } catch (const LimitError& error) {
        if (error.limit == Limit::time)
            throw LimitError(Limit::time, error.what(),
                             "--gap 0.001 settles for bounds, which come far sooner");
        throw;
    }
    solve_general();
}

void TreeSolution::solve_general() try {
    Budget budget(method_.precision == Precision::exact ? Budget::unlimited : most_work_by_lemke,
                  watch_);
    if (form_.choosers.size() == 2) {
        if (!accept_if_exact(equilibrium_by_lemke(form_, budget)))
            throw InternalError("an exact equilibrium failed its check");
        return;
    }
    if (std::ranges::max(strategy_counts(form_)) > most_strategies_in_table ||
        !StrategicForm::fits(form_, most_cells_in_table))
        return;
    const StrategicForm strategic(form_, "an equilibrium", watch_);
    const Equilibrium found = one_equilibrium(strategic.table, budget, watch_);
    profile_ = profile_of(form_, strategic, found.mixes);
    if (accept_if_exact(profile_)) return;
    regret_ = Interval::around(found.regret).high;
    for (const Rational& each : found.value)
        values.push_back(Quantity::approximately(to_double(each), *regret_));
    for (Mixes& own : profile_)
        for (Mix& mix : own) mix.is_exact = false;
} catch (const Budget::Spent&) {
    watch_.check();
}

void TreeSolution::settle_for_regret(const std::optional<Rational>& total) {
    const RegretResult found =
        minimise_regret(form_, method_.gap.value_or(usual_gap), most_work_on_regret, watch_);
    watch_.begin_stage("finding best replies", "");
    if (!method_.gap && form_.terms() <= most_terms_worth_snapping &&
        accept_if_exact(profile_near(form_, found.plans, 1e-5)))
        return;
    profile_ = profile_near(form_, found.plans, 0);
    notes.push_back(fmt::format("The strategies come from {} of minimising regret{}.",
                                counted(found.rounds, "round"),
                                found.ran_out_of_time ? ", when time ran out" : ""));

    Evaluator<Interval> bounded(form_, watch_);
    const auto plans = bounded.plans_of(profile_);
    const std::vector<Interval> played = bounded.values(plans);
    std::vector<Interval> best(form_.players());
    regret_ = 0;
    for (const int player : form_.choosers) {
        best[player] = bounded.best_reply(plans, player, player);
        regret_ = std::max(*regret_, (best[player] - played[player]).high);
    }
    for (const Interval each : played)
        values.push_back(Quantity::approximately(each.middle(), *regret_));
    // Each is sure of what the other's best reply leaves, and can hope for no more than their own.
    for (std::size_t side = 0; total && side < 2; ++side)
        values[form_.choosers[side]] =
            Quantity::within({(Interval::around(*total) - best[form_.choosers[1 - side]]).low,
                              best[form_.choosers[side]].high});
}

// A choice that a player's own moves rule out makes no difference to anyone. But a person can get
// there, and then wants the best move.
void TreeSolution::fill_in_unreached() {
    Evaluator<double> rough(form_, watch_);
    for (const int player : form_.choosers) {
        const std::vector<SequenceForm::Choice>& choices = form_.sides[player].choices;
        std::vector<bool> is_played(form_.sides[player].sequences);
        is_played[0] = true;
        for (std::size_t i = 0; i < choices.size(); ++i)
            for (const Mix::Share& share : profile_[player][i].shares)
                is_played[choices[i].first + share.option] = is_played[choices[i].parent];
        rough.visit_prospects(
            profile_, player,
            [&](std::size_t i, const Evaluator<double>::Prospect& prospect) -> const Mix& {
                Mix& mix = profile_[player][i];
                if (is_played[choices[i].parent]) return mix;
                const auto gain = [&](std::size_t option) {
                    return prospect.gains[option][player];
                };
                std::size_t best = 0;
                for (std::size_t option = 1; option < choices[i].count; ++option)
                    if (gain(option) > gain(best) + 1e-12 * std::fabs(gain(best))) best = option;
                mix.shares = Mix::pure(best).shares;
                return mix;
            });
    }
}

Mix TreeSolution::mix_at(Index set) const {
    const Index choice = form_.set_choices[set];
    return choice == nothing ? Mix::pure(0) : profile_[tree().sets[set].player][choice];
}

std::uint32_t TreeSolution::pick(State state) const {
    const Index set = set_at(state);
    return set == nothing ? 0
                          : std::ranges::max(mix_at(set).shares, {}, &Mix::Share::chance).option;
}

std::vector<bool> TreeSolution::sets_reached() const {
    std::vector<bool> sets(tree().sets.size());
    std::vector<bool> nodes(tree().nodes.size());
    nodes[0] = true;
    for (const Index node : tree().order) {
        if (!nodes[node]) continue;
        const auto reach = [&](const Tree::Branch& branch) {
            if (branch.target != nothing && sgn(tree().chances[branch.chance]) > 0)
                nodes[branch.target] = true;
        };
        if (const Index set = tree().nodes[node].set; set == nothing) {
            std::ranges::for_each(tree().branches_of(node), reach);
        } else {
            sets[set] = true;
            for (const Mix::Share& share : mix_at(set).shares)
                reach(tree().branches_of(node)[share.option]);
        }
    }
    return sets;
}

const TreeSolution::Outlook& TreeSolution::outlook(Index set) {
    if (!outlooks_.empty()) return outlooks_[set];
    for (const bool is_reached : sets_reached()) outlooks_.push_back({is_reached});
    Evaluator<Rational> exact(form_, watch_);
    for (const int player : form_.choosers) {
        exact.visit_prospects(
            profile_, player,
            [&](std::size_t i, const Evaluator<Rational>::Prospect& prospect) -> const Mix& {
                Outlook& own = outlooks_[form_.sides[player].choices[i].set];
                own.follows_a_slip = prospect.slips > 0;
                for (const Payoffs& gains : prospect.gains) {
                    own.worths.emplace_back();
                    for (const Rational& gain : gains) {
                        Quantity worth = Quantity::exactly(
                            prospect.slips == nothing ? Rational(0) : gain / prospect.likelihood);
                        if (reward_error_ > 0) worth = worth + Quantity::within({0, reward_error_});
                        own.worths.back().push_back(
                            regret_ ? Quantity::approximately(worth.approx, *regret_) : worth);
                    }
                }
                return profile_[player][i];
            });
    }
    return outlooks_[set];
}

}  // namespace oddsmith
