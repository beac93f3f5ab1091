// A two-player table from a spreadsheet. Each cell holds both payoffs, or else the row player's,
// which the column player loses. One way of reading has to fit every cell.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "game/formats/formats.hpp"
#include "game/formats/sheet_cells.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

using Row = std::vector<SheetCell>;

struct Reading {
    bool is_pair;
    bool has_decimal_comma;

    std::optional<Payoffs> of(std::string text) const {
        if (!is_pair) {
            const std::optional<Rational> amount = amount_in(text, has_decimal_comma);
            return amount ? std::optional(Payoffs{*amount, -*amount}) : std::nullopt;
        }
        if ((text.starts_with('(') && text.find(')') == text.size() - 1) ||
            (text.starts_with('[') && text.ends_with(']')))
            text = text.substr(1, text.size() - 2);
        for (const std::string_view between : {";", "|", ", ", ",", " "}) {
            const std::size_t at = text.find(between);
            if (at == std::string::npos) continue;
            if (text.find(between, at + 1) != std::string::npos ||
                (between == "," && has_decimal_comma))
                break;
            const std::optional<Rational> first = amount_in(text.substr(0, at), has_decimal_comma);
            const std::optional<Rational> second =
                amount_in(text.substr(at + between.size()), has_decimal_comma);
            // "$1,200" and "1,000" are each one amount.
            const bool is_grouped = between == "," && amount_in(text, false) &&
                                    (text[at + 1] == '0' || !number_written(text.substr(0, at)));
            if (first && second && !is_grouped) return Payoffs{*first, *second};
            break;
        }
        return std::nullopt;
    }
};

constexpr std::array readings{Reading{true, false}, Reading{false, false}, Reading{true, true},
                              Reading{false, true}};

bool is_payoff(const SheetCell& cell) {
    return std::ranges::any_of(
        readings, [&](const Reading& reading) { return reading.of(cell.text).has_value(); });
}

class TableReader {
public:
    explicit TableReader(const Source& source) : cells_(read_cells(source)), rows_(cells_.rows) {
        if (rows_.empty()) throw InputError(source.name() + " is empty", layout_hint);
    }

    Tree run() {
        drop_blank_columns();
        take_players_names();
        const auto is_note = [](const Row& row) {
            return std::ranges::count_if(
                       row, [](const SheetCell& cell) { return !cell.text.empty(); }) == 1 &&
                   !is_payoff(row.back());
        };
        const std::size_t width = std::ranges::max(rows_, {}, &Row::size).size();
        std::string title;
        for (; rows_.size() > 1 && is_note(rows_[0]) && (rows_[0].size() == 1 || width > 2);
             rows_.erase(rows_.begin()))
            if (title.empty() && rows_[0].size() == 1) title = rows_[0][0].text;
        while (rows_.size() > 2 && is_note(rows_.back()) && rows_.back().size() == 1 &&
               rows_.back()[0].text.size() > longest_likely_label)
            rows_.pop_back();

        const std::vector<std::vector<std::string>> labels = take_labels();
        Tree tree = tree_of(table(), labels);
        tree.title = title;
        name_players(tree, names_);
        if (!reading_.is_pair)
            tree.remark = fmt::format("Each cell is read as one number, which {} wins from {}.",
                                      tree.player_names[0], tree.player_names[1]);
        return tree;
    }

private:
    static constexpr std::size_t longest_likely_label = 15;
    static constexpr const char* layout_hint =
        "give each strategy of one player a row and each of the other a column, and put both "
        "payoffs in a cell, as \"3, 0\"";

    void drop_blank_columns() {
        while (std::ranges::all_of(rows_, [](const Row& row) { return row[0].text.empty(); }))
            for (Row& row : rows_) row.erase(row.begin());
    }

    // From cells that were merged: one over the columns' names, and one beside the rows'.
    void take_players_names() {
        const auto is_blank = [](const SheetCell& cell) { return cell.text.empty(); };
        const auto header =
            std::ranges::find_if(rows_, [&](const Row& row) { return row.size() > 3; });
        if (header == rows_.begin() || header == rows_.end() || header + 1 == rows_.end() ||
            !is_blank((*header)[0]) || !is_blank((*header)[1]) || is_blank(header[1][0]) ||
            header[1].size() == 1 || header[-1].size() != 3 ||
            !std::all_of(header + 2, rows_.end(), [&](const Row& row) { return is_blank(row[0]); }))
            return;
        names_ = {header[1][0].text, header[-1].back().text};
        std::for_each(header, rows_.end(), [](Row& row) { row.erase(row.begin()); });
        rows_.erase(header - 1);
    }

    // Where each column's name stands over two cells, they hold the two payoffs.
    void join_pairs_under(Row& header) {
        for (std::size_t i = 1; i < header.size(); ++i)
            if (header[i].text.empty() != (i % 2 == 0)) return;
        if (header.size() < 4 || !std::ranges::all_of(rows_, [&](const Row& row) {
                return row.size() == header.size() + 1;
            }))
            return;
        header.erase(std::remove_if(header.begin() + 1, header.end(),
                                    [](const SheetCell& cell) { return cell.text.empty(); }),
                     header.end());
        for (Row& row : rows_) {
            for (std::size_t i = 1; i < header.size(); ++i)
                row[i] = {row[2 * i - 1].text + " | " + row[2 * i].text,
                          row[2 * i - 1].place.through(row[2 * i].place)};
            row.resize(header.size());
        }
    }

