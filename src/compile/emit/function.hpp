#pragma once

#include <functional>
#include <span>

#include "compile/emit/assembler.hpp"
#include "compile/emit/linker.hpp"

namespace montmort::compile {

[[noreturn]] void refuse(Span span, std::string cause, std::string advice = {});
[[noreturn]] void refuse_syntax(Span span, const std::string& cause, std::string advice = {});

// Turns the tree of one function into instructions. Each group of members is a file of this folder.
//
// A member that takes a `hint` returns the operand that holds its result: a constant, a variable's own register, the
// hint, or a temporary. Only the last instruction on each path writes the hint.
class FunctionCompiler {
public:
    FunctionCompiler(Linker& linker, const Scopes& scopes, const Scope& scope)
        : linker_(linker), model_(linker.model), pool_(linker.pool), scopes_(&scopes), scope_(&scope) {}

    // A parsed text of a Question.
    struct Text {
        const Expr* expr = nullptr;
        const Scopes* scopes = nullptr;
    };

    Code function(const FunctionSource& source);
    Code play(const Text& stand_in, const Text& given, const Text& question, const Question& asked);
    Operand value(const Expr& expr, Register hint = anywhere);

private:
    using Label = Assembler::Label;
    using Temporaries = Assembler::Temporaries;
    using Exprs = std::span<const Expr>;

    struct Loop {
        uint32_t head;
        Label exit;
    };

    // function.cpp
    void open_scope(const Scope& scope, Span span);
    Operand make_function(const FunctionSource& source, Span span, Register hint);
    void define(const Stmt& def);
    void return_value(const Expr& expr, Span span);
    void require_function(Span span, const char* keyword) const;
    Operand yield(const Expr& expr, Register hint, bool wanted);

    // classes.cpp
    void define_class(const Stmt& stmt);
    std::vector<Operand> bases_of(const Stmt& stmt);
    Operand class_body(const Stmt& stmt);
    Operand name_in_class(const Variable& member, const Expr& name, Register hint);
    bool is_super(const Expr& expr) const;
    Operand inherited(const Expr& attribute, Register hint);
    int32_t attribute_name(const Expr& attribute);
    Operand owner_of(const Expr& target, Span whole);
    bool may_run_a_method(const Expr& expr);

    // play.cpp
    void ask(const Text& given, const Text& question, Register result, std::optional<int32_t> next_round);
    void ask_of_stream(const Text& given, const Text& question, const Question& asked, Register result);
    void begin_script(Span span);
    void end_script(Register result, Span span);
    void top_level();
    void top_statement(const Stmt& stmt);
    void call_entry(Register result);
    const Settings::Family* family_at(const Variable& constant, const Stmt& assignment) const;
    Operand member(const Settings::Family& family, Operand value, Span span, Register hint);
    Operand plain_value(const Expr& parameter, Span span, Register hint);
    Operand parameter_value(const Expr& parameter, Span span, Register hint);
    void enter(const Text& text, Register result);
    bool reads_fields() const;
    Operand free_name(const Expr& name, Register hint);
    Operand name_outside_result(const Expr& name, Operand result, Register hint);
    Meaning meaning_in_question(const std::string& name) const;

    // script.cpp. The first two give nothing unless the part needs more than its usual code.
    std::optional<Operand> script_value(const Expr& expr, Register hint);
    bool script_statement(const Stmt& stmt);
    bool only_prints(const Stmt& stmt, Span whole);
    std::optional<Operand> input(const Expr& expr, Register hint);
    bool is_open_count(const Variable& variable) const;
    void finish_early(Operand value, Span span);
    Operand uncaptured(const Expr& piece);
    void capture(const Expr& piece, Operand shown);
    void count_visit(Span span);
    void keep_locals(Span span);
    Operand load_unchecked(const Variable& variable, Span span);

    // trials.cpp
    const TrialLoop* trial_loop(const void* node) const;
    int64_t loop_number(const TrialLoop& loop) const;
    bool count_by_key(const Stmt& stmt);
    Register call_trials(const char* name, std::vector<Operand> arguments, Span span, Register hint);
    Operand ledger(Span span);
    Register trial_items(const TrialLoop& loop, const Expr* iterable);
    Register gather_roots(const TrialLoop& loop, bool at_end);
    void scatter_roots(const TrialLoop& loop, Register list, bool at_end);
    Register open_trials(const TrialLoop& loop, Register items);
    void close_trials(const TrialLoop& loop, Register pass, Register made);
    void trial_statement(const TrialLoop& loop);
    Operand trial_expression(const TrialLoop& loop, Register hint);
    std::optional<Operand> call_after_trials(const Expr& call, const Meaning& callee, Register hint);

    // names.cpp
    Meaning meaning(const Expr& expr) const;
    Operand name(const Expr& expr, Register hint);
    Operand load(const Meaning& meaning, Span span, Register hint);
    Operand load(const Variable& variable, Span span, Register hint);
    void store(const Variable& variable, Operand value, Span span);
    void erase(const Variable& variable, Span span);
    const Variable& variable(const std::string& name) const { return *scope_->find(name); }
    Register home_of(const Expr& target);
    void import(const Stmt& stmt);

