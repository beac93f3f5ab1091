#include "study/strategies/folding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_map>

#include "rules/runtime/comparing.hpp"
#include "rules/runtime/printing.hpp"
#include "rules/runtime/summaries.hpp"

namespace oddsmith {
namespace {

using Row = std::uint32_t;
using Order = std::vector<std::size_t>;  // of columns

constexpr std::size_t longest_list_split = 4;
constexpr std::size_t most_rows_tried = 400'000;  // over all the orders
constexpr std::size_t most_unfolded = 200;

struct Column {
    std::string name;
    std::vector<Value> values;         // distinct and sorted
    std::vector<std::uint32_t> ranks;  // of each row's value
    bool is_numeric = true;

    Value at(Row row) const { return values[ranks[row]]; }
};

// The ways to name a move that hold for every row in some set.
struct Label {
    static constexpr unsigned first_column_bit = 2;  // after "lowest" and "highest"

    Value literal = Value::unset();
    std::uint64_t symbols = 0;

    bool exists() const { return !literal.is_unset() || symbols != 0; }
    Label operator&(const Label& other) const {
        return {literal == other.literal ? literal : Value::unset(), symbols & other.symbols};
    }
};

struct RankRange {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    bool is_any = true;
};

struct Leaf {
    std::vector<RankRange> rank_ranges;
    Label label;
    Rule counts;
};

bool comes_before(Value a, Value b) {
    const int order = compare_any(a, b);
    return order != 0 ? order < 0 : a != b && written(a) < written(b);
}

Column make_column(std::string name, const std::vector<Value>& cells) {
    Column column{.name = std::move(name)};
    std::unordered_map<std::uint64_t, std::uint32_t> ranks;
    for (const Value cell : cells)
        if (ranks.emplace(cell.bits(), 0).second) column.values.push_back(cell);
    std::ranges::sort(column.values, comes_before);
    for (std::uint32_t rank = 0; rank < column.values.size(); ++rank)
        ranks[column.values[rank].bits()] = rank;
    for (const Value cell : cells) column.ranks.push_back(ranks[cell.bits()]);
    column.is_numeric = std::ranges::all_of(
        column.values, [](Value value) { return value.is_number() && !value.is_boolean(); });
    return column;
}

bool is_sorted_list(Value cell) {
    if (!cell.is_array()) return false;
    std::vector items(cell.object().all().begin(), cell.object().all().end());
    put_in_standard_order(items, false);
    return std::ranges::equal(items, cell.object().all());
}

// A short list of fixed length, such as two scores, reads better as a column for each item. One
// that the states hold sorted, or cut to its `last` items, is named so.
void add_columns(std::vector<Column>& columns, std::string name, const std::vector<Value>& cells,
                 std::optional<std::uint32_t> last) {
    if (last == 0U && std::ranges::all_of(cells, is_sorted_list)) name = "sorted(" + name + ")";
    const std::uint32_t most = last.value_or(0);
    const bool is_cut = most > 0 && std::ranges::all_of(cells, [&](Value cell) {
                            return cell.is_object() && cell.object().size <= most;
                        });
    const auto length = [](Value cell) { return cell.is_array() ? cell.object().size : 0; };
    const std::size_t size = length(cells[0]);
    if (size == 0 || size > longest_list_split ||
        !std::ranges::all_of(cells, [&](Value cell) { return length(cell) == size; })) {
        columns.push_back(make_column(is_cut ? fmt::format("{}[-{}:]", name, most) : name, cells));
        return;
    }
    for (std::size_t i = 0; i < size; ++i) {
        std::vector<Value> items;
        items.reserve(cells.size());
        for (const Value cell : cells) items.push_back(cell.object().items[i]);
        columns.push_back(make_column(
            is_cut ? fmt::format("{}[-{}]", name, size - i) : fmt::format("{}[{}]", name, i),
            items));
    }
}

class Folder {
public:
    Folder(const PositionTable& table, const Reduced& reduced)
        : table_(table), rows_(table.positions.size()) {
        std::iota(rows_.begin(), rows_.end(), 0);
        for (std::size_t i = 0; i < table.variables.size(); ++i) {
            std::vector<Value> cells;
            cells.reserve(rows_.size());
            for (const Position& position : table.positions)
                cells.push_back(table.variables_at(position)[i]);
            const auto kept = reduced.kept_at.find({table.line, table.variables[i]});
            add_columns(columns_, table.variables[i], cells,
                        kept == reduced.kept_at.end() ? std::nullopt : std::optional(kept->second));
        }
        for (const Row row : rows_) labels_.push_back(label_of(row));
    }

