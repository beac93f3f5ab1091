#include "cli/jeopardy/arguments.hpp"

#include <fmt/core.h>
#include <map>

#include "cli/flag_values.hpp"
#include "cli/flags.hpp"
#include "cli/jeopardy/values.hpp"
#include "cli/output.hpp"
#include "jeopardy/files/box_score_file.hpp"
#include "jeopardy/files/bracket_files.hpp"
#include "jeopardy/files/model_file.hpp"
#include "jeopardy/files/ratings_file.hpp"
#include "report/jeopardy/words.hpp"

namespace oddsmith::jeopardy {
namespace {

// By topic.
constexpr std::array<std::string_view, 8> examples{"17800 12800 8000 --confidence 70%,_,_",
                                                   "--scores 5200,3400,1000 --round 2",
                                                   "4200 6800 3000 --round 2 --left 22 --clue 1600",
                                                   "--attempts 75%,61%,61% --games 1000 --csv",
                                                   "champions-2014",
                                                   "champions-2014 --results results.csv",
                                                   "box-scores.csv --svg calibration.svg",
                                                   "box-scores.csv -o model.csv"};
constexpr std::array<std::string_view, 3> rival_names{"typical", "textbook", "equilibrium"};
constexpr std::array<std::string_view, 2> tie_names{"tiebreaker", "shared"};
constexpr std::array<std::string_view, 6> round_names{"1", "2", "final", "single", "double", "3"};
constexpr std::array<std::string_view, 4> double_policy_names{"typical", "bold", "half", "timid"};
constexpr std::array<std::string_view, 3> final_policy_names{"typical", "textbook", "careful"};

// Flags are gathered as text first, since most mean nothing until the players are known.
class Reader {
public:
    Reader() {
        app_.require_subcommand(0, 1);
        app_.footer(
            "Examples:\n  oddsmith jeopardy final 17800 12800 8000\n  oddsmith jeopardy odds "
            "--scores 5200,3400,1000 --round 2\n  oddsmith jeopardy tournament champions-2014");
        add_final();
        add_odds();
        add_double();
        add_cast(add_command(Topic::simulate, "simulate",
                             "Play whole games, and sum them up or write their box scores",
                             "Write the box scores as CSV"));
        CLI::App& rate =
            add_command(Topic::rate, "rate", "Rate players' attempt rates and precision");
        add_file(rate, "Box scores or totals as CSV, or champions-2014");
        add(rate, "--player", "NAME", "Show this player alone");
        add_tournament();
        CLI::App& backtest = add_command(Topic::backtest, "backtest",
                                         "Test the predictions and the advice on real games");
        add_file(backtest, "Box scores as CSV");
        backtest.add_flag("--no-refit", keeps_model_,
                          "Test the model as it is, and not each year on a fit to the others");
        add_trials(backtest, "--games",
                   "How many games to simulate from each position (default: 4,000)");
        add_file(add_command(Topic::fit, "fit", "Fit the model to box scores, for --model"),
                 "Box scores as CSV");
    }

    Invocation read(std::vector<std::string> arguments) {
        // A debt would be taken for a flag.
        for (std::string& word : arguments)
            if (word.starts_with("-$")) std::swap(word[0], word[1]);
        if (std::optional<std::string> help = parse(app_, arguments)) return {.help = *help};
        if (request_.topic != Topic::fit)
            request_.model = has("--model") ? read_model(sheet("--model")) : bundled_model();
        switch (request_.topic) {
        case Topic::final: read_final(); break;
        case Topic::odds:
        case Topic::simulate: read_play(); break;
        case Topic::daily_double: read_double(); break;
        case Topic::rate: read_rate(); break;
        case Topic::tournament: read_tournament(); break;
        case Topic::backtest:
        case Topic::fit: read_backtest(); break;
        }
        for (const char* input : {"FILE", "--model", "--ratings", "--results", "--format"})
            check_destinations(text_or(input, ""), {result_.output, result_.svg, result_.html},
                               "input");
        if (result_.svg) check_is_svg(*result_.svg);
        result_.command = Command::jeopardy;
        result_.jeopardy = std::make_shared<Request>(std::move(request_));
        return result_;
    }

private:
    CLI::Option* add(CLI::App& command, const std::string& flag, const std::string& placeholder,
                     const std::string& help) {
        return add_value(command, flag, placeholder, help,
                         [this, flag](const std::string& text) { given_[flag] = text; });
    }

