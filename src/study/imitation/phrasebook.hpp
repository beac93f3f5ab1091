// The terms in which a strategy can be told, beyond the game's variables: expressions that the
// rules themselves use, calls of their functions, and plain measures of an option.
#pragma once

#include "rules/rules.hpp"
#include "rules/syntax/tree.hpp"
#include "study/imitation/unit_inference.hpp"

namespace oddsmith {

struct Phrase {
    std::string text;
    std::vector<std::string> variables;  // that a strategy's method must ask for
    std::string choice;                  // empty if it is the user's own, for every choice
    std::string option;                  // the name that it has for an option, if it measures each
    std::string options;                 // and the name for them all

    Reading reading() const;
};

class Phrasebook {
public:
    explicit Phrasebook(const Rules& rules);

    // They read only what the states hold anyway. Some will turn out to make no sense.
    std::vector<Phrase> phrases() const;
    // Takes expressions with commas between. Throws InputError.
    std::vector<Phrase> phrases_in(const std::string& typed) const;
    // A choice at which all of a phrase's variables are in scope, if there is one.
    std::optional<std::string> choice_for(const Phrase& phrase) const;

    std::string unused(const std::string& name) const;
    const UnitInference& units() const { return units_; }
    const Preface& preface() const { return rules_; }

private:
    struct Choice;

    std::optional<Choice> choice_at(const Place& place) const;
    std::vector<std::string> candidates_at(const Choice& choice) const;
    std::vector<std::string> variables_in(const Expr& expr, const std::string& option) const;
    Names reads_of(const Expr& expr) const;

    const Rules& rules_;
    Block file_;
    UnitInference units_;
    std::map<std::string, const Stmt*, std::less<>> functions_;
    Names locals_;  // of any function
};

}  // namespace oddsmith
