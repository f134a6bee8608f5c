#include "compile/script/loops.hpp"

#include <functional>

#include "compile/python_names.hpp"
#include "compile/script/walk.hpp"

namespace montmort::compile {
namespace {

// The call of `range` in an iterable, under any progress bar.
const Expr* range_in(const Model& model, const Scope& scope, const Expr& iterable) {
    if (iterable.kind != ExprKind::call || iterable.children.size() < 2 || !is_plain_argument(iterable[1]))
        return nullptr;
    const std::string name = model.meaning(scope, iterable[0]).name;
    const std::string word = name.substr(name.rfind('.') + 1);
    const std::span<const Expr> arguments = std::span(iterable.children).subspan(1);
    if (name.starts_with("tqdm")) {
        if (!std::ranges::all_of(arguments.subspan(1), is_simple)) return nullptr;
        return is_among(word, "trange tnrange") ? &iterable : range_in(model, scope, iterable[1]);
    }
    if (name == "python2.iter" || (name == "builtins.list" && arguments.size() == 1))
        return range_in(model, scope, iterable[1]);
    const bool counts = name == "builtins.range" || (name == "numpy.arange" && arguments.size() == 1);
    return counts && arguments.size() <= 3 && std::ranges::all_of(arguments, is_plain_argument) ? &iterable : nullptr;
}

// 1 for `index += 1`, -1 for `index = index - 1`, and 0 for anything else.
int step_of(const Stmt& stmt, const Expr& index) {
    for (const syntax::Op op : {syntax::Op::add, syntax::Op::subtract})
        if (const Expr* amount = added_by(stmt, index, op);
            amount != nullptr && amount->kind == ExprKind::integer && amount->text == "1")
            return op == syntax::Op::add ? 1 : -1;
    return 0;
}

// How many of its bindings a pass could run.
int64_t rebindings(const Variable& variable, const Stmt& loop, const Scope& scope) {
    return std::ranges::count_if(variable.bindings, [&](const Binding& binding) {
        return holds(extent_of(loop), binding.span) ||
               (&binding.scope->frame() != &scope.frame() && binding.scope != variable.scope);
    });
}

std::optional<TrialLoop::Counting> counting_of(const Scope& scope, const Stmt& loop) {
    const Expr& test = loop[0];
    const bool compares = test.kind == ExprKind::compare && test.children.size() == 2;
    TrialLoop::Counting counting{.index = compares ? &test[0] : &test, .limit = compares ? &test[1][0] : nullptr};
    const Variable* index = counting.index->kind == ExprKind::name ? scope.find(counting.index->text) : nullptr;
    if (index == nullptr || rebindings(*index, loop, scope) != 1) return std::nullopt;
    const auto step = std::ranges::find_if(loop.body, [&](const Stmt& s) { return step_of(s, *counting.index) != 0; });
    if (step == loop.body.end() || has_statement({loop.body.begin(), step}, StmtKind::continue_)) return std::nullopt;
    counting.step = step_of(*step, *counting.index);
    const syntax::Op op = compares ? test[1].op : syntax::Op::not_equal;
    counting.includes_limit = op == (counting.step > 0 ? syntax::Op::less_equal : syntax::Op::greater_equal);
    if (!counting.includes_limit && op != syntax::Op::not_equal &&
        op != (counting.step > 0 ? syntax::Op::less : syntax::Op::greater))
        return std::nullopt;
    bool is_fixed = true;
    if (counting.limit != nullptr)
        walk(*counting.limit, nullptr, scope, [&](const Expr& expr, const Expr*, const Scope&) {
            const Variable* variable = expr.kind == ExprKind::name ? scope.find(expr.text) : nullptr;
            is_fixed &= variable != nullptr ? rebindings(*variable, loop, scope) == 0
                                            : expr.kind == ExprKind::integer || expr.kind == ExprKind::decimal ||
                                                  expr.kind == ExprKind::binary;
        });
    return is_fixed ? std::optional(counting) : std::nullopt;
}

// The argument that says how many independent draws a call makes.
std::optional<size_t> size_argument(const Meaning& known, const std::string& word, const Expr& call) {
    static const std::map<std::string, size_t> positions{
        {"randint", 3}, {"integers", 3},  {"binomial", 3}, {"uniform", 3},       {"normal", 3}, {"choice", 2},
        {"poisson", 2}, {"geometric", 2}, {"rand", 1},     {"random_sample", 1}, {"random", 1}, {"exponential", 2}};
    const bool is_numpy = known.name.starts_with("numpy.random.") || known.kind == Meaning::Kind::undefined;
    const auto position = positions.find(word);
    if (word != "choices" && (!is_numpy || position == positions.end())) return std::nullopt;
    std::optional<size_t> found;
    for (size_t i = 1; i < call.children.size(); ++i) {
        const bool is_keyword = call[i].kind == ExprKind::keyword;
        if (is_keyword && call[i].text == "replace" && call[i][0].kind != ExprKind::true_) return std::nullopt;
        if (!is_keyword && word == "choice" && i == 3 && call[i].kind != ExprKind::true_) return std::nullopt;
        if (is_keyword ? call[i].text == (word == "choices" ? "k" : "size")
                       : word != "choices" && i == position->second)
            found = i;
    }
    return word == "rand" && call.children.size() != 2 ? std::nullopt : found;
}

std::optional<TrialLoop> many_draws(const Model& model, const Scope& scope, const Expr& call) {
    const Meaning known = model.meaning(scope, call[0]);
    const std::string word = known.in_library() ? known.name.substr(known.name.rfind('.') + 1) : called_word(call);
    const std::optional<size_t> position = size_argument(known, word, call);
    if (!position || has_star(call)) return std::nullopt;
    // The other arguments are evaluated once, so they must be the same in every pass.
    bool is_fixed = true;
    for (const Expr& part : call.children)
        walk(part, nullptr, scope, [&](const Expr& expr, const Expr*, const Scope&) {
            const bool builds = expr.kind == ExprKind::call &&
                                is_among(model.meaning(scope, expr[0]).name,
                                         "builtins.range builtins.len builtins.int numpy.arange numpy.array");
            is_fixed &= builds || is_simple({.kind = expr.kind});
        });
    if (!is_fixed) return std::nullopt;
    const bool is_keyword = call[*position].kind == ExprKind::keyword;
    const Expr& size = is_keyword ? call[*position][0] : call[*position];
    TrialLoop loop{.span = call.span, .scope = &scope, .expr = &call, .draw = word, .size = &size, .single = call};
    Expr& own_size = is_keyword ? loop.single.children[*position].children[0] : loop.single.children[*position];
    own_size = {.kind = ExprKind::integer, .span = size.span, .text = "1"};
    if (is_sequence_display(size)) {
        if (size.children.empty() || size.children.size() > 2 || has_star(size)) return std::nullopt;
        loop.size = &size[0];
        loop.gives_rows = size.children.size() == 2;
        if (loop.gives_rows) own_size = size[1];
    }
    return loop;
}

// Whether it may make something that reads its variables later, when they hold the last pass's values.
bool leaves_closures(const Scope& scope, const Expr& comprehension) {
    const Scope& own = scope.file->scopes.of(comprehension);
    bool leaves = false;
    walk(comprehension, nullptr, scope, [&](const Expr& expr, const Expr* parent, const Scope&) {
        if (parent == nullptr || (expr.kind != ExprKind::lambda && expr.kind != ExprKind::generator)) return;
        const bool is_used_up =
            parent->kind == ExprKind::for_clause || parent->kind == ExprKind::starred ||
            (expr.kind == ExprKind::generator ? parent->kind == ExprKind::call : parent->text == "key");
        leaves |= !is_used_up && std::ranges::count(scope.file->scopes.of(expr).captures, &own, &Variable::scope) > 0;
    });
    return leaves;
}

}  // namespace

bool may_stop_early(const Stmt& loop) {
    return has_statement(loop.body, StmtKind::break_) || has_statement(loop.body, StmtKind::return_);
}

std::optional<TrialLoop> as_trial_loop(const Model& model, const Scope& scope, const Stmt& loop) {
    if (may_stop_early(loop) || scope.frame().yields || loop.is_async) return std::nullopt;
    TrialLoop trials{.span = loop.span, .scope = &scope, .statement = &loop};
    if (loop.kind == StmtKind::for_) {
        trials.range = range_in(model, scope, loop[1]);
        return trials;
    }
    const std::optional<TrialLoop::Counting> counting = counting_of(scope, loop);
    if (!counting) return std::nullopt;
    trials.counting = *counting;
    return trials;
}

std::optional<TrialLoop> as_trial_loop(const Model& model, const Scope& scope, const Expr& expr) {
    if (expr.kind == ExprKind::call) return many_draws(model, scope, expr);
    if (expr.kind != ExprKind::list_comprehension && expr.kind != ExprKind::generator) return std::nullopt;
    if (leaves_closures(scope, expr)) return std::nullopt;
    return TrialLoop{.span = expr.span, .scope = &scope, .expr = &expr, .range = range_in(model, scope, expr[1][1])};
}

void find_thresholds(const TrialLoop& loop, std::map<const Expr*, const Expr*>& thresholds) {
    const auto is_fixed = [&](const Expr& expr) {
        const Variable* variable = expr.kind == ExprKind::name ? loop.scope->find(expr.text) : nullptr;
        return expr.kind == ExprKind::integer ||
               (variable != nullptr && !loop.own.contains(variable) && std::ranges::count(loop.roots, variable) > 0);
    };
    const std::function<void(const Expr&)> note = [&](const Expr& expr) {
        if (expr.kind == ExprKind::lambda || (is_comprehension(expr) && &expr != loop.expr)) return;
        if (expr.kind == ExprKind::compare && expr.children.size() == 2 && expr[1].op <= syntax::Op::greater_equal &&
            is_fixed(expr[1][0]) && !is_fixed(expr[0]))
            thresholds[&expr[0]] = &expr[1][0];
        std::ranges::for_each(expr.children, note);
    };
    const std::function<void(const Stmt&)> visit = [&](const Stmt& stmt) {
        if (!stmt.body.empty() && stmt.kind != StmtKind::if_) return;
        syntax::for_each_child(stmt, note, visit);
    };
    if (loop.statement != nullptr) std::ranges::for_each(loop.statement->body, visit);
    if (loop.expr != nullptr && loop.expr->children.size() == 2) note(*loop.expr);
}

void find_roots(const Model& model, const std::set<const Variable*>& shared, TrialLoop& loop) {
    const Stmt* stmt = loop.statement;
    const Span extent =
        stmt != nullptr ? Span{loop.span.file, loop.span.begin, extent_of(stmt->body.back()).end} : loop.span;
    const Expr* index = stmt == nullptr ? nullptr : stmt->kind == StmtKind::for_ ? &(*stmt)[0] : loop.counting.index;
    std::set<const Variable*> roots = shared;
    const auto note = [&](const Expr& expr, const Expr* parent, const Scope& scope) {
        const Meaning known = model.meaning(scope, expr);
        if (known.kind != Meaning::Kind::variable) return;
        for (const Scope* around = loop.scope; around != nullptr; around = around->parent)
            if (known.variable->scope == around || known.variable->is_global()) roots.insert(known.variable);
        if (index != nullptr && parent != nullptr && parent->kind == ExprKind::subscript && &expr == &(*parent)[0] &&
            is_same_text((*parent)[1], *index) && (loop.range != nullptr || loop.counting.index != nullptr))
            loop.indexed.insert(known.variable);
    };
    if (stmt != nullptr) {
        walk(*index, nullptr, *loop.scope, note);
        for (const Stmt& child : stmt->body)
            walk(child, *loop.scope, [&](const Stmt& inner, const Scope& scope) {
                for (const Expr& expr : inner.exprs) walk(expr, nullptr, scope, note);
                if (inner.kind == StmtKind::def || inner.kind == StmtKind::class_)
                    note({.kind = ExprKind::name, .text = inner.text}, nullptr, scope);
            });
    } else {
        const Expr* first = loop.size != nullptr ? loop.size : &(*loop.expr)[1][1];
        walk(*loop.expr, nullptr, *loop.scope, [&](const Expr& expr, const Expr* parent, const Scope& scope) {
            if (!holds(first->span, expr.span)) note(expr, parent, scope);
        });
    }
    loop.roots.assign(roots.begin(), roots.end());
    std::ranges::sort(loop.roots, {}, [](const Variable* root) {
        return std::tuple(root->scope->file->name, root->name, root->is_global());
    });
    for (const Variable* root : loop.roots)
        if (!root->bindings.empty() &&
            std::ranges::all_of(root->bindings, [&](const Binding& binding) { return holds(extent, binding.span); }))
            loop.own.insert(root);
    if (index != nullptr)
        for_each_target(*index, [&](const Expr& name) { loop.own.insert(loop.scope->find(name.text)); });
    std::erase_if(loop.indexed, [&](const Variable* variable) { return loop.own.contains(variable); });
}

}  // namespace montmort::compile
