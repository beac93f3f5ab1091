// What every command's flags have in common.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "ask/arguments.hpp"
#include "ask/flag_values.hpp"

namespace oddsmith {

using Take = std::function<void(const std::string&)>;

CLI::Option* add_value(CLI::App& command, const std::string& flag, const std::string& placeholder,
                       const std::string& help, const Take& take);
void add_repeatable(CLI::App& command, const std::string& flag, const std::string& placeholder,
                    const std::string& help, const Take& take);
CLI::Option* add_text(CLI::App& command, const std::string& flag, const std::string& placeholder,
                      const std::string& help, std::optional<std::string>& into);

template <class Count>
void add_count(CLI::App& command, const std::string& flag, const std::string& placeholder,
               const std::string& help, std::uint64_t least, Count& into) {
    add_value(command, flag, placeholder, help, [flag, least, &into](const std::string& text) {
        into = count_in(flag, text, least);
    });
}

// --exact and --bounds. Gives the first.
CLI::Option* add_exactness(CLI::App& command, Precision& precision, TextOptions& text);

// Each of these fills in its part of the invocation.
void add_formats(CLI::App& command, Invocation& asked,
                 const std::string& csv_help = "Answer in CSV");
void add_resources(CLI::App& command, Invocation& asked);
void add_page(CLI::App& command, Invocation& asked);
void add_tables(CLI::App& command, Invocation& asked);  // and the page
void add_charts(CLI::App& command, Invocation& asked);

Term term_of(const CLI::App& command);

// Gives the text to print if that is all that was asked for. Throws InputError.
std::optional<std::string> parse(CLI::App& app, std::vector<std::string> arguments);

}  // namespace oddsmith
