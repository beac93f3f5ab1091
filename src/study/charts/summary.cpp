// The shortest description of a solution that can be found quickly.

#include <bit>
#include <numeric>

#include "solve/beliefs/belief_strategy.hpp"
#include "study/charts/axes.hpp"
#include "study/charts/charting.hpp"
#include "study/decision_lists/points.hpp"
#include "study/decision_lists/search.hpp"

namespace oddsmith {
namespace {

constexpr std::uint64_t most_states_summarised_whole = 250'000;
constexpr std::uint64_t most_states_for_exact_cost = 4'000'000;

constexpr std::size_t lines_for_guides = 44;
constexpr std::size_t rules_in_summary = 8;
constexpr std::size_t rules_in_a_sentence = 3;
constexpr int comparisons_in_a_sentence = 4;
constexpr std::size_t positions_for_a_sentence = 600;
constexpr std::size_t positions_for_rules = 1200;

// In about nanoseconds.
constexpr double work_on_choices = 500e6;
constexpr double work_on_a_short_rule = 8e6;
constexpr double work_on_a_rule = 50e6;
constexpr double work_on_cells = 200e6;

constexpr double cost_of_length_in_summary = 0.01;
constexpr double loss_not_worth_a_rule = 0.004;  // as a share of the value
constexpr double share_for_an_estimate = 0.015;
constexpr double share_of_peek_check = 0.05;

class Summariser {
public:
    Summariser(Decisions& decisions, std::string name_of_points, double effort,
               ResourceMonitor& monitor)
        : playbook(decisions),
          decisions_(decisions),
          name_of_points_(std::move(name_of_points)),
          effort_(effort),
          monitor_(monitor) {}

    void find() {
        std::vector<std::size_t> open;
        for (std::size_t topic = 0; topic < topics_.size(); ++topic)
            if (!find_sentence(topic)) open.push_back(topic);
        std::size_t lines =
            lines_for_guides - std::min(rule_count(playbook.lists), lines_for_guides / 2);
        std::map<std::size_t, FoundChart> rough;
        for (std::size_t i = 0; i < open.size(); ++i) {
            const std::size_t topic = open[i];
            const std::size_t room = lines - std::min(lines, 6 * (open.size() - i - 1));
            std::optional<FoundChart> found =
                find_chart(topics_[topic], decisions_, weights_, room, monitor_);
            if (found) lines -= found->lines;
            if (found && loses_nothing(topic, found->chart)) {
                playbook.charts[topic] = std::move(found->chart);
            } else if (found) {
                rough.emplace(topic, std::move(*found));
            }
        }
        std::erase_if(open, [&](std::size_t topic) { return playbook.charts[topic].has_value(); });
        if (open.empty()) return;
        find_rules(open);
        for (auto& [topic, found] : rough) prefer_if_better(topic, std::move(found.chart));
    }

    Playbook playbook;

private:
    // Moves that each tie can together put the end off for ever.
    bool is_still_optimal() const {
        return !decisions_.evaluation.has_cycles() || decisions_.is_optimal(playbook.value());
    }

    bool loses_nothing(std::size_t topic, const StrategyChart& chart) {
        playbook.charts[topic] = chart;
        const bool is_optimal = decisions_.is_optimal(playbook.value());
        playbook.charts[topic].reset();
        return is_optimal;
    }

    // Looks for a few rules that are right at some positions, and adds those at which they are
    // wrong.
    bool find_sentence(std::size_t number) {
        const Topic& topic = topics_[number];
        std::vector<WeightedPosition> sample =
            spread_sample(topic, weights_, positions_for_a_sentence);
        for (int round = 0; round < 3; ++round) {
            const RuleList rules = rules_for(topic, sample);
            int comparisons = 0;
            for (const DecisionRule& rule : rules) comparisons += rule.comparisons(topic);
            if (rules.empty() || comparisons > comparisons_in_a_sentence) return false;
            // A formula that must be rounded, or a move that may not be there, is likely to fit by
            // luck.
            const std::vector<CardLine> card = card_for(rules, topic);
            if (card.back().may_be_absent || std::ranges::any_of(card, &CardLine::is_rounded))
                return false;
            const std::size_t known = sample.size();
            for (std::uint32_t position = 0;
                 position < topic.choices.size() && sample.size() < known + 200; ++position)
                if (decisions_.loss(topic.choices[position],
                                    verdict_at(rules, topic, position).option) > 0)
                    sample.push_back({position, 0});
            if (sample.size() > known) continue;
            playbook.lists[number] = rules;
            if (is_still_optimal()) return true;
            playbook.lists[number].clear();
            break;
        }
        return false;
    }

