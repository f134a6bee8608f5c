// Expressions that compute one value from their operands.
#include <algorithm>

#include "compile/emit/function.hpp"
#include "compile/python2/lower.hpp"

namespace montmort::compile {
namespace {

const exact::Rational* number_in(const Constant* constant) {
    return constant != nullptr && constant->kind == Constant::Kind::number ? &constant->number : nullptr;
}

// Large numbers are left to the machine, which can be interrupted.
std::optional<exact::Rational> fold(syntax::Op op, const exact::Rational* a, const exact::Rational* b) {
    if (a == nullptr || b == nullptr || a->bits() + b->bits() > 4096) return std::nullopt;
    if (op == syntax::Op::add) return *a + *b;
    if (op == syntax::Op::subtract) return *a - *b;
    if (op == syntax::Op::multiply) return *a * *b;
    if (op == syntax::Op::divide && b->sign() != 0) return *a / *b;
    if (op == syntax::Op::classic_divide && b->sign() != 0 && (*a / *b).is_integer()) return *a / *b;
    return std::nullopt;
}

[[noreturn]] void refuse_expression(const Expr& expr) {
    switch (expr.kind) {
    case ExprKind::imaginary:
        refuse(expr.span, "complex numbers are not supported", "keep the real and imaginary parts in a tuple");
    case ExprKind::bytes: refuse(expr.span, "bytes are not supported", "use a string, or a list of integers");
    case ExprKind::ellipsis: refuse(expr.span, "`...` is not supported as a value", "use `None`");
    case ExprKind::await: refuse(expr.span, "`await` is not supported", "call an ordinary function");
    case ExprKind::slice:
        refuse(expr.span, "a slice inside a tuple is not supported", "index one level at a time, as `grid[a:b][c]`");
    case ExprKind::starred:
        refuse_syntax(expr.span, "a starred expression cannot be used here", "put it in a list or a tuple");
    case ExprKind::refused:
        refuse(expr.span, expr.text.substr(0, expr.text.find('\n')), expr.text.substr(expr.text.find('\n') + 1));
    default: refuse(expr.span, "this expression is not supported");
    }
}

}  // namespace

Operand FunctionCompiler::value(const Expr& expr, Register hint) {
    if (const std::optional<Operand> special = script_value(expr, hint)) return *special;
    switch (expr.kind) {
    case ExprKind::name: return name(expr, hint);
    case ExprKind::integer:
    case ExprKind::decimal: return pool_.number(number_of(expr));
    case ExprKind::string: return pool_.string(expr.text);
    case ExprKind::none: return pool_.none();
    case ExprKind::true_:
    case ExprKind::false_: return pool_.boolean(expr.kind == ExprKind::true_);
    case ExprKind::fstring:
    case ExprKind::field: return formatted(expr, hint);
    case ExprKind::tuple:
    case ExprKind::list: return sequence(expr, expr.kind == ExprKind::tuple, hint);
    case ExprKind::set: return set(expr, hint);
    case ExprKind::dict: return dict_of(pointers_to(expr.children), "_merge", expr.span, hint);
    case ExprKind::list_comprehension:
    case ExprKind::set_comprehension:
    case ExprKind::dict_comprehension:
    case ExprKind::generator: return comprehension(expr, hint);
    case ExprKind::unary: return unary(expr, hint);
    case ExprKind::binary: return binary(expr, hint);
    case ExprKind::boolean: return short_circuit(expr, hint);
    case ExprKind::compare: return comparison(expr, hint);
    case ExprKind::conditional: {
        const Register result = pick(hint);
        choose(
            expr[0], [&] { into(result, expr[1]); }, [&] { into(result, expr[2]); });
        return result;
    }
    case ExprKind::named: {
        const Register home = home_of(expr[0]);
        const Operand result = value(expr[1], home);
        store(variable(expr[0].text), result, expr.span);
        return home != anywhere ? home : result;
    }
    case ExprKind::call: return call(expr, hint);
    case ExprKind::attribute: return attribute(expr, hint);
    case ExprKind::subscript: return subscript(expr, hint);
    case ExprKind::lambda: return make_function({scopes_, nullptr, &expr}, expr.span, hint);
    case ExprKind::yield:
    case ExprKind::yield_from: return yield(expr, hint, true);
    default: refuse_expression(expr);
    }
}

// A register that may be written before the expression is finished, which a variable's may not.
Register FunctionCompiler::scratch(Register hint) {
    return hint != anywhere && code_.variable_in(hint) == nullptr ? hint : code_.temporary();
}

Register FunctionCompiler::emit(Instruction instruction, Span span, Register hint) {
    instruction.a = pick(hint);
    code_.emit(instruction, span);
    return instruction.a;
}

void FunctionCompiler::move(Register to, Operand from, Span span) {
    if (to != from) code_.emit({.op = Op::move, .a = to, .b = from}, span);
}

void FunctionCompiler::into(Register to, const Expr& expr) {
    const Temporaries temporaries(code_);
    move(to, value(expr, to), expr.span);
}

Operand FunctionCompiler::copy(Operand operand, Span span) {
    return code_.variable_in(operand) != nullptr ? emit({.op = Op::move, .b = operand}, span, anywhere) : operand;
}

// An operand that keeps its value while the rest of `whole` is evaluated. Only `:=` can change a register meanwhile.
Operand FunctionCompiler::held(const Expr& expr, Span whole) {
    const Operand operand = value(expr);
    const Variable* local = code_.variable_in(operand);
    const auto changes = [&](Span walrus) { return holds(whole, walrus) && !holds(expr.span, walrus); };
    return local != nullptr && std::ranges::any_of(local->walruses, changes) ? copy(operand, expr.span) : operand;
}

std::vector<Operand> FunctionCompiler::operands(Exprs exprs, Span whole) {
    std::vector<Operand> found;
    for (const Expr& expr : exprs) found.push_back(held(expr, {whole.file, expr.span.begin, whole.end}));
    return found;
}

Operand FunctionCompiler::unary(const Expr& expr, Register hint) {
    Operand operand = 0;
    {
        const Temporaries temporaries(code_);
        operand = value(expr[0]);
        check_numpy_operands(expr.op, expr[0], expr[0], operand, operand, expr.span);
    }
    const UnaryOp op = expr.op == syntax::Op::negate   ? UnaryOp::negate
                       : expr.op == syntax::Op::plus   ? UnaryOp::plus
                       : expr.op == syntax::Op::invert ? UnaryOp::invert
                                                       : UnaryOp::logical_not;
    if (const exact::Rational* number = number_in(pool_[operand])) {
        if (op == UnaryOp::negate) return pool_.number(-*number);
        if (op == UnaryOp::plus) return operand;
    }
    return emit({.op = Op::unary, .sub = static_cast<uint8_t>(op), .b = operand}, expr.span, hint);
}

Instruction FunctionCompiler::arithmetic(syntax::Op op, Operand left, Operand right, Span span) {
    BinaryOp sub = BinaryOp::add;
    switch (op) {
    case syntax::Op::add: break;
    case syntax::Op::subtract: sub = BinaryOp::subtract; break;
    case syntax::Op::multiply: sub = BinaryOp::multiply; break;
    case syntax::Op::divide: sub = BinaryOp::divide; break;
    case syntax::Op::floor_divide: sub = BinaryOp::floor_divide; break;
    case syntax::Op::modulo: sub = BinaryOp::modulo; break;
    case syntax::Op::power: sub = BinaryOp::power; break;
    case syntax::Op::shift_left: sub = BinaryOp::shift_left; break;
    case syntax::Op::shift_right: sub = BinaryOp::shift_right; break;
    case syntax::Op::bit_and: sub = BinaryOp::bit_and; break;
    case syntax::Op::bit_or: sub = BinaryOp::bit_or; break;
    case syntax::Op::bit_xor: sub = BinaryOp::bit_xor; break;
    default: refuse(span, "the operator `@` is not supported", "write the product with `sum` and `zip`");
    }
    const Op code = sub == BinaryOp::add ? Op::add : sub == BinaryOp::subtract ? Op::subtract : Op::binary;
    return {.op = code, .sub = static_cast<uint8_t>(sub), .b = left, .c = right};
}

Operand FunctionCompiler::binary(const Expr& expr, Register hint) {
    Operand left = 0;
    Operand right = 0;
    {
        const Temporaries temporaries(code_);
        left = held(expr[0], expr.span);
        right = value(expr[1]);
        check_numpy_operands(expr.op, expr[0], expr[1], left, right, expr.span);
    }
    if (auto folded = fold(expr.op, number_in(pool_[left]), number_in(pool_[right])))
        return pool_.number(std::move(*folded));
    if (expr.op == syntax::Op::classic_divide) return classic_divide(expr.children, {left, right}, expr.span, hint);
    return emit(arithmetic(expr.op, left, right, expr.span), expr.span, hint);
}

Register FunctionCompiler::classic_divide(Exprs exprs, std::vector<Operand> operands, Span span, Register hint) {
    for (const std::string& text : python2::division_texts(*scope_->file, exprs[0], exprs[1], span))
        operands.push_back(pool_.string(text));
    return call_builtin("_classic_divide", std::move(operands), span, hint);
}

// The object and its key, or the object and the three parts of its slice.
std::vector<Operand> FunctionCompiler::subscript_parts(const Expr& expr, Span whole) {
    std::vector<Operand> parts{held(expr[0], whole)};
    for (const Expr& part : expr[1].kind == ExprKind::slice ? Exprs(expr[1].children) : Exprs(&expr[1], 1))
        parts.push_back(part.present() ? held(part, whole) : pool_.none());
    return parts;
}

Operand FunctionCompiler::get_item(std::span<const Operand> parts, Span span, Register hint) {
    if (parts.size() == 2) return emit({.op = Op::get_item, .b = parts[0], .c = parts[1]}, span, hint);
    return call_builtin("_get_slice", {parts.begin(), parts.end()}, span, hint);
}

Operand FunctionCompiler::subscript(const Expr& expr, Register hint) {
    std::vector<Operand> parts;
    {
        const Temporaries temporaries(code_);
        parts = subscript_parts(expr, expr.span);
    }
    return get_item(parts, expr.span, hint);
}

Operand FunctionCompiler::attribute(const Expr& expr, Register hint) {
    if (is_super(expr[0])) return inherited(expr, hint);
    if (const Meaning member = meaning(expr); member.kind != Meaning::Kind::undefined)
        return load(member, expr.span, hint);
    Operand object = 0;
    {
        const Temporaries temporaries(code_);
        object = value(expr[0]);
    }
    return emit({.op = Op::get_attribute, .b = object, .c = attribute_name(expr)}, expr.span, hint);
}

Operand FunctionCompiler::formatted(const Expr& expr, Register hint) {
    if (expr.kind == ExprKind::fstring && expr.children.size() < 2)
        return expr.children.empty() ? pool_.string("") : value(expr[0], hint);
    std::vector<Operand> parts;
    {
        const Temporaries temporaries(code_);
        if (expr.kind == ExprKind::fstring)
            parts = operands(expr.children, expr.span);
        else
            parts = {held(expr[0], expr.span), pool_.string(expr.text),
                     expr[1].present() ? value(expr[1]) : pool_.string("")};
    }
    return call_builtin(expr.kind == ExprKind::fstring ? "_concat" : "_format", std::move(parts), expr.span, hint);
}

}  // namespace montmort::compile
