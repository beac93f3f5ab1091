#include "study/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "number/amounts.hpp"
#include "study/apparent_order.hpp"
#include "study/continuum/reals.hpp"
#include "study/long_run.hpp"
#include "study/risk/risk.hpp"
#include "study/solving.hpp"
#include "study/strategies/sights.hpp"
#include "support/farm.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// A parameter with fractions among its values is narrowed to about so many parts of its range.
constexpr int finest_division = 1'000'000;

constexpr std::size_t readings_in_a_search = 30;

// The number with the fewest decimals in the middle half of a stretch; none if it is too short.
std::optional<Rational> between(const Rational& a, const Rational& b, const Rational& finest) {
    const Rational width = abs(b - a);
    if (width <= finest) return std::nullopt;
    Rational step = finest;
    while (step * 20 <= width) step *= 10;
    const Rational middle = round_half_even((a + b) / 2 / step) * step;
    return middle == a || middle == b ? std::nullopt : std::optional(middle);
}

// 1 for whole numbers, and otherwise a power of ten.
Rational finest_step(const Axis& axis) {
    if (std::ranges::all_of(axis.values,
                            [](const Literal& each) { return is_whole(*each.number); }))
        return 1;
    const auto [low, high] = std::ranges::minmax(axis.values, {}, &Literal::number);
    Rational step = 1;
    while (low.number != high.number && step * finest_division > 10 * (*high.number - *low.number))
        step /= 10;
    return step;
}

// A mix is named by its moves, so that it changes only where they do.
Literal move_among(std::vector<MoveValue> moves) {
    Literal best = moves[0].move;
    std::erase_if(moves, [](const MoveValue& move) {
        return !move.probability ||
               move.probability->approx < (move.probability->exact ? 1e-300 : 1e-4);
    });
    if (moves.size() < 2) return best;
    std::ranges::sort(moves, {}, &MoveValue::option);
    std::vector<std::string> names;
    for (const MoveValue& move : moves) names.push_back(move.move.text);
    best = literal_of_text("a mix of " + list_in_words(names));
    best.written = best.text;
    return best;
}

std::string note_on_position(const AdviseResult& advice) {
    std::vector<std::string> sentences = advice.left_out;
    if (!advice.assumed.empty())
        sentences.push_back("The position leaves out " + list_in_words(advice.assumed) +
                            ", so its likeliest reading is taken.");
    return joined(sentences, " ");
}

// The name, and the value if there is one.
std::pair<std::string, std::optional<std::string>> parts_of_record(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) return {trimmed(text), std::nullopt};
    return {trimmed(text.substr(0, equals)), trimmed(text.substr(equals + 1))};
}

std::string record_in_words(const std::string& text, bool is_long_run) {
    const auto [name, value] = parts_of_record(text);
    if (!value) return (is_long_run ? "Long-run mean of " : "Mean of ") + name;
    return fmt::format("{} {} is {}", is_long_run ? "Share of rounds in which" : "Chance that",
                       name, *value);
}

Quantity recorded_value(const std::string& text, Question question, ResourceMonitor& monitor) {
    question.method.learning.is_allowed = false;
    std::unique_ptr<Solved> solved;
    const std::vector<Record> records =
        question.is_long_run
            ? find_long_run(question, monitor, solved).shares
            : records_of(*solve_for_distribution(question, 0, monitor), question, monitor);
    const auto [name, value] = parts_of_record(text);
    const auto record = std::ranges::find(records, name, &Record::name);
    if (record == records.end()) {
        std::vector<std::string> names;
        for (const Record& each : records) names.push_back(each.name);
        throw InputError(fmt::format("nothing is recorded as '{}'", name),
                         names.empty() ? "call record(name, value) in the rules"
                                       : suggest_among(name, names, "names"));
    }
    if (!value && !record->mean)
        throw InputError(
            fmt::format("no mean was found for '{}'", name),
            fmt::format("follow the chance of one value, as in {}={}", name,
                        record->odds.empty() ? "1" : shortened(record->odds[0].first.text, 40)));
    if (!value)
        return record->tail.exact == 0
                   ? *record->mean
                   : Quantity::give_or_take(
                         record->mean->approx,
                         record->tail.bounds.high *
                             (std::fabs(record->mean->approx) + 100 * record->deviation->approx));
    for (const auto& [own, probability] : record->odds)
        if (own.is_number() ? own.number == amount_in(*value)
                            : tokens_of(own.text) == tokens_of(*value))
            return probability;
    return record->tail.exact == 0 ? Quantity::exactly(0)
                                   : Quantity::within({0, record->tail.bounds.high});
}

