#include "jeopardy/files/bracket_files.hpp"

#include <fmt/core.h>
#include <map>

#include "jeopardy/board.hpp"
#include "jeopardy/files/box_score_file.hpp"
#include "jeopardy/files/ratings_file.hpp"
#include "support/text.hpp"

namespace oddsmith::jeopardy {
namespace {

constexpr int format_version = 1;
constexpr std::string_view format_prefix = "format-";
constexpr int most_tables = 243;

void read_series(const Cell& cell, Stage& stage) {
    const std::string play = squashed(cell.text());
    if (play.empty() || play == "onegame" || play == "1game") return;
    stage.series = play == "totalof2" ? Series::two_game_total : Series::first_to;
    if (stage.series == Series::two_game_total) return;
    if (play.size() != 8 || !play.starts_with("firstto") || play[7] < '1' || play[7] > '9')
        cell.refuse_as("'one game', 'total of 2', or 'first to' a number up to 9");
    stage.wins_needed = play[7] - '0';
}

Format read_format(const GameText& file) {
    const Sheet sheet(file, {"stage"});
    sheet.check_version(format_version);
    Format format{file.name.starts_with(format_prefix) && !file.name.ends_with(".csv")
                      ? file.name.substr(format_prefix.size())
                      : file.name};
    for (const Sheet::Row& row : sheet.rows()) {
        const auto cell = [&](std::string_view name) {
            return sheet.cell(row, sheet.find({name}));
        };
        const auto count = [&](std::string_view name) {
            return static_cast<std::size_t>(
                cell(name).is_blank() ? 0 : cell(name).whole(0, 3 * most_tables));
        };
        Stage stage{.name = cell("stage").name(),
                    .tables = static_cast<std::size_t>(
                        sheet.cell(row, sheet.need({"tables"})).whole(1, most_tables)),
                    .byes = count("byes"),
                    .wild_cards = count("wild cards")};
        read_series(cell("play"), stage);
        const std::string draw = squashed(cell("draw").text());
        if (!draw.empty() && draw != "seeded" && draw != "random")
            cell("draw").refuse_as("'seeded' or 'random'");
        stage.is_seeded = draw == "seeded";
        stage.allows_rematches = cell("rematches").is_blank() || cell("rematches").truth();
        if (stage.wild_cards > 2 * stage.tables)
            cell("wild cards").refuse_as("no more than the players who do not win");
        if (stage.wild_cards > 0 && stage.series != Series::one_game)
            cell("wild cards").refuse_as("0 unless the stage is one game");
        if (format.stages.empty() && stage.byes > 0)
            cell("byes").refuse_as(
                "0 in the first stage; a bye belongs to the stage that it joins");
        if (format.stages.size() == 12) refuse(row[0].place, "a tournament has at most 12 stages");
        for (const Stage& earlier : format.stages)
            if (squashed(earlier.name) == squashed(stage.name))
                refuse(row[0].place, "two stages have this name");
        if (!format.stages.empty()) {
            const Stage& last = format.stages.back();
            if (const std::size_t coming = last.tables + last.wild_cards + stage.byes;
                coming != seats * stage.tables)
                refuse(row[0].place,
                       fmt::format("this stage has {} seats, but {} players come to it",
                                   seats * stage.tables, coming),
                       "they are the last stage's winners and wild cards, and this stage's byes");
        }
        format.stages.push_back(std::move(stage));
    }
    if (format.stages.back().tables != 1 || format.stages.back().wild_cards != 0)
        refuse(sheet.rows().back()[0].place, "the last stage has one table and no wild cards");
    return format;
}

Format format_for(const std::optional<std::string>& asked, std::size_t players, Files& files) {
    std::vector<std::string> sizes;
    for (const BundledFile& file : bundled_sheets()) {
        if (!file.name.starts_with(format_prefix)) continue;
        Format format = read_format(bundled_sheet(std::string(file.name)));
        if (asked ? format.name == lower_case(*asked) : format.players() == players) return format;
        sizes.push_back(fmt::format("{} ({} players)", format.name, format.players()));
    }
    const std::string hint = "the formats are " + list_in_words(sizes) + ", or a file of your own";
    if (!asked)
        throw InputError(fmt::format("no bundled format has {}", counted(players, "player")), hint);
    if (asked->find_first_of("./") == std::string::npos)
        throw InputError(fmt::format("there is no format '{}'", *asked), hint);
    return read_format(load_sheet(*asked, files));
}

// Those with no table have the byes. If nobody has a table, the first players do.
void seat_players(const Sheet& sheet, Bracket& bracket) {
    const std::vector<Stage>& stages = bracket.format.stages;
    const std::optional<std::size_t> tables =
        has_box_scores(sheet) ? std::nullopt : sheet.find({stages[0].name, "table", "group"});
    std::vector<std::size_t> later;
    for (std::size_t stage = stages.size(); stage-- > 0;)
        later.insert(later.end(), stages[stage].byes, stage);
    bracket.first_stages.assign(bracket.field.size(), 0);
    std::vector<Cell> cells;
    for (const Sheet::Row& row : sheet.rows())
        if (tables) cells.push_back(sheet.cell(row, tables));
    std::map<std::string, std::vector<std::size_t>> groups;
    std::vector<std::size_t> unseated;
    std::size_t marked = 0;
    for (std::size_t player = 0; player < bracket.field.size(); ++player) {
        if (cells.empty() || cells[player].is_blank())
            unseated.push_back(player);
        else if (squashed(cells[player].text()) != "bye")
            groups[squashed(cells[player].text())].push_back(player);
        else if (marked == later.size())
            refuse(cells[player].place(),
                   fmt::format("this format has {}", counted(later.size(), "bye")));
        else
            unseated.insert(unseated.begin() + static_cast<std::ptrdiff_t>(marked++), player);
    }
    for (const auto& [label, players] : groups) {
        const Cell& last = cells[players.back()];
        if (players.size() != seats)
            refuse(last.place(), fmt::format("table '{}' has {}, and needs three", last.text(),
                                             counted(players.size(), "player")));
        if (bracket.meetings[0].size() == stages[0].tables)
            refuse(last.place(),
                   fmt::format("the {} has only {}", stages[0].name,
                               counted(stages[0].tables, "table")),
                   "write 'bye' for a player who starts later");
        bracket.meetings[0].push_back(
            {{players[0], players[1], players[2]}, {}, last.place().location()});
    }
    for (std::size_t i = 0; i < later.size(); ++i) bracket.first_stages[unseated[i]] = later[i];
}

class ResultsReader {
public:
    ResultsReader(const GameText& file, Bracket& bracket)
        : sheet_(file, {"name", "contestant", "player"}), bracket_(bracket) {}

