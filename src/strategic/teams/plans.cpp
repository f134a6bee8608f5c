#include "strategic/teams/plans.hpp"

#include <cmath>
#include <functional>
#include <numeric>

#include "exact/scaled.hpp"
#include "strategic/teams/plan_search.hpp"

namespace montmort::strategic {
namespace {

using exact::Integer;
using exact::Rational;
using graph::Extensive;

constexpr uint32_t unreached = PlanSearch<Integer>::unreached;

// Sets whose moves bear on each other. What both allies see may cut a game into many such parts.
struct Part {
    std::array<PlanTree, 2> trees;
    std::vector<std::array<uint32_t, 2>> pairs;  // of its own sequences
    std::vector<Rational> payoffs;
};

std::vector<Part> parts_of(const Extensive& game, std::span<const SequencePayoff> payoffs) {
    std::vector<uint32_t> leaders(game.sets.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto find = [&](uint32_t set) {
        while (leaders[set] != set) set = leaders[set] = leaders[leaders[set]];
        return set;
    };
    const auto join = [&](uint32_t a, uint32_t b) {
        const uint32_t root = find(a);
        leaders[root] = find(b);
    };
    const std::array sets{sets_by_sequence(game, 0), sets_by_sequence(game, 1)};
    for (uint32_t set = 0; set < game.sets.size(); ++set)
        if (const Extensive::Set& own = game.sets[set]; own.parent != 0) join(set, sets[own.chooser][own.parent]);
    for (const auto& [pair, payoff] : payoffs)
        if (pair[0] != 0 && pair[1] != 0) join(sets[0][pair[0]], sets[1][pair[1]]);

    std::vector<Part> parts(game.sets.size());
    std::array numbers{std::vector<uint32_t>(game.sequences[0]), std::vector<uint32_t>(game.sequences[1])};
    for (uint32_t set = 0; set < game.sets.size(); ++set) {
        const Extensive::Set& own = game.sets[set];
        PlanTree& tree = parts[find(set)].trees[own.chooser];
        tree.sets.push_back({set, numbers[own.chooser][own.parent], tree.sequences, own.options});
        for (uint32_t option = 0; option < own.options; ++option)
            numbers[own.chooser][own.first + option] = tree.sequences++;
    }
    for (const auto& [pair, payoff] : payoffs) {
        if (pair[0] == 0 && pair[1] == 0) continue;
        Part& part = parts[find(pair[0] != 0 ? sets[0][pair[0]] : sets[1][pair[1]])];
        part.pairs.push_back({numbers[0][pair[0]], numbers[1][pair[1]]});
        part.payoffs.push_back(payoff);
    }
    std::erase_if(parts, [](const Part& part) { return part.payoffs.empty(); });
    return parts;
}

double log_of_plans(const PlanTree& tree) {
    std::vector<double> logs(tree.sequences);
    for (auto set = tree.sets.rbegin(); set != tree.sets.rend(); ++set) {
        const std::span<const double> options(&logs[set->first], set->options);
        const double most = std::ranges::max(options);
        double sum = 0;
        for (const double log : options) sum += std::exp2(log - most);
        logs[set->parent] += most + std::log2(sum);
    }
    return logs[0];
}

template <class Number, class Convert>
std::vector<uint32_t> search(const Part& part, uint32_t leader, std::span<const Integer> payoffs,
                             const Convert& convert, Monitor& monitor, uint64_t& budget) {
    std::vector<typename PlanSearch<Number>::Row> rows(part.trees[leader].sequences);
    for (size_t i = 0; i < payoffs.size(); ++i)
        rows[part.pairs[i][leader]][part.pairs[i][1 - leader]] = convert(payoffs[i]);
    return PlanSearch<Number>(part.trees[leader], part.trees[1 - leader], std::move(rows), monitor, budget).run();
}

std::vector<uint32_t> best_moves(const Part& part, uint32_t leader, Monitor& monitor, uint64_t& budget) {
    const std::vector<Integer> payoffs = exact::over_one_denominator(part.payoffs).numerators;
    Integer total;
    for (const Integer& payoff : payoffs) total += abs(payoff);
    return total.bits() < 61 ? search<int64_t>(part, leader, payoffs, std::mem_fn(&Integer::small), monitor, budget)
                             : search<Integer>(part, leader, payoffs, std::identity(), monitor, budget);
}

graph::Mix certain(uint32_t option, uint32_t options) {
    graph::Mix mix(options);
    mix[option] = 1;
    return mix;
}

}  // namespace

std::vector<uint32_t> sets_by_sequence(const Extensive& game, uint32_t chooser) {
    std::vector<uint32_t> sets(game.sequences[chooser], Extensive::no_set);
    for (uint32_t set = 0; set < game.sets.size(); ++set)
        if (game.sets[set].chooser == chooser) std::fill_n(&sets[game.sets[set].first], game.sets[set].options, set);
    return sets;
}

TeamPlan best_team_plan(const Extensive& game, std::span<const SequencePayoff> payoffs, Monitor& monitor,
                        uint64_t budget) {
    monitor.begin("searching", "plans");
    TeamPlan plan;
    for (const Extensive::Set& set : game.sets) plan.behaviour.push_back(certain(0, set.options));
    std::vector<bool> is_settled(game.sets.size());
    for (const Part& part : parts_of(game, payoffs)) {
        const uint32_t leader = log_of_plans(part.trees[0]) <= log_of_plans(part.trees[1]) + 1e-6 ? 0 : 1;
        const std::vector<uint32_t> moves = best_moves(part, leader, monitor, budget);
        for (size_t i = 0; i < moves.size(); ++i) {
            if (moves[i] == unreached) continue;
            const PlanTree::Set& set = part.trees[leader].sets[i];
            plan.behaviour[set.number] = certain(moves[i], set.options);
            is_settled[set.number] = true;
        }
    }
    plan.is_best = budget > 0;
    // Every other move is a best reply. The third round is for sets that the first ally's own plan never leads to.
    for (const uint32_t chooser : {0, 1, 0}) {
        const std::vector<Rational> worths =
            sequence_worths(game, payoffs, chooser, 1, plan_of(game, plan.behaviour, 1 - chooser));
        for (uint32_t set = 0; set < game.sets.size(); ++set)
            if (const Extensive::Set& own = game.sets[set]; own.chooser == chooser && !is_settled[set])
                plan.behaviour[set] = certain(best_options(own, worths, 1)[0], own.options);
    }
    const std::array plans{plan_of(game, plan.behaviour, 0), plan_of(game, plan.behaviour, 1)};
    for (const auto& [pair, payoff] : payoffs) plan.value.add_product(payoff, plans[0][pair[0]] * plans[1][pair[1]]);
    return plan;
}

}  // namespace montmort::strategic
