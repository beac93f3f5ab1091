// The symbol table: the script's globals, functions, classes and strategies, and the library's
// modules, each read when it is first needed.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "rules/symbols/classes.hpp"

namespace oddsmith {

struct StrategyClass {
    const Stmt* definition = nullptr;
    std::map<std::string, const Function*, std::less<>> methods;  // with those it inherits
};

// What a script mentions anywhere.
struct Mentions {
    Names calls;
    Names attributes;
    Names words;  // strings, and the names of arguments
    bool tests_types = false;
    bool catches = false;

    bool delegates = false;  // with `yield from`
};

class SymbolTable {
public:
    // Other texts are added to `sources` as they are read.
    SymbolTable(Block file, std::deque<Source>& sources);
    SymbolTable(const SymbolTable&) = delete;
    SymbolTable& operator=(const SymbolTable&) = delete;

    const Module& script() const { return script_; }
    const Module& builtins() { return *module_named("builtins"); }

    // A name that is no variable, in a module or among the built-ins.
    Binding find(const Module& module, std::string_view name);
    Binding builtin(std::string_view name);
    Binding library(const std::string& module,
                    std::string_view name);  // none if it has no such name
    Binding imported(const Module::Import& import);
    // Of a module or a built-in. None for a class, whose attributes can vary.
    Binding attribute_of(const Binding& owner, const std::string& name);
    std::vector<std::string> names_in(const Module& module);

    // For expressions that are read outside any function. A decorator may have arguments.
    Binding resolve(const Module& module, const Expr& expr);
    Binding decorator(const Module& module, const Expr& expr);
    Binding base(const Module& module, const Expr& expr);

    const Function& function_of(const Stmt& definition, const Module& module, Class* owner);
    Class& class_of(const Stmt& definition, const Module& module);
    const StrategyClass* strategy(std::string_view name) const;

    // A function under @cache is a plain one until its cache is found to matter.
    bool is_fixed(const Stmt& definition) const;
    void make_variable(const std::string& name);

    const Block& generated(const std::string& text);
    const Expr& expression(const std::string& origin, const std::string& text);

    Names globals;  // the variables
    Names written_by_functions;
    std::vector<StrategyClass> strategies;
    Mentions mentions;

private:
    using Key = std::tuple<const Source*, std::uint32_t, std::uint32_t>;

    const Module* module_named(const std::string& name);
    Binding own_binding(const Module& module, std::string_view name);
    void gather_imports(Module& module);
    void gather_definitions();
    bool define_strategy(const Stmt& stmt);

    std::deque<Source>& sources_;
    Module script_;
    std::map<std::string, Module> modules_;
    std::map<Key, Function> functions_;
    std::map<Key, Class> classes_;
    std::deque<Block> generated_;
    std::map<std::pair<std::string, std::string>, Expr> expressions_;
};

// What a strategy's method can ask for, besides the game's variables.
inline constexpr std::array<std::string_view, 4> given_names{"options", "player", "seen", "paid"};

// Which of those a name asks for, or nothing. Underscores may follow, for a game that has taken it.
inline std::string_view given_by(std::string_view name) {
    name = name.substr(0, name.find_last_not_of('_') + 1);
    return std::ranges::count(given_names, name) > 0 ? name : std::string_view();
}

// The name of the strategy method that makes a choice.
std::string method_name_for(std::string choice);

}  // namespace oddsmith
