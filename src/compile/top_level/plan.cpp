#include "compile/top_level/plan.hpp"

#include <algorithm>

#include "compile/top_level/effects.hpp"
#include "compile/top_level/mentions.hpp"

namespace montmort::compile {
namespace {

class Planner {
public:
    Planner(const Model& model, const Settings& settings, const Effects& effects)
        : model_(model), settings_(settings), effects_(effects), end_(model.statements().size()), runs_(end_) {}

    Plan plan(const std::set<const Variable*>& used, const std::set<const Stmt*>& wanted) {
        for (const Variable* variable : used) open_.emplace_back(variable, end_);
        for (size_t at = 0; at < end_; ++at)
            if (effects_[at].changes_anything || wanted.contains(model_.statements()[at].stmt)) run(at);
        close();
        run_observations();

        Plan plan;
        std::set<const Variable*> read;
        for (const auto& [variable, before] : needs_) {
            plan.needed.insert(variable);
            if (std::ranges::any_of(effects_.binders(*variable), [&](size_t at) { return runs_[at]; }))
                plan.bound.insert(variable);
        }
        for (size_t at = 0; at < end_; ++at) {
            if (!runs_[at]) continue;
            const TopStatement& statement = plan.statements.emplace_back(model_.statements()[at]);
            if (!is_replaced(statement)) read.insert(effects_[at].reads.begin(), effects_[at].reads.end());
            const Variable* variable = assigned(statement);
            if (variable != nullptr && variable->bindings.size() == 1 && !read.contains(variable))
                plan.fixed[variable] = statement.stmt;
        }
        return plan;
    }

private:
    static const Variable* assigned(const TopStatement& statement) {
        const Expr* name = sole_target(*statement.stmt);
        return name != nullptr ? statement.file->scopes.top().find(name->text) : nullptr;
    }

    bool is_replaced(const TopStatement& statement) const {
        const Variable* variable = assigned(statement);
        return variable != nullptr && replacement(settings_, *variable, *statement.stmt) != nullptr;
    }

    void close() {
        while (!open_.empty()) {
            const auto [variable, before] = open_.back();
            open_.pop_back();
            need(*variable, before);
        }
    }

    // An observation tells of every draw that it rests on, and so of all else that does.
    void run_observations() {
        std::map<size_t, std::vector<bool>> grounds;
        for (size_t at = 0; at < end_; ++at) {
            if (!effects_[at].observes) continue;
            Planner alone(model_, settings_, effects_);
            alone.run(at);
            alone.close();
            grounds[at] = std::move(alone.runs_);
        }
        const auto is_tied = [&](const auto& observation) {
            for (size_t at = 0; at < end_; ++at)
                if (runs_[at] && observation.second[at] && effects_[at].may_draw) return true;
            return false;
        };
        for (auto tied = grounds.begin(); (tied = std::ranges::find_if(grounds, is_tied)) != grounds.end();) {
            run(tied->first);
            close();
            grounds.erase(tied);
        }
    }

    // The variable's value matters at position `before`. What later statements do to it does not.
    void need(const Variable& variable, size_t before) {
        if (!needs_.emplace(&variable, before).second) return;
        const std::vector<size_t>& writers = effects_.writers(variable);
        for (auto at = std::ranges::lower_bound(writers, before); at != writers.begin();) {
            const bool has_run = runs_[*--at];
            run(*at);
            // A script's experiments reuse their names, and each needs only its own.
            if (model_.entry().is_file() && !shared_.contains(&variable) &&
                assigned(model_.statements()[*at]) == &variable && !effects_[*at].mentions.now.contains(&variable))
                break;
            if (has_run && !needs_.emplace(&variable, *at).second) break;
        }
        for (const Binding& binding : variable.bindings) {
            if (!binding.import) continue;
            const Meaning source = model_.imported(*binding.import, variable.scope->file);
            if (source.kind == Meaning::Kind::variable) open_.emplace_back(source.variable, before);
        }
    }

    void run(size_t at) {
        if (runs_[at]) return;
        const bool replaced = is_replaced(model_.statements()[at]);
        if (effects_[at].calls_entry && !replaced) return;
        runs_[at] = true;
        if (replaced) return;
        for (const Variable* variable : effects_[at].mentions.now) open_.emplace_back(variable, at + 1);
        for (const Variable* variable : effects_[at].mentions.later) open_.emplace_back(variable, end_);
    }

    const Model& model_;
    const Settings& settings_;
    const Effects& effects_;
    size_t end_;
    std::vector<bool> runs_;
    std::set<const Variable*> shared_ =
        model_.entry().is_file() ? shared_variables(model_) : std::set<const Variable*>();
    std::set<std::pair<const Variable*, size_t>> needs_;
    std::vector<std::pair<const Variable*, size_t>> open_;
};

bool is_mutable(const Literal& literal) {
    return literal.kind > Literal::Kind::tuple || std::ranges::any_of(literal.items, is_mutable);
}

}  // namespace

Plan plan_top_level(const Model& model, const Settings& settings, const std::set<const Variable*>& used,
                    const std::set<const Stmt*>& wanted) {
    std::vector<const Variable*> containers;
    for (const auto& [variable, constant] : settings.constants)
        if (is_mutable(constant.value)) containers.push_back(variable);
    if (containers.empty()) return Planner(model, settings, model.effects()).plan(used, wanted);
    return Planner(model, settings, Effects(model, containers)).plan(used, wanted);
}

const Expr* sole_target(const Stmt& stmt) {
    const bool assigns = (stmt.kind == StmtKind::assign && stmt.exprs.size() == 2) ||
                         (stmt.kind == StmtKind::annotated && stmt[2].present());
    return assigns && stmt[0].kind == ExprKind::name ? &stmt[0] : nullptr;
}

const Literal* replacement(const Settings& settings, const Variable& variable, const Stmt& stmt) {
    const auto found = settings.constants.find(&variable);
    if (found == settings.constants.end() || std::ranges::count(found->second.assignments, &stmt) == 0) return nullptr;
    return &found->second.value;
}

}  // namespace montmort::compile
