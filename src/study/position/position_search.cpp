#include "study/position/position_search.hpp"

#include <algorithm>
#include <bit>

#include "graph/exploring.hpp"
#include "graph/size_estimate.hpp"
#include "number/random.hpp"
#include "rules/runtime/comparing.hpp"
#include "rules/runtime/printing.hpp"

namespace oddsmith {
namespace {

// The budget, which takes a second or so.
constexpr std::uint64_t most_states = 1'000'000;
constexpr std::uint64_t most_edges = 8'000'000;
constexpr std::uint64_t random_plays = 5000;
constexpr std::uint64_t random_moves = 200'000;
constexpr std::size_t longest_random_play = 5000;
constexpr double work_on_search = 1.5e9;
constexpr std::uint64_t work_on_random_plays = 300'000'000;

// Fewer, where the rules are slow. A mistake in them is left for the search to meet.
std::uint64_t affordable_states(const Game& game) try {
    const SizeEstimate size = estimate_size(game, 2'000'000);
    return static_cast<std::uint64_t>(
        std::min<double>(most_states, work_on_search / (1 + size.options * size.work_of_move)));
} catch (const InputError&) {
    return most_states;
}

}  // namespace

KeptState state_after(const Path& path, Stepper& stepper) {
    Steps steps;
    stepper.start(steps);
    for (const std::uint32_t option : path) {
        if (option >= stepper.open(steps.state(steps.size() - 1)).options.size())
            throw DifferentOptions();
        stepper.follow(option, steps);
    }
    const State last = steps.state(steps.size() - 1);
    return {last.begin(), last.end()};
}

Variables::Variables(Stepper& stepper, State state)
    : all(stepper.variables(state)), live(all.size()) {
    std::ranges::copy(stepper.constants(state), std::back_inserter(all));
    for (const NamedValue& variable : all) {
        std::string name = std::string(variable.name) + (variable.is_hidden ? "'" : "");
        const auto hides = [&](const NamedValue& other) {
            return other.in_scope && other.name == name;
        };
        while (std::ranges::count(names, name) > 0 ||
               (!variable.in_scope && std::ranges::any_of(all, hides)))
            name += "'";
        names.push_back(std::move(name));
    }
}

const NamedValue* Variables::find(std::string_view name) const {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? nullptr : &all[found - names.begin()];
}

PositionSearch::PositionSearch(const Game& game, const std::vector<Given>& givens,
                               ResourceMonitor& monitor)
    : game_(game), givens_(givens), monitor_(monitor) {
    for (const Given& given : givens) {
        forms_.emplace_back();
        for (const Literal& form : given.forms)
            forms_.back().push_back(stepper_->adopt(
                form.kind == Kind::instance ? literal_of_text(form.written) : form));
    }
}

bool PositionSearch::fits(std::size_t given, Value value) const {
    return !value.is_unset() && std::ranges::any_of(forms_[given], [&](Value form) {
        // An object from outside the game is known by how it is written.
        return equal(form, value) ||
               (value.is(Kind::instance) && form.is(Kind::string) && written(value) == plain(form));
    });
}

bool PositionSearch::look_further() {
    if (is_done_) return false;
    bool is_spent = false;
    try {
        explore(graph_, std::min(states_allowed_, 1000 + graph_.states() * 3 / 2), monitor_);
        if (states_allowed_ > most_states && graph_.can_grow())
            states_allowed_ = affordable_states(game_);
    } catch (const LimitError& error) {
        if (error.limit == Limit::time) throw;
        is_spent = true;
    }
    origins_.resize(graph_.size());
    likelihoods_.resize(graph_.size());
    Pacer pacer(monitor_);
    for (; noted_ < graph_.explored() && !is_spent; ++noted_) {
        const std::span<const Node> targets = graph_.targets(noted_);
        pacer.spend(targets.size());
        const Shape& shape = graph_.shape(noted_);
        for (std::uint32_t option = 0; option < targets.size(); ++option) {
            if (origins_[targets[option]].node == 0) origins_[targets[option]] = {noted_, option};
            likelihoods_[targets[option]] +=
                likelihoods_[noted_] * (shape.is_choice
                                            ? 1.0 / shape.arcs
                                            : graph_.arcs()[shape.first_arc + option].probability);
        }
        if (!shape.is_choice || shape.player == Shape::adversary) continue;
        note(graph_.state(noted_), likelihoods_[noted_], [&] {
            Path path;
            for (Fork at = origins_[noted_]; at.node != StateGraph::root; at = origins_[at.node])
                path.push_back(at.option);
            std::ranges::reverse(path);
            return path;
        });
    }
    is_done_ = is_spent || !graph_.can_grow() || graph_.states() >= states_allowed_ ||
               graph_.edges() >= most_edges;
    if (is_done_ && !has_seen_all())
        with_mistakes_traced(game_, monitor_, [&] { play_at_random(); });
    return true;
}

void PositionSearch::note(State state, double likelihood, const std::function<Path()>& path) {
    const Variables variables(*stepper_, state);
    const Value name = stepper_->open(state).name;
    const Site site = game_.site(state);
    const auto [entry, is_new] =
        numbers_.try_emplace({site.number, name.bits()}, choice_sites_.size());
    if (is_new) choice_sites_.push_back({plain(name), site.line, {path(), variables}});
    ChoiceSite& choice_site = choice_sites_[entry->second];
    bool is_example = std::has_single_bit(++choice_site.count);
    for (std::size_t i = 0; i < variables.all.size(); ++i)
        if (auto& values = choice_site.values[variables.names[i]];
            values.size() <= ChoiceSite::few_values)
            is_example = values.insert(variables.all[i].value.bits()).second || is_example;
    if (is_example) choice_site.examples.push_back(variables);
    std::size_t misses = 0;
    for (std::size_t given = 0; given < givens_.size(); ++given)
        if (const NamedValue* own = variables.find(givens_[given].name);
            own != nullptr && !fits(given, own->value))
            ++misses;
    if (misses < choice_site.misses) {
        choice_site.misses = misses;
        choice_site.nearest.clear();
        choice_site.nearest_count = 0;
        choice_site.unsettled.clear();
    }
    if (std::vector<Sighting>& nearest = choice_site.nearest; misses == choice_site.misses) {
        ++choice_site.nearest_count;
        if (nearest.size() < ChoiceSite::most_nearest) {
            nearest.push_back({path(), variables, likelihood});
        } else if (Sighting& least = *std::ranges::min_element(std::span(nearest).subspan(1), {},
                                                               &Sighting::likelihood);
                   likelihood > least.likelihood) {
            least = {path(), variables, likelihood};
        }
    }
    for (std::size_t i = 0; i < variables.all.size(); ++i) {
        if (!variables.all[i].is_implied) choice_site.independent.insert(variables.names[i]);
        if (misses == choice_site.misses &&
            variables.all[i].value != choice_site.nearest[0].variables.all[i].value)
            choice_site.unsettled.insert(variables.names[i]);
    }
}

void PositionSearch::play_at_random() {
    Pacer pacer(monitor_);
    const std::uint64_t work_before = stepper_->work();
    Steps steps;
    for (std::uint64_t play = 0; play < random_plays && pacer.spent() < random_moves &&
                                 stepper_->work() < work_before + work_on_random_plays;
         ++play) {
        RandomStream random(0, play);
        Path path;
        double likelihood = 1;
        steps.clear();
        for (stepper_->start(steps);
             steps[0].outcome == Outcome::goes_on && path.size() < longest_random_play;
             pacer.spend()) {
            const KeptState state(steps.state(0).begin(), steps.state(0).end());
            if (stepper_->open(state).is_players_choice())
                note(state, likelihood, [&] { return path; });
            const Turn& turn = stepper_->open(state);
            path.push_back(static_cast<std::uint32_t>(random.next() % turn.options.size()));
            likelihood *= turn.is_choice() ? 1 / static_cast<double>(turn.options.size())
                                           : turn.probabilities[path.back()];
            steps.clear();
            stepper_->follow(path.back(), steps);
        }
    }
}

}  // namespace oddsmith
