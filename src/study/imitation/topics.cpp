#include "study/imitation/topics.hpp"

#include <map>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/printing.hpp"
#include "study/strategies/sights.hpp"
#include "support/indices.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t most_options_kept = 4'000'000;  // with their features

// Collects one topic's positions. A strategy's method can read only what has a value at all of
// them.
struct TopicBuilder {
    Topic topic;
    std::size_t line = 0;
    std::vector<int> players;
    std::vector<Column> columns;
    std::map<std::size_t, Column> read;  // by phrase
    std::map<std::size_t, OptionFeature> measured;
    std::uint64_t options_met = 0;
    std::map<std::vector<std::uint64_t>, std::uint32_t> option_set_numbers;

    void start(const std::vector<Phrase>& phrases) {
        for (std::size_t i = 0; i < phrases.size(); ++i) {
            const auto& [text, variables, choice, option, options] = phrases[i];
            if (!choice.empty() && choice != topic.name) continue;
            if (option.empty()) {
                read[i] = {text, variables, text,
                           choice.empty() ? Column::Form::asked : Column::Form::phrase};
            } else {
                measured[i] = {text, variables, static_cast<double>(text.size()) / 16};
                topic.option = option;
            }
        }
    }

    void add_variables(const std::vector<NamedValue>& variables) {
        const auto find = [&](std::string_view name) {
            return std::ranges::find_if(variables, [&](const NamedValue& each) {
                return each.in_scope && each.name == name;
            });
        };
        if (topic.choices.empty())
            for (const NamedValue& each : variables)
                if (each.in_scope && &*find(each.name) == &each)
                    columns.push_back({std::string(each.name), {std::string(each.name)}});
        std::erase_if(columns,
                      [&](const Column& column) { return find(column.name) == variables.end(); });
        for (Column& column : columns) column.values.push_back(find(column.name)->value);
    }

    void add_readings(Values readings, const std::vector<Value>& moves) {
        for (auto at = read.begin(); at != read.end();) {
            at->second.values.push_back(readings[at->first]);
            const bool has_failed = readings[at->first] == Value::dead();
            if (has_failed && at->second.form == Column::Form::asked)
                topic.unread.push_back(at->second.name);
            at = has_failed ? read.erase(at) : std::next(at);
        }
        topic.first_options.push_back(static_cast<std::uint32_t>(options_met));
        options_met += moves.size();
        if (options_met > most_options_kept) measured.clear();
        // The length of a move's name says nothing about the move.
        if (moves[0].is(Kind::string))
            std::erase_if(measured, [&](const auto& each) {
                return each.second.text == "len(" + topic.option + ")";
            });
        for (auto at = measured.begin(); at != measured.end();)
            at = add_measures(readings[at->first], moves, at->second) ? std::next(at)
                                                                      : measured.erase(at);
    }

    // The reading pairs each option with its measure, and repeats those that the rules repeat.
    static bool add_measures(Value pairs, const std::vector<Value>& moves, OptionFeature& into) {
        std::size_t next = 0;
        for (const Value pair : pairs.is_array() ? pairs.object().all() : std::span<Value>()) {
            const Values parts = pair.object().all();
            if (!parts[1].is_number()) return false;
            if (next == moves.size() || parts[0] != moves[next]) continue;
            into.values.push_back(static_cast<float>(to_interval(parts[1]).middle()));
            ++next;
        }
        return next == moves.size();
    }

    void add_options(const std::vector<Value>& moves) {
        std::vector<std::uint64_t> key;
        for (const Value move : moves) key.push_back(move.bits());
        const auto [entry, is_new] =
            option_set_numbers.try_emplace(std::move(key), topic.option_sets.size());
        topic.option_set_numbers.push_back(entry->second);
        if (!is_new) return;
        Topic::Options& options = topic.option_sets.emplace_back(moves);
        topic.is_numeric = topic.is_numeric && std::ranges::all_of(moves, [](Value move) {
                               return move.is_number() && !move.is_boolean();
                           });
        for (std::uint32_t i = 0; i < moves.size() && topic.is_numeric; ++i)
            options.by_size.emplace_back(to_interval(moves[i]).middle(), i);
        std::ranges::sort(options.by_size);
    }
};

