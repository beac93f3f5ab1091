#include "rules/symbols/symbol_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "rules/symbols/natives.hpp"
#include "rules/syntax/expression_parser.hpp"
#include "rules/syntax/parser.hpp"

namespace oddsmith {
namespace {

bool is_filler(const Stmt& stmt) {
    return stmt.kind == StmtKind::pass ||
           (stmt.kind == StmtKind::expression && stmt.exprs[0].kind <= ExprKind::constant);
}

Mentions mentions_in(const Block& file) {
    Mentions found;
    walk_all(file, [&](const Stmt& stmt) {
        if (stmt.kind == StmtKind::try_block && !stmt.exprs.empty()) found.catches = true;
        for (const Expr& expr : stmt.exprs) {
            walk(expr, [&](const Expr& part) {
                if (part.kind == ExprKind::call) found.calls.insert(part.text);
                if (part.kind == ExprKind::yield && part.text == "from") found.delegates = true;
                if (part.kind == ExprKind::attribute || part.kind == ExprKind::method)
                    found.attributes.insert(part.text);
                if (part.kind == ExprKind::string || part.kind == ExprKind::keyword)
                    found.words.insert(part.text);
            });
        }
    });
    for (const char* test : {"isinstance", "type", "hasattr", "getattr", "callable"})
        found.tests_types = found.tests_types || found.calls.contains(test);
    return found;
}

}  // namespace

Module::Import import_of(const Stmt& stmt, const Expr& name) {
    if (!stmt.text.empty()) return {stmt.text, name.text};
    return {name.children.empty() ? imported_name(name) : name.text, ""};
}

std::string method_name_for(std::string choice) {
    std::ranges::replace_if(
        choice, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; }, '_');
    if (choice.empty() || std::isdigit(static_cast<unsigned char>(choice[0])) != 0)
        return "_" + choice;
    return is_keyword(choice) ? choice + "_" : choice;
}

SymbolTable::SymbolTable(Block file, std::deque<Source>& sources)
    : sources_(sources), script_{.is_library = false, .body = std::move(file)} {
    if (std::ranges::none_of(script_.body, [](const Stmt& stmt) {
            return stmt.is_definition() && stmt.text == "namedtuple";
        }))
        rewrite_named_tuples(script_.body);
    mentions = mentions_in(script_.body);
    globals = names_assigned_in(script_.body);
    walk_all(script_.body, [&](const Stmt& stmt) {
        if (stmt.kind != StmtKind::function) return;
        const Names assigned = names_assigned_in(stmt.blocks[0]);
        for (const std::string& name : names_declared(stmt.blocks[0], StmtKind::global))
            if (assigned.contains(name)) globals.insert(*written_by_functions.insert(name).first);
    });
    gather_imports(script_);
    gather_definitions();
}

// An import holds for the whole file. A name that is imported as two things is a variable.
void SymbolTable::gather_imports(Module& module) {
    walk_all(module.body, [&](const Stmt& stmt) {
        if (stmt.kind != StmtKind::import_names) return;
        if (stmt.exprs.empty()) module.star_imports.push_back(stmt.text);
        for (const Expr& name : stmt.exprs)
            if (module.imports.try_emplace(imported_name(name), import_of(stmt, name))
                    .first->second != import_of(stmt, name))
                globals.insert(imported_name(name));
    });
}

// So is one that is defined twice. A class inside a function holds for the whole file too.
void SymbolTable::gather_definitions() {
    const auto define = [&](const Stmt& stmt) {
        if (!script_.definitions.emplace(stmt.text, &stmt).second ||
            script_.imports.contains(stmt.text))
            globals.insert(stmt.text);
    };
    walk(script_.body, [&](const Stmt& stmt) {
        if (stmt.kind == StmtKind::function ||
            (stmt.kind == StmtKind::class_definition && !define_strategy(stmt)))
            define(stmt);
    });
    walk_all(script_.body, [&](const Stmt& outer) {
        if (outer.kind != StmtKind::function) return;
        walk(outer.blocks[0], [&](const Stmt& stmt) {
            if (stmt.kind == StmtKind::class_definition) define(stmt);
        });
    });
    walk(script_.body, [&](const Stmt& stmt) {
        if (stmt.kind != StmtKind::function || stmt.decorators.empty()) return;
        const Binding meaning = decorator(script_, stmt.decorators[0]);
        if (stmt.decorators.size() > 1 || !(meaning.is("cache") || meaning.is("lru_cache")))
            globals.insert(stmt.text);
    });
    for (const std::string& name : globals) script_.definitions.erase(name);
}

bool SymbolTable::is_fixed(const Stmt& definition) const {
    const auto found = script_.definitions.find(definition.text);
    return found != script_.definitions.end() && found->second->span.begin == definition.span.begin;
}

