#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "machine/library/number_parsing.hpp"
#include "machine/library/scalar_natives.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/sequence.hpp"
#include "machine/values/sorts.hpp"
#include "machine/values/text.hpp"
#include "machine/values/text_format.hpp"

namespace montmort::machine {

using exact::Integer;
using exact::Rational;

namespace {

void check_operands(std::string_view operation, Value a, Value b) {
    if (!is_number(type_of(a)) || !is_number(type_of(b)))
        raise("TypeError",
              fmt::format("unsupported operand type(s) for {}: '{}' and '{}'", operation, type_name(a), type_name(b)));
}

Value absolute(Runtime& runtime, const Arguments& args) {
    if (!is_number(type_of(args[0])))
        raise("TypeError", fmt::format("bad operand type for abs(): '{}'", type_name(args[0])));
    check_given_bools(runtime, "abs", args[0], args[0]);
    if (type_of(args[0]) == Type::real) return runtime.heap.real(std::abs(to_double(args[0])));
    return number_unary(runtime, number_sign(args[0]) < 0 ? UnaryOp::negate : UnaryOp::plus, args[0]);
}

template <char type>
Value in_radix(Runtime& runtime, const Arguments& args) {
    const Value n = runtime.heap.number(to_integer(args[0]));
    return runtime.heap.string(format_number(runtime, n, {.alternate = true, .type = type}));
}

Value make_bool(Runtime& runtime, const Arguments& args) {
    return Value::boolean(args.has(0) && truth(runtime, args[0]));
}

Value divide_with_remainder(Runtime& runtime, const Arguments& args) {
    check_operands("divmod()", args[0], args[1]);
    check_given_bools(runtime, "divmod", args[0], args[1]);
    const Value quotient = number_binary(runtime, BinaryOp::floor_divide, args[0], args[1]);
    return make_pair(runtime, quotient, number_binary(runtime, BinaryOp::modulo, args[0], args[1]));
}

Value make_float(Runtime& runtime, const Arguments& args) {
    if (!args.has(0)) return Value::small(0);
    const Value x = args[0];
    if (type_of(x) == Type::string) return parse_float(runtime, x);
    if (!is_number(type_of(x)))
        raise("TypeError", fmt::format("float() argument must be a string or a real number, not '{}'", type_name(x)));
    return number_unary(runtime, UnaryOp::plus, x);
}

Value make_int(Runtime& runtime, const Arguments& args) {
    if (!args.has(0)) {
        if (args.has(1)) raise("TypeError", "int() missing string argument");
        return Value::small(0);
    }
    const Value x = args[0];
    if (x.is_small() && !args.has(1)) return x;
    const Type type = type_of(x);
    if (type == Type::string) return parse_int(runtime, x, args.has(1) ? to_index(args[1]) : 10);
    if (args.has(1)) raise("TypeError", "int() can't convert non-string with explicit base");
    if (type == Type::player) return Value::small(to_index(x));
    if (!is_number(type))
        raise("TypeError",
              fmt::format("int() argument must be a string, a bytes-like object or a real number, not '{}'",
                          type_name(x)));
    if (type == Type::real && std::abs(to_double(x)) < 1e18) return Value::small(static_cast<int64_t>(to_double(x)));
    const Rational exactly = to_rational(x);
    return computed_number(runtime, truncated(exactly));
}

// A bit of the exponent at a time, so that huge operands can be interrupted.
Integer long_power_mod(Runtime& runtime, const Integer& base, const Integer& exponent, const Integer& modulus) {
    Integer result = modulo(1, modulus);
    const std::string bytes = exponent.magnitude_bytes();
    for (size_t bit = exponent.bits(); bit-- > 0;) {
        runtime.monitor.poll();
        result = modulo(result * result, modulus);
        if ((bytes[bit / 8] >> bit % 8 & 1) != 0) result = modulo(result * base, modulus);
    }
    return result;
}

Value raise_to_power(Runtime& runtime, const Arguments& args) {
    check_operands("** or pow()", args[0], args[1]);
    check_given_bools(runtime, "pow", args[0], args[1]);
    if (!args.has(2) || type_of(args[2]) == Type::none)
        return number_binary(runtime, BinaryOp::power, args[0], args[1]);
    if (!is_whole(type_of(args[0])) || !is_whole(type_of(args[1])) || !is_whole(type_of(args[2])))
        raise("TypeError", "pow() 3rd argument not allowed unless all arguments are integers");
    const Integer modulus = to_integer(args[2]);
    if (modulus.sign() == 0) raise("ValueError", "pow() 3rd argument cannot be 0");
    const Integer size = abs(modulus);
    const Integer exponent = to_integer(args[1]);
    const bool is_long = exponent.bits() * size.bits() > 1 << 22;
    auto result = power_mod(to_integer(args[0]), is_long ? Integer(exponent.sign()) : exponent, size);
    if (!result) raise("ValueError", "base is not invertible for the given modulus");
    if (is_long) result = long_power_mod(runtime, *result, exponent, size);
    return computed_number(runtime, modulo(*result, modulus));
}

// The result is exact even for a double, so that round(x, 1) == 0.3 holds as it does in Python.
Value rounded(Runtime& runtime, const Arguments& args) {
    const Type type = type_of(args[0]);
    if (!is_number(type))
        raise("TypeError", fmt::format("type {} doesn't define __round__ method", type_name(args[0])));
    if (!args.has(1) || type_of(args[1]) == Type::none)
        return computed_number(runtime, round_half_even(to_rational(args[0])));
    const int64_t places = to_index(args[1]);
    if (type == Type::infinity || (is_whole(type) && places >= 0)) return number_unary(runtime, UnaryOp::plus, args[0]);
    const Rational x = to_rational(args[0]);
    if (-places > static_cast<int64_t>(x.bits())) return Value::small(0);
    check_number_size(std::log2(10) * static_cast<double>(places));
    const Rational scale = power(Rational(10), places);
    return computed_number(runtime, round_half_even(x * scale) / scale);
}

Value make_fraction(Runtime& runtime, const Arguments& args) {
    const Value top = args.has(0) ? args[0] : Value::small(0);
    if (!args.has(1) || type_of(args[1]) == Type::none) {
        if (type_of(top) == Type::string) return parse_fraction(runtime, top);
        if (!is_number(type_of(top))) raise("TypeError", "argument should be a string or a Rational instance");
        return computed_number(runtime, to_rational(top));
    }
    if (!is_exact(type_of(top)) || !is_exact(type_of(args[1])))
        raise("TypeError", "both arguments should be Rational instances");
    if (number_sign(args[1]) == 0) raise("ZeroDivisionError", fmt::format("Fraction({}, 0)", number_in_brief(top)));
    return number_binary(runtime, BinaryOp::divide, top, args[1]);
}

Value exact_value(Runtime& runtime, const Arguments& args) { return computed_number(runtime, to_rational(args[0])); }

Value bit_length(Runtime&, const Arguments& args) {
    return Value::small(static_cast<int64_t>(to_integer(args[0]).bits()));
}

Value bit_count(Runtime&, const Arguments& args) {
    int64_t ones = 0;
    for (const char byte : to_integer(args[0]).magnitude_bytes()) ones += std::popcount(static_cast<uint8_t>(byte));
    return Value::small(ones);
}

Value has_no_fraction(Runtime&, const Arguments& args) {
    return Value::boolean(type_of(args[0]) != Type::infinity && to_rational(args[0]).is_integer());
}

Value as_integer_ratio(Runtime& runtime, const Arguments& args) {
    const Rational x = to_rational(args[0]);
    return make_pair(runtime, runtime.heap.number(x.numerator()), runtime.heap.number(x.denominator()));
}

Value nearest_fraction(Runtime& runtime, const Arguments& args) {
    const Integer most = args.has(1) ? to_integer(args[1]) : 1'000'000;
    if (most < 1) raise("ValueError", "max_denominator should be at least 1");
    return computed_number(runtime, limit_denominator(runtime, to_rational(args[0]), most));
}

Value conjugate(Runtime& runtime, const Arguments& args) {
    number_sign(args[0]);
    return number_unary(runtime, UnaryOp::plus, args[0]);
}

}  // namespace

void add_number_natives(Natives& natives) {
    add_python2_natives(natives);
    constexpr Trait pure = Trait::pure;
    natives.insert(natives.end(), {
                                      {"builtins.abs", "x, /", absolute, pure},
                                      {"builtins.bin", "number, /", in_radix<'b'>, pure},
                                      {"builtins.oct", "number, /", in_radix<'o'>, pure},
                                      {"builtins.hex", "number, /", in_radix<'x'>, pure},
                                      {"builtins.bool", "x=, /", make_bool, pure},
                                      {"builtins.divmod", "x, y, /", divide_with_remainder, pure},
                                      {"builtins.float", "x=, /", make_float, pure},
                                      {"builtins.int", "x=, /, base=", make_int, Trait::floors},
                                      {"builtins.pow", "base, exp, mod=", raise_to_power, pure},
                                      {"builtins.round", "number, ndigits=", rounded, pure},
                                      {"fractions.Fraction", "numerator=, denominator=", make_fraction, pure},
                                      {"Fraction.from_float", "f", exact_value, pure, true},
                                      {"int.bit_length", "self, /", bit_length, pure},
                                      {"int.bit_count", "self, /", bit_count, pure},
                                      {"int.is_integer", "self, /", has_no_fraction, pure},
                                      {"int.as_integer_ratio", "self, /", as_integer_ratio, pure},
                                      {"int.limit_denominator", "self, /, max_denominator=", nearest_fraction, pure},
                                      {"int.conjugate", "self, /", conjugate, pure},
                                      {"float.is_integer", "self, /", has_no_fraction, pure},
                                      {"float.as_integer_ratio", "self, /", as_integer_ratio, pure},
                                      {"float.limit_denominator", "self, /, max_denominator=", nearest_fraction, pure},
                                      {"float.conjugate", "self, /", conjugate, pure},
                                  });
}

}  // namespace montmort::machine
