// The small steps that game calls and strategies compile to.
#include "rules/primitives/game_steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rules/primitives/dice.hpp"
#include "rules/primitives/primitive.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/printing.hpp"
#include "rules/runtime/reals.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

Value coin(Heap& heap, Values x) {
    const Value heads = x[0].is_unset() ? Value::fraction(1, 2) : number_given(x[0], "flip()");
    const Value tails = subtract_numbers(heap, Value::integer(1), heads);
    if (sign_of(heads) < 0 || sign_of(tails) < 0)
        throw Fault("a chance lies between 0 and 1, but this is " + brief(heads),
                    sign_of(heads) > 0 ? "write 0.3 for 30%" : "");
    return make_dict(heap, std::array{Value::boolean(true), heads, Value::boolean(false), tails});
}

// The probability that a uniform number between 0 and 1 falls below the argument.
Value probability_below(Heap& /*heap*/, Values x) {
    if (!x[0].is_infinite()) number_given(x[0], "a comparison with random()");
    return compare(x[0], {}) < 0                  ? Value()
           : compare(x[0], Value::integer(1)) > 0 ? Value::integer(1)
                                                  : x[0];
}

// The argument is a list of outcomes, each paired with its weight.
Value added_weights(Heap& heap, Values x) {
    std::vector<Value> pairs;
    add_pairs(heap, x[0], pairs);
    const Value first = make_dict(heap, pairs);
    if (first.object().size == pairs.size()) return first;
    for (std::size_t i = 0; i < pairs.size(); i += 2)
        *find_value(first.object(), pairs[i]) = Value();
    for (std::size_t i = 0; i < pairs.size(); i += 2) {
        check_weight(pairs[i], pairs[i + 1]);
        Value& total = *find_value(first.object(), pairs[i]);
        total = add_numbers(heap, total, pairs[i + 1]);
    }
    return first;
}

// If the second argument is true, scales a dict's weights so that they total 1.
Value relative_weights(Heap& heap, Values x) {
    if (!x[0].is(Kind::dict) || !is_true(x[1])) return x[0];
    std::vector<Value> pairs;
    add_pairs(heap, x[0], pairs);
    Value total;
    for (std::size_t i = 0; i < pairs.size(); i += 2) {
        check_weight(pairs[i], pairs[i + 1]);
        total = add_numbers(heap, total, pairs[i + 1]);
    }
    for (std::size_t i = 1; i < pairs.size() && sign_of(total) > 0; i += 2)
        pairs[i] = divide_numbers(heap, pairs[i], total);
    return make_dict(heap, pairs);
}

Value bag_to_draw_from(Heap& /*heap*/, Values x) {
    if (!x[0].is(Kind::bag))
        throw TypeFault("draw() needs a bag, not " + type_name(x[0]),
                        "make one with bag(items), or use chance() to leave the item in");
    if (x[0].object().size == 0) throw Fault("there is nothing left to draw");
    return x[0];
}

// A strategy gets its own list, whatever kind of collection the options were.
Value options_as_list(Heap& heap, Values x) {
    check_options(x[0], false);
    Values options = members_of(heap, x[0]);
    // Where there is no grid, a strategy may still go through the options.
    if (is_interval(x[0]) && options.size() == 3)
        options = primitive_named("#between")
                      .apply(heap, std::array{options.front(), options.back(), Value::integer(200)})
                      .object()
                      .all();
    const Value list = heap.make(Kind::list, options);
    list.object().is_variant = is_interval(x[0]);
    return list;
}

// Prefers an identical option to one that is only equal, as True is to 1.
auto find_option(Values options, Value wanted) {
    if (const auto same = std::ranges::find(options, wanted); same != options.end()) return same;
    return std::ranges::find_if(options, [&](Value option) { return equal(option, wanted); });
}

