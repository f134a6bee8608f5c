#pragma once

#include "exact/scaled.hpp"
#include "strategic/linear/modular_lu.hpp"

namespace montmort::strategic {

// Solves a regular sparse system of integers by Dixon's lifting. Each solution is proved by substitution.
class SquareSystem {
public:
    SquareSystem(SparseRows rows, solve::Work& work);

    exact::Scaled solve(const std::vector<exact::Integer>& right_side) const { return lift(right_side, false); }
    exact::Scaled solve_transposed(const std::vector<exact::Integer>& right_side) const {
        return lift(right_side, true);
    }

    // The factors are modulo a prime, so a regular matrix seems singular if that divides its determinant.
    bool seems_regular() const { return factors_->pivots().size() == rows_.size(); }
    const std::vector<ModularLu::Pivot>& pivots() const { return factors_->pivots(); }
    void change_prime();

private:
    exact::Scaled lift(const std::vector<exact::Integer>& right_side, bool transposed) const;
    void subtract_product(std::vector<exact::Integer>& from, const std::vector<uint64_t>& digits,
                          bool transposed) const;
    std::vector<exact::Integer> times(const std::vector<exact::Integer>& vector, bool transposed) const;

    SparseRows rows_;
    solve::Work& work_;
    std::optional<ModularLu> factors_;
    uint64_t most_bits_ = 0;
};

}  // namespace montmort::strategic
