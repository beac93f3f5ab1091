// Keeps one piece of work within its resources, and reports how it is going.
//
// Memory is measured, not counted: the monitor reads how much the process has grown since the work
// began, so GMP's numbers and standard containers are covered along with the big tables.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace oddsmith {

struct Progress {
    std::string_view stage;
    std::string_view unit;
    std::uint64_t done = 0;
    std::uint64_t bytes = 0;
    double seconds = 0;
};

// How a question is shared among machines; see farm.hpp.
struct Farm {
    struct Part {
        std::size_t number = 0;
        std::size_t count = 1;
    };

    // Gives each part's parcel.
    std::function<std::vector<std::string>(std::size_t tasks,
                                           const std::vector<std::string>& briefing)>
        hand_out;
    std::optional<Part> own_part;
    // What the others need, and would take long to find again. They are given it with the question.
    std::vector<std::string> briefing;
};

struct Resources {
    unsigned threads = 0;                       // 0 means one for each core
    std::optional<double> time_limit;           // in seconds
    bool time_is_only_a_cap = false;            // and no request to use it all
    std::optional<std::uint64_t> memory_limit;  // in bytes; by default most of what is free
    std::stop_token stop;
    bool answers_when_stopped = false;                 // with what it has, where that is anything
    std::function<void(const Progress&)> on_progress;  // called from one thread at a time
    Farm farm;
};

class ResourceMonitor {
public:
    explicit ResourceMonitor(Resources resources = {});

    // For one of several parts of the work that may run at once. It shares the whole's limits, and
    // reports no progress of its own.
    ResourceMonitor(ResourceMonitor& whole, unsigned threads)
        : resources_{.threads = threads}, whole_(&whole) {}

    unsigned threads() const { return resources_.threads; }
    const Farm& farm() const { return resources_.farm; }
    Farm& farm() { return resources_.farm; }

    double seconds() const;  // since the whole work began
    std::optional<double> seconds_left() const;
    bool time_is_only_a_cap() const {
        return whole_ != nullptr ? whole_->time_is_only_a_cap() : resources_.time_is_only_a_cap;
    }
    // An earlier end for the work now under way, by `seconds`. Any thread may set it.
    void set_deadline(double when) { deadline_ = when; }
    // The first check after that time makes the call, which must be quick.
    void set_alarm(double when, std::function<void()> call);

    // Both texts must outlive the monitor.
    void begin_stage(std::string_view stage, std::string_view unit);
    // Says more about this stage. Any thread may call it.
    void remark(std::string text);
    void advance(std::uint64_t amount) { done_.fetch_add(amount, std::memory_order_relaxed); }

    // Throws Cancelled or LimitError if the work must stop. Call it about every millisecond.
    void check();

    // Throws LimitError if taking this much more memory would pass the limit.
    void expect(std::uint64_t bytes) const;

    std::uint64_t memory_left() const;

    // For work that goes on to wait for a person, or to report the best that it has found. Returns
    // whether the time had run out.
    bool lift_time_limit();

    // Runs work whose results so far are worth having. Returns false if time or memory ran out, or
    // if it was stopped and an answer is still wanted.
    bool keeping_work(const std::function<void()>& work) const;

    // If it was stopped or is out of time, allows a moment more to make an answer.
    void wind_up();
    // The same if it is out of time, with so many seconds more. Returns whether it was.
    bool allow_overtime(double seconds);
    bool is_winding_up() const { return is_winding_up_; }

    // Lets work that has hit the memory limit go on for long enough to explain itself.
    void allow_memory_to_explain();

private:
    using Clock = std::chrono::steady_clock;

    Resources resources_;
    std::optional<double> time_limit_ = resources_.time_limit;  // with any overtime
    ResourceMonitor* whole_ = nullptr;
    Clock::time_point started_ = Clock::now();
    std::uint64_t resident_at_start_ = 0;
    std::uint64_t memory_limit_ = 0;
    std::uint64_t address_space_limit_ = 0;
    std::atomic<std::uint64_t> memory_to_explain_ = 0;
    std::atomic<std::uint64_t> done_ = 0;
    std::atomic<double> deadline_ = std::numeric_limits<double>::infinity();
    std::atomic<double> alarm_time_ = std::numeric_limits<double>::infinity();
    std::function<void()> alarm_;
    bool is_winding_up_ = false;

    std::mutex mutex_;  // guards what follows
    double last_measured_ = 0;
    std::string_view stage_;
    std::string_view unit_;
    std::string remark_;
};

// While it lives, the monitor throws LimitError after so many more seconds.
class Deadline {
public:
    Deadline(ResourceMonitor& monitor, double seconds) : monitor_(monitor) {
        monitor.set_deadline(monitor.seconds() + seconds);
    }
    Deadline(const Deadline&) = delete;
    Deadline& operator=(const Deadline&) = delete;
    ~Deadline() { monitor_.set_deadline(std::numeric_limits<double>::infinity()); }

private:
    ResourceMonitor& monitor_;
};

// Checks a monitor once for every so much work, for loops whose turns are too short to check each.
class Pacer {
public:
    explicit Pacer(ResourceMonitor& monitor) : monitor_(monitor) {}

    void spend(std::uint64_t work = 1) {
        spent_ += work;
        if (spent_ >= next_check_) {
            next_check_ = spent_ + work_between_checks;
            monitor_.check();
        }
    }
    std::uint64_t spent() const { return spent_; }
    ResourceMonitor& monitor() const { return monitor_; }

private:
    static constexpr std::uint64_t work_between_checks = 4096;

    ResourceMonitor& monitor_;
    std::uint64_t spent_ = 0;
    std::uint64_t next_check_ = work_between_checks;
};

}  // namespace oddsmith
