#include "study/exporting.hpp"

#include "graph/census.hpp"

namespace oddsmith {

ExportAnswer export_graph(const Question& question, const Resources& resources,
                          const GraphReader& reader) {
    Watch watch(resources);
    const Aim aim = aim_of(question, watch);
    std::unique_ptr<ScriptGame> game = compile_for(aim, question, watch);
    check_solvable(*game);
    if (game->traits.has_conditions && !game->keeps_total)
        game = compile(question, watch, {.total_of = 0});
    Workers workers(watch.threads());
    StateGraph graph(*game, workers, watch);
    explore_fully(graph, question.method.most_states, "an export", watch);
    reader(graph, aim, watch);
    return {subject_of(question, aim, *game), graph.states() + 2};
}

}  // namespace oddsmith
