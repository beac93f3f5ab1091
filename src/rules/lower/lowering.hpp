// Lowering: one recursive pass that turns the syntax tree into the intermediate representation. The
// methods are spread over the other files of this folder. It runs in rounds; see feedback.hpp.
#pragma once

#include <functional>
#include <map>

#include "rules/lower/builder.hpp"
#include "rules/lower/feedback.hpp"
#include "rules/lower/options.hpp"
#include "rules/lower/order.hpp"
#include "rules/lower/signature.hpp"
#include "rules/symbols/natives.hpp"
#include "rules/symbols/symbol_table.hpp"
#include "rules/syntax/main_loop.hpp"

namespace oddsmith {

class Lowering {
public:
    Lowering(SymbolTable& symbols, Feedback& feedback, const CompileOptions& options, Span start,
             FrozenStore& store);

    Ir run();

private:
    using Action = std::function<void()>;
    using Computation = std::function<Register()>;
    using Handler = std::function<Register(Register)>;

    // Where a variable is kept.
    struct Slot {
        Register where = nothing;
        Tag cell = nothing;  // if closures share it, the register holds a cell
        std::uint32_t settled_at =
            nothing;  // the offset in the source after which it never changes
        ProbeSite site;
    };
    struct Scope {
        std::map<std::string, Slot, std::less<>> names;
        const Scope* outer = nullptr;
        Class* type = nullptr;  // whose body this is
    };
    struct Cleanup;
    struct Loop {
        Label next;
        Label after;
        const Cleanup* cleanup;
    };
    // A function whose body is being lowered.
    struct Frame {
        const Function* function = nullptr;
        Register generator = nothing;
        Register sent = nothing;
        Register saved = nothing;  // the frame that a generator resumes from
        std::vector<std::pair<std::uint32_t, Label>> resumptions;
    };
    // Where in the file the lowering stands.
    struct Context : Surroundings {
        const Module* module = nullptr;
        Class* owner = nullptr;
        std::uint32_t specialization = Specialization::of_script;
        const Scope* scope = nullptr;
        Frame* frame = nullptr;
        const Loop* loop = nullptr;
        const Cleanup* cleanup = nullptr;
        Register handled = nothing;   // inside an `except`: what it caught
        bool is_guarded = false;      // inside a `try`
        bool catches_all = false;     // inside a `try` with a bare `except`, or the like
        bool is_optional = false;     // inside what only print() needs
        std::optional<Span> used_at;  // inside a default or a constant of the library
        std::uint32_t strategy = nothing;
        Register mixing_player = nothing;  // inside a strategy: its player
        int depth = 0;
        bool is_past_barrier = false;  // inside a comprehension whose calls of knows() share one
    };
    // A `finally` block, which is copied to each way out.
    struct Cleanup {
        const Block* block;
        Context outside;
    };
    // Limits the depth of nesting, and restores the context on leaving its scope.
    class Nested {
    public:
        Nested(Lowering& lowering, Span where);
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;
        ~Nested() { context_ = before_; }

    private:
        Context& context_;
        Context before_;
    };
    // What becomes of a call's result.
    enum class Tail : std::uint8_t { no, returned, dropped };

    // lowering.cpp: the file, feedback and faults.
    void check_unused_code();
    ProbeSite site_at(Span span, std::string_view purpose, std::size_t index = 0) const;
    Facts probe(Register which, Span span, std::string_view purpose, std::size_t index = 0,
                bool is_always_kept = false);
    void note(Span span, unsigned effects);
    bool has(Span span, unsigned some_effect);
    bool plays(const Expr& expr) { return has(expr.span, effect::plays | effect::reveals); }
    bool assigns(const Expr& expr) { return has(expr.span, effect::writes | effect::binds); }
    bool is_guarded() const;
    Register fault(Raises raises, const std::string& message, const std::string& hint = {});
    Register fail(Span span, Raises raises, const std::string& message,
                  const std::string& hint = {});
    Register fail(const InputError& error, Span span, Raises raises);
    Register refuse_or_fail(const InputError& error, Span span, Raises raises);
    Register refuse_or_fail(Span span, Raises raises, const std::string& message,
                            const std::string& hint = {});
    Register unsupported(Span span, const std::string& why);
    Register choose_between(Register condition, Span span, const Computation& if_true,
                            const Computation& if_false);