// Adds columns for the latest observations, since the rules may have forgotten a move that still
// tells the player something.
void add_what_was_seen(TopicBuilder& builder, const Knowledge& knowledge, Stepper& stepper) {
    constexpr std::size_t most_recalled = 3;
    Column count{"len(seen)", {"seen"}, "seen", Column::Form::phrase};
    std::vector<Column> last;
    for (std::size_t back = 1; back <= most_recalled; ++back)
        last.push_back(
            {"seen[-" + std::to_string(back) + ":]", {"seen"}, "seen", Column::Form::label});
    const Tree& tree = knowledge.tree;
    // Many histories end alike, and each ending is written out once.
    std::map<std::vector<std::tuple<Tree::Index, int, Tree::Index>>, Value> endings;
    decltype(endings)::key_type key;
    for (const std::uint32_t choice : builder.topic.choices) {
        const Tree::Index set = knowledge.sets[choice];
        Tree::Index at = tree.sets[set].seen;
        key.clear();
        for (Column& column : last) {
            if (at != nothing) {
                const Tree::Observation& seen = tree.observations[at];
                key.emplace_back(seen.choice, seen.chooser, seen.value);
                at = seen.earlier;
            }
            const auto [ending, is_new] = endings.try_emplace(key);
            if (is_new) {
                const Sights sights = sights_at(tree, set);
                Literal recalled{.kind = Kind::list};
                for (const Sight& sight : std::span(sights).last(key.size()))
                    recalled.items.push_back(sight.as_seen());
                ending->second = stepper.adopt(recalled);
            }
            column.values.push_back(ending->second);
        }
        std::size_t length = key.size();
        for (; at != nothing; at = tree.observations[at].earlier) ++length;
        count.values.push_back(Value::count(length));
    }
    builder.columns.push_back(std::move(count));
    std::ranges::move(last, std::back_inserter(builder.columns));
}

// Drops the features that vary within an information set, since the player cannot know them.
void keep_what_is_known(Topic& topic, std::span<const std::uint32_t> sets) {
    std::map<std::uint32_t, std::size_t> firsts;
    std::vector<std::size_t> alike;
    for (const std::uint32_t choice : topic.choices)
        alike.push_back(firsts.try_emplace(sets[choice], alike.size()).first->second);
    std::erase_if(topic.features, [&](const Feature& feature) {
        const bool is_known =
            std::ranges::equal(feature.levels, alike, {}, {},
                               [&](std::size_t first) { return feature.levels[first]; });
        if (!is_known) topic.unknown.push_back(feature.text);
        return !is_known;
    });
    std::erase_if(topic.option_features, [&](const OptionFeature& feature) {
        const auto at = [&](std::size_t position) {
            return std::span(feature.values)
                .subspan(topic.first_options[position], topic.count_at(position));
        };
        for (std::size_t position = 0; position < alike.size(); ++position)
            if (!std::ranges::equal(at(position), at(alike[position]))) return true;
        return false;
    });
}

void describe_columns(TopicBuilder& builder, const Game& game, const Phrasebook& phrasebook) {
    const Preface& preface = game.preface();
    // The game may have a variable of its own by that name.
    const auto named = std::ranges::find(builder.columns, "player", &Column::name);
    const bool names_chooser = game.type().has_rivals() && named != builder.columns.end() &&
                               std::ranges::equal(named->values, builder.players, {}, {},
                                                  [](int each) { return Value::integer(each); });
    for (Column& column : builder.columns) {
        column.family = phrasebook.units().family_of(column.name);
        if (preface.unordered_names.contains(column.name)) column.form = Column::Form::unordered;
        if (preface.endings.contains(column.name)) column.form = Column::Form::ending;
        if (names_chooser && column.form == Column::Form::variable &&
            phrasebook.units().is_indexed_in_play(column.name))
            column.items_for_players = static_cast<std::size_t>(game.players);
    }
}

}  // namespace

std::vector<Value> readings_of(const Turn& turn, int player) {
    std::vector<Value> own(turn.readings.begin(), turn.readings.end());
    for (Value& each : own)
        if (!turn.options_of_each.empty() && each.is_array()) each = each.object().items[player];
    return own;
}

bool Topic::is_forced() const {
    return std::ranges::all_of(option_sets,
                               [](const Options& each) { return each.moves.size() == 1; });
}

std::vector<WeightedPosition> Topic::sample(const std::vector<double>& weights,
                                            std::size_t count) const {
    double total = 0;
    std::size_t visited = 0;
    for (const std::uint32_t choice : choices) {
        total += weights[choice];
        visited += weights[choice] > 0 ? 1 : 0;
    }
    const double least = visited <= count ? 0 : total / static_cast<double>(count);
    double owed = least / 2;
    std::vector<WeightedPosition> taken;
    for (std::uint32_t position = 0; position < choices.size(); ++position) {
        const double weight = weights[choices[position]];
        if (weight < least) owed += weight;
        if (weight == 0 || (weight < least && owed < least)) continue;
        if (weight < least) owed -= least;
        taken.push_back({position, std::max(weight, least)});
    }
    return taken;
}

