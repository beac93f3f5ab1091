// How does the answer move with a parameter?

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <ranges>

#include "questions/game_options.hpp"
#include "questions/table.hpp"
#include "report/numbers.hpp"
#include "report/phrases.hpp"
#include "study/solving.hpp"
#include "study/sweep.hpp"
#include "support/indices.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t most_sweep_rows = 41;
constexpr std::size_t most_columns = 7;
constexpr std::size_t most_lines = 7;
constexpr std::size_t most_callouts = 4;

std::string text_of(const Literal& value) {
    return value.is_number() ? decimal(*value.number, 12) : shortened(value.written, 40);
}
std::string label_of(const Axis& axis) {
    return axis.help.empty() ? axis.name : capitalised(axis.help) + " (" + axis.name + ")";
}

ChartAxis named_axis(const Axis& axis) {
    ChartAxis made{label_of(axis)};
    for (const Literal& value : axis.values)
        made.names.push_back(value.is_number() ? decimal(*value.number, 6) : value.text);
    return made;
}

ChartAxis number_axis(const Axis& axis) {
    if (!axis.is_numeric()) return named_axis(axis);
    const auto [low, high] = std::ranges::minmax(axis.values, {}, &Literal::number);
    const Rational middle = *axis.values[axis.values.size() / 2].number;
    const bool spans_powers = axis.values.size() > 3 && *low.number > 0 &&
                              *high.number >= 100 * *low.number && *high.number >= 8 * middle;
    return {.label = label_of(axis) + (spans_powers ? ", on a log scale" : ""),
            .is_logarithmic = spans_powers,
            .is_whole = std::ranges::all_of(
                axis.values, [](const Literal& value) { return is_whole(*value.number); })};
}

Json reading_json(const SweepRow& reading, Guarantee guarantee) {
    Json json{{"settings", object_of(reading.settings)},
              {"value", numbers(reading.value, std::max(guarantee, weakest_of(reading.value)))}};
    if (!reading.failure.empty()) json["failure"] = reading.failure;
    if (reading.move) json["move"] = json_of(*reading.move);
    return json;
}

Json crossing_json(const Crossing& crossing) {
    return {{"before", reading_json(crossing.before, Guarantee::exact)},
            {"after", reading_json(crossing.after, Guarantee::exact)},
            {"proved", crossing.is_proved}};
}

void list_readings(const SweepResult& result, const AddRow& add) {
    for (std::size_t i = 0; i < result.rows.size(); ++i) {
        const SweepRow& reading = result.rows[i];
        for (std::size_t player = 0; player < reading.value.size(); ++player) {
            DataRow row = row_after(reading.settings, {player, reading.value[player]});
            if (reading.move) row.emplace_back(*reading.move);
            if (result.searched)
                row.push_back(result.break_evens[i]
                                  ? result.break_evens[i]->before.settings.back().second
                                  : Datum());
            add(row);
        }
    }
}

void add_guess(Answer& answer, const Guess& guess, const std::string& name) {
    answer["fit"] = {
        {"kind", guess.is_recurrence ? "recurrence" : "closed form"},
        {"expression", guess.notation.python},
        {"latex", guess.notation.latex},
        {"from", guess.from.get_si()},
        {"fitted_to", guess.fitted},
        {"confirmed_on", guess.confirmed},
        {"limit", guess.limit ? Json{{"approx", finite_or_null(*guess.limit)},
                                     {"expression", std::isinf(*guess.limit)
                                                        ? Json(fmt::format("{}", *guess.limit))
                                                        : or_null(guess.limit_form)}}
                              : Json()}};
    answer.add(Heading{fmt::format("A {} that fits, from {} = {}",
                                   guess.is_recurrence ? "recurrence" : "closed form", name,
                                   guess.from.get_str())});
    answer.add(Table{
        .rows = {{(guess.is_recurrence ? "a(" + name + ") = " : "") + guess.notation.python}}});
    answer.add(fmt::format("It is not proved: it was fitted to {}, and gives the other {} exactly.",
                           counted(guess.fitted, "value"), guess.confirmed));
    if (!guess.limit) return;
    const std::string digits = decimal(*guess.limit, 9);
    answer.add(std::isinf(*guess.limit)
                   ? fmt::format("By that, the value {} without limit.",
                                 *guess.limit > 0 ? "grows" : "falls")
                   : fmt::format("By that, the value tends to {}{}.", digits,
                                 guess.limit_form.value_or(digits) == digits
                                     ? ""
                                     : (guess.is_recurrence ? ", which looks like " : ", or ") +
                                           *guess.limit_form));
}