    // variables.cpp
    void declare(Scope& scope, const Names& names, Span span);
    void declare(Scope& scope, const std::string& name, Span span, Register given,
                 std::uint32_t settled_at);
    std::string variable_name(const std::string& name) const;
    const Slot* find_slot(std::string_view name) const;
    bool is_shared(std::string_view name) const;
    Register find_variable(std::string_view name) const;
    Register read(const Expr& name);
    void store(const Expr& name, Register given, bool is_temporary = false);
    Binding resolve(const Expr& expr);
    Register value_of_binding(const Binding& binding, Span span);
    Register in_module(const Module& module, Class* owner, const Expr& expr, Span use);
    std::vector<std::string> variable_names() const;
    Register unknown(const Expr& name);
    Register foreign(const Binding& binding, Span span);

    // statements.cpp
    void block(const Block& statements, bool is_last = false);
    void statement(const Stmt& stmt, bool is_last);
    void expression_statement(const Expr& expr, bool is_last);
    void assignment(const Stmt& stmt);
    void assign(const Expr& target, Register value);
    void unpack(const Expr& target, Register value);
    void augment(const Stmt& stmt);
    void remove(const Expr& target);
    void import_names(const Stmt& stmt);
    void if_chain(const Stmt& stmt, bool is_last);
    void loop(const Stmt& stmt);
    void return_value(const Expr* value, Span span);

    // exceptions.cpp
    void try_block(const Stmt& stmt);
    void try_except(const Stmt& stmt);
    void guard(const Action& body, const std::function<void(Register caught)>& handle, Span span);
    void clean_up(const Cleanup* until);
    void add_exception_classes(const Expr& expr, std::vector<Class*>& classes);
    std::vector<Class*> fault_classes(const std::vector<Class*>& classes);
    Register is_caught_by(Register caught, const std::vector<Class*>& classes, Span span);
    Register exception_for(Register caught, const std::vector<Class*>& classes, Span span);
    void raise(Register raised, Span span, bool is_again = false);
    void raise(const Stmt& stmt);
    void assertion(const Stmt& stmt);

    // expressions.cpp
    Register value(const Expr& expr);
    Expr held(Register which, Span span);
    Register steady(Register held, const Expr& expr, std::span<const Expr> later);
    std::vector<Register> values(std::span<const Expr> exprs, bool are_consumed = false);
    Register display(const Expr& expr);
    Register dict_display(const Expr& expr);
    Register boolean(const Expr& expr);
    Register conditional(const Expr& expr);
    Register comparison(const Expr& expr);
    std::pair<Register, bool> compared(const Expr& left, const Expr& right, Register a, Register b);
    std::optional<Expr> as_flip(const Expr& comparison);
    void branch_on(const Expr& condition, bool sense, Label label);
    void branch_on_chain(const Expr& condition, bool sense, Label label);

    // dispatch.cpp: tests of a value's class.
    struct Case {
        std::pair<const void*, std::size_t> key;  // tags with one key share their code
        Handler handle;
    };
    using CaseFor = std::function<std::optional<Case>(Tag)>;
    Register by_class(Register value, const Facts& facts, Span span, const CaseFor& case_for,
                      const Handler& otherwise);
    Register descriptor(Tag tag);
    Register field(Register instance, std::size_t position, Span span);
    void set_field(Register instance, std::size_t position, Register value, Span span);
    Class* class_of(Tag tag) const;  // that has its special methods
    const Member* special(Tag tag, std::string_view name) const;
    bool has_base(Tag tag) const;
    CaseFor special_case(std::string_view name, std::vector<Register> arguments, Span span);