    // A game is three rows running.
    void read() {
        const std::vector<Sheet::Row>& all = sheet_.rows();
        const std::optional<std::size_t> label = sheet_.find({"game"});
        for (std::size_t first = 0; first < all.size(); first += seats) {
            for (std::size_t i = first; i < first + seats; ++i)
                if (i == all.size() || stage_of(all[i]) != stage_of(all[first]) ||
                    sheet_.cell(all[i], label).text() != sheet_.cell(all[first], label).text())
                    refuse(all[first][0].place,
                           fmt::format("this game has {}, and needs one for each of three players",
                                       counted(i - first, "row")));
            read_game(std::span(all).subspan(first, seats));
        }
    }

private:
    // By name, in the plural or not, by "QF" and "SF", or by number.
    std::size_t stage_of(const Sheet::Row& row) const {
        const Cell cell = sheet_.cell(row, stage_);
        const std::string given = squashed(cell.text());
        std::vector<std::string> names;
        for (const Stage& stage : bracket_.format.stages) {
            const std::string name = squashed(stage.name);
            names.push_back("'" + stage.name + "'");
            if (given == name || given == name + "s" || given == std::to_string(names.size()) ||
                (name.ends_with("erfinal") && given == "qf") ||
                (name == "semifinal" && given == "sf"))
                return names.size() - 1;
        }
        cell.refuse_as("one of " + list_in_words(names));
    }

    std::size_t player_of(const Sheet::Row& row) const {
        const Cell name = sheet_.cell(row, name_);
        const std::string& text = name.name();
        try {
            return rating_named(bracket_.field, text);
        } catch (const InputError& error) {
            refuse(name.place(), error.what(), error.hint);
        }
    }

    Meeting& meeting_of(std::span<const Sheet::Row> game) {
        const std::size_t stage = stage_of(game[0]);
        const Each<std::size_t> players{player_of(game[0]), player_of(game[1]), player_of(game[2])};
        std::vector<Meeting>& meetings = bracket_.meetings[stage];
        for (Meeting& meeting : meetings)
            if (std::ranges::is_permutation(meeting.players, players)) return meeting;
        for (std::size_t i = 0; i < seats; ++i) {
            const Span place = sheet_.cell(game[i], name_).place();
            const std::string& name = bracket_.field[players[i]].name;
            if (players[i] == players[(i + 1) % seats])
                refuse(place, name + " is in this game twice");
            if (bracket_.first_stages[players[i]] > stage)
                refuse(place, name + " has a bye past this stage",
                       "mark the byes in the field's file");
            for (const Meeting& meeting : meetings)
                if (std::ranges::count(meeting.players, players[i]) > 0)
                    refuse(place, fmt::format("{} meets other players in the {}", name,
                                              bracket_.format.stages[stage].name));
        }
        return meetings.emplace_back(Meeting{players, {}, game[0][0].place.location()});
    }

