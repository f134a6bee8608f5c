#include "solve/games/unreduced.hpp"

namespace montmort::solve {

using exact::Integer;
using exact::Rational;

void Unreduced::add(const Integer& weight, const Integer& numerator, const Integer& denominator, Work& work) {
    work.spend(20 + 4 * words(denominator));
    if (top.is_zero()) bottom = denominator;
    if (denominator == bottom) return top.add_product(weight, numerator);
    const Integer shared = gcd(bottom, denominator);
    const Integer ours = exact_quotient(bottom, shared);
    const Integer theirs = exact_quotient(denominator, shared);
    work.spend(100 + 16 * product_cost(words(bottom), words(ours) + words(theirs)));
    top *= theirs;
    top.add_product(weight * ours, numerator);
    bottom *= theirs;
}

Rational Unreduced::reduced(Work& work) && {
    work.spend(gcd_cost(words(bottom)));
    return {std::move(top), std::move(bottom)};
}

int compare(const Unreduced& a, const Unreduced& b, Work& work) {
    const bool is_plain = a.top.sign() * b.top.sign() <= 0 || a.bottom == b.bottom;
    work.spend(is_plain ? 10 + words(a.top) : 2 * product_cost(words(a.top), words(b.bottom)));
    return exact::sign_of(is_plain ? a.top <=> b.top : a.top * b.bottom <=> b.top * a.bottom);
}

}  // namespace montmort::solve
