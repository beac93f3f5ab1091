#include "ask/repeated/arguments.hpp"

#include <CLI/CLI.hpp>
#include <memory>

#include "ask/flag_values.hpp"
#include "ask/output.hpp"
#include "support/text.hpp"

namespace oddsmith::repeated {
namespace {

constexpr std::uint64_t most_repetitions = 1'000'000'000'000;

class Reader {
public:
    Reader(CLI::App& app, Invocation& asked, Files& files)
        : app_(app), asked_(asked), files_(files) {
        add_match();
        add_tournament();
        add_evolve();
        CLI::App& command = add_command(
            Topic::inspect, "strategies",
            "List the strategies for repeated games, or show and check one", "my.strategy");
        command.add_option("STRATEGY", words_, "A name or a file")->expected(0, 1)->type_name("");
    }

    void finish() {
        if (asked_.command != Command::repeated) return;
        FieldQuestion& field = request_.evolve.field;
        if (!game_ && !settings_.empty())
            throw InputError("--set is for the parameters of a --game",
                             "a strategy's go in brackets, as in 'Random(p=0.2)'");
        if (game_) field.terms.stage.game = Question{load_game(*game_, files_), settings_};
        if (request_.topic == Topic::match) {
            find_pair();
        } else if (request_.topic == Topic::inspect) {
            if (words_.empty()) request_.topic = Topic::list;
            for (const std::string& word : words_)
                field.entrants.push_back(find_entrant(word, files_));
        } else {
            field.entrants = find_entrants(words_, files_);
        }
        check_destinations(files_, game_.value_or(""), asked_.destinations());
        for (const Entrant& entrant : field.entrants)
            check_destinations(files_, entrant.path, asked_.destinations(), "strategy");
        asked_.repeated = std::make_shared<Request>(request_);
    }

private:
    void find_pair() {
        FieldQuestion& field = request_.evolve.field;
        if (words_.size() != 2)
            throw InputError("a match is between two strategies",
                             words_.size() > 2 ? "'oddsmith tournament' plays more"
                                               : "as in: oddsmith match TitForTat Defector");
        request_.match = {{}, field.terms, field.approach};
        for (const Seat seat : seats)
            if (lower_case(words_[seat]) != "best")
                request_.match.entrants[seat] =
                    field.entrants.emplace_back(find_entrant(words_[seat], files_));
        const bool has_reply = field.entrants.size() < 2;
        if (asked_.save_plan && !has_reply)
            throw InputError("--save is for a best reply", "write best in place of one strategy");
        if (wants_threshold_ && has_reply)
            throw InputError("--threshold needs two strategies, and finds the best replies itself");
        if (wants_threshold_) request_.topic = Topic::threshold;
    }

    template <class Count>
    static CLI::Option* add_capped(CLI::App& command, const std::string& flag,
                                   const std::string& help, std::uint64_t least, Count& into) {
        return add_value(command, flag, "N", help, [flag, least, &into](const std::string& text) {
            into = count_in(flag, text, least);
            if (into > most_repetitions)
                throw InputError(flag + " is at most " + with_commas(most_repetitions));
        });
    }

    CLI::App& add_command(Topic topic, const std::string& name, const std::string& help,
                          const std::string& example) {
        CLI::App& command = *app_.add_subcommand(name, help)->callback([this, topic] {
            asked_.command = Command::repeated;
            request_.topic = topic;
        });
        command.footer("Example:\n  oddsmith " + name + " " + example);
        TermsQuestion& terms = request_.evolve.field.terms;
        CLI::Option* const turns =
            add_capped(command, "--turns", "How long a match lasts (default: 200)", 1, terms.turns);
        CLI::Option* const ending = add_text(
            command, "--end", "P", "The chance that it ends after each turn", terms.ending);
        command
            .add_flag("--long-run", terms.is_long_run,
                      "Give the score for a turn, in a match that never ends")
            ->excludes(turns)
            ->excludes(ending);
        add_text(command, "--noise", "P", "The chance that a move comes out as another",
                 terms.noise);
        CLI::Option* const payoffs =
            add_text(command, "--payoffs", "R,S,T,P", "For CC, CD, DC and DD (default: 3,0,5,1)",
                     terms.stage.payoffs);
        CLI::Option* const game =
            add_text(command, "--game", "GAME", "Or any table for two players", game_)
                ->excludes(payoffs);
        add_repeatable(
            command, "--set", "NAME=EXPR", "Set a parameter of that game; may be repeated",
            [this](const std::string& text) { settings_.push_back(setting_in("--set", text)); });
        add_text(command, "--cooperate", "MOVE", "Which of its moves is C (default: the first)",
                 terms.stage.cooperate)
            ->needs(game);
        add_formats(command, asked_);
        add_tables(command, asked_);
        add_resources(command, asked_);
        return command;
    }

