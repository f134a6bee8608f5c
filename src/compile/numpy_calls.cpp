#include "compile/numpy_calls.hpp"

#include <span>

#include "compile/python_names.hpp"

namespace montmort::compile {
namespace {

constexpr std::string_view methods_with_out =
    "all any argmax argmin clip cumprod cumsum dot max mean min prod round std sum var";

enum class Literals : uint8_t { integers, unknown, floats };  // the last among several decides

Literals literals_in(const Expr& expr) {
    switch (expr.kind) {
    case ExprKind::integer: return Literals::integers;
    case ExprKind::decimal: return Literals::floats;
    case ExprKind::unary: return expr.op == syntax::Op::negate ? literals_in(expr[0]) : Literals::unknown;
    case ExprKind::list_comprehension: return literals_in(expr[0]);
    case ExprKind::binary:
        return expr.op == syntax::Op::multiply && expr[0].kind == ExprKind::list &&
                       (expr[1].kind == ExprKind::integer || literals_in(expr[0]) == Literals::floats)
                   ? literals_in(expr[0])
                   : Literals::unknown;
    case ExprKind::list:
    case ExprKind::tuple: {
        Literals found = expr.children.empty() ? Literals::unknown : Literals::integers;
        for (const Expr& item : expr.children) found = std::max(found, literals_in(item));
        return found;
    }
    default: return Literals::unknown;
    }
}

}  // namespace

bool is_numpys(const Meaning& meaning) { return meaning.in_library() && meaning.name.starts_with("numpy."); }

bool only_reads_an_array(std::string_view method) {
    return is_among(method, methods_with_out) ||
           is_among(method, "argsort astype flatten item nonzero ravel repeat reshape tolist");
}

Written written_by_option(std::string_view keyword) {
    if (keyword == "out") return Written::its_value;
    return keyword == "inplace" || keyword.starts_with("overwrite_") ? Written::first_argument : Written::nothing;
}

bool may_fill_an_array(const Meaning& callee, const Expr& call) {
    const bool is_method = callee.kind == Meaning::Kind::undefined && call[0].kind == ExprKind::attribute &&
                           (is_among(call[0].text, methods_with_out) || call[0].text == "take");
    if (!is_method && !is_numpys(callee)) return false;
    const auto arguments = std::span(call.children).subspan(1);
    if (std::ranges::any_of(arguments, [](const Expr& argument) {
            return argument.kind == ExprKind::keyword && written_by_option(argument.text) != Written::nothing;
        }))
        return true;
    // The prelude has no parameter for it. Where that takes any number, it follows the array and an axis at least.
    auto most = is_method ? (call[0].text == "clip" ? 2 : 1) : ptrdiff_t{2};
    if (callee.definition != nullptr && callee.definition->kind == StmtKind::def) {
        const std::vector<Expr>& parameters = (*callee.definition)[0].children;
        if (std::ranges::count(parameters, ExprKind::star_parameter, &Expr::kind) == 0) most = std::ssize(parameters);
    }
    return std::ranges::count_if(arguments, is_plain_argument) > most;
}

const char* literal_dtype(const Meaning& callee, const Expr& call) {
    const size_t count = call.children.size() - 1;
    Literals found = Literals::integers;
    if ((callee.is("numpy.array") || callee.is("numpy.asarray")) && count == 1)
        found = literals_in(call[1]);
    else if (callee.is("numpy.full") && count == 2 && call[1].kind != ExprKind::keyword)
        found = literals_in(call[2]);
    else if (callee.is("numpy.arange") && count <= 3 && call.children.back().kind != ExprKind::keyword)
        for (size_t i = 1; i <= count; ++i) found = std::max(found, literals_in(call[i]));
    else
        return nullptr;
    return found == Literals::unknown ? nullptr : found == Literals::floats ? "float" : "int";
}

}  // namespace montmort::compile
