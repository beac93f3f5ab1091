#include "solve/backward_induction.hpp"

#include <thread>

namespace oddsmith {
namespace {

// A longer play in a game that may be endless is left to a method that can stop part of the way.
constexpr std::uint32_t longest_play = 4000;

// Starting threads takes longer than solving a small game.
constexpr std::uint64_t steps_alone = 20'000;

struct Induction {
    std::optional<Interval> bounds;  // absent if the method does not apply
};

class Searcher {
public:
    Searcher(const Game& game, const Aim& aim, InternTable& table, Watch& watch, unsigned worker)
        : stepper_(game.stepper()),
          rewards_(aim),
          table_(table),
          pacer_(watch),
          payoffs_(game.payoffs),
          payoff_(aim.payoff),
          worker_(worker),
          longest_(game.traits.may_be_endless ? longest_play : Evaluation::claimed - 1) {
        stepper_->start(steps_);
        push(InternTable::absent, false, 0);
        edges_[0].chance = 1;
    }

    // Goes on until the game is solved, an obstacle is met, or `should_pause` holds.
    template <class ShouldPause>
    std::optional<Induction> run(const ShouldPause& should_pause) {
        while (!result_ && !should_pause()) {
            Frame& frame = frames_.back();
            if (frame.ref != InternTable::absent && is_done(status(frame.ref))) {
                pop();
            } else if (const InternTable::Ref next = next_unsolved(frame);
                       next != InternTable::absent) {
                enter(next);
            } else if (!result_) {
                finish(frame);
            }
        }
        return result_;
    }

    std::uint64_t steps_taken() const { return pacer_.spent(); }

private:
    struct Frame {
        InternTable::Ref ref;
        std::uint32_t count;
        std::size_t first;
        std::uint32_t looked_at;  // the first round puts off what others are working on
        bool has_put_off;
        bool is_choice;
    };
    struct Edge {
        std::uint64_t hash;
        double chance;
        InternTable::Ref ref;
    };

    static bool is_done(std::uint32_t status) { return (status & Evaluation::done) != 0; }
    Evaluation& at(InternTable::Ref ref) const { return table_.payload<Evaluation>(ref); }
    std::uint32_t status(InternTable::Ref ref) const {
        return at(ref).status.load(std::memory_order_acquire);
    }

    void enter(InternTable::Ref ref) {
        std::uint32_t seen = 0;
        while (!at(ref).status.compare_exchange_weak(seen, seen | 1U << worker_,
                                                     std::memory_order_acquire))
            if (is_done(seen)) return;
        if (frames_.size() > longest_) {
            result_ = Induction();
            return;
        }
        const std::size_t first = steps_.size();
        const Turn& turn = stepper_->open(table_.key(ref));
        stepper_->follow_all(steps_);
        push(ref, turn.is_choice(), first);
        for (std::size_t i = 0; i < turn.chances.size(); ++i)
            edges_[first + i].chance = turn.chances[i];
    }

    // Hashes all the successors before looking any up, so that their cache misses overlap.
    void push(InternTable::Ref ref, bool is_choice, std::size_t first) {
        const std::size_t end = steps_.size();
        edges_.extend(end - first);
        for (std::size_t i = first; i < end; ++i) {
            if (steps_[i].outcome == Outcome::goes_on)
                table_.prefetch(edges_[i].hash = hash_words(steps_.state(i)));
        }
        for (std::size_t i = first; i < end; ++i) {
            if (steps_[i].outcome == Outcome::goes_on) table_.prefetch_record(edges_[i].hash);
        }
        for (std::size_t i = first; i < end; ++i)
            edges_[i].ref = steps_[i].outcome == Outcome::goes_on
                                ? table_.intern(steps_.state(i), edges_[i].hash, writer_).ref
                                : InternTable::absent;
        frames_.push_back(
            {ref, static_cast<std::uint32_t>(end - first), first, 0, false, is_choice});
        pacer_.spend(end - first);
    }

    void pop() {
        steps_.truncate(frames_.back().first, payoffs_);
        edges_.truncate(frames_.back().first);
        frames_.pop_back();
    }

