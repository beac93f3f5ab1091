#include "rules/reduce/hoisting.hpp"

#include <algorithm>

#include "rules/compile/singletons.hpp"
#include "rules/reduce/advances.hpp"
#include "rules/runtime/printing.hpp"

namespace oddsmith {
namespace {

struct Term {
    Countable counted;
    Register scale = nothing;  // another register that it is multiplied by
    std::int64_t player = 0;

    auto operator<=>(const Term&) const = default;
};

using Form = std::map<Term, Rational>;

void add_term(Form& form, const Term& term, const Rational& factor) {
    form[term] += factor;
    if (form[term] == 0) form.erase(term);
}

void keep_common(Form& form, const Form& other) {
    std::erase_if(form, [&](const auto& each) {
        return !other.contains(each.first) || other.at(each.first) != each.second;
    });
}

Form without(Form form, const Form& part) {
    for (const auto& [term, factor] : part) add_term(form, term, -factor);
    return form;
}

// What an operation does to a form, going backwards.
struct Transfer {
    Form before;
    Form paid;  // just after the operation, since it cannot be known any sooner
};

class Hoister {
public:
    // Fields and frames cannot be read at just any point, so it may fail unless it `is_plain`.
    Hoister(Reducer& reducer, const std::set<Countable>* allowed, bool is_plain)
        : reducer_(reducer),
          ir_(reducer.ir),
          facts_(reducer.analysis()),
          allowed_(allowed),
          is_plain_(is_plain),
          singletons_(find_singletons(ir_, facts_.types, facts_.effects)),
          forms_(ir_.code.size()) {}

    std::optional<Hoisted> run() {
        analyse();
        Hoisted found;
        bool gains = found.empties_frames = pays_for_frames();
        for (const Address stop : reducer_.stops()) {
            std::set<Countable>& own = found.at_stops.emplace_back();
            for (const auto& [term, factor] : forms_[stop].value_or(Form()))
                if (term.counted.measure != Countable::frames) own.insert(term.counted);
            gains = gains || !own.empty();
        }
        if (!gains) return std::nullopt;
        Insertions insertions;
        const std::vector<bool> is_opening = reducer_.openings();
        for (Address at = 0; at < ir_.code.size(); ++at)
            if (forms_[at]) settle(at, is_opening[at], insertions);
        for (const auto& [term, factor] : forms_[0].value_or(Form()))
            is_stuck = is_stuck || term.counted.measure != Countable::frames;
        if (is_stuck) return std::nullopt;
        for (Address at = 0; at < ir_.code.size(); ++at) {
            if (forms_[at] && is_movable_payment(ir_.code[at])) ir_.code[at].removed = true;
            if (ir_.code[at].opcode == Opcode::stop) describe(at);
        }
        reducer_.edit(std::move(insertions));
        return found;
    }

    bool is_stuck = false;

private:
    bool is_number(Register which) const { return is_only(facts_.types.of(which), may_be::number); }

    bool can_count(Countable counted) const {
        if (counted.measure == Countable::field)
            return !is_plain_ && singletons_[counted.which] &&
                   is_only(facts_.types.field_of(counted.which, counted.position), may_be::number);
        const Type type = facts_.types.of(counted.which);
        if (counted.measure == Countable::value) return is_only(type, may_be::number);
        if (counted.measure == Countable::length)
            return is_only(type, may_be::list | may_be::tuple | may_be::string);
        return is_only(type, may_be::list | may_be::tuple) &&
               (facts_.types.items_of(type.family).kinds & ~may_be::number) == 0;
    }

    bool is_movable_payment(const Operation& operation) const {
        return (operation.opcode == Opcode::pay || operation.opcode == Opcode::accrue) &&
               !ir_.is_constant(operation.arguments[0]) && is_number(operation.arguments[0]) &&
               ir_.constant(operation.arguments[1]).is_integer();
    }

