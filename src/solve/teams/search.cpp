#include "solve/teams/search.hpp"

#include <algorithm>

#include "game/sampled.hpp"
#include "solve/teams/branching.hpp"
#include "solve/teams/local_search.hpp"
#include "solve/teams/relaxation.hpp"
#include "solve/teams/rule_search.hpp"
#include "solve/teams/sacrifices.hpp"
#include "solve/teams/simplifying.hpp"
#include "solve/teams/symmetries.hpp"
#include "solve/teams/threshold.hpp"

namespace oddsmith {
namespace {

using Index = TeamModel::Index;

constexpr double usual_work = 3e9;
constexpr std::size_t deals_sampled = 48;
constexpr std::uint64_t first_turn = 200'000;
constexpr std::uint64_t turn_worth_symmetries = 1'000'000;

class Search {
public:
    Search(Scoreboard& board, Repertoire& repertoire, RuleSearch& rules, const Method& method)
        : board_(board),
          work_(board.work),
          repertoire_(repertoire),
          rules_(rules),
          local_(board),
          budget_(static_cast<std::uint64_t>(method.precision == Precision::exact
                                                 ? 1e18
                                                 : std::min(usual_work * method.effort, 1e18))) {}

    void run() {
        Watch& watch = work_.watch();
        watch.begin_stage("trying short rules", "");
        branching_.emplace(board_, symmetries_).run();
        rules_.run();
        if (board_.is_settled()) return;
        watch.begin_stage("bounding every plan", "");
        work_.allow(std::min(budget_ / 3, static_cast<std::uint64_t>(100 * usual_work)));
        const std::vector<bool> allowed = relax(board_);
        watch.begin_stage("searching for a better plan, or a proof", "rounds");
        if (!allowed.empty()) follow_guides(&allowed);
        follow_guides(nullptr);
        take_turns();
    }

private:
    bool is_over() const { return board_.is_settled() || work_.spent() >= budget_; }

    // Among moves that are alike, one that follows from a total tells the later players most.
    void follow_guides(const std::vector<bool>* allowed) {
        const Deed balance{Deed::Kind::balance, 0, true, true};
        const std::array<std::function<Index(Index)>, 3> favourites{
            [&](Index set) { return repertoire_.option_for(balance, set); },
            [&](Index set) {
                return repertoire_.glance_at(set).total_for(balance) %
                       board_.model.sets[set].options;
            },
            nullptr};
        for (const auto& favourite : favourites) {
            if (is_over()) return;
            work_.allow(budget_ / 10);
            local_.follow({allowed, favourite}, allowed != nullptr
                                                    ? "best responses, guided by a linear program"
                                                    : "best responses");
        }
    }

    void take_turns() {
        if (is_over()) return;
        SacrificeSearch sacrifices(board_);
        std::optional<ThresholdSearch> threshold(std::in_place, board_, symmetries_);
        bool has_symmetries = false;
        for (std::uint64_t turn = first_turn + 4 * board_.model.targets.size(); !is_over();
             turn = std::min(2 * turn, budget_ / 6)) {
            if (turn >= turn_worth_symmetries && !std::exchange(has_symmetries, true)) {
                symmetries_ = symmetries_of(board_.model, work_);
                branching_.emplace(board_, symmetries_);
                threshold.emplace(board_, symmetries_);
            }
            const auto take_turn = [&](auto& method, std::uint64_t share) {
                work_.allow(1 + share);
                if (!is_over()) method.run();
            };
            take_turn(*threshold, turn);
            take_turn(local_, turn / 4);
            // With no chance, SAT is nearly always the quicker way to the same proof.
            take_turn(*branching_, board_.model.has_chance ? turn : turn / 8);
            take_turn(sacrifices, sacrifices.is_promising() ? turn : turn / 16);
            work_.watch().advance(1);
        }
    }

    Scoreboard& board_;
    Work& work_;
    Repertoire& repertoire_;
    RuleSearch& rules_;
    LocalSearch local_;
    std::uint64_t budget_;
    Permutations symmetries_;
    std::optional<Branching> branching_;
};

}  // namespace

SearchResult search_on_sample(const Game& game, const Reward& reward, Watch& watch) {
    const Sampled sampled(game, deals_sampled);
    const Informed informed(sampled, watch);
    const TeamModel model(informed, reward, watch);
    Work work(watch);
    Scoreboard board(model, work);
    Repertoire repertoire(model);
    RuleSearch rules(board, repertoire);
    rules.run();
    return {
        .plan = {repertoire.perception.vocabulary, {}, rules.best_rule().value_or(PlanRule())},
        .found_by = "trying short rules on a sample of deals, since the game is too large to list",
        .proved_by = "the most that the rules can pay",
        .positions = model.end()};
}

SearchResult search_for_plan(const Informed& game, const Reward& reward, const Method& method,
                             Watch& watch) {
    const TeamModel model(game, reward, watch);
    Work work(watch);
    Scoreboard board(model, work);
    SearchResult result{.positions = model.end()};
    if (!model.sets.empty()) {
        Repertoire repertoire(model);
        RuleSearch rules(board, repertoire);
        try {
            Search(board, repertoire, rules, method).run();
        } catch (const LimitError&) {
            result.was_cut_short = true;
            watch.allow_memory_to_explain();
        }
        watch.lift_time_limit();
        watch.begin_stage("making the plan simple", "");
        const std::optional<PlanRule> rule = rules.best_rule();
        result.plan = in_simple_terms(board, repertoire, rule);
        result.found_by = result.plan.parts.empty() ? "trying short rules" : board.found_by();
    }
    result.value = model.ideal - board.loss();
    result.ceiling = model.ideal - board.floor();
    result.proved_by = board.proved_by();
    return result;
}

}  // namespace oddsmith
