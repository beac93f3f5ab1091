// Sort inference, by unification: values that may meet in a register, a collection or a comparison
// have one sort. A sort is a scalarset wherever nothing that is still to run does more to its
// values than move them about and compare them.
#pragma once

#include "rules/reduce/demands.hpp"
#include "rules/runtime/relabelling.hpp"

namespace oddsmith {

struct Sorts {
    // An operation that does more.
    struct Use {
        Address at;
        std::uint32_t shape;
        bool only_orders = false;
        Register rising = nothing;  // it does no harm while this counter only rises
        bool is_lasting = false;    // it counts even when it will not run again
    };
    struct Constant {
        Address at;
        Value value;
        LabelRoot root;
    };

    LabelShapes layout;
    std::vector<std::uint32_t> of_register;
    std::vector<Use> uses;
    std::vector<Use> comparisons;  // by equality, which is no use of a label
    std::vector<Constant> constants;
    std::vector<std::pair<Address, std::uint32_t>> draws;

    // The shape itself, and all that may lie inside it.
    std::set<std::uint32_t> within(std::uint32_t shape) const;
    // Those that a register's value may have in it, through fields too.
    std::set<std::uint32_t> held_by(Register which, const Effects& effects) const;
};

Sorts infer_sorts(Reducer& reducer, const Demands& demands);

}  // namespace oddsmith
