#include "compile/numpy_values.hpp"

#include <tuple>
#include <utility>

#include "compile/numpy_calls.hpp"
#include "compile/output_calls.hpp"
#include "compile/python_names.hpp"

namespace montmort::compile {
namespace {

// They give Python's own values, and keep no hold on an argument.
constexpr std::string_view plain_results =
    "builtins.all builtins.any builtins.bool builtins.float builtins.format builtins.int builtins.isinstance "
    "builtins.len builtins.print builtins.range builtins.repr builtins.str random.randint random.random "
    "random.randrange numpy.random.seed numpy.random.shuffle";
// They keep no hold on an argument, but in what they give.
constexpr std::string_view passing_results =
    "builtins.abs builtins.enumerate builtins.list builtins.round builtins.set builtins.sum builtins.tuple "
    "builtins.zip";

// Most of numpy's draws give Python's own numbers, unless they are given a size.
bool is_plain_draw(const Meaning& callee, const Expr& call) {
    if (!callee.in_library() || !callee.name.starts_with("numpy.random.")) return false;
    const std::string_view word = std::string_view(callee.name).substr(callee.name.rfind('.') + 1);
    const size_t parameters = is_among(word, "binomial normal randint uniform") ? 2
                              : is_among(word, "exponential geometric poisson") ? 1
                                                                                : 0;
    return (parameters > 0 || is_among(word, "rand randn random")) && call.children.size() <= 1 + parameters &&
           std::ranges::none_of(call.children, [](const Expr& part) {
               return (part.kind == ExprKind::keyword && part.text == "size") || is_sequence_display(part) ||
                      part.kind == ExprKind::starred || part.kind == ExprKind::double_starred;
           });
}

}  // namespace

NumpyValues::NumpyValues(const Model& model) : model_(model) {
    for (auto before = std::tuple(size_t{0}, false, false);;) {
        for (const auto [file, stmt] : model.statements()) follow(file->scopes.top(), *stmt);
        const auto now = std::tuple(variables_.size(), are_in_use_, have_escaped_);
        if (!are_in_use_ || std::exchange(before, now) == now) return;
    }
}

bool NumpyValues::may_be(const Scope& scope, const Expr& expr) const {
    if (!are_in_use_) return false;
    const Meaning known = model_.meaning(scope, expr);
    if (const Variable* variable = known.variable)
        return variables_.contains(variable) || std::ranges::any_of(variable->bindings, [&](const Binding& binding) {
                   // A parameter, a loop's variable, or another file's.
                   const bool is_given = binding.statement == nullptr || binding.statement->kind == StmtKind::for_;
                   return binding.import || (is_given && have_escaped_ && !is_counter(binding));
               });
    if (known.kind != Meaning::Kind::undefined) return is_numpys(known);
    switch (expr.kind) {
    case ExprKind::call: return may_give(scope, expr);
    case ExprKind::attribute:
    case ExprKind::subscript: return have_escaped_ || may_be(scope, expr[0]);
    case ExprKind::conditional: return may_be(scope, expr[1]) || may_be(scope, expr[2]);
    case ExprKind::lambda: return may_be(scope.file->scopes.of(expr), expr[1]);
    case ExprKind::fstring: return false;
    case ExprKind::unary: return expr.op != syntax::Op::not_ && may_be(scope, expr[0]);
    case ExprKind::compare:
        return (expr.children.size() > 2 || expr[1].op < syntax::Op::is) && any_part_may_be(scope, expr);
    default:
        return is_comprehension(expr) ? may_be(scope.file->scopes.of(expr), expr[0]) : any_part_may_be(scope, expr);
    }
}

bool NumpyValues::is_counter(const Binding& binding) const {
    if (binding.statement == nullptr) return false;
    const Expr& iterable = (*binding.statement)[1];
    return iterable.kind == ExprKind::call && model_.meaning(*binding.scope, iterable[0]).is("builtins.range");
}

bool NumpyValues::any_part_may_be(const Scope& scope, const Expr& expr) const {
    return std::ranges::any_of(expr.children, [&](const Expr& part) { return may_be(scope, part); });
}

bool NumpyValues::may_give(const Scope& scope, const Expr& call) const {
    const Meaning callee = model_.meaning(scope, call[0]);
    if ((callee.in_library() && is_among(callee.name, plain_results)) || is_plain_draw(callee, call)) return false;
    if (call[0].kind == ExprKind::attribute && call[0].text == "tolist" && callee.kind == Meaning::Kind::undefined)
        return false;
    return have_escaped_ || any_part_may_be(scope, call);
}

void NumpyValues::bind(const Scope& scope, const Expr& target) {
    if (target.kind == ExprKind::name)
        variables_.insert(scope.find(target.text));
    else if (is_sequence_display(target) || target.kind == ExprKind::starred)
        for (const Expr& item : target.children) bind(scope, item);
    else
        have_escaped_ |= target.present();
}

void NumpyValues::follow(const Scope& scope, const Stmt& stmt) {
    const bool has_annotation = stmt.kind == StmtKind::def || stmt.kind == StmtKind::annotated;
    for (size_t i = 0; i < stmt.exprs.size(); ++i)
        if (i != 1 || !has_annotation) follow(scope, stmt[i]);
    const bool assigns = stmt.kind == StmtKind::assign || stmt.kind == StmtKind::annotated ||
                         stmt.kind == StmtKind::augmented || stmt.kind == StmtKind::for_;
    for (size_t i = 0; assigns && i < (stmt.kind == StmtKind::assign ? stmt.exprs.size() - 1 : 1); ++i)
        if (may_be(scope, stmt.exprs.back()) || (have_escaped_ && is_sequence_display(stmt[i]))) {
            bind(scope, stmt[i]);
            have_escaped_ |= stmt.kind == StmtKind::augmented || scope.kind == Scope::Kind::class_body;
        }
    if (stmt.kind == StmtKind::return_ && scope.definition != nullptr && may_be(scope, stmt[0])) {
        variables_.insert(scope.parent->find(scope.definition->text));
        have_escaped_ |= scope.parent->kind == Scope::Kind::class_body;
    }
    for (const Stmt& child : stmt.body) follow(is_definition(stmt) ? scope.file->scopes.of(stmt) : scope, child);
    for (const Stmt& child : stmt.otherwise) follow(scope, child);
}

void NumpyValues::follow(const Scope& scope, const Expr& expr) {
    if (is_comprehension(expr)) {
        const Scope& inner = scope.file->scopes.of(expr);
        follow(inner, expr[0]);
        for (size_t i = 1; i < expr.children.size(); ++i) {
            if (may_be(i == 1 ? scope : inner, expr[i][1])) bind(inner, expr[i][0]);
            for (size_t j = 1; j < expr[i].children.size(); ++j) follow(i == 1 && j == 1 ? scope : inner, expr[i][j]);
        }
        return;
    }
    if (expr.kind == ExprKind::parameters) {
        for (const Expr& parameter : expr.children) {
            follow(scope, parameter[0]);
            have_escaped_ |= may_be(scope, parameter[0]);
        }
        return;
    }
    if (expr.kind == ExprKind::lambda) {
        follow(scope, expr[0]);
        return follow(scope.file->scopes.of(expr), expr[1]);
    }
    const Meaning known = model_.meaning(scope, expr.kind == ExprKind::call ? expr[0] : expr);
    const bool is_call = expr.kind == ExprKind::call;
    const bool is_plain =
        is_call && known.in_library() && (is_among(known.name, plain_results) || is_plain_draw(known, expr));
    are_in_use_ |= is_numpys(known) && !is_plain;
    if (expr.kind == ExprKind::named && may_be(scope, expr[1])) bind(scope, expr[0]);
    if (expr.kind == ExprKind::yield || expr.kind == ExprKind::yield_from)
        have_escaped_ |= any_part_may_be(scope, expr);
    if (is_call && !is_plain && !is_numpys(known) && !is_output_call(model_, scope, expr)) {
        const bool keeps_none = is_among(known.name, passing_results) || known.name.starts_with("statistics.");
        for (size_t i = 1; i < expr.children.size(); ++i)
            (keeps_none ? are_passed_ : have_escaped_) |= may_be(scope, expr[i]);
    }
    for (size_t i = is_plain ? 1 : 0; i < expr.children.size(); ++i) follow(scope, expr[i]);
}

}  // namespace montmort::compile
