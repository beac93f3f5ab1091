// A learnt strategy as a file. docs/learning.md gives the format.
#include <bit>
#include <charconv>

#include "report/plan_field.hpp"
#include "report/plan_file.hpp"
#include "support/limits.hpp"

namespace oddsmith {
namespace {

using learning::Network;
using learning::Turning;

constexpr std::size_t digits_of_key = 16;
constexpr std::size_t digits_of_weight = 4;
constexpr double largest_weight = 1e9;

void add_digits(std::string& text, std::uint64_t number, std::size_t count) {
    while (count-- > 0) text += "0123456789abcdef"[number >> (4 * count) & 15];
}

Turning turning_in(const PlanField& file) {
    if (!file["turns_boards"].truth()) return Turning::none;
    if (!file.has("mirror") || file["mirror"].is("")) return Turning::every_way;
    if (file["mirror"].is("across")) return Turning::across_rows;
    if (!file["mirror"].is("along")) file["mirror"].refuse(R"(must be "across", "along" or "")");
    return Turning::along_rows;
}

// A key, and then some numbers of 16 bits.
std::pair<std::uint64_t, std::vector<std::uint32_t>> keyed_numbers_in(const PlanField& field) {
    const std::string text = field.text();
    if (text.size() <= digits_of_key || text.size() % digits_of_weight != 0)
        field.refuse("has the wrong length");
    const char* at = text.data();
    const auto take = [&](std::size_t count) {
        std::uint64_t number = 0;
        const char* const first = std::exchange(at, at + count);
        if (std::from_chars(first, at, number, 16).ptr != at) field.refuse("must be hexadecimal");
        return number;
    };
    std::pair found(take(digits_of_key), std::vector<std::uint32_t>());
    while (at < text.data() + text.size())
        found.second.push_back(static_cast<std::uint32_t>(take(digits_of_weight)));
    return found;
}

void read_row(const PlanField& field, Network& network) {
    const auto [key, numbers] = keyed_numbers_in(field);
    if (numbers.size() != Network::width) field.refuse("has the wrong length");
    Network::Row row;
    for (std::size_t i = 0; i < row.size(); ++i) {
        row[i] = std::bit_cast<float>(numbers[i] << 16);
        if (!(std::fabs(row[i]) < largest_weight)) field.refuse("has a weight that is too large");
    }
    if (network.row_of(key) != nothing) field.refuse("repeats a feature");
    network.add_row(key, row);
}

}  // namespace

std::string plan_file_text(const learning::LearntStrategy& strategy, const std::string& game) {
    const Network& network = strategy.network;
    Json rows = Json::array();
    for (std::size_t row = 0; row < network.rows.size(); ++row) {
        std::string text;
        add_digits(text, network.keys[row], digits_of_key);
        for (const float weight : network.rows[row])
            add_digits(text, std::bit_cast<std::uint32_t>(weight) >> 16, digits_of_weight);
        rows.push_back(std::move(text));
    }
    Json mixes = Json::array();
    for (const auto& [key, mix] : strategy.mixes) {
        std::string text;
        add_digits(text, key, digits_of_key);
        for (const float share : mix)
            add_digits(text, static_cast<std::uint64_t>(share), digits_of_weight);
        mixes.push_back(std::move(text));
    }
    return dumped(Json{{"format", learnt_format_name},
                       {"version", learnt_format_version},
                       {"game", game},
                       {"games", strategy.games},
                       {"temperature", strategy.temperature},
                       {"slip", strategy.slip},
                       {"error", strategy.error},
                       {"search_steps", strategy.search_steps},
                       {"playouts", strategy.playouts},
                       {"work_of_step", strategy.work_of_step},
                       {"work_of_play", strategy.work_of_play},
                       {"turns_boards", network.view.turning != Turning::none},
                       {"mirror", network.view.turning == Turning::across_rows  ? "across"
                                  : network.view.turning == Turning::along_rows ? "along"
                                                                                : ""},
                       {"seat", network.view.seat},
                       {"scale", network.scale},
                       {"offsets", network.offsets},
                       {"dense", network.dense},
                       {"rows", std::move(rows)},
                       {"mixes", std::move(mixes)}});
}

learning::LearntStrategy learnt_strategy_in(const PlanField& file) {
    constexpr double largest = 1e200;
    const auto count = [&](const std::string& key) {
        return static_cast<std::uint64_t>(file[key].real(0, 1e15));
    };
    const std::vector<PlanField> offsets = file["offsets"].items();
    if (offsets.empty() || offsets.size() > limits::players)
        file["offsets"].refuse("has the wrong length");
    learning::LearntStrategy strategy{.network = Network(offsets.size()),
                                      .temperature = file["temperature"].real(0, largest),
                                      .slip = file["slip"].real(0, 1),
                                      .error = file["error"].real(0, largest),
                                      .search_steps = count("search_steps"),
                                      .playouts = count("playouts"),
                                      .games = count("games"),
                                      .work_of_step = file["work_of_step"].real(1, 1e15),
                                      .work_of_play = file["work_of_play"].real(1, 1e15)};
    Network& network = strategy.network;
    network.view.turning = turning_in(file);
    if (file.has("seat")) network.view.seat = file["seat"].text();
    if (!network.view.seat.empty() && offsets.size() != 2) file["seat"].refuse("needs two players");
    network.scale = file["scale"].real(0, largest);
    for (std::size_t i = 0; i < offsets.size(); ++i)
        network.offsets[i] = offsets[i].real(-largest, largest);
    const std::vector<PlanField> dense = file["dense"].items();
    if (dense.size() != network.dense.size()) file["dense"].refuse("has the wrong length");
    for (std::size_t i = 0; i < dense.size(); ++i)
        network.dense[i] = static_cast<float>(dense[i].real(-largest_weight, largest_weight));
    const std::vector<PlanField> rows = file["rows"].items();
    if (rows.size() > Network::most_rows) file["rows"].refuse("has too many items");
    for (const PlanField& row : rows) read_row(row, network);
    for (const PlanField& mix : file["mixes"].items()) {
        const auto [key, shares] = keyed_numbers_in(mix);
        if (std::ranges::max(shares) == 0) mix.refuse("gives no option a share");
        strategy.mixes[key].assign(shares.begin(), shares.end());
    }
    return strategy;
}

}  // namespace oddsmith
