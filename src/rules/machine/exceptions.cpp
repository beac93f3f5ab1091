// Exceptions. Each instruction that may fail knows its handler, so `try` costs nothing until one is
// raised.
#include <array>

#include "rules/machine/machine.hpp"
#include "rules/runtime/printing.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

Fault fault_for(Value raised) {
    if (raised.is(Kind::tuple)) {
        const Values parts = raised.object().all();
        const auto raises = static_cast<Raises>(parts[0].as_integer());
        std::string message = shortened(plain(parts[1]), 500);
        if (raises == Raises::assertion)
            message = message.empty() ? "this assertion failed" : "assertion failed: " + message;
        return {raises, message, plain(parts[2])};
    }
    std::string message = plain(descriptor_of(raised).name());
    const Value given = field_named(raised, "args");
    if (given.is(Kind::tuple) && given.object().size > 0)
        message +=
            ": " +
            shortened(plain(given.object().size == 1 ? given.object().items[0] : given), 500);
    return {Raises::runtime_error, message};
}

}  // namespace

const Instruction* Machine::raise(const Instruction* at) {
    const Value raised = registers[at->a];
    Thrown thrown = at->sense && raised == caught_.value
                        ? caught_
                        : Thrown{fault_for(raised), detail_of(at).span, raised};
    if (detail_of(at).handler == nothing || thrown.fault.raises == Raises::nothing) throw thrown;
    return unwind(std::move(thrown), at);
}

// Returns the handler, or else throws.
const Instruction* Machine::unwind(Thrown thrown, const Instruction* at) {
    const Detail& detail = detail_of(at);
    if (thrown.where.source == nullptr) thrown.where = detail.span;
    if (detail.handler == nothing || thrown.fault.raises == Raises::nothing) {
        if (depth_ > 0) throw thrown;
        throw PlayError(thrown.fault, thrown.where);
    }
    if (thrown.value.is_unset())
        thrown.value = heap.make(
            Kind::tuple,
            std::array{Value::count(static_cast<std::size_t>(thrown.fault.raises)),
                       heap.make_string(thrown.fault.what()), heap.make_string(thrown.fault.hint)});
    caught_ = std::move(thrown);
    heap.fuel -= 100;  // unwinding is slow, and a loop of it must still meet the limits
    return &program_.code[detail.handler];
}

}  // namespace oddsmith
