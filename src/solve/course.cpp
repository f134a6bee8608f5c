#include "solve/course.hpp"

namespace montmort::solve {

using graph::Edge;
using graph::Node;
using graph::NodeKind;

Course::Course(const Chain& chain, Work& work) : chain_(chain), resting_(chain.bins + 3) {
    work.begin("ordering", "states", graph().size());
    components_ = graph::find_components(graph(), work.monitor());
    if (components_.size() < graph().size()) places_.resize(graph().size());
    closed_.resize(components_.size());
    for (size_t index = 0; index < components_.size(); ++index) {
        const std::span<const Node> nodes = components_[index];
        if (nodes.size() > 1) {
            for (uint32_t place = 0; place < nodes.size(); ++place) places_[nodes[place]] = place;
        }
        closed_[index] = is_closed(nodes);
        if (closed_[index]) resting_[sink(nodes[0])] += nodes.size();
        work.spend(10 * nodes.size());
    }
    const auto nonzero = [](const exact::Rational& value) { return !value.is_zero(); };
    if (!chain.rewards.empty() && std::ranges::any_of(chain.rewards.values, nonzero)) travelling_order_ = chain.order;
}

bool Course::is_closed(std::span<const Node> component) const {
    for (const Node node : component) {
        for (Edge edge = graph().first_edge(node); edge < graph().last_edge(node); ++edge) {
            if (!place(component, graph().target(edge))) return false;
        }
    }
    return true;
}

size_t Course::sink(Node resting) const {
    switch (graph().kind(resting)) {
    case NodeKind::end: return chain_.payoffs[graph().outcome(resting)].bin;
    case NodeKind::rejected: return chain_.bins;
    case NodeKind::max:
    case NodeKind::min:
    case NodeKind::yield:
    case NodeKind::chance: return chain_.bins + 1;
    case NodeKind::frontier: break;
    }
    return chain_.bins + 2;
}

exact::Interval& Course::mass(Absorption& absorption, size_t sink) const {
    if (sink < chain_.bins) return absorption.bins[sink].mass;
    if (sink == chain_.bins) return absorption.rejected;
    return sink == chain_.bins + 1 ? absorption.endless : absorption.unexplored;
}

std::optional<size_t> Course::only_sink() const {
    const auto reached = [](uint32_t nodes) { return nodes > 0; };
    if (std::ranges::count_if(resting_, reached) != 1) return std::nullopt;
    return std::ranges::find_if(resting_, reached) - resting_.begin();
}

std::optional<Absorption> Course::evident() const {
    const std::optional<size_t> only = only_sink();
    if (!only) return std::nullopt;
    Absorption absorption = empty_absorption();
    mass(absorption, *only) = exact::Rational(1);
    if (*only >= chain_.bins || chain_.order == 0) return absorption;
    if (travelling_order_ > 0) return std::nullopt;

    const exact::Rational* total = nullptr;
    for (const Payoff& payoff : chain_.payoffs) {
        if (payoff.bin != *only) continue;
        if (total != nullptr && *total != payoff.value) return std::nullopt;
        total = &payoff.value;
    }
    absorption.bins[*only].first = *total;
    if (chain_.order == 2) absorption.bins[*only].second = *total * *total;
    return absorption;
}

Links Course::departures(std::span<const Node> component, Work& work) const {
    Links links;
    links.pattern.starts.reserve(component.size() + 1);
    for (const Node node : component) {
        for (Edge edge = graph().first_edge(node); edge < graph().last_edge(node); ++edge) {
            if (const std::optional<uint32_t> target = place(component, graph().target(edge))) {
                links.pattern.columns.push_back(*target);
                links.edges.push_back(edge);
            }
        }
        links.pattern.end_row();
        work.spend(10 * (graph().last_edge(node) - graph().first_edge(node)));
    }
    return links;
}

Links Course::arrivals(std::span<const Node> component, Work& work) const {
    const Links out = departures(component, work);
    Links links{.edges = std::vector<Edge>(out.edges.size())};
    links.pattern = transposed(out.pattern, [&](uint32_t entry, uint32_t place) {
        links.edges[place] = out.edges[entry];
        work.spend(10);
    });
    return links;
}

}  // namespace montmort::solve
