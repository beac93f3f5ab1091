// State elimination: solves x = constant + P x for an absorbing Markov chain, one unknown at a
// time. As in the GTH algorithm (Grassmann, Taksar and Heyman), nothing is subtracted, so floats
// stay accurate however slowly the chain is absorbed. The unknown with the least Markowitz cost,
// in-degree times out-degree, goes first, which limits fill-in.
#pragma once

#include <algorithm>
#include <queue>
#include <ranges>
#include <vector>

#include "number/rational.hpp"
#include "solve/budget.hpp"
#include "support/assert.hpp"

namespace oddsmith {

inline std::size_t word_count(const mpf_class& /*number*/) { return 2; }

template <class Number>
class StateElimination {
public:
    struct Entry {
        std::uint32_t unknown;
        Number probability;
    };
    struct Row {
        std::vector<Entry> entries;  // sorted; the self-loop is left out
        Number leaving;              // the probability of leaving the equations
        Number constant;
    };

    StateElimination(std::vector<Row> rows, Budget& budget)
        : rows_(std::move(rows)),
          users_(rows_.size()),
          user_counts_(rows_.size()),
          is_eliminated_(rows_.size()),
          budget_(budget) {
        for (std::uint32_t i = 0; i < rows_.size(); ++i)
            for (const Entry& entry : rows_[i].entries) note_user(entry.unknown, i);
    }

    // Gives nothing if it comes to a row with more entries than `widest`.
    std::vector<Number> solve(std::size_t widest = SIZE_MAX) {
        std::vector<std::uint32_t> order;
        for (std::uint32_t i = 0; i < rows_.size(); ++i) queue_.emplace(cost(i), i);
        while (!queue_.empty()) {
            const auto [listed_cost, next] = queue_.top();
            queue_.pop();
            if (is_eliminated_[next] || listed_cost != cost(next)) continue;
            if (rows_[next].entries.size() > widest) return {};
            remove(next);
            order.push_back(next);
        }
        ODDSMITH_ASSERT(order.size() == rows_.size());
        for (const std::uint32_t i : order | std::views::reverse) {
            for (const Entry& entry : rows_[i].entries) {
                rows_[i].constant += entry.probability * rows_[entry.unknown].constant;
                budget_.spend_on_fraction(word_count(rows_[i].constant));
            }
        }
        std::vector<Number> values;
        for (Row& row : rows_) values.push_back(std::move(row.constant));
        return values;
    }

private:
    using Ranked = std::pair<std::uint64_t, std::uint32_t>;

    std::uint64_t cost(std::uint32_t i) const {
        return std::uint64_t{user_counts_[i]} * rows_[i].entries.size();
    }

    void note_user(std::uint32_t unknown, std::uint32_t user) {
        users_[unknown].push_back(user);
        ++user_counts_[unknown];
    }

    void remove(std::uint32_t pivot) {
        Row& row = rows_[pivot];
        is_eliminated_[pivot] = true;
        // One minus the probability of the self-loop, found without subtracting.
        Number moving = row.leaving;
        for (const Entry& entry : row.entries) moving += entry.probability;
        if (moving == 0) throw InternalError("a policy that never leaves was evaluated");
        for (Entry& entry : row.entries) entry.probability /= moving;
        row.leaving /= moving;
        row.constant /= moving;
        budget_.spend_on_fraction(word_count(row.constant));
        for (const std::uint32_t user : std::exchange(users_[pivot], {})) {
            if (is_eliminated_[user]) continue;
            substitute(pivot, user);
            queue_.emplace(cost(user), user);
        }
        for (const Entry& entry : row.entries) {
            --user_counts_[entry.unknown];
            queue_.emplace(cost(entry.unknown), entry.unknown);
        }
    }

    void substitute(std::uint32_t pivot, std::uint32_t user) {
        const Row& source = rows_[pivot];
        Row& row = rows_[user];
        const Number share =
            std::ranges::lower_bound(row.entries, pivot, {}, &Entry::unknown)->probability;
        row.leaving += share * source.leaving;
        row.constant += share * source.constant;
        budget_.spend_on_fraction(word_count(row.constant) + word_count(row.leaving) +
                                  row.entries.size() / 8);

        std::vector<Entry> merged;
        merged.reserve(row.entries.size() + source.entries.size());
        auto old = row.entries.begin();
        const auto keep_below = [&](std::uint32_t limit) {
            for (; old != row.entries.end() && old->unknown < limit; ++old)
                if (old->unknown != pivot) merged.push_back(std::move(*old));
        };
        for (const Entry& entry : source.entries) {
            if (entry.unknown == user) continue;
            keep_below(entry.unknown + 1);
            if (!merged.empty() && merged.back().unknown == entry.unknown) {
                merged.back().probability += share * entry.probability;
            } else {
                merged.push_back({entry.unknown, share * entry.probability});
                note_user(entry.unknown, user);
            }
            budget_.spend_on_fraction(word_count(merged.back().probability));
        }
        keep_below(static_cast<std::uint32_t>(rows_.size()));
        row.entries = std::move(merged);
    }

    std::vector<Row> rows_;
    std::vector<std::vector<std::uint32_t>> users_;
    std::vector<std::uint32_t> user_counts_;  // counting only rows that are not yet eliminated
    std::vector<bool> is_eliminated_;
    std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> queue_;
    Budget& budget_;
};

}  // namespace oddsmith
