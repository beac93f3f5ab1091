#include "study/imitation/features.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/piles.hpp"
#include "rules/runtime/printing.hpp"
#include "study/expression_text.hpp"

namespace oddsmith {
namespace {

// More than this makes the search slow, and is more than a person would look at.
constexpr std::size_t most_items = 16;
constexpr std::size_t most_labels = 40;
constexpr std::size_t most_to_combine = 6;
constexpr std::size_t most_features = 80;

constexpr double oddness_of_no_name = 8;

double number_of(Value value) { return to_interval(value).middle(); }

// What lies face down has no value yet, so no rule can name it or count it. A value whose
// shared parts make it enormous is not looked through.
bool is_face_up(Value value) {
    if (is_face_down(value)) return false;
    value = base_of(value);
    return !value.is_array() || (value.object().bulk <= limits::literal_words &&
                                 std::ranges::all_of(value.object().all(), is_face_up));
}

// A dictionary-encoded column, so that work is done once for each distinct value.
struct Distinct {
    std::vector<Value> values;
    std::vector<std::uint32_t> of_positions;

    explicit Distinct(const std::vector<Value>& column) {
        std::unordered_map<std::uint64_t, std::uint32_t> numbers;
        for (const Value value : column) {
            const auto [entry, is_new] = numbers.try_emplace(value.bits(), values.size());
            if (is_new) values.push_back(value);
            of_positions.push_back(entry->second);
        }
    }

    template <class Test>
    bool all(const Test& test) const {
        return std::ranges::all_of(values, test);
    }
};

// Sets the feature's sorted distinct values, and returns the level of each of `numbers`.
std::vector<std::uint32_t> set_numbers(Feature& feature, const std::vector<double>& numbers) {
    feature.numbers = numbers;
    std::ranges::sort(feature.numbers);
    feature.numbers.erase(std::ranges::unique(feature.numbers).begin(), feature.numbers.end());
    feature.numbers.shrink_to_fit();
    std::vector<std::uint32_t> levels;
    levels.reserve(numbers.size());
    for (const double number : numbers)
        levels.push_back(static_cast<std::uint32_t>(
            std::ranges::lower_bound(feature.numbers, number) - feature.numbers.begin()));
    return levels;
}

// One that is made from another, with `{0}` for that and `{1}` for a member.
Feature derived(const Feature& whole, const char* form, const std::string& member = "") {
    Feature made{.text = fmt::format(fmt::runtime(form), whole.text, member),
                 .variables = whole.variables,
                 .family = whole.family,
                 .oddness = whole.oddness + 0.5,
                 .member = member};
    if (!member.empty()) made.pattern = fmt::format(fmt::runtime(form), whole.text, "k");
    return made;
}

class FeatureBuilder {
public:
    void add_column(const Feature& plain, const std::vector<Value>& values, Column::Form form,
                    int depth = 0) {
        const Distinct column(values);
        if (column.values.size() < 2 || !column.all([](Value value) { return !value.is_unset(); }))
            return;
        const bool has_collections =
            column.all([](Value value) { return is_collection(value) && !value.is(Kind::string); });
        if (column.all(&Value::is_number)) {
            add(plain,
                column.all(&Value::is_boolean) ? Feature::Type::truth : Feature::Type::number,
                column, number_of);
        } else if (has_collections && form < Column::Form::label) {
            add_collection(plain, column, values, form, depth);
        } else if (form == Column::Form::asked ||
                   (column.values.size() <= most_labels &&
                    !(has_collections && form == Column::Form::phrase))) {
            add_label(plain, column);
        }
    }

    // How far one dict has got beyond another, which has all of its keys.
    void add_gaps(const Column& ahead, const Column& base) {
        const auto are_numbers = [](Value value) {
            return value.is(Kind::dict) &&
                   std::ranges::all_of(value.object().all(), &Value::is_number);
        };
        if (!std::ranges::all_of(ahead.values, are_numbers) ||
            !std::ranges::all_of(base.values, are_numbers))
            return;
        const std::optional<std::vector<Value>> keys = members_in(Distinct(ahead.values));
        for (const Value key : keys.value_or(std::vector<Value>())) {
            std::vector<double> gaps;
            bool is_ever_absent = false;
            for (std::size_t i = 0; i < base.values.size(); ++i) {
                const Value* from = find_value(base.values[i].object(), key);
                const Value* to = find_value(ahead.values[i].object(), key);
                if (from == nullptr) return;
                is_ever_absent = is_ever_absent || to == nullptr;
                gaps.push_back(to == nullptr ? 0 : number_of(*to) - number_of(*from));
            }
            const std::string form = ahead.name + ".get({1}, {0}[{1}]) - {0}[{1}]";
            Feature made =
                derived({.text = base.name, .variables = {ahead.name, base.name}, .oddness = 4},
                        form.c_str(), written(key));
            made.measure(gaps);
            if (is_ever_absent) keep(std::move(made));
        }
    }

