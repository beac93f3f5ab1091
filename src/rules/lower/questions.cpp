// Lowers what a question adds to the rules: parameters left open, expressions to evaluate, and the
// call that is to be the game.
#include <algorithm>

#include "rules/lower/lowering.hpp"

namespace oddsmith {

bool Lowering::is_open(const Expr& name) const {
    return name.kind == ExprKind::name &&
           std::ranges::count(options_.family_variables, name.text, &FamilyVariable::parameter) >
               0 &&
           globals_.names.contains(name.text) &&
           find_slot(name.text) == &globals_.names.at(name.text);
}

// Reading an open parameter is a turn. Only the item that is read is asked for, so that all the
// members of the family that agree on it share the states that follow.
Register Lowering::read_open(const Expr& name, const Expr* index) {
    const Span span = name.span;
    const std::vector<FamilyVariable>& family_variables = options_.family_variables;
    const auto whole = std::ranges::find(family_variables, name.text, &FamilyVariable::parameter);
    const auto end = std::find_if(whole + 1, family_variables.end(),
                                  [](const FamilyVariable& next) { return !next.item; });
    const bool by_item = index != nullptr && end != whole + 1;

    std::vector<Register> action_sets;
    std::vector<Register> numbers;
    for (auto family_variable = by_item ? whole + 1 : whole;
         family_variable != (by_item ? end : whole + 1); ++family_variable) {
        if (!is_past_the_end_ &&
            (family_variable->values.empty() ||
             std::ranges::any_of(family_variable->values, &Literal::can_change)))
            refuse(span, "this parameter cannot be left open");
        action_sets.push_back(out_.tuple(family_variable->values));
        numbers.push_back(out_.integer(family_variable - family_variables.begin()));
    }
    const Register position = by_item ? value(*index) : out_.integer(0);
    const auto at_position = [&](const std::vector<Register>& all) {
        return out_.apply("#index", span, {out_.apply("#tuple", span, all), position});
    };
    stop(Mover::setting, span);
    const Register pick =
        ask(Mover::setting,
            {at_position(action_sets), at_position(numbers), out_.none(), out_.none()}, span);
    return index == nullptr || by_item ? pick : out_.apply("#index", span, {pick, value(*index)});
}

void Lowering::check_open_parameters(const Ir& ir) const {
    for (const FamilyVariable& variable : options_.family_variables) {
        const Register open = globals_.names.at(variable.parameter).where;
        for (const Operation& operation : ir.code)
            if ((operation.to == open && operation.opcode != Opcode::clear) ||
                std::ranges::count(operation.arguments, open) > 0)
                refuse(operation.span, "this parameter cannot be left open");
    }
}

void Lowering::record_probes() {
    for (const Stmt& stmt : file_) {
        if (declaration(stmt)) continue;
        if (has(stmt.extent, effect::plays | effect::reveals)) break;
        statement(stmt, false);
    }
    for (const Probe& probe : options_.probes) {
        const Expr& expr = symbols_.expression(probe.origin, probe.expression);
        if (plays(expr) || assigns(expr)) refuse(expr.span, "this must be a constant");
        const Register result =
            probe.as_list ? apply("list", expr.span, {consumed(expr)}) : value(expr);
        const bool is_shuffled = this->probe(result, expr.span, "probed").is_face_down;
        out_.emit(Opcode::record, expr.span,
                  {out_.string(""),
                   is_shuffled ? out_.apply("_in_any_order", expr.span, {result, out_.unset()})
                               : result});
    }
}

void Lowering::play_call() {
    const Expr& expr = symbols_.expression(OPTION("call"), options_.call);
    const Span span = expr.span;
    const Register result = out_.copy(value(expr), span);
    const Facts facts = probe(result, span, "result", 0, true);
    const auto paid = [&] {
        out_.ir.calls_pay = true;
        pay(out_.apply("#amount", span, {result}), out_.integer(0), span);
        return out_.none();
    };
    const auto recorded = [&] {
        out_.ir.has_records = out_.ir.has_other_results = true;
        out_.emit(Opcode::record, span,
                  {out_.string("result"), prepared(result, Inspection::compared, false, span, 0)});
        return out_.none();
    };
    // A function that pays for itself, and gives nothing back, has no result.
    const bool gives_other = facts.may_be_collection || !facts.tags.empty() ||
                             (facts.may_be_none && (facts.may_be_number || !out_.ir.calls_pay));
    out_.ir.gives_nothing =
        gives_other && !facts.may_be_number && !facts.may_be_collection && facts.tags.empty();
    if (gives_other) recorded();
    if (facts.may_be_number && !gives_other) paid();
    if (facts.may_be_number && gives_other) {
        const Register plain = by_class(
            result, facts, span,
            [&](Tag) { return Case{{}, [&](Register) { return out_.none(); }}; },
            [](Register rest) { return rest; });
        choose_between(out_.apply("#is_of_type", span, {plain, out_.integer(0b111)}), span, paid,
                       [&] { return out_.none(); });
    }
}

}  // namespace oddsmith