// The arguments are the options and what a strategy returned.
Value pick(Heap& heap, Values x) {
    check_options(x[0], false);
    const Values options = members_of(heap, x[0]);
    if (is_interval(x[0])) {
        if (x[1].is_number() && compare_numbers(options.front(), x[1]) <= 0 &&
            compare_numbers(x[1], options.back()) <= 0)
            return x[1];
        throw Fault(fmt::format("the strategy returned {}, which is not between {} and {}",
                                brief(x[1]), brief(options.front()), brief(options.back())));
    }
    const auto found = find_option(options, x[1]);
    if (found == options.end())
        throw Fault(fmt::format("the strategy returned {}, which is not among the options {}",
                                brief(x[1]), brief(x[0])));
    return *found;
}

// The arguments are a tuple of the legal moves, and the one that is meant. Gives its position.
Value legal_move(Heap& /*heap*/, Values x) {
    const Values moves = x[0].object().all();
    const auto found = find_option(moves, x[1]);
    if (found == moves.end())
        throw Fault(fmt::format("{} is not a legal move", brief(x[1])),
                    "the moves are " + brief(x[0]));
    return Value::integer(found - moves.begin());
}

Value options_for_each(Heap& heap, Values x) {
    const auto players = static_cast<std::size_t>(x[1].as_integer());
    if (length_of(x[0]) != players)
        throw Fault(fmt::format("together() needs a list of options for each of the {}, but has {}",
                                counted(players, "player"), length_of(x[0])));
    for (const Value options : items_in_order(heap, x[0])) check_options(options, false);
    return heap.make(Kind::tuple, items_in_order(heap, x[0]));
}

// The joint actions: the Cartesian product of the players' options.
Value joint_options(Heap& heap, Values x) {
    std::vector<Value> pools;
    double count = 1;
    for (const Value options : x[0].object().all()) {
        pools.push_back(heap.make(Kind::tuple, members_of(heap, options)));
        check_option_count(count *= static_cast<double>(length_of(options)));
    }
    pools.push_back(Value::unset());
    return primitive_named("product").apply(heap, pools);
}

// The arguments are a log, a player and the number of players. Each entry of the log holds an
// audience, an observation, and the player who chose it or None.
Value seen_by(Heap& heap, Values x) {
    std::vector<Value> seen;
    for (const Value entry : x[0].object().all()) {
        const Values fields = entry.object().all();
        const Audience audience = audience_in(fields[0], static_cast<int>(x[2].as_integer()));
        if ((audience >> x[1].as_integer() & 1) != 0 || fields[2] == x[1])
            seen.push_back(fields[1]);
    }
    return heap.make(Kind::list, seen);
}

// The arguments are a tuple of totals, a position in it, and an amount to add there.
Value credit(Heap& heap, Values x) {
    const Value totals = heap.make(Kind::tuple, x[0].object().all());
    Value& total = totals.object().items[position_in(totals, x[1])];
    total = add_numbers(heap, total, x[2]);
    return totals;
}

// The argument is a tuple of one number, of names, or of one list of names.
Value player_count(Heap& heap, Values x) {
    Values given = x[0].object().all();
    if (given.size() == 1 && (given[0].is_array())) given = members_of(heap, given[0]);
    const bool named = std::ranges::all_of(given, [](Value name) { return name.is(Kind::string); });
    if (!named && given.size() > 1)
        throw TypeFault("players are given by one number, or by their names");
    const std::int64_t count =
        named ? std::ssize(given) : to_index(given[0], "the number of players");
    if (count < 1 || count > limits::players)
        throw Fault(fmt::format("a game has from 1 to {} players", limits::players));
    return Value::integer(count);
}

