// Upper bounds: points just beyond the limit that the function does not raise.
#include <algorithm>
#include <cmath>

#include "exact/interval.hpp"
#include "solve/monotone/limit.hpp"

namespace montmort::solve {
namespace {

using exact::Ball;
using exact::Rational;
using exact::Real;

// The fraction in the interval with the least denominator, if that is so small that it can hardly be there by chance.
std::optional<Rational> round_number_in(const Rational& low, const Rational& high) {
    Rational simplest = exact::simplest_in({low, high});
    if (static_cast<double>(simplest.denominator().bits()) > (-(high - low).log2() - 4) / 2) return std::nullopt;
    return simplest;
}

}  // namespace

// The others are taken to be at their limits. They may be among a continuum of fixed points, and could not be raised.
std::vector<bool> MonotoneLimit::may_move() const {
    std::vector<std::vector<uint32_t>> readers(lower_.size());
    std::vector<bool> moves(lower_.size());
    std::vector<uint32_t> pending;
    for (uint32_t i = 0; i < lower_.size(); ++i) {
        for (const Slope& slope : slopes_[i]) readers[slope.input].push_back(i);
        moves[i] = lower_[i] < start_[i] || !(-residual(i)).is_at_least_zero();
        if (moves[i]) pending.push_back(i);
    }
    for (size_t next = 0; next < pending.size(); ++next)
        for (const uint32_t reader : readers[pending[next]])
            if (!moves[reader]) {
                moves[reader] = true;
                pending.push_back(reader);
            }
    return moves;
}

// Coordinates that the function raises are let go a few times, in case they only follow the others.
bool MonotoneLimit::try_upper(Point point) {
    constexpr int rounds = 3;
    for (size_t i = 0; i < point.size(); ++i) point[i] = std::max({point[i], lower_[i], start_[i]});
    for (int round = 0; round < rounds; ++round) {
        Reals image;
        try {
            image = image_of(point);
        } catch (const Error& error) {
            // No iterate need come here.
            if (error.fault != Fault::model) throw;
            return false;
        }
        bool is_above = true;
        for (size_t i = 0; i < point.size(); ++i) {
            const Real rise = image[i] - Real(point[i], bits_);
            // Here the function has ceased to be monotone, or is going far.
            if ((image[i] - image_[i]).is_negative() || rise.log2() > std::max(0.0, image_[i].log2())) return false;
            if ((-rise).is_at_least_zero()) continue;
            is_above = false;
            point[i] = image[i].rounded_up();
        }
        if (!is_above) continue;
        for (size_t i = 0; upper_ && i < point.size(); ++i) point[i] = std::min(point[i], (*upper_)[i]);
        upper_ = std::move(point);
        return true;
    }
    return false;
}

// Where the function only touches the diagonal, or ends at the limit, no point will do but the limit itself.
bool MonotoneLimit::try_round_point(const Reals& step) {
    Point point = lower_;
    bool has_round = false;
    bool are_all_round = true;
    for (size_t i = 0; i < point.size(); ++i) {
        if (!step[i].is_positive()) continue;
        const Rational far = lower_[i] + (step[i] * 8).rounded_up();
        const std::optional<Rational> round = round_number_in(lower_[i], far);
        has_round = has_round || round;
        are_all_round = are_all_round && round;
        point[i] = round.value_or(far);
    }
    if (!has_round || !try_upper(point)) return false;
    if (!are_all_round || !trace_) return true;
    point = upper_.value();
    Reals straight;
    Reals slanted;
    for (size_t i = 0; i < point.size(); ++i) {
        straight.emplace_back(point[i] - lower_[i], bits_);
        slanted.emplace_back((step[i] * 8).rounded_up(), bits_);
    }
    if (is_reached(point, straight) || is_reached(point, slanted)) lower_ = point;
    return true;
}

void MonotoneLimit::cap(double farthest) {
    const size_t size = lower_.size();
    const std::vector<bool> moves = may_move();
    Reals rises(size);
    Real slack;
    for (size_t i = 0; i < size; ++i) {
        if (!moves[i]) continue;
        const Real noise = Real(abs(lower_[i]), bits_) * Real(Ball(Rational::dyadic(1, 16 - bits_), bits_));
        rises[i] = (max(residual(i), 0) + noise).upper();
        slack = max(slack, rises[i]).upper();
    }
    Reals even(size);
    for (size_t i = 0; i < size; ++i) even[i] = moves[i] ? slack : 0;
    const auto is_near = [&](const Reals& step, int64_t doublings) {
        for (size_t i = 0; i < size; ++i)
            if (step[i].log2() + static_cast<double>(doublings) > farthest + std::max(0.0, image_[i].log2()))
                return false;
        return true;
    };
    const auto try_step = [&](const Reals& step, int64_t doublings) {
        if (!is_near(step, doublings)) return false;
        Point point = lower_;
        for (size_t i = 0; i < size; ++i)
            if (moves[i]) point[i] = (Real(lower_[i], bits_) + step[i] * Rational::dyadic(1, doublings)).rounded_up();
        return try_upper(std::move(point));
    };
    if (!is_near(even, 0)) return;

    // Newton's step for an even residual leads where the function lowers every coordinate alike.
    const Ball damping(Rational::dyadic(1, 32 - bits_), bits_);
    if (const auto system = trace_ ? DampedSystem::of(slopes_, moves, damping, monitor_, work_) : std::nullopt) {
        std::vector<Ball> right_side;
        for (const Real& x : even) right_side.push_back(x.ball(bits_));
        const std::vector<Ball> solution = system->solve(std::move(right_side));
        const Reals step(solution.begin(), solution.end());
        const bool is_round = is_near(step, 3) && try_round_point(step);
        if (is_exact() || try_step(step, 1) || is_round || try_step(step, 4)) return;
    }
    // Without slopes that tell, the last move shows the way.
    for (const int64_t doublings : {1, 6, 12, 24}) {
        Reals step = even;
        for (Real& x : step) x = x * Rational::dyadic(1, doublings);
        const bool is_round = is_near(step, 3) && try_round_point(step);
        if (is_exact() || try_step(step, 0) || (size > 1 && try_step(rises, doublings)) || is_round) return;
    }
}

}  // namespace montmort::solve
