#include "strategic/linear/program.hpp"

#include "strategic/linear/proposer.hpp"
#include "strategic/linear/scaling.hpp"
#include "strategic/linear/simplex.hpp"

namespace montmort::strategic {
namespace {

using exact::Integer;
using exact::Rational;

constexpr int most_idle_rounds = 4;

// Adds the constraint in coprime integers, and gives what it was multiplied by.
Rational add_row(StandardForm& form, LinearProgram::Constraint constraint) {
    std::ranges::sort(constraint.terms, {}, &Term::variable);
    std::vector<uint32_t> columns;
    std::vector<Rational> coefficients;
    for (Term& term : constraint.terms) {
        if (!columns.empty() && columns.back() == term.variable) {
            coefficients.back() += term.coefficient;
        } else {
            columns.push_back(term.variable);
            coefficients.push_back(std::move(term.coefficient));
        }
    }
    exact::Scaled whole = exact::over_one_denominator(coefficients);
    Rational scale(whole.denominator, exact::make_primitive(whole.numerators));
    std::vector<Entry>& row = form.rows.emplace_back();
    for (size_t i = 0; i < columns.size(); ++i) {
        if (!whole.numerators[i].is_zero()) row.push_back({columns[i], std::move(whole.numerators[i])});
    }
    if (constraint.range.low) *constraint.range.low *= scale;
    if (constraint.range.high) *constraint.range.high *= scale;
    form.ranges.push_back(std::move(constraint.range));
    return scale;
}

// How many variables are out of range, or could gain.
size_t count_faults(const StandardForm& form, const std::vector<Place>& places, const Vertex& vertex) {
    size_t faults = 0;
    for (size_t i = 0; i < form.size(); ++i)
        if (violation(form.ranges[i], vertex.values, i) != 0 ||
            can_improve(form.ranges[i], places[i], vertex.reduced_costs.numerators[i].sign()))
            ++faults;
    return faults;
}

// Proposals go on while they make progress, under one scaling and then another. Exact steps go on from the best.
Vertex best_vertex(const StandardForm& form, solve::Work& work) {
    std::vector<Place> nearest = slack_places(form);
    if (std::ranges::all_of(form.rows, &std::vector<Entry>::empty)) return simplex(form, std::move(nearest), work);
    size_t fewest_faults = SIZE_MAX;
    for (const bool balanced : {false, true}) {
        Proposer proposer(form, units_for(form, balanced, work), work.monitor());
        std::vector<Place> places = slack_places(form);
        int64_t furthest = INT64_MIN;
        for (int round = 0, idle = 0;; ++round) {
            const Basis basis(form, std::move(places), false, work);
            Vertex vertex{LinearStatus::optimal, basis.values(), basis.reduced_costs(form.objective)};
            const size_t faults = count_faults(form, basis.places(), vertex);
            if (faults == 0) return vertex;
            if (round > 0 && faults < fewest_faults) {
                fewest_faults = faults;
                nearest = basis.places();
            }
            if ((round == 1 && !proposer.found_optimum()) || idle == most_idle_rounds) break;
            places = proposer.propose(basis.places(), vertex.values, vertex.reduced_costs);
            idle = proposer.magnification() > furthest ? 0 : idle + 1;
            furthest = std::max(furthest, proposer.magnification());
        }
    }
    return simplex(form, std::move(nearest), work);
}

LinearSolution optimize(const LinearProgram& program, int sense, Monitor& monitor) {
    solve::Work work(monitor);
    StandardForm form{program.variables.size()};
    std::vector<Rational> objective;
    for (const LinearProgram::Variable& variable : program.variables) {
        form.ranges.push_back(variable.range);
        objective.push_back(variable.objective * sense);
    }
    std::vector<Rational> scales;
    for (const LinearProgram::Constraint& constraint : program.constraints) {
        scales.push_back(add_row(form, constraint));
        work.spend(200 * (1 + constraint.terms.size()));
    }
    for (const Range& range : form.ranges) {
        if (range.low && range.high && *range.low > *range.high) return {LinearStatus::infeasible};
    }
    exact::Scaled whole = exact::over_one_denominator(objective);
    form.objective = std::move(whole.numerators);
    form.objective.resize(form.size());

    const Vertex vertex = best_vertex(form, work);
    LinearSolution solution{vertex.status};
    if (vertex.status != LinearStatus::optimal) return solution;
    const Integer unit = whole.denominator * sense;
    Integer total;
    for (size_t column = 0; column < form.columns; ++column) {
        total.add_product(form.objective[column], vertex.values.numerators[column]);
        solution.primal.push_back(vertex.values[column]);
        work.spend(solve::gcd_cost(solve::words(vertex.values.numerators[column])));
    }
    solution.value = Rational(total, vertex.values.denominator * unit);
    for (size_t row = 0; row < scales.size(); ++row) {
        solution.dual.push_back(vertex.reduced_costs[form.columns + row] * (scales[row] / unit));
        work.spend(solve::gcd_cost(solve::words(solution.dual.back().numerator())));
    }
    return solution;
}

}  // namespace

uint32_t LinearProgram::add_variable(Range range, Rational objective) {
    variables.push_back({std::move(range), std::move(objective)});
    return variables.size() - 1;
}

uint32_t LinearProgram::add_constraint(std::vector<Term> terms, Range range) {
    constraints.push_back({std::move(terms), std::move(range)});
    return constraints.size() - 1;
}

LinearSolution maximize(const LinearProgram& program, Monitor& monitor) { return optimize(program, 1, monitor); }
LinearSolution minimize(const LinearProgram& program, Monitor& monitor) { return optimize(program, -1, monitor); }

}  // namespace montmort::strategic
