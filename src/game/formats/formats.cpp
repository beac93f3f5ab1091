#include "game/formats/formats.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "support/encoding.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr int largest_exponent = 1000;
constexpr std::size_t longest_number = 10'000;

std::string extension_of(const std::string& name) {
    return lower_case(std::filesystem::path(name).extension().string());
}

std::optional<Rational> decimal_written(std::string_view text) {
    const bool is_negative = text.starts_with('-');
    if (is_negative || text.starts_with('+')) text.remove_prefix(1);
    int exponent = 0;
    if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
        std::string_view power = text.substr(mark + 1);
        if (power.starts_with('+')) power.remove_prefix(1);
        const auto [stop, error] = std::from_chars(power.begin(), power.end(), exponent);
        if (error != std::errc() || stop != power.end() || exponent > largest_exponent ||
            exponent < -largest_exponent)
            return std::nullopt;
        text = text.substr(0, mark);
    }
    std::string digits(text);
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        exponent -= static_cast<int>(digits.size() - point);
    }
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos)
        return std::nullopt;
    Rational number(Integer(digits, 10));
    if (exponent != 0) number *= power_of(10, exponent);
    return is_negative ? -number : number;
}

}  // namespace

bool is_table_or_tree(const std::string& name) {
    const std::string extension = extension_of(name);
    return extension == ".efg" || extension == ".nfg" || extension == ".csv" || extension == ".tsv";
}

Source table_text(const std::string& name, std::string_view bytes) {
    if (bytes.size() > limits::table_file_bytes || is_utf16(bytes) ||
        first_invalid_utf8(bytes) == std::string::npos)
        return {name, bytes, limits::table_file_bytes};
    // Spreadsheets also save in the Western code page of Windows.
    return {name, as_utf8(std::string(bytes), "CP1252"), limits::table_file_bytes};
}

Tree read_table_or_tree(const std::string& name, std::string_view bytes) {
    const Source source = table_text(name, bytes);
    const std::string extension = extension_of(name);
    if (extension == ".efg") return read_efg(source);
    return extension == ".nfg" ? read_nfg(source) : read_csv(source);
}

std::optional<Rational> number_written(std::string_view text) {
    if (text.size() > longest_number) return std::nullopt;
    const std::size_t bar = text.find('/');
    if (bar == std::string_view::npos) return decimal_written(text);
    const std::optional<Rational> top = decimal_written(text.substr(0, bar));
    const std::optional<Rational> bottom = decimal_written(text.substr(bar + 1));
    if (!top || !bottom || sgn(*bottom) <= 0) return std::nullopt;
    return *top / *bottom;
}

void name_players(Tree& tree, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        const std::string plain = trimmed(name);
        tree.player_names.push_back(unused_name(
            plain.empty() ? "player " + std::to_string(tree.player_names.size()) : plain,
            tree.player_names));
    }
}

}  // namespace oddsmith
