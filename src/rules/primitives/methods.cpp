// The methods of lists and dicts, and those that several kinds of collection share.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rules/primitives/primitive.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/printing.hpp"

namespace oddsmith {
namespace {

constexpr Kinds any_sequence = may_be::list | may_be::tuple | may_be::range | may_be::string;

[[noreturn]] void refuse_missing(Values x) {
    throw Fault(x[0].is(Kind::dict) || x[0].is(Kind::set) ? Raises::key_error : Raises::value_error,
                fmt::format("{} is not in {}", brief(x[1]), brief(x[0])));
}

std::size_t position_of_item(Heap& heap, Values x) {
    if (x[0].is(Kind::string)) {
        if (!contains(x[0], x[1])) refuse_missing(x);
        return static_cast<std::size_t>(find_text(text_given(x[0]), text_given(x[1])).data() -
                                        x[0].object().items);
    }
    const Values items = members_of(heap, x[0]);
    const auto found = std::ranges::find_if(items, [&](Value item) { return equal(item, x[1]); });
    if (found == items.end()) refuse_missing(x);
    return static_cast<std::size_t>(found - items.begin());
}

Value append(Heap& heap, Values x) {
    Object& list = receiver(x, may_be::list, "append");
    heap.prepare_change(list, 1);
    list.items[list.size++] = x[1];
    return Value::none();
}

Value extend(Heap& heap, Values x) {
    Object& list = receiver(x, may_be::list, "extend");
    splice(heap, list, list.size, 0, items_in_order(heap, x[1]));
    return Value::none();
}

Value insert(Heap& heap, Values x) {
    Object& list = receiver(x, may_be::list, "insert");
    const std::int64_t position = to_index(x[1], "a position");
    const std::int64_t size = list.size;
    splice(heap, list,
           static_cast<std::size_t>(
               std::clamp<std::int64_t>(position < 0 ? position + size : position, 0, size)),
           0, x.last(1));
    return Value::none();
}

Value pop(Heap& heap, Values x) {
    if (x[0].is(Kind::set) && x[0].object().size == 0)
        throw Fault(Raises::key_error, "there is nothing to pop from an empty set");
    if (x[0].is(Kind::set) && x[0].object().size > 1)
        throw Fault("a set has no fixed order to pop from",
                    "take min(...) of it, or a random choice, and remove that");
    Object& object = receiver(x, may_be::list | may_be::dict | may_be::set, "pop");
    if (object.kind != Kind::dict) {
        if (object.size == 0)
            throw Fault(Raises::index_error, "there is nothing to pop from an empty list");
        const std::size_t position = x[1].is_unset() ? object.size - 1 : position_in(x[0], x[1]);
        const Value item = object.items[position];
        splice(heap, object, position, 1, {});
        return item;
    }
    if (x[1].is_unset()) throw TypeFault("pop() on a dict needs a key");
    const Value* found = find_value(object, x[1]);
    if (found == nullptr && x[2].is_unset()) refuse_missing(x);
    if (found == nullptr) return x[2];
    const Value item = *found;
    splice(heap, object, static_cast<std::size_t>(found - object.items - 1), 2, {});
    index_if_large(heap, object);
    return item;
}

Value delete_item(Heap& heap, Values x) {
    return pop(heap, std::array{x[0], x[1], is_counter(x[0]) ? Value() : Value::unset()});
}

Value remove(Heap& heap, Values x) {
    Object& object = receiver(x, may_be::list | may_be::set | may_be::bag, "remove");
    if (object.kind == Kind::list) {
        splice(heap, object, position_of_item(heap, x), 1, {});
    } else if (!remove_member(heap, object, x[1])) {
        refuse_missing(x);
    }
    return Value::none();
}

Value discard(Heap& heap, Values x) {
    remove_member(heap, receiver(x, may_be::set, "discard"), x[1]);
    return Value::none();
}

Value add_to_collection(Heap& heap, Values x) {
    add_member(heap, receiver(x, may_be::set | may_be::bag, "add"), x[1]);
    return Value::none();
}

Value clear(Heap& heap, Values x) {
    Object& object = receiver(x, may_be::changeable, "clear");
    splice(heap, object, 0, object.size, {});
    return Value::none();
}

Value reverse(Heap& heap, Values x) {
    Object& list = receiver(x, may_be::list, "reverse");
    heap.prepare_change(list);
    heap.fuel -= list.size / 8;
    std::ranges::reverse(list.all());
    return Value::none();
}

Value sort(Heap& heap, Values x) {
    Object& list = receiver(x, may_be::list, "sort");
    heap.prepare_change(list);
    sort_values(heap, list.all(), {}, !x[1].is_unset() && is_true(x[1]));
    return Value::none();
}

Value copy(Heap& heap, Values x) {
    const Object& object = receiver(x, may_be::changeable, "copy");
    const Value made = heap.make(object.kind, object.all());
    made.object().is_variant = object.is_variant;
    if (object.kind == Kind::dict) index_if_large(heap, made.object());
    return made;
}

Value copy_of_anything(Heap& heap, Values x) {
    if (is_collection(x[0]) && x[0].object().kind >= Kind::list) return copy(heap, x);
    if (!x[0].is(Kind::instance) || descriptor_of(x[0]).role() >= Role::member) return x[0];
    const Value made = heap.make(Kind::instance, x[0].object().all());
    if (base_of(made) != made)
        made.object().items[1] = copy_of_anything(heap, made.object().all().subspan(1, 1));
    return made;
}

Value count(Heap& heap, Values x) {
    const Object& object = receiver(x, any_sequence | may_be::bag, "count");
    if (object.kind == Kind::string)
        return Value::count(pieces_of(object.all(), text_given(x[1])).size() - 1);
    if (object.kind == Kind::bag) {
        const auto [position, found] = find_member(object, x[1]);
        return found ? object.items[position + 1] : Value();
    }
    return Value::integer(std::ranges::count_if(members_of(heap, x[0]),
                                                [&](Value item) { return equal(item, x[1]); }));
}

Value index_of_item(Heap& heap, Values x) {
    receiver(x, any_sequence, "index");
    return Value::count(position_of_item(heap, x));
}

Value get(Heap& /*heap*/, Values x) {
    if (const Value* found = find_value(receiver(x, may_be::dict, "get"), x[1])) return *found;
    return x[2].is_unset() ? Value::none() : x[2];
}

Value setdefault(Heap& heap, Values x) {
    Object& dict = receiver(x, may_be::dict, "setdefault");
    const Value value = get(heap, x);
    set_value(heap, dict, x[1], value);
    return value;
}

Value update(Heap& heap, Values x) {
    Object& object = receiver(x, may_be::dict | may_be::set, "update");
    if (object.kind == Kind::set) {
        for (const Value item : heap.make(Kind::tuple, members_of(heap, x[1])).object().all())
            add_member(heap, object, item);
        return Value::none();
    }
    if (is_counter(x[0])) {
        add_counts(heap, object, x[1], 1);
        return Value::none();
    }
    std::vector<Value> items;
    add_pairs(heap, x[1], items);
    for (std::size_t i = 0; i < items.size(); i += 2)
        set_value(heap, object, items[i], items[i + 1]);
    return Value::none();
}

Value keys(Heap& heap, Values x) {
    receiver(x, may_be::dict, "keys");
    return heap.make(Kind::tuple, members_of(heap, x[0]));
}

template <bool WithKeys>
Value entries(Heap& heap, Values x) {
    const Object& dict = receiver(x, may_be::dict, WithKeys ? "items" : "values");
    const std::span found(heap.allocate<Value>(dict.size / 2), dict.size / 2);
    for (std::size_t i = 0; i < dict.size; i += 2)
        found[i / 2] =
            WithKeys ? heap.make(Kind::tuple, dict.all().subspan(i, 2)) : dict.items[i + 1];
    return heap.make(Kind::tuple, found);
}

constexpr unsigned view = trait::heavy | trait::lazy;
constexpr std::array method_table{
    Primitive{".append", "^self =item", append, Typing::store, 0, trait::changes},
    Primitive{".extend", "^self ^iterable", extend, Typing::store_all, 0,
              trait::changes | trait::consumes},
    Primitive{".insert", "^self index =item", insert, Typing::store, 0, trait::changes},
    Primitive{".pop", "^self %key? =default?", pop, Typing::element, 0, trait::changes},
    Primitive{"#delete", "^a %i", delete_item, Typing::element, may_be::zero | may_be::numeral,
              trait::changes},
    Primitive{".remove", "self %item", remove, Typing::fixed, may_be::none, trait::changes},
    Primitive{".discard", "self %item", discard, Typing::fixed, may_be::none, trait::changes},
    Primitive{".add", "self %item", add_to_collection, Typing::store, 0, trait::changes},
    Primitive{".clear", "^self", clear, Typing::fixed, may_be::none, trait::changes},
    Primitive{".reverse", "^self", reverse, Typing::fixed, may_be::none, trait::changes},
    Primitive{".sort", "self reverse?", sort, Typing::fixed, may_be::none, trait::changes},
    Primitive{".copy", "^self", copy, Typing::collect},
    Primitive{"copy", "=x", copy_of_anything, Typing::copy},
    Primitive{".count", "self %item", count, Typing::fixed, may_be::count},
    Primitive{".index", "self %item", index_of_item, Typing::fixed, may_be::count},
    Primitive{".get", "^self %key =default?", get, Typing::element, may_be::none},
    Primitive{".setdefault", "^self %key =default?", setdefault, Typing::store_at, 0,
              trait::changes},
    Primitive{".update", "^self other", update, Typing::store_pairs, may_be::count,
              trait::changes | trait::consumes},
    Primitive{".keys", "^self", keys, Typing::collect, may_be::tuple, view},
    Primitive{".values", "^self", entries<false>, Typing::values, 0, view},
    Primitive{".items", "^self", entries<true>, Typing::nested, 0, view},
};

}  // namespace

Object& receiver(Values x, Kinds kinds, std::string_view method) {
    if (is_collection(x[0]) && (may_be::of(x[0].object().kind) & kinds) != 0) return x[0].object();
    std::string hint;
    if (x[0].is(Kind::tuple) && (kinds & may_be::list) != 0)
        hint = "a tuple cannot change; use a list";
    if (x[0].is(Kind::list) && method == "add") hint = "use append()";
    if ((x[0].is(Kind::bag) || x[0].is(Kind::set)) && method == "append") hint = "use add()";
    if (x[0].is(Kind::bag) && method == "pop") hint = "use draw()";
    throw TypeFault(Raises::attribute_error,
                    fmt::format("{} has no method '{}'", type_name(x[0]), method), hint);
}

std::span<const Primitive> method_primitives() { return method_table; }

}  // namespace oddsmith
