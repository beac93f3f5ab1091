#include "rules/runtime/instances.hpp"

#include <array>

#include "rules/runtime/printing.hpp"

namespace oddsmith {

Value Descriptor::make(Heap& heap, const Parts& parts) {
    const auto strings = [&](const std::vector<std::string>& names) {
        std::vector<Value> made;
        for (const std::string& name : names) made.push_back(heap.make_string(name));
        return heap.make(Kind::tuple, made);
    };
    std::vector<Value> compared;
    for (const std::size_t position : parts.compared) compared.push_back(Value::count(position));
    return heap.make(
        Kind::tuple,
        std::array{Value::count(parts.tag), Value::count(static_cast<std::size_t>(parts.role)),
                   Value::count(parts.habits), heap.make_string(parts.name), strings(parts.fields),
                   strings(parts.labels), heap.make(Kind::tuple, compared)});
}

Value field_named(Value instance, std::string_view name) {
    const Values fields = descriptor_of(instance).fields();
    for (std::size_t i = 0; i < fields.size(); ++i)
        if (plain(fields[i]) == name) return instance.object().items[i + 1];
    return Value::unset();
}

}  // namespace oddsmith
