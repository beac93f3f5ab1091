#include "study/decision_lists/writing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "rules/runtime/printing.hpp"
#include "rules/symbols/symbol_table.hpp"
#include "study/decision_lists/points.hpp"
#include "study/digits.hpp"
#include "study/expression_text.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// A subnormal number is short only because it has lost its digits.
bool is_short(double number) {
    return std::fabs(number) < 1e15 && std::fpclassify(number) != FP_SUBNORMAL &&
           rounded_to_digits(number, 10) == number;
}

// A short number that separates `value`, inclusively, from the next value `beyond` it.
std::string threshold(double value, double beyond) {
    if (is_short(value)) return fmt::format("{}", value + 0.0);
    for (int digits = 1; digits < 17; ++digits) {
        const double rounded = rounded_to_digits(value / 2 + beyond / 2, digits);
        if (std::min(value, beyond) < rounded && rounded < std::max(value, beyond))
            return fmt::format("{}", rounded);
    }
    return fmt::format("{}", value);
}

// "red <= black - 4", and not "red - black <= -4".
std::string comparison(const Feature& feature, const std::string& sign, const std::string& number) {
    if (feature.minus_at == 0) return as_operand(feature.text) + sign + number;
    const std::string shift = number.starts_with('-') ? " - " + number.substr(1) : " + " + number;
    return feature.text.substr(0, feature.minus_at) + sign +
           feature.text.substr(feature.minus_at + 3) + (number == "0" ? "" : shift);
}

void add_test(const Test& test, const Feature& feature, CardLine& line) {
    const std::string name = as_operand(feature.text);
    const std::vector<double>& numbers = feature.numbers;
    std::vector<std::string> parts;
    std::string chained;
    if (test.members != 0) {
        const bool lists_members = std::popcount(test.members) == test.listed(feature);
        std::vector<std::string> values;
        for (std::uint32_t level = 0; level < numbers.size(); ++level)
            if (test.holds(level) == lists_members)
                values.push_back(feature.labels.empty() ? fmt::format("{}", numbers[level] + 0.0)
                                                        : written(feature.labels[level]));
        parts = {values.size() == 1
                     ? name + (lists_members ? " == " : " != ") + values[0]
                     : name + (lists_members ? " in (" : " not in (") + joined(values, ", ") + ")"};
    } else if (feature.type == Feature::Type::label) {
        parts = {name + (test.is_denied ? " != " : " == ") + written(feature.labels[test.low])};
    } else if (feature.type == Feature::Type::truth) {
        const std::size_t in = feature.pattern.starts_with("k in ") ? feature.member.size() : 0;
        const std::string& text = feature.text;
        const bool is_comparison =
            !outer_places(text, "<>=").empty() && split_outside_brackets(text, " ").size() == 3;
        parts = {test.low == 1 ? (in > 0 || is_comparison ? text : name)
                 : in > 0      ? text.substr(0, in) + " not" + text.substr(in)
                               : "not " + name};
    } else if (test.low == test.high && is_short(numbers[test.low])) {
        parts = {comparison(feature, " == ", fmt::format("{}", numbers[test.low] + 0.0))};
    } else {
        const std::string low =
            test.low > 0 ? threshold(numbers[test.low], numbers[test.low - 1]) : "";
        const std::string high = test.high < feature.top_level()
                                     ? threshold(numbers[test.high], numbers[test.high + 1])
                                     : "";
        if (!low.empty()) parts.push_back(comparison(feature, " >= ", low));
        if (!high.empty()) parts.push_back(comparison(feature, " <= ", high));
        if (parts.size() == 2) chained = low + " <= " + name + " <= " + high;
    }
    line.when += (line.when.empty() ? "" : " and ") + (chained.empty() ? parts[0] : chained);
    line.conditions.insert(line.conditions.end(), parts.begin(), parts.end());
}

// "2500 - bank", "3 * bank / 4 + 50"
std::string formula_of(const Play& play, const Topic& topic) {
    std::vector<std::pair<bool, std::string>> parts;  // whether it is taken away, and its size
    for (const Play::Term& term : play.terms) {
        if (term.twelfths == 0) continue;
        const int common = std::gcd(term.twelfths, 12);
        const int times = std::abs(term.twelfths) / common;
        parts.emplace_back(term.twelfths < 0,
                           (times == 1 ? "" : fmt::format("{} * ", times)) +
                               as_factor(topic.features[term.feature].text) +
                               (common == 12 ? "" : fmt::format(" / {}", 12 / common)));
    }
    if (play.constant != 0 || parts.empty())
        parts.emplace_back(play.constant < 0, fmt::format("{}", std::fabs(play.constant)));
    std::ranges::stable_sort(parts, {}, &std::pair<bool, std::string>::first);
    std::string text = (parts[0].first ? "-" : "") + parts[0].second;
    for (std::size_t i = 1; i < parts.size(); ++i)
        text += (parts[i].first ? " - " : " + ") + parts[i].second;
    return text;
}

