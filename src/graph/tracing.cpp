#include "graph/tracing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/transcript.hpp"
#include "graph/state_queue.hpp"
#include "number/random.hpp"
#include "rules/runtime/printing.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t first_moves_shown = 5;
constexpr std::size_t last_moves_shown = 20;
constexpr std::uint64_t most_steps_as_written = 500'000;

// At the start, and after each move.
std::vector<std::vector<std::string>> printed_along(const Game& game,
                                                    const std::vector<Move>& moves) {
    if (!game.traits.has_prints) return {};
    const std::unique_ptr<Stepper> stepper = game.stepper();
    Transcript transcript(game);
    std::vector<std::vector<std::string>> printed{transcript.start()};
    for (const Move& move : moves)
        printed.push_back(transcript.follow(stepper->open(move.state), move.option));
    return printed;
}

void search_for_mistake(const Game& game, std::uint64_t most_steps, ResourceMonitor& monitor) {
    const std::unique_ptr<Stepper> stepper = game.stepper();
    StateQueue queue(monitor);
    std::vector<Fork> origins;
    Fork at{nothing, nothing};
    Steps steps;
    Pacer pacer(monitor);
    const auto note_step = [&] {
        pacer.spend();
        queue.meet(steps);
        origins.resize(queue.size(), at);
    };
    try {
        stepper->start(steps);
        note_step();
        for (std::uint32_t node = 0; node < queue.size() && pacer.spent() < most_steps; ++node) {
            at = {node, nothing};
            const std::size_t options = stepper->open(queue[node]).options.size();
            for (at.option = 0; at.option < options; ++at.option) {
                stepper->follow(at.option, steps);
                note_step();
            }
        }
    } catch (PlayError& error) {
        const auto state_at = [&](std::uint32_t node) { return queue[node]; };
        const std::vector<Move> moves = play_to(at, nothing, origins, state_at);
        error.moves = describe_moves(game, moves, printed_along(game, moves));
        if (at.node == nothing || at.option != nothing) throw;
        const std::string variables = describe_state(game, *stepper, queue[at.node]);
        if (!variables.empty()) error.notes.push_back("at this point, " + variables);
        throw;
    }
}

// For a mistake that lies too deep for the search.
void play_for_mistake(const Game& game, ResourceMonitor& monitor) {
    const std::unique_ptr<Stepper> stepper = game.stepper();
    Pacer pacer(monitor);
    for (std::uint64_t number = 0; pacer.spent() < most_steps_as_written; ++number) {
        RandomStream random(1, number);
        std::vector<Move> moves;
        try {
            Steps steps;
            for (stepper->start(steps); pacer.spend(), steps[0].outcome == Outcome::goes_on &&
                                                           pacer.spent() < most_steps_as_written;) {
                const KeptState state(steps.state(0).begin(), steps.state(0).end());
                const Turn& turn = stepper->open(state);
                const std::vector<double> alike(turn.is_choice() ? turn.options.size() : 0,
                                                1 / static_cast<double>(turn.options.size()));
                moves.push_back(
                    {state, random.pick(turn.is_choice() ? alike : turn.probabilities)});
                steps.clear();
                stepper->follow(moves.back().option, steps);
            }
        } catch (PlayError& error) {
            error.moves = describe_moves(game, moves, printed_along(game, moves));
            throw;
        }
    }
}

// The part of a variable that states hold at a line, as an expression.
std::string part_kept(const Reduced& reduced, std::size_t line, const std::string& name) {
    const auto kept = reduced.kept_at.find({line, name});
    return kept == reduced.kept_at.end() ? name
           : kept->second == 0           ? fmt::format("sorted({})", name)
                                         : fmt::format("{}[-{}:]", name, kept->second);
}

}  // namespace

std::string describe_state(const Game& game, Stepper& stepper, State state) {
    std::string text;
    if (game.preface().has_stand_ins) return text;
    for (const NamedValue& each : stepper.variables(state))
        if (!each.name.starts_with('(') && !each.value.is_unset())
            text += fmt::format(
                "{}{}={}", text.empty() ? "" : ", ",
                part_kept(game.preface(), game.site(state).line, std::string(each.name)),
                brief(each.value));
    return shortened(text, 160);
}

