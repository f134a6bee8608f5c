// The classes of the prelude, which are constants, and what any program with classes needs of it.

#include <span>

#include "compile/emit/function.hpp"
#include "compile/emit/methods.hpp"
#include "compile/emit/special_names.hpp"
#include "compile/python_names.hpp"

namespace montmort::compile {

Operand Linker::prelude_method(const Scopes& scopes, const Stmt& def) {
    const Operand function = prelude_function(scopes, def);
    if (def.exprs.size() == 2) return function;
    if (def.exprs.size() > 3 || !is_among(def[2].text, "property staticmethod classmethod"))
        refuse(def.span, "a method of the prelude may only be a property, a staticmethod or a classmethod");
    return pool.constant({.kind = Constant::Kind::descriptor, .text = def[2].text, .items = {function}});
}

// Its body may hold methods, constants, and other names for earlier members. Of several bases the last is the true one,
// and the others only lend it their members.
Operand Linker::prelude_class(const Meaning& meaning) {
    const Stmt& definition = *meaning.definition;
    if (const auto found = prelude_.find(&definition); found != prelude_.end()) return found->second;
    program.has_classes = true;
    const Scopes& scopes = meaning.file->scopes;
    const auto constant = [&](const Expr& expr) {
        const Operand operand = FunctionCompiler(*this, scopes, scopes.top()).value(expr);
        if (operand >= 0) refuse(expr.span, "what a class of the prelude holds must be a constant");
        return operand;
    };
    const auto bases = std::span(definition[0].children).subspan(1);
    Constant made{.kind = Constant::Kind::class_,
                  .text = definition.text,
                  .items = {bases.empty() ? pool.none() : constant(bases.back())},
                  .code = number_of_class(definition)};
    std::map<std::string, Operand> members;
    const auto add = [&](const std::string& name, Operand member) {
        members[name] = member;
        made.items.insert(made.items.end(), {pool.string(name), member});
    };
    for (size_t i = 0; i + 1 < bases.size(); ++i) {
        const std::vector<Operand> lent = pool[constant(bases[i])]->items;
        made.items.insert(made.items.end(), lent.begin() + 1, lent.end());
    }
    for (const Stmt& stmt : definition.body) {
        if (stmt.kind == StmtKind::def) add(stmt.text, prelude_method(scopes, stmt));
        if (stmt.kind != StmtKind::assign && (stmt.kind != StmtKind::annotated || !stmt[2].present())) continue;
        const Expr& source = stmt.exprs.back();
        const bool is_alias = source.kind == ExprKind::name && members.contains(source.text);
        const Operand member = is_alias ? members.at(source.text) : constant(source);
        for (size_t i = 0; i < (stmt.kind == StmtKind::assign ? stmt.exprs.size() - 1 : 1); ++i)
            add(stmt[i].text, member);
    }
    if (members.contains("__eq__") && !members.contains("__hash__")) add("__hash__", pool.none());
    return prelude_[&definition] = pool.constant(std::move(made));
}

void Linker::link_special_methods() {
    const Methods* methods = purity.methods();
    program.has_busy_methods = methods != nullptr && methods->are_busy;
    add_fallback("builtins", "object");
    for (const Stmt* stmt : model.prelude("specials")->statements)
        if (stmt->kind == StmtKind::def && !stmt->text.starts_with("on_") && !stmt->text.starts_with('_'))
            add_fallback("specials", stmt->text);
    for (const auto& [name, operand] : natives_)
        if (const std::string handler = object_handler_of(name); !handler.empty())
            add_fallback("specials", handler.substr(handler.find('.') + 1));
}

}  // namespace montmort::compile
