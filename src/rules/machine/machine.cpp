#include "rules/machine/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/meter.hpp"
#include "rules/runtime/printing.hpp"
#include "rules/runtime/reals.hpp"
#include "support/assert.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

std::int64_t raw(Value value) { return static_cast<std::int64_t>(value.bits()); }
Value tagged(std::int64_t bits) { return Value::from_bits(static_cast<std::uint64_t>(bits)); }
bool both_integers(Value a, Value b) { return ((a.bits() | b.bits()) & 1) == 0; }

// Whether no item of a value can change, so that its frozen twin can stand for it in a memo table.
bool is_flat(Value value, Changes mutable_from) {
    return !value.is_object() || value.object().changes < mutable_from ||
           !holds_mutable(value.object(), mutable_from);
}

bool holds_put_off_draw(Value value, int depth = 0) {
    if (!value.is_object() || value.object().kind < Kind::tuple || depth > 4) return false;
    if (value.is(Kind::instance) && plain(descriptor_of(value).name()) == put_off_draw) return true;
    return std::ranges::any_of(value.object().all().subspan(value.is(Kind::instance) ? 1 : 0),
                               [&](Value item) { return holds_put_off_draw(item, depth + 1); });
}

[[noreturn, gnu::noinline]] void refuse_deep_call() {
    throw Fault("calls are nested more than " + with_commas(limits::call_depth) + " deep",
                "look for a recursion that never ends");
}

[[gnu::noinline]] int metered_order(Heap& heap, Value a, Value b) {
    const FuelMeter meter(heap);
    return compare_operands(a, b);
}

[[gnu::noinline]] bool metered_equal(Heap& heap, Value a, Value b) {
    const FuelMeter meter(heap);
    return equal_slowly(a, b);
}

// A fast path for strings, which are mostly constants: interned ones are equal only if identical.
[[gnu::always_inline]] inline bool quickly_equal(Heap& heap, Value a, Value b) {
    if (a == b || both_integers(a, b)) return a == b;
    return !(b.is(Kind::string) && b.object().frozen && a.is(Kind::string) && a.object().frozen) &&
           metered_equal(heap, a, b);
}

bool quickly_contains(Heap& heap, Value collection, Value item) {
    if (!collection.is_array()) {
        const FuelMeter meter(heap);
        return contains(collection, item);
    }
    heap.fuel -= collection.object().size / 8;
    for (const Value held : collection.object().all())
        if (quickly_equal(heap, item, held)) return true;
    return false;
}

}  // namespace

Machine::Machine(const Program& program, FrozenStore& store, ResourceMonitor& monitor, Reals reals)
    : packer(store, heap),
      registers(program.registers),
      pays(static_cast<std::size_t>(program.payoffs())),
      program_(program),
      monitor_(monitor),
      active_calls_(program.routines.size()),
      has_hooks_(std::ranges::count(program.hooks, nothing) < std::ssize(program.hooks)),
      reals_(reals) {
    heap.rounds = store.rounds;
    ODDSMITH_ASSERT(program.details.size() == program.code.size());
    for (const Detail& detail : program.details)
        if (detail.memo != nothing) memos_.emplace_back();
}

// Counts a routine as running, while it lives.
class Machine::Call {
public:
    Call(Machine& machine, std::uint32_t routine)
        : depth_(machine.depth_), active_(machine.active_calls_[routine]) {
        if (depth_ == limits::call_depth) [[unlikely]]
            refuse_deep_call();
        if (--machine.heap.fuel < 0) [[unlikely]]
            machine.refuel();
        ++depth_;
        ++active_;
    }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() {
        --depth_;
        --active_;
    }

private:
    int& depth_;
    int& active_;
};

void Machine::reset() {
    packer.finish();
    heap.clear();
    std::ranges::fill(pays, Value());
    touched = 0;

    stack_.clear();
}

