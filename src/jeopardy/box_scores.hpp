// The record of games, real or simulated.
#pragma once

#include <optional>

#include "jeopardy/show.hpp"

namespace oddsmith::jeopardy {

// Of ordinary clues, unless it says otherwise.
struct RoundLine {
    int attempts = 0;
    int right = 0;
    int wrong = 0;
    std::array<Money, 2> doubles{};  // won or lost on the round's first and second; 0 if not found
    Money score = 0;                 // at the round's end
};

struct PlayerLine {
    std::uint32_t player = 0;  // among the names
    std::array<RoundLine, rounds> in{};
    Money wager = 0;
    bool is_right_in_final = false;

    int attempts() const { return in[0].attempts + in[1].attempts; }
    int right() const { return in[0].right + in[1].right; }
    int wrong() const { return in[0].wrong + in[1].wrong; }
    int responses() const { return right() + wrong(); }
    Money final_score() const { return in[1].score + (is_right_in_final ? wager : -wager); }
};

struct BoxScore {
    Each<PlayerLine> lines{};
    std::size_t count = 0;  // of the lines that are known
    int year = 0;           // 0 if unknown
    bool is_prime_time = false;
    std::pair<int, int> place_in_run{};  // the season and the game within it, if known
    std::optional<int> silent;           // clues on which nobody buzzed

    Scores scores_after(int round) const {
        return {lines[0].in[round].score, lines[1].in[round].score, lines[2].in[round].score};
    }
    Scores wagers() const { return {lines[0].wager, lines[1].wager, lines[2].wager}; }
    unsigned results() const {
        unsigned bits = 0;
        for (std::size_t i = 0; i < seats; ++i) bits |= lines[i].is_right_in_final ? 1U << i : 0;
        return bits;
    }
};

struct Season {
    std::vector<std::string> names;
    std::vector<BoxScore> games;  // in the order played, as far as the file says
    bool has_counts = true;
};

}  // namespace oddsmith::jeopardy
