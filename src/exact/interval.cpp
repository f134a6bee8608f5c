#include "exact/interval.hpp"

#include <algorithm>
#include <array>

#include "exact/flint.hpp"

namespace montmort::exact {

Interval operator+(const Interval& a, const Interval& b) {
    if (a.is_point() && b.is_point()) return a.low + b.low;
    return {a.low + b.low, a.high + b.high};
}

Interval operator-(const Interval& a, const Interval& b) {
    if (a.is_point() && b.is_point()) return a.low - b.low;
    return {a.low - b.high, a.high - b.low};
}

Interval operator*(const Interval& a, const Interval& b) {
    if (a.is_point() && b.is_point()) return a.low * b.low;
    if (a.low.sign() >= 0 && b.low.sign() >= 0) return {a.low * b.low, a.high * b.high};
    const std::array corners{a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return {*std::ranges::min_element(corners), *std::ranges::max_element(corners)};
}

Interval operator/(const Interval& a, const Interval& b) { return a * Interval(power(b.high, -1), power(b.low, -1)); }

Interval square(const Interval& a) {
    Rational near = power(a.low, 2);
    Rational far = power(a.high, 2);
    if (near > far) std::swap(near, far);
    if (a.contains(0)) near = 0;
    return {std::move(near), std::move(far)};
}

Rational simplest_in(const Interval& range) {
    Rational simplest;
    if (!range.contains(0)) fmpq_simplest_between(raw(simplest), raw(range.low), raw(range.high));
    return simplest;
}

}  // namespace montmort::exact
