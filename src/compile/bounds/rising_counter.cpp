#include "compile/bounds/rising_counter.hpp"

#include "compile/bounds/inference.hpp"
#include "compile/sources.hpp"

namespace montmort::compile {
namespace {

bool may_run_out(const std::vector<Stmt>& block) {
    if (block.empty()) return true;
    const Stmt& last = block.back();
    if (last.kind == StmtKind::if_) return may_run_out(last.body) || may_run_out(last.otherwise);
    if (last.kind != StmtKind::while_) return last.kind != StmtKind::return_ && last.kind != StmtKind::raise;
    const std::string_view condition = last[0].span.text();
    return (condition != "True" && condition != "1") || has_statement(last.body, StmtKind::break_);
}

// Of a tuple or a dict, the first field is scored.
const Expr& scored_part(const Expr& result) {
    if ((result.kind != ExprKind::tuple && result.kind != ExprKind::dict) || result.children.empty()) return result;
    if (result.kind == ExprKind::tuple) return result[0];
    const auto is_another_key = [&](const Expr& item) {
        return item.kind == ExprKind::pair && item[0].kind == ExprKind::string &&
               (&item == &result[0] || item[0].text != result[0][0].text);
    };
    return std::ranges::all_of(result.children, is_another_key) ? result[0][1] : result;
}

class Finder {
public:
    Finder(const Model& model, const std::vector<Setting>& settings)
        : model_(model), inference_(model, check_settings(model, settings)), uses_(model) {}

    std::optional<RisingCounter> in_entry() {
        return inference_.is_entry_called() || model_.entry().is_file() ? std::nullopt : in(*model_.entry().variable);
    }

private:
    // The function is called once, and its result is the play's.
    std::optional<RisingCounter> in(const Variable& function) {
        def_ = inference_.plain_definition(function);
        if (def_ == nullptr) return std::nullopt;
        scope_ = &function.bindings[0].scope->file->scopes.of(*def_);
        std::vector<const Expr*> results;
        add_returns(def_->body, results);
        if (scope_->yields || results.empty() || may_run_out(def_->body)) return std::nullopt;
        if (results.size() == 1 && results[0]->kind == ExprKind::call) return in_callee((*results[0])[0]);
        for (const auto& [name, variable] : scope_->variables) {
            bool is_scored = true;
            for (const Expr* result : results) is_scored = is_scored && is_at_least(scored_part(*result), variable);
            if (is_scored && never_falls(variable)) return RisingCounter{def_->span, name};
        }
        return std::nullopt;
    }

    std::optional<RisingCounter> in_callee(const Expr& name) {
        const Meaning callee = model_.meaning(*scope_, name);
        if (callee.kind != Meaning::Kind::variable || callee.variable == model_.entry().variable ||
            uses_.of(*callee.variable).size() != 1 || uses_.may_be_imported(*callee.variable))
            return std::nullopt;
        return in(*callee.variable);
    }

    bool is_a_rise(const Expr& step) { return inference_.of_expression(step, scope_).extent().at_least(0); }

    bool is_at_least(const Expr& expr, const Variable& variable) {
        if (!expr.present()) return false;
        if (model_.meaning(*scope_, expr).is("math.inf")) return true;
        if (expr.kind == ExprKind::name) return expr.text == variable.name;
        if (expr.kind != ExprKind::binary || expr.op != syntax::Op::add) return false;
        return (is_at_least(expr[0], variable) && is_a_rise(expr[1])) ||
               (is_at_least(expr[1], variable) && is_a_rise(expr[0]));
    }

    // A rise needs the variable to be bound, so the one binding that is no rise comes first.
    bool never_falls(const Variable& variable) {
        if (variable.deleted || !variable.walruses.empty()) return false;
        int starts = 0;
        for (const Binding& binding : variable.bindings) {
            const Stmt* const stmt = binding.statement;
            if (stmt == nullptr) {
                ++starts;
                continue;
            }
            if (binding.scope != scope_ || std::ranges::count(variable.bindings, stmt, &Binding::statement) > 1)
                return false;
            if (stmt->kind == StmtKind::augmented && stmt->op == syntax::Op::add && is_a_rise((*stmt)[1])) continue;
            const Expr* const value = assigned_value(binding);
            if (value == nullptr) return false;
            if (is_at_least(*value, variable)) continue;
            const bool runs_once = std::ranges::any_of(def_->body, [&](const Stmt& top) { return &top == stmt; });
            // While a longer expression is worked out, the variable's register may hold a part of it.
            if (!runs_once || !value->children.empty()) return false;
            ++starts;
        }
        return starts == 1;
    }

    const Model& model_;
    Inference inference_;
    Uses uses_;
    const Stmt* def_ = nullptr;
    const Scope* scope_ = nullptr;
};

}  // namespace

std::optional<RisingCounter> find_rising_counter(const Model& model, const std::vector<Setting>& settings) {
    return Finder(model, settings).in_entry();
}

}  // namespace montmort::compile
