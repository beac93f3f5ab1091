#include "ask/chase_arguments.hpp"

#include <memory>

#include "ask/flag_values.hpp"
#include "pursuit/course.hpp"

namespace oddsmith {

void add_chase(CLI::App& app, Invocation& asked) {
    const auto question = std::make_shared<pursuit::ChaseQuestion>();
    CLI::App& command =
        *app.add_subcommand("chase",
                            "Run the lion and the man, or the undergraduate and the porters")
             ->callback([&asked, question] {
                 asked.command = Command::chase;
                 asked.chase = question;
             });
    command.footer(
        "Examples:\n  oddsmith chase rim radius\n  oddsmith chase zigzag ahead --svg chase.svg\n  "
        "oddsmith chase chords shadow --porters 3");
    command.add_option("RUNNER", question->runner, "still, rim, zigzag, dash or chords")
        ->required()
        ->type_name("");
    command
        .add_option("PURSUER", question->pursuer,
                    "A lion: radius, straight or ahead. Or porters: shadow or chase")
        ->required()
        ->type_name("");
    const auto add_text = [&](const std::string& flag, const std::string& placeholder,
                              std::optional<std::string>& into, const std::string& help) {
        command.add_option(flag, into, help)->type_name(placeholder);
    };
    const auto add_count = [&](const std::string& flag, std::optional<std::uint64_t>& into,
                               const std::string& help) {
        add_value(command, flag, "N", help,
                  [flag, &into](const std::string& text) { into = count_in(flag, text, 1); });
    };
    add_text("--arena", "SHAPE", question->arena,
             "disc (the default), of radius 1, or the square around it");
    add_text("--speed", "V", question->speed, "The runner's speed (default: 1)");
    add_text("--pursuer-speed", "V", question->pursuer_speed,
             "The lion's or the porters' speed (default: 1)");
    add_text("--from", "X,Y", question->start,
             "Where the runner starts (default: 0,0 from porters; else 1,0, or 0.5,0 for dash and "
             "chords)");
    add_text("--lion-at", "X,Y", question->lion_at, "Where the lion starts (default: 0,0)");
    add_count("--porters", question->porters, "How many there are (default: 4)");
    add_text("--porters-at", "A,B,...", question->porters_at,
             "Where they start, in degrees round the edge from 1,0 (default: evenly)");
    add_text("--heading", "DEGREES", question->heading,
             "The way to the edge, for dash and rim (default: away from the centre)");
    add_text("--lengths", "EXPR", question->lengths,
             "Of the zigzag's steps: a formula in n, or a list (default: 1/(2*n))");
    add_text("--inward", "D", question->inward,
             "How far the zigzag first walks in (default: to 3/4 from the centre)");
    add_text("--side", "SIDE", question->side,
             "Which way the zigzag turns: inner (the default) or outer");
    add_count("--steps", question->steps, "How many steps to run (default: 12)");
    add_text("--until", "T", question->until, "Or the time to stop at");
    add_formats(command, asked, "Write the steps as CSV");
    add_tables(command, asked);
    command.add_option("--svg", asked.svg, "Draw the chase as an animation")->type_name("FILE");
    add_resources(command, asked);
}

}  // namespace oddsmith
