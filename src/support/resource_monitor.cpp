#include "support/resource_monitor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/system.hpp"

namespace oddsmith {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;
constexpr double never = std::numeric_limits<double>::infinity();

// Room for what is allocated between two measurements.
constexpr std::uint64_t address_space_margin = 96 * mebibyte;

std::uint64_t within_free_memory(std::optional<std::uint64_t> asked) {
    const std::uint64_t unused = free_memory();
    return std::min(asked.value_or(unused / 4 * 3), unused / 10 * 9);
}

}  // namespace

ResourceMonitor::ResourceMonitor(Resources resources)
    : resources_(std::move(resources)),
      resident_at_start_(memory_in_use().resident),
      memory_limit_(within_free_memory(resources_.memory_limit)),
      address_space_limit_(address_space_limit()) {
    if (resources_.threads == 0 || !has_threads()) resources_.threads = usable_cores();
    resources_.threads = std::min(resources_.threads, limits::threads);
}

void ResourceMonitor::begin_stage(std::string_view stage, std::string_view unit) {
    const std::scoped_lock lock(mutex_);
    stage_ = stage;
    unit_ = unit;
    done_ = 0;
    remark_.clear();
}

void ResourceMonitor::remark(std::string text) {
    const std::scoped_lock lock(mutex_);
    remark_ = std::move(text);
}

double ResourceMonitor::seconds() const {
    return whole_ != nullptr ? whole_->seconds()
                             : std::chrono::duration<double>(Clock::now() - started_).count();
}

std::optional<double> ResourceMonitor::seconds_left() const {
    if (whole_ != nullptr) return whole_->seconds_left();
    return time_limit_ ? std::optional(*time_limit_ - seconds()) : std::nullopt;
}

void ResourceMonitor::set_alarm(double when, std::function<void()> call) {
    alarm_ = std::move(call);
    alarm_time_ = when;
}

bool ResourceMonitor::keeping_work(const std::function<void()>& work) const try {
    work();
    return true;
} catch (const LimitError& error) {
    if (error.limit == Limit::size) throw;
    return false;
} catch (const Cancelled&) {
    if (!resources_.answers_when_stopped) throw;
    return false;
}

void ResourceMonitor::wind_up() {
    constexpr double moment = 1.5;
    if (whole_ != nullptr || is_winding_up_ ||
        (!resources_.stop.stop_requested() && seconds_left().value_or(1) > 0))
        return;
    is_winding_up_ = true;
    time_limit_ = seconds() + moment;
}

bool ResourceMonitor::allow_overtime(double seconds) {
    if (whole_ != nullptr || resources_.stop.stop_requested() || seconds_left().value_or(1) > 0)
        return false;
    is_winding_up_ = true;
    time_limit_ = this->seconds() + seconds;
    return true;
}

void ResourceMonitor::check() {
    const double seconds = this->seconds();
    if (seconds > alarm_time_ && alarm_time_.exchange(never) != never) alarm_();
    if (seconds > deadline_) throw LimitError(Limit::time, "the time for this part ran out");
    if (whole_ != nullptr) return whole_->check();
    if (resources_.stop.stop_requested() && !is_winding_up_) throw Cancelled();
    if (time_limit_ && seconds > *time_limit_) {
        if (!resources_.time_limit || seconds < *resources_.time_limit)
            throw LimitError(Limit::time, "it was stopped before it had an answer");
        throw LimitError(Limit::time,
                         fmt::format("the time limit of {:g} s ran out", *resources_.time_limit),
                         "allow more with " OPTION("time-limit"));
    }
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock || seconds - last_measured_ < 0.002) return;
    last_measured_ = seconds;
    look_for_interrupt();
    expect(0);
    if (resources_.on_progress && !stage_.empty())
        resources_.on_progress(
            {remark_.empty() ? std::string(stage_) : fmt::format("{} ({})", stage_, remark_), unit_,
             done_, memory_in_use().resident, seconds});
}

void ResourceMonitor::expect(std::uint64_t bytes) const {
    if (whole_ != nullptr) return whole_->expect(bytes);
    const MemoryUse use = memory_in_use();
    const bool over_limit =
        use.resident + bytes > resident_at_start_ + memory_limit_ + memory_to_explain_;
    const bool out_of_addresses =
        use.mapped + bytes + address_space_margin - memory_to_explain_ > address_space_limit_;
    if (!over_limit && !out_of_addresses) return;
    const std::uint64_t limit = over_limit ? memory_limit_ : address_space_limit_;
    throw LimitError(Limit::memory,
                     fmt::format("the game outgrew the memory limit of {} MB", limit / mebibyte),
                     "make the game smaller, or allow more with " OPTION("memory-limit"));
}

std::uint64_t ResourceMonitor::memory_left() const {
    if (whole_ != nullptr) return whole_->memory_left();
    const MemoryUse use = memory_in_use();
    const auto left = [](std::uint64_t limit, std::uint64_t used) {
        return limit - std::min(limit, used);
    };
    return std::min(left(resident_at_start_ + memory_limit_, use.resident),
                    left(address_space_limit_, use.mapped + address_space_margin));
}

bool ResourceMonitor::lift_time_limit() {
    deadline_ = never;
    const std::optional<double> limit = std::exchange(time_limit_, std::nullopt);
    return limit && std::chrono::duration<double>(Clock::now() - started_).count() > *limit;
}

void ResourceMonitor::allow_memory_to_explain() {
    if (whole_ != nullptr) return whole_->allow_memory_to_explain();
    memory_to_explain_ = 64 * mebibyte;
}

}  // namespace oddsmith
