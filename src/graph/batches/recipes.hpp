// How each batch's values follow from those of later ones. Batches with the same recipe have the
// same values, whatever their stems, so they are merged, from the end of the game backwards.
#pragma once

#include "graph/batches/batch_graph.hpp"

namespace oddsmith::batches {

using Recipe = std::uint32_t;

// An arm, as it lands among the lanes that its target ended up with.
struct Link {
    Arm arm;
    Rows owners;
    Rows lanes;     // among the target's, of each row
    Rows arrived;   // among the arrivals, of each row
    Rows arrivals;  // among the target's lanes, of each arrival
    Rows options;
    std::span<const double> chances;
    Cells weights;
    Cells paid;
    Value payment;  // `paid` as a column
    Outcome outcome;
    bool is_straight;  // each row starts from the lane with its own number
};

class Recipes {
public:
    struct Part {
        std::uint32_t link;
        Recipe target;
    };

    static constexpr Recipe ended = 0;  // has one lane, which is worth nothing

    // The graph is complete. Throws Unbatchable if it has a cycle.
    Recipes(const BatchGraph& graph, ColumnStore& store, Watch& watch);

    // Each comes after those that it uses, so the start of the game is last.
    Recipe size() const { return static_cast<Recipe>(refs_.size()); }
    Recipe of(Batch batch) const { return of_batch_[batch]; }
    std::uint32_t lanes(Recipe recipe) const { return table_.key(refs_[recipe])[0] >> 1; }
    bool is_choice(Recipe recipe) const { return (table_.key(refs_[recipe])[0] & 1) != 0; }
    std::span<const Part> parts(Recipe recipe) const {
        const Words words = table_.key(refs_[recipe]).subspan(1);
        return {reinterpret_cast<const Part*>(words.data()), words.size() / 2};
    }

    std::vector<Link> links;

private:
    Recipe recipe_for(const BatchGraph& graph, Batch batch);
    Recipe intern_key();
    std::uint32_t link_for(InternTable::Ref arm, LaneSet target);

    Columns columns_;
    InternTable table_;  // a key is the lanes and whether it is a choice, then the parts
    InternTable::Writer writer_;
    FlatVector<Word> key_;
    FlatVector<InternTable::Ref> refs_;
    FlatVector<Recipe> of_batch_;
};

}  // namespace oddsmith::batches
