#include "strategic/linear/basis.hpp"

namespace montmort::strategic {

using exact::Integer;
using exact::Rational;

Place resting_place(const Range& range, Place wanted) {
    if (range.high && (wanted == Place::high || !range.low)) return Place::high;
    return range.low ? Place::low : Place::zero;
}

std::vector<Place> slack_places(const StandardForm& form) {
    std::vector<Place> places(form.size(), Place::basic);
    for (size_t column = 0; column < form.columns; ++column) places[column] = resting_place(form.ranges[column]);
    return places;
}

int violation(const Range& range, const exact::Scaled& values, size_t variable) {
    const auto against = [&](const Rational& end) {
        const Integer& numerator = values.numerators[variable];
        if (end.is_zero()) return numerator.sign() <=> 0;
        return numerator * end.denominator() <=> end.numerator() * values.denominator;
    };
    if (range.low && against(*range.low) < 0) return -1;
    return range.high && against(*range.high) > 0 ? 1 : 0;
}

bool can_improve(const Range& range, Place place, int sign) {
    if (sign == 0 || place == Place::basic || (range.low && range.low == range.high)) return false;
    return place != (sign > 0 ? Place::high : Place::low);
}

Basis::Basis(const StandardForm& form, std::vector<Place> places, bool is_regular, solve::Work& work)
    : form_(form), work_(work), places_(std::move(places)) {
    factorise();
    if (!is_regular && !system_->seems_regular()) {
        keep_only(system_->pivots());
        factorise();
    }
    while (!system_->seems_regular()) system_->change_prime();
}

void Basis::factorise() {
    basic_columns_.clear();
    tight_rows_.clear();
    std::vector<uint32_t> positions(form_.columns);
    for (uint32_t column = 0; column < form_.columns; ++column) {
        positions[column] = basic_columns_.size();
        if (places_[column] == Place::basic) basic_columns_.push_back(column);
    }
    SparseRows kernel;
    for (uint32_t row = 0; row < form_.rows.size(); ++row) {
        if (places_[form_.columns + row] == Place::basic) continue;
        tight_rows_.push_back(row);
        std::vector<Entry>& entries = kernel.emplace_back();
        for (const Entry& entry : form_.rows[row]) {
            if (places_[entry.column] == Place::basic) entries.push_back({positions[entry.column], entry.value});
        }
        work_.spend(50 + 10 * form_.rows[row].size());
    }
    kernel.resize(std::max(kernel.size(), basic_columns_.size()));
    system_.emplace(std::move(kernel), work_);
}

void Basis::keep_only(const std::vector<ModularLu::Pivot>& pivots) {
    std::vector<Place> places = places_;
    for (const uint32_t column : basic_columns_) places[column] = resting_place(form_.ranges[column]);
    for (const uint32_t row : tight_rows_) places[form_.columns + row] = Place::basic;
    for (const ModularLu::Pivot& pivot : pivots) {
        places[basic_columns_[pivot.column]] = Place::basic;
        const size_t row = form_.columns + tight_rows_[pivot.row];
        places[row] = places_[row];
    }
    places_ = std::move(places);
}

Integer Basis::row_sum(size_t row, const std::vector<Integer>& values) const {
    Integer sum;
    for (const Entry& entry : form_.rows[row]) {
        if (!values[entry.column].is_zero()) sum.add_product(entry.value, values[entry.column]);
    }
    work_.spend((1 + form_.rows[row].size()) * (10 + solve::words(sum)));
    return sum;
}

void Basis::add_row(std::vector<Integer>& to, size_t row, const Integer& factor) const {
    if (factor.is_zero()) return;
    for (const Entry& entry : form_.rows[row]) to[entry.column].add_product(entry.value, factor);
    work_.spend(form_.rows[row].size() * (10 + solve::words(factor)));
}

exact::Scaled Basis::complete(exact::Scaled resting) const {
    std::vector<Integer>& values = resting.numerators;
    std::vector<Integer> right_side;
    right_side.reserve(tight_rows_.size());
    for (const uint32_t row : tight_rows_) right_side.push_back(values[form_.columns + row] - row_sum(row, values));
    exact::Scaled solution = system_->solve(right_side);
    resting.denominator *= solution.denominator;
    for (Integer& value : values) value *= solution.denominator;
    for (size_t i = 0; i < basic_columns_.size(); ++i) values[basic_columns_[i]] = std::move(solution.numerators[i]);
    for (size_t row = 0; row < form_.rows.size(); ++row) {
        if (places_[form_.columns + row] == Place::basic) values[form_.columns + row] = row_sum(row, values);
    }
    return resting;
}

exact::Scaled Basis::values() const {
    std::vector<Rational> resting(form_.size());
    for (size_t i = 0; i < form_.size(); ++i) {
        if (places_[i] == Place::low) resting[i] = form_.ranges[i].low.value_or(0);
        if (places_[i] == Place::high) resting[i] = form_.ranges[i].high.value_or(0);
    }
    return complete(exact::over_one_denominator(resting));
}

exact::Scaled Basis::direction(size_t variable) const {
    exact::Scaled unit{std::vector<Integer>(form_.size())};
    unit.numerators[variable] = 1;
    return complete(std::move(unit));
}

exact::Scaled Basis::reduced_costs(std::vector<Integer> objective) const {
    for (size_t row = 0; row < form_.rows.size(); ++row)
        add_row(objective, row, std::exchange(objective[form_.columns + row], 0));
    std::vector<Integer> right_side;
    right_side.reserve(basic_columns_.size());
    for (const uint32_t column : basic_columns_) right_side.push_back(objective[column]);
    exact::Scaled prices = system_->solve_transposed(right_side);
    for (Integer& cost : objective) cost *= prices.denominator;
    for (size_t i = 0; i < tight_rows_.size(); ++i) {
        add_row(objective, tight_rows_[i], -prices.numerators[i]);
        objective[form_.columns + tight_rows_[i]] = std::move(prices.numerators[i]);
    }
    return {std::move(objective), std::move(prices.denominator)};
}

}  // namespace montmort::strategic
