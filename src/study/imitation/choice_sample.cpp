#include "study/imitation/choice_sample.hpp"

#include "graph/state_queue.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t most_sampled_choices = 24'000;
constexpr std::uint64_t most_sampled_options = 400'000;
constexpr double work_of_move = 300;
constexpr double work_of_listed_state = 15'000;
constexpr double moves_for_each_choice = 60;  // once all are listed, to find how often each is met

// A sheet makes the same mistake again and again, so in a third of the plays the player clings to
// one option at one place, and the rivals slip.
constexpr double clinging = 0.9;
constexpr double slipping = 0.1;
constexpr double weight_of_straying = 0.1;
constexpr std::uint64_t most_moves_clinging = 300;
constexpr std::uint64_t longest_play = 20'000;

class Sampler {
public:
    Sampler(const Solved& solved, const Companion& companion, std::optional<int> seat,
            ResourceMonitor& monitor)
        : companion_(companion), seat_(seat), expert_(solved), pacer_(monitor) {}

    // Lists the choices nearest to the start, and so the rare ones there too.
    void list(double work, std::size_t most_choices) {
        StateQueue queue(pacer_.monitor());
        walker_->start(steps_);
        queue.meet(steps_);
        for (std::size_t i = 0; i < queue.size(); ++i) {
            if (spent() > work || found_.choices.size() >= most_choices) return;
            const Turn& turn = walker_->open(queue[i]);
            const std::optional<int> player = chooser_at(turn);
            pacer_.spend(turn.options.size());
            walker_->follow_all(steps_);
            queue.meet(steps_);
            if (player && number_of(queue[i], *player) == nothing) return;
        }
        found_.is_whole = true;
    }

    ChoiceSample play(double work) {
        const std::uint64_t most_moves =
            found_.is_whole
                ? pacer_.spent() + 2000 +
                      static_cast<std::uint64_t>(moves_for_each_choice * found_.choices.size())
                : std::numeric_limits<std::uint64_t>::max();
        const auto has_room = [&] {
            return spent() < work && pacer_.spent() < most_moves &&
                   (found_.is_whole || (found_.choices.size() < most_sampled_choices &&
                                        options_ < most_sampled_options));
        };
        std::uint64_t& plays = found_.plays;
        for (; plays == 0 || has_room(); ++plays) play_once(plays, has_room);
        for (double& visits : found_.visits)
            visits = std::max(visits, 0.01) /
                     (static_cast<double>(plays) * (2 + weight_of_straying) / 3);
        return std::move(found_);
    }

private:
    double spent() const {
        return static_cast<double>(walker_->work()) + expert_.work() +
               work_of_move * static_cast<double>(pacer_.spent());
    }

    std::optional<int> chooser_at(const Turn& turn) {
        if (turn.is_choice()) pacer_.spend(turn.options.size() * turn.readings.size() / 2);
        if (turn.mover == Mover::everyone) return seat_.value_or(game_.first_chooser());
        if (turn.mover != Mover::player ||
            (!game_.is_team && turn.player != seat_.value_or(turn.player)))
            return std::nullopt;
        return turn.player;
    }

    std::uint32_t number_of(State state, int player) {
        const auto [ref, is_new] = numbers_.intern(state, hash_words(state), writer_);
        auto& number = numbers_.payload<std::uint32_t>(ref);
        if (!is_new) return number;
        number = nothing;
        Expert::Verdict verdict = expert_.verdict_at(companion_.as_solved(state), player);
        if (verdict.best == nothing) return nothing;
        pacer_.spend(10);
        options_ += verdict.losses.size();
        found_.verdicts.push_back(std::move(verdict));
        found_.visits.push_back(0);
        found_.choices.add(state, player);
        return number = found_.choices.size() - 1;
    }

    void play_once(std::uint64_t number, const std::function<bool()>& has_room) {
        RandomStream random(0, number);
        const bool strays = number % 3 == 2 && found_.choices.size() > 0;
        const std::uint32_t habit_site =
            strays ? game_.site(found_.choices.states.state(random.next() % found_.choices.size()))
                         .number
                   : nothing;
        const std::uint64_t habit = random.next();
        std::uint64_t clung = 0;
        steps_.clear();
        walker_->start(steps_);
        pacer_.spend();
        for (std::uint64_t moves = 0;
             steps_[0].outcome == Outcome::goes_on && moves < longest_play && has_room(); ++moves) {
            const KeptState state(steps_.state(0).begin(), steps_.state(0).end());
            const Turn& turn = walker_->open(state);
            const std::optional<int> player = chooser_at(turn);
            const std::uint32_t choice = player ? number_of(state, *player) : 0;
            if (choice == nothing) return;
            if (player) found_.visits[choice] += strays ? weight_of_straying : 1;
            const bool clings = player && game_.site(state).number == habit_site &&
                                clung < most_moves_clinging && random.uniform() < clinging;
            const std::size_t option = !turn.is_choice() ? random.pick(turn.probabilities)
                                       : clings          ? habit % turn.options.size()
                                       : player && !game_.type().may_mix
                                           ? found_.verdicts[choice].best
                                       : strays && !player && random.uniform() < slipping
                                           ? random.next() % turn.options.size()
                                           : expert_.choose(companion_.as_solved(state), random);
            if (option == nothing) return;
            clung += clings ? 1 : 0;
            pacer_.spend();
            steps_.clear();
            walker_->follow(option, steps_);
        }
    }

    const Companion& companion_;
    const Game& game_ = companion_.game();
    std::optional<int> seat_;
    Expert expert_;
    Pacer pacer_;
    std::unique_ptr<Stepper> walker_ = game_.stepper();
    Steps steps_;
    InternTable numbers_{sizeof(std::uint32_t), pacer_.monitor()};
    InternTable::Writer writer_;
    std::uint64_t options_ = 0;
    ChoiceSample found_;
};

}  // namespace

ChoiceSample sample_choices(const Solved& solved, const Companion& companion,
                            std::optional<int> seat, double work, ResourceMonitor& monitor) {
    monitor.begin_stage("sampling positions", "");
    const Solution& solution = *solved.solution;
    Sampler sampler(solved, companion, seat, monitor);
    const bool is_small = static_cast<double>(solution.states) * work_of_listed_state < work;
    if (solution.learnt() == nullptr && !solution.truncation)
        sampler.list(is_small ? work : work / 3, is_small ? nothing : most_sampled_choices / 2);
    return sampler.play(is_small ? 1.5 * work : work);
}

}  // namespace oddsmith