    CLI::App& add_command(Topic topic, const std::string& name, const std::string& help,
                          const std::string& csv_help = "Answer in CSV") {
        CLI::App& command =
            *app_.add_subcommand(name, help)->callback([this, topic] { request_.topic = topic; });
        command.footer(fmt::format("Example:\n  oddsmith jeopardy {} {}", name,
                                   examples.at(static_cast<std::size_t>(topic))));
        add_formats(command, result_, csv_help);
        add_resources(command, result_);
        if (topic == Topic::fit) return command;
        add_tables(command, result_);
        if (topic != Topic::simulate) add_charts(command, result_);
        add(command, "--model", "FILE", "Use a model that 'fit' wrote");
        return command;
    }

    void add_file(CLI::App& command, const std::string& help) {
        add(command, "FILE", "", help)->required();
    }

    void add_trials(CLI::App& command, const std::string& flag, const std::string& help) {
        add(command, flag, "N", help);
        add(command, "--seed", "S", "The same seed plays the same games (default: 1)");
    }

    void add_cutoff(CLI::App& command) {
        add(command, "--cutoff", "MEAN[,SPREAD]",
            "Where the players expect the last wild card to go (default: 10620,5630)");
    }

    void add_scores(CLI::App& command) {
        CLI::Option* const scores =
            command.add_option("SCORES", scores_, "Two or three scores, in any order")
                ->type_name("");
        add(command, "--scores", "A,B,C", "The same, as a list")->excludes(scores);
        add(command, "--aim", "AIM",
            "win (the default), wild-card, total (of two games) or points (3, 1 and 0)");
        add(command, "--carried", "A,B,C", "The scores from the first game of a two-game total");
        add_cutoff(command);
        add(command, "--ties", "RULE",
            "A tie for first goes to a tiebreaker (the default), or is shared");
    }

    void add_final() {
        CLI::App& command =
            add_command(Topic::final, "final", "Advise each player what to wager in Final",
                        "Write the worth of every wager as CSV");
        add_scores(command);
        add(command, "--names", "A,B,C", "The players' names");
        add(command, "--rivals", "KIND",
            "Open wagers are typical (the default), textbook, or in equilibrium");
        add(command, "--wagers", "A,B,C", "Fix wagers, as amounts or 'all'; _ leaves one open");
        CLI::Option* const pattern = add(command, "--pattern", "RRR,...,WWW",
                                         "Eight weights for who is right, from the leader down");
        add(command, "--confidence", "A,B,C",
            "Each player's chance of being right; _ leaves the usual one")
            ->excludes(pattern);
        add(command, "--correlation", "R", "How the results correlate, on the normal scale")
            ->excludes(pattern);
        command.add_flag("--exact", result_.text.long_fractions,
                         "Show exact fractions, however long");
    }

    void add_material(CLI::App& command, const std::string& usual) {
        add(command, "--ratings", "FILE",
            "Look the players up by name in a file that 'rate' reads or writes");
        command.add_flag("--rated-buzzers", rates_buzzers_,
                         "Use rated buzzer skill, instead of equal buzzers");
        add(command, "--hardness", "SHARE",
            "What the material takes off attempt rates; 12% in tournaments (default: " + usual +
                ")");
    }

    void add_cast(CLI::App& command) {
        add(command, "--names", "A,B,C", "The players' names");
        add(command, "--attempts", "A,B,C",
            "Attempt rates, such as 70%,61%,_; one value is for all");
        add(command, "--precision", "A,B,C", "Shares of responses that are right");
        add(command, "--buzzers", "A,B,C", "Weights in a race to buzz, such as 1.5,1,1");
        add(command, "--hunting", "A,B,C",
            "Shares of picks that hunt for a Daily Double (default: 60%)");
        add(command, "--double-style", "A,B,C",
            "Daily Double wagers are typical (the default), bold, half or timid");
        add(command, "--final-style", "A,B,C", "Final wagers are typical, textbook or careful");
        add_material(command, "0");
        add_trials(command, "--games", "How many games to simulate");
    }

