// Program slicing: the part of a script that one call needs.
//
// A simulation has its rules, then some set-up, then the trials and what it does with their
// results. The slice has the definitions that the call can reach, and the set-up of the globals
// that those use, up to the first statement that runs a trial.
#pragma once

#include <optional>

#include "rules/syntax/tree.hpp"

namespace oddsmith {

struct Slice {
    Block statements;
    std::string description;  // the docstring of the function called, or else the script's
    std::string remark;       // which lines of set-up are run
};

Slice slice_for(Block file, const Expr& call);

struct Callable {
    std::string call;  // with the names of the arguments that it needs
    std::string description;
    bool needs_arguments = false;
};

// For a script that pays and chooses nothing: its functions and methods that use chance and return
// something.
std::optional<std::vector<Callable>> callables_in(const Block& file);

}  // namespace oddsmith
