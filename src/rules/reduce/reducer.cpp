#include "rules/reduce/reducer.hpp"

#include <algorithm>

#include "rules/reduce/demands.hpp"
#include "rules/reduce/fresh_lists.hpp"
#include "rules/runtime/arithmetic.hpp"
#include "rules/runtime/reals.hpp"
#include "support/text.hpp"

namespace oddsmith {

bool is_any_of(const Operation& operation, std::initializer_list<std::string_view> primitives) {
    return operation.primitive != nullptr &&
           std::ranges::count(primitives, operation.primitive->name) > 0;
}

Reducer::Reducer(Ir code, const CompileOptions& wanted, FrozenStore& store,
                 ResourceMonitor& monitor)
    : ir(std::move(code)), options(wanted), store_(store), monitor_(monitor) {
    find_observers();
}

void Reducer::find_observers() {
    has_observers =
        std::ranges::any_of(ir.code,
                            [](const Operation& each) {
                                return each.opcode == Opcode::show ||
                                       (each.opcode == Opcode::ask && each.mover != Mover::chance);
                            }) ||
        (ir.hides_something && !options.strategies.empty());
}

Reducer::~Reducer() = default;

std::optional<InputError> Reducer::prepare() {
    Optimised found = optimise(ir, options.keep_records, store_, monitor_);
    analysis_ = std::move(found.analysis);
    find_observers();
    return std::move(found.failure);
}

void Reducer::forget_analyses() {
    demands_.reset();
    fresh_lists_.reset();
    analysis_.reset();
    definitions_.clear();
}

std::unique_ptr<Reducer> Reducer::trial() const {
    return std::make_unique<Reducer>(ir, options, store_, monitor_);
}

void Reducer::adopt(Reducer& other) {
    ir = std::move(other.ir);
    forget_analyses();
}

const Analysis& Reducer::analysis() {
    monitor_.check();
    if (!analysis_) analysis_ = std::make_unique<Analysis>(ir, options.keep_records);
    return *analysis_;
}

const Demands& Reducer::demands() {
    if (!demands_) demands_ = std::make_unique<Demands>(*this);
    return *demands_;
}

const FreshLists& Reducer::fresh_lists() {
    if (!fresh_lists_)
        fresh_lists_ = std::make_unique<FreshLists>(ir, analysis().effects, analysis().liveness);
    return *fresh_lists_;
}

void Reducer::edit(Insertions insertions) {
    Code code;
    code.reserve(ir.code.size());
    std::vector<Address> moved(ir.code.size() + 1);
    std::vector<Address> settled;  // jumps whose targets are already new addresses
    const auto add = [&](std::map<Address, Code>& table, Address at) {
        if (const auto found = table.find(at); found != table.end())
            std::ranges::move(found->second, std::back_inserter(code));
    };
    for (Address at = 0; at < ir.code.size(); ++at) {
        const Operation& operation = ir.code[at];
        moved[at] = static_cast<Address>(code.size());
        add(insertions.before, at);
        if (operation.opcode == Opcode::jump) add(insertions.on_jump, at);
        const auto own = static_cast<Address>(code.size());
        code.push_back(operation);
        add(insertions.after, at);
        if (operation.opcode == Opcode::jump || !insertions.on_jump.contains(at)) continue;
        code.push_back({.opcode = Opcode::jump, .span = operation.span, .target = at + 1});
        code[settled.emplace_back(own)].target = static_cast<Address>(code.size());
        add(insertions.on_jump, at);
        code.push_back(
            {.opcode = Opcode::jump, .span = operation.span, .target = operation.target});
    }
    for (Address at = 0; at < code.size(); ++at) {
        if (code[at].target != nothing && !std::ranges::binary_search(settled, at))
            code[at].target = moved[code[at].target];
        if (code[at].handler != nothing) code[at].handler = moved[code[at].handler];
    }
    for (Routine& routine : ir.routines) routine.entry = moved[routine.entry];
    ir.code = std::move(code);
    forget_analyses();
    analysis_ = optimise(ir, options.keep_records, store_, monitor_).analysis;
}

std::vector<Address> Reducer::stops() const {
    std::vector<Address> found;
    for (Address at = 0; at < ir.code.size(); ++at)
        if (ir.code[at].opcode == Opcode::stop) found.push_back(at);
    return found;
}

std::vector<bool> Reducer::openings() const {
    std::vector<bool> is_inside(ir.code.size());
    std::vector<Address> pending = stops();
    std::erase_if(pending, [&](Address at) { return ir.code[at].mover == Mover::nobody; });
    while (!pending.empty()) {
        const Address at = pending.back();
        pending.pop_back();
        if (is_inside[at] || ir.code[at].opcode == Opcode::ask) continue;
        is_inside[at] = true;
        ir.for_each_successor(at, [&](Address next) { pending.push_back(next); });
    }
    return is_inside;
}

const Operation* Reducer::definition_of(Register which) {
    constexpr Address several = nothing - 1;
    if (definitions_.empty()) {
        definitions_.assign(ir.variables.size(), nothing);
        for (const Routine& routine : ir.routines)
            for (const Register parameter : routine.parameters) definitions_[parameter] = several;
        for (Address at = 0; at < ir.code.size(); ++at)
            if (const Register to = ir.code[at].to; to != nothing)
                definitions_[to] = definitions_[to] == nothing ? at : several;
    }
    return which < definitions_.size() && definitions_[which] < several
               ? &ir.code[definitions_[which]]
               : nullptr;
}

std::optional<Rational> Reducer::number_in(Register which) const {
    return ir.constant(which).is_number() && !is_unknown(ir.constant(which))
               ? std::optional(to_rational(ir.constant(which)))
               : std::nullopt;
}

Register Reducer::constant(const std::function<Value(Heap&)>& make) {
    Heap heap;
    return ir.add_constant(Packer(store_, heap).freeze(make(heap)));
}

Register Reducer::number(const Rational& value) {
    return constant([&](Heap& heap) { return make_number(heap, value); });
}

Register Reducer::apply(Code& code, std::string_view primitive, std::vector<Register> arguments,
                        Span span, Register to) {
    if (to == nothing) {
        to = static_cast<Register>(ir.variables.size());
        ir.variables.push_back({.span = span});
    }
    code.push_back({.opcode = Opcode::primitive,
                    .to = to,
                    .arguments = std::move(arguments),
                    .span = span,
                    .primitive = &primitive_named(primitive)});
    return to;
}

std::string Reducer::name_of(Register which) const {
    const Variable& variable = ir.variables[which];
    if (!variable.name.empty()) return variable.name.starts_with('(') ? "" : variable.name;
    if (variable.span.source == nullptr) return "";
    const std::string_view text = variable.span.text();
    return shortened(text.substr(0, text.find('\n')), 40);
}

void Reducer::note(const std::string& reduction, const std::string& text) {
    if (std::ranges::count(ir.reductions, text, &AppliedReduction::text) == 0)
        ir.reductions.push_back({reduction, text});
}

void Reducer::note_obstacle(Register which, Address at, const std::string& why, bool is_unbounded) {
    const std::string& name = ir.variables[which].name;
    if (at != nothing && !name.empty() && !name.starts_with('(') &&
        ir.code[at].span.source != nullptr &&
        std::ranges::count(ir.obstacles, name, &Obstacle::variable) == 0)
        ir.obstacles.push_back({name, ir.code[at].span.line(), why, is_unbounded});
}

}  // namespace oddsmith
