#include "compile/script/walk.hpp"

#include "compile/python_names.hpp"

namespace montmort::compile {

bool is_builtin(const Scope& scope, const Expr& callee, std::string_view names) {
    return callee.kind == ExprKind::name && is_among(callee.text, names) && scope.find(callee.text) == nullptr;
}

bool is_same_text(const Expr& a, const Expr& b) {
    return a.kind == b.kind && a.op == b.op && a.text == b.text &&
           std::ranges::equal(a.children, b.children, is_same_text);
}

const Expr* added_by(const Stmt& stmt, const Expr& target, syntax::Op op) {
    if (stmt.exprs.size() != 2 || !is_same_text(stmt[0], target)) return nullptr;
    if (stmt.kind == StmtKind::augmented) return stmt.op == op ? &stmt[1] : nullptr;
    const bool is_spelt_out = stmt.kind == StmtKind::assign && stmt[1].kind == ExprKind::binary && stmt[1].op == op &&
                              is_same_text(stmt[1][0], target);
    return is_spelt_out ? &stmt[1][1] : nullptr;
}

bool is_simple(const Expr& expr) {
    const bool acts = expr.kind == ExprKind::call || expr.kind == ExprKind::named || expr.kind == ExprKind::lambda ||
                      expr.kind == ExprKind::yield || expr.kind == ExprKind::yield_from || is_comprehension(expr);
    return !acts && std::ranges::all_of(expr.children, is_simple);
}

bool is_read_outside(const Model& model, const Variable& variable, Span extent) {
    std::vector<Span> apart{extent};
    for (const Binding& binding : variable.bindings) {
        const Stmt* stmt = binding.statement;
        if (stmt == nullptr || stmt->kind != StmtKind::augmented) apart.push_back(binding.span);
        if (stmt != nullptr && stmt->kind == StmtKind::for_ && !holds(extent_of(*stmt), extent))
            apart.push_back({stmt->span.file, stmt->body[0].span.begin, extent_of(stmt->body.back()).end});
    }
    bool is_read = false;
    walk(model, [&](const Stmt& stmt, const Scope& around) {
        for (const Expr& whole : stmt.exprs)
            walk(whole, nullptr, around, [&](const Expr& expr, const Expr*, const Scope& scope) {
                is_read |= expr.text == variable.name && model.meaning(scope, expr).variable == &variable &&
                           std::ranges::none_of(apart, [&](Span span) { return holds(span, expr.span); });
            });
    });
    return is_read;
}

bool is_exit(const Model& model, const Scope& scope, const Expr& expr) {
    return expr.kind == ExprKind::call && (is_builtin(scope, expr[0], "exit quit") ||
                                           is_among(model.meaning(scope, expr[0]).name, "sys.exit os._exit"));
}

bool raises_exit(const Scope& scope, const Stmt& stmt) {
    return stmt.kind == StmtKind::raise &&
           is_builtin(scope, stmt[0].kind == ExprKind::call ? stmt[0][0] : stmt[0], "SystemExit");
}

}  // namespace montmort::compile
