#include <cstdio>

#include "cli/arguments.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "report/csv.hpp"
#include "report/json.hpp"
#include "report/layout.hpp"

namespace oddsmith {
namespace {

constexpr int internal_error_status = 1;
constexpr int bad_input_status = 2;
constexpr int limit_status = 3;

template <class Answer>
std::string formatted(const Answer& answer, const Invocation& asked) {
    if (asked.format == Format::json) return as_json(answer);
    if constexpr (requires { answer.value; }) {
        if (asked.format == Format::csv) return as_csv(answer.value);
    } else {
        if (asked.format == Format::csv) return as_csv(answer);
    }
    if constexpr (std::is_same_v<Answer, SolveAnswer>) {
        return printable(as_text(answer, asked.text));
    } else {
        return printable(as_text(answer));
    }
}

void warn(const std::string& warning) {
    std::fputs(("warning: " + warning + "\n").c_str(), stderr);
}

// A strategy is written as it is listed, which leaves nothing more to print.
std::string solve_to_csv(const Invocation& asked, ProgressLine& progress, Output& output) {
    const auto write = [&](std::string_view piece) {
        if (asked.resources.stop.stop_requested()) throw Cancelled();
        progress.erase();
        output.write(piece);
    };
    const SolveAnswer answer =
        solve(asked.question, asked.resources,
              [&](const Positions& positions) { write_csv(positions, write); });
    progress.erase();
    if (answer.truncation) warn("the game seems endless, and only part of it was solved");
    return answer.subject.traits.has_choices && asked.question.method.needs_strategy
               ? ""
               : formatted(answer, asked);
}

std::string answer_to(const Invocation& asked, ProgressLine& progress, Output& output) {
    switch (asked.command) {
    case Command::list: return formatted(list_games(), asked);
    case Command::show: return formatted(show(asked.question, asked.resources), asked);
    case Command::check: return formatted(check(asked.question, asked.resources), asked);
    case Command::solve:
        return asked.format == Format::csv
                   ? solve_to_csv(asked, progress, output)
                   : formatted(solve(asked.question, asked.resources), asked);
    case Command::simulate: {
        const SimulateAnswer answer = simulate(asked.question, asked.trial, asked.resources);
        progress.erase();
        if (asked.format == Format::csv) std::ranges::for_each(answer.warnings, warn);
        return formatted(answer, asked);
    }
    default: return asked.help;
    }
}

void run(int count, const char* const* arguments) {
    Invocation asked = read_arguments(count, arguments);
    Output output(asked.output);
    ProgressLine progress;
    asked.resources.stop = stop_on_interrupt();
    asked.resources.on_progress = [&](const Progress& now) { progress.draw(now); };
    const std::string answer = answer_to(asked, progress, output);
    progress.erase();
    output.write(answer);
    output.finish();
}

int report(const Error& error, int status) {
    std::fputs(printable(as_text(error)).c_str(), stderr);
    return status;
}

}  // namespace
}  // namespace oddsmith

int main(int count, char** arguments) {
    using namespace oddsmith;
    try {
        run(count, arguments);
        return 0;
    } catch (const Cancelled&) {
        std::fputs("interrupted\n", stderr);
        return interrupted_status;
    } catch (const InputError& error) {
        return report(error, bad_input_status);
    } catch (const LimitError& error) {
        return report(error, limit_status);
    } catch (const InternalError& error) {
        return report(error, internal_error_status);
    } catch (const std::bad_alloc&) {
        return report(Error("the system has no more memory to give"), limit_status);
    } catch (const std::exception& error) {
        return report(InternalError(error.what()), internal_error_status);
    }
}
