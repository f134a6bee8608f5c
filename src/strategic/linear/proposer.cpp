#include "strategic/linear/proposer.hpp"

#include <coin/ClpEventHandler.hpp>
#include <coin/ClpSimplex.hpp>
#include <coin/CoinPackedMatrix.hpp>

namespace montmort::strategic {
namespace {

using exact::Integer;

// CLP asserts that numbers are of a moderate size, so it is given none beyond these powers of 2.
constexpr int64_t largest = 30;
constexpr int64_t smallest = -50;
constexpr int64_t no_size = INT32_MIN;

// A number of any size, roughly: mantissa * 2^exponent, with a mantissa of about 1.
struct Rough {
    double mantissa = 0;
    int64_t exponent = no_size;

    Rough() = default;
    Rough(const Integer& numerator, const Integer& denominator, int64_t shift) {
        if (numerator.is_zero()) return;
        mantissa = leading(numerator) / leading(denominator);
        exponent = static_cast<int64_t>(numerator.bits()) - static_cast<int64_t>(denominator.bits()) + shift;
    }

    double in_units(int64_t unit) const {
        if (exponent - unit < smallest) return 0;
        return std::ldexp(mantissa, static_cast<int>(std::min(exponent - unit, largest)));
    }

private:
    static double leading(const Integer& n) {
        const int kept = static_cast<int>(std::min<uint64_t>(n.bits(), 60));
        return std::ldexp(static_cast<double>((n >> (n.bits() - kept)).small()), -kept);
    }
};

// The unit is that of the worst error. It grows only if it must, or the errors of an earlier round would come back.
int64_t refine(std::optional<int64_t>& unit, int64_t worst_error, int64_t largest_number) {
    if (!unit) unit = largest_number == no_size ? 0 : largest_number;
    if (worst_error != no_size) unit = std::clamp(*unit, worst_error - largest / 3, worst_error);
    return *unit;
}

// No exception may pass through CLP, so this holds it until CLP has stopped.
class Watch : public ClpEventHandler {
public:
    Watch(Monitor& monitor, std::exception_ptr& error) : monitor_(monitor), error_(error) {}

    ClpEventHandler* clone() const override { return new Watch(*this); }