    // Empty unless they are right at every one.
    RuleList rules_for(const Topic& topic, const std::vector<WeightedPosition>& sample) const {
        const Topics part(std::vector{topic.part(sample)});
        const auto choice_of = [&](std::uint32_t i) { return topic.choices[sample[i].position]; };
        const PolicyEvaluation evaluation(
            1, std::vector(sample.size(), 1 / static_cast<double>(sample.size())),
            [&](std::uint32_t i) {
                std::vector<double> losses;
                for (std::uint32_t option = 0; option < topic.count_at(sample[i].position);
                     ++option)
                    losses.push_back(decisions_.loss(choice_of(i), option) > 0 ? 1 : 0);
                return losses;
            });
        const std::vector<Rung> ladder = search_for_sheets(
            evaluation, part, [&](std::uint32_t i) { return decisions_.picks[choice_of(i)]; },
            {rules_in_a_sentence, work_on_a_short_rule}, monitor_);
        return ladder.back().value > 1 - 1e-9 ? ladder.back().sheet[0] : RuleList();
    }

    // The rules that lose least at some of the positions, weighted by their visits.
    std::vector<Rung> rules_for(const std::vector<std::size_t>& open,
                                const std::vector<double>& visits) const {
        std::vector<Topic> parts;
        std::vector<double> weights;
        std::vector<std::pair<std::uint32_t, std::size_t>>
            choices;  // and how many options each has
        for (const std::size_t number : open) {
            const Topic& topic = topics_[number];
            const std::vector<WeightedPosition> sample = topic.sample(visits, positions_for_rules);
            parts.push_back(topic.part(sample));
            for (const auto [position, weight] : sample) {
                weights.push_back(weight);
                choices.emplace_back(topic.choices[position], topic.count_at(position));
            }
        }
        const PolicyEvaluation evaluation(decisions_.optimum, weights, [&](std::uint32_t i) {
            std::vector<double> losses;
            for (std::uint32_t option = 0; option < choices[i].second; ++option)
                losses.push_back(decisions_.loss(choices[i].first, option));
            return losses;
        });
        return search_for_sheets(
            evaluation, Topics(std::move(parts)),
            [&](std::uint32_t i) { return decisions_.picks[choices[i].first]; },
            {std::max(rules_in_summary, 2 * open.size()), work_on_a_rule * effort_,
             cost_of_length_in_summary},
            monitor_);
    }

    // Rules lead play astray, to positions that best play never meets. So in the game itself there
    // is a second round, which counts those too.
    void find_rules(const std::vector<std::size_t>& open) {
        for (const std::size_t topic : open)
            add_points_counts(decisions_.topics.all[topic], decisions_, name_of_points_);
        std::vector<double> visits = with_floor(decisions_.visits, 1e-3);
        std::pair<double, DecisionLists> best{-infinity, {}};
        for (int round = 0; round < (decisions_.extent == Decisions::Extent::graph ? 2 : 1);
             ++round) {
            const std::vector<Rung> ladder = rules_for(open, visits);
            const double slack = decisions_.is_optimal(ladder.back().value)
                                     ? 0
                                     : loss_not_worth_a_rule * std::fabs(decisions_.optimum);
            const DecisionLists& sheet =
                std::ranges::max_element(ladder, {}, [&](const Rung& rung) {
                    return rung.value - slack * static_cast<double>(rule_count(rung.sheet));
                })->sheet;
            for (std::size_t i = 0; i < open.size(); ++i) playbook.lists[open[i]] = sheet[i];
            std::vector<double> own;
            const double value = decisions_.value_of(playbook.choose(), &own);
            if (round == 0 || value > best.first) best = {value, playbook.lists};
            const double scale =
                std::min(1.0, 3 * std::accumulate(visits.begin(), visits.end(), 0.0) /
                                  std::accumulate(own.begin(), own.end(), 0.0));
            for (std::size_t choice = 0; choice < own.size(); ++choice)
                visits[choice] = (visits[choice] + scale * own[choice]) / 2;
            if (decisions_.is_optimal(value)) break;
        }
        playbook.lists = std::move(best.second);
    }

    // A chart is longer, so it must win back a good part of what the rules lose.
    void prefer_if_better(std::size_t topic, StrategyChart chart) {
        const double before = playbook.value();
        if (decisions_.is_optimal(before)) return;
        Playbook other = playbook;
        other.charts[topic] = std::move(chart);
        other.improve_charts(work_on_cells * effort_, monitor_);
        if (other.value() - before >
            std::max((decisions_.optimum - before) / 3,
                     loss_not_worth_a_rule * std::fabs(decisions_.optimum)))
            playbook = std::move(other);
    }

