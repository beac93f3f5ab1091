// A game whose rules are a script. A state is a continuation: a place in the code and the registers
// that are live there. Opening a state runs to its choice. Each option then runs on to the next
// stop, and the heap is rolled back for the next option.
#pragma once

#include "game/game.hpp"

namespace oddsmith {

class ScriptGame final : public Game {
public:
    ScriptGame(Source source, const CompileOptions& options, ResourceMonitor& monitor);

    std::unique_ptr<Stepper> stepper() const override;
    Site site(State state) const override { return sites_[state[0]]; }

    const Preface& preface() const override { return rules_; }
    const Rules* script() const override { return &rules_; }
    std::unique_ptr<Game> with_prints(Turns turns) const override;
    std::unique_ptr<Game> afresh() const override;
    std::uint64_t stored_bytes() const override { return rules_.store->bytes(); }
    const Rules& rules() const { return rules_; }
    // By the steppers that are no more.
    std::uint64_t moves_followed() const { return *moves_followed_; }

private:
    Rules rules_;
    CompileOptions options_;
    ResourceMonitor& monitor_;
    std::vector<Site> sites_;
    std::shared_ptr<std::atomic<std::uint64_t>> moves_followed_ =
        std::make_shared<std::atomic<std::uint64_t>>();
};

}  // namespace oddsmith
