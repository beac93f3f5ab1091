// The small steps that pools compile to; see runtime/pools.hpp.
#include "rules/runtime/pools.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>

#include "rules/primitives/game_steps.hpp"
#include "rules/primitives/primitive.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/piles.hpp"

namespace oddsmith {
namespace {

constexpr double most_totals = 200'000;
constexpr std::size_t usual_faces = 32;

bool is_in_pool(Value item) { return item.is(Kind::ranked) && is_face_down(item); }
Values items_if_list(Value value) {
    return value.is(Kind::list) ? Values(value.object().all()) : Values();
}

Value outcomes_from(Heap& heap, const std::vector<Value>& pairs) {
    check_option_count(static_cast<double>(pairs.size()) / 2);
    const Value outcomes = heap.make(Kind::dict, pairs);
    outcomes.object().changes = Changes::in_play;
    return outcomes;
}

// The arguments are a range of faces, or a dict of their probabilities in order; and the number of
// dice.
Value deal_pool(Heap& heap, Values x) {
    const bool is_weighted = x[0].is(Kind::dict);
    Integer common = 1;
    for (std::size_t i = 1; is_weighted && i < x[0].object().size; i += 2)
        common = lcm(common, to_rational(x[0].object().items[i]).get_den());
    std::vector<Value> faces;
    for (const Value face : members_of(heap, x[0]))
        faces.insert(
            faces.end(),
            {face,
             is_weighted
                 ? make_number(
                       heap, Rational(common * to_rational(x[0].object().items[faces.size() + 1])))
                 : Value::integer(1)});
    return make_pool(heap, heap.make(Kind::tuple, faces),
                     static_cast<std::uint64_t>(
                         std::max<std::int64_t>(0, to_index(x[1], "the number of dice"))));
}

Value has_number_keys(Heap& heap, Values x) {
    return Value::boolean(x[0].is(Kind::dict) &&
                          std::ranges::all_of(members_of(heap, x[0]), [](Value face) {
                              return face.is_number() && !face.is_boolean();
                          }));
}

// The ways for `some` of the dice to have one of two sets of faces, for each number up to `dice`.
std::vector<Integer> binomial_terms(std::size_t dice, const Integer& one, const Integer& other) {
    std::vector<Integer> terms(dice + 1);
    terms[0] = 1;
    for (std::size_t some = 1; some <= dice; ++some) {
        terms[some] = terms[some - 1] * (dice + 1 - some);
        terms[some] /= some;
        terms[some] *= one;
    }
    Integer power = 1;
    for (std::size_t some = dice + 1; some-- > 0; power *= other) terms[some] *= power;
    return terms;
}

std::size_t first_face_from(const Run& run, Value face) {
    std::size_t index = run.low;
    while (index < run.high && compare_numbers(run.face(index), face) < 0) ++index;
    return index;
}

// The arguments are a list and a face. Gives a slot whose run has faces on both sides of it, or
// None.
Value straddling(Heap& /*heap*/, Values x) {
    for (const Value item : items_if_list(x[0]) | std::views::filter(is_in_pool)) {
        const Run run = find_run(item).first;
        if (compare_numbers(run.face(run.low), x[1]) < 0 &&
            compare_numbers(run.face(run.high - 1), x[1]) >= 0)
            return item;
    }
    return Value::none();
}

Value outcomes_of_cut(Heap& heap, Values x) {
    const Run run = find_run(x[0]).first;
    const std::size_t cut = first_face_from(run, x[1]);
    std::vector<Value> pairs;
    pairs.reserve(2 * (run.dice + 1));
    for (const Integer& ways :
         binomial_terms(run.dice, run.weight(run.low, cut), run.weight(cut, run.high)))
        pairs.insert(pairs.end(), {Value::count(pairs.size() / 2), make_whole(heap, ways)});
    return outcomes_from(heap, pairs);
}

Value cut_run(Heap& heap, Values x) {
    const Run run = find_run(x[0]).first;
    split_run(heap, run, first_face_from(run, x[1]), static_cast<std::size_t>(x[2].as_integer()));
    return Value::none();
}

Value possible_faces(Heap& heap, Values x) {
    std::vector<Value> faces;
    faces.reserve(usual_faces);
    const Object* last = nullptr;
    for (const Value item : items_if_list(x[0]) | std::views::filter(is_in_pool))
        if (const Run run = find_run(item).first; std::exchange(last, run.object) != run.object)
            for (std::size_t i = run.low; i < run.high; ++i) faces.push_back(run.face(i));
    const auto is_less = [](Value a, Value b) { return compare_numbers(a, b) < 0; };
    if (!std::ranges::is_sorted(faces, is_less)) std::ranges::sort(faces, is_less);
    faces.erase(std::ranges::unique(faces).begin(), faces.end());
    return heap.make(Kind::tuple, faces);
}

// Each die stands in for itself by the lowest face that it could have.
Value stand_ins(Heap& heap, Values x) {
    if (!x[0].is(Kind::list)) return x[0];
    const Value items = heap.make(Kind::list, x[0].object().all());
    for (Value& item : items.object().all()) {
        item = face_of(item);
        if (!item.is(Kind::ranked)) continue;
        const Run run = find_run(item).first;
        item = run.face(run.low);
    }
    return items;
}

Value compressed(Heap& heap, Values x) {
    std::vector<Value> kept;
    const Values items = items_in_order(heap, x[0]);
    kept.reserve(items.size());
    for (std::size_t i = 0; i < items.size(); ++i)
        if (is_true(x[1].object().items[i])) kept.push_back(face_of(items[i]));
    return heap.make(Kind::list, kept);
}

// The list in order, or None if that cannot be known without a draw.
Value in_known_order(Heap& heap, Values x) {
    struct Entry {
        Value item;
        Value least;
        Value most;
        const Object* run = nullptr;
        std::size_t rank = 0;
    };
    std::vector<Entry> entries;
    entries.reserve(items_if_list(x[0]).size());
    for (const Value each : items_if_list(x[0])) {
        const Value item = face_of(each);
        if (!is_in_pool(item) && (!item.is_number() || item.is_boolean())) return Value::none();
        Entry& entry = entries.emplace_back(Entry{item, item, item});
        if (!is_in_pool(item)) continue;
        const auto [run, rank] = find_run(item);
        entry = {item, run.face(run.low), run.face(run.high - 1), run.object, rank};
    }
    if (std::ranges::count(entries, nullptr, &Entry::run) == std::ssize(entries))
        return Value::none();
    std::ranges::stable_sort(entries, [](const Entry& a, const Entry& b) {
        return std::tuple(compare_numbers(a.least, b.least), compare_numbers(a.most, b.most),
                          a.rank) < std::tuple(0, 0, b.rank);
    });
    std::vector<Value> items;
    items.reserve(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (i > 0 && (entries[i].run == nullptr || entries[i].run != entries[i - 1].run) &&
            compare_numbers(entries[i - 1].most, entries[i].least) > 0)
            return Value::none();
        items.push_back(entries[i].item);
    }
    if (!x[1].is_unset() && is_true(x[1])) std::ranges::reverse(items);
    return heap.make(Kind::list, items);
}

// Leaves out each die that another is sure to match or beat. The second argument is true for max().
Value contenders(Heap& heap, Values x) {
    const Value in_order = in_known_order(heap, x);
    return in_order.is_none() ? x[0] : heap.make(Kind::list, in_order.object().all().first(1));
}

bool reaches_any(Value value, const std::set<const Object*>& runs, std::set<const Object*>& met,
                 int depth) {
    if (value.is(Kind::ranked)) return runs.contains(find_run(value).first.object);
    if (!value.is_object() || value.object().changes != Changes::in_play ||
        !met.insert(&value.object()).second)
        return false;
    check_depth(depth);
    return std::ranges::any_of(value.object().all(),
                               [&](Value item) { return reaches_any(item, runs, met, depth + 1); });
}

// The arguments are a list, whether the others are all that will be read again, and those. A total
// can be drawn by itself only if none of them could then contradict it.
Value can_total(Heap& /*heap*/, Values x) {
    std::set<const Object*> runs;
    double totals = 0;
    for (const Value item : items_if_list(x[0])) {
        if (!is_in_pool(item) && !face_of(item).is_integer()) return Value::boolean(false);
        if (!is_in_pool(item)) continue;
        const Run run = find_run(item).first;
        for (std::size_t i = run.low; i < run.high && !runs.contains(run.object); ++i)
            if (!run.face(i).is_integer() || !std::in_range<std::int32_t>(run.face(i).as_integer()))
                return Value::boolean(false);
        runs.insert(run.object);
        totals += static_cast<double>(run.face(run.high - 1).as_integer() -
                                      run.face(run.low).as_integer());
    }
    std::set<const Object*> met;
    return Value::boolean(is_true(x[1]) && !runs.empty() && totals <= most_totals &&
                          std::ranges::none_of(x.subspan(2), [&](Value other) {
                              return reaches_any(other, runs, met, 0);
                          }));
}

Value outcomes_of_total(Heap& heap, Values x) {
    std::vector<std::pair<Run, std::vector<std::int64_t>>> runs;
    Value known;
    for (const Value item : x[0].object().all()) {
        if (!is_in_pool(item)) {
            known = add_numbers(heap, known, face_of(item));
            continue;
        }
        const auto [run, rank] = find_run(item);
        if (run.high == run.low + 1) {
            known = add_numbers(heap, known, run.face(run.low));
            continue;
        }
        const auto found =
            std::ranges::find(runs, run.object, [](const auto& each) { return each.first.object; });
        ++(found == runs.end() ? runs.emplace_back(run, std::vector<std::int64_t>(run.dice))
                               : *found)
              .second[rank];
    }
    Totals all = runs.empty() ? Totals() : totals_of(runs[0].first, runs[0].second);
    for (const auto& [run, times] : runs | std::views::drop(1))
        all = convolved(totals_of(run, times), all);
    std::vector<Value> pairs;
    pairs.reserve(2 * all.weights.size());
    for (std::int64_t i = 0; i < std::ssize(all.weights); ++i)
        if (all.weights[i] != 0)
            pairs.insert(pairs.end(), {add_numbers(heap, known, Value::integer(all.least + i)),
                                       make_whole(heap, all.weights[i])});
    return outcomes_from(heap, pairs);
}

constexpr unsigned reads_pool = trait::safe | trait::unchecked;

constexpr std::array pool_table{
    Primitive{"#pool", "^faces count", deal_pool, Typing::deal, 0, trait::unchecked},
    Primitive{"#has_number_keys", "^a", has_number_keys, Typing::fixed, may_be::truth, reads_pool},
    Primitive{"#pool_site", "=a =count =is_sorted", [](Heap&, Values x) { return x[0]; },
              Typing::first, 0, reads_pool},
    Primitive{"#straddling", "^a face", straddling, Typing::within, 0, reads_pool},
    Primitive{"#outcomes_of_cut", "=slot face", outcomes_of_cut, Typing::numbers,
              may_be::dict | may_be::count, trait::unchecked},
    Primitive{"#cut", "=slot face below", cut_run, Typing::fixed, may_be::none,
              trait::acts | trait::unchecked},
    Primitive{"#possible_faces", "^a", possible_faces, Typing::mingle, may_be::tuple, reads_pool},
    Primitive{"#stand_ins", "^a", stand_ins, Typing::first, 0, reads_pool},
    Primitive{"#compress", "^a flags", compressed, Typing::collect, may_be::list, trait::unchecked},
    Primitive{"#in_known_order", "^a reverse?", in_known_order, Typing::collect,
              may_be::list | may_be::none, reads_pool},
    Primitive{"#contenders", "^a is_max", contenders, Typing::first, 0, reads_pool},
    Primitive{"#can_total", "^a is_known *=others", can_total, Typing::fixed, may_be::truth,
              reads_pool},
    Primitive{"#outcomes_of_total", "^a", outcomes_of_total, Typing::numbers, may_be::dict,
              trait::unchecked},
};

}  // namespace

// Each outcome numbers a face, how many dice come before it, and how many show it.
Value outcomes_of_ranked(Heap& heap, Value slot) {
    const auto [run, rank] = find_run(slot);
    const std::size_t radix = run.dice + 1;
    std::vector<Value> pairs;
    Integer lower;
    Integer higher = run.weight(run.low, run.high);
    for (std::size_t face = run.low; face < run.high; ++face) {
        const Integer weight = run.weight(face, face + 1);
        higher -= weight;
        const std::vector<Integer> before = binomial_terms(run.dice, lower, 1);
        for (std::size_t below = 0; below <= rank && before[below] != 0; ++below) {
            const std::vector<Integer> rest = binomial_terms(run.dice - below, weight, higher);
            for (std::size_t here = rank + 1 - below; here < rest.size(); ++here)
                if (rest[here] != 0)
                    pairs.insert(pairs.end(), {Value::count((face * radix + below) * radix + here),
                                               make_whole(heap, before[below] * rest[here])});
            check_option_count(static_cast<double>(pairs.size()) / 2);
        }
        lower += weight;
    }
    return outcomes_from(heap, pairs);
}

void turn_up_ranked(Heap& heap, Value slot, Value outcome) {
    const Run run = find_run(slot).first;
    const std::size_t radix = run.dice + 1;
    const auto number = static_cast<std::size_t>(outcome.as_integer());
    const std::size_t face = number / radix / radix;
    split_run(heap, run_in(split_run(heap, run, face, number / radix % radix).object()), face + 1,
              number % radix);
}

std::span<const Primitive> pool_primitives() { return pool_table; }

}  // namespace oddsmith
