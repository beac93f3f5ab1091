// Lowers calls of built-in functions and methods.
//
// A primitive takes the common arguments. Where a call does not fit it, a function of the same name
// in the library's `_functions` or `_methods` takes over.
#include <fmt/format.h>

#include <algorithm>

#include "rules/lower/lowering.hpp"
#include "support/text.hpp"

namespace oddsmith {

Register Lowering::call_native(const std::string& name, const Expr& given) {
    Expr call = given;
    call.text = name;
    const Primitive* primitive = find_primitive(name);
    const char* parameters = game_call_parameters(name);
    if (parameters == nullptr) parameters = intrinsic_parameters(name);
    if (parameters == nullptr && primitive == nullptr) return call_unbound(name, call);
    if (name == "print") return print(call);
    if (name == "_ignore") return ignore(call);
    const Signature signature(name.starts_with('_') ? name.substr(1) : name,
                              parameters != nullptr ? parameters : primitive->parameters);
    const bool takes_all = !signature.parameters.empty() && signature.parameters[0].takes_many &&
                           game_call_parameters(name) == nullptr;
    if (has_spread(call) && (!takes_all || call.children.back().kind == ExprKind::double_starred)) {
        if (const Binding general = symbols_.library("_functions", "_" + name))
            return call_binding(general, call);
        return spread_over(signature, call,
                           [&](const Expr& plain) { return call_native(name, plain); });
    }
    if (const std::optional<InputError> error =
            has_spread(call) ? std::nullopt : signature.misfit(call)) {
        if (const Binding general = symbols_.library("_functions", "_" + name))
            return call_binding(general, call);
        return call.is_qualified ? fail(*error, call.span, Raises::type_error)
                                 : refuse_or_fail(*error, call.span, Raises::type_error);
    }
    if (game_call_parameters(name) != nullptr) return game_call(call);
    if (const std::optional<Register> result = part_of_throw(call)) return *result;
    if (const std::optional<Register> result = reduction(call)) return *result;
    if (parameters != nullptr) return intrinsic(call);
    const Register result = builtin(*primitive, call);
    return primitive->is(trait::listed) ? iterator_over(result, call.span) : result;
}

// As in `list.copy(x)`.
Register Lowering::call_unbound(const std::string& name, const Expr& call) {
    const std::size_t dot = name.find('.');
    if (name == "object" && call.children.empty())
        return call_library("_bases", "_object", call.span, {});
    if (name == "object.__init__") return out_.none();
    if (const Binding general =
            dot == std::string::npos
                ? Binding()
                : symbols_.library("_functions",
                                   "_" + name.substr(0, dot) + "_" + name.substr(dot + 1)))
        return call_binding(general, call);
    if (dot == std::string::npos || call.children.empty() ||
        !has_plain_arguments(make_expr(call.span, ExprKind::call, "", {call[0]})))
        return fail(
            call.span, Raises::nothing, fmt::format("{}() cannot be used in this way here", name),
            name == "namedtuple"
                ? R"(write Card = namedtuple("Card", "rank suit"), with the fields spelt out)"
            : name == "super" ? "use it inside a method, as in super().__init__()"
                              : "it belongs in a class statement, or above one");
    Expr rest = call;
    rest.text = name.substr(dot + 1);
    rest.children.erase(rest.children.begin());
    const Register receiver = value(call[0]);
    return builtin_method(unwrapped(receiver, probe(receiver, call.span, "unbound"), call.span),
                          rest, false);
}

// Lowers the call once for each number of arguments that the spread may give.
Register Lowering::spread_over(const Signature& signature, const Expr& call,
                               const std::function<Register(const Expr&)>& plain) {
    const Span span = call.span;
    Expr positional = make_expr(span, ExprKind::list, "");
    Expr named = make_expr(span, ExprKind::call, call.text);
    named.is_qualified = true;
    for (const Expr& given : holding_arguments(call).children) {
        if (given.kind == ExprKind::double_starred)
            choose_between(
                truth(value(given[0]), given.span), span,
                [&] {
                    return fail(given.span, Raises::nothing,
                                "** cannot give arguments to a built-in here",
                                "name each argument");
                },
                [&] { return out_.none(); });
        if (given.kind != ExprKind::double_starred)
            (given.kind == ExprKind::keyword ? named : positional).children.push_back(given);
    }
    const Register items = display(positional);
    const Register count = out_.apply("len", span, {items});
    const bool takes_many = std::ranges::any_of(signature.parameters, [](const auto& each) {
        return each.takes_many && !each.name.empty();
    });
    if (takes_many)
        return plain(
            with_first(make_expr(span, ExprKind::starred, "", {held(items, span)}), named));
    const std::function<Register(std::int64_t)> from = [&](std::int64_t size) {
        if (size > std::ssize(signature.parameters))
            return fail(span, Raises::type_error,
                        fmt::format("{}() cannot take this many arguments", signature.name));
        return choose_between(
            out_.apply("==", span, {count, out_.integer(size)}), span,
            [&] {
                Expr sized = named;
                for (std::int64_t i = 0; i < size; ++i)
                    sized.children.insert(
                        sized.children.begin() + i,
                        held(apply("#index", span, {items, out_.integer(i)}), span));
                return plain(sized);
            },
            [&] { return from(size + 1); });
    };
    return from(0);
}

Register Lowering::builtin(const Primitive& primitive, const Expr& call) {
    const Signature signature(call.text, primitive.parameters);
    if (!has_starred(call))
        return apply(primitive.name, call.span,
                     arguments(signature, call, primitive.is(trait::consumes)));
    Expr positional = make_expr(call.span, ExprKind::list, "");
    Expr named = make_expr(call.span, ExprKind::call, call.text);
    for (const Expr& given : call.children)
        (given.kind == ExprKind::keyword ? named : positional).children.push_back(given);
    Register items = display(positional);
    const Facts facts = probe(items, call.span, "spread");
    if (!facts.is_plain() && primitive.is(trait::consumes))
        items = call_library("_functions", "_each_listed", call.span, {items});
    const Register rest = out_.apply("#list", call.span, arguments(signature, named, false));
    const Register result = out_.apply(
        primitive.name, call.span,
        {out_.apply("+", call.span,
                    {prepared(items, Inspection::compared, false, call.span, 0), rest})});
    out_.last().spread = true;
    return result;
}

// The call has only the method's own arguments.
Register Lowering::builtin_method(Register receiver, const Expr& given, bool is_consumed) {
    const Span span = given.span;
    const std::string& name = given.text;
    const Expr call = with_first(held(receiver, span), given);
    const Primitive* primitive = find_primitive("." + name);
    std::optional<InputError> error;
    if (primitive != nullptr && name == "sort" &&
        !Signature(name, "self * key? reverse?").misfit(call)) {
        const std::vector<const Expr*> parts =
            Signature(name, "self * key? reverse?").expressions(call);
        const std::optional<Expr> key =
            parts[2] != nullptr ? std::optional(evaluated_once(*parts[2])) : std::nullopt;
        sort_by_key(out_.copy(receiver, span), key ? &*key : nullptr,
                    parts[3] != nullptr ? out_.copy(value(*parts[3]), span) : out_.unset(), span);
        return out_.none();
    }
    if (primitive != nullptr && !primitive->is(trait::attribute)) {
        const Signature signature(name, primitive->parameters);
        error = signature.misfit(call);
        if (!error && primitive->is(trait::changes) && primitive->is(trait::consumes)) {
            const Register target = out_.copy(receiver, span);
            add_items(argument_value(call[1]),
                      [&](Register items) { apply(primitive->name, span, {target, items}); });
            return out_.none();
        }
        if (!error && name == "append" && has_plain_arguments(call)) {
            append(receiver, call[1], [&] { return builtin(*primitive, call); });
            return out_.none();
        }
        if (!error && (is_consumed || !primitive->is(trait::lazy)))
            return builtin(*primitive, call);
    }
    if (const Binding general = name.starts_with('_') && !name.starts_with("__")
                                    ? Binding()
                                    : symbols_.library("_methods", name)) {
        Expr lenient = call;
        lenient.is_qualified = true;
        return call_binding(general, lenient);
    }
    if (error && has_spread(call))
        return spread_over(Signature(name, primitive->parameters), given, [&](const Expr& plain) {
            return builtin_method(receiver, plain, is_consumed);
        });
    if (!error) {
        const std::size_t dot = span.source == nullptr ? 0 : span.text().rfind("." + name);
        const Span where{
            span.source,
            span.begin + static_cast<std::uint32_t>(dot == std::string::npos ? 0 : dot), span.end};
        error = InputError(fmt::format("there is no method '{}'", name),
                           did_you_mean(name, method_names()),
                           span.source == nullptr ? std::nullopt : std::optional(where.location()));
    }
    if (!context_.blame && !given.is_qualified)
        feedback_.round.doubts.push_back({receiver, *error});
    return primitive != nullptr ? fail(*error, span, Raises::type_error)
                                : missing_attribute(receiver, {name, span});
}

// Evaluates arguments as they are written, and lists them as the parameters are.
std::vector<Register> Lowering::arguments(const Signature& signature, const Expr& call,
                                          bool are_consumed) {
    const std::vector<std::size_t> slots = signature.match(call);
    const std::vector<Register> given = values(call.children, are_consumed);
    std::vector<Register> listed;
    for (std::size_t slot = 0; slot < signature.parameters.size(); ++slot) {
        const std::size_t before = listed.size();
        for (std::size_t i = 0; i < slots.size(); ++i)
            if (slots[i] == slot) listed.push_back(given[i]);
        if (listed.size() == before && !signature.parameters[slot].takes_many)
            listed.push_back(out_.unset());
    }
    return listed;
}

// The same for a game call, with each argument made ready at its own place.
std::vector<Register> Lowering::prepared_arguments(const Signature& signature, const Expr& call,
                                                   bool are_consumed) {
    const std::vector<std::size_t> slots = signature.match(call);
    std::size_t next = 0;
    Expr ready = call;
    for (Expr& given : ready.children) {
        Expr& inner = given.kind == ExprKind::keyword ? given.children[0] : given;
        const Inspection inspection = signature.parameters[slots[next++]].inspection;
        const bool is_unordered =
            inspection == Inspection::items && (call.text == "chance" || call.text == "_choice");
        Register result = is_unordered   ? in_any_order(inner, Order::of(Fold::picks))
                          : are_consumed ? consumed(inner)
                                         : value(inner);
        result = steady(result, inner, std::span(call.children).subspan(next));
        inner = held(prepared(result, inspection, are_consumed, inner.span, slots[next - 1]),
                     inner.span);
    }
    return arguments(signature, ready, false);
}

Register Lowering::intrinsic(const Expr& call) {
    const std::string& name = call.text;
    const Span span = call.span;
    const Signature signature(name, intrinsic_parameters(name));
    if (name.ends_with("attr") || name.ends_with("attr__")) return reflect(call);
    if (name == "isinstance" || name == "issubclass") {
        const std::vector<const Expr*> given = signature.expressions(call);
        return is_instance(out_.copy(value(*given[0]), span), *given[1], name == "issubclass");
    }
    const std::vector<Register> given = arguments(signature, call, false);
    if (name.starts_with('_')) return library_intrinsic(call, given);
    if (name == "type") return type_of(given[0], span);
    if (name == "callable") return is_callable(given[0], span);
    if (name == "bool") return out_.apply("bool", span, {truth(given[0], span)});
    if (name == "str" || name == "repr")
        return text_of(given[0], name == "repr", span,
                       [&](Register rest) { return apply(name, span, {rest}); });
    if (name == "iter")
        return given[1] == out_.unset() ? iterator_over(given[0], span)
                                        : call_library("_iterators", "until", span, given);
    if (name == "staticmethod") return given[0];
    return fail(span, Raises::type_error, name + " is not a function, so it cannot be called");
}

Register Lowering::library_intrinsic(const Expr& call, const std::vector<Register>& given) {
    const std::string& name = call.text;
    const Span span = call.span;
    if (name == "_opened") return opened(given[0], span);
    if (name == "_automatic") return out_.dead();
    if (name == "_base") return unwrapped(given[0], probe(given[0], span, "base"), span);
    if (name == "_resolution") return out_.integer(options_.resolution);
    if (name == "_has_open_ends") return out_.boolean(options_.has_open_ends);
    if (name == "_between") return grid("#between", given, span);
    const bool may_wait =
        !feedback_.has_choices || std::ranges::any_of(used_at_once_, [&](Span used) {
            return context_.blame && used.contains(*context_.blame) &&
                   context_.blame->contains(used);
        });
    if (name == "_may_wait") return out_.boolean(may_wait);
    // A branch that is never taken is still typed, so the class must not appear in one.
    if (name == "_put_off")
        return may_wait && options_.resolution == 0
                   ? call_library("_uniform", "put_off", span, given)
                   : out_.integer(0);
    if (name == "_without")  // for types only: the value is taken to be no instance of the class
        return by_class(
            given[0], probe(given[0], span, "without"), span,
            [&](Tag tag) -> std::optional<Case> {
                if (class_of(tag) != resolve(call[1]).instances) return std::nullopt;
                return Case{{}, [&](Register) {
                                return fail(span, Raises::nothing,
                                            "an array here has just one dimension",
                                            "use a list of lists");
                            }};
            },
            [](Register rest) { return rest; });
    if (name == "_never") return not_put_off(given[0], span);
    if (name == "_refuse") {
        raise(out_.apply("#tuple", span, {out_.integer(0), given[0], given[1]}), span);
        return out_.dead();
    }
    const auto never = [&](Register) {
        return fail(span, Raises::nothing, "internal error: the library misused " + name);
    };
    if (name == "_resume")
        return out_.apply(
            "#check_found", span,
            {resume(given[0], probe(given[0], span, "resumed"), span, given[1], never),
             out_.integer(static_cast<int>(Raises::stop_iteration))});
    if (name != "_new") return never(nothing);
    return by_class(
        given[0], probe(given[0], span, "class"), span,
        [&](Tag tag) {
            Class& type = *feedback_.tags[tag].type;
            return Case{{&type, 0}, [&](Register) {
                            return allocate(
                                type, (type.habits & habit::has_base) != 0 ? given[1] : nothing,
                                span);
                        }};
        },
        never);
}

}  // namespace oddsmith
