#include "rules/compile/observing.hpp"

#include <algorithm>

namespace oddsmith {
namespace {

class Observer {
public:
    Observer(const Ir& ir, const Types& types) : ir_(ir), types_(types) {}

    void compare(Type type) { look(type, found.compared, compared_fields, compared_); }
    void print(Type type) { look(type, found.printed, printed_fields, printed_); }
    void report(Type type) { look(type, found.reported, all_fields, reported_); }

    void read_shape(Type type) {
        if (type.family == nothing) return;
        found.containers.insert(type.family);
        if (type.may_be(may_be::dict | may_be::set | may_be::bag))
            compare(types_.items_of(type.family));
    }

    void read(Type type, Inspection inspection, bool prints) {
        if (inspection == Inspection::stored) return;
        if (inspection == Inspection::shape || inspection == Inspection::items)
            return read_shape(type);
        if (prints) return print(type);
        if (inspection == Inspection::compared || type.kinds != may_be::dict) return compare(type);
        read_shape(type);
    }

    Observed found;

private:
    void look(Type type, std::set<Tag>& tags, std::vector<std::size_t> (*fields)(Descriptor),
              std::set<Family>& met, bool is_in_member = false) {
        if (&tags == &found.compared && !is_in_member &&
            type.may_be(may_be::number | may_be::string))
            found.compares_plain_values = true;
        if (type.family != nothing && met.insert(type.family).second) {
            found.containers.insert(type.family);
            look(types_.items_of(type.family), tags, fields, met);
            look(types_.values_of(type.family), tags, fields, met);
        }
        for (const Tag tag : types_.tags_of(type))
            if (tags.insert(tag).second)
                for (const std::size_t position : fields(ir_.descriptor(tag)))
                    look(types_.field_of(tag, position), tags, fields, met,
                         ir_.descriptor(tag).role() == Role::member);
    }

    const Ir& ir_;
    const Types& types_;
    std::set<Family> compared_;
    std::set<Family> printed_;
    std::set<Family> reported_;
};

}  // namespace

std::vector<std::size_t> compared_fields(Descriptor descriptor) {
    if (descriptor.has(habit::has_base)) return {1};
    std::vector<std::size_t> positions;
    for (const Value position : descriptor.compared()) positions.push_back(position.as_integer());
    return positions;
}

std::vector<std::size_t> all_fields(Descriptor descriptor) {
    std::vector<std::size_t> positions;
    while (positions.size() < descriptor.fields().size()) positions.push_back(positions.size() + 1);
    return positions;
}

// A template can name any field.
std::vector<std::size_t> printed_fields(Descriptor descriptor) {
    return descriptor.role() <= Role::member ? all_fields(descriptor) : std::vector<std::size_t>();
}

Observed observed_by(const Operation& operation, const Ir& ir, const Types& types) {
    Observer observer(ir, types);
    const std::vector<Register>& given = operation.arguments;
    if (operation.to != nothing && ir.variables[operation.to].is_declared)
        observer.report(types.of(operation.to));
    if (const Primitive* primitive = operation.primitive) {
        const bool prints = primitive->is(trait::prints) &&
                            (!operation.is("%") || types.of(given[0]).may_be(may_be::string));
        for (std::size_t i = 0; i < given.size(); ++i) {
            const Type type = types.of(given[i]);
            if (primitive->typing == Typing::deep_copy) observer.report(type);
            if (primitive->typing == Typing::copy) observer.read_shape(type);
            // Appending reads nothing, so a list that is only appended to is dead.
            if (i > 0 || !operation.is(".append"))
                observer.read(type,
                              operation.spread ? Inspection::compared : primitive->inspection_of(i),
                              prints);
        }
    } else if (operation.opcode == Opcode::branch || operation.opcode == Opcode::require) {
        observer.read_shape(types.of(given[0]));
    } else if (operation.opcode == Opcode::ask && operation.mover == Mover::chance &&
               ir.constant(given[3]).is_none() && !ir.hides_something) {
        observer.read_shape({may_be::list, types.of(given[0]).family});
    } else if (operation.plays() || operation.opcode == Opcode::raise) {
        for (const Register each : given) observer.report(types.of(each));
    }
    return std::move(observer.found);
}

std::vector<std::uint32_t> hooks_for(const Observed& observed, const Ir& ir) {
    std::vector<std::uint32_t> routines;
    const auto add = [&](Hook hook, const std::set<Tag>& tags, unsigned habits) {
        const std::uint32_t routine = ir.hooks[static_cast<std::size_t>(hook)];
        if (routine != nothing &&
            std::ranges::any_of(tags, [&](Tag tag) { return ir.descriptor(tag).has(habits); }))
            routines.push_back(routine);
    };
    add(Hook::equal, observed.compared, habit::own_equality);
    add(Hook::less, observed.compared, habit::own_order);
    add(Hook::hash, observed.compared, habit::own_hash);
    add(Hook::str, observed.printed, habit::own_text);
    add(Hook::repr, observed.printed, habit::own_text);
    return routines;
}

}  // namespace oddsmith