Value Machine::evaluate(Address at) {
    reset();
    heap.fuel = fuel_per_check;
    checks_left_ = limits::jumps_in_constant / fuel_per_check;
    const Active active(has_hooks_ ? this : nullptr);
    try {
        return packer.freeze(compute(program_.details[at]));
    } catch (const Thrown& thrown) {
        throw PlayError(thrown.fault, thrown.where);
    } catch (const Fault& fault) {
        throw PlayError(fault, program_.details[at].span);
    }
}

// Tagged integers are doubled, so sums and comparisons work on the bits as they are. Each
// instruction jumps straight to the next one's code, which a processor predicts far better than one
// shared switch; that takes the label addresses of GCC and Clang.
// NOLINTBEGIN(readability-function-cognitive-complexity, bugprone-macro-parentheses)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
// clang-format off
const Instruction* Machine::execute(const Instruction* at) {
    static const void* const handlers[] = {
        &&move, &&slowly, &&slowly, &&halt, &&jump, &&branch, &&rare, &&rare, &&rare, &&resume,
        &&rare, &&halt, &&halt, &&pay, &&accrue, &&rare, &&rare, &&rare, &&rare, &&know, &&end,
        &&raise, &&rare, &&rare, &&rare,
        &&add, &&subtract, &&multiply, &&floor_divide, &&remainder, &&negate, &&field, &&length,
        &&items, &&first, &&unpack, &&found, &&whole, &&append, &&list, &&tuple, &&index,
        &&less, &&less_equal, &&equal, &&same, &&in, &&is_a, &&has_field, &&has_item};
    static_assert(std::size(handlers) == static_cast<std::size_t>(Opcode::branch_has_item) + 1);

    Value* const r = registers.data();
    const Instruction* const code = program_.code.data();
    std::int64_t bits = 0;

#define A r[at->a]
#define B r[at->b]
#define GO goto *handlers[static_cast<std::size_t>(at->opcode)]
#define GIVE(result) r[at->to] = (result); ++at; GO
#define GIVE_IF(quick, result) if (!(quick)) [[unlikely]] goto slowly; GIVE(result)
#define BRANCH(truth) if ((truth) != at->sense) { ++at; GO; } JUMP
#define JUMP if (--heap.fuel < 0) [[unlikely]] refuel(); at = code + at->to; GO
    for (;;) try {
        GO;
    move:         GIVE(A);
    slowly:       GIVE(apply(at));
    add:          GIVE_IF(both_integers(A, B) && !__builtin_add_overflow(raw(A), raw(B), &bits), tagged(bits));
    subtract:     GIVE_IF(both_integers(A, B) && !__builtin_sub_overflow(raw(A), raw(B), &bits), tagged(bits));
    multiply:     GIVE_IF(both_integers(A, B) && !__builtin_mul_overflow(raw(A), B.as_integer(), &bits), tagged(bits));
    floor_divide: GIVE_IF(both_integers(A, B) && raw(B) > 0, Value::integer(floor_quotient(raw(A), raw(B))));
    remainder:    GIVE_IF(both_integers(A, B) && raw(B) > 0, tagged(floor_remainder(raw(A), raw(B))));
    index:        GIVE_IF(B.is_integer() && A.is_array() && B.bits() / 2 < A.object().size, A.object().items[B.as_integer()]);
    field:        GIVE(A.object().items[B.as_integer()]);
    negate:       GIVE_IF(A.is_integer() && !__builtin_sub_overflow(0, raw(A), &bits), tagged(bits));
    length:       GIVE_IF(A.is_array(), Value::count(A.object().size));
    items:        GIVE_IF(A.is_array(), A);
    first:        GIVE_IF(A.is_array(), Value());
    unpack:       GIVE_IF(A.is_array() && Value::count(A.object().size) == B, A);
    found:        GIVE_IF(!A.is_unset(), A);
    whole:        GIVE_IF(A.is_integer(), A);
    append:       GIVE_IF(A.is(Kind::list) && heap.append_in_place(A.object(), B), Value::none());
    list:         GIVE(gather(Kind::list, detail_of(at)));
    tuple:        GIVE(gather(Kind::tuple, detail_of(at)));
    is_a:         BRANCH(is_a(A, B));
    has_field:    BRANCH(!A.object().items[B.as_integer()].is_unset());
    raise:        at = raise(at); GO;
    jump:         JUMP;
    branch:       BRANCH(is_true(A));
    less:         BRANCH(both_integers(A, B) ? raw(A) < raw(B) : metered_order(heap, A, B) < 0);
    less_equal:   BRANCH(both_integers(A, B) ? raw(A) <= raw(B) : metered_order(heap, A, B) <= 0);
    equal:        BRANCH(quickly_equal(heap, A, B));
    same:         BRANCH(A == B);
    in:           BRANCH(quickly_contains(heap, B, A));
    has_item:     BRANCH(A.is_array() ? B.bits() / 2 < A.object().size : has_item(A, B));
    resume:       BRANCH(A.is_object() && A.object().items[0] == B);
    pay:          pay(A, program_.is_team ? 0 : static_cast<std::size_t>(B.as_integer())); ++at; GO;
    accrue:       if (accrue(at)) return at; ++at; GO;
    know:         GIVE(Value::boolean(know(at)));
    rare:         if (execute_rare(at)) return at; ++at; GO;
    end:          if (program_.total != nothing) pays[0] = A;
    halt:         return at;
    } catch (const Fault& fault) {
        at = unwind({fault, detail_of(at).span}, at);
    } catch (const Thrown& thrown) {
        at = unwind(thrown, at);
    }
#undef A
#undef B
#undef GO
#undef GIVE
#undef GIVE_IF
#undef BRANCH
#undef JUMP
}
// clang-format on
#pragma GCC diagnostic pop
// NOLINTEND(readability-function-cognitive-complexity, bugprone-macro-parentheses)

