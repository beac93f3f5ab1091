#include "questions/game_options.hpp"

#include "command/values.hpp"
#include "game/library.hpp"
#include "report/plan_file.hpp"

namespace oddsmith {

Options game_options() {
    return {
        Option{
            "GAME", Type::game, "",
            "A file of rules (.game or .py), a table, a tree or a POMDP, or a bundled game's name"}
            .required(),
        Option{"set", Type::settings, "NAME=EXPR", "Set a parameter; may be repeated"}.repeatable(),
        Option{"call", Type::text, "EXPR",
               "Take this call of a script's own function for the game, and its result for the "
               "payoff"},
        resource_options(),
        Option{"x-no-reductions"},
        Option{"x-merge"}};
}

Options strategy_options() {
    return {game_options(),
            Option{"strategy", Type::strategy, "[PLAYER=]NAME",
                   "Follow a strategy of the game's; other choices are played at their best",
                   "Strategy", "Best play"}
                .repeatable(),
            Option{"max-states", Type::count, "N", "How far to explore a game that may be endless",
                   "States at most"}
                .at_least(1)};
}

Options objective_options() {
    return {strategy_options(),
            {"target", Type::number, "T", "Aim for the best chance of a payoff of at least T",
             "Target", "none"},
            {"utility", Type::text, "EXPR",
             "Aim for the best mean of an expression in the payoff x", "Utility", "log(1 + x)"},
            direction_options("Aim low instead of high")};
}

Options learning_options() {
    return {{"plan", Type::input, "FILE", "Follow a team's saved plan, or a learnt one"},
            Option{"approximate", Type::flag, "",
                   "Learn a strategy and estimate its value, without trying to solve",
                   "Learn and estimate"},
            {"effort", Type::number, "X",
             "Learn, or search for a team's plan, X times as long as usual", "Effort", "1"},
            {"playouts", Type::count, "N",
             "How many playouts a learnt strategy searches with at each move", "Playouts",
             "as time allows"}};
}

Options plan_options() {
    return {objective_options(),
            learning_options(),
            {"seed", Type::count, "S", "The same seed learns and plays the same (default: 1)",
             "Seed", "1"}};
}

Options direction_options(std::string_view help_for_low) {
    return {
        {"minimize", Type::flag, "", help_for_low, "Aim low"},
        Option{"maximize", Type::flag, "", "Aim high, even if the game says minimize()", "Aim high"}
            .excluding("minimize")};
}

Options precision_options() {
    return {exactness_options(),
            Option{"gap", Type::number, "G",
                   "Where something is hidden or continuous, settle for an interval this wide",
                   "Gap between bounds", "none"}
                .excluding("exact"),
            Option{"x-batches"}, Option{"x-no-batches"}};
}

Options report_options() {
    return {precision_options(),
            table_options(),
            chart_options(),
            {"unit", Type::text, "TEXT", "The payoff's unit, for the charts", "Unit"}};
}

Options position_options() {
    return {Option{"at", Type::position, "POSITION",
                   "The position, such as \"turn=4, bank=600\" (default: the first choice)",
                   "Position", "name=value, name=value"}
                .repeatable(),
            {"seen", Type::values, "LIST",
             "Where something is hidden: all that the player has seen, such as \"2, bet\"",
             "All that the player has seen", "2, bet"},
            {"choice", Type::text, "NAME", "Which choice at that position (default: the first)",
             "Choice", "the first"},
            Option{"line", Type::count, "N", "Which line the choice is on, if several would fit",
                   "Line", "any"}
                .at_least(1)};
}

Option player_option(std::string_view help) {
    return {"player", Type::player, "N", help, "Player", "The first"};
}

Option long_run_option() {
    return Option{"long-run", Type::flag, "",
                  "Go by the mean payoff for each round of the main loop, in the long run",
                  "The long run"}
        .excluding("target utility");
}

Option saved_game_option() {
    return {"save-game", Type::output, "FILE",
            "Write the game to a file, with the chart or the rules found as a strategy"};
}

Precision precision_in(const Arguments& arguments) {
    for (const char* insistence : {"exact", "bounds"})
        if (arguments.has("approximate") && arguments.has(insistence))
            throw InputError(
                OPTION("approximate") " cannot go with " OPTION("exact") " or " OPTION("bounds"),
                "leave one of them out");
    if (arguments.has("approximate")) return Precision::estimate;
    if (arguments.has("exact")) return Precision::exact;
    return arguments.has("bounds") ? Precision::bounds : Precision::exact_if_cheap;
}

Question question_in(const Arguments& arguments) {
    Question question{.call = arguments.text("call").value_or(""),
                      .settings = arguments.settings("set"),
                      .target = arguments.text("target"),
                      .utility = arguments.text("utility"),
                      .method = {.precision = precision_in(arguments),
                                 .most_states = arguments.count("max-states"),
                                 .gap = arguments.positive("gap", "0.001"),
                                 .effort = arguments.positive("effort", "10").value_or(1)},
                      .unit = arguments.text("unit")};
    for (const std::string& text : arguments.all("strategy"))
        question.strategies.push_back(strategy_in(text));
    if (arguments.has("x-no-counters")) question.reductions &= ~reduction::counters;
    if (arguments.has("x-no-reductions")) question.reductions = 0;
    question.defers_draws = !arguments.has("x-no-reductions");
    question.always_merges = arguments.has("x-merge");
    question.typed_readings = arguments.text("by").value_or("");
    if (arguments.has("x-batches")) question.method.batching = Batching::always;
    if (arguments.has("x-no-batches")) question.method.batching = Batching::never;
    LearningOptions& learning = question.method.learning;
    learning.seed = arguments.count("seed").value_or(learning.seed);
    learning.playouts = arguments.count("playouts");
    learning.resumes = arguments.has("resume");
    if (const std::optional<std::string> path = arguments.text("plan")) {
        SavedPlan saved =
            read_plan_file(*path, arguments.files.read(*path, limits::table_file_bytes));
        question.method.plan = std::move(saved.of_team);
        learning.saved = std::move(saved.learnt);
    }
    if (learning.resumes && !learning.saved)
        throw InputError(OPTION("resume") " needs a learnt strategy to go on from",
                         "name its file with " OPTION("plan"));
    question.is_long_run = arguments.has("long-run");
    question.game = load_game(arguments.all("GAME").at(0), arguments.files);
    question.minimize = arguments.has("minimize") ||
                        (!arguments.has("maximize") && declares_minimizing(question.game));
    return question;
}

std::optional<PositionQuery> position_query_in(const Arguments& arguments) {
    PositionQuery query{"", arguments.text("choice"), arguments.index("line"),
                        arguments.text("seen"), arguments.index("player")};
    for (const std::string& text : arguments.all("at")) query.position += text + ";";
    if (query.position.empty() && !query.choice && !query.line && !query.seen) return std::nullopt;
    return query;
}

}  // namespace oddsmith
