#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "syntax/tree.hpp"

// Questions that the tree alone answers, whatever its names mean.
namespace montmort::compile {

using syntax::Expr;
using syntax::ExprKind;
using syntax::Stmt;
using syntax::StmtKind;

inline bool holds(Span outer, Span inner) {
    return outer.file == inner.file && outer.begin <= inner.begin && inner.end <= outer.end;
}

// With its blocks, which a compound statement's own span leaves out.
inline Span extent_of(const Stmt& stmt) {
    const std::vector<Stmt>& last = stmt.otherwise.empty() ? stmt.body : stmt.otherwise;
    return last.empty() ? stmt.span : Span{stmt.span.file, stmt.span.begin, extent_of(last.back()).end};
}

inline bool is_spread(const Expr& argument) {
    return argument.kind == ExprKind::starred || argument.kind == ExprKind::double_starred;
}

inline bool is_plain_argument(const Expr& argument) {
    return argument.kind != ExprKind::keyword && !is_spread(argument);
}

inline bool is_definition(const Stmt& stmt) { return stmt.kind == StmtKind::def || stmt.kind == StmtKind::class_; }

inline bool is_comprehension(const Expr& expr) {
    return expr.kind >= ExprKind::list_comprehension && expr.kind <= ExprKind::generator;
}

inline bool has_star(const Expr& display) {
    return std::ranges::count(display.children, ExprKind::starred, &Expr::kind) > 0;
}

inline bool is_sequence_display(const Expr& expr) {
    return expr.kind == ExprKind::tuple || expr.kind == ExprKind::list;
}

// As `"%(k)s" % d` and `"{0[k]}".format(d)` do, which may add to a defaultdict.
inline bool formats_by_key(const Expr& expr) {
    const auto has = [](const Expr& text, const char* mark) {
        return text.kind == ExprKind::string && text.text.find(mark) != std::string::npos;
    };
    if (expr.kind == ExprKind::binary) return expr.op == syntax::Op::modulo && has(expr[0], "%(");
    return expr.kind == ExprKind::call && expr[0].kind == ExprKind::attribute &&
           (expr[0].text == "format_map" || (expr[0].text == "format" && has(expr[0][0], "[")));
}

// Calls `visit` on each name in an expression, those of inner scopes included.
template <class Visit>
void for_each_name(const Expr& expr, const Visit& visit) {
    if (expr.kind == ExprKind::name) visit(expr);
    for (const Expr& child : expr.children) for_each_name(child, visit);
}

// Calls `visit` on each name that an assignment to `target` binds.
template <class Visit>
void for_each_target(const Expr& target, const Visit& visit) {
    if (target.kind == ExprKind::name) visit(target);
    if (is_sequence_display(target) || target.kind == ExprKind::starred)
        for (const Expr& item : target.children) for_each_target(item, visit);
}

// Of this loop, for `break` and `continue`.
inline bool has_statement(std::span<const Stmt> block, StmtKind kind) {
    return std::ranges::any_of(block, [&](const Stmt& stmt) {
        if (is_definition(stmt)) return false;
        const bool is_own = kind != StmtKind::return_ && (stmt.kind == StmtKind::for_ || stmt.kind == StmtKind::while_);
        return stmt.kind == kind || (!is_own && has_statement(stmt.body, kind)) || has_statement(stmt.otherwise, kind);
    });
}

// What each of a function's own `return` statements gives.
inline void add_returns(const std::vector<Stmt>& block, std::vector<const Expr*>& values) {
    for (const Stmt& stmt : block) {
        if (is_definition(stmt)) continue;
        if (stmt.kind == StmtKind::return_) values.push_back(&stmt[0]);
        add_returns(stmt.body, values);
        add_returns(stmt.otherwise, values);
    }
}

}  // namespace montmort::compile