class SweepWriter {
public:
    explicit SweepWriter(const SweepResult& result)
        : result_(result),
          subject_(result.subject),
          axes_(result.combinations.axes),
          answer_(answer_about(subject_)) {}

    Answer write() {
        std::vector<Quantity> values;
        for (const SweepRow& row : result_.rows)
            values.insert(values.end(), row.value.begin(), row.value.end());
        add_rows(values);
        add_failures();
        add_caveats();
        if (result_.searched) {
            write_break_evens();
            return answer_;
        }
        answer_.add(Heading{values_title(subject_) + whose()});
        add_table();
        answer_.add(trust_in(values));
        if (std::ranges::any_of(result_.rows, &SweepRow::may_have_other_values))
            answer_.note(
                "Each is from the equilibrium that solve takes. There may be others, with other "
                "payoffs.");
        answer_.add("");
        add_extreme("Greatest", result_.greatest);
        add_extreme("Least", result_.least);
        answer_["greatest"] = reading_json(result_.rows[result_.greatest[0]], weakest_of(values));
        answer_["least"] = reading_json(result_.rows[result_.least[0]], weakest_of(values));
        answer_["crossings"] = array_of(result_.crossings, crossing_json);
        if (result_.peak) answer_["refined"] = reading_json(*result_.peak, Guarantee::exact);
        if (result_.peak)
            answer_.add(fmt::format("Between the rows, {} was found at {}.",
                                    value_text(*result_.peak),
                                    settings_text(result_.peak->settings)));
        add_crossings();
        if (result_.guess) add_guess(answer_, *result_.guess, axes_[0].name);
        const ChartAxis scale = measure_axis(subject_);
        add_charts(scale, scale.label + " by " + axes_[0].name +
                              (axes_.size() > 1 ? " and " + axes_[1].name : "") + whose());
        return answer_;
    }

private:
    // The first of each kind stands for the rest.
    void add_caveats() {
        const auto first_with = [&](std::string SweepRow::* text) {
            return std::ranges::find_if(result_.rows,
                                        [&](const SweepRow& row) { return !(row.*text).empty(); });
        };
        if (const auto row = first_with(&SweepRow::note); row != result_.rows.end())
            answer_.note(row->note);
        if (const auto row = first_with(&SweepRow::warning); row != result_.rows.end())
            answer_.warn(fmt::format("at {}: {}", settings_text(row->settings), row->warning));
    }

    void add_failures() {
        constexpr std::size_t most_reasons = 5;
        std::vector<std::pair<const SweepRow*, std::size_t>>
            reasons;  // the first row with each, and how many
        for (const SweepRow& row : result_.rows) {
            const auto same = std::ranges::find_if(
                reasons, [&](const auto& each) { return each.first->failure == row.failure; });
            if (same != reasons.end()) {
                ++same->second;
            } else if (!row.failure.empty() && reasons.size() < most_reasons) {
                reasons.emplace_back(&row, 1);
            }
        }
        for (const auto& [row, count] : reasons)
            answer_.warn(fmt::format("there is no value for {}{}: {}", settings_text(row->settings),
                                     count > 1 ? " or " + counted(count - 1, "other row") : "",
                                     row->failure));
        if (result_.was_stopped)
            answer_.warn("it was stopped before it had searched between the rows");
    }

    void add_rows(const std::vector<Quantity>& values) {
        for (const Axis& axis : axes_) answer_["settings"].erase(axis.name);
        if (result_.searched) answer_["settings"].erase(result_.searched->name);
        add_guarantee(answer_.fields, values);
        answer_.large_fields.emplace_back([&result = result_,
                                           guarantee = weakest_of(values)](Json& fields) {
            for (std::size_t i = 0; i < result.rows.size(); ++i) {
                Json& row = fields["rows"].emplace_back(reading_json(result.rows[i], guarantee));
                if (!result.searched) continue;
                const std::optional<Crossing>& found = result.break_evens[i];
                row["break_even"] = found ? json_of(found->before.settings.back().second) : Json();
                row["crossing"] = found ? crossing_json(*found) : Json();
            }
        });
        std::vector<DataColumn> fixed{{"player"}, {"value", Figures::with_guarantee}};
        if (result_.rows[0].move) fixed.push_back({"move"});
        if (result_.searched) fixed.push_back({"break_even"});
        answer_.data = {columns_after(result_.rows[0].settings, fixed),
                        [&result = result_](const AddRow& add) { list_readings(result, add); }};
    }

