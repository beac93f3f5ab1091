#include "rules/machine/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/collections.hpp"
#include "rules/runtime/comparing.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// Packing more than this costs as much as most calls do.
constexpr std::size_t longest_memo_key = 64;

std::int64_t raw(Value value) { return static_cast<std::int64_t>(value.bits()); }
Value cooked(std::int64_t bits) { return Value::from_bits(static_cast<std::uint64_t>(bits)); }
bool both_integers(Value a, Value b) { return ((a.bits() | b.bits()) & 1) == 0; }
bool is_array(Value value) { return value.is(Kind::list) || value.is(Kind::tuple); }

}  // namespace

Machine::Machine(const Program& program, FrozenStore& store, Watch& watch)
    : packer(store, heap),
      registers(program.registers),
      pays(static_cast<std::size_t>(program.payoffs())),
      program_(program),
      watch_(watch),
      memos_(program.memo_count),
      active_calls_(program.routines.size()) {}

void Machine::reset() {
    packer.finish();
    heap.clear();
    std::ranges::fill(pays, Value());
    if (depth_ != 0) std::ranges::fill(active_calls_, 0);
    depth_ = 0;
    stack_.clear();
    keys_.clear();
}

Value Machine::evaluate(Address at) {
    reset();
    heap.fuel = fuel_per_check;
    checks_left_ = limits::jumps_in_constant / fuel_per_check;
    try {
        return packer.freeze(compute(program_.details[at]));
    } catch (const Fault& fault) {
        throw PlayError(fault, program_.details[at].span);
    }
}

// Tagged integers are doubled, so sums and comparisons work on the bits as they are.
// NOLINTNEXTLINE(readability-function-cognitive-complexity): one flat switch is the fast form.
const Instruction* Machine::execute(const Instruction* at) {
    Value* const r = registers.data();
    const Instruction* const code = program_.code.data();
    try {
        for (;;) {
            const Value a = r[at->a];
            const Value b = r[at->b];
            std::int64_t bits = 0;
            bool truth = true;
            switch (at->opcode) {
            case Opcode::move: r[at++->to] = a; continue;
            case Opcode::add:
                r[at->to] = both_integers(a, b) && !__builtin_add_overflow(raw(a), raw(b), &bits)
                                ? cooked(bits)
                                : apply(at);
                ++at;
                continue;
            case Opcode::subtract:
                r[at->to] = both_integers(a, b) && !__builtin_sub_overflow(raw(a), raw(b), &bits)
                                ? cooked(bits)
                                : apply(at);
                ++at;
                continue;
            case Opcode::multiply:
                r[at->to] =
                    both_integers(a, b) && !__builtin_mul_overflow(raw(a), b.as_integer(), &bits)
                        ? cooked(bits)
                        : apply(at);
                ++at;
                continue;
            case Opcode::floor_divide:
                r[at->to] = both_integers(a, b) && raw(b) > 0
                                ? Value::integer(floor_quotient(raw(a), raw(b)))
                                : apply(at);
                ++at;
                continue;
            case Opcode::remainder:
                r[at->to] = both_integers(a, b) && raw(b) > 0
                                ? cooked(floor_remainder(raw(a), raw(b)))
                                : apply(at);
                ++at;
                continue;
            case Opcode::index:
                r[at->to] = b.is_integer() && is_array(a) && b.bits() / 2 < a.object().size
                                ? a.object().items[b.as_integer()]
                                : apply(at);
                ++at;
                continue;
            case Opcode::primitive:
            case Opcode::call:
                r[at->to] = apply(at);
                ++at;
                continue;
            case Opcode::jump: break;
            case Opcode::branch: truth = is_true(a); break;
            case Opcode::branch_less:
                truth = both_integers(a, b) ? raw(a) < raw(b) : compare(a, b) < 0;
                break;
            case Opcode::branch_less_equal:
                truth = both_integers(a, b) ? raw(a) <= raw(b) : compare(a, b) <= 0;
                break;
            case Opcode::branch_equal: truth = equal(a, b); break;
            case Opcode::branch_same: truth = a == b; break;
            case Opcode::branch_has_item:
                truth = is_array(a) ? b.bits() / 2 < a.object().size : has_item(a, b);
                break;
            case Opcode::resume: truth = a.is_object() && a.object().items[0] == b; break;
            case Opcode::give_back:
            case Opcode::stop:
            case Opcode::ask: return at;
            default:
                if (const Instruction* halt = execute_rare(at)) return halt;
                ++at;
                continue;
            }
            if (truth != at->sense) {
                ++at;
                continue;
            }
            if (--heap.fuel < 0) [[unlikely]]
                refuel();
            at = code + at->to;
        }
    } catch (const Fault& fault) {
        throw PlayError(fault, detail_of(at).span);
    }
}

