#include "rules/primitives/look_alikes.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/fault.hpp"
#include "rules/runtime/printing.hpp"

namespace oddsmith {
namespace {

struct Unmergeable {};

bool can_change(Value value) {
    return value.is_object() && value.object().changes == Changes::in_play;
}

bool reads_field(const Primitive& primitive) {
    return primitive.name == "#field" || primitive.name == "#has_field";
}

// Compiled code tests for a class before it reads a field, and gives most primitives an instance's
// base in its place.
bool can_be_given(const Primitive& primitive, Values operands) {
    if (reads_field(primitive))
        return operands[0].is(Kind::instance) &&
               operands[1].as_integer() < operands[0].object().size;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        const Inspection inspection = primitive.inspection_of(i);
        if (base_of(operands[i]) != operands[i] && inspection != Inspection::stored &&
            inspection != Inspection::compared)
            return false;
    }
    return true;
}

// Every test is tried on every value, even one that the rules would have kept from it.
void add_looks(Heap& heap, Value value, Value plan, std::vector<Value>& looks) {
    if (plan.is_none()) {
        if (can_change(value)) throw Unmergeable();
        return looks.push_back(value);
    }
    looks.push_back(Value::boolean(is_true(value)));
    for (const Value test : plan.object().all()) {
        const Values parts = test.object().all();
        std::vector<Value> operands;
        for (const Value each : parts.subspan(2))
            operands.push_back(each.object().size == 0 ? value : each.object().items[0]);
        const Primitive& primitive = primitive_named(plain(parts[0]));
        if (!can_be_given(primitive, operands)) {
            looks.push_back(Value::unset());
            continue;
        }
        try {
            const Value result = primitive.apply(heap, operands);
            std::vector<Value> own;
            add_looks(heap, result, result.is_atom() ? Value::none() : parts[1], own);
            looks.push_back(heap.make(Kind::tuple, own));
        } catch (const Fault& fault) {
            looks.push_back(heap.make_string(fault.what()));
        }
    }
}

}  // namespace

bool can_be_test(const Primitive& primitive) {
    return primitive.name != "#is_one_object" &&
           (!primitive.is(trait::unchecked) || reads_field(primitive) || primitive.name == "#is_a");
}

Value encode_test(Heap& heap, const Primitive& primitive,
                  const std::vector<std::optional<Value>>& operands, Value then) {
    std::vector parts{heap.make_string(primitive.name), then};
    for (const std::optional<Value>& each : operands)
        parts.push_back(heap.make(Kind::tuple, each ? Values(&*each, 1) : Values()));
    return heap.make(Kind::tuple, parts);
}

std::vector<Value> look_alikes(Heap& heap, Values items, Value plan) {
    const auto is_before = [](Value a, Value b) { return compare_exactly(a, b) < 0; };
    std::map<Value, Value, decltype(is_before)> firsts;
    std::vector<Value> result(items.begin(), items.end());
    for (Value& item : result) try {
            if (can_change(item) || (item.is_object() && item.object().kind >= Kind::slot))
                continue;
            std::vector<Value> looks;
            add_looks(heap, item, plan, looks);
            item = firsts.try_emplace(heap.make(Kind::tuple, looks), item).first->second;
        } catch (const Unmergeable&) {
            continue;  // part of it can change
        }
    return result;
}

}  // namespace oddsmith
