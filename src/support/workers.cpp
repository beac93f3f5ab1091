#include "support/workers.hpp"

#include <mpfr.h>

#include <chrono>
#include <system_error>
#include <utility>

namespace oddsmith {
namespace {

// Jobs often come a fraction of a millisecond apart, and waking a thread takes about that long.
template <class Done>
void linger(const Done& done) {
    const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
    while (!done() && std::chrono::steady_clock::now() < until) std::this_thread::yield();
}

}  // namespace

Workers::~Workers() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void Workers::run(const std::function<void(unsigned)>& job) {
    std::unique_lock lock(mutex_);
    try {
        for (auto worker = static_cast<unsigned>(threads_.size() + 1); worker < count_; ++worker)
            threads_.emplace_back(&Workers::serve, this, worker);
    } catch (const std::system_error&) {
        count_ = static_cast<unsigned>(threads_.size() + 1);  // make do with those that started
    }
    job_ = &job;
    failed_ = false;
    running_ = threads_.size();
    ++round_;
    lock.unlock();
    changed_.notify_all();
    attempt(0);
    linger([this] { return running_ == 0; });
    lock.lock();
    changed_.wait(lock, [this] { return running_ == 0; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::share(std::size_t tasks, const std::function<void(unsigned, std::size_t)>& job) {
    if (tasks <= 1 || count_ == 1) {
        for (std::size_t task = 0; task < tasks; ++task) job(0, task);
        return;
    }
    std::atomic<std::size_t> next = 0;
    std::size_t lowest_failed = tasks;
    std::exception_ptr lowest_failure;
    run([&](unsigned worker) {
        while (!failed()) {
            const std::size_t task = next++;
            if (task >= tasks) return;
            try {
                job(worker, task);
            } catch (...) {
                const std::scoped_lock lock(mutex_);
                failed_ = true;
                if (task < lowest_failed) {
                    lowest_failed = task;
                    lowest_failure = std::current_exception();
                }
            }
        }
    });
    if (lowest_failure) std::rethrow_exception(lowest_failure);
}

void Workers::serve(unsigned worker) {
    std::unique_lock lock(mutex_);
    for (std::uint64_t served = 0;; served = round_) {
        const auto has_news = [&] { return closing_ || round_ != served; };
        lock.unlock();
        linger(has_news);
        lock.lock();
        changed_.wait(lock, has_news);
        if (closing_) break;
        lock.unlock();
        attempt(worker);
        lock.lock();
        if (--running_ == 0) changed_.notify_all();
    }
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);  // MPFR does not do this when a thread ends
}

void Workers::attempt(unsigned worker) {
    try {
        (*job_)(worker);
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        failed_ = true;
        if (!failure_) failure_ = std::current_exception();
    }
}

}  // namespace oddsmith
