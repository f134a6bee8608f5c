#include "solve/streams/lookahead.hpp"

#include <algorithm>
#include <bit>

#include "solve/games/rough_chain.hpp"
#include "solve/streams/ties.hpp"

namespace montmort::solve {

graph::Moves look_ahead(const graph::Graph& graph, std::span<const exact::Rational> scores, Work& work) {
    constexpr uint64_t least_sweeps = 32;
    constexpr uint64_t most_sweeps = 1024;
    const Arena arena = arena_between_yields(graph, work);
    const std::vector<double> chances = rough_chances(graph, arena);
    const std::vector<Place>& order = arena.sweep_order(work);
    std::vector<std::pair<graph::Node, double>> yields;
    for (graph::Node node = 0; node < graph.size(); ++node)
        if (graph.kind(node) == graph::NodeKind::yield)
            yields.emplace_back(node, scores[graph.outcome(node)].to_double());

    graph::Moves moves(graph.size());
    graph::Moves earlier;
    std::vector<double> totals(graph.size());
    for (uint64_t sweep = 1; sweep <= most_sweeps; ++sweep) {
        // Half steps keep a periodic stream from swinging.
        const std::vector<double> later = totals;
        for (const auto& [node, score] : yields)
            totals[node] = (later[node] + score + later[graph.target(graph.first_edge(node))]) / 2;
        for (const Place place : order) {
            const graph::Node node = arena.nodes[place];
            const Arc first = arena.arcs.begin(place);
            const auto total_of = [&](Arc arc) { return totals[arena.nodes[arena.target(arc)]]; };
            const int8_t side = arena.sides[place];
            double total = side == 0 ? 0 : total_of(first + moves[node]);
            for (Arc arc = first; arc < arena.arcs.end(place); ++arc) {
                if (side == 0) total += chances[arc] * total_of(arc);
                if (!(side * (total_of(arc) - total) > 1e-13 * std::abs(total))) continue;
                total = total_of(arc);
                moves[node] = arc - first;
            }
            totals[node] = total;
        }
        work.spend(5 * graph.edge_count());
        if (sweep >= least_sweeps && std::has_single_bit(sweep) && std::exchange(earlier, moves) == moves) break;
    }
    return moves;
}

}  // namespace montmort::solve
