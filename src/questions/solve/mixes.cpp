// A strategy with mixed moves, as a table for each player.

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "questions/solve/parts.hpp"
#include "report/phrases.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t lines_for_mixes = 40;  // for all the players
constexpr std::size_t characters_in_a_line = 64;

std::string moves_text(const MixedChoice& choice, bool is_hidden, bool long_fractions) {
    // Minimising regret leaves a trace of every move. In a cycle, though, a rare move can be vital.
    const double least_worth_showing = is_hidden ? 5e-7 : 0;
    std::vector<std::string> parts;
    for (const auto& [move, probability] : choice.probabilities)
        if (probability.exact || probability.approx >= least_worth_showing)
            parts.push_back(shortened(move.text, 40) + ": " +
                            share_text(probability, long_fractions));
    if (parts.size() > 1) return joined(parts, "; ");
    return shortened(std::ranges::max(choice.probabilities, {},
                                      [](const auto& each) { return each.second.approx; })
                         .first.text,
                     60);
}

// What was seen with its first draw left open, and that draw.
std::pair<std::string, const Literal*> opened_place(const MixedChoice& choice) {
    Sights seen = choice.seen;
    const auto draw = std::ranges::find_if(seen, [](const Sight& each) { return !each.choice; });
    if (draw == seen.end() || !choice.with_options.empty()) return {choice.place(), nullptr};
    draw->value = literal_of_text("x");
    return {sights_text(seen), &choice.seen[draw - seen.begin()].value};
}

// "hold 3/8, swap 5/8", or in whole percentages.
std::string rough_moves(const MixedChoice& choice) {
    const bool is_simple = std::ranges::all_of(choice.probabilities, [](const auto& each) {
        return each.second.exact && each.second.exact->get_den() <= 12;
    });
    std::vector<std::string> parts;
    std::string only;
    for (const auto& [move, probability] : choice.probabilities) {
        if (probability.approx < 0.005) continue;
        only = shortened(move.text, 30);
        parts.push_back((move.kind == Kind::string ? only + " " : only + " at ") +
                        (is_simple ? probability.exact->get_str()
                                   : fmt::format("{:.0f}%", 100 * probability.approx)));
    }
    return parts.size() == 1 ? only : parts.empty() ? "any of many" : joined(parts, ", ");
}

// "1..6: swap; 7: hold 3/8, swap 5/8"
std::string run_of_mixes(std::vector<std::pair<const Literal*, std::string>> cases) {
    if (cases[0].first == nullptr) return cases[0].second;
    std::ranges::stable_sort(
        cases, [](const auto& a, const auto& b) { return a.first->number < b.first->number; });
    std::vector<std::string> parts;
    for (auto first = cases.begin(); first != cases.end();) {
        const auto end = std::find_if(
            first, cases.end(), [&](const auto& each) { return each.second != first->second; });
        std::vector<std::string> values;
        bool is_range = end - first > 1;
        for (auto each = first; each != end; ++each) {
            values.push_back(shortened(each->first->text, 30));
            is_range = is_range && each->first->is_number() &&
                       (each == first || *each->first->number == *each[-1].first->number + 1);
        }

        parts.push_back((is_range ? values[0] + ".." + values.back() : joined(values, " | ")) +
                        ": " + first->second);
        first = end;
    }
    return "x = " + joined(parts, "; ");
}

// One row for all the places that differ only in one value. Those that never come up are left out.
std::vector<TextRow> folded_rows(std::span<const MixedChoice> choices) {
    std::vector<TextRow> rows;
    std::map<TextRow, std::vector<std::pair<const Literal*, std::string>>> cases;
    for (const MixedChoice& each : choices) {
        if (!each.is_reached) continue;
        const auto [place, value] = opened_place(each);
        const TextRow key{place, each.choice};
        if (!cases.contains(key)) rows.push_back(key);
        cases[key].emplace_back(value, rough_moves(each));
    }
    for (TextRow& row : rows) {
        const std::string moves = shortened(run_of_mixes(cases[row]), 6 * characters_in_a_line);
        // The last column wraps, and a position can be long.
        row = choices[0].position.empty()
                  ? TextRow{shortened(row[0], 48), shortened(row[1], 24), moves}
                  : TextRow{shortened(row[1], 24), shortened(moves, 48), shortened(row[0], 200)};
    }
    return rows;
}

Json marginal_json(const Marginal& marginal) {
    return {{"variable", marginal.variable},
            {"values", marginal.count},
            {"likeliest", array_of(marginal.odds, [](const auto& each) {
                 return Json{{"value", json_of(each.first)}, {"chance", number(each.second)}};
             })}};
}

Json mixed_choice(const MixedChoice& each) {
    return {{"player", each.player},
            {"choice", each.choice},
            {"line", each.line},
            {"position", object_of(each.position)},
            {"seen", json_of(each.seen)},
            {"at", each.place()},
            {"belief", array_of(each.belief, marginal_json)},
            {"reached", each.is_reached},
            {"moves", array_of(each.probabilities, [](const auto& move) {
                 return Json{{"move", json_of(move.first)}, {"chance", number(move.second)}};
             })}};
}

bool is_folded(std::span<const MixedChoice> own, std::size_t most_lines,
               const TextOptions& options) {
    return own.size() > std::min<std::size_t>(most_lines, 12) && !options.whole_tables;
}