inline void Machine::pay(Value amount, std::size_t payoff) {
    if (amount == Value() || amount == Value::boolean(false)) return;
    pays[payoff] = pays[payoff] == Value() && !amount.is_atom()
                       ? amount
                       : add_numbers(heap, pays[payoff], amount);
    touched |= std::uint64_t{1} << payoff;
}

inline bool Machine::know(const Instruction* at) {
    KnowledgeLog* const log = KnowledgeLog::current;
    if (log == nullptr) throw Fault("this question is not for a game that uses knows()");
    const Value who = registers[at->b];
    const bool is_player =
        who.is_integer() && who.bits() / 2 < static_cast<unsigned>(program_.players);
    const auto player =
        static_cast<std::uint8_t>(is_player ? who.as_integer() : player_in(who, program_.players));
    const std::size_t count = log->queries.size();
    const bool answer = count < log->answers.size() && log->answers[count];
    log->queries.push_back({packer.freeze(registers[at->a]), address_of(at), player, answer});
    return answer;
}

// Runs one of the rarer instructions. Returns whether the play is rejected.
bool Machine::execute_rare(const Instruction* at) {
    const Value a = registers[at->a];
    const Value b = registers[at->b];
    const std::vector<Register>& arguments = detail_of(at).arguments;
    switch (at->opcode) {
    case Opcode::require: return !is_true(a);
    case Opcode::check:
        if (a.is_unset())
            throw Fault(Raises::name_error,
                        fmt::format("'{}' has no value yet", program_.register_names[at->a]),
                        unset_hint);
        break;
    case Opcode::pick: registers[at->to] = pick(a); break;
    case Opcode::caught: registers[at->to] = caught_.value; break;
    case Opcode::print:
        events.push_back({Value::none(), packer.freeze(a), 0, EventKind::printed});
        break;
    case Opcode::clear: registers[at->to] = Value::unset(); break;
    case Opcode::save: {
        auto* items = heap.allocate<Value>(arguments.size());
        std::ranges::transform(arguments, items, [&](Register saved) { return registers[saved]; });
        registers[at->to] = heap.make(Kind::tuple, Values(items, arguments.size()));
        break;
    }
    case Opcode::restore:
        for (std::size_t i = 1; i < arguments.size(); ++i)
            registers[arguments[i]] = a.object().items[i + 1];
        registers[at->to] = a.object().items[1];
        break;
    case Opcode::show: {
        if (reals_ != Reals::none) break;
        Event event{Value::none(), packer.freeze(a), audience_in(b, program_.players),
                    static_cast<EventKind>(registers[arguments[2]].as_integer())};
        if (event.kind != EventKind::shown) {
            const Values parts = event.value.object().all();
            event = {parts[0], parts[2], event.audience | Audience{1} << parts[1].as_integer(),
                     event.kind, static_cast<int>(parts[1].as_integer())};
        }
        events.push_back(event);
        break;
    }
    case Opcode::limit_audience: audience_in(a, program_.players); break;
    case Opcode::record:
        if (holds_put_off_draw(b)) throw Fault(needs_reals, needs_reals_hint);
        events.push_back({packer.freeze(a), packer.freeze(b), 0, EventKind::recorded});
        break;
    default: throw InternalError("an unknown instruction");
    }
    return false;
}

