// A tournament's format, its field, and what has happened so far.
#pragma once

#include "jeopardy/rating.hpp"
#include "support/error.hpp"

namespace oddsmith::jeopardy {

enum class Series { one_game, two_game_total, first_to };

struct Stage {
    std::string name;
    std::size_t tables = 0;  // of three players each
    Series series = Series::one_game;
    int wins_needed = 1;
    std::size_t byes = 0;  // players who start here, after the first stage
    std::size_t wild_cards = 0;
    bool is_seeded = false;  // each table has one player from each third of the ranking
    bool allows_rematches = true;
};

struct Format {
    std::string name;
    std::vector<Stage> stages;

    std::size_t players() const {
        std::size_t count = seats * stages[0].tables;
        for (const Stage& stage : stages) count += stage.byes;
        return count;
    }
};

struct GameResult {
    Each<std::optional<Money>> scores;
    std::optional<std::size_t> winner;  // the seat, if it is marked
    std::optional<Scores> before_final;
    std::optional<Each<Record>> records;
};

// Three who are known to meet.
struct Meeting {
    Each<std::size_t> players{};
    std::vector<GameResult> games;
    Location place;
};

// After the last game so far, with debts as zero. A winner whose score is unknown tops them all.
Scores deciding_scores(const Stage& stage, const Meeting& meeting);
// Of the last game so far, or of the total. Nobody wins with nothing, unless marked.
std::optional<std::size_t> last_winner(const Stage& stage, const Meeting& meeting);
Each<int> wins_so_far(const Stage& stage, Meeting meeting);
bool is_decided(const Stage& stage, const Meeting& meeting);

struct Bracket {
    Format format;
    std::vector<Rating> field;                   // the best seed first
    std::vector<std::size_t> first_stages;       // of each player
    std::vector<std::vector<Meeting>> meetings;  // by stage
};

}  // namespace oddsmith::jeopardy