    // A parameter may set how many there are.
    std::size_t most_players() const {
        return std::ranges::max(result_.rows | std::views::transform([](const SweepRow& row) {
                                    return row.value.size();
                                }));
    }

    std::string whose() const {
        return most_players() > 1 && (axes_.size() > 1 || result_.searched)
                   ? ", for " + player_name(subject_, result_.player)
                   : "";
    }
    std::string value_text(const SweepRow& reading) const {
        return measure_figure(subject_, reading.value[result_.player]);
    }
    std::string level_text() const {
        return subject_.target ? decimal(Rational(*result_.level * 100)) + "%"
                               : decimal(*result_.level);
    }

    std::string cell(std::size_t row) const {
        if (!result_.searched) return value_text(result_.rows[row]);
        return result_.break_evens[row]
                   ? text_of(result_.break_evens[row]->before.settings.back().second)
                   : "-";
    }

    double height(std::size_t row, std::size_t player) const {
        if (!result_.searched)
            return player < result_.rows[row].value.size()
                       ? plotted(result_.rows[row].value[player])
                       : std::nan("");
        const std::optional<Crossing>& found = result_.break_evens[row];
        return found && found->before.settings.back().second.number
                   ? found->before.settings.back().second.number->get_d()
                   : std::nan("");
    }

    std::size_t row_at(std::size_t along, std::size_t position, std::size_t other) const {
        if (axes_.size() == 1) return position;
        return along == 0 ? position * axes_[1].values.size() + other
                          : other * axes_[1].values.size() + position;
    }
    std::size_t longer_axis() const {
        return axes_.size() > 1 && axes_[1].values.size() > axes_[0].values.size() ? 1 : 0;
    }

    Table list() const {
        const std::vector<SweepRow>& all = result_.rows;
        const bool has_moves = all[0].move && !result_.searched;
        const std::size_t players = result_.searched ? 1 : most_players();
        Table table;
        for (const Axis& axis : axes_) table.header.push_back(axis.name);
        if (players == 1)
            table.header.push_back(result_.searched ? result_.searched->name : "value");
        for (std::size_t player = 0; player < players && players > 1; ++player)
            table.header.push_back(player_name(subject_, player));
        if (has_moves)
            table.header.emplace_back(subject_.is_learnt ? "favoured move" : "best move");
        for (std::size_t i = 0; i < all.size(); ++i) {
            TextRow& row = table.rows.emplace_back();
            for (const auto& [name, value] : all[i].settings) row.push_back(text_of(value));
            if (players == 1) row.push_back(cell(i));
            for (std::size_t player = 0; player < players && players > 1; ++player)
                row.push_back(player < all[i].value.size()
                                  ? measure_figure(subject_, all[i].value[player])
                                  : "");
            if (has_moves) row.push_back(shortened(all[i].move->written, 40));
        }
        return table;
    }

    Table grid() const {
        const std::size_t along = longer_axis();
        const Axis& across = axes_[1 - along];
        const std::vector<std::size_t> columns = spaced_among(across.values.size(), most_columns);
        Table table{{axes_[along].name}};
        for (const std::size_t column : columns)
            table.header.push_back((column == 0 ? across.name + "=" : "") +
                                   text_of(across.values[column]));
        for (const std::size_t i :
             spaced_among(axes_[along].values.size(), rows_shown(axes_[along].values.size()))) {
            table.rows.push_back({text_of(axes_[along].values[i])});
            for (const std::size_t column : columns)
                table.rows.back().push_back(cell(row_at(along, i, column)));
        }
        return table;
    }

    static std::size_t rows_shown(std::size_t rows) {
        return rows > most_sweep_rows ? most_sweep_rows / 2 + 1 : rows;
    }

    void add_table() {
        Table whole = list();
        if (axes_.size() < 2 || (result_.rows[0].move && !result_.searched))
            return answer_.add(
                spaced_rows(whole.header, whole.rows, rows_shown(whole.rows.size())));
        Table table = grid();
        if (table.rows.size() * (table.header.size() - 1) < whole.rows.size()) {
            table.full_header = std::move(whole.header);
            table.full_rows = std::move(whole.rows);
        }
        answer_.add(table);
    }

