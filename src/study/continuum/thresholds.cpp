#include "study/continuum/thresholds.hpp"

#include <fmt/format.h>

#include <deque>

#include "rules/runtime/printing.hpp"
#include "study/decision_lists/writing.hpp"
#include "study/expression_text.hpp"
#include "study/imitation/imitation.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::uint64_t most_states_fitted_whole = 400'000;
constexpr double work_on_grid_sample = 1.5e9;
constexpr std::size_t most_threshold_rules = 40;
constexpr std::size_t most_cuts_in_a_rule = 4;
constexpr std::size_t most_keys_tried = 12;
constexpr std::size_t most_variables_paired = 4;
constexpr double most_steps_off = 1.5;  // for an amount, as a root mean square

// Fits one choice's rules, by some discrete features and at most one that is continuous.
class ThresholdFit {
public:
    ThresholdFit(const Topic& topic, const Decisions& decisions, int player,
                 std::uint32_t resolution)
        : topic_(topic), decisions_(decisions), player_(player), resolution_(resolution) {}

    bool add_to(Thresholds& all) {
        std::vector<const Feature*> variables{nullptr};
        std::vector<std::vector<const Feature*>> keys(1);
        for (const Feature& feature : topic_.features) {
            if (feature.is_compound ||
                std::ranges::count(feature.variables, "seen") * feature.labels.size() > 4)
                continue;
            if (is_continuous(feature)) {
                variables.push_back(&feature);
            } else if (feature.numbers.size() <= most_threshold_rules &&
                       keys.size() <= most_keys_tried) {
                keys.push_back({&feature});
            }
        }
        std::deque<Feature> made_up;
        for (std::size_t count = std::min(variables.size(), most_variables_paired + 1), i = 1;
             i < count; ++i) {
            for (std::size_t j = i + 1; j < count; ++j) {
                variables.push_back(
                    &made_up.emplace_back(pair_of(*variables[i], *variables[j], false)));
                keys.push_back(
                    {&made_up.emplace_back(pair_of(*variables[i], *variables[j], true))});
            }
        }
        for (std::size_t singles = keys.size(), i = 1; i < singles; ++i)
            for (std::size_t j = i + 1; j < singles; ++j) keys.push_back({keys[i][0], keys[j][0]});
        std::optional<Thresholds> best;
        const auto length = [](const Thresholds& each) {
            return each.constants.size() + each.tables.back().rules.size();
        };
        for (const std::vector<const Feature*>& own : keys) {
            for (const Feature* by : variables) {
                Thresholds made = all;
                if (fit(own, by, made) && (!best || length(made) < length(*best)))
                    best = std::move(made);
            }
        }
        if (best) all = std::move(*best);
        return best.has_value();
    }

private:
    using Group = std::vector<std::uint32_t>;

    static std::string test_for(const Feature& key, std::uint32_t level) {
        if (key.minus_at == 0) return condition_for({0, level, level}, key);
        return std::string(key.text).replace(key.minus_at, 3, level == 0 ? " <= " : " > ");
    }

    // Their difference, or whether the first is the greater.
    Feature pair_of(const Feature& a, const Feature& b, bool is_test) const {
        Feature made{.text = a.text + (is_test ? " > " : " - ") + as_factor(b.text),
                     .variables = a.variables,
                     .type = is_test ? Feature::Type::truth : Feature::Type::number,
                     .minus_at = a.text.size()};
        std::ranges::copy(b.variables, std::back_inserter(made.variables));
        std::vector<double> numbers;
        for (std::size_t position = 0; position < topic_.choices.size(); ++position) {
            const double gap = difference_between(a.at(position), b.at(position));
            numbers.push_back(!is_test ? gap : gap > 0 ? 1 : 0);
        }
        made.measure(numbers);
        return made;
    }

    bool is_continuous(const Feature& feature) const {
        return feature.type == Feature::Type::number && 2 * feature.numbers.size() >= resolution_ &&
               std::ranges::any_of(feature.numbers, [](double x) { return x != std::trunc(x); });
    }

