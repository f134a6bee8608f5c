// A variable may hold whatever any assignment gives it, unless one assignment is sure to have been the last. The whole
// model is read again until that settles.
#include "compile/python2/facts.hpp"

#include <utility>

#include "compile/python2/calls.hpp"
#include "compile/python_names.hpp"
#include "compile/top_level/mentions.hpp"

namespace montmort::compile::python2 {
namespace {

// For a 0 that the command line may replace.
Kinds settable(Kinds kinds) {
    if (kinds.has(Kinds::zero)) kinds.bits |= Kinds::integer;
    return kinds;
}

class Surveyor {
public:
    Surveyor(const Model& model, const std::string& entry) : model_(model), entry_(entry) {}

    Facts run(std::span<File* const> files) {
        for (const bool is_first : {true, false}) {
            while (world_.start_round())
                for (const File* file : files) {
                    at_ = {&file->scopes.top()};
                    for (const Stmt* stmt : file->statements) statement(*stmt);
                }
            // What no call passes may still be passed by a question.
            for (const Variable* parameter : parameters_)
                if (is_first && world_[*parameter].is_empty()) world_.add(world_[*parameter], {Kinds::unknown});
        }
        return std::move(facts_);
    }

private:
    struct Context {
        const Scope* scope = nullptr;
        Thing* function = nullptr;
        std::map<const Variable*, Kinds> latest;
    };

    const Scopes& scopes() const { return at_.scope->file->scopes; }

    void block(const std::vector<Stmt>& body) {
        for (const Stmt& stmt : body) statement(stmt);
    }

    void statement(const Stmt& stmt) {
        switch (stmt.kind) {
        case StmtKind::assign: {
            const Kinds assigned = value(stmt.exprs.back());
            for (size_t i = 0; i + 1 < stmt.exprs.size(); ++i) assign(stmt[i], assigned);
            return;
        }
        case StmtKind::annotated: return stmt[2].present() ? assign(stmt[0], value(stmt[2])) : void();
        case StmtKind::augmented: {
            const Kinds before = value(stmt[0]);
            const Kinds operand = value(stmt[1]);
            if (stmt.op != syntax::Op::multiply) world_.store({.things = before.things}, {}, World::items(operand));
            return assign(stmt[0], arithmetic(stmt[0], stmt.op, before, operand) | Kinds{.things = before.things});
        }
        case StmtKind::return_: {
            const Kinds returned = value(stmt[0]);
            if (at_.function != nullptr) world_.add(at_.function->values, returned);
            return;
        }
        case StmtKind::import:
        case StmtKind::import_from:
            for (const auto& [variable, import] : imports_of(*at_.scope, stmt))
                bind(variable, named(model_.imported(import, at_.scope->file)));
            return;
        case StmtKind::def: return define(stmt);
        case StmtKind::class_: return define_class(stmt);
        case StmtKind::global:
        case StmtKind::nonlocal: return;
        default: return compound(stmt);
        }
    }

    void compound(const Stmt& stmt) {
        const Kinds iterable = stmt.kind == StmtKind::for_ ? value(stmt[1]) : Kinds{};
        const uint32_t end = extent_of(stmt).end;
        std::erase_if(at_.latest, [&](const auto& known) {
            return std::ranges::any_of(known.first->bindings, [&](const Binding& binding) {
                return stmt.span.begin <= binding.span.begin && binding.span.begin < end;
            });
        });
        const auto before = at_.latest;
        if (stmt.kind == StmtKind::for_)
            assign(stmt[0], World::items(iterable));
        else
            for (const Expr& child : stmt.exprs) value(child);
        for (const std::vector<Stmt>* body : {&stmt.body, &stmt.otherwise}) {
            block(*body);
            at_.latest = before;
        }
    }

    void define(const Stmt& def) {
        Kinds made = function(scopes().of(def), def[0], [&] { block(def.body); });
        if (def.text == entry_)
            for (const Expr& parameter : def[0].children)
                if (!parameter[0].present())
                    world_.add(world_[scopes().of(def).variables.at(parameter.text)], {Kinds::unknown});
        for (size_t i = 2; i < def.exprs.size(); ++i) made = world_.escape(made | value(def[i]));
        if (at_.scope->kind != Scope::Kind::class_body) return bind(at_.scope->find(def.text), made);
        // An operator calls it.
        if (def.text.starts_with("__") && def.text != "__init__") world_.escape(made);
        calls_.define_method(def.text, made);
        world_.add(world_[*at_.scope->find(def.text)], made);
    }

