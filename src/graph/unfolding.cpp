#include "graph/unfolding.hpp"

#include <fmt/format.h>

#include "graph/belief_unfolding.hpp"
#include "graph/component_layers.hpp"
#include "graph/exploring.hpp"
#include "graph/peeking.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "support/assert.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

using Index = Tree::Index;

// Beliefs cost more for each node, so a tree this small is left as it is.
constexpr std::uint64_t most_positions_unmerged = 200'000;

// Memories grow each time round a cycle, so no state of the view repeats. Cycles are looked for in
// the underlying game.
void check_for_cycles(const Game& game, std::string_view purpose, ResourceMonitor& monitor) {
    if (!game.traits.may_be_endless) return;
    Workers workers(monitor.threads());
    StateGraph graph(game, workers, monitor);
    explore_fully(graph, std::nullopt, purpose, monitor);
    const ComponentLayers layers(graph, monitor);
    for (const ComponentLayers::Component& component : layers.components()) {
        const std::span<const Node> nodes = layers.nodes(component);
        if (is_loop(graph, nodes)) throw HasCycles(game, graph.state(nodes[0]), purpose);
    }
}

// Kahn's algorithm.
void sort_topologically(Tree& tree) {
    std::vector<Index> parents(tree.nodes.size());
    for (const Tree::Branch& branch : tree.branches)
        if (branch.target != nothing) ++parents[branch.target];
    tree.order = {0};
    for (std::size_t i = 0; i < tree.order.size(); ++i)
        for (const Tree::Branch& branch : tree.branches_of(tree.order[i]))
            if (branch.target != nothing && --parents[branch.target] == 0)
                tree.order.push_back(branch.target);
    if (tree.order.size() != tree.nodes.size()) throw InternalError("a tree has a cycle");
}

struct WordsHash {
    std::size_t operator()(const std::vector<std::uint64_t>& key) const {
        std::uint64_t hash = key.size();
        for (const std::uint64_t word : key) hash = mix_bits(hash ^ word) + 1;
        return hash;
    }
};

class Unfolder {
public:
    Unfolder(const PerfectRecallView& game, InternTable& states, ResourceMonitor& monitor,
             const Unfolding::Reward& reward)
        : tree{.title = game.preface().description,
               .players = game.players,
               .player_names = game.player_names,
               .pays = {Payoffs(game.payoffs)}},
          game_(game),
          walker_(game),
          states_(states),
          reward_(reward),
          pacer_(monitor) {
        monitor.begin_stage("listing what each player can know", "positions");
        tree.add_node(nothing, 0);
        walker_.start(steps_);
        take_step({0, 0});
    }

    // Returns false if the tree outgrew the limit.
    bool run(std::uint64_t most_positions) {
        while (tree.nodes.size() < refs_.size()) {
            if (refs_.size() > most_positions || tree.branches.size() > 4 * most_positions)
                return false;
            expand(static_cast<Index>(tree.nodes.size()));
            pacer_.monitor().advance(1);
        }
        return true;
    }

    Tree tree;

private:
    using Key = std::vector<std::uint64_t>;

    void expand(Index node) {
        ODDSMITH_ASSERT(node == tree.nodes.size() && origins_.size() == refs_.size());
        const State state = states_.key(refs_[node]);
        const Turn& turn = walker_.open(state);
        const Index action_set = action_set_of(turn.options);
        tree.add_node(turn.is_choice() ? set_of(turn, action_set, state) : nothing, action_set);
        peeking_.note_turn(walker_, turn, node);
        if (!turn.is_choice()) {
            const Index first = probabilities_of(turn.weights);
            for (Index i = 0; i < turn.options.size(); ++i)
                tree.branches[tree.nodes[node].first_branch + i].probability = first + i;
        }
        for (Index option = 0; option < turn.options.size(); ++option) {
            walker_.follow(option, steps_);
            take_step({node, option});
        }
        pacer_.spend(8 * turn.options.size());
    }

    void take_step(Fork origin) {
        peeking_.note_step(walker_, origin);
        Tree::Branch& branch = tree.branches[tree.nodes[origin.node].first_branch + origin.option];
        branch.pay = pay_of_step();
        if (steps_[0].outcome == Outcome::goes_on) {
            const auto [ref, is_new] =
                states_.intern(steps_.state(0), hash_words(steps_.state(0)), writer_);
            if (is_new) {
                states_.payload<Index>(ref) = static_cast<Index>(refs_.size());
                refs_.push_back(ref);
                origins_.push_back(origin);
            }
            branch.target = states_.payload<Index>(ref);
        }
        steps_.clear();
    }

    // Calls `make` once for each distinct list of values.
    template <class Make>
    Index memoized(std::unordered_map<Key, Index, WordsHash>& known, Values values,
                   const Make& make, std::uint64_t extra = 0) {
        key_.assign(1, extra);
        for (const Value value : values) key_.push_back(walker_.keep(value).bits());
        const auto [entry, is_new] = known.try_emplace(key_, 0);
        if (is_new) entry->second = static_cast<Index>(make());
        return entry->second;
    }

    Index action_set_of(Values options) {
        return memoized(action_set_numbers_, options, [&] {
            std::vector<Index> action_set;
            for (const Value option : options)
                action_set.push_back(labels_.literal_for(walker_.keep(option)));
            tree.action_sets.push_back(std::move(action_set));
            return tree.action_sets.size() - 1;
        });
    }

    Index probabilities_of(Values weights) {
        return memoized(probabilities_, weights, [&] {
            Rational total = 0;
            for (const Value weight : weights) total += to_rational(weight);
            for (const Value weight : weights)
                tree.probabilities.emplace_back(to_rational(weight) / total);
            return tree.probabilities.size() - weights.size();
        });
    }

