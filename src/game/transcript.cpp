#include "game/transcript.hpp"

#include <algorithm>

#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/printing.hpp"
#include "support/text.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t most_lines = 200;
constexpr std::size_t longest_line = 300;
constexpr int deepest_match = 8;

// The second may have fields that only the prints read.
bool is_same_option(Value solved, Value printing, int depth = 0) {
    if (solved == Value::dead() || depth == deepest_match) return true;
    if (!solved.is_object() || !printing.is_object()) return solved == printing;
    if (solved.object().kind != printing.object().kind) return false;
    if (solved.object().kind < Kind::tuple)
        return std::ranges::equal(solved.object().all(), printing.object().all());
    return std::ranges::equal(solved.object().all(), printing.object().all(),
                              [&](Value a, Value b) { return is_same_option(a, b, depth + 1); });
}

}  // namespace

bool is_rewritten(const Game& game) {
    return game.traits.advancing != Advancing::none || !game.preface().unordered_names.empty();
}

Transcript::Transcript(const Game& game)
    : game_(game.traits.has_prints || is_rewritten(game) ? game.with_prints(Game::Turns::same)
                                                         : nullptr) {
    if (game_) stepper_ = game_->stepper();
}

std::vector<std::string> Transcript::start() {
    unfinished_.clear();
    paid_.assign(game_ ? game_->payoffs : 0, 0);
    return stepper_ ? lines_from([&](Steps& steps) { stepper_->start(steps); })
                    : std::vector<std::string>();
}

std::vector<std::string> Transcript::follow(const Turn& turn, std::size_t option) {
    // A view may take one player's part of a simultaneous move first.
    if (turn_ == nullptr || (turn_->mover == Mover::everyone && turn.mover == Mover::player))
        return {};
    const Values options = turn_->options;
    const auto matches = [&](Value own) { return is_same_option(turn.options[option], own); };
    if (options.size() != turn.options.size() || !matches(options[option]))
        option = static_cast<std::size_t>(std::ranges::find_if(options, matches) - options.begin());
    if (option < options.size())
        return lines_from([&](Steps& steps) { stepper_->follow(option, steps); });
    turn_ = nullptr;
    return {};
}

std::vector<std::string> Transcript::lines_from(const std::function<void(Steps&)>& step) {
    turn_ = nullptr;
    try {
        Steps steps;
        step(steps);
        steps_ = std::move(steps);
        for (std::size_t i = 0; i < paid_.size(); ++i) paid_[i] += to_rational(steps_.pays[i]);
        if (steps_[0].outcome == Outcome::goes_on) turn_ = &stepper_->open(state());
    } catch (const PlayError&) {
        turn_ = nullptr;  // the game itself reports it
    }
    for (const Event& event : stepper_->events())
        if (event.kind == EventKind::printed)
            unfinished_ += event.value == Value::dead() ? "?\n" : plain(event.value);
    if ((turn_ == nullptr || turn_->is_choice()) && !unfinished_.empty() &&
        !unfinished_.ends_with('\n'))
        unfinished_ += '\n';
    std::vector<std::string> lines;
    std::size_t start = 0;
    for (std::size_t end = 0; (end = unfinished_.find('\n', start)) != std::string::npos;
         start = end + 1) {
        std::string line = shortened(unfinished_.substr(start, end - start), longest_line);
        std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' && c != '\t'; }, ' ');
        lines.push_back(std::move(line));
    }
    unfinished_.erase(0, start);
    if (lines.size() > most_lines) lines.erase(lines.begin(), lines.end() - most_lines);
    return lines;
}

}  // namespace oddsmith
