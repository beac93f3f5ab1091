#include "study/cheatsheet.hpp"

#include <fmt/core.h>

#include "graph/census.hpp"
#include "study/advice.hpp"
#include "study/sheet/search.hpp"
#include "study/solving.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

// The class takes over from a strategy that makes some of the choices.
std::string base_for(const Question& question) {
    if (question.strategies.empty()) return "Strategy";
    if (question.strategies.size() > 1 || question.strategies[0].player)
        throw InputError(
            "a cheat sheet can add to one strategy that all the players follow, and to no more");
    return question.strategies[0].name;
}

// The search is trusted for nothing: the value is that of the text that the user gets.
Quantity value_of_class(Question question, const std::string& name, const std::string& text,
                        Watch& watch) {
    question.game.text = Source(question.game.name, question.game.text).text() + "\n\n" + text;
    question.strategies = {{name}};
    try {
        if (compile(question, watch)->traits.has_choices) {
            // The choices that are left must be ones that no play reaches, or the value is not the
            // sheet's.
            Question opposite = question;
            opposite.minimize = !question.minimize;
            if (order_of(values_of(question, watch)[0], values_of(opposite, watch)[0])
                    .value_or(0) != 0)
                throw InputError(
                    "a choice's name is worked out in play, and no method can have that name");
        }
        return values_of(question, watch)[0];
    } catch (const InputError& error) {
        throw InputError(
            std::string("the cheat sheet cannot be written as a strategy for this game: ") +
                error.what(),
            "give choices plain names, and call no variable options, min, max or abs");
    }
}

}  // namespace

CheatsheetAnswer make_cheatsheet(const Question& question, std::uint64_t most_rules,
                                 const Resources& resources) {
    if (most_rules == 0 || most_rules > limits::rules_on_a_sheet)
        throw InputError(
            fmt::format("a cheat sheet has from 1 to {} rules", limits::rules_on_a_sheet));
    Watch watch(resources);
    const std::string base = base_for(question);
    const Aim aim = aim_of(question, watch);
    std::unique_ptr<ScriptGame> game = compile_for(aim, question, watch);
    check_solvable(*game);
    check_has_choices(*game);
    CheatsheetAnswer answer{.subject = subject_of(question, aim, *game)};

    Workers workers(watch.threads());
    auto graph = std::make_unique<StateGraph>(*game, workers, watch);
    explore_fully(*graph, question.method.most_states, "a cheat sheet", watch);
    watch.begin_stage("laying out the positions", "");
    const Course course(*graph, aim, watch);
    const Topics topics(*graph, course, Kinship(Source(question.game.name, question.game.text)),
                        watch);
    if (topics.all.empty()) throw InputError("no play of this game reaches a choice");
    if (topics.all.size() > most_rules)
        throw InputError(fmt::format("this game has {}, and each needs a rule",
                                     counted(topics.all.size(), "choice")),
                         "raise --rules");
    Solved best(aim, std::move(game), question.method, watch);
    answer.optimum = best.value();
    std::vector<std::uint32_t> picks;
    for (const Node node : course.choices())
        picks.push_back(best.solution->pick(graph->state(node)));
    graph.reset();
    best.solution.reset();

    const std::vector<Rung> ladder = search_for_sheets(
        course, topics,
        [&](std::uint32_t choice) { return picks[choice] == nothing ? 0 : picks[choice]; },
        most_rules, watch);
    answer.ran_out_of_time = watch.lift_time_limit();
    std::vector<std::string> taken = best.game->rules().variable_names;
    for (const StrategyInfo& strategy : answer.subject.strategies) taken.push_back(strategy.name);
    answer.name = unused_name("CheatSheet", taken);
    // A sheet that only looked better in doubles is passed over.
    for (const Rung& rung : ladder) {
        const std::string text = class_for(rung.sheet, topics, answer.name, base);
        const Quantity value = value_of_class(question, answer.name, text, watch);
        if (!answer.ladder.empty() &&
            order_of(value, answer.value).value_or(0) * (aim.minimize ? -1 : 1) <= 0)
            continue;
        answer.rules = card_for(rung.sheet, topics);
        answer.strategy = text;
        answer.value = value;
        while (!answer.ladder.empty() && answer.ladder.back().first >= answer.rules.size())
            answer.ladder.pop_back();
        answer.ladder.emplace_back(answer.rules.size(), value);
    }
    answer.cost = aim.minimize ? answer.value - answer.optimum : answer.optimum - answer.value;
    if (order_of(answer.value, answer.optimum) == 0) answer.cost = Quantity::exactly(0);
    if (answer.cost.bounds.high < 0) throw InternalError("a cheat sheet did better than best play");
    answer.cost = not_negative(answer.cost);
    return answer;
}

}  // namespace oddsmith