    // operators.cpp: primitives, and the special methods that stand in for them.
    Register apply(std::string_view primitive, Span span, std::vector<Register> given);
    Register apply_plainly(const Primitive& primitive, Span span, std::vector<Register> given);
    Register prepared(Register given, Inspection inspection, bool is_consumed, Span span,
                      std::size_t index);
    Register unwrapped(Register given, const Facts& facts, Span span);
    Register binary(const std::string& symbol, Span span, Register a, Register b,
                    bool in_place = false);
    Register binary(const std::string& symbol, Span span, Register a, Register b, bool in_place,
                    const std::function<Register(Register, Register)>& plain);
    void refuse_truth_of_numpy(const std::vector<Register>& operands, Span span);
    Register membership(Register item, Register collection, Span span);
    Register truth(Register given, Span span);
    Register text_of(Register given, bool is_repr, Span span, const Handler& otherwise);
    void add_hooks();

    // face_down.cpp
    Register turned_up(Register item, Span span, Register audience = nothing);
    Register all_turned_up(Register given, Inspection inspection, Span span);
    Expr as_folded(const Expr& collection, Order order);
    std::optional<Expr> with_source(const Expr& fold, Span span, const Expr& source);
    bool has_own_sum(Order order, const std::set<Tag>& tags) const;
    Register rehearsed(Order order, Span span, Register source, bool takes_any);
    Register unordered(Register list, Order order, Span span);
    void allow_waiting(const Expr& used_at_once);
    Register as_dealt(Register items, Span span);

    // pools.cpp
    bool is_pooled(Span span) const;
    bool may_be_pool(Register items, Span span);
    bool can_enumerate(const Expr& expr);
    Register enumerated(const Expr& expr);
    void append(Register list, const Expr& item, const Computation& eager);
    Register repeated_draws(const Expr& expr, bool is_sorted, const Computation& eager);
    Register pool_total(Register items, Span span, const Computation& otherwise);
    Register pool_in_order(Register items, Register reverse, Span span,
                           const Computation& otherwise);
    std::optional<Register> pool_reduction(const Expr& call,
                                           const std::function<Register(const Expr&)>& otherwise);
    Register cut_for_tests(Expr& expr, bool keeps_items);
    Expr over_stand_ins(Expr expr, Register items);
    std::optional<Register> filtered_pool(const Expr& given);

    // joint_draws.cpp
    std::optional<Expr> count_of_repeats(const Expr& expr);
    bool is_plainly_played(const Expr& expr);
    bool only_throws(const Expr& expr);
    Register total_of_throws(const Expr& source, const Computation& one_by_one);
    std::optional<Register> hand_of_draws(const Expr& expr, bool is_sorted,
                                          const Computation& eager, const Handler& finish);

    // texts.cpp
    Register f_string(const Expr& expr);
    Register ignore(const Expr& call);
    Register print(const Expr& call);
    Register printed_part(const Expr& expr, bool is_field);
    Register optional_part(Span span, std::string_view purpose, const Computation& compute);

    // calls.cpp: sends each call where it belongs.
    Register call(const Expr& expr, Tail tail = Tail::no);
    Expr holding_arguments(Expr call, const std::function<Register(const Expr&)>& evaluate = {});
    Expr call_of(const std::string& name, Span span, const std::vector<Register>& arguments);
    Register call_binding(const Binding& callee, const Expr& call, Tail tail = Tail::no);
    Register call_value(Register callee, const Expr& call, Tail tail = Tail::no);
    Register call_library(const std::string& module, const std::string& name, Span span,
                          const std::vector<Register>& arguments);
    Register call_lambda(const Expr& call);

    // builtins.cpp
    Register call_native(const std::string& name, const Expr& call);
    Register call_unbound(const std::string& name, const Expr& call);
    Register spread_over(const Signature& signature, const Expr& call,
                         const std::function<Register(const Expr&)>& plain);
    Register builtin(const Primitive& primitive, const Expr& call);
    Register builtin_method(Register receiver, const Expr& call, bool is_consumed);
    std::vector<Register> arguments(const Signature& signature, const Expr& call,
                                    bool are_consumed);
    std::vector<Register> prepared_arguments(const Signature& signature, const Expr& call,
                                             bool are_consumed);
    Register intrinsic(const Expr& call);
    Register library_intrinsic(const Expr& call, const std::vector<Register>& given);

