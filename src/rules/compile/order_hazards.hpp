// What could give away the order of a fold's items: a mistake that one of them may cause, or a tie
// between two that differ. Each test is false only where the types prove it so.
#pragma once

#include "rules/compile/effects.hpp"

namespace oddsmith {

class OrderHazards {
public:
    OrderHazards(const Ir& ir, const Types& types, const Effects& effects)
        : ir_(ir), types_(types), effects_(effects) {}

    // With all that it calls.
    bool may_fail(const Operation& operation) const;
    // Whether two values may be equal and yet be told apart, as True and 1 can.
    bool may_tie(Type type) const;
    // Whether min() or max() may give another result, or fail, in another order.
    bool may_rank_by_order(Type type) const;
    // Whether the call of a rehearsal (see lower/face_down.cpp) may find that the order matters.
    bool may_object(const Operation& rehearsal) const;

private:
    bool fails_by_itself(const Operation& operation) const;
    bool is_sure_search(Type collection, Type item) const;
    bool may_tie(Type type, std::set<Family>& met) const;
    bool has_one_order(Type type, int depth) const;
    std::vector<Type> parts_of(Type sequence) const;

    const Ir& ir_;
    const Types& types_;
    const Effects& effects_;
};

}  // namespace oddsmith
