// Loops that may be cut. Each is compiled once: a cut one goes through a single index, or none, between the two calls.
#include "compile/emit/function.hpp"
#include "compile/python_names.hpp"
#include "compile/script/cuts.hpp"
#include "compile/script/walk.hpp"

namespace montmort::compile {
namespace {

// The arguments of a call with a size that would give each draw its own law, if they were arrays.
std::vector<const Expr*> broadcast_parameters(const TrialLoop& loop) {
    std::vector<const Expr*> found;
    if (loop.gives_rows || is_among(loop.draw, "choice choices")) return found;
    for (const Expr& argument : std::span(loop.single.children).subspan(1))
        if (const Expr& given = argument.kind == ExprKind::keyword ? argument[0] : argument;
            given.kind != ExprKind::integer)
            found.push_back(&given);
    return found;
}

}  // namespace

const TrialLoop* FunctionCompiler::trial_loop(const void* node) const {
    const Cuts* cuts = linker_.program.cuts.get();
    const std::optional<size_t> number = cuts != nullptr ? cuts->script->loop_at(node) : std::nullopt;
    return number && cuts->loops[*number].is_cut ? &cuts->script->loops[*number] : nullptr;
}

int64_t FunctionCompiler::loop_number(const TrialLoop& loop) const {
    return &loop - linker_.program.cuts->script->loops.data();
}

Register FunctionCompiler::call_trials(const char* name, std::vector<Operand> arguments, Span span, Register hint) {
    return call_operand(linker_.library("trials", name), std::move(arguments), span, hint);
}

Operand FunctionCompiler::ledger(Span span) {
    return emit({.op = Op::load_global, .b = linker_.ledger}, span, anywhere);
}

// What the loop would go through.
Register FunctionCompiler::trial_items(const TrialLoop& loop, const Expr* iterable) {
    const Register items = code_.temporary();
    const Temporaries temporaries(code_);
    std::vector<Operand> bounds;
    if (loop.range != nullptr) {
        for (const Expr& argument : Exprs(loop.range->children).subspan(1))
            if (is_plain_argument(argument)) bounds.push_back(held(argument, loop.range->span));
    } else if (loop.size != nullptr) {
        bounds = {value(*loop.size)};
    } else if (const auto [index, limit, step, includes_limit] = loop.counting; index != nullptr) {
        bounds = {value(*index), limit != nullptr ? value(*limit) : pool_.number(0), pool_.number(step),
                  pool_.boolean(includes_limit)};
        return call_trials("_counted", std::move(bounds), loop.span, items);
    } else {
        into(items, *iterable);
        return items;
    }
    return call_trials(loop.size != nullptr ? "_sized" : "_range", std::move(bounds), loop.span, items);
}

// A list of their values. Passing one that the pass overwrites would keep it in every state.
Register FunctionCompiler::gather_roots(const TrialLoop& loop, bool at_end) {
    const Cuts::Loop& known = linker_.program.cuts->loops[loop_number(loop)];
    const Register list = code_.temporary();
    const Temporaries temporaries(code_);
    OperandList values;
    for (size_t i = 0; i < loop.roots.size(); ++i) {
        const Variable& root = *loop.roots[i];
        const Role role = known.role_of(std::to_string(i));
        const bool is_passed = role != Role::scratch && !(at_end && role == Role::shuffled);
        values.operands.push_back(is_passed ? load_unchecked(root, loop.span) : pool_.none());
    }
    return emit({.op = Op::make_list, .c = pool_.list(std::move(values))}, loop.span, list);
}

void FunctionCompiler::scatter_roots(const TrialLoop& loop, Register list, bool at_end) {
    const Cuts::Loop& known = linker_.program.cuts->loops[loop_number(loop)];
    for (size_t i = 0; i < loop.roots.size(); ++i) {
        const Role role = known.role_of(std::to_string(i));
        const bool is_new = at_end && (role == Role::shuffled || known.replaced.contains(std::to_string(i)));
        if (role != Role::scratch && role != Role::counter && !is_new) continue;
        const Temporaries temporaries(code_);
        const Operand place = pool_.number(static_cast<int64_t>(i));
        store(*loop.roots[i], emit({.op = Op::get_item, .b = list, .c = place}, loop.span, anywhere), loop.span);
    }
}

// Gives the pass, or None if the loop is to run as it is written. `items` becomes what the loop is to go through.
Register FunctionCompiler::open_trials(const TrialLoop& loop, Register items) {
    const Register pass = code_.reserve("");
    const Temporaries temporaries(code_);
    const Operand number = pool_.number(loop_number(loop));
    Label as_written;
    call_trials("_pass_over", {number, items, ledger(loop.span)}, loop.span, pass);
    branch_on(pass, false, as_written, loop.span);
    const Register roots = gather_roots(loop, false);
    std::vector<Operand> indexed;
    for (const auto& [path, role] : linker_.program.cuts->loops[loop_number(loop)].roles)
        if (role == Role::slots) indexed.push_back(pool_.number(std::stoll(path)));
    call_trials("_open", {pass, roots, ledger(loop.span), pool_.tuple(std::move(indexed))}, loop.span, items);
    scatter_roots(loop, roots, false);
    code_.place(as_written);
    return pass;
}

// `made` is what a comprehension or a call gave, and becomes the results of all the passes.
void FunctionCompiler::close_trials(const TrialLoop& loop, Register pass, Register made) {
    const Temporaries temporaries(code_);
    Label as_written;
    branch_on(pass, false, as_written, loop.span);
    if (made != anywhere) {
        const char* kind = loop.size == nullptr || loop.draw == "choices" ? "list" : loop.gives_rows ? "rows" : "array";
        call_trials("_keep", {pass, made, pool_.string(kind), ledger(loop.span)}, loop.span, made);
    }
    const Register roots = gather_roots(loop, true);
    const Register last = call_trials("_close", {pass, roots, ledger(loop.span)}, loop.span, anywhere);
    scatter_roots(loop, roots, true);
    if (const Expr* index = loop.counting.index) {
        const Operand step = pool_.number(loop.counting.step);
        assign(*index, emit({.op = Op::add, .b = last, .c = step}, loop.span, anywhere));
    } else if (loop.statement != nullptr && loop.range != nullptr && (*loop.statement)[0].kind == ExprKind::name) {
        const Expr& target = (*loop.statement)[0];
        const auto is_in_body = [&](const Binding& binding) {
            return &binding.scope->frame() != &scope_->frame() ||
                   (holds(extent_of(*loop.statement), binding.span) && binding.span.begin != target.span.begin);
        };
        if (std::ranges::none_of(variable(target.text).bindings, is_in_body)) assign(target, last);
    }
    code_.place(as_written);
}

void FunctionCompiler::trial_statement(const TrialLoop& loop) {
    const Stmt& stmt = *loop.statement;
    const bool is_for = stmt.kind == StmtKind::for_;
    const Register items = trial_items(loop, is_for ? &stmt[1] : nullptr);
    const Register pass = open_trials(loop, items);
    emit({.op = Op::iterate, .b = items}, stmt.span, items);
    const uint32_t head = code_.loop_head();
    Label finished;
    if (is_for) {
        next_into(stmt[0], items, finished, stmt[1].span);
    } else {
        Label as_written;
        Label body;
        branch_on(pass, false, as_written, stmt.span);
        next_into(*loop.counting.index, items, finished, stmt.span);
        code_.jump({.op = Op::jump}, body, stmt.span);
        code_.place(as_written);
        branch(stmt[0], false, finished);
        code_.place(body);
    }
    loops_.push_back({head});
    block(stmt.body);
    code_.emit({.op = Op::loop, .a = static_cast<int32_t>(head)}, stmt.span);
    loops_.pop_back();
    code_.place(finished);
    close_trials(loop, pass, anywhere);
    block(stmt.otherwise);
}

Operand FunctionCompiler::trial_expression(const TrialLoop& loop, Register hint) {
    const Expr& expr = *loop.expr;
    const Register made = scratch(hint);
    const Temporaries temporaries(code_);
    const Register items = trial_items(loop, loop.size == nullptr ? &expr[1][1] : nullptr);
    const Register pass = open_trials(loop, items);
    if (loop.size != nullptr) {
        Label as_written;
        Label end;
        branch_on(pass, false, as_written, expr.span);
        move(made, pool_.none(), expr.span);
        branch_on(items, false, end, expr.span);
        for (const Expr* parameter : broadcast_parameters(loop))
            call_trials("_require_one_law", {value(*parameter), items}, expr.span, anywhere);
        into(made, loop.single);
        code_.jump({.op = Op::jump}, end, expr.span);
        code_.place(as_written);
        linker_.uncut = &expr;
        into(made, expr);
        code_.place(end);
    } else if (emit({.op = Op::iterate, .b = items}, expr.span, items); expr.kind == ExprKind::generator) {
        call_operand(make_function({scopes_, nullptr, &expr}, expr.span, anywhere), {items}, expr.span, made);
    } else {
        emit({.op = Op::make_list, .c = pool_.list({})}, expr.span, made);
        run_clauses(expr, items, [&] { code_.emit({.op = Op::append, .a = made, .b = value(expr[0])}, expr[0].span); });
    }
    close_trials(loop, pass, made);
    return made;
}

// `if k in d: d[k] += e` with `else: d[k] = e`, or `if k not in d: d[k] = 0`. A histogram takes either without the
// test.
bool FunctionCompiler::count_by_key(const Stmt& stmt) {
    if (stmt.kind != StmtKind::if_ || stmt[0].kind != ExprKind::compare || stmt[0].children.size() != 2) return false;
    const bool is_in = stmt[0][1].op == syntax::Op::in;
    const Expr* counts = &stmt[0][1][0];
    if (counts->kind == ExprKind::call && counts->children.size() == 1 && (*counts)[0].kind == ExprKind::attribute &&
        called_word(*counts) == "keys")
        counts = &(*counts)[0][0];
    const std::vector<Stmt>& present = is_in ? stmt.body : stmt.otherwise;
    const std::vector<Stmt>& absent = is_in ? stmt.otherwise : stmt.body;
    if ((!is_in && stmt[0][1].op != syntax::Op::not_in) || absent.size() != 1 || present.size() > 1 ||
        absent[0].kind != StmtKind::assign || absent[0].exprs.size() != 2 || !is_simple(absent[0][0]) ||
        !is_simple(absent[0][1]))
        return false;
    const Expr& target = absent[0][0];
    const Expr& amount = absent[0][1];
    if (target.kind != ExprKind::subscript || !is_same_text(target[0], *counts) || !is_same_text(target[1], stmt[0][0]))
        return false;
    const Expr* added = present.empty() ? nullptr : added_by(present[0], target);
    if (present.empty() ? amount.kind != ExprKind::integer || amount.text != "0"
                        : added == nullptr || !is_same_text(*added, amount))
        return false;
    Label as_written;
    Label end;
    branch_on(call_operand(linker_.library("trials.sealed", "_is_histogram"), {value(*counts)}, stmt.span, anywhere),
              false, as_written, stmt.span);
    call_operand(linker_.library("trials.sealed", "_add_to"), {value(*counts), value(target[1]), value(amount)},
                 stmt.span, anywhere);
    code_.jump({.op = Op::jump}, end, stmt.span);
    code_.place(as_written);
    if_statement(stmt);
    code_.place(end);
    return true;
}

// A call that must know of totals, stored results or the order that a cut took from a list.
std::optional<Operand> FunctionCompiler::call_after_trials(const Expr& call, const Meaning& callee, Register hint) {
    if (call.children.size() < 2 || !is_plain_argument(call[1]) || has_star(call)) return std::nullopt;
    const std::string word = callee.name.substr(callee.name.rfind('.') + 1);
    if (callee.is("builtins.zip") && linker_.program.cuts->script->calls_on_results.contains(&call) &&
        std::ranges::all_of(call.children, is_plain_argument))
        return call_trials("_zipped", operands(Exprs(call.children).subspan(1), call.span), call.span, hint);
    const bool draws = callee.name.starts_with("random.") || callee.name.starts_with("numpy.random.");
    const bool takes_results = linker_.program.cuts->script->calls_on_results.contains(&call) &&
                               call.children.size() == 2 && !callee.name.starts_with("numpy.") &&
                               is_among(word, "sum fsum list tuple Counter");
    if (!callee.in_library() || (!takes_results && !(draws && is_among(word, "shuffle sample choice permutation"))))
        return std::nullopt;
    const Register result = pick(hint);
    const Temporaries temporaries(code_);
    const Operand function = linker_.library(callee);
    const Operand first = held(call[1], call.span);
    if (takes_results) return call_trials("_apply", {function, pool_.string(word), first}, call.span, result);
    OperandList list{{call_builtin("_in_any_order", {first, ledger(call.span), pool_.boolean(word == "shuffle")},
                                   call.span, anywhere)}};
    for (const Expr& argument : Exprs(call.children).subspan(2)) {
        if (argument.kind == ExprKind::double_starred) refuse(argument.span, "`**` is not supported in this call");
        if (argument.kind == ExprKind::keyword) list.keywords.push_back(pool_.name(argument.text));
        list.operands.push_back(held(argument.kind == ExprKind::keyword ? argument[0] : argument, call.span));
    }
    return emit({.op = Op::call, .b = function, .c = pool_.list(std::move(list))}, call.span, result);
}

}  // namespace montmort::compile
