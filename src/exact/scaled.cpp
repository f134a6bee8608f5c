#include "exact/scaled.hpp"

namespace montmort::exact {

Scaled over_one_denominator(std::span<const Rational> numbers) {
    Scaled result;
    for (const Rational& number : numbers) {
        if (!number.is_integer()) result.denominator = lcm(result.denominator, number.denominator());
    }
    result.numerators.reserve(numbers.size());
    for (const Rational& number : numbers) {
        Integer& numerator = result.numerators.emplace_back(number.numerator());
        if (!numerator.is_zero() && !result.denominator.is_one())
            numerator *= exact_quotient(result.denominator, number.denominator());
    }
    return result;
}

Integer make_primitive(std::span<Integer> numbers) {
    Integer common;
    for (const Integer& number : numbers) {
        common = gcd(common, number);
        if (common.is_one()) return common;
    }
    if (common.is_zero()) return 1;
    for (Integer& number : numbers) number.divide_exactly(common);
    return common;
}

}  // namespace montmort::exact
