#include "report/text.hpp"

#include <fmt/core.h>

#include "report/layout.hpp"
#include "report/numbers.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t variables_shown = 8;

std::string player_name(const Subject& subject, std::size_t player) {
    return player < subject.player_names.size() ? subject.player_names[player]
                                                : fmt::format("player {}", player);
}

std::string heading(const Subject& subject) {
    std::string text =
        paragraph(subject.description.empty() ? subject.game : first_line(subject.description));
    std::vector<std::string> settings;
    for (const ParameterValue& parameter : subject.parameters)
        if (parameter.is_set)
            settings.push_back(parameter.name + " = " + shortened(parameter.value, 60));
    if (!settings.empty()) text += paragraph("With " + list_in_words(settings) + ".");
    if (!subject.traits.has_payments)
        text += "Warning: no pay() or win() can ever run, so every payoff is 0.\n";
    return text + "\n";
}

// "best play", "the strategy Percent"
std::string way_of_play(const Subject& subject) {
    std::vector<std::string> parts;
    for (const StrategyChoice& choice : subject.followed)
        parts.push_back(
            choice.player
                ? fmt::format("{} for {}", choice.name,
                              player_name(subject, static_cast<std::size_t>(*choice.player)))
                : "the strategy " + choice.name);
    if (subject.traits.has_choices)
        parts.emplace_back(parts.empty() ? "best play" : "best play at the other choices");
    return list_in_words(parts);
}

std::string measure_of(const Subject& subject) {
    if (subject.target) return "Chance of at least " + decimal(*subject.target, 15);
    return subject.utility ? "Mean of " + *subject.utility : "Mean payoff";
}

std::string with_trust(const Quantity& quantity, bool long_fractions) {
    return fmt::format("{}  ({})", short_text(quantity), trust_text(quantity, long_fractions));
}

std::string values_text(const Subject& subject, const std::vector<Quantity>& values,
                        bool long_fractions) {
    std::string title = measure_of(subject);
    if (const std::string way = way_of_play(subject); !way.empty()) title += " with " + way;
    if (subject.minimize && subject.traits.has_choices) title += ", aiming low";
    std::vector<TextRow> rows;
    for (const Quantity& value : values) {
        TextRow& row = rows.emplace_back();
        if (values.size() > 1) row.push_back(player_name(subject, rows.size() - 1));
        const bool is_sure =
            value.guarantee == Guarantee::estimate || value.exact == 0 || value.exact == 1;
        if (subject.target && (is_tight(value.bounds) || value.guarantee == Guarantee::estimate))
            row.push_back(
                percentage(is_sure ? value.approx : std::clamp(value.approx, 1e-300, 1 - 1e-15)));
        row.push_back(with_trust(value, long_fractions));
    }
    return paragraph(title + ":") + aligned(rows);
}

std::string truncation_text(const Truncation& truncation, std::uint64_t states, bool is_settled) {
    std::string why = fmt::format(
        "This game seems to have endless states, so the search stopped at {} of them, {} from the "
        "start.",
        with_commas(states), counted(truncation.depth, "move"));
    if (!truncation.culprit.empty())
        why += fmt::format(" {} keeps taking new values.", truncation.culprit);
    if (is_settled) return "\n" + paragraph(why + " The rest is too unlikely to matter.");
    const std::string text =
        "\n" + paragraph(why +
                         " If it only adds up the payoff, call pay() for each part instead. The "
                         "bounds take the rest of the game at the least and the most that the "
                         "rules could still pay. From smaller parts:");
    std::vector<TextRow> rows;
    for (const Stage& stage : truncation.stages) {
        const bool says_nothing = stage.bounds == Interval{-infinity, infinity};
        rows.push_back({counted(stage.states, "state"),
                        says_nothing ? "nothing" : short_text(Quantity::within(stage.bounds))});
    }
    return text + aligned(rows);
}

}  // namespace

std::string kind_of(const Subject& subject) {
    const Traits& traits = subject.traits;
    std::string kind =
        subject.players == 1
            ? "one player"
            : fmt::format("{}{} players", subject.is_team ? "a team of " : "", subject.players);
    if (traits.has_adversary) kind += " against an adversary";
    const bool has_rivals = traits.has_adversary || (subject.players > 1 && !subject.is_team);
    if (traits.has_chance) kind += has_rivals ? " and chance" : " against chance";
    if (!traits.has_choices) kind += ", with no choices";
    if (traits.has_simultaneous_moves) kind += ", with simultaneous moves";
    if (traits.has_hidden_events) kind += ", with hidden information";
    return traits.has_conditions ? kind + ", with conditions" : kind;
}

