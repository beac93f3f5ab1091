#include "study/advice/counters.hpp"

#include "game/transcript.hpp"
#include "rules/runtime/arithmetic.hpp"

namespace oddsmith {
namespace {

std::span<const Advance> advances_at(const Game& game, State state) {
    const std::uint32_t number = game.site(state).advance;
    return number == nothing ? std::span<const Advance>() : game.preface().advances[number];
}

void note_left_out(const Advance& advance, AdviseResult& result) {
    const std::string note = "The values leave out what " +
                             (advance.counted.empty() ? "a running total" : advance.counted) +
                             " has added to the payoff so far.";
    if (std::ranges::count(result.left_out, note) == 0) result.left_out.push_back(note);
}

std::optional<Rational> measured(const Literal& value, Advance::Factor::Measure measure) {
    if (measure == Advance::Factor::value) return value.number;
    if (!value.kind || !value.is_whole) return std::nullopt;
    if (Heap heap; value.kind == Kind::string) return Rational(value_of(heap, value).object().size);
    Rational total;
    for (std::size_t i = 0; i < value.items.size(); i += value.kind == Kind::dict ? 2 : 1) {
        if (measure == Advance::Factor::total && !value.items[i].number) return std::nullopt;
        total += measure == Advance::Factor::length ? 1 : *value.items[i].number;
    }
    return total;
}

const Given* given_for(const Advance::Factor& factor, const std::vector<Given>& typed) {
    const auto found = std::ranges::find_first_of(typed, factor.names, {}, &Given::name);
    return found == typed.end() ? nullptr : &*found;
}

// As given, or else as the state has it, unless that keeps only its end.
std::optional<Rational> amount_of(const Advance::Factor& factor, const std::vector<Given>& typed,
                                  const Variables& variables, const Preface& preface) {
    if (const Given* given = given_for(factor, typed))
        return measured(given->forms[0], factor.measure);
    for (const std::string& name : factor.names)
        if (const NamedValue* own = variables.find(name);
            own != nullptr && !preface.endings.contains(name.substr(0, name.find('\''))))
            return measured(literal_of(own->value), factor.measure);
    return std::nullopt;
}

void add_payment(AdviseResult& result, const Game& game, std::size_t payee,
                 const Rational& amount) {
    const Quantity paid = Quantity::exactly(amount);
    const int seat = game.type().has_rivals() ? result.player : 0;
    for (MoveValue& move : result.moves) {
        if (std::cmp_equal(payee, seat) || game.is_team) move.value = move.value + paid;
        if (payee < move.values.size()) move.values[payee] = move.values[payee] + paid;
    }
}

}  // namespace

std::set<std::string> add_counters(AdviseResult& result, const Game& game, State state,
                                   const std::vector<Given>& typed) {
    const std::span<const Advance> advances = advances_at(game, state);
    std::set<std::string> used;
    result.left_out.clear();
    if (advances.empty()) return used;
    for (const Advance& each : advances)
        for (const Advance::Factor& factor : each.variables)
            if (const Given* given = given_for(factor, typed)) used.insert(given->name);

    // At the opening nothing needs to be given, since the rules can be run that far.
    const std::unique_ptr<Stepper> stepper = game.stepper();
    Steps opening;
    stepper->start(opening);
    if (used.empty() && (typed.empty() || !game.traits.may_be_endless) &&
        std::ranges::equal(opening.state(0), state)) {
        Transcript as_written(game);
        as_written.start();
        for (std::size_t payee = 0; payee < game.payoffs; ++payee)
            add_payment(result, game, payee,
                        to_rational(opening.pays[payee]) - as_written.paid(payee));
        return used;
    }
    const Variables variables(*stepper, state);
    for (const Advance& each : advances) {
        std::optional<Rational> paid = each.factor;
        for (const Advance::Factor& factor : each.variables) {
            const std::optional<Rational> amount =
                amount_of(factor, typed, variables, game.preface());
            paid = paid && amount ? std::optional<Rational>(*paid * *amount) : std::nullopt;
        }
        paid ? add_payment(result, game, static_cast<std::size_t>(each.player), *paid)
             : note_left_out(each, result);
    }
    return used;
}

void note_counters(AdviseResult& result, const Game& game, State state) {
    for (const Advance& each : advances_at(game, state)) note_left_out(each, result);
}

}  // namespace oddsmith
