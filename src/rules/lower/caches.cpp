// Lowers functions under @cache, which keep no cache of their own.
//
// Python's cache shows only if a result is changed, or if what the function reads is. Each is a
// fault.
#include "rules/lower/lowering.hpp"

namespace oddsmith {

// A deep copy of the globals that it reads, as they were where it was defined.
Register Lowering::as_defined(const Function& function) {
    const auto [entry, is_new] = as_defined_.try_emplace(function.definition);
    if (is_new) {
        entry->second = out_.variable("(read by " + function.name() + ")");
        out_.emit(Opcode::clear, function.definition->span, {}, entry->second);
    }
    return entry->second;
}

void Lowering::define_cached(const Function& function) {
    const Span span = function.definition->span;
    out_.hand_over(as_defined(function),
                   out_.apply("deepcopy", span, {globals_read_by(function, span)}), span);
}

// On the way in with the arguments, and on the way out with the result.
void Lowering::check_cached(const Function& function, const std::vector<Register>& held,
                            Span span) {
    for (const Register each : held) out_.apply("#cacheable", span, {each});
    if (function.globals_read.empty()) return;
    out_.emit(Opcode::check, span, {as_defined(function)});
    out_.apply("#check_cache", span, {as_defined(function), globals_read_by(function, span)});
}

}  // namespace oddsmith