const Instruction* Machine::execute_rare(const Instruction* at) {
    const Value a = registers[at->a];
    const Value b = registers[at->b];
    const std::vector<Register>& arguments = detail_of(at).arguments;
    switch (at->opcode) {
    case Opcode::pay: {
        const std::size_t payoff = program_.is_team ? 0 : static_cast<std::size_t>(b.as_integer());
        pays[payoff] = add_numbers(heap, pays[payoff], a);
        if (sign_of(a) != 0) touched |= std::uint64_t{1} << payoff;
        break;
    }
    case Opcode::accrue: return accrue(at) ? at : nullptr;
    case Opcode::end:
        if (program_.total != nothing) pays[0] = a;
        return at;
    case Opcode::require: return is_true(a) ? nullptr : at;
    case Opcode::check:
        if (a.is_unset())
            throw Fault(fmt::format("'{}' has no value yet", program_.register_names[at->a]),
                        "give it one on every way to here");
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
    case Opcode::show:
        events.push_back({Value::none(), packer.freeze(a), audience_in(b, program_.players)});
        break;
    case Opcode::limit_audience: audience_in(a, program_.players); break;
    case Opcode::record: events.push_back({packer.freeze(a), packer.freeze(b), 0}); break;
    default: throw InternalError("an unknown instruction");
    }
    return nullptr;
}

// Returns whether the game can end, because nothing that follows could matter to the aim.
bool Machine::accrue(const Instruction* at) {
    if (!program_.is_team && registers[at->b].as_integer() != program_.total_of) return false;
    Value& total = registers[at->to];
    const Value before = total;
    total = add_numbers(heap, total, registers[at->a]);
    const Value cap = registers[detail_of(at).arguments[2]];
    const bool capped = !cap.is_none() && compare_numbers(total, cap) >= 0;
    if (capped) total = cap;
    if (!equal(before, total)) touched = 1;
    if (capped && program_.ends_at_cap) pays[0] = total;
    return capped && program_.ends_at_cap;
}

Value Machine::apply(const Instruction* at) {
    const Detail& detail = detail_of(at);
    return detail.memo != nothing && memos_[detail.memo].is_worthwhile() ? remember(detail)
                                                                         : compute(detail);
}

Value Machine::compute(const Detail& detail) {
    if (detail.primitive == nullptr) return call(detail);
    const std::size_t count = detail.arguments.size();
    Value* const arguments = stack_.extend(count);
    for (std::size_t i = 0; i < count; ++i) arguments[i] = registers[detail.arguments[i]];
    stack_.truncate(stack_.size() - count);
    heap.changes = detail.changes;
    if (detail.in_place)
        return update_in_place(heap, *detail.primitive, arguments[0], arguments[1]);
    return detail.primitive->apply(
        heap, detail.spread ? arguments[0].object().all() : Values(arguments, count));
}

Value Machine::remember(const Detail& detail) {
    // A primitive is too quick to be worth freezing its arguments for.
    const auto is_fresh = [&](Register given) {
        return registers[given].is_object() && registers[given].object().twin == 0;
    };
    if (detail.primitive != nullptr && std::ranges::any_of(detail.arguments, is_fresh))
        return compute(detail);

    const std::size_t start = keys_.size();
    for (const Register given : detail.arguments)
        packer.pack(registers[given], detail.fluid, keys_);
    if (detail.primitive == nullptr) {
        for (const Register input : program_.routines[detail.number].inputs)
            packer.pack(registers[input], detail.fluid, keys_);
    }
    packer.finish();
    const std::size_t length = keys_.size() - start;
    const Words key = keys_.slice(start, length);
    const Word* packed = memos_[detail.memo].find(key, hash_words(key));
    if (packed == nullptr) {
        const Value result = compute(detail);
        if (length > longest_memo_key) {
            keys_.truncate(start);
            return result;
        }
        packer.pack(result, detail.fluid, keys_);
        packer.finish();
        memos_[detail.memo].add(keys_.slice(start, length),
                                keys_.slice(start + length, keys_.size() - start - length));
        packed = &keys_[start + length];
    }
    const Value result = packer.unpack(packed);
    packer.finish();
    keys_.truncate(start);
    return result;
}

Value Machine::call(const Detail& detail) {
    const Routine& routine = program_.routines[detail.number];
    if (++depth_ > limits::call_depth)
        throw Fault("calls are nested more than " + with_commas(limits::call_depth) + " deep",
                    "look for a recursion that never ends");
    if (--heap.fuel < 0) refuel();
    const bool is_recursive = active_calls_[detail.number]++ > 0;
    const std::size_t base = stack_.size();
    for (const Register given : detail.arguments) stack_.push_back(registers[given]);
    const std::size_t saved = stack_.size();
    if (is_recursive)
        for (const Register own : routine.own) stack_.push_back(registers[own]);
    for (std::size_t i = 0; i < routine.parameters.size(); ++i)
        registers[routine.parameters[i]] = stack_[base + i];

    const Value result = registers[execute(&program_.code[routine.entry])->a];

    for (std::size_t i = saved; i < stack_.size(); ++i)
        registers[routine.own[i - saved]] = stack_[i];
    stack_.truncate(base);
    --active_calls_[detail.number];
    --depth_;
    return result;
}

void Machine::refuel() {
    watch_.check();
    checks_left_ -= 1 - heap.fuel / fuel_per_check;
    heap.fuel = fuel_per_check;
    if (checks_left_ > 0) return;
    throw Fault("this loop never reaches a choice, a chance or the end",
                "it went on for " + with_commas(limits::jumps_between_stops) +
                    " steps; check that its condition can become false");
}

}  // namespace oddsmith
