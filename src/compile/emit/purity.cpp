#include "compile/emit/purity.hpp"

#include <algorithm>

#include "compile/emit/methods.hpp"
#include "compile/numpy_calls.hpp"
#include "compile/output_calls.hpp"
#include "compile/python_names.hpp"
#include "compile/sources.hpp"

namespace montmort::compile {
namespace {

constexpr int most_calls = 8;

constexpr std::string_view lazy_functions = "enumerate filter iter map merge reversed zip";
// They keep no hold on an iterator that is their first argument.
constexpr std::string_view consumers =
    "Counter all any deque dict fmean frozenset list max mean median min next prod set sorted sum tuple";
// They go through no argument.
constexpr std::string_view plain_functions =
    "Fraction abs ascii bin bool chr divmod float format hex int isinstance len oct ord pow print range repr round str "
    "type";
constexpr std::string_view pure_methods =
    "capitalize center copy count endswith find format get index items join keys ljust lower lstrip most_common "
    "replace "
    "rjust rstrip split startswith strip title total upper values zfill";
constexpr std::string_view changing_methods = "add append extend insert pop remove reverse sort";
// What else a receiver of another class than the model's might do by the name.
constexpr std::string_view library_methods =
    "add append appendleft binomial choice choose clear difference_update discard extend extendleft fill insert "
    "integers "
    "intersection_update permutation pop popitem popleft rand randint random remove reverse rotate setdefault shuffle "
    "sort "
    "subtract symmetric_difference_update uniform update";

// Of a function of the library, without its module.
std::string_view word_of(const Meaning& meaning) {
    return meaning.in_library() ? std::string_view(meaning.name).substr(meaning.name.find('.') + 1) : "";
}

// Calls `visit` on each child but annotations, with the scope that it runs in and its parent.
template <class Visit>
void for_each_part(const Scope& scope, const Expr& expr, const Visit& visit) {
    if (is_comprehension(expr)) {
        const Scope& inner = scope.file->scopes.of(expr);
        visit(inner, expr[0], expr);
        for (size_t i = 1; i < expr.children.size(); ++i)
            for (size_t j = 0; j < expr[i].children.size(); ++j)
                visit(i == 1 && j == 1 ? scope : inner, expr[i][j], expr[i]);
    } else if (expr.kind == ExprKind::lambda) {
        visit(scope, expr[0], expr);
        visit(scope.file->scopes.of(expr), expr[1], expr);
    } else if (expr.kind == ExprKind::parameters) {
        for (const Expr& parameter : expr.children) visit(scope, parameter[0], parameter);
    } else {
        for (const Expr& child : expr.children) visit(scope, child, expr);
    }
}

bool is_bound_by(const Binding& binding, const Expr& target) {
    return target.kind == ExprKind::name && target.span.begin == binding.span.begin;
}

// Null also where another target shares the value, as in `x = y = e`.
const Expr* assigned(const Binding& binding) {
    const Stmt* stmt = binding.statement;
    const bool is_shared = stmt != nullptr && stmt->kind == StmtKind::assign && stmt->exprs.size() > 2;
    return is_shared ? nullptr : assigned_value(binding);
}

bool is_made_in_place(const Binding& binding) {
    const Expr* value = assigned(binding);
    const Stmt* stmt = binding.statement;
    if (value == nullptr)
        return stmt != nullptr && stmt->kind == StmtKind::augmented && is_bound_by(binding, (*stmt)[0]);
    return (value->kind >= ExprKind::integer && value->kind <= ExprKind::dict) ||
           (is_comprehension(*value) && value->kind != ExprKind::generator);
}

// Whether it only ever holds what a literal or a display has made for it.
bool is_made_in_place(const Variable* variable) {
    return variable != nullptr &&
           std::ranges::all_of(variable->bindings, [](const Binding& binding) { return is_made_in_place(binding); });
}

bool goes_through_a_part(const Expr& expr) {
    return is_comprehension(expr) || expr.kind == ExprKind::starred ||
           (expr.kind == ExprKind::comparand && (expr.op == syntax::Op::in || expr.op == syntax::Op::not_in));
}

bool goes_through_its_value(const Stmt& stmt) {
    return stmt.kind == StmtKind::for_ || stmt.kind == StmtKind::augmented ||
           (stmt.kind == StmtKind::assign &&
            std::any_of(stmt.exprs.begin(), stmt.exprs.end() - 1, is_sequence_display));
}

// The variable that a name is, if it belongs to this call or comprehension.
const Variable* local(const Scope& scope, const Expr& expr) {
    const Variable* variable = expr.kind == ExprKind::name ? scope.find(expr.text) : nullptr;
    return variable != nullptr && variable->scope == &scope ? variable : nullptr;
}

bool binds_only_locals(const Scope& scope, const Expr& target) {
    if (!is_sequence_display(target) && target.kind != ExprKind::starred) return local(scope, target) != nullptr;
    return std::ranges::all_of(target.children, [&](const Expr& item) { return binds_only_locals(scope, item); });
}

// As `def __iter__(self): return iter(self.cards)`.
bool only_hands_on(const Variable& method) {
    const Stmt* def = method.bindings[0].statement;
    if (method.bindings.size() > 1 || def == nullptr || def->kind != StmtKind::def || def->exprs.size() > 2)
        return false;
    const Stmt& only = def->body[0];
    return only.kind == StmtKind::return_ && only[0].kind == ExprKind::call && only[0][0].text == "iter" &&
           only[0].children.size() == 2 && only[0][1].kind == ExprKind::attribute &&
           only[0][1][0].kind == ExprKind::name;
}

// Whether a method's variable only ever holds what the method has made, so that to change that shows nowhere else.
bool is_own(const Methods& methods, const Variable* variable) {
    const auto is_new = [&](const Expr& value) {
        if (value.kind == ExprKind::binary || value.kind == ExprKind::unary) return !changes_in_place(methods);
        if (value.kind == ExprKind::subscript)
            return value[1].kind == ExprKind::slice && !methods.has_arrays && !methods.members.contains("__getitem__");
        if (value.kind != ExprKind::call) return false;
        if (value[0].kind == ExprKind::attribute)
            return is_among(value[0].text, "join format Counter") && !methods.members.contains(value[0].text);
        const Variable* callee = variable->scope->find(value[0].text);
        return is_among(value[0].text, "Counter dict float int len list set sorted str sum") &&
               (callee == nullptr || callee->bindings[0].import);
    };
    return variable != nullptr && std::ranges::all_of(variable->bindings, [&](const Binding& binding) {
               const Expr* value = assigned(binding);
               return is_made_in_place(binding) || (value != nullptr && is_new(*value));
           });
}

// Apart from what its target and its value read.
bool changes_only_its_own(const Methods& methods, const Scope& scope, const Stmt& stmt) {
    if (stmt.kind != StmtKind::augmented && (stmt.kind != StmtKind::assign || stmt.exprs.size() != 2)) return false;
    const Expr& target = stmt[0];
    const bool is_item = target.kind == ExprKind::subscript && is_own(methods, local(scope, target[0]));
    if (stmt.kind == StmtKind::assign) return is_item;
    // Only `*=` changes a container by a number.
    const bool is_step = stmt[1].kind == ExprKind::integer && stmt.op != syntax::Op::multiply && !methods.has_arrays &&
                         !changes_in_place(methods);
    return is_own(methods, local(scope, target)) || (is_step && (is_item || local(scope, target) != nullptr));
}

// Whether it is an attribute of the object that `__init__` is making.
bool is_being_made(const Scope& scope, const Expr& target) {
    const Stmt* def = scope.kind == Scope::Kind::function ? scope.definition : nullptr;
    if (def == nullptr || !is_among(def->text, "__init__ __post_init__") || target.kind != ExprKind::attribute)
        return false;
    const Variable* self = local(scope, target[0]);
    return self != nullptr && self->bindings.size() == 1 && !(*def)[0].children.empty() &&
           (*def)[0][0].text == self->name;
}

}  // namespace

const Purity::Survey& Purity::survey() {
    if (survey_) return *survey_;
    survey_ = Survey{};
    for (const auto [file, stmt] : plan_.statements) survey(file->scopes.top(), *stmt);
    return *survey_;
}

void Purity::survey(const Scope& scope, const Stmt& stmt) {
    // Going through an object may run any code.
    if (stmt.kind == StmtKind::class_)
        for (const auto& [name, member] : scope.file->scopes.of(stmt).variables)
            survey_->iterators |= name == "__next__" || (name == "__iter__" && !only_hands_on(member));
    const bool is_def = stmt.kind == StmtKind::def;
    for (size_t i = 0; i < stmt.exprs.size(); ++i)
        if (i != 1 || (!is_def && stmt.kind != StmtKind::annotated))
            survey(scope, stmt[i], i == 1 && stmt.kind == StmtKind::for_);
    // A name that is bound in several ways has no one meaning.
    if (stmt.kind == StmtKind::import_from)
        for (const Expr& alias : stmt.exprs) {
            survey_->defaultdicts |= alias.text == "defaultdict";
            const Variable* variable = scope.find(import_of(stmt, alias).first);
            if (variable != nullptr && model_.meaning(*variable).kind == Meaning::Kind::variable)
                survey_->iterators |= is_among(stmt.text, "itertools heapq");
        }
    for (const Stmt& child : stmt.body) survey(is_definition(stmt) ? scope.file->scopes.of(stmt) : scope, child);
    for (const Stmt& child : stmt.otherwise) survey(scope, child);
}

void Purity::survey(const Scope& scope, const Expr& expr, bool is_used_up) {
    const Meaning known = model_.meaning(scope, expr);
    const bool is_attribute = expr.kind == ExprKind::attribute;
    const bool is_lazy = expr.kind == ExprKind::generator || is_among(word_of(known), lazy_functions) ||
                         (known.in_library() && known.name.starts_with("itertools.")) ||
                         (is_attribute && expr.text == "elements") ||
                         (model_.entry().yields() && known.variable == model_.entry().variable);
    const bool yields = expr.kind == ExprKind::yield || expr.kind == ExprKind::yield_from;
    const bool gives_iterators = is_among(word_of(known), "groupby tee");
    survey_->iterators |= (is_lazy && !is_used_up) || gives_iterators || (yields && &scope != model_.entry().scope);
    survey_->defaultdicts |= known.is("collections.defaultdict") || (is_attribute && expr.text == "defaultdict");

    const Meaning callee = expr.kind == ExprKind::call ? model_.meaning(scope, expr[0]) : Meaning{};
    if (callee.is("collections.namedtuple")) survey_->fields += expr.span.text();
    const bool consumes =
        is_among(word_of(callee), consumers) ||
        (expr.kind == ExprKind::call && expr[0].text == "join" && expr[0].kind == ExprKind::attribute);
    // An iterator that is given to another is used up with it.
    const bool passes_on = is_used_up && is_among(word_of(callee), lazy_functions);
    for_each_part(scope, expr, [&](const Scope& inner, const Expr& part, const Expr& parent) {
        const auto place = &part - parent.children.data();
        if (parent.kind != ExprKind::call)
            return survey(inner, part,
                          parent.kind == ExprKind::starred || (parent.kind == ExprKind::for_clause && place == 1));
        // A bare name is the function itself, and not an iterator that it has made.
        const bool is_made = part.kind == ExprKind::call || part.kind == ExprKind::generator;
        survey(inner, part, place == 0 ? is_used_up && !is_made : is_made && (passes_on || (consumes && place == 1)));
    });
}

bool Purity::may_insert(const Scope& scope, const Expr& expr) {
    if (expr.kind != ExprKind::subscript) return formats_by_key(expr) && survey().defaultdicts;
    const Expr& base = expr[0];
    return expr[1].kind != ExprKind::slice && base.kind != ExprKind::string && !is_sequence_display(base) &&
           survey().defaultdicts && !is_made_in_place(model_.meaning(scope, base).variable);
}

bool Purity::is_pure(const Scope& scope, const Expr& expr) {
    if (methods() != nullptr && methods_->are_busy && !expr.children.empty()) return false;
    if (expr.kind == ExprKind::attribute && methods_->busy_properties.contains(expr.text)) return false;
    if (expr.kind == ExprKind::named || expr.kind == ExprKind::yield || expr.kind == ExprKind::yield_from) return false;
    if (may_insert(scope, expr)) return false;
    if (expr.kind == ExprKind::call && !is_pure_call(scope, expr)) return false;
    bool pure = !survey().iterators || !goes_through_a_part(expr);
    for_each_part(scope, expr, [&](const Scope& inner, const Expr& part, const Expr& parent) {
        const bool is_target = parent.kind == ExprKind::for_clause && &part == parent.children.data();
        pure = pure && (is_target ? binds_only_locals(inner, part) : is_pure(inner, part));
    });
    return pure;
}

// Apart from what its parts do.
bool Purity::is_pure_call(const Scope& scope, const Expr& call) {
    if (is_output_call(model_, scope, call)) return !takes_rows(model_, scope, call) || !survey().iterators;
    for (const Expr& argument : call.children)
        if (argument.kind == ExprKind::double_starred ||
            (argument.kind == ExprKind::keyword && argument.text == "key" && !is_pure_function(scope, argument[0])))
            return false;
    const Expr& callee = call[0];
    const Meaning known = model_.meaning(scope, callee);
    if (may_fill_an_array(known, call)) return false;
    if (is_among(word_of(known), "map filter"))
        return !survey().iterators && call.children.size() > 1 && is_pure_function(scope, call[1]);
    if (callee.kind != ExprKind::attribute || known.kind != Meaning::Kind::undefined)
        return is_pure_function(scope, callee);
    if (survey().fields.find(callee.text) != std::string::npos) return false;
    if (methods() != nullptr) {
        if (methods_->may_be_assigned(callee.text) || methods_->members.contains("__getattr__")) return false;
        // A base is judged with the class that is being made.
        if (callee.text == "__init__")
            return scope.definition != nullptr && scope.definition->text == "__init__" &&
                   callee[0].kind == ExprKind::call && callee[0][0].text == "super";
        if (!methods_->open.empty() && !methods_->members.contains(callee.text) &&
            is_among(callee.text, changing_methods) && is_own(*methods_, local(scope, callee[0])))
            return true;
        if (methods_->members.contains(callee.text)) {
            if (callee.text == "__post_init__" || !is_pure_method(callee.text) || is_property(*methods_, callee.text))
                return false;
            if (!is_among(callee.text, library_methods)) return true;
        }
    }
    if (survey().iterators && is_among(callee.text, "join extend")) return false;
    return is_among(callee.text, pure_methods) || only_reads_an_array(callee.text) ||
           (calls_ > 0 && is_among(callee.text, changing_methods) && is_made_in_place(local(scope, callee[0])));
}

// Whatever its arguments. The body of a lambda is a part of the expression that it is written in.
bool Purity::is_pure_function(const Scope& scope, const Expr& callee) {
    if (callee.kind == ExprKind::lambda || callee.kind == ExprKind::none) return true;
    const Meaning known = model_.meaning(scope, callee);
    if (known.is("tqdm.tqdm") || known.is("tqdm.trange")) return true;
    if (known.name == "builtins.super" || known.name == "builtins.hash") return true;
    if (known.in_library()) {
        const std::string_view word = word_of(known);
        const bool goes_through = is_among(word, consumers) || is_among(word, "enumerate reversed zip") ||
                                  known.name.starts_with("math.") || known.name.starts_with("statistics.");
        if (known.name.starts_with("numpy."))
            return !known.name.starts_with("numpy.random.") && (word != "fromiter" || !survey().iterators);
        return is_among(word, plain_functions) || (goes_through && !survey().iterators);
    }
    const Variable* variable = known.variable;
    if (variable == nullptr || variable->bindings.size() != 1 || calls_ == most_calls) return false;
    // A recursion finds the entry false, since it may not end.
    if (const auto [entry, is_new] = functions_.try_emplace(variable, false); !is_new) return entry->second;
    const Binding& binding = variable->bindings[0];
    const Stmt* def = binding.statement;
    bool pure = false;
    ++calls_;
    if (const Expr* value = assigned(binding))
        pure = value->kind == ExprKind::lambda && is_pure(*binding.scope, *value);
    else if (def != nullptr && def->kind == StmtKind::def && def->exprs.size() == 2 && def->text == variable->name)
        pure = is_pure(binding.scope->file->scopes.of(*def), def->body);
    else if (def != nullptr && def->kind == StmtKind::class_ && def->text == variable->name)
        pure = is_pure_class(*binding.scope, *def);
    --calls_;
    return functions_[variable] = pure;
}

bool Purity::is_pure(const Scope& scope, const std::vector<Stmt>& block) {
    return std::ranges::all_of(block, [&](const Stmt& stmt) {
        return is_pure_statement(scope, stmt) && is_pure(scope, stmt.body) && is_pure(scope, stmt.otherwise);
    });
}

// Apart from its blocks.
bool Purity::is_pure_statement(const Scope& scope, const Stmt& stmt) {
    const auto pure = [&](const Expr& expr) { return is_pure(scope, expr); };
    const auto is_local = [&](const Expr& target) {
        return binds_only_locals(scope, target) ||
               (is_being_made(scope, target) && methods() != nullptr && !is_property(*methods_, target.text));
    };
    const bool in_method = methods() != nullptr && !methods_->open.empty();
    if (survey().iterators && goes_through_its_value(stmt)) return false;
    // A method is taken to end, and as elsewhere, an error in work that is left out is skipped.
    if (in_method) {
        if (stmt.kind == StmtKind::raise) return true;
        if (stmt.kind == StmtKind::while_ || changes_only_its_own(*methods_, scope, stmt))
            return std::ranges::all_of(stmt.exprs, pure);
    }
    switch (stmt.kind) {
    case StmtKind::expression:
    case StmtKind::pass:
    case StmtKind::break_:
    case StmtKind::continue_:
    case StmtKind::return_:
    case StmtKind::assert_:
    case StmtKind::if_: return std::ranges::all_of(stmt.exprs, pure);
    case StmtKind::assign:
    case StmtKind::for_:
        return std::all_of(stmt.exprs.begin(), stmt.exprs.end() - 1, is_local) && pure(stmt.exprs.back());
    case StmtKind::annotated: return is_local(stmt[0]) && pure(stmt[2]);
    case StmtKind::augmented: return is_made_in_place(local(scope, stmt[0])) && pure(stmt[1]);
    default: return false;
    }
}

}  // namespace montmort::compile