void SymbolTable::make_variable(const std::string& name) {
    script_.definitions.erase(name);
    globals.insert(name);
}

bool SymbolTable::define_strategy(const Stmt& stmt) {
    if (stmt.exprs.size() != 1) return false;
    const StrategyClass* parent = strategy(stmt.exprs[0].text);
    if (parent == nullptr &&
        (stmt.exprs[0].text != "Strategy" || script_.definitions.contains("Strategy")))
        return false;
    if (strategy(stmt.text) != nullptr)
        refuse(stmt.span, fmt::format("'{}' is defined twice", stmt.text), "rename one of them");
    StrategyClass made{&stmt, {}};
    if (parent != nullptr) made.methods = parent->methods;
    for (const Stmt& member : stmt.blocks[0]) {
        if (is_filler(member)) continue;
        if (member.kind != StmtKind::function)
            refuse(member.span, "a strategy holds only methods",
                   "make this a top-level variable or a param()");
        if (!member.exprs.empty() && member.exprs[0].text == "self")
            refuse(member.exprs[0].span, "a strategy's method has no 'self'", "remove it");
        const Function* method = made.methods[member.text] = &function_of(member, script_, nullptr);
        if (method->yields || !member.decorators.empty() ||
            std::ranges::count(member.exprs, ExprKind::keyword, &Expr::kind) <
                std::ssize(member.exprs))
            refuse(member.span, "a strategy's method must be a plain function that returns a move");
    }
    strategies.push_back(std::move(made));
    return true;
}

const StrategyClass* SymbolTable::strategy(std::string_view name) const {
    const auto found = std::ranges::find_if(
        strategies, [&](const StrategyClass& each) { return each.definition->text == name; });
    return found == strategies.end() ? nullptr : &*found;
}

const Module* SymbolTable::module_named(const std::string& name) {
    if (const auto known = modules_.find(name); known != modules_.end()) return &known->second;
    const auto file = std::ranges::find(library_modules(), name, &BundledFile::name);
    if (file == library_modules().end()) return nullptr;
    Module& module = modules_[name] = {.name = name,
                                       .body = parse_file(sources_.emplace_back(name, file->text))};
    gather_imports(module);
    for (const Stmt& stmt : module.body)
        if (stmt.is_definition() || assigns_to_name(stmt))
            module.definitions[stmt.is_definition() ? stmt.text : stmt.exprs[0].text] = &stmt;
    return &module;
}

Binding SymbolTable::own_binding(const Module& module, std::string_view name) {
    if (const auto found = module.definitions.find(name); found != module.definitions.end()) {
        const Stmt& stmt = *found->second;
        Binding made{.kind = Binding::constant, .name = found->first, .home = &module};
        if (stmt.kind == StmtKind::assign) made.value = &stmt.exprs[1];
        if (stmt.kind == StmtKind::function) made.definition = &function_of(stmt, module, nullptr);
        if (stmt.kind == StmtKind::class_definition) made.instances = &class_of(stmt, module);
        if (stmt.is_definition())
            made.kind = made.instances != nullptr ? Binding::type : Binding::function;
        return made;
    }
    if (const auto found = module.imports.find(name); found != module.imports.end())
        return imported(found->second);
    for (const std::string& other : module.star_imports | std::views::reverse)
        if (const Binding found = name.starts_with('_') ? Binding() : library(other, name))
            return found;
    return {};
}

Binding SymbolTable::library(const std::string& module, std::string_view name) {
    const Module* found = module_named(module);
    return found == nullptr ? Binding() : own_binding(*found, name);
}

Binding SymbolTable::imported(const Module::Import& import) {
    if (import.module == "_native") return {Binding::native, import.member};
    const std::string whole =
        import.member.empty() ? import.module : import.module + "." + import.member;
    // A module's own imports are no part of it, unless they are of single names.
    if (const Binding found =
            import.member.empty() ? Binding() : library(import.module, import.member);
        found && found.kind != Binding::module)
        return found;
    const Module* module = module_named(whole);
    return {.kind = module != nullptr ? Binding::module : Binding::foreign,
            .name = whole,
            .home = module};
}

Binding SymbolTable::builtin(std::string_view name) {
    return is_native(name) ? Binding{Binding::native, std::string(name)}
                           : library("builtins", name);
}

Binding SymbolTable::find(const Module& module, std::string_view name) {
    if (const Binding found = own_binding(module, name)) return found;
    if (!module.is_library && name.starts_with('_') && !name.starts_with("__")) return {};
    if (const Binding found = builtin(name)) return found;
    for (const std::string& other : module.star_imports | std::views::reverse)
        if (module_named(other) == nullptr)
            return {Binding::foreign, other + "." + std::string(name)};
    return {};
}