    // Forms only lose terms once they are known, so this ends.
    void analyse() {
        for (bool changed = true; std::exchange(changed, false);) {
            for (auto at = static_cast<Address>(ir_.code.size()); at-- > 0;) {
                const Operation& operation = ir_.code[at];
                const std::optional<Form> after =
                    operation.routine == main_routine ? form_after(at) : std::nullopt;
                if (!after || (is_recursion(operation) && operation.opcode == Opcode::save &&
                               !frames_.contains(operation.number)))
                    continue;
                const std::map<std::uint32_t, Form> frames =
                    operation.opcode == Opcode::restore ? frames_ : decltype(frames_)();
                Form before = transfer(operation, *after).before;
                if (forms_[at]) keep_common(before, *forms_[at]);
                changed = changed || forms_[at] != before ||
                          (operation.opcode == Opcode::restore && frames != frames_);
                forms_[at] = std::move(before);
            }
        }
    }

    // Past the last `resume`, a recursion has no frames left, so they may count for anything.
    std::optional<Form> form_on_edge(Address from, Address to) const {
        std::optional<Form> form = forms_[to];
        const Operation& operation = ir_.code[from];
        if (form && operation.opcode == Opcode::resume && to == from + 1 &&
            (ir_.code[to].opcode != Opcode::resume ||
             ir_.code[to].arguments[0] != operation.arguments[0]))
            (*form)[{{Countable::frames, operation.arguments[0]}}] = 1;
        return form;
    }

    // Empty where no way on reaches the end of the game.
    std::optional<Form> form_after(Address at) const {
        std::optional<Form> common =
            ir_.code[at].opcode == Opcode::end ? std::optional(Form()) : std::nullopt;
        ir_.for_each_successor(at, [&](Address next) {
            if (const std::optional<Form> own = form_on_edge(at, next))
                common ? keep_common(*common, *own) : void(common = own);
        });
        return common;
    }

    // As against a generator's frame.
    bool is_recursion(const Operation& operation) const {
        return !is_plain_ &&
               ((operation.opcode == Opcode::save && operation.to == operation.arguments[1]) ||
                (operation.opcode == Opcode::restore && operation.to == operation.arguments[0]));
    }

    bool stores(std::uint32_t routine, Countable field, std::set<std::uint32_t>& met) const {
        if (!met.insert(routine).second) return false;
        for (Address at = ir_.routines[routine].entry;
             at < ir_.code.size() && ir_.code[at].routine == routine; ++at)
            if (changes_field(ir_.code[at], field, met)) return true;
        return false;
    }

    bool changes_field(const Operation& operation, Countable field,
                       std::set<std::uint32_t>& met) const {
        if (operation.is("#new"))
            return Descriptor(ir_.constant(operation.arguments[0])).tag() == field.which;
        if (operation.is("#set_field"))
            return ir_.constant(operation.arguments[1]) == Value::count(field.position) &&
                   std::ranges::count(facts_.types.tags_of(facts_.types.of(operation.arguments[0])),
                                      field.which) > 0;
        return std::ranges::any_of(facts_.effects.callees(operation), [&](std::uint32_t callee) {
            return stores(callee, field, met);
        });
    }

    static bool assigns(const Operation& operation, Register which) {
        const bool is_named =
            operation.opcode == Opcode::restore || operation.opcode == Opcode::check;
        return which != nothing &&
               (operation.to == which ||
                (is_named && std::ranges::count(operation.arguments, which) > 0));
    }

    bool changes(const Operation& operation, const Term& term) const {
        const Countable counted = term.counted;
        if (counted.measure == Countable::frames)
            return operation.opcode == Opcode::move && operation.to == counted.which;
        const bool waits = operation.opcode == Opcode::ask ||
                           (operation.opcode == Opcode::stop && operation.mover == Mover::nobody);
        if (assigns(operation, term.scale) ||
            (waits && allowed_ != nullptr && !allowed_->contains(counted)))
            return true;
        std::set<std::uint32_t> met;
        if (counted.measure == Countable::field) return changes_field(operation, counted, met);
        return assigns(operation, counted.which) ||
               (counted.measure != Countable::value &&
                std::ranges::count(facts_.effects.changed_within(operation),
                                   facts_.types.of(counted.which).family) > 0);
    }

