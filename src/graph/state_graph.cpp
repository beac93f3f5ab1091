#include "graph/state_graph.hpp"

#include <array>
#include <atomic>
#include <mutex>
#include <numeric>
#include <utility>

#include "game/action_sets.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "support/assert.hpp"

namespace oddsmith {
namespace {

constexpr Node nodes_per_task = 256;
constexpr Node tasks_per_batch = 64;
constexpr std::size_t steps_at_once = 128;

// In a game that may be endless, a deep state is left unexplored if it is much larger than those of
// the first levels. Otherwise ever longer numbers or lists would fill the memory long before the
// limit on states was reached.
constexpr std::uint64_t opening_depth = 50;
constexpr std::uint64_t deep_in_play = 1000;
constexpr std::uint64_t most_growth = 128;

// In a shape's key, each step has a word of flags, then its weight and its pays if it has them.
constexpr Word hidden_payments_flag = 1;
constexpr Word pays_flag = 2;
constexpr Word weight_flag = 4;
constexpr unsigned outcome_shift = 3;

void put(Word*& at, Value value) {
    *at++ = static_cast<Word>(value.bits());
    *at++ = static_cast<Word>(value.bits() >> 32);
}

Value take(const Word*& at) {
    at += 2;
    return Value::from_bits(at[-2] | std::uint64_t{at[-1]} << 32);
}

}  // namespace

std::vector<Rational> exact_probabilities(std::span<const Arc> arcs) {
    std::vector<Rational> probabilities;
    probabilities.reserve(arcs.size());
    if (std::ranges::all_of(arcs, [](const Arc& arc) {
            return arc.weight.is_integer() && std::in_range<std::uint32_t>(arc.weight.as_integer());
        })) {
        std::int64_t sum = 0;
        for (const Arc& arc : arcs) sum += arc.weight.as_integer();
        for (const Arc& arc : arcs) {
            const std::int64_t common = std::gcd(arc.weight.as_integer(), sum);
            probabilities.emplace_back(integer_of(arc.weight.as_integer() / common),
                                       integer_of(sum / common));
        }
        return probabilities;
    }
    Rational total = 0;
    for (const Arc& arc : arcs) {
        const Rational& weight = probabilities.emplace_back(to_rational(arc.weight));
        is_whole(weight) && is_whole(total) ? void(total.get_num() += weight.get_num())
                                            : void(total += weight);
    }
    for (Rational& probability : probabilities) probability /= total;
    return probabilities;
}

StateGraph::StateGraph(const Game& game, Workers& workers, ResourceMonitor& monitor, Picks picks)
    : game_(game),
      picks_(std::move(picks)),
      workers_(workers),
      monitor_(monitor),
      table_(sizeof(Node), monitor),
      shape_table_(sizeof(std::uint32_t), monitor),
      findings_(tasks_per_batch) {
    for (unsigned i = 0; i < workers.count(); ++i)
        explorers_.push_back({.stepper = game.stepper(), .pacer = Pacer(monitor)});
    shapes_.push_back({});
    first_edges_.push_back(0);
    for (Node node = 0; node < first_state; ++node) refs_.push_back(InternTable::absent);

    Findings& start = findings_[0];
    start.shapes.append(std::array{InternTable::absent, InternTable::absent});
    explorers_[0].stepper->start(explorers_[0].steps);
    constexpr Value one = Value::integer(1);
    start.shapes.push_back(intern_shape({.weights = {&one, 1}}, 0, explorers_[0]));
    intern_targets(explorers_[0], start);
    number(start);
    outsized_ = 0;
}

Node StateGraph::find(State state) const {
    const InternTable::Ref ref = table_.find(state);
    return ref == InternTable::absent ? nothing : table_.payload<Node>(ref);
}

void StateGraph::grow(std::uint64_t wanted) {
    monitor_.begin_stage("exploring", "states");
    monitor_.advance(states());
    while (can_grow() && states() < wanted) {
        if (expanded_ >= level_end_) {
            level_end_ = size();
            if (++depth_ <= opening_depth)
                largest_bulk_ = std::max(
                    largest_bulk_, 2 * explorers_[0].stepper->bulk(state(expanded_)) + most_growth);
        }
        const Node first = expanded_;
        const Node end = std::min(level_end_, first + nodes_per_task * tasks_per_batch);
        const Node known = size();
        expand_batch(first, end);
        monitor_.advance(size() - known);
    }
}

// Whichever thread ends a task also numbers the findings that are next in turn, if no other is.
void StateGraph::expand_batch(Node first, Node end) {
    batch_.clear();
    batch_.append(refs_.slice(first, end - first));  // numbering may move those
    const std::size_t tasks = (batch_.size() + nodes_per_task - 1) / nodes_per_task;
    std::array<std::atomic<bool>, tasks_per_batch> is_ready{};
    std::mutex numbering;
    std::size_t next = 0;
    const auto number_ready = [&] {
        // A failure leaves `next` at the end, so that nothing is numbered twice.
        while (next < tasks && is_ready[next].load(std::memory_order_acquire)) {
            const std::size_t task = std::exchange(next, tasks);
            number(findings_[task]);
            next = task + 1;
        }
    };
    workers_.share(tasks, [&](unsigned worker, std::size_t task) {
        const std::size_t from = task * nodes_per_task;
        expand(batch_.slice(from, std::min<std::size_t>(nodes_per_task, batch_.size() - from)),
               explorers_[worker], findings_[task]);
        is_ready[task].store(true, std::memory_order_release);
        if (const std::unique_lock lock(numbering, std::try_to_lock); lock) number_ready();
    });
    number_ready();
}

void StateGraph::expand(std::span<const InternTable::Ref> refs, Explorer& explorer,
                        Findings& findings) {
    findings.shapes.clear();
    findings.targets.clear();
    const bool may_be_outsized = depth_ > deep_in_play && game_.traits.may_be_endless;
    for (const InternTable::Ref ref : refs) {
        const State own = table_.key(ref);
        if (may_be_outsized && explorer.stepper->bulk(own) > largest_bulk_) {
            findings.shapes.push_back(InternTable::absent);
            continue;
        }
        const std::size_t first_step = explorer.steps.size();
        const Turn& turn = explorer.stepper->open(own);
        if (!picks_ || !turn.is_choice()) {
            explorer.stepper->follow_all(explorer.steps);
        } else if (const std::uint32_t pick = picks_(own); pick != nothing) {
            explorer.stepper->follow(pick, explorer.steps);
        } else {
            findings.shapes.push_back(InternTable::absent);
            continue;
        }
        findings.shapes.push_back(intern_shape(turn, first_step, explorer));
        if (explorer.steps.size() >= steps_at_once) intern_targets(explorer, findings);
    }
    intern_targets(explorer, findings);
}

InternTable::Ref StateGraph::intern_shape(const Turn& turn, std::size_t first, Explorer& explorer) {
    const Steps& steps = explorer.steps;
    const std::size_t count = steps.size() - first;
    explorer.shape_key.clear();
    Word* const key =
        explorer.shape_key.extend(4 + game_.players + count * (3 + 2 * game_.payoffs));
    Word* at = key;
    *at++ = static_cast<Word>(count << 1 | (turn.is_choice() ? 1 : 0));
    put(at, turn.total);
    if (turn.mover == Mover::adversary) {
        *at++ = static_cast<Word>(Shape::adversary);
    } else if (turn.is_choice() && (game_.players > 1 || game_.traits.has_adversary)) {
        const bool is_together = turn.mover == Mover::everyone && !game_.is_team;
        *at++ = static_cast<Word>(is_together ? Shape::everyone : turn.player);
        if (is_together) at = std::ranges::copy(turn.counts_of_each(), at).out;
    }
    for (std::size_t i = 0; i < count; ++i) {
        const Step& step = steps[first + i];
        const Values pays = steps.pays.slice((first + i) * game_.payoffs, game_.payoffs);
        const bool has_pays = std::ranges::any_of(pays, [](Value paid) { return paid != Value(); });
        const bool has_weight = !turn.is_choice() && turn.weights[i] != Value::integer(1);
        *at++ = static_cast<Word>(step.outcome) << outcome_shift | (has_weight ? weight_flag : 0) |
                (has_pays ? pays_flag : 0) | (step.has_hidden_payments ? hidden_payments_flag : 0);
        if (has_weight) put(at, turn.weights[i]);
        if (has_pays)
            for (const Value paid : pays) put(at, paid);
    }
    const Words shape(key, at);
    return shape_table_.intern(shape, hash_words(shape), explorer.shape_writer).ref;
}

// In three passes, so that cache misses overlap.
void StateGraph::intern_targets(Explorer& explorer, Findings& findings) {
    const Steps& steps = explorer.steps;
    explorer.hashes.clear();
    for (std::size_t i = 0; i < steps.size(); ++i) {
        explorer.hashes.push_back(hash_words(steps.state(i)));
        table_.prefetch(explorer.hashes.back());
    }
    for (const std::uint64_t hash : explorer.hashes) table_.prefetch_record(hash);
    for (std::size_t i = 0; i < steps.size(); ++i)
        if (steps[i].outcome == Outcome::goes_on)
            findings.targets.push_back(
                table_.intern(steps.state(i), explorer.hashes[i], explorer.state_writer).ref);
    explorer.pacer.spend(steps.size());
    explorer.steps.clear();
}

void StateGraph::number(const Findings& findings) {
    ODDSMITH_ASSERT(first_edges_.size() == std::size_t{expanded_} + 1);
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
        if (targets_.size() >= nothing || size() >= nothing / 2)
            throw LimitError(
                Limit::memory,
                "the game outgrew the 2 billion states or 4 billion moves that a graph can hold");
        first_edges_.push_back(static_cast<std::uint32_t>(targets_.size()));
        ++expanded_;
    }
    ODDSMITH_ASSERT(next == findings.targets.end());
}

