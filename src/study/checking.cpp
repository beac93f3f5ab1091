#include "study/checking.hpp"

#include "game/formats/formats.hpp"
#include "graph/component_layers.hpp"
#include "graph/ending.hpp"
#include "graph/exploring.hpp"
#include "graph/peeking.hpp"
#include "graph/size_estimate.hpp"
#include "graph/strategic_form.hpp"
#include "rules/syntax/parser.hpp"
#include "study/continuum/reals.hpp"
#include "support/indices.hpp"

namespace oddsmith {
namespace {

// Enough for most games, and over in a second or two.
constexpr std::uint64_t states_checked = 2'000'000;
constexpr std::uint32_t grid_checked = 10;
constexpr std::uint64_t work_on_plays_per_state = 500;

TreeFacts facts_of(const Tree& tree, ResourceMonitor& monitor) {
    auto players = indices<int>(tree.players);
    TreeFacts facts{tree.branches.size(),
                    std::vector<std::uint64_t>(tree.players),
                    {},
                    !forgetful_set(tree),
                    constant_total(tree, players)};
    for (const Tree::Set& set : tree.sets) ++facts.sets[set.player];
    if (facts.has_perfect_recall) facts.strategies = strategy_counts(SequenceForm(tree, monitor));
    return facts;
}

// The search is breadth first, so what makes a game large may lie deeper than it went.
StateList with_random_plays(StateList states, const Game& game) {
    states.for_each = [near = states.for_each, &game, size = states.size](const auto& visit) {
        near(visit);
        try {
            estimate_size(game, work_on_plays_per_state * size, {}, visit);
        } catch (const LimitError&) {
            return;  // the states so far will do
        }
    };
    return states;
}

void measure(const Game& game, std::uint64_t most_states, CheckResult& result,
             ResourceMonitor& monitor) {
    Workers workers(monitor.threads());
    StateGraph graph(game, workers, monitor);
    explore(graph, most_states, monitor);
    if (graph.is_complete()) check_ends(graph, result.subject.minimize);
    result.states = graph.states();
    result.moves = graph.edges() - 1;
    result.is_complete = graph.is_complete();
    result.has_cycles = ComponentLayers(graph, monitor).has_cycles();
    result.census =
        take_census(game, graph.is_complete() ? StateList(graph) : with_random_plays(graph, game));
}

}  // namespace

std::vector<Listing> list_games() {
    std::vector<Listing> listings;
    for (const BundledFile& game : bundled_games()) {
        const Source source(std::string(game.name), game.text);
        listings.push_back({source.name(), docstring_of(parse_file(source))});

        ResourceMonitor monitor;
        const auto rules =
            over_reals({.game = {source.name(), std::string(game.text)}, .only_describes = true},
                       monitor, [&](const Question& own) { return compile(own, monitor); });
        listings.back().kind = rules->traits.has_knowledge ? "knowledge"
                               : rules->type().has_rivals() && !rules->type().is_team_puzzle
                                   ? "rivals"
                               : rules->players > 1 || rules->type().is_team_puzzle ? "team"
                               : rules->traits.has_choices                          ? "solo"
                                                                                    : "chance";
    }
    return listings;
}

ShowResult show(const Question& question, const Resources& resources) {
    ResourceMonitor monitor(resources);
    Question as_written = question;
    as_written.only_describes = true;
    as_written.hidden_suspects.emplace();  // rules can be shown, whatever they were meant to say
    return {subject_of(question, {.minimize = question.minimize},
                       *over_reals(as_written, monitor,
                                   [&](const Question& own) { return compile(own, monitor); })),
            is_table_or_tree(question.game)
                ? table_text(question.game, monitor).text()
                : Source(question.game.name, question.game.text).text()};
}

namespace {

CheckResult check_as_compiled(Question question, ResourceMonitor& monitor) {
    if (question.resolution > 0) question.resolution = grid_checked;
    const Objective objective = objective_of(question, monitor);
    const std::unique_ptr<Game> game =
        compile_for(objective, question, monitor, {.is_for_mean = !objective.needs_total()});
    CheckResult result{.subject = subject_of(question, objective, *game)};
    result.reductions = game->preface().reductions;
    measure(*game, question.method.most_states.value_or(states_checked), result, monitor);
    if (const std::shared_ptr<const Tree> tree = game->tree())
        result.tree = facts_of(*tree, monitor);
    if (game->type().needs_perfect_recall && game->traits.has_fixed_strategies)
        check_nobody_peeks(PerfectRecallView(*game, monitor), monitor);
    if (result.has_cycles && game->type().information != Information::perfect &&
        !is_hidden_from_one_player(*game))
        result.why_unsolvable =
            "a game with both cycles and hidden information can be solved only for one player who "
            "makes every choice";
    try {
        check_solvable(*game, objective);
    } catch (const InputError& error) {
        result.why_unsolvable = error.what();
    }
    if (question.rounds) result.note = note_on_reals(question);
    return result;
}

}  // namespace

CheckResult check(const Question& question, const Resources& resources) {
    ResourceMonitor monitor(resources);
    return over_reals(question, monitor,
                      [&](const Question& own) { return check_as_compiled(own, monitor); });
}

}  // namespace oddsmith
