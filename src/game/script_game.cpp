#include "game/script_game.hpp"

#include <algorithm>

#include "game/action_sets.hpp"
#include "game/variables.hpp"
#include "rules/runtime/printing.hpp"

namespace oddsmith {
namespace {

class ScriptStepper final : public Stepper {
public:
    ScriptStepper(const Rules& rules, std::shared_ptr<std::atomic<std::uint64_t>> all_followed,
                  ResourceMonitor& monitor)
        : program_(rules.program),
          machine_(rules.program, *rules.store, monitor),
          action_sets_(machine_.heap, machine_.packer),
          registers_(machine_.registers.data()),
          traits_(rules.traits),
          all_followed_(std::move(all_followed)) {}
    ~ScriptStepper() override { *all_followed_ += followed_; }

    void start(Steps& into) override {
        machine_.reset();
        words_loaded_ += words_in_overhead;
        run_on(0, into.words, *into.steps.extend(1), {into.pays.extend(payoffs_), payoffs_});
    }

    const Turn& open(State state) override {
        const Place& place = load(state);
        turn_.mover = place.mover;
        turn_.total = program_.total == nothing
                          ? Value()
                          : machine_.packer.freeze(registers_[program_.total]);
        if (place.mover == Mover::nobody) {
            pass_through(place);
        } else {
            ask(machine_.run(place.stop + 1));
        }
        carried_values_.clear();
        for (const Register each : *carried_) carried_values_.push_back(registers_[each]);
        machine_.heap.checkpoint();
        return turn_;
    }

    void follow(std::size_t option, Steps& into) override { follow_some(option, option + 1, into); }
    void follow_all(Steps& into) override { follow_some(0, turn_.options.size(), into); }

    std::span<const Event> events() const override { return machine_.events; }

    std::vector<NamedValue> variables(State state) override {
        std::vector<NamedValue> found = read_variables(load(state), machine_, program_);
        for (NamedValue& variable : found) variable.value = keep(variable.value);
        return found;
    }

    void glance(State state, std::vector<NamedValue>& into) override {
        glance_at_variables(load(state), machine_, into);
    }

    std::uint64_t work() const override {
        return work_of_fuel * machine_.fuel_used() + work_of_word * words_loaded_;
    }

    std::vector<NamedValue> constants(State state) const override {
        std::vector<NamedValue> found;
        for (const Register each : program_.places[state[0]].constants)
            found.push_back({program_.register_names[each], program_.registers[each], true});
        return found;
    }

    void alter(State like, Values values, Steps& into) override {
        write_variables(load(like), values, machine_, program_);
        FlatVector<Word> words;
        save(like[0], words);
        into.add(words.slice(0, words.size()), payoffs_);
    }

    Value adopt(const Literal& literal) override {
        if (literal.number && !literal.is_boolean()) {
            numbers_.clear();
            return keep(make_number(numbers_, *literal.number));
        }
        return keep(value_of(machine_.heap, literal));
    }

    Value keep(Value value) override {
        try {
            return machine_.packer.freeze(value);
        } catch (const Fault&) {
            return machine_.packer.freeze(
                machine_.heap.make_string(brief(value)));  // a cyclic value
        }
    }

    std::uint64_t bulk(State state) const override {
        return machine_.packer.bulk_of(state.subspan(1));
    }

private:
    const Place& load(State state) {
        machine_.reset();
        words_loaded_ += state.size() + words_in_overhead;
        const Place& place = program_.places[state[0]];
        const Word* word = state.data() + 1;
        for (const Register each : place.live) registers_[each] = machine_.packer.unpack(word);
        machine_.packer.finish();
        return place;
    }

    void pass_through(const Place& place) {
        picks_ = turn_.options = turn_.weights = Values(&only_option, 1);
        turn_.probabilities = {&certainty, 1};
        turn_.audience = 0;
        carried_ = &place.live;
        pick_ = nothing;
        resume_ = place.stop + 1;
    }

