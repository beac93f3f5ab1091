// What only strings can do.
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

Values own_text(Values x, std::string_view method) {
    return receiver(x, may_be::string, method).all();
}

// Python's cases, digits and spaces follow Unicode's tables, which change from year to year.
Values ascii_text(Heap& heap, Values x, std::string_view method) {
    const Values text = own_text(x, method);
    heap.fuel -= std::ssize(text) / 8;
    const auto is_symbol = [](std::int64_t code) {  // shapes, suits, dice and emoji
        return (0x2500 <= code && code < 0x2700) || (0x1F300 <= code && code < 0x1FB00) ||
               code == 0xFE0F;
    };
    if (std::ranges::any_of(text, [&](Value code) {
            return code.as_integer() > 127 && !is_symbol(code.as_integer());
        }))
        throw Fault(fmt::format("{}() takes only ASCII text here, not {}", method, brief(x[0])));
    return text;
}

bool lies_in(Value code, char first, char last) {
    return first <= code.as_integer() && code.as_integer() <= last;
}
bool is_blank(Value code) { return lies_in(code, '\t', '\r') || lies_in(code, '\x1c', ' '); }
bool is_digit_code(Value code) { return lies_in(code, '0', '9'); }
bool is_letter_code(Value code) { return lies_in(code, 'a', 'z') || lies_in(code, 'A', 'Z'); }
bool is_left_out(Value argument) { return argument.is_unset() || argument.is_none(); }

template <class Parts>
Value joined_text(Heap& heap, const Parts& parts, Values separator) {
    std::vector<Value> text;
    bool first = true;
    for (const Values part : parts) {
        if (!std::exchange(first, false)) std::ranges::copy(separator, std::back_inserter(text));
        std::ranges::copy(part, std::back_inserter(text));
        check_item_count(static_cast<double>(text.size()));
    }
    return heap.make(Kind::string, text);
}

Value join(Heap& heap, Values x) {
    const Values separator = own_text(x, "join");
    std::vector<Values> parts;
    for (const Value part : items_in_order(heap, x[1])) parts.push_back(text_given(part));
    return joined_text(heap, parts, separator);
}

Value replace(Heap& heap, Values x) {
    const Values text = own_text(x, "replace");
    return joined_text(heap, pieces_of(text, text_given(x[1])), text_given(x[2]));
}

std::vector<Values> words_of(Values text) {
    std::vector<Values> words;
    for (auto at = text.begin(); (at = std::find_if_not(at, text.end(), is_blank)) != text.end();) {
        words.emplace_back(at, std::find_if(at, text.end(), is_blank));
        at += std::ssize(words.back());
    }
    return words;
}

Value split(Heap& heap, Values x) {
    const Values text = own_text(x, "split");
    std::vector<Value> parts;
    for (const Values part : is_left_out(x[1]) ? words_of(ascii_text(heap, x, "split"))
                                               : pieces_of(text, text_given(x[1])))
        parts.push_back(heap.make(Kind::string, part));
    return heap.make(Kind::list, parts);
}

Value strip(Heap& heap, Values x) {
    Values text = is_left_out(x[1]) ? ascii_text(heap, x, "strip") : own_text(x, "strip");
    const auto goes = [&](Value code) {
        return is_left_out(x[1]) ? is_blank(code)
                                 : !find_text(text_given(x[1]), Values(&code, 1)).empty();
    };
    while (!text.empty() && goes(text.front())) text = text.subspan(1);
    while (!text.empty() && goes(text.back())) text = text.first(text.size() - 1);
    return heap.make(Kind::string, text);
}

template <bool ToUpper>
Value recased(Heap& heap, Values x) {
    const Value made = heap.make(Kind::string, ascii_text(heap, x, ToUpper ? "upper" : "lower"));
    for (Value& code : made.object().all())
        if (is_letter_code(code))
            code = Value::integer(ToUpper ? code.as_integer() & ~32 : code.as_integer() | 32);
    return made;
}

