#include "repeated/commands/options.hpp"

#include "game/library.hpp"
#include "questions/game_options.hpp"
#include "repeated/catalogue.hpp"
#include "support/option_names.hpp"

namespace oddsmith::repeated {

Options terms_options() {
    return {
        Option{"turns", Type::count, "N", "How long a match lasts (default: 200)", "Turns", "200"}
            .at_least(1)
            .at_most(most_repetitions),
        {"end", Type::number, "P", "The chance that it ends after each turn", "Chance of ending",
         "0%"},
        Option{"long-run", Type::flag, "", "Give the score for a turn, in a match that never ends",
               "The long run"}
            .excluding("turns end"),
        {"noise", Type::number, "P", "The chance that a move comes out as another", "Noise", "0%"},
        {"payoffs", Type::numbers, "R,S,T,P", "For CC, CD, DC and DD (default: 3,0,5,1)",
         "Payoffs R, S, T, P", "3,0,5,1"},
        Option{"game", Type::game, "GAME", "Or any table for two players"}.excluding("payoffs"),
        Option{"set", Type::settings, "NAME=EXPR", "Set a parameter of that game; may be repeated"}
            .repeatable(),
        Option{"cooperate", Type::text, "MOVE", "Which of its moves is C (default: the first)"}
            .needing("game"),
        format_options(),
        table_options(),
        resource_options()};
}

Options approach_options(std::string_view repetitions_help) {
    return {exactness_options(),
            Option{"simulate", Type::flag, "", "Simulate even what could be worked out", "Simulate"}
                .excluding("exact"),
            Option{"repetitions", Type::count, "N", repetitions_help, "Repetitions"}
                .at_least(2)
                .at_most(most_repetitions),
            {"seed", Type::count, "S", "The same seed plays the same matches (default: 1)", "Seed",
             "1"}};
}

Options field_options() {
    return {terms_options(),
            Option{"STRATEGIES", Type::entrant, "",
                   "Names, files, folders, or the groups classic, axelrod-1980, stochastic and all"}
                .repeatable(),
            approach_options("How often a simulated pairing is played (default: 1,000)"),
            chart_options()};
}

TermsQuestion terms_in(const Arguments& arguments) {
    TermsQuestion terms;
    terms.turns = arguments.count("turns");
    terms.ending = arguments.text("end");
    terms.is_long_run = arguments.has("long-run");
    terms.noise = arguments.text("noise");
    terms.stage.payoffs = arguments.text("payoffs");
    terms.stage.cooperate = arguments.text("cooperate");
    if (const std::optional<std::string> game = arguments.text("game")) {
        terms.stage.game = Question{.game = load_game(*game, arguments.files),
                                    .settings = arguments.settings("set")};
    } else if (arguments.has("set")) {
        throw InputError(OPTION("set") " is for the parameters of a " OPTION("game"),
                         "a strategy's go in brackets, as in 'Random(p=0.2)'");
    }
    return terms;
}

Approach approach_in(const Arguments& arguments) {
    Approach approach;
    approach.precision = precision_in(arguments);
    approach.simulates = arguments.has("simulate");
    approach.repetitions = arguments.count("repetitions");
    approach.seed = arguments.count("seed").value_or(approach.seed);
    return approach;
}

Entrant entrant_in(const Arguments& arguments, const std::string& word) {
    Entrant entrant = find_entrant(word, arguments.files);
    arguments.protect(entrant.path, "strategy");
    return entrant;
}

FieldQuestion field_in(const Arguments& arguments) {
    FieldQuestion field;
    field.terms = terms_in(arguments);
    field.approach = approach_in(arguments);
    field.entrants = find_entrants(arguments.all("STRATEGIES"), arguments.files);
    for (const Entrant& entrant : field.entrants) arguments.protect(entrant.path, "strategy");
    return field;
}

}  // namespace oddsmith::repeated