    // type_tests.cpp
    bool is_ruled_out(const Expr& condition);
    Register is_instance(Register object, const Expr& type, bool is_class);
    Register is_of_type(Register object, const Binding& type, bool is_class, Span span);
    Register type_of(Register object, Span span);
    // Gives up on putting draws off, if the types say that this may be one.
    Register not_put_off(Register object, Span span);
    void check_not_put_off(Tag tag, Span span) const;
    Register is_callable(Register object, Span span);

    // functions.cpp
    void define(const Stmt& stmt);
    void define_defaults(const Function& function);
    Register decorated(const Stmt& stmt, std::span<const Expr> decorators);
    Register default_of(const Function& function, std::size_t index, Register closure, Tag tag,
                        Span span);
    Register call_function(const Function& function, const Expr& call, Tail tail = Tail::no,
                           Tag tag = nothing, Register closure = nothing);
    std::vector<Register> bound_arguments(const Function& function, const Expr& call);
    std::vector<Register> bound_at_run_time(const Function& function, const Expr& call);
    Register invoke(const Function& function, std::vector<Register> given, Span span,
                    Tail tail = Tail::no, Tag closure = nothing);
    Register run_specialization(std::uint32_t specialization, std::vector<Register> given,
                                Span span, bool is_tail = false);
    std::uint32_t routine_for(std::uint32_t specialization);
    void function_body(const Specialization& own, std::vector<Register> given);
    Register call_routine(std::uint32_t routine, std::vector<Register> given, Span span);
    Register outlined(Span span, const Computation& compute);
    Register as_routine(Span span, const Computation& compute);

    // closures.cpp
    const Function& function_of(const Expr& expr);
    Register closure(const Function& function, Span span, Tag* made = nullptr);
    void load_captured(Scope& scope, Tag tag, Register closure, Span span);
    Register function_value(const Binding& callee);
    Register bound_method(Register receiver, const std::string& name, Span span);

    // generators.cpp
    Register generator_expression(const Expr& expr);
    Register new_generator(std::uint32_t specialization, const std::vector<Register>& given,
                           Span span);
    Tag generator_tag(std::uint32_t specialization);
    void generator_body(std::uint32_t specialization, Frame& frame);
    void delegate(const Expr& expr);
    Register yield(const Expr& expr);
    Register suspend(Register item, Span span);

    // iterators.cpp
    bool is_iterator(Tag tag) const;
    bool is_iterable(Tag tag) const;
    Register opened(Register iterable, Span span);
    Register iterator_over(Register iterable, Span span);
    Register resume(Register iterator, const Facts& facts, Span span, Register sent,
                    const Handler& otherwise);
    Register listed(Register iterable, Span span);
    Expr simplified(const Expr& expr);
    Expr fused_mapping(Expr call);
    bool is_lazy(const Expr& simple) const;
    Register consumed(const Expr& expr);
    Register eager_iterator(const Primitive& primitive, const Expr& call);
    void add_items(const Expr& source, const std::function<void(Register)>& add);

    // classes.cpp
    void define_class(const Stmt& stmt);
    Register class_value(Class& type);
    Register class_variable(const Member& member);
    Register read_class_variable(const Member& member, const Class& through, Span span);
    Register allocate(Class& type, Register base, Span span);
    Register construct(Class& type, const Expr& call);

    // attributes.cpp
    struct Access {
        std::string name;
        Span span;
        const Expr* call = nullptr;  // the arguments, if it is called
        Tail tail = Tail::no;
        bool is_consumed = false;
        Computation missing;    // in place of an AttributeError
        bool is_bound = false;  // the method was found earlier, so no field can hide it
    };
    Register attribute(const Expr& expr, Tail tail = Tail::no, bool is_consumed = false);
    Register access(Register receiver, Access how);
    std::optional<Case> access_instance(Tag tag, const Access& how);
    std::optional<Case> access_class(Class& type, const Access& how);
    Register access_member(const Member& member, Register receiver, Class& type, const Access& how);
    Register access_builtin(Register receiver, const Facts& facts, const Access& how);
    Register access_super(const Expr& call, const Access& how);
    Register missing_attribute(Register receiver, const Access& how);
    Register use(Register value, const Access& how);
    Register call_member(const Member& member, Register receiver, Class& type, const Expr& call,
                         Tail tail = Tail::no);
    void assign_attribute(Register receiver, const std::string& name, Register value, Span span,
                          bool is_direct = false);
    Register by_name(const Expr& name, Register receiver, bool is_assigned,
                     const std::function<Register(const std::string&)>& found,
                     const Computation& otherwise);
    Register reflect(const Expr& call);