template <bool OfDigits>
Value consists(Heap& heap, Values x) {
    const Values text = ascii_text(heap, x, OfDigits ? "isdigit" : "isalpha");
    return Value::boolean(!text.empty() &&
                          std::ranges::all_of(text, OfDigits ? is_digit_code : is_letter_code));
}

Value find(Heap& /*heap*/, Values x) {
    const Values text = own_text(x, "find");
    if (text_given(x[1]).empty()) return {};
    const Values found = find_text(text, text_given(x[1]));
    return Value::integer(found.empty() ? -1 : found.data() - text.data());
}

template <bool AtStart>
Value has_end(Heap& heap, Values x) {
    const Values text = own_text(x, AtStart ? "startswith" : "endswith");
    const Values ends = x[1].is(Kind::tuple) ? x[1].object().all() : x.last(1);
    return Value::boolean(std::ranges::any_of(ends, [&](Value given) {
        const Values end = text_given(given);
        heap.fuel -= std::ssize(end) / 8;
        return end.size() <= text.size() &&
               std::ranges::equal(AtStart ? text.first(end.size()) : text.last(end.size()), end);
    }));
}

Value code_of(Heap& /*heap*/, Values x) {
    if (text_given(x[0]).size() != 1)
        throw Fault(Raises::type_error, "ord() needs one character, not " + brief(x[0]));
    return x[0].object().items[0];
}

Value character_for(Heap& heap, Values x) {
    const std::int64_t code = to_index(x[0], "the argument of chr()");
    if (code < 0 || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
        throw Fault(Raises::value_error, "there is no character number " + brief(x[0]));
    return heap.make(Kind::string, std::array{Value::integer(code)});
}

Value in_binary(Heap& heap, Values x) {
    const Integer number = whole_given(x[0], "the argument of bin()");
    return heap.make_string((number < 0 ? "-0b" : "0b") + Integer(abs(number)).get_str(2));
}

constexpr std::array text_table{
    Primitive{".join", "self iterable", join, Typing::fixed, may_be::string,
              trait::consumes | trait::heavy},
    Primitive{".replace", "self old new", replace, Typing::fixed, may_be::string, trait::heavy},
    Primitive{".split", "self sep?", split, Typing::fixed, may_be::list, trait::heavy},
    Primitive{".strip", "self chars?", strip, Typing::fixed, may_be::string, trait::heavy},
    Primitive{".upper", "self", recased<true>, Typing::fixed, may_be::string, trait::heavy},
    Primitive{".lower", "self", recased<false>, Typing::fixed, may_be::string, trait::heavy},
    Primitive{".isdigit", "self", consists<true>, Typing::fixed, may_be::truth},
    Primitive{".isalpha", "self", consists<false>, Typing::fixed, may_be::truth},
    Primitive{".find", "self sub", find, Typing::fixed, may_be::number},
    Primitive{".startswith", "self prefix", has_end<true>, Typing::fixed, may_be::truth},
    Primitive{".endswith", "self suffix", has_end<false>, Typing::fixed, may_be::truth},
    Primitive{"ord", "c", code_of, Typing::fixed, may_be::count},
    Primitive{"chr", "i", character_for, Typing::fixed, may_be::string},
    Primitive{"bin", "number", in_binary, Typing::fixed, may_be::string, trait::heavy},
};

}  // namespace

Values text_given(Value value) {
    value = base_of(value);
    if (!value.is(Kind::string)) throw TypeFault("expected a string, not " + type_name(value));
    return value.object().all();
}

std::vector<Values> pieces_of(Values text, Values separator) {
    if (separator.empty()) throw Fault("the text to look for cannot be empty");
    std::vector<Values> found;
    for (auto match = find_text(text, separator); !match.empty();
         match = find_text(text, separator)) {
        found.emplace_back(text.begin(), match.begin());
        text = Values(match.end(), text.end());
    }
    found.push_back(text);
    return found;
}

std::span<const Primitive> text_primitives() { return text_table; }

}  // namespace oddsmith
