#pragma once

#include <span>
#include <vector>

#include "exact/rational.hpp"

namespace montmort::exact {

// Fractions over one positive denominator, which saves a gcd at each step.
struct Scaled {
    std::vector<Integer> numerators;
    Integer denominator = 1;

    Rational operator[](size_t index) const { return {numerators[index], denominator}; }
};

Scaled over_one_denominator(std::span<const Rational> numbers);

// Divides by the greatest common divisor, and gives it; or gives 1 if all are 0.
Integer make_primitive(std::span<Integer> numbers);

}  // namespace montmort::exact