    void add_differences() {
        std::vector<std::size_t> numeric;
        for (std::size_t i = 0; i < features.size(); ++i)
            if (features[i].type == Feature::Type::number) numeric.push_back(i);
        for (std::size_t i = 0; i < numeric.size() && numeric.size() <= most_to_combine; ++i)
            for (std::size_t j = 0; j < i; ++j)
                add_difference(features[numeric[j]], features[numeric[i]]);
    }

    std::vector<Feature> features;
    bool keeps_repeats = false;

private:
    void keep(Feature feature) {
        const auto repeats = [&](const Feature& other) {
            return other.levels == feature.levels && other.labels == feature.labels &&
                   (other.numbers == feature.numbers || feature.type != Feature::Type::number);
        };
        if (feature.numbers.size() > 1 && features.size() < most_features &&
            (keeps_repeats || std::ranges::none_of(features, repeats)))
            features.push_back(std::move(feature));
    }

    template <class Measure>
    void add(Feature feature, Feature::Type type, const Distinct& column, const Measure& measure) {
        std::vector<double> numbers;
        for (const Value value : column.values) numbers.push_back(measure(value));
        if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
            return;
        const std::vector<std::uint32_t> levels = set_numbers(feature, numbers);
        feature.type = type;
        for (const std::uint32_t which : column.of_positions)
            feature.levels.push_back(levels[which]);
        keep(std::move(feature));
    }

    void add_label(Feature feature, const Distinct& column) {
        if (!column.all(is_face_up)) return;
        const auto is_before = [](Value a, Value b) { return compare_any(a, b) < 0; };
        feature.labels = column.values;
        std::ranges::sort(feature.labels, is_before);
        add(feature, Feature::Type::label, column, [&](Value value) {
            return static_cast<double>(std::ranges::lower_bound(feature.labels, value, is_before) -
                                       feature.labels.begin());
        });
    }

    // Says whether they are all that there is to know.
    bool add_items(const Feature& whole, const Distinct& column, const std::vector<Value>& values,
                   Column::Form form, int depth) {
        const Value first = column.values[0];
        const std::uint64_t length = length_of(first);
        const bool is_alike = column.all([&](Value value) {
            return value.object().kind == first.object().kind && length_of(value) == length;
        });
        const bool is_table = first.is(Kind::dict) && is_alike && column.all([&](Value value) {
            return std::ranges::equal(members_of(heap_, value), members_of(heap_, first));
        });
        if (!(is_table || (is_alike && first.is_array())) || length > most_items || depth == 2)
            return false;
        for (std::size_t i = 0; i < length; ++i) {
            std::vector<Value> items;
            for (const Value value : values)
                items.push_back(value.object().items[is_table ? 2 * i + 1 : i]);
            const std::string index = is_table ? written(first.object().items[2 * i])
                                      : form == Column::Form::ending
                                          ? "-" + std::to_string(length - i)
                                          : std::to_string(i);
            add_column(derived(whole,
                               form == Column::Form::unordered && !is_table ? "sorted({0})[{1}]"
                                                                            : "{0}[{1}]",
                               index),
                       items, Column::Form::variable, depth + 1);
        }
        return is_table || (length <= 2 && !column.all([](Value value) {
                   return std::ranges::all_of(value.object().all(), &Value::is_number);
               }));
    }