Binding SymbolTable::attribute_of(const Binding& owner, const std::string& name) {
    if (owner.kind == Binding::module || owner.kind == Binding::foreign)
        return imported({owner.name, name});
    if (name.starts_with("__") && !owner.is("object")) return {};
    if (owner.kind == Binding::native) return {Binding::native, owner.name + "." + name};
    return owner.kind == Binding::function && owner.is_builtin()
               ? own_binding(*owner.home, "_" + owner.name + "_" + name)
               : Binding();
}

std::vector<std::string> SymbolTable::names_in(const Module& module) {
    std::vector<std::string> names;
    for (const auto& [name, definition] : module.definitions) names.push_back(name);
    for (const auto& [name, import] : module.imports) names.push_back(name);
    std::erase_if(
        names, [&](const std::string& name) { return module.is_library && name.starts_with('_'); });
    return names;
}

Binding SymbolTable::resolve(const Module& module, const Expr& expr) {
    if (expr.kind == ExprKind::name || expr.kind == ExprKind::call) {
        if (expr.is_qualified) return builtin(expr.text);
        return !module.is_library && globals.contains(expr.text) ? Binding()
                                                                 : find(module, expr.text);
    }
    if (expr.kind != ExprKind::attribute && expr.kind != ExprKind::method) return {};
    const bool has_plain_owner =
        expr[0].kind == ExprKind::name || expr[0].kind == ExprKind::attribute;
    return has_plain_owner ? attribute_of(resolve(module, expr[0]), expr.text) : Binding();
}

// The script's own definitions are left alone, since a class may be asking as it is defined.
Binding SymbolTable::decorator(const Module& module, const Expr& expr) {
    const Expr* root = &expr;
    while (root->kind == ExprKind::attribute || root->kind == ExprKind::method)
        root = root->children.data();
    return !module.is_library && module.definitions.contains(root->text) ? Binding()
                                                                         : resolve(module, expr);
}

// A class that is defined twice is taken as it last was, above here.
Binding SymbolTable::base(const Module& module, const Expr& expr) {
    const Stmt* latest = nullptr;
    walk_all(module.body, [&](const Stmt& stmt) {
        if (stmt.kind == StmtKind::class_definition && stmt.text == expr.text &&
            expr.kind == ExprKind::name && !expr.is_qualified && stmt.extent.end <= expr.span.end &&
            stmt.extent.begin != expr.span.begin)
            latest = &stmt;
    });
    if (latest == nullptr) return decorator(module, expr);
    return {.kind = Binding::type,
            .name = expr.text,
            .instances = &class_of(*latest, module),
            .home = &module};
}

const Function& SymbolTable::function_of(const Stmt& definition, const Module& module,
                                         Class* owner) {
    const auto [entry, is_new] = functions_.try_emplace(
        {definition.span.source, definition.span.begin, definition.span.end});
    Function& made = entry->second;
    if (!is_new) return made;
    made = {definition, &module, owner, locals_of(definition)};
    walk(made.body(), [&](const Stmt& stmt) {
        made.returns_value =
            made.returns_value || (stmt.kind == StmtKind::return_value && !stmt.exprs.empty());
        for (const Expr& expr : stmt.exprs) {
            if (stmt.kind == StmtKind::import_names && !module.is_library &&
                (globals.contains(imported_name(expr)) ||
                 module.definitions.contains(imported_name(expr))))
                made.locals.insert(imported_name(expr));
            if ((stmt.kind == StmtKind::global || stmt.kind == StmtKind::nonlocal) &&
                std::ranges::count(definition.exprs, expr.text, &Expr::text) > 0)
                refuse(expr.span, fmt::format("'{}' is a parameter, so it cannot be declared here",
                                              expr.text));
            walk(expr, [&](const Expr& part) {
                made.yields = made.yields || part.kind == ExprKind::yield;
                made.may_decline = made.may_decline || part.text == "NotImplemented";
            });
        }
    });
    return made;
}

Class& SymbolTable::class_of(const Stmt& definition, const Module& module) {
    const auto [entry, is_new] =
        classes_.try_emplace({definition.span.source, definition.span.begin, definition.span.end});
    if (is_new) define_class(entry->second = {definition.text, &module}, definition, *this);
    return entry->second;
}

const Block& SymbolTable::generated(const std::string& text) {
    return generated_.emplace_back(parse_file(sources_.emplace_back("generated methods", text)));
}

// Each is parsed once, so that its places stay the same from one round of lowering to the next.
const Expr& SymbolTable::expression(const std::string& origin, const std::string& text) {
    const auto [entry, is_new] = expressions_.try_emplace({origin, text});
    if (is_new) entry->second = parse_expression(sources_.emplace_back(origin, text));
    return entry->second;
}

}  // namespace oddsmith