class Sweeper {
public:
    Sweeper(const Question& question, const SweepQuestion& asked, ResourceMonitor& monitor)
        : question_(question), asked_(asked), monitor_(monitor), query_(asked.query) {
        if (asked.over.size() > 2 || (asked.over.empty() && !asked.break_even))
            throw InputError("sweep takes one or two parameters",
                             "give each as " OPTION("over") " NAME=VALUES, as in " OPTION("over") " "
"\"n=range(1, 11)\"");
        std::vector<Setting> all = asked.over;
        if (asked.break_even) all.push_back(*asked.break_even);
        for (std::size_t i = 0; i < all.size(); ++i)
            if (std::ranges::count(all, all[i].name, &Setting::name) > 1)
                throw InputError(
                    fmt::format("the parameter '{}' is given more than once", all[i].name));
        over_reals(question, monitor, [&](const Question& own) {
            result_ = {.subject = subject_of(own, objective_of(own, monitor),
                                             *compile_rules(own, monitor)),
                       .player = asked.player};
            check_gives_number(result_.subject.traits);
            result_.combinations = Combinations(own, result_.subject, asked.over, monitor);
            if (asked.break_even)
                result_.searched =
                    Combinations(own, result_.subject, {*asked.break_even}, monitor).axes[0];
        });
        if (asked.record)
            result_.subject.recorded = record_in_words(*asked.record, question.is_long_run);
        if (asked.level) result_.level = number_in(OPTION("level"), *asked.level, monitor);
        if (asked.break_even && !asked.level && !query_) query_.emplace();
    }

    SweepResult run() {
        const Combinations& all = result_.combinations;
        monitor_.begin_stage("sweeping", "settings");
        std::vector<Row> rows =
            farm_out(monitor_, workers_, all.size(), [&](unsigned /*worker*/, std::size_t row) {
                Row found = try_row(row);
                monitor_.advance(1);
                return found;
            });
        for (auto& [reading, crossing] : rows) {
            result_.rows.push_back(std::move(reading));
            if (result_.searched) result_.break_evens.push_back(std::move(crossing));
        }
        // With nothing to show, the error itself is the answer.
        if (std::ranges::all_of(result_.rows,
                                [](const SweepRow& row) { return !row.failure.empty(); })) {
            if (first_error_) std::rethrow_exception(first_error_);
            result_.rows[0] = read_row(0).first;
        }
        result_.subject.is_learnt = std::ranges::any_of(result_.rows, &SweepRow::is_learnt);
        if (result_.searched) return result_;
        result_.greatest = extremes(1);
        result_.least = extremes(-1);
        result_.was_stopped = !monitor_.keeping_work([&] {
            if (result_.level || query_) find_crossings();
            if (asked_.refines_peak) refine_peak();
            guess_at_formula();
        });
        return result_;
    }

private:
    using Row = std::pair<SweepRow, std::optional<Crossing>>;

    ResourceMonitor part_among(std::size_t tasks) const {
        return {monitor_, std::max<unsigned>(1, static_cast<unsigned>(monitor_.threads() / tasks))};
    }

    Row read_row(std::size_t row) const {
        const Combinations& all = result_.combinations;
        ResourceMonitor part = part_among(all.size());
        return result_.searched ? break_even(row, part)
                                : Row(read(all[row], part, all.size() - row), {});
    }

    Row try_row(std::size_t row) try { return read_row(row); } catch (const InternalError&) {
        throw;
    } catch (const Error& error) {
        const bool is_interrupted = dynamic_cast<const Cancelled*>(&error) != nullptr;
        if (is_interrupted) monitor_.keeping_work([] { throw Cancelled(); });
        if (row == 0) first_error_ = std::current_exception();
        SweepRow failed{.settings = result_.combinations[row],
                        .value = std::vector<Quantity>(result_.player + 1),
                        .failure = error.what()};
        if (error.location) failed.failure += fmt::format(" (line {})", error.location->line);
        if (query_) failed.move = literal_of_text("");
        return {failed, std::nullopt};
    }

