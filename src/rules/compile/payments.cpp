#include "rules/compile/payments.hpp"

#include "rules/runtime/arithmetic.hpp"

namespace oddsmith {

Payments::Payments(const Draft& draft, const Types& types) : ahead_(draft.code.size()) {
    std::vector<std::vector<Address>> before(draft.code.size());
    for (Address at = 0; at < draft.code.size(); ++at)
        draft.for_each_successor(at, [&](Address next) { before[next].push_back(at); });

    std::vector<Address> leads_to(draft.code.size(), nothing);
    for (Address payment = 0; payment < draft.code.size(); ++payment) {
        const Operation& operation = draft.code[payment];
        if (operation.opcode != Opcode::pay && operation.opcode != Opcode::accrue) continue;
        std::vector<Address> sources;
        const auto reach_back = [&](Address from) {
            for (const Address earlier : before[from])
                if (std::exchange(leads_to[earlier], payment) != payment)
                    sources.push_back(earlier);
        };
        reach_back(payment);
        for (std::size_t i = 0; i < sources.size(); ++i) reach_back(sources[i]);

        const Register amount = operation.arguments[0];
        Interval most{types.of(amount).may_be(may_be::negative) ? -infinity : 0,
                      types.of(amount).may_be(may_be::positive) ? infinity : 0};
        if (draft.is_constant(amount) && leads_to[payment] != payment) {
            const Interval once = to_interval(draft.constant(amount));
            most = {std::min(once.low, 0.0), std::max(once.high, 0.0)};
        }
        for (const Address source : sources) ahead_[source] = ahead_[source] + most;
    }
}

}  // namespace oddsmith
