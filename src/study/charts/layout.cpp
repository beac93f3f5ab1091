#include "study/charts/layout.hpp"

#include <fmt/format.h>

#include <map>

#include "rules/runtime/printing.hpp"
#include "study/decision_lists/writing.hpp"
#include "study/expression_text.hpp"
#include "support/indices.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t most_columns_kept_apart = 14;
constexpr std::size_t most_moves_swapped_in = 8;
constexpr std::size_t terminal_width = 98;

using Levels = std::vector<std::uint32_t>;
using Moves = std::vector<std::uint32_t>;  // that would do, in order of preference
using Slab = std::map<Levels, Moves>;      // by the levels on some axes

// Neighbouring levels of one axis that are played alike.
struct Band {
    Levels levels;
    Slab rest;
};

bool join(Slab& into, const Slab& other) {
    Slab joined = other;
    for (auto& [levels, moves] : joined) {
        const auto own = into.find(levels);
        if (own == into.end()) continue;
        std::erase_if(
            moves, [&](std::uint32_t move) { return std::ranges::count(own->second, move) == 0; });
        if (moves.empty()) return false;
    }
    joined.merge(into);
    into = std::move(joined);
    return true;
}

std::vector<Band> bands_of(const Slab& slab, std::size_t axis, bool joins = true) {
    std::map<std::uint32_t, Slab> slices;
    for (const auto& [levels, moves] : slab) {
        Levels rest = levels;
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(axis));
        slices[levels[axis]][rest] = moves;
    }
    std::vector<Band> bands;
    for (auto& [level, slice] : slices) {
        if (bands.empty() || !joins || !join(bands.back().rest, slice))
            bands.push_back({{}, std::move(slice)});
        bands.back().levels.push_back(level);
    }
    return bands;
}

std::string level_text(const Feature& feature, std::uint32_t level) {
    if (feature.type == Feature::Type::label) return plain(feature.labels[level]);
    if (feature.type == Feature::Type::truth) return feature.numbers[level] != 0 ? "True" : "False";
    const double number = feature.numbers[level] + 0.0;
    return number == std::floor(number) ? fmt::format("{}", number) : fmt::format("{:.6g}", number);
}

std::string band_text(const Feature& feature, const Levels& levels) {
    if (levels.size() == 1) return level_text(feature, levels[0]);
    if (feature.type == Feature::Type::number)
        return level_text(feature, levels[0]) + ".." + level_text(feature, levels.back());
    if (levels.size() == feature.numbers.size()) return "any";
    std::vector<std::string> texts;
    for (const std::uint32_t level : levels) texts.push_back(level_text(feature, level));
    return joined(texts, " | ");
}

// It need only tell the band from those after it.
std::string band_condition(const Feature& feature, const Levels& levels) {
    if (feature.type != Feature::Type::label) return condition_for({0, 0, levels.back()}, feature);
    std::vector<std::string> texts;
    for (const std::uint32_t level : levels) texts.push_back(written(feature.labels[level]));
    return as_operand(feature.text) +
           (texts.size() == 1 ? " == " + texts[0] : " in (" + joined(texts, ", ") + ")");
}

CellMove cell_move(const RuleList& rules, const Topic& topic) {
    CellMove move;
    Rational left = 1;
    for (const DecisionRule& rule : rules) {
        move.actions.push_back(action_of(rule.play, topic));
        if (rules[0].out_of == 1) continue;
        left -= move.chances.emplace_back(left * rule.times / rule.out_of);
    }
    return move;
}

class Layouter {
public:
    Layouter(StrategyChart& chart, bool keeps_order)
        : chart_(chart), topic_(*chart.topic), order_(indices(chart.axes.size())) {
        std::vector<std::size_t> sizes;
        for (std::size_t axis = 0; axis < order_.size(); ++axis) {
            std::set<std::uint32_t> levels;
            for (const StrategyChart::Cell& cell : chart.cells) levels.insert(cell.levels[axis]);
            sizes.push_back(levels.size());
        }
        std::ranges::stable_sort(order_, {}, [&](std::size_t axis) { return sizes[axis]; });
        if (order_.size() < 2) return;
        // What was known first, such as the dealer's card, goes across unless it is long.
        std::size_t& down = order_[order_.size() - 2];
        std::size_t& across = order_.back();
        if (sizes[across] > std::max(sizes[down], most_columns_kept_apart) || across > down)
            std::swap(down, across);
        if (keeps_order && down > across && sizes[down] <= 2 * most_columns_kept_apart)
            std::swap(down, across);
    }

