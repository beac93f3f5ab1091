#include "rules/compile/shown_variables.hpp"

#include <algorithm>

#include "rules/compile/observing.hpp"
#include "rules/runtime/printing.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t deepest_field = 3;
constexpr int deepest_form = 5;

struct Flattener {
    const Ir& ir;
    const Types& types;
    const std::set<Field>& live_fields;
    std::vector<ShownVariable>& shown;
    bool is_choice;  // only there can a user give values
    std::vector<Tag> holders;

    ValueForm form_of(const std::vector<Type>& some, int levels) const {
        ValueForm form;
        std::set<Tag> tags;
        std::set<Family> families;
        for (const Type type : some) {
            form.kinds |= type.kinds;
            families.insert(type.family);
            tags.insert(types.tags_of(type).begin(), types.tags_of(type).end());
        }
        for (const Tag tag : tags) {
            if (!ir.descriptor(tag).has(habit::has_base)) continue;
            families.insert(types.field_of(tag, 1).family);
            if (tags.size() == 1 && ir.descriptor(tag).role() == Role::named_tuple)
                form.named_tuple = ir.instance_types[tag].descriptor;
        }
        families.erase(nothing);
        if (levels == 0 || families.empty()) return form;
        std::vector<Type> items;
        std::vector<Type> values;
        for (const Family family : families) {
            items.push_back(types.items_of(family));
            values.push_back(types.values_of(family));
        }
        form.parts = {form_of(items, levels - 1), form_of(values, levels - 1)};
        return form;
    }

    void add(ShownVariable variable, Type type) {
        const std::vector<Tag>& tags = types.tags_of(type);
        const bool is_one_class = type.kinds == may_be::instance && tags.size() == 1;
        // Instances that point to one another are followed round once.
        if (is_one_class && std::ranges::count(holders, tags[0]) > 1) return;
        const Role role = is_one_class ? ir.descriptor(tags[0]).role() : Role::member;
        const bool has_base = is_one_class && ir.descriptor(tags[0]).has(habit::has_base);
        const bool is_record =
            role == Role::object || role == Role::record || role == Role::function;
        if ((role != Role::cell && (!is_record || has_base)) || holders.size() == deepest_field) {
            variable.form = form_of({type}, is_choice ? deepest_form : 0);
            shown.push_back(std::move(variable));
            return;
        }
        const Descriptor descriptor = ir.descriptor(holders.emplace_back(tags[0]));
        for (const std::size_t position : all_fields(descriptor)) {
            if (!live_fields.contains({tags[0], position})) continue;
            ShownVariable field = variable;
            if (role != Role::cell) field.name += "." + plain(descriptor.fields()[position - 1]);
            field.path.push_back(static_cast<std::uint32_t>(position));
            add(std::move(field), types.field_of(tags[0], position));
        }
        holders.pop_back();
    }
};

}  // namespace

void describe_place(Place& place, const std::set<Field>& live_fields, const Program& program,
                    const Ir& ir, const Types& types) {
    Flattener flattener{ir, types, live_fields, place.shown, place.mover != Mover::chance, {}};
    for (const Register each : place.live)
        flattener.add({program.register_names[each], each}, types.of(each));
    for (ShownVariable& each : place.shown)
        each.is_hidden = place.advance != nothing &&
                         std::ranges::count(place.scope, each.which) == 0 &&
                         std::ranges::any_of(ir.advances[place.advance], [&](const Advance& paid) {
                             return std::ranges::count(paid.variables[0].names, each.name) > 0;
                         });
    for (Tag tag = 0; tag < ir.instance_types.size(); ++tag) {
        std::uint64_t& dead = place.dead_fields.emplace_back();
        if (ir.instance_types[tag].descriptor.is_none()) continue;
        for (const std::size_t position : all_fields(ir.descriptor(tag)))
            if (position < 64 && !live_fields.contains({tag, position}) &&
                !is_always_live({tag, position}, ir))
                dead |= std::uint64_t{1} << position;
    }
}

}  // namespace oddsmith
