// Truth, equality, order and hashing, as in Python.
#pragma once

#include "rules/runtime/instances.hpp"

namespace oddsmith {

bool is_true_slowly(Value value);
inline bool is_true(Value value) {
    if (value.is_atom())
        return value == Value::boolean(true) || value.bits() > Value::dead().bits();
    return value.is_integer() ? value != Value() : is_true_slowly(value);
}

bool equal_slowly(Value a, Value b, int depth = 0);
inline bool equal(Value a, Value b) {
    return a == b || (((a.bits() | b.bits()) & 1) != 0 && equal_slowly(a, b));
}

// Equal keys are one only if their classes' own __hash__ agrees too.
bool have_one_hash(Value a, Value b);
inline bool is_same_key(Value a, Value b) {
    return a == b || (equal(a, b) && (!HookRunner::is_active() || have_one_hash(a, b)));
}

// Negative, zero or positive. Throws a Fault where Python's < would.
int compare(Value a, Value b, int depth = 0);

// Of two sets or two Counters: negative if the first lies within the second, 0 if they are equal,
// and otherwise positive.
int inclusion(Value a, Value b);

// What the operators < and <= test. It is only a partial order, so it cannot be used to sort.
int compare_operands(Value a, Value b);

// A total order on values that agrees with `compare`, for showing them.
int compare_any(Value a, Value b, int depth = 0);

// The order that keeps sets and bags sorted. Instances tie in it if only their identity or their
// own methods tell them apart.
int compare_keys(Value a, Value b, int depth = 0);

// An order that tells True from 1, in which all that can change in play ties.
int compare_exactly(Value a, Value b, int depth = 0);
// Whether nothing in the rules could tell the two apart.
bool are_interchangeable(Value a, Value b);

// Equal values have equal hashes. Throws a Fault for what cannot be a key. The first runs none of
// the script's code, so it is the same wherever a dict is unpacked.
std::uint64_t hash_of(Value value);
std::uint64_t own_hash_of(Value value);

// Throws a Fault if a walk over a value has gone too deep.
void check_depth(int depth);

}  // namespace oddsmith
