#include "exact/rational.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "exact/flint.hpp"

namespace montmort::exact {
namespace {

constexpr int64_t largest_exponent = 1'000'000;

template <class Operation>
Rational combine(Operation operation, const Rational& a, const Rational& b) {
    Rational result;
    operation(raw(result), raw(a), raw(b));
    return result;
}

// Most fractions in a model are so short that sums of two products fit a word, and FLINT's calls would cost more than
// the work.
bool is_short(const Rational& a) {
    constexpr uint64_t half = 1 << 30;
    return ((static_cast<uint64_t>(a.numerator().small()) + half) | static_cast<uint64_t>(a.denominator().small())) <
           2 * half;
}

struct Short {
    explicit Short(const Rational& a) : top(a.numerator().small()), bottom(a.denominator().small()) {}

    int64_t top;
    int64_t bottom;
};

// Of numbers that are known to be coprime, and small.
Rational in_lowest_terms(int64_t top, int64_t bottom) {
    Rational result(top);
    *fmpq_denref(raw(result)) = bottom;
    return result;
}

Rational sum(Short x, Short y, int64_t sign) {
    const int64_t top = x.top * y.bottom + sign * y.top * x.bottom;
    if (x.bottom == 1 || y.bottom == 1) return in_lowest_terms(top, x.bottom * y.bottom);
    return {top, x.bottom * y.bottom};
}

bool is_one(const Rational& a) { return a.numerator().is_one() && a.is_integer(); }

// Removes a leading sign, and says whether it was a minus.
bool take_sign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative;
}

std::optional<Integer> parse_digits(std::string_view text) {
    return text.starts_with('-') ? std::nullopt : Integer::parse(text);
}

std::optional<Rational> parse_decimal(std::string_view text) {
    int64_t exponent = 0;
    if (const size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
        std::string_view tail = text.substr(mark + 1);
        const bool negative = take_sign(tail);
        const std::optional<Integer> size = parse_digits(tail);
        if (!size || *size > largest_exponent) return std::nullopt;
        exponent = negative ? -size->small() : size->small();
        text = text.substr(0, mark);
    }
    std::string digits(text);
    if (const size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        exponent -= static_cast<int64_t>(digits.size() - point);
    }
    const std::optional<Integer> mantissa = parse_digits(digits);
    if (!mantissa) return std::nullopt;
    return *mantissa * power(Rational(10), exponent);
}

std::optional<Rational> parse_unsigned(std::string_view text) {
    const size_t slash = text.find('/');
    if (slash == std::string_view::npos) return parse_decimal(text);
    const std::optional<Integer> numerator = parse_digits(text.substr(0, slash));
    const std::optional<Integer> denominator = parse_digits(text.substr(slash + 1));
    if (!numerator || !denominator || denominator->is_zero()) return std::nullopt;
    return Rational(*numerator, *denominator);
}

double log2_magnitude(const Integer& n) {
    slong exponent = 0;
    const double mantissa = fmpz_get_d_2exp(&exponent, raw(n));
    return std::log2(std::abs(mantissa)) + static_cast<double>(exponent);
}

Integer round_quotient(const Integer& numerator, const Integer& denominator) {
    Integer quotient;
    Integer remainder;
    fmpz_fdiv_qr(raw(quotient), raw(remainder), raw(numerator), raw(denominator));
    const std::strong_ordering side = (remainder << 1) <=> denominator;
    if (std::is_gt(side) || (std::is_eq(side) && fmpz_is_odd(raw(quotient)))) quotient += 1;
    return quotient;
}

}  // namespace

Rational::Rational(Integer numerator, Integer denominator)
    : numerator_(std::move(numerator)), denominator_(std::move(denominator)) {
    if (denominator_.is_one()) return;
    if (!numerator_.is_small() || !denominator_.is_small()) {
        fmpq_canonicalise(raw(*this));
    } else if (const int64_t common = std::gcd(numerator_.small(), denominator_.small()) * denominator_.sign();
               common != 1) {
        numerator_ = numerator_.small() / common;
        denominator_ = denominator_.small() / common;
    }
}

std::optional<Rational> Rational::parse(std::string_view text) {
    const bool negative = take_sign(text);
    std::optional<Rational> value = parse_unsigned(text);
    if (value && negative) value = -*value;
    return value;
}

Rational Rational::from_double(double value) {
    int exponent = 0;
    const double mantissa = std::frexp(value, &exponent);
    return dyadic(static_cast<int64_t>(std::ldexp(mantissa, 53)), exponent - 53);
}

Rational Rational::dyadic(Integer mantissa, int64_t exponent) {
    Rational result(std::move(mantissa));
    if (result.is_zero()) return result;
    if (exponent >= 0) {
        fmpq_mul_2exp(raw(result), raw(result), exponent);
    } else {
        fmpq_div_2exp(raw(result), raw(result), -exponent);
    }
    return result;
}

uint64_t Rational::hash() const { return numerator_.hash() + 0x9e3779b97f4a7c15 * denominator_.hash(); }

