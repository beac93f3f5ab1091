// Lowers tests of a value's class, as a chain with a case for each that may reach it.
#include <algorithm>

#include "rules/lower/lowering.hpp"

namespace oddsmith {

// Each handler is given the value, narrowed to its own tags. `otherwise` takes the rest.
Register Lowering::by_class(Register value, const Facts& facts, Span span, const CaseFor& case_for,
                            const Handler& otherwise) {
    struct Group {
        Case own;
        std::vector<Register> tags;
        Label label;
    };
    std::vector<Group> groups;
    std::vector<Register> handled;
    for (const Tag tag : facts.tags) {
        std::optional<Case> found = case_for(tag);
        if (!found) continue;
        const auto known =
            std::ranges::find(groups, found->key, [](const Group& each) { return each.own.key; });
        Group& group = known != groups.end()
                           ? *known
                           : groups.emplace_back(Group{std::move(*found), {}, out_.label()});
        group.tags.push_back(handled.emplace_back(out_.integer(tag)));
        if (out_.ir.is_constant(value)) return group.own.handle(value);
        out_.branch(out_.apply("#is_a", span, {value, descriptor(tag)}), true, group.label, span);
    }
    if (groups.empty()) return otherwise(value);
    const Register result = out_.temporary(span);
    const Label after = out_.label();
    const auto finish = [&](Register given) {
        out_.move(result, given, span);
        out_.jump(after, span);
    };
    const bool has_others = facts.may_be_built_in() || handled.size() < facts.tags.size();
    finish(has_others
               ? otherwise(out_.apply("#except", span, {value, out_.tuple(handled)}))
               : fail(span, Raises::nothing, "internal error: a value of an unforeseen type"));
    for (const Group& group : groups) {
        out_.bind(group.label);
        finish(group.own.handle(out_.apply("#as", span, {value, out_.tuple(group.tags)})));
    }
    out_.bind(after);
    return result;
}

Register Lowering::descriptor(Tag tag) {
    const auto [entry, is_new] = descriptors_.try_emplace(tag);
    if (!is_new) return entry->second;
    const TagMeaning& meaning = feedback_.tags[tag];
    Descriptor::Parts parts{tag, meaning.name, meaning.role, 0, meaning.fields};
    // A closure is equal only to itself, and a bound method to one of the same object.
    if (meaning.role != Role::generator && meaning.role != Role::cell &&
        (meaning.fields.empty() || meaning.is_bound))
        parts.habits = habit::by_value;
    if (meaning.is_bound) parts.compared = {1};
    entry->second = out_.descriptor(meaning.type != nullptr && meaning.role != Role::type
                                        ? meaning.type->descriptor(tag)
                                        : parts);
    out_.ir.instance_types.resize(std::max<std::size_t>(out_.ir.instance_types.size(), tag + 1));
    out_.ir.instance_types[tag].descriptor = out_.ir.constant(entry->second);
    return entry->second;
}

Register Lowering::field(Register instance, std::size_t position, Span span) {
    return out_.apply("#field", span,
                      {instance, out_.integer(static_cast<std::int64_t>(position))});
}

void Lowering::set_field(Register instance, std::size_t position, Register value, Span span) {
    note(span, effect::mutates);
    out_.apply("#set_field", span,
               {instance, out_.integer(static_cast<std::int64_t>(position)), value});
}

Class* Lowering::class_of(Tag tag) const {
    const TagMeaning& meaning = feedback_.tags[tag];
    return meaning.role == Role::type ? meaning.type->metaclass : meaning.type;
}

const Member* Lowering::special(Tag tag, std::string_view name) const {
    const Class* type = class_of(tag);
    return type == nullptr ? nullptr : type->find(name);
}

bool Lowering::has_base(Tag tag) const {
    return class_of(tag) != nullptr && (class_of(tag)->habits & habit::has_base) != 0;
}

Lowering::CaseFor Lowering::special_case(std::string_view name, std::vector<Register> arguments,
                                         Span span) {
    return [this, name, arguments = std::move(arguments), span](Tag tag) -> std::optional<Case> {
        const Member* member = special(tag, name);
        if (member == nullptr) return std::nullopt;
        return Case{{member, 0}, [this, member, tag, arguments, span](Register self) {
                        return call_member(*member, self, *class_of(tag),
                                           call_of(member->name, span, arguments));
                    }};
    };
}

}  // namespace oddsmith