std::string as_text(const std::vector<Listing>& games) {
    std::vector<TextRow> rows;
    rows.reserve(games.size());
    for (const Listing& game : games) rows.push_back({game.name, first_line(game.description)});
    return aligned(rows);
}

// All that is added is comment, so the text can be saved and edited as a game.
std::string as_text(const ShowAnswer& answer) {
    std::vector<TextRow> parameters;
    for (const ParameterValue& parameter : answer.subject.parameters)
        parameters.push_back(
            {parameter.name + " = " + shortened(parameter.value, 40), parameter.help});
    std::vector<TextRow> strategies;
    for (const StrategyInfo& strategy : answer.subject.strategies)
        strategies.push_back({strategy.name, first_line(strategy.description)});
    std::string notes;
    if (!parameters.empty()) notes += "Parameters, for --set NAME=VALUE:\n" + aligned(parameters);
    if (!strategies.empty()) notes += "Strategies, for --strategy NAME:\n" + aligned(strategies);

    std::string text =
        answer.rules + (answer.rules.ends_with('\n') ? "" : "\n") + (notes.empty() ? "" : "\n");
    for (std::size_t start = 0; start < notes.size(); start = notes.find('\n', start) + 1)
        text += "# " + notes.substr(start, notes.find('\n', start) + 1 - start);
    return text;
}

std::string as_text(const CheckAnswer& answer) {
    const std::string more = answer.is_complete ? "" : "more than ";
    std::string cycles = answer.is_complete ? "no" : "none so far";
    if (answer.has_cycles) cycles = "yes";
    std::string text = heading(answer.subject);
    text += answer.is_complete ? "The rules are valid, and no play meets a mistake.\n"
                               : paragraph(
                                     "The rules are valid as far as they were played through; "
                                     "--max-states takes that further.");
    text += aligned({{"Kind", kind_of(answer.subject)},
                     {"States", more + with_commas(answer.states)},
                     {"Moves", more + with_commas(answer.moves)},
                     {"Cycles", cycles}});
    std::vector<TextRow> rows;
    for (const VariableSpread& variable : answer.census.variables) {
        const bool is_lower_bound = answer.census.is_sample || !answer.is_complete;
        if (rows.size() < variables_shown)
            rows.push_back({variable.name,
                            (is_lower_bound ? "at least " : "") + counted(variable.values, "value"),
                            variable.examples});
    }
    if (!rows.empty()) text += "\nThe variables that make it big:\n" + aligned(rows);
    return answer.why_unsolvable ? text + "\n" + paragraph("Note: " + *answer.why_unsolvable + ".")
                                 : text;
}

std::string as_text(const SolveAnswer& answer, const TextOptions& options) {
    std::string text =
        heading(answer.subject) + values_text(answer.subject, answer.value, options.long_fractions);
    std::vector<TextRow> rows;
    for (const std::optional<Quantity>& sure : answer.certainty_equivalent) {
        TextRow& row = rows.emplace_back();
        if (answer.value.size() > 1) row.push_back(player_name(answer.subject, rows.size() - 1));
        row.push_back(sure ? with_trust(*sure, options.long_fractions) : "none was found");
    }
    if (!rows.empty())
        text += "Certainty equivalent, the sure payoff that is just as good:\n" + aligned(rows);
    if (answer.acceptance)
        text += "Chance that every require() holds:\n" +
                aligned({{with_trust(*answer.acceptance, options.long_fractions)}});
    text += answer.truncation ? truncation_text(*answer.truncation, answer.states,
                                                is_tight(answer.value[0].bounds))
                              : fmt::format("Found from {}.\n", counted(answer.states, "state"));
    return text + strategy_text(answer, options);
}

std::string as_text(const SimulateAnswer& answer) {
    std::string text = heading(answer.subject) + values_text(answer.subject, answer.value, false);
    text +=
        fmt::format("From {} with seed {}", counted(answer.trial.games, "game"), answer.trial.seed);
    if (answer.accepted != answer.trial.games)
        text += fmt::format(", of which {} met every require()", with_commas(answer.accepted));
    text += answer.value.size() == 1 && !answer.subject.target
                ? fmt::format(". One game's standard deviation is about {}.\n",
                              decimal(answer.deviation[0], 3))
                : ".\n";
    for (const std::string& warning : answer.warnings)
        text += "\n" + paragraph("Warning: " + warning + ".");
    return text;
}

}  // namespace oddsmith