// The second is negated if it goes the other way.
std::string key_of(const Play& play, const Topic& topic) {
    const auto& [first, second] = play.terms;
    const std::string& lead = topic.option_features[first.feature].text;
    if (second.twelfths == 0) return lead;
    const std::string& next = topic.option_features[second.feature].text;
    return fmt::format("({}, {})", lead,
                       second.twelfths == first.twelfths ? next : "-" + as_factor(next));
}

std::string action_in_words(const Play& play, const Topic& topic) {
    const auto extreme = [&](const Play::Term& term) {
        return fmt::format("the {} {}", term.twelfths > 0 ? "greatest" : "least",
                           topic.option_features[term.feature].text);
    };
    switch (play.way) {
    case Play::Way::lowest: return "the lowest option";
    case Play::Way::highest: return "the highest option";
    case Play::Way::first: return "the first option";
    case Play::Way::last: return "the last option";
    case Play::Way::ranked:
        return fmt::format("the {} with {}{}", topic.option, extreme(play.terms[0]),
                           play.terms[1].twelfths == 0 ? "" : ", then " + extreme(play.terms[1]));
    default: return action_of(play, topic);
    }
}

// A play that picks the same move everywhere is replaced by that move's name.
Play plainest(const Play& play, const Topic& topic) {
    if (play.way < Play::Way::lowest) return play;
    const Value move = topic.options_at(0).moves[play.option_at(topic, 0)];
    for (std::size_t position = 0; position < topic.choices.size(); ++position)
        if (topic.options_at(position).moves[play.option_at(topic, position)] != move) return play;
    return {.way = Play::Way::named, .move = move};
}

// Features with one pattern share a line.
std::vector<std::pair<std::string, std::string>> table_of(const Feature& count,
                                                          const Topic& topic) {
    std::vector<std::pair<std::string, std::string>> lines;
    for (const auto& [number, times] : count.points) {
        const Feature& part = topic.features[number];
        const bool has_others =
            !part.pattern.empty() && std::ranges::count_if(count.points, [&](const auto& each) {
                                         return topic.features[each.first].pattern == part.pattern;
                                     }) > 1;
        const auto known =
            std::ranges::find(lines, part.pattern, &std::pair<std::string, std::string>::first);
        if (!has_others)
            lines.emplace_back(part.text, std::to_string(times));
        else if (known == lines.end())
            lines.emplace_back(part.pattern, fmt::format("by k, {}: {}", part.member, times));
        else
            known->second += fmt::format("; {}: {}", part.member, times);
    }
    return lines;
}

std::vector<CardLine> lines_for(const RuleList& rules, const Topic& topic) {
    std::vector<CardLine> lines;
    for (const DecisionRule& rule : rules) {
        const Play play = plainest(rule.play, topic);
        CardLine& line = lines.emplace_back(CardLine{
            .choice = topic.name,
            .action = action_of(play, topic),
            .words = action_in_words(play, topic),
            .chance = rule.out_of > 1 ? fmt::format("{}/{}", rule.times, rule.out_of) : ""});
        for (const Test& test : rule.tests) {
            add_test(test, topic.features[test.feature], line);
            if (!topic.features[test.feature].points.empty())
                line.points = table_of(topic.features[test.feature], topic);
        }
    }
    for (std::size_t position = 0; position < topic.choices.size(); ++position) {
        for (std::size_t i = 0; i < rules.size(); ++i) {
            if (!rules[i].tests_hold(topic, position)) continue;
            const std::uint32_t option = rules[i].play.option_at(topic, position);
            if (option == nothing) {
                lines[i].may_be_absent = lines[i].may_be_absent || topic.count_at(position) > 1;
                continue;
            }
            const Value move = topic.options_at(position).moves[option];
            if (rules[i].play.way == Play::Way::nearest &&
                (!move.is_integer() || static_cast<double>(move.as_integer()) !=
                                           rules[i].play.amount_at(topic, position)))
                lines[i].is_rounded = true;
            if (rules[i].out_of == 1) break;
        }
    }
    return lines;
}

}  // namespace