Table table_of_beliefs(std::span<const MixedChoice> own, const TextOptions& options) {
    constexpr std::size_t most_rows = 14;
    const std::size_t width = options.whole_tables ? std::string::npos : 50;
    const bool has_one_choice =
        std::ranges::count(own, own[0].choice, &MixedChoice::choice) == std::ssize(own);
    std::vector<TextRow> rows;
    for (const MixedChoice& each : own) {
        std::vector<std::string> seen;
        for (const Sight& sight : each.seen) seen.push_back(sight.value.text);
        rows.push_back({shortened(marginals_text(each.belief), width),
                        (has_one_choice ? "" : shortened(each.choice, 24) + ": ") +
                            moves_text(each, true, false),
                        shortened(joined(seen, ", "), options.whole_tables ? width : 34)});
    }
    return first_rows(
        {"believing", has_one_choice ? shortened(own[0].choice, 24) : "move", "as after"},
        std::move(rows), most_rows);
}

// For one player.
Table table_of_mixes(std::span<const MixedChoice> own, bool is_hidden, std::size_t most_lines,
                     const TextOptions& options) {
    if (!own[0].belief.empty()) return table_of_beliefs(own, options);
    const bool has_places =
        std::ranges::any_of(own, [](const MixedChoice& each) { return !each.place().empty(); });
    std::vector<TextRow> rows;
    for (const MixedChoice& each : own) {
        TextRow& row = rows.emplace_back(TextRow{
            shortened(each.choice, 40),
            moves_text(each, is_hidden, options.long_fractions) + (each.is_reached ? "" : " †")});
        if (has_places)
            row.insert(row.begin(),
                       options.whole_tables ? each.place() : shortened(each.place(), 64));
    }
    TextRow header{"choice", "move"};
    if (has_places) header.insert(header.begin(), is_hidden ? "having seen" : "at");
    if (!is_folded(own, most_lines, options)) return {header, std::move(rows)};
    Table table{own[0].position.empty() ? TextRow{"having seen", "choice", "move"}
                                        : TextRow{"choice", "move", "at"},
                folded_rows(own), header, std::move(rows)};
    while (table.rows.size() > 1 &&
           (table.rows.size() > most_lines ||
            std::cmp_greater(std::ranges::count(aligned(table.rows), '\n'), most_lines)))
        table.rows.resize(std::min(table.rows.size() - 1, most_lines));
    return table;
}

// Players who are told the same share a table.
void add_tables_of_mixes(Answer& answer, const SolveResult& result, const TextOptions& options) {
    const Subject& subject = result.subject;
    const std::size_t most_lines =
        lines_for_mixes / std::max(1, std::popcount(subject.traits.free_players));
    std::vector<std::pair<int, Table>> tables;
    bool has_unreached = false;
    bool has_open_draw = false;
    for (auto first = result.mixes.begin(); first != result.mixes.end();) {
        const auto end =
            std::ranges::upper_bound(result.mixes, first->player, {}, &MixedChoice::player);
        const std::span<const MixedChoice> own(std::exchange(first, end), end);
        tables.emplace_back(own[0].player, table_of_mixes(own, subject.traits.has_hidden_events,
                                                          most_lines, options));
        for (const MixedChoice& each : own) {
            const bool folds = each.belief.empty() && is_folded(own, most_lines, options);
            has_unreached = has_unreached || (!folds && !each.is_reached);
            has_open_draw = has_open_draw || (folds && opened_place(each).second != nullptr);
        }
    }
    const bool are_alike = subject.players > 1 && std::ssize(tables) == subject.players &&
                           std::ranges::all_of(tables, [&](const auto& each) {
                               return each.second.rows == tables[0].second.rows &&
                                      each.second.full_rows == tables[0].second.full_rows;
                           });
    if (are_alike) tables.resize(1);
    for (auto& [player, table] : tables) {
        answer.add(Heading{subject.players == 1 ? "How to play"
                           : are_alike          ? "How each plays"
                                       : "How " + player_name(subject, player) + " plays"});
        answer.add(std::move(table));
    }
    if (has_unreached || has_open_draw || (!tables.empty() && !result.strategy_is_complete))
        answer.add("");
    if (has_open_draw) answer.add("x stands for the first draw that the player saw.");
    if (has_unreached) answer.add("† This never comes up if everyone plays this way.");
}

}  // namespace

void add_mixes(Answer& answer, const SolveResult& result, const TextOptions& options,
               bool is_shown) {
    answer.large_fields.emplace_back(
        [&result](Json& fields) { fields["mixes"] = array_of(result.mixes, mixed_choice); });
    if (!result.mixes.empty())
        answer.data = {{{"player"},
                        {"choice"},
                        {"line"},
                        {"at"},
                        {"reached"},
                        {"move"},
                        {"chance", Figures::with_guarantee}},
                       [&result](const AddRow& add) {
                           for (const MixedChoice& each : result.mixes)
                               for (const auto& [move, probability] : each.probabilities)
                                   add({each.player, each.choice, each.line, each.place(),
                                        each.is_reached, move, probability});
                       }};
    if (!is_shown && !options.whole_tables) return;
    add_tables_of_mixes(answer, result, options);
    if (!result.mixes.empty() && !result.strategy_is_complete)
        answer.note("The rest are too many to list; advise gives any one.");
    else if (std::ranges::any_of(result.mixes, [&](const MixedChoice& each) {
                 return each.place() != result.mixes[0].place() && !each.position.empty();
             }))
        answer.add(
            "\nThese are the positions that come up if everyone plays this way. advise gives any "
            "other.");
}

}  // namespace oddsmith