std::uint32_t StateGraph::number_shape(InternTable::Ref ref) {
    auto& number = shape_table_.payload<std::uint32_t>(ref);
    if (number != 0) return number;
    const Word* at = shape_table_.key(ref).data();
    const Word head = *at++;
    Shape made{static_cast<std::uint32_t>(arcs_.size()), head >> 1, (head & 1) != 0, take(at)};
    if (made.is_choice && (game_.players > 1 || game_.traits.has_adversary))
        made.player = static_cast<int>(*at++);
    if (made.player == Shape::everyone) {
        made.first_count = static_cast<std::uint32_t>(counts_.size());
        counts_.append(Words(at, game_.players));
        at += game_.players;
    }
    std::vector<Value> weights;
    for (std::uint32_t i = 0; i < made.arcs; ++i) {
        const Word flags = *at++;
        weights.push_back((flags & weight_flag) != 0 ? take(at) : Value::integer(1));
        arcs_.push_back({weights.back(), 1, static_cast<Outcome>(flags >> outcome_shift),
                         (flags & hidden_payments_flag) != 0});
        for (std::size_t payoff = 0; payoff < game_.payoffs; ++payoff)
            pays_.push_back((flags & pays_flag) != 0 ? take(at) : Value());
    }
    std::vector<double> probabilities;
    if (!made.is_choice) find_probabilities(weights, probabilities);
    for (std::size_t i = 0; i < probabilities.size(); ++i)
        arcs_[made.first_arc + i].probability = probabilities[i];
    shapes_.push_back(made);
    return number = static_cast<std::uint32_t>(shapes_.size() - 1);
}

}  // namespace oddsmith
