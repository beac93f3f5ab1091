// Lowers the reading of face-down lists; see runtime/piles.hpp. Turning an item up is a chance.
#include "rules/lower/lowering.hpp"

namespace oddsmith {

Register Lowering::turned_up(Register item, Span span, Register audience) {
    note(span, effect::reveals);
    const auto draw = [&] {
        emit_stop(Mover::chance, span);
        const Register seen_by =
            audience_of_chance(audience == nothing ? out_.unset() : audience, span);
        const Register drawn = out_.temporary(span);
        out_.emit(Opcode::ask, span,
                  {out_.apply("#outcomes_of_slot", span, {item}), out_.none(), out_.none(),
                   seen_by == out_.unset() ? out_.none() : seen_by},
                  drawn);
        out_.apply("#turn_up", span, {item, drawn});
        observe(seen_by, drawn, out_.none(), span);
        return options_.pools.empty() ? drawn : out_.apply("#face", span, {item});
    };
    return choose_between(out_.apply("#is_face_down", span, {item}), span, draw,
                          [&] { return out_.apply("#face", span, {item}); });
}

Register Lowering::all_turned_up(Register given, Inspection inspection, Span span) {
    const std::vector read{given, out_.integer(static_cast<int>(inspection))};
    const Label top = out_.label();
    const Label done = out_.label();
    out_.bind(top);
    const Register slot = out_.apply("#first_face_down", span, read);
    out_.branch(out_.apply("#is", span, {slot, out_.none()}), true, done, span);
    turned_up(slot, span);
    out_.jump(top, span);
    out_.bind(done);
    return out_.apply("#settled", span, read);
}

// For a use that keeps only a little of the items, and nothing of their order.
Expr Lowering::as_folded(const Expr& collection) {
    const bool is_call = collection.kind == ExprKind::call || collection.kind == ExprKind::method;
    const Binding callee = is_call ? resolve(collection) : Binding();
    if (!callee.is_builtin() || callee.name != "sample") return collection;
    const Expr given = arguments_of(collection);
    if (given.children.size() != 2 || has_spread(given)) return collection;
    return make_builtin_call(collection.span, "_sample_in_any_order", given.children);
}

// The library's sample(), choices() and random() put off their draws unless a choice could come
// first, which should see them. None can if the result is used at once.
void Lowering::allow_waiting(const Expr& used_at_once) {
    if (!context_.blame &&
        (used_at_once.kind == ExprKind::call || used_at_once.kind == ExprKind::method))
        used_at_once_.push_back(used_at_once.span);
}

}  // namespace oddsmith
