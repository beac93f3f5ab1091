#include "cli/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <thread>
#include <utility>

#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr const char* clear_line = "\r\x1b[K";

}  // namespace

ProgressLine::ProgressLine() : is_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressLine::draw(const Progress& progress) {
    if (!is_terminal_ || progress.seconds < next_seconds_) return;
    next_seconds_ = progress.seconds + 0.1;
    is_drawn_ = true;
    const std::string count =
        progress.unit.empty() ? ""
                              : fmt::format("{} {}, ", with_commas(progress.done), progress.unit);
    std::fputs(fmt::format("{}{}: {}{} MB, {:.0f} s", clear_line, progress.stage, count,
                           with_commas(progress.bytes >> 20), progress.seconds)
                   .c_str(),
               stderr);
}

void ProgressLine::erase() {
    if (std::exchange(is_drawn_, false)) std::fputs(clear_line, stderr);
}

std::stop_token stop_on_interrupt() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    const std::stop_source source;
    std::thread([signals, source] {
        int signal = 0;
        sigwait(&signals, &signal);
        source.request_stop();
        sigwait(&signals, &signal);
        _exit(interrupted_status);
    }).detach();
    return source.get_token();
}

}  // namespace oddsmith
