// What now, and what does each mistake cost?

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "questions/game_options.hpp"
#include "questions/table.hpp"
#include "report/phrases.hpp"
#include "study/merging.hpp"
#include "study/solving.hpp"
#include "support/option_names.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t most_moves_listed = 25;
constexpr std::size_t most_moves_drawn = 25;

Chart chart_of(const AdviseResult& result, const std::string& position) {
    const Subject& subject = result.subject;
    Chart chart{"What each move is worth",
                caption_of(subject, "") + (position.empty() ? "" : " At " + position + "."),
                {result.choice},
                measure_axis(subject)};
    Trace& trace = chart.traces.emplace_back();
    const MoveValue& best = result.moves[0];
    if (result.moves.size() > 4 && std::ranges::all_of(result.moves, [](const MoveValue& move) {
            return move.move.is_number();
        })) {
        trace.style = Trace::Style::marked_line;
        chart.x.is_whole = std::ranges::all_of(
            result.moves, [](const MoveValue& move) { return is_whole(*move.move.number); });
        for (const MoveValue& move : result.moves)
            trace.points.emplace_back(move.move.number->get_d(), plotted(move.value));
        std::ranges::sort(trace.points, {}, &ChartPoint::first);
        chart.callouts.push_back(
            {{best.move.number->get_d(), plotted(best.value)},
             (best.status == MoveStatus::favoured            ? "favoured: "
              : result.moves[1].status >= MoveStatus::delays ? "best: "
                                                             : "the first of the best: ") +
                 best.move.text});
        return chart;
    }
    trace.style = Trace::Style::bars;
    chart.y.has_zero = true;
    for (std::size_t i = 0; i < std::min(result.moves.size(), most_moves_drawn); ++i) {
        trace.points.emplace_back(i, plotted(result.moves[i].value));
        chart.x.names.push_back(result.moves[i].move.text);
    }
    chart.x.label += best.status == MoveStatus::favoured ? ", the favoured first" : ", best first";
    return chart;
}

void add_moves(Answer& answer, const AdviseResult& result, const TextOptions& options) {
    const Subject& subject = result.subject;
    const auto leaders = std::ranges::count_if(
        result.moves, [](const MoveValue& move) { return move.status < MoveStatus::delays; });
    std::vector<TextRow> rows;
    std::vector<Quantity> values;
    std::vector<Quantity> all;
    for (const MoveValue& move : result.moves) {
        values.push_back(move.value);
        all.insert(all.end(), move.values.begin(), move.values.end());
    }
    all.insert(all.end(), values.begin(), values.end());
    add_guarantee(answer.fields, all);
    const Guarantee guarantee = weakest_of(all);
    for (const MoveValue& move : result.moves) {
        answer["moves"].push_back(
            {{"move", json_of(move.move)},
             {"value",
              numbers(move.values.empty() ? std::vector{move.value} : move.values, guarantee)},
             {"chance", number_or_null(move.probability)},
             {"loss", number(move.loss)},
             {"certainty_equivalent", number_or_null(move.certainty_equivalent)},
             {"best", move.status == MoveStatus::best},
             {"favoured", move.status == MoveStatus::favoured},
             {"delays", move.status == MoveStatus::delays},
             {"too_close_to_call", move.status == MoveStatus::too_close}});
        std::string remark = move.status == MoveStatus::too_close ? "too close to call" : "";
        if (move.status == MoveStatus::best) remark = leaders > 1 ? "best, tied" : "best";
        if (move.status == MoveStatus::favoured) remark = "favoured";
        if (move.status == MoveStatus::delays) remark = "only puts things off";
        TextRow& row = rows.emplace_back(TextRow{
            shortened(move.move.written, 60), measure_figure(subject, move.value),
            move.status == MoveStatus::worse ||
                    (move.loss.guarantee == Guarantee::bounds && !is_tight(move.loss.bounds))
                ? measure_figure(subject, move.loss)
                : "",
            remark});
        if (options.long_fractions && move.value.exact)
            row.back() += (remark.empty() ? "" : "; ") + ("exactly " + move.value.exact->get_str());
        if (subject.utility)
            row.insert(row.begin() + 2,
                       move.certainty_equivalent ? figure(*move.certainty_equivalent) : "");
        if (move.probability)
            row.insert(row.begin() + 1, share_text(*move.probability, options.long_fractions));
    }
    TextRow header{result.choice, "value", "loss", ""};
    if (subject.utility) header.insert(header.begin() + 2, "as a sure amount");
    if (result.moves[0].probability) header.insert(header.begin() + 1, "how often");
    answer.add(first_rows(header, rows, most_moves_listed));
    if (result.moves[0].probability && leaders > 1 && result.basis != Basis::learnt)
        answer.note(
            "Moves that tie here tie only against that play. Mix them as shown, or a rival can "
            "adapt.");
    answer.add(trust_in(values));
    answer.data = {{{"move"},
                    {"value", Figures::with_guarantee},
                    {"loss"},
                    {"standing"},
                    {"chance"},
                    {"certainty_equivalent"}},
                   [&result](const AddRow& add) {
                       constexpr std::array standings{"best", "favoured", "too close to call",
                                                      "delays", "worse"};
                       for (const MoveValue& move : result.moves)
                           add({move.move, move.value, move.loss,
                                standings.at(static_cast<std::size_t>(move.status)),
                                move.probability, move.certainty_equivalent});
                   }};
}