    using Parts =
        std::vector<std::tuple<Countable, Rational, Register>>;  // each with a factor and a scale

    // Of a product, the side that is assigned less often is taken for the scale.
    Parts parts_of_product(Register a, Register b, Register scale) const {
        if (const std::optional<Rational> factor = reducer_.number_in(a))
            return {{{.which = b}, *factor, scale}};
        if (const std::optional<Rational> factor = reducer_.number_in(b))
            return {{{.which = a}, *factor, scale}};
        if (scale != nothing || a == b || !is_number(a) || !is_number(b)) return {};
        if (std::ranges::count(ir_.code, a, &Operation::to) <
            std::ranges::count(ir_.code, b, &Operation::to))
            std::swap(a, b);
        return {{{.which = a}, 1, b}};
    }

    Parts parts_of_value(const Operation& operation, Register scale) const {
        const std::vector<Register>& given = operation.arguments;
        if (operation.opcode == Opcode::move ||
            is_any_of(operation, {"#amount", "float", "#unary+", "#unary-"}))
            return {{{.which = given[0]}, operation.is("#unary-") ? -1 : 1, scale}};
        if (is_any_of(operation, {"+", "-"}))
            return {{{.which = given[0]}, 1, scale},
                    {{.which = given[1]}, operation.is("+") ? 1 : -1, scale}};
        if (operation.is("*")) return parts_of_product(given[0], given[1], scale);
        if (operation.is("/") && reducer_.number_in(given[1]).value_or(0) != 0)
            return {{{.which = given[0]}, 1 / *reducer_.number_in(given[1]), scale}};
        if (is_any_of(operation, {"len", "sum"}))
            return {
                {{operation.is("len") ? Countable::length : Countable::total, given[0]}, 1, scale}};
        if (!operation.is("#field") || facts_.types.tags_of(facts_.types.of(given[0])).size() != 1)
            return {};
        return {{{Countable::field, facts_.types.tags_of(facts_.types.of(given[0]))[0],
                  static_cast<std::size_t>(ir_.constant(given[1]).as_integer())},
                 1,
                 scale}};
    }

    // The term after the operation, as a sum of terms before it. Empty if it is no such sum.
    Parts parts_of(const Operation& operation, const Term& term) const {
        const auto [measure, which, position] = term.counted;
        const std::vector<Register>& given = operation.arguments;
        if (assigns(operation, term.scale))
            return operation.opcode == Opcode::move && is_number(given[0]) && which != term.scale
                       ? Parts{{term.counted, 1, given[0]}}
                       : Parts();
        if (measure == Countable::field) {
            const bool is_sure = operation.is("#set_field") &&
                                 facts_.types.tags_of(facts_.types.of(given[0])).size() == 1;
            return is_sure ? Parts{{{.which = given[2]}, 1, term.scale}} : Parts();
        }
        if (measure == Countable::value)
            return operation.to == which ? parts_of_value(operation, term.scale) : Parts();
        const auto item = [&](Register each) {
            return Parts::value_type{
                {.which = measure == Countable::length ? one_ : each}, 1, term.scale};
        };
        if ((operation.is(".append") ||
             (operation.is("#append_late") && measure == Countable::length)) &&
            given[0] == which)
            return {{term.counted, 1, term.scale}, item(given[1])};
        if (operation.is(".extend") && given[0] == which)
            return {{term.counted, 1, term.scale}, {{measure, given[1]}, 1, term.scale}};
        if (operation.to != which) return {};
        if (operation.opcode == Opcode::move || is_any_of(operation, {".copy", "list", "tuple"}))
            return {{{measure, given[0]}, 1, term.scale}};
        if (operation.is("+"))
            return {{{measure, given[0]}, 1, term.scale}, {{measure, given[1]}, 1, term.scale}};
        Parts items{{{.which = one_}, 0, nothing}};
        std::ranges::transform(given, std::back_inserter(items), item);
        return is_any_of(operation, {"#list", "#tuple"}) ? items : Parts();
    }

