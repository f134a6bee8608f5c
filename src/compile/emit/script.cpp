// What a script does beside playing: it asks, prints and exits.
#include <fmt/core.h>

#include "compile/emit/function.hpp"
#include "compile/output_calls.hpp"
#include "compile/script/cuts.hpp"
#include "compile/script/inputs.hpp"
#include "compile/script/walk.hpp"

namespace montmort::compile {

// `expr` is the call, or the exception that is raised.
void FunctionCompiler::exit(const Expr& expr) {
    for (size_t i = 1; i < expr.children.size(); ++i) effects(expr[i]);
    if (scope_->frame().kind == Scope::Kind::file && model_.entry().is_file())
        code_.jump({.op = Op::jump}, exited_, expr.span);
    else
        call_builtin("_exit_refused", {}, expr.span, anywhere);
}

std::optional<Operand> FunctionCompiler::script_value(const Expr& expr, Register hint) {
    if (&expr == linker_.watched_piece() && !is_in_piece_) {
        const Operand shown = uncaptured(expr);
        capture(expr, shown);
        return shown;
    }
    const Cuts* cuts = linker_.program.cuts.get();
    if (cuts != nullptr && std::exchange(linker_.uncut, nullptr) != &expr) {
        if (const TrialLoop* loop = trial_loop(&expr)) return trial_expression(*loop, hint);
        if (const auto threshold = cuts->script->thresholds.find(&expr); threshold != cuts->script->thresholds.end()) {
            const Register capped = pick(hint);
            const Temporaries temporaries(code_);
            linker_.uncut = &expr;
            const Operand compared = held(expr, expr.span);
            return call_builtin("_capped", {compared, value(*threshold->second), ledger(expr.span)}, expr.span, capped);
        }
        if (expr.kind == ExprKind::slice) {
            std::vector<Operand> ends;
            for (const Expr& end : expr.children) ends.push_back(end.present() ? held(end, expr.span) : pool_.none());
            return call_builtin("slice", std::move(ends), expr.span, hint);
        }
        if (const bool is_guard = cuts->script->guards.contains(&expr);
            is_guard || cuts->script->divisors.contains(&expr)) {
            linker_.uncut = &expr;
            return call_builtin(is_guard ? "_as_ratio" : "_as_count", {value(expr)}, expr.span, hint);
        }
    }
    if (expr.kind != ExprKind::call || !is_in_model()) return std::nullopt;
    if (scope_->file->in_prelude) {
        if (!is_builtin(*scope_, expr[0], "_finish")) return std::nullopt;
        finish_early(value(expr[1]), expr.span);
        return pool_.none();
    }
    if (std::optional<Operand> typed = input(expr, hint)) return typed;
    const Meaning callee = meaning(expr[0]);
    if (is_exit(model_, *scope_, expr)) {
        exit(expr);
        return pool_.none();
    }
    return cuts != nullptr ? call_after_trials(expr, callee, hint) : std::nullopt;
}

bool FunctionCompiler::script_statement(const Stmt& stmt) {
    if (!is_in_model() || scope_->file->in_prelude) return false;
    const bool is_watched =
        linker_.watched != nullptr && !stmt.exprs.empty() && linker_.watched->expr == &stmt.exprs.back();
    const bool is_message = (linker_.watch || linker_.program.cuts != nullptr) &&
                            model_.script().messages.contains(&stmt) &&
                            !linker_.asked.contains(&variable(stmt[0].text));
    if (is_message || (is_watched && linker_.watched->is_displayed)) {
        effects(stmt.exprs.back());
        if (is_watched) count_visit(stmt.span);
        if (is_message) assign(stmt[0], pool_.string(""));
        return true;
    }
    // "Press Enter to roll": nothing depends on what is typed.
    if (stmt.kind == StmtKind::expression && is_input_call(*scope_, stmt[0])) {
        print(stmt[0]);
        return true;
    }
    if (guards_input(model_, stmt)) {
        block(stmt.body);
        return true;
    }
    if (linker_.program.cuts == nullptr) return false;
    if (!stmt.body.empty() && (linker_.watched == nullptr || !holds(extent_of(stmt), linker_.watched->expr->span)) &&
        only_prints(stmt, extent_of(stmt)))
        return true;
    const TrialLoop* loop = trial_loop(&stmt);
    if (loop != nullptr) trial_statement(*loop);
    return loop != nullptr || count_by_key(stmt);
}

// A line of progress must not count as a use of the index, nor a verdict in words as a use of a counter.
bool FunctionCompiler::only_prints(const Stmt& stmt, Span whole) {
    const auto is_confined = [&](const Expr& target) {
        bool confined = is_simple(target) && (target.kind == ExprKind::name || is_sequence_display(target));
        for (const Expr& item : target.children) confined &= item.kind == ExprKind::name;
        for_each_target(target, [&](const Expr& name) {
            confined &=
                !linker_.asked.contains(&variable(name.text)) && !is_read_outside(model_, variable(name.text), whole);
        });
        return confined;
    };
    const auto blocks_only_print = [&] {
        const auto does = [&](const Stmt& inner) { return only_prints(inner, whole); };
        return std::ranges::all_of(stmt.body, does) && std::ranges::all_of(stmt.otherwise, does);
    };
    switch (stmt.kind) {
    case StmtKind::pass: return true;
    case StmtKind::expression:
        if (stmt[0].kind != ExprKind::call || !meaning(stmt[0][0]).is("builtins.print"))
            return is_output_call(model_, *scope_, stmt[0]) && !takes_rows(model_, *scope_, stmt[0]) &&
                   std::ranges::all_of(Exprs(stmt[0].children).subspan(1), [&](const Expr& e) { return is_inert(e); });
        return std::ranges::all_of(Exprs(stmt[0].children).subspan(1), [&](const Expr& e) { return is_inert(e); });
    case StmtKind::assign: return stmt.exprs.size() == 2 && is_inert(stmt[1]) && is_confined(stmt[0]);
    case StmtKind::if_: return blocks_only_print() && is_inert(stmt[0]);
    case StmtKind::for_:
        return blocks_only_print() && linker_.purity.is_pure_to_drain(*scope_, stmt[1]) && is_confined(stmt[0]);
    default: return false;
    }
}

std::optional<Operand> FunctionCompiler::input(const Expr& expr, Register hint) {
    const auto input = std::ranges::find(model_.inputs(), &expr, &Input::value);
    if (input == model_.inputs().end() && !is_input_call(*scope_, expr)) return std::nullopt;
    const Expr& call = input != model_.inputs().end() ? *input->call : expr;
    if (model_.script().late_inputs.contains(&call))
        refuse(call.span, "`input` follows a draw, so what is typed could depend on it",
               "write the player's rule in its place, or let `maximize([...])` from montmort choose the best answer");
    if (input == model_.inputs().end())
        refuse(call.span, "`input` is supported only where a variable is assigned from it",
               "write `n = int(input(...))` on a line of its own, and give n=VALUE on the command line");
    const std::string& name = input->variable->name;
    if (const auto setting = linker_.settings.inputs.find(name); setting != linker_.settings.inputs.end())
        return literal(input->read(setting->second), expr.span, hint);
    if (!is_open_count(*input->variable)) throw input->has_no_value();
    return call_builtin("_open_count", {pool_.string(name)}, expr.span, hint);
}

// Whether it may go without a value, as the count of a loop that is cut.
bool FunctionCompiler::is_open_count(const Variable& variable) const {
    return linker_.program.cuts != nullptr && linker_.program.cuts->script->counts.contains(&variable);
}

void FunctionCompiler::finish_early(Operand value, Span span) {
    code_.emit({.op = Op::ask}, span);
    code_.emit({.op = Op::finish, .b = call_builtin("_settled", {value}, span, anywhere)}, span);
}

Operand FunctionCompiler::uncaptured(const Expr& piece) {
    is_in_piece_ = true;
    const Operand shown = held(piece, linker_.watched->expr->span);
    is_in_piece_ = false;
    return shown;
}

// The piece that the question is about.
void FunctionCompiler::capture(const Expr& piece, Operand shown) {
    const Temporaries temporaries(code_);
    Label other;
    if (const Watch& watch = linker_.watch.value(); watch.kind == Watch::Kind::value) {
        const Operand visits = emit({.op = Op::load_global, .b = linker_.visits}, piece.span, anywhere);
        const Instruction differs{.op = Op::jump_compare,
                                  .sub = static_cast<uint8_t>(CompareOp::not_equal),
                                  .flag = true,
                                  .b = visits,
                                  .c = pool_.number(watch.visit - 1)};
        code_.jump(differs, other, piece.span);
    }
    const Operand copied = call_operand(linker_.library("prints", "_as_printed"), {shown}, piece.span, anywhere);
    code_.emit({.op = Op::store_global, .a = linker_.printed, .b = copied}, piece.span);
    code_.place(other);
}

// A play ends once further visits can tell nothing.
void FunctionCompiler::count_visit(Span span) {
    const Temporaries temporaries(code_);
    const Watch& watch = linker_.watch.value();
    const Register visits = emit({.op = Op::load_global, .b = linker_.visits}, span, anywhere);
    emit({.op = Op::add, .b = visits, .c = pool_.number(1)}, span, visits);
    code_.emit({.op = Op::store_global, .a = linker_.visits, .b = visits}, span);
    if (watch.kind == Watch::Kind::value) return;
    Label goes_on;
    const Operand most = pool_.number(watch.kind == Watch::Kind::once ? 2 : watch.visit);
    code_.jump(
        {.op = Op::jump_compare, .sub = static_cast<uint8_t>(CompareOp::less), .flag = true, .b = visits, .c = most},
        goes_on, span);
    const Cuts* cuts = linker_.program.cuts.get();
    code_.emit({.op = Op::ask}, span);
    if (cuts != nullptr && cuts->goal.kind != Cuts::Goal::Kind::question)
        code_.emit({.op = Op::exclude}, span);
    else
        code_.emit({.op = Op::finish, .b = watch.kind == Watch::Kind::once ? pool_.string("") : most}, span);
    code_.place(goes_on);
}

// The variables of an entry that returns nothing are its result.
void FunctionCompiler::keep_locals(Span span) {
    if (scope_ != model_.entry().scope) return;
    for (const auto& [local, global] : linker_.kept_locals) {
        const Temporaries temporaries(code_);
        code_.emit({.op = Op::store_global, .a = global, .b = load_unchecked(*local, span)}, span);
    }
}

// It may be unbound.
Operand FunctionCompiler::load_unchecked(const Variable& variable, Span span) {
    if (const auto folded = linker_.folded.find(&variable); folded != linker_.folded.end()) return folded->second;
    if (linker_.is_global(variable))
        return emit({.op = Op::load_global, .flag = true, .b = linker_.load(variable, {})}, span, anywhere);
    const Register home = code_.register_of(variable);
    return variable.captured ? emit({.op = Op::load_cell, .flag = true, .b = home}, span, anywhere) : home;
}

}  // namespace montmort::compile
