// Reads the command line.
#pragma once

#include <optional>
#include <string>

#include "report/text.hpp"

namespace oddsmith {

enum class Command { help, list, show, check, solve, simulate };
enum class Format { text, json, csv };

struct Invocation {
    Command command = Command::help;
    std::string help;  // what to print instead of an answer
    Question question;
    Trial trial;
    Resources resources;
    Format format = Format::text;
    TextOptions text;
    std::optional<std::string> output;
};

// Throws InputError.
Invocation read_arguments(int count, const char* const* arguments);

}  // namespace oddsmith