    bool is_constant(Countable counted) const {
        return counted.measure != Countable::field && ir_.is_constant(counted.which);
    }

    void add_part(Transfer& result, Term term, Rational factor) const {
        if (const std::optional<Rational> scale =
                term.scale == nothing ? std::nullopt : reducer_.number_in(term.scale)) {
            factor *= *scale;
            term.scale = nothing;
        }
        if (is_constant(term.counted) && term.scale != nothing &&
            term.counted.measure == Countable::value && reducer_.number_in(term.counted.which)) {
            factor *= *reducer_.number_in(term.counted.which);
            term = {{.which = term.scale}, nothing, term.player};
        }
        add_term(is_constant(term.counted) && term.scale == nothing ? result.paid : result.before,
                 term, factor);
    }

    Transfer transfer(const Operation& operation, const Form& after) {
        Transfer result;
        Form saved;
        for (const auto& [term, factor] : after) {
            if (!changes(operation, term)) {
                add_term(result.before, term, factor);
            } else if (is_recursion(operation) && term.counted.measure == Countable::value &&
                       term.scale == nothing) {
                add_term(saved, term, factor);
            } else if (term.counted.measure != Countable::frames &&
                       operation.opcode != Opcode::clear) {
                const Parts parts = parts_of(operation, term);
                const auto is_fit = [&](const auto& part) {
                    return std::get<0>(part).which == one_ || can_count(std::get<0>(part));
                };
                if (parts.empty() || !std::ranges::all_of(parts, is_fit)) {
                    add_term(result.paid, term, factor);
                    continue;
                }
                for (const auto& [counted, times, scale] : parts)
                    add_part(result, {counted, scale, term.player}, factor * times);
            }
        }
        if (is_recursion(operation) && operation.opcode == Opcode::restore)
            frames_[operation.number] = saved;
        if (is_recursion(operation) && operation.opcode == Opcode::save)
            for (const auto& [term, factor] : frames_[operation.number])
                add_term(result.before, term, factor);
        if (is_movable_payment(operation)) {
            const std::int64_t player = ir_.constant(operation.arguments[1]).as_integer();
            payments_.try_emplace(player, operation);
            add_term(result.before, {{.which = operation.arguments[0]}, nothing, player}, 1);
        }
        return result;
    }

    // Pays whatever the forms on either side of an operation differ by.
    void settle(Address at, bool is_opening, Insertions& insertions) {
        const Operation operation = ir_.code[at];
        const Form after = *form_after(at);
        const Transfer own = transfer(ir_.code[at], after);
        // A game that can end inside a call would never pay what the caller had saved.
        if (is_recursion(operation) && operation.opcode == Opcode::save &&
            !frames_[operation.number].empty())
            is_stuck = is_stuck || !after.contains({{Countable::frames, operation.to}});
        const auto pay = [&](std::map<Address, Code>& where, const Form& form, bool is_after) {
            for (const auto& [term, factor] : form) {
                if (term.counted.measure == Countable::frames) continue;
                is_stuck = is_stuck || is_opening || (operation.opcode == Opcode::ask && !is_after);
                emit(where[at], term, factor, operation, is_after);
            }
        };
        pay(insertions.before, without(own.before, *forms_[at]), false);
        pay(insertions.after, own.paid, true);
        if (operation.falls_through() && forms_[at + 1])
            pay(insertions.after, without(*forms_[at + 1], after), true);
        if (operation.target != nothing && forms_[operation.target])
            pay(insertions.on_jump, without(*forms_[operation.target], after), true);
    }