    // A corner that holds no payoff shows that the first row and column are labels.
    std::vector<std::vector<std::string>> take_labels() {
        std::vector<std::vector<std::string>> labels(2);
        if (is_payoff(rows_[0][0])) return labels;
        const bool has_header = rows_[0][0].text.empty() || rows_[0].size() == 1 ||
                                !std::all_of(rows_[0].begin() + 1, rows_[0].end(), is_payoff) ||
                                rows_[0][0].text.find_first_of("\\/") != std::string::npos;
        if (!has_header)
            refuse(rows_[0][0].place,
                   "it is not clear whether this row holds payoffs or the names of the columns",
                   "start with a row of names whose first cell is empty");
        Row header = std::move(rows_[0]);
        rows_.erase(rows_.begin());
        if (rows_.empty())
            refuse(header[0].place, "there are no payoffs under this row", layout_hint);
        join_pairs_under(header);
        const bool has_row_names = header[0].text.empty() || rows_[0].size() > header.size() ||
                                   !is_payoff(rows_[0][0]) ||
                                   header[0].text.find('\\') != std::string::npos;
        const bool has_corner =
            has_row_names && (header[0].text.empty() || rows_[0].size() != header.size() + 1);
        for (std::size_t i = has_corner ? 1 : 0; i < header.size(); ++i)
            labels[1].push_back(header[i].text);
        if (const std::size_t bar = header[0].text.find_first_of("\\/");
            has_corner && bar != std::string::npos)
            names_ = {header[0].text.substr(0, bar), header[0].text.substr(bar + 1)};
        for (Row& row : rows_) {
            if (row.size() != labels[1].size() + (has_row_names ? 1 : 0) || labels[1].empty())
                refuse_width(row, has_row_names ? 1 : 0, labels[1].size());
            if (!has_row_names) continue;
            labels[0].push_back(row[0].text);
            row.erase(row.begin());
        }
        return labels;
    }

    [[noreturn]] static void refuse_width(const Row& row, std::size_t names, std::size_t columns) {
        refuse(
            row[0].place.through(row.back().place),
            fmt::format("this row has {}, but the table has {}",
                        counted(row.size() - names, "cell") + (names > 0 ? " after its name" : ""),
                        counted(columns, "column")),
            row.size() - names > columns ? "put a cell that holds a comma in quotes or brackets"
                                         : layout_hint);
    }

    PayoffTable table() {
        std::vector<const SheetCell*> all;
        for (const Row& row : rows_) {
            if (row.size() != rows_[0].size()) refuse_width(row, 0, rows_[0].size());
            for (const SheetCell& cell : row) all.push_back(&cell);
        }
        if (all.size() > limits::table_cells)
            refuse(all.back()->place,
                   "this table has more than " + with_commas(limits::table_cells) + " cells");
        std::vector<Payoffs> best;
        for (const Reading& reading : readings) {
            if (reading.has_decimal_comma && cells_.separator == ',' && best.size() == all.size())
                continue;
            // With semicolons between them, cells such as 0,58 and 0,95 are decimals.
            if (reading.is_pair && cells_.separator == ';' &&
                std::ranges::all_of(all, [](const SheetCell* cell) {
                    return amount_in(cell->text, true) && abs(*amount_in(cell->text, true)) < 1;
                }))
                continue;
            std::vector<Payoffs> found;
            for (std::optional<Payoffs> pay;
                 found.size() < all.size() && (pay = reading.of(all[found.size()]->text));)
                found.push_back(std::move(*pay));
            if (found.size() == all.size() && best.size() == all.size() && found != best)
                refuse_as_unclear(all, best, found);
            if (found.size() <= best.size()) continue;
            best = std::move(found);
            reading_ = reading;
        }
        if (best.size() < all.size()) refuse_cell(*all[best.size()]);
        PayoffTable made{
            {static_cast<std::uint32_t>(rows_.size()), static_cast<std::uint32_t>(rows_[0].size())},
            {},
            std::move(best)};
        for (std::uint32_t cell = 0; cell < all.size(); ++cell) made.cells.push_back(cell);
        return made;
    }

    [[noreturn]] static void refuse_as_unclear(const std::vector<const SheetCell*>& all,
                                               const std::vector<Payoffs>& one,
                                               const std::vector<Payoffs>& other) {
        const auto at = std::ranges::mismatch(one, other).in1 - one.begin();
        const auto text = [](const Payoffs& pay) {
            return literal_of(pay[0]).written + " and " + literal_of(pay[1]).written;
        };
        refuse(all[at]->place,
               fmt::format("it is not clear whether this cell pays {}, or {}", text(one[at]),
                           text(other[at])),
               "put a space after a comma between two payoffs, and write one number with no "
               "separator but a decimal point");
    }

    [[noreturn]] static void refuse_cell(const SheetCell& cell) {
        if (is_payoff(cell))
            refuse(cell.place, "this cell is not written like those before it",
                   "give every cell two payoffs, or every cell one");
        refuse(cell.place,
               cell.text.empty()
                   ? "this cell is empty"
                   : fmt::format("expected payoffs, but found '{}'", shortened(cell.text, 40)),
               layout_hint);
    }

    SheetCells cells_;
    std::vector<Row>& rows_;
    Reading reading_{};
    std::vector<std::string> names_{"Row", "Column"};
};

}  // namespace

Tree read_csv(const Source& source) { return TableReader(source).run(); }

}  // namespace oddsmith