    void define_class(const Stmt& stmt) {
        Thing& made = world_.thing(&stmt, Thing::Sort::class_);
        made.scope = &scopes().of(stmt);
        // A decorator or a base from the library may add attributes.
        bool is_plain = stmt.exprs.size() == 1;
        for (const Expr& base : std::span(stmt[0].children).subspan(1)) {
            const Kinds kinds = value(base);
            is_plain = is_plain && (base.text == "object" || !kinds.has(Kinds::unknown));
            for (const Thing* thing : kinds.things) {
                is_plain = is_plain && (base.text == "object" || thing->sort == Thing::Sort::class_);
                world_.add(made.values, thing->values);
            }
        }
        world_.add(made.values, {is_plain ? Kinds::instance : Kinds::unknown});
        if (made.escaped_in > 0) calls_.call_method({Kinds::unknown}, "__init__", {stmt[0]});
        within({made.scope}, [&] { block(stmt.body); });
        bind(at_.scope->find(stmt.text), {.things = {&made}});
    }

    template <class Read>
    void within(Context context, const Read& read) {
        Context outer = std::exchange(at_, std::move(context));
        read();
        at_ = std::move(outer);
    }

    template <class Read>
    Kinds function(const Scope& scope, const Expr& parameters, const Read& read_body) {
        Thing& made = world_.thing(&parameters, Thing::Sort::function);
        made.scope = &scope;
        made.parameters = &parameters;
        for (const Expr& parameter : parameters.children) {
            const Variable& local = scope.variables.at(parameter.text);
            parameters_.insert(&local);
            if (parameter[0].present()) world_.add(world_[local], settable(value(parameter[0])));
        }
        within({&scope, &made}, read_body);
        return {.things = {&made}};
    }

    void bind(const Variable* variable, Kinds assigned) {
        if (variable == nullptr) return;
        if (variable->is_global() && variable->bindings.size() == 1) assigned = settable(assigned);
        world_.add(world_[*variable], assigned);
        if (variable->scope->kind == Scope::Kind::class_body) {
            calls_.set_attribute(variable->name, assigned);
            for (Thing* thing : assigned.things)
                if (thing->sort == Thing::Sort::function) world_.escape({.things = {thing}});
        }
        const auto is_here = [&](const Binding& binding) { return binding.scope == at_.scope; };
        if (variable->scope == at_.scope && variable->walruses.empty() &&
            std::ranges::all_of(variable->bindings, is_here))
            at_.latest[variable] = std::move(assigned);
    }

    void assign(const Expr& target, const Kinds& assigned) {
        if (target.kind == ExprKind::name) return bind(at_.scope->find(target.text), assigned);
        if (target.kind == ExprKind::starred) return assign(target[0], world_.sequence(target, assigned));
        if (target.kind == ExprKind::attribute) {
            if (value(target[0]).has(Kinds::unknown)) world_.escape(assigned);
            return calls_.set_attribute(target.text, assigned);
        }
        if (target.kind == ExprKind::subscript) {
            const Kinds container = value(target[0]);
            return world_.store(container, value(target[1]),
                                target[1].kind == ExprKind::slice ? World::items(assigned) : assigned);
        }
        for (size_t i = 0; i < target.children.size(); ++i)
            assign(target[i], has_star(target) ? World::items(assigned) : World::field(assigned, i));
    }

    Kinds value(const Expr& expr) {
        Kinds kinds = evaluate(expr);
        const bool is_number = kinds.bits != 0 &&
                               !kinds.has(~(Kinds::zero | Kinds::integer | Kinds::real | Kinds::none)) &&
                               std::ranges::count(kinds.things, Thing::Sort::sequence, &Thing::sort) == 0;
        const bool has_dicts = std::ranges::count(kinds.things, Thing::Sort::dict, &Thing::sort) > 0;
        const bool is_unknown = kinds.has(Kinds::unknown) || kinds.is_empty();
        facts_[&expr] = {.scope = at_.scope,
                         .is_float = is_number && kinds.has(Kinds::real) && !kinds.has(Kinds::integer),
                         .is_number = is_number && !has_dicts,
                         .may_be_dict = has_dicts || (is_unknown && world_.has_dict_escaped()),
                         .may_be_instance = is_unknown || kinds.has(Kinds::instance)};
        return kinds;
    }

