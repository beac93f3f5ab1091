// What the reductions did to a game, as far as those who use it must know.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "number/rational.hpp"

namespace oddsmith {

// Whether payments were moved earlier. That is right only for plays that end, which a solver must
// check.
enum class Advancing : std::uint8_t {
    none,
    from_the_end,  // the rules themselves pay nothing before their last stop
    alone,         // the rules themselves pay nothing in a loop
    among_other_payments,
};

// A part of the payoff that has been paid by some place, though the rules pay it later.
struct Advance {
    // One of the variables that are multiplied. The second, if there is one, is a scale.
    struct Factor {
        enum Measure : std::uint8_t { value, length, total };
        std::vector<std::string> names;  // by which a position may give it
        Measure measure = value;
    };

    std::string counted;  // as in "turns" or "len(flips)"; empty if it has no name
    std::vector<Factor> variables;
    Rational factor;
    int player = 0;
};

struct AppliedReduction {
    std::string name;
    std::string text;
};

// A line that stops a variable from being reduced.
struct Obstacle {
    std::string variable;
    std::size_t line = 0;
    std::string why;
    bool is_unbounded = false;  // it is a counter, in a loop that may have no end
};

struct Reduced {
    std::vector<AppliedReduction> reductions;
    std::vector<Obstacle> obstacles;
    std::vector<std::vector<Advance>> advances;  // numbered by Place::advance
    std::set<std::string> unordered_names;       // of variables that states hold sorted
    std::map<std::string, std::set<std::uint32_t>>
        endings;  // the lengths that histories are cut to
    // For a line and a name, the length that it is cut to there, or 0 if it is sorted.
    std::map<std::pair<std::size_t, std::string>, std::uint32_t> kept_at;
    // A state stands for many, and its values may be none that a play would have.
    bool has_stand_ins = false;
};

}  // namespace oddsmith