    // loops.cpp
    struct Cursor;
    struct Item;
    struct Iteration {
        const Expr* target = nullptr;
        const Expr* collection = nullptr;
        Order order = {};
        bool target_is_steady = true;  // nothing but the loop assigns to it
        Action opened;                 // runs between making the cursor and the first turn
        std::function<void(Label next)> body;
    };
    void iterate(Iteration iteration, Span span);
    bool loop_over_generator(const Iteration& iteration, Span span);
    bool counted_loop(const Iteration& iteration, Span span);
    void for_each(const Expr& collection, Order order, const Action& opened,
                  const std::function<void(Register)>& body);
    void for_each_position(Register count, Span span, const std::function<void(Register)>& body);
    Cursor open_cursor(const Expr& collection, Order order);
    std::optional<Cursor> open_fused_cursor(const Expr& call);
    Cursor cursor_over(Register source, Order order, Span span);
    Register position_from(Register first, Span span);
    Item advance(const Cursor& cursor, Label done, Span span);
    Item next_of_collection(const Cursor& cursor, Label done, Span span);
    Register whole(const Item& item, Span span);
    void assign_item(const Expr& target, const Item& item);

    // comprehensions.cpp
    void run_clauses(const Expr& comprehension, Order order, const Action& opened,
                     const Action& innermost);
    void feed(const Expr& source, bool fuses, Order order, const Action& opened,
              const std::function<void(Register)>& take);
    Register comprehension(const Expr& expr, Order order = {});
    Register comprehension_as_loop(const Expr& expr, Order order);
    Register in_any_order(const Expr& collection, Order order);

    // reductions.cpp
    std::optional<Register> reduction(const Expr& call);
    std::optional<Register> plain_reduction(const Expr& call);
    Register reduction_as_loop(const Expr& call);
    Register total(const Expr& call);
    Register extreme(const Expr& call);
    Register quantifier(const Expr& call);
    Register gathered(const Expr& call);
    Register first_item(const Expr& call);
    Register folded(const Expr& call);
    Register sorted(const Expr& call);
    bool has_own_order(const std::set<Tag>& tags) const;
    void sort_by_key(Register list, const Expr* key, Register reverse, Span span);
    Expr evaluated_once(const Expr& function);
    Register result_of(const Expr& function, const std::vector<Register>& given);

    // game_calls.cpp
    bool is_builtin_call(const Expr& expr, std::string_view name);
    bool declaration(const Stmt& stmt);
    void parameter(const Expr& name, const Expr& call);
    Register game_call(const Expr& call);
    Register choice(const Expr& call);
    Register together(const Expr& call);
    Register together_with_strategies(const Expr& call, Register name, Register action_sets);
    Register ask_everyone(const Expr& call, Register name, Register action_sets, Register audience);
    std::vector<Register> stop_with_arguments(const Expr& call, Mover mover);
    void stop(Mover mover, Span span);
    void emit_stop(Mover mover, Span span);
    void mark(Marker marker, Span span);
    Register ask(Mover mover, std::vector<Register> given, Span span, const Expr* choice = nullptr);
    Register player(Register given, Span span);
    void pay(Register amount, Register to, Span span);
    void end(Span span);
    void limit_audience(Register audience, Span span);
    void observe(Register audience, Register observation, Register chooser, Span span);

    // knowledge.cpp
    bool may_know() const;
    bool calls_knows(const Expr& expr);
    Register knowledge(const Expr& call);
    void share_barrier(const Expr& comprehension);
    std::optional<Expr> with_knowledge_held(const Expr& expr);

    // chances.cpp
    std::optional<Register> part_of_throw(const Expr& expr);
    Register chance(const Expr& call, const Expr* use = nullptr);
    std::optional<Register> from_face_down(const Expr& call);
    Register outcomes_of(const Expr& call, std::vector<Register> given, const Expr* use);
    Register grid(const char* primitive, std::vector<Register> ends, Span span);
    Register audience_of_chance(Register given, Span span);