    void add_position(CLI::App& command) {
        add_scores(command);
        add(command, "--round", "R", "1, 2 or final; with no clues given, its start");
        CLI::Option* const left =
            add(command, "--left", "N",
                "How many clues are left in the round: in all, or in each row from the top");
        add(command, "--board", "ROWS,...",
            "The rows left in each column, such as 12345,345,-,5,45,2345")
            ->excludes(left);
        add(command, "--doubles-left", "N",
            "How many Daily Doubles are still hidden (default: as many as can be)");
        add(command, "--found-in", "COLUMN",
            "The column of a Daily Double that has been found, from 1")
            ->needs("--board");
        add_cast(command);
    }

    void add_odds() {
        CLI::App& command =
            add_command(Topic::odds, "odds", "Find each player's chance from any position");
        add_position(command);
        add(command, "--control", "PLAYER",
            "Who picks next (default: by the rules, or else anyone)");
    }

    void add_double() {
        CLI::App& command = add_command(Topic::daily_double, "daily-double",
                                        "Advise what to wager on a Daily Double",
                                        "Write the worth of every legal wager as CSV");
        add_position(command);
        add(command, "--player", "PLAYER", "Who has found it (default: the first)");
        CLI::Option* const row =
            add(command, "--row", "N", "Its row, from 1 at the top (default: 4)");
        add(command, "--clue", "AMOUNT", "Or what its square was worth")->excludes(row);
        add(command, "--confidence", "P,...",
            "Chances of being right (default: five, about the usual one)");
        add(command, "--wager", "AMOUNT", "A wager to compare with the best");
    }

    void add_tournament() {
        CLI::App& command = add_command(Topic::tournament, "tournament",
                                        "Find each player's chances in a tournament");
        add_file(command, "The field as CSV, or champions-2014");
        add(command, "--format", "FORMAT",
            "classic, 2022, 2024, semifinals, final, two-games or a file (default: the one that "
            "fits the field)");
        add(command, "--results", "FILE", "The games played so far, as CSV");
        add_material(command, "12%");
        add_cutoff(command);
        add_trials(command, "--tournaments", "How many tournaments to simulate (default: 100,000)");
    }

    bool has(const std::string& flag) const { return given_.contains(flag); }
    const std::string& text(const std::string& flag) const { return given_.at(flag); }
    GameText sheet(const std::string& flag) const { return load_sheet(text(flag)); }
    std::optional<std::uint64_t> count(const std::string& flag, std::uint64_t least) const {
        return has(flag) ? std::optional(count_in(flag, text(flag), least)) : std::nullopt;
    }

    template <class Choice>
    Choice choice(const std::string& flag, std::span<const std::string_view> names,
                  Choice usual) const {
        return has(flag) ? static_cast<Choice>(choice_in(flag, text(flag), names)) : usual;
    }

    std::vector<Money> amounts(const std::string& flag, std::size_t least, std::size_t most) const {
        std::vector<Money> found;
        for (const std::string& item : amounts_in(flag, text(flag), least, most))
            found.push_back(money_in(flag, item));
        return found;
    }

    // If there is one item, it stands for so many.
    template <class Read>
    auto each(const std::string& flag, std::size_t repeats, const Read& read) const {
        std::vector<std::optional<decltype(read(flag, flag))>> found;
        for (const std::string& item :
             has(flag) ? items_in(text(flag)) : std::vector<std::string>())
            item == "_" ? found.emplace_back() : found.emplace_back(read(flag, item));
        if (found.size() == 1) found.resize(repeats, found[0]);
        return found;
    }

    Lineup read_lineup() {
        if (scores_.size() == 1) given_["--scores"] = scores_[0];
        std::vector<Money> scores =
            has("--scores") ? amounts("--scores", 2, seats) : std::vector<Money>();
        for (std::size_t i = 0; i < scores_.size() && scores_.size() > 1; ++i)
            scores.push_back(money_in("a score", scores_[i].ends_with(',')
                                                     ? scores_[i].substr(0, scores_[i].size() - 1)
                                                     : scores_[i]));
        if (scores.empty() &&
            (request_.topic == Topic::odds || request_.topic == Topic::simulate) &&
            text_or("--round", "1") == "1" && !has("--left") && !has("--board"))
            scores.resize(seats);
        return Lineup::of(scores,
                          has("--names") ? items_in(text("--names")) : std::vector<std::string>());
    }

