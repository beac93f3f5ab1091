#include "rules/reduce/sorts.hpp"

#include <algorithm>

#include "rules/compile/observing.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"

namespace oddsmith {
namespace {

using ShapeId = std::uint32_t;
using Shape = LabelShapes::Shape;
constexpr ShapeId no_shape = LabelShapes::absent;
constexpr std::size_t most_parts = 8;

// Union-find over shapes.
class ShapeTable {
public:
    ShapeId fresh() {
        shapes.emplace_back();
        return parents_.emplace_back(static_cast<ShapeId>(parents_.size()));
    }

    ShapeId root(ShapeId id) {
        while (id != no_shape && parents_[id] != id) id = parents_[id] = parents_[parents_[id]];
        return id;
    }

    ShapeId child(ShapeId id, ShapeId Shape::* which) {
        if (shapes[root(id)].*which == no_shape) {
            Shape more;
            more.*which = fresh();
            merge(id, more);
        }
        return shapes[root(id)].*which;
    }

    ShapeId part(ShapeId id, std::size_t index) {
        if (index >= most_parts) return child(id, &Shape::item);
        Shape more;
        while (more.parts.size() <= index) more.parts.push_back(fresh());
        merge(id, more);
        return more.parts[index];
    }

    void unify(ShapeId a, ShapeId b) {
        a = root(a);
        b = root(b);
        if (a == b) return;
        parents_[b] = a;
        merge(a, std::exchange(shapes[b], {}));
    }

    std::vector<Shape> shapes;

private:
    // A tuple's parts are told apart only until it is gone through as a whole.
    void merge(ShapeId id, const Shape& more) {
        std::vector<std::pair<ShapeId, ShapeId>> pairs;
        Shape& own = shapes[root(id)];
        for (const auto which : {&Shape::item, &Shape::value, &Shape::position}) {
            if (own.*which == no_shape) own.*which = more.*which;
            if (more.*which != no_shape) pairs.emplace_back(own.*which, more.*which);
        }
        for (std::size_t i = 0; i < more.parts.size(); ++i)
            i < own.parts.size() ? void(pairs.emplace_back(own.parts[i], more.parts[i]))
                                 : own.parts.push_back(more.parts[i]);
        if (own.item != no_shape)
            for (const ShapeId each : std::exchange(own.parts, {}))
                pairs.emplace_back(own.item, each);
        for (const auto& [a, b] : pairs) unify(a, b);
    }

    std::vector<ShapeId> parents_;
};

class SortFinder {
public:
    SortFinder(Reducer& reducer, const Demands& demands)
        : reducer_(reducer), ir_(reducer.ir), facts_(reducer.analysis()), demands_(demands) {
        std::map<Family, ShapeId> shared;
        for (Register each = 0; each < ir_.variables.size(); ++each) {
            found_.of_register.push_back(table_.fresh());
            const Family family = facts_.types.of(each).family;
            if (family != nothing && facts_.types.of(each).may_be(may_be::changeable) &&
                facts_.effects.changes_of_class(family) == Changes::in_play)
                table_.unify(shared.try_emplace(family, each).first->second, each);
        }
        for (std::size_t i = 0; i < ir_.routines.size(); ++i) results_.push_back(table_.fresh());
    }

    Sorts run() {
        for (at_ = 0; at_ < ir_.code.size(); ++at_) visit(ir_.code[at_]);
        for (Shape& shape : table_.shapes) {
            for (ShapeId* each : {&shape.item, &shape.value, &shape.position})
                *each = table_.root(*each);
            for (ShapeId& each : shape.parts) each = table_.root(each);
        }
        found_.layout.shapes = table_.shapes;
        for (auto& [field, shape] : found_.layout.fields) shape = table_.root(shape);
        for (ShapeId& shape : found_.of_register) shape = table_.root(shape);
        for (auto* uses : {&found_.uses, &found_.comparisons})
            for (Sorts::Use& use : *uses) use.shape = table_.root(use.shape);
        for (Sorts::Constant& constant : found_.constants)
            constant.root.shape = table_.root(constant.root.shape);
        for (auto& [at, shape] : found_.draws) shape = table_.root(shape);
        for (const Sorts::Use& use : deep_uses_)
            for (const ShapeId inner : found_.within(table_.root(use.shape))) {
                found_.uses.push_back({use.at, inner, use.only_orders, nothing, use.is_lasting});
                if (const ShapeId position = table_.shapes[inner].position; position != no_shape)
                    found_.uses.push_back({use.at, position, false, nothing, use.is_lasting});
            }
        return std::move(found_);
    }

private:
    ShapeId item(ShapeId id) { return table_.child(id, &Shape::item); }
    ShapeId value(ShapeId id) { return table_.child(id, &Shape::value); }
    ShapeId position(ShapeId id) { return table_.child(id, &Shape::position); }
    ShapeId field(Tag tag, std::size_t index) {
        const auto [entry, is_new] = found_.layout.fields.try_emplace({tag, index});
        return is_new ? entry->second = table_.fresh() : entry->second;
    }
    void unify(ShapeId a, ShapeId b) { table_.unify(a, b); }
    void use(ShapeId shape, bool only_orders = false) {
        found_.uses.push_back({at_, shape, only_orders});
    }

