// A fixed number of workers, each with its own steppers, so that what they do and what it costs do
// not depend on the threads.
#pragma once

#include "game/game.hpp"
#include "number/random.hpp"

namespace oddsmith::learning {

template <class Lane>
class Lanes {
public:
    static constexpr std::size_t count = 16;

    // `may_renew` is false if states of the game are held.
    Lanes(const Game& game, bool may_renew, std::uint64_t seed)
        : game_(game), may_renew_(may_renew), seed_(seed) {}

    // Call it before each round. Values that play has made are never freed, so now and then the
    // rules are compiled again. `make` takes a game and a stream.
    template <class Make>
    void prepare(const ResourceMonitor& monitor, const Make& make) {
        const std::uint64_t stored = copy_ ? copy_->stored_bytes() : 0;
        if (stored_at_first_ == 0) stored_at_first_ = stored;
        if (!lanes_.empty() &&
            stored - stored_at_first_ <= std::min(most_stored, monitor.memory_left()))
            return;
        lanes_.clear();
        stored_at_first_ = 0;
        copy_ = may_renew_ ? game_.afresh() : nullptr;
        while (lanes_.size() < count)
            lanes_.push_back(make(copy_ ? *copy_ : game_, RandomStream(seed_, ++streams_)));
    }

    Lane& operator[](std::size_t lane) { return *lanes_[lane]; }

private:
    static constexpr std::uint64_t most_stored = 400 << 20;

    const Game& game_;
    bool may_renew_;
    std::uint64_t seed_;
    std::uint64_t streams_ = 1ULL << 62;  // clear of those that estimates play
    std::unique_ptr<Game> copy_;
    std::uint64_t stored_at_first_ = 0;
    std::vector<std::unique_ptr<Lane>> lanes_;
};

}  // namespace oddsmith::learning
