#include "rules/runtime/pools.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "rules/runtime/arithmetic.hpp"

namespace oddsmith {
namespace {

Value made_in_play(Heap& heap, Kind kind, Values items) {
    const Value made = heap.make(kind, items);
    made.object().changes = Changes::in_play;
    return made;
}

Value make_run(Heap& heap, Value faces, std::size_t low, std::size_t high, std::size_t dice) {
    return dice == 0 ? Value::none()
                     : made_in_play(heap, Kind::run,
                                    std::array{faces, Value::count(low), Value::count(high),
                                               Value::count(dice)});
}

void add_shifted(Totals& sum, const Totals& part, std::int64_t shift, const Integer& factor) {
    if (part.weights.empty() || factor == 0) return;
    const std::int64_t least = part.least + shift;
    if (sum.weights.empty()) sum.least = least;
    if (least < sum.least)
        sum.weights.insert(sum.weights.begin(),
                           static_cast<std::size_t>(std::exchange(sum.least, least) - least),
                           Integer());
    const auto offset = static_cast<std::size_t>(least - sum.least);
    sum.weights.resize(std::max(sum.weights.size(), offset + part.weights.size()));
    for (std::size_t i = 0; i < part.weights.size(); ++i)
        mpz_addmul(sum.weights[offset + i].get_mpz_t(), part.weights[i].get_mpz_t(),
                   factor.get_mpz_t());
}

// Every die counts the same number of times, so their ranks do not matter.
Totals totals_of_all(const Run& run, std::int64_t times) {
    const auto pips = [&](std::size_t face) { return times * run.face(face).as_integer(); };
    Totals one{pips(run.low), std::vector<Integer>(static_cast<std::size_t>(pips(run.high - 1) -
                                                                            pips(run.low) + 1))};
    for (std::size_t face = run.low; face < run.high; ++face)
        one.weights[static_cast<std::size_t>(pips(face) - one.least)] = run.weight(face, face + 1);
    if (run.dice == 1) return one;
    Totals all = convolved(one, one);
    for (std::size_t i = 2; i < run.dice; ++i) all = convolved(all, one);
    return all;
}

}  // namespace

Integer Run::weight(std::size_t from, std::size_t to) const {
    Integer sum;
    std::int64_t small = 0;
    for (std::size_t i = from; i < to; ++i) {
        const Value own = faces.object().items[2 * i + 1];
        if (own.is_integer() && std::in_range<std::int32_t>(own.as_integer()))
            small += own.as_integer();
        else
            sum += to_rational(own).get_num();
    }
    if (sum == 0) return integer_of(small);
    return sum + integer_of(small);
}

Value make_pool(Heap& heap, Value faces, std::uint64_t dice) {
    const Value run = make_run(heap, faces, 0, faces.object().size / 2, dice);
    const Object& list = heap.make(Kind::list, dice);
    for (std::size_t rank = 0; rank < dice; ++rank)
        list.items[rank] = made_in_play(heap, Kind::ranked, std::array{run, Value::count(rank)});
    return Value::of(&list);
}

Value split_run(Heap& heap, const Run& run, std::size_t face, std::size_t below) {
    const std::array parts{make_run(heap, run.faces, run.low, face, below), Value::count(below),
                           make_run(heap, run.faces, face, run.high, run.dice - below)};
    heap.prepare_change(*run.object);
    std::ranges::copy(parts, run.object->items);
    run.object->is_variant = true;
    return parts[2];
}

Totals convolved(const Totals& a, const Totals& b) {
    Totals sum{a.least + b.least, std::vector<Integer>(a.weights.size() + b.weights.size() - 1)};
    for (std::size_t i = 0; i < b.weights.size(); ++i)
        add_shifted(sum, a, b.least + static_cast<std::int64_t>(i), b.weights[i]);
    return sum;
}

// Goes through the faces from the end at which the dice that count lie, and stops once they are all
// placed.
Totals totals_of(const Run& run, std::vector<std::int64_t> times) {
    if (std::ranges::count(times, times[0]) == std::ssize(times))
        return totals_of_all(run, times[0]);
    std::vector<std::size_t> faces(run.high - run.low);
    std::iota(faces.begin(), faces.end(), run.low);
    Totals done{0, {}};
    const auto counts = [](std::int64_t each) { return each != 0; };
    if (std::ranges::find_if(times, counts) - times.begin() >
        std::find_if(times.rbegin(), times.rend(), counts) - times.rbegin()) {
        std::ranges::reverse(times);
        std::ranges::reverse(faces);
    }
    const auto wanted =
        static_cast<std::size_t>(times.rend() - std::find_if(times.rbegin(), times.rend(), counts));
    std::vector<Totals> by_placed(wanted, {0, {}});
    by_placed[0] = {};
    Integer later = run.weight(run.low, run.high);
    const std::int64_t counted = std::reduce(times.begin(), times.end());
    done.least = counted * run.face(run.low).as_integer();
    done.weights.resize(
        static_cast<std::size_t>(counted * run.face(run.high - 1).as_integer() - done.least + 1));
    Integer next;
    Integer ways;
    Integer finishing;
    Integer rest;
    for (const std::size_t face : faces) {
        const Integer weight = run.weight(face, face + 1);
        next = later - weight;
        const std::int64_t pips = run.face(face).as_integer();
        for (std::size_t placed = wanted; placed-- > 0;) {
            if (by_placed[placed].weights.empty()) continue;
            // Every throw of the dice that are left finishes here, but those with too few of this
            // face.
            const std::size_t left = run.dice - placed;
            mpz_pow_ui(finishing.get_mpz_t(), later.get_mpz_t(), left);
            ways = 1;
            std::int64_t shift = 0;
            for (std::size_t here = 0; placed + here < wanted; ++here) {
                if (here > 0) {
                    ways = ways * (left + 1 - here) / here * weight;
                    add_shifted(by_placed[placed + here], by_placed[placed], shift, ways);
                }
                mpz_pow_ui(rest.get_mpz_t(), next.get_mpz_t(), left - here);
                mpz_submul(finishing.get_mpz_t(), ways.get_mpz_t(), rest.get_mpz_t());
                shift += times[placed + here] * pips;
            }
            add_shifted(done, by_placed[placed], shift, finishing);
        }
        std::swap(later, next);
    }
    return done;
}

}  // namespace oddsmith
