#include "rules/runtime/literal.hpp"

#include <algorithm>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/instances.hpp"
#include "rules/runtime/printing.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace oddsmith {

bool Literal::can_change() const {
    return kind >= Kind::list || std::ranges::any_of(items, &Literal::can_change);
}

Literal literal_of(Value value) {
    Literal literal{.written = written(value)};
    const bool is_member = value.is(Kind::instance) && descriptor_of(value).role() == Role::member;
    if (!is_member) value = base_of(value);
    literal.text = value.is(Kind::string) ? plain(value) : literal.written;
    if (value.is_number()) literal.number = to_rational(value);
    if (value.is_number() || !value.is_object()) return literal;
    literal.kind = value.object().kind;
    if (value.is(Kind::string) || value.object().kind >= Kind::instance) return literal;
    // A value can share its parts, and so be far larger as a literal.
    literal.is_whole = value.object().bulk <= limits::literal_words;
    if (!literal.is_whole) return literal;
    for (const Value item : value.object().all()) literal.items.push_back(literal_of(item));
    return literal;
}

Literal literal_of(const Rational& number) {
    if (is_whole(number))
        return {.written = number.get_str(), .number = number, .text = number.get_str()};
    Heap heap;
    return literal_of(make_number(heap, number));
}

Literal literal_of_text(const std::string& text) {
    Heap heap;
    return literal_of(heap.make_string(text));
}

Value value_of(Heap& heap, const Literal& literal) {
    if (literal.is_boolean()) return Value::boolean(literal.number != 0);
    if (literal.number) return make_number(heap, *literal.number);
    if (literal.written == "inf" || literal.written == "-inf")
        return Value::infinity(literal.written == "inf" ? 1 : -1);
    if (!literal.kind) return Value::none();
    if (literal.kind >= Kind::instance)
        throw InputError(shortened(literal.written, 60) + " has a meaning only inside its game",
                         "give one of its fields instead");
    if (literal.kind == Kind::string) return heap.make_string(literal.text);
    if (!literal.is_whole)
        throw InputError("this value is too large: " + shortened(literal.written, 60));
    std::vector<Value> items;
    for (const Literal& item : literal.items) items.push_back(value_of(heap, item));
    const Value made = heap.make(*literal.kind, items);
    made.object().changes = literal.can_change() ? Changes::in_play : Changes::never;
    made.object().is_variant =
        literal.written.starts_with("Counter(") || literal.written.starts_with("frozenset(");
    if (made.is(Kind::dict)) index_if_large(heap, made.object());
    return made;
}

}  // namespace oddsmith