    Index pay_of_step() {
        const Values paid = steps_.pays.slice(0, game_.payoffs);
        const Outcome outcome = steps_[0].outcome;
        return memoized(
            pays_, paid,
            [&]() -> std::size_t {
                Payoffs pay;
                for (const Value amount : paid)
                    pay.push_back(reward_ ? reward_(amount, outcome, pay.size())
                                          : to_rational(amount));
                if (pay == tree.pays[0]) return 0;
                tree.pays.push_back(std::move(pay));
                return tree.pays.size() - 1;
            },
            static_cast<std::uint64_t>(outcome));
    }

    Index set_of(const Turn& turn, Index action_set, State state) {
        const auto [entry, is_new] = sets_.try_emplace(walker_.knowledge(), tree.sets.size());
        if (is_new)
            tree.sets.push_back({turn.player, labels_.literal_for(walker_.keep(turn.name)),
                                 action_set, labels_.observation_for(walker_.knowledge()),
                                 game_.site(state).line});
        return entry->second;
    }

    const PerfectRecallView& game_;
    PerfectRecallView::Walker walker_;
    InternTable& states_;
    InternTable::Writer writer_;
    const Unfolding::Reward& reward_;
    Pacer pacer_;
    Steps steps_;
    std::vector<InternTable::Ref> refs_{InternTable::absent};
    std::vector<Fork> origins_{{0, 0}};
    PeekCheck peeking_{game_, 0, origins_, [this](Index node) { return states_.key(refs_[node]); }};
    Key key_;
    TreeLabels labels_{game_, tree};
    std::unordered_map<Key, Index, WordsHash> action_set_numbers_;
    std::unordered_map<Key, Index, WordsHash> probabilities_;
    std::unordered_map<Key, Index, WordsHash> pays_;
    std::unordered_map<Memory, Index> sets_;
};

}  // namespace

Index TreeLabels::literal_for(Value kept) {
    const auto [entry, is_new] = literals_.try_emplace(kept.bits(), tree_.literals.size());
    if (is_new) tree_.literals.push_back(literal_of(kept));
    return entry->second;
}

Index TreeLabels::offer_at(Memory memory) {
    if (memory == 0 || game_.recall(memory).kind != EventKind::offered) return nothing;
    const auto [entry, is_new] = offers_.try_emplace(game_.last_in(memory), tree_.offers.size());
    if (is_new) {
        tree_.offers.emplace_back();
        for (const Value option : game_.options_in(entry->first))
            tree_.offers.back().push_back(literal_for(option));
    }
    return entry->second;
}

Index TreeLabels::observation_for(Memory memory) {
    std::vector<Memory> unknown;
    for (; !observations_.contains(memory); memory = game_.recall(memory).earlier)
        unknown.push_back(memory);
    Index last = observations_[memory];
    for (; !unknown.empty(); unknown.pop_back()) {
        const PerfectRecallView::Recollection seen = game_.recall(unknown.back());
        if (seen.kind != EventKind::offered) {
            tree_.observations.push_back(
                {last, seen.kind == EventKind::picked ? literal_for(seen.name) : nothing,
                 seen.chooser, literal_for(seen.value), offer_at(seen.earlier)});
            last = static_cast<Index>(tree_.observations.size() - 1);
        }
        observations_[unknown.back()] = last;
    }
    return last;
}

Unfolding::Unfolding(const Game& game, std::string_view purpose, ResourceMonitor& monitor,
                     std::uint64_t most_positions, const Reward& reward, Merging merging)
    : tree_(game.tree()) {
    if (tree_) return;
    const auto& recall_view = dynamic_cast<const PerfectRecallView&>(game);
    check_for_cycles(recall_view.other(), purpose, monitor);
    const auto unfold = [&](std::uint64_t most) {
        states_ = std::make_unique<InternTable>(sizeof(Index), monitor);
        Unfolder unfolder(recall_view, *states_, monitor, reward);
        return unfolder.run(most) ? std::optional(std::move(unfolder.tree)) : std::nullopt;
    };
    const bool may_merge = merging != Merging::never && !game.traits.has_fixed_strategies &&
                           !game.traits.has_adversary;
    std::optional<Tree> made;
    with_mistakes_traced(recall_view.other(), monitor, [&] {
        if (may_merge && merging == Merging::if_large) made = unfold(most_positions_unmerged);
        if (made) return;
        states_.reset();
        if (std::optional<BeliefTree> merged =
                may_merge ? unfold_beliefs(recall_view, reward, most_positions, monitor)
                          : std::nullopt) {
            made = std::move(merged->tree);
            sets_ = std::move(merged->sets);
            walker_ = std::make_unique<PerfectRecallView::Walker>(recall_view);
            return;
        }
        made = unfold(most_positions);
    });
    if (!made)
        throw LimitError(Limit::size,
                         fmt::format("with all that its players remember, this game has more "
                                     "than {} positions, the limit for {}",
                                     with_commas(most_positions), purpose),
                         "make it smaller, or let the players see less that does not matter");
    sort_topologically(*made);
    tree_ = std::make_shared<const Tree>(std::move(*made));
}

Index Unfolding::set_at(State state) const {
    if (!walker_)
        return tree_->nodes[states_ ? states_->payload<Index>(states_->find(state)) : state[0]].set;
    const std::scoped_lock lock(mutex_);
    return walker_->open(state).is_choice() ? sets_.at(walker_->knowledge()) : nothing;
}

}  // namespace oddsmith
