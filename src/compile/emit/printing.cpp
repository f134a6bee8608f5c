// `print` shows nothing, so its arguments are compiled for their effects alone: what is only printed stays dead.
#include <algorithm>

#include "compile/emit/function.hpp"
#include "compile/emit/methods.hpp"
#include "compile/python_names.hpp"
#include "compile/script/walk.hpp"

namespace montmort::compile {
namespace {

bool searches(const Expr& comparand) { return comparand.op == syntax::Op::in || comparand.op == syntax::Op::not_in; }

}  // namespace

// Where a method that draws or changes something may hide behind any operator, all that is printed is worked out.
void FunctionCompiler::print(const Expr& call) {
    const Methods* methods = linker_.purity.methods();
    const bool is_in_full = methods != nullptr && methods->are_busy;
    const Temporaries temporaries(code_);
    std::optional<Operand> shown;  // a later argument may yet change it
    std::vector<Register> lists;
    for (const bool keywords : {false, true})
        for (const Expr& argument : Exprs(call.children).subspan(1)) {
            const bool is_keyword = argument.kind == ExprKind::keyword || argument.kind == ExprKind::double_starred;
            if (is_keyword != keywords) continue;
            if (&argument == linker_.watched_piece()) {
                shown = uncaptured(argument);
                if (is_in_full) lists.push_back(list_of({}, {*shown}, call.span, anywhere));
            } else if (!is_in_full) {
                effects(argument);
            } else if (!is_keyword) {
                lists.push_back(list_of({&argument}, {}, call.span, anywhere));
            } else if (argument.kind == ExprKind::keyword && meaning(argument[0]).kind != Meaning::Kind::refused) {
                value(argument[0]);
            }
        }
    if (is_in_full && methods->has_busy_text)
        for (const Register list : lists) call_builtin("_print", {list}, call.span, anywhere);
    if (shown) capture(*linker_.watched_piece(), *shown);
    if (linker_.watched != nullptr && linker_.watched->expr == &call && meaning(call[0]).is("builtins.print"))
        count_visit(call.span);
}

FunctionCompiler::Printed FunctionCompiler::kind_of_call(const Expr& call) const {
    const Expr& callee = call[0];
    const bool has_one = call.children.size() == 2 && call[1].kind != ExprKind::starred &&
                         call[1].kind != ExprKind::double_starred && call[1].kind != ExprKind::keyword;
    const Printed draining = has_one ? Printed::drains : Printed::other;
    if (callee.kind == ExprKind::attribute && callee[0].kind == ExprKind::string)
        return callee.text == "format" ? Printed::pure : callee.text == "join" ? draining : Printed::other;
    const Meaning known = meaning(callee);
    if (!known.in_library()) return Printed::other;
    const std::string word = known.name.substr(known.name.find('.') + 1);
    if (known.name.starts_with("math.")) return is_among(word, "prod fsum dist") ? draining : Printed::pure;
    if (!known.name.starts_with("builtins.")) return Printed::other;
    if (is_among(word, "round abs len str repr int float bool format range")) return Printed::pure;
    return is_among(word, "sum min max sorted list tuple set") ? draining : Printed::other;
}

// Whether going through it does nothing beyond what its text says. A variable might hold an iterator.
bool FunctionCompiler::is_collection(const Expr& expr) const {
    if (expr.kind == ExprKind::call)
        return kind_of_call(expr) != Printed::other && !meaning(expr[0]).is("builtins.min") &&
               !meaning(expr[0]).is("builtins.max");
    if (expr.kind == ExprKind::subscript) return expr[1].kind == ExprKind::slice;
    return is_comprehension(expr) || (expr.kind >= ExprKind::string && expr.kind <= ExprKind::dict) ||
           expr.kind == ExprKind::binary;
}

// The names in a question may be fields of the result, which only the play knows.
bool FunctionCompiler::is_in_model() const { return scope_->file != nullptr && scopes_ == &scope_->file->scopes; }

bool FunctionCompiler::may_insert(const Expr& expr) {
    if (is_in_model()) return linker_.purity.may_insert(*scope_, expr);
    return expr.kind == ExprKind::subscript ? expr[1].kind != ExprKind::slice : formats_by_key(expr);
}

bool FunctionCompiler::is_inert(const Expr& expr) {
    if (may_run_a_method(expr) || may_insert(expr)) return false;
    if (const Expr* piece = linker_.watched_piece(); piece != nullptr && holds(expr.span, piece->span)) return false;
    if (is_in_model() && linker_.purity.is_pure(*scope_, expr)) return true;
    const auto inert = [&](const Expr& child) { return is_inert(child); };
    if (is_comprehension(expr)) return is_collection(expr[1][1]) && is_inert(expr[1][1]) && is_inert_inside(expr);
    switch (expr.kind) {
    case ExprKind::named:
    case ExprKind::yield:
    case ExprKind::yield_from: return false;
    case ExprKind::lambda: return is_inert(expr[0]);
    case ExprKind::call: {
        const Printed kind = kind_of_call(expr);
        if (kind == Printed::other || (kind == Printed::drains && !is_collection(expr[1]))) return false;
        break;
    }
    case ExprKind::starred:
    case ExprKind::comparand:
        if ((expr.kind == ExprKind::starred || searches(expr)) && !is_collection(expr[0])) return false;
        break;
    default: break;
    }
    return std::ranges::all_of(expr.children, inert);
}

// Apart from its first iterable.
bool FunctionCompiler::is_inert_inside(const Expr& comprehension) {
    const Scope* outer = std::exchange(scope_, &scopes_->of(comprehension));
    bool inert = is_inert(comprehension[0]);
    for (size_t i = 1; i < comprehension.children.size() && inert; ++i) {
        const Expr& clause = comprehension[i];
        inert = i == 1 || is_collection(clause[1]);
        for (size_t j = 0; j < clause.children.size() && inert; ++j) inert = (i == 1 && j == 1) || is_inert(clause[j]);
    }
    scope_ = outer;
    return inert;
}

// The effects of evaluating it and going through it.
void FunctionCompiler::drain_effects(const Expr& iterable) {
    if (is_in_model() && linker_.purity.is_pure_to_drain(*scope_, iterable))
        return code_.without_code([&] { value(iterable); });
    const bool is_generator = iterable.kind == ExprKind::generator;
    if (is_generator && is_inert_inside(iterable)) {
        code_.without_code([&] { value(iterable); });
        return drain_effects(iterable[1][1]);
    }
    if (!is_generator && is_collection(iterable)) return effects(iterable);
    const Temporaries temporaries(code_);
    Operand items = value(iterable);
    if (linker_.program.cuts != nullptr) items = call_trials("_to_drain", {items}, iterable.span, anywhere);
    emit({.op = Op::drain, .b = items, .c = -1}, iterable.span, anywhere);
}

void FunctionCompiler::effects(const Expr& expr) {
    if (!expr.present()) return;
    const Temporaries temporaries(code_);
    if (&expr == linker_.watched_piece()) return void(value(expr));
    const auto of_children = [&](size_t first) {
        for (const Expr& child : Exprs(expr.children).subspan(first)) effects(child);
    };
    switch (expr.kind) {
    case ExprKind::starred: return &expr[0] == linker_.watched_piece() ? effects(expr[0]) : drain_effects(expr[0]);
    case ExprKind::keyword:
    case ExprKind::double_starred:
    case ExprKind::pair:
    case ExprKind::slice:
    case ExprKind::comparand: return of_children(0);
    default: break;
    }
    if (is_inert(expr)) return code_.without_code([&] { value(expr); });
    if (may_run_a_method(expr) || (formats_by_key(expr) && may_insert(expr))) return void(value(expr));
    switch (expr.kind) {
    case ExprKind::fstring:
    case ExprKind::field:
    case ExprKind::tuple:
    case ExprKind::list:
    case ExprKind::set:
    case ExprKind::dict:
    case ExprKind::unary:
    case ExprKind::binary:
    case ExprKind::attribute: return of_children(0);
    case ExprKind::compare:
        if (expr.children.size() == 2 && !searches(expr[1])) return of_children(0);
        break;
    case ExprKind::conditional:
        return choose(
            expr[0], [&] { effects(expr[1]); }, [&] { effects(expr[2]); });
    case ExprKind::subscript: {
        if (!may_insert(expr)) return of_children(0);
        const std::vector<Operand> parts = subscript_parts(expr, expr.span);
        emit({.op = Op::get_item, .flag = true, .b = parts[0], .c = parts[1]}, expr.span, anywhere);
        return;
    }
    case ExprKind::call:
        if (kind_of_call(expr) == Printed::pure) return print(expr);
        if (kind_of_call(expr) == Printed::drains) return drain_effects(expr[1]);
        break;
    case ExprKind::list_comprehension:
    case ExprKind::set_comprehension:
    case ExprKind::dict_comprehension:
        check_clauses(expr);
        if (trial_loop(&expr) != nullptr && !is_inert_inside(expr)) break;
        if (!is_inert_inside(expr)) return run_clauses(expr, iterate(expr[1][1]), [&] { effects(expr[0]); });
        code_.without_code([&] { value(expr); });
        return drain_effects(expr[1][1]);
    default: break;
    }
    value(expr);
}

}  // namespace montmort::compile