    Kinds evaluate(const Expr& expr) {
        if (is_comprehension(expr)) return comprehension(expr);
        switch (expr.kind) {
        case ExprKind::absent:
        case ExprKind::none: return {Kinds::none};
        case ExprKind::integer: return {expr.text == "0" ? Kinds::zero : Kinds::integer};
        case ExprKind::true_:
        case ExprKind::false_: return {Kinds::integer};
        case ExprKind::decimal: return {Kinds::real};
        case ExprKind::string: return {Kinds::text};
        case ExprKind::name: return name(expr);
        case ExprKind::attribute:
            if (const Meaning member = model_.meaning(*at_.scope, expr); member.kind != Meaning::Kind::undefined)
                return named(member);
            return calls_.attribute(value(expr[0]), expr.text);
        case ExprKind::subscript: return subscript(expr);
        case ExprKind::call: return call(expr);
        case ExprKind::lambda:
            return function(scopes().of(expr), expr[0], [&] { world_.add(at_.function->values, value(expr[1])); });
        case ExprKind::named: {
            Kinds assigned = value(expr[1]);
            assign(expr[0], assigned);
            return assigned;
        }
        default: return combine(expr);
        }
    }

    // Of those whose children are all plain values.
    Kinds combine(const Expr& expr) {
        std::vector<Kinds> parts;
        Kinds any;
        for (const Expr& child : expr.children) any = std::move(any) | parts.emplace_back(value(child));
        switch (expr.kind) {
        case ExprKind::tuple: return has_star(expr) ? world_.sequence(expr, any) : world_.tuple(expr, parts);
        case ExprKind::pair: return world_.tuple(expr, parts);
        case ExprKind::list:
        case ExprKind::set: return world_.sequence(expr, any);
        case ExprKind::dict: return dict_of(expr, any);
        case ExprKind::starred: return World::items(any);
        case ExprKind::keyword:
        case ExprKind::boolean: return any;
        case ExprKind::conditional: return parts[1] | parts[2];
        case ExprKind::slice:
        case ExprKind::comparand:
        case ExprKind::compare: return {Kinds::integer};
        case ExprKind::unary:
            return expr.op == syntax::Op::not_ || expr.op == syntax::Op::invert ? Kinds{Kinds::integer} : any;
        case ExprKind::binary: return arithmetic(expr, expr.op, parts[0], parts[1]);
        case ExprKind::yield:
        case ExprKind::yield_from:
            if (at_.function != nullptr)
                world_.add(at_.function->values,
                           world_.sequence(expr, expr.kind == ExprKind::yield ? any : World::items(any)));
            return {Kinds::unknown};
        default: return world_.escape(any);
        }
    }

    Kinds arithmetic(const Expr& node, syntax::Op op, const Kinds& a, const Kinds& b) {
        return world_.arithmetic(node, op, a, b,
                                 op == syntax::Op::divide && has_future(*at_.scope->file, "division", node.span));
    }

    Kinds dict_of(const Expr& node, const Kinds& pairs) {
        Kinds made{.things = {&world_.thing(&node, Thing::Sort::dict)}};
        world_.store(made, World::field(pairs, 0), World::field(pairs, 1));
        return made;
    }

    Kinds named(const Meaning& meaning) {
        if (meaning.kind == Meaning::Kind::variable) return world_[*meaning.variable];
        if (meaning.kind == Meaning::Kind::text) return {Kinds::text};
        if (model_.is_constant(meaning.name) && meaning.name.starts_with("math.")) return {Kinds::real};
        const bool is_function = !meaning.is_module() && !meaning.name.empty();
        return is_function && !model_.is_constant(meaning.name) ? world_.library(meaning.name) : Kinds{Kinds::unknown};
    }

