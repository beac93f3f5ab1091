#include "solve/trees/linear_program.hpp"

#include <ClpEventHandler.hpp>
#include <ClpSimplex.hpp>
#include <algorithm>
#include <array>

#include "number/linear_system.hpp"

namespace oddsmith {
namespace {

using Index = Tree::Index;

constexpr double tolerance = 1e-10;
constexpr double tremble = 1e-6;
constexpr int leave_signals_alone = 2;
constexpr double most_work = 2e10;  // steps times entries

// CLP is left by its own means, and the watch's error is thrown afterwards.
class Lookout final : public ClpEventHandler {
public:
    Lookout(Watch& watch, std::exception_ptr& failure) : watch_(watch), failure_(failure) {}

    int event(Event what) override try {
        if (what == endOfFactorization) watch_.check();
        return -1;
    } catch (const Error&) {
        failure_ = std::current_exception();
        return 0;
    }
    ClpEventHandler* clone() const override { return new Lookout(*this); }

private:
    Watch& watch_;
    std::exception_ptr& failure_;
};

// The columns are the first player's plan, then what the second concedes in all and at each choice.
// The rows say that no sequence of the second concedes less, then that the plan is one. The prices
// of the first rows are the second's plan.
class MinimaxProgram {
public:
    MinimaxProgram(const SequenceForm& form, Watch& watch)
        : form_(form),
          first_(form.sides[form.choosers[0]]),
          second_(form.sides[form.choosers[1]]),
          watch_(watch),
          columns_(first_.sequences + 1 + second_.choices.size()),
          rows_(second_.sequences + 1 + first_.choices.size()) {
        add_structure(first_, [&](Index sequence, Index line, int sign) {
            columns_[sequence].emplace_back(second_.sequences + line, sign);
        });
        add_structure(second_, [&](Index sequence, Index line, int sign) {
            columns_[first_.sequences + line].emplace_back(sequence, sign);
        });
        add_payments();
    }

    std::optional<Profile> solve(Trembling trembling) {
        ClpSimplex model;
        load(model, trembling);
        std::exception_ptr failure;
        const Lookout lookout(watch_, failure);
        model.passInEventHandler(&lookout);
        ClpSolve options;
        options.setSpecialOption(leave_signals_alone, 1);
        model.initialSolve(options);
        if (failure) std::rethrow_exception(failure);
        if (!model.isProvenOptimal()) return std::nullopt;
        return at_corner(model);
    }

private:
    using Column = std::vector<std::pair<Index, Rational>>;

    // The chances of a choice's sequences add up to that of the one before it.
    template <class Add>
    static void add_structure(const SequenceForm::Side& side, const Add& add) {
        add(0, 0, 1);
        Index line = 0;
        for (const SequenceForm::Choice& choice : side.choices) {
            add(choice.parent, ++line, -1);
            for (Index i = 0; i < choice.count; ++i) add(choice.first + i, line, 1);
        }
    }

    void add_payments() {
        const int own = form_.choosers[0];
        std::vector<std::array<Index, 3>> terms;
        for (std::size_t term = 0; term < form_.terms(); ++term)
            terms.push_back({form_.sequences_of_term(term)[own],
                             form_.sequences_of_term(term)[form_.choosers[1]],
                             form_.term_amounts[term]});
        std::ranges::sort(terms);
        for (const auto& [sequence, row, amount] : terms) {
            Column& column = columns_[sequence];
            if (column.empty() || column.back().first != row) column.emplace_back(row, 0);
            column.back().second -= form_.amounts[amount][own];
            scale_ = std::max(scale_, std::fabs(column.back().second.get_d()));
        }
    }