    // expressions.cpp
    Register pick(Register hint) { return hint != anywhere ? hint : code_.temporary(); }
    Register scratch(Register hint);
    Register emit(Instruction instruction, Span span, Register hint);
    void move(Register to, Operand from, Span span);
    void into(Register to, const Expr& expr);
    Operand copy(Operand operand, Span span);
    Operand held(const Expr& expr, Span whole);
    std::vector<Operand> operands(Exprs exprs, Span whole);
    Operand unary(const Expr& expr, Register hint);
    Operand binary(const Expr& expr, Register hint);
    Register classic_divide(Exprs exprs, std::vector<Operand> operands, Span span, Register hint);
    Operand subscript(const Expr& expr, Register hint);
    std::vector<Operand> subscript_parts(const Expr& expr, Span whole);
    Operand get_item(std::span<const Operand> parts, Span span, Register hint);
    Operand attribute(const Expr& expr, Register hint);
    Operand formatted(const Expr& expr, Register hint);
    static Instruction arithmetic(syntax::Op op, Operand left, Operand right, Span span);

    // conditions.cpp
    void branch(const Expr& condition, bool when, Label& label);
    void branch_on(Operand operand, bool when, Label& label, Span span);
    void branch_comparison(const Expr& expr, bool when, Label& label);
    Operand comparand(const Expr& expr, size_t index);
    Operand comparison(const Expr& expr, Register hint);
    Operand short_circuit(const Expr& expr, Register hint);
    void choose(const Expr& condition, const std::function<void()>& then, const std::function<void()>& otherwise);

    // displays.cpp
    Operand literal(const Literal& literal, Span span, Register hint);
    Operand make_tuple(std::vector<Operand> items, Span span, Register hint);
    Operand sequence(const Expr& expr, bool as_tuple, Register hint);
    Operand read_only(const Expr& expr);
    Register list_of(const std::vector<const Expr*>& items, std::vector<Operand> first, Span span, Register hint);
    static std::vector<const Expr*> pointers_to(Exprs exprs);
    Operand set(const Expr& expr, Register hint);
    Register dict_of(const std::vector<const Expr*>& entries, const char* merge, Span span, Register hint);
    static void check_clauses(const Expr& expr);
    Operand comprehension(const Expr& expr, Register hint);
    void run_clauses(const Expr& expr, Operand iterator, const std::function<void()>& innermost);
    void clauses(const Expr& expr, size_t index, Operand iterator, const std::function<void()>& innermost);
    void for_each(Operand iterator, Span span, const std::function<void(Operand)>& body, bool only_copies = false);
    Register iterate(const Expr& iterable);

    // calls.cpp
    Operand call(const Expr& expr, Register hint);
    Operand call_with(Instruction call, std::vector<Operand> first, const Expr& expr, Register hint);
    Operand call_unpacked(Operand callee, std::vector<Operand> first, const Expr& expr, Register hint);
    Register call_operand(Operand callee, std::vector<Operand> arguments, Span span, Register hint);
    Register call_builtin(const char* name, std::vector<Operand> arguments, Span span, Register hint);
    void raise(const Stmt& stmt);
    void exit(const Expr& expr);
    void assertion(const Stmt& stmt);
    void never_returns(Span span);

    // printing.cpp
    enum class Printed : uint8_t { pure, drains, other };
    void print(const Expr& call);
    void effects(const Expr& expr);
    void drain_effects(const Expr& iterable);
    Printed kind_of_call(const Expr& call) const;
    bool is_collection(const Expr& expr) const;
    bool is_in_model() const;
    bool may_insert(const Expr& expr);
    bool is_inert(const Expr& expr);
    bool is_inert_inside(const Expr& comprehension);

    // numpy.cpp
    const NumpyValues* numpy_values() const;
    void check_numpy_function(const Meaning& function, Span span);
    void check_numpy_operands(syntax::Op op, const Expr& left, const Expr& right, Operand a, Operand b, Span span);
    std::optional<Operand> compare_fresh_draws(const Expr& expr, Operand left, Operand right, Register hint);
    Operand receiver_of(const Expr& call);
    std::optional<Operand> numpy_call(const Meaning& callee, const Expr& call, Register hint);

    // output.cpp
    Operand output_value(Span span, Register hint, bool is_skipped = false);
    std::optional<Operand> output_call(const Expr& call, Register hint);
    void with_statement(const Stmt& stmt);
    bool only_shows(const Stmt& stmt, std::vector<const Expr*>& bound);
    bool skip_output_loop(const Stmt& stmt);

    // statements.cpp
    void block(const std::vector<Stmt>& body);
    void statement(const Stmt& stmt);
    void if_statement(const Stmt& stmt);
    void loop(const Stmt& stmt);
    Loop& innermost_loop(const Stmt& stmt);

    // assignments.cpp
    void assignment(Exprs targets, const Expr& source, Span span);
    bool assign_in_parallel(const Expr& target, const Expr& source, Span span);
    void assign(const Expr& target, Operand value);
    void unpack(const Expr& target, Operand value);
    void set_item(std::vector<Operand> parts, Operand value, Span span);
    void augmented(const Stmt& stmt);
    void remove(const Expr& target);
    void next_into(const Expr& target, Operand iterator, Label& exit, Span span);

    Linker& linker_;
    const Model& model_;
    Pool& pool_;
    const Scopes* scopes_;
    const Scope* scope_;
    Assembler code_;
    std::deque<Loop> loops_;
    Label exited_;                       // the end of a top level that is played
    bool is_in_piece_ = false;           // that the question is about
    std::set<const Variable*> checked_;  // those that were read where they might be unbound
};

}  // namespace montmort::compile