std::vector<std::string> variables_of(const RuleList& rules, const Topic& topic) {
    std::vector<std::string> names;
    const auto add = [&](const std::vector<std::string>& more) {
        names.insert(names.end(), more.begin(), more.end());
    };
    for (const DecisionRule& rule : rules) {
        for (const Test& test : rule.tests) add(topic.features[test.feature].variables);
        for (const Play::Term& term : rule.play.terms)
            if (term.twelfths != 0)
                add(rule.play.way == Play::Way::ranked
                        ? topic.option_features[term.feature].variables
                        : topic.features[term.feature].variables);
    }
    return names;
}

std::string condition_for(const Test& test, const Feature& feature) {
    CardLine line;
    add_test(test, feature, line);
    return line.when;
}

std::string action_of(const Play& play, const Topic& topic) {
    switch (play.way) {
    case Play::Way::named: return written(play.move);
    case Play::Way::same_as: return topic.features[play.terms[0].feature].text;
    case Play::Way::nearest: return formula_of(play, topic);
    case Play::Way::lowest: return "min(" + topic.options + ")";
    case Play::Way::highest: return "max(" + topic.options + ")";
    case Play::Way::first: return topic.options + "[0]";
    case Play::Way::last: return topic.options + "[-1]";
    default:
        return fmt::format("{}({}, key=lambda {}: {})", play.terms[0].twelfths > 0 ? "max" : "min",
                           topic.options, topic.option, key_of(play, topic));
    }
}

std::vector<std::string> statements_for(const RuleList& rules, const Topic& topic) {
    std::vector<CardLine> lines = lines_for(rules, topic);
    const std::string option = unused_name("option", variables_of(rules, topic));
    std::vector<std::string> body;
    for (CardLine& line : lines) {
        // Other settings, or play past a target, can reach positions that the search did not.
        const Play::Way way = rules[&line - lines.data()].play.way;
        if (way == Play::Way::nearest && topic.option_sets.size() > 1) line.is_rounded = true;
        if (way < Play::Way::nearest && topic.option_sets.size() > 1) line.may_be_absent = true;
        std::vector<std::string> when;
        if (!line.when.empty()) when.push_back(line.when);
        if (line.may_be_absent) when.push_back(line.action + " in " + topic.options);
        if (!line.chance.empty()) when.push_back("flip(" + line.chance + ")");
        const std::string move = line.is_rounded
                                     ? fmt::format("min({0}, key=lambda {1}: abs({1} - {2}))",
                                                   topic.options, option, as_factor(line.action))
                                     : line.action;
        if (!when.empty()) body.push_back("if " + joined(when, " and ") + ":");
        body.push_back((when.empty() ? "return " : "    return ") + move);
        if (when.empty()) return body;
    }
    body.emplace_back("return " + topic.options + "[0]");
    return body;
}

std::string method_with(const Topic& topic, std::vector<std::string> variables,
                        const std::vector<std::string>& statements) {
    std::string body;
    for (const std::string& statement : statements) body += "        " + statement + "\n";
    if (body.find(topic.options) != std::string::npos) variables.push_back(topic.options);
    std::vector<std::string> parameters;
    for (const std::string& path : variables)
        if (const std::string name = path.substr(0, path.find('.'));
            std::ranges::count(parameters, name) == 0)
            parameters.push_back(name);
    return fmt::format("    def {}({}):\n{}", method_name_for(topic.name), joined(parameters, ", "),
                       body);
}

std::string method_for(const RuleList& rules, const Topic& topic) {
    std::vector<std::string> body = statements_for(rules, topic);
    for (std::uint32_t number = 0; number < topic.features.size(); ++number) {
        std::vector<std::pair<int, std::string>> terms;
        for (const auto& [part, times] : topic.features[number].points)
            terms.emplace_back(times, topic.features[part].text);
        if (!terms.empty() && std::ranges::any_of(rules, [&](const DecisionRule& rule) {
                return std::ranges::count(rule.tests, number, &Test::feature) > 0;
            }))
            body.insert(body.begin(), topic.features[number].text + " = " + sum_text(terms));
    }
    return method_with(topic, variables_of(rules, topic), body);
}

std::vector<CardLine> card_for(const RuleList& rules, const Topic& topic) {
    std::vector<CardLine> card;
    for (const CardLine& line : lines_for(rules, topic)) {
        card.push_back(line);
        if (line.when.empty() && line.chance.empty() && !line.may_be_absent) break;
    }
    if (!card.empty()) card.back().otherwise = action_in_words(plainest({}, topic), topic);
    return card;
}

}  // namespace oddsmith