Topic Topic::part(std::span<const WeightedPosition> some) const {
    Topic made = *this;
    const auto keep = [&](std::vector<std::uint32_t>& each) {
        std::vector<std::uint32_t> kept;
        for (const WeightedPosition& taken : some) kept.push_back(each[taken.position]);
        each = std::move(kept);
    };
    for (Feature& feature : made.features) keep(feature.levels);
    keep(made.option_set_numbers);
    keep(made.first_options);
    made.choices = indices<std::uint32_t>(some.size());
    return made;
}

Topics::Topics(std::vector<Topic> parts) : all(std::move(parts)) {
    for (std::uint32_t topic = 0; topic < all.size(); ++topic) {
        for (std::uint32_t position = 0; position < all[topic].choices.size(); ++position) {
            all[topic].choices[position] = static_cast<std::uint32_t>(places.size());
            places.emplace_back(topic, position);
        }
    }
}

Topics::Topics(const Game& game, const ChoiceStates& choices, const Phrasebook& phrasebook,
               const std::vector<Phrase>& phrases, const Knowledge& knowledge,
               ResourceMonitor& monitor)
    : places(choices.size()) {
    const bool are_asked = !phrases.empty() && phrases[0].choice.empty();
    const std::unique_ptr<Stepper> stepper = game.stepper();
    std::map<std::string, TopicBuilder> builders;
    Pacer pacer(monitor);
    std::vector<Value> moves;
    for (std::uint32_t choice = 0; choice < places.size(); ++choice) {
        const State state = choices.states.state(choice);
        const int player = choices.players[choice];
        std::vector<NamedValue> variables =
            are_asked ? std::vector<NamedValue>() : stepper->variables(state);
        std::ranges::copy(stepper->constants(state), std::back_inserter(variables));
        const Turn& turn = stepper->open(state);
        if (turn.mover == Mover::everyone && game.is_team)
            throw InputError(
                "a cheat sheet or a chart cannot be made for a team whose players choose together");
        // A method is given these unless the game has variables of the same names.
        if (game.keeps_total) variables.push_back({"paid", turn.total, true});
        if (game.players > 1) variables.push_back({"player", Value::integer(player), true});
        TopicBuilder& builder = builders[plain(turn.name)];
        if (builder.topic.choices.empty()) {
            builder.topic.name = plain(turn.name);
            builder.topic.options = game.preface().given_name("options");
            builder.line = game.site(state).line;
            builder.start(phrases);
        }
        if (!are_asked) builder.add_variables(variables);
        moves = turn.mover == Mover::everyone
                    ? turn.options_of(player)
                    : std::vector(turn.options.begin(), turn.options.end());
        for (Value& move : moves) move = stepper->keep(move);
        builder.add_options(moves);
        builder.add_readings(readings_of(turn, player), moves);
        builder.players.push_back(player);
        builder.topic.choices.push_back(choice);
        pacer.spend(moves.size() + 16);
    }
    std::multimap<std::size_t, Topic> by_line;
    for (auto& [name, builder] : builders) {
        monitor.check();
        describe_columns(builder, game, phrasebook);
        if (!knowledge.sets.empty() && !are_asked &&
            std::ranges::count(game.preface().variable_names, "seen") == 0)
            add_what_was_seen(builder, knowledge, *stepper);
        for (auto& [phrase, column] : builder.read) builder.columns.push_back(std::move(column));
        for (auto& [phrase, feature] : builder.measured)
            if (std::ranges::count(builder.topic.option_features, feature.values,
                                   &OptionFeature::values) == 0)
                builder.topic.option_features.push_back(std::move(feature));
        builder.topic.features = features_of(std::exchange(builder.columns, {}), builder.players);
        if (!knowledge.sets.empty()) keep_what_is_known(builder.topic, knowledge.sets);
        by_line.emplace(builder.line, std::move(builder.topic));
    }
    for (auto& [line, topic] : by_line) {
        for (std::uint32_t position = 0; position < topic.choices.size(); ++position)
            places[topic.choices[position]] = {all.size(), position};
        all.push_back(std::move(topic));
    }
}

}  // namespace oddsmith
