// The compiler's driver: parse, lower, inline, optimize to a fixed point, and assemble. It then
// reads the game's traits off the optimized code.
#include "rules/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "rules/compile/assembling.hpp"
#include "rules/compile/constant_sum.hpp"
#include "rules/compile/inlining.hpp"
#include "rules/compile/secrets.hpp"
#include "rules/compile/specializing.hpp"
#include "rules/compile/synchronising.hpp"
#include "rules/machine/machine.hpp"
#include "rules/reduce/reductions.hpp"
#include "rules/runtime/printing.hpp"
#include "rules/runtime/reals.hpp"
#include "rules/syntax/eagerness.hpp"
#include "rules/syntax/expression_parser.hpp"
#include "rules/syntax/parser.hpp"
#include "rules/syntax/slicing.hpp"
#include "rules/syntax/unseen_draws.hpp"
#include "support/assert.hpp"

namespace oddsmith {
namespace {

// The analyses behind the reductions grow faster than the code does.
constexpr std::size_t most_steps_reduced = 10'000;

void check_declarations(const Ir& ir, const std::optional<InputError>& failure) {
    for (const Variable& variable : ir.variables) {
        if (!variable.is_declared || variable.constant) continue;
        if (failure) throw InputError(*failure);
        refuse(variable.span, "this must be a constant",
               "it can use other parameters, but nothing that changes or that play decides");
    }
}

// Refuses a variable that is read too early in the game's first basic block.
void check_variables(const Ir& ir) {
    std::vector<bool> is_set(ir.variables.size());
    for (Address at = 0; at < ir.code.size() && ir.code[at].target == nothing &&
                         ir.code[at].handler == nothing && ir.code[at].falls_through();
         ++at) {
        const Operation& operation = ir.code[at];
        if (operation.opcode == Opcode::check && !is_set[operation.arguments[0]])
            refuse(operation.span,
                   fmt::format("'{}' is used before it has a value",
                               ir.variables[operation.arguments[0]].name),
                   unset_hint);
        if (operation.to != nothing) is_set[operation.to] = operation.opcode != Opcode::clear;
    }
}

void check(Ir& ir, const std::optional<InputError>& failure, const Types& types) {
    check_variables(ir);
    Prober prober(ir, types);
    for (const Operation& operation : ir.code) prober.check(operation);
    check_declarations(ir, failure);
}

bool hides_something(const Operation& limit, const Ir& ir, int players) {
    if (limit.opcode != Opcode::limit_audience) return false;
    const Register audience = limit.arguments[0];
    try {
        return !ir.is_constant(audience) ||
               audience_in(ir.constant(audience), players) != everyone_among(players);
    } catch (const Fault& fault) {
        refuse(limit.span, fault.what(), fault.hint);
    }
}

bool holds_interval(Value constant, int depth = 0) {
    if (!constant.is_array() && !constant.is(Kind::dict)) return false;
    return is_interval(constant) ||
           (depth < 2 && std::ranges::any_of(
                             constant.object().all(),
                             [&](Value item) { return holds_interval(item, depth + 1); }));
}

bool requires_after_choice(const Ir& ir) {
    std::vector<Address> choices;
    for (Address at = 0; at < ir.code.size(); ++at)
        if (ir.code[at].opcode == Opcode::ask && ir.code[at].mover != Mover::chance &&
            ir.code[at].mover != Mover::setting)
            choices.push_back(at);
    const std::vector<bool> is_later = reachable_after(ir, choices);
    for (Address at = 0; at < ir.code.size(); ++at)
        if (is_later[at] && ir.code[at].opcode == Opcode::require) return true;
    return false;
}

Traits traits_of(const Ir& ir, int players) {
    Traits traits{.has_records = ir.has_records,
                  .has_other_results = ir.has_other_results,
                  .has_prints = ir.has_prints,
                  .finishing = ir.finishing,
                  .advancing = ir.advancing,
                  .has_labels = !ir.label_plans.empty()};
    for (const Operation& operation : ir.code) {
        if (operation.is("#between") ||
            std::ranges::any_of(operation.arguments, [&](Register given) {
                return ir.is_constant(given) && holds_interval(ir.constant(given));
            }))
            traits.has_continuous_choices = true;
        if (hides_something(operation, ir, players)) traits.has_hidden_events = true;
        if (operation.opcode == Opcode::pay || operation.opcode == Opcode::accrue)
            traits.has_payments = true;
        if (operation.opcode == Opcode::stop && operation.may_repeat) traits.may_be_endless = true;
        if (operation.opcode != Opcode::ask) continue;
        if (operation.mover == Mover::chance) traits.has_chance = true;
        if (operation.mover == Mover::chance && ir.is_constant(operation.arguments[1]) &&
            ir.constant(operation.arguments[1]).is_boolean())
            traits.has_continuous_draws = true;
        if (operation.mover == Mover::player || operation.mover == Mover::everyone)
            traits.has_choices = true;
        if (operation.mover == Mover::everyone) traits.has_simultaneous_moves = true;
        if (operation.mover == Mover::adversary) traits.has_adversary = true;
    }

    traits.has_payments |= ir.advancing != Advancing::none;  // which may all cancel out
    traits.has_conditions = ir.has(Opcode::require);
    traits.has_late_conditions = traits.has_conditions && requires_after_choice(ir);
    traits.has_knowledge = ir.has(Opcode::know);
    traits.never_ends = !ir.has(Opcode::end);
    traits.main_loop_line = ir.main_loop_line;
    traits.is_won_or_lost = traits.has_payments && !ir.calls_pay;
    return traits;
}

// Those who have a choice that their strategy does not make for them, as far as the code shows.
Audience free_players_of(const Ir& ir, const SymbolTable& symbol_table,
                         const CompileOptions& options, int players) {
    Audience asked = 0;
    for (const Operation& operation : ir.code) {
        if (operation.opcode != Opcode::ask ||
            (operation.mover != Mover::player && operation.mover != Mover::everyone))
            continue;
        const Value who = ir.constant(operation.arguments[2]);
        asked |= who.is_integer() ? Audience{1} << who.as_integer() : everyone_among(players);
    }
    for (int player = 0; player < players && !ir.has_computed_choice_name; ++player) {
        auto followed = std::ranges::find(options.strategies, player, &StrategyChoice::player);
        if (followed == options.strategies.end())
            followed = std::ranges::find(options.strategies, std::optional<int>(),
                                         &StrategyChoice::player);
        if (followed != options.strategies.end() &&
            std::ranges::all_of(ir.choice_names, [&](const std::string& name) {
                return symbol_table.strategy(followed->name)->methods.contains(name);
            }))
            asked &= ~(Audience{1} << player);
    }
    return asked;
}

void describe_views(Preface& preface, const Ir& ir, const std::vector<Exposure>& exposures,
                    int players) {
    for (const Exposure& exposure : exposures) {
        if (exposure.holder == nothing) continue;
        const std::string& name = ir.variables[exposure.holder].name;
        if (std::ranges::count(preface.names_in_view, name) == 0)
            preface.names_in_view.push_back(name);
    }
    std::set<std::size_t> lines;
    for (const Operation& operation : ir.code)
        if (hides_something(operation, ir, players)) lines.insert(operation.span.line());
    preface.hiding_lines.assign(lines.begin(), lines.end());
}

// Also says what the players see, and hides the suspects that are taken to be hidden.
std::vector<Suspect> find_secrets(Preface& preface, const Block& file, Reducer& reducer) {
    const auto& [types, effects, liveness] = reducer.analysis();
    Ir& ir = reducer.ir;
    const std::vector<Exposure> exposures = find_exposures(ir, types, effects, liveness);
    std::vector<Suspect> suspects = find_suspects(file, ir, types, exposures);
    for (const std::size_t suspect : reducer.options.hidden_suspects) {
        ir.code[suspects.at(suspect).source].arguments[3] = ir.nobody;
        ir.hides_something = true;
    }
    describe_views(preface, ir, exposures, static_cast<int>(ir.constant(ir.players).as_integer()));
    return suspects;
}

void describe_reductions(Preface& preface, const Reducer& reducer) {
    static_cast<Reduced&>(preface) = reducer.ir;
    preface.has_stand_ins =
        !reducer.has_observers &&
        std::ranges::any_of(preface.reductions,
                            [](const AppliedReduction& each) { return each.name != "counters"; });
    std::string& remark = preface.remark;
    if (!reducer.options.deck_tests.empty())
        remark += std::string(remark.empty() ? "" : " ") +
                  "Shuffled items that the rules cannot tell apart are counted together, under the "
                  "name of one of them.";
    for (const auto& [name, cap] : reducer.ir.caps)
        remark += fmt::format("{}Where {} is shown as {}, it may be more, which plays alike.",
                              remark.empty() ? "" : " ", name, cap.get_str());
    for (const auto& [name, lengths] : preface.endings)
        if (!name.empty() && !name.starts_with('('))
            remark += fmt::format("{}Where only the last {} of {} can matter, no more are shown.",
                                  remark.empty() ? "" : " ", *lengths.rbegin(), name);
}

std::vector<std::string> names_in(Value declared) {
    Values given = declared.object().all();
    if (given[0].is_array()) given = given[0].object().all();
    std::vector<std::string> names;
    for (const Value name : given)
        if (name.is(Kind::string)) names.push_back(plain(name));
    return names;
}

void list_names(Rules& rules, const Ir& ir, const SymbolTable& symbol_table) {
    if (ir.player_names != nothing) rules.player_names = names_in(ir.constant(ir.player_names));
    for (const IrParameter& parameter : ir.parameters)
        rules.parameters.push_back(
            {parameter.name, parameter.help, std::string(parameter.default_span.text()),
             ir.constant(parameter.value), ir.variables[parameter.variable].is_read_by_rules});
    Names named;
    for (const Variable& variable : ir.variables) {
        if (!variable.name.empty() && variable.name.find_first_of("([") == std::string::npos)
            named.insert(variable.name);
        if (variable.is_read_by_rules) rules.names_read.push_back(variable.name);
    }
    for (const Place& place : rules.program.places)
        for (const ShownVariable& shown : place.shown)
            if (!shown.path.empty()) named.insert(shown.name);
    for (const std::vector<Advance>& advances : rules.advances)
        for (const Advance& each : advances)
            for (const std::string& name : each.variables[0].names)
                named.insert(name.substr(0, name.find('\'')));
    rules.variable_names.assign(named.begin(), named.end());
    for (const StrategyClass& strategy : symbol_table.strategies) {
        rules.strategies.push_back(
            {strategy.definition->text, docstring_of(strategy.definition->blocks[0]), {}});
        for (const auto& [name, method] : strategy.methods)
            rules.strategies.back().choices.push_back(name);
    }
}

void check_followers(const std::vector<StrategyChoice>& strategies, int players) {
    for (const StrategyChoice& choice : strategies)
        if (choice.player >= players)
            throw InputError(fmt::format("there is no player {} to follow {}",
                                         choice.player.value_or(0), choice.name),
                             "players are numbered from 0");
}

}  // namespace

Rules::Rules(Source source, const CompileOptions& options, ResourceMonitor& monitor)
    : store(std::make_unique<FrozenStore>(monitor)) {
    store->rounds = options.rounds;
    const Source& script = sources_->emplace_back(std::move(source));
    Block parsed = parse_file(script);
    description = docstring_of(parsed);
    std::optional<Expr> call;
    if (!options.call.empty()) {
        call = parse_expression(sources_->emplace_back(OPTION("call"), options.call));
        Slice slice = slice_for(std::move(parsed), *call);
        parsed = std::move(slice.statements);
        description = slice.description;
        remark = slice.remark;
    }
    make_knowledge_eager(parsed);
    std::vector<std::size_t> deferred;
    if (options.defers_draws) deferred = defer_unseen_draws(parsed, call, options.typed_readings);
    SymbolTable symbol_table(std::move(parsed), *sources_);
    const Block& file = symbol_table.script().body;
    std::unique_ptr<Reducer> reducer;
    // Pools and hands are found in the code without them, which is then lowered again.
    CompileOptions own = options;
    for (bool is_again = false;; is_again = true) {
        Ir code = specialize(symbol_table, own, {&script, 0, 0}, *store, monitor);
        inline_routines(code);
        synchronise_loops(code);
        reducer = std::make_unique<Reducer>(std::move(code), options, *store, monitor);
        const std::optional<InputError> failure = reducer->prepare();
        check(reducer->ir, failure, reducer->analysis().types);
        suspects = find_secrets(*this, file, *reducer);
        if (options.finds_deck_tests) deck_tests = find_deck_tests(*reducer);
        merge_decks(*reducer);
        reducer->ir.pools = own.pools;
        reducer->ir.whole_deals = own.whole_deals;
        // What a player knows depends on plays that a reduction would merge.
        for (const ReductionStep& step : reduction_steps)
            if ((options.reductions & step.reduction) != 0 && !reducer->ir.has(Opcode::know) &&
                reducer->ir.code.size() <= most_steps_reduced)
                step.apply(*reducer);
        own.pools = reducer->ir.pools;
        own.hands = reducer->ir.hands;
        own.whole_deals = reducer->ir.whole_deals;
        if (is_again || (own.pools.empty() && own.hands.empty() && own.whole_deals.empty())) break;
    }
    for (const std::size_t line : deferred)
        if (options.reductions != 0) note_late_draws(*reducer, line);
    const auto& [types, effects, liveness] = reducer->analysis();
    const Ir& ir = reducer->ir;
    program = assemble(ir, types, effects, liveness);

    describe_reductions(*this, *reducer);
    if (ir.gives_nothing) remark += " It gives only None: have it return its result.";
    ODDSMITH_ASSERT(ir.is_constant(ir.players));
    program.players = static_cast<int>(ir.constant(ir.players).as_integer());
    traits = traits_of(ir, program.players);
    traits.has_hidden_events |= !options.hidden_suspects.empty();

    traits.has_fixed_strategies = !options.strategies.empty();
    traits.free_players = free_players_of(ir, symbol_table, options, program.players);
    if (traits.free_players == 0) traits.has_choices = false;
    if (!traits.has_choices && !traits.has_adversary) traits.has_late_conditions = false;
    // Between rivals, playing for ever is a legitimate way to deny the other a win.
    if (std::popcount(traits.free_players) > 1 && !program.is_team &&
        traits.finishing == Finishing::unsaid)
        traits.finishing = Finishing::optional;
    if (std::popcount(traits.free_players) < 2 && traits.has_fixed_strategies && !program.is_team)
        traits.has_simultaneous_moves = false;
    may_merge =
        traits.has_choices && !traits.has_knowledge && !traits.has_hidden_events &&
        (ir.can_cap || (ir.has("_deal") && (options.reductions & reduction::look_alikes) != 0));
    choice_names = ir.choice_names;
    given_names_taken = ir.given_names_taken;
    if (program.payoffs() == 2 && !traits.has_chance) totals_ahead = find_totals_ahead(ir);
    program.total_of = options.total_of.value_or(0);
    program.plays_match = options.match.has_value();
    // What was paid in advance stands only if the game goes on to end.
    program.ends_at_cap = !traits.has_conditions && ir.advancing == Advancing::none;

    check_followers(options.strategies, program.players);
    list_names(*this, ir, symbol_table);
}

bool declares_minimizing(const Source& source) {
    if (source.text().find("minimize") == std::string::npos) return false;
    const Block file = parse_file(source);
    const auto has = [&](const auto& test) { return std::ranges::any_of(file, test); };
    return has([](const Stmt& stmt) {
               return stmt.kind == StmtKind::expression && stmt.exprs[0].kind == ExprKind::call &&
                      stmt.exprs[0].text == "minimize";
           }) &&
           !has([](const Stmt& stmt) {
               return stmt.kind == StmtKind::function && stmt.text == "minimize";
           });
}

std::vector<Literal> evaluate_probes(Source source, CompileOptions options,
                                     ResourceMonitor& monitor) {
    std::vector<Literal> values;
    if (options.probes.empty()) return values;
    options.keep_records = true;
    const Rules rules(std::move(source), options, monitor);
    Machine machine(rules.program, *rules.store, monitor);
    machine.run(0);
    for (const Event& event : machine.events) {
        if (values.emplace_back(literal_of(event.value)).is_whole) continue;
        throw InputError(options.probes[values.size() - 1].origin + " is too large to work with");
    }
    return values;
}

}  // namespace oddsmith