// Adds to the kept total. Returns whether the game can end, because the total has reached its cap
// and nothing that follows could matter to the objective.
inline bool Machine::accrue(const Instruction* at) {
    if (!program_.is_team && registers[at->b].as_integer() != program_.total_of) return false;
    Value& total = registers[at->to];
    const Value before = total;
    total = total == Value() && registers[at->a].is_integer()
                ? registers[at->a]
                : add_numbers(heap, total, registers[at->a]);
    const Value cap = registers[detail_of(at).arguments[2]];
    const bool capped =
        !cap.is_none() &&
        (both_integers(total, cap) ? raw(total) >= raw(cap) : compare_numbers(total, cap) >= 0);
    if (capped) total = cap;
    if (!quickly_equal(heap, before, total)) touched = 1;
    if (capped && program_.ends_at_cap) pays[0] = total;
    return capped && program_.ends_at_cap;
}

// A list that starts empty is about to be filled, so it is given room.
Value Machine::gather(Kind kind, const Detail& detail) {
    constexpr std::size_t room = 6;
    const std::size_t count = detail.arguments.size();
    heap.changes = detail.changes;
    Object& made = heap.make(kind, kind == Kind::list && count == 0 ? room : count);
    made.size = static_cast<std::uint32_t>(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Value item = made.items[i] = registers[detail.arguments[i]];
        if (kind == Kind::tuple && item.is_object())
            made.changes = std::max(made.changes, item.object().changes);
    }
    return Value::of(&made);
}

Value Machine::apply(const Instruction* at) {
    const Detail& detail = detail_of(at);
    // A comparison of unknowns may come out another way the next time.
    return detail.memo != nothing && reals_ != Reals::unknown && memos_[detail.memo].is_worthwhile()
               ? compute_memoized(detail)
               : compute(detail);
}

Value Machine::compute(const Detail& detail) {
    if (detail.primitive == nullptr) return call(detail);
    const std::size_t count = detail.arguments.size();
    Value* const arguments = stack_.extend(count);
    for (std::size_t i = 0; i < count; ++i) arguments[i] = registers[detail.arguments[i]];
    stack_.truncate(stack_.size() - count);
    heap.changes = detail.changes;
    const FuelMeter meter(heap);
    if (detail.in_place)
        return update_in_place(heap, *detail.primitive, arguments[0], arguments[1]);
    return detail.primitive->apply(
        heap, detail.spread ? arguments[0].object().all() : Values(arguments, count));
}

Value Machine::compute_memoized(const Detail& detail) {
    Memo::Key key;
    for (const Register input : detail.inputs) {
        const Value given = registers[input];
        // Interning the arguments would cost more than a primitive does, and the histories of a
        // match are long and never repeat.
        const bool is_fresh = given.is_object() && given.object().twin == 0;
        if (is_fresh && (detail.primitive != nullptr || program_.plays_match ||
                         reals_ != Reals::none || !is_flat(given, detail.mutable_from)))
            return compute(detail);
        key.add(given, packer);
    }
    Memo& memo = memos_[detail.memo];
    Value result = memo.find(key);
    if (result.is_unset()) {
        result = compute(detail);
        const bool is_shared =
            result.is_object() && result.object().changes >= detail.mutable_from &&
            std::ranges::any_of(detail.inputs,
                                [&](Register input) { return registers[input] == result; });
        if (is_shared || !is_flat(result, detail.mutable_from)) return result;
        result = packer.twin(result);
        memo.add(key, result);
    }
    if (detail.changes < detail.mutable_from || !result.is_object() ||
        result.object().kind < Kind::list)
        return result;
    const Changes changes = result.is(Kind::instance)
                                ? program_.instance_changes[descriptor_of(result).tag()]
                                : detail.changes;
    return changes < detail.mutable_from ? result
                                         : Value::of(&heap.borrow(result.object(), changes));
}