    // Of an operand that is gone through. A string's letters tell it from other strings.
    ShapeId members(std::size_t operand) {
        if (facts_.types.of(ir_.code[at_].arguments[operand]).may_be(may_be::string))
            use(given_[operand]);
        return item(given_[operand]);
    }

    void use_all_of(Register which, ShapeId shape, bool only_orders = false) {
        deep_uses_.push_back({at_, shape, only_orders});
        for (const Family tag : facts_.effects.reach({which}))
            for (std::size_t i = 1;
                 tag < ir_.instance_types.size() && i <= ir_.descriptor(tag).fields().size(); ++i)
                deep_uses_.push_back({at_, field(tag, i), only_orders});
    }

    // Each use of a constant has shapes of its own. A number that is tested is compared with 0.
    std::vector<ShapeId> operands(const Operation& operation) {
        std::vector<ShapeId> shapes;
        std::vector<Demand> needed;
        for (const Register each : operation.arguments) {
            shapes.push_back(ir_.is_constant(each) ? table_.fresh() : each);
            const Value constant = ir_.constant(each);
            if (!ir_.is_constant(each) || (constant.is_atom() && !constant.is_boolean())) continue;
            if (needed.empty() && constant.is_object()) needed = demands_.of_operands(at_);
            found_.constants.push_back(
                {at_,
                 constant,
                 {shapes.back(),
                  constant.is_object() && !needed[shapes.size() - 1].is_positional()}});
            if (facts_.types.of(each).tags != 0 || facts_.effects.reach({each}).size() > 1)
                note_instances_in(constant, each);
        }
        return shapes;
    }

    // The labels in a constant's fields would be missed where no path of shapes leads to it.
    void note_instances_in(Value constant, Register which) {
        const Effects::Families reached = facts_.effects.reach({which});
        const bool has_fields = std::ranges::any_of(reached, [&](Family tag) {
            return tag < ir_.instance_types.size() && ir_.descriptor(tag).role() != Role::member &&
                   !ir_.descriptor(tag).has(habit::has_base) &&
                   !ir_.descriptor(tag).fields().empty();
        });
        if (has_fields && !constant.is(Kind::instance)) item(found_.constants.back().root.shape);
    }

    void test(ShapeId shape) {
        for (const Value falsy : {Value(), empty_text_})
            found_.constants.push_back({at_, falsy, {shape}});
    }

    // The order of a set, a bag or what is sorted is that of its labels.
    void go_through(Register source, ShapeId shape, bool order_matters) {
        if (!order_matters) return;
        use(position(shape));
        if (facts_.types.of(source).may_be(may_be::set | may_be::bag))
            use_all_of(source, item(shape), true);
    }

    void compare(Register a, Register b, ShapeId left, ShapeId right) {
        unify(left, right);
        found_.comparisons.push_back({at_, left});
        if (!facts_.effects.callees(ir_.code[at_]).empty()) use_everything();
        // Instances of two classes have their fields apart.
        std::vector<Tag> tags;
        for (const Family tag : facts_.effects.reach({a, b}))
            if (tag < ir_.instance_types.size() && ir_.descriptor(tag).has(habit::by_value) &&
                !ir_.descriptor(tag).fields().empty())
                tags.push_back(tag);
        if (tags.size() > 1) use_everything();
    }

