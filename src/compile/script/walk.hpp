#pragma once

#include "compile/model.hpp"

// Small questions about the text of a script.
namespace montmort::compile {

// The name or attribute that a call's callee ends in.
inline const std::string& called_word(const Expr& call) { return call[0].text; }

// Whether it is a built-in of one of these names, supported or not, that nothing hides.
bool is_builtin(const Scope& scope, const Expr& callee, std::string_view names);

bool is_exit(const Model& model, const Scope& scope, const Expr& expr);
bool raises_exit(const Scope& scope, const Stmt& stmt);

// Whether something beyond `extent` may read what the variable was given within it.
bool is_read_outside(const Model& model, const Variable& variable, Span extent);

// Whether the two are written alike.
bool is_same_text(const Expr& a, const Expr& b);

// The `e` of `target += e` or `target = target + e`, for that operator. Null for any other statement.
const Expr* added_by(const Stmt& stmt, const Expr& target, syntax::Op op = syntax::Op::add);

// Whether it has no call, and binds and yields nothing.
bool is_simple(const Expr& expr);

// Calls `visit(expr, parent, scope)` on each expression, outermost first. The parent is null in a statement's own.
template <class Visit>
void walk(const Expr& expr, const Expr* parent, const Scope& scope, const Visit& visit) {
    if (!expr.present()) return;
    visit(expr, parent, scope);
    const bool opens = is_comprehension(expr) || expr.kind == ExprKind::lambda;
    const Scope& inner = opens ? scope.file->scopes.of(expr) : scope;
    for (const Expr& child : expr.children) {
        if (is_comprehension(expr) && &child == &expr[1]) {
            for (const Expr& part : child.children) walk(part, &child, &part == &child[1] ? scope : inner, visit);
        } else {
            walk(child, &expr, child.kind == ExprKind::parameters ? scope : inner, visit);
        }
    }
}

// Calls `visit(stmt, scope)` on it and on each statement inside it.
template <class Visit>
void walk(const Stmt& stmt, const Scope& scope, const Visit& visit) {
    visit(stmt, scope);
    const bool opens = stmt.kind == StmtKind::def || stmt.kind == StmtKind::class_;
    for (const Stmt& child : stmt.body) walk(child, opens ? scope.file->scopes.of(stmt) : scope, visit);
    for (const Stmt& child : stmt.otherwise) walk(child, scope, visit);
}

// Over all of a model's files.
template <class Visit>
void walk(const Model& model, const Visit& visit) {
    for (const TopStatement& top : model.statements()) walk(*top.stmt, top.file->scopes.top(), visit);
}

}  // namespace montmort::compile
