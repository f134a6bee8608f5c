#include "compile/script/flow.hpp"
#include "compile/script/inputs.hpp"
#include "compile/script/loops.hpp"
#include "compile/script/pieces.hpp"
#include "compile/script/walk.hpp"
#include "compile/top_level/mentions.hpp"
#include "compile/top_level/plan.hpp"

namespace montmort::compile {

void FlowReader::block(const std::vector<Stmt>& body) {
    for (const Stmt& stmt : body) statement(stmt, &stmt != &body.back() ? &stmt + 1 : nullptr);
}

bool FlowReader::is_message(const Stmt& stmt, const Stmt* next) const {
    const Expr* name = sole_target(stmt);
    if (name == nullptr || next == nullptr || next->kind != StmtKind::expression) return false;
    const Expr& call = (*next)[0];
    if (call.kind != ExprKind::call || call.children.size() != 2 || !is_builtin(*scope_, call[0], "print") ||
        !is_same_text(call[1], *name))
        return false;
    const std::vector<Print::Piece> pieces = pieces_of_text(*scope_, stmt.exprs.back());
    return std::ranges::count(pieces, &stmt.exprs.back(), &Print::Piece::value) == 0 &&
           scope_->find(name->text)->bindings.size() == 1 &&
           !is_read_outside(model_, *scope_->find(name->text), next->span);
}

void FlowReader::statement(const Stmt& stmt, const Stmt* next) {
    ++steps_;
    if (is_message(stmt, next)) {
        script_.messages.insert(&stmt);
        return print(stmt.exprs.back(), pieces_of_text(*scope_, stmt.exprs.back()));
    }
    const auto leave = [&](bool& has_left) {
        if (is_controlled() && !std::exchange(has_left, true)) ++news_;
    };
    switch (stmt.kind) {
    case StmtKind::expression:
        if (stmt.is_displayed && !(stmt[0].kind == ExprKind::call && is_builtin(*scope_, stmt[0][0], "print")))
            return print(stmt[0], pieces_of_text(*scope_, stmt[0]), true);
        value(stmt[0]);
        return;
    case StmtKind::assign:
    case StmtKind::annotated: {
        if (!stmt.exprs.back().present()) return;
        Flow assigned = value(stmt.exprs.back());
        if (const Expr* name = sole_target(stmt); name != nullptr && &stmt == top_statement_)
            if (Flow set = setting_of(name->text); set.size) assigned = std::move(set);
        const size_t targets = stmt.kind == StmtKind::assign ? stmt.exprs.size() - 1 : 1;
        for (size_t i = 0; i < targets; ++i) assign(stmt[i], assigned);
        return;
    }
    case StmtKind::augmented: {
        const Flow before = value(stmt[0]);
        const Flow operand = value(stmt[1]);
        put(before, "", items_of(operand), is_controlled());
        Flow after = before;
        after.is_drawn |= before.objects.empty() && is_drawn(operand);
        if (before.size && operand.size && stmt.op == syntax::Op::multiply) after.size = *before.size * *operand.size;
        script_.divides |= stmt.op == syntax::Op::divide;
        return assign(stmt[0], after);
    }
    case StmtKind::return_: {
        Flow returned = value(stmt[0]);
        // Not a condition of the caller's, which taints only what the caller assigns.
        returned.is_drawn |= conditions_ > frames_.back().conditions || frames_.back().has_left;
        frames_.back().returned.join(returned);
        if (conditions_ > frames_.back().conditions) leave(frames_.back().has_left);
        return;
    }
    case StmtKind::break_:
    case StmtKind::continue_:
        if (!loops_.empty()) leave(loops_.back().has_left);
        return;
    case StmtKind::import:
    case StmtKind::import_from:
        for (const auto& [variable, import] : imports_of(*scope_, stmt))
            bind(variable, named(model_.imported(import, scope_->file)));
        return;
    case StmtKind::if_:
        note_guard(stmt[0], stmt.body.back().kind == StmtKind::return_
                                ? Span{stmt.span.file, stmt.span.begin, UINT32_MAX}
                                : extent_of(stmt));
        return choose(
            value(stmt[0]), [&] { block(stmt.body); }, [&] { block(stmt.otherwise); });
    case StmtKind::while_:
    case StmtKind::for_: return loop(stmt);
    case StmtKind::def: return bind(scope_->find(stmt.text), function(scope_->file->scopes.of(stmt), &stmt, nullptr));
    case StmtKind::class_: return define_class(stmt);
    case StmtKind::global:
    case StmtKind::nonlocal: return;
    case StmtKind::del:
        for (const Expr& target : stmt.exprs)
            if (target.kind == ExprKind::subscript)
                put(value(target[0]), "", {.is_drawn = is_drawn(value(target[1]))}, is_controlled());
        return;
    default:
        for (const Expr& expr : stmt.exprs) value(expr);
        if (raises_exit(*scope_, stmt)) note_exit();
        block(stmt.body);
        merge(branch([&] { block(stmt.otherwise); }));
    }
}

void FlowReader::assign(const Expr& target, const Flow& value) {
    if (target.kind == ExprKind::name) {
        Flow assigned = value;
        assigned.is_drawn |= is_controlled();
        bind(scope_->find(target.text), std::move(assigned));
    } else if (target.kind == ExprKind::attribute) {
        const Flow owner = this->value(target[0]);
        Flow assigned = value;
        assigned.is_drawn |= owner.is_drawn;
        put(owner, target.text, std::move(assigned));
    } else if (target.kind == ExprKind::subscript) {
        const Flow owner = this->value(target[0]);
        Flow assigned = value;
        const bool is_key_drawn = is_drawn(this->value(target[1]));
        const bool is_keyed = std::ranges::any_of(owner.objects, [&](uint32_t id) { return objects_[id].is_keyed; });
        assigned.is_drawn |= is_key_drawn || owner.is_drawn;
        put(owner, key_of(target[1]), std::move(assigned), is_keyed && (is_key_drawn || is_controlled()));
    } else if (target.kind == ExprKind::starred) {
        assign(target[0], value);
    } else {
        for (size_t i = 0; i < target.children.size(); ++i)
            assign(target[i], item_of(value, has_star(target) ? "" : std::to_string(i)));
    }
}

void FlowReader::choose(const Flow& condition, const std::function<void()>& then,
                        const std::function<void()>& otherwise) {
    const int drawn = is_drawn(condition) ? 1 : 0;
    conditions_ += drawn;
    const Saved first = branch(then);
    merge(first, branch(otherwise));
    conditions_ -= drawn;
}

Flow FlowReader::count_of(const TrialLoop& loop) {
    if (loop.size != nullptr) return value(*loop.size);
    Flow count = value(*loop.counting.index);
    if (loop.counting.limit != nullptr) count.join(value(*loop.counting.limit));
    return count;
}

bool FlowReader::is_long(const Flow& count, TrialLoop& loop) const {
    loop.is_named = std::ranges::any_of(
        count.sources, [&](const Variable* source) { return std::ranges::count(named_counts_, source->name) > 0; });
    return !count.is_drawn && (loop.is_named || count.is_missing || count.size >= least_trials);
}

bool FlowReader::repeat(std::optional<TrialLoop> trials, const Flow& count, const Stmt* stmt,
                        const std::function<void()>& pass) {
    constexpr int most_passes = 5;
    constexpr double fewest_for_a_hint = 50;
    const bool is_counted = trials && (trials->range != nullptr || trials->counting.index != nullptr || trials->size);
    const bool may_be_trials = is_counted ? is_long(count, *trials) : trials && is_results(count);
    loops_.push_back({.birth = ++steps_, .statement = stmt, .may_be_trials = may_be_trials});
    const uint64_t draws = draws_;
    for (int passes = 1;; ++passes) {
        const uint64_t news = news_;
        merge(branch(pass));
        if (passes == most_passes || (passes > 1 && news_ == news) || steps_ > most_steps) break;
    }
    const Loop done = std::move(loops_.back());
    loops_.pop_back();
    if (is_counted && !may_be_trials && !count.is_drawn && count.size >= fewest_for_a_hint && draws_ != draws &&
        loops_.empty())
        script_.short_counts.insert(count.sources.begin(), count.sources.end());
    if (!may_be_trials || (is_counted && draws_ == draws)) return false;
    const void* node = stmt != nullptr ? static_cast<const void*>(stmt) : trials->expr;
    const size_t number = script_.loop_at(node).value_or(script_.loops.size());
    if (number == script_.loops.size()) script_.loops.push_back(*trials);
    script_.loops[number].is_named |= trials->is_named;
    if (is_counted) script_.counts.insert(count.sources.begin(), count.sources.end());
    for (Print& print : script_.prints)
        if (is_counted && done.prints.contains(print.expr)) print.trial_loops.insert(number);
    return true;
}

void FlowReader::loop(const Stmt& stmt) {
    const std::optional<TrialLoop> trials = as_trial_loop(model_, *scope_, stmt);
    const bool is_for = stmt.kind == StmtKind::for_;
    const Flow source = is_for ? value(stmt[1]) : trials ? count_of(*trials) : Flow();
    repeat(trials, source, &stmt, [&] {
        choose(
            is_for ? length_of(source) : value(stmt[0]),
            [&] {
                if (is_for) assign(stmt[0], items_of(source));
                block(stmt.body);
            },
            [] {});
    });
    merge(branch([&] { block(stmt.otherwise); }));
}

void FlowReader::define_class(const Stmt& stmt) {
    const uint32_t id = object(&stmt);
    const Scope& body = scope_->file->scopes.of(stmt);
    objects_[id].body = &body;
    objects_[id].definition = &stmt;
    for (size_t i = 1; i < stmt[0].children.size(); ++i) objects_[id].classes.merge(value(stmt[0][i]).objects);
    const Scope* outer = std::exchange(scope_, &body);
    block(stmt.body);
    scope_ = outer;
    for (const auto& [name, variable] : body.variables) objects_[id].parts[name].join(variables_[&variable]);
    bind(scope_->find(stmt.text), {.objects = {id}});
}

}  // namespace montmort::compile
