// Error messages for a position that could not be found, with hints on what would find it.

#include <fmt/format.h>

#include "rules/runtime/piles.hpp"
#include "rules/runtime/printing.hpp"
#include "study/position/locating.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// Drops the compiler's temporaries, named in brackets, unless there is nothing else. They usually
// follow from the game's own variables.
std::vector<std::string> worth_naming(std::vector<std::string> names) {
    const auto is_nameless = [](const std::string& name) { return name.starts_with('('); };
    if (!std::ranges::all_of(names, is_nameless)) std::erase_if(names, is_nameless);
    return names;
}

std::string example_of(const Candidate& chosen, const std::vector<std::string>& missing,
                       const char* gone) {
    std::vector<std::string> examples;
    for (const std::string& name : missing) {
        for (const ChoiceSite* site : chosen.sites) {
            const NamedValue* own = site->nearest[0].variables.find(name);
            if (own == nullptr || own->value.is_unset()) continue;
            const bool is_part_face_down =
                own->value.is(Kind::list) &&
                std::ranges::any_of(own->value.object().all(), is_face_down);
            examples.push_back(name + (own->value.is(Kind::bag) ? "-=[" + std::string(gone) + "]"
                                       : is_part_face_down      ? "=[each item, in order]"
                                                                : "=" + brief(own->value)));
            break;
        }
    }
    return joined(examples, ", ");
}

std::vector<std::string> hints_for(const Candidate& chosen, const std::vector<std::string>& missing,
                                   const std::vector<Candidate>& all) {
    std::vector<std::string> hints;
    if (const std::string example = example_of(chosen, missing, "those that are gone");
        !example.empty())
        hints.push_back("give your own values with " OPTION("at") ", written like " + example);
    std::vector<std::string> lines;
    for (const ChoiceSite* site : chosen.sites)
        if (std::ranges::count(lines, std::to_string(site->line)) == 0)
            lines.push_back(std::to_string(site->line));
    if (lines.size() > 1)
        hints.push_back("pick the place with " OPTION("line") " " + joined(lines, " or "));
    for (const Candidate& other : all)
        if (other.choice != chosen.choice && other.present == chosen.present && other.is_plain())
            hints.push_back(fmt::format("ask about " OPTION("choice") " '{}'", other.choice));
    return hints;
}

bool has_field(Value holder, std::string_view name) {
    return holder.is(Kind::instance) && !field_named(holder, name).is_unset();
}

}  // namespace

void refuse_bare_fields(const PositionSearch& search, const Candidate& chosen,
                        const std::vector<Given>& givens) {
    const Variables& here = chosen.sites[0]->first.variables;
    for (const Given& given : givens) {
        if (std::ranges::any_of(search.choice_sites(), [&](const ChoiceSite& site) {
                return site.first.variables.find(given.name) != nullptr;
            }))
            continue;
        std::vector<std::string> fields;
        std::vector<std::string> holders;
        for (std::size_t i = 0; i < here.live; ++i) {
            const std::string& name = here.names[i];
            if (!here.is_worth_showing(i) || std::ranges::count(givens, name, &Given::name) > 0)
                continue;
            if (name.ends_with("." + given.name)) fields.push_back(name);
            if (has_field(here.all[i].value, given.name)) holders.push_back(name);
        }
        if (fields.empty() && holders.empty()) continue;
        throw InputError(
            given.name + " is not a variable at this choice",
            fields.empty() ? fmt::format("it lies inside {}, where " OPTION("at") " cannot set it",
                                         list_in_words(holders))
                           : "write " + joined(fields, " or "));
    }
}

void refuse_choice(const PositionSearch& search, const PositionQuery& query,
                   const std::vector<Given>& givens, const Subject& subject) {
    std::vector<std::string> names;
    std::vector<std::string> lines;
    for (const ChoiceSite& site : search.choice_sites()) {
        if (std::ranges::count(names, site.choice) == 0) names.push_back(site.choice);
        const std::string line = std::to_string(site.line);
        if (site.choice == query.choice.value_or(site.choice) &&
            std::ranges::count(lines, line) == 0)
            lines.push_back(line);
    }
    if (names.empty()) throw InputError("no play of this game was found that reaches a choice");
    if (lines.empty())
        throw InputError(fmt::format("there is no choice '{}' left to make", *query.choice),
                         suggest_among(*query.choice, names, "choices"));
    if (query.line && std::ranges::count(lines, std::to_string(*query.line)) == 0)
        throw InputError(fmt::format("there is no such choice on line {}", *query.line),
                         "the lines are " + list_in_words(lines));
    for (const Given& given : givens)
        if (std::ranges::count(subject.parameters, given.name, &ParameterValue::name) > 0)
            throw InputError(
                "no choice is made at this position",
                fmt::format("{0} is a parameter; to change it, use " OPTION("set") " {0}={1}",
                            given.name, shortened(given.forms[0].written, 40)));
    throw InputError("no choice is made at this position",
                     "the rules fix one of these variables at another value");
}

void refuse_as_ambiguous(const Candidate& chosen, const std::vector<Candidate>& all) {
    const std::vector<std::string> missing = worth_naming(chosen.missing);
    const std::string hint = joined(hints_for(chosen, missing, all), "; or ");
    if (missing.empty())
        throw InputError(
            fmt::format("the choice '{}' is made at more than one place with these values",
                        chosen.choice),
            hint.empty() ? "give a variable that tells them apart" : hint);
    InputError error =
        chosen.reach == Reach::unreachable
            ? InputError(fmt::format("no play reaches the choice '{}' with these values, so {} "
                                     "cannot be worked out from them",
                                     chosen.choice, list_in_words(missing)),
                         "check them; or " + hint)
            : InputError(
                  fmt::format("the position at the choice '{}' is ambiguous: it {}depends on {}",
                              chosen.choice, chosen.present > 0 ? "also " : "",
                              list_in_words(missing)),
                  hint);
    if (const std::string example = example_of(chosen, missing, ""); !example.empty())
        error.offers = {{{"at", example}}};
    throw InputError(error);
}

}  // namespace oddsmith