    void use_everything() {
        const Operation& operation = ir_.code[at_];
        const std::size_t first = deep_uses_.size();
        for (std::size_t i = 0; i < given_.size(); ++i)
            use_all_of(operation.arguments[i], given_[i]);
        if (operation.to != nothing) use_all_of(operation.to, operation.to);
        const bool is_lasting = may_share(operation);
        for (Sorts::Use& each : std::span(deep_uses_).subspan(first)) each.is_lasting = is_lasting;
    }

    bool holds_face_down(const Effects::Families& reached) const {
        return std::ranges::any_of(reached, [&](Family family) {
            return facts_.types.items_of(family).may_be(may_be::face_down) ||
                   facts_.types.values_of(family).may_be(may_be::face_down);
        });
    }

    // Whether it may leave one draw or one list in two values, as `items * 2` does, with nothing
    // in their shapes to say so. Renaming either would then change both.
    bool may_share(const Operation& operation) const {
        if (operation.is("#first_face_down")) return false;
        std::vector<Register> values = operation.arguments;
        if (operation.to != nothing) values.push_back(operation.to);
        for (const Register a : values) {
            const Effects::Families ours = facts_.effects.reach({a});
            for (const Register b : values) {
                if (a == b) continue;
                const Effects::Families theirs = facts_.effects.reach({b});
                const auto is_shared = [&](Family family) {
                    return family != facts_.types.of(a).family && theirs.contains(family) &&
                           family >= ir_.instance_types.size() &&
                           facts_.effects.changes_of_class(family) == Changes::in_play;
                };
                if (std::ranges::any_of(ours, is_shared) ||
                    (holds_face_down(ours) &&
                     (holds_face_down(theirs) || facts_.types.of(b).may_be(may_be::face_down))))
                    return true;
            }
        }
        return false;
    }

    // A member of an IntEnum is a label of its own, and yet equals a number.
    bool may_equate_member(const Operation& operation) const {
        const auto has_value = [&](Tag tag) {
            return ir_.descriptor(tag).role() == Role::member &&
                   ir_.descriptor(tag).has(habit::has_base);
        };
        if (ir_.instance_types.empty()) return false;
        const Observed observed = observed_by(operation, ir_, facts_.types);
        const auto classes = std::ranges::count_if(observed.compared, has_value);
        return classes > 1 || (classes == 1 && observed.compares_plain_values);
    }

    void visit(const Operation& operation) {
        given_ = operands(operation);
        switch (operation.opcode) {
        case Opcode::move: return unify(operation.to, given_[0]);
        case Opcode::return_value: return unify(results_[operation.routine], given_[0]);
        case Opcode::call:
            for (std::size_t i = 0; i < given_.size(); ++i)
                unify(ir_.routines[operation.number].parameters[i], given_[i]);
            return operation.is_optional && !operation.is_rehearsal
                       ? use_everything()
                       : unify(operation.to, results_[operation.number]);
        case Opcode::branch:
        case Opcode::require: return test(given_[0]);
        case Opcode::ask:
            found_.draws.emplace_back(at_, operation.to);
            if (facts_.types.of(operation.arguments[0]).may_be(may_be::dict)) use(value(given_[0]));
            return unify(operation.to, members(0));
        case Opcode::stop:
        case Opcode::jump:
        case Opcode::check:
        case Opcode::clear: return;
        default:
            if (operation.primitive == nullptr || operation.spread ||
                may_equate_member(operation) ||
                !(counts_up(operation) || slides(operation) || moves(operation) ||
                  builds(operation) || accesses(operation) || folds(operation)))
                use_everything();
        }
    }

    // The steps of a counted loop: adding 1, and the test of its end.
    bool counts_up(const Operation& operation) {
        if (!is_any_of(operation, {"+", "<"}) || !ir_.constant(operation.arguments[1]).is_integer())
            return false;
        const Register counter = operation.is("+")
                                     ? operation.arguments[0]
                                     : offset_of(ir_, operation.arguments[0], at_).first;
        const bool steps =
            operation.is("+") &&
            (is_increment(ir_, at_) ||
             (at_ + 3 < ir_.code.size() && ir_.code[at_ + 3].to == counter &&
              is_increment(ir_, at_ + 3) && ir_.code[at_ + 3].arguments[0] == operation.to));
        if (ir_.is_constant(counter) || (operation.is("+") && !steps)) return false;
        const bool is_counter = std::ranges::any_of(ir_.code, [&](const Operation& each) {
            return each.to == counter &&
                   is_increment(ir_, static_cast<Address>(&each - ir_.code.data()));
        });
        if (!is_counter) return false;
        found_.uses.push_back({at_, given_[0], false, counter});
        operation.is("+") ? unify(operation.to, given_[0]) : use(operation.to);
        return true;
    }

