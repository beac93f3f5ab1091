#include "study/decks.hpp"

#include "game/formats/formats.hpp"
#include "graph/state_graph.hpp"

namespace oddsmith {
namespace {

constexpr std::uint64_t most_states_with_real_decks = 200'000;

// This spares most games a compilation.
bool may_choose_with_deck(const std::string& text) {
    const auto has = [&](const char* word) { return text.find(word) != std::string::npos; };
    return has("choose") && (has("shuffle") || has("sample"));
}

DeckTests deck_tests_of(Question question, ResourceMonitor& monitor) {
    question.hidden_suspects.emplace();
    const std::unique_ptr<ScriptGame> whole =
        compile_rules(question, monitor, {.keep_records = true, .finds_deck_tests = true});
    const Rules& rules = *whole->script();
    // Between players who see different things, any detail of a card can serve as a signal.
    if (rules.deck_tests.empty() || !whole->traits.has_choices || whole->traits.has_knowledge ||
        whole->type().information != Information::perfect ||
        (whole->players > 1 && !rules.suspects.empty()))
        return {};
    if (question.always_merges_decks) return rules.deck_tests;
    const std::unique_ptr<Game> game = compile(question, monitor, {.is_for_mean = true});
    Workers workers(monitor.threads());
    StateGraph graph(*game, workers, monitor);
    graph.grow(most_states_with_real_decks);
    return graph.is_complete() ? DeckTests() : rules.deck_tests;
}

}  // namespace

Question with_decks_merged(Question question, const Resources& resources) try {
    if ((question.reductions & reduction::look_alikes) == 0 || is_table_or_tree(question.game) ||
        !may_choose_with_deck(question.game.text))
        return question;
    ResourceMonitor monitor(resources);
    question.deck_tests = deck_tests_of(question, monitor);
    return question;
} catch (const InputError&) {
    return question;  // the question itself will meet it, and explain it
} catch (const LimitError&) {
    return question;
}

}  // namespace oddsmith