    void add_extreme(const std::string& word, const std::vector<std::size_t>& rows) {
        const SweepRow& first = result_.rows[rows[0]];
        const bool is_tie = std::ranges::all_of(rows, [&](std::size_t row) {
            return order_of(result_.rows[row].value[result_.player], first.value[result_.player]) ==
                   0;
        });
        answer_.add(fmt::format(
            "{} of these{}: {}, at {}{}.", word,
            first.value.size() > 1 ? " for " + player_name(subject_, result_.player) : "",
            value_text(first), settings_text(first.settings),
            rows.size() == 1
                ? ""
                : fmt::format(" ({} {})", is_tie ? "tied with" : "too close to call against",
                              counted(rows.size() - 1, "other"))));
    }

    std::string story_of(const Crossing& crossing) const {
        const auto& [name, before] = crossing.before.settings.back();
        const std::string after = text_of(crossing.after.settings.back().second);
        const Settings others(crossing.before.settings.begin(), crossing.before.settings.end() - 1);
        const std::string opening =
            others.empty() ? "The" : "With " + settings_text(others) + ", the";
        if (!result_.level)
            return fmt::format("{} {} move is {} at {}={}, and {} at {}.", opening,
                               subject_.is_learnt ? "favoured" : "best",
                               crossing.before.move->written, name, text_of(before),
                               crossing.after.move->written, after);
        const bool rises = crossing.after.value[result_.player].approx >
                           crossing.before.value[result_.player].approx;
        const bool touches =
            (rises ? crossing.before : crossing.after).value[result_.player].exact == result_.level;
        const char* const verb =
            rises ? (touches ? "rises from" : "reaches") : (touches ? "falls to" : "falls below");
        return fmt::format(
            "{} value {} {} at {}={}: it is {} there, and {} at {}.{}", opening, verb, level_text(),
            name, after, value_text(crossing.after), value_text(crossing.before), text_of(before),
            crossing.is_proved
                ? ""
                : " That is not proved: one of those is approximate, or too close to the level.");
    }

    void add_crossings() {
        if (result_.level && result_.crossings.empty())
            answer_.add("The value does not cross " + level_text() + " from any row to the next.");
        std::vector<TextRow> rows;
        for (const Crossing& crossing : result_.crossings) rows.push_back({story_of(crossing)});
        if (rows.size() > most_callouts)
            return answer_.add(first_rows({}, rows, most_sweep_rows / 2));
        for (const TextRow& row : rows) answer_.add(row[0]);
    }

    void write_break_evens() {
        const Axis& searched = *result_.searched;
        const auto found = std::ranges::find_if(result_.break_evens,
                                                [](const auto& each) { return each.has_value(); });
        const bool is_uniform =
            found != result_.break_evens.end() && !result_.level &&
            std::ranges::all_of(result_.break_evens, [&](const auto& each) {
                return !each || each->before.move->written == (*found)->before.move->written;
            });
        std::string what = "before the best move changes";
        if (is_uniform) what = "at which the best move is " + (*found)->before.move->written;
        if (result_.level) what = "before the value crosses " + level_text();
        const std::string title = fmt::format("Break-even: the last {} {}", searched.name, what);
        answer_.add(Heading{title});
        add_table();
        if (axes_.empty() && result_.break_evens[0]) answer_.add(story_of(*result_.break_evens[0]));
        const bool has_gaps =
            std::ranges::any_of(result_.break_evens, [](const auto& each) { return !each; });
        answer_.note(
            fmt::format("The search runs from {}={} to {} by halving, so it finds one change where "
                        "there are several.{}",
                        searched.name, text_of(searched.values[0]), text_of(searched.values.back()),
                        has_gaps ? " A dash means that the two ends are alike." : ""));
        if (!axes_.empty()) add_charts({.label = label_of(searched), .has_zero = true}, title);
    }

