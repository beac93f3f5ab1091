#include "study/strategies/folding.hpp"

#include <gtest/gtest.h>

#include "number/random.hpp"

namespace oddsmith {
namespace {

PositionTable random_table(RandomStream random) {
    PositionTable table{.most_options = 3, .variables = {"a", "b", "c"}};
    const std::uint64_t noise = random.next() % 4;
    for (std::int64_t cell = 0; cell < 125; ++cell) {
        if (cell > 0 && random.next() % 3 == 0) continue;
        const std::int64_t a = cell / 25;
        const std::int64_t b = cell / 5 % 5;
        const std::int64_t move = random.next() % 16 < noise ? cell % 7 : std::max(a / 2, b);
        table.positions.push_back(
            {.first_value = table.values.size(), .move = Value::integer(move), .is_reached = true});
        table.values.insert(table.values.end(),
                            {Value::integer(a), Value::integer(b), Value::integer(cell % 5)});
    }
    return table;
}

// The moves of all the rules that cover a position.
std::vector<std::int64_t> moves_at(const FoldedChoice& folded, Values variables) {
    const auto value_of = [&](const std::string& name) {
        return variables[name[0] - 'a'].as_integer();
    };
    std::vector<std::int64_t> moves;
    for (const Rule& rule : folded.rules) {
        bool covers = true;
        for (std::size_t i = 0; i < rule.conditions.size(); ++i) {
            const Condition& condition = rule.conditions[i];
            const std::int64_t value = value_of(folded.variables[i]);
            covers = covers && (condition.is_any || (std::stoi(condition.low) <= value &&
                                                     value <= std::stoi(condition.high)));
        }
        if (covers)
            moves.push_back(rule.move[0] >= 'a' ? value_of(rule.move) : std::stoi(rule.move));
    }
    return moves;
}

TEST(Folding, EachPositionHasOneRuleAndItGivesTheRightMove) {
    for (std::uint64_t trial = 0; trial < 200; ++trial) {
        const PositionTable table = random_table(RandomStream(1, trial));
        const FoldedChoice folded = fold_positions(table, Coverage::any_play, {});
        EXPECT_LT(folded.rules.size(), table.positions.size());
        for (const Position& position : table.positions)
            ASSERT_EQ(moves_at(folded, table.variables_at(position)),
                      std::vector{position.move.as_integer()})
                << trial;
    }
}

}  // namespace
}  // namespace oddsmith
