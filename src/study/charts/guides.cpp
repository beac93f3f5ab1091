#include "study/charts/guides.hpp"

#include <numeric>

#include "rules/runtime/printing.hpp"
#include "support/indices.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr double floor_for_unmet = 1e-7;
constexpr std::size_t most_cells_drawn = 5000;
constexpr int parts_of_a_mix = 120;

struct CellChange {
    double gain;
    StrategyChart::Cell* cell;
    RuleList move;
};

// The shares are of `parts_of_a_mix`.
RuleList mix_of(const std::vector<std::pair<Value, int>>& shares) {
    RuleList move;
    int left = parts_of_a_mix;
    for (const auto& [option, share] : shares) {
        if (share == 0) continue;
        const int common = std::gcd(share, left);
        move.push_back(
            {{}, {.way = Play::Way::named, .move = option}, share / common, left / common});
        left -= share;
    }
    return move;
}

}  // namespace

std::vector<double> with_floor(std::vector<double> visits, double share_of_mean) {
    const double mean =
        std::accumulate(visits.begin(), visits.end(), 1e-100) / static_cast<double>(visits.size());
    for (double& each : visits) each += share_of_mean * mean;
    return visits;
}

std::uint32_t Playbook::option_at(std::uint32_t choice) const {
    const auto [topic, position] = decisions_->topics.places[choice];
    if (charts[topic]) return charts[topic]->option_at(position);
    return lists[topic].empty()
               ? decisions_->picks[choice]
               : verdict_at(lists[topic], decisions_->topics.all[topic], position).option;
}

WeightedLoss Playbook::loss_against_best(std::size_t topic,
                                         const std::vector<double>& weights) const {
    return [&decisions = *decisions_, &choices = decisions_->topics.all[topic].choices, &weights](
               std::uint32_t position, std::uint32_t option) {
        return weights[choices[position]] * decisions.loss(choices[position], option);
    };
}

// One step of policy iteration. Cells that are met more than once in a play can gain less than was
// foreseen, so if all the changes together lose, fewer are tried.
bool Playbook::try_changes(double& value, double& work) {
    const PolicyEvaluation& evaluation = decisions_->evaluation;
    PolicyEvaluation::Scratch scratch;
    std::vector<double> visits;
    evaluation.play(choose(), scratch, &visits);
    const std::vector<double> values = evaluation.values(choose(), scratch.work);
    visits = with_floor(std::move(visits), floor_for_unmet);
    std::vector<CellChange> changes;
    for (std::optional<StrategyChart>& chart : charts) {
        if (!chart) continue;
        const WeightedLoss loss = [&](std::uint32_t position, std::uint32_t option) {
            const std::uint32_t choice = chart->topic->choices[position];
            scratch.work += 20;
            return -visits[choice] * evaluation.expectation(choice, option, values);
        };
        for (StrategyChart::Cell& cell : chart->cells) {
            RuleList move = chart->best_move_in(cell, loss);
            const double gain =
                chart->loss_in(cell, cell.move, loss) - chart->loss_in(cell, move, loss);
            if (gain > decisions_->slack) changes.push_back({gain, &cell, std::move(move)});
        }
    }
    std::ranges::stable_sort(changes, std::greater(), &CellChange::gain);
    bool has_gained = false;
    for (std::size_t count = changes.size(); count > 0 && !has_gained; count /= 2) {
        const auto exchange = [&] {
            for (CellChange& change : std::span(changes).first(count))
                std::swap(change.cell->move, change.move);
        };
        exchange();
        const double changed = evaluation.play(choose(), scratch);
        has_gained = changed > value + decisions_->slack;
        has_gained ? void(value = changed) : exchange();
    }
    work -= static_cast<double>(scratch.work);
    return has_gained;
}

