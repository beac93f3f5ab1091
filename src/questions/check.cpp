// Is a game sound, what kind is it, and how big?

#include "questions/game_options.hpp"
#include "questions/kind.hpp"
#include "questions/table.hpp"
#include "report/numbers.hpp"
#include "report/phrases.hpp"
#include "study/checking.hpp"
#include "study/merging.hpp"
#include "support/option_names.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t variables_shown = 8;
constexpr std::uint64_t many_states = 100'000;

std::vector<TextRow> add_tree(Answer& answer, const TreeFacts& tree) {
    answer["tree"] = {
        {"nodes", tree.nodes},
        {"information_sets", tree.sets},
        {"strategies", array_of(tree.strategies,
                                [](double count) {
                                    return count < 0x1p53 ? Json(static_cast<std::uint64_t>(count))
                                                          : finite_or_null(count);
                                })},
        {"perfect_recall", tree.has_perfect_recall},
        {"constant_sum", tree.constant_total ? number(*tree.constant_total) : Json()}};
    std::vector<std::string> sets;
    for (const std::uint64_t count : tree.sets) sets.push_back(with_commas(count));
    std::vector<std::string> strategies;
    for (const double count : tree.strategies) strategies.push_back(decimal(count));
    std::vector<TextRow> rows{{"Nodes", with_commas(tree.nodes)},
                              {"Information sets", list_in_words(sets)}};
    if (!strategies.empty()) rows.push_back({"Strategies", joined(strategies, " by ")});
    rows.push_back({"Recall", tree.has_perfect_recall ? "perfect" : "imperfect"});
    rows.push_back({"Sum of payoffs",
                    tree.constant_total ? "always " + decimal(*tree.constant_total) : "varies"});
    return rows;
}

Answer answer_of(const CheckResult& result, const TextOptions& /*options*/) {
    Answer answer = answer_about(result.subject);
    answer.add(result.is_complete ? "The rules are valid, and no play meets a mistake."
                                  : "The rules are valid as far as they were played "
                                    "through; " OPTION("max-states") " takes that further.");
    const std::string kind = add_kind(answer, result.subject);
    const bool knows_cycles = result.has_cycles || result.is_complete;
    answer["kind"]["cycles"] = knows_cycles ? Json(result.has_cycles) : Json();
    answer["states"] = result.states;
    answer["moves"] = result.moves;
    answer["complete"] = result.is_complete;
    const std::string more = result.is_complete ? "" : "more than ";
    Table facts{.rows = {{"States", more + with_commas(result.states)},
                         {"Moves", more + with_commas(result.moves)},
                         {"Cycles", result.has_cycles ? "yes"
                                    : knows_cycles    ? "no"
                                                      : "none so far"}}};
    if (result.tree) facts.rows = add_tree(answer, *result.tree);
    facts.rows.insert(facts.rows.begin(), {"Kind", kind});
    answer.add(facts);
    if (!result.note.empty()) answer.note(result.note);

    const std::vector<VariableSpread>& variables = result.census.variables;
    answer.set_data("variables", {{{.name = "variable", .key = "name"}, {"values"}, {"obstacle"}},
                                  [&variables](const AddRow& add) {
                                      for (const VariableSpread& each : variables)
                                          add({each.name, each.values, each.why()});
                                  }});
    answer["reductions"] = array_of(result.reductions, [](const AppliedReduction& each) {
        return Json{{"name", each.name}, {"text", each.text}};
    });
    if (!result.reductions.empty()) answer.add(Heading{"What makes it smaller"});
    Table reductions;
    for (const AppliedReduction& each : result.reductions) reductions.rows.push_back({each.text});
    if (!reductions.rows.empty()) answer.add(reductions);
    const bool is_large = !result.is_complete || result.states > many_states;
    Table largest;
    const std::string bound = result.census.is_sample || !result.is_complete ? "at least " : "";
    for (const VariableSpread& each : variables)
        if (largest.rows.size() < variables_shown)
            largest.rows.push_back({each.name, bound + counted(each.values, "value"), each.examples,
                                    is_large ? each.why() : ""});
    if (!variables.empty()) {
        answer.add(Heading{"The variables that make it big"});
        answer.add(largest);
    }
    if (!result.why_unsolvable) return answer;
    answer.add("");
    answer.note("Note: " + *result.why_unsolvable + ".");
    return answer;
}

}  // namespace

Command check_command() {
    return {.name = "check",
            .help = "Check a game, and say what kind it is and how big",
            .options = {format_options(), objective_options()},
            .run =
                [](const Arguments& arguments) {
                    const auto checked = [&](const Question& question) {
                        return with_merging(
                            question, Merging::counters_and_decks, arguments.resources,
                            [&](const Question& own) { return check(own, arguments.resources); });
                    };
                    return arguments.answer(for_any_result(question_in(arguments), checked),
                                            answer_of);
                },
            .label = "Size"};
}

}  // namespace oddsmith