    Decisions& decisions_;
    const std::vector<Topic>& topics_ = decisions_.topics.all;
    std::vector<double> weights_ = with_floor(decisions_.visits, 1e-4);
    std::string name_of_points_;
    double effort_;
    ResourceMonitor& monitor_;
};

// By solving where that is about as quick as the game itself was, and otherwise by playing.
void add_cost(ChartResult& summary, const Imitation& imitation, const Question& question,
              const Solution& solution, bool has_many_histories, ResourceMonitor& monitor) {
    const std::optional<int> seat =
        summary.all_follow ? std::nullopt : std::optional(summary.player);
    SolverOptions method = question.method;
    method.learning.saved.reset();
    method.learning.is_allowed = method.learning.resumes = false;
    const bool has_replies = !summary.all_follow &&
                             std::popcount(summary.subject.traits.free_players) > 1 &&
                             summary.optima.size() > 1;
    if (solution.learnt() == nullptr && !solution.truncation && !has_many_histories &&
        (has_replies || solution.states <= most_states_for_exact_cost)) {
        const Deadline deadline(monitor, 10 + 2 * monitor.seconds());
        monitor.keeping_work([&] {
            summary.values = imitation.values_with(summary.name, summary.strategy, seat, method);
        });
    }
    method.precision = Precision::estimate;
    method.learning.is_allowed = true;
    method.learning.share_of_work = share_for_an_estimate / std::max(1.0, method.effort);
    method.learning.share_of_time = std::min(0.9, 1 / monitor.seconds_left().value_or(1));
    // There is no time to learn a reply that would be a fair test.
    if (summary.values.empty() && !has_replies)
        monitor.keeping_work([&] {
            summary.values = imitation.values_with(summary.name, summary.strategy, seat, method);
        });
    if (!summary.values.empty())
        summary.cost = shortfall(summary.values[summary.player], summary.optima[summary.player],
                                 question.minimize);
}

}  // namespace

std::optional<ChartResult> summarise_strategy(const Question& question, const Solved& solved,
                                              const SolveResult& result, bool is_demanded,
                                              ResourceMonitor& monitor) try {
    const Game& game = *solved.game;
    const Solution& solution = *solved.solution;
    const GameType type = game.type();
    const bool has_several = type.agents == Agents::several;
    const BeliefStrategy* const beliefs = solved.solution->by_belief();
    if (!game.traits.has_choices || solved.compiled->script() == nullptr ||
        type.information == Information::decentralised || (has_several && type.may_mix) ||
        monitor.is_winding_up() || game.traits.has_conditions || solved.objective.is_long_run ||
        (beliefs != nullptr && (beliefs->has_cycles() || beliefs->is_point_based())) ||
        !std::isfinite(solution.value.approx))
        return std::nullopt;
    // In a duel, a summary is valued by solving the game again.
    const bool is_costly = !is_demanded && solution.basis == Basis::minimax &&
                           solution.states > most_states_summarised_whole;
    if (solution.steps_searched() || (is_costly && solution.states > most_states_for_exact_cost))
        return std::nullopt;
    ChartResult summary{
        .subject = result.subject,
        .player = game.first_chooser(),
        .all_follow = has_several && question.strategies.empty() &&
                      (solution.basis != Basis::minimax && solution.learnt() == nullptr),
        .serves_all = has_several && question.strategies.empty(),
        .optima = result.continuum && !result.continuum->grid_values.empty()
                      ? result.continuum->grid_values
                      : result.value};
    const double effort = std::min(1.0, question.method.effort);
    const bool is_whole = monitor.keeping_work([&] {
        Question unasked = question;
        unasked.share_of_peek_check = share_of_peek_check;
        Imitation imitation(
            std::move(unasked), solved,
            {.seat = summary.serves_all ? std::nullopt : std::optional(summary.player),
             .most_states = has_several || type.may_mix ? 0 : most_states_summarised_whole,
             .work_on_sample = work_on_choices * effort},
            monitor);
        Decisions decisions = imitation.decisions();
        Summariser search(decisions, imitation.phrasebook().unused("points"), effort, monitor);
        search.find();
        if (is_costly && decisions.optimum - search.playbook.value() >
                             most_cost_shown * std::fabs(decisions.optimum))
            return;
        std::vector<std::string> methods;
        summary.guides = search.playbook.write(methods, false);
        summary.name = imitation.phrasebook().unused("Chart");
        summary.strategy = imitation.class_for(summary.name, std::move(methods), decisions);
        summary.game = imitation.game_with(summary.strategy);
        summary.is_sampled = decisions.extent == Decisions::Extent::sample;
        summary.errs_off_its_path =
            decisions.is_optimal(search.playbook.value()) && search.playbook.errs_anywhere();
        summary.agreement = search.playbook.agreement();
        // Beliefs merge histories, and a class that reads `seen` keeps them all apart.
        const bool has_many_histories =
            beliefs != nullptr && summary.is_sampled && search.playbook.reads("seen");
        add_cost(summary, imitation, question, solution, has_many_histories, monitor);
    });
    return is_whole && !summary.strategy.empty() ? std::optional(std::move(summary)) : std::nullopt;
} catch (const InputError&) {
    return std::nullopt;  // no class can make these choices
} catch (const LimitError&) {
    return std::nullopt;  // the value still stands
}

}  // namespace oddsmith
