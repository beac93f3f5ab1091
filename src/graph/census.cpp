#include "graph/census.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "rules/runtime/comparing.hpp"
#include "rules/runtime/instances.hpp"
#include "rules/runtime/printing.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t sample_size = 100'000;
constexpr std::size_t variables_blamed = 4;
constexpr std::size_t bulkiest_example = 500;  // in words

struct DistinctValues {
    std::unordered_set<std::uint64_t> seen;
    Value least;
    Value most;

    void add(Value value) {
        if (!seen.insert(value.bits()).second) return;
        // This may run after time is up, and an example shows only its first few parts anyway.
        if (seen.size() > 1 && value.is_object() && value.object().bulk > bulkiest_example) return;
        if (seen.size() == 1 || compare_any(value, least) < 0) least = value;
        if (seen.size() == 1 || compare_any(value, most) > 0) most = value;
    }
};

bool is_sampled(State state, std::size_t one_in) {
    return one_in == 1 || (hash_words(state) >> 16) % one_in == 0;
}

bool is_stack(std::string_view name) { return name.starts_with("(calls"); }

// None for a stack of calls or a generator, which only the machine can read.
std::string examples_of(std::string_view name, const DistinctValues& values) {
    if (is_stack(name) ||
        (values.most.is(Kind::instance) && descriptor_of(values.most).role() == Role::generator))
        return "";
    return shortened(written(values.least), 32) + " to " + shortened(written(values.most), 32);
}

// A part of an expression, or a loop's position, mostly follows from the variables. It is to blame
// only if it has far more values than any of them.
void drop_lesser_temporaries(std::vector<VariableSpread>& variables) {
    const auto is_temporary = [](const VariableSpread& each) {
        return each.name.starts_with('(') && !is_stack(each.name);
    };
    std::uint64_t most = 0;
    for (const VariableSpread& each : variables)
        if (!is_temporary(each)) most = std::max(most, each.values);
    std::erase_if(variables, [&](const VariableSpread& each) {
        return is_temporary(each) && each.values <= 2 * most;
    });
}

}  // namespace

std::string VariableSpread::why() const {
    return obstacle ? fmt::format("line {} {}", obstacle->line, obstacle->why) : "";
}

StateList::StateList(const InternTable& table)
    : size(table.size()), for_each([&table](const auto& visit) {
          table.for_each([&](InternTable::Ref ref) { visit(table.key(ref)); });
      }) {}

StateList::StateList(const StateGraph& graph)
    : size(graph.states()),
      for_each([&graph](const auto& visit) {
          for (Node node = StateGraph::first_state; node < graph.size(); ++node)
              visit(graph.state(node));
      }),
      is_partial(!graph.is_complete()) {}

Census take_census(const Game& game, const StateList& states) {
    const std::unique_ptr<Stepper> stepper = game.stepper();
    const std::size_t one_in = states.listed / sample_size + 1;
    std::map<std::string_view, DistinctValues> by_name;
    states.for_each([&](State state) {
        if (!is_sampled(state, one_in)) return;
        for (const NamedValue& variable : stepper->variables(state))
            if (!variable.value.is_unset()) by_name[variable.name].add(variable.value);
    });
    Census census{.is_sample = one_in > 1 || states.listed < states.size};
    for (const auto& [name, distinct] : by_name) {
        if (distinct.seen.size() > 1)
            census.variables.push_back(
                {std::string(name), distinct.seen.size(), examples_of(name, distinct)});
    }
    drop_lesser_temporaries(census.variables);
    const std::vector<Obstacle>& obstacles = game.preface().obstacles;
    for (VariableSpread& variable : census.variables)
        if (const auto found = std::ranges::find(obstacles, variable.name, &Obstacle::variable);
            found != obstacles.end())
            variable.obstacle = *found;
    // What may grow without end comes first, unless it has only been seen to switch.
    std::ranges::stable_sort(census.variables, std::greater(), [&](const VariableSpread& each) {
        return std::pair(
            states.is_partial && each.obstacle && each.obstacle->is_unbounded && each.values > 2,
            each.values);
    });
    return census;
}

void blame_variables(LimitError& error, const Game& game, const StateList& states,
                     ResourceMonitor& monitor) {
    if (error.limit == Limit::size) return;
    monitor.allow_memory_to_explain();
    try {
        Census census = take_census(game, states);
        census.variables.resize(std::min(census.variables.size(), variables_blamed));
        if (census.variables.empty()) return;
        std::string note = fmt::format("it had reached {}; the variables with the most values are:",
                                       counted(states.size, "state"));
        for (const VariableSpread& variable : census.variables)
            note += fmt::format("\n  {}: at least {}{}", variable.name,
                                counted(variable.values, "value"),
                                (variable.examples.empty() ? "" : ", from " + variable.examples) +
                                    (variable.obstacle ? "; " + variable.why() : ""));
        error.notes.push_back(note);
    } catch (const LimitError&) {
        error.notes.emplace_back("there was no memory left to find the variables to blame");
    }
}

}  // namespace oddsmith