Value Machine::call(const Detail& detail) {
    if (active_calls_[detail.number] == 0 && !detail.is_optional) return call_first(detail);
    const std::size_t base = stack_.size();
    for (const Register given : detail.arguments) stack_.push_back(registers[given]);
    const std::size_t event_count = events.size();
    Value result = Value::dead();
    try {
        result = program_.routines[detail.number].is_enumerated ? enumerate(detail.number)
                                                                : run_routine(detail.number, base);
    } catch (const Thrown&) {
        if (!detail.is_optional) throw;
    }
    if (detail.is_rehearsal) events.resize(event_count);
    return result;
}

// The usual call, of a routine that is not already running, has nothing to save.
inline Value Machine::call_first(const Detail& detail) {
    const Routine& routine = program_.routines[detail.number];
    for (std::size_t i = 0; i < routine.parameters.size(); ++i)
        registers[routine.parameters[i]] = registers[detail.arguments[i]];
    const Call running(*this, detail.number);
    return registers[execute(&program_.code[routine.entry])->a];
}

// Takes its arguments off the stack.
Value Machine::run_routine(std::uint32_t number, std::size_t first_argument) {
    const Routine& routine = program_.routines[number];
    const bool is_recursive = active_calls_[number] > 0;
    const Call running(*this, number);
    const std::size_t saved = stack_.size();
    if (is_recursive)
        for (const Register own : routine.own) stack_.push_back(registers[own]);
    const std::size_t top = stack_.size();
    for (std::size_t i = 0; i < routine.parameters.size(); ++i)
        registers[routine.parameters[i]] = stack_[first_argument + i];
    const auto leave = [&] {
        for (std::size_t i = saved; i < top; ++i) registers[routine.own[i - saved]] = stack_[i];
        stack_.truncate(first_argument);
    };
    try {
        const Value result = registers[execute(&program_.code[routine.entry])->a];
        leave();
        return result;
    } catch (const Thrown&) {
        leave();
        throw;
    }
}

const Instruction* Machine::execute_with_hooks(const Instruction* at) {
    const Active active(this);
    return execute(at);
}

Value Machine::run_hook(Hook hook, Value a, Value b) {
    const std::uint32_t routine = program_.hooks[static_cast<std::size_t>(hook)];
    if (routine == nothing) return Value::none();
    // The primitive's own arguments lie just past the end of the stack.
    FlatVector<Value> outer = std::exchange(stack_, {});
    const Changes changes = heap.changes;
    stack_.push_back(a);
    stack_.push_back(b);
    const auto leave = [&] {
        stack_ = std::move(outer);
        heap.changes = changes;
    };
    try {
        const Value result = run_routine(routine, 0);
        leave();
        return result;
    } catch (...) {
        leave();
        throw;
    }
}

// Fuel carries over from one run to the next, so that many short runs also check the limits.
void Machine::poll_monitor() {
    monitor_.check();
    fuel_given_ += fuel_per_check - heap.fuel;
    heap.fuel = fuel_per_check;
}

void Machine::refuel() {
    checks_left_ -= 1 - heap.fuel / fuel_per_check;
    poll_monitor();
    if (checks_left_ > 0) return;
    throw Fault(program_.plays_match ? "this loop never reaches a move"
                                     : "this loop never reaches a choice, a chance or the end",
                "it went on for " + with_commas(limits::jumps_between_stops) +
                    " steps; check that its condition can become false");
}

}  // namespace oddsmith
