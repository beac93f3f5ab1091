#include "study/imitation/imitation.hpp"

#include <fmt/format.h>

#include "game/fixed_policy.hpp"
#include "graph/exploring.hpp"
#include "rules/symbols/symbol_table.hpp"
#include "solve/learning/evaluation.hpp"
#include "solve/trees/behaviour_profile.hpp"
#include "study/imitation/choice_sample.hpp"
#include "study/imitation/survey.hpp"
#include "study/solving.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::uint64_t most_bouts = 10;
constexpr std::uint64_t states_in_fictitious_play = 100'000;  // over all the bouts
constexpr std::uint64_t edges_for_each_state = 30;

const Rules& rules_of(const Solved& solved) {
    if (solved.compiled->script() == nullptr)
        throw InputError("a table or a tree has no variables for a strategy to go by",
                         "write the game as a .game file");
    return *solved.compiled->script();
}

std::vector<Reading> readings_for(const std::vector<Phrase>& phrases) {
    std::vector<Reading> readings;
    for (const Phrase& phrase : phrases) readings.push_back(phrase.reading());
    return readings;
}

}  // namespace

Imitation::Imitation(Question question, const Solved& solved, Scope scope, ResourceMonitor& monitor)
    : question_(std::move(question)),
      solved_(solved),
      scope_(std::move(scope)),
      monitor_(monitor),
      phrasebook_(rules_of(solved)) {
    const Game& game = *solved.game;
    if (!game.type().has_rivals() &&
        (question_.strategies.size() > 1 ||
         (!question_.strategies.empty() && question_.strategies[0].player)))
        throw InputError(
            "a cheat sheet or a chart can add to one strategy that all the players follow, and to "
            "no more");
    // The rules have been checked for secrets, and the readings are no part of them.
    if (!question_.hidden_suspects) question_.hidden_suspects.emplace();
    monitor.begin_stage("laying out the positions", "");
    companion_.emplace(solved, compile_with_phrases(), monitor);

    Solution& solution = *solved.solution;
    if (game.type().agents != Agents::several || !scope_.seat || solution.learnt() != nullptr)
        return;
    if (solution.states == 0) throw InputError("no play of this game reaches a choice");
    if (solution.states > scope_.most_states ||
        (solution.by_information_set() == nullptr && solution.states > states_in_fictitious_play))
        return;
    fictitious_play_ = start_fictitious_play(solved, *scope_.seat, monitor);
    bouts_ = std::clamp<std::uint64_t>(states_in_fictitious_play / solution.states, 1, most_bouts);
}

std::shared_ptr<const Game> Imitation::compile_with(std::vector<Reading> readings) const {
    CompileOptions options{.readings = std::move(readings)};
    // A player's own cards may no longer matter to the rules, and still be all that they know.
    if (solved_.game->type().information != Information::perfect && !scope_.by)
        options.watched = solved_.game->preface().variable_names;
    if (options.readings.empty() && options.watched.empty()) return nullptr;
    return compile_for(solved_.objective, question_, monitor_, std::move(options));
}

std::shared_ptr<const Game> Imitation::compile_with_phrases() {
    phrases_ = scope_.by ? phrasebook_.phrases_in(*scope_.by) : phrasebook_.phrases();
    if (scope_.by || phrases_.empty()) return compile_with(readings_for(phrases_));
    try {
        std::shared_ptr<const Game> game = compile_with(readings_for(phrases_));
        // A phrase that reads a list by position would undo its reduction.
        const Preface& plain = phrasebook_.preface();
        const bool has_dropped = drop_useless_phrases(phrases_, *game, monitor_);
        const auto is_costly = [&](const std::string& name) {
            return plain.unordered_names.contains(name) !=
                       game->preface().unordered_names.contains(name) ||
                   plain.endings.contains(name) != game->preface().endings.contains(name);
        };
        if (std::erase_if(phrases_,
                          [&](const Phrase& each) {
                              return each.text.find('[') != std::string::npos &&
                                     std::ranges::any_of(each.variables, is_costly);
                          }) == 0 &&
            !has_dropped)
            return game;
    } catch (const InputError&) {
        phrases_.clear();
    }
    return compile_with(readings_for(phrases_));
}

Topics Imitation::topics_of(const ChoiceStates& choices) const {
    Knowledge knowledge;
    if (const auto* recall = dynamic_cast<const PerfectRecallView*>(solved_.game)) {
        PerfectRecallView::Walker walker(*recall);
        std::map<Memory, Tree::Index> sets;
        std::vector<Memory> memories;
        for (std::uint32_t choice = 0; choice < choices.size(); ++choice) {
            walker.open(companion_->as_solved(choices.states.state(choice)));
            const auto [entry, is_new] = sets.try_emplace(walker.knowledge(), memories.size());
            if (is_new) memories.push_back(entry->first);
            knowledge.sets.push_back(entry->second);
        }
        knowledge.tree = tree_of_sets(*recall, memories);
    }
    Topics topics(companion_->game(), choices, phrasebook_, phrases_, knowledge, monitor_);
    if (topics.all.empty())
        throw InputError(solved_.game->type().agents == Agents::several
                             ? "the others' best play never lets this player choose"
                             : "no play of this game reaches a choice");
    if (scope_.by)
        for (const Phrase& phrase : phrases_) check_is_used(phrase, topics, choices);
    return topics;
}

