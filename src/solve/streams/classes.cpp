#include "solve/streams/classes.hpp"

#include <algorithm>

#include "solve/circuit.hpp"

namespace montmort::solve {

using graph::Edge;
using graph::Graph;
using graph::Node;

Classes::Classes(const Graph& graph, Work& work)
    : components_(graph::find_components(graph, work.monitor())),
      component_(graph.size()),
      place_(graph.size()),
      closed_(components_.size(), true) {
    for (uint32_t index = size(); index-- > 0;) {
        const std::span<Node> nodes(components_.nodes.data() + components_.starts[index], components_[index].size());
        for (uint32_t place = 0; place < nodes.size(); ++place) {
            component_[nodes[place]] = index;
            place_[nodes[place]] = place;
        }
        for (const Node node : nodes) {
            for (Edge edge = graph.first_edge(node); edge < graph.last_edge(node); ++edge)
                if (component_[graph.target(edge)] != index) closed_[index] = false;
            work.spend(20);
        }
        if (!closed_[index]) continue;
        ++closed_count_;
        const uint32_t busy = busy_place(graph, nodes, work);
        std::swap(place_[nodes[0]], place_[nodes[busy]]);
        std::swap(nodes[0], nodes[busy]);
    }
}

// Any node would do as a reference, but one that is seldom visited makes for equations that doubles cannot solve.
uint32_t Classes::busy_place(const Graph& graph, std::span<const Node> nodes, Work& work) const {
    constexpr int sweeps = 24;
    if (nodes.size() <= 2) return 0;
    std::vector<double> masses(nodes.size(), 1);
    std::vector<double> passed(nodes.size());
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (size_t step = 0; step < nodes.size(); ++step) {
            const size_t place = sweep % 2 == 0 ? step : nodes.size() - 1 - step;
            const Node node = nodes[place];
            const double mass = std::exchange(masses[place], 0);
            passed[place] = passed[place] / 2 + mass;
            for (Edge edge = graph.first_edge(node); edge < graph.last_edge(node); ++edge)
                masses[place_[graph.target(edge)]] += mass * graph.rough_weight(node, edge);
            work.spend(10);
        }
    }
    return static_cast<uint32_t>(std::ranges::max_element(passed) - passed.begin());
}

IntegerMatrix departure_matrix(const Graph& graph, std::span<const Node> nodes, const PlaceOf& place_of, Work& work) {
    IntegerMatrix matrix;
    for (const Node node : nodes) {
        matrix.diagonal.push_back(common_denominator(graph, node, work));
        for (Edge edge = graph.first_edge(node); edge < graph.last_edge(node); ++edge) {
            work.spend(20);
            const std::optional<uint32_t> place = place_of(graph.target(edge));
            if (!place) continue;
            matrix.pattern.columns.push_back(*place);
            matrix.weights.push_back(whole_weight(graph, node, edge, matrix.diagonal.back()));
        }
        matrix.pattern.end_row();
    }
    return matrix;
}

void settle_like(Graph& copy, Node settled, const Graph& graph, Node node,
                 const std::function<Node(Node)>& target_for) {
    std::vector<Graph::Branch> branches;
    branches.reserve(graph.last_edge(node) - graph.first_edge(node));
    for (Edge edge = graph.first_edge(node); edge < graph.last_edge(node); ++edge)
        branches.push_back({target_for(graph.target(edge)), graph.numerator(edge)});
    copy.settle_like(settled, graph, node, branches);
}

}  // namespace montmort::solve
