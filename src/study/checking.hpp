// What is in a game file, is it sound, and how big is the game?
#pragma once

#include "graph/census.hpp"
#include "study/question.hpp"

namespace oddsmith {

struct Listing {
    std::string name;
    std::string description;
};

std::vector<Listing> list_games();

struct ShowAnswer {
    Subject subject;
    std::string rules;
};

ShowAnswer show(const Question& question, const Resources& resources);

struct CheckAnswer {
    Subject subject;
    std::uint64_t states = 0;
    std::uint64_t moves = 0;
    bool is_complete = false;  // every play was tried
    bool has_cycles = false;   // among the states that were explored
    std::optional<std::string> why_unsolvable;
    Census census;
};

// Tries every play, up to a number of states. Throws InputError at the first mistake.
CheckAnswer check(const Question& question, const Resources& resources);

}  // namespace oddsmith
