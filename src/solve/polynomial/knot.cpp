#include "solve/polynomial/knot.hpp"

#include <algorithm>

#include "exact/interval.hpp"

namespace montmort::solve {
namespace {

using exact::Rational;

constexpr uint32_t none = Monomial::none;

// The simplest fraction that agrees with x to so many bits, if that is too short to be an accident.
std::optional<Rational> short_fraction_near(const Rational& x, int64_t bits) {
    const Rational tolerance = x * Rational::dyadic(1, -bits);
    Rational simplest = exact::simplest_in({x - tolerance, x + tolerance});
    if (static_cast<int64_t>(simplest.bits()) > bits - 4) return std::nullopt;
    return simplest;
}

bool is_linear(const PolynomialSystem& system) {
    return std::ranges::all_of(system, [](const std::vector<Monomial>& terms) {
        return std::ranges::all_of(terms, [](const Monomial& term) { return term.second == none; });
    });
}

Point value_at(const PolynomialSystem& system, const Point& x, Work& work) {
    Point value(x.size());
    for (size_t i = 0; i < x.size(); ++i) {
        for (const Monomial& term : system[i]) {
            Rational product = term.coefficient;
            if (term.first != none) product *= x[term.first];
            if (term.second != none) product *= x[term.second];
            charge(work, value[i] += product);
        }
    }
    return value;
}

bool is_positive(const Rational& x) { return x.sign() > 0; }
bool is_negative(const Rational& x) { return x.sign() < 0; }

}  // namespace

std::optional<std::vector<Bracket>> Knot::solve(bool is_exact) {
    constexpr int64_t bits_to_recognise = 128;
    const int64_t bits = std::max(bits_, bits_to_recognise);
    std::optional<Point> exact;
    Point near;
    if (is_exact && is_linear(system_)) {
        exact = solve_linear(system_);
        if (!exact) return std::nullopt;
    } else {
        near = approach(bits);
        if (!std::ranges::all_of(near, is_positive)) return std::nullopt;
        if (is_exact) exact = recognise(near, bits - 8);
        if (!exact) return bits_ == 0 ? std::nullopt : certify(near);
    }
    std::vector<Bracket> points;
    for (const Rational& value : *exact) points.push_back({value, value});
    return points;
}

Point Knot::excess(const Point& x) const {
    Point excess = value_at(system_, x, work_);
    for (size_t i = 0; i < x.size(); ++i) excess[i] -= x[i];
    return excess;
}

std::optional<Point> Knot::solve_linear(const PolynomialSystem& linear) const {
    for (const std::vector<Monomial>& terms : linear)
        for (const Monomial& term : terms)
            if (term.first != none && is_negative(term.coefficient)) return std::nullopt;
    const Point zero(linear.size());
    const Tangent tangent(linear, zero, 0, work_);
    if (tangent.radius() != Radius::below_one) return std::nullopt;
    return tangent.solve(value_at(linear, zero, work_));
}

// From 0, Newton's method rises to the least solution. At a double root it gains a bit a step.
Point Knot::approach(int64_t bits) const {
    const int64_t working = working_bits(bits);
    const Rational tolerance = Rational::dyadic(1, -bits);
    Point x(system_.size());
    for (int64_t round = 0; round < working; ++round) {
        const Tangent tangent(system_, x, working, work_);
        if (tangent.radius() != Radius::below_one) break;
        const Point step = tangent.solve(excess(x));
        bool has_settled = true;
        for (size_t i = 0; i < x.size(); ++i) {
            x[i] = rounded_down(x[i] + step[i], working);
            has_settled = has_settled && abs(step[i]) <= x[i] * tolerance;
        }
        if (has_settled) break;
    }
    return x;
}

// With its second factors guessed, the system is linear. A solution q at which F' has a radius of at most 1 is the
// least, m: else q - m would be a positive eigenvector of F'((q + m) / 2), with the value 1, and F'(q) is larger.
std::optional<Point> Knot::recognise(const Point& near, int64_t bits) const {
    std::vector<std::optional<Rational>> guesses(near.size());
    PolynomialSystem linear = system_;
    for (std::vector<Monomial>& terms : linear) {
        for (Monomial& term : terms) {
            if (term.second == none) continue;
            std::optional<Rational>& guess = guesses[term.second];
            if (!guess) guess = short_fraction_near(near[term.second], bits);
            if (!guess) return std::nullopt;
            term.coefficient *= *guess;
            term.second = none;
        }
    }
    std::optional<Point> solution = solve_linear(linear);
    if (!solution || !std::ranges::all_of(excess(*solution), &Rational::is_zero) ||
        Tangent(system_, *solution, 0, work_).radius() == Radius::above_one)
        return std::nullopt;
    return solution;
}

// Whether F'(at) takes the direction to less than itself, which shows that its radius is below 1.
bool Knot::shrinks(const Point& at, const Point& direction) const {
    for (size_t i = 0; i < at.size(); ++i) {
        Rational image;
        for (const auto& [column, slope] : gradient(system_[i], at)) image += slope * direction[column];
        charge(work_, image);
        if (image >= direction[i]) return false;
    }
    return true;
}

// A point u with F(u) <= u is above the least solution, m. A point l with F(l) >= l is below it if F'(l) has a radius
// below 1, since d = max(l - m, 0) has d <= F'(l) d. Both are checked exactly.
std::optional<std::vector<Bracket>> Knot::certify(const Point& near) const {
    const int64_t working = working_bits(bits_);
    const Tangent tangent(system_, near, working, work_);
    if (tangent.radius() != Radius::below_one) return std::nullopt;
    const Point direction = tangent.solve(near);
    const Point residuals = excess(near);
    Rational reach = Rational::dyadic(1, 16 - working);
    for (size_t i = 0; i < near.size(); ++i) reach = std::max(reach, rounded_down(4 * abs(residuals[i]) / near[i], 8));
    Point low = near;
    Point high = near;
    for (size_t i = 0; i < near.size(); ++i) {
        low[i] -= reach * direction[i];
        high[i] += reach * direction[i];
    }
    if (!std::ranges::all_of(direction, is_positive) || !std::ranges::all_of(low, is_positive) ||
        std::ranges::any_of(excess(low), is_negative) || !shrinks(low, direction))
        return std::nullopt;
    const bool is_bounded = std::ranges::none_of(excess(high), is_positive);
    std::vector<Bracket> brackets;
    for (size_t i = 0; i < near.size(); ++i)
        brackets.push_back({low[i], is_bounded ? std::optional(high[i]) : std::nullopt});
    return brackets;
}

}  // namespace montmort::solve
