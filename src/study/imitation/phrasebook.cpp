#include "study/imitation/phrasebook.hpp"

#include <fmt/format.h>

#include "rules/runtime/printing.hpp"
#include "rules/symbols/natives.hpp"
#include "rules/symbols/symbol_table.hpp"
#include "rules/syntax/expression_parser.hpp"
#include "rules/syntax/names.hpp"
#include "rules/syntax/parser.hpp"
#include "study/expression_text.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t longest_phrase = 56;
constexpr std::size_t most_phrases = 36;  // for one choice
constexpr std::size_t most_options_measured = 300;
constexpr std::size_t most_expressions = 6;

// One that only recodes a number, as `max(total, 16)` does, tells a person nothing new.
bool only_recodes(const Expr& expr, const Names& reads, const Names& collections) {
    return reads.size() == 1 && !collections.contains(*reads.begin()) && expr.text != "%";
}

bool may_give_number(const Expr& expr) {
    constexpr std::array<std::string_view, 10> collecting{
        "sorted", "list", "set", "dict", "tuple", "range", "bag", "Counter", "zip", "enumerate"};
    if ((expr.kind == ExprKind::call && std::ranges::count(collecting, expr.text) > 0) ||
        any_part(expr, [](const Expr& part) {
            return part.kind == ExprKind::call &&
                   (part.text == "print" || game_call_parameters(part.text) != nullptr);
        }))
        return false;
    const auto is_literal = [](const Expr& part) {
        return part.kind == ExprKind::number || part.kind == ExprKind::string;
    };
    if (expr.kind == ExprKind::comparison)
        return expr.children.size() == 2 && !is_literal(expr[0]) && !is_literal(expr[1][0]);
    // Adding a constant tells nothing new.
    if (expr.kind == ExprKind::binary)
        return expr.text == "%" || (!is_literal(expr[0]) && !is_literal(expr[1]));
    return expr.kind == ExprKind::call || expr.kind == ExprKind::method ||
           expr.kind == ExprKind::index;
}

}  // namespace

Reading Phrase::reading() const {
    return {option.empty() ? text
                           : fmt::format("[({0}, {1}) for {0} in {2}] if len({2}) <= {3} else None",
                                         option, text, options, most_options_measured),
            OPTION("by"), choice.empty() ? "" : method_name_for(choice)};
}

struct Phrasebook::Choice {
    std::string name;
    std::string option;  // empty if the options are only names
    Names in_scope;
    Names live;
    Names collections;
    Names constants;
};

Phrasebook::Phrasebook(const Rules& rules)
    : rules_(rules), file_(parse_file(rules.source())), units_(file_) {
    for (const Stmt& stmt : file_)
        if (stmt.kind == StmtKind::function) functions_[stmt.text] = &stmt;
    walk_all(file_, [&](const Stmt& stmt) {
        if (stmt.kind == StmtKind::function) locals_.merge(locals_of(stmt));
    });
}

std::string Phrasebook::unused(const std::string& name) const {
    std::vector<std::string> taken = rules_.variable_names;
    for (const Stmt& stmt : file_)
        if (stmt.is_definition()) taken.push_back(stmt.text);
    return unused_name(name, taken);
}

std::optional<Phrasebook::Choice> Phrasebook::choice_at(const Place& place) const {
    if (place.mover != Mover::player && place.mover != Mover::everyone) return std::nullopt;
    std::optional<Choice> found;
    walk_all(file_, [&](const Stmt& stmt) {
        for (const Expr& whole : stmt.exprs)
            walk(whole, [&](const Expr& call) {
                if (call.kind != ExprKind::call || call.span.begin != place.span.begin ||
                    call.children.size() < 2 || call[0].kind != ExprKind::string)
                    return;
                const bool are_names =
                    call[1].kind == ExprKind::list &&
                    std::ranges::all_of(call[1].children, [](const Expr& each) {
                        return each.kind == ExprKind::string || each.kind == ExprKind::constant;
                    });
                const bool is_assigned = assigns_to_name(stmt) && &stmt.exprs[1] == &call &&
                                         place.mover == Mover::player;
                found = {call[0].text, are_names     ? ""
                                       : is_assigned ? stmt.exprs[0].text
                                                     : unused("option")};
            });
    });
    if (!found) return found;
    const Program& program = rules_.program;
    for (const Register each : place.scope) {
        const std::string& name = program.register_names[each];
        if (!found->in_scope.insert(name).second) continue;
        const bool is_turned_to = std::ranges::any_of(place.live, [&](Register position) {
            return program.loop_positions.contains(position) &&
                   program.loop_positions.at(position).target == each;
        });
        if (is_turned_to ||
            std::ranges::count(place.live, each) + std::ranges::count(place.constants, each) > 0)
            found->live.insert(name);
        else if (!program.registers[each].is_unset())
            found->constants.insert(name);
    }
    for (const ShownVariable& each : place.shown)
        if ((each.form.kinds & may_be::container) != 0 && found->live.contains(each.name))
            found->collections.insert(each.name);
    return found;
}

// With what the functions that it calls read.
Names Phrasebook::reads_of(const Expr& expr) const {
    Names names = names_used_in(expr);
    for (std::size_t known = 0; std::exchange(known, names.size()) < names.size();)
        for (const auto& [name, function] : functions_)
            if (names.contains(name)) names.merge(free_names_of(*function));
    std::erase_if(names, [&](const std::string& name) {
        return functions_.contains(name) ||
               !std::ranges::binary_search(rules_.variable_names, name);
    });
    return names;
}