std::string describe_move(const Game& game, Stepper& stepper, State state, std::size_t option) {
    const std::string variables = describe_state(game, stepper, state);
    const Turn& turn = stepper.open(state);
    std::string move = "the fixed strategy moves";
    if (turn.mover == Mover::chance) move = "chance gives " + brief(turn.options[option]);
    if (turn.is_choice() || turn.name.is(Kind::string)) {
        const bool names_player = turn.mover == Mover::player && game.players > 1;
        move =
            fmt::format("{}{} is {}", names_player ? fmt::format("player {}'s ", turn.player) : "",
                        brief(turn.name), brief(turn.options[option]));
    }
    return fmt::format("line {}: {}{}", game.site(state).line, move,
                       variables.empty() ? "" : "  (" + variables + ")");
}

std::vector<std::string> describe_moves(const Game& game, const std::vector<Move>& moves,
                                        const std::vector<std::vector<std::string>>& printed) {
    const std::unique_ptr<Stepper> stepper = game.stepper();
    std::vector<std::string> lines;
    const auto add_printed = [&](std::size_t i) {
        if (i >= printed.size()) return;
        for (const std::string& line :
             std::span(printed[i]).last(std::min(printed[i].size(), last_moves_shown)))
            lines.push_back("  printed: " + line);
    };
    add_printed(0);
    for (std::size_t i = 0; i < moves.size(); ++i) {
        if (i == first_moves_shown && moves.size() > first_moves_shown + last_moves_shown + 1) {
            lines.push_back(fmt::format("... {} ...",
                                        counted(moves.size() - last_moves_shown - i, "more move")));
            i = moves.size() - last_moves_shown;
        }
        lines.push_back(describe_move(game, *stepper, moves[i].state, moves[i].option));
        add_printed(i + 1);
    }
    return lines;
}

std::vector<Move> play_to(Fork last, std::uint32_t root, std::span<const Fork> origins,
                          const std::function<State(std::uint32_t)>& state_at) {
    std::vector<Move> moves;
    for (; last.node != root; last = origins[last.node]) {
        const State state = state_at(last.node);
        if (last.option != nothing) moves.push_back({{state.begin(), state.end()}, last.option});
    }
    std::ranges::reverse(moves);
    return moves;
}

std::vector<Move> shortest_play(const StateGraph& graph, Node from, Node to,
                                const std::function<bool(Node)>& allowed) {
    std::vector<Fork> origins(graph.size());
    origins[from] = {StateGraph::root, nothing};
    std::vector<Node> queue{from};
    for (std::size_t next = 0; next < queue.size() && queue.back() != to; ++next) {
        const std::span<const Node> targets = graph.targets(queue[next]);
        for (std::uint32_t option = 0; option < targets.size() && queue.back() != to; ++option) {
            if (origins[targets[option]].node != 0 || !allowed(targets[option])) continue;
            origins[targets[option]] = {queue[next], option};
            queue.push_back(targets[option]);
        }
    }
    return play_to({queue.back(), nothing}, StateGraph::root, origins,
                   [&](Node node) { return graph.state(node); });
}

void throw_with_moves(const Game& game, const PlayError& met, ResourceMonitor& monitor) {
    monitor.begin_stage("finding the moves that lead to a mistake", "");
    try {
        if (game.preface().reductions.empty()) {
            search_for_mistake(game, std::numeric_limits<std::uint64_t>::max(), monitor);
        } else if (const std::unique_ptr<Game> written =
                       game.with_prints(Game::Turns::as_written)) {
            // The states of a reduced game may not be the user's own.
            search_for_mistake(*written, most_steps_as_written, monitor);
            play_for_mistake(*written, monitor);
        }
        if (!game.preface().reductions.empty() && !game.preface().has_stand_ins)
            search_for_mistake(game, std::numeric_limits<std::uint64_t>::max(), monitor);
    } catch (const LimitError&) {
        throw PlayError(met);
    }
    throw PlayError(met);
}

}  // namespace oddsmith
