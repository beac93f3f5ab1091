// Lays a chart out as grids, and writes it as a strategy's method. Neighbouring rows are joined
// wherever one move does as well in both.
#pragma once

#include "study/charts/strategy_chart.hpp"

namespace oddsmith {

// A cell's move in the rules language: each part is played if it is on offer, or with its chance.
struct CellMove {
    std::vector<std::string> actions;
    std::vector<Rational> chances;  // empty unless it mixes

    friend bool operator==(const CellMove&, const CellMove&) = default;
};

struct ChartLayout {
    struct Grid {
        std::string where;  // as in "soft" or "turn <= 3"
        std::vector<std::string> rows;
        std::vector<std::string> columns;
        std::vector<std::vector<std::uint32_t>>
            cells;  // into `moves`; `nothing` where no position lies
    };
    struct Entry {
        std::vector<std::string> values;  // of the expressions
        std::uint32_t move;
    };

    std::vector<std::string> by;
    std::string down;  // empty with fewer than two expressions
    std::string across;
    std::vector<Grid> grids;
    std::vector<CellMove> moves;
    std::vector<Entry> entries;  // one for each cell
    std::string method;
    std::string options;  // what the moves and the method call the options

    // About how many it takes in a terminal, where grids stand side by side.
    std::size_t lines() const;
    // Whether its moves are few, or are numbers, so that it needs no long key.
    bool is_plain() const;
};

// A cell may be given another move that loses no more by `loss`, if there is one. With
// `keeps_order`, the earlier of the two largest axes goes down. Absent if the grids would hold more
// than `most_cells`.
std::optional<ChartLayout> lay_out(StrategyChart& chart, const WeightedLoss& loss, bool keeps_order,
                                   std::size_t most_cells);

}  // namespace oddsmith