    void read_game(std::span<const Sheet::Row> game) {
        Meeting& meeting = meeting_of(game);
        GameResult result;
        Scores before{};
        Each<Record> records;
        int scores_before = 0;
        int counts = 0;
        for (const Sheet::Row& row : game) {
            const std::size_t seat =
                std::ranges::find(meeting.players, player_of(row)) - meeting.players.begin();
            const Cell score = sheet_.cell(row, score_);
            const bool says_won = squashed(score.text()) == "won";
            if (!says_won && !score.is_blank()) result.scores[seat] = score.money();
            if (says_won || sheet_.cell(row, won_).truth()) {
                if (result.winner) refuse(row[0].place, "a game has one winner");
                result.winner = seat;
            }
            if (const Cell earlier = sheet_.cell(row, before_); !earlier.is_blank()) {
                before[seat] = earlier.money();
                ++scores_before;
                if (result.scores[seat] && (*result.scores[seat] < std::min(before[seat], 0) ||
                                            *result.scores[seat] > std::max(2 * before[seat], 0)))
                    refuse(score.place(),
                           fmt::format("a wager in Final runs from $0 to the player's score, so {} "
                                       "cannot become {}",
                                       dollars(before[seat]), dollars(*result.scores[seat])));
            }
            if (sheet_.cell(row, counts_.right).is_blank()) continue;
            records[seat] = {.games = 1, .clues = ordinary_clues};
            counts_.read(sheet_, row, records[seat]);
            ++counts;
        }
        if (scores_before % seats != 0 || counts % seats != 0)
            refuse(game[0][0].place,
                   "give counts, and scores before Final, for all three players of a game or for "
                   "none");
        if (scores_before > 0) result.before_final = before;
        if (counts > 0) result.records = records;
        if (!result.winner && std::ranges::count(result.scores, std::optional<Money>()) == seats)
            return;
        check_game(result, bracket_.format.stages[stage_of(game[0])], meeting, game[0][0].place);
        meeting.games.push_back(std::move(result));
    }

    static void check_game(const GameResult& result, const Stage& stage, const Meeting& meeting,
                           Span place) {
        if (!can_be_won({result.scores[0].value_or(0), result.scores[1].value_or(0),
                         result.scores[2].value_or(0)}))
            refuse(place, "these scores are more than one game can pay");
        if (is_decided(stage, meeting))
            refuse(place, fmt::format("these three have already finished their {}", stage.name));
        for (std::size_t seat = 0; seat < seats; ++seat) {
            const bool is_needed = stage.series == Series::two_game_total || !result.winner ||
                                   (stage.wild_cards > 0 && result.winner != seat);
            if (!result.scores[seat] && is_needed)
                refuse(place, "a score that matters is missing from this game",
                       stage.series == Series::two_game_total
                           ? ""
                           : "a winner's score may be given as 'won'");
        }
        Meeting with_it = meeting;
        with_it.games.push_back(result);
        if (stage.series == Series::two_game_total && meeting.games.empty()) return;
        const Scores ends = deciding_scores(stage, with_it);
        const Money best = std::ranges::max(ends);
        if (result.winner && ends[*result.winner] < best)
            refuse(place, "the player marked as the winner does not have the highest score");
        if (!result.winner && std::ranges::count(ends, best) > 1 &&
            (best > 0 || stage.wild_cards == 0))
            refuse(place, "this game ends in a tie",
                   "mark who won the tiebreaker in a column 'won'");
    }

    Sheet sheet_;
    Bracket& bracket_;
    std::size_t stage_ = sheet_.need({"stage", "round"});
    std::size_t name_ = sheet_.need({"name", "contestant", "player"});
    std::size_t score_ = sheet_.need({"score", "final", "final score"});
    std::optional<std::size_t> won_ = sheet_.find({"won", "winner"});
    std::optional<std::size_t> before_ = sheet_.find({"before_final"});
    CountColumns counts_{sheet_};
};

}  // namespace

Bracket read_bracket(const GameText& field, const std::optional<std::string>& format,
                     const std::optional<GameText>& ratings, const Model& model, Files& files) {
    const Sheet sheet = sheet_of_players(field);
    Bracket bracket{.field = read_ratings(sheet, model)};
    bracket.format = format_for(format, bracket.field.size(), files);
    if (bracket.format.players() != bracket.field.size())
        throw InputError(fmt::format("the format '{}' has {} players, but '{}' lists {}",
                                     bracket.format.name, bracket.format.players(), field.name,
                                     bracket.field.size()));
    if (ratings) {
        const std::vector<Rating> known = read_ratings(sheet_of_players(*ratings), model);
        for (Rating& rating : bracket.field) rating = known[rating_named(known, rating.name)];
    }
    bracket.meetings.resize(bracket.format.stages.size());
    seat_players(sheet, bracket);
    return bracket;
}

void read_results(const GameText& file, Bracket& bracket) { ResultsReader(file, bracket).read(); }

}  // namespace oddsmith::jeopardy
