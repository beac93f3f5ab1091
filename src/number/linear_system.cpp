#include "number/linear_system.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <set>

#include "support/assert.hpp"

namespace oddsmith {
namespace {

using Residue = unsigned long;  // which GMP's quick routines take
using Product = std::conditional_t<sizeof(Residue) == 8, __uint128_t, std::uint64_t>;

// A prime just below 2 ** 62, or 2 ** 31. It is unlikely to divide the determinant of any real
// game.
constexpr auto prime =
    static_cast<Residue>(sizeof(Residue) == 8 ? (1ULL << 62) - 57 : (1ULL << 31) - 19);

// The prime is just below a power of two, so the high bits fold down without a division.
Residue times(Residue a, Residue b) {
    constexpr int bits = std::bit_width(prime);
    constexpr Residue mask = (Residue{1} << bits) - 1;
    constexpr Residue gap = mask + 1 - prime;
    const Product whole = Product{a} * b;
    const Product once =
        Product{static_cast<Residue>(whole >> bits)} * gap + (static_cast<Residue>(whole) & mask);
    const Residue twice =
        static_cast<Residue>(once >> bits) * gap + (static_cast<Residue>(once) & mask);
    return twice >= prime ? twice - prime : twice;
}
Residue minus(Residue a, Residue b) { return a >= b ? a - b : a + prime - b; }
Residue residue_of(const Integer& number) { return mpz_fdiv_ui(number.get_mpz_t(), prime); }

Residue inverse_of(Residue residue) {
    Integer inverse(residue);
    mpz_invert(inverse.get_mpz_t(), inverse.get_mpz_t(), Integer(prime).get_mpz_t());
    return inverse.get_ui();
}

// An equation scaled to clear its denominators.
struct IntegerEquation {
    std::vector<std::pair<std::uint32_t, Integer>> terms;
    Integer total;

    explicit IntegerEquation(const LinearEquation& equation) {
        Integer scale = equation.total.get_den();
        for (const auto& [unknown, factor] : equation.terms)
            if (!is_whole(factor)) scale = lcm(scale, factor.get_den());
        for (const auto& [unknown, factor] : equation.terms)
            terms.emplace_back(unknown, scale / factor.get_den() * factor.get_num());
        total = scale / equation.total.get_den() * equation.total.get_num();
    }
};

// A sparse LU factorization modulo the prime.
class ModularLu {
public:
    ModularLu(const std::vector<IntegerEquation>& equations, Pacer& pacer, std::uint64_t most_work)
        : rows_(equations.size()), users_(equations.size()), pacer_(pacer) {
        for (std::uint32_t row = 0; row < rows_.size(); ++row) {
            for (const auto& [unknown, factor] : equations[row].terms) {
                if (residue_of(factor) == 0) continue;
                rows_[row].emplace_back(unknown, residue_of(factor));
                users_[unknown].push_back(row);
            }
            std::ranges::sort(rows_[row]);
            waiting_.emplace(rows_[row].size(), row);
        }
        const std::uint64_t before = pacer.spent();
        while (!waiting_.empty() && waiting_.begin()->first > 0 &&
               pacer.spent() - before <= most_work)
            eliminate(waiting_.extract(waiting_.begin()).value().second);
    }

    bool is_singular() const { return !waiting_.empty(); }

    std::vector<Residue> solve(std::vector<Residue> totals) const {
        ODDSMITH_ASSERT(pivots_.size() == totals.size());
        for (const Subtraction& each : subtractions_)
            if (totals[each.from] != 0)
                totals[each.row] = minus(totals[each.row], times(each.factor, totals[each.from]));
        std::vector<Residue> values(totals.size());
        for (const Pivot& pivot : pivots_ | std::views::reverse) {
            Residue rest = totals[pivot.row];
            for (const auto& [unknown, factor] : rows_[pivot.row])
                rest = minus(rest, times(factor, values[unknown]));
            values[pivot.unknown] = times(rest, pivot.inverse);
        }
        pacer_.spend(subtractions_.size() + totals.size());
        return values;
    }

private:
    using Entry = std::pair<std::uint32_t, Residue>;
    using Row = std::vector<Entry>;

    struct Pivot {
        std::uint32_t row;
        std::uint32_t unknown;
        Residue inverse;
    };
    struct Subtraction {
        std::uint32_t row;
        std::uint32_t from;
        Residue factor;
    };

