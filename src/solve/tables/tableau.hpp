// The polytope {x >= 0 : M x <= limits}, standing at one of its corners, in whole numbers.
//
// Every entry is a determinant of M, so a pivot divides exactly (Edmonds, 1967) and is undone by
// making it again. Ties in the ratio test are broken lexicographically, as if the limits had been
// moved a little to part corners that coincide.

#pragma once

#include <cmath>
#include <numeric>
#include <string>
#include <unordered_set>
#include <vector>

#include "solve/budget.hpp"
#include "solve/tables/wide.hpp"

namespace oddsmith {

// Number is Integer, or Wide, which is far quicker but may throw TooWide.
template <class Number>
class Tableau {
public:
    // The variables are the columns' and then each row's slack. All the limits start at 1.
    Tableau(std::size_t rows, std::size_t columns, Budget& budget)
        : rows_(rows),
          columns_(columns),
          entries_((rows + 1) * (columns + 1)),
          basic_(rows),
          free_(columns),
          places_(rows + columns),
          budget_(budget) {
        std::iota(free_.begin(), free_.end(), 0);
        std::iota(basic_.begin(), basic_.end(), columns);
        std::iota(places_.begin(), places_.end(), 0);
        for (std::size_t row = 0; row < rows; ++row) limit(row) = 1;
    }

    Number& at(std::size_t row, std::size_t column) {
        return entries_[row * (columns_ + 1) + column];
    }
    Number& limit(std::size_t row) { return at(row, columns_); }
    Number& cost(std::size_t column) { return at(rows_, column); }  // of raising its variable

    // These three are over one positive denominator.
    Number value(std::size_t variable) {
        return places_[variable] < columns_ ? 0 : limit(places_[variable] - columns_);
    }
    Number price(std::size_t row) {
        return places_[columns_ + row] < columns_ ? cost(places_[columns_ + row]) : 0;
    }
    const Number& gain() { return limit(rows_); }

    // Goes to a corner with the least cost, by the simplex method.
    void optimise() {
        for (;;) {
            std::size_t best = 0;
            for (std::size_t column = 1; column < columns_; ++column)
                if (cost(column) < cost(best)) best = column;
            if (cost(best) >= 0) return;
            pivot(leaving(best), best);
        }
    }

    // Calls `visit` once at each corner that costs the same as this one, which has the least cost.
    template <class Visit>
    void visit_corners(const Visit& visit) {
        struct Way {
            std::size_t row;
            std::size_t column;
        };
        std::string basis((places_.size() + 7) / 8, '\0');
        for (const std::size_t variable : basic_) flip(basis, variable);
        std::unordered_set<std::string> bases{basis};
        std::unordered_set<std::string> shared_corners;
        std::vector<Way> path;
        if (is_new_corner(basis, shared_corners)) visit();
        for (std::size_t column = 0; column < columns_ || !path.empty(); ++column) {
            const bool goes_back = column == columns_;
            if (!goes_back && cost(column) != 0) continue;
            const Way way = goes_back ? path.back() : Way{leaving(column), column};
            const auto exchange = [&] {
                flip(basis, basic_[way.row]);
                flip(basis, free_[way.column]);
            };
            exchange();
            if (!goes_back && !bases.insert(basis).second) {
                exchange();
                continue;
            }
            pivot(way.row, way.column);
            goes_back ? path.pop_back() : path.push_back(way);
            if (!goes_back && is_new_corner(basis, shared_corners)) visit();
            column = goes_back ? way.column : ~std::size_t{0};
        }
    }

private:
    static void flip(std::string& bits, std::size_t which) {
        bits[which / 8] = static_cast<char>(bits[which / 8] ^ 1 << which % 8);
    }

    bool is_new_corner(std::string positive, std::unordered_set<std::string>& known) {
        bool is_shared = false;
        for (std::size_t row = 0; row < rows_; ++row) {
            if (limit(row) != 0) continue;
            flip(positive, basic_[row]);
            is_shared = true;
        }
        return !is_shared || known.insert(std::move(positive)).second;
    }

    std::size_t leaving(std::size_t column) {
        std::size_t best = rows_;
        for (std::size_t row = 0; row < rows_; ++row)
            if (at(row, column) > 0 && (best == rows_ || stops_sooner(row, best, column)))
                best = row;
        if (best == rows_) throw InternalError("a polytope has no end");
        budget_.spend(rows_);
        return best;
    }

    bool stops_sooner(std::size_t a, std::size_t b, std::size_t column) {
        const auto order_by = [&](std::size_t of) {
            return compare_products(at(a, of), at(b, column), at(b, of), at(a, column));
        };
        int order = order_by(columns_);
        for (std::size_t slack = columns_; order == 0; ++slack) {
            const std::size_t place = places_[slack];
            if (place == columns_ + a || place == columns_ + b) return place == columns_ + b;
            if (place < columns_) order = order_by(place);
        }
        return order < 0;
    }

    void pivot(std::size_t row, std::size_t column) {
        const Number pivot = at(row, column);
        const RowUpdate<Number> update(entries_, pivot, scale_);
        for (std::size_t other = 0; other <= rows_; ++other) {
            if (other == row) continue;
            const Number factor = at(other, column);
            update(std::span(&at(other, 0), columns_ + 1), &at(row, 0), factor);
            at(other, column) = -factor;
        }
        at(row, column) = std::exchange(scale_, pivot);
        std::swap(basic_[row], free_[column]);
        std::swap(places_[basic_[row]], places_[free_[column]]);
        budget_.spend(entries_.size() * work_on(pivot));
    }

    std::size_t rows_;
    std::size_t columns_;
    std::vector<Number> entries_;  // with the limits as a last column, and the costs as a last row
    Number scale_ = 1;
    std::vector<std::size_t> basic_;   // the variable of each row
    std::vector<std::size_t> free_;    // and of each column
    std::vector<std::size_t> places_;  // of each variable: its column, or its row plus `columns_`
    Budget& budget_;
};

}  // namespace oddsmith
