#include "game/formats/formats.hpp"

#include <iconv.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr int largest_exponent = 1000;
constexpr std::size_t longest_number = 10'000;

std::string extension_of(const std::string& name) {
    return lower_case(std::filesystem::path(name).extension().string());
}

// Spreadsheets also save UTF-16, and the Western code page of Windows. What is neither is left for
// Source to refuse.
std::string as_utf8(std::string bytes) {
    if (first_invalid_utf8(bytes) == std::string::npos) return bytes;
    iconv_t converter = iconv_open(
        "UTF-8",
        bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ? "UTF-16" : "CP1252");
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return bytes;
    std::string text(3 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    return unread > 0 ? bytes : text.substr(0, text.size() - room);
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
    if (bytes.size() > limits::table_file_bytes) return {name, bytes, limits::table_file_bytes};
    return {name, as_utf8(std::string(bytes)), limits::table_file_bytes};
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
