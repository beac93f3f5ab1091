#include "report/layout.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t narrowest_column = 40;

std::string wrapped(std::string text, std::size_t indent, std::size_t edge = page_width) {
    const std::size_t width = std::max(narrowest_column, edge - std::min(indent, edge));
    std::string lines;
    while (character_count(text) > width) {
        std::size_t cut = text.rfind("; ", width - 1);
        cut = cut != std::string::npos && cut > width / 2 ? cut + 1 : text.rfind(' ', width);
        if (cut == std::string::npos) cut = text.find(' ');
        if (cut == std::string::npos) break;
        lines += text.substr(0, cut) + "\n" + std::string(indent, ' ');
        text.erase(0, cut + 1);
    }
    return lines + text;
}

}  // namespace

std::string aligned(const std::vector<TextRow>& rows) {
    std::vector<std::size_t> widths;
    for (const TextRow& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i + 1 < row.size(); ++i)
            widths[i] = std::max(widths[i], character_count(row[i]));
    }
    std::string text;
    for (const TextRow& row : rows) {
        std::string line = "  ";
        for (std::size_t i = 0; i + 1 < row.size(); ++i)
            line += row[i] + std::string(widths[i] + 2 - character_count(row[i]), ' ');
        line += wrapped(row.back(), character_count(line));
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

std::string paragraph(const std::string& text, std::size_t width) {
    return wrapped(text, 0, width) + "\n";
}

std::string printable(std::string text) {
    std::ranges::replace_if(
        text,
        [](char c) {
            return (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t') || c == '\x7f';
        },
        '?');
    return text;
}

std::string first_line(const std::string& text) {
    const std::size_t start = std::min(text.find_first_not_of(" \n\t"), text.size());
    return text.substr(start, text.find('\n', start) - start);
}

}  // namespace oddsmith
