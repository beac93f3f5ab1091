#include "study/teams/deals.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "number/random.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/printing.hpp"
#include "study/strategies/sights.hpp"
#include "study/teams/wording.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t options_named = 8;

bool is_dealt(const Turn& turn, const PerfectRecallView::Walker& walker) {
    return turn.mover != Mover::player && !walker.mixing_player() && turn.options.size() > 1;
}

// Follows plays depth first, where one stepper serves all depths.
class PlayWalk {
public:
    explicit PlayWalk(Playout& playout) : playout_(playout), walker_(playout.game) {}

protected:
    Steps first_step() {
        Steps step;
        walker_.start(step);
        return step;
    }

    Steps step_from(State state, std::size_t option) {
        playout_.pacer.spend(20);
        Steps step;
        walker_.open(state);
        walker_.follow(option, step);
        return step;
    }

    Playout& playout_;
    PerfectRecallView::Walker walker_;
};

class WorstLister : PlayWalk {
public:
    using PlayWalk::PlayWalk;

    std::vector<DealPlayed> run(std::size_t most) {
        most_ = most;
        descend(first_step());
        return std::move(found_);
    }

private:
    void descend(const Steps& step) {
        const std::size_t moves_before = moves_.size();
        for (const PerfectRecallView::Decision& decision : walker_.decisions())
            moves_.push_back(decision.pick);
        step[0].outcome == Outcome::goes_on ? branch(step.state(0)) : note();
        moves_.resize(moves_before);
    }

    void branch(State state) {
        const Playout::Outlook here = playout_.at(state);
        const Turn& turn = walker_.open(state);
        const bool is_move = turn.mover == Mover::player;
        std::vector<Value> unused;
        std::vector<Value>& list = is_move ? moves_ : is_dealt(turn, walker_) ? deal_ : unused;
        std::vector<Value> options;
        for (const Value option : turn.options) options.push_back(walker_.keep(option));
        for (std::size_t option = 0; option < options.size() && found_.size() < most_; ++option) {
            if (is_move && option != here.pick) continue;
            const Steps step = step_from(state, option);
            if (playout_.after(step).worst != here.worst) continue;
            list.push_back(options[option]);
            descend(step);
            list.pop_back();
        }
    }

    void note() {
        DealPlayed& made = found_.emplace_back();
        for (const Value outcome : deal_) made.deal.push_back(literal_of(outcome));
        for (const Value move : moves_) made.moves.push_back(literal_of(move));
    }

    std::size_t most_ = 0;
    std::vector<Value> deal_;
    std::vector<Value> moves_;
    std::vector<DealPlayed> found_;
};

class Weigher : PlayWalk {
public:
    Weigher(Playout& playout, Prospects& wanted) : PlayWalk(playout), wanted_(wanted) {}

    void run() {
        descend(first_step(), playout_.rationals.of(1));
        for (auto& [knowledge, gains] : wanted_)
            for (Rational& gain : gains) gain /= masses_[knowledge];
    }

private:
    void descend(const Steps& step, InternedRational probability) {
        if (step[0].outcome != Outcome::goes_on) return;
        RationalInterner& rationals = playout_.rationals;
        const State state = step.state(0);
        const Turn& turn = walker_.open(state);
        if (turn.mover != Mover::player) {
            std::vector<InternedRational> probabilities;
            playout_.pricer.add_probabilities(turn, walker_, probabilities);
            for (std::size_t option = 0; option < probabilities.size(); ++option)
                descend(step_from(state, option),
                        rationals.product(probability, probabilities[option]));
            return;
        }
        const Memory knowledge = walker_.knowledge();
        if (const auto found = wanted_.find(knowledge); found != wanted_.end()) {
            std::vector<Rational>& gains = found->second;
            gains.resize(turn.options.size());
            masses_[knowledge] += rationals.amount(probability);
            for (std::size_t option = 0; option < gains.size(); ++option)
                gains[option] += rationals.amount(rationals.product(
                    probability, playout_.after(step_from(state, option)).at_random));
        }
        descend(step_from(state, playout_.follower->pick(knowledge)), probability);
    }

    Prospects& wanted_;
    std::map<Memory, Rational> masses_;
};

class Narrator : PlayWalk {
public:
    Narrator(Playout& playout, const Question& question)
        : PlayWalk(playout), question_(question), typed_(tokens_of(*question.deal)) {
        const std::string word = "random";
        const std::string& deal = *question.deal;
        if (deal != word && !deal.starts_with(word + " ")) return;
        const std::string digits = deal == word ? "1" : trimmed(deal.substr(word.size()));
        if (digits.empty() || digits.size() > 18 ||
            digits.find_first_not_of("0123456789") != std::string::npos)
            return;
        dealer_.emplace(std::stoull(digits), 1);
        typed_.clear();
    }

    WalkThrough run() {
        for (Steps step = first_step();;) {
            made_.payoff += to_rational(step.pays[0]);
            for (const PerfectRecallView::Decision& decision : walker_.decisions())
                add_scene(decision.memory, decision.player, decision.name, decision.pick).reason =
                    "I follow " + strategy_of(question_, decision.player).value_or("");
            if (step[0].outcome != Outcome::goes_on) break;
            step = step_from(step.state(0), option_at(step.state(0)));
        }
        if (!wants_worst() && used_ < typed_.size())
            throw InputError(fmt::format("the game is over after {} of the deal, and '{}' is left",
                                         counted(made_.deal.size(), "outcome"),
                                         shortened(typed_[used_], 40)));
        add_reasons_for_tables();
        return std::move(made_);
    }

private:
    bool wants_worst() const { return *question_.deal == "worst"; }

