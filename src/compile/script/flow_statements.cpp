#include "compile/python_names.hpp"
#include "compile/script/flow.hpp"
#include "compile/script/inputs.hpp"
#include "compile/script/loops.hpp"
#include "compile/script/pieces.hpp"
#include "compile/script/walk.hpp"
#include "compile/top_level/mentions.hpp"
#include "compile/top_level/plan.hpp"

namespace montmort::compile {
namespace {

bool contains_text(const Expr& whole, const Expr& part) {
    return is_same_text(whole, part) ||
           std::ranges::any_of(whole.children, [&](const Expr& child) { return contains_text(child, part); });
}

// It sees what the loop does to the containers that it goes through.
bool is_view(const Expr& expr) {
    return expr.kind == ExprKind::call && is_among(called_word(expr), "enumerate items reversed values zip") &&
           std::ranges::all_of(expr.children, [](const Expr& part) { return is_simple(part) || is_view(part); });
}

}  // namespace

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
        if (is_controlled_here() && !std::exchange(has_left, true)) ++news_;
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
        for (size_t i = 0; i < targets; ++i) assign(stmt[i], assigned, contains_text(stmt.exprs.back(), stmt[i]));
        return;
    }
    case StmtKind::augmented: return augment(stmt);
    case StmtKind::return_: {
        Flow returned = value(stmt[0]);
        // Not a condition of the caller's, which taints only what the caller assigns.
        returned.is_drawn |= is_controlled_here();
        frames_.back().returned.join(returned);
        return leave(frames_.back().has_left);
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
        choose(
            value(stmt[0]), [&] { block(stmt.body); }, [&] { block(stmt.otherwise); });
        return;
    case StmtKind::while_:
    case StmtKind::for_: return loop(stmt);
    case StmtKind::def: return define_function(stmt);
    case StmtKind::class_: return define_class(stmt);
    case StmtKind::global:
    case StmtKind::nonlocal: return;
    case StmtKind::del:
        for (const Expr& target : stmt.exprs) remove(target);
        return;
    default:
        for (const Expr& expr : stmt.exprs) value(expr);
        if (raises_exit(*scope_, stmt)) note_exit();
        block(stmt.body);
        merge(branch([&] { block(stmt.otherwise); }));
    }
}

void FlowReader::assign(const Expr& target, const Flow& value, bool rereads) {
    if (target.kind == ExprKind::name) {
        const Variable* variable = scope_->find(target.text);
        if (variable == nullptr) return;
        // The conditions around a call taint only what outlasts it.
        const bool is_own = frames_.size() > 1 && slot_of(variable).context == frames_.back().context;
        Flow assigned = value;
        assigned.is_drawn |= is_own ? is_controlled_here() : is_controlled();
        bind(variable, std::move(assigned));
    } else if (target.kind == ExprKind::attribute) {
        set_attribute(this->value(target[0]), target.text, value, target);
    } else if (target.kind == ExprKind::subscript) {
        const Flow owner = this->value(target[0]);
        const Flow key = this->value(target[1]);
        Arguments arguments = Arguments::of(key);
        arguments.add(value);
        special(owner, "setitem", arguments, target);
        const bool is_slice = target[1].kind == ExprKind::slice;
        Flow assigned = is_slice ? items_of(value) : value;
        assigned.is_drawn |= is_drawn(key);
        put(owner, key_of(target[1]), std::move(assigned));
        if (is_slice) mix_places(owner);
        const bool may_lengthen = is_slice || std::ranges::any_of(owner.objects, [&](uint32_t id) {
                                      return objects_[id].is_open || (objects_[id].is_mapping() && !rereads);
                                  });
        if (may_lengthen &&
            (is_drawn(key) || owner.is_drawn || is_controlled() || (is_slice && length_of(value).is_drawn)))
            draw_length(owner);
    } else if (target.kind == ExprKind::starred) {
        Flow rest = holding(&target, value);
        rest.is_drawn = value.is_drawn;
        assign(target[0], rest);
    } else {
        const Flow whole = iterable(value, target);
        const bool has_places = !has_star(target) && !is_any(whole, &Object::is_mapping);
        for (size_t i = 0; i < target.children.size(); ++i)
            assign(target[i], item_of(whole, has_places ? std::to_string(i) : ""));
    }
}