    void ask(const Instruction* at) {
        const Detail& detail = program_.details[machine_.address_of(at)];
        carried_ = &detail.carried;
        pick_ = at->to;
        resume_ = machine_.address_of(at) + 1;
        try {
            const Value who = registers_[detail.arguments[2]];
            turn_.name = machine_.packer.freeze(registers_[at->b]);
            if (turn_.is_choice() && turn_.mover != Mover::setting && !turn_.name.is(Kind::string))
                throw Fault("a choice's name must be a string, not " + type_name(turn_.name));
            turn_.audience = audience_in(registers_[detail.arguments[3]], program_.players);
            turn_.player = turn_.mover == Mover::player ? static_cast<int>(who.as_integer()) : 0;
            if (turn_.mover == Mover::player) turn_.audience |= Audience{1} << turn_.player;
            turn_.options_of_each = turn_.mover == Mover::everyone ? who.object().all() : Values();
            if (turn_.is_choice()) read(std::span(detail.arguments).subspan(4));
            const ActionSet& actions =
                action_sets_.of(registers_[at->a], turn_.mover == Mover::chance);
            picks_ = turn_.options = actions.options;
            turn_.weights = actions.weights;
            turn_.probabilities = actions.probabilities;
            if (turn_.mover == Mover::everyone && !traits_.has_simultaneous_moves)
                reduce_to_one_player();
        } catch (const Fault& fault) {
            throw PlayError(fault, detail.span);
        }
    }

    void read(std::span<const Register> readings) {
        readings_.clear();
        for (const Register each : readings)
            readings_.push_back(machine_.packer.freeze(registers_[each]));
        turn_.readings = readings_;
    }

    // A simultaneous move with one free player. The others follow fixed strategies, and pick
    // afterwards.
    void reduce_to_one_player() {
        turn_.mover = Mover::player;
        turn_.player = traits_.free_players == 0 ? 0 : std::countr_zero(traits_.free_players);
        own_options_ = turn_.options_of(turn_.player);
        turn_.options = own_options_;
    }

    void follow_some(std::size_t first, std::size_t end, Steps& into) {
        followed_ += end - first;
        payoffs_ == 1 ? follow_some(first, end, into, std::integral_constant<std::size_t, 1>())
                      : follow_some(first, end, into, payoffs_);
    }

    // This is the engine's innermost loop, so it is specialized for a single payoff.
    template <class Count>
    void follow_some(std::size_t first, std::size_t end, Steps& into, Count payoffs) {
        Value* const registers = registers_;
        const std::span<const Register> carried = *carried_;
        const Value* const values = carried_values_.begin();
        const Value* const options = picks_.data();
        Value unused;
        Value& pick = pick_ == nothing ? unused : registers[pick_];
        Step* step = into.steps.extend(end - first);
        Value* pays = into.pays.extend((end - first) * payoffs);
        for (std::size_t option = first; option < end; ++option, pays += payoffs) {
            for (std::size_t i = 0; i < carried.size(); ++i) registers[carried[i]] = values[i];
            pick = options[option];
            run_on(resume_, into.words, *step++, {pays, payoffs});
            machine_.heap.roll_back();
        }
    }

    [[gnu::always_inline]] void run_on(Address from, FlatVector<Word>& words, Step& step,
                                       std::span<Value> pays) {
        machine_.events.clear();
        const Instruction* const halt = machine_.run(from);
        step = {words.size(), 0,
                halt->opcode == Opcode::require ? Outcome::is_rejected : Outcome::ends, false};
        if (halt->opcode == Opcode::stop) {
            program_.places[halt->to].labels ? save_relabelled(halt->to, words)
                                             : save(halt->to, words);
            step.outcome = Outcome::goes_on;
            step.length = static_cast<std::uint32_t>(words.size() - step.first_word);
        }
        for (std::size_t i = 0; i < pays.size(); ++i) {
            pays[i] = machine_.packer.freeze(std::exchange(machine_.pays[i], Value()));
            if (pays[i] == Value() && (machine_.touched >> i & 1) != 0)
                step.has_hidden_payments = true;
        }
        machine_.touched = 0;
    }

