#include "strategic/linear/simplex.hpp"

namespace montmort::strategic {
namespace {

using exact::Integer;
using exact::Rational;

// After so many steps that go nowhere, Bland's rule takes over until one goes somewhere. It cannot cycle.
constexpr size_t patience = 30;

std::optional<size_t> entering(const StandardForm& form, const std::vector<Place>& places, const exact::Scaled& costs,
                               bool first) {
    std::optional<size_t> best;
    for (size_t i = 0; i < form.size(); ++i) {
        if (!can_improve(form.ranges[i], places[i], costs.numerators[i].sign())) continue;
        if (first) return i;
        if (!best || abs(costs.numerators[i]) > abs(costs.numerators[*best])) best = i;
    }
    return best;
}

struct Stop {
    size_t variable = 0;
    Place place = Place::low;
    Integer gap;  // the step is in proportion to gap / speed
    Integer speed;
};

// The first variable to meet an end of its range, from within or from without.
std::optional<Stop> leaving(const StandardForm& form, const exact::Scaled& values, const exact::Scaled& direction,
                            int sign, solve::Work& work) {
    std::optional<Stop> best;
    for (size_t i = 0; i < form.size(); ++i) {
        const int way = sign * direction.numerators[i].sign();
        if (way == 0) continue;
        const Range& range = form.ranges[i];
        const int side = violation(range, values, i);
        if (side == way) continue;
        const bool at_high = (side == 0 ? way : side) > 0;
        const std::optional<Rational>& end = at_high ? range.high : range.low;
        if (!end) continue;
        Stop stop{i, at_high ? Place::high : Place::low,
                  abs(end->numerator() * values.denominator - values.numerators[i] * end->denominator()),
                  abs(direction.numerators[i]) * end->denominator()};
        work.spend(200 + 2 * solve::product_cost(solve::words(stop.gap), solve::words(stop.speed)));
        if (!best || stop.gap * best->speed < best->gap * stop.speed) best = std::move(stop);
    }
    return best;
}

}  // namespace

Vertex simplex(const StandardForm& form, std::vector<Place> places, solve::Work& work) {
    size_t stalled = 0;
    for (bool is_regular = false;; is_regular = true) {
        const Basis basis(form, std::move(places), is_regular, work);
        places = basis.places();
        exact::Scaled values = basis.values();
        std::vector<Integer> repair(form.size());
        for (size_t i = 0; i < form.size(); ++i) repair[i] = -violation(form.ranges[i], values, i);
        const bool feasible = std::ranges::all_of(repair, &Integer::is_zero);
        exact::Scaled costs = basis.reduced_costs(feasible ? form.objective : repair);
        const std::optional<size_t> variable = entering(form, places, costs, stalled > patience);
        if (!variable && !feasible) return {LinearStatus::infeasible};
        if (!variable) return {LinearStatus::optimal, std::move(values), std::move(costs)};
        const std::optional<Stop> stop =
            leaving(form, values, basis.direction(*variable), costs.numerators[*variable].sign(), work);
        if (!stop) return {LinearStatus::unbounded};
        stalled = stop->gap.is_zero() ? stalled + 1 : 0;
        places[*variable] = Place::basic;
        places[stop->variable] = stop->place;
    }
}

}  // namespace montmort::strategic