    Kinds name(const Expr& expr) {
        const Meaning meaning = model_.meaning(*at_.scope, expr);
        if (meaning.kind == Meaning::Kind::undefined) return world_.library("builtins." + expr.text);
        if (meaning.kind != Meaning::Kind::variable) return named(meaning);
        if (const auto known = at_.latest.find(meaning.variable); known != at_.latest.end()) return known->second;
        // Until it is bound, a top-level name is the built-in, as in `sum = sum(rolls)`.
        const bool hides = meaning.variable->is_global() && is_in_python("builtins", expr.text);
        return hides ? named(meaning) | world_.library("builtins." + expr.text) : named(meaning);
    }

    Kinds subscript(const Expr& expr) {
        const Kinds base = value(expr[0]);
        const Kinds key = value(expr[1]);
        if (expr[1].kind == ExprKind::slice)
            return (base.things.empty() ? Kinds{} : world_.sequence(expr, World::items(base))) |
                   Kinds{static_cast<uint8_t>(base.bits | (base.has(Kinds::instance) ? Kinds::unknown : 0))};
        const bool is_position = expr[1].kind == ExprKind::integer && expr[1].text.size() == 1 &&
                                 std::ranges::count(base.things, Thing::Sort::dict, &Thing::sort) == 0;
        // A defaultdict gains the key.
        world_.store({.things = base.things}, key, {});
        return is_position ? World::field(base, expr[1].text[0] - '0') : World::subscript(base);
    }

    Kinds call(const Expr& expr) {
        const Expr& callee = expr[0];
        const bool is_method =
            callee.kind == ExprKind::attribute && model_.meaning(*at_.scope, callee).kind == Meaning::Kind::undefined;
        const Kinds first = value(is_method ? callee[0] : callee);
        Call call{expr};
        for (const Expr& argument : std::span(expr.children).subspan(1)) {
            call.has_spread |= argument.kind == ExprKind::starred || argument.kind == ExprKind::double_starred;
            (argument.kind == ExprKind::keyword ? call.keywords[argument.text] : call.positional.emplace_back()) =
                value(argument);
        }
        return is_method ? calls_.call_method(first, callee.text, call) : calls_.call(first, call);
    }

    Kinds comprehension(const Expr& expr) {
        const Kinds source = value(expr[1][1]);
        Context inner{&scopes().of(expr), at_.function};
        if (expr.kind != ExprKind::generator) inner.latest = at_.latest;
        Kinds item;
        within(std::move(inner), [&] {
            for (size_t i = 1; i < expr.children.size(); ++i) {
                assign(expr[i][0], World::items(i == 1 ? source : value(expr[i][1])));
                for (const Expr& condition : std::span(expr[i].children).subspan(2)) value(condition);
            }
            item = value(expr[0]);
        });
        return expr.kind == ExprKind::dict_comprehension ? dict_of(expr, item) : world_.sequence(expr, item);
    }

    const Model& model_;
    const std::string& entry_;
    World world_;
    Calls calls_{world_};
    Context at_;
    std::set<const Variable*> parameters_;
    Facts facts_;
};

}  // namespace

Facts infer_facts(const Model& model, std::span<File* const> files, const std::string& entry) {
    return Surveyor(model, entry).run(files);
}

bool has_future(const File& file, std::string_view feature, Span place) {
    return std::ranges::any_of(file.tree.body, [&](const Stmt& stmt) {
        return stmt.kind == StmtKind::import_from && stmt.text == "__future__" && stmt.span.begin < place.begin &&
               std::ranges::count(stmt.exprs, feature, &Expr::text) > 0;
    });
}

std::string library_word(const Model& model, const Facts& facts, const Expr& callee) {
    const auto fact = facts.find(&callee);
    if (fact == facts.end()) return {};
    const Meaning meaning = model.meaning(*fact->second.scope, callee);
    if (meaning.kind == Meaning::Kind::undefined && callee.kind == ExprKind::name) return callee.text;
    if (meaning.kind == Meaning::Kind::output) return "print";
    const bool is_known = meaning.in_library() || meaning.kind == Meaning::Kind::refused;
    return is_known ? meaning.name.substr(meaning.name.rfind('.') + 1) : "";
}

}  // namespace montmort::compile::python2
