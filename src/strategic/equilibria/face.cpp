#include "strategic/equilibria/face.hpp"

#include "exact/scaled.hpp"

namespace montmort::strategic {
namespace {

using exact::Integer;
using exact::Rational;

void add_crowds(std::vector<Face::Crowd>& crowds, Face::Crowd& crowd, size_t place, uint32_t left) {
    if (place + 1 == crowd.size()) {
        crowd[place] = left;
        crowds.push_back(crowd);
        return;
    }
    for (crowd[place] = 0; crowd[place] <= left; ++crowd[place])
        add_crowds(crowds, crowd, place + 1, left - crowd[place]);
}

Integer orders_of(const Face::Crowd& crowd) {
    Integer orders = 1;
    int64_t placed = 0;
    for (const uint32_t count : crowd) orders *= exact::binomial(placed += count, count);
    return orders;
}

}  // namespace

Face::Face(const SymmetricGame& game, std::vector<uint32_t> strategies, solve::Work& work)
    : support(std::move(strategies)), degree(game.players() - 1), gains(game.strategies()), terms(game.strategies()) {
    Crowd scratch(size());
    add_crowds(crowds, scratch, 0, degree);
    std::vector<Rational> differences;
    for (const Crowd& crowd : crowds) {
        Profile profile{support[0]};
        for (size_t i = 0; i < size(); ++i) profile.insert(profile.end(), crowd[i], support[i]);
        const Rational& base = game.payoff(profile);
        for (profile[0] = 0; profile[0] < gains.size(); ++profile[0])
            differences.push_back(game.payoff(profile) - base);
        work.spend((800 + 20 * degree) * gains.size());
    }
    exact::Scaled whole = exact::over_one_denominator(differences);
    uint64_t bits = 0;
    for (const Integer& gain : whole.numerators) bits = std::max(bits, gain.bits());
    auto next = whole.numerators.begin();
    for (const Crowd& crowd : crowds) {
        const Integer orders = orders_of(crowd);
        for (size_t i = 0; i < gains.size(); ++i, ++next) {
            terms[i].push_back(Rational::dyadic(*next * orders, -static_cast<int64_t>(bits)));
            gains[i].push_back(std::move(*next));
        }
        work.spend(gains.size() * bits);
    }
}

bool Face::is_equilibrium(const std::vector<Rational>& mix) const {
    const std::vector<Rational> values = gains_at(*this, terms, mix);
    const Rational best = std::ranges::max(values);
    Rational total;
    for (size_t i = 0; i < size(); ++i) {
        if (mix[i].sign() < 0 || (mix[i].sign() > 0 && values[support[i]] != best)) return false;
        total += mix[i];
    }
    return total == 1;
}

bool is_sharp(const Box& box, int64_t bits) {
    return std::ranges::all_of(box, [&](const exact::Interval& chance) {
        return chance.high - chance.low <= chance.low * Rational::dyadic(1, -bits);
    });
}

}  // namespace montmort::strategic
