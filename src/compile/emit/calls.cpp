// Calls, and the exceptions that a model raises.
#include <fmt/core.h>

#include <algorithm>

#include "compile/emit/function.hpp"
#include "compile/emit/methods.hpp"
#include "compile/python_names.hpp"
#include "compile/script/walk.hpp"

namespace montmort::compile {
namespace {

void refuse_repeated_keyword(const Expr& call) {
    std::set<std::string_view> seen;
    for (const Expr& argument : call.children)
        if (argument.kind == ExprKind::keyword && !seen.insert(argument.text).second)
            refuse_syntax(argument.span, fmt::format("the keyword argument `{}` is repeated", argument.text));
}

// A built-in one, or a class that is made from one.
bool names_an_exception(const Scope& scope, const Expr& type, int depth = 0) {
    constexpr int deepest = 20;
    if (type.kind != ExprKind::name) return false;
    const Variable* variable = scope.find(type.text);
    if (variable == nullptr) return is_exception(type.text);
    const Stmt* definition = variable->bindings.size() == 1 ? variable->bindings[0].statement : nullptr;
    return definition != nullptr && definition->kind == StmtKind::class_ && (*definition)[0].children.size() == 2 &&
           depth < deepest && names_an_exception(*variable->bindings[0].scope, (*definition)[0][1], depth + 1);
}

}  // namespace

Operand FunctionCompiler::call(const Expr& expr, Register hint) {
    refuse_repeated_keyword(expr);
    const Expr& callee = expr[0];
    const Meaning known = meaning(callee);
    if (known.is("builtins.print")) {
        print(expr);
        return pool_.none();
    }
    if (const std::optional<Operand> shown = output_call(expr, hint)) return *shown;
    if (const std::optional<Operand> typed = numpy_call(known, expr, hint)) return *typed;
    const Register result = pick(hint);
    const Temporaries temporaries(code_);
    const bool picks = known.is("random.choice") || known.is("montmort.maximize") || known.is("montmort.minimize");
    if (picks && expr.children.size() == 2 && expr[1].kind == ExprKind::list) {
        const Operand choice = linker_.library(known);
        return call_operand(choice, {read_only(expr[1])}, expr.span, result);
    }
    // The arguments may assign the attribute, which must be read before they do.
    const Methods* methods = is_in_model() ? linker_.purity.methods() : nullptr;
    const bool is_data = methods != nullptr && methods->assigned.contains(callee.text) && expr.children.size() > 1;
    const bool is_method = callee.kind == ExprKind::attribute && known.kind == Meaning::Kind::undefined &&
                           !meaning(callee[0]).in_library() && !is_super(callee[0]) && !is_data &&
                           std::ranges::none_of(expr.children, is_spread);
    if (is_method && callee.text == "choose" && expr.children.size() == 2 && expr[1].kind == ExprKind::list) {
        const Operand player = held(callee[0], expr.span);
        OperandList options{.operands = {read_only(expr[1])}, .method = linker_.attribute(callee.text)};
        return emit({.op = Op::call_method, .b = player, .c = pool_.list(std::move(options))}, expr.span, result);
    }
    if (is_method) return call_with({.op = Op::call_method, .b = receiver_of(expr)}, {}, expr, result);
    return call_with({.op = Op::call, .b = held(callee, expr.span)}, {}, expr, result);
}

// Completes a call with `first` and then the arguments of `expr`.
Operand FunctionCompiler::call_with(Instruction call, std::vector<Operand> first, const Expr& expr, Register hint) {
    if (std::ranges::any_of(expr.children, is_spread)) return call_unpacked(call.b, std::move(first), expr, hint);
    OperandList list{std::move(first)};
    if (call.op == Op::call_method) list.method = attribute_name(expr[0]);
    for (const Expr& argument : Exprs(expr.children).subspan(1)) {
        const bool is_keyword = argument.kind == ExprKind::keyword;
        if (is_keyword) list.keywords.push_back(pool_.name(argument.text));
        list.operands.push_back(
            held(is_keyword ? argument[0] : argument, {expr.span.file, argument.span.begin, expr.span.end}));
    }
    call.c = pool_.list(std::move(list));
    return emit(call, expr.span, hint);
}

// Python evaluates all positional arguments first, even a `*x` that is written after a keyword.
Operand FunctionCompiler::call_unpacked(Operand callee, std::vector<Operand> first, const Expr& expr, Register hint) {
    std::vector<const Expr*> positional;
    std::vector<const Expr*> keywords;
    for (const Expr& argument : Exprs(expr.children).subspan(1)) {
        const bool is_keyword = argument.kind == ExprKind::keyword || argument.kind == ExprKind::double_starred;
        (is_keyword ? keywords : positional).push_back(&argument);
    }
    // A lone `*x` is not iterated until the keywords have been evaluated.
    const Expr* lone = positional.size() == 1 && positional[0]->kind == ExprKind::starred ? positional[0] : nullptr;
    const Operand iterable = lone != nullptr ? held((*lone)[0], expr.span) : 0;
    if (lone != nullptr) positional.clear();
    const Register list = list_of(positional, std::move(first), expr.span, anywhere);
    const Register dict = dict_of(keywords, "_merge_keywords", expr.span, anywhere);
    if (lone != nullptr)
        for_each(emit({.op = Op::iterate, .b = iterable}, lone->span, anywhere), lone->span,
                 [&](Operand item) { code_.emit({.op = Op::append, .a = list, .b = item}, lone->span); });
    return emit({.op = Op::call_unpacked, .b = callee, .c = pool_.list({{list, dict}})}, expr.span, hint);
}

Register FunctionCompiler::call_operand(Operand callee, std::vector<Operand> arguments, Span span, Register hint) {
    return emit({.op = Op::call, .b = callee, .c = pool_.list({std::move(arguments)})}, span, hint);
}

Register FunctionCompiler::call_builtin(const char* name, std::vector<Operand> arguments, Span span, Register hint) {
    return call_operand(linker_.library("builtins", name), std::move(arguments), span, hint);
}

void FunctionCompiler::raise(const Stmt& stmt) {
    if (scope_->frame().kind == Scope::Kind::file && raises_exit(*scope_, stmt)) return exit(stmt[0]);
    if (!stmt[0].present()) {
        call_builtin("_raise", {pool_.string("RuntimeError"), pool_.string("No active exception to reraise")},
                     stmt.span, anywhere);
        return never_returns(stmt.span);
    }
    const bool has_arguments = stmt[0].kind == ExprKind::call;
    const Expr& type = has_arguments ? stmt[0][0] : stmt[0];
    if (!names_an_exception(*scope_, type)) {
        if (type.kind == ExprKind::name && meaning(type).kind == Meaning::Kind::undefined)
            throw model_.name_error(*scope_, type);
        refuse(type.span, "only an exception can be raised, by its name", "write `raise ValueError(\"why\")`");
    }
    if (stmt[1].present() && stmt[1].kind != ExprKind::none)
        refuse(stmt[1].span, "`raise ... from` is not supported", "leave out the `from` clause");
    const Operand raiser = linker_.library("builtins", "_raise");
    if (has_arguments)
        call_with({.op = Op::call, .b = raiser}, {pool_.string(type.text)}, stmt[0], anywhere);
    else
        call_operand(raiser, {pool_.string(type.text)}, stmt.span, anywhere);
    never_returns(stmt.span);
}

void FunctionCompiler::assertion(const Stmt& stmt) {
    Label holds;
    branch(stmt[0], true, holds);
    std::vector<Operand> arguments{pool_.string("AssertionError")};
    if (stmt[1].present()) arguments.push_back(value(stmt[1]));
    call_builtin("_raise", std::move(arguments), stmt.span, anywhere);
    never_returns(stmt.span);
    code_.place(holds);
}

// Tells liveness that nothing follows.
void FunctionCompiler::never_returns(Span span) {
    const Scope* frame = scope_;
    while (frame->kind == Scope::Kind::class_body) frame = frame->parent;
    const bool is_top = frame->kind == Scope::Kind::file;
    code_.emit({.op = is_top ? Op::finish : Op::return_value, .b = pool_.none()}, span);
}

}  // namespace montmort::compile
