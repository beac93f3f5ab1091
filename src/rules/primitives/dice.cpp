#include "rules/primitives/dice.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "rules/primitives/game_steps.hpp"
#include "rules/primitives/primitive.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/printing.hpp"
#include "support/assert.hpp"
#include "support/limits.hpp"

namespace oddsmith {
namespace {

// The factorial of this fits in a word.
constexpr std::size_t most_dice_counted_in_a_word = 20;

struct Throw {
    std::uint64_t count;
    std::uint64_t sides;

    // Refuses too many operations on numbers as large as sides ** count.
    void check_work(double operations) const {
        const double bits = static_cast<double>(count) * std::log2(static_cast<double>(sides));
        if (operations * (4 + bits / 64) > limits::words_for_dice)
            throw Fault("these are too many dice to count the ways in which they can fall");
    }
};

Throw throw_of(Heap& heap, Values x) {
    const std::uint64_t sides = length_of(one_die(heap, x.subspan(1)));
    const std::int64_t count = to_index(x[0], "the number of dice");
    if (count < 0) throw Fault("the number of dice cannot be negative");
    return {static_cast<std::uint64_t>(count), sides};
}

template <class Count>
Count count_of(std::uint64_t number) {
    if constexpr (std::is_same_v<Count, Integer>) {
        return integer_of(number);
    } else {
        return static_cast<Count>(number);
    }
}

// Counts the ordered throws of `dice` dice that all show one given face, except for at most
// `most_strays`, which each show one of `others` faces.
template <class Count>
Count ways_with_strays(std::uint64_t dice, std::uint64_t most_strays, std::uint64_t others) {
    Count total = 1;
    Count ways = 1;
    for (std::uint64_t strays = 1; strays <= most_strays; ++strays)
        total += ways = ways * count_of<Count>(dice + 1 - strays) * count_of<Count>(others) /
                        count_of<Count>(strays);
    return total;
}

// Counts the ordered throws that, once sorted, have `below` dice, then `shown`, then `above` dice.
template <class Count>
Count orders_with(Values shown, std::uint64_t below, std::uint64_t above, Throw whole) {
    if (shown.empty()) return 1;
    const auto lower_faces = static_cast<std::uint64_t>(shown.front().as_integer() - 1);
    const std::uint64_t higher_faces = whole.sides - shown.back().as_integer();
    Count orders = 0;
    if (shown.front() == shown.back()) {
        Count ways = 1;
        for (std::uint64_t lower = 0; lower <= below; ++lower) {
            orders += ways * ways_with_strays<Count>(whole.count - lower, above, higher_faces);
            ways = ways * count_of<Count>(whole.count - lower) * count_of<Count>(lower_faces) /
                   count_of<Count>(lower + 1);
        }
        return orders;
    }
    // The dice below go with the lowest face that is shown, and those above with the highest.
    orders = 1;
    std::uint64_t placed = 0;
    for (std::size_t first = 0, end = 0; first < shown.size(); first = end) {
        while (end < shown.size() && shown[end] == shown[first]) ++end;
        const std::uint64_t strays = first == 0 ? below : end == shown.size() ? above : 0;
        const std::uint64_t group = end - first + strays;
        for (std::uint64_t i = 1; i <= group; ++i)
            orders = orders * count_of<Count>(++placed) / count_of<Count>(i);
        orders *= ways_with_strays<Count>(group, strays, first == 0 ? lower_faces : higher_faces);
    }
    return orders;
}

}  // namespace

Value one_die(Heap& heap, Values x) {
    const std::int64_t sides = to_index(x[0], "the number of sides");
    if (sides < 1) throw Fault("a die needs at least one side, not " + brief(x[0]));
    check_option_count(static_cast<double>(sides));
    return make_range(heap, {1, 1, sides});
}

Value sorted_dice(Heap& heap, Values x) {
    const Throw whole = throw_of(heap, x);
    const Value positions = make_range(heap, {0, 1, static_cast<std::int64_t>(whole.count)});
    const Range kept = range_in(primitive_named("#slice")
                                    .apply(heap, std::array{positions, x[2], x[3], Value::none()})
                                    .object());
    double kinds_of_throw = 1;
    for (std::uint64_t i = 1; std::cmp_less_equal(i, kept.length) && i < whole.sides; ++i) {
        const auto larger = std::max<std::uint64_t>(kept.length, whole.sides - 1);
        kinds_of_throw *= static_cast<double>(larger + i) / static_cast<double>(i);
        check_option_count(std::round(kinds_of_throw));
    }
    const Values throws =
        primitive_named("combinations_with_replacement")
            .apply(heap, std::array{one_die(heap, x.subspan(1)), Value::integer(kept.length)})
            .object()
            .all();
    const std::uint64_t below = kept.start;
    const std::uint64_t above = whole.count - below - kept.length;
    const bool is_few = whole.count <= most_dice_counted_in_a_word && below + above == 0;
    if (!is_few && kept.length > 0)
        whole.check_work(static_cast<double>(throws.size()) * static_cast<double>(whole.count) +
                         static_cast<double>(whole.sides) * static_cast<double>(below) *
                             static_cast<double>(above));
    // No product on the way is more than the count of dice times that of the ordered throws.
    const auto dice = static_cast<double>(whole.count);
    const bool fits_word =
        is_few || dice * std::pow(static_cast<double>(whole.sides), dice) < 0x1p62;
    std::vector<Value> weights;
    for (const Value thrown : throws) {
        const Values shown = thrown.object().all();
        weights.push_back(thrown);
        weights.push_back(
            fits_word ? make_number(heap, orders_with<std::int64_t>(shown, below, above, whole))
                      : make_whole(heap, orders_with<Integer>(shown, below, above, whole)));
    }
    return make_dict(heap, weights);
}

// The weights are the coefficients of the generating function P = ((1 - x^s) / (1 - x))^n.
// Comparing P' with P gives a recurrence for each from three earlier ones.
Value dice_totals(Heap& heap, Values x) {
    const Throw whole = throw_of(heap, x);
    const double totals =
        static_cast<double>(whole.count) * static_cast<double>(whole.sides - 1) + 1;
    check_option_count(totals);
    whole.check_work(16 * totals);
    const auto n = static_cast<std::int64_t>(whole.count);
    const auto s = static_cast<std::int64_t>(whole.sides);
    std::vector<Integer> ways{1};
    for (std::int64_t k = 0; k < n * (s - 1); ++k) {
        Integer next = integer_of(k + n) * ways[k];
        if (k + 1 >= s) next += integer_of(k + 1 - s - n * s) * ways[k + 1 - s];
        if (k >= s) next += integer_of(n * (s - 1) - k + s) * ways[k - s];
        ways.emplace_back(next / integer_of(k + 1));
    }
    std::vector<Value> weights;
    ODDSMITH_ASSERT(ways.back() == 1);
    for (std::int64_t k = 0; k < std::ssize(ways); ++k) {
        weights.push_back(make_number(heap, n + k));
        weights.push_back(make_whole(heap, ways[k]));
    }
    return make_dict(heap, weights);
}

}  // namespace oddsmith
