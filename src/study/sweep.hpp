// How does the answer move with a parameter?
#pragma once

#include "study/advice/advice.hpp"
#include "study/combinations.hpp"
#include "study/formulas/guessing.hpp"

namespace oddsmith {

struct SweepQuestion {
    std::vector<Setting> over;  // one or two; or none, to find one break-even point
    std::optional<std::string> level;
    std::optional<PositionQuery> query;  // the values are then those of this position

    // For each row, search these values of one more parameter for where the best move changes or,
    // if there is a level, where the value crosses it.
    std::optional<Setting> break_even;

    bool refines_peak = false;
    std::optional<std::string> record;  // NAME for its mean, or NAME=VALUE for a chance
    std::size_t player = 0;             // whose value is compared
};

struct SweepRow {
    Settings settings;
    std::vector<Quantity> value;
    std::optional<Literal> move;         // the best, if a position was asked about
    bool may_have_other_values = false;  // in other equilibria
    bool is_learnt = false;
    std::string failure;  // why it has no value
    std::string note;     // on what its position left out
    std::string warning;
};

// Between two settings that differ in the last parameter.
struct Crossing {
    SweepRow before;
    SweepRow after;
    bool is_proved = true;  // that they lie on different sides
};

inline auto fields_of(SweepRow& reading) {
    auto& [settings, value, move, may_have_other_values, is_learnt, failure, note, warning] =
        reading;
    return std::tie(settings, value, move, may_have_other_values, is_learnt, failure, note,
                    warning);
}

inline auto fields_of(Crossing& crossing) {
    auto& [before, after, is_proved] = crossing;
    return std::tie(before, after, is_proved);
}

struct SweepResult {
    Subject subject;
    Combinations combinations;
    std::size_t player = 0;
    std::optional<Rational> level;
    std::vector<SweepRow> rows;
    std::vector<Crossing> crossings;
    std::vector<std::size_t> greatest;  // the rows that are, or may be; likewise the least
    std::vector<std::size_t> least;
    std::optional<SweepRow> peak;  // a better setting between the rows

    bool was_stopped = false;  // before the crossings or the peak were narrowed down

    std::optional<Guess> guess;

    std::optional<Axis> searched;
    std::vector<std::optional<Crossing>> break_evens;  // one for each row
};

SweepResult sweep(const Question& question, const SweepQuestion& asked, const Resources& resources);

}  // namespace oddsmith
