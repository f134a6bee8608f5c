#include "exact/polynomial.hpp"

#include <algorithm>

#include "exact/flint_polynomial.hpp"
#include "exact/scaled.hpp"

namespace montmort::exact {
namespace {

template <class Operation>
Polynomial combine(Operation operation, const Polynomial& a, const Polynomial& b) {
    FlintPolynomial result;
    operation(result.raw(), FlintPolynomial(a).raw(), FlintPolynomial(b).raw());
    return result.value();
}

bool comes_before(const Factor& a, const Factor& b) {
    if (a.base.degree() != b.base.degree()) return a.base.degree() < b.base.degree();
    return a.base.coefficients() < b.base.coefficients();
}

}  // namespace

FlintPolynomial::FlintPolynomial(const Polynomial& p) : FlintPolynomial() {
    const Scaled whole = over_one_denominator(p.coefficients());
    fmpq_poly_fit_length(value_, p.degree() + 1);
    for (int i = 0; i <= p.degree(); ++i) fmpz_set(fmpq_poly_numref(value_) + i, exact::raw(whole.numerators[i]));
    fmpz_set(fmpq_poly_denref(value_), exact::raw(whole.denominator));
    _fmpq_poly_set_length(value_, p.degree() + 1);
}

Polynomial FlintPolynomial::value() const {
    std::vector<Rational> coefficients(fmpq_poly_length(value_));
    for (size_t i = 0; i < coefficients.size(); ++i) fmpq_poly_get_coeff_fmpq(exact::raw(coefficients[i]), value_, i);
    return Polynomial(std::move(coefficients));
}

Polynomial::Polynomial(std::vector<Rational> coefficients) : coefficients_(std::move(coefficients)) { trim(); }

Polynomial Polynomial::monomial(const Rational& coefficient, int degree) {
    std::vector<Rational> coefficients(degree + 1);
    coefficients.back() = coefficient;
    return Polynomial(std::move(coefficients));
}

Polynomial Polynomial::linear(const Rational& slope, const Rational& constant) {
    return Polynomial(std::vector{constant, slope});
}

void Polynomial::trim() {
    while (!coefficients_.empty() && coefficients_.back().is_zero()) coefficients_.pop_back();
}

int Polynomial::valuation() const {
    return static_cast<int>(std::ranges::find_if_not(coefficients_, &Rational::is_zero) - coefficients_.begin());
}

const Rational& Polynomial::operator[](int power) const {
    static const Rational zero;
    return power < 0 || power > degree() ? zero : coefficients_[power];
}

Rational Polynomial::operator()(const Rational& x) const {
    Rational value;
    for (int i = degree(); i >= 0; --i) {
        value *= x;
        value += coefficients_[i];
    }
    return value;
}

Polynomial Polynomial::of(const Polynomial& inner) const { return combine(fmpq_poly_compose, *this, inner); }

Polynomial Polynomial::derivative() const {
    std::vector<Rational> result;
    for (int i = 1; i <= degree(); ++i) result.push_back(coefficients_[i] * i);
    return Polynomial(std::move(result));
}

Polynomial Polynomial::truncated(int length) const {
    return Polynomial(std::vector(coefficients_.begin(), coefficients_.begin() + std::clamp(length, 0, degree() + 1)));
}

Polynomial Polynomial::reversed() const {
    return Polynomial(std::vector(coefficients_.rbegin(), coefficients_.rend()));
}

Polynomial Polynomial::monic() const { return is_zero() ? *this : *this / leading(); }

Rational Polynomial::content() const {
    Rational result;
    for (const Rational& c : coefficients_) fmpq_gcd(raw(result), raw(result), raw(c));
    return result;
}

Polynomial Polynomial::primitive() const { return is_zero() ? *this : *this / (content() * leading().sign()); }

std::string Polynomial::str(std::string_view variable) const {
    std::string text;
    for (int i = degree(); i >= 0; --i) {
        const Rational& c = coefficients_[i];
        if (c.is_zero()) continue;
        if (!text.empty()) text += c.sign() < 0 ? " - " : " + ";
        if (text.empty() && c.sign() < 0) text += '-';
        const Integer size = abs(c.numerator());
        if (i == 0 || !size.is_one()) text += size.str() + (i > 0 ? "*" : "");
        if (i > 0) text += variable;
        if (i > 1) text += "**" + std::to_string(i);
        if (!c.is_integer()) text += "/" + c.denominator().str();
    }
    return text.empty() ? "0" : text;
}

Polynomial& Polynomial::operator+=(const Polynomial& other) {
    coefficients_.resize(std::max(coefficients_.size(), other.coefficients_.size()));
    for (int i = 0; i <= other.degree(); ++i) coefficients_[i] += other[i];
    trim();
    return *this;
}

Polynomial& Polynomial::operator-=(const Polynomial& other) { return *this += -other; }
Polynomial& Polynomial::operator*=(const Polynomial& other) { return *this = *this * other; }

Polynomial operator-(const Polynomial& a) { return a * Polynomial(-1); }
Polynomial operator+(Polynomial a, const Polynomial& b) { return a += b; }
Polynomial operator-(Polynomial a, const Polynomial& b) { return a -= b; }

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
    if (!a.is_constant() && !b.is_constant()) return combine(fmpq_poly_mul, a, b);
    std::vector<Rational> result = (a.is_constant() ? b : a).coefficients();
    for (Rational& c : result) c *= (a.is_constant() ? a : b)[0];
    return Polynomial(std::move(result));
}

