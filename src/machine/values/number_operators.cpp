#include <fmt/core.h>

#include <array>
#include <cmath>

#include "machine/values/failure.hpp"
#include "machine/values/numbers.hpp"
#include "machine/values/text.hpp"
#include "machine/values/totals.hpp"
#include "machine/values/tracer.hpp"

namespace montmort::machine {

using exact::Integer;
using exact::Rational;

namespace {

std::string written(BinaryOp op, Value a, Value b) {
    const auto operand = [](Value x) {
        const std::string text = number_in_brief(x);
        return text.find_first_of("-/ ") == std::string::npos ? text : "(" + text + ")";
    };
    return fmt::format("{} {} {}", operand(a), spelling(op), operand(b));
}

// An exact number, without a copy of one that is in the heap.
const Rational& borrow(Value value, Rational& scratch) {
    if (value.is_object()) return value.as<Number>().value;
    scratch = to_rational(value);
    return scratch;
}

// Value::unbound() where the answer needs more than a word, or is an error.
Value word_binary(Heap& heap, BinaryOp op, int64_t a, int64_t b) {
    int64_t product = 0;
    switch (op) {
    case BinaryOp::add: return heap.integer(a + b);
    case BinaryOp::subtract: return heap.integer(a - b);
    case BinaryOp::multiply: return __builtin_mul_overflow(a, b, &product) ? Value::unbound() : heap.integer(product);
    case BinaryOp::divide: return b != 0 && a % b == 0 ? heap.integer(a / b) : Value::unbound();
    case BinaryOp::floor_divide:
        return b == 0 ? Value::unbound() : heap.integer(a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0));
    case BinaryOp::modulo:
        return b == 0 ? Value::unbound() : Value::small(a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0));
    case BinaryOp::power:
        if (b < 0 || b > 62) return Value::unbound();
        for (product = 1; b > 0; --b)
            if (__builtin_mul_overflow(product, a, &product)) return Value::unbound();
        return heap.integer(product);
    case BinaryOp::shift_left:
        if (b < 0 || b > 62 || __builtin_mul_overflow(a, int64_t{1} << b, &product)) return Value::unbound();
        return heap.integer(product);
    case BinaryOp::shift_right: return b < 0 ? Value::unbound() : Value::small(a >> std::min<int64_t>(b, 63));
    case BinaryOp::bit_and: return Value::small(a & b);
    case BinaryOp::bit_or: return Value::small(a | b);
    case BinaryOp::bit_xor: return Value::small(a ^ b);
    }
    return Value::unbound();
}

Value bitwise(Runtime& runtime, BinaryOp op, Value a, Value b) {
    if (!is_whole(type_of(a)) || !is_whole(type_of(b)))
        raise("TypeError", fmt::format("unsupported operand type(s) for {}: '{}' and '{}'", spelling(op), type_name(a),
                                       type_name(b)));
    const Integer x = to_integer(a);
    if (op == BinaryOp::shift_left || op == BinaryOp::shift_right) {
        const int64_t shift = to_index(b);
        if (shift < 0) raise("ValueError", "negative shift count");
        if (x.sign() == 0) return Value::small(0);
        if (op == BinaryOp::shift_right) return computed_number(runtime, x >> std::min<uint64_t>(shift, x.bits()));
        check_number_size(static_cast<double>(x.bits() + shift));
        return computed_number(runtime, x << shift);
    }
    const Integer y = to_integer(b);
    Integer result = op == BinaryOp::bit_and ? x & y : op == BinaryOp::bit_or ? x | y : x ^ y;
    if (type_of(a) == Type::boolean && type_of(b) == Type::boolean) return Value::boolean(result.sign() != 0);
    return computed_number(runtime, std::move(result));
}

void check_divisor(BinaryOp op, Value a, Value b) {
    if (op < BinaryOp::divide || op > BinaryOp::modulo || number_sign(b) != 0) return;
    const bool whole = is_whole(type_of(a)) && is_whole(type_of(b));
    if (op == BinaryOp::divide) raise("ZeroDivisionError", whole ? "division by zero" : "float division by zero");
    if (op == BinaryOp::modulo) raise("ZeroDivisionError", whole ? "integer modulo by zero" : "float modulo");
    raise("ZeroDivisionError", whole ? "integer division or modulo by zero" : "float floor division by zero");
}

void check_power(Value a, Value b) {
    const Type exponent = type_of(b);
    if (exponent == Type::infinity || type_of(a) == Type::infinity) return;
    if (number_sign(a) == 0 && number_sign(b) < 0)
        raise("ZeroDivisionError", "0.0 cannot be raised to a negative power");
    if (number_sign(a) < 0 && !is_whole(exponent) && !to_rational(b).is_integer())
        refuse(written(BinaryOp::power, a, b) + " is a complex number, which Montmort does not have",
               "take the root of the absolute value, or use math.cbrt");
}

Value real_power(Runtime& runtime, Value a, Value b) {
    const double result = std::pow(to_double(a), to_double(b));
    if (std::isinf(result)) raise("OverflowError", "(34, 'Numerical result out of range')");
    return runtime.heap.real(result);
}

Rational whole_power(const Rational& base, const Integer& exponent) {
    if (exponent.sign() == 0) return 1;
    if (base.is_integer() && base.numerator().bits() <= 1) return (exponent & 1).sign() != 0 ? base : base * base;
    const double bits = Rational(base.numerator()).log2() + Rational(base.denominator()).log2();
    check_number_size(exponent.is_small() ? bits * std::abs(static_cast<double>(exponent.small())) : HUGE_VAL);
    return power(base, exponent.small());
}

