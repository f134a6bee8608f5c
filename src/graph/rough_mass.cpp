#include "graph/rough_mass.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "graph/condense.hpp"

namespace montmort::graph {

long double rough_weight(const Graph& graph, Node node, Edge edge) {
    if (graph.denominator(node) != 0) return graph.numerator(edge);
    const double exponent = graph.fraction(edge).log2();
    return std::abs(exponent) < 1000 ? std::exp2(exponent) : std::exp2(static_cast<long double>(exponent));
}

long double leaving_weight(const Graph& graph, Node node) {
    long double total = 0x1p-16000L;
    for (Edge edge = graph.first_edge(node); edge < graph.last_edge(node); ++edge)
        if (graph.target(edge) != node) total += graph.rough_weight(node, edge);
    return total;
}

std::vector<long double> rough_masses(const Graph& graph, Monitor& monitor) {
    constexpr int sweeps_of_a_cycle = 6;
    monitor.reserve(graph.size() * 28);
    const Components components = condense(graph, monitor).components;
    std::vector<long double> masses(graph.size());
    masses[0] = 1;
    size_t pushes = 0;
    const auto push = [&](Node node) {
        if (++pushes % 16384 == 0) monitor.poll();
        if (!graph.has_edges(node)) return;
        const long double share = std::exchange(masses[node], 0) / leaving_weight(graph, node);
        // Arithmetic that underflows is a hundred times slower.
        if (share < 0x1p-16000L) return;
        for (Edge edge = graph.first_edge(node); edge < graph.last_edge(node); ++edge)
            if (graph.target(edge) != node) masses[graph.target(edge)] += share * graph.rough_weight(node, edge);
    };
    for (size_t i = components.size(); i-- > 0;) {
        // They are in the order of discovery, so the first sweep reaches every node.
        for (int sweep = components[i].size() == 1 ? 1 : sweeps_of_a_cycle; sweep > 0; --sweep)
            std::ranges::for_each(components[i], push);
    }
    return masses;
}

bool is_frontier_easily_met(const Graph& graph) {
    std::minstd_rand random;
    Node node = 0;
    for (size_t steps = graph.size() / 16; steps > 0; --steps) {
        if (graph.kind(node) == NodeKind::frontier) return true;
        if (!graph.has_edges(node) || graph.denominator(node) == 0) {
            node = 0;
            continue;
        }
        Edge edge = graph.first_edge(node);
        uint64_t left = random() % graph.denominator(node);
        for (; edge + 1 < graph.last_edge(node) && left >= graph.numerator(edge); ++edge) left -= graph.numerator(edge);
        node = graph.target(edge);
    }
    return false;
}

}  // namespace montmort::graph
