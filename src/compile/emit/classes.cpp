// Class statements, `super`, and attributes as targets.

#include <fmt/format.h>

#include <algorithm>

#include "compile/emit/function.hpp"
#include "compile/emit/methods.hpp"
#include "compile/emit/special_names.hpp"
#include "compile/python_names.hpp"

namespace montmort::compile {
namespace {

// Python would call these of its own accord, and the machine never does.
constexpr std::string_view unheeded_methods =
    "__new__ __del__ __getattribute__ __get__ __set__ __delete__ __set_name__ __instancecheck__ __subclasscheck__ "
    "__subclasshook__ __class_getitem__ __mro_entries__ __array__ _generate_next_value_ _ignore_";

bool mentions_word(const Expr& expr, std::string_view word) {
    if (expr.kind == ExprKind::string ? expr.text.find(word) != std::string::npos : expr.text == word) return true;
    return std::ranges::any_of(expr.children, [&](const Expr& child) { return mentions_word(child, word); });
}

// The names that a dataclass takes for fields.
std::vector<std::string> annotated_names(const Stmt& definition) {
    std::vector<std::string> names;
    for (const Stmt& stmt : definition.body) {
        if (stmt.kind != StmtKind::annotated || stmt[0].kind != ExprKind::name || mentions_word(stmt[1], "ClassVar"))
            continue;
        for (const char* word : {"InitVar", "KW_ONLY"})
            if (mentions_word(stmt[1], word))
                refuse(stmt[1].span, fmt::format("`{}` is not supported", word), "make it an ordinary field");
        if (std::ranges::count(names, stmt[0].text) == 0) names.push_back(stmt[0].text);
    }
    return names;
}

// Python 2 would call other methods than Python 3 does.
void check_for_python2(const Scope& body) {
    if (!body.file->tree.is_python2()) return;
    for (const auto& [name, member] : body.variables) {
        const Span span = member.bindings[0].span;
        if (is_among(name,
                     "__cmp__ __nonzero__ __div__ __rdiv__ __idiv__ __getslice__ __setslice__ __coerce__ __bool__"))
            refuse(span, fmt::format("`{}` is not supported in Python 2", name), "convert the file to Python 3");
        if (name == "__eq__" && !body.variables.contains("__ne__") &&
            body.file->source.text.find("!=") != std::string::npos)
            refuse(span, "in Python 2, `!=` does not follow from `__eq__`", "define `__ne__` too");
    }
}

// As `game.<locals>.Die`.
std::string qualified_name(const Scope& body) {
    std::string name = body.definition->text;
    for (const Scope* scope = body.parent; scope != nullptr && scope->definition != nullptr; scope = scope->parent)
        name.insert(0, scope->definition->text + (scope->kind == Scope::Kind::function ? ".<locals>." : "."));
    return name;
}

bool is_abstract(const Variable& member) {
    const Stmt* def = member.bindings.back().statement;
    return def != nullptr && def->kind == StmtKind::def &&
           std::any_of(def->exprs.begin() + 2, def->exprs.end(),
                       [](const Expr& decorator) { return decorator.text == "abstractmethod"; });
}

}  // namespace

void FunctionCompiler::define_class(const Stmt& stmt) {
    linker_.program.has_classes = linker_.program.has_own_classes = true;
    const Exprs decorators = Exprs(stmt.exprs).subspan(1);
    std::vector<Operand> callees;
    for (const Expr& decorator : decorators) callees.push_back(copy(value(decorator), decorator.span));
    std::vector<Operand> arguments = bases_of(stmt);
    Operand made = class_body(stmt);
    if (!arguments.empty()) {
        arguments.insert(arguments.begin(), made);
        made = call_builtin("_derive", std::move(arguments), stmt.span, made);
    }
    for (size_t i = decorators.size(); i-- > 0;) made = call_operand(callees[i], {made}, decorators[i].span, made);
    store(variable(stmt.text), made, stmt.span);
}

std::vector<Operand> FunctionCompiler::bases_of(const Stmt& stmt) {
    std::vector<Operand> bases;
    for (const Expr& base : Exprs(stmt[0].children).subspan(1)) {
        if (base.kind == ExprKind::keyword && base.text == "metaclass" && meaning(base[0]).name == "abc.ABCMeta") {
            bases.push_back(linker_.library("abc", "ABC"));
        } else if (base.kind == ExprKind::keyword || base.kind == ExprKind::starred ||
                   base.kind == ExprKind::double_starred) {
            refuse(base.span, "a class may be given only its base", "metaclasses are not supported");
        } else if (base.kind != ExprKind::name || scope_->find(base.text) != nullptr || !is_exception(base.text)) {
            bases.push_back(copy(value(base), base.span));
        }
    }
    return bases;
}

Operand FunctionCompiler::class_body(const Stmt& stmt) {
    const Scope* const outer = scope_;
    const Scope& body = scopes_->of(stmt);
    const std::deque<Loop> loops = std::exchange(loops_, {});
    open_scope(body, stmt.span);
    check_for_python2(body);
    std::vector<const Variable*> members;
    for (const auto& [name, member] : body.variables) {
        if (is_among(name, unheeded_methods))
            refuse(member.bindings[0].span, fmt::format("`{}` is not supported", name),
                   "do its work in `__init__`, or in an ordinary method");
        members.push_back(&member);
        move(code_.register_of(member), pool_.unbound(), stmt.span);
        code_.set_bound(code_.register_of(member), false);
    }
    block(stmt.body);
    std::ranges::sort(members, {}, [](const Variable* member) { return member->bindings[0].span.begin; });
    std::vector<Operand> arguments{pool_.string(stmt.text), pool_.number(int64_t{number_of_class(stmt)})};
    std::vector<Operand> annotated, abstract;
    for (const Variable* member : members) {
        if (model_.meaning(*member).kind != Meaning::Kind::variable) continue;
        arguments.insert(arguments.end(), {pool_.string(body.mangled(member->name)), code_.register_of(*member)});
        if (is_abstract(*member)) abstract.push_back(pool_.string(body.mangled(member->name)));
    }
    for (const std::string& name : annotated_names(stmt)) annotated.push_back(pool_.string(body.mangled(name)));
    if (!annotated.empty())
        arguments.insert(arguments.end(), {pool_.string("__annotated__"), pool_.tuple(std::move(annotated))});
    if (!abstract.empty())
        arguments.insert(arguments.end(), {pool_.string("__abstract__"), pool_.tuple(std::move(abstract))});
    arguments.insert(arguments.end(), {pool_.string("__qualname__"), pool_.string(qualified_name(body))});
    scope_ = outer;
    loops_ = loops;
    return call_builtin("_new_class", std::move(arguments), stmt.span, anywhere);
}

// Until the body of a class binds a name, that is the top level's: `SIDES = SIDES`.
Operand FunctionCompiler::name_in_class(const Variable& member, const Expr& name, Register hint) {
    const Meaning outer = model_.meaning(scopes_->top(), name.text);
    if (code_.is_bound(code_.register_of(member)) || !code_.reachable() || outer.kind == Meaning::Kind::undefined)
        return load(member, name.span, hint);
    const Stmt* first = member.bindings[0].statement;
    const std::vector<Stmt>& body = scope_->definition->body;
    const bool is_certain = std::ranges::any_of(body, [&](const Stmt& stmt) { return &stmt == first; });
    if (!is_certain || member.deleted || !scope_->is_yet_to_bind(name))
        refuse(name.span, fmt::format("`{}` may be the class's here, or the top level's", name.text),
               "rename one of them");
    return load(outer, name.span, hint);
}

bool FunctionCompiler::is_super(const Expr& expr) const {
    return expr.kind == ExprKind::call && expr[0].kind == ExprKind::name && expr[0].text == "super" &&
           scope_->find("super") == nullptr && (expr.children.size() == 1 || expr.children.size() == 3);
}

// `super().name`
Operand FunctionCompiler::inherited(const Expr& attribute, Register hint) {
    const Expr& call = attribute[0];
    std::vector<Operand> arguments;
    {
        const Temporaries temporaries(code_);
        if (call.children.size() == 3) {
            arguments = operands(Exprs(call.children).subspan(1), call.span);
        } else {
            const Scope* body = scope_->enclosing_class();
            const Stmt* def = scope_->kind == Scope::Kind::function ? scope_->definition : nullptr;
            if (body == nullptr || def == nullptr || (*def)[0].children.empty() ||
                (*def)[0][0].kind > ExprKind::parameter)
                refuse(call.span, "`super()` must be directly in a method that has `self`",
                       "write `super(Class, self)`");
            const auto number = int64_t{number_of_class(*body->definition)};
            arguments = {pool_.number(scope_->file->in_prelude ? -1 - number : number),
                         load(variable((*def)[0][0].text), call.span, anywhere)};
        }
    }
    arguments.push_back(pool_.string(scope_->mangled(attribute.text)));
    return call_builtin("_inherited", std::move(arguments), attribute.span, hint);
}

int32_t FunctionCompiler::attribute_name(const Expr& attribute) {
    return static_cast<int32_t>(linker_.attribute(scope_->mangled(attribute.text)));
}

// The object whose attribute is assigned or deleted.
Operand FunctionCompiler::owner_of(const Expr& target, Span whole) {
    // Of a progress bar, the variable holds only what is tracked.
    if (meaning(target).kind == Meaning::Kind::output) return output_value(target.span, anywhere);
    if (meaning(target[0]).is_module() || meaning(target[0]).in_library())
        refuse(target.span, "changing an attribute of a module or a built-in is not supported",
               "keep the value in a variable, or set it by a function of that module");
    return held(target[0], whole);
}

// One that draws or changes something, and apart from what the expression's parts do.
bool FunctionCompiler::may_run_a_method(const Expr& expr) {
    const Methods* methods = linker_.purity.methods();
    if (methods == nullptr || expr.children.empty()) return false;
    if (expr.kind == ExprKind::attribute && methods->busy_properties.contains(expr.text)) return true;
    return methods->are_busy && expr.kind != ExprKind::keyword && meaning(expr).kind == Meaning::Kind::undefined;
}

}  // namespace montmort::compile
