#include "solve/learning/regret_sampling.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "solve/learning/lanes.hpp"
#include "solve/learning/playing.hpp"

#include "support/workers.hpp"

namespace oddsmith::learning {
namespace {

constexpr double work_in_a_regret_round = 1.5e6;
constexpr std::uint32_t probes_to_trust = 30;
constexpr std::size_t most_regrets = 30'000'000;
constexpr std::size_t most_options_probed = 64;
constexpr std::uint64_t longest_rollout = 2000;
constexpr double exploration = 0.25;

struct Regrets {
    std::vector<float> regrets;
    std::vector<float> sums;  // of the mixes played
    std::uint32_t probes = 0;
};
using RegretTable = std::unordered_map<std::uint64_t, Regrets>;

// To be added to the regrets of a set, or to its sum of mixes.
struct Finding {
    SetKeys keys;
    bool is_regret;
    std::vector<double> amounts;
};

class RegretProber {
public:
    RegretProber(const Game& game, const Objective& objective, State origin,
                 const RegretTable& table, RandomStream random)
        : agent_(game, objective), origin_(origin), table_(table), random_(random) {}

    // Returns the work done.
    std::uint64_t play(double work, ResourceMonitor& monitor) {
        findings.clear();
        plays = trusted = mixes = 0;
        Pacer pacer(monitor);
        pacer_ = &pacer;
        const std::uint64_t started = agent_.work();
        for (; static_cast<double>(agent_.work() - started) < work; ++plays) {
            do {
                player_ = (player_ + 1) % agent_.game.players;
            } while ((agent_.game.traits.free_players >> player_ & 1) == 0);
            traverse();
        }
        return agent_.work() - started;
    }

    std::vector<Finding> findings;
    std::uint64_t plays = 0;
    std::uint64_t mixes = 0;    // that were looked for
    std::uint64_t trusted = 0;  // of those

private:
    // Regret matching, at the finest set that can be trusted.
    const std::vector<double>& mix_at(const SetKeys& keys, std::size_t options) {
        mix_.assign(options, 1);
        ++mixes;
        for (const std::uint64_t key : keys) {
            const auto found = table_.find(key);
            if (found == table_.end() || found->second.regrets.size() != options) continue;
            const Regrets& own = found->second;
            if (std::ranges::max(own.regrets) > 0)
                std::ranges::transform(own.regrets, mix_.begin(),
                                       [](float each) { return std::max(0.0F, each); });
            if (own.probes < probes_to_trust) continue;
            ++trusted;
            break;
        }
        const double total = std::accumulate(mix_.begin(), mix_.end(), 0.0);
        for (double& each : mix_) each /= total;
        return mix_;
    }

    static std::size_t options_of(const Turn& turn, int player) {
        return turn.mover == Mover::everyone ? turn.counts_of_each()[player] : turn.options.size();
    }

    // Takes one step, and leaves the state empty at the end. Gives what the player was paid.
    double step(KeptState& state, RandomStream& random,
                const std::function<std::size_t(const Turn&, int)>& pick) {
        pacer_->spend(8);
        const Turn& turn = agent_.stepper->open(state);
        const std::size_t option =
            turn.is_choice()
                ? joint_pick(
                      turn, agent_.framing,
                      [&](int whom) { return options_of(turn, whom) == 1 ? 0 : pick(turn, whom); })
                : random.pick(turn.probabilities);
        steps_.clear();
        agent_.stepper->follow(option, steps_);
        state.assign(steps_.state(0).begin(), steps_.state(0).end());
        rewards_.assign(agent_.framing.outputs, 0);
        agent_.add_rewards(steps_, 0, rewards_);
        return rewards_[player_];
    }

    double roll_out(KeptState state, std::size_t option, RandomStream random) {
        double total = 0;
        for (std::uint64_t moves = 0; !state.empty() && moves < longest_rollout; ++moves)
            total += step(state, random, [&](const Turn& turn, int whom) {
                return moves == 0 && whom == player_
                           ? option
                           : random.pick(
                                 mix_at(agent_.keys_at(state, turn, whom), options_of(turn, whom)));
            });
        return total;
    }

    // The rollouts share their random numbers, so that luck cancels.
    void probe(const KeptState& state, const SetKeys& keys, const std::vector<double>& mix) {
        const std::uint64_t luck = random_.next();
        const double share = std::min(
            1.0, static_cast<double>(most_options_probed) / static_cast<double>(mix.size()));
        std::vector<double> values(mix.size(), std::nan(""));
        double mean = 0;
        double mass = 0;
        for (std::size_t option = 0; option < mix.size(); ++option) {
            if (mix[option] < 1.0 / most_options_probed && random_.uniform() > share) continue;
            values[option] = roll_out(state, option, {luck, 0});
            mean += mix[option] * values[option];
            mass += mix[option];
        }
        for (double& value : values)
            value = std::isnan(value) || mass == 0 ? 0 : value - mean / mass;
        findings.push_back({keys, true, std::move(values)});
    }