double Rational::to_double() const {
    const auto above = static_cast<int64_t>(numerator_.bits());
    const auto below = static_cast<int64_t>(denominator_.bits());
    if (above <= 53 && below <= 53) {
        return static_cast<double>(numerator_.small()) / static_cast<double>(denominator_.small());
    }
    int64_t exponent = above - below;  // of the leading bit, or one more
    if (exponent > 1025) return sign() * std::numeric_limits<double>::infinity();
    if (exponent < -1080) return sign() * 0.0;
    const auto up = [](const Integer& n, int64_t shift) { return n << std::max<int64_t>(shift, 0); };
    const Integer magnitude = abs(numerator_);
    if (up(magnitude, -exponent) < up(denominator_, exponent)) --exponent;
    // Round once, at the last place that a double of this size has.
    const int64_t place = std::max<int64_t>(exponent - 52, -1074);
    const Integer mantissa = round_quotient(up(magnitude, -place), up(denominator_, place));
    return sign() * std::ldexp(static_cast<double>(mantissa.small()), static_cast<int>(place));
}

double Rational::log2() const { return log2_magnitude(numerator_) - log2_magnitude(denominator_); }

std::string Rational::str() const {
    return is_integer() ? numerator_.str() : numerator_.str() + "/" + denominator_.str();
}

Rational& Rational::operator+=(const Rational& other) {
    if (is_short(*this) && is_short(other)) return *this = *this + other;
    fmpq_add(raw(*this), raw(*this), raw(other));
    return *this;
}

Rational& Rational::operator-=(const Rational& other) {
    if (is_short(*this) && is_short(other)) return *this = *this - other;
    fmpq_sub(raw(*this), raw(*this), raw(other));
    return *this;
}

Rational& Rational::operator*=(const Rational& other) {
    if (is_short(*this) && is_short(other)) return *this = *this * other;
    fmpq_mul(raw(*this), raw(*this), raw(other));
    return *this;
}

Rational& Rational::operator/=(const Rational& other) { return *this = *this / other; }

void Rational::add_product(const Rational& a, const Rational& b) {
    if (is_integer() && a.is_integer() && b.is_integer()) {
        numerator_.add_product(a.numerator_, b.numerator_);
    } else if (!a.is_zero() && !b.is_zero()) {
        *this += a * b;
    }
}

bool operator==(const Rational& a, const Rational& b) {
    return a.numerator() == b.numerator() && a.denominator() == b.denominator();
}

std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
    if (!is_short(a) || !is_short(b)) return fmpq_cmp(raw(a), raw(b)) <=> 0;
    const Short x(a), y(b);
    return x.top * y.bottom <=> y.top * x.bottom;
}

Rational operator-(const Rational& a) {
    Rational result;
    fmpq_neg(raw(result), raw(a));
    return result;
}

Rational operator+(const Rational& a, const Rational& b) {
    return is_short(a) && is_short(b) ? sum(Short(a), Short(b), 1) : combine(fmpq_add, a, b);
}

Rational operator-(const Rational& a, const Rational& b) {
    return is_short(a) && is_short(b) ? sum(Short(a), Short(b), -1) : combine(fmpq_sub, a, b);
}

Rational operator*(const Rational& a, const Rational& b) {
    if (!is_short(a) || !is_short(b)) return combine(fmpq_mul, a, b);
    if (is_one(a) || is_one(b)) return is_one(a) ? b : a;
    const Short x(a), y(b);
    return {x.top * y.top, x.bottom * y.bottom};
}

Rational operator/(const Rational& a, const Rational& b) {
    if (!is_short(a) || !is_short(b)) return combine(fmpq_div, a, b);
    if (is_one(b)) return a;
    const Short x(a), y(b);
    return {x.top * y.bottom, x.bottom * y.top};
}

Rational abs(const Rational& a) { return a.sign() < 0 ? -a : a; }
Integer floor(const Rational& a) { return floor_divide(a.numerator(), a.denominator()); }
Integer ceil(const Rational& a) { return -floor_divide(-a.numerator(), a.denominator()); }
Integer truncated(const Rational& a) { return a.sign() < 0 ? ceil(a) : floor(a); }
Integer round_half_even(const Rational& a) { return round_quotient(a.numerator(), a.denominator()); }

Rational power(const Rational& base, int64_t exponent) {
    const uint64_t size = exponent < 0 ? -static_cast<uint64_t>(exponent) : exponent;
    // Powers of coprime numbers are coprime, so no gcd is needed.
    Integer numerator = power(base.numerator(), size);
    Integer denominator = power(base.denominator(), size);
    Rational result;
    fmpz_swap(fmpq_numref(raw(result)), raw(numerator));
    fmpz_swap(fmpq_denref(raw(result)), raw(denominator));
    if (exponent < 0) fmpq_inv(raw(result), raw(result));
    return result;
}

std::optional<Rational> exact_root(const Rational& a, uint64_t degree) {
    Integer numerator = floor_root(a.numerator(), degree);
    if (power(numerator, degree) != a.numerator()) return std::nullopt;
    Integer denominator = floor_root(a.denominator(), degree);
    if (power(denominator, degree) != a.denominator()) return std::nullopt;
    return Rational(std::move(numerator), std::move(denominator));
}

}  // namespace montmort::exact