    std::optional<ChartLayout> run(const WeightedLoss& loss, std::size_t most_cells) {
        cells_left_ = most_cells;
        layout_.options = topic_.options;
        for (const std::uint32_t axis : chart_.axes)
            layout_.by.push_back(topic_.features[axis].text);
        if (!order_.empty()) layout_.across = feature_at(order_.size() - 1).text;
        if (order_.size() > 1) layout_.down = feature_at(order_.size() - 2).text;
        const Slab all = moves_that_do(loss);
        std::vector<std::string> body{"return " + topic_.options + "[0]"};
        if (!all.empty()) body = lay_out_from(all, 0, {}, indices(chart_.cells.size()));
        if (cells_left_ == 0) return std::nullopt;
        std::vector<std::string> variables;
        for (const std::uint32_t axis : chart_.axes)
            std::ranges::copy(topic_.features[axis].variables, std::back_inserter(variables));
        layout_.method = method_with(topic_, variables, body);
        std::ranges::sort(chart_.cells, {}, &StrategyChart::Cell::levels);
        for (std::uint32_t number = 0; number < chart_.cells.size(); ++number) {
            const StrategyChart::Cell& cell = chart_.cells[number];
            for (const std::uint32_t position : cell.positions) chart_.cell_of[position] = number;
            ChartLayout::Entry& entry =
                layout_.entries.emplace_back(ChartLayout::Entry{{}, shown(number_of(cell.move))});
            for (std::size_t axis = 0; axis < order_.size(); ++axis)
                entry.values.push_back(
                    level_text(topic_.features[chart_.axes[axis]], cell.levels[axis]));
        }
        return std::move(layout_);
    }

private:
    using Statements = std::vector<std::string>;
    using Cells = std::vector<std::size_t>;

    const Feature& feature_at(std::size_t depth) const {
        return topic_.features[chart_.axes[order_[depth]]];
    }

    std::uint32_t number_of(const RuleList& move) {
        const auto known = std::ranges::find(moves_, move);
        if (known != moves_.end()) return static_cast<std::uint32_t>(known - moves_.begin());
        moves_.push_back(move);
        return static_cast<std::uint32_t>(moves_.size() - 1);
    }

    std::uint32_t shown(std::uint32_t move) {
        const auto [entry, is_new] = shown_.try_emplace(move, layout_.moves.size());
        if (is_new) layout_.moves.push_back(cell_move(moves_[move], topic_));
        return entry->second;
    }

    Slab moves_that_do(const WeightedLoss& loss) {
        std::vector<std::size_t> counts;
        for (const StrategyChart::Cell& cell : chart_.cells) {
            const std::uint32_t move = number_of(cell.move);
            counts.resize(moves_.size());
            ++counts[move];
        }
        for (const Play::Way way : {Play::Way::lowest, Play::Way::highest})
            if (topic_.is_numeric && topic_.option_sets.size() > 1)
                number_of({{.play = {.way = way}}});
        counts.resize(moves_.size());
        Cells common = indices(moves_.size());
        std::ranges::stable_sort(common, std::greater(), [&](std::size_t move) {
            return std::pair(moves_[move][0].play.way != Play::Way::named && topic_.is_numeric &&
                                 counts.size() > most_moves_swapped_in,
                             counts[move]);
        });
        common.resize(loss ? std::min(common.size(), most_moves_swapped_in) : 0);
        Slab slab;
        for (const StrategyChart::Cell& cell : chart_.cells) {
            Levels levels;
            for (const std::size_t axis : order_) levels.push_back(cell.levels[axis]);
            Moves& moves = slab[levels];
            const double own = loss ? chart_.loss_in(cell, cell.move, loss) : 0;
            for (const std::size_t other : common)
                if (chart_.suits(cell, moves_[other]) &&
                    chart_.loss_in(cell, moves_[other], loss) <= own)
                    moves.push_back(static_cast<std::uint32_t>(other));
            if (std::ranges::count(moves, number_of(cell.move)) == 0)
                moves.push_back(number_of(cell.move));
        }
        return slab;
    }

    Cells within(Cells cells, std::size_t depth, const Levels& levels) const {
        std::erase_if(cells, [&](std::size_t cell) {
            return !std::ranges::binary_search(levels, chart_.cells[cell].levels[order_[depth]]);
        });
        return cells;
    }

    // Adds the code for one band of an axis.
    void add_branch(Statements& body, std::size_t depth, const Levels& levels, bool is_last,
                    const Statements& inner) const {
        if (!is_last) body.push_back("if " + band_condition(feature_at(depth), levels) + ":");
        for (const std::string& statement : inner)
            body.push_back((is_last ? "" : "    ") + statement);
    }

    Statements lay_out_from(const Slab& slab, std::size_t depth,
                            const std::vector<std::string>& where, const Cells& cells) {
        if (depth + 2 >= order_.size()) return add_grid(slab, depth, joined(where, ", "), cells);
        Statements body;
        const std::vector<Band> bands = bands_of(slab, 0);
        const Feature& feature = feature_at(depth);
        for (const Band& band : bands) {
            std::vector<std::string> here = where;
            if (bands.size() > 1)
                here.push_back(feature.type == Feature::Type::truth
                                   ? condition_for({0, band.levels[0], band.levels[0]}, feature)
                                   : feature.text + " " + band_text(feature, band.levels));
            add_branch(body, depth, band.levels, &band == &bands.back(),
                       lay_out_from(band.rest, depth + 1, here, within(cells, depth, band.levels)));
        }
        return body;
    }