    // Markowitz-style pivoting, to limit fill-in: the shortest row goes first, and pivots on its
    // unknown that the fewest rows have.
    void eliminate(std::uint32_t from) {
        const auto [unknown, size] = *std::ranges::min_element(
            rows_[from], {}, [&](const Entry& entry) { return users_[entry.first].size(); });
        const Residue inverse = inverse_of(size);
        pivots_.push_back({from, unknown, inverse});
        for (const std::uint32_t row : std::exchange(users_[unknown], {})) {
            const auto entry = std::ranges::lower_bound(rows_[row], unknown, {}, &Entry::first);
            if (entry == rows_[row].end() || entry->first != unknown ||
                waiting_.erase({rows_[row].size(), row}) == 0)
                continue;
            subtract(
                subtractions_.emplace_back(Subtraction{row, from, times(entry->second, inverse)}));
            waiting_.emplace(rows_[row].size(), row);
        }
    }

    void subtract(const Subtraction& step) {
        const Row& old = rows_[step.row];
        Row merged;
        merged.reserve(old.size() + rows_[step.from].size());
        auto next = old.begin();
        for (const auto& [unknown, size] : rows_[step.from]) {
            while (next != old.end() && next->first < unknown) merged.push_back(*next++);
            const bool is_new = next == old.end() || next->first != unknown;
            const Residue left = minus(is_new ? 0 : (next++)->second, times(step.factor, size));
            if (left != 0) merged.emplace_back(unknown, left);
            if (is_new) users_[unknown].push_back(step.row);
        }
        merged.insert(merged.end(), next, old.end());
        pacer_.spend(merged.size());
        rows_[step.row] = std::move(merged);
    }

    std::vector<Row> rows_;
    std::vector<std::vector<std::uint32_t>> users_;  // the rows that have, or had, each unknown
    std::set<std::pair<std::size_t, std::uint32_t>> waiting_;
    std::vector<Pivot> pivots_;
    std::vector<Subtraction> subtractions_;
    Pacer& pacer_;
};

// Rational reconstruction by the extended Euclidean algorithm: the denominator of a fraction that
// is congruent to the residue and whose numerator is at most `small`.
Integer denominator_of(Integer residue, const Integer& modulus, const Integer& small) {
    Integer before = modulus;
    Integer factor = 1;
    Integer factor_before = 0;
    while (residue > small) {
        const Integer quotient = before / residue;
        before -= quotient * residue;
        factor_before -= quotient * factor;
        before.swap(residue);
        factor_before.swap(factor);
    }
    return abs(factor);
}

// The solution, from its value modulo `modulus`. Absent if there are too few digits yet.
std::optional<std::vector<Rational>> reconstruct(const std::vector<IntegerEquation>& equations,
                                                 std::vector<Integer> values,
                                                 const Integer& modulus) {
    const Integer small = sqrt(modulus / 2);
    Integer common = 1;
    for (const Integer& value : values) {
        const Integer scaled = value * common % modulus;
        if (scaled > small && modulus - scaled > small)
            common *= denominator_of(scaled, modulus, small);
        if (common > small) return std::nullopt;
    }
    for (Integer& value : values) {
        value = value * common % modulus;
        if (2 * value > modulus) value -= modulus;
    }
    for (const IntegerEquation& equation : equations) {
        Integer rest = equation.total * common;
        for (const auto& [unknown, factor] : equation.terms) rest -= factor * values[unknown];
        if (rest != 0) return std::nullopt;
    }
    std::vector<Rational> fractions;
    for (const Integer& value : values) fractions.push_back(make_ratio(value, common));
    return fractions;
}

}  // namespace

std::optional<std::vector<Rational>> solve_linear(const std::vector<LinearEquation>& equations,
                                                  Pacer& pacer, std::uint64_t most_work) {
    const std::uint64_t before = pacer.spent();
    const std::vector<IntegerEquation> whole(equations.begin(), equations.end());
    const ModularLu factors(whole, pacer, most_work);
    if (factors.is_singular()) return std::nullopt;

    std::vector<Integer> residuals;
    for (const IntegerEquation& equation : whole) residuals.push_back(equation.total);
    std::vector<Integer> values(whole.size());
    std::vector<Residue> totals(whole.size());
    Integer modulus = 1;
    for (std::size_t digits = 1, next_try = 2;; ++digits) {
        std::ranges::transform(residuals, totals.begin(), residue_of);
        const std::vector<Residue> digit = factors.solve(totals);
        for (std::size_t i = 0; i < whole.size(); ++i) {
            mpz_addmul_ui(values[i].get_mpz_t(), modulus.get_mpz_t(), digit[i]);
            for (const auto& [unknown, factor] : whole[i].terms)
                mpz_submul_ui(residuals[i].get_mpz_t(), factor.get_mpz_t(), digit[unknown]);
            mpz_divexact_ui(residuals[i].get_mpz_t(), residuals[i].get_mpz_t(), prime);
        }
        modulus *= prime;
        if (pacer.spent() - before + whole.size() * digits * digits / 4 > most_work)
            return std::nullopt;
        if (digits < next_try) continue;
        next_try += 2 + digits / 4;
        if (auto fractions = reconstruct(whole, values, modulus)) return fractions;
    }
}

}  // namespace oddsmith
