// Reading and writing variables, and imports.
#include <fmt/core.h>

#include "compile/emit/function.hpp"
#include "compile/top_level/mentions.hpp"

namespace montmort::compile {

using Kind = Meaning::Kind;

Meaning FunctionCompiler::meaning(const Expr& expr) const {
    if (!reads_fields()) return model_.meaning(*scope_, expr);
    // A free name may be a field of the result, so only the members of modules are known.
    if (expr.kind != ExprKind::attribute) return {};
    const Expr& base = expr[0];
    const bool is_free = base.kind == ExprKind::name && scope_->find(base.text) == nullptr;
    const Meaning module = is_free ? meaning_in_question(base.text) : meaning(base);
    if (!module.is_module() || (is_free && linker_.fields.contains(base.text))) return {};
    Meaning member = model_.member(module, expr.text, scope_->file);
    member.where.reset();
    return member;
}

Operand FunctionCompiler::name(const Expr& expr, Register hint) {
    if (scope_->find(expr.text) == nullptr) {
        if (reads_fields()) return free_name(expr, hint);
        if (scope_->file == nullptr && expr.text == "_endless" && linker_.kept_defaults.contains("@endless"))
            return emit({.op = Op::load_global, .b = linker_.kept_defaults.at("@endless")}, expr.span, hint);
    }
    const Meaning found = model_.meaning(*scope_, expr.text);
    if (found.variable != nullptr && found.variable->scope == scope_ && scope_->enclosing_class() == scope_)
        return name_in_class(*found.variable, expr, hint);
    // Its value is an accident of CPython, and only whether two are equal matters there.
    const Stmt* method = scope_->frame().definition;
    if (found.name == "builtins.hash" && method != nullptr && method->text == "__hash__")
        return linker_.library("builtins", "_hash");
    if (found.kind == Kind::undefined) throw model_.name_error(*scope_, expr);
    return load(found, expr.span, hint);
}

Operand FunctionCompiler::load(const Meaning& meaning, Span span, Register hint) {
    switch (meaning.kind) {
    case Kind::variable: return load(*meaning.variable, span, hint);
    case Kind::text: return pool_.string(meaning.name);
    case Kind::output: return output_value(span, hint);
    case Kind::native:
    case Kind::prelude: {
        check_numpy_function(meaning, span);
        const Operand function = linker_.library(meaning);
        return model_.is_constant(meaning.name) ? call_operand(function, {}, span, hint) : function;
    }
    case Kind::library_module:
    case Kind::model_module:
        refuse(span, fmt::format("the module `{}` cannot be used as a value", meaning.name),
               fmt::format("name what you need from it, as `{}.name`, and bind nothing else to the module's name",
                           meaning.name));
    default: break;
    }
    Error error(Fault::model, span, meaning.cause, meaning.advice);
    if (meaning.where) error.where = meaning.where;
    throw Error(error);
}

Operand FunctionCompiler::load(const Variable& variable, Span span, Register hint) {
    if (const auto folded = linker_.folded.find(&variable); folded != linker_.folded.end()) return folded->second;
    if (linker_.is_global(variable)) {
        const Span blame = code_.reachable() && !reads_fields() ? span : Span{};
        return emit({.op = Op::load_global, .b = linker_.load(variable, blame)}, span, hint);
    }
    const Register reg = code_.register_of(variable);
    if (variable.captured) return emit({.op = Op::load_cell, .b = reg}, span, hint);
    if (!code_.is_bound(reg) && code_.reachable()) {
        code_.emit({.op = Op::check_bound, .a = reg}, span);
        code_.set_bound(reg);
        checked_.insert(&variable);
    }
    return reg;
}

void FunctionCompiler::store(const Variable& variable, Operand value, Span span) {
    if (linker_.is_global(variable))
        return code_.emit({.op = Op::store_global, .a = linker_.store(variable), .b = value}, span);
    const Register reg = code_.register_of(variable);
    if (variable.captured) return code_.emit({.op = Op::store_cell, .a = reg, .b = value}, span);
    move(reg, value, span);
    code_.set_bound(reg);
}

void FunctionCompiler::erase(const Variable& variable, Span span) {
    load(variable, span, anywhere);
    // A top-level name may have hidden a built-in.
    const Meaning hidden = variable.is_global() ? model_.builtin(variable.name, scope_->file) : Meaning{};
    store(variable, hidden.in_library() ? linker_.library(hidden) : pool_.unbound(), span);
    if (!linker_.is_global(variable) && !variable.captured && !hidden.in_library())
        code_.set_bound(code_.register_of(variable), false);
}

// The register in which a value for the target can be computed.
Register FunctionCompiler::home_of(const Expr& target) {
    if (target.kind != ExprKind::name) return anywhere;
    const Variable& found = variable(target.text);
    return linker_.is_global(found) || found.captured ? anywhere : code_.register_of(found);
}

void FunctionCompiler::import(const Stmt& stmt) {
    const bool at_top = scope_->kind == Scope::Kind::file;
    if (!at_top && stmt[0].text == "*")
        refuse_syntax(stmt.span, "`import *` is allowed only at the top level", "import the names that you need");
    for (const auto& [bound, source] : imports_of(*scope_, stmt)) {
        if (model_.meaning(*bound).kind != Kind::variable || (at_top && !linker_.plan.needed.contains(bound))) continue;
        const Temporaries temporaries(code_);
        const Meaning imported = model_.imported(source, scope_->file);
        // A star brings names that are not supported too, which a script may then bind for itself.
        const bool is_irrational =
            model_.is_constant(imported.name) && !imported.is("math.inf") &&
            std::ranges::any_of(bound->bindings, [](const Binding& binding) { return !binding.import; });
        const bool is_unusable =
            stmt[0].text == "*" && (imported.kind == Kind::refused || imported.is_module() || is_irrational);
        store(*bound, is_unusable ? pool_.unbound() : load(imported, stmt.span, anywhere), stmt.span);
    }
}

}  // namespace montmort::compile
