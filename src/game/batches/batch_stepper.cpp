#include "game/batches/batch_stepper.hpp"

#include <algorithm>

#include "rules/runtime/collections.hpp"

namespace oddsmith::batches {
namespace {

// A row takes some 100 bytes while its route is worked out.
constexpr std::size_t most_rows = 4'000'000;
constexpr std::size_t many_options = 6;

// The sum of the weights, or 0 unless all are small integers.
double whole_total(Values weights) {
    double total = 0;
    for (const Value weight : weights) {
        if (!weight.is_integer() || !std::in_range<std::int32_t>(weight.as_integer())) return 0;
        total += static_cast<double>(weight.as_integer());
    }
    return total;
}

template <class Item>
std::vector<Item> picked_out(std::span<const Item> items, Rows rows) {
    std::vector<Item> picked(rows.size());
    std::ranges::transform(rows, picked.begin(), [&](Row row) { return items[row]; });
    return picked;
}

}  // namespace

BatchedGame::BatchedGame(const Game& whole, Layout how, std::size_t followed_payoff,
                         ResourceMonitor& monitor)
    : game(whole),
      program(whole.script()->program),
      frozen(*whole.script()->store),
      layout(std::move(how)),
      trapped(program, layout),
      payoff(followed_payoff),
      store(monitor) {
    for (const Place& place : program.places)
        std::ranges::partition_copy(place.live, std::back_inserter(lane_registers.emplace_back()),
                                    std::back_inserter(batch_key_registers.emplace_back()),
                                    [&](Register each) { return layout.is_lane[each]; });
}

void BatchedGame::split(State state, KeptState& batch_key, std::vector<Value>& lane) const {
    batch_key.assign(1, state[0]);
    lane.clear();
    Words rest = state.subspan(1);
    for (const Register each : program.places[state[0]].live) {
        const Words packed = first_packed(rest);
        rest = rest.subspan(packed.size());
        if (layout.is_lane[each]) {
            lane.push_back(unpack_settled(packed, frozen));
        } else {
            batch_key.insert(batch_key.end(), packed.begin(), packed.end());
        }
    }
}

void BatchedGame::join(State batch_key, LaneSet lanes, Row lane, FlatVector<Word>& state) const {
    state.clear();
    state.push_back(batch_key[0]);
    Words rest = batch_key.subspan(1);
    const Value* column = lane_columns(store, lanes).data();
    for (const Register each : program.places[batch_key[0]].live) {
        if (layout.is_lane[each]) {
            pack_settled(store.cells(*column++)[lane], state);
            continue;
        }
        state.append(first_packed(rest));
        rest = rest.subspan(first_packed(rest).size());
    }
}

BatchStepper::BatchStepper(BatchedGame& game, ResourceMonitor& monitor)
    : columns(game.store),
      game_(game),
      runner_(game.program, game.trapped, game.frozen, columns, game.payoff, monitor) {}

void BatchStepper::start(Transitions& into) {
    const std::unique_ptr<Stepper> stepper = game_.game.stepper();
    Steps steps;
    stepper->start(steps);
    if (steps[0].outcome == Outcome::goes_on && steps.state(0)[0] == nothing) {
        const KeptState opening(steps.state(0).begin(), steps.state(0).end());
        stepper->open(opening);
        steps.clear();
        stepper->follow_all(steps);
    }
    cohort_.begin(lanes_ = 1);
    fanned_ = {};
    KeptState batch_key;
    for (std::uint32_t i = 0; i < steps.size(); ++i) {
        const bool goes_on = steps[i].outcome == Outcome::goes_on;
        batch_key.clear();
        leaving_.clear();
        if (goes_on) game_.split(steps.state(i), batch_key, leaving_);
        const Value paid = steps.pays[i * game_.game.payoffs + game_.payoff];
        const InternTable::Ref route =
            columns.ask(MemoKind::opening).with(i).memo([&](std::uint64_t& /*work*/) {
                return find_route(paid, goes_on, leaving_);
            });
        const auto total = static_cast<double>(steps.size());
        into.transitions.push_back({route, i, Value::integer(1), 1 / total, total,
                                    static_cast<std::uint32_t>(into.words.size()),
                                    static_cast<std::uint32_t>(batch_key.size())});
        into.words.append(batch_key);
    }
}

void BatchStepper::expand(State batch_key, LaneSet lanes, Transitions& into) try {
    const Place& place = game_.program.places[batch_key[0]];
    do {
        load(batch_key, lanes);
        if (place.mover == Mover::nobody) {
            carry(place.live, place.stop + 1);
            follow({.weight = Value::integer(1), .probability = 1, .total_weight = 1}, nothing, {},
                   into);
        } else {
            ask(runner_.run(place.stop + 1, before_ask_), place.mover, into);
        }
    } while (before_ask_.turn_back());
} catch (const Fault& fault) {
    throw PlayError(fault, game_.program.places[batch_key[0]].span);
}

void BatchStepper::load(State batch_key, LaneSet lanes) {
    runner_.unsettle(0);
    machine_.reset();
    const Word* word = batch_key.data() + 1;
    for (const Register each : game_.batch_key_registers[batch_key[0]])
        machine_.registers[each] = machine_.packer.unpack(word);
    machine_.packer.finish();
    const Value* column = lane_columns(game_.store, lanes).data();
    for (const Register each : game_.lane_registers[batch_key[0]])
        machine_.registers[each] = *column++;
    cohort_.begin(lanes_ = lane_count(game_.store, lanes));
    fanned_ = {};
}

void BatchStepper::ask(const Instruction* at, Mover mover, Transitions& into) {
    const Address address = machine_.address_of(at);
    const Detail& detail = game_.program.details[address];
    for (const Register each : std::span(detail.arguments).subspan(1))
        runner_.settle(each, before_ask_);
    if (mover == Mover::player && !machine_.registers[at->b].is(Kind::string)) throw Unbatchable();
    audience_in(machine_.registers[detail.arguments[3]], game_.program.players);

    const Value options = machine_.registers[at->a];
    if (should_fan_out(address, options)) {
        fanned_ = spread(machine_.packer.freeze(options), mover == Mover::chance);
        cohort_.select(fanned_.owners);
        carry(detail.carried, address + 1);
        follow({}, at->to, at_depth(fanned_.picks, cohort_.depth()), into);
        return;
    }
    const ActionSet& actions = action_sets_.of(options, mover == Mover::chance);
    carry(detail.carried, address + 1);
    const double total = mover == Mover::chance ? whole_total(actions.weights) : 0;
    for (std::uint32_t option = 0; option < actions.options.size(); ++option) {
        follow(mover == Mover::chance ? Transition{.weight = actions.weights[option],
                                                   .probability = actions.probabilities[option],
                                                   .total_weight = total}
                                      : Transition{.option = option},
               at->to, actions.options[option], into);
    }
}

bool BatchStepper::should_fan_out(Address ask, Value options) const {
    if (is_column(options)) return true;
    const FanOut fan_out = game_.layout.fan_out[ask];
    if (fan_out == FanOut::apart || !is_collection(options) ||
        holds_mutable(options.object(), Changes::in_play))
        return false;
    return fan_out == FanOut::together || length_of(options) >= many_options;
}

BatchStepper::FannedRows BatchStepper::spread(Value options, bool of_chance) {
    columns.ask(MemoKind::spread).with(Word{of_chance}).with(static_cast<Word>(cohort_.size()));
    cohort_.describe({&options, 1});
    return columns.answer([&](std::uint64_t& work) {
        std::vector<Row> owners;
        std::vector<Row> numbers;
        ActionSet all;
        Row owner = 0;
        for (const Value collection : cohort_.values_of(options)) {
            const ActionSet& actions = action_sets_.of(collection, of_chance);
            if (owners.size() + actions.options.size() > most_rows) throw Unbatchable();
            owners.insert(owners.end(), actions.options.size(), owner++);
            for (Row number = 0; number < actions.options.size(); ++number)
                numbers.push_back(number);
            all.options.insert(all.options.end(), actions.options.begin(), actions.options.end());
            if (!of_chance) continue;
            all.weights.insert(all.weights.end(), actions.weights.begin(), actions.weights.end());
            all.probabilities.insert(all.probabilities.end(), actions.probabilities.begin(),
                                     actions.probabilities.end());
        }
        work += owners.size();
        return FannedRows{columns.keep(owners), columns.keep(numbers),
                          of_chance ? columns.keep(all.probabilities) : InternTable::absent,
                          columns.column_of(all.options),
                          of_chance ? columns.column_of(all.weights) : Value()};
    });
}

void BatchStepper::carry(const std::vector<Register>& registers, Address resume) {
    carried_.clear();
    for (const Register each : registers) carried_.emplace_back(each, machine_.registers[each]);
    resume_ = resume;
    depth_ = cohort_.depth();
    machine_.heap.checkpoint();
}

void BatchStepper::follow(Transition transition, Register pick, Value picked, Transitions& into) {
    const std::size_t settled = runner_.settled();
    do {
        for (const auto& [each, value] : carried_) machine_.registers[each] = value;
        if (pick != nothing) machine_.registers[pick] = picked;
        finish(runner_.run(resume_, after_ask_), transition, into);
        machine_.heap.roll_back();
        runner_.unsettle(settled);
        cohort_.go_back_to(depth_);
    } while (after_ask_.turn_back());
}

void BatchStepper::finish(const Instruction* stop, Transition transition, Transitions& into) {
    transition.first_word = static_cast<std::uint32_t>(into.words.size());
    leaving_.assign(1, runner_.take_payment());
    if (stop != nullptr) {
        into.words.push_back(stop->to);
        machine_.packer.dead_fields = game_.program.places[stop->to].dead_fields;
        for (const Register each : game_.batch_key_registers[stop->to]) {
            runner_.settle(each, after_ask_);
            machine_.packer.pack(machine_.registers[each], into.words);
        }
        machine_.packer.finish();
        for (const Register each : game_.lane_registers[stop->to])
            leaving_.push_back(machine_.packer.freeze(machine_.registers[each]));
    }
    transition.length = static_cast<std::uint32_t>(into.words.size()) - transition.first_word;
    columns.ask(MemoKind::route).with(lanes_).with(static_cast<Word>(stop ? leaving_.size() : 0));
    columns.with(fanned_.options).with(fanned_.probabilities).with(fanned_.weights);
    columns.with(static_cast<Word>(fanned_.owners == InternTable::absent ? 0 : depth_));
    cohort_.describe(leaving_, 0);
    transition.route = columns.memo([&](std::uint64_t& work) {
        work += 2 * cohort_.size();
        return find_route(leaving_[0], stop != nullptr, Values(leaving_).subspan(1));
    });
    into.transitions.push_back(transition);
}

Route BatchStepper::find_route(Value paid, bool goes_on, Values lane) {
    Route route{.rows = static_cast<std::uint32_t>(cohort_.size()),
                .owners = columns.keep(cohort_.rows_at(0)),
                .paid = is_column(paid) ? columns.column_of(cohort_.values_of(paid)) : paid};
    if (fanned_.owners != InternTable::absent) {
        const std::vector<Row> rows = cohort_.rows_at(depth_);
        route.options = columns.keep(picked_out(game_.store.items(fanned_.options), rows));
        if (fanned_.probabilities != InternTable::absent) {
            route.probabilities =
                columns.keep(picked_out(game_.store.items<double>(fanned_.probabilities), rows));
            route.weights = columns.column_of(cohort_.values_of(at_depth(fanned_.weights, depth_)));
        }
    }
    if (!goes_on) return route;
    std::vector<std::vector<Value>> variables;
    for (const Value value : lane) variables.push_back(cohort_.values_of(value));
    const Gathered arrivals = gather_lanes(columns, variables, route.rows);
    route.arrivals = arrivals.lanes;
    route.lanes = columns.keep(arrivals.lane_of_row);
    return route;
}

}  // namespace oddsmith::batches
