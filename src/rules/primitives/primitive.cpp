#include "rules/primitives/primitive.hpp"

#include <fmt/core.h>

#include <array>
#include <cctype>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/printing.hpp"

namespace oddsmith {
namespace {

auto all_tables() {
    return std::array{operator_primitives(),    number_primitives(),  sequence_primitives(),
                      arrangement_primitives(), method_primitives(),  text_primitives(),
                      set_primitives(),         counter_primitives(), statement_primitives(),
                      stand_in_primitives(),    game_primitives()};
}

}  // namespace

const Primitive* find_primitive(std::string_view name) {
    for (const auto table : all_tables())
        for (const Primitive& primitive : table)
            if (primitive.name == name) return &primitive;
    return nullptr;
}

const Primitive& primitive_named(std::string_view name) {
    const Primitive* found = find_primitive(name);
    if (found == nullptr) throw InternalError("there is no primitive " + std::string(name));
    return *found;
}

std::vector<std::string> function_names() {
    std::vector<std::string> names;
    for (const auto table : all_tables())
        for (const Primitive& primitive : table)
            if (std::isalpha(primitive.name[0]) != 0) names.emplace_back(primitive.name);
    return names;
}

std::vector<std::string> method_names() {
    std::vector<std::string> names;
    for (const auto table : all_tables())
        for (const Primitive& primitive : table)
            if (primitive.name[0] == '.') names.emplace_back(primitive.name.substr(1));
    return names;
}

Integer whole_given(Value value, std::string_view role) {
    to_index(value, role);
    return operand_of(value).get_num();
}

Value number_given(Value value, std::string_view function) {
    if (!value.is_number())
        throw TypeFault(fmt::format("{} needs a number, not {}", function, type_name(value)));
    return value;
}

}  // namespace oddsmith
