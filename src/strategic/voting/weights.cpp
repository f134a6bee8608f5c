#include "strategic/voting/weights.hpp"

#include <map>
#include <numeric>

#include "exact/scaled.hpp"

namespace montmort::strategic {
namespace {

using exact::Integer;
using exact::Rational;

Rational dot(const std::vector<Rational>& a, const std::vector<Rational>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), Rational());
}

Integer weight_of(const Coalition& coalition, const std::vector<Integer>& weights) {
    Integer total;
    for (const uint32_t voter : coalition) total += weights[voter];
    return total;
}

Coalition lightest(const Diagram& diagram, Diagram::Node family, std::vector<Integer> weights, solve::Work& work) {
    for (Integer& weight : weights) weight = -weight;
    return diagram.heaviest(family, weights, work);
}

}  // namespace

// Under any weights, a voter with more swings than another outweighs it. Voters with as many can trade places, so the
// earlier may as well have no less.
WeightSearch::WeightSearch(Diagram& diagram, Diagram::Node winning, const std::vector<Integer>& swings,
                           const std::vector<uint32_t>& voters, solve::Work& work)
    : diagram_(diagram),
      work_(work),
      voters_(voters),
      winning_(winning),
      losing_(diagram.difference(Diagram::all, winning, work)),
      ranges_(voters.size() + 1, Range::at_least(0)),
      total_(voters.size(), 1) {
    total_.emplace_back(0);
    program_.variables.resize(ranges_.size());
    std::vector<uint32_t> ranks(voters.size());
    std::iota(ranks.begin(), ranks.end(), 0);
    std::ranges::sort(ranks, [&](uint32_t a, uint32_t b) {
        return swings[a] != swings[b] ? swings[a] > swings[b] : voters[a] < voters[b];
    });
    for (size_t i = 0; i < ranks.size(); ++i) {
        ranges_[ranks[i]] = swings[ranks[i]].is_zero() ? Range::exactly(0) : Range::at_least(1);
        if (i == 0) continue;
        const int gap = swings[ranks[i - 1]] > swings[ranks[i]] ? 1 : 0;
        program_.add_constraint({{ranks[i - 1], 1}, {ranks[i], -1}}, Range::at_least(gap));
    }
}

void WeightSearch::add_cut(const Coalition& coalition, Range range) {
    std::vector<Term> terms{{static_cast<uint32_t>(voters_.size()), -1}};
    for (const uint32_t voter : coalition) terms.push_back({voter, 1});
    program_.add_constraint(std::move(terms), std::move(range));
}

bool WeightSearch::add_cuts(const Values& values) {
    const exact::Scaled whole = exact::over_one_denominator(values);
    const std::vector<Integer>& weights = whole.numerators;
    const Integer& quota = weights.back();
    const size_t before = program_.constraints.size();
    if (winning_ != Diagram::none) {
        const Coalition winner = lightest(diagram_, winning_, weights, work_);
        if (weight_of(winner, weights) < quota) add_cut(winner, Range::at_least(0));
    }
    for (const auto& [family, most] : {std::pair(losing_, -1), std::pair(exact_, 0)}) {
        if (family == Diagram::none) continue;
        const Coalition heaviest = diagram_.heaviest(family, weights, work_);
        if (weight_of(heaviest, weights) > quota + whole.denominator * most) add_cut(heaviest, Range::at_most(most));
    }
    return program_.constraints.size() > before;
}

std::optional<WeightSearch::Values> WeightSearch::relax(const std::vector<Range>& ranges, const Values& objective) {
    for (size_t i = 0; i < ranges.size(); ++i) program_.variables[i] = {ranges[i], objective[i]};
    for (;;) {
        work_.spend(300'000 + 500 * ranges.size() * program_.constraints.size());
        LinearSolution solution = minimize(program_, work_.monitor());
        if (solution.status != LinearStatus::optimal) return std::nullopt;
        if (!add_cuts(solution.primal)) return std::move(solution.primal);
    }
}

bool WeightSearch::is_homogeneous() {
    exact_ = diagram_.minimal(winning_, work_);
    return is_weighted();
}

// The most promising branch goes first. Whole weights have a whole quota, so only they are branched on.
void WeightSearch::branch_and_bound(const Values& objective, Values& best) {
    std::multimap<Rational, std::vector<Range>> branches{{dot(objective, best) - 1, ranges_}};
    while (!branches.empty() && branches.begin()->first <= dot(objective, best) - 1) {
        std::vector<Range> ranges = std::move(branches.extract(branches.begin()).mapped());
        const std::optional<Values> values = relax(ranges, objective);
        if (!values) continue;
        const Rational bound = dot(objective, *values);
        if (bound > dot(objective, best) - 1) continue;
        const size_t split =
            std::find_if_not(values->begin(), values->end() - 1, std::mem_fn(&Rational::is_integer)) - values->begin();
        if (split == voters_.size()) {
            best = *values;
            continue;
        }
        branches.emplace(bound, ranges)->second[split].high = floor((*values)[split]);
        branches.emplace(bound, ranges)->second[split].low = ceil((*values)[split]);
    }
}

std::optional<Weighting> WeightSearch::least(const std::optional<Weighting>& known) {
    const std::optional<Values> relaxed = relax(ranges_, total_);
    if (!relaxed) return std::nullopt;
    const std::vector<Integer> scaled = exact::over_one_denominator(*relaxed).numerators;
    Values best(scaled.begin(), scaled.end());
    if (known) {
        Values given(known->weights.begin(), known->weights.end());
        given.emplace_back(known->quota);
        if (dot(total_, given) < dot(total_, best)) best = std::move(given);
    }
    branch_and_bound(total_, best);

    std::vector<Term> sum;
    for (uint32_t level = 0; level < voters_.size(); ++level) sum.push_back({level, 1});
    program_.add_constraint(std::move(sum), Range::exactly(dot(total_, best)));
    for (uint32_t voter = 0; voter < voters_.size(); ++voter) {
        const size_t level = std::ranges::find(voters_, voter) - voters_.begin();
        Values objective(ranges_.size());
        objective[level] = -1;
        branch_and_bound(objective, best);
        ranges_[level] = Range::exactly(best[level]);
    }
    Weighting found;
    for (size_t level = 0; level < voters_.size(); ++level) found.weights.push_back(best[level].numerator());
    if (winning_ != Diagram::none)
        found.quota = weight_of(lightest(diagram_, winning_, found.weights, work_), found.weights);
    return found;
}

}  // namespace montmort::strategic
