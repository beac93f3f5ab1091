// Classes, as the compiler knows them: their bases and members are fixed before the game runs.
#pragma once

#include "rules/runtime/instances.hpp"
#include "rules/symbols/modules.hpp"

namespace oddsmith {

struct Member {
    enum Kind : std::uint8_t {
        method,
        static_method,
        class_method,
        property,
        cached_property,
        variable,         // a function that it holds becomes a method
        static_variable,  // or does not
        item,             // of a named tuple
    };

    Kind kind = variable;
    std::string name;
    Class* owner = nullptr;
    const Function* function = nullptr;
    const Function* setter = nullptr;
    std::size_t position = 0;     // of an item
    const Expr* value = nullptr;  // of a variable in the library, which is a constant
    bool is_added = false;        // by an assignment outside the class

    bool is_variable() const { return kind == variable || kind == static_variable; }
};

// Of a dataclass or a named tuple.
struct DeclaredField {
    std::string name;
    std::string fallback;  // the expression for its default, if it has one
    bool is_given = true;  // to __init__
    bool is_shown = true;
    bool is_compared = true;
    bool is_named_only = false;
};

struct Class {
    std::string name;
    const Module* module = nullptr;
    Block body;
    std::vector<Class*> order;  // of method resolution, from itself on
    std::map<std::string, Member, std::less<>> members;
    Class* metaclass = nullptr;  // has the special methods of the class itself

    Role role = Role::object;
    unsigned habits = 0;
    bool is_frozen = false;
    std::vector<DeclaredField> declared;
    std::vector<std::string> compared;
    std::vector<std::string> fields;  // more are added as the compiler meets assignments to them

    // `after` is for super().
    const Member* find(std::string_view member, const Class* after = nullptr) const;
    bool derives_from(const Class* base) const { return std::ranges::count(order, base) > 0; }
    // Its position in an instance, or 0.
    std::size_t position_of(std::string_view field) const;
    void add_field(const std::string& field);
    Descriptor::Parts descriptor(Tag tag) const;
};

class SymbolTable;

// Refuses what a class cannot have here.
void define_class(Class& made, const Stmt& definition, SymbolTable& symbols);

// What Python's own libraries generate. Each may rewrite the body, and returns the text of methods
// to add.
std::string expand_dataclass(Class& made, const Expr& decorator, SymbolTable& symbols);
std::string expand_named_tuple(Class& made, SymbolTable& symbols);
void expand_enum(Class& made, SymbolTable& symbols);
std::string expand_total_ordering(const Class& made, Span decorator);

// Rewrites each `Name = namedtuple(...)`, and each such call among a class's bases, as a class.
void rewrite_named_tuples(Block& block);

}  // namespace oddsmith