void Imitation::check_is_used(const Phrase& phrase, const Topics& topics,
                              const ChoiceStates& choices) const {
    bool is_hidden = false;
    for (const Topic& topic : topics.all) {
        const bool is_unknown = std::ranges::count(topic.unknown, phrase.text) > 0;
        if (!is_unknown && std::ranges::count(topic.unread, phrase.text) == 0) return;
        is_hidden = is_hidden || is_unknown;
    }
    if (is_hidden)
        throw InputError(fmt::format("the player cannot know {} when choosing", phrase.text),
                         "go by their own cards, or by seen, which lists all that they have seen");
    // Working it out in earnest gives the cause.
    std::vector<Reading> readings = readings_for(phrases_);
    readings.push_back(
        {phrase.text, OPTION("by"),
         method_name_for(phrasebook_.choice_for(phrase).value_or(topics.all[0].name)), true});
    const Companion strict(solved_, compile_with(std::move(readings)), monitor_);
    Workers workers(monitor_.threads());
    StateGraph graph(strict.game(), workers, monitor_);
    explore(graph, std::uint64_t{choices.size()} * 20 + 1000, monitor_);
    throw InputError(
        fmt::format("{} does not have a value at every position of any choice", phrase.text));
}

std::optional<Decisions> Imitation::from_graph() {
    const Solution& solution = *solved_.solution;
    const MixedProfileAt mixes_at = [&](State state) {
        const State own = companion_->as_solved(state);
        return fictitious_play_ ? fictitious_play_->mixes(own) : solution.mixes(own);
    };
    std::optional<FixedPolicyView> against;
    Objective objective = solved_.objective;
    if (solved_.game->type().agents == Agents::several) {
        against.emplace(companion_->game(), mixes_at, scope_.seat);
        objective.payoff = static_cast<std::size_t>(*scope_.seat);
    }
    Workers workers(monitor_.threads());
    auto graph =
        std::make_unique<StateGraph>(against ? *against : companion_->game(), workers, monitor_);
    if (scope_.needs_graph)
        explore_fully(*graph, question_.method.most_states, "a cheat sheet or a chart", monitor_);
    while (graph->can_grow() && graph->states() <= scope_.most_states &&
           graph->edges() <= scope_.most_states * edges_for_each_state)
        explore(*graph, graph->states() + 20'000, monitor_);
    if (!graph->is_complete()) return std::nullopt;

    PolicyEvaluation evaluation(*graph, objective, monitor_);
    ChoiceStates choices;
    std::vector<std::uint32_t> picks;
    for (const Node node : evaluation.choices()) {
        const State state = against ? against->inner(graph->state(node)) : graph->state(node);
        const int player = std::max(graph->shape(node).player, 0);
        choices.add(state, player);
        const MixedProfile mixes =
            against || solved_.game->type().may_mix ? mixes_at(state) : MixedProfile();
        picks.push_back(mixes.empty() ? solved_pick(solution.pick(companion_->as_solved(state)))
                                      : mixes[mixes.size() > 1 ? player : 0].likeliest());
    }
    graph.reset();
    Topics topics = topics_of(choices);
    Decisions found(Decisions::Extent::graph, std::move(choices), std::move(evaluation),
                    std::move(topics), std::move(picks));
    for (std::uint32_t choice = 0; choice < found.choices.size() && found.evaluation.has_cycles();
         ++choice)
        for (const std::size_t option : solution.delays(solved_state(found, choice)))
            found.delays.emplace(choice, option);
    return found;
}

Decisions Imitation::from_sample() {
    ChoiceSample sample =
        sample_choices(solved_, *companion_, scope_.seat, scope_.work_on_sample, monitor_);
    const Solution& solution = *solved_.solution;
    const Quantity& value =
        solution.values.empty() || solved_.objective.minimize
            ? solution.value
            : solution.values[scope_.seat.value_or(solved_.game->first_chooser())];
    PolicyEvaluation evaluation(value.approx, sample.visits, [&](std::uint32_t choice) {
        return sample.verdicts[choice].losses;
    });
    std::vector<std::uint32_t> picks;
    for (const Expert::Verdict& verdict : sample.verdicts) picks.push_back(verdict.best);
    Topics topics = topics_of(sample.choices);
    Decisions found(sample.is_whole ? Decisions::Extent::all : Decisions::Extent::sample,
                    std::move(sample.choices), std::move(evaluation), std::move(topics),
                    std::move(picks));
    found.plays = sample.is_whole ? infinity : static_cast<double>(sample.plays);
    return found;
}

Decisions Imitation::decisions() {
    const Solution& solution = *solved_.solution;
    const bool is_one_players = (scope_.seat || solved_.game->type().agents != Agents::several) &&
                                !solved_.game->traits.has_adversary && solution.learnt() == nullptr;
    const bool may_fit =
        scope_.needs_graph || (solution.states <= scope_.most_states && !solution.truncation);
    if (std::optional<Decisions> whole = is_one_players && may_fit ? from_graph() : std::nullopt)
        return std::move(*whole);
    bouts_ = 1;
    return from_sample();
}

void Imitation::learn_from(const Decisions& decisions, const PolicyEvaluation::Choose& played) {
    if (!fictitious_play_ || bouts_ == 1) return;
    std::vector<KeptState> states;
    std::vector<std::uint32_t> picks;
    for (std::uint32_t choice = 0; choice < decisions.choices.size(); ++choice) {
        const State state = solved_state(decisions, choice);
        states.emplace_back(state.begin(), state.end());
        picks.push_back(played(choice));
    }
    fictitious_play_->learn_from(states, picks);
}

std::unique_ptr<Exploiter> Imitation::exploiter(const Decisions& decisions) const {
    if (!fictitious_play_ || decisions.extent != Decisions::Extent::graph ||
        !solved_.game->type().may_mix || solved_.solution->basis != Basis::minimax ||
        solved_.game->players != 2)
        return nullptr;
    std::vector<State> states;
    for (std::uint32_t choice = 0; choice < decisions.choices.size(); ++choice)
        states.push_back(solved_state(decisions, choice));
    return exploiter_for(solved_, *scope_.seat, states, monitor_);
}

MixedStrategy Imitation::mix_at(const Decisions& decisions, std::uint32_t choice) const {
    MixedProfile mixes = solved_.solution->mixes(solved_state(decisions, choice));
    return std::move(mixes[mixes.size() > 1 ? decisions.choices.players[choice] : 0]);
}

std::string Imitation::situation_at(const Decisions& decisions, std::uint32_t choice) const {
    if (const auto* recall = dynamic_cast<const PerfectRecallView*>(solved_.game))
        return sights_text(sights_in(
            *recall,
            recall->memory_at(solved_state(decisions, choice), decisions.choices.players[choice])));
    return settings_text(
        position_at(*companion_->game().stepper(), decisions.choices.states.state(choice)));
}

std::string Imitation::class_for(const std::string& name, std::vector<std::string> methods,
                                 const Decisions& decisions) const {
    // The class takes over from a strategy that makes some of the choices.
    const std::string base = strategy_of(question_, scope_.seat.value_or(0)).value_or("Strategy");
    const Preface& preface = phrasebook_.preface();
    const auto inherited = std::ranges::find(preface.strategies, base, &StrategyInfo::name);
    for (const std::string& choice : preface.choice_names) {
        const bool is_made = std::ranges::any_of(decisions.topics.all,
                                                 [&](const Topic& topic) {
                                                     return method_name_for(topic.name) == choice;
                                                 }) ||
                             (inherited != preface.strategies.end() &&
                              std::ranges::count(inherited->choices, choice) > 0);
        if (!is_made && decisions.extent == Decisions::Extent::sample)
            methods.push_back(fmt::format("    def {0}({1}):\n        return {1}[0]\n", choice,
                                          preface.given_name("options")));
    }
    return fmt::format("class {}({}):\n{}", name, base, joined(methods, "\n"));
}

std::string Imitation::game_with(const std::string& strategy) const {
    return Source(question_.game.name, question_.game.text).text() + "\n\n" + strategy;
}

std::vector<Quantity> Imitation::values_with(const std::string& name, const std::string& strategy,
                                             std::optional<int> seat,
                                             const SolverOptions& method) const try {
    const bool has_rivals = solved_.game->type().has_rivals();
    Question question = question_;
    question.method = method;
    question.method.learning.checks = question.method.learning.is_main_stage = false;
    question.game.text = game_with(strategy);
    std::erase_if(question.strategies, [&](const StrategyChoice& each) {
        return !has_rivals || !seat || each.player == seat;
    });
    question.strategies.push_back({name, has_rivals ? seat : std::nullopt});
    if (const std::unique_ptr<Game> game = compile(question, monitor_);
        method.precision != Precision::estimate && game->traits.has_choices &&
        game->type().agents != Agents::several && game->first_chooser() == seat.value_or(0)) {
        // The choices that are left must be ones that no play reaches, or the value is not the
        // class's.
        Question opposite = question;
        opposite.minimize = !question.minimize;
        const auto own = static_cast<std::size_t>(seat.value_or(0));
        if (order_of(values_of(question, monitor_)[own], values_of(opposite, monitor_)[own])
                .value_or(0) != 0)
            throw InputError(
                "a choice's name is worked out in play, and no method can have that name");
    }
    return values_of(question, monitor_);
} catch (const InputError& error) {
    throw InputError(std::string("what was found cannot be written as a strategy for this game: ") +
                         error.what(),
                     "give choices plain names, and call no variable min, max or abs");
}

Quantity shortfall(const Quantity& value, const Quantity& optimum, bool minimizes) {
    if (std::max(value.guarantee, optimum.guarantee) == Guarantee::estimate)
        return minimizes ? learning::difference_of(value, optimum)
                         : learning::difference_of(optimum, value);
    if (order_of(value, optimum) == 0) return Quantity::exactly(0);
    return minimizes ? value - optimum : optimum - value;
}

}  // namespace oddsmith
