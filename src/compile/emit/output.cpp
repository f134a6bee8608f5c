// Output calls, which do nothing, and the statements that are built round them.
#include "compile/emit/function.hpp"
#include "compile/output_calls.hpp"

namespace montmort::compile {

Operand FunctionCompiler::output_value(Span span, Register hint, bool is_skipped) {
    return call_builtin("_unknown", {pool_.boolean(is_skipped)}, span, hint);
}

std::optional<Operand> FunctionCompiler::output_call(const Expr& call, Register hint) {
    if (reads_fields()) return std::nullopt;
    if (is_output_call(model_, *scope_, call)) {
        effects(call[0]);
        if (takes_rows(model_, *scope_, call)) {
            drain_effects(call[1]);
            for (const Expr& argument : Exprs(call.children).subspan(2)) effects(argument);
        } else {
            print(call);
        }
        return output_value(call.span, hint);
    }
    const Expr* tracked = tracked_iterable(model_, *scope_, call);
    const bool is_range = model_.meaning(*scope_, call[0]).is("tqdm.trange") && !has_star(call);
    if (tracked == nullptr && !is_range) return std::nullopt;
    const Register result = pick(hint);
    const Temporaries temporaries(code_);
    std::vector<Operand> kept;
    for (const Expr& argument : Exprs(call.children).subspan(1)) {
        const bool is_option = argument.kind == ExprKind::keyword || argument.kind == ExprKind::double_starred;
        if (is_range ? is_option : !kept.empty())
            effects(argument);
        else
            kept.push_back(held(is_range ? argument : *tracked, call.span));
    }
    if (is_range) return call_builtin("range", std::move(kept), call.span, result);
    move(result, kept[0], call.span);
    return result;
}

void FunctionCompiler::with_statement(const Stmt& stmt) {
    for (const Expr& item : stmt.exprs) {
        if (!is_output(model_, *scope_, item[0]) && !is_progress_bar(model_, *scope_, item[0]))
            refuse(stmt.span, "`with` is not supported", "write its body without it");
        const Temporaries temporaries(code_);
        const Operand manager = value(item[0]);
        if (item[1].present()) assign(item[1], manager);
    }
    block(stmt.body);
}

// Whether it does no more than make output calls and bind names, which are then added to `bound`.
bool FunctionCompiler::only_shows(const Stmt& stmt, std::vector<const Expr*>& bound) {
    const bool assigns = stmt.kind == StmtKind::assign || stmt.kind == StmtKind::for_;
    if (!assigns && stmt.kind != StmtKind::expression && stmt.kind != StmtKind::if_) return stmt.kind == StmtKind::pass;
    bool has_plain_targets = true;
    const std::function<void(const Expr&)> note = [&](const Expr& target) {
        if (target.kind == ExprKind::name) return bound.push_back(&target);
        has_plain_targets &= is_sequence_display(target);
        std::ranges::for_each(target.children, note);
    };
    std::ranges::for_each(Exprs(stmt.exprs).first(stmt.exprs.size() - 1), note);
    const Expr& last = stmt.exprs.back();
    const auto shows = [&](const Stmt& inner) { return only_shows(inner, bound); };
    return has_plain_targets &&
           (!assigns || linker_.purity.is_pure_to_drain(*scope_, last) || is_output(model_, *scope_, last)) &&
           linker_.purity.is_pure(*scope_, last) && std::ranges::all_of(stmt.body, shows) &&
           std::ranges::all_of(stmt.otherwise, shows);
}

// As `for bar in bars: plt.text(...)`. How often it would turn is unknown, and so is then whatever it binds.
bool FunctionCompiler::skip_output_loop(const Stmt& stmt) {
    std::vector<const Expr*> bound;
    if (stmt.kind != StmtKind::for_ || !is_output_iterable(model_, *scope_, stmt[1]) || !only_shows(stmt, bound))
        return false;
    const Operand unknown = output_value(stmt[1].span, anywhere, true);
    for (const Expr* name : bound) assign(*name, unknown);
    return true;
}

}  // namespace montmort::compile
