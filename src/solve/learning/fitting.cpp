#include "solve/learning/fitting.hpp"

// Its quick square root is approximate, and differs between processors.
#define EIGEN_FAST_MATH 0
#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "solve/learning/vectors.hpp"

namespace oddsmith::learning {
namespace {

constexpr double step_size = 0.001;
constexpr double first_row_spread = 0.05;
constexpr std::uint32_t sightings_to_admit = 4;
constexpr std::uint64_t most_replays = 16;  // of an example, on average
constexpr std::size_t batch_size = 32;
constexpr std::size_t sighting_slots = 1 << 20;
constexpr std::size_t fewest_kept = 10'000;
constexpr std::size_t most_kept = 100'000;
constexpr float largest_error = 10;  // in standard units

// Gives the gradient at the first layer's sum, and adds to that of the dense weights.
ODDSMITH_VECTORISED
void propagate_back(const float* dense, const Network::Hidden& hidden, Network::Hidden& at_hidden,
                    float* gradient) {
    constexpr std::size_t second = Network::second_width;
    float* const at_second = &at_hidden[Network::width];
    for (std::size_t i = 0; i < second; ++i)
        at_second[i] = hidden[Network::width + i] > 0 ? at_second[i] : 0;
    add_scaled<second>(gradient + Network::second_bias, 1, at_second);
    std::array<std::uint8_t, Network::width> active;
    std::size_t count = 0;
    for (std::size_t i = 0; i < Network::width; ++i) {
        active[count] = static_cast<std::uint8_t>(i);
        count += hidden[i] > 0 ? 1 : 0;
        at_hidden[i] *= hidden[i] > 0 ? 1.0F : 0.0F;
    }
    for (const std::size_t i : std::span(active).first(count)) {
        const std::size_t weights = Network::second_weights + i * second;
        add_scaled<second>(gradient + weights, hidden[i], at_second);
        at_hidden[i] += dot<second>(dense + weights, at_second);
    }
    add_scaled<Network::width>(gradient, 1, at_hidden.data());
}

ODDSMITH_VECTORISED
void add_to_row(Network::Row& row, float factor, const float* gradient) {
    add_scaled<Network::width>(row.data(), factor, gradient);
}

}  // namespace

Fitter::Fitter(Network network, std::uint64_t seed)
    : network_(std::move(network)),
      random_(seed, 0),
      states_(network_.rows.size(), {.largest = 0}),
      sightings_(sighting_slots),
      gradient_(network_.dense.size()),
      momentum_(gradient_),
      mean_squares_(gradient_),
      is_standardised_(!network_.rows.empty()) {
    if (!network_.rows.empty()) return;
    for (std::size_t i = 0; i < Network::first_head; ++i)
        network_.dense[i] = static_cast<float>(0.3 * (random_.uniform() - 0.5));
}

// A feature gets a row once it has been seen a few times, and more as the rows run out.
std::uint32_t Fitter::admit(const Feature& feature, std::size_t options) {
    const float size = std::fabs(feature.amount);
    std::uint32_t row = network_.row_of(feature.key);
    if (row == nothing) {
        row = static_cast<std::uint32_t>(network_.rows.size());
        std::uint16_t& seen = sightings_[feature.key % sighting_slots];
        ++seen;
        if (row == Network::most_rows || seen < sightings_to_admit + row / 256) return nothing;
        seen = 0;
        Network::Row weights{};
        // Chance tells the units apart at first. Later it would only be noise.
        for (float& weight : std::span(weights).first(row < 512 ? weights.size() : 0))
            weight = static_cast<float>(first_row_spread * (random_.uniform() - 0.5)) / size;
        network_.add_row(feature.key, weights);
        states_.push_back({.largest = 0});
    }
    RowState& state = states_[row];
    if (state.largest == 0) state.collection = selection_.meet(feature.collection, options);
    // An inherited row has met such amounts before, and must keep what it learnt from them.
    if (size > state.largest && state.largest > 0 && row >= rows_inherited_) {
        for (float& weight : network_.rows[row]) weight *= state.largest / size;
        if (!std::exchange(state.has_changed, true)) changed_.push_back(row);
    }
    state.largest = std::max(state.largest, size);

    return row;
}

void Fitter::standardise(std::span<const Example> examples) {
    std::vector<double> offsets = network_.offsets;
    std::vector<double> counts(
        offsets.size(),
        is_standardised_ ? std::min<double>(static_cast<double>(examples_) / 8 + 100, 20'000) : 0);
    double weight = counts[0];
    double squares = weight * network_.scale * network_.scale;
    for (const Example& example : examples) {
        for (std::size_t i = 0; i < example.targets.size(); ++i) {
            const std::size_t output = example.first_output + i;
            const double distance = example.targets[i] - offsets[output];
            offsets[output] += distance / ++counts[output];
            squares += distance * (example.targets[i] - offsets[output]);
            ++weight;
        }
    }
    const double scale = std::sqrt(squares / weight);
    if (!(scale > 1e-9 * std::fabs(offsets[0])) || !std::isfinite(scale)) return;
    for (std::size_t output = 0; output < offsets.size() && is_standardised_; ++output) {
        const std::span head = std::span(network_.dense)
                                   .subspan(Network::first_head + output * Network::head_size,
                                            Network::width + Network::second_width + 1);
        for (float& each : head) each *= static_cast<float>(network_.scale / scale);
        head.back() += static_cast<float>((network_.offsets[output] - offsets[output]) / scale);
    }
    network_.offsets = offsets;
    network_.scale = scale;
    is_standardised_ = true;
}

void Fitter::add(std::span<const Example> examples) {
    if (examples.empty()) return;
    standardise(examples);
    for (const Example& example : examples) {
        Kept& kept = recent_.emplace_back(Kept{{}, example.first_output, example.targets});
        kept.inputs.reserve(example.features.size());
        for (const Feature& feature : example.features)
            if (const std::uint32_t row = admit(feature, example.options); row != nothing)
                kept.inputs.push_back({row, feature.amount});
        selection_.test([&](Selection::Set left_out) {
            Network::Row sum = network_.bias();
            network_.add(without(left_out, kept), sum);
            Network::Hidden hidden;
            network_.activate(sum, hidden);
            return error_of(kept, 0, hidden);
        });
    }
    examples_ += examples.size();
    steps_allowed_ = std::min(steps_allowed_, steps_ + most_kept) + most_replays * examples.size();
    while (recent_.size() > std::min<std::uint64_t>(most_kept, fewest_kept + examples_ / 8))
        recent_.pop_front();
}

std::uint64_t Fitter::fit(std::uint64_t work, double rate) {
    std::uint64_t done = 0;
    while (done < work && steps_ < steps_allowed_) {
        const Kept& example = recent_[random_.next() % recent_.size()];
        descend(example, static_cast<float>(rate * step_size));
        if (++steps_ % batch_size == 0) step_dense(static_cast<float>(rate * step_size));
        done += 1000 + 15 * example.inputs.size();
    }
    return done;
}

std::span<const Network::Input> Fitter::without(Selection::Set left_out, const Kept& example) {
    if (left_out == 0) return example.inputs;
    inputs_.clear();
    for (const Network::Input& input : example.inputs)
        if ((states_[input.row].collection & left_out) == 0) inputs_.push_back(input);
    return inputs_;
}

// In standard units.
double Fitter::error_of(const Kept& example, std::size_t target,
                        const Network::Hidden& hidden) const {
    const std::size_t output = example.first_output + target;
    const double wanted = (example.targets[target] - network_.offsets[output]) / network_.scale;
    return std::clamp<double>(network_.standard_output(hidden, output) - wanted, -largest_error,
                              largest_error);
}

void Fitter::descend(const Kept& example, float rate) {
    constexpr std::size_t units = Network::width + Network::second_width;
    const std::span<const Network::Input> inputs = without(selection_.dropped(random_), example);
    Network::Row sum = network_.bias();
    network_.add(inputs, sum);
    Network::Hidden hidden;
    network_.activate(sum, hidden);
    Network::Hidden at_hidden{};
    for (std::size_t i = 0; i < example.targets.size(); ++i) {
        const std::size_t output = example.first_output + i;
        const auto error = static_cast<float>(error_of(example, i, hidden));
        squared_error_ += (error * error - squared_error_) / 4000;
        const std::size_t head = Network::first_head + output * Network::head_size;
        add_scaled<units>(at_hidden.data(), error, &network_.dense[head]);
        add_scaled<units>(&gradient_[head], error, hidden.data());
        gradient_[head + units] += error;
    }
    propagate_back(network_.dense.data(), hidden, at_hidden, gradient_.data());
    const float square = dot<Network::width>(at_hidden.data(), at_hidden.data()) / Network::width;
    if (square < 1e-20F) return;
    typical_square_ += (square - typical_square_) / 1000;
    for (const auto& [row, amount] : inputs) {
        RowState& state = states_[row];
        const float part = amount / state.largest;
        state.weight = std::min(state.weight + 1, 1000.0F);
        state.mean_square += (square * part * part - state.mean_square) / state.weight;
        add_to_row(
            network_.rows[row],

            -rate * part / state.largest / std::sqrt(state.mean_square + 0.1F * typical_square_),
            at_hidden.data());
        if (!std::exchange(state.has_changed, true)) changed_.push_back(row);
    }
}

void Fitter::step_dense(float rate) {
    const float part =
        std::max(0.001F, static_cast<float>(batch_size) / static_cast<float>(steps_));
    using Array = Eigen::Map<Eigen::ArrayXf>;
    const auto size = static_cast<Eigen::Index>(gradient_.size());
    Array gradient(gradient_.data(), size);
    Array momentum(momentum_.data(), size);
    Array squares(mean_squares_.data(), size);
    // The offsets keep idle weights clear of subnormal numbers, which are slow.
    momentum += 0.1F * (gradient + 1e-12F - momentum);
    squares += part * (gradient.square() + 1e-8F - squares);
    Array(network_.dense.data(), size) -= rate * momentum / squares.sqrt();
    gradient.setZero();
}

void Fitter::publish(Network& copy) {
    const Selection::Set switched =
        std::exchange(muted_in_copy_, selection_.muted()) ^ selection_.muted();
    for (auto row = static_cast<std::uint32_t>(switched != 0 ? 0 : copy.rows.size());
         row < network_.rows.size(); ++row) {
        const bool is_new = row == copy.rows.size();
        if (is_new) copy.add_row(network_.keys[row], {});
        if (is_new || (states_[row].collection & switched) != 0) changed_.push_back(row);
    }
    for (const std::uint32_t row : changed_) {
        copy.rows[row] = network_.rows[row];
        if ((states_[row].collection & muted_in_copy_) != 0)
            for (float& weight : copy.rows[row]) weight *= Selection::muted_share;
        states_[row].has_changed = false;
    }
    changed_.clear();
    copy.dense = network_.dense;
    copy.offsets = network_.offsets;
    copy.scale = network_.scale;
}

}  // namespace oddsmith::learning