    void add_collection(const Feature& whole, const Distinct& column,
                        const std::vector<Value>& values, Column::Form form, int depth) {
        if (add_items(whole, column, values, form, depth) || form == Column::Form::ending) return;
        const auto items_of = [&](Value value) {
            heap_.clear();
            return members_of(heap_, value);
        };
        const auto add_number = [&](const char* text, const auto& measure) {
            add(derived(whole, text), Feature::Type::number, column,
                [&](Value value) { return static_cast<double>(measure(items_of(value))); });
        };
        add_number("len({})", [](Values items) { return items.size(); });
        if (column.all([&](Value value) {
                return std::ranges::all_of(items_of(value), &Value::is_number);
            })) {
            const bool may_be_empty = !column.all([](Value value) { return length_of(value) > 0; });
            // That of a dict would be the sum of its keys.
            if (!column.values[0].is(Kind::dict))
                add_number("sum({})", [](Values items) {
                    return std::transform_reduce(items.begin(), items.end(), 0.0, std::plus(),
                                                 number_of);
                });
            add_number(may_be_empty ? "max({}, default=0)" : "max({})", [](Values items) {
                return items.empty() ? 0 : number_of(std::ranges::max(items, {}, number_of));
            });
            add_number(may_be_empty ? "min({}, default=0)" : "min({})", [](Values items) {
                return items.empty() ? 0 : number_of(std::ranges::min(items, {}, number_of));
            });
        }
        if (!column.all(is_face_up)) return;
        for (const Value member : members_in(column).value_or(std::vector<Value>())) {
            const auto count = [&](Value value) {
                return static_cast<double>(std::ranges::count_if(
                    items_of(value), [&](Value item) { return equal(item, member); }));
            };
            const bool is_single = column.all([&](Value value) { return count(value) <= 1; });
            add(derived(whole, is_single ? "{1} in {0}" : "{0}.count({1})", written(member)),
                is_single ? Feature::Type::truth : Feature::Type::number, column, count);
        }
    }

    // The distinct members of all the collections, sorted. Absent if there are too many.
    std::optional<std::vector<Value>> members_in(const Distinct& column) {
        std::vector<Value> members;
        for (const Value value : column.values) {
            heap_.clear();
            for (const Value member : members_of(heap_, value))
                if (std::ranges::find(members, member) == members.end() &&
                    members.size() <= most_items)
                    members.push_back(member);
            if (members.size() > most_items) return std::nullopt;
        }
        std::ranges::sort(members, [](Value a, Value b) { return compare_any(a, b) < 0; });
        return members;
    }

    void add_difference(const Feature& a, const Feature& b) {
        if (a.family != b.family) return;
        Feature made{.text = a.text + " - " + as_factor(b.text),
                     .variables = a.variables,
                     .is_compound = true,
                     .oddness = 8 + a.oddness + b.oddness,
                     .minus_at = a.text.size()};
        made.variables.insert(made.variables.end(), b.variables.begin(), b.variables.end());
        std::vector<double> numbers;
        for (std::size_t position = 0; position < a.levels.size(); ++position)
            numbers.push_back(difference_between(a.at(position), b.at(position)));
        made.measure(numbers);
        keep(std::move(made));
    }

    Heap heap_;
};

// Indexing by `player` lets one strategy serve in any seat. Says whether that covers every item.
bool add_own_items(FeatureBuilder& builder, const Column& column, const std::vector<int>& players) {
    const std::size_t count = column.items_for_players;
    if (count == 0 || !std::ranges::all_of(column.values, [&](Value value) {
            return value.is_array() && length_of(value) == count;
        }))
        return false;
    for (int other = 0; other < (count == 2 ? 2 : 1); ++other) {
        std::vector<Value> items;
        for (std::size_t i = 0; i < players.size(); ++i)
            items.push_back(column.values[i].object().items[players[i] ^ other]);
        builder.add_column({column.name + (other == 0 ? "[player]" : "[1 - player]"),
                            {column.name, "player"},
                            column.family},
                           items, Column::Form::variable, 1);
    }
    return count == 2;
}

}  // namespace

double difference_between(double a, double b) {
    const double gap = a - b;
    if (gap == std::trunc(gap)) return gap;
    double scale = 1e12;
    while (scale > 1 && std::max(std::fabs(a), std::fabs(b)) * scale > 1e13) scale /= 10;
    return std::round(gap * scale) / scale;
}

void Feature::measure(const std::vector<double>& at_positions) {
    levels = set_numbers(*this, at_positions);
}

std::vector<Feature> features_of(const std::vector<Column>& columns,
                                 const std::vector<int>& players) {
    FeatureBuilder builder;
    const auto add = [&](const Column& column) {
        builder.keeps_repeats = column.form == Column::Form::asked;
        builder.add_column({.text = column.name,
                            .variables = column.variables,
                            .family = column.family,
                            .oddness = column.form >= Column::Form::label
                                           ? 1 + static_cast<double>(column.name.size()) / 16
                                       : column.name == "_" ? oddness_of_no_name
                                                            : 0},
                           column.values, column.form);
    };
    for (const Column& column : columns)
        if (column.form < Column::Form::label && !add_own_items(builder, column, players))
            add(column);
    builder.add_differences();
    for (const Column& column : columns) {
        if (column.form >= Column::Form::label) add(column);
        for (const Column& base : columns)
            if (&base != &column && std::max(base.form, column.form) < Column::Form::ending)
                builder.add_gaps(column, base);
    }
    return std::move(builder.features);
}

}  // namespace oddsmith
