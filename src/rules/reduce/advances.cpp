#include "rules/reduce/advances.hpp"

#include "rules/compile/observing.hpp"
#include "rules/runtime/printing.hpp"

namespace oddsmith {
namespace {

constexpr int deepest_holder = 3;

// A prime if another variable hides it; nothing if it is one of several out of scope.
std::optional<std::string> mark_of(Register which, Address stop, const Ir& ir,
                                   const Liveness& liveness) {
    const std::string& name = ir.variables[which].name;
    const std::vector<Register>& scope = ir.code[stop].scope;
    if (name.empty() || name.starts_with('(')) return std::nullopt;
    if (std::ranges::count(scope, which) > 0) return "";
    std::string mark;
    for (Register other = 0; other < ir.variables.size(); ++other) {
        if (other == which || ir.variables[other].name != name) continue;
        const bool is_live = liveness.is_live(other, stop);
        if (std::ranges::count(scope, other) == 0 && is_live) return std::nullopt;
        if (std::ranges::count(scope, other) > 0 && (is_live || ir.is_constant(other))) mark = "'";
    }
    return mark;
}

// As in ".purse.gold".
std::vector<std::string> paths_to(Countable field, Type holder, const Ir& ir, const Types& types,
                                  int depth) {
    const std::vector<Tag>& tags = types.tags_of(holder);
    std::vector<std::string> paths;
    if (tags.size() != 1 || depth == deepest_holder) return paths;
    const Descriptor descriptor = ir.descriptor(tags[0]);
    for (const std::size_t position : all_fields(descriptor)) {
        const std::string step =
            descriptor.role() == Role::cell ? "" : "." + plain(descriptor.fields()[position - 1]);
        if (tags[0] == field.which && position == field.position) paths.push_back(step);
        for (const std::string& rest :
             paths_to(field, types.field_of(tags[0], position), ir, types, depth + 1))
            paths.push_back(step + rest);
    }
    return paths;
}

}  // namespace

std::vector<std::string> names_at(Address stop, Countable counted, const Ir& ir,
                                  const Analysis& facts) {
    std::vector<std::string> names;
    const auto add = [&](Register which, const std::string& path) {
        if (const std::optional<std::string> mark = mark_of(which, stop, ir, facts.liveness))
            names.push_back(ir.variables[which].name + path + *mark);
    };
    if (counted.measure != Countable::field) {
        add(counted.which, "");
        return names;
    }
    for (Register each = 0; each < ir.variables.size(); ++each)
        if (facts.liveness.is_live(each, stop))
            for (const std::string& path :
                 paths_to(counted, facts.types.of(each), ir, facts.types, 0))
                add(each, path);
    return names;
}

}  // namespace oddsmith