    // `rows_left` counts this one. Each that has to be learnt takes its share of the time.
    SweepRow read(const Settings& settings, ResourceMonitor& monitor,
                  std::size_t rows_left = readings_in_a_search) const {
        return blaming(settings, [&] {
            Question question = with_settings(question_, settings);
            LearningOptions& learning = question.method.learning;
            learning.is_allowed = true;
            learning.share_of_time =
                1 / std::ceil(static_cast<double>(rows_left + monitor_.threads() - 1) /
                              monitor_.threads());
            learning.share_of_work =
                std::max(0.05, 1 / static_cast<double>(result_.combinations.size()));
            SweepRow reading{settings};
            if (asked_.record) {
                reading.value.assign(result_.player + 1,
                                     recorded_value(*asked_.record, question, monitor));
            } else if (query_) {
                const AdviseResult advice = advise(question, *query_, monitor);
                const std::vector<MoveValue>& moves = advice.moves;
                const MoveValue& best = moves[0];
                reading = {settings, best.values.empty() ? std::vector{best.value} : best.values,
                           move_among(moves)};
                reading.is_learnt = best.status == MoveStatus::favoured;
                reading.note = note_on_position(advice);
                reading.warning = joined(advice.warnings, "; ");
            } else {
                question.method.needs_strategy = false;
                std::unique_ptr<Solved> last;
                const SolveResult solved = solve(question, monitor, last);
                reading.value = solved.value;
                reading.is_learnt = solved.subject.is_learnt;
                reading.may_have_other_values = solved.basis == Basis::equilibrium ||
                                                solved.ties.positions > 0 ||
                                                (solved.basis == Basis::backward_induction &&
                                                 solved.subject.traits.has_simultaneous_moves);
            }
            if (result_.player >= reading.value.size())
                throw InputError(fmt::format("there is no payoff for player {}", result_.player));
            return reading;
        });
    }

    const Quantity& value_of(const SweepRow& reading) const {
        return reading.value[result_.player];
    }

    int against_level(const SweepRow& reading) const {
        return apparent_order(value_of(reading), Quantity::exactly(*result_.level));
    }

    bool has_proved_side(const SweepRow& reading) const {
        return value_of(reading).guarantee < Guarantee::estimate &&
               order_of(value_of(reading), Quantity::exactly(*result_.level)).has_value();
    }

    // A value that falls to the level and stays there, as a fair price does, has crossed it too.
    bool on_one_side(const SweepRow& a, const SweepRow& b, bool is_floor) const {
        if (!result_.level) return a.move->written == b.move->written;
        const int least = is_floor ? 1 : 0;
        return (against_level(a) >= least) == (against_level(b) >= least);
    }

    bool is_below(const SweepRow& reading) const {
        return result_.level && against_level(reading) < 0;
    }

    Crossing crossing(SweepRow before, SweepRow after) const {
        const bool is_proved = result_.level ? has_proved_side(before) && has_proved_side(after)
                                             : !before.is_learnt && !after.is_learnt &&
                                                   !value_of(before).has_likely_error();
        return {std::move(before), std::move(after), is_proved};
    }

