#include "strategic/linear/square_system.hpp"

namespace montmort::strategic {
namespace {

using exact::Integer;

// A row of such entries times a vector of digits fits two words.
constexpr uint64_t light_bits = 40;

// The fractions that the residues stand for, if the modulus is large enough to show them. It is only a guess.
std::optional<exact::Scaled> reconstruct_all(const std::vector<Integer>& residues, const Integer& modulus,
                                             solve::Work& work) {
    // Without spare bits, most residues would pass for some fraction.
    const uint64_t bits = (modulus.bits() - 12) / 2;
    const uint64_t size = solve::words(modulus);
    const Integer half = modulus >> 1;
    exact::Scaled result;
    const auto numerator = [&](const Integer& residue) {
        work.spend(100 + 3 * solve::product_cost(size, size));
        Integer value = modulo(residue * result.denominator, modulus);
        return value > half ? value - modulus : value;
    };
    size_t stale = 0;  // numerators before this were taken over a smaller denominator
    for (const Integer& residue : residues) {
        result.numerators.push_back(numerator(residue));
        if (result.numerators.back().bits() <= bits) continue;
        work.spend(solve::gcd_cost(size));
        const auto fraction = exact::reconstruct(result.numerators.back(), modulus, bits, bits);
        if (!fraction) return std::nullopt;
        result.denominator *= fraction->denominator();
        if (result.denominator.bits() > bits) return std::nullopt;
        stale = result.numerators.size();
    }
    for (size_t i = 0; i < stale; ++i) result.numerators[i] = numerator(residues[i]);
    return result;
}

}  // namespace

SquareSystem::SquareSystem(SparseRows rows, solve::Work& work) : rows_(std::move(rows)), work_(work) {
    for (const auto& row : rows_) {
        for (const Entry& entry : row) most_bits_ = std::max(most_bits_, entry.value.bits());
    }
    factors_.emplace(rows_, rows_.size(), exact::largest_prime, work);
}

void SquareSystem::change_prime() {
    const uint64_t prime = exact::prime_below(factors_->field().prime());
    factors_.emplace(rows_, rows_.size(), prime, work_);
}

std::vector<Integer> SquareSystem::times(const std::vector<Integer>& vector, bool transposed) const {
    std::vector<Integer> product(vector.size());
    for (uint32_t row = 0; row < rows_.size(); ++row) {
        for (const Entry& entry : rows_[row]) {
            const Integer& factor = vector[transposed ? row : entry.column];
            product[transposed ? entry.column : row].add_product(entry.value, factor);
            work_.spend(20 + solve::product_cost(most_bits_ / 64 + 1, solve::words(factor)));
        }
    }
    return product;
}

void SquareSystem::subtract_product(std::vector<Integer>& from, const std::vector<uint64_t>& digits,
                                    bool transposed) const {
    if (most_bits_ > light_bits || rows_.size() >> (64 - light_bits) != 0) {
        const std::vector<Integer> product = times({digits.begin(), digits.end()}, transposed);
        for (size_t i = 0; i < from.size(); ++i) from[i] -= product[i];
        return;
    }
    std::vector<exact::DoubleWord> sums(from.size());
    for (uint32_t row = 0; row < rows_.size(); ++row) {
        for (const Entry& entry : rows_[row]) {
            const auto digit = static_cast<int64_t>(digits[transposed ? row : entry.column]);
            sums[transposed ? entry.column : row] += exact::DoubleWord{entry.value.small()} * digit;
        }
        work_.spend(100 + rows_[row].size());
    }
    for (size_t i = 0; i < from.size(); ++i) from[i] -= exact::from_double_word(sums[i]);
}

exact::Scaled SquareSystem::lift(const std::vector<Integer>& right_side, bool transposed) const {
    const size_t size = right_side.size();
    const exact::PrimeField& field = factors_->field();
    const Integer prime = static_cast<int64_t>(field.prime());
    std::vector<Integer> rest = right_side;
    std::vector<Integer> residues(size);
    std::vector<uint64_t> digits(size);
    Integer modulus = 1;
    for (size_t steps = 1, next_try = 1;; ++steps) {
        for (size_t i = 0; i < size; ++i) digits[i] = field.plain_residue(rest[i]);
        digits = transposed ? factors_->solve_transposed(digits) : factors_->solve(digits);
        subtract_product(rest, digits, transposed);
        for (size_t i = 0; i < size; ++i) {
            rest[i].divide_exactly(prime);
            residues[i].add_product(modulus, static_cast<int64_t>(digits[i]));
        }
        modulus *= prime;
        work_.spend(size * (50 + steps));
        if (steps < next_try) continue;
        next_try += next_try / 4 + 1;
        std::optional<exact::Scaled> guess = reconstruct_all(residues, modulus, work_);
        if (!guess) continue;
        const std::vector<Integer> product = times(guess->numerators, transposed);
        size_t i = 0;
        while (i < size && product[i] == right_side[i] * guess->denominator) ++i;
        if (i == size) return *std::move(guess);
    }
}

}  // namespace montmort::strategic
