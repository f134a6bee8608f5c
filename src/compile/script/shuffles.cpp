#include "compile/script/shuffles.hpp"

#include "compile/python_names.hpp"
#include "compile/script/walk.hpp"

namespace montmort::compile {
namespace {

constexpr std::string_view reading =
    "shuffle sample choice choices permutation len sum min max sorted list tuple set frozenset Counter enumerate zip "
    "reversed iter any all print str copy deepcopy";

class Search {
public:
    Search(const Model& model, const TrialLoop& loop)
        : model_(model), loop_(loop), extent_(loop.statement != nullptr ? extent_of(*loop.statement) : loop.span) {}

    // The list is in the variable, or else in the attribute. Only its `owner` may not be assigned.
    bool is_safe(const Variable* variable, const std::string& attribute, bool is_owner) {
        if (!followed_.emplace(variable, attribute).second) return true;
        bool is_safe = true;
        bool is_named = false;  // the library's own attributes never are
        walk(model_, [&](const Stmt& stmt, const Scope& around) {
            if (is_outside_passes(stmt, around)) return;
            for (const Expr& whole : stmt.exprs) {
                walk(whole, nullptr, around, [&](const Expr& expr, const Expr* parent, const Scope& scope) {
                    const bool names_it =
                        variable != nullptr ? model_.meaning(scope, expr).variable == variable
                                            : expr.kind == ExprKind::attribute && scope.mangled(expr.text) == attribute;
                    is_named |= names_it;
                    is_safe &= variable != nullptr || expr.kind != ExprKind::name ||
                               !is_among(expr.text, "getattr setattr delattr");
                    if (names_it && is_safe) is_safe = only_reads({stmt, scope, expr, parent}, is_owner);
                });
            }
        });
        return is_safe && (is_named || variable != nullptr);
    }

private:
    struct Mention {
        const Stmt& stmt;
        const Scope& scope;
        const Expr& expr;
        const Expr* parent;
    };

    // What `__init__` does, it does to a new object.
    bool is_outside_passes(const Stmt& stmt, const Scope& scope) const {
        if (scope.kind == Scope::Kind::file) return !holds(extent_, stmt.span) && !holds(stmt.span, extent_);
        const Variable* method =
            scope.parent->kind == Scope::Kind::class_body ? scope.parent->find("__init__") : nullptr;
        const Stmt* def = method != nullptr ? method->bindings.back().statement : nullptr;
        const bool builds = stmt.kind == StmtKind::assign || stmt.kind == StmtKind::annotated ||
                            (stmt.kind == StmtKind::expression && stmt[0].kind == ExprKind::call);
        if (def == nullptr || def->kind != StmtKind::def || &scope.file->scopes.of(*def) != &scope || !builds)
            return &scope == loop_.scope && !holds(extent_, stmt.span) && !holds(stmt.span, extent_);
        const Expr& changed =
            stmt[0].kind == ExprKind::call && stmt[0][0].kind == ExprKind::attribute ? stmt[0][0][0] : stmt[0];
        return changed.kind == ExprKind::attribute && !(*def)[0].children.empty() &&
               changed[0].text == (*def)[0][0].text && stmt.exprs.back().kind != ExprKind::name &&
               stmt.exprs.back().kind != ExprKind::attribute;
    }

    static bool is_in_target(const Mention& at) {
        const Stmt& stmt = at.stmt;
        bool is_in_clause = false;
        for (const Expr& whole : stmt.exprs)
            walk(whole, nullptr, at.scope, [&](const Expr& expr, const Expr* parent, const Scope&) {
                is_in_clause |= parent != nullptr && parent->kind == ExprKind::for_clause && &expr == &(*parent)[0] &&
                                holds(expr.span, at.expr.span);
            });
        if (stmt.kind == StmtKind::del || is_in_clause) return true;
        const bool assigns = stmt.kind == StmtKind::assign || stmt.kind == StmtKind::annotated ||
                             stmt.kind == StmtKind::augmented || stmt.kind == StmtKind::for_;
        return assigns && !holds(stmt.exprs.back().span, at.expr.span);
    }

    bool only_reads(const Mention& at, bool is_owner) {
        if (at.parent == nullptr && at.stmt.kind == StmtKind::assign && is_in_target(at)) return !is_owner;
        if (is_in_target(at)) return false;
        if (at.parent == nullptr)
            return at.stmt.kind == StmtKind::for_ || at.stmt.kind == StmtKind::if_ || at.stmt.kind == StmtKind::while_;
        switch (at.parent->kind) {
        case ExprKind::subscript:
        case ExprKind::starred:
        case ExprKind::binary:
        case ExprKind::unary:
        case ExprKind::for_clause:
        case ExprKind::field: return true;
        case ExprKind::comparand: return at.parent->op == syntax::Op::in || at.parent->op == syntax::Op::not_in;
        case ExprKind::attribute: return is_among(at.parent->text, "count index copy");
        case ExprKind::call: return is_safe_argument(at);
        default: return false;
        }
    }

    bool is_safe_argument(const Mention& at) {
        const Meaning callee = model_.meaning(at.scope, (*at.parent)[0]);
        if (callee.in_library()) return is_among(callee.name.substr(callee.name.rfind('.') + 1), reading);
        if (callee.kind != Meaning::Kind::variable || callee.variable->bindings.size() != 1 || has_star(*at.parent))
            return false;
        const Stmt* def = callee.variable->bindings[0].statement;
        const auto position = static_cast<size_t>(&at.expr - &(*at.parent)[1]);
        if (def == nullptr || def->kind != StmtKind::def || def->exprs.size() > 2 ||
            position >= (*def)[0].children.size() || (*def)[0][position].kind != ExprKind::parameter)
            return false;
        return is_safe(callee.variable->scope->file->scopes.of(*def).find((*def)[0][position].text), "", false);
    }

    const Model& model_;
    const TrialLoop& loop_;
    Span extent_;
    std::set<std::pair<const Variable*, std::string>> followed_;
};

}  // namespace

bool is_only_shuffled(const Model& model, const TrialLoop& loop, const Variable* root, const std::string& attribute) {
    return (root != nullptr || !attribute.empty()) && Search(model, loop).is_safe(root, attribute, true);
}

}  // namespace montmort::compile
