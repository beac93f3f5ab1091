// Lowers generators, as state machines.
//
// A generator is an instance. Its first field is its frame: True before it starts, False while it
// runs and once it has ended, and otherwise the registers that were live at its last `yield`. The
// second says whether another waits on it in `yield from`, and the rest hold its arguments until it
// starts. Its routine takes it and the value sent, and gives the next item, or unset at the end.
//
// Python closes a generator once nothing refers to it. That moment is not known here, so whatever
// could tell is refused.
#include <fmt/format.h>

#include "rules/lower/lowering.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t lent_field = 2;

}  // namespace

Register Lowering::generator_expression(const Expr& expr) {
    if (any_part(expr, [](const Expr& part) { return part.kind == ExprKind::named; }))
        return fail(expr.span, Raises::nothing,
                    ":= cannot stand inside a generator that is kept for later",
                    "write the loop out, or use a list");
    const Register items = out_.copy(opened(value(expr[1][1]), expr[1][1].span), expr.span);
    Tag tag = nothing;
    const Function& function = function_of(expr);
    const Register own = closure(function, expr.span, &tag);
    return invoke(function, {items, own}, expr.span, Tail::no, tag);
}

Tag Lowering::generator_tag(std::uint32_t specialization) {
    const Specialization& own = feedback_.specializations[specialization];
    TagMeaning meaning{.role = Role::generator,
                       .name = own.function->name(),
                       .specialization = specialization,
                       .fields = {"frame", "lent"}};
    for (const Expr& parameter : own.function->definition.exprs)
        meaning.fields.push_back(parameter.text);
    if (own.closure != nothing) meaning.fields.emplace_back("closure");
    return feedback_.tag_for(fmt::format("generator {}", specialization), std::move(meaning));
}

Register Lowering::new_generator(std::uint32_t specialization, const std::vector<Register>& given,
                                 Span span) {
    routine_for(specialization);
    std::vector parts{descriptor(generator_tag(specialization)), out_.boolean(true),
                      out_.boolean(false)};
    parts.insert(parts.end(), given.begin(), given.end());
    return out_.apply("#new", span, parts);
}

void Lowering::generator_body(std::uint32_t specialization, Frame& frame) {
    const Specialization& own = feedback_.specializations[specialization];
    const Span span = own.function->definition.span;
    const Tag tag = out_.ir.routine_sources[out_.routine].generator = generator_tag(specialization);
    descriptor(tag);
    frame.generator = out_.variable("(" + own.function->name() + ")");
    frame.sent = out_.temporary(span);
    out_.ir.routines[out_.routine].parameters = {frame.generator, frame.sent};
    if (symbols_.mentions.delegates && !own.function->module->is_library) {
        const Label is_free = out_.label();
        out_.branch(field(frame.generator, lent_field, span), false, is_free, span);
        fail(span, Raises::nothing,
             "this generator is read while another waits on it in 'yield from', which may have "
             "closed it",
             "write that 'yield from' as a for loop");
        out_.bind(is_free);
    }
    frame.saved = field(frame.generator, 1, span);
    set_field(frame.generator, 1, out_.boolean(false), span);
    const Register first = out_.next_register();
    const Label started = out_.label();
    out_.branch(out_.apply("#is", span, {frame.saved, out_.boolean(true)}), false, started, span);
    std::vector<Register> given;
    for (std::size_t position = lent_field + 1; position <= feedback_.tags[tag].fields.size();
         ++position) {
        out_.move_temporary(given.emplace_back(out_.variable("(argument)")),
                            field(frame.generator, position, span), span);
        set_field(frame.generator, position, out_.dead(), span);
    }
    if (symbols_.mentions.catches && !own.function->module->is_library) {
        // As in Python, a StopIteration cannot leave a generator.
        guard([&] { function_body(own, given); },
              [&](Register caught) {
                  choose_between(
                      is_caught_by(caught, {symbols_.builtin("StopIteration").instances}, span),
                      span,
                      [&] {
                          return fail(span, Raises::runtime_error,
                                      "this generator raised StopIteration");
                      },
                      [&] { return out_.none(); });
                  raise(caught, span, true);
              },
              span);
    } else {
        function_body(own, given);
    }
    out_.bind(started);
    std::vector<Register> registers;
    for (Register each = first; each < out_.next_register(); ++each)
        if (!out_.ir.is_constant(each) && out_.ir.variables[each].routine == out_.routine)
            registers.push_back(each);
    for (const auto& [number, label] : frame.resumptions) {
        out_.ir.saved_frames[number] = {registers};
        out_.emit(Opcode::resume, span, {frame.saved, out_.integer(number)}).target =
            static_cast<Address>(label);
    }
    out_.ir.instance_types[tag].registers = registers;
    out_.emit(Opcode::return_value, span, {out_.unset()});
}

Register Lowering::yield(const Expr& expr) {
    const Span span = expr.span;
    if (context_.frame == nullptr) refuse(span, "this is not inside a function");
    if (context_.cleanup != nullptr)
        return fail(span, Raises::nothing,
                    "a generator cannot yield inside a 'try' that has a 'finally'",
                    "do the cleaning up after the loop that uses it");
    if (context_.catches_all)
        return fail(span, Raises::nothing,
                    "a generator cannot yield inside a 'try' that catches everything",
                    "write 'except Exception:'");
    note(span, effect::binds);
    if (expr.text != "from") return suspend(value(expr[0]), span);
    delegate(expr);
    const bool is_dropped = dropped_ && dropped_->contains(span) && span.contains(*dropped_);
    return is_dropped ? out_.none()
                      : fail(span, Raises::nothing, "'yield from' gives no value here",
                             "yield the result as a last item");
}

void Lowering::delegate(const Expr& expr) {
    const Span span = expr.span;
    const Register source = opened(value(expr[0]), expr[0].span);
    const Facts facts = probe(source, span, "delegated to");
    const auto lend = [&](bool is_lent) {
        const auto case_for = [&](Tag tag) -> std::optional<Case> {
            if (feedback_.tags[tag].role != Role::generator) return std::nullopt;
            return Case{{&feedback_.tags[tag], 0}, [&](Register each) {
                            set_field(each, lent_field, out_.boolean(is_lent), span);
                            return out_.none();
                        }};
        };
        by_class(source, facts, span, case_for, [&](Register) { return out_.none(); });
    };
    for_each(
        held(source, expr[0].span), Order(), [] {},
        [&](Register item) {
            lend(true);
            const Register sent = suspend(item, span);
            lend(false);
            const Label is_plain = out_.label();
            out_.branch(out_.apply("#is", span, {sent, out_.none()}), true, is_plain, span);
            fail(span, Raises::nothing, "send() cannot pass through 'yield from' here",
                 "write the loop out");
            out_.bind(is_plain);
        });
}

// Gives what is sent when the generator is resumed.
Register Lowering::suspend(Register item, Span span) {
    Frame& frame = *context_.frame;
    const auto number = static_cast<std::uint32_t>(out_.ir.saved_frames.size());
    out_.ir.saved_frames.emplace_back();
    const Register saved = out_.temporary(span);
    out_.emit(Opcode::save, span, {out_.integer(number), out_.none()}, saved).number = number;
    set_field(frame.generator, 1, saved, span);
    out_.emit(Opcode::return_value, span, {item});
    out_.bind(frame.resumptions.emplace_back(number, out_.label()).second);
    out_.emit(Opcode::restore, span, {frame.saved}, out_.temporary(span)).number = number;
    return out_.copy(frame.sent, span);
}

}  // namespace oddsmith
