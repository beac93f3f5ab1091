#include "rules/reduce/class_uses.hpp"

#include <algorithm>

namespace oddsmith {
namespace {

// How far an operation looks into an operand.
Inspection inspection_by(const Operation& operation, std::size_t operand) {
    if (operation.spread || operation.is_optional) return Inspection::compared;
    switch (operation.opcode) {
    case Opcode::move:
    case Opcode::call:
    case Opcode::return_value:
    case Opcode::check:
    case Opcode::save:
    case Opcode::restore: return Inspection::stored;
    case Opcode::branch:
    case Opcode::require: return Inspection::shape;
    case Opcode::primitive: break;
    default: return Inspection::compared;
    }
    if (operation.primitive->typing == Typing::deep_copy) return Inspection::compared;
    if (operation.primitive->typing == Typing::copy) return Inspection::shape;
    return operation.primitive->inspection_of(operand);
}

}  // namespace

std::optional<std::vector<ClassUse>> uses_of_class(Reducer& reducer, Family family) {
    const Ir& ir = reducer.ir;
    const Analysis& facts = reducer.analysis();
    const auto is_inside = [&](Type outer) {
        std::vector<Type> within = facts.types.types_within(outer);
        return std::ranges::any_of(within, [&](Type each) {
            return std::ranges::any_of(facts.types.classes_of(each), [&](Family holder) {
                return std::ranges::count(facts.types.inside(holder), family) > 0;
            });
        });
    };
    // An instance of a class derived from a built-in is taken as that.
    const auto has_base = [&](Type type) {
        return std::ranges::any_of(facts.types.tags_of(type), [&](Tag tag) {
            return ir.descriptor(tag).has(habit::has_base);
        });
    };
    std::vector<ClassUse> uses;
    for (Address at = 0; at < ir.code.size(); ++at) {
        const Operation& operation = ir.code[at];
        for (std::size_t i = 0; i < operation.arguments.size(); ++i) {
            const Type type = facts.types.of(operation.arguments[i]);
            if (type.family == nothing && type.tags == 0) continue;
            const Inspection inspection = inspection_by(operation, i);
            if (inspection == Inspection::stored) continue;
            if ((inspection > Inspection::items || has_base(type)) && is_inside(type))
                return std::nullopt;
            if (type.family == family) uses.push_back({at, i});
        }
    }
    return uses;
}

}  // namespace oddsmith