Polynomial operator/(const Polynomial& a, const Polynomial& b) {
    return b.is_constant() ? a * Polynomial(1 / b[0]) : combine(fmpq_poly_div, a, b);
}

Polynomial operator%(const Polynomial& a, const Polynomial& b) { return combine(fmpq_poly_rem, a, b); }

Polynomial power(const Polynomial& base, uint64_t exponent) {
    FlintPolynomial result;
    fmpq_poly_pow(result.raw(), FlintPolynomial(base).raw(), exponent);
    return result.value();
}

Polynomial gcd(const Polynomial& a, const Polynomial& b) { return combine(fmpq_poly_gcd, a, b); }
Polynomial lcm(const Polynomial& a, const Polynomial& b) { return combine(fmpq_poly_lcm, a, b); }

Polynomial inverse_modulo(const Polynomial& a, const Polynomial& m) {
    FlintPolynomial divisor;
    FlintPolynomial inverse;
    FlintPolynomial unused;
    fmpq_poly_xgcd(divisor.raw(), inverse.raw(), unused.raw(), FlintPolynomial(a).raw(), FlintPolynomial(m).raw());
    return inverse.value();
}

Factorisation factorise(const Polynomial& p) {
    Factorisation result{.unit = p.content() * p.leading().sign()};
    if (p.is_constant()) return result;
    fmpz_poly_t whole;
    fmpz_poly_init(whole);
    fmpq_poly_get_numerator(whole, FlintPolynomial(p).raw());
    fmpz_poly_factor_t factors;
    fmpz_poly_factor_init(factors);
    fmpz_poly_factor(factors, whole);
    for (slong i = 0; i < factors->num; ++i) {
        FlintPolynomial base;
        fmpq_poly_set_fmpz_poly(base.raw(), factors->p + i);
        result.factors.push_back({base.value().primitive(), static_cast<int>(factors->exp[i])});
    }
    fmpz_poly_factor_clear(factors);
    fmpz_poly_clear(whole);
    std::ranges::sort(result.factors, comes_before);
    return result;
}

std::vector<Rational> rational_roots(const Polynomial& p) {
    std::vector<Rational> roots;
    for (const Factor& factor : factorise(p).factors)
        if (factor.base.degree() == 1) roots.push_back(-factor.base[0] / factor.base[1]);
    std::ranges::sort(roots);
    return roots;
}

std::vector<Integer> integer_roots(const Polynomial& p) {
    std::vector<Integer> roots;
    for (const Rational& root : rational_roots(p))
        if (root.is_integer()) roots.push_back(root.numerator());
    return roots;
}

}  // namespace montmort::exact