    std::string text_or(const std::string& flag, const std::string& usual) const {
        return has(flag) ? text(flag) : usual;
    }

    Cutoff read_cutoff() const {
        if (!has("--cutoff")) return {};
        const bool is_one_amount = amount_in(text("--cutoff"), false).has_value();
        const std::vector<Money> given = amounts("--cutoff", 1, is_one_amount ? 1 : 2);
        if (given.size() > 2 || (given.size() == 2 && given[0] < given[1]))
            throw InputError(
                fmt::format("--cutoff takes a score, and perhaps a smaller spread, not '{}'",
                            text("--cutoff")),
                "write it like 10600,5600");
        return {given[0], given.size() == 2 ? given[1] : Cutoff().spread};
    }

    Stakes read_stakes(const Lineup& lineup) const {
        const Aim implied = has("--carried")  ? Aim::total
                            : has("--cutoff") ? Aim::wild_card
                                              : Aim::win;
        Stakes stakes{choice("--aim", aim_names, implied),
                      choice("--ties", tie_names, TieRule::tiebreaker), read_cutoff(), std::nullopt,
                      lineup.count};
        if (has("--cutoff") && stakes.aim != Aim::wild_card)
            throw InputError("a cutoff matters only for a wild card", "use --aim wild-card");
        if (!has("--carried")) return stakes;
        const std::vector<Money> carried = amounts("--carried", lineup.count, lineup.count);
        lineup.check_count(carried.size(), "carried score");
        std::ranges::copy(carried, stakes.carried.emplace().begin());
        return stakes;
    }

    void read_final() {
        FinalQuestion& asked = request_.final;
        asked.lineup = read_lineup();
        asked.stakes = read_stakes(asked.lineup);
        asked.rivals = choice("--rivals", rival_names, Rivals::typical);
        asked.confidence = each("--confidence", asked.lineup.count, share_in);
        if (has("--correlation"))
            asked.correlation = to_double(weight_in("--correlation", text("--correlation")));
        if (has("--pattern"))
            for (const std::string& item : items_in(text("--pattern")))
                asked.pattern.push_back(weight_in("--pattern", item));
        if (!has("--wagers")) return;
        for (const std::string& item :
             amounts_in("--wagers", text("--wagers"), asked.lineup.count, asked.lineup.count)) {
            const Money all = std::max(asked.lineup.scores[asked.wagers.size() % seats], 0);
            item == "_" ? asked.wagers.emplace_back()
                        : asked.wagers.emplace_back(
                              squashed(item) == "all" ? all : money_in("--wagers", item));
        }
    }

    double read_hardness(double usual) const {
        const double hardness =
            has("--hardness") ? share_in("--hardness", text("--hardness")) : usual;
        if (hardness > 0.9) throw InputError("--hardness is at most 90%");
        return hardness;
    }

    Cast read_cast(std::size_t players) const {
        const auto policy = []<class Policy>(std::span<const std::string_view> names,
                                             Policy /*kind*/) {
            return [names](const std::string& flag, const std::string& item) {
                return static_cast<Policy>(choice_in(flag, item, names));
            };
        };
        if (has("--ratings") && !has("--names"))
            throw InputError("--ratings looks the players up by name", "give --names too");
        return {each("--attempts", players, share_in),
                each("--precision", players, share_in),
                each("--buzzers", players,
                     [](const std::string& flag, const std::string& item) {
                         return positive_number_in(flag, item, "1.5");
                     }),
                each("--hunting", players, share_in),
                each("--double-style", players, policy(double_policy_names, DoublePolicy())),
                each("--final-style", players, policy(final_policy_names, FinalPolicy())),
                has("--ratings")
                    ? read_ratings(sheet_of_players(sheet("--ratings")), request_.model)
                    : std::vector<Rating>(),
                rates_buzzers_,
                read_hardness(0)};
    }

