#include "rules/lower/weights.hpp"

namespace oddsmith {

Expr with_weights_added(const Expr& outcomes) {
    Expr made = outcomes;
    if (outcomes.kind == ExprKind::keyword && outcomes.text == "outcomes")
        made.children[0] = with_weights_added(outcomes[0]);
    for (std::size_t i = 1; outcomes.kind == ExprKind::conditional && i <= 2; ++i)
        made.children[i] = with_weights_added(outcomes[i]);
    if (is_comprehension(outcomes, "dict")) {
        made.text = "list";
    } else if (outcomes.kind == ExprKind::dict) {
        made = make_expr(outcomes.span, ExprKind::list, "");
        for (std::size_t i = 0; i < outcomes.children.size(); i += 2) {
            const Expr& key = outcomes[i];
            made.children.push_back(
                is_starred(key)
                    ? make_expr(key.span, ExprKind::starred, "",
                                {make_expr(key.span, ExprKind::method, "items", {key[0]})})
                    : make_expr(key.span, ExprKind::tuple, "", {key, outcomes[i + 1]}));
        }
    } else {
        return made;
    }
    return make_builtin_call(outcomes.span, "#added_weights", {std::move(made)});
}

}  // namespace oddsmith
