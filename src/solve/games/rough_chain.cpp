#include "solve/games/rough_chain.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "solve/games/attractor.hpp"

namespace montmort::solve {
namespace {

constexpr double precision = 0x1p-46;
constexpr uint64_t most_sweeps = 1000;

}  // namespace

std::vector<double> rough_chances(const graph::Graph& graph, const Arena& arena) {
    std::vector<double> chances(arena.arcs.entries(), 1);
    for (Place place = 0; place < arena.inner(); ++place) {
        if (arena.sides[place] != 0) continue;
        for (Arc arc = arena.arcs.begin(place); arc < arena.arcs.end(place); ++arc)
            chances[arc] = graph.rough_weight(arena.nodes[place], arena.edges[arc]);
    }
    return chances;
}

RoughChain::RoughChain(const Arena& arena, const std::vector<double>& chances, const Picks& picks, Work& work)
    : work_(work), exits_(arena.inner()), planner_(pattern_, work) {
    if (arena.has_end_components) leaves_ = attract(arena, 0, arena.exits(), keeping_to(arena, 0, picks), work);
    pattern_.starts.reserve(arena.inner() + 1);
    pattern_.columns.reserve(arena.arcs.entries());
    weights_.reserve(arena.arcs.entries());
    for (Place place = 0; place < arena.inner(); ++place) {
        for (Arc arc = arena.first(place, picks); arc < arena.last(place, picks); ++arc) {
            const Place next = arena.target(arc);
            if (next >= arena.inner() || is_endless(next)) {
                exits_[place] += chances[arc];
            } else if (next != place) {
                pattern_.columns.push_back(next);
                weights_.push_back(chances[arc]);
            }
        }
        pattern_.end_row();
    }
    work.spend(5 * arena.arcs.entries());
    factorise(planner_.few_products());
}

// Each method is dearer than the one before, and is tried only if that one fails.
bool RoughChain::accumulate(std::vector<double>& earnings, double tolerance) {
    const bool has_swept = !factors_ && !krylov_ && sweep(earnings, tolerance);
    if (!has_swept && (factors_ || !extrapolate(earnings))) {
        if ((!factors_ && !factorise(work_.left())) || !factors_->regular()) return false;
        factors_->solve_backward(earnings, work_);
    }
    return std::ranges::all_of(earnings, [](double x) { return std::isfinite(x); });
}

bool RoughChain::factorise(uint64_t products) {
    plan_ = planner_.within(products);
    if (!plan_) return false;
    const auto weight = [&](uint32_t, uint32_t entry) { return weights_[entry]; };
    factors_.emplace(
        DoubleArithmetic(), *plan_, pattern_, weight, [&](uint32_t row) { return exits_[row]; }, work_);
    return true;
}

std::vector<double> RoughChain::diagonal() const {
    std::vector<double> totals = exits_;
    for (uint32_t row = 0; row < pattern_.size(); ++row)
        totals[row] += std::reduce(weights_.begin() + pattern_.begin(row), weights_.begin() + pattern_.end(row));
    return totals;
}

// Gauss and Seidel's method, for as long as the changes shrink fast enough.
bool RoughChain::sweep(std::vector<double>& earnings, double tolerance) {
    constexpr uint64_t stride = 4;
    if (order_.empty()) {
        order_ = feedback_order(pattern_, work_);
        std::ranges::reverse(order_);
    }
    const std::vector<double> totals = diagonal();
    std::vector<double> values(earnings.size());
    double earlier_change = 0;
    for (uint64_t sweeps = 0; sweeps < most_sweeps; ++sweeps) {
        double change = 0;
        double largest = 0;
        for (const uint32_t row : order_) {
            double sum = earnings[row];
            for (uint32_t entry = pattern_.begin(row); entry < pattern_.end(row); ++entry)
                sum += weights_[entry] * values[pattern_.columns[entry]];
            sum /= totals[row];
            change = std::max(change, std::abs(sum - std::exchange(values[row], sum)));
            largest = std::max(largest, std::abs(sum));
        }
        work_.spend(3 * (pattern_.entries() + pattern_.size()));
        if (sweeps % stride != 0) continue;
        const double rate = std::pow(change / std::exchange(earlier_change, change), 1.0 / stride);
        const double goal = std::max(tolerance * (1 - rate), precision * largest);
        if (change <= goal) {
            earnings = std::move(values);
            return true;
        }
        if (sweeps >= most_sweeps / 16 && !(change * std::pow(rate, most_sweeps - sweeps) <= goal)) break;
    }
    return false;
}

// False where elimination is the better way.
bool RoughChain::extrapolate(std::vector<double>& earnings) {
    if (!krylov_) {
        if (factorise(most_sweeps * (pattern_.entries() + pattern_.size()))) return false;
        krylov_.emplace(RoughMatrix{pattern_, weights_, diagonal()}, work_);
    }
    std::vector<double> scaled = diagonal();
    double largest = 0;
    for (size_t row = 0; row < scaled.size(); ++row) {
        scaled[row] = earnings[row] / scaled[row];
        largest = std::max(largest, std::abs(scaled[row]));
    }
    if (largest == 0) return true;
    auto found = krylov_->solve(scaled, std::vector<double>(scaled.size(), largest), 1e-9, [] { return true; });
    if (found) earnings = std::move(*found);
    return found.has_value();
}

}  // namespace montmort::solve
