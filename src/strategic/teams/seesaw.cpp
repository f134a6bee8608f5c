#include "strategic/teams/seesaw.hpp"

#include <Eigen/Eigenvalues>
#include <random>

#include "exact/scaled.hpp"

namespace montmort::strategic {
namespace {

using exact::Integer;
using exact::Rational;
using graph::Extensive;
using Matrix = Eigen::MatrixXd;
using Spectrum = Eigen::SelfAdjointEigenSolver<Matrix>;  // in ascending order

// By option, orthonormal columns. Together they are a basis.
using Measurement = std::vector<Matrix>;

struct Trial {
    Matrix state;
    std::vector<Measurement> measurements;  // by set
    bool is_complex = false;
    double score = -HUGE_VAL;
};

// Plain loops suit such small matrices, and compile far faster than Eigen's blocked product.
Matrix times(const Matrix& a, const Matrix& b) {
    // An option may have no columns, and Eigen would then offset a null pointer.
    if (a.size() == 0 || b.size() == 0) return Matrix::Zero(a.rows(), b.cols());
    return a.lazyProduct(b);
}

class SeeSaw {
public:
    SeeSaw(const Extensive& game, std::span<const SequencePayoff> payoffs, const Rational& unit, const Attempt& attempt,
           Monitor& monitor)
        : game_(game), size_(attempt.dimension), random_(attempt.seed), monitor_(monitor) {
        for (const auto& [pair, payoff] : payoffs) weights_.emplace_back(pair, (payoff / unit).to_double());
    }

    uint64_t work() const { return work_; }

    // A complex system is a real one of twice the dimension, whose operators keep their form as they improve. Chance
    // alone would seldom find that form.
    Trial random_start() {
        Trial trial{even_state(), {}, size_ % 2 == 0 && size_ > 2 && random_() % 2 == 0};
        for (const Extensive::Set& set : game_.sets)
            trial.measurements.push_back(random_measurement(set, trial.is_complex));
        return trial;
    }

    // With some of its measurements drawn afresh.
    Trial shaken(Trial trial) {
        const uint64_t odds = 2 + random_() % 3;
        for (size_t set = 0; set < game_.sets.size(); ++set)
            if (random_() % odds == 0) trial.measurements[set] = random_measurement(game_.sets[set], trial.is_complex);
        trial.state = even_state();
        trial.score = -HUGE_VAL;
        return trial;
    }

    // Until a round gains less than `least`. A state that is free too soon tends to lose its entanglement.
    void climb(Trial& trial, bool moves_state, double least, uint64_t rounds) {
        for (; rounds > 0; --rounds) {
            monitor_.poll();
            improve_measurements(trial, 0);
            const double before = std::exchange(trial.score, improve_measurements(trial, 1));
            if (trial.score - before < least) return;
            if (moves_state) improve_state(trial);
        }
    }

private:
    Matrix even_state() const { return Matrix::Identity(size_, size_) / std::sqrt(size_); }

    Measurement random_measurement(const Extensive::Set& set, bool is_complex) {
        Matrix noise(size_, size_);
        for (double& entry : noise.reshaped()) entry = static_cast<double>(random_() % (1 << 20)) / (1 << 19) - 1;
        if (is_complex) {
            const Eigen::Index half = size_ / 2;
            noise.rightCols(half) << -noise.bottomLeftCorner(half, half), noise.topLeftCorner(half, half);
        }
        const Matrix basis = spectrum_of(noise + noise.transpose()).eigenvectors();
        Measurement measurement(set.options, Matrix(size_, 0));
        const uint64_t offset = random_() % set.options;
        for (int column = 0; column < size_; ++column) {
            Matrix& columns = measurement[(offset + column / (is_complex ? 2 : 1)) % set.options];
            columns.conservativeResize(size_, columns.cols() + 1);
            columns.rightCols(1) = basis.col(column);
        }
        return measurement;
    }

    Spectrum spectrum_of(const Matrix& matrix) {
        work_ += 500 + 10 * matrix.size() * matrix.rows();
        return Spectrum(matrix);
    }

