#include "game/batches/layouts.hpp"

#include <algorithm>

namespace oddsmith::batches {
namespace {

// Each layout takes a millisecond or so to try.
constexpr std::size_t most_layouts = 12;
constexpr std::size_t most_asks = 200;

using Registers = std::vector<bool>;

// An edge leads from each register to those whose values are computed from it.
class DataFlowGraph {
public:
    explicit DataFlowGraph(const Program& program)
        : into_(program.registers.size()), needs_scalar_(program.registers.size()) {
        for (const Address at : main_code(program)) {
            const Instruction& instruction = program.code[at];
            if (instruction.opcode == Opcode::ask) {
                asks.push_back(at);
                into_[instruction.a].push_back(instruction.to);
                continue;
            }
            const bool passes_on = instruction.opcode == Opcode::move || runs_by_row(program, at);
            for (const Register input : program.details[at].inputs) {
                if (!passes_on) needs_scalar_[input] = true;
                if (passes_on && gives_value(instruction)) into_[input].push_back(instruction.to);
            }
        }
    }

    Registers from(std::vector<Register> pending) const {
        Registers reached(into_.size());
        while (!pending.empty()) {
            const Register next = pending.back();
            pending.pop_back();
            if (!reached[next])
                pending.insert(pending.end(), into_[next].begin(), into_[next].end());
            reached[next] = true;
        }
        return reached;
    }

    // Whether it feeds an instruction that cannot run by row, and so would split the cohort anyway.
    bool needs_scalar(Register which) const { return needs_scalar_[which]; }

    std::vector<Address> asks;

private:
    std::vector<std::vector<Register>> into_;
    Registers needs_scalar_;
};

Registers in_both(Registers a, const Registers& b) {
    for (std::size_t i = 0; i < a.size(); ++i) a[i] = a[i] && b[i];
    return a;
}

bool has_any(const Registers& registers) {
    return std::ranges::find(registers, true) != registers.end();
}

Layout layout_with(Registers lanes, const Program& program, const DataFlowGraph& flows,
                   const Registers& held) {
    Layout layout{.fan_out = std::vector(program.code.size(), FanOut::apart)};
    std::vector<Register> sources;
    for (Register each = 0; each < lanes.size(); ++each)
        if (lanes[each]) sources.push_back(each);
    for (const Address at : flows.asks) {
        const Register pick = program.code[at].to;
        const Registers reached = flows.from({pick});
        if (flows.needs_scalar(pick)) continue;
        if (has_any(in_both(reached, lanes))) layout.fan_out[at] = FanOut::together;
        if (!has_any(in_both(reached, held))) layout.fan_out[at] = FanOut::together_if_many;
        if (layout.fan_out[at] != FanOut::apart) sources.push_back(pick);
    }
    layout.may_vary = flows.from(sources);
    layout.is_lane = std::move(lanes);
    return layout;
}

const Place& place_before(const Program& program, Address ask) {
    const auto after = std::ranges::upper_bound(program.places, ask, {}, &Place::stop);
    return after == program.places.begin() ? *after : after[-1];
}

}  // namespace

bool gives_value(const Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    return opcode <= Opcode::call || opcode == Opcode::accrue ||
           (Opcode::add <= opcode && opcode <= Opcode::index);
}

bool runs_by_row(const Program& program, Address at) {
    const Detail& detail = program.details[at];
    return detail.is_pure && program.code[at].opcode != Opcode::save &&
           (!gives_value(program.code[at]) || detail.changes < Changes::in_play);
}

std::vector<Address> main_code(const Program& program) {
    std::vector<Address> found;
    std::vector<bool> reached(program.code.size());
    for (std::vector<Address> pending{0}; !pending.empty();) {
        const Address at = pending.back();
        pending.pop_back();
        if (reached[at]) continue;
        reached[at] = true;
        found.push_back(at);
        const Instruction& instruction = program.code[at];
        if (instruction.may_jump()) pending.push_back(instruction.to);
        if (instruction.falls_through()) pending.push_back(at + 1);
    }
    std::ranges::sort(found);
    return found;
}

std::vector<Layout> layouts_of(const Program& program) {
    const DataFlowGraph flows(program);
    if (flows.asks.size() > most_asks || program.has_handlers ||
        !std::ranges::all_of(program.places, [](const Place& place) {
            return place.mover == Mover::chance || place.mover == Mover::player ||
                   place.mover == Mover::nobody;
        }))
        return {};
    Registers held(program.registers.size());
    for (const Place& place : program.places)
        for (const Register each : place.live) held[each] = true;
    Registers settled = held;
    for (Register each = 0; each < settled.size(); ++each)
        if (program.register_changes[each] == Changes::in_play) settled[each] = false;

    std::vector<Layout> layouts;
    const auto offer = [&](const Registers& lanes) {
        if (has_any(lanes) && layouts.size() < most_layouts &&
            std::ranges::find(layouts, lanes, &Layout::is_lane) == layouts.end())
            layouts.push_back(layout_with(lanes, program, flows, held));
    };
    for (const Address at : flows.asks) {
        if (flows.needs_scalar(program.code[at].to)) continue;
        Registers lanes = in_both(flows.from({program.code[at].to}), settled);
        offer(lanes);
        for (const Register carried : place_before(program, at).live) lanes[carried] = false;
        offer(lanes);
    }
    return layouts;
}

}  // namespace oddsmith::batches