    int event(Event event) override {
        if (event != endOfIteration) return -1;
        try {
            monitor_.poll();
            return -1;
        } catch (...) {
            error_ = std::current_exception();
            return 0;
        }
    }

private:
    Monitor& monitor_;
    std::exception_ptr& error_;
};

}  // namespace

Proposer::Proposer(const StandardForm& form, std::vector<int64_t> units, Monitor& monitor)
    : form_(form), monitor_(monitor), clp_(std::make_unique<ClpSimplex>()), units_(std::move(units)) {
    clp_->setLogLevel(0);
    load_matrix();
}

Proposer::~Proposer() = default;

bool Proposer::found_optimum() const { return clp_->isProvenOptimal(); }

void Proposer::load_matrix() {
    std::vector<double> elements;
    std::vector<int> indices;
    std::vector<CoinBigIndex> starts{0};
    for (size_t row = 0; row < form_.rows.size(); ++row) {
        for (const Entry& entry : form_.rows[row]) {
            const double element = Rough(entry.value, 1, units_[entry.column]).in_units(units_[form_.columns + row]);
            if (element == 0) continue;
            elements.push_back(element);
            indices.push_back(static_cast<int>(entry.column));
        }
        starts.push_back(static_cast<CoinBigIndex>(elements.size()));
        monitor_.poll();
    }
    const CoinPackedMatrix matrix(false, static_cast<int>(form_.columns), static_cast<int>(form_.rows.size()),
                                  starts.back(), elements.data(), indices.data(), starts.data(), nullptr);
    clp_->loadProblem(matrix, nullptr, nullptr, nullptr, nullptr, nullptr);
}

void Proposer::set_ranges(const exact::Scaled& values) {
    int64_t worst = no_size;
    int64_t widest = no_size;
    const auto gap = [&](size_t i, const std::optional<exact::Rational>& end, int side) -> std::optional<Rough> {
        if (!end) return std::nullopt;
        const Rough rough(end->numerator() * values.denominator - values.numerators[i] * end->denominator(),
                          values.denominator * end->denominator(), -units_[i]);
        widest = std::max(widest, rough.exponent);
        if (rough.mantissa * side < 0) worst = std::max(worst, rough.exponent);
        return rough;
    };
    std::vector<std::pair<std::optional<Rough>, std::optional<Rough>>> gaps;
    gaps.reserve(form_.size());
    for (size_t i = 0; i < form_.size(); ++i)
        gaps.emplace_back(gap(i, form_.ranges[i].low, -1), gap(i, form_.ranges[i].high, 1));
    const int64_t unit = refine(primal_unit_, worst, widest);
    for (size_t i = 0; i < form_.size(); ++i) {
        const auto& [below, above] = gaps[i];
        const double low = below ? below->in_units(unit) : -COIN_DBL_MAX;
        const double high = std::max(low, above ? above->in_units(unit) : COIN_DBL_MAX);
        if (i < form_.columns) {
            clp_->setColumnBounds(static_cast<int>(i), low, high);
        } else {
            clp_->setRowBounds(static_cast<int>(i - form_.columns), low, high);
        }
    }
}

void Proposer::set_objective(const std::vector<Place>& places, const exact::Scaled& reduced_costs) {
    int64_t worst = no_size;
    int64_t steepest = no_size;
    std::vector<Rough> costs;
    for (size_t i = 0; i < form_.size(); ++i) {
        const Rough& cost = costs.emplace_back(reduced_costs.numerators[i], reduced_costs.denominator, units_[i]);
        steepest = std::max(steepest, cost.exponent);
        if (can_improve(form_.ranges[i], places[i], reduced_costs.numerators[i].sign()))
            worst = std::max(worst, cost.exponent);
    }
    const int64_t unit = refine(dual_unit_, worst, steepest);
    std::vector<double> losses(costs.size());
    for (size_t i = 0; i < costs.size(); ++i) losses[i] = -costs[i].in_units(unit);
    clp_->chgObjCoefficients(losses.data());
    clp_->setRowObjective(losses.data() + form_.columns);
}

std::vector<Place> Proposer::read_places() const {
    std::vector<Place> places(form_.size());
    for (size_t i = 0; i < form_.size(); ++i) {
        const ClpSimplex::Status status = clp_->getStatus(static_cast<int>(i));
        const Place end = status == ClpSimplex::atUpperBound ? Place::high : Place::low;
        places[i] = status == ClpSimplex::basic ? Place::basic : resting_place(form_.ranges[i], end);
    }
    return places;
}

std::vector<Place> Proposer::propose(const std::vector<Place>& places, const exact::Scaled& values,
                                     const exact::Scaled& reduced_costs) {
    set_ranges(values);
    set_objective(places, reduced_costs);
    constexpr std::array statuses{ClpSimplex::basic, ClpSimplex::atLowerBound, ClpSimplex::atUpperBound,
                                  ClpSimplex::isFree};
    for (size_t i = 0; i < form_.size(); ++i)
        clp_->setStatus(static_cast<int>(i), statuses[static_cast<size_t>(places[i])]);
    std::fill_n(clp_->primalColumnSolution(), form_.columns, 0.0);
    std::fill_n(clp_->primalRowSolution(), form_.rows.size(), 0.0);

    std::exception_ptr error;
    const Watch watch(monitor_, error);
    clp_->passInEventHandler(&watch);
    clp_->setMaximumIterations(static_cast<int>(std::min<size_t>(1000 + 50 * form_.size(), INT32_MAX)));
    try {
        clp_->dual();
        // The exact method is a primal one, and is best started where another such gave up.
        if (!error && !found_optimum()) clp_->primal();
    } catch (const CoinError&) {
        return places;
    }
    if (error) std::rethrow_exception(error);
    return read_places();
}

}  // namespace montmort::strategic
