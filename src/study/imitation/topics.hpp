// The positions at which a player chooses, grouped by the choice's name, with their features.
#pragma once

#include "game/game.hpp"
#include "game/tree.hpp"
#include "study/imitation/features.hpp"
#include "study/imitation/phrasebook.hpp"

namespace oddsmith {

// A number for each option at each position, by which the options can be ranked.
struct OptionFeature {
    std::string text;
    std::vector<std::string> variables;
    double oddness = 0;
    std::vector<float> values;  // each position's start at its `first_options`
};

struct WeightedPosition {
    std::uint32_t position;
    double weight;
};

// All the positions at which one named choice is made.
struct Topic {
    struct Options {
        std::vector<Value> moves;
        std::vector<std::pair<double, std::uint32_t>> by_size;  // if they are numbers
    };

    std::string name;
    std::vector<std::uint32_t> choices;  // each position's number in the policy evaluation
    std::vector<Feature> features;
    std::vector<std::uint32_t> option_set_numbers;  // each position's index into `option_sets`
    std::vector<Options> option_sets;
    bool is_numeric = true;  // every option is a number

    std::string option;               // what the option features call one
    std::string options = "options";  // what a method calls them all
    std::vector<OptionFeature> option_features;
    std::vector<std::uint32_t> first_options;

    // The user's expressions that have no value here, and those that the player cannot know.
    std::vector<std::string> unread;
    std::vector<std::string> unknown;

    const Options& options_at(std::size_t position) const {
        return option_sets[option_set_numbers[position]];
    }
    std::size_t count_at(std::size_t position) const { return options_at(position).moves.size(); }
    bool is_forced() const;

    // About so many positions. Common ones are all taken, and rarer ones by systematic sampling, in
    // proportion to the weights of their choices.
    std::vector<WeightedPosition> sample(const std::vector<double>& weights,
                                         std::size_t count) const;
    // The same features at some of the positions, whose choices are numbered afresh.
    Topic part(std::span<const WeightedPosition> some) const;
};

// With hidden information: the information set of each choice.
struct Knowledge {
    Tree tree;
    std::vector<Tree::Index> sets;  // empty if nothing is hidden
};

// States at which there is a choice, and whose it is.
struct ChoiceStates {
    Steps states;
    std::vector<int> players;

    std::uint32_t size() const { return static_cast<std::uint32_t>(players.size()); }
    void add(State state, int player) {
        states.add(state, 0);
        players.push_back(player);
    }
};

struct Topics {
    // The choices are numbered afresh, topic by topic.
    explicit Topics(std::vector<Topic> parts);
    // The game gives a reading for each phrase. If they are the user's own, they are the only
    // features. Throws InputError if a choice is not one that a strategy's method can make.
    Topics(const Game& game, const ChoiceStates& choices, const Phrasebook& phrasebook,
           const std::vector<Phrase>& phrases, const Knowledge& knowledge,
           ResourceMonitor& monitor);

    std::vector<Topic> all;  // in the order of the rules
    std::vector<std::pair<std::uint32_t, std::uint32_t>>
        places;  // each choice's topic and position
};

// The readings that a player has at a turn.
std::vector<Value> readings_of(const Turn& turn, int player);

}  // namespace oddsmith