void FlowReader::augment(const Stmt& stmt) {
    using syntax::Op;
    const Flow before = value(stmt[0]);
    const Flow operand = value(stmt[1]);
    Flow after = before;
    after.join(special_operator(stmt.op, before, operand, stmt[0]));
    after.join(special(before, "i" + std::string(special_word(stmt.op)), Arguments::of(operand), stmt[0]));
    put(before, "", items_of(operand));
    if (stmt.op == Op::multiply) mix_places(before);
    // Only a sequence grows by the length of what is added, whatever that holds.
    const bool is_joined = stmt.op == Op::add && !is_any(before, &Object::is_mapping);
    if (is_controlled() || before.is_drawn || (is_joined ? length_of(operand).is_drawn : is_drawn(operand)))
        draw_length(before);
    after.is_drawn |= before.objects.empty() && is_drawn(operand);
    if (before.size && operand.size && stmt.op == Op::multiply) after.size = *before.size * *operand.size;
    script_.divides |= stmt.op == Op::divide;
    assign(stmt[0], after, true);
}

void FlowReader::remove(const Expr& target) {
    if (target.kind != ExprKind::subscript) return;
    const Flow owner = value(target[0]);
    const Flow key = value(target[1]);
    special(owner, "delitem", Arguments::of(key), target);
    put(owner, "", {.is_drawn = is_drawn(key)});
    mix_places(owner);
    if (is_controlled() || owner.is_drawn || (target[1].kind == ExprKind::slice && is_drawn(key))) draw_length(owner);
}

bool FlowReader::choose(const Flow& condition, const std::function<void()>& then,
                        const std::function<void()>& otherwise) {
    static const Expr site;
    const int drawn = is_drawn(condition) || special(condition, "bool", {}, site).is_drawn ? 1 : 0;
    conditions_ += drawn;
    const Saved first = branch(then);
    merge(first, branch(otherwise));
    conditions_ -= drawn;
    return drawn > 0;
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

FlowReader::Loop FlowReader::repeat(std::optional<TrialLoop> trials, const Flow& count, const Stmt* stmt,
                                    const std::function<void()>& pass) {
    constexpr int most_passes = 12;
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
    Loop done = std::move(loops_.back());
    loops_.pop_back();
    if (is_counted && !may_be_trials && !count.is_drawn && count.size >= fewest_for_a_hint && draws_ != draws &&
        loops_.empty())
        script_.short_counts.insert(count.sources.begin(), count.sources.end());
    done.may_be_trials = may_be_trials && (!is_counted || draws_ != draws);
    if (!done.may_be_trials) return done;
    const void* node = stmt != nullptr ? static_cast<const void*>(stmt) : trials->expr;
    const size_t number = script_.loop_at(node).value_or(script_.loops.size());
    if (number == script_.loops.size()) script_.loops.push_back(*trials);
    script_.loops[number].is_named |= trials->is_named;
    if (is_counted) script_.counts.insert(count.sources.begin(), count.sources.end());
    for (Print& print : script_.prints)
        if (is_counted && done.prints.contains(print.expr)) print.trial_loops.insert(number);
    return done;
}

void FlowReader::loop(const Stmt& stmt) {
    const std::optional<TrialLoop> trials = as_trial_loop(model_, *scope_, stmt);
    const bool is_for = stmt.kind == StmtKind::for_;
    const Flow source = is_for ? iterable(value(stmt[1]), stmt[1]) : trials ? count_of(*trials) : Flow();
    const Loop done = repeat(trials, source, &stmt, [&] {
        under(is_for ? length_of(source) : value(stmt[0]), [&] {
            if (is_for) assign(stmt[0], items_of(is_view(stmt[1]) ? iterable(value(stmt[1]), stmt[1]) : source));
            block(stmt.body);
        });
    });
    if (is_for && done.has_left) advance_by_chance(source);
    under({.is_drawn = done.has_left}, [&] { block(stmt.otherwise); });
}

// Only the model's own decorators are followed, and not on methods.
void FlowReader::define_function(const Stmt& stmt) {
    const Variable* variable = scope_->find(stmt.text);
    Flow defined = function(scope_->file->scopes.of(stmt), &stmt, nullptr);
    for (size_t i = stmt.exprs.size() - 1; i >= 2; --i) {
        const Expr& decorator = stmt[i];
        const Expr& name = decorator.kind == ExprKind::call ? decorator[0] : decorator;
        if (name.kind == ExprKind::attribute && name.text == "setter") defined.join(value(name[0]));
        if (scope_->kind == Scope::Kind::class_body || model_.meaning(*scope_, name).kind != Meaning::Kind::variable)
            continue;
        Flow decorated = call_objects(value(decorator), Arguments::of(defined), decorator);
        if (!decorated.objects.empty()) defined = std::move(decorated);
    }
    bind(variable, std::move(defined));
}

}  // namespace montmort::compile