    bool fit(const std::vector<const Feature*>& keys, const Feature* by, Thresholds& into) const {
        std::map<std::vector<std::uint32_t>, Group> groups;
        for (std::uint32_t position = 0; position < topic_.choices.size(); ++position) {
            std::vector<std::uint32_t> levels;
            for (const Feature* key : keys) levels.push_back(key->levels[position]);
            groups[levels].push_back(position);
        }
        if (groups.size() > most_threshold_rules) return false;
        Thresholds::Table table{player_, topic_.name, by != nullptr ? by->text : "",
                                topic_.options};
        for (const Feature* each : keys)
            std::ranges::copy(each->variables, std::back_inserter(table.variables));
        if (by != nullptr) std::ranges::copy(by->variables, std::back_inserter(table.variables));
        for (const auto& [levels, group] : groups) {
            std::vector<std::string> tests;
            for (std::size_t i = 0; i < keys.size(); ++i)
                if (keys[i]->numbers.size() > 1) tests.push_back(test_for(*keys[i], levels[i]));
            Thresholds::Rule& rule = table.rules.emplace_back(
                Thresholds::Rule{joined(tests, " and "), {}, into.constants.size()});
            const bool is_amount = topic_.is_numeric && topic_.count_at(group[0]) > resolution_;
            if (!(is_amount ? fit_amount(group, by, into) : fit_cuts(group, by, rule, into)))
                return false;
        }
        into.tables.push_back(std::move(table));
        return true;
    }

    double loss_of(Value move, std::uint32_t position) const {
        const std::vector<Value>& moves = topic_.options_at(position).moves;
        const auto option =
            static_cast<std::uint32_t>(std::ranges::find(moves, move) - moves.begin());
        return option == moves.size() ? infinity
                                      : decisions_.loss(topic_.choices[position], option);
    }

    // A move is kept for as long as it is a best one. A cut lies where the losses would be level.
    bool fit_cuts(Group group, const Feature* by, Thresholds::Rule& rule, Thresholds& into) const {
        const auto level = [&](std::uint32_t at) { return by != nullptr ? by->levels[at] : 0; };
        std::ranges::stable_sort(group, {}, level);
        std::vector<std::pair<std::size_t, Value>> runs;  // where each starts
        for (std::size_t start = 0; start < group.size();) {
            std::pair<std::size_t, Value> longest{start, {}};
            for (const Value move : topic_.options_at(group[start]).moves) {
                std::size_t end = start;
                while (end < group.size() && loss_of(move, group[end]) == 0) ++end;
                while (end > start && end < group.size() &&
                       level(group[end]) == level(group[end - 1]))
                    --end;
                if (end > longest.first) longest = {end, move};
            }
            if (longest.first == start || runs.size() > most_cuts_in_a_rule) return false;
            runs.emplace_back(std::exchange(start, longest.first), longest.second);
        }
        for (std::size_t i = 0; i < runs.size(); ++i) {
            rule.moves.push_back(written(runs[i].second));
            if (i == 0) continue;
            const std::uint32_t below = group[runs[i].first - 1];
            const std::uint32_t above = group[runs[i].first];
            const double early = loss_of(runs[i].second, below);
            const double share = early / (early + loss_of(runs[i - 1].second, above));
            const double step = by->at(above) - by->at(below);
            // The values of a difference may lie far closer than those of its parts.
            const double usual_step = (by->numbers.back() - by->numbers[0]) / resolution_ / 2;
            into.constants.push_back({by->at(below) + step * (std::isfinite(share) ? share : 0.5),
                                      std::max(step, usual_step), player_});
        }
        return true;
    }

    // By least squares, weighted by how often each position comes up.
    bool fit_amount(const Group& group, const Feature* by, Thresholds& into) const {
        const auto mean_of = [&](const auto& measure) {
            double sum = 0;
            double total = 0;
            for (const std::uint32_t position : group) {
                const double weight = decisions_.visits[topic_.choices[position]] + 1e-300;
                sum += weight * measure(position);
                total += weight;
            }
            return sum / total;
        };
        const auto x = [&](std::uint32_t at) { return by != nullptr ? by->at(at) : 0; };
        const auto y = [&](std::uint32_t at) {
            return std::ranges::find(topic_.options_at(at).by_size,
                                     decisions_.picks[topic_.choices[at]],
                                     &std::pair<double, std::uint32_t>::second)
                ->first;
        };
        const double step = mean_of([&](std::uint32_t at) {
            const auto& sizes = topic_.options_at(at).by_size;
            return (sizes.back().first - sizes[0].first) / resolution_;
        });
        const double centre = mean_of(x);
        const double spread =
            mean_of([&](std::uint32_t at) { return (x(at) - centre) * (x(at) - centre); });
        const double slope =
            spread > 0
                ? mean_of([&](std::uint32_t at) { return (x(at) - centre) * y(at); }) / spread
                : 0;
        const double base = mean_of(y) - slope * centre;
        const double off = std::sqrt(mean_of([&](std::uint32_t at) {
            return (base + slope * x(at) - y(at)) * (base + slope * x(at) - y(at));
        }));
        if (!(off <= most_steps_off * step) || (by != nullptr && spread == 0)) return false;
        into.constants.push_back({base, step, player_});
        if (by == nullptr && group.size() == 1) {
            const auto& options = topic_.options_at(group[0]).by_size;
            into.constants.back().range = {options.front().first, options.back().first};
        }
        if (by != nullptr) into.constants.push_back({slope, step / std::sqrt(spread), player_});
        return true;
    }

