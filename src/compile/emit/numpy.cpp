// Where numpy's numbers and bools do not behave as Python's do.
#include <fmt/core.h>

#include "compile/emit/function.hpp"
#include "compile/numpy_calls.hpp"
#include "compile/python_names.hpp"

namespace montmort::compile {
namespace {

// In numpy a subtraction or a sign raises an error, so a script that has one means Python's bools.
bool differs_for_bools(syntax::Op op) {
    using enum syntax::Op;
    constexpr std::array differing{add,        multiply,    floor_divide, modulo, power,
                                   shift_left, shift_right, invert,       is,     is_not};
    return std::ranges::count(differing, op) > 0;
}

void refuse_if_it_rounds(const Meaning& function, Span span) {
    if (!is_among(function.name, "statistics.mean statistics.pvariance statistics.variance")) return;
    refuse(span,
           fmt::format("`{}` rounds its answer to an integer if these are numpy's integers, and they may be",
                       function.name),
           function.is("statistics.mean") ? "use `numpy.mean` or `statistics.fmean`" : "use `numpy.var`");
}

}  // namespace

// Null outside the model's own files, or if they make nothing of numpy's.
const NumpyValues* FunctionCompiler::numpy_values() const {
    const bool applies = is_in_model() && !scope_->file->in_prelude && linker_.numpy_values.are_in_use();
    return applies ? &linker_.numpy_values : nullptr;
}

// Whether it is called here or passed on.
void FunctionCompiler::check_numpy_function(const Meaning& function, Span span) {
    const NumpyValues* numpy = numpy_values();
    if (numpy != nullptr && numpy->have_escaped()) refuse_if_it_rounds(function, span);
}

// Before an operator. A unary one has its operand twice.
void FunctionCompiler::check_numpy_operands(syntax::Op op, const Expr& left, const Expr& right, Operand a, Operand b,
                                            Span span) {
    using syntax::Op;
    const NumpyValues* numpy = numpy_values();
    if (numpy == nullptr) return;
    const auto may_be = [&](const Expr& expr) { return numpy->may_be(*scope_, expr); };
    const auto may_be_bool = [&](Operand x) { return x >= 0 || pool_[x]->kind == Constant::Kind::boolean; };
    const auto may_be_sequence = [&](Operand x) { return x >= 0 || pool_[x]->kind == Constant::Kind::tuple; };
    const auto check = [&](const char* native, Operand x, Operand y) {
        const Temporaries temporaries(code_);
        call_builtin(native, {pool_.string(std::string(syntax::spelling(op))), x, y}, span, anywhere);
    };
    if (op == Op::equal || op == Op::not_equal) {
        if (may_be_sequence(a) && may_be(right)) check("_check_list_and_number", a, b);
        if (may_be_sequence(b) && may_be(left)) check("_check_list_and_number", b, a);
    } else if (differs_for_bools(op)) {
        if (may_be_bool(a) && may_be_bool(b) && (may_be(left) || may_be(right))) check("_check_bools", a, b);
    }
}

// As `rand(n) < p`. Nothing else can see those draws, so each may be one toss of a coin, and those can be pooled.
std::optional<Operand> FunctionCompiler::compare_fresh_draws(const Expr& expr, Operand left, Operand right,
                                                             Register hint) {
    using syntax::Op;
    const Op op = expr[1].op;
    if (numpy_values() == nullptr || op < Op::less || op > Op::greater_equal) return std::nullopt;
    const auto is_fresh = [&](const Expr& side) {
        const Meaning callee = side.kind == ExprKind::call && side.children.size() > 1 ? meaning(side[0]) : Meaning{};
        return callee.in_library() && callee.name.starts_with("numpy.random.") &&
               is_among(callee.name.substr(callee.name.rfind('.') + 1), "rand random uniform");
    };
    const bool is_first = is_fresh(expr[0]);
    if (!is_first && !is_fresh(expr[1][0])) return std::nullopt;
    return call_operand(linker_.library("numpy.random", "_compare_fresh"),
                        {left, pool_.string(std::string(syntax::spelling(op))), right, pool_.boolean(is_first)},
                        expr.span, hint);
}

// numpy's numbers have some of the methods of its arrays.
Operand FunctionCompiler::receiver_of(const Expr& call) {
    const Operand receiver = held(call[0][0], call.span);
    const NumpyValues* numpy = numpy_values();
    if (numpy == nullptr || !is_among(call[0].text, "astype clip item round tolist") ||
        !numpy->may_be(*scope_, call[0][0]))
        return receiver;
    return call_operand(linker_.library("numpy.scalars", "with_methods"), {receiver}, call.span, anywhere);
}

std::optional<Operand> FunctionCompiler::numpy_call(const Meaning& callee, const Expr& call, Register hint) {
    // The prelude's checks cost nothing in a model that could not fail them.
    if (callee.is("builtins._check_bools") && !linker_.numpy_values.may_reach_library()) return pool_.none();
    const NumpyValues* numpy = numpy_values();
    if (numpy == nullptr || !callee.in_library()) return std::nullopt;
    if (call.children.size() > 1 && numpy->may_be(*scope_, call[1])) refuse_if_it_rounds(callee, call.span);
    // The birthday problem: to count the distinct items is far cheaper than to list them.
    const bool counts = callee.is("builtins.len") && call.children.size() == 2 && call[1].kind == ExprKind::call &&
                        call[1].children.size() == 2 && meaning(call[1][0]).is("numpy.unique") && !has_star(call[1]) &&
                        call[1][1].kind != ExprKind::double_starred;
    const char* dtype = literal_dtype(callee, call);
    if (dtype == nullptr && !counts) return std::nullopt;
    const Register result = pick(hint);
    const Temporaries temporaries(code_);
    if (counts) return call_with({.op = Op::call, .b = linker_.library("numpy", "_count_unique")}, {}, call[1], result);
    return call_with({.op = Op::call, .b = linker_.library("numpy", "_typed")},
                     {linker_.library(callee), linker_.library("builtins", dtype)}, call, result);
}

}  // namespace montmort::compile
