// Finds the states behind what a player has seen, by sequential importance sampling: each step is
// drawn from among those that fit, and the play is weighted by how likely those were.
#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "rules/runtime/printing.hpp"
#include "study/advice/learnt_advice.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t enough_particles = 2000;
constexpr std::uint64_t most_steps_for_particles = 3'000'000;
constexpr std::size_t longest_way = 10'000;
// A rival may have made a move that their strategy never would.
constexpr double slip_by_rival = 0.01;

class ParticleFilter {
public:
    ParticleFilter(const PerfectRecallView& game, const learning::LearntPlay& play,
                   const PositionQuery& query, int player)
        : game_(game),
          play_(play),
          query_(query),
          player_(player),
          typed_(tokens_of(lower_case(query.seen.value_or("")))) {}

    Origins run(ResourceMonitor& monitor) {
        Pacer pacer(monitor);
        Origins found;
        for (std::uint64_t attempt = 0;
             found.size() < enough_particles && pacer.spent() < most_steps_for_particles;
             ++attempt) {
            std::optional particle = sample({0, attempt}, pacer);
            if (particle &&
                (found.empty() || knowledge_at(particle->first) == knowledge_at(found[0].first)))
                found.push_back(std::move(*particle));
        }
        double total = 0;
        for (const auto& [state, weight] : found) total += weight;
        for (auto& [state, weight] : found) weight /= total;
        return found;
    }

private:
    Memory knowledge_at(State state) {
        walker_.open(state);
        return walker_.knowledge();
    }

    // How many of the typed words spell a history; `nothing` if they do not.
    std::size_t words_in(Memory memory) {
        if (memory == 0) return 0;
        if (const auto known = words_.find(memory); known != words_.end()) return known->second;
        const PerfectRecallView::Recollection last = game_.recall(memory);
        const std::size_t from = words_in(last.earlier);
        std::size_t used = last.kind == EventKind::offered ? from : nothing;
        for (const std::string& name :
             {std::string(), last.kind == EventKind::picked ? plain(last.name) : ""}) {
            if (from == nothing || used != nothing) break;
            const std::vector form =
                tokens_of(lower_case(name + " " + literal_of(last.value).text));
            if (std::ranges::equal(form, std::span(typed_).subspan(from).first(
                                             std::min(form.size(), typed_.size() - from))))
                used = from + form.size();
        }
        return words_[memory] = used;
    }

    std::optional<std::pair<KeptState, double>> sample(RandomStream random, Pacer& pacer) {
        Steps steps;
        walker_.start(steps);
        pacer.spend(10);
        std::size_t step = 0;
        double weight = 1;
        for (std::size_t moves = 0; steps[step].outcome == Outcome::goes_on && moves < longest_way;
             ++moves) {
            const KeptState state(steps.state(step).begin(), steps.state(step).end());
            const Turn& turn = walker_.open(state);
            const bool is_own = turn.is_choice() && turn.player == player_;
            if (is_own && words_in(game_.memory_at(state, player_)) == typed_.size() &&
                plain(turn.name) == query_.choice.value_or(plain(turn.name)) &&
                game_.site(state).line == query_.line.value_or(game_.site(state).line))
                return std::pair(state, weight);
            std::vector<double> odds(
                turn.options.size(),
                is_own ? 1 : slip_by_rival / static_cast<double>(turn.options.size()));
            if (!turn.is_choice()) std::ranges::copy(turn.probabilities, odds.begin());
            for (const MixedStrategy& mix :
                 turn.is_choice() && !is_own ? play_.mixes(state) : MixedProfile())
                for (const auto& [option, probability] : mix.shares)
                    odds[option] += probability.get_d();
            steps.clear();
            walker_.follow_all(steps);
            pacer.spend(steps.size());
            double total = 0;
            for (std::size_t i = 0; i < steps.size(); ++i) {
                if (steps[i].outcome != Outcome::goes_on ||
                    words_in(game_.memory_at(steps.state(i), player_)) == nothing)
                    odds[i] = 0;
                total += odds[i];
            }
            if (total == 0) break;
            for (double& each : odds) each /= total;
            weight *= total;
            step = random.pick(odds);
        }
        return std::nullopt;
    }

    const PerfectRecallView& game_;
    const learning::LearntPlay& play_;
    const PositionQuery& query_;
    int player_;
    std::vector<std::string> typed_;
    PerfectRecallView::Walker walker_{game_};
    std::unordered_map<Memory, std::size_t> words_;
};

}  // namespace

Origins origins_for(const PerfectRecallView& game, const learning::LearntPlay& play,
                    const PositionQuery& query, AdviseResult& result, ResourceMonitor& monitor) {
    for (int player = 0; player < game.players; ++player) {
        if ((game.traits.free_players >> player & 1) == 0 ||
            !std::cmp_equal(query.player.value_or(player), player))
            continue;
        Origins found = ParticleFilter(game, play, query, player).run(monitor);
        if (found.empty()) continue;
        const State state = found[0].first;
        result.choice = plain(game.stepper()->open(state).name);
        result.line = game.site(state).line;
        result.player = player;
        result.seen = sights_in(game, game.memory_at(state, player));
        return found;
    }
    throw InputError(query.seen ? fmt::format("no play was found in which anybody has a choice after seeing just \"{}\"", *query.seen)
                                : "something is hidden in this game, so advice needs what the player has seen",
                     OPTION("seen") " takes all that the player has seen, in order, with their own picks; play shows examples");
}

}  // namespace oddsmith