    BoardQuestion read_board(const Lineup& lineup) const {
        if (!has("--round") && (lineup.scores != Scores{} || has("--left") || has("--board")))
            throw InputError("which round is it?", "give --round 1, --round 2 or --round final");
        BoardQuestion board{.round = choice("--round", round_names, 0) % (rounds + 1),
                            .doubles = count("--doubles-left", 0)};
        for (const std::string& item :
             has("--left") ? items_in(text("--left")) : std::vector<std::string>())
            board.by_row.push_back(count_in("--left", item, 0));
        if (board.by_row.size() == 1) board.count = std::exchange(board.by_row, {})[0];
        if (has("--board")) board.clues = clues_in(text("--board"));
        if (const std::optional<std::uint64_t> column = count("--found-in", 1)) {
            if (*column > columns)
                throw InputError(fmt::format("the board has {} columns, not {}", columns, *column));
            board.found_in = static_cast<int>(*column) - 1;
        }
        return board;
    }

    void read_play() {
        PlayQuestion& asked = request_.daily_double.play;
        asked.lineup = read_lineup();
        asked.stakes = read_stakes(asked.lineup);
        asked.board = read_board(asked.lineup);
        for (const char* flag : {"--control", "--player"})
            if (has(flag)) asked.control = player_in(flag, text(flag), asked.lineup);
        asked.cast = read_cast(asked.lineup.count);
        asked.games = count("--games", 1);
        asked.seed = count("--seed", 0).value_or(asked.seed);
    }

    void read_double() {
        read_play();
        DoubleQuestion& asked = request_.daily_double;
        const int round = std::min(asked.play.board.round, rounds - 1);
        if (has("--row"))
            asked.row = static_cast<int>(std::min<std::uint64_t>(*count("--row", 1), rows + 1)) - 1;
        if (has("--clue")) {
            const Money value = money_in("--clue", text("--clue"));
            asked.row = value > 0 && value % clue_value(round, 0) == 0
                            ? value / clue_value(round, 0) - 1
                            : rows;
        }
        if (asked.row >= rows)
            throw InputError(fmt::format("round {} has {} rows, of {} to {} in even steps",
                                         round + 1, rows, dollars(clue_value(round, 0)),
                                         dollars(clue_value(round, rows - 1))));
        if (has("--confidence"))
            for (const std::string& item : items_in(text("--confidence")))
                asked.confidence.push_back(share_in("--confidence", item));
        if (has("--wager")) asked.wager = money_in("--wager", text("--wager"));
    }

    void read_rate() {
        const Sheet players = sheet_of_players(sheet("FILE"));
        std::vector<Rating>& ratings = request_.rated.ratings =
            read_ratings(players, request_.model);
        if (std::ranges::none_of(ratings, [](const Rating& each) {
                return each.unshrunk[attempting] || each.unshrunk[precision];
            }))
            players.refuse_header("there is nothing here to rate",
                                  "the columns needed are name, games or clues, right, wrong, and "
                                  "attempts or no_response; or those of box scores");
        if (has("--player")) ratings = {ratings[rating_named(ratings, text("--player"))]};
    }

    void read_tournament() {
        TournamentQuestion& asked = request_.tournament;
        asked.bracket = read_bracket(
            sheet("FILE"), has("--format") ? std::optional(text("--format")) : std::nullopt,
            has("--ratings") ? std::optional(sheet("--ratings")) : std::nullopt, request_.model);
        if (has("--results")) read_results(sheet("--results"), asked.bracket);
        asked.tournaments = count("--tournaments", 1);
        asked.seed = count("--seed", 0).value_or(asked.seed);
        asked.hardness = read_hardness(asked.hardness);
        asked.rates_buzzers = rates_buzzers_;
        asked.cutoff = read_cutoff();
    }

    void read_backtest() {
        BacktestQuestion& asked = request_.backtest;
        asked.season = read_games(sheet_of_players(sheet("FILE")));
        asked.may_refit = !keeps_model_ && !has("--model");
        asked.games = count("--games", 1).value_or(asked.games);
        asked.seed = count("--seed", 0).value_or(asked.seed);
    }

    CLI::App app_{"Wagers, odds, ratings and tournaments for Jeopardy!", "oddsmith jeopardy"};
    Invocation result_;
    Request request_;
    std::map<std::string, std::string> given_;
    std::vector<std::string> scores_;
    bool rates_buzzers_ = false;
    bool keeps_model_ = false;
};

}  // namespace

Invocation read_arguments(std::vector<std::string> arguments) {
    return Reader().read(std::move(arguments));
}

}  // namespace oddsmith::jeopardy
