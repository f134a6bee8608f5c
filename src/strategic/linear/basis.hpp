#pragma once

#include "strategic/linear/program.hpp"
#include "strategic/linear/square_system.hpp"

namespace montmort::strategic {

// A program in integers, to be maximised. The sum in each row is one more variable, numbered after the columns.
struct StandardForm {
    size_t columns = 0;
    SparseRows rows;
    std::vector<Range> ranges;              // of every variable; none is empty
    std::vector<exact::Integer> objective;  // likewise, and 0 for the rows

    size_t size() const { return ranges.size(); }
};

// Where a variable is. One that has no bound rests at zero.
enum class Place : uint8_t { basic, low, high, zero };

// The nearest thing to `wanted` that the range allows a variable outside the basis.
Place resting_place(const Range& range, Place wanted = Place::low);

// The basis in which every column rests.
std::vector<Place> slack_places(const StandardForm& form);

// A basis with its factors. Only the rows that rest and the columns that do not are factorised.
class Basis {
public:
    // Any places will do. Those that are no basis are mended, unless the caller vouches that they are one.
    Basis(const StandardForm& form, std::vector<Place> places, bool is_regular, solve::Work& work);

    const std::vector<Place>& places() const { return places_; }

    exact::Scaled values() const;
    // How every variable moves as one that rests grows by 1.
    exact::Scaled direction(size_t variable) const;
    // How an objective, which must be 0 at the rows that rest, moves as each variable that rests grows by 1.
    exact::Scaled reduced_costs(std::vector<exact::Integer> objective) const;

private:
    void factorise();
    void keep_only(const std::vector<ModularLu::Pivot>& pivots);
    exact::Scaled complete(exact::Scaled resting) const;
    exact::Integer row_sum(size_t row, const std::vector<exact::Integer>& values) const;
    void add_row(std::vector<exact::Integer>& to, size_t row, const exact::Integer& factor) const;

    const StandardForm& form_;
    solve::Work& work_;
    std::vector<Place> places_;
    std::vector<uint32_t> basic_columns_;
    std::vector<uint32_t> tight_rows_;
    std::optional<SquareSystem> system_;
};

// -1 if the variable's value is below its range, 1 if it is above, and else 0.
int violation(const Range& range, const exact::Scaled& values, size_t variable);

// Whether a variable that rests there can move the way that its reduced cost, of that sign, rewards.
bool can_improve(const Range& range, Place place, int sign);

}  // namespace montmort::strategic
