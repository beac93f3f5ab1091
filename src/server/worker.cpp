#include "server/server.hpp"

#include <poll.h>
#include <unistd.h>

#include <fstream>
#include <iostream>
#include <thread>

#include "ask/answering.hpp"
#include "ask/failure.hpp"
#include "ask/session.hpp"
#include "command/output.hpp"
#include "number/environment.hpp"
#include "report/formats.hpp"

namespace oddsmith::server {
namespace {

constexpr double seconds_between_reports = 0.15;
constexpr int niceness = 5;

void send_event(const char* kind, const std::string& json) {
    Output(std::nullopt).write(std::string("{\"") + kind + "\":" + json + "}\n");
}

// The page and the other questions come before this one.
void yield_to_the_server() {
    std::ofstream("/proc/self/oom_score_adj") << 1000;
    [[maybe_unused]] const int ignored = nice(niceness);
    std::thread([] {
        pollfd input{STDIN_FILENO, POLLRDHUP, 0};
        while (poll(&input, 1, -1) < 0) continue;
        _exit(0);
    }).detach();
}

Resources within(const Resources& asked, const Resources& limits) {
    Resources resources{
        .threads = limits.threads,
        .time_limit = std::min(asked.time_limit.value_or(infinity), limits.time_limit.value()),
        .time_is_only_a_cap = !asked.time_limit,
        .memory_limit =
            std::min(asked.memory_limit.value_or(UINT64_MAX), limits.memory_limit.value())};
    resources.on_progress = [next = 0.0](const Progress& now) mutable {
        if (now.seconds < next) return;
        next = now.seconds + seconds_between_reports;
        send_event("progress",
                   on_one_line({{"stage", now.stage}, {"unit", now.unit}, {"done", now.done}}));
    };
    return resources;
}

void send_answer(const Arguments& asked) {
    const Answer answer = answer_to(asked);
    const bool has_csv = asked.has("csv") || !answer.data.costly;
    send_event("answer", on_one_line({{"data", fields_of(answer)},
                                      {"report", page_json(answer)},
                                      {"csv", has_csv ? Json(as_csv(answer)) : Json()},
                                      {"svg", answer.has_picture() ? Json(as_svg(answer)) : Json()},
                                      {"saved", answer.saved ? Json(*answer.saved) : Json()}}));
}

// A request is at most three deep, and a deep one would overflow the stack.
std::optional<Json> next_request() {
    std::string line;
    if (!std::getline(std::cin, line)) return std::nullopt;
    return Json::parse(line, [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
        if (depth > 3) throw InputError("the request is malformed");
        return true;
    });
}

void answer_requests(const Resources& limits) try {
    std::optional<Json> request = next_request();
    if (!request) return;
    Files::Texts texts = request->value("files", Files::Texts());
    // A workbook is not text, so it comes as a list of bytes.
    for (const auto& [name, bytes] :
         request->value("bytes", std::map<std::string, std::vector<unsigned char>>()))
        texts[name].assign(bytes.begin(), bytes.end());
    Files files(std::move(texts), Files::Disk::closed);
    Arguments asked = read_arguments(request->at("words").get<std::vector<std::string>>(), files);
    asked.resources = within(asked.resources, limits);
    if (asked.command.name != "play" || !asked.help.empty()) return send_answer(asked);
    for (Session session(asked); request; request = next_request())
        send_event("turn", session.after(request->at("seed").get<std::uint64_t>(),
                                         request->at("moves").get<std::vector<std::size_t>>()));
} catch (const Json::exception&) {
    throw InputError("the request is malformed");
} catch (LimitError& error) {
    if (error.limit != Limit::size)
        error.hint = std::string("make the game smaller, or start the server with a larger ") +
                     (error.limit == Limit::time ? OPTION("time-limit") : OPTION("memory-limit"));
    throw;
}

}  // namespace

void work(const Resources& limits) try {
    const StandardArithmetic arithmetic;
    yield_to_the_server();
    answer_requests(limits);
} catch (const std::exception&) {
    send_event("error", Failure::current().json());
}

}  // namespace oddsmith::server