bool Playbook::improve_charts(double work, ResourceMonitor& monitor) {
    if (decisions_->extent != Decisions::Extent::graph) return false;
    monitor.begin_stage("improving the chart", "");
    double best = value();
    for (bool has_gained = true; std::exchange(has_gained, false);) {
        while (work > 0 && !decisions_->is_optimal(best) && try_changes(best, work))
            monitor.check();
        if (decisions_->is_optimal(best)) return true;
        PolicyEvaluation::Scratch scratch;
        for (std::size_t topic = 0; topic < charts.size(); ++topic) {
            for (StrategyChart::Cell& cell : charts[topic] ? std::span(charts[topic]->cells)
                                                           : std::span<StrategyChart::Cell>()) {
                for (const Play& play : charts[topic]->plays_in(cell)) {
                    RuleList other{{.play = play}};
                    if (!charts[topic]->suits(cell, other)) other.push_back(cell.move.back());
                    if (other == cell.move) continue;
                    if (static_cast<double>(scratch.work) > work) return false;
                    monitor.check();
                    std::swap(cell.move, other);
                    const double changed = decisions_->evaluation.play(choose(), scratch);
                    if (changed <= best + decisions_->slack) std::swap(cell.move, other);
                    has_gained = has_gained || changed > best + decisions_->slack;
                    if (changed > best + decisions_->slack) best = changed;
                }
            }
        }
        work -= static_cast<double>(scratch.work);
    }
    return true;
}

void Playbook::mix_charts(const Imitation& imitation, Exploiter& exploiter, double work,
                          ResourceMonitor& monitor) {
    const std::vector<double> weights = with_floor(decisions_->visits, 0.05);
    std::vector<std::pair<StrategyChart::Cell*, std::vector<std::pair<Value, int>>>> cells;
    for (std::optional<StrategyChart>& chart : charts) {
        for (StrategyChart::Cell& cell : chart->cells) {
            std::vector<std::pair<Value, int>> shares;
            std::vector<double> totals;
            for (const std::uint32_t position : cell.positions) {
                const std::uint32_t choice = chart->topic->choices[position];
                const MixedStrategy mix = imitation.mix_at(*decisions_, choice);
                for (std::uint32_t option = 0; option < chart->topic->count_at(position);
                     ++option) {
                    const Value move = chart->topic->options_at(position).moves[option];
                    const auto at = static_cast<std::size_t>(
                        std::ranges::find(shares, move, &std::pair<Value, int>::first) -
                        shares.begin());
                    if (at == shares.size()) shares.emplace_back(move, 0);
                    totals.resize(shares.size());
                    totals[at] += weights[choice] * mix.probability_of(option).get_d();
                }
            }
            const double all = std::accumulate(totals.begin(), totals.end(), 0.0);
            double running = 0;
            for (std::size_t i = 0; i < shares.size(); ++i) {
                const long before = std::lround(running * parts_of_a_mix / all);
                shares[i].second = static_cast<int>(
                    std::lround((running += totals[i]) * parts_of_a_mix / all) - before);
            }
            cell.move = mix_of(shares);
            cells.emplace_back(&cell, std::move(shares));
        }
    }
    const auto assured = [&] {
        monitor.check();
        work -= exploiter.work;
        return exploiter.assured_by([&](std::uint32_t choice, std::span<double> into) {
            const auto [topic, position] = decisions_->topics.places[choice];
            const StrategyChart& chart = *charts[topic];
            add_mix_at(chart.cell_of[position] == nothing
                           ? RuleList()
                           : chart.cells[chart.cell_of[position]].move,
                       *chart.topic, position, into);
        });
    };
    double best = assured();
    for (bool has_gained = true; std::exchange(has_gained, false);) {
        for (auto& [cell, shares] : cells) {
            for (std::size_t pair = 0; pair < shares.size() * shares.size(); ++pair) {
                int& from = shares[pair / shares.size()].second;
                int& to = shares[pair % shares.size()].second;
                for (const int step : {parts_of_a_mix, 40, 10, 5}) {
                    const int moved = &from == &to || work <= 0 ? 0 : std::min(from, step);
                    if (moved == 0) continue;
                    from -= moved;
                    to += moved;
                    cell->move = mix_of(shares);
                    const double changed = assured();
                    if (changed > best + 1e-9) {
                        best = changed;
                        has_gained = true;
                        continue;
                    }
                    from += moved;
                    to -= moved;
                    cell->move = mix_of(shares);
                }
            }
        }
    }
}

bool Playbook::is_mixed() const {
    return std::ranges::any_of(charts, [](const std::optional<StrategyChart>& chart) {
        return chart && std::ranges::any_of(chart->cells, [](const StrategyChart::Cell& cell) {
                   return cell.move[0].out_of > 1;
               });
    });
}