    const Topic& topic_;
    const Decisions& decisions_;
    int player_;
    std::uint32_t resolution_;
};

std::string move_of(const Thresholds& all, const Thresholds::Table& table,
                    const Thresholds::Rule& rule) {
    const auto constant = [&](std::size_t i) {
        const Rational& value = all.constants[rule.first + i].value;
        const std::string text = literal_of(value).written;
        return bit_size(value) <= 40 && text.find('/') == std::string::npos
                   ? text
                   : "(" + value.get_str() + ")";
    };
    if (rule.moves.empty())
        return fmt::format(
            "min(max({0}{1}, {2}[0]), {2}[-1])", constant(0),
            table.by.empty() ? "" : " + " + constant(1) + " * " + as_factor(table.by),
            table.options);
    std::string text;
    for (std::size_t i = 0; i + 1 < rule.moves.size(); ++i)
        text +=
            fmt::format("{} if {} < {} else ", rule.moves[i], as_operand(table.by), constant(i));
    return text + rule.moves.back();
}

}  // namespace

std::string Thresholds::code() const {
    std::vector<std::string> texts;
    for (const auto& [choice, base] : classes) {
        std::vector<std::string> methods;
        for (const Table& table : tables) {
            if (table.player != choice.player.value_or(table.player)) continue;
            std::vector<std::string> body;
            for (const Rule& rule : table.rules) {
                const bool is_last = &rule == &table.rules.back();
                if (!is_last) body.push_back("if " + rule.where + ":");
                body.push_back((is_last ? "return " : "    return ") + move_of(*this, table, rule));
            }
            methods.push_back(method_with({.name = table.choice, .options = table.options},
                                          table.variables, body));
        }
        texts.push_back(fmt::format("class {}({}):\n{}", choice.name, base, joined(methods, "\n")));
    }
    return joined(texts, "\n\n");
}

Question Thresholds::followed_in(Question question, std::optional<int> but) const {
    question.game.text = Source(question.game.name, question.game.text).text() + "\n\n" + code();
    question.hidden_suspects = question.hidden_suspects.value_or(std::vector<std::size_t>());
    for (const auto& [choice, base] : classes) {
        if (but && choice.player == but) continue;
        std::erase_if(question.strategies, [&](const StrategyChoice& each) {
            return !choice.player || each.player == choice.player;
        });
        question.strategies.push_back(choice);
    }
    return question;
}

std::optional<Thresholds> fit_thresholds(const Question& question, const Solved& solved,
                                         ResourceMonitor& monitor) try {
    const Game& game = *solved.game;
    const GameType type = game.type();
    if (game.traits.has_adversary || type.information == Information::decentralised)
        return std::nullopt;
    const bool is_alone = type.agents != Agents::several && !type.may_mix;
    Thresholds all;
    for (int player = 0; player < (type.has_rivals() ? game.players : 1); ++player) {
        if (type.has_rivals() && (game.traits.free_players >> player & 1) == 0) continue;
        Imitation imitation(question, solved,
                            {.seat = player,
                             .most_states = is_alone ? most_states_fitted_whole : 0,
                             .work_on_sample = work_on_grid_sample},
                            monitor);
        const Decisions decisions = imitation.decisions();
        for (const Topic& topic : decisions.topics.all)
            if (!ThresholdFit(topic, decisions, player, question.resolution).add_to(all))
                return std::nullopt;
        const std::string name = imitation.phrasebook().unused(
            type.has_rivals() ? fmt::format("Thresholds{}", player) : "Thresholds");
        all.classes.push_back({{name, type.has_rivals() ? std::optional(player) : std::nullopt},
                               strategy_of(question, player).value_or("Strategy")});
    }
    return all;
} catch (const InputError&) {
    return std::nullopt;  // no class can make these choices
}

}  // namespace oddsmith
