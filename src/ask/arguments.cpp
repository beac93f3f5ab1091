#include "ask/arguments.hpp"

#include "ask/chase_arguments.hpp"
#include "ask/flag_values.hpp"
#include "ask/flags.hpp"
#include "ask/game_arguments.hpp"
#include "ask/jeopardy/arguments.hpp"
#include "ask/output.hpp"
#include "ask/repeated/arguments.hpp"

namespace oddsmith {
namespace {

class Reader {
public:
    explicit Reader(Files& files) : files_(files) {
        app_.set_version_flag("--version", "oddsmith " ODDSMITH_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer(
            "Examples:\n  oddsmith list\n  oddsmith solve money-cards --target 2500\n  oddsmith "
            "solve --help");
        finish_game_ = add_game_commands(app_, result_, files_);
        finish_repeated_ = repeated::add_commands(app_, result_, files_);
        add_chase(app_, result_);
        app_.add_subcommand("jeopardy", "Wagers, odds, ratings and tournaments for Jeopardy!");
        add_serve();
    }

    Term grammar() const { return term_of(app_); }

    Invocation read(const std::vector<std::string>& arguments) {
        if (std::optional<std::string> help = parse(app_, arguments)) return {.help = *help};
        if (result_.svg) check_is_svg(*result_.svg);
        finish_game_();
        finish_repeated_();
        if (result_.chase) check_destinations(files_, "", result_.destinations());
        return result_;
    }

private:
    void add_serve() {
        CLI::App& command =
            *app_.add_subcommand("serve", "Serve the web page to this computer")->callback([this] {
                result_.command = Command::serve;
            });
        ServeOptions& serve = result_.serve;
        add_count(command, "--port", "N",
                  "The port to use; 0 is any (default: 8765, if it is free)", 0, serve.port);
        add_count(command, "--jobs", "N",
                  "How many questions may be worked on at once (default: 8)", 1, serve.jobs);
        add_resources(command, result_);
        command.add_flag("--worker", serve.is_worker)->group("");
        command.footer(
            "The limits are for each question. By default they are 300 seconds, and a quarter of "
            "the free memory.");
    }

    Files& files_;
    CLI::App app_{
        "Write down a game's rules, and get the best way to play it and what it is worth.",
        "oddsmith"};
    Invocation result_;
    std::function<void()> finish_game_;
    std::function<void()> finish_repeated_;
};

}  // namespace

Invocation read_arguments(const std::vector<std::string>& words, Files& files) {
    if (!words.empty() && words[0] == "jeopardy")
        return jeopardy::read_arguments({words.begin() + 1, words.end()}, files);
    return Reader(files).read(words);
}

Term grammar() {
    Files files;
    Term program = Reader(files).grammar();
    std::ranges::find(program.commands, "jeopardy", &Term::name)->commands =
        jeopardy::grammar().commands;
    return program;
}

}  // namespace oddsmith
