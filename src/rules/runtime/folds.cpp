#include "rules/runtime/folds.hpp"

#include <algorithm>
#include <vector>

#include "rules/runtime/comparing.hpp"

namespace oddsmith {
namespace {

// Whether comparing it runs none of the script's code, and looks at all that can tell it apart.
// Notes whether it may equal a value of another type, as True does 1, and a named tuple a tuple.
bool is_compared_whole(Value value, Fold fold, bool& may_tie, int depth = 0) {
    check_depth(depth);
    may_tie = may_tie || value.is_boolean() || base_of(value) != value;
    if (!value.is_object() || value.object().kind < Kind::tuple) return true;
    const Object& object = value.object();
    if (value.is(Kind::instance)) {
        const Descriptor type = descriptor_of(value);
        if (type.has(habit::own_comparison)) return false;
        if (type.role() == Role::member ||
            !type.has(habit::by_value | habit::ordered | habit::has_base))
            return true;
        if (!type.has(habit::has_base) && type.compared().size() != type.fields().size())
            return false;
    } else if (!value.is(Kind::tuple) && !(is_frozenset(value) && fold == Fold::gathers) &&
               !(value.is(Kind::list) && (object.frozen || object.changes == Changes::never))) {
        return false;
    }
    return std::ranges::all_of(
        object.all().subspan(value.is(Kind::instance) ? 1 : 0),
        [&](Value part) { return is_compared_whole(part, fold, may_tie, depth + 1); });
}

}  // namespace

bool is_orderless(Fold fold, Values values) {
    if (fold < Fold::gathers || std::ranges::all_of(values, &Value::is_integer)) return true;
    bool may_tie = false;
    if (!std::ranges::all_of(values,
                             [&](Value each) { return is_compared_whole(each, fold, may_tie); }))
        return false;
    if (fold == Fold::gathers && !may_tie) return true;
    // A sort compares each pair that ends up side by side, so it fails if any two have no order.
    const auto order = fold == Fold::ranks ? compare : compare_any;
    std::vector<Value> sorted(values.begin(), values.end());
    try {
        std::ranges::stable_sort(sorted, [&](Value a, Value b) { return order(a, b, 0) < 0; });
        return std::ranges::adjacent_find(sorted, [&](Value a, Value b) {
                   return order(a, b, 0) == 0 && !are_interchangeable(a, b);
               }) == sorted.end();
    } catch (const TypeFault&) {
        return false;
    }
}

}  // namespace oddsmith
