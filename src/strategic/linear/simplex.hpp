#pragma once

#include "strategic/linear/basis.hpp"

namespace montmort::strategic {

struct Vertex {
    LinearStatus status = LinearStatus::infeasible;
    exact::Scaled values;
    exact::Scaled reduced_costs;
};

// The primal simplex method in exact arithmetic, from any places. While they are infeasible it minimises the sum of the
// violations. Each step factorises afresh, so it is meant for the few steps that floating point leaves.
Vertex simplex(const StandardForm& form, std::vector<Place> places, solve::Work& work);

}  // namespace montmort::strategic