    [[gnu::always_inline]] void save(std::uint32_t place, FlatVector<Word>& words) {
        const std::span<const Register> live = program_.places[place].live;
        const Value* const registers = registers_;
        Word* const state = words.extend(1 + live.size());
        state[0] = place;
        for (std::size_t i = 0; i < live.size(); ++i) {
            if (Packer::pack_quickly(registers[live[i]], state[1 + i])) [[likely]]
                continue;
            words.truncate(words.size() - (live.size() - i));
            save_rest(program_.places[place], i, words);
            return;
        }
    }

    void save_relabelled(std::uint32_t number, FlatVector<Word>& words) {
        const Place& place = program_.places[number];
        roots_.clear();
        for (const Register each : place.live) roots_.push_back(registers_[each]);
        relabeller_.canonicalise(*place.labels, roots_, place.dead_fields);
        const auto exchange = [&] {
            for (std::size_t i = 0; i < roots_.size(); ++i)
                std::swap(roots_[i], registers_[place.live[i]]);
        };
        exchange();
        save(number, words);
        exchange();
    }

    void save_rest(const Place& place, std::size_t first, FlatVector<Word>& words) try {
        machine_.packer.dead_fields = place.dead_fields;
        for (const Register each : std::span(place.live).subspan(first))
            machine_.packer.pack(registers_[each], words);
        machine_.packer.finish();
    } catch (const Fault& fault) {
        throw PlayError(fault, place.span);
    }

    static constexpr Value only_option = Value::integer(1);
    static constexpr double certainty = 1;
    static constexpr std::uint64_t work_of_fuel = 25;
    static constexpr std::uint64_t work_of_word = 10;
    static constexpr std::uint64_t words_in_overhead = 8;

    const Program& program_;
    Machine machine_;
    Heap numbers_;  // for those from outside, which may come by the million
    ActionSetCache action_sets_;
    Relabeller relabeller_{machine_.heap, machine_.packer};
    std::vector<Value> roots_;

    Value* registers_;
    const Traits& traits_;
    std::shared_ptr<std::atomic<std::uint64_t>> all_followed_;
    std::uint64_t followed_ = 0;
    Values picks_;  // what each option stands for in the rules
    std::vector<Value> own_options_;
    std::vector<Value> readings_;
    std::size_t payoffs_ = machine_.pays.size();
    Turn turn_;
    Register pick_ = nothing;
    Address resume_ = 0;
    std::uint64_t words_loaded_ = 0;
    const std::vector<Register>* carried_ = nullptr;
    FlatVector<Value> carried_values_;
};

}  // namespace

ScriptGame::ScriptGame(Source source, const CompileOptions& options, ResourceMonitor& monitor)
    : rules_(std::move(source), options, monitor), options_(options), monitor_(monitor) {
    const Program& program = rules_.program;
    players = program.players;
    payoffs = static_cast<std::size_t>(program.payoffs());
    is_team = program.is_team;
    keeps_total = program.total != nothing;
    player_names = rules_.player_names;
    traits = rules_.traits;
    for (const Place& place : program.places)
        sites_.push_back({static_cast<std::uint32_t>(sites_.size()), place.span.line(),
                          place.pay_ahead, place.span.text(), place.advance, &place.draw,
                          place.marker, place.may_reject, place.may_choose});
}

std::unique_ptr<Game> ScriptGame::with_prints(Turns turns) const {
    CompileOptions options = options_;
    options.keep_prints = true;
    options.defers_draws &= turns == Turns::same;
    if (turns != Turns::same) options.deck_tests.clear();
    options.reductions = 0;
    return std::make_unique<ScriptGame>(rules_.source(), options, monitor_);
}

std::unique_ptr<Game> ScriptGame::afresh() const {
    return std::make_unique<ScriptGame>(rules_.source(), options_, monitor_);
}

std::unique_ptr<Stepper> ScriptGame::stepper() const {
    return std::make_unique<ScriptStepper>(rules_, moves_followed_, monitor_);
}

}  // namespace oddsmith