    void add_charts(const ChartAxis& scale, const std::string& title) {
        const std::string caption =
            caption_of(subject_, result_.searched ? "" : way_of_play(subject_));
        const std::size_t along = longer_axis();
        const std::size_t lines = axes_.size() == 2  ? axes_[1 - along].values.size()
                                  : result_.searched ? 1
                                                     : most_players();
        if (axes_.size() == 2 && (!result_.searched || lines > most_lines)) {
            Chart chart{title, caption, named_axis(axes_[0]), named_axis(axes_[1]), {},
                        {},    {},      HeatMap{scale}};
            for (std::size_t row = 0; row < result_.rows.size(); ++row) {
                if (row % axes_[1].values.size() == 0) chart.heat->columns.emplace_back();
                chart.heat->columns.back().push_back(height(row, result_.player));
            }
            if (result_.level && !result_.searched) {
                chart.heat->level = result_.level->get_d();
                chart.subtitle += " The line is where it crosses " + level_text() + ".";
            }
            answer_.add(chart);
        }
        if (lines > most_lines && axes_.size() == 2) return;
        const Axis& axis = axes_[along];
        Chart chart{title, caption, number_axis(axis), scale};
        for (std::size_t line = 0; line < std::min(lines, most_lines); ++line) {
            Trace trace{.style =
                            axis.is_numeric() ? Trace::Style::marked_line : Trace::Style::dots};
            if (lines > 1)
                trace.name = axes_.size() == 2 ? axes_[1 - along].name + " = " +
                                                     text_of(axes_[1 - along].values[line])
                                               : player_name(subject_, line);
            for (std::size_t i = 0; i < axis.values.size(); ++i) {
                const std::size_t row = row_at(along, i, line);
                const std::size_t player = axes_.size() == 2 ? result_.player : line;
                trace.points.emplace_back(
                    axis.is_numeric() ? axis.values[i].number->get_d() : static_cast<double>(i),
                    height(row, player));
            }
            std::ranges::stable_sort(trace.points, {}, &ChartPoint::first);
            chart.traces.push_back(trace);
        }
        if (!result_.searched) mark(chart, axis);
        answer_.add(chart);
    }

    void mark(Chart& chart, const Axis& axis) const {
        if (result_.level) chart.level = result_.level->get_d();
        if (&axis != &axes_.back() || !axis.is_numeric()) return;
        const auto call_out = [&](const SweepRow& reading, const std::string& words) {
            const Literal& at = reading.settings.back().second;
            chart.callouts.push_back({{at.number->get_d(), plotted(reading.value[result_.player])},
                                      words + " at " + text_of(at)});
        };
        for (const Crossing& crossing : result_.crossings)
            if (result_.crossings.size() <= most_callouts)
                call_out(crossing.after,
                         result_.level
                             ? "crosses " + (chart.y.is_percent
                                                 ? decimal(Rational(*result_.level * 100)) + "%"
                                                 : level_text())
                             : crossing.after.move->text + " starts");
        const std::size_t best = (subject_.minimize ? result_.least : result_.greatest)[0];
        if (axes_.size() == 1 && best > 0 && best + 1 < result_.rows.size())
            call_out(result_.peak.value_or(result_.rows[best]),
                     subject_.minimize ? "least" : "greatest");
    }

    const SweepResult& result_;
    const Subject& subject_;
    const std::vector<Axis>& axes_;
    Answer answer_;
};

Answer answer_of(const SweepResult& result, const TextOptions& /*options*/) {
    return SweepWriter(result).write();
}

Answer run_sweep(const Arguments& arguments) {
    SweepQuestion asked{.over = arguments.settings("over"),
                        .level = arguments.text("level"),
                        .query = position_query_in(arguments),
                        .refines_peak = arguments.has("refine"),
                        .record = arguments.text("record"),
                        .player = arguments.index("player").value_or(0)};
    if (arguments.has("break-even") && !asked.level && (asked.record || arguments.has("long-run")))
        throw InputError(
            "a break-even point of a record or of the long run needs " OPTION("level"));
    if (arguments.has("break-even")) asked.break_even = arguments.settings("break-even")[0];
    return arguments.answer(sweep(question_in(arguments), asked, arguments.resources), answer_of);
}

}  // namespace

Command sweep_command() {
    return {
        .name = "sweep",
        .help = "Show how the value moves with one or two parameters",
        .options =
            {format_options(),
             plan_options(),
             Option{"over", Type::settings, "NAME=VALUES",
                    "Try each value of a parameter, as in \"n=range(1, 11)\"; once or twice",
                    "Over", "n=range(1, 11)"}
                 .repeatable(),
             {"level", Type::number, "L", "Find where the value crosses L", "Find where it crosses",
              "no level"},
             {"break-even", Type::settings, "NAME=VALUES",
              "For each row, search one more parameter for where the best move changes, or "
              "the value crosses --level",
              "Break even over", "name=range(100)"},
             {"refine", Type::flag, "",
              "Look between the rows for a better value than the best row's",
              "Look between the rows"},
             Option{"record", Type::text, "NAME[=VALUE]",
                    "Follow the mean of what is recorded under a name, or the chance of one value",
                    "Follow a record", "name, or name=value"}
                 .excluding("at seen choice line player"),
             long_run_option().excluding("target utility at seen choice line approximate"),
             player_option("Whose value to compare (default: 0)"),
             position_options(),
             report_options()},
        .run = run_sweep,
        .label = "Sweep",
        .suits = Command::Suits::parameters,
        .leading = "over",
        .is_shareable = true};
}

}  // namespace oddsmith