constexpr std::array game_table{
    Primitive{"#player_count", "given", player_count, Typing::fixed, may_be::count,
              trait::unchecked},
    Primitive{"#probability", "limit", probability_below, Typing::fixed, may_be::count},
    Primitive{"#die", "sides", one_die, Typing::range, may_be::count},
    Primitive{"#coin", "p?", coin, Typing::numbers, may_be::dict | may_be::truth, trait::heavy},
    Primitive{"#dice", "count sides start stop", sorted_dice, Typing::throws, 0, trait::heavy},
    Primitive{"#dice_totals", "count sides", dice_totals, Typing::numbers,
              may_be::dict | may_be::count, trait::heavy},
    Primitive{"#added_weights", "pairs", added_weights, Typing::from_pairs, 0, trait::heavy},
    Primitive{"#relative_weights", "outcomes is_relative", relative_weights, Typing::first, 0,
              trait::heavy},
    Primitive{"#bag_to_draw_from", "^cards", bag_to_draw_from, Typing::first},
    Primitive{"#options", "^options", options_as_list, Typing::collect, may_be::list, trait::heavy},
    Primitive{"#pick", "options %pick", pick, Typing::yielded},
    Primitive{"#move", "moves %mine", legal_move, Typing::fixed, may_be::count},
    Primitive{"#options_for_each", "options players", options_for_each, Typing::collect,
              may_be::tuple, trait::unchecked},
    Primitive{"#joint_options", "options", joint_options, Typing::joint, 0,
              trait::heavy | trait::unchecked},
    Primitive{"#seen_by", "^log player players", seen_by, Typing::seen, 0, trait::safe},
    Primitive{"#credit", "totals position amount", credit, Typing::numbers, may_be::tuple,
              trait::safe},
    Primitive{"#amount", "amount", [](Heap&, Values x) { return number_given(x[0], "pay()"); },
              Typing::same_sign, 0, trait::probeable},
    Primitive{"#player", "player players",
              [](Heap&, Values x) {
                  return Value::integer(player_in(x[0], static_cast<int>(x[1].as_integer())));
              },
              Typing::fixed, may_be::count, trait::unchecked},
};

}  // namespace

int player_in(Value value, int players) {
    if (value.is(Kind::string))
        throw TypeFault("a player is given by number, not by name", "the first player is 0");
    const std::int64_t player = to_index(value, "a player");
    if (player < 0 || player >= players) {
        throw Fault(fmt::format("there is no player {}", brief(value)),
                    players == 1 ? "the only player is 0; to win an amount, use pay(amount)"
                                 : fmt::format("the players are 0 to {}", players - 1));
    }
    return static_cast<int>(player);
}

bool means_all(Value audience) { return audience.is(Kind::string) && plain(audience) == "all"; }

Audience audience_in(Value value, int players) {
    if (value.is_none() || means_all(value)) return everyone_among(players);
    if (!is_collection(value) || value.is(Kind::string))
        return Audience{1} << player_in(value, players);
    Audience audience = 0;
    Heap unused;  // only a string's items need room
    const std::uint64_t count = length_of(value);
    for (std::size_t i = 0; i < count; ++i)
        audience |= Audience{1} << player_in(item_at(unused, value, i), players);
    return audience;
}

void check_weight(Value outcome, Value weight) {
    if (weight.is_number() && sign_of(weight) >= 0) return;
    throw Fault(fmt::format("the weight of {} is {}, but a weight {}", brief(outcome),
                            brief(weight),
                            weight.is_number() ? "cannot be negative" : "must be a number"));
}

void check_option_count(double count) {
    if (count > limits::options)
        throw Fault("there are more than " + with_commas(limits::options) + " options here");
}

void check_options(Value options, bool of_chance) {
    if (!is_collection(options)) {
        throw TypeFault(fmt::format("the {} must be a collection, not {}",
                                    of_chance ? "outcomes" : "options", type_name(options)),
                        of_chance && options.is_number()
                            ? "use flip(p) for a chance, or roll(sides) for a die"
                            : "write them as a list");
    }
    if (length_of(options) == 0)
        throw Fault(of_chance ? "there are no outcomes here"
                              : "there are no options to choose from");
    if (!options.is(Kind::bag)) check_option_count(static_cast<double>(length_of(options)));
}

std::span<const Primitive> game_primitives() { return game_table; }

}  // namespace oddsmith