    std::size_t option_at(State state) {
        const Turn& turn = walker_.open(state);
        if (turn.mover == Mover::player) return planned_option(turn);
        std::size_t option = 0;
        if (wants_worst()) {
            const InternedRational worst = playout_.at(state).worst;
            while (playout_.after(step_from(state, option)).worst != worst) ++option;
            walker_.open(state);
        } else if (dealer_ && is_dealt(turn, walker_)) {
            option = turn.is_choice() ? dealer_->next() % turn.options.size()
                                      : dealer_->pick(turn.probabilities);
        } else {
            option = is_dealt(turn, walker_) ? typed_option(turn, state)
                     : turn.is_choice()      ? 0
                                             : random_.pick(turn.probabilities);
        }
        if (is_dealt(turn, walker_))
            made_.deal.push_back(literal_of(walker_.keep(turn.options[option])));
        return option;
    }

    std::size_t typed_option(const Turn& turn, State state) {
        std::optional<std::pair<std::size_t, std::size_t>> best;  // how many tokens, and the option
        std::vector<std::string> names;
        for (std::size_t option = 0; option < turn.options.size(); ++option) {
            const std::vector<std::string> form = tokens_of(plain(turn.options[option]));
            if (names.size() < options_named) names.push_back(brief(turn.options[option]));
            if (used_ + form.size() <= typed_.size() &&
                std::equal(form.begin(), form.end(), typed_.begin() + std::ptrdiff_t(used_)) &&
                (!best || form.size() > best->first))
                best = {form.size(), option};
        }
        if (best) {
            used_ += best->first;
            return best->second;
        }
        const std::string place =
            fmt::format("outcome {} of the deal, on line {},", made_.deal.size() + 1,
                        playout_.game.site(state).line);
        throw InputError(used_ == typed_.size() ? place + " is missing"
                                                : fmt::format("{} cannot be '{}'", place,
                                                              shortened(typed_[used_], 40)),
                         "it can be " + joined(names, ", ") +
                             (turn.options.size() > options_named ? ", ..." : ""));
    }

    std::size_t planned_option(const Turn& turn) {
        Follower& follower = *playout_.follower;
        const Memory knowledge = walker_.knowledge();
        const std::size_t option = follower.pick(knowledge);
        WalkThrough::Scene& scene =
            add_scene(knowledge, turn.player, turn.name, walker_.keep(turn.options[option]));
        if (turn.options.size() == 1) {
            scene.reason = "there is no other move";
        } else if (const PlanRule* const rule = follower.rule_for({turn.player, scene.choice})) {
            const RuleFeatures features = follower.perception.features_at(knowledge);
            scene.reason = reason_for(*rule, features, follower.plan.vocabulary);
            if (follower.perception.option_for(features.action_by(*rule), features,
                                               follower.perception.offer_in(knowledge)) == nothing)
                scene.reason += "; that move is not on offer, so I take the first";
        } else {
            by_table_.emplace_back(made_.scenes.size() - 1, knowledge);
        }
        return option;
    }

    WalkThrough::Scene& add_scene(Memory memory, int player, Value name, Value move) {
        WalkThrough::Scene& scene = made_.scenes.emplace_back(
            WalkThrough::Scene{.player = player, .choice = plain(name), .move = literal_of(move)});
        for (; memory != 0; memory = playout_.game.before(memory)) {
            const PerfectRecallView::Recollection seen = playout_.game.recall(memory);
            std::vector<Literal>& list = is_sight(seen) ? scene.sees : scene.has_heard;
            if (seen.kind != EventKind::offered) list.insert(list.begin(), literal_of(seen.value));
        }
        return scene;
    }

    void add_reasons_for_tables() {
        Prospects prospects;
        for (const auto& [scene, knowledge] : by_table_) prospects[knowledge];
        if (!prospects.empty()) weigh_options(playout_, prospects);
        // What a counter already holds was paid along the way, and is not in these.
        const char* verb = playout_.game.traits.advancing == Advancing::none ? "gives" : "adds";
        for (const auto& [scene, knowledge] : by_table_) {
            const std::vector<std::string>& options =
                playout_.follower->perception.offer_in(knowledge).options;
            std::vector<std::string> parts;
            for (std::size_t option = 0; option < std::min(options.size(), options_named); ++option)
                parts.push_back(
                    fmt::format("{} {} {:.4g}", options[option], verb,
                                to_double(question_.minimize ? -prospects[knowledge][option]
                                                             : prospects[knowledge][option])));
            made_.scenes[scene].reason = "by my table; on average " + joined(parts, ", ");
        }
    }

    const Question& question_;
    std::vector<std::string> typed_;
    std::optional<RandomStream> dealer_;
    std::size_t used_ = 0;
    RandomStream random_{1, 0};  // for a strategy that mixes
    WalkThrough made_;
    std::vector<std::pair<std::size_t, Memory>> by_table_;
};

}  // namespace

std::vector<DealPlayed> worst_deals(Playout& playout, std::size_t most) {
    return WorstLister(playout).run(most);
}

WalkThrough walk_through(Playout& playout, const Question& question) {
    return Narrator(playout, question).run();
}

void weigh_options(Playout& playout, Prospects& wanted) { Weigher(playout, wanted).run(); }

}  // namespace oddsmith
