// A strategy that was learnt: all that is needed to play it again.
#pragma once

#include <map>
#include <string>

#include "solve/learning/network.hpp"

namespace oddsmith::learning {

struct LearntStrategy {
    Network network;
    // By the key of an information set. Where there is one, it stands in place of the network.
    std::map<std::uint64_t, std::vector<float>> mixes;
    double temperature = 0;  // of its softmax, in units of the payoff
    double slip = 0;         // the probability of a move at random, which keeps it from stalling
    double error = 0;        // of the network, which the search allows for

    // The search stops at either. With no steps there is none.
    std::uint64_t search_steps = 0;
    std::uint64_t playouts = 0;

    std::uint64_t games = 0;  // that it was learnt from
    double work_of_step = 1000;
    double work_of_play = 1000;
};

inline auto fields_of(LearntStrategy& all) {
    auto& [network, mixes, temperature, slip, error, search_steps, playouts, games, work_of_step,
           work_of_play] = all;
    return std::tie(network.keys, network.rows, network.dense, network.offsets, network.scale,
                    network.view.turning, network.view.seat, mixes, temperature, slip, error,
                    search_steps, playouts, games, work_of_step, work_of_play);
}

}  // namespace oddsmith::learning