    void add_approach(CLI::App& command, const std::string& usual_repetitions) {
        Approach& approach = request_.evolve.field.approach;
        CLI::Option* const exact = add_exactness(command, approach.precision, asked_.text);
        command
            .add_flag("--simulate", approach.simulates, "Simulate even what could be worked out")
            ->excludes(exact);
        add_capped(command, "--repetitions",
                   "How often a simulated pairing is played (default: " + usual_repetitions + ")",
                   2, approach.repetitions);
        add_count(command, "--seed", "S", "The same seed plays the same matches (default: 1)", 0,
                  approach.seed);
    }

    void add_match() {
        CLI::App& command =
            add_command(Topic::match, "match",
                        "Score two strategies in a repeated game, or find the best reply to one",
                        "TitForTat 'Random(0.9)' --noise 1%");
        command.add_option("STRATEGIES", words_, "Two names or files, or one and the word best")
            ->type_name("");
        add_approach(command, "10,000");
        add_text(command, "--save", "FILE", "Write the best reply as a script", asked_.save_plan);
        command
            .add_flag("--threshold", wants_threshold_,
                      "Find the least chance of another turn at which both are best replies")
            ->excludes("--turns", "--end", "--long-run", "--simulate");
    }

    CLI::App& add_field(Topic topic, const std::string& name, const std::string& help,
                        const std::string& example) {
        CLI::App& command = add_command(topic, name, help, example);
        command
            .add_option(
                "STRATEGIES", words_,
                "Names, files, folders, or the groups classic, axelrod-1980, stochastic and all")
            ->type_name("");
        add_approach(command, "1,000");
        add_charts(command, asked_);
        return command;
    }

    void add_tournament() {
        add_field(Topic::tournament, "tournament",
                  "Rank strategies in a round robin of a repeated game",
                  "axelrod-1980 my.strategy --svg ranking.svg")
            .add_flag_callback(
                "--no-twins", [this] { request_.with_twins = false; },
                "Leave out each one's match with itself");
    }

    void add_evolve() {
        CLI::App& command =
            add_field(Topic::evolve, "evolve", "Follow a population in which scores are offspring",
                      "TitForTat Defector --population 10");
        EvolveQuestion& evolve = request_.evolve;
        command.add_flag("--moran", evolve.is_moran,
                         "Use the Moran process, and not replicator dynamics");
        add_capped(command, "--population", "Its size (default: 100); implies --moran", 2,
                   evolve.population);
        add_text(command, "--start", "A,B,...",
                 "How many of each there are at first (default: even; of two, one invader)",
                 evolve.start);
        add_text(command, "--mutation", "P", "The chance that an offspring is of another type",
                 evolve.mutation);
        add_text(command, "--background", "X", "Fitness that everyone has besides the score",
                 evolve.background);
        add_capped(command, "--generations", "How many to follow (default: 1,000)", 1,
                   evolve.generations);
        add_capped(command, "--runs", "How many Moran runs to simulate (default: up to 1,000)", 2,
                   evolve.runs);
    }

    CLI::App& app_;
    Invocation& asked_;
    Files& files_;
    Request request_;
    std::vector<std::string> words_;
    std::optional<std::string> game_;
    std::vector<Setting> settings_;
    bool wants_threshold_ = false;
};

}  // namespace

std::function<void()> add_commands(CLI::App& app, Invocation& asked, Files& files) {
    return [reader = std::make_shared<Reader>(app, asked, files)] { reader->finish(); };
}

}  // namespace oddsmith::repeated
