// The small steps that face-down lists compile to; see runtime/piles.hpp.
#include <algorithm>
#include <array>
#include <set>

#include "rules/primitives/game_steps.hpp"
#include "rules/primitives/primitive.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/folds.hpp"
#include "rules/runtime/piles.hpp"

namespace oddsmith {
namespace {

// The arguments are a list, and how many of its items are dealt.
Value deal(Heap& heap, Values x) {
    const std::int64_t count = to_index(x[1], "the size of a sample");
    if (count < 0 || std::cmp_greater(count, length_of(x[0])))
        throw Fault(Raises::value_error,
                    "a sample cannot be negative, or larger than its population");
    const Value pile = make_pile(heap, members_of(heap, x[0]), {}, false);
    return heap.make(Kind::list, make_slots(heap, pile, static_cast<std::uint64_t>(count)));
}

// The arguments are a list, its weights, and the number of draws.
Value deal_with_replacement(Heap& heap, Values x) {
    const Values items = members_of(heap, x[0]);
    std::vector<Value> weights(x[1].object().all().begin(), x[1].object().all().end());
    Value total;
    for (std::size_t i = 0; i < items.size(); ++i) {
        check_weight(items[i], weights[i]);
        total = add_numbers(heap, total, weights[i]);
    }
    if (sign_of(total) == 0)
        throw Fault(Raises::value_error, "every weight is zero, so there is no outcome");
    if (!std::ranges::all_of(weights, &Value::is_integer))
        for (Value& weight : weights) weight = divide_numbers(heap, weight, total);
    const std::int64_t count = std::max<std::int64_t>(0, to_index(x[2], "the number of choices"));
    return heap.make(Kind::list, make_slots(heap, make_pile(heap, items, weights, true),
                                            static_cast<std::uint64_t>(count)));
}

// The arguments are a list, and a dict of probabilities. Slots that share a pile pack together.
Value append_late(Heap& heap, Values x) {
    Object& list = receiver(x, may_be::list, "append");
    const Values outcomes = x[1].object().all();
    const Value last = list.size > 0 ? list.items[list.size - 1] : Value::none();
    Value pile = last.is(Kind::slot) && is_face_down(last) ? last.object().items[0] : Value::none();
    if (pile.is_none() || !pile.object().is_variant ||
        !std::ranges::equal(pile.object().all(), outcomes, are_interchangeable)) {
        pile = heap.make(Kind::pile, outcomes);
        pile.object().changes = Changes::in_play;
        pile.object().is_variant = true;
    }
    splice(heap, list, list.size, 0, make_slots(heap, pile, 1));
    return Value::none();
}

// A dict in form only, for chance to draw from. Its keys need not be hashable.
Value outcomes_of_slot(Heap& heap, Values x) {
    if (x[0].is(Kind::ranked)) return outcomes_of_ranked(heap, x[0]);
    const Value outcomes = heap.make(Kind::dict, x[0].object().items[0].object().all());
    outcomes.object().changes = Changes::in_play;
    return outcomes;
}

// Visits each list that comparing or printing the value would read. Only frozen or unchanging
// values hold no slots for sure. Stops when the visitor gives true.
template <class Visit>
bool for_each_list(Value value, std::set<const Object*>& met, int depth, const Visit& visit) {
    if (!value.is_object() || value.object().changes != Changes::in_play ||
        (value.is(Kind::instance) && !has_habit(value, habit::by_value | habit::has_base)) ||
        is_face_down(value) || !met.insert(&value.object()).second)
        return false;
    check_depth(depth);
    if (value.is(Kind::list) && visit(value.object())) return true;
    return std::ranges::any_of(value.object().all(), [&](Value item) {
        return for_each_list(item, met, depth + 1, visit);
    });
}

// The arguments are an operand, and how it is read.
template <class Visit>
void for_each_list_read(Values x, const Visit& visit) {
    const auto inspection = static_cast<Inspection>(x[1].as_integer());
    std::set<const Object*> met;
    if (inspection == Inspection::items) {
        if (x[0].is(Kind::list)) visit(x[0].object());
    } else if (inspection == Inspection::compared || !x[0].is(Kind::dict)) {
        for_each_list(x[0], met, 0, visit);
    }
}

Value first_face_down(Heap& /*heap*/, Values x) {
    Value found = Value::none();
    for_each_list_read(x, [&](const Object& list) {
        const auto slot = std::ranges::find_if(list.all(), is_face_down);
        if (slot != list.all().end()) found = *slot;
        return !found.is_none();
    });
    return found;
}

Value settled(Heap& heap, Values x) {
    for_each_list_read(x, [&](Object& list) {
        settle_slots(heap, list);
        return false;
    });
    return x[0];
}

Value holds_face_down(Heap& /*heap*/, Values x) {
    return Value::boolean(x[0].is(Kind::list) &&
                          std::ranges::any_of(x[0].object().all(), is_face_down));
}

Fold fold_in(Value number) { return static_cast<Fold>(number.as_integer()); }

// What a rehearsal goes through: the items of a face-down list if no draw is needed to know them,
// and, if the second argument is true, those of any other collection. Otherwise a dead value.
Value known_contents(Heap& heap, Values x) {
    if (!is_true(holds_face_down(heap, x)) && !(is_true(x[1]) && is_collection(x[0])))
        return Value::dead();
    const std::optional<std::vector<Value>> contents = contents_of(members_of(heap, x[0]));
    return contents ? heap.make(Kind::tuple, *contents) : Value::dead();
}

// For a use in which order cannot matter. That may rest on the items themselves suiting a fold, or
// on the verdict of a rehearsal.
Value in_any_order(Heap& heap, Values x) {
    if (x[0].is(Kind::set)) return heap.make(Kind::tuple, x[0].object().all());
    if (x[1] == Value::boolean(false) || !is_true(holds_face_down(heap, x))) return x[0];
    const std::optional<std::vector<Value>> contents = contents_of(x[0].object().all());
    return contents && (!x[1].is_integer() || is_orderless(fold_in(x[1]), *contents))
               ? heap.make(Kind::list, *contents)
               : x[0];
}

bool holds(Value outer, const Object& list, std::set<const Object*>& met) {
    if (!outer.is_object() || outer.object().frozen || outer.object().kind < Kind::tuple ||
        outer.object().kind >= Kind::pile || !met.insert(&outer.object()).second)
        return false;
    return &outer.object() == &list || std::ranges::any_of(outer.object().all(), [&](Value part) {
        return holds(part, list, met);
    });
}

// Blanks the item that a loop has just taken, unless one of the further arguments holds the list.
Value forget_item(Heap& heap, Values x) {
    std::set<const Object*> met;
    if (x[0].is(Kind::list) && x[0].object().changes == Changes::in_play &&
        std::ranges::none_of(x.subspan(2),
                             [&](Value other) { return holds(other, x[0].object(), met); })) {
        heap.prepare_change(x[0].object());
        x[0].object().items[x[1].as_integer()] = Value::dead();
    }
    return Value::none();
}

constexpr unsigned sure = trait::safe | trait::unchecked;

constexpr std::array shuffle_table{
    Primitive{"_deal", "^items count", deal, Typing::deal},
    Primitive{"_deal_with_replacement", "^items weights count", deal_with_replacement, Typing::deal,
              0, trait::unchecked},
    Primitive{"#append_late", "^a ^outcomes", append_late, Typing::store_late, 0,
              trait::changes | trait::unchecked},
    Primitive{"_in_any_order", "^items =fold_or_verdict?", in_any_order, Typing::same,
              may_be::tuple, sure},
    Primitive{"#contents", "~a =takes_any", known_contents, Typing::collect, may_be::tuple, sure},
    Primitive{"#is_orderless", "%items =fold",
              [](Heap&, Values x) {
                  return Value::boolean(is_orderless(fold_in(x[1]), x[0].object().all()));
              },
              Typing::fixed, may_be::truth, sure},
    Primitive{"#is_face_down", "=a",
              [](Heap&, Values x) { return Value::boolean(is_face_down(x[0])); }, Typing::fixed,
              may_be::truth, sure},
    Primitive{"#face", "=a", [](Heap&, Values x) { return face_of(x[0]); }, Typing::same, 0, sure},
    Primitive{"#outcomes_of_slot", "=slot", outcomes_of_slot, Typing::pack, may_be::dict, sure},
    Primitive{"#turn_up", "=slot =item",
              [](Heap& heap, Values x) {
                  x[0].is(Kind::ranked) ? turn_up_ranked(heap, x[0], x[1])
                                        : turn_up(heap, x[0], x[1]);
                  return Value::none();
              },
              Typing::fixed, may_be::none, trait::acts | trait::unchecked},
    Primitive{"#first_face_down", "=a =inspection", first_face_down, Typing::within, 0, sure},
    Primitive{"#settled", "=a =inspection", settled, Typing::same, 0, sure},
    Primitive{"#holds_face_down", "^a", holds_face_down, Typing::fixed, may_be::truth, sure},
    Primitive{"#forget", "=a =position *=others", forget_item, Typing::fixed, may_be::none,
              trait::acts | trait::unchecked},
};

}  // namespace

std::span<const Primitive> shuffle_primitives() { return shuffle_table; }

}  // namespace oddsmith
