// Oddsmith's public C++ interface. Questions are asked in the words of the command line.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace oddsmith::api {

// A number, and how far to trust it.
struct Number {
    double approx = 0;
    double low = 0;  // infinite where there is no bound
    double high = 0;
    std::string exact;  // such as "14/3"; empty unless it is known exactly
};

struct Answer {
    std::vector<Number> value;  // as in the JSON; empty if that has none
    std::string guarantee;      // "exact", "bounds", "estimate" or "approximate"; likewise

    std::string text;
    std::string json;
    std::string html;
    std::optional<std::string> csv;  // a whole strategy must be asked for with --csv
    std::optional<std::string> svg;  // if there is a chart
};

struct Progress {
    std::string stage;
    std::string unit;
    std::uint64_t done = 0;
};

struct Options {
    // Texts that stand in for the files of these names.
    std::map<std::string, std::string> files;

    // If false, a question can read only those texts and what is bundled, and can write nothing.
    bool uses_disk = true;

    std::stop_token stop;
    std::function<void(const Progress&)> on_progress;  // called from one thread at a time
};

// `what()` is the whole message, as the command line prints it.
class Error : public std::runtime_error {
public:
    enum class Kind { input, limit, cancelled, internal };

    // Lines and columns count from 1.
    struct Location {
        std::string file;
        std::size_t line = 0;
        std::size_t column = 0;
    };

    using std::runtime_error::runtime_error;

    Kind kind = Kind::internal;
    std::optional<Location> location;
};

// As in ask({"solve", "money-cards", "--target", "2500"}). Several threads may ask at once. Throws
// Error.
Answer ask(const std::vector<std::string>& words, const Options& options = {});

std::string version();

}  // namespace oddsmith::api

#pragma GCC visibility pop
