// Matches a partial assignment of variables to the states of the game that could be meant. A state
// that the search reached is replayed, and any other is constructed from one at the same site.
#pragma once

#include "study/advice/advice.hpp"
#include "study/position/position_search.hpp"

namespace oddsmith {

struct Candidate {
    std::string choice;
    std::vector<const ChoiceSite*> sites;
    Reach reach = Reach::reached;
    std::vector<KeptState> states;     // any of these could be meant; none if they are too many
    std::vector<std::string> missing;  // the variables that would tell them apart
    std::vector<std::string> assumed;  // not given, but with only one value wherever they were seen
    std::vector<std::string> remarks;  // on how others were worked out
    std::vector<Given> known;          // the givens, with those
    std::size_t present = 0;           // how many of the given variables exist here
    std::size_t used = 0;              // how many of those are live
    bool follows_another = false;      // comes one move after another candidate
    long moves_in = 0;                 // from the start, if it was reached
    // How well it fits what was seen, if it was not reached.
    long similarity = std::numeric_limits<long>::max();

    bool is_plain() const { return states.size() == 1 && missing.empty(); }
};

// One for each choice that could be the one at this position, in the order of play. The states are
// those of the stepper, whose game need not keep the given variables alive.
std::vector<Candidate> locate(const PositionSearch& search, const std::vector<Given>& givens,
                              std::optional<std::size_t> line, Stepper& stepper);

// Makes a candidate's states from the given values alone. Throws InputError for an impossible
// value.
void construct(Candidate& candidate, const PositionSearch& search, const std::vector<Given>& givens,
               Stepper& stepper);

// The states that a position which was reached may mean, the likeliest first.
std::vector<KeptState> readings_of(const Candidate& candidate, Stepper& stepper);

struct Derived {
    Given given;
    std::string reason;
};

// A variable that was left out, by an assignment in the rules or by a total that never changes; in
// deriving.cpp. That must also give the right value in every example that was seen of the choice.
std::optional<Derived> derive(const std::string& name, const std::vector<Given>& givens,
                              const ChoiceSite& site, const Question& question,
                              ResourceMonitor& monitor);

// These throw InputError for a position that could not be found; in errors.cpp.
[[noreturn]] void refuse_choice(const PositionSearch& search, const PositionQuery& query,
                                const std::vector<Given>& givens, const Subject& subject);
[[noreturn]] void refuse_as_ambiguous(const Candidate& chosen, const std::vector<Candidate>& all);
// Only if a field was given without its holder, as `hp` for `hero.hp`, and so would go unheeded.
void refuse_bare_fields(const PositionSearch& search, const Candidate& chosen,
                        const std::vector<Given>& givens);

}  // namespace oddsmith