// A method is given its variables before it runs. So one that an expression reads only where it has
// a value is left as a global.
std::vector<std::string> Phrasebook::variables_in(const Expr& expr,
                                                  const std::string& option) const {
    const bool is_guarded = any_part(expr, [](const Expr& part) {
        return part.kind == ExprKind::conditional || part.kind == ExprKind::boolean;
    });
    Names called;
    walk(expr, [&](const Expr& part) {
        if (part.kind == ExprKind::call) called.insert(part.text);
    });
    std::vector<std::string> found;
    for (const std::string& name : names_used_in(expr)) {
        const bool is_variable = std::ranges::binary_search(rules_.variable_names, name);
        if (name != option && !called.contains(name) &&
            (!given_by(name).empty() || (is_variable && (!is_guarded || locals_.contains(name)))))
            found.push_back(name);
    }
    return found;
}

std::vector<std::string> Phrasebook::candidates_at(const Choice& choice) const {
    std::vector<std::string> texts;
    const std::string& option = choice.option;
    for (const char* pattern :
         {"len({})", "sum({})", "max({})", "min({})", "max({}, default=0)", "min({}, default=0)",
          "len(set({}))", "max(Counter({}).values(), default=0)", "{}[0]", "{}[-1]"})
        if (!option.empty()) texts.push_back(fmt::format(fmt::runtime(pattern), option));
    for (const std::string& name : option.empty() ? Names() : choice.collections)
        for (const char* pattern : {"{0}.count({1})", "{0}[{1}]", "len({0}[{1}])", "{1} in {0}",
                                    "sum(item in {0} for item in {1})"})
            if (name != option && !(rules_.unordered_names.contains(name) &&
                                    std::string_view(pattern).find('[') != std::string::npos))
                texts.push_back(fmt::format(fmt::runtime(pattern), name, option));

    for (const auto& [name, function] : functions_) {
        std::vector<std::string> parameters;
        for (const Expr& parameter : function->exprs)
            if (parameter.children.empty()) parameters.push_back(parameter.text);
        texts.push_back(name + "(" + joined(parameters, ", ") + ")");
        // A last parameter that is not to hand is often a switch.
        if (parameters.size() > 2 && !choice.live.contains(parameters.back()) &&
            parameters.back() != option)
            texts.push_back(name + "(" + joined({parameters.begin(), parameters.end() - 1}, ", ") +
                            ", False)");
        if (parameters.size() == 1 && !option.empty())
            texts.push_back(fmt::format("{}({})", name, option));
    }
    const std::size_t made_up = texts.size();
    walk_all(file_, [&](const Stmt& stmt) {
        for (const Expr& whole : stmt.exprs)
            walk(whole, [&](const Expr& part) {
                const std::string_view text = part.span.text();
                if (may_give_number(part) && text.size() <= longest_phrase &&
                    text.find('\n') == std::string::npos)
                    texts.emplace_back(text);
            });
    });
    std::ranges::stable_sort(std::span(texts).subspan(made_up), {}, &std::string::size);
    return texts;
}

std::vector<Phrase> Phrasebook::phrases() const {
    std::vector<Phrase> found;
    Names done;
    for (const Place& place : rules_.program.places) {
        const std::optional<Choice> choice = choice_at(place);
        if (!choice || !done.insert(choice->name).second) continue;
        Names taken;
        for (const std::string& text : candidates_at(*choice)) try {
                if (taken.size() == most_phrases || taken.contains(text)) continue;
                const Source source("", text);
                const Expr expr = parse_expression(source);
                Names reads = reads_of(expr);
                const bool measures = names_used_in(expr).contains(choice->option);
                if (measures) reads.erase(choice->option);
                std::erase_if(reads, [&](const std::string& name) {
                    return choice->constants.contains(name);
                });
                if (!std::ranges::includes(choice->live, reads) ||
                    (!measures &&
                     (reads.empty() || only_recodes(expr, reads, choice->collections))))
                    continue;
                std::vector<std::string> variables = variables_in(expr, choice->option);
                std::erase_if(variables, [&](const std::string& name) {
                    return choice->constants.contains(name) && !locals_.contains(name);
                });
                taken.insert(text);
                found.push_back({text, variables, choice->name, measures ? choice->option : "",
                                 rules_.given_name("options")});
            } catch (const InputError&) {
                continue;  // it is only a part of something in brackets
            }
    }
    return found;
}

std::vector<Phrase> Phrasebook::phrases_in(const std::string& typed) const {
    std::vector<Phrase> found;
    for (const std::string& piece : split_outside_brackets(typed, ",;")) {
        const std::string text = trimmed(piece);
        if (text.empty() || std::ranges::count(found, text, &Phrase::text) > 0) continue;
        const Source source(OPTION("by"), text);
        found.push_back({text, variables_in(parse_expression(source), "")});
    }
    if (found.empty() || found.size() > most_expressions)
        throw InputError(
            fmt::format(OPTION("by") " takes from 1 to {} expressions", most_expressions),
            "name some of the game's variables, with commas between");
    return found;
}

std::optional<std::string> Phrasebook::choice_for(const Phrase& phrase) const {
    for (const Place& place : rules_.program.places)
        if (const std::optional<Choice> choice = choice_at(place);
            choice && std::ranges::all_of(phrase.variables, [&](const std::string& name) {
                return choice->in_scope.contains(name) || !given_by(name).empty();
            }))
            return choice->name;
    return std::nullopt;
}

}  // namespace oddsmith
