#include "graph/state_graph.hpp"

#include <array>
#include <bit>

namespace oddsmith {
namespace {

constexpr Node nodes_per_task = 256;
constexpr Node tasks_per_batch = 64;

// In a game that may be endless, a state this far in is left unexplored if it has grown by this
// many words. Otherwise ever longer numbers or lists would fill the memory long before any count
// of states was reached.
constexpr std::uint64_t far_in = 1000;
constexpr std::uint64_t most_growth = 128;

void put(FlatVector<Word>& words, std::uint64_t bits) {
    words.push_back(static_cast<Word>(bits));
    words.push_back(static_cast<Word>(bits >> 32));
}

std::uint64_t take(const Word*& at) {
    at += 2;
    return at[-2] | std::uint64_t{at[-1]} << 32;
}

}  // namespace

StateGraph::StateGraph(const Game& game, Workers& workers, Watch& watch)
    : game_(game),
      workers_(workers),
      watch_(watch),
      table_(sizeof(Node), watch),
      shape_table_(sizeof(std::uint32_t), watch),
      findings_(tasks_per_batch) {
    for (unsigned i = 0; i < workers.count(); ++i)
        explorers_.push_back({.stepper = game.stepper(), .pacer = Pacer(watch)});
    shapes_.push_back({});
    first_edges_.push_back(0);
    for (Node node = 0; node < first_state; ++node) refs_.push_back(InternTable::absent);

    Findings& start = findings_[0];
    start.shapes.append(std::array{InternTable::absent, InternTable::absent});
    explorers_[0].stepper->start(explorers_[0].steps);
    constexpr Value one = Value::integer(1);
    constexpr double certain = 1;
    note_steps({.weights = {&one, 1}, .chances = {&certain, 1}}, explorers_[0], start);
    number(start);
    outsized_ = 0;
    if (states() > 0)
        largest_bulk_ = 2 * explorers_[0].stepper->bulk(state(first_state)) + most_growth;
}

Node StateGraph::find(State state) const {
    const InternTable::Ref ref = table_.find(state);
    return ref == InternTable::absent ? nothing : table_.payload<Node>(ref);
}

void StateGraph::grow(std::uint64_t wanted) {
    watch_.begin_stage("exploring", "states");
    watch_.advance(states());
    while (can_grow() && states() < wanted) {
        if (expanded_ >= level_end_) {
            level_end_ = size();
            ++depth_;
        }
        const Node first = expanded_;
        const Node end = std::min(level_end_, first + nodes_per_task * tasks_per_batch);
        const std::size_t tasks = (end - first + nodes_per_task - 1) / nodes_per_task;
        const auto work = [&](unsigned worker, std::size_t task) {
            findings_[task].shapes.clear();
            findings_[task].targets.clear();
            const Node from = first + static_cast<Node>(task) * nodes_per_task;
            for (Node node = from; node < std::min(end, from + nodes_per_task); ++node)
                expand(node, explorers_[worker], findings_[task]);
        };
        tasks == 1 ? work(0, 0) : workers_.share(tasks, work);
        const Node known = size();
        for (std::size_t task = 0; task < tasks; ++task) number(findings_[task]);
        watch_.advance(size() - known);
    }
}

void StateGraph::expand(Node node, Explorer& explorer, Findings& findings) {
    if (depth_ > far_in && game_.traits.may_be_endless &&
        explorer.stepper->bulk(state(node)) > largest_bulk_) {
        findings.shapes.push_back(InternTable::absent);
        return;
    }
    explorer.steps.clear();
    const Turn& turn = explorer.stepper->open(state(node));
    explorer.stepper->follow_all(explorer.steps);
    note_steps(turn, explorer, findings);
}

void StateGraph::note_steps(const Turn& turn, Explorer& explorer, Findings& findings) {
    const Steps& steps = explorer.steps;
    FlatVector<Word>& key = explorer.shape_key;
    key.clear();
    key.push_back(static_cast<Word>(steps.size() << 1 | (turn.is_choice() ? 1 : 0)));
    put(key, turn.total.bits());
    explorer.hashes.clear();
    for (std::size_t i = 0; i < steps.size(); ++i) {
        explorer.hashes.push_back(hash_words(steps.state(i)));
        table_.prefetch(explorer.hashes.back());
        const Values pays = steps.pays.slice(i * game_.payoffs, game_.payoffs);
        const bool has_pays = std::ranges::any_of(pays, [](Value paid) { return paid != Value(); });
        key.push_back(static_cast<Word>(steps[i].outcome) << 2 | (has_pays ? 2 : 0) |
                      (steps[i].wobbles ? 1 : 0));
        if (!turn.is_choice()) {
            put(key, turn.weights[i].bits());
            put(key, std::bit_cast<std::uint64_t>(turn.chances[i]));
        }
        if (has_pays)
            for (const Value paid : pays) put(key, paid.bits());
    }
    const Words shape = key.slice(0, key.size());
    findings.shapes.push_back(
        shape_table_.intern(shape, hash_words(shape), explorer.shape_writer).ref);
    for (std::size_t i = 0; i < steps.size(); ++i)
        if (steps[i].outcome == Outcome::goes_on)
            findings.targets.push_back(
                table_.intern(steps.state(i), explorer.hashes[i], explorer.state_writer).ref);
    explorer.pacer.spend(steps.size());
}

void StateGraph::number(const Findings& findings) {
    const InternTable::Ref* next = findings.targets.begin();
    for (const InternTable::Ref shape_ref : findings.shapes) {
        if (shape_ref == InternTable::absent) ++outsized_;
        shape_numbers_.push_back(shape_ref == InternTable::absent ? 0 : number_shape(shape_ref));
        const Shape& found = shapes_[shape_numbers_.back()];
        for (const Arc& arc : arcs_.slice(found.first_arc, found.arcs)) {
            if (arc.outcome != Outcome::goes_on) {
                targets_.push_back(arc.outcome == Outcome::ends ? ended : rejected);
                continue;
            }
            Node& target = table_.payload<Node>(*next);
            if (target == 0) {
                target = size();
                refs_.push_back(*next);
            }
            targets_.push_back(target);
            ++next;
        }
        first_edges_.push_back(targets_.size());
        ++expanded_;
    }
}

std::uint32_t StateGraph::number_shape(InternTable::Ref ref) {
    auto& number = shape_table_.payload<std::uint32_t>(ref);
    if (number != 0) return number;
    const Word* at = shape_table_.key(ref).data();
    const Word head = *at++;
    const Shape made{static_cast<std::uint32_t>(arcs_.size()), head >> 1, (head & 1) != 0,
                     Value::from_bits(take(at))};
    for (std::uint32_t i = 0; i < made.arcs; ++i) {
        const Word flags = *at++;
        Arc arc{Value::integer(1), 1, static_cast<Outcome>(flags >> 2), (flags & 1) != 0};
        if (!made.is_choice) {
            arc.weight = Value::from_bits(take(at));
            arc.chance = std::bit_cast<double>(take(at));
        }
        arcs_.push_back(arc);
        for (std::size_t payoff = 0; payoff < game_.payoffs; ++payoff)
            pays_.push_back((flags & 2) != 0 ? Value::from_bits(take(at)) : Value());
    }
    shapes_.push_back(made);
    return number = static_cast<std::uint32_t>(shapes_.size() - 1);
}

}  // namespace oddsmith