    // A number that is added to keeps its sort, and a difference is taken within one; see
    // leads.hpp.
    bool slides(const Operation& operation) {
        const auto is_number = [&](Register each) {
            return is_only(facts_.types.of(each), may_be::number);
        };
        if (!is_any_of(operation, {"+", "-"}) || ir_.is_constant(operation.arguments[0]) ||
            !std::ranges::all_of(operation.arguments, is_number))
            return false;
        const bool is_difference = operation.is("-") && !ir_.is_constant(operation.arguments[1]);
        unify(given_[0], is_difference ? given_[1] : operation.to);
        use(given_[0]);
        use(is_difference ? operation.to : given_[1]);
        return true;
    }

    bool result_is_positional() const { return demands_.of_result(at_).is_positional(); }

    bool moves(const Operation& operation) {
        const auto is = [&](std::initializer_list<std::string_view> names) {
            return is_any_of(operation, names);
        };
        if (is({"#as", "#except", "#check_found", "#face", "#settled", "#not_empty",
                "#bag_to_draw_from", "#dict_to_loop_over", ".copy", "copy", "deepcopy",
                "#deep_copy", "#summary", "#summarise", "#pool_site"})) {
            unify(operation.to, given_[0]);
        } else if (is({"#unread"})) {
            unify(operation.to, given_[0]);
            use(position(given_[0]));
        } else if (is({"list", "tuple", "#members", "#iterable", "#unpack", "_in_any_order",
                       "#contents", ".keys"})) {
            const bool is_sequence = is_only(facts_.types.of(operation.arguments[0]),
                                             may_be::list | may_be::tuple | may_be::range);
            is_sequence ? unify(operation.to, given_[0]) : unify(item(operation.to), members(0));
            if (!is_sequence || is({"_in_any_order", "#contents"}))
                go_through(operation.arguments[0], given_[0], result_is_positional());
            if (!is_sequence) use(position(operation.to));
        } else if (is({"#is_face_down", "#holds_face_down", "#is_a", "#has_field", "#no_attribute",
                       "#type_name", "#is_orderless", "#first_position", "#has_item", "len"})) {
            if (is({"len"}) && facts_.types.of(operation.arguments[0]).may_be(may_be::string))
                use(given_[0]);
            if (is({"#has_item"})) use(given_[1]);
            if (is({"#has_item", "#first_position"}) &&
                facts_.types.of(operation.arguments[0]).may_be(may_be::string))
                use(given_[0]);
            use(operation.to);
        } else if (is({"#unarynot", "bool"})) {
            test(given_[0]);
            use(operation.to);
        } else if (is({"#outcomes_of_slot"})) {
            unify(item(operation.to), given_[0]);
        } else if (is({"#turn_up"})) {
            unify(given_[0], given_[1]);
        } else if (is({"#first_face_down"}) &&
                   facts_.effects.reach({operation.arguments[0]}).size() <= 2) {
            unify(operation.to, item(given_[0]));
        } else {
            return is({"#forget"});
        }
        return true;
    }

