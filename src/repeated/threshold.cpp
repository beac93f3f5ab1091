#include "repeated/threshold.hpp"

#include "number/polynomial.hpp"
#include "repeated/meeting.hpp"
#include "repeated/occupancy.hpp"
#include "repeated/simulation.hpp"
#include "support/text.hpp"

namespace oddsmith::repeated {
namespace {

constexpr std::size_t most_states = 400;  // of the two chains; a polynomial has that degree
constexpr std::size_t most_temptations = 200;
constexpr std::uint64_t tempting_turns_shown = 12;

class Search {
public:
    Search(const Both<Entrant>& entrants, const Terms& terms, Watch& watch)
        : terms_(terms),
          effort_(effort_for({}, terms, false)),
          strategies_{Strategy(entrants[0], terms, 0, effort_.states, watch),
                      Strategy(entrants[1], terms, 1, effort_.states, watch)},
          watch_(watch) {}

    // A best reply at this chance, if it gains. Its gain is a ratio of polynomials in the chance,
    // so it stays positive up to the upper one's next root.
    std::optional<std::pair<ThresholdAnswer::Temptation, Bracket>> temptation_at(
        const Rational& chance, Seat seat) {
        Terms terms = terms_;
        terms.ending = 1 - chance;
        const Reply reply =
            best_reply(strategies_[1 - seat], terms, seat, Precision::exact, watch_);
        const Strategy deviant(reply.entrant, terms, seat, effort_.states, watch_);
        const Pair faithful{strategies_.data(), &strategies_[1]};
        Pair tempted = faithful;
        tempted[seat] = &deviant;
        Pacer pacer(watch_);
        const Polynomial gain = numerator_of_series(gains_by_turn(faithful, tempted, seat), pacer);
        if (value_at(gain, chance) <= 0) return std::nullopt;
        const Bracket root = first_root(gain, chance, 1, pacer).value_or(Bracket{1, 1});
        const Quantity until = root.low == root.high
                                   ? Quantity::exactly(root.low)
                                   : Quantity::within(hull_of(Interval::around(root.low),
                                                              Interval::around(root.high)));
        return {
            {{seat, until, play_opening(tempted, terms_, tempting_turns_shown, 0, watch_).moves},
             root}};
    }

private:
    std::vector<Rational> gains_by_turn(const Pair& faithful, const Pair& tempted, Seat seat) const
        try {
        const Both<Chain> chains{Chain(faithful, terms_, ~0ULL, effort_, watch_),
                                 Chain(tempted, terms_, ~0ULL, effort_, watch_)};
        const std::size_t degree = chains[0].size() + chains[1].size();
        if (degree > most_states) throw TooLarge();
        std::vector<Rational> gains(2 * degree + 2);
        const std::size_t cells = terms_.stage.cells.size();
        for (std::size_t which = 0; which < 2; ++which) {
            const auto chances = chances_by_turn(chains[which], cells, gains.size(), watch_);
            for (std::size_t cell = 0; cell < cells; ++cell) {
                const Rational pay = mean_pay(terms_, seat, cell) * (which == 0 ? -1 : 1);
                for (std::size_t turn = 0; turn < gains.size(); ++turn)
                    gains[turn] += pay * chances[turn][cell];
            }
        }
        return gains;
    } catch (const TooLarge&) {
        throw LimitError(
            Limit::size,
            "these strategies have too many states together for a threshold to be found");
    }

    const Terms& terms_;
    Effort effort_;
    Both<Strategy> strategies_;
    Watch& watch_;
};

}  // namespace

ThresholdAnswer find_threshold(const Both<Entrant>& entrants, const TermsQuestion& asked,
                               const Resources& resources) {
    Watch watch(resources);
    TermsQuestion endless = asked;
    endless.is_long_run = true;
    ThresholdAnswer answer{
        terms_of(endless, watch), {entrants[0].name, entrants[1].name}, Quantity::exactly(0)};
    Search search(entrants, answer.terms, watch);
    for (Rational chance = 0; chance < 1;) {
        auto found = search.temptation_at(chance, 0);
        if (!found) found = search.temptation_at(chance, 1);
        if (!found) return answer;
        if (answer.temptations.size() == most_temptations)
            throw LimitError(Limit::size, "no threshold was found among the first " +
                                              with_commas(most_temptations) + " best replies");
        answer.temptations.push_back(found->first);
        answer.threshold = found->first.until;
        chance = found->second.high;
    }
    answer.threshold.reset();
    return answer;
}

}  // namespace oddsmith::repeated
