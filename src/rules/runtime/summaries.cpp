#include "rules/runtime/summaries.hpp"

#include <algorithm>
#include <array>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"

namespace oddsmith {
namespace {

bool comes_first(Value a, Value b) {
    return a.is_integer() && b.is_integer() ? a.as_integer() < b.as_integer()
                                            : compare_exactly(a, b) < 0;
}

bool mixes_truth_with_numbers(Values items) {
    return std::ranges::any_of(items, &Value::is_boolean) &&
           std::ranges::any_of(items, &Value::is_integer);
}

// Whether an item is among some constants, which for a string are strings of one letter.
bool is_among(Value item, const std::vector<Value>& constants, bool is_letter) {
    return std::ranges::any_of(constants, [&](Value each) {
        return is_letter ? each.object().items[0] == item : equal(each, item);
    });
}

bool picks_items(const Summary& kept) {
    return kept.multiset || kept.members || kept.top + kept.bottom > 0 || !kept.counted.empty() ||
           !kept.sought.empty();
}

// Makes some sorted items fewer, and then pads them to `least_size` with what changes nothing.
void condense(Heap& heap, std::vector<Value>& items, const Summary& kept, std::size_t least_size,
              bool are_letters) {
    const bool has_extremes = kept.top + kept.bottom > 0 || kept.members;
    if (kept.multiset || (kept.sum && picks_items(kept)) || items.empty()) return;
    std::vector<Value> fewer;
    if (kept.sum) {
        fewer.emplace_back();
        for (const Value item : items) fewer[0] = add_numbers(heap, fewer[0], item);
    }
    for (std::size_t i = 0; i < items.size() && picks_items(kept); ++i) {
        const bool is_first = i == 0 || !equal(items[i - 1], items[i]);
        if (i < kept.bottom || items.size() - i <= kept.top ||
            is_among(items[i], kept.counted, are_letters) ||
            (is_first && (kept.members || is_among(items[i], kept.sought, are_letters))))
            fewer.push_back(items[i]);
    }
    if (fewer.size() < least_size) {
        if (has_extremes && !kept.counted.empty()) return;
        const std::size_t inner =
            std::min<std::size_t>(std::max(kept.bottom, 1U), fewer.size()) - 1;
        const Value blank = kept.joins                ? heap.make(Kind::string, std::array{Value()})
                            : are_letters || kept.sum ? Value()
                                                      : Value::dead();
        fewer.insert(fewer.begin() + static_cast<std::ptrdiff_t>(has_extremes ? inner : 0),
                     least_size - fewer.size(), has_extremes ? fewer[inner] : blank);
    }
    items = std::move(fewer);
}

// The most items at the end of a sequence with which a pattern begins, as in Knuth, Morris and
// Pratt.
std::size_t overlap_of(Values items, Values pattern) {
    std::size_t size = std::min(items.size(), pattern.size());
    const auto is_same = [](Value a, Value b) { return a == b || equal(a, b); };
    while (!std::ranges::equal(items.last(size), pattern.first(size), is_same)) --size;
    return size;
}

// Keeps what may be the start of an ending, after blanks that are in none.
std::vector<Value> summary_for_endings(Heap& heap, const Object& whole, const Summary& kept) {
    const Values items = whole.all();
    const bool are_letters = whole.kind == Kind::string;
    std::size_t suffix = std::min<std::size_t>(kept.suffix, items.size());
    for (const Value ending : kept.endings)
        suffix = std::max(suffix, overlap_of(items, are_letters ? ending.object().all()
                                                                : members_of(heap, ending)));
    const Value blank = are_letters ? Value() : heap.make(Kind::string, std::array{Value()});
    const std::size_t length = std::min<std::size_t>(kept.length, items.size());
    std::vector summary(std::max(length, suffix) - suffix, blank);
    std::ranges::copy(items.last(suffix), std::back_inserter(summary));
    return summary;
}

// Where only substrings are sought. Each that has appeared is kept, with a blank after it, and
// any other can only start near the end.
std::vector<Value> summary_for_substrings(Heap& heap, const std::vector<Value>& items,
                                          Values letters, const Summary& kept) {
    if (kept.prefix > 0 || !kept.counted.empty() || kept.multiset || kept.members ||
        kept.top + kept.bottom > 0)
        return items;
    const Value blank = kept.joins ? heap.make(Kind::string, std::array{Value()}) : Value();
    std::vector<Value> summary;
    std::size_t suffix = kept.suffix;
    for (const Value text : kept.sought) {
        const auto found = std::ranges::search(letters, text.object().all());
        if (found.empty()) {
            suffix = std::max(suffix, overlap_of(letters, text.object().all()));
            continue;
        }
        const auto first = items.begin() + (found.begin() - letters.begin());
        summary.insert(summary.end(), first, first + text.object().size);
        summary.push_back(blank);
    }
    const std::size_t size = summary.size() + suffix;
    const std::size_t least = std::min<std::size_t>(kept.length, items.size());
    if (items.size() <= suffix || (size > least && items.size() < kept.length)) return items;
    summary.insert(summary.end(), std::max(least, size) - size, blank);
    summary.insert(summary.end(), items.end() - static_cast<std::ptrdiff_t>(suffix), items.end());
    return summary;
}

}  // namespace

Value Summary::encoded(Heap& heap) const {
    return heap.make(
        Kind::tuple,
        std::array{Value::boolean(multiset), Value::boolean(members), Value::boolean(sum),
                   Value::boolean(joins), Value::count(length), Value::count(prefix),
                   Value::count(suffix), Value::count(top), Value::count(bottom),
                   heap.make(Kind::tuple, counted), heap.make(Kind::tuple, sought),
                   Value::count(skipped), heap.make(Kind::tuple, endings)});
}

Summary Summary::decoded(Value plan) {
    const Values x = plan.object().all();
    const auto count = [&](std::size_t i) { return static_cast<std::uint32_t>(x[i].as_integer()); };
    const auto items = [&](std::size_t i) {
        return std::vector(x[i].object().all().begin(), x[i].object().all().end());
    };
    return {is_true(x[0]), is_true(x[1]), is_true(x[2]), is_true(x[3]), count(4),
            count(5),      count(11),     count(6),      count(7),      count(8),
            items(9),      items(10),     items(12)};
}

void put_in_standard_order(std::span<Value> items, bool are_pairs) {
    if (!are_pairs) {
        if (!std::ranges::is_sorted(items, comes_first) && !mixes_truth_with_numbers(items))
            std::ranges::stable_sort(items, comes_first);
        return;
    }
    std::vector<std::pair<Value, Value>> entries;
    for (std::size_t i = 0; i < items.size(); i += 2) entries.emplace_back(items[i], items[i + 1]);
    std::ranges::stable_sort(entries, comes_first, &std::pair<Value, Value>::first);
    for (std::size_t i = 0; i < entries.size(); ++i)
        std::tie(items[2 * i], items[2 * i + 1]) = entries[i];
}

std::vector<Value> summary_of(Heap& heap, const Object& whole, const Summary& kept) {
    std::vector<Value> items(whole.all().begin(), whole.all().end());

    if (whole.kind == Kind::dict) {
        put_in_standard_order(items, true);
        return items;
    }
    const bool are_letters = whole.kind == Kind::string;
    if (are_letters || kept.joins) {
        std::vector<Value> letters = items;
        for (Value& each : std::span(letters).first(are_letters ? 0 : letters.size())) {
            if (!each.is(Kind::string) || each.object().size != 1) return items;
            each = each.object().items[0];
        }
        const auto is_text = [](Value each) {
            return each.is(Kind::string) && each.object().size > 0 &&
                   std::ranges::count(each.object().all(), Value()) == 0;
        };
        if (!std::ranges::all_of(kept.sought, is_text) ||
            !std::ranges::all_of(kept.counted, is_text))
            return items;
        if (std::ranges::any_of(kept.sought, [](Value text) { return text.object().size > 1; }))
            return summary_for_substrings(heap, items, letters, kept);
    }
    if (!kept.endings.empty()) return summary_for_endings(heap, whole, kept);
    const std::size_t ends = std::size_t{kept.prefix} + kept.suffix;
    if (picks_items(kept) && mixes_truth_with_numbers(items)) return items;
    if (kept.skipped > 0 && items.size() > kept.suffix) {
        const auto end = items.begin() + static_cast<std::ptrdiff_t>(std::min<std::size_t>(
                                             kept.skipped, items.size() - kept.suffix));
        std::vector<Value> skipped(items.begin(), end);
        put_in_standard_order(skipped, false);
        condense(heap, skipped, kept, skipped.size(), are_letters);
        std::ranges::copy(skipped, items.begin());
    }
    if (items.size() <= ends) return items;
    std::vector<Value> middle(items.begin() + kept.prefix, items.end() - kept.suffix);
    put_in_standard_order(middle, false);
    const std::size_t length = std::min<std::size_t>(kept.length, items.size());
    condense(heap, middle, kept, std::max(length, ends) - ends, are_letters);
    items.erase(items.begin() + kept.prefix, items.end() - kept.suffix);
    items.insert(items.begin() + kept.prefix, middle.begin(), middle.end());
    return items;
}

}  // namespace oddsmith
