#include "study/merging.hpp"

#include "graph/state_graph.hpp"

namespace oddsmith {
namespace {

constexpr std::uint64_t most_states_unmerged = 200'000;

bool is_large(const Question& question, ResourceMonitor& monitor) {
    const std::unique_ptr<Game> game = compile(question, monitor, {.is_for_mean = true});
    Workers workers(monitor.threads());
    StateGraph graph(*game, workers, monitor);
    graph.grow(most_states_unmerged);
    return !graph.is_complete();
}

}  // namespace

Question merged_if_large(Question question, Merging merging, const Resources& resources) try {
    ResourceMonitor monitor(resources);
    if (!question.always_merges && !is_large(question, monitor)) return question;
    Question open = question;
    open.hidden_suspects.emplace();
    const std::unique_ptr<ScriptGame> whole = compile_rules(
        open, monitor,
        {.keep_records = true, .finds_deck_tests = merging == Merging::counters_and_decks});
    // Between players who see different things, any detail can serve as a signal.
    if (whole->type().information != Information::perfect ||
        (whole->players > 1 && !whole->script()->suspects.empty()))
        return question;
    question.deck_tests = whole->script()->deck_tests;
    question.caps_counters = true;
    return question;
} catch (const InputError&) {
    return question;  // the question itself will meet it, and explain it
} catch (const LimitError&) {
    return question;
}

}  // namespace oddsmith