Value exact_power(Runtime& runtime, Value a, Value b, const Rational& base, const Rational& exponent) {
    if (exponent.is_integer() || base == 0 || base == 1)
        return computed_number(runtime, whole_power(base, exponent.numerator()));
    const Integer& degree = exponent.denominator();
    if (degree <= static_cast<int64_t>(base.bits()))
        if (const auto root = exact_root(base, degree.small()))
            return computed_number(runtime, whole_power(*root, exponent.numerator()));
    if (Tracer* tracer = tracer_of(runtime)) return tracer->binary(runtime, BinaryOp::power, a, b);
    if (runtime.totals != nullptr && !runtime.simulating)
        return runtime.totals->call(runtime, "math.pow", std::array{a, b});
    if (!runtime.simulating)
        refuse_inexact(written(BinaryOp::power, a, b) + " is irrational",
                       degree == 2 ? "compare squares, or take the whole part with math.isqrt" : "");
    return real_power(runtime, a, b);
}

Value exact_binary(Runtime& runtime, BinaryOp op, Value a, Value b) {
    Rational left;
    Rational right;
    const Rational& x = borrow(a, left);
    const Rational& y = borrow(b, right);
    const bool whole = x.is_integer() && y.is_integer();
    switch (op) {
    case BinaryOp::add: return computed_number(runtime, x + y);
    case BinaryOp::subtract: return computed_number(runtime, x - y);
    case BinaryOp::multiply: return computed_number(runtime, x * y);
    case BinaryOp::divide: return computed_number(runtime, x / y);
    case BinaryOp::floor_divide:
        return computed_number(runtime, whole ? floor_divide(x.numerator(), y.numerator()) : floor(x / y));
    case BinaryOp::modulo:
        return computed_number(runtime, whole ? Rational(modulo(x.numerator(), y.numerator())) : x - y * floor(x / y));
    default: return exact_power(runtime, a, b, x, y);
    }
}

Value real_binary(Runtime& runtime, BinaryOp op, Value a, Value b) {
    // The floor is an int, as it is when the same model is solved.
    if (op == BinaryOp::floor_divide) return computed_number(runtime, floor(to_rational(a) / to_rational(b)));
    if (op == BinaryOp::power) return real_power(runtime, a, b);
    const double x = to_double(a);
    const double y = to_double(b);
    double result = 0;
    switch (op) {
    case BinaryOp::add: result = x + y; break;
    case BinaryOp::subtract: result = x - y; break;
    case BinaryOp::multiply: result = x * y; break;
    case BinaryOp::divide: result = x / y; break;
    default:
        result = std::fmod(x, y);
        result = result == 0 ? std::copysign(0, y) : (result < 0) != (y < 0) ? result + y : result;
    }
    if (std::isnan(result)) refuse_nan(written(op, a, b));
    return runtime.heap.real(result);
}

// Against an infinity, all that matters of a number is its sign, its side of 1, and whether it is odd.
double likeness(Value value) {
    if (type_of(value) == Type::infinity) return to_double(value);
    const Rational size = abs(to_rational(value));
    const bool odd = size.is_integer() && (size.numerator() & 1).sign() != 0;
    return number_sign(value) * (size < 1 ? 0.5 : size == 1 ? 1 : odd ? 3 : 2);
}

Value infinite_binary(Runtime& runtime, BinaryOp op, Value a, Value b) {
    const double x = likeness(a);
    const double y = likeness(b);
    const bool opposed = x != 0 && (x < 0) != (y < 0);
    double result = NAN;
    switch (op) {
    case BinaryOp::add: result = x + y; break;
    case BinaryOp::subtract: result = x - y; break;
    case BinaryOp::multiply: result = x * y; break;
    case BinaryOp::divide: result = x / y; break;
    case BinaryOp::power: result = std::pow(x, y); break;
    default:
        if (std::isinf(x)) break;
        if (op == BinaryOp::floor_divide) return Value::small(opposed ? -1 : 0);
        return opposed ? b : number_unary(runtime, UnaryOp::plus, a);
    }
    if (std::isnan(result)) refuse_nan(written(op, a, b));
    return std::isinf(result) ? Value::infinity(result < 0) : Value::small(static_cast<int64_t>(result));
}

}  // namespace

Value number_binary(Runtime& runtime, BinaryOp op, Value a, Value b) {
    if (a.is_small() && b.is_small()) {
        const Value result = word_binary(runtime.heap, op, a.as_small(), b.as_small());
        if (!result.is_unbound()) return result;
    }
    if (op > BinaryOp::power) return bitwise(runtime, op, a, b);
    const Type left = type_of(a);
    const Type right = type_of(b);
    check_divisor(op, a, b);
    if (op == BinaryOp::power) check_power(a, b);
    if (is_exact(left) && is_exact(right)) return exact_binary(runtime, op, a, b);
    if (left == Type::infinity || right == Type::infinity) return infinite_binary(runtime, op, a, b);
    return real_binary(runtime, op, a, b);
}

Value number_unary(Runtime& runtime, UnaryOp op, Value a) {
    const Type type = type_of(a);
    if (type == Type::boolean) a = Value::small(static_cast<int64_t>(a.payload()));
    if (op == UnaryOp::plus) return a;
    if (op == UnaryOp::invert) {
        if (!is_whole(type)) raise("TypeError", fmt::format("bad operand type for unary ~: '{}'", type_name(a)));
        return number_binary(runtime, BinaryOp::subtract, Value::small(-1), a);
    }
    if (a.is_small()) return runtime.heap.integer(-a.as_small());
    return is_exact(type) ? computed_number(runtime, -a.as<Number>().value) : runtime.heap.real(-to_double(a));
}

}  // namespace montmort::machine