    // Absent if the game cannot take a value between those given.
    std::optional<SweepRow> read_between(const SweepRow& a, const SweepRow& b, const Axis& axis,
                                         ResourceMonitor& monitor) const {
        // Estimates so close together would differ by luck alone.
        if (!axis.is_numeric() || !b.failure.empty() ||
            value_of(a).guarantee == Guarantee::estimate ||
            value_of(b).guarantee == Guarantee::estimate)
            return std::nullopt;
        const std::optional<Rational> middle = between(
            *a.settings.back().second.number, *b.settings.back().second.number, finest_step(axis));
        if (!middle) return std::nullopt;
        Settings settings = a.settings;
        settings.back().second = literal_of(*middle);
        try {
            return read(settings, monitor);
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    Crossing narrowed(SweepRow before, SweepRow after, const Axis& axis,
                      ResourceMonitor& monitor) const {
        const bool is_floor = !is_below(before) && !is_below(after);
        while (std::optional<SweepRow> middle = read_between(before, after, axis, monitor))
            (on_one_side(before, *middle, is_floor) ? before : after) = std::move(*middle);
        return crossing(std::move(before), std::move(after));
    }

    void find_crossings() {
        const std::vector<SweepRow>& rows = result_.rows;
        const Axis& axis = result_.combinations.axes.back();
        std::vector<Crossing>& found = result_.crossings;
        const bool is_floor = !is_below(rows[result_.least[0]]);
        for (std::size_t row = 1; row < rows.size(); ++row)
            if (row % axis.values.size() != 0 && rows[row - 1].failure.empty() &&
                rows[row].failure.empty() && !on_one_side(rows[row - 1], rows[row], is_floor))
                found.push_back(crossing(rows[row - 1], rows[row]));
        monitor_.begin_stage("narrowing", "crossings");
        workers_.share(found.size(), [&](unsigned /*worker*/, std::size_t i) {
            ResourceMonitor part = part_among(found.size());
            found[i] = narrowed(found[i].before, found[i].after, axis, part);
            monitor_.advance(1);
        });
    }

    Row break_even(std::size_t row, ResourceMonitor& monitor) const {
        const Axis& axis = *result_.searched;
        const auto read_at = [&](std::size_t position) {
            Settings settings = result_.combinations[row];
            settings.emplace_back(axis.name, axis.values[position]);
            return read(settings, monitor);
        };
        std::size_t low = 0;
        std::size_t high = axis.values.size() - 1;
        SweepRow before = read_at(low);
        SweepRow after = read_at(high);
        const bool is_floor = !is_below(before) && !is_below(after);
        const bool changes = !on_one_side(before, after, is_floor);
        while (changes && high - low > 1) {
            const std::size_t position = (low + high) / 2;
            SweepRow middle = read_at(position);
            const bool is_before = on_one_side(before, middle, is_floor);
            (is_before ? low : high) = position;
            (is_before ? before : after) = std::move(middle);
        }
        const std::optional<Crossing> found =
            changes ? std::optional(narrowed(before, after, axis, monitor)) : std::nullopt;
        SweepRow reading = found ? found->before : before;
        reading.settings.pop_back();
        return {reading, found};
    }

    std::vector<std::size_t> extremes(int sign) const {
        const std::vector<SweepRow>& rows = result_.rows;
        const auto beats = [&](const SweepRow& a, const SweepRow& b) {
            return apparent_order(value_of(a), value_of(b)) * sign > 0;
        };
        const SweepRow* leader = &*std::ranges::find(rows, "", &SweepRow::failure);
        for (const SweepRow& row : rows)
            if (beats(row, *leader)) leader = &row;
        std::vector<std::size_t> found;
        for (std::size_t row = 0; row < rows.size(); ++row)
            if (rows[row].failure.empty() && !beats(*leader, rows[row])) found.push_back(row);
        if (value_of(*leader).guarantee == Guarantee::estimate)
            std::ranges::stable_sort(found, std::greater(), [&](std::size_t row) {
                return sign * value_of(rows[row]).approx;
            });
        return found;
    }

    void guess_at_formula() {
        std::map<Integer, Rational> values;
        for (const SweepRow& row : result_.rows) {
            const Literal& place = row.settings[0].second;
            if (row.settings.size() > 1 || !place.is_number() || !is_whole(*place.number) ||
                (row.failure.empty() && !value_of(row).exact))
                return;
            if (row.failure.empty()) values[place.number->get_num()] = *value_of(row).exact;
        }
        result_.guess = guess_formula(values, result_.combinations.axes[0].name, monitor_);
    }

    // Closes in from the best row's neighbours, along the last parameter.
    void refine_peak() {
        const int sign = question_.minimize ? -1 : 1;
        const Axis& axis = result_.combinations.axes.back();
        const std::size_t row = (question_.minimize ? result_.least : result_.greatest)[0];
        const std::size_t position = row % axis.values.size();
        SweepRow best = result_.rows[row];
        std::array sides{result_.rows[position > 0 ? row - 1 : row],
                         result_.rows[position + 1 < axis.values.size() ? row + 1 : row]};
        ResourceMonitor part(monitor_, monitor_.threads());
        for (bool moved = true; std::exchange(moved, false);) {
            for (std::size_t side = 0; side < 2; ++side) {
                std::optional<SweepRow> middle = read_between(best, sides[side], axis, part);
                if (!middle) continue;
                moved = true;
                if (apparent_order(value_of(*middle), value_of(best)) * sign > 0) {
                    sides[1 - side] = std::exchange(best, *middle);
                    result_.peak = best;
                } else {
                    sides[side] = std::move(*middle);
                }
            }
        }
    }

    const Question& question_;
    const SweepQuestion& asked_;
    ResourceMonitor& monitor_;
    Workers workers_{monitor_.threads()};
    std::optional<PositionQuery> query_;
    SweepResult result_;
    std::exception_ptr first_error_;
};

}  // namespace

SweepResult sweep(const Question& question, const SweepQuestion& asked,
                  const Resources& resources) {
    ResourceMonitor monitor(resources);
    return Sweeper(question, asked, monitor).run();
}

}  // namespace oddsmith
