// Advice at an information set. The odds on what is hidden depend on how everyone would have played
// up to there, so the game is solved from its start.

#include <algorithm>

#include "solve/teams/team_solution.hpp"
#include "study/advice/counters.hpp"
#include "study/advice/learnt_advice.hpp"
#include "study/solved.hpp"
#include "study/strategies/marginals.hpp"
#include "study/teams/deals.hpp"

namespace oddsmith {
namespace {

// Finds the set that is meant, and says in the answer which it is.
Tree::Index place_at_set(AdviseResult& result, const Tree& tree, const PositionQuery& query) {
    const Tree::Index set =
        find_set(tree, {query.seen, query.choice, query.player, query.line, query.takes_nearest});
    result.choice = tree.literals[tree.sets[set].name].text;
    result.line = tree.sets[set].line;
    result.player = tree.sets[set].player;
    result.seen = sights_at(tree, set);
    return set;
}

// For one of a team, who can count on the others to keep to the plan.
void advise_on_plan(AdviseResult& result, const Solved& solved, const PositionQuery& query) {
    const auto& solution = *solved.solution->team_play();
    Playout& playout = solution.playout();
    std::vector<Memory> memories;
    for (const auto& [knowledge, pick] : playout.follower->picks) memories.push_back(knowledge);
    std::ranges::sort(memories);
    const Tree tree = tree_of_sets(playout.game, memories);
    Tree::Index set = 0;
    try {
        set = place_at_set(result, tree,
                           {.choice = query.choice, .seen = query.seen, .player = query.player});
    } catch (InputError& error) {
        error.notes.emplace_back(
            "only what can come up while everyone keeps to the plan is looked at");
        throw;
    }
    const Memory knowledge = memories[set];
    const std::size_t planned = playout.follower->pick(knowledge);
    Prospects prospects{{knowledge, {}}};
    weigh_options(playout, prospects);
    std::vector<Literal> options;
    std::vector<Quantity> values;
    for (const Rational& value : prospects[knowledge]) {
        options.push_back(tree.move_at(set, options.size()));
        values.push_back(solution.rewards.quantity_for(value));
    }
    if (options.size() == 1)
        throw InputError("there is only one move there: " + options[0].written);
    result.notes.push_back("The plan's move is " + options[planned].written + ".");
    if (playout.game.traits.has_adversary)
        result.notes.emplace_back(
            "These values take the adversary to pick at random. The plan allows for its worst.");
    result.moves = rank_moves(solved.objective, std::move(options), std::move(values));
    const auto own = std::ranges::find(result.moves, planned, &MoveValue::option);
    if (own->status == MoveStatus::best) std::rotate(result.moves.begin(), own, own + 1);
    result.keeps_to_plan = true;
}

// A counter that is paid along the way is still to come in the rules as written, and what it holds
// may be hidden. So the values come from a game that keeps it, wherever that can be solved.
AdviseResult advise_with_counters_kept(Question question, const PositionQuery& query,
                                       const Objective& objective, ResourceMonitor& monitor) {
    question.reductions &= ~reduction::counters;
    return advise_at_set(question, query, objective, compile_for(objective, question, monitor),
                         monitor);
}

}  // namespace

AdviseResult advise_at_set(const Question& question, const PositionQuery& query,
                           const Objective& objective, std::unique_ptr<Game> game,
                           ResourceMonitor& monitor) {
    if (!query.position.empty())
        throw game->tree()
            ? InputError("a table or a tree has no variables for " OPTION("at"), "name the information set with " OPTION("player") " and " OPTION("choice"))
                         : InputError("something is hidden in this game, and " OPTION("at") " could give away what "
"the player cannot know",
                               "give what they have seen, as in " OPTION("seen") " \"2, bet\"");
    AdviseResult result{.subject = subject_of(question, objective, *game)};
    if (game->type().information == Information::perfect) {
        const std::shared_ptr<const Tree> tree = game->tree();
        const KeptState state{static_cast<Word>(
            std::ranges::find(tree->nodes, place_at_set(result, *tree, query), &Tree::Node::set) -
            tree->nodes.begin())};
        result.moves = game->type().has_rivals()
                           ? appraise_among_rivals(*game, objective, state, result.player,
                                                   question.method, result, monitor)
                           : appraise(*game, objective, state, question.method, monitor);
        return result;
    }
    const bool pays_early = game->traits.advancing != Advancing::none;
    if (pays_early && game->type().has_rivals() && !question.method.learning.saved &&
        game->type().information != Information::decentralised)
        return advise_with_counters_kept(question, query, objective, monitor);
    SolverOptions method = for_advice(question.method);
    method.needs_strategy = method.needs_information_sets = true;
    const Solved solved(objective, std::move(game), method, monitor);
    result.add_caveats(*solved.solution);
    if (const learning::LearntSolution* learnt = solved.solution->learnt()) {
        const Origins origins = origins_for(dynamic_cast<const PerfectRecallView&>(*solved.game),
                                            learnt->play(), query, result, monitor);
        result.moves = appraise_by_plays(*solved.game, solved.objective, *learnt, origins,
                                         result.player, result, monitor);
        note_counters(result, *solved.game, origins.states[0]);
        return result;
    }
    if (BeliefStrategy* beliefs = solved.solution->by_belief()) {
        const KeptState state = origins_for(dynamic_cast<const PerfectRecallView&>(*solved.game),
                                            nullptr, query, result, monitor)
                                    .states[0];
        const std::unique_ptr<Stepper> stepper = solved.game->stepper();
        std::vector<Literal> options;
        for (const Value option : stepper->open(state).options)
            options.push_back(literal_of(stepper->keep(option)));
        result.moves =
            rank_moves(solved.objective, std::move(options), beliefs->option_values(state));
        const auto played =
            std::ranges::find(result.moves, solved.solution->pick(state), &MoveValue::option);
        if (played->status != MoveStatus::worse)
            std::rotate(result.moves.begin(), played, played + 1);
        result.notes.push_back(
            "The player then believes " +
            marginals_text(MarginalFinder().of(*solved.game, beliefs->odds_at(state))) + ".");
        note_counters(result, *solved.game, state);
        return result;
    }
    if (pays_early) {
        // Another search might find another plan.
        Question same = question;
        if (const TeamPlay* team = solved.solution->team_play())
            same.method.plan = std::make_shared<TeamPlan>(team->playout().follower->plan);
        return advise_with_counters_kept(same, query, objective, monitor);
    }
    if (solved.game->type().information == Information::decentralised) {
        advise_on_plan(result, solved, query);
        return result;
    }
    auto& solution = *solved.solution->by_information_set();
    const Tree::Index set = place_at_set(result, solution.tree(), query);
    result.moves = appraise_set(solution, solved.objective, set);
    if (solution.outlook(set).follows_a_slip) {
        result.notes.emplace_back(
            "A rival who plays well never lets this come up, so the odds on what is hidden are a "
            "guess: they take each such move to be a slip, made at random.");
    } else if (!solution.outlook(set).is_reached) {
        result.notes.emplace_back("The player's own best moves would not have led here.");
    }
    return result;
}

}  // namespace oddsmith