    // By sequence. The empty one has the identity.
    std::vector<Matrix> projectors(const Trial& trial, uint32_t chooser) const {
        std::vector<Matrix> all(game_.sequences[chooser], Matrix::Identity(size_, size_));
        for (size_t set = 0; set < game_.sets.size(); ++set)
            for (uint32_t option = 0; game_.sets[set].chooser == chooser && option < game_.sets[set].options;
                 ++option) {
                const Matrix& columns = trial.measurements[set][option];
                all[game_.sets[set].first + option] = times(columns, columns.transpose());
            }
        return all;
    }

    // By the chooser's sequence, the operator on the other's system that it earns.
    std::vector<Matrix> earnings(const Trial& trial, uint32_t chooser) {
        const std::vector<Matrix> others = projectors(trial, 1 - chooser);
        std::vector<Matrix> sums(game_.sequences[chooser], Matrix::Zero(size_, size_));
        for (const auto& [pair, weight] : weights_) sums[pair[chooser]] += weight * others[pair[1 - chooser]];
        work_ += weights_.size() * size_ * size_ + (others.size() + 2 * sums.size()) * (300 + size_ * size_ * size_);
        return sums;
    }

    // Two options share out the space that they have between them, as well as can be.
    void share_out(Matrix& first, Matrix& second, const Matrix& advantage) {
        Matrix both(size_, first.cols() + second.cols());
        both.leftCols(first.cols()) = first;
        both.rightCols(second.cols()) = second;
        const Spectrum spectrum = spectrum_of(times(both.transpose(), times(advantage, both)));
        both = times(both, spectrum.eigenvectors());
        const Eigen::Index won = (spectrum.eigenvalues().array() > 0).count();
        first = both.rightCols(won);
        second = both.leftCols(both.cols() - won);
    }

    // It gives the score.
    double improve_measurements(Trial& trial, uint32_t chooser) {
        const Matrix state = chooser == 0 ? trial.state : trial.state.transpose();
        std::vector<Matrix> gains = earnings(trial, chooser);
        for (Matrix& gain : gains) gain = times(state, times(gain, state.transpose()));
        double score = gains[0].trace();
        for (size_t set = 0; set < game_.sets.size(); ++set) {
            const Extensive::Set& own = game_.sets[set];
            if (own.chooser != chooser) continue;
            Measurement& columns = trial.measurements[set];
            for (uint32_t a = 0; a < own.options; ++a)
                for (uint32_t b = a + 1; b < own.options; ++b)
                    if (columns[a].cols() + columns[b].cols() > 0)
                        share_out(columns[a], columns[b], gains[own.first + a] - gains[own.first + b]);
            for (uint32_t a = 0; a < own.options; ++a)
                score += columns[a].cwiseProduct(times(gains[own.first + a], columns[a])).sum();
        }
        return score;
    }

    void improve_state(Trial& trial) {
        const std::vector<Matrix> own = projectors(trial, 0);
        const std::vector<Matrix> others = earnings(trial, 0);
        Matrix whole = Matrix::Zero(size_ * size_, size_ * size_);
        for (size_t sequence = 0; sequence < own.size(); ++sequence)
            for (int i = 0; i < size_; ++i)
                for (int j = 0; j < size_; ++j)
                    whole.block(i * size_, j * size_, size_, size_) += others[sequence](i, j) * own[sequence];
        work_ += own.size() * whole.size();
        const Matrix top = spectrum_of(whole).eigenvectors().rightCols(1);
        trial.state = top.reshaped(size_, size_);
    }

