// The script and the library's modules, and what their names are bound to.
//
// The library is in `library/`. It is written in the rules language, so that the functions and
// iterators that it is given can make game calls. It imports the built-ins from "_native".
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "rules/syntax/names.hpp"
#include "support/bundled_file.hpp"

namespace oddsmith {

std::span<const BundledFile> library_modules();

struct Class;

struct Module {
    struct Import {
        std::string module;
        std::string member;  // empty for the module itself

        bool operator==(const Import&) const = default;
    };

    std::string name;
    bool is_library = true;
    Block body;
    // Functions and classes that are defined once. In the library, constants too.
    std::map<std::string, const Stmt*, std::less<>> definitions;
    std::map<std::string, Import, std::less<>> imports;
    std::vector<std::string> star_imports;
};

// What an import statement brings in for one of its names.
Module::Import import_of(const Stmt& stmt, const Expr& name);

struct Function {
    Stmt definition;
    const Module* module = nullptr;
    Class* owner = nullptr;  // the class that it is written in
    Names locals;            // with the parameters
    bool yields = false;
    bool returns_value = false;
    bool may_decline = false;  // by returning NotImplemented

    const std::string& name() const { return definition.text; }
    const Block& body() const { return definition.blocks[0]; }
};

// What a name means, if it is not a variable.
struct Binding {
    enum Kind : std::uint8_t {
        none,
        function,
        type,
        module,
        constant,  // of the library
        native,    // a primitive, or what the compiler knows by name
        foreign,   // something of Python's that the rules language lacks
    };

    Kind kind = none;
    std::string name;  // of a foreign one, in full
    const Function* definition = nullptr;
    Class* instances = nullptr;
    const Module* home = nullptr;  // the module itself, or the one that defines it
    const Expr* value = nullptr;

    explicit operator bool() const { return kind != none; }
    bool operator==(const Binding&) const = default;
    bool is_builtin() const {
        return kind == native || (home != nullptr && home->is_library && kind != module);
    }
    bool is(std::string_view builtin) const { return is_builtin() && name == builtin; }
};

// Whether a foreign function only plots or logs, so that a call of it can be left out.
bool only_shows(std::string_view name);

// What to write in place of a part of Python that the language lacks. Empty if there is no advice.
std::string substitute_for(std::string_view name);

}  // namespace oddsmith
