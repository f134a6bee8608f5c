#include "strategic/matrix_game.hpp"

#include <algorithm>
#include <numeric>

#include "exact/scaled.hpp"
#include "solve/work.hpp"
#include "strategic/linear/program.hpp"

namespace montmort::strategic {
namespace {

using exact::Integer;
using exact::Rational;

// Up to here, pivoting in integers costs less than asking for a basis and checking it.
constexpr size_t most_cells_of_a_tableau = 200;

std::optional<MatrixSolution> saddle_point(std::span<const Rational> payoffs, size_t columns) {
    const size_t rows = payoffs.size() / columns;
    size_t best_row = 0;
    const Rational* floor = nullptr;
    for (size_t row = 0; row < rows; ++row) {
        const Rational& least = *std::ranges::min_element(payoffs.subspan(row * columns, columns));
        if (floor != nullptr && least <= *floor) continue;
        floor = &least;
        best_row = row;
    }
    for (size_t column = 0; column < columns; ++column) {
        size_t row = 0;
        while (row < rows && payoffs[row * columns + column] <= *floor) ++row;
        if (row < rows) continue;
        MatrixSolution solution{*floor, std::vector<Rational>(rows), std::vector<Rational>(columns)};
        solution.row_mix[best_row] = 1;
        solution.column_mix[column] = 1;
        return solution;
    }
    return std::nullopt;
}

// With payoffs A made positive, the greatest sum of y >= 0 with A y <= 1 is one over the value. Pivots are in integers:
// each cell is a minor of the first tableau, so the division by the last pivot is exact.
class Tableau {
public:
    Tableau(std::span<const Rational> payoffs, size_t columns, Monitor& monitor)
        : rows_(payoffs.size() / columns), columns_(columns), labels_(rows_ + columns), work_(monitor) {
        exact::Scaled whole = exact::over_one_denominator(payoffs);
        scale_ = std::move(whole.denominator);
        shift_ = std::ranges::min(whole.numerators) - 1;
        cells_.reserve((rows_ + 1) * (columns + 1));
        for (size_t i = 0; i < payoffs.size(); ++i) {
            cells_.push_back(std::move(whole.numerators[i] -= shift_));
            if ((i + 1) % columns == 0) cells_.emplace_back(1);
        }
        cells_.resize(cells_.size() + columns, -1);
        cells_.emplace_back(0);
        std::iota(labels_.begin(), labels_.end(), 0);
    }

    MatrixSolution solve() {
        // The steepest column is quick, and Bland's rule cannot cycle.
        bool stalled = false;
        while (const std::optional<size_t> column = entering(stalled)) {
            const size_t row = leaving(*column);
            stalled = at(row, columns_).is_zero();
            pivot(row, *column);
        }
        const Integer& total = at(rows_, columns_);
        MatrixSolution solution{Rational(last_pivot_ + shift_ * total, total * scale_), std::vector<Rational>(rows_),
                                std::vector<Rational>(columns_)};
        for (size_t row = 0; row < rows_; ++row) {
            if (labels_[row] >= rows_) solution.column_mix[labels_[row] - rows_] = Rational(at(row, columns_), total);
        }
        for (size_t column = 0; column < columns_; ++column) {
            if (label(column) < rows_) solution.row_mix[label(column)] = Rational(at(rows_, column), total);
        }
        return solution;
    }

private:
    Integer& at(size_t row, size_t column) { return cells_[row * (columns_ + 1) + column]; }
    size_t& label(size_t column) { return labels_[rows_ + column]; }

    std::optional<size_t> entering(bool by_label) {
        std::optional<size_t> best;
        for (size_t column = 0; column < columns_; ++column) {
            if (at(rows_, column).sign() >= 0) continue;
            if (!best || (by_label ? label(column) < label(*best) : at(rows_, column) < at(rows_, *best)))
                best = column;
        }
        return best;
    }

    size_t leaving(size_t column) {
        size_t best = rows_;
        for (size_t row = 0; row < rows_; ++row) {
            if (at(row, column).sign() <= 0) continue;
            if (best < rows_) {
                const auto order = at(row, columns_) * at(best, column) <=> at(best, columns_) * at(row, column);
                if (order > 0 || (order == 0 && labels_[row] > labels_[best])) continue;
            }
            best = row;
        }
        return best;
    }

    void pivot(size_t row, size_t column) {
        const uint64_t size = solve::words(at(row, column));
        for (size_t other = 0; other <= rows_; ++other) {
            if (other == row) continue;
            Integer& factor = at(other, column);
            factor = -factor;
            for (size_t j = 0; j <= columns_; ++j) {
                if (j == column) continue;
                Integer& cell = at(other, j);
                cell *= at(row, column);
                cell.add_product(factor, at(row, j));
                cell.divide_exactly(last_pivot_);
                work_.spend(4 * solve::product_cost(size, size));
            }
        }
        std::swap(last_pivot_, at(row, column));
        std::swap(labels_[row], label(column));
    }

    size_t rows_;
    size_t columns_;
    std::vector<Integer> cells_;  // with the right side as a last column, and the objective as a last row
    std::vector<size_t> labels_;  // what each row, then each column, stands for now
    Integer last_pivot_ = 1;
    Integer scale_;
    Integer shift_;
    solve::Work work_;
};

MatrixSolution by_linear_program(std::span<const Rational> payoffs, size_t columns, Monitor& monitor) {
    LinearProgram program;
    std::vector<Term> total;
    for (size_t column = 0; column < columns; ++column) total.push_back({program.add_variable(Range::at_least(0)), 1});
    const uint32_t value = program.add_variable(Range::any(), 1);
    for (size_t first = 0; first < payoffs.size(); first += columns) {
        std::vector<Term> terms;
        for (uint32_t column = 0; column < columns; ++column) terms.push_back({column, -payoffs[first + column]});
        terms.push_back({value, 1});
        program.add_constraint(std::move(terms), Range::at_least(0));
    }
    program.add_constraint(std::move(total), Range::exactly(1));
    LinearSolution solution = minimize(program, monitor);
    solution.primal.pop_back();
    solution.dual.pop_back();
    return {std::move(solution.value), std::move(solution.dual), std::move(solution.primal)};
}

}  // namespace

MatrixSolution solve_matrix_game(std::span<const Rational> payoffs, size_t columns, Monitor& monitor) {
    if (std::optional<MatrixSolution> pure = saddle_point(payoffs, columns)) return *std::move(pure);
    if (payoffs.size() <= most_cells_of_a_tableau) return Tableau(payoffs, columns, monitor).solve();
    return by_linear_program(payoffs, columns, monitor);
}

}  // namespace montmort::strategic
