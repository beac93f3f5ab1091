#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>

#include "cli/flag_values.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

class Reader {
public:
    Reader() {
        app_.set_version_flag("--version", "oddsmith " ODDSMITH_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer(
            "Examples:\n  oddsmith list\n  oddsmith solve money-cards --target 2500\n  oddsmith "
            "solve --help");
        add_command(Command::list, "list", "List the bundled games");
        add_game(add_command(Command::show, "show", "Print a game's rules and parameters"));
        add_play(add_command(Command::check, "check",
                             "Check a game, and say what kind it is and how big"));

        CLI::App& solve = add_command(Command::solve, "solve",
                                      "Find what a game is worth and how best to play it");
        add_play(solve);
        add_precision(solve);
        solve.add_flag("--all", result_.text.whole_strategy, "Print every line of the strategy");
        solve.add_flag_callback(
            "--value-only", [this] { result_.question.method.needs_strategy = false; },
            "Leave the strategy out");

        CLI::App& simulate =
            add_command(Command::simulate, "simulate", "Play a game many times at random");
        add_play(simulate);
        add_value(simulate, "--games", "N", "How many games to play (default: 100,000)",
                  [this](const std::string& text) {
                      result_.trial.games = count_in("--games", text, 1);
                  });
        add_value(
            simulate, "--seed", "S", "The same seed plays the same games (default: 1)",
            [this](const std::string& text) { result_.trial.seed = count_in("--seed", text, 0); });
    }

    Invocation read(int count, const char* const* arguments) {
        try {
            app_.parse(count, arguments);
        } catch (const CLI::CallForVersion& version) {
            return {.help = version.what() + std::string("\n")};
        } catch (const CLI::CallForHelp&) {
            return {.help = app_.help()};
        } catch (const CLI::ExtrasError&) {
            refuse_extra(app_.remaining(true).at(0));
        } catch (const CLI::ParseError& error) {
            throw InputError(error.what(), "--help lists the flags");
        }
        if (result_.command == Command::help) return {.help = app_.help()};
        if (result_.command != Command::list) result_.question.game = load_game(game_);
        return result_;
    }

private:
    using Take = std::function<void(const std::string&)>;

    static CLI::Option* add_value(CLI::App& command, const std::string& flag,
                                  const std::string& placeholder, const std::string& help,
                                  const Take& take) {
        return command.add_option_function<std::string>(flag, take, help)->type_name(placeholder);
    }

    static void add_repeatable(CLI::App& command, const std::string& flag,
                               const std::string& placeholder, const std::string& help,
                               const Take& take) {
        add_value(command, flag, placeholder, help, take)->trigger_on_parse();
    }

    CLI::App& add_command(Command which, const std::string& name, const std::string& help) {
        CLI::App& command = *app_.add_subcommand(name, help);
        command.callback([this, which] { result_.command = which; });
        CLI::Option* const json = command.add_flag_callback(
            "--json", [this] { result_.format = Format::json; }, "Answer in JSON");
        command
            .add_flag_callback(
                "--csv", [this] { result_.format = Format::csv; },
                which == Command::solve ? "Write the best move at every position as CSV"
                                        : "Answer in CSV")
            ->excludes(json);
        command.add_option("-o,--output", result_.output, "Write the answer to a file")
            ->type_name("FILE");
        return command;
    }

    void add_game(CLI::App& command) {
        command.add_option("GAME", game_, "A .game file, or the name of a bundled game")
            ->required()
            ->type_name("");
        add_repeatable(command, "--set", "NAME=EXPR", "Set a parameter; may be repeated",
                       [this](const std::string& text) {
                           result_.question.settings.push_back(setting_in(text));
                       });
        Resources& resources = result_.resources;
        add_value(command, "--threads", "N", "How many threads to use (default: one for each core)",
                  [&](const std::string& text) {
                      resources.threads = static_cast<unsigned>(
                          std::min<std::uint64_t>(count_in("--threads", text, 1), limits::threads));
                  });
        add_value(command, "--time-limit", "S", "Give up after so many seconds",
                  [&](const std::string& text) { resources.time_limit = seconds_in(text); });
        add_value(command, "--memory-limit", "SIZE",
                  "Give up past this much memory, such as 500M or 4G",
                  [&](const std::string& text) { resources.memory_limit = bytes_in(text); });
    }

    void add_play(CLI::App& command) {
        add_game(command);
        Question& question = result_.question;
        add_repeatable(
            command, "--strategy", "[PLAYER=]NAME",
            "Follow a strategy of the game's; other choices are played at their best",
            [&](const std::string& text) { question.strategies.push_back(strategy_in(text)); });
        add_value(command, "--target", "T", "Aim for the best chance of a payoff of at least T",
                  [&](const std::string& text) { question.target = text; });
        add_value(command, "--utility", "EXPR",
                  "Aim for the best mean of an expression in the payoff x",
                  [&](const std::string& text) { question.utility = text; });
        command.add_flag("--minimize", question.minimize, "Aim low instead of high");
        add_value(command, "--max-states", "N", "How far to explore a game that may be endless",
                  [&](const std::string& text) {
                      question.method.most_states = count_in("--max-states", text, 1);
                  });
    }

    void add_precision(CLI::App& command) {
        const auto insist = [this] {
            result_.question.method.precision = Precision::exact;
            result_.text.long_fractions = true;
        };
        CLI::Option* const exact =
            command.add_flag_callback("--exact", insist, "Find fractions, whatever they cost");
        command
            .add_flag_callback(
                "--bounds", [this] { result_.question.method.precision = Precision::bounds; },
                "Settle for narrow proved bounds")
            ->excludes(exact);
    }

    [[noreturn]] void refuse_extra(const std::string& extra) {
        std::vector<std::string> names;
        if (app_.get_subcommands().empty()) {
            for (const CLI::App* command : app_.get_subcommands({}))
                names.push_back(command->get_name());
            if (extra.starts_with('-'))
                throw InputError("the command comes before its flags",
                                 "the commands are " + list_in_words(names));
            throw InputError("there is no command '" + extra + "'",
                             suggest_among(extra, names, "commands"));
        }
        const CLI::App& command = *app_.get_subcommands()[0];
        if (!extra.starts_with('-'))
            throw InputError("did not expect '" + extra + "'",
                             extra.ends_with(".csv") || extra.ends_with(".json")
                                 ? "to write a file, use -o FILE"
                                 : "put quotes around an expression that has spaces");
        for (const CLI::Option* option : command.get_options())
            for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
        const std::string flag = extra.substr(0, extra.find('='));
        const std::string near =
            flag.starts_with("--maximi") ? "aiming high is the default" : did_you_mean(flag, names);
        throw InputError(command.get_name() + " has no flag " + flag,
                         near.empty() ? "--help lists the flags" : near);
    }

    CLI::App app_{
        "Write down a game's rules, and get the best way to play it and what it is worth.",
        "oddsmith"};
    Invocation result_;
    std::string game_;
};

}  // namespace

Invocation read_arguments(int count, const char* const* arguments) {
    return Reader().read(count, arguments);
}

}  // namespace oddsmith
