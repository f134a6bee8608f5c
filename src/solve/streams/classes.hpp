#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "graph/components.hpp"
#include "solve/integer_system.hpp"

namespace montmort::solve {

// The components of a stream without choices. Those that are closed are its recurrent classes, and the node of rejected
// plays. Each has a reference: the flow from one visit of that to the next stands for the long run.
class Classes {
public:
    Classes(const graph::Graph& graph, Work& work);

    // In topological order.
    size_t size() const { return components_.size(); }
    // The reference comes first.
    std::span<const graph::Node> operator[](size_t index) const { return components_[index]; }
    bool is_closed(size_t index) const { return closed_[index]; }
    size_t closed_count() const { return closed_count_; }

    uint32_t component(graph::Node node) const { return component_[node]; }
    uint32_t place(graph::Node node) const { return place_[node]; }
    bool is_recurrent(graph::Node node) const { return closed_[component_[node]]; }
    graph::Node reference(graph::Node node) const { return components_[component_[node]][0]; }

    // The place of a node in a component, unless it is outside, or is the reference of a class.
    std::optional<uint32_t> inner_place(size_t index, graph::Node node) const {
        if (component_[node] != index || (closed_[index] && place_[node] == 0)) return std::nullopt;
        return place_[node];
    }

private:
    uint32_t busy_place(const graph::Graph& graph, std::span<const graph::Node> nodes, Work& work) const;

    graph::Components components_;
    std::vector<uint32_t> component_;
    std::vector<uint32_t> place_;
    std::vector<bool> closed_;
    size_t closed_count_ = 0;
};

using PlaceOf = std::function<std::optional<uint32_t>(graph::Node)>;

// The backward equations of some nodes, in whole weights. An edge whose target has no place is left out.
IntegerMatrix departure_matrix(const graph::Graph& graph, std::span<const graph::Node> nodes, const PlaceOf& place_of,
                               Work& work);

// Settles a node of `copy` as a chance node with the weights of `node`, and these targets for its edges.
void settle_like(graph::Graph& copy, graph::Node settled, const graph::Graph& graph, graph::Node node,
                 const std::function<graph::Node(graph::Node)>& target_for);

}  // namespace montmort::solve