    bool builds(const Operation& operation) {
        const auto is = [&](std::initializer_list<std::string_view> names) {
            return is_any_of(operation, names);
        };
        const ShapeId made = operation.to;
        const bool is_collection =
            !given_.empty() && is_only(facts_.types.of(operation.arguments[0]), may_be::container);
        if (is({"#tuple", "#list", "#set", "#dict"})) {
            for (std::size_t i = 0; i < given_.size(); ++i)
                unify(given_[i], is({"#tuple"})                ? table_.part(made, i)
                                 : is({"#dict"}) && i % 2 == 1 ? value(made)
                                                               : item(made));
            use(position(made));
        } else if (is({"set", "frozenset", "bag", "Counter", "_deal", "sorted", "#slice",
                       ".values"}) &&
                   (is_collection || ir_.is_constant(operation.arguments[0]))) {
            unify(item(made), is({".values"}) ? value(given_[0]) : item(given_[0]));
            if (is({"Counter"})) use(value(made));
            if (is({"Counter"}) && facts_.types.of(operation.arguments[0]).may_be(may_be::dict))
                use(value(given_[0]));
            if (is({"sorted"}) && result_is_positional())
                use_all_of(operation.arguments[0], item(made), true);
            go_through(operation.arguments[0], given_[0],
                       is({"#slice"}) || (is({"Counter"}) && result_is_positional()));
            for (std::size_t i = 1; i < given_.size(); ++i) use(given_[i]);
            use(position(made));
        } else if (is({".items"})) {
            unify(table_.part(item(made), 0), item(given_[0]));
            unify(table_.part(item(made), 1), value(given_[0]));
            use(position(made));
        } else if (is({"+", "-", "&", "|", "^"}) && is_collection &&
                   is_only(facts_.types.of(operation.arguments[1]),
                           may_be::list | may_be::tuple | may_be::set)) {
            unify(made, given_[0]);
            unify(item(made), item(given_[1]));
            for (std::size_t i = 0; i < 2; ++i)
                is({"+"}) ? go_through(operation.arguments[i], given_[i], true) : void();
        } else if (is({"#new"})) {
            const Descriptor type(ir_.constant(operation.arguments[0]));
            for (std::size_t i = 1; i < given_.size(); ++i)
                unify(given_[i], i == 1 && type.has(habit::has_base) ? made : field(type.tag(), i));
            if (type.role() == Role::member) use(made);
        } else {
            return false;
        }
        return true;
    }

    void access_field(const Operation& operation) {
        const auto index =
            static_cast<std::size_t>(ir_.constant(operation.arguments[1]).as_integer());
        for (const Tag tag : facts_.types.tags_of(facts_.types.of(operation.arguments[0]))) {
            const Descriptor type = ir_.descriptor(tag);
            if (type.role() == Role::member) use_everything();
            unify(operation.is("#field") ? operation.to : given_[2],
                  index == 1 && type.has(habit::has_base) ? given_[0] : field(tag, index));
        }
    }

    bool accesses(const Operation& operation) {
        const auto is = [&](std::initializer_list<std::string_view> names) {
            return is_any_of(operation, names);
        };
        if (is({"#field", "#set_field"})) return access_field(operation), true;
        const Type type = given_.empty() ? Type() : facts_.types.of(operation.arguments[0]);
        const bool is_dict = is_only(type, may_be::dict);
        if (!is_only(type, is_dict ? may_be::dict : may_be::container & ~may_be::dict))
            return false;
        const ShapeId whole = given_[0];
        if (demands_.is_at_random(at_) && is({"#index", ".pop"}))
            found_.draws.emplace_back(at_, operation.to);
        if (is({"#item_at", "#value_at"})) {
            unify(operation.to, is({"#item_at"}) ? item(whole) : value(whole));
            if (!demands_.is_commutative(at_) || demands_.of_operands(at_)[0].is_positional())
                use(position(whole));
        } else if (is({"#index", "#set_item", ".get", ".setdefault", ".pop", "#delete"}) &&
                   is_dict) {
            compare(operation.arguments[0], operation.arguments[1], item(whole), given_[1]);
            for (const ShapeId each :
                 {ShapeId{operation.to}, given_.size() > 2 ? given_[2] : operation.to})
                unify(each, value(whole));
            test(value(whole));  // a Counter gives 0 for a missing key
        } else if (is({"#index"}) && type.kinds == may_be::tuple &&
                   ir_.constant(operation.arguments[1]).is_integer() &&
                   ir_.constant(operation.arguments[1]).as_integer() >= 0) {
            unify(operation.to,
                  table_.part(whole, static_cast<std::size_t>(
                                         ir_.constant(operation.arguments[1]).as_integer())));
            use(position(whole));
        } else if (is({"#index", "#set_item"})) {
            unify(position(whole), given_[1]);
            unify(item(whole), is({"#index"}) ? operation.to : given_[2]);
            if (facts_.types.of(operation.arguments[1]).may_be(may_be::negative)) use(given_[1]);
        } else if (is({".append", ".insert", ".pop", ".extend", "#append_late"}) &&
                   type.kinds == may_be::list) {
            unify(item(whole), is({".pop"})                      ? operation.to
                               : is({".extend", "#append_late"}) ? members(1)
                                                                 : given_.back());
            if (is({".extend"})) go_through(operation.arguments[1], given_[1], true);
            if (is({".insert", ".pop"})) use(given_[1]);
            use(position(whole));
        } else if (is({"#set_slice"}) && type.kinds == may_be::list &&
                   is_only(facts_.types.of(operation.arguments[4]), may_be::list | may_be::tuple)) {
            unify(item(whole), item(given_[4]));
            for (const ShapeId each :
                 {position(whole), position(given_[4]), given_[1], given_[2], given_[3]})
                use(each);
        } else if (is({".add", ".remove", ".discard", ".count"})) {
            compare(operation.arguments[0], operation.arguments[1], item(whole), given_[1]);
            if (is({".remove"})) use(position(whole));
            use(operation.to);
        } else {
            return false;
        }
        return true;
    }