    FoldedChoice fold() {
        Order order = columns_that_matter();
        const auto by_count = [&](std::size_t a, std::size_t b) {
            return std::pair(columns_[a].values.size(), a) <
                   std::pair(columns_[b].values.size(), b);
        };
        std::ranges::sort(order, by_count);
        Order best_order;
        std::vector<Leaf> best;
        std::size_t tried = 0;
        do {
            std::vector<Leaf> leaves = fold_in(order);
            // A later order must be clearly better, since variables with few values read best
            // first.
            if (!best.empty() && leaves.size() * 10 >= best.size() * 9) continue;
            best = std::move(leaves);
            best_order = order;
        } while ((tried += rows_.size() + 100) < most_rows_tried &&
                 std::ranges::next_permutation(order, by_count).found);
        return written_out(best_order, best);
    }

    FoldedChoice list() const {
        Order order(columns_.size());
        std::iota(order.begin(), order.end(), 0);
        std::vector<Leaf> leaves;
        for (const Row row : std::span(rows_).first(std::min(rows_.size(), most_unfolded))) {
            leaves.push_back({{}, labels_[row], count({&row, 1})});
            for (const Column& column : columns_)
                leaves.back().rank_ranges.push_back({column.ranks[row], column.ranks[row], false});
        }
        return written_out(order, leaves);
    }

private:
    Label label_of(Row row) const {
        const Position& position = table_.positions[row];
        Label label{position.move};
        if (table_.most_options <= 2) return label;
        label.symbols = (position.is_lowest ? 1 : 0) | (position.is_highest ? 2 : 0);
        for (std::size_t i = 0; i < columns_.size() && i + Label::first_column_bit < 64; ++i)
            if (columns_[i].at(row) == position.move && !columns_[i].name.starts_with('('))
                label.symbols |= std::uint64_t{1} << (i + Label::first_column_bit);
        return label;
    }

    // Partition refinement: splits each class of rows by its values in one column.
    std::vector<std::uint32_t> refine(const std::vector<std::uint32_t>& classes,
                                      std::size_t column) const {
        std::unordered_map<std::uint64_t, std::uint32_t> numbers;
        std::vector<std::uint32_t> refined;
        refined.reserve(rows_.size());
        for (const Row row : rows_)
            refined.push_back(
                numbers
                    .emplace(std::uint64_t{classes[row]} << 32 | columns_[column].ranks[row],
                             numbers.size())
                    .first->second);
        return refined;
    }

    bool decides(const Order& columns) const {
        std::vector<std::uint32_t> classes(rows_.size());
        for (const std::size_t column : columns) classes = refine(classes, column);
        std::unordered_map<std::uint32_t, Label> shared;
        return std::ranges::all_of(rows_, [&](Row row) {
            Label& label = shared.emplace(classes[row], labels_[row]).first->second;
            return (label = label & labels_[row]).exists();
        });
    }

    // Tries to do without the compiler's own variables first, then without the later ones.
    Order columns_that_matter() const {
        Order kept;
        for (std::size_t i = 0; i < columns_.size(); ++i)
            if (columns_[i].values.size() > 1) kept.push_back(i);
        Order candidates = kept;
        std::ranges::sort(candidates, std::greater(), [&](std::size_t i) {
            return std::tuple(columns_[i].name.starts_with('('), !columns_[i].is_numeric, i);
        });
        for (const std::size_t candidate : candidates) {
            Order without = kept;
            std::erase(without, candidate);
            if (decides(without)) kept = without;
        }
        return kept;
    }

    std::vector<Leaf> fold_in(const Order& order) {
        order_ = order;
        later_classes_.assign(order.size(), std::vector<std::uint32_t>(rows_.size()));
        for (std::size_t depth = order.size(); depth-- > 1;)
            later_classes_[depth - 1] = refine(later_classes_[depth], order[depth]);
        std::vector<Leaf> leaves;
        std::vector<Row> rows = rows_;
        split(rows, std::vector<RankRange>(order.size()), 0, leaves);
        std::erase_if(leaves, [](const Leaf& leaf) { return leaf.counts.positions == 0; });
        return leaves;
    }

