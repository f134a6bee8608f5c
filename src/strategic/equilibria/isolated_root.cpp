#include "strategic/equilibria/isolated_root.hpp"

namespace montmort::strategic {
namespace {

using exact::Interval;
using exact::Rational;

std::vector<Rational> exactly(const std::vector<double>& numbers) {
    std::vector<Rational> fractions(numbers.size());
    std::ranges::transform(numbers, fractions.begin(), Rational::from_double);
    return fractions;
}

Box cube(const std::vector<Rational>& centre, const Rational& radius) {
    Box box;
    for (const Rational& middle : centre) box.emplace_back(middle - radius, middle + radius);
    return box;
}

// Whether a strategy of the support does as well against every crowd.
bool is_never_better(const Face& face, uint32_t strategy) {
    return std::ranges::any_of(face.support, [&](uint32_t used) {
        return std::ranges::equal(face.gains[strategy], face.gains[used], std::less_equal());
    });
}

}  // namespace

std::vector<Rational> simplest_point(const Box& box, solve::Work& work) {
    std::vector<Rational> point;
    for (const Interval& range : box) {
        work.spend(1000 + solve::gcd_cost(range.low.bits() / 64 + 1));
        point.push_back(simplest_in(range));
    }
    return point;
}

IsolatedRoot::IsolatedRoot(const Face& face, const std::vector<double>& centre, const std::vector<double>& inverse)
    : face_(&face), centre_(centre), inverse_(exactly(inverse)) {}

std::optional<IsolatedRoot> IsolatedRoot::near(const Face& face, const RoughFace& rough,
                                               const std::vector<double>& centre, solve::Work& work) {
    const std::optional<std::vector<double>> inverse = rough.inverse_at(centre);
    if (!inverse) return std::nullopt;
    IsolatedRoot root(face, centre, *inverse);
    std::vector<Rational> point = exactly(centre);
    // With this margin, no step that is rounded leaves the cube.
    const Rational least = std::max(8 * root.step(point, 64, work), Rational::dyadic(1, -40));
    for (root.radius_ = 0.25; Rational::from_double(root.radius_) >= least; root.radius_ /= 4)
        if (root.halves_distances(work)) return root;
    return std::nullopt;
}

bool IsolatedRoot::halves_distances(solve::Work& work) const {
    const size_t size = centre_.size();
    work.spend(3000 * face_->cost());
    const Box slopes = slopes_at(*face_, face_->terms, cube(exactly(centre_), Rational::from_double(radius_)));
    for (size_t row = 0; row < size; ++row) {
        Rational norm;
        for (size_t column = 0; column < size; ++column) {
            Interval entry(row == column ? 1 : 0);
            for (size_t i = 0; i < size; ++i) entry = entry - inverse_[row * size + i] * slopes[i * size + column];
            norm += std::max(abs(entry.low), abs(entry.high));
            work.spend(2000 * size);
        }
        if (2 * norm > 1) return false;
    }
    return true;
}

bool IsolatedRoot::covers(const std::vector<double>& point) const {
    // Rounding cannot bring a difference below a power of 2 that it has reached.
    return std::ranges::equal(point, centre_, [&](double a, double b) { return std::abs(a - b) < radius_; });
}

bool IsolatedRoot::holds(const std::vector<Rational>& point) const {
    return std::ranges::equal(cube(exactly(centre_), Rational::from_double(radius_)), point, &Interval::contains);
}

Rational IsolatedRoot::step(std::vector<Rational>& point, int64_t bits, solve::Work& work) const {
    const size_t size = point.size();
    work.spend(face_->cost() * solve::gcd_cost(1 + face_->degree * bits / 64));
    const std::vector<Rational> residuals = residuals_at(*face_, face_->terms, point);
    Rational longest;
    for (size_t row = 0; row < size; ++row) {
        Rational shift;
        for (size_t i = 0; i < size; ++i) shift.add_product(inverse_[row * size + i], residuals[i]);
        longest = std::max(longest, abs(shift));
        point[row] = Rational::dyadic(floor((point[row] - shift) * Rational::dyadic(1, bits)), -bits);
    }
    return 2 * longest;
}

Box IsolatedRoot::enclosure(std::vector<Rational>& point, int64_t bits, solve::Work& work) const {
    const Rational radius = Rational::dyadic(1, -bits);
    for (;;) {
        const std::vector<Rational> before = point;
        if (step(point, bits + 8, work) <= radius) return cube(before, radius);
    }
}

IsolatedRoot::Verdict IsolatedRoot::judge(int64_t bits, solve::Work& work) const {
    const Face& face = *face_;
    const int64_t enough = bits + 64;
    std::vector<Rational> point = exactly(centre_);
    for (const int64_t precision : {int64_t{64}, enough, 4 * enough}) {
        const Box box = enclosure(point, precision, work);
        if (std::ranges::any_of(box, [](const Interval& chance) { return chance.high.sign() < 0; })) return {};
        const Box gains = gains_at(face, face.terms, box);
        bool is_open = precision < enough || !is_sharp(box, bits);
        for (uint32_t strategy = 0; strategy < gains.size(); ++strategy) {
            if (gains[strategy].low.sign() > 0) return {};
            is_open |= gains[strategy].high.sign() > 0 && !is_never_better(face, strategy);
        }
        const std::vector<Rational> guess = simplest_point(box, work);
        if (holds(guess) && std::ranges::all_of(residuals_at(face, face.terms, guess), &Rational::is_zero))
            return face.is_equilibrium(guess) ? Verdict{Box(guess.begin(), guess.end())} : Verdict{};
        if (!is_open) return {box};
    }
    return {.is_open = true};
}

}  // namespace montmort::strategic