    void traverse() {
        KeptState state(origin_.begin(), origin_.end());
        if (state.empty()) {
            steps_.clear();
            agent_.stepper->start(steps_);
            state.assign(steps_.state(0).begin(), steps_.state(0).end());
        }
        std::vector<std::pair<KeptState, Finding>> choices;
        for (std::uint64_t moves = 0; !state.empty() && moves < longest_rollout; ++moves)
            step(state, random_, [&](const Turn& turn, int whom) -> std::size_t {
                const SetKeys keys = agent_.keys_at(state, turn, whom);
                const std::vector<double>& mix = mix_at(keys, options_of(turn, whom));
                if (whom != player_) findings.push_back({keys, false, mix});
                if (whom == player_) choices.emplace_back(state, Finding{keys, true, mix});
                return whom == player_ && random_.uniform() < exploration
                           ? random_.next() % mix.size()
                           : random_.pick(mix);
            });
        // In a long play a few choices must do.
        const double share = 8 / static_cast<double>(choices.size());
        for (const auto& [at, choice] : choices)
            if (random_.uniform() < share) probe(at, choice.keys, choice.amounts);
    }

    Agent agent_;
    State origin_;
    const RegretTable& table_;
    RandomStream random_;
    Pacer* pacer_ = nullptr;
    int player_ = 0;
    Steps steps_;
    std::vector<double> mix_;
    std::vector<double> rewards_;
};

// The coarse set comes first, and a fine one is kept only once that is trusted.
void add_finding(const Finding& finding, float weight, RegretTable& table, std::size_t& size) {
    for (std::size_t level = finding.keys.size(); level-- > 0;) {
        if (size > most_regrets && !table.contains(finding.keys[level])) return;
        Regrets& own = table[finding.keys[level]];
        if (own.regrets.empty()) {
            own.regrets.resize(finding.amounts.size());
            own.sums.resize(finding.amounts.size());
            size += finding.amounts.size() + 16;
        }
        if (own.regrets.size() != finding.amounts.size()) return;
        for (std::size_t i = 0; i < finding.amounts.size(); ++i)
            (finding.is_regret ? own.regrets : own.sums)[i] +=
                weight * static_cast<float>(finding.amounts[i]);
        own.probes += finding.is_regret ? 1 : 0;
        if (own.probes < probes_to_trust || finding.keys[0] == finding.keys[1]) return;
    }
}

// In thousandths of the largest, without shares too small to be more than noise.
std::vector<float> average_of(const Regrets& set) {
    std::vector<float> mix = set.sums;
    if (std::ranges::max(mix) <= 0) mix = set.regrets;
    const float largest = std::ranges::max(mix);
    for (float& each : mix)
        each = largest <= 0 ? 1 : each < largest / 100 ? 0 : std::round(each / largest * 1000);
    return mix;
}

}  // namespace

double minimise_regret(const Game& game, const Objective& objective, const Lesson& lesson,
                       const Allowance& allowance, LearntStrategy& strategy,
                       ResourceMonitor& monitor) {
    monitor.begin_stage("minimising regret", "games");
    RegretTable table;
    std::size_t size = 0;
    // A saved mix counts as a head start, which the later and heavier rounds outweigh.
    for (const auto& [key, mix] : strategy.mixes) table[key] = {mix, mix, probes_to_trust};
    Lanes<RegretProber> lanes(game, lesson.origin.empty(), ~lesson.seed);
    Workers workers(monitor.threads());
    double work = 0;
    double trust = 0;
    const auto play_round = [&](float weight) {
        lanes.prepare(monitor, [&](const Game& own, RandomStream random) {
            return std::make_unique<RegretProber>(own, objective, lesson.origin, table, random);
        });
        std::array<std::uint64_t, Lanes<RegretProber>::count> done{};
        workers.share(done.size(), [&](unsigned /*worker*/, std::size_t lane) {
            done[lane] = lanes[lane].play(work_in_a_regret_round / static_cast<double>(done.size()),
                                          monitor);
        });
        for (std::size_t lane = 0; lane < done.size(); ++lane) {
            const RegretProber& own = lanes[lane];
            for (const Finding& finding : own.findings) add_finding(finding, weight, table, size);
            work += static_cast<double>(done[lane]);
            trust +=
                (static_cast<double>(own.trusted) / static_cast<double>(own.mixes + 1) - trust) /
                100;
            strategy.games += own.plays;
            monitor.advance(own.plays);
        }
        monitor.check();
    };
    const bool is_whole = monitor.keeping_work([&] {
        for (std::uint64_t round = 1; allowance.used(work) < (trust < 0.1 ? 0.25 : 1); ++round)
            play_round(static_cast<float>(round));
    });
    if (!is_whole) monitor.wind_up();
    for (const auto& [key, set] : table)
        if (set.probes >= probes_to_trust) strategy.mixes[key] = average_of(set);
    return std::min(1.0, allowance.used(work));
}

}  // namespace oddsmith::learning