    bool folds(const Operation& operation) {
        const auto is = [&](std::initializer_list<std::string_view> names) {
            return is_any_of(operation, names);
        };
        const std::vector<Register>& given = operation.arguments;
        if (is({"==", "#is", "#is_one_object", "<", "<="})) {
            compare(given[0], given[1], given_[0], given_[1]);
            if (is({"<", "<="})) use_all_of(given[0], given_[0], true);
        } else if (is({"#in", "#marked_or"}) &&
                   is_only(facts_.types.of(given[1]), may_be::container)) {
            compare(given[0], given[1], given_[0], item(given_[1]));
        } else if (is({"max", "min"}) &&
                   (given.size() > 1 || is_only(facts_.types.of(given[0]), may_be::container))) {
            for (std::size_t i = 0; i < given.size(); ++i)
                compare(given[i], given[i], operation.to,
                        given.size() > 1 ? given_[i] : item(given_[i]));
            use_all_of(operation.to, operation.to, true);
            return true;
        } else if (is({"sum", "prod", "any", "all"}) &&
                   is_only(facts_.types.of(given[0]), may_be::container)) {
            is({"any", "all"}) ? test(item(given_[0])) : use_all_of(given[0], item(given_[0]));
        } else if (is({".sort", "#insert_sorted"})) {
            if (is({"#insert_sorted"})) unify(item(given_[0]), given_[1]);
            if (demands_.on_aliases(at_ + 1, given[0]).is_positional())
                use_all_of(given[0], item(given_[0]), true);
            use(position(given_[0]));
        } else {
            return false;
        }
        use(operation.to);
        return true;
    }

    Reducer& reducer_;
    Value empty_text_ =
        reducer_.ir.constant(reducer_.constant([](Heap& heap) { return heap.make_string(""); }));
    const Ir& ir_;
    const Analysis& facts_;
    const Demands& demands_;
    ShapeTable table_;
    std::vector<ShapeId> results_;  // of each routine
    std::vector<Sorts::Use> deep_uses_;
    Address at_ = 0;
    std::vector<ShapeId> given_;  // the shapes of that operation's operands
    Sorts found_;
};

}  // namespace

std::set<std::uint32_t> Sorts::within(std::uint32_t shape) const {
    std::set<std::uint32_t> found;
    for (std::vector pending{shape}; !pending.empty();) {
        const std::uint32_t next = pending.back();
        pending.pop_back();
        if (next == no_shape || !found.insert(next).second) continue;
        const Shape& own = layout.shapes[next];
        pending.insert(pending.end(), {own.item, own.value});
        pending.insert(pending.end(), own.parts.begin(), own.parts.end());
    }
    return found;
}

std::set<std::uint32_t> Sorts::held_by(Register which, const Effects& effects) const {
    std::set<std::uint32_t> found = within(of_register[which]);
    const Effects::Families reached = effects.reach({which});
    for (const auto& [field, shape] : layout.fields)
        if (reached.contains(field.first)) found.merge(within(shape));
    return found;
}

Sorts infer_sorts(Reducer& reducer, const Demands& demands) {
    return SortFinder(reducer, demands).run();
}

}  // namespace oddsmith
