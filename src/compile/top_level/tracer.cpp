#include "compile/top_level/tracer.hpp"

#include <algorithm>

#include "compile/numpy_calls.hpp"
#include "compile/output_calls.hpp"
#include "compile/python_names.hpp"
#include "compile/script/inputs.hpp"
#include "compile/top_level/mentions.hpp"

namespace montmort::compile {
namespace {

constexpr Aliases::Place nothing = Aliases::nothing;

bool is_display(const Expr& expr) { return expr.kind >= ExprKind::tuple && expr.kind <= ExprKind::pair; }

bool is_scalar(const Expr& expr) {
    return (expr.kind >= ExprKind::integer && expr.kind <= ExprKind::ellipsis) ||
           (expr.kind == ExprKind::unary && is_scalar(expr[0]));
}

bool is_immutable(const Expr& expr) {
    const bool is_tuple = expr.kind == ExprKind::tuple || expr.kind == ExprKind::pair;
    return is_scalar(expr) || (is_tuple && std::ranges::all_of(expr.children, is_immutable));
}

bool is_table(const Expr& expr) {
    return is_scalar(expr) || (is_display(expr) && std::ranges::all_of(expr.children, is_table));
}

bool has_a_class(const Stmt& stmt) {
    return stmt.kind == StmtKind::class_ || std::ranges::any_of(stmt.body, has_a_class) ||
           std::ranges::any_of(stmt.otherwise, has_a_class);
}

// The ways in which a binding in the body of a class may be reached.
std::vector<Aliases::Role> roles_of(const Binding& binding) {
    using enum Aliases::Role;
    const Stmt* stmt = binding.statement;
    if (stmt == nullptr) return {data};
    if (stmt->kind != StmtKind::def) {
        const bool is_call = stmt->kind == StmtKind::assign && stmt->exprs.back().kind == ExprKind::call;
        if (!is_call || !is_among(stmt->exprs.back()[0].text, "property cached_property classmethod")) return {data};
        return {getter, setter, class_method};
    }
    for (const Expr& decorator : std::span(stmt->exprs).subspan(2)) {
        if (decorator.text == "staticmethod") return {data};
        if (decorator.text == "classmethod") return {class_method};
        if (is_among(decorator.text, "property cached_property getter")) return {getter};
        if (is_among(decorator.text, "setter deleter")) return {setter};
    }
    return {method};
}

}  // namespace

Tracer::Tracer(const Model& model, Aliases& aliases) : model_(model), aliases_(aliases) {
    if (std::ranges::any_of(model.statements(), [](const TopStatement& top) { return has_a_class(*top.stmt); }))
        aliases.expect_classes();
}

Tracer::Unit* Tracer::trace(const TopStatement& statement) {
    Unit* unit = aliases_.unit();
    this->statement({&statement.file->scopes.top(), unit}, *statement.stmt);
    return unit;
}

Tracer::Place Tracer::place_of(const Variable& variable) {
    const auto [found, is_new] = variables_.emplace(&variable, nothing);
    if (is_new) found->second = aliases_.place();
    return found->second;
}

Aliases::Id Tracer::cell_of(const Variable& variable) {
    const auto [found, is_new] = cells_.emplace(&variable, 0);
    if (is_new) {
        found->second = aliases_.object();
        aliases_.flow(place_of(variable), aliases_[found->second].holds);
    }
    return found->second;
}

std::set<Tracer::Unit*> Tracer::entry_units() {
    if (entry_) return {entry_->second};
    std::set<Unit*> units;
    if (model_.entry().is_file()) return units;
    for (const Aliases::Id id : aliases_.held_by(place_of(*model_.entry().variable)))
        if (bodies_.contains(id)) units.insert(bodies_[id]);
    return units;
}

void Tracer::block(const Context& at, const std::vector<Stmt>& body) {
    for (const Stmt& stmt : body) statement(at, stmt);
}

void Tracer::statement(const Context& at, const Stmt& stmt) {
    switch (stmt.kind) {
    case StmtKind::assign: {
        const Place assigned = value(at, stmt.exprs.back());
        for (size_t i = 0; i + 1 < stmt.exprs.size(); ++i) assign(at, stmt[i], assigned);
        return;
    }
    case StmtKind::annotated:
        if (stmt[2].present()) assign(at, stmt[0], value(at, stmt[2]));
        return;
    case StmtKind::augmented: return augment(at, stmt);
    case StmtKind::del:
        for (const Expr& target : stmt.exprs) assign(at, target, nothing);
        return;
    case StmtKind::return_: return aliases_.flow(value(at, stmt[0]), at.returns);
    case StmtKind::global:
    case StmtKind::nonlocal: return;
    case StmtKind::import:
    case StmtKind::import_from:
        for (const auto& [variable, import] : imports_of(*at.scope, stmt))
            bind(at, variable, named(at, model_.imported(import, at.scope->file)));
        return;
    case StmtKind::class_: return bind(at, at.scope->find(stmt.text), class_object(at, stmt));
    case StmtKind::def: {
        const Place made = function(at, at.scope->file->scopes.of(stmt), stmt[0], &stmt, nullptr);
        return bind(at, at.scope->find(stmt.text), decorated(at, made, std::span(stmt.exprs).subspan(2)));
    }
    case StmtKind::match: {
        // What a pattern captures is not followed, so the subject counts as changed.
        const Place subject = value(at, stmt[0]);
        aliases_.change(at.unit, aliases_.either(subject, aliases_.deep_items(subject)));
        for (const Stmt& clause : stmt.body) bind_names(at, clause[0]);
        break;
    }
    case StmtKind::for_: assign(at, stmt[0], aliases_.iterate(at.unit, value(at, stmt[1]))); break;
    case StmtKind::expression:
        if (stmt[0].kind == ExprKind::call)
            call(at, stmt[0], true);
        else
            value(at, stmt[0]);
        return;
    default:
        for (const Expr& child : stmt.exprs) key_of(at, child);
    }
    block(at, stmt.body);
    block(at, stmt.otherwise);
}

void Tracer::augment(const Context& at, const Stmt& stmt) {
    const Place before = value(at, stmt[0]);
    const Place operand = value(at, stmt[1]);
    // Only `*=` changes a container by a number.
    const bool by_number = stmt[1].kind == ExprKind::integer || stmt[1].kind == ExprKind::decimal;
    if (!by_number || stmt.op == syntax::Op::multiply || numpy_.may_be(*at.scope, stmt[0]))
        aliases_.change(at.unit, before, aliases_.iterate(at.unit, operand));
    const Place given = aliases_.either(aliases_.operate(at.unit, before, true, operand),
                                        aliases_.operate(at.unit, aliases_.either(before, operand)));
    assign(at, stmt[0], aliases_.either(aliases_.either(before, given), aliases_.copy(operand)));
}

void Tracer::assign(const Context& at, const Expr& target, Place assigned) {
    switch (target.kind) {
    case ExprKind::name: return bind(at, at.scope->find(target.text), assigned);
    case ExprKind::tuple:
    case ExprKind::list: {
        const Place items = aliases_.iterate(at.unit, assigned);
        for (const Expr& item : target.children)
            if (item.kind == ExprKind::starred)
                assign(at, item[0], container_of(items));
            else
                assign(at, item, items);
        return;
    }
    case ExprKind::subscript:
        if (target[1].kind == ExprKind::slice) assigned = aliases_.iterate(at.unit, assigned);
        return aliases_.change(at.unit, value(at, target[0]), aliases_.either(assigned, key_of(at, target[1])));
    case ExprKind::attribute:
        if (const Meaning member = model_.meaning(*at.scope, target); member.kind == Meaning::Kind::variable)
            bind(at, member.variable, assigned);
        else
            at.unit->changes_anything |= member.in_library();
        return aliases_.write_attribute(at.unit, value(at, target[0]), at.scope->mangled(target.text), assigned);
    default: return;
    }
}

void Tracer::bind_names(const Context& at, const Expr& pattern) {
    if (pattern.kind == ExprKind::name && pattern.text != "_") bind(at, at.scope->find(pattern.text), nothing);
    if (pattern.kind == ExprKind::attribute) return;
    for (size_t i = pattern.kind == ExprKind::call ? 1 : 0; i < pattern.children.size(); ++i)
        bind_names(at, pattern[i]);
}

void Tracer::bind(const Context& at, const Variable* variable, Place assigned) {
    if (variable == nullptr) return;
    aliases_.flow(assigned, place_of(*variable));
    if (variable->is_global())
        at.unit->binds.insert(variable);
    else if (&variable->scope->frame() != &at.scope->frame())
        at.unit->changes.insert(cell_of(*variable));
}

Tracer::Place Tracer::named(const Context& at, const Meaning& meaning) {
    if (meaning.in_library() || meaning.kind == Meaning::Kind::refused)
        return aliases_.library_function(meaning.name, meaning.in_library());
    if (meaning.kind != Meaning::Kind::variable) return nothing;
    const Variable& variable = *meaning.variable;
    if (!variable.is_global()) return place_of(variable);
    at.unit->reads.insert(&variable);
    return aliases_.either(place_of(variable), named(at, model_.builtin(variable.name, at.scope->file)));
}

// Any operation on an array may make another. A slice of one is a view, and so is a row.
Tracer::Place Tracer::value(const Context& at, const Expr& expr) {
    const Place plain = plain_value(at, expr);
    const bool is_view = (expr.kind == ExprKind::subscript && expr[1].kind == ExprKind::slice) ||
                         (expr.kind == ExprKind::attribute && expr.text == "T");
    if ((!is_view && expr.kind != ExprKind::call && expr.kind != ExprKind::compare) || !numpy_.may_be(*at.scope, expr))
        return plain;
    if (is_view) return aliases_.either(plain, value(at, expr[0]));
    const Place items = aliases_.place();
    const Place array = container_of(items);
    aliases_.flow(aliases_.either(plain, array), items);
    return items;
}

Tracer::Place Tracer::plain_value(const Context& at, const Expr& expr) {
    if (is_comprehension(expr)) return comprehension(at, expr);
    if (is_display(expr) && expr.kind != ExprKind::pair) return display(at, expr);
    switch (expr.kind) {
    case ExprKind::name: {
        const Meaning known = model_.meaning(*at.scope, expr);
        // `from module import *` binds only what is supported.
        if (known.kind == Meaning::Kind::undefined) return aliases_.library_function(expr.text, false);
        const Place own = named(at, known);
        if (!at.scope->is_yet_to_bind(expr)) return own;
        return aliases_.either(own, named(at, model_.meaning(at.scope->file->scopes.top(), expr)));
    }
    case ExprKind::attribute:
        if (const Meaning member = model_.meaning(*at.scope, expr); member.kind != Meaning::Kind::undefined)
            return named(at, member);
        return aliases_.read_attribute(at.unit, owner_of(at, expr[0]), at.scope->mangled(expr.text));
    case ExprKind::subscript: {
        const Place base = value(at, expr[0]);
        const Place given = aliases_.operate(at.unit, aliases_.either(base, value(at, expr[1])));
        aliases_.look_up(at.unit, base);
        return aliases_.either(given, expr[1].kind == ExprKind::slice ? aliases_.copy(base) : aliases_.items(base));
    }
    case ExprKind::call: return call(at, expr);
    case ExprKind::lambda: return function(at, at.scope->file->scopes.of(expr), expr[0], nullptr, &expr[1]);
    case ExprKind::named:
    case ExprKind::with_item: {
        const bool is_walrus = expr.kind == ExprKind::named;
        const Place assigned = value(at, expr[is_walrus ? 1 : 0]);
        assign(at, expr[is_walrus ? 0 : 1], assigned);
        return assigned;
    }
    case ExprKind::starred:
    case ExprKind::double_starred: return aliases_.iterate(at.unit, value(at, expr[0]));
    case ExprKind::comparand: {
        const Place operand = value(at, expr[0]);
        if (expr.op == syntax::Op::in || expr.op == syntax::Op::not_in) aliases_.iterate(at.unit, operand);
        return operand;
    }
    case ExprKind::yield: aliases_.flow(value(at, expr[0]), at.yields); return nothing;
    case ExprKind::yield_from:
        aliases_.flow(aliases_.iterate(at.unit, value(at, expr[0])), at.yields);
        return at.yields;
    default: break;
    }
    Place operands = nothing;
    for (const Expr& child : expr.children) operands = aliases_.either(operands, value(at, child));
    if (expr.kind == ExprKind::keyword) return operands;
    if (formats_by_key(expr)) aliases_.look_up(at.unit, operands);
    const Place given = aliases_.operate(at.unit, operands);
    if (expr.kind == ExprKind::binary || expr.kind == ExprKind::unary)
        return aliases_.either(given, aliases_.copy(operands));
    return expr.kind == ExprKind::compare || expr.kind == ExprKind::fstring ? given : operands;
}

// A value whose truth, hash or equality is used.
Tracer::Place Tracer::key_of(const Context& at, const Expr& expr) {
    const Place key = value(at, expr);
    aliases_.operate(at.unit, key);
    return key;
}

// What an attribute is read from. A name is sought in all of an object's classes, so `super()` may stand for `self`.
Tracer::Place Tracer::owner_of(const Context& at, const Expr& expr) {
    if (expr.kind != ExprKind::call || expr[0].text != "super") return value(at, expr);
    if (expr.children.size() == 3) {
        value(at, expr[1]);
        return value(at, expr[2]);
    }
    const Stmt* def = at.scope->kind == Scope::Kind::function ? at.scope->definition : nullptr;
    return def == nullptr || (*def)[0].children.empty() ? nothing : place_of(at.scope->variables.at((*def)[0][0].text));
}

Tracer::Place Tracer::container_of(Place items) {
    const Aliases::Id made = aliases_.object();
    aliases_.flow(items, aliases_[made].items);
    return aliases_.place_of(made);
}

Tracer::Place Tracer::display(const Context& at, const Expr& expr) {
    if (is_immutable(expr)) return nothing;
    const Aliases::Id made = aliases_.object();
    // One object stands for a whole table of literals, however large.
    if (!is_table(expr))
        for (const Expr& item : expr.children)
            aliases_.flow(expr.kind == ExprKind::set ? key_of(at, item) : value(at, item), aliases_[made].items);
    else if (!std::ranges::all_of(expr.children, is_immutable))
        aliases_.add(aliases_[made].items, made);
    return aliases_.place_of(made);
}

Tracer::Place Tracer::comprehension(const Context& at, const Expr& expr) {
    const Aliases::Id made = aliases_.object();
    const Context inner{&at.scope->file->scopes.of(expr), aliases_.unit()};
    at.unit->runs.insert(inner.unit);
    const Place source = value(at, expr[1][1]);
    for (size_t i = 1; i < expr.children.size(); ++i) {
        assign(inner, expr[i][0], aliases_.iterate(inner.unit, i == 1 ? source : value(inner, expr[i][1])));
        for (size_t j = 2; j < expr[i].children.size(); ++j) key_of(inner, expr[i][j]);
    }
    aliases_.flow(expr.kind == ExprKind::set_comprehension ? key_of(inner, expr[0]) : value(inner, expr[0]),
                  aliases_[made].items);
    if (expr.kind == ExprKind::generator) {
        aliases_[made].on_iteration = inner.unit;
        aliases_.flow(source, aliases_[made].holds);
        for (const Variable* captured : inner.scope->captures) aliases_.add(aliases_[made].holds, cell_of(*captured));
    }
    return aliases_.place_of(made);
}

Tracer::Place Tracer::call(const Context& at, const Expr& expr, bool is_dropped) {
    const Meaning callee = model_.meaning(*at.scope, expr[0]);
    at.unit->changes_anything |=
        callee.name == "builtins.eval" && expr.children.size() > 1 && !is_input_call(*at.scope, expr[1]);
    Aliases::Call call{.unit = at.unit, .result = aliases_.place()};
    bool spreading = false;
    for (size_t i = 1; i < expr.children.size(); ++i) {
        const Place argument = value(at, expr[i]);
        spreading = spreading || expr[i].kind == ExprKind::starred || expr[i].kind == ExprKind::double_starred;
        if (expr[i].kind == ExprKind::keyword)
            call.keywords[expr[i].text] = argument;
        else if (spreading)
            call.spread = aliases_.either(call.spread, argument);
        else
            call.positional.push_back(argument);
    }
    // What numpy does for no result, it does to its last argument.
    const bool is_for_effect = is_dropped && callee.name.starts_with("numpy.") && call.positional.size() > 1 &&
                               callee.kind == Meaning::Kind::refused;
    if (!call.positional.empty() && (is_for_effect || may_fill_an_array(callee, expr)))
        aliases_.change(at.unit, call.positional.back());
    if (formats_by_key(expr)) aliases_.look_up(at.unit, aliases_.arguments(call));
    if (callee.kind == Meaning::Kind::output && takes_rows(model_, *at.scope, expr))
        aliases_.iterate(at.unit, call.positional[0]);
    aliases_.call(value(at, expr[0]), call);
    return call.result;
}

Tracer::Place Tracer::function(const Context& at, const Scope& scope, const Expr& parameters, const Stmt* def,
                               const Expr* lambda) {
    const Aliases::Id made = aliases_.object();
    const Context inner{&scope, aliases_.unit(), aliases_.place(), aliases_.place()};
    bodies_[made] = inner.unit;
    if (&scope == model_.entry().scope) entry_ = {made, inner.unit};
    for (const Variable* captured : scope.captures) aliases_.add(aliases_[made].holds, cell_of(*captured));
    for (const Expr& parameter : parameters.children) {
        const bool collects =
            parameter.kind == ExprKind::star_parameter || parameter.kind == ExprKind::double_star_parameter;
        const Place initial = collects ? container_of(nothing) : value(at, parameter[0]);
        aliases_.flow(initial, place_of(scope.variables.at(parameter.text)));
        if (!collects) aliases_.flow(initial, aliases_[made].holds);
    }
    Place result = inner.returns;
    if (scope.yields) {
        const Aliases::Id generator = aliases_.object();
        aliases_[generator].on_iteration = inner.unit;
        aliases_.flow(aliases_.either(inner.yields, inner.returns), aliases_[generator].items);
        aliases_.add(aliases_[generator].holds, made);
        for (const auto& [name, local] : scope.variables) aliases_.flow(place_of(local), aliases_[generator].holds);
        result = aliases_.place_of(generator);
    }
    aliases_[made].on_call = [this, inner, result, &parameters, def, lambda](const Aliases::Call& call) {
        call.unit->runs.insert(inner.unit);
        if (inner.scope == model_.entry().scope) return;
        pass_arguments(*inner.scope, parameters, call);
        aliases_.flow(result, call.result);
        if (!traced_.insert(inner.scope).second) return;
        if (def != nullptr)
            block(inner, def->body);
        else
            aliases_.flow(value(inner, *lambda), inner.returns);
    };
    return aliases_.place_of(made);
}

void Tracer::pass_arguments(const Scope& scope, const Expr& parameters, const Aliases::Call& call) {
    for (size_t i = 0; i < parameters.children.size(); ++i) {
        const Expr& parameter = parameters[i];
        const Place local = place_of(scope.variables.at(parameter.text));
        Place given = call.spread;
        if (parameter.kind == ExprKind::star_parameter) {
            for (size_t j = i; j < call.positional.size(); ++j) given = aliases_.either(given, call.positional[j]);
        } else if (parameter.kind == ExprKind::double_star_parameter) {
            for (const auto& [name, argument] : call.keywords) given = aliases_.either(given, argument);
        } else {
            if (i < call.positional.size()) aliases_.flow(call.positional[i], local);
            if (call.keywords.contains(parameter.text)) aliases_.flow(call.keywords.at(parameter.text), local);
            aliases_.flow(given, local);
            continue;
        }
        aliases_.each(local, [this, given](Aliases::Id id) { aliases_.flow(given, aliases_[id].items); });
    }
}

Tracer::Place Tracer::decorated(const Context& at, Place made, std::span<const Expr> decorators) {
    for (size_t i = decorators.size(); i-- > 0;) {
        const Place result = aliases_.place();
        aliases_.call(value(at, decorators[i]), {.unit = at.unit, .positional = {made}, .result = result});
        made = aliases_.either(made, result);
    }
    return made;
}

// Whether a base that the model does not define by a class statement passes the test. So does any decorator.
bool Tracer::inherits(const Scope& scope, const Stmt& definition, bool (*test)(const Meaning&), int depth) const {
    constexpr int deepest = 20;
    if (definition.exprs.size() > 1 && test({})) return true;
    return std::any_of(definition[0].children.begin() + 1, definition[0].children.end(), [&](const Expr& base) {
        const Meaning known = model_.meaning(scope, base);
        const Binding* binding =
            known.variable != nullptr && known.variable->bindings.size() == 1 ? &known.variable->bindings[0] : nullptr;
        if (binding == nullptr || binding->statement == nullptr || binding->statement->kind != StmtKind::class_ ||
            depth == deepest)
            return test(known);
        return inherits(*binding->scope, *binding->statement, test, depth + 1);
    });
}

Tracer::Place Tracer::class_object(const Context& at, const Stmt& stmt) {
    Place bases = nothing;
    for (const Expr& base : std::span(stmt[0].children).subspan(1)) bases = aliases_.either(bases, value(at, base));
    const Context inner{&at.scope->file->scopes.of(stmt), at.unit};
    block(inner, stmt.body);
    std::vector<Aliases::Member> members;
    for (const auto& [name, member] : inner.scope->variables) {
        std::set<Aliases::Role> roles;
        for (const Binding& binding : member.bindings)
            for (const Aliases::Role role : roles_of(binding)) roles.insert(role);
        for (const Aliases::Role role : roles) members.push_back({inner.scope->mangled(name), role, place_of(member)});
    }
    for (const Stmt& field : stmt.body)
        if (field.kind == StmtKind::annotated)
            for (const Expr& argument : field[2].children) {
                if (argument.kind != ExprKind::keyword) continue;
                const bool is_factory = argument.text == "default_factory";
                members.push_back(
                    {is_factory ? "<factory>" : field[0].text, Aliases::Role::data, value(inner, argument)});
            }
    const bool has_fields =
        inherits(*at.scope, stmt, [](const Meaning& base) { return !is_among(base.name, "builtins.object abc.ABC"); });
    const bool is_enumeration =
        inherits(*at.scope, stmt, [](const Meaning& base) { return base.name.starts_with("enum."); });
    const Aliases::Id made = aliases_.class_object(at.unit, std::move(members), bases, has_fields, is_enumeration);
    return decorated(at, aliases_.place_of(made), std::span(stmt.exprs).subspan(1));
}

}  // namespace montmort::compile
