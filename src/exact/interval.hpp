#pragma once

#include "exact/rational.hpp"

namespace montmort::exact {

// The numbers from `low` to `high`. An exact number is an interval of one point.
struct Interval {
    Rational low;
    Rational high;

    Interval() = default;
    Interval(const Rational& point) : low(point), high(point) {}
    Interval(Rational low, Rational high) : low(std::move(low)), high(std::move(high)) {}

    bool is_point() const { return low == high; }
    bool is_zero() const { return low.sign() == 0 && high.sign() == 0; }
    bool contains(const Rational& x) const { return low <= x && x <= high; }
};

Interval operator+(const Interval& a, const Interval& b);
Interval operator-(const Interval& a, const Interval& b);
Interval operator*(const Interval& a, const Interval& b);
Interval operator/(const Interval& a, const Interval& b);  // b must not contain 0
Interval square(const Interval& a);

// Its fraction with the least denominator: 0, if it holds that.
Rational simplest_in(const Interval& range);

}  // namespace montmort::exact