    Statements add_grid(const Slab& slab, std::size_t depth, const std::string& where,
                        const Cells& cells) {
        // With fewer than two axes, those that are missing have one level.
        Slab flat;
        for (const auto& [levels, moves] : slab)
            flat[{levels.size() == 2 ? levels[0] : 0, levels.empty() ? 0 : levels.back()}] = moves;
        const std::vector<Band> rows = bands_of(flat, 0);
        flat.clear();
        for (std::uint32_t row = 0; row < rows.size(); ++row)
            for (const auto& [levels, moves] : rows[row].rest) flat[{row, levels[0]}] = moves;
        std::vector<Band> columns = bands_of(flat, 1, false);
        if (columns.size() > most_columns_kept_apart || order_.size() < 2)
            columns = bands_of(flat, 1);
        cells_left_ -= std::min(cells_left_, rows.size() * columns.size());
        if (cells_left_ == 0) return {};

        const std::size_t last = order_.size() - 1;
        ChartLayout::Grid& grid = layout_.grids.emplace_back(ChartLayout::Grid{where});
        for (const Band& column : columns)
            grid.columns.push_back(order_.empty() ? ""
                                                  : band_text(feature_at(last), column.levels));
        Statements body;
        for (std::uint32_t row = 0; row < rows.size(); ++row) {
            grid.rows.push_back(order_.size() < 2 ? ""
                                                  : band_text(feature_at(depth), rows[row].levels));
            const Cells in_row = order_.size() < 2 ? cells : within(cells, depth, rows[row].levels);
            std::vector<std::pair<std::uint32_t, Levels>> runs;
            std::vector<std::uint32_t>& line = grid.cells.emplace_back();
            for (const Band& column : columns) {
                const auto found = column.rest.find({row});
                line.push_back(found == column.rest.end() ? nothing : shown(found->second[0]));
                if (found == column.rest.end()) continue;
                if (runs.empty() || runs.back().first != found->second[0])
                    runs.push_back({found->second[0], {}});
                std::ranges::copy(column.levels, std::back_inserter(runs.back().second));
            }
            Statements inner;
            for (const auto& [move, levels] : runs) {
                for (const std::size_t cell :
                     order_.empty() ? in_row : within(in_row, last, levels))
                    chart_.cells[cell].move = moves_[move];
                const auto [code, is_new] = code_.try_emplace(move);
                if (is_new) code->second = statements_for(moves_[move], topic_);
                add_branch(inner, last, levels, &levels == &runs.back().second, code->second);
            }
            add_branch(body, depth, rows[row].levels, row + 1 == rows.size(), inner);
        }
        return body;
    }

    StrategyChart& chart_;
    const Topic& topic_;
    std::vector<std::size_t> order_;  // of the axes: those of the grids, then down, then across
    std::vector<RuleList> moves_;
    std::map<std::uint32_t, std::uint32_t> shown_;
    std::map<std::uint32_t, Statements> code_;
    std::size_t cells_left_ = 0;
    ChartLayout layout_;
};

}  // namespace

bool ChartLayout::is_plain() const {
    constexpr std::ptrdiff_t most_explained = 7;
    return std::ranges::count_if(moves,
                                 [](const CellMove& move) {
                                     return move.actions.size() > 1 ||
                                            move.actions[0].find_first_not_of("-0123456789.") !=
                                                std::string::npos;
                                 }) <= most_explained &&
           std::ranges::none_of(moves, [&](const CellMove& move) {
               return move.actions.size() > 2 || move.actions.back() == options + "[0]";
           });
}

std::size_t ChartLayout::lines() const {
    std::size_t mark = 2;
    for (const CellMove& move : moves) {
        const std::size_t size = move.actions[0].size();
        mark = std::max(mark, move.actions.size() + (move.chances.empty() ? 0 : 3) +
                                  (move.actions[0][0] != '"' && size <= 5 ? size - 1 : 1));
    }
    std::size_t done = 1 + moves.size() / 6;
    std::size_t tallest = 0;
    std::size_t used = 0;
    for (const Grid& grid : grids) {
        std::size_t labels = down.size();
        for (const std::string& row : grid.rows) labels = std::max(labels, row.size());
        std::size_t width = labels + 4;
        for (const std::string& column : grid.columns) width += 1 + std::max(mark, column.size());
        width = std::max(width, grid.where.size() + 12);
        if (used + width > terminal_width) {
            done += std::exchange(tallest, 0);
            used = 0;
        }
        used += width;
        tallest = std::max(tallest, (grid.rows.size() + 3) * (1 + width / (terminal_width + 4)));
    }
    return done + tallest;
}

std::optional<ChartLayout> lay_out(StrategyChart& chart, const WeightedLoss& loss, bool keeps_order,
                                   std::size_t most_cells) {
    return Layouter(chart, keeps_order).run(loss, most_cells);
}

}  // namespace oddsmith
