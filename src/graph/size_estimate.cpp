#include "graph/size_estimate.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "number/random.hpp"

namespace oddsmith {
namespace {

constexpr std::uint64_t most_moves_sampled = 1 << 19;

constexpr std::uint64_t longest_sampled_play = 2000;

// Each play leans its own way, so that long runs of one choice turn up.
std::size_t option_at_random(const Turn& turn, bool minds_odds, double leaning,
                             RandomStream& random) {
    if (!turn.is_choice() && minds_odds) return random.pick(turn.probabilities);
    const double place = turn.is_choice() ? std::pow(random.uniform(), leaning) : random.uniform();
    return std::min(turn.options.size() - 1,
                    static_cast<std::size_t>(place * static_cast<double>(turn.options.size())));
}

// `found` has the count of distinct states after each move. The odds that a move finds a new one
// are taken to go on falling by the same factor each time that the sample doubles.
double extrapolated(const std::vector<std::uint32_t>& found) {
    const std::size_t size = found.size();
    const auto odds_before = [&](std::size_t end) {
        const std::size_t first = end / 2;
        const double fresh = found[end - 1] - found[first] + 0.5;
        return fresh / (static_cast<double>(end - first) - fresh + 1);
    };
    double states = found.back();
    if (size < 64) return states;
    double odds = odds_before(size);
    // The fall quickens as the states run out, unless there is no sign of that at all.
    const double fall_so_far = std::cbrt(odds_before(size / 8) / odds);
    const double fall = fall_so_far < 1.1 ? 1.2 : std::max(1.5, fall_so_far);
    for (auto moves = static_cast<double>(size); (odds /= fall) > 0.03; moves *= 2)
        states += moves * odds / (1 + odds);
    // A sample that shows no repeats cannot tell more than this.
    return std::min(states, static_cast<double>(size) * static_cast<double>(size) / 2);
}

}  // namespace

SizeEstimate estimate_size(const Game& game, std::uint64_t work, const std::stop_token& stop,
                           const std::function<void(State)>& visit) {
    const std::unique_ptr<Stepper> stepper = game.stepper();
    std::unordered_set<std::uint64_t> seen;
    std::vector<std::uint32_t> found;
    double options = 0;
    Steps steps;
    const auto goes_on = [&] {
        return found.size() < most_moves_sampled && stepper->work() < work &&
               !stop.stop_requested();
    };
    for (std::uint64_t play = 0; goes_on(); ++play) {
        RandomStream random(0, play);
        const double leaning = std::exp(3 * random.uniform() - 1.5);
        steps.clear();
        stepper->start(steps);
        for (std::uint64_t moves = 0;
             steps[0].outcome == Outcome::goes_on && moves < longest_sampled_play && goes_on();
             ++moves) {
            const bool is_new = seen.insert(hash_words(steps.state(0))).second;
            if (is_new && visit) visit(steps.state(0));
            found.push_back(static_cast<std::uint32_t>(seen.size()));
            const Turn& turn = stepper->open(steps.state(0));
            if (is_new) options += static_cast<double>(turn.options.size());
            steps.clear();
            // An endless game is solved only as far as play is likely to get.
            stepper->follow(option_at_random(turn, game.traits.may_be_endless, leaning, random),
                            steps);
        }
    }
    if (found.empty()) return {};
    return {extrapolated(found), options / static_cast<double>(seen.size()),
            static_cast<double>(stepper->work()) / static_cast<double>(found.size())};
}

}  // namespace oddsmith