std::vector<ChoiceGuide> Playbook::write(std::vector<std::string>& methods, bool keeps_order) {
    const std::vector<double> weights = with_floor(decisions_->visits, floor_for_unmet);
    std::vector<ChoiceGuide> guides;
    const double before = value();
    for (std::size_t number = 0; number < lists.size(); ++number) {
        const Topic& topic = decisions_->topics.all[number];
        ChoiceGuide guide{topic.name};
        if (std::optional<StrategyChart>& chart = charts[number]) {
            // Moves that tie against best play need not tie against this.
            const StrategyChart as_it_was = *chart;
            guide.chart =
                lay_out(*chart, is_mixed() ? WeightedLoss() : loss_against_best(number, weights),
                        keeps_order, most_cells_drawn);
            if (value() < before - decisions_->slack)
                guide.chart = lay_out(chart.emplace(as_it_was), {}, keeps_order, most_cells_drawn);
            if (!guide.chart)
                throw LimitError(Limit::size,
                                 "the chart for '" + topic.name + "' would have more than " +
                                     counted(most_cells_drawn, "cell"),
                                 "go by fewer or coarser expressions, such as total // 10");
            methods.push_back(guide.chart->method);
        } else {
            guide.rules = card_for(lists[number], topic);
            methods.push_back(method_for(lists[number], topic));
        }
        if (!topic.is_forced()) guides.push_back(std::move(guide));
    }
    return guides;
}

std::vector<Exception> Playbook::costliest_exceptions(const Imitation& imitation,
                                                      std::size_t count) const {
    if (is_mixed()) return {};
    std::vector<double> costs;
    decisions_->value_of(choose(), &costs);
    for (std::uint32_t choice = 0; choice < costs.size(); ++choice)
        costs[choice] *= decisions_->loss(choice, option_at(choice));
    std::vector<std::size_t> order = indices(costs.size());
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t choice) { return costs[choice]; });
    order.resize(std::min(order.size(), 20 * count));
    std::vector<Exception> found;
    for (const std::size_t each : order) {
        const auto choice = static_cast<std::uint32_t>(each);
        if (!(costs[choice] > 0)) break;
        const auto [number, position] = decisions_->topics.places[choice];
        const Topic& topic = decisions_->topics.all[number];
        const std::vector<Value>& moves = topic.options_at(position).moves;
        const Exception made{topic.name,
                             imitation.situation_at(*decisions_, choice),
                             brief(moves[option_at(choice)]),
                             brief(moves[decisions_->picks[choice]]),
                             decisions_->loss(choice, option_at(choice)),
                             costs[choice]};
        const auto same = std::ranges::find_if(found, [&](const Exception& other) {
            return other.choice == made.choice && other.situation == made.situation;
        });
        same == found.end() ? found.push_back(made) : void(same->cost += made.cost);
    }
    std::ranges::stable_sort(found, std::greater(), &Exception::cost);
    found.resize(std::min(found.size(), count));
    return found;
}

double Playbook::agreement() const {
    double all = 1e-300;
    double agreed = 0;
    for (std::uint32_t choice = 0; choice < decisions_->choices.size(); ++choice) {
        all += decisions_->visits[choice];
        agreed += decisions_->loss(choice, option_at(choice)) == 0 ? decisions_->visits[choice] : 0;
    }
    return agreed / all;
}

bool Playbook::reads(const std::string& variable) const {
    for (std::size_t number = 0; number < lists.size(); ++number) {
        const Topic& topic = decisions_->topics.all[number];
        std::vector<std::string> names = variables_of(lists[number], topic);
        if (const std::optional<StrategyChart>& chart = charts[number])
            for (const std::uint32_t axis : chart->axes)
                std::ranges::copy(topic.features[axis].variables, std::back_inserter(names));
        if (std::ranges::count(names, variable) > 0) return true;
    }
    return false;
}

bool Playbook::errs_anywhere() const {
    for (std::uint32_t choice = 0; choice < decisions_->choices.size(); ++choice)
        if (decisions_->loss(choice, option_at(choice)) > 0) return true;
    return false;
}

}  // namespace oddsmith
