// Turns charts into grids, with a short mark and a colour for each move.

#include <fmt/format.h>

#include <cctype>
#include <set>

#include "questions/solve/parts.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t longest_mark = 5;
constexpr std::size_t columns_for_whole_words = 8;

std::string meaning_of(const std::string& action, const std::string& options) {
    if (action == "min(" + options + ")") return "the lowest option";
    if (action == "max(" + options + ")") return "the highest option";
    if (action == options + "[0]") return "the first option";
    return shortened(action.starts_with('"') ? action.substr(1, action.size() - 2) : action, 60);
}

class MarkMaker {
public:
    MarkMaker(bool has_room, std::set<std::string> words, std::string options)
        : has_room_(has_room), words_(std::move(words)), options_(std::move(options)) {}

    int key_for(const CellMove& move) {
        if (const auto known = std::ranges::find(moves_, move); known != moves_.end())
            return static_cast<int>(known - moves_.begin());
        moves_.push_back(move);
        const std::size_t lead = number_of(move.actions[0]);
        Grids::Key key{marks_[lead], meaning_of(move.actions[0], options_), lead};
        if (!move.chances.empty()) key.mark += " " + move.chances[0].get_str();
        if (!move.chances.empty()) key.meaning += " " + move.chances[0].get_str();
        for (std::size_t i = 1; i < move.actions.size(); ++i) {
            const std::size_t next = number_of(move.actions[i]);
            const bool are_letters = key.mark.size() == 1 && marks_[next].size() == 1 &&
                                     std::isalpha(static_cast<unsigned char>(marks_[next][0])) != 0;
            if (move.chances.empty())
                key.mark += are_letters ? lower_case(marks_[next]) : "/" + marks_[next];
            key.meaning += move.chances.empty()
                               ? ", or else " + meaning_of(move.actions[i], options_)
                               : ", " + meaning_of(move.actions[i], options_) + " " +
                                     move.chances[i].get_str();
        }
        while (std::ranges::count(keys, key.mark, &Grids::Key::mark) > 0) key.mark += "'";
        if (key.mark == key.meaning) key.meaning.clear();
        if (!move.chances.empty()) key.colour = number_of("a mix");
        keys.push_back(std::move(key));
        return static_cast<int>(keys.size() - 1);
    }

    std::vector<Grids::Key> keys;

private:
    std::size_t number_of(const std::string& action) {
        const auto known = std::ranges::find(actions_, action);
        if (known != actions_.end()) return static_cast<std::size_t>(known - actions_.begin());
        actions_.push_back(action);
        marks_.push_back(mark_for(action));
        return marks_.size() - 1;
    }

    std::string mark_for(const std::string& action) const {
        const auto is_free = [&](const std::string& mark) {
            return !mark.empty() && std::ranges::count(marks_, mark) == 0;
        };
        std::string word = meaning_of(action, options_);
        std::vector<std::string> tried;
        if (action == "True" || action == "False") tried = {action == "True" ? "Y" : "N"};
        if (action.ends_with("(" + options_ + ")")) tried = {action.substr(0, 3)};
        if (tried.empty() && character_count(word) <= (has_room_                 ? 2 * longest_mark
                                                       : action.starts_with('"') ? 2
                                                                                 : longest_mark))
            tried = {word};
        for (std::size_t size = 1; size <= 3 && action.starts_with('"'); ++size) {
            std::string mark = word.substr(0, size);
            if (mark.empty() || !std::ranges::all_of(mark, [](unsigned char c) {
                    return c < 128 && std::isalnum(c) != 0;
                }))
                break;
            if (std::ranges::any_of(words_, [&](const std::string& other) {
                    return other != word && lower_case(other).starts_with(lower_case(mark));
                }))
                continue;
            mark[0] = static_cast<char>(std::toupper(mark[0]));
            tried.push_back(mark);
        }
        if (const auto found = std::ranges::find_if(tried, is_free); found != tried.end())
            return *found;
        for (std::size_t number = 0;; ++number)
            if (std::string mark = std::string(1, static_cast<char>('a' + number % 26)) +
                                   (number < 26 ? "" : std::to_string(number / 26));
                is_free(mark))
                return mark;
    }

    bool has_room_;
    std::set<std::string> words_;  // all the moves that are text
    std::string options_;
    std::vector<CellMove> moves_;
    std::vector<std::string> actions_;
    std::vector<std::string> marks_;
};

}  // namespace

std::string moves_in_words(const std::vector<std::string>& actions, const std::string& options) {
    std::string text;
    for (const std::string& action : actions)
        text += (text.empty() ? "" : ", or else ") + meaning_of(action, options);
    return text;
}

Grids grids_of(const std::vector<ChoiceGuide>& guides) {
    std::size_t columns = 0;
    std::set<std::string> words;
    std::string options;
    for (const ChoiceGuide& guide : guides) {
        if (!guide.chart) continue;
        options = guide.chart->options;
        for (const ChartLayout::Grid& grid : guide.chart->grids) columns += grid.columns.size();
        for (const CellMove& move : guide.chart->moves)
            for (const std::string& action : move.actions)
                if (action.starts_with('"')) words.insert(meaning_of(action, options));
    }
    MarkMaker marker(columns <= columns_for_whole_words, std::move(words), options);
    Grids all;
    for (const ChoiceGuide& guide : guides) {
        if (!guide.chart) continue;
        const ChartLayout& chart = *guide.chart;
        for (const ChartLayout::Grid& grid : chart.grids) {
            Grids::Grid& made = all.grids.emplace_back(Grids::Grid{
                shortened(guide.choice + (grid.where.empty() ? "" : ": " + grid.where), 90),
                shortened(chart.down, 30),
                chart.by.empty() ? "always" : shortened(chart.across, 30), grid.rows,
                grid.columns});
            for (auto* labels : {&made.rows, &made.columns})
                for (std::string& label : *labels) label = shortened(label, 36);
            for (const std::vector<std::uint32_t>& row : grid.cells) {
                made.cells.emplace_back();
                for (const std::uint32_t move : row)
                    made.cells.back().push_back(
                        move == nothing ? Grids::blank : marker.key_for(chart.moves[move]));
            }
        }
    }
    all.keys = std::move(marker.keys);
    return all;
}

}  // namespace oddsmith
