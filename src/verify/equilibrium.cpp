#include "verify/equilibrium.hpp"

#include <algorithm>

#include "exact/scaled.hpp"

namespace montmort::verify {

using exact::Integer;
using exact::Rational;

std::optional<std::array<Rational, 2>> equilibrium_payoffs(std::span<const Rational> payoffs,
                                                           const std::array<std::vector<Rational>, 2>& mixes,
                                                           Monitor& monitor) {
    std::array<Rational, 2> expected;
    for (const size_t player : {0, 1}) {
        const std::vector<Rational>& theirs = mixes[1 - player];
        // Whole weights spare a gcd for each cell.
        const auto [weights, scale] = exact::over_one_denominator(theirs);
        Rational total;
        std::vector<Rational> earnings(mixes[player].size());
        for (size_t other = 0; other < theirs.size(); ++other) {
            if (theirs[other].sign() < 0) return std::nullopt;
            if (theirs[other].is_zero()) continue;
            monitor.poll();
            const Rational weight = weights[other];
            total += weight;
            for (size_t own = 0; own < earnings.size(); ++own) {
                const size_t cell = player == 0 ? own * theirs.size() + other : other * earnings.size() + own;
                earnings[own].add_product(payoffs[2 * cell + player], weight);
            }
        }
        if (total != scale) return std::nullopt;
        const Rational best = std::ranges::max(earnings);
        for (size_t own = 0; own < earnings.size(); ++own)
            if (!mixes[player][own].is_zero() && earnings[own] != best) return std::nullopt;
        expected[player] = best / scale;
    }
    return expected;
}

}  // namespace montmort::verify