    // strategies.cpp
    struct Decision {
        const Expr* call;
        Register name;
        Register options;
        Register player;
        bool is_put_off = false;  // only test whether a strategy will make the choice
    };
    void announce(EventKind kind, const Decision& decision, Register what, Register audience);
    void choose_strategies();
    bool can_fill(const Expr& parameter) const;
    void note_choice(const Expr& call);
    void check_strategies() const;
    bool has_strategy_for(const Expr& call) const;
    void dispatch(const Decision& decision, const std::function<void(Register)>& fixed,
                  const Action& free);
    void follow(const StrategyClass* strategy, const Decision& decision,
                const std::function<void(Register)>& fixed, Label free, Label done);
    Register play_method(const Function& method, const Decision& decision);
    Register method_argument(const Function& method, std::size_t index, const Decision& decision);
    Register given_to_strategy(const std::string& spelt, const Decision& decision, Span span);

    // readings.cpp
    bool any_reading_uses(std::string_view name);
    void add_readings(const Expr& call, Mover mover, std::vector<Register>& asked);
    Register reading(const Reading& wanted, const Decision& decision);

    // questions.cpp: what a question adds to the rules.
    bool is_open(const Expr& name) const;
    Register read_open(const Expr& name, const Expr* index);
    void check_open_parameters(const Ir& ir) const;
    void record_probes();
    void play_call();

    // matches.cpp: strategies for repeated games.
    void set_up_match();
    void check_fits_match(const Expr& call) const;
    void refuse_if_not_given(const Expr& name) const;
    Register play_move(const Expr& call);

    SymbolTable& symbols_;
    Feedback& feedback_;
    const CompileOptions& options_;
    const Block& file_ = symbols_.script().body;
    const Stmt* main_loop_ = main_loop_of(file_);
    Span start_;
    Context context_;
    Builder out_;
    Scope globals_;
    std::map<std::pair<const void*, std::size_t>, Register>
        statics_;                                      // defaults and class variables
    std::map<std::uint32_t, std::uint32_t> routines_;  // by specialization
    std::map<Tag, Register> descriptors_;
    std::set<const Function*> lowered_;
    std::vector<Span> used_at_once_;  // draws that may be put off, since no choice can come first
    std::optional<Span> dropped_;     // the call whose result is being thrown away
    std::map<int, const StrategyClass*> own_strategies_;
    const StrategyClass* common_strategy_ = nullptr;
    Names choice_names_;
    bool is_past_the_end_ = false;  // what is lowered now never runs
    Register seen_ = nothing;       // kept only if a strategy reads it
    Register paid_ = nothing;
    Register moves_ = nothing;  // of a match
    Register outcomes_ = nothing;
};

// A position in a loop. A built-in collection needs no iterator, so that states hold plain numbers.
struct Lowering::Cursor {
    enum class Way { items, round, backwards, values, pairs, numbers, zip };
    Way way = Way::items;
    Register collection = nothing;
    Register position = nothing;
    std::vector<Cursor> parts;
    Facts facts;  // of the collection, which may be an iterator

    bool may_be_endless() const {
        return way == Way::round || way == Way::numbers || !facts.tags.empty() ||
               std::ranges::any_of(parts, &Cursor::may_be_endless);
    }
};

// What a cursor yields: a value, or a tuple that need not be made.
struct Lowering::Item {
    Register value = nothing;
    std::vector<Item> parts;
};

// For an expression that `simplified` has given.
inline bool is_call_of(const Expr& simple, std::string_view builtin) {
    return simple.kind == ExprKind::call && simple.is_qualified && simple.text == builtin;
}

// The arguments of a call of any kind, as the children of a plain call.
Expr arguments_of(const Expr& call);
Expr with_first(Expr first, Expr call);
Expr applied(const Expr& function, const std::vector<Expr>& arguments);

// The method for a choice. Absent if the name is computed.
std::optional<std::string> name_of_choice(const Expr& call);

// Whether a parameter's default is evaluated where the function is defined. A literal, or one in
// the library, is evaluated at each call.
bool has_stored_default(const Function& function, const Expr& parameter);

}  // namespace oddsmith