    void load(ClpSimplex& model, Trembling trembling) const {
        std::vector<int> starts{0};
        std::vector<int> rows;
        std::vector<double> sizes;
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            for (const auto& [row, size] : columns_[column]) {
                rows.push_back(static_cast<int>(row));
                sizes.push_back(size.get_d() / (column < first_.sequences && row < second_.sequences
                                                    ? scale_
                                                    : 1));
            }
            starts.push_back(static_cast<int>(rows.size()));
        }
        std::vector<double> least(columns_.size(), -COIN_DBL_MAX);
        std::fill_n(least.begin(), first_.sequences, 0);
        std::vector<double> costs(columns_.size());
        costs[first_.sequences] = -1;
        std::vector<double> floors(rows_);
        std::vector<double> ceilings(rows_);
        std::fill_n(floors.begin(), second_.sequences, -COIN_DBL_MAX);
        floors[second_.sequences] = ceilings[second_.sequences] = 1;
        if (trembling == Trembling::slight) {
            Evaluator<double> rough(form_, watch_);
            const auto plans = rough.plans_of(even_profile(form_));
            const auto add = [&](std::size_t side, double sign, std::vector<double>& into) {
                std::ranges::transform(rough.gains(plans, form_.choosers[side], form_.choosers[0]),
                                       into.begin(),
                                       [&](double gain) { return sign * tremble * gain / scale_; });
            };
            add(0, -1, costs);
            add(1, 1, ceilings);
        }
        model.setLogLevel(0);
        model.loadProblem(static_cast<int>(columns_.size()), static_cast<int>(rows_), starts.data(),
                          rows.data(), sizes.data(), least.data(), nullptr, costs.data(),
                          floors.data(), ceilings.data());
        model.setPrimalTolerance(tolerance);
        model.setDualTolerance(tolerance);
        model.setMaximumIterations(
            static_cast<int>(std::min(1e6, most_work / static_cast<double>(sizes.size()))));
    }

    std::optional<Profile> at_corner(const ClpSimplex& model) const {
        std::vector<Index> tight(rows_, nothing);
        std::vector<LinearEquation> plan;
        for (Index row = 0; row < rows_; ++row) {
            if (model.getRowStatus(static_cast<int>(row)) == ClpSimplex::basic) continue;
            tight[row] = static_cast<Index>(plan.size());
            plan.push_back({{}, row == second_.sequences ? 1 : 0});
        }
        std::vector<Index> basic(columns_.size(), nothing);
        std::vector<LinearEquation> prices;
        for (Index column = 0; column < columns_.size(); ++column) {
            if (model.getColumnStatus(static_cast<int>(column)) != ClpSimplex::basic) continue;
            basic[column] = static_cast<Index>(prices.size());
            prices.push_back({{}, column == first_.sequences ? 1 : 0});
            for (const auto& [row, size] : columns_[column]) {
                if (tight[row] == nothing) continue;
                plan[tight[row]].terms.emplace_back(basic[column], size);
                prices.back().terms.emplace_back(tight[row], size);
            }
        }
        if (plan.size() != prices.size()) return std::nullopt;
        Pacer pacer(watch_);
        Profile profile(form_.players());
        for (const std::size_t side : {0, 1}) {
            const std::optional<std::vector<Rational>> found =
                solve_linear(side == 0 ? plan : prices, pacer);
            if (!found) return std::nullopt;
            const SequenceForm::Side& own = side == 0 ? first_ : second_;
            std::vector<Rational> weights(own.sequences);
            for (Index sequence = 0; sequence < own.sequences; ++sequence)
                if (const Index unknown = (side == 0 ? basic : tight)[sequence]; unknown != nothing)
                    weights[sequence] = (*found)[unknown];
            profile[form_.choosers[side]] = mixes_from(own, weights);
        }
        return profile;
    }

    const SequenceForm& form_;
    const SequenceForm::Side& first_;
    const SequenceForm::Side& second_;
    Watch& watch_;
    std::vector<Column> columns_;
    std::size_t rows_;
    double scale_ = 1e-300;  // of the payments
};

}  // namespace

std::optional<Profile> solve_as_linear_program(const SequenceForm& form, Trembling trembling,
                                               Watch& watch) {
    const bool is_in_range = std::ranges::all_of(form.amounts, [&](const Payoffs& each) {
        return std::fabs(to_double(each[form.choosers[0]])) < 1e200;
    });
    return is_in_range ? MinimaxProgram(form, watch).solve(trembling) : std::nullopt;
}

}  // namespace oddsmith