    const Extensive& game_;
    Eigen::Index size_;
    std::mt19937_64 random_;
    Monitor& monitor_;
    std::vector<std::pair<std::array<uint32_t, 2>, double>> weights_;
    uint64_t work_ = 0;
};

// At an optimum, the score loses only the square of this error.
Integer rounded(double entry) { return static_cast<int64_t>(std::llround(std::ldexp(entry, 28))); }

// Gram and Schmidt's method, in integers, makes the rounded columns exactly orthogonal again.
std::vector<graph::QuantumStrategy::Ray> rays_of(const Measurement& measurement) {
    std::vector<graph::QuantumStrategy::Ray> rays;
    for (uint32_t option = 0; option < measurement.size(); ++option)
        for (const auto column : measurement[option].colwise()) {
            std::vector<Integer> direction;
            for (const double entry : column) direction.push_back(rounded(entry));
            for (const graph::QuantumStrategy::Ray& earlier : rays) {
                Integer along;
                Integer norm;
                for (size_t i = 0; i < direction.size(); ++i) {
                    along.add_product(direction[i], earlier.direction[i]);
                    norm.add_product(earlier.direction[i], earlier.direction[i]);
                }
                for (size_t i = 0; i < direction.size(); ++i)
                    direction[i] = direction[i] * norm - earlier.direction[i] * along;
                exact::make_primitive(direction);
            }
            rays.push_back({option, std::move(direction)});
        }
    return rays;
}

// Each ally's basis is turned so that the state is a sum of terms |k>|k>, the greatest first.
void to_schmidt_form(const Extensive& game, Trial& trial) {
    const Eigen::Index size = trial.state.rows();
    std::array<Matrix, 2> bases{Spectrum(-times(trial.state, trial.state.transpose())).eigenvectors()};
    const Matrix images = times(trial.state.transpose(), bases[0]);
    bases[1] = Matrix::Zero(size, size);
    for (Eigen::Index k = 0; k < size; ++k) {
        // Where the state has no more terms, any direction that is left will do.
        const Matrix rest = Matrix::Identity(size, size) - times(bases[1], bases[1].transpose());
        Matrix column = times(rest, images.col(k));
        if (column.norm() < 1e-6) column = Spectrum(rest).eigenvectors().rightCols(1);
        bases[1].col(k) = column / column.norm();
    }
    trial.state = times(bases[0].transpose(), times(trial.state, bases[1]));
    for (size_t set = 0; set < game.sets.size(); ++set)
        for (Matrix& columns : trial.measurements[set])
            columns = times(bases[game.sets[set].chooser].transpose(), columns);
}

}  // namespace

graph::QuantumStrategy propose_strategy(const Extensive& game, std::span<const SequencePayoff> payoffs,
                                        const Rational& ceiling, Attempt attempt, Monitor& monitor) {
    monitor.begin("searching", "strategies");
    Rational unit;
    for (const SequencePayoff& entry : payoffs) unit += abs(entry.payoff);
    if (unit.is_zero()) unit = 1;
    SeeSaw seesaw(game, payoffs, unit, attempt, monitor);
    const double enough = (ceiling / unit).to_double() - 1e-10;
    Trial best;
    uint64_t starts = 0;
    do {
        monitor.poll(starts);
        Trial trial = starts % 2 == 0 ? seesaw.random_start() : seesaw.shaken(best);
        if (++starts % 5 != 0) seesaw.climb(trial, false, 1e-6, 100);
        seesaw.climb(trial, true, -HUGE_VAL, 2);
        seesaw.climb(trial, true, 1e-7, 100);
        // One that may be the best is taken to the top of its hill.
        if (trial.score < best.score - 1e-5) continue;
        const uint64_t patience = seesaw.work() + attempt.work / 2;
        for (double before = -HUGE_VAL; trial.score - before > 1e-15 && seesaw.work() < patience;) {
            before = trial.score;
            seesaw.climb(trial, true, -HUGE_VAL, 10);
        }
        if (trial.score > best.score - 1e-14) best = std::move(trial);
    } while (best.score < enough && seesaw.work() < attempt.work);

    to_schmidt_form(game, best);
    graph::QuantumStrategy strategy{attempt.dimension};
    for (uint32_t row = 0; row < attempt.dimension; ++row)
        for (uint32_t column = 0; column < attempt.dimension; ++column)
            strategy.state.push_back(row == column ? rounded(best.state(row, column)) : 0);
    for (const Measurement& measurement : best.measurements) strategy.measurements.push_back(rays_of(measurement));
    return strategy;
}

}  // namespace montmort::strategic
