#pragma once

#include "exact/integer.hpp"

namespace montmort::exact {

// A fraction in lowest terms, with a positive denominator. It is laid out as FLINT's fmpq.
class Rational {
public:
    Rational() = default;
    Rational(int64_t value) : numerator_(value) {}
    Rational(Integer value) : numerator_(std::move(value)) {}
    Rational(Integer numerator, Integer denominator);  // reduces; the denominator must not be 0

    // "7", "-3/4", "0.45", ".5" or "1e-3", exactly. Nothing if malformed, or if the exponent passes a million.
    static std::optional<Rational> parse(std::string_view text);
    static Rational from_double(double value);                   // exactly; it must be finite
    static Rational dyadic(Integer mantissa, int64_t exponent);  // mantissa * 2^exponent

    const Integer& numerator() const { return numerator_; }
    const Integer& denominator() const { return denominator_; }
    bool is_integer() const { return denominator_.small() == 1; }
    bool is_zero() const { return numerator_.is_zero(); }
    int sign() const { return numerator_.sign(); }
    uint64_t bits() const { return numerator_.bits() + denominator_.bits(); }
    uint64_t hash() const;
    double to_double() const;  // the nearest, or an infinity
    double log2() const;       // of the magnitude, roughly, for any size; not of 0
    std::string str() const;   // "7" or "-3/4"

    Rational& operator+=(const Rational& other);
    Rational& operator-=(const Rational& other);
    Rational& operator*=(const Rational& other);
    Rational& operator/=(const Rational& other);
    void add_product(const Rational& a, const Rational& b);  // += a * b

private:
    Integer numerator_;
    Integer denominator_ = 1;
};

bool operator==(const Rational& a, const Rational& b);
std::strong_ordering operator<=>(const Rational& a, const Rational& b);
Rational operator-(const Rational& a);
Rational operator+(const Rational& a, const Rational& b);
Rational operator-(const Rational& a, const Rational& b);
Rational operator*(const Rational& a, const Rational& b);
Rational operator/(const Rational& a, const Rational& b);  // b must not be 0

Rational abs(const Rational& a);
Integer floor(const Rational& a);
Integer ceil(const Rational& a);
Integer truncated(const Rational& a);
Integer round_half_even(const Rational& a);
Rational power(const Rational& base, int64_t exponent);
std::optional<Rational> exact_root(const Rational& a, uint64_t degree);  // a >= 0; nothing if irrational

constexpr int sign_of(std::strong_ordering order) { return std::is_gt(order) ? 1 : std::is_lt(order) ? -1 : 0; }

}  // namespace montmort::exact
