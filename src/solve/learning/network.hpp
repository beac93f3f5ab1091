// A small neural network over sparse features: a row of weights for each feature, summed and then
// passed through two rectified layers. Sums are in a fixed order, so any processor gives the same.
#pragma once

#include <array>
#include <string>

#include "solve/learning/board.hpp"
#include "solve/learning/features.hpp"

namespace oddsmith::learning {

// How a position is put in a standard view, before its features are taken.
struct StandardView {
    Turning turning = Turning::none;
    // The variable that says whose turn it is, if two rivals are alike. Where it is 1, they swap
    // seats: each pair is read in reverse, and so are the outputs.
    std::string seat;
};

class Network {
public:
    static constexpr std::size_t width = 128;
    static constexpr std::size_t second_width = 32;
    static constexpr std::size_t most_rows = 1 << 16;

    struct alignas(32) Row : std::array<float, width> {};
    struct Input {
        std::uint32_t row;
        float amount;
    };

    // Where each part lies among the dense weights. Each output has a head: weights for both
    // layers, and a bias.
    static constexpr std::size_t second_weights = width;
    static constexpr std::size_t second_bias = second_weights + width * second_width;
    static constexpr std::size_t first_head = second_bias + second_width;
    static constexpr std::size_t head_size = width + second_width + 8;

    // The activations of both layers.
    struct alignas(32) Hidden : std::array<float, width + second_width> {};

    Network() = default;
    explicit Network(std::size_t outputs)
        : dense(first_head + outputs * head_size), offsets(outputs) {}

    std::size_t outputs() const { return offsets.size(); }

    // `nothing` for a feature that has no row.
    std::uint32_t row_of(std::uint64_t key) const;
    void add_row(std::uint64_t key, const Row& row);
    // After the keys have been set from outside.
    void index_rows();

    Row bias() const;
    // Features that have no row are passed over.
    void add(std::span<const Feature> features, Row& sum) const;
    void add(std::span<const Input> inputs, Row& sum) const;
    void activate(const Row& sum, Hidden& hidden) const;
    // In standard units, and in those of the payoff.
    float standard_output(const Hidden& hidden, std::size_t output) const;
    double output(const Hidden& hidden, std::size_t which) const {
        return offsets[which] + scale * standard_output(hidden, which);
    }

    // Rounds the rows to 16 bits (bfloat16), as they are saved, and drops those that are all zero.
    void compact_rows();

    std::vector<std::uint64_t> keys;  // of the rows
    std::vector<Row> rows;
    std::vector<float> dense;
    std::vector<double> offsets;
    double scale = 1;
    StandardView view;

private:
    struct Slot {
        std::uint64_t key = 0;
        std::uint32_t row = nothing;
    };

    void place(std::size_t row);

    std::vector<Slot> slots_{1};
};

}  // namespace oddsmith::learning