    InternTable::Ref next_unsolved(Frame& frame) {
        while (frame.looked_at < (frame.has_put_off ? 2 * frame.count : frame.count)) {
            const bool is_first_round = frame.looked_at < frame.count;
            const std::uint32_t turn =
                is_first_round ? frame.looked_at : frame.looked_at - frame.count;
            const InternTable::Ref ref =
                edges_[frame.first +
                       ((worker_ % 2 == 0) == is_first_round ? turn : frame.count - 1 - turn)]
                    .ref;
            ++frame.looked_at;
            const std::uint32_t seen = ref == InternTable::absent ? Evaluation::done : status(ref);
            if (is_done(seen)) continue;
            if ((seen >> worker_ & 1) != 0) {
                result_ = Induction();
                break;
            }
            if (seen == 0 || !is_first_round) return ref;
            frame.has_put_off = true;
        }
        return InternTable::absent;
    }

    void finish(const Frame& frame) {
        std::uint32_t height = 0;
        WeightedMean mean;
        options_.clear();
        for (std::size_t i = frame.first; i < frame.first + frame.count; ++i) {
            Interval worth =
                rewards_.bounds(steps_.pays[i * payoffs_ + payoff_], steps_[i].outcome);
            if (edges_[i].ref != InternTable::absent) {
                const Evaluation& next = at(edges_[i].ref);
                height = std::max(
                    height, next.status.load(std::memory_order_acquire) % Evaluation::claimed);
                worth = worth.is_zero() ? next.bounds : worth + next.bounds;
            }
            frame.is_choice ? options_.push_back(worth) : mean.add(edges_[i].chance, worth);
        }
        if (mean.is_undefined()) throw BothInfinities();
        const auto [bounds, pick] = frame.is_choice ? best_of(options_.slice(0, frame.count))
                                                    : std::pair(mean.result(), 0U);
        if (frame.ref == InternTable::absent) {
            result_ = Induction{bounds};
        } else if (height >= longest_) {
            result_ = Induction();
        } else {
            publish(at(frame.ref), bounds, pick, height + 1);
            pop();
        }
    }

    void publish(Evaluation& evaluation, Interval bounds, std::uint32_t pick,
                 std::uint32_t height) {
        if ((evaluation.status.fetch_or(Evaluation::claimed, std::memory_order_acquire) &
             Evaluation::claimed) != 0) {
            while (!is_done(evaluation.status.load(std::memory_order_acquire)))
                std::this_thread::yield();
            return;
        }
        evaluation.bounds = bounds;
        evaluation.pick = pick;
        evaluation.status.store(Evaluation::done | Evaluation::claimed | height,
                                std::memory_order_release);
        if (++finished_ % 1024 == 0) pacer_.watch().advance(1024);
    }

    std::unique_ptr<Stepper> stepper_;
    Rewards rewards_;
    InternTable& table_;
    InternTable::Writer writer_;
    Pacer pacer_;
    std::size_t payoffs_;
    std::size_t payoff_;
    unsigned worker_;
    std::uint32_t longest_;
    std::uint64_t finished_ = 0;
    Steps steps_;
    FlatVector<Edge> edges_;
    FlatVector<Frame> frames_;
    FlatVector<Interval> options_;
    std::optional<Induction> result_;
};

}  // namespace

std::optional<Interval> induct_backwards(const Game& game, const Aim& aim, InternTable& table,
                                         Workers& workers, Watch& watch) {
    watch.begin_stage("solving", "states");
    Searcher first(game, aim, table, watch, 0);
    if (const auto result = first.run([&] { return first.steps_taken() > steps_alone; }))
        return result->bounds;

    std::atomic<bool> is_over = false;
    Induction outcome;
    workers.run([&](unsigned worker) {
        const auto should_pause = [&] {
            return is_over.load(std::memory_order_relaxed) || workers.failed();
        };
        const std::optional<Induction> result =
            worker == 0 ? first.run(should_pause)
                        : Searcher(game, aim, table, watch, worker).run(should_pause);
        if (result && !is_over.exchange(true)) outcome = *result;
    });
    return outcome.bounds;
}

std::pair<Interval, std::uint32_t> best_of(std::span<const Interval> options) {
    Interval best = options[0];
    for (const Interval option : options) best = greater_of(best, option);
    // The first that may be best, unless some option is known to attain the value.
    std::uint32_t pick = 0;
    while ((best.is_point() ? options[pick].low : options[pick].high) < best.low) ++pick;
    return {best, pick};
}

}  // namespace oddsmith
