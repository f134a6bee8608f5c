#pragma once

#include <memory>

#include "strategic/linear/basis.hpp"

class ClpSimplex;

namespace montmort::strategic {

// Asks CLP for a better basis than one whose exact values and reduced costs are known. CLP is shown the program as seen
// from there, magnified until the worst error is about 1. So each round gains as many digits as doubles can give,
// however small the differences that matter. This is iterative refinement.
class Proposer {
public:
    // CLP counts each variable in a unit, given as a power of 2.
    Proposer(const StandardForm& form, std::vector<int64_t> units, Monitor& monitor);
    Proposer(const Proposer&) = delete;
    Proposer& operator=(const Proposer&) = delete;
    ~Proposer();

    std::vector<Place> propose(const std::vector<Place>& places, const exact::Scaled& values,
                               const exact::Scaled& reduced_costs);

    // Whether the last proposal seemed to be an optimum.
    bool found_optimum() const;
    // How far the errors have been magnified, in bits. It grows while there is progress.
    int64_t magnification() const { return -primal_unit_.value_or(0) - dual_unit_.value_or(0); }

private:
    void load_matrix();
    void set_ranges(const exact::Scaled& values);
    void set_objective(const std::vector<Place>& places, const exact::Scaled& reduced_costs);
    std::vector<Place> read_places() const;

    const StandardForm& form_;
    Monitor& monitor_;
    std::unique_ptr<ClpSimplex> clp_;
    std::vector<int64_t> units_;
    std::optional<int64_t> primal_unit_;
    std::optional<int64_t> dual_unit_;
};

}  // namespace montmort::strategic