Answer answer_of(const AdviseResult& result, const TextOptions& options) {
    const Subject& subject = result.subject;
    Answer answer = answer_about(subject);
    const std::string position = settings_text(result.position);
    const bool has_rivals = subject.players > 1 && !subject.is_team;
    answer.add(fmt::format(
        "The choice \"{}\"{}{}{}{}.", result.choice,
        has_rivals || result.keeps_to_plan ? " by " + player_name(subject, result.player) : "",
        result.line > 0 ? fmt::format(" (line {})", result.line) : "",
        position.empty() ? "" : ", at " + position,
        result.seen.empty() ? "" : ", having seen " + sights_text(result.seen)));
    answer.fields.update(
        {{"choice", result.choice},
         {"line", result.line},
         {"player", result.player},
         {"position", object_of(result.position)},
         {"seen", json_of(result.seen)},
         {"reachable",
          result.reach == Reach::unchecked ? Json() : Json(result.reach == Reach::reached)},
         {"assumed", result.assumed},
         {"other_choices", result.other_choices}});
    add_caveats(answer, subject, result);
    if (result.reach == Reach::unreachable)
        answer.warn("no play of the game can reach this position");
    if (result.reach == Reach::unchecked)
        answer.note(
            "Whether play can reach this position was not checked, since the game is too large.");

    const bool has_paid =
        std::ranges::count(result.position, "paid", &Settings::value_type::first) > 0;
    answer.add(
        Heading{measure_of(subject) +
                (subject.target || subject.utility || has_paid ? "" : " from here on") +
                (result.basis == Basis::learnt ? " for each move, with learnt play after it"
                 : result.moves[0].probability ? " for each move, against the others' best play"
                 : result.keeps_to_plan        ? " for each move, if all keep to the plan after it"
                                               : " for each move, with best play after it") +
                (subject.minimize ? ", aiming low" : "")});
    add_moves(answer, result, options);
    if (!result.other_choices.empty())
        answer.add(OPTION("choice") " asks about " +
                   std::string(result.other_choices.size() > 1 ? "another" : "the other") +
                   " choice here: " + joined(result.other_choices, ", ") + ".");
    answer.add(chart_of(result, position));
    return answer;
}

Answer run_advise(const Arguments& arguments) {
    const PositionQuery query =
        position_query_in(arguments).value_or(PositionQuery{.player = arguments.index("player")});
    return with_merging(question_in(arguments), Merging::counters, arguments.resources,
                        [&](const Question& question) {
                            ResourceMonitor monitor(arguments.resources);
                            return arguments.answer(advise(question, query, monitor), answer_of);
                        });
}

}  // namespace

Command advise_command() {
    return {.name = "advise",
            .help = "Give every move at a position, with its value and its loss",
            .options = {format_options(), plan_options(), position_options(),
                        player_option("Whose move it is, where more than one could be meant"),
                        report_options()},
            .run = run_advise,
            .label = "Advice",
            .suits = Command::Suits::choices,
            .leading = "at"};
}

}  // namespace oddsmith
