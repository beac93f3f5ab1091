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

// The result is paid if it may be a number. Should it then be something else, the fault tells the
// question to start again, and have it recorded.
void Lowering::play_call() {
    const Expr& expr = symbols_.expression(OPTION("call"), options_.call);
    const Span span = expr.span;
    const Register result = out_.copy(value(expr), span);
    const Facts facts = probe(result, span, "result", 0, true);
    const bool may_be_number = facts.may_be_number;
    const bool is_none = !may_be_number && !facts.may_be_collection && facts.tags.empty();
    // A function that pays for itself need give nothing back.
    if (is_none && out_.ir.calls_pay) return;
    if (options_.records_result || !may_be_number) {
        out_.ir.has_records = out_.ir.has_other_results = true;
        out_.ir.gives_nothing = is_none;
        out_.emit(Opcode::record, span,
                  {out_.string("result"), prepared(result, Inspection::compared, false, span, 0)});
        return;
    }
    const bool may_skip = std::exchange(out_.ir.calls_pay, true);
    const Label is_number = out_.label();
    const Label after = out_.label();
    if (may_skip) out_.branch(out_.apply("#is", span, {result, out_.none()}), true, after, span);
    if (facts.may_be_none || facts.may_be_collection || !facts.tags.empty()) {
        out_.branch(is_of_type(result, symbols_.builtin("Fraction"), false, span), true, is_number,
                    span);
        const Register message =
            out_.apply("#format", span,
                       {out_.string("this can give "), out_.apply("#type_name", span, {result}),
                        out_.string(", and this question needs a number")});
        raise(
            out_.apply(
                "#tuple", span,
                {out_.integer(static_cast<int>(Raises::other_result)), message,
                 out_.string("compare the result with something, or solve for its distribution")}),
            span);
    }
    out_.bind(is_number);
    pay(out_.apply("#amount", span, {result}), out_.integer(0), span);
    out_.bind(after);
}

}  // namespace oddsmith
