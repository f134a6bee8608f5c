#include "solve/polynomial/least_solution.hpp"

#include <algorithm>

#include "solve/ordering.hpp"
#include "solve/polynomial/knot.hpp"

namespace montmort::solve {
namespace {

using exact::Rational;

// What each equation reads.
Pattern dependencies(const PolynomialSystem& system) {
    Pattern pattern;
    for (const std::vector<Monomial>& terms : system) {
        for (const Monomial& term : terms)
            for (const uint32_t read : {term.first, term.second})
                if (read != Monomial::none) pattern.columns.push_back(read);
        pattern.end_row();
    }
    return pattern;
}

// Solves one strongly connected part at a time. F is monotone, so each end of a bracket follows from the same end of
// the earlier ones.
class Sweep {
public:
    Sweep(const PolynomialSystem& system, const Accuracy& accuracy, Work& work)
        : system_(system), accuracy_(accuracy), work_(work), places_(system.size(), Monomial::none) {}

    std::optional<std::vector<Bracket>> run() {
        const graph::Components components = components_of(dependencies(system_), work_);
        values_.resize(system_.size());
        are_points_.resize(system_.size());
        for (size_t i = components.size(); i-- > 0;) {
            members_.assign(components[i].begin(), components[i].end());
            for (uint32_t place = 0; place < members_.size(); ++place) places_[members_[place]] = place;
            if (!solve_part()) return std::nullopt;
            for (const uint32_t member : members_) {
                places_[member] = Monomial::none;
                if (!shorten(values_[member])) return std::nullopt;
                are_points_[member] = values_[member].is_point();
            }
        }
        return std::move(values_);
    }

private:
    // The part's equations in its own unknowns. Nothing if they read a high end that is missing.
    std::optional<PolynomialSystem> part(bool high) {
        PolynomialSystem local(members_.size());
        for (size_t place = 0; place < members_.size(); ++place) {
            for (const Monomial& term : system_[members_[place]]) {
                Monomial& made = local[place].emplace_back(Monomial{term.coefficient});
                for (const uint32_t read : {term.first, term.second}) {
                    if (read == Monomial::none) continue;
                    if (places_[read] != Monomial::none) {
                        (made.first == Monomial::none ? made.first : made.second) = places_[read];
                        continue;
                    }
                    const Bracket& known = values_[read];
                    if (high && !known.high) return std::nullopt;
                    is_exact_ = is_exact_ && known.is_point();
                    made.coefficient *= high ? *known.high : known.low;
                    charge(work_, made.coefficient);
                }
            }
        }
        return local;
    }

    // Most unknowns are on no cycle, and read only exact ones. False for any other.
    bool add_up(uint32_t unknown) {
        const auto is_known = [&](uint32_t read) { return read == Monomial::none || are_points_[read]; };
        const std::vector<Monomial>& terms = system_[unknown];
        if (!std::ranges::all_of(terms,
                                 [&](const Monomial& term) { return is_known(term.first) && is_known(term.second); }))
            return false;
        Rational sum;
        for (const Monomial& term : terms) {
            Rational product =
                term.first == Monomial::none ? term.coefficient : term.coefficient * values_[term.first].low;
            if (term.second != Monomial::none) product *= values_[term.second].low;
            charge(work_, sum += product);
        }
        values_[unknown] = {sum, std::move(sum)};
        return true;
    }

    bool solve_part() {
        if (members_.size() == 1 && add_up(members_[0])) return true;
        is_exact_ = true;
        const PolynomialSystem low = part(false).value();
        const bool is_cycle =
            low.size() > 1 || std::ranges::any_of(low[0], [](const Monomial& term) { return term.first == 0; });
        if (is_cycle && !accuracy_.allows_cycles) return false;
        const auto solve = [&](const PolynomialSystem& local) -> std::optional<std::vector<Bracket>> {
            if (is_cycle) return Knot(local, accuracy_.bits, work_).solve(is_exact_);
            Rational sum;
            for (const Monomial& term : local[0]) sum += term.coefficient;
            return std::vector<Bracket>{{sum, sum}};
        };
        std::optional<std::vector<Bracket>> lower = solve(low);
        if (!lower) return false;
        for (size_t place = 0; place < members_.size(); ++place) values_[members_[place]] = std::move((*lower)[place]);
        if (is_exact_) return true;
        const std::optional<PolynomialSystem> high = part(true);
        const std::optional<std::vector<Bracket>> upper = high ? solve(*high) : std::nullopt;
        for (size_t place = 0; place < members_.size(); ++place)
            values_[members_[place]].high = upper ? (*upper)[place].high : std::nullopt;
        return true;
    }

    bool shorten(Bracket& value) const {
        constexpr uint64_t little_work = 200'000'000;
        const uint64_t grace = accuracy_.bits != 0 && first_left_ - work_.left() < little_work ? 8 : 1;
        if (value.is_point() && value.low.bits() <= grace * accuracy_.longest) return true;
        if (accuracy_.bits == 0) return false;
        // A value that is squared at each level would soon have no room, even rounded.
        const Rational negligible = Rational::dyadic(1, -4 * working_bits(accuracy_.bits));
        if (value.low < negligible) value.low = 0;
        if (value.high) value.high = std::max(*value.high, negligible);
        value.low = rounded_down(value.low, working_bits(accuracy_.bits));
        if (value.high) value.high = -rounded_down(-*value.high, working_bits(accuracy_.bits));
        return true;
    }

    const PolynomialSystem& system_;
    const Accuracy& accuracy_;
    Work& work_;
    uint64_t first_left_ = work_.left();
    std::vector<Bracket> values_;
    std::vector<bool> are_points_;   // false until solved
    std::vector<uint32_t> members_;  // of the part in hand
    std::vector<uint32_t> places_;   // by unknown: where it is among those
    bool is_exact_ = true;           // all that the part reads
};

}  // namespace

std::optional<std::vector<Bracket>> least_solution(const PolynomialSystem& system, const Accuracy& accuracy,
                                                   Work& work) {
    return Sweep(system, accuracy, work).run();
}

}  // namespace montmort::solve