    void emit(Code& code, const Term& term, const Rational& factor, const Operation& beside,
              bool is_after) {
        const auto [measure, which, position] = term.counted;
        Operation payment = payments_.at(term.player);
        const Span span = payment.span;
        Register amount = which;
        if (measure == Countable::field) {
            std::vector<Register> near = beside.arguments;
            if (is_after && beside.to != nothing) near.insert(near.begin(), beside.to);
            const auto holder = std::ranges::find_if(near, [&, tag = which](Register each) {
                return facts_.types.of(each).kinds == may_be::instance &&
                       facts_.types.tags_of(facts_.types.of(each)) == std::vector{tag};
            });
            // A field that is first set later has no value yet.
            is_stuck = is_stuck || holder == near.end() || beside.is("#new");
            if (is_stuck) return;
            amount = reducer_.apply(code, "#field", {*holder, reducer_.number(position)}, span);
        } else if (measure != Countable::value) {
            amount =
                reducer_.apply(code, measure == Countable::length ? "len" : "sum", {which}, span);
        }
        if (term.scale != nothing) amount = reducer_.apply(code, "*", {amount, term.scale}, span);
        payment.arguments[0] =
            factor == 1 ? amount
                        : reducer_.apply(code, "*", {amount, reducer_.number(factor)}, span);
        payment.may_repeat = beside.may_repeat;
        code.push_back(std::move(payment));
    }

    bool pays_for_frames() const {
        return std::ranges::any_of(frames_, [](const auto& each) { return !each.second.empty(); });
    }

    // For advice, whose values are those of the rules as they were written.
    void describe(Address stop) {
        ir_.code[stop].number = static_cast<std::uint32_t>(ir_.advances.size());
        std::vector<Advance>& own = ir_.advances.emplace_back();
        const Mover mover = ir_.code[stop].mover;
        if (mover != Mover::player && mover != Mover::everyone) return;
        for (const auto& [term, factor] : forms_[stop].value_or(Form())) {
            const Countable::Measure measure = term.counted.measure;
            if (measure == Countable::frames) {
                if (pays_for_frames()) own.push_back({.variables = {{}}});
                continue;
            }
            Advance& made = own.emplace_back(Advance{
                text_of(term.counted, reducer_), {}, factor, static_cast<int>(term.player)});
            made.variables.push_back({names_at(stop, term.counted, ir_, facts_),
                                      measure == Countable::length  ? Advance::Factor::length
                                      : measure == Countable::total ? Advance::Factor::total
                                                                    : Advance::Factor::value});
            if (measure == Countable::field && !made.variables[0].names.empty())
                made.counted = made.variables[0].names[0];
            if (term.scale != nothing)
                made.variables.push_back(
                    {names_at(stop, {Countable::value, term.scale}, ir_, facts_)});
        }
    }

    Reducer& reducer_;
    Ir& ir_;
    const Analysis& facts_;
    const std::set<Countable>* allowed_;
    bool is_plain_;
    std::vector<bool> singletons_;
    Register one_ = reducer_.number(1);
    std::vector<std::optional<Form>> forms_;      // before each operation
    std::map<std::uint32_t, Form> frames_;        // what has been paid for each kind of frame
    std::map<std::int64_t, Operation> payments_;  // one to each player, to copy
};

}  // namespace

std::optional<Hoisted> hoist_payments(Reducer& reducer, const std::set<Countable>* allowed) {
    Hoister hoister(reducer, allowed, false);
    std::optional<Hoisted> found = hoister.run();
    return hoister.is_stuck ? Hoister(reducer, allowed, true).run() : found;
}

std::string text_of(Countable counted, const Reducer& reducer) {
    if (counted.measure == Countable::field) {
        const Descriptor descriptor = reducer.ir.descriptor(counted.which);
        return plain(descriptor.name()) + "." + plain(descriptor.fields()[counted.position - 1]);
    }
    std::string name = reducer.name_of(counted.which);
    if (counted.measure == Countable::value || name.empty()) return name;
    return (counted.measure == Countable::length ? "len(" : "sum(") + name + ")";
}

}  // namespace oddsmith
