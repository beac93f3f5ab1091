// Instances: objects with named fields. Besides those of the script's classes, they are functions
// with their closures, generators, classes themselves, and the cells of captured variables.
//
// An instance's first item is its *descriptor*, a constant tuple that says what it is. So it is
// packed, frozen and copied like any other container, and can be shown without its program.
#pragma once

#include <string>
#include <vector>

#include "rules/runtime/heap.hpp"

namespace oddsmith {

// Numbers the descriptors of one program.
using Tag = std::uint32_t;

enum class Role : std::uint8_t {
    object,
    record,  // of a dataclass
    named_tuple,
    exception,
    member,  // of an Enum. This and those below are never copied.
    function,
    type,
    module,
    generator,
    cell,
};

namespace habit {
inline constexpr unsigned has_base = 1;  // derives from a built-in, whose value is its first field
inline constexpr unsigned by_value = 2;  // equal to another if its compared fields are
inline constexpr unsigned ordered = 4;   // by its compared fields
inline constexpr unsigned unhashable = 8;
// Its class defines __eq__, an order, __hash__, or __str__ or __repr__.
inline constexpr unsigned own_equality = 16;
inline constexpr unsigned own_order = 32;
inline constexpr unsigned own_hash = 64;
inline constexpr unsigned own_text = 128;
inline constexpr unsigned own_comparison = own_equality | own_order | own_hash;
}  // namespace habit

class Descriptor {
public:
    struct Parts {
        Tag tag = 0;
        std::string name;
        Role role = Role::object;
        unsigned habits = 0;
        std::vector<std::string> fields;
        std::vector<std::string> labels;    // of a named tuple's items, or a record's shown fields
        std::vector<std::size_t> compared;  // positions among the instance's items
    };

    static Value make(Heap& heap, const Parts& parts);
    explicit Descriptor(Value descriptor) : items_(descriptor.object().items) {}

    Tag tag() const { return static_cast<Tag>(items_[0].as_integer()); }
    Role role() const { return static_cast<Role>(items_[1].as_integer()); }
    bool has(unsigned some_habit) const { return (items_[2].as_integer() & some_habit) != 0; }
    Value name() const { return items_[3]; }
    Values fields() const { return items_[4].object().all(); }  // the first is at position 1
    Values labels() const { return items_[5].object().all(); }
    Values compared() const { return items_[6].object().all(); }

    // Whether equality and hashing follow from its contents, with no code to run.
    bool is_transparent() const {
        return has(habit::has_base | habit::by_value) &&
               !has(habit::own_equality | habit::own_hash);
    }

private:
    const Value* items_;
};

inline Descriptor descriptor_of(Value instance) { return Descriptor(instance.object().items[0]); }

inline bool is_a(Value value, Value descriptor) {
    return value.is(Kind::instance) && value.object().items[0] == descriptor;
}

inline bool has_habit(Value value, unsigned some_habit) {
    return value.is(Kind::instance) && descriptor_of(value).has(some_habit);
}

// The built-in value inside an instance of a class that derives from one. Any other value is its
// own base.
inline Value base_of(Value value) {
    return has_habit(value, habit::has_base) ? value.object().items[1] : value;
}

// Unset if the instance has no such field.
Value field_named(Value instance, std::string_view name);

// A script's special methods, for when a primitive meets an instance inside a collection.
enum class Hook : std::uint8_t { equal, less, hash, str, repr };
inline constexpr std::size_t hook_count = 5;

class HookRunner {
public:
    // While it lives, this thread's hooks go to the runner.
    class Active {
    public:
        explicit Active(HookRunner* runner) : outer_(std::exchange(current, runner)) {}
        Active(const Active&) = delete;
        Active& operator=(const Active&) = delete;
        ~Active() { current = outer_; }

    private:
        HookRunner* outer_;
    };

    // Unset where no rules are running.
    static Value run(Hook hook, Value a, Value b = Value::none()) {
        return current == nullptr ? Value::unset() : current->run_hook(hook, a, b);
    }
    static bool is_active() { return current != nullptr; }

protected:
    ~HookRunner() = default;

private:
    virtual Value run_hook(Hook hook, Value a, Value b) = 0;

    static inline thread_local HookRunner* current = nullptr;
};

}  // namespace oddsmith
