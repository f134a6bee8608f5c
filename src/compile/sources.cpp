#include "compile/sources.hpp"

namespace montmort::compile {
namespace {

// Of an assignment, in which `a, b = c, d` is two.
Source paired(const Expr& target, const Expr& value, const Binding& binding) {
    if (is_sequence_display(target) && is_sequence_display(value) && !has_star(target) && !has_star(value) &&
        target.children.size() == value.children.size())
        for (size_t i = 0; i < target.children.size(); ++i)
            if (binds(target[i], binding)) return paired(target[i], value[i], binding);
    return {&value, target.kind == ExprKind::name, &target};
}

Source assignment_in(const Stmt& stmt, const Binding& binding) {
    const size_t targets = stmt.kind == StmtKind::assign ? stmt.exprs.size() - 1 : stmt.kind == StmtKind::annotated;
    for (size_t i = 0; i < targets; ++i)
        if (binds(stmt[i], binding)) return paired(stmt[i], stmt.exprs.back(), binding);
    return {};
}

Source source_within(const Expr& expr, const Binding& binding) {
    if (expr.kind == ExprKind::named && binds(expr[0], binding)) return paired(expr[0], expr[1], binding);
    if (expr.kind == ExprKind::with_item && binds(expr[1], binding)) return paired(expr[1], expr[0], binding);
    for (const Expr& child : expr.children)
        if (const Source found = source_within(child, binding); found.expr != nullptr) return found;
    return {};
}

}  // namespace

bool binds(const Expr& target, const Binding& binding) {
    bool found = false;
    for_each_target(target, [&](const Expr& name) { found |= name.span.begin == binding.span.begin; });
    return found;
}

Source source_of(const Binding& binding) {
    if (binding.statement == nullptr || binding.import) return {};
    const Stmt& stmt = *binding.statement;
    if (stmt.kind == StmtKind::for_ && binds(stmt[0], binding)) return {&stmt[1], false, &stmt[0]};
    if (const Source found = assignment_in(stmt, binding); found.expr != nullptr) return found;
    for (const Expr& expr : stmt.exprs)
        if (const Source found = source_within(expr, binding); found.expr != nullptr) return found;
    return {};
}

const Expr* assigned_value(const Binding& binding) {
    const Source source = binding.statement != nullptr ? assignment_in(*binding.statement, binding) : Source();
    return source.is_whole && source.expr->present() ? source.expr : nullptr;
}

}  // namespace montmort::compile
