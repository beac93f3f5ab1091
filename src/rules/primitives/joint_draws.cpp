// The small steps that joint draws compile to; see lower/joint_draws.cpp.
#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "rules/primitives/primitive.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/reals.hpp"

namespace oddsmith {
namespace {

constexpr std::int64_t most_hands = std::int64_t{1} << 40;
constexpr std::size_t most_terms_in_total = 20'000;

// The arguments are a dict of one draw's probabilities, and the number of draws. Gives a dict for
// their total, or a dead value if the draws must be made one by one.
Value totals_of_draws(Heap& heap, Values x) {
    if (!x[0].is(Kind::dict) || !x[1].is_integer() ||
        !std::ranges::all_of(x[0].object().all(),
                             [](Value each) { return each.is_number() && !is_unknown(each); }))
        return Value::dead();
    const Values faces = x[0].object().all();
    std::map<Rational, Rational> totals{{0, 1}};
    std::size_t terms = 0;
    for (std::int64_t left = x[1].as_integer(); left > 0; --left) {
        terms += totals.size() * faces.size() / 2;
        if (terms > most_terms_in_total) return Value::dead();
        std::map<Rational, Rational> next;
        for (const auto& [total, probability] : totals)
            for (std::size_t i = 0; i < faces.size(); i += 2)
                next[total + to_rational(faces[i])] += probability * to_rational(faces[i + 1]);
        totals = std::move(next);
    }
    heap.fuel -= static_cast<std::int64_t>(10 * terms);
    std::vector<Value> pairs;
    for (const auto& [total, probability] : totals)
        pairs.insert(pairs.end(), {make_number(heap, total), make_number(heap, probability)});
    return make_dict(heap, pairs);
}

// It stops counting once it is past `most_hands`.
std::int64_t hands_among(std::int64_t cards, std::int64_t taken) {
    if (taken > cards) return 0;
    std::int64_t ways = 1;
    for (std::int64_t i = 0; i < std::min(taken, cards - taken) && ways <= most_hands; ++i)
        ways = ways * (cards - i) / (i + 1);
    return ways;
}

// The arguments are a bag and a count.
Value can_draw_in_order(Heap& /*heap*/, Values x) {
    if (!x[0].is(Kind::bag) || !x[1].is_integer()) return Value::boolean(false);
    const auto cards = static_cast<std::int64_t>(length_of(x[0]));
    const std::int64_t count = x[1].as_integer();
    return Value::boolean(count >= 0 && count <= cards / 2 && cards < 1 << 22 &&
                          hands_among(cards, count) <= most_hands);
}

// The arguments are a whole bag, the least of the items drawn from it, in its order, and how many
// are drawn in all. Each outcome is the next least, weighted by the hands that go on so.
Value least_of_draws(Heap& heap, Values x) {
    const Values entries = x[0].object().all();
    const Values hand = x[1].object().all();
    const std::int64_t wanted = x[2].as_integer() - std::ssize(hand);
    std::size_t at = hand.empty() ? 0 : find_member(x[0].object(), hand.back()).position;
    std::int64_t held = 0;  // of the item at that position
    while (held < std::ssize(hand) && is_same_key(hand.end()[-1 - held], hand.back())) ++held;
    std::int64_t later = 0;
    for (std::size_t i = at; i < entries.size(); i += 2) later += entries[i + 1].as_integer();

    Object& outcomes = heap.make(Kind::dict, entries.size() - at);
    outcomes.changes = Changes::in_play;  // so that it is not kept
    outcomes.size = 0;
    for (std::int64_t ways_so_far = 1; at < entries.size(); at += 2, held = 0) {
        const std::int64_t copies = entries[at + 1].as_integer();
        later -= copies;
        std::int64_t ways = 0;
        for (std::int64_t more = 1; more <= std::min(wanted, copies - held); ++more)
            ways += hands_among(copies, held + more) * hands_among(later, wanted - more);
        outcomes.items[outcomes.size++] = entries[at];
        outcomes.items[outcomes.size++] = Value::integer(ways_so_far * ways);
        ways_so_far *= hands_among(copies, held);
    }
    return Value::of(&outcomes);
}

constexpr std::array joint_draw_table{
    Primitive{"#totals_of_draws", "faces count", totals_of_draws, Typing::first, 0,
              trait::heavy | trait::safe | trait::unchecked},
    Primitive{"#can_draw_in_order", "^cards count", can_draw_in_order, Typing::fixed, may_be::truth,
              trait::safe | trait::unchecked},
    Primitive{"#least_of_draws", "cards hand count", least_of_draws, Typing::tally, 0,
              trait::unchecked},
};

}  // namespace

std::span<const Primitive> joint_draw_primitives() { return joint_draw_table; }

}  // namespace oddsmith