    void split(std::span<Row> rows, std::vector<RankRange> rank_ranges, std::size_t depth,
               std::vector<Leaf>& leaves) const {
        Label shared = labels_[rows[0]];
        for (const Row row : rows) shared = shared & labels_[row];
        if (shared.exists()) {
            leaves.push_back({std::move(rank_ranges), shared, count(rows)});
            return;
        }
        if (depth == order_.size()) {
            // These differ only in which lists are aliases of each other, which cannot be shown.
            for (const Row& row : rows)
                leaves.push_back({rank_ranges, labels_[row], count({&row, 1})});
            return;
        }
        const Column& column = columns_[order_[depth]];
        std::ranges::sort(rows, {}, [&](Row row) { return column.ranks[row]; });
        for (std::size_t first = 0; first < rows.size();) {
            std::size_t size = longest_run(rows.subspan(first), depth);
            const auto differs = [&](Row row) {
                return column.ranks[row] != column.ranks[rows[first]];
            };
            if (size == 0 || (!column.is_numeric && size < rows.size()))
                size = static_cast<std::size_t>(std::ranges::find_if(rows.subspan(first), differs) -
                                                rows.begin()) -
                       first;
            rank_ranges[depth] = {column.ranks[rows[first]], column.ranks[rows[first + size - 1]],
                                  size == rows.size()};
            split(rows.subspan(first, size), rank_ranges, depth + 1, leaves);
            first += size;
        }
    }

    // How many of the sorted rows can share one range of this column. It never separates rows that
    // have the same value.
    std::size_t longest_run(std::span<const Row> rows, std::size_t depth) const {
        const Column& column = columns_[order_[depth]];
        std::unordered_map<std::uint32_t, Label> shared;
        std::size_t whole = 0;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (i > 0 && column.ranks[rows[i]] != column.ranks[rows[i - 1]]) whole = i;
            Label& label =
                shared.emplace(later_classes_[depth][rows[i]], labels_[rows[i]]).first->second;
            label = label & labels_[rows[i]];
            if (!label.exists()) return whole;
        }
        return rows.size();
    }

    Rule count(std::span<const Row> rows) const {
        Rule rule;
        for (const Row row : rows) {
            if (!table_.positions[row].is_reached) continue;
            ++rule.positions;
            rule.with_ties += table_.positions[row].tied > 0 ? 1 : 0;
            rule.with_near_ties += table_.positions[row].too_close > 0 ? 1 : 0;
        }
        return rule;
    }

    std::string name_of(const Label& label) const {
        if (!label.literal.is_unset()) return written(label.literal);
        const std::uint64_t variables = label.symbols >> Label::first_column_bit;
        if (variables != 0)
            return columns_[static_cast<std::size_t>(std::countr_zero(variables))].name;
        return (label.symbols & 1) != 0 ? "lowest" : "highest";
    }

    FoldedChoice written_out(const Order& order, const std::vector<Leaf>& leaves) const {
        FoldedChoice folded{table_.choice, table_.line, table_.player, {}, {}};
        for (const std::size_t column : order) folded.variables.push_back(columns_[column].name);
        for (const Leaf& leaf : leaves) {
            Rule& rule = folded.rules.emplace_back(leaf.counts);
            rule.move = name_of(leaf.label);
            for (std::size_t i = 0; i < order.size(); ++i) {
                const std::vector<Value>& values = columns_[order[i]].values;
                const RankRange range = leaf.rank_ranges[i];
                rule.conditions.push_back(range.is_any
                                              ? Condition()
                                              : Condition{written(values[range.low]),
                                                          written(values[range.high]), false});
            }
        }
        return folded;
    }

    const PositionTable& table_;
    std::vector<Row> rows_;
    std::vector<Column> columns_;
    std::vector<Label> labels_;
    Order order_;
    // By depth: classes of rows equal in all later columns.
    std::vector<std::vector<std::uint32_t>> later_classes_;
};

}  // namespace

FoldedChoice fold_positions(const PositionTable& table, Coverage coverage, const Reduced& reduced) {
    Folder folder(table, reduced);
    FoldedChoice folded = coverage == Coverage::some ? folder.list() : folder.fold();
    folded.needs_best_play = coverage == Coverage::best_play;
    return folded;
}

}  // namespace oddsmith
