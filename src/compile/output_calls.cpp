#include "compile/output_calls.hpp"

#include "compile/sources.hpp"

namespace montmort::compile {
namespace {

class OutputFinder {
public:
    explicit OutputFinder(const Model& model) : model_(model) {}

    bool is_output(const Scope& scope, const Expr& expr) {
        if (expr.kind == ExprKind::subscript) return is_output(scope, expr[0]);
        if (expr.kind == ExprKind::call) return is_bare_bar(scope, expr) || is_output(scope, expr[0]);
        const Meaning known = model_.meaning(scope, expr);
        if (known.kind == Meaning::Kind::variable) return holds_output(*known.variable);
        if (known.kind != Meaning::Kind::undefined) return known.kind == Meaning::Kind::output;
        return expr.kind == ExprKind::attribute && is_output(scope, expr[0]);
    }

private:
    // `tqdm(total=n)`, which tracks nothing.
    bool is_bare_bar(const Scope& scope, const Expr& call) const {
        return model_.meaning(scope, call[0]).is("tqdm.tqdm") &&
               std::all_of(call.children.begin() + 1, call.children.end(), [](const Expr& argument) {
                   return argument.kind == ExprKind::keyword && argument.text != "iterable";
               });
    }

    // Any other binding spoils the whole answer, so one that is met again need not be looked at.
    bool holds_output(const Variable& variable) {
        if (!met_.insert(&variable).second) return true;
        return !variable.bindings.empty() && std::ranges::all_of(variable.bindings, [&](const Binding& binding) {
            if (binding.import)
                return model_.imported(*binding.import, variable.scope->file).kind == Meaning::Kind::output;
            const Source source = source_of(binding);
            if (source.expr == nullptr) return false;
            const bool is_loop = binding.statement->kind == StmtKind::for_ && !source.is_whole;
            return is_output(*binding.scope, is_loop ? column(*source.target, *source.expr, binding) : *source.expr);
        });
    }

    // The argument of `zip` or `enumerate` from which a loop's variable gets its items, or else the whole iterable.
    const Expr& column(const Expr& target, const Expr& iterable, const Binding& binding) const {
        if (iterable.kind != ExprKind::call || !is_sequence_display(target) || has_star(target) ||
            iterable.children.size() < 2 || !std::ranges::all_of(iterable.children, is_plain_argument))
            return iterable;
        const Meaning callee = model_.meaning(*binding.scope, iterable[0]);
        if (callee.is("builtins.enumerate") && target.children.size() == 2 && binds(target[1], binding))
            return column(target[1], iterable[1], binding);
        if (callee.is("builtins.zip") && target.children.size() + 1 == iterable.children.size())
            for (size_t i = 0; i < target.children.size(); ++i)
                if (binds(target[i], binding)) return column(target[i], iterable[i + 1], binding);
        return iterable;
    }

    const Model& model_;
    std::set<const Variable*> met_;
};

}  // namespace

bool is_output(const Model& model, const Scope& scope, const Expr& expr) {
    return OutputFinder(model).is_output(scope, expr);
}

bool is_output_call(const Model& model, const Scope& scope, const Expr& call) {
    return call.kind == ExprKind::call && is_output(model, scope, call);
}

bool takes_rows(const Model& model, const Scope& scope, const Expr& call) {
    const std::string name = model.meaning(scope, call[0]).name;
    return (name == "tabulate.tabulate" || name.ends_with(".writelines")) && call.children.size() > 1 &&
           is_plain_argument(call[1]);
}

bool is_progress_bar(const Model& model, const Scope& scope, const Expr& expr) {
    if (expr.kind != ExprKind::call) return false;
    const Meaning callee = model.meaning(scope, expr[0]);
    return callee.is("tqdm.tqdm") || callee.is("tqdm.trange");
}

const Expr* tracked_iterable(const Model& model, const Scope& scope, const Expr& expr) {
    if (expr.kind != ExprKind::call || expr.children.size() < 2 || !model.meaning(scope, expr[0]).is("tqdm.tqdm"))
        return nullptr;
    if (is_plain_argument(expr[1])) return &expr[1];
    return expr[1].kind == ExprKind::keyword && expr[1].text == "iterable" ? &expr[1][0] : nullptr;
}

bool is_output_iterable(const Model& model, const Scope& scope, const Expr& iterable) {
    if (is_output(model, scope, iterable)) return true;
    if (iterable.kind != ExprKind::call) return false;
    const Meaning callee = model.meaning(scope, iterable[0]);
    return (callee.is("builtins.zip") || callee.is("builtins.enumerate")) &&
           std::any_of(iterable.children.begin() + 1, iterable.children.end(),
                       [&](const Expr& argument) { return is_output_iterable(model, scope, argument); });
}

}  // namespace montmort::compile
