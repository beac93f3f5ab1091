#include "game/tree_game.hpp"

namespace oddsmith {
namespace {

using Index = Tree::Index;

// Turns these players' nodes into uniform chance nodes, and renumbers the information sets.
void leave_to_chance(Tree& tree, Audience players) {
    std::vector<Index> probabilities(tree.sets.size(), nothing);
    for (Tree::Node& node : tree.nodes) {
        if (node.set == nothing || (players >> tree.sets[node.set].player & 1) == 0) continue;
        Index& probability = probabilities[std::exchange(node.set, nothing)];
        if (probability == nothing) {
            probability = static_cast<Index>(tree.probabilities.size());
            tree.probabilities.push_back(make_ratio(1, node.branches));
        }
        for (Index i = 0; i < node.branches; ++i)
            tree.branches[node.first_branch + i].probability = probability;
    }
    std::vector<Index> numbers;
    for (const Tree::Set& set : std::exchange(tree.sets, {})) {
        numbers.push_back(static_cast<Index>(tree.sets.size()));
        if ((players >> set.player & 1) == 0) tree.sets.push_back(set);
    }
    for (Tree::Node& node : tree.nodes)
        if (node.set != nothing) node.set = numbers[node.set];
}

}  // namespace

class TreeGame::Walker final : public Stepper {
public:
    explicit Walker(const TreeGame& game)
        : tree_(*game.tree_),
          packer_(game.store_, heap_),
          literals_(tree_.literals.size(), Value::unset()),
          pays_(tree_.pays.size()) {}

    void start(Steps& into) override { take(tree_.branches[0], into); }

    const Turn& open(State state) override {
        const Tree::Node& node = tree_.nodes[state[0]];
        branches_.clear();
        options_.clear();
        weights_.clear();
        probabilities_.clear();
        for (Index i = 0; i < node.branches; ++i) {
            const Tree::Branch& branch = tree_.branches[node.first_branch + i];
            const Rational& probability = tree_.probabilities[branch.probability];
            if (sgn(probability) == 0) continue;
            branches_.push_back(branch);
            options_.push_back(literal(tree_.action_sets[node.action_set][i]));
            if (node.set != nothing) continue;
            weights_.push_back(adopt({.number = probability}));
            probabilities_.push_back(to_double(probability));
        }
        turn_ = {.name = Value::none(),
                 .audience = ~Audience{0},
                 .options = options_,
                 .weights = weights_,
                 .probabilities = probabilities_};
        if (node.set == nothing) return turn_;
        turn_.mover = Mover::player;
        turn_.player = tree_.sets[node.set].player;
        turn_.name = literal(tree_.sets[node.set].name);
        return turn_;
    }

    void follow(std::size_t option, Steps& into) override { take(branches_[option], into); }
    void follow_all(Steps& into) override {
        for (const Tree::Branch& branch : branches_) take(branch, into);
    }

    std::span<const Event> events() const override { return {}; }
    std::vector<NamedValue> variables(State /*state*/) override { return {}; }
    std::vector<NamedValue> constants(State /*state*/) const override { return {}; }
    void alter(State like, Values /*values*/, Steps& into) override {
        into.add(like, tree_.pays[0].size());
    }
    Value keep(Value value) override { return value; }
    Value adopt(const Literal& given) override {
        heap_.clear();
        return packer_.freeze(value_of(heap_, given));
    }
    std::uint64_t bulk(State /*state*/) const override { return 1; }

private:
    Value literal(Index which) {
        if (literals_[which].is_unset()) literals_[which] = adopt(tree_.literals[which]);
        return literals_[which];
    }

    void take(const Tree::Branch& branch, Steps& into) {
        std::vector<Value>& pay = pays_[branch.pay];
        if (pay.empty())
            for (const Rational& amount : tree_.pays[branch.pay])
                pay.push_back(adopt({.number = amount}));
        const bool ends = branch.target == nothing;
        into.add(ends ? State() : State(&branch.target, 1), 0);
        into.pays.append(pay);
        if (ends) into.steps.back().outcome = Outcome::ends;
    }

    const Tree& tree_;
    Heap heap_;
    Packer packer_;
    std::vector<Value> literals_;  // these two are filled in as they are met
    std::vector<std::vector<Value>> pays_;
    Turn turn_;
    std::vector<Tree::Branch> branches_;
    std::vector<Value> options_;
    std::vector<Value> weights_;
    std::vector<double> probabilities_;
};

TreeGame::TreeGame(Tree given, Audience at_random, ResourceMonitor& monitor)
    : preface_{{}, given.title, given.remark}, store_(monitor) {
    if (at_random != 0) leave_to_chance(given, at_random);
    players = given.players;
    payoffs = static_cast<std::size_t>(players);
    player_names = given.player_names;
    traits.has_payments = true;
    std::vector<bool> was_met(given.sets.size());
    for (const Tree::Node& node : given.nodes) {
        if (node.set == nothing) {
            traits.has_chance = traits.has_chance || node.branches > 1;
            continue;
        }
        traits.has_choices = true;
        traits.has_hidden_events = traits.has_hidden_events || was_met[node.set];
        traits.free_players |= Audience{1} << given.sets[node.set].player;
        was_met[node.set] = true;
    }
    tree_ = std::make_shared<const Tree>(std::move(given));
}

std::unique_ptr<Stepper> TreeGame::stepper() const { return std::make_unique<Walker>(*this); }

Site TreeGame::site(State state) const {
    const Index set = tree_->nodes[state[0]].set;
    if (set == nothing) return {0, 0, {-infinity, infinity}, "chance"};
    return {set + 1, tree_->sets[set].line, {-infinity, infinity}};
}

}  // namespace oddsmith
