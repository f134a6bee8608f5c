#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "machine/library/scalar_natives.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/numbers.hpp"

// The functions of `math` that take rationals to rationals.
namespace montmort::machine {

using exact::Integer;
using exact::Rational;

namespace {

using exact::truncated;

// What is computed exactly from a double goes back to being one.
Value like(Runtime& runtime, Rational result, Value a, Value b) {
    if (type_of(a) == Type::real || type_of(b) == Type::real) return runtime.heap.real(result.to_double());
    return computed_number(runtime, std::move(result));
}

template <Integer (*to_whole)(const Rational&)>
Value whole_part(Runtime& runtime, const Arguments& args) {
    return args[0].is_small() ? args[0] : computed_number(runtime, to_whole(to_rational(args[0])));
}

template <Integer (*combine)(const Integer&, const Integer&), int64_t identity>
Value fold(Runtime& runtime, const Arguments& args) {
    Value result = Value::small(identity);
    for (const Value n : args.rest) {
        runtime.tick();
        result = computed_number(runtime, combine(to_integer(result), to_integer(n)));
    }
    return result;
}

Integer natural(Value value, std::string_view complaint) {
    Integer n = to_integer(value);
    if (n.sign() < 0) raise("ValueError", complaint);
    return n;
}

Value isqrt(Runtime& runtime, const Arguments& args) {
    return computed_number(runtime, floor_root(natural(args[0], "isqrt() argument must be nonnegative"), 2));
}

Integer sized_factorial(const Integer& n) {
    const double size = Rational(n).to_double();
    if (size > 0) check_number_size(size * std::log2(size / std::numbers::e));
    return exact::factorial(n.small());
}

Integer sized_binomial(const Integer& n, const Integer& k) {
    if (k > n) return 0;
    const Integer fewer = std::min(k, n - k);
    if (fewer.sign() == 0) return 1;
    check_number_size(Rational(fewer).to_double() * Rational(n, fewer).log2());
    return binomial(n, fewer.small());
}

Value factorial_of(Runtime& runtime, const Arguments& args) {
    return computed_number(runtime, sized_factorial(natural(args[0], "factorial() not defined for negative values")));
}

Value comb(Runtime& runtime, const Arguments& args) {
    const Integer n = natural(args[0], "n must be a non-negative integer");
    return computed_number(runtime, sized_binomial(n, natural(args[1], "k must be a non-negative integer")));
}

Value perm(Runtime& runtime, const Arguments& args) {
    if (!args.has(1) || type_of(args[1]) == Type::none) return factorial_of(runtime, args);
    const Integer n = natural(args[0], "n must be a non-negative integer");
    const Integer k = natural(args[1], "k must be a non-negative integer");
    if (k > n) return Value::small(0);
    const Integer orders = sized_factorial(k);
    return computed_number(runtime, sized_binomial(n, k) * orders);
}

bool has_minus(Value x) { return type_of(x) == Type::real ? std::signbit(to_double(x)) : number_sign(x) < 0; }

Value with_sign(Runtime& runtime, Value x, bool minus) {
    return number_unary(runtime, has_minus(x) == minus ? UnaryOp::plus : UnaryOp::negate, x);
}

Value magnitude_of(Runtime& runtime, const Arguments& args) { return with_sign(runtime, args[0], false); }
Value copy_sign(Runtime& runtime, const Arguments& args) { return with_sign(runtime, args[0], has_minus(args[1])); }

template <Integer (*quotient)(const Rational&)>
Value remainder_after(Runtime& runtime, const Arguments& args) {
    if (number_sign(args[1]) == 0 || is_infinite(args[0])) raise("ValueError", "math domain error");
    const Rational x = to_rational(args[0]);
    if (is_infinite(args[1])) return like(runtime, x, args[0], args[1]);
    const Rational y = to_rational(args[1]);
    return like(runtime, x - y * quotient(x / y), args[0], args[1]);
}

Value split_whole(Runtime& runtime, const Arguments& args) {
    if (is_infinite(args[0])) return runtime.heap.compound_of(Type::tuple, std::array{Value::small(0), args[0]});
    const Rational x = to_rational(args[0]);
    const Integer whole = truncated(x);
    return runtime.heap.compound_of(
        Type::tuple, std::array{like(runtime, x - whole, args[0], args[0]), computed_number(runtime, whole)});
}

Value split_exponent(Runtime& runtime, const Arguments& args) {
    if (is_infinite(args[0]) || number_sign(args[0]) == 0)
        return runtime.heap.compound_of(Type::tuple,
                                        std::array{number_unary(runtime, UnaryOp::plus, args[0]), Value::small(0)});
    const Rational x = to_rational(args[0]);
    auto exponent = static_cast<int64_t>(x.numerator().bits()) - static_cast<int64_t>(x.denominator().bits());
    if (abs(x) >= power(Rational(2), exponent)) ++exponent;
    const Value mantissa = like(runtime, x / power(Rational(2), exponent), args[0], args[0]);
    return runtime.heap.compound_of(Type::tuple, std::array{mantissa, Value::small(exponent)});
}

Value join_exponent(Runtime& runtime, const Arguments& args) {
    const int64_t exponent = to_index(args[1]);
    if (is_infinite(args[0]) || number_sign(args[0]) == 0) return number_unary(runtime, UnaryOp::plus, args[0]);
    check_number_size(std::abs(static_cast<double>(exponent)));
    return like(runtime, to_rational(args[0]) * power(Rational(2), exponent), args[0], args[0]);
}

Value is_close(Runtime&, const Arguments& args) {
    const Value relative = args.has(2) ? args[2] : Value::small(0);
    const Value absolute = args.has(3) ? args[3] : Value::small(0);
    if (number_sign(relative) < 0 || number_sign(absolute) < 0) raise("ValueError", "tolerances must be non-negative");
    if (number_sign(args[0]) != number_sign(args[1]) && (is_infinite(args[0]) || is_infinite(args[1])))
        return Value::boolean(false);
    if (is_infinite(args[0]) || is_infinite(args[1])) return Value::boolean(args[0].same(args[1]));
    if (is_infinite(relative) || is_infinite(absolute)) return Value::boolean(true);
    const Rational a = to_rational(args[0]);
    const Rational b = to_rational(args[1]);
    const Rational share = args.has(2) ? to_rational(relative) : Rational(1, 1'000'000'000);
    return Value::boolean(abs(a - b) <= std::max(share * std::max(abs(a), abs(b)), to_rational(absolute)));
}

template <bool if_finite, bool if_infinite>
Value classify(Runtime&, const Arguments& args) {
    const bool infinite = number_sign(args[0]) != 0 && is_infinite(args[0]);
    return Value::boolean((infinite && if_infinite) || (!infinite && if_finite));
}

}  // namespace

void add_math_natives(Natives& natives) {
    constexpr Trait pure = Trait::pure;
    natives.insert(natives.end(), {
                                      {"math.floor", "x, /", whole_part<exact::floor>, Trait::floors},
                                      {"math.ceil", "x, /", whole_part<exact::ceil>, Trait::floors},
                                      {"math.trunc", "x, /", whole_part<truncated>, Trait::floors},
                                      {"math.gcd", "*integers", fold<exact::gcd, 0>, pure},
                                      {"math.lcm", "*integers", fold<exact::lcm, 1>, pure},
                                      {"math.isqrt", "n, /", isqrt, pure},
                                      {"math.factorial", "n, /", factorial_of, pure},
                                      {"math.comb", "n, k, /", comb, pure},
                                      {"math.perm", "n, k=, /", perm, pure},
                                      {"math.fabs", "x, /", magnitude_of, pure},
                                      {"math.copysign", "x, y, /", copy_sign, pure},
                                      {"math.fmod", "x, y, /", remainder_after<truncated>, pure},
                                      {"math.remainder", "x, y, /", remainder_after<exact::round_half_even>, pure},
                                      {"math.modf", "x, /", split_whole, pure},
                                      {"math.frexp", "x, /", split_exponent, pure},
                                      {"math.ldexp", "x, i, /", join_exponent, pure},
                                      {"math.isclose", "a, b, *, rel_tol=, abs_tol=", is_close, pure},
                                      {"math.isfinite", "x, /", classify<true, false>, pure},
                                      {"math.isinf", "x, /", classify<false, true>, pure},
                                      {"math.isnan", "x, /", classify<false, false>, pure},
                                  });
    add_irrational_natives(natives);
}

}  // namespace montmort::machine
