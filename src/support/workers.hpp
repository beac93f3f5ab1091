// Runs one job on several threads at once. Threads start on first use and wait between jobs.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace oddsmith {

class Workers {
public:
    explicit Workers(unsigned count) : count_(count) {}
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    unsigned count() const { return count_; }

    // Calls `job(worker)` once on each thread; the caller is worker 0. Rethrows the first failure.
    void run(const std::function<void(unsigned)>& job);

    // Calls `job(worker, task)` for every task. If several fail, the lowest one's error is thrown,
    // so that the outcome does not depend on timing.
    void share(std::size_t tasks, const std::function<void(unsigned, std::size_t)>& job);

    // Whether some thread of the current job has failed, so that the rest may give up.
    bool failed() const { return failed_.load(std::memory_order_relaxed); }

private:
    void serve(unsigned worker);
    void attempt(unsigned worker);

    unsigned count_;
    std::vector<std::thread> threads_;
    std::atomic<bool> failed_ = false;

    std::mutex mutex_;  // guards changes to what follows
    std::condition_variable changed_;
    const std::function<void(unsigned)>* job_ = nullptr;
    std::atomic<std::uint64_t> round_ = 0;
    std::atomic<std::size_t> running_ = 0;
    std::atomic<bool> closing_ = false;
    std::exception_ptr failure_;
};

}  // namespace oddsmith
