// Lowers loops. A position in a built-in collection is an integer, and `range`, `zip`, `enumerate`
// and generator expressions are fused into the loop. As in Python, a loop sees changes made while
// it runs.
#include <algorithm>

#include "rules/lower/lowering.hpp"

namespace oddsmith {
namespace {

// The step of a range, if it is written as a whole number; otherwise 0.
std::int64_t written_step(const Expr& range) {
    if (range.children.size() < 3) return 1;
    const bool is_negative = range[2].kind == ExprKind::unary && range[2].text == "-";
    const Expr& size = is_negative ? range[2][0] : range[2];
    if (size.kind != ExprKind::number || !is_whole(size.number) ||
        !size.number.get_num().fits_sint_p())
        return 0;
    return size.number.get_num().get_si() * (is_negative ? -1 : 1);
}

}  // namespace

// Falls through when the collection runs out.
void Lowering::iterate(Iteration iteration, Span span) {
    const Nested nested(*this, span);
    const Expr collection = simplified(*iteration.collection);
    iteration.collection = &collection;
    iteration.target_is_steady = iteration.target_is_steady && !is_shared(iteration.target->text);
    if (counted_loop(iteration, span) || loop_over_generator(iteration, span)) return;
    const Cursor cursor = open_cursor(collection, iteration.order);
    context_.may_repeat = context_.may_repeat || cursor.may_be_endless();
    if (iteration.opened) iteration.opened();
    if (cursor.way <= Cursor::Way::round && iteration.target->kind == ExprKind::name &&
        iteration.target_is_steady && cursor.facts.tags.empty() &&
        !is_shared(iteration.target->text))
        out_.ir.loop_positions[cursor.position] = {cursor.collection,
                                                   find_variable(iteration.target->text)};
    const Label top = out_.label();
    const Label next = out_.label();
    const Label done = out_.label();
    out_.bind(top);
    assign_item(*iteration.target, advance(cursor, done, iteration.collection->span));
    iteration.body(next);
    out_.bind(next);
    out_.jump(top, span);
    out_.bind(done);
}

// Fuses a loop with the generator expression that it goes through, so items are made lazily.
// Returns false for any other collection.
bool Lowering::loop_over_generator(const Iteration& iteration, Span span) {
    const Expr& source = *iteration.collection;
    if (!is_comprehension(source, "generator")) return false;
    const Scope* inside = nullptr;
    const Action opened = [&] {
        const Nested nested(*this, span);
        if (iteration.opened) iteration.opened();
        inside = context_.scope;
    };
    feed(source, false, iteration.order, opened, [&](Register item) {
        const Label next = out_.label();
        context_.scope = inside;
        assign(*iteration.target, out_.copy(item, span));
        iteration.body(next);
        out_.bind(next);
    });
    return true;
}

// Lowers a loop over range() or count() as a counted loop, whose variable is its only state.
// Returns false if it cannot.
bool Lowering::counted_loop(const Iteration& iteration, Span span) {
    const Expr& whole = *iteration.collection;
    const bool is_reversed = is_call_of(whole, "reversed") && whole.children.size() == 1;
    const Expr range = is_reversed ? simplified(whole[0]) : whole;
    const bool has_end =
        is_call_of(range, "range") && !range.children.empty() && range.children.size() <= 3;
    const bool is_count = is_call_of(whole, "count") && whole.children.size() <= 1;
    if (iteration.target->kind != ExprKind::name || !iteration.target_is_steady ||
        !(has_end || is_count) || !has_plain_arguments(range) || written_step(range) == 0 ||
        (is_reversed && written_step(range) != 1))
        return false;
    const std::int64_t step = is_reversed ? -1 : written_step(range);
    std::vector<Register> ends = values(range.children);
    for (std::size_t i = 0; i < ends.size(); ++i)
        ends[i] = apply("#whole", range[i].span, {ends[i]});
    if (ends.size() == (has_end ? 1 : 0)) ends.insert(ends.begin(), out_.integer(0));
    if (is_reversed)
        ends = {out_.apply("-", span, {ends[1], out_.integer(1)}),
                out_.apply("-", span, {ends[0], out_.integer(1)})};
    if (iteration.opened) iteration.opened();

    context_.may_repeat = context_.may_repeat || !has_end;
    // A comprehension's variable is declared only now, and may turn out to be in a cell.
    const Register counter = is_shared(iteration.target->text)
                                 ? out_.variable("(position)")
                                 : find_variable(iteration.target->text);
    if (counter == nothing) store(*iteration.target, ends[0]);
    const Label top = out_.label();
    const Label next = out_.label();
    const Label done = out_.label();
    const auto move_on = [&](Register to) {
        if (has_end)
            out_.branch(out_.apply("<", span,
                                   step > 0 ? std::vector{to, ends[1]} : std::vector{ends[1], to}),
                        false, done, span);
        if (is_shared(iteration.target->text)) out_.move(counter, to, span);
        store(*iteration.target, to);
    };
    move_on(ends[0]);
    out_.bind(top);
    iteration.body(next);
    out_.bind(next);
    move_on(out_.apply("+", span, {counter, out_.integer(step)}));
    out_.jump(top, span);
    out_.bind(done);
    return true;
}

void Lowering::for_each(const Expr& collection, Order order, const Action& opened,
                        const std::function<void(Register)>& body) {
    const Nested nested(*this, collection.span);
    const Cursor cursor = open_cursor(collection, order);
    context_.may_repeat = context_.may_repeat || cursor.may_be_endless();
    opened();
    const Label top = out_.label();
    const Label done = out_.label();
    out_.bind(top);
    body(whole(advance(cursor, done, collection.span), collection.span));
    out_.jump(top, collection.span);
    out_.bind(done);
}

void Lowering::for_each_position(Register count, Span span,
                                 const std::function<void(Register)>& body) {
    const Register position = out_.variable("(position)");
    const Label top = out_.label();
    const Label done = out_.label();
    out_.move(position, out_.integer(0), span);
    out_.bind(top);
    out_.branch(out_.apply("<", span, {position, count}), false, done, span);
    body(position);
    out_.move_temporary(position, out_.apply("+", span, {position, out_.integer(1)}), span);
    out_.jump(top, span);
    out_.bind(done);
}

Register Lowering::position_from(Register first, Span span) {
    const Span blamed = context_.blame.value_or(span);
    const std::string_view text = blamed.source == nullptr ? "a loop" : blamed.text();
    const Register position =
        out_.variable("(position in " + std::string(text.substr(0, text.find('\n'))) + ")");
    out_.move(position, first, span);
    return position;
}

Lowering::Cursor Lowering::open_cursor(const Expr& given, Order order) {
    const Nested nested(*this, given.span);
    const Span span = given.span;
    const Expr collection = simplified(given);
    if (std::optional<Cursor> fused = open_fused_cursor(collection)) return std::move(*fused);
    const bool is_view =
        collection.kind == ExprKind::method && collection.children.size() == 1 &&
        !resolve(collection) &&
        (collection.text == "keys" || collection.text == "values" || collection.text == "items");
    if (is_view) {
        const Register owner = value(collection[0]);
        const Facts facts = probe(owner, span, "viewed");
        if (std::ranges::any_of(facts.tags, [&](Tag tag) {
                return !has_base(tag) || special(tag, collection.text) != nullptr;
            })) {
            const Expr call = make_expr(span, ExprKind::call, collection.text);
            return cursor_over(access(owner, {collection.text, span, &call}), order, span);
        }
        const Register source = apply("#dict_to_loop_over", span, {owner});
        const Cursor::Way way = collection.text == "keys"     ? Cursor::Way::items
                                : collection.text == "values" ? Cursor::Way::values
                                                              : Cursor::Way::pairs;
        return {way, source, position_from(out_.apply("#first_position", span, {source}), span)};
    }
    // Python, too, takes all the items of what product() and its like are given at once.
    const Primitive* primitive = is_lazy(collection) ? find_primitive(collection.text) : nullptr;
    if (primitive != nullptr && primitive->is(trait::listed))
        return cursor_over(consumed(given), order, span);
    if (order.takes_sets && (is_call_of(collection, "list") || is_call_of(collection, "tuple")))
        return cursor_over(in_any_order(given, order), order, span);
    return cursor_over(value(given), order, span);
}

std::optional<Lowering::Cursor> Lowering::open_fused_cursor(const Expr& call) {
    if (call.kind != ExprKind::call || !call.is_qualified) return std::nullopt;
    const Span span = call.span;
    const auto numbers_from = [&](const Expr* start) {
        return Cursor{
            .way = Cursor::Way::numbers,
            .position = position_from(
                start != nullptr ? apply("#whole", start->span, {value(*start)}) : out_.integer(0),
                span)};
    };
    const bool has_one = call.children.size() == 1 && has_plain_arguments(call);
    if (call.text == "count" && (has_one || call.children.empty()))
        return numbers_from(has_one ? &call[0] : nullptr);
    // What is written out cannot change during the loop.
    if (call.text == "cycle" && has_one &&
        (call[0].kind == ExprKind::string || call[0].kind == ExprKind::list ||
         call[0].kind == ExprKind::tuple || is_builtin_call(call[0], "range"))) {
        const Register items = apply("tuple", span, {value(call[0])});
        return Cursor{Cursor::Way::round, items, position_from(out_.integer(0), span)};
    }
    if (call.text == "zip" && has_plain_arguments(call) && !call.children.empty()) {
        Cursor cursor{.way = Cursor::Way::zip};
        for (const Expr& part : call.children) cursor.parts.push_back(open_cursor(part, Order()));
        return cursor;
    }
    if (const Signature signature("enumerate", "iterable start?");
        call.text == "enumerate" && !signature.misfit(call)) {
        const std::vector<const Expr*> given = signature.expressions(call);
        Cursor items = open_cursor(*given[0], Order());
        return Cursor{.way = Cursor::Way::zip, .parts = {numbers_from(given[1]), std::move(items)}};
    }
    if (call.text != "reversed" || !has_one) return std::nullopt;
    const Register source = value(call[0]);
    if (!probe(source, span, "reversed").tags.empty())
        return cursor_over(call_library("builtins", "reversed", span, {source}), Order(), span);
    const Register items = out_.apply("#iterable", span, {source});
    const Register end = out_.apply(
        "+", span,
        {out_.apply("#first_position", span, {items}), out_.apply("len", span, {items})});
    return Cursor{Cursor::Way::backwards,
                  items,
                  position_from(out_.apply("-", span, {end, out_.integer(1)}), span),
                  {},
                  probe(items, span, "looped")};
}

Lowering::Cursor Lowering::cursor_over(Register source, Order order, Span span) {
    source = opened(source, span);
    const Facts facts = probe(source, span, "opened");
    const Register collection = by_class(
        source, facts, span,
        [&](Tag tag) {
            return is_iterator(tag) ? std::optional(Case{{}, [](Register each) { return each; }})
                                    : std::nullopt;
        },
        [&](Register rest) {
            if (facts.is_face_down && order.fold) rest = unordered(rest, order, span);
            return out_.apply(order.takes_sets ? "#members" : "#iterable", span, {rest});
        });
    Cursor cursor{
        .collection = out_.is_variable(collection) ? out_.copy(collection, span) : collection,
        .facts = probe(collection, span, "looped")};
    cursor.position = position_from(cursor.facts.tags.empty() || cursor.facts.may_be_collection
                                        ? out_.apply("#first_position", span, {collection})
                                        : out_.integer(0),
                                    span);
    return cursor;
}

Lowering::Item Lowering::advance(const Cursor& cursor, Label done, Span span) {
    Item item;
    if (cursor.way == Cursor::Way::zip) {
        for (const Cursor& part : cursor.parts) item.parts.push_back(advance(part, done, span));
        return item;
    }
    if (cursor.facts.tags.empty()) return next_of_collection(cursor, done, span);
    item.value = resume(cursor.collection, cursor.facts, span, out_.none(),
                        [&](Register) { return next_of_collection(cursor, done, span).value; });
    out_.branch(out_.apply("#is", span, {item.value, out_.unset()}), true, done, span);
    return item;
}

Lowering::Item Lowering::next_of_collection(const Cursor& cursor, Label done, Span span) {
    const std::vector<Register> at{cursor.collection, cursor.position};
    if (cursor.way == Cursor::Way::round) {
        const Label within = out_.label();
        out_.branch(out_.apply("#has_item", span, at), true, within, span);
        out_.move(cursor.position, out_.integer(0), span);
        out_.bind(within);
    }
    Item item;
    if (cursor.way == Cursor::Way::numbers) {
        item.value = out_.copy(cursor.position, span);
    } else {
        out_.branch(out_.apply("#has_item", span, at), false, done, span);
        item.value =
            out_.apply(cursor.way == Cursor::Way::values ? "#value_at" : "#item_at", span, at);
    }
    if (cursor.way == Cursor::Way::pairs)
        item = {nothing, {item, {out_.apply("#value_at", span, at), {}}}};
    if (cursor.facts.is_face_down) out_.apply("#forget", span, at);
    out_.move_temporary(
        cursor.position,
        out_.apply("+", span,
                   {cursor.position, out_.integer(cursor.way == Cursor::Way::backwards ? -1 : 1)}),
        span);
    if (cursor.facts.is_face_down) item.value = turned_up(item.value, span);
    return item;
}

Register Lowering::whole(const Item& item, Span span) {
    if (item.value != nothing) return item.value;
    std::vector<Register> parts;
    parts.reserve(item.parts.size());
    for (const Item& part : item.parts) parts.push_back(whole(part, span));
    return out_.apply("#tuple", span, parts);
}

void Lowering::assign_item(const Expr& target, const Item& item) {
    const bool matches = item.value == nothing &&
                         (target.kind == ExprKind::tuple || target.kind == ExprKind::list) &&
                         target.children.size() == item.parts.size() && has_plain_arguments(target);
    if (!matches) {
        assign(target, whole(item, target.span));
        return;
    }
    for (std::size_t i = 0; i < item.parts.size(); ++i) assign_item(target[i], item.parts[i]);
}

}  // namespace oddsmith
