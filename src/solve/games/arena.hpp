#pragma once

#include <span>
#include <vector>

#include "graph/game.hpp"
#include "solve/pattern.hpp"
#include "solve/work.hpp"

namespace montmort::solve {

using Place = uint32_t;
using Arc = uint32_t;
using Flags = std::vector<uint8_t>;

// By inner place, the arc taken there if it is a choice.
using Picks = std::vector<Arc>;

// A part of a game that is solved at once, numbered afresh. Its inner places come first. The others are its exits,
// whose values are known, and which have no arcs.
struct Arena {
    Pattern arcs;
    std::vector<int8_t> sides;       // by inner place: 1 or -1 at a choice, and 0 at chance
    std::vector<graph::Node> nodes;  // by place
    std::vector<graph::Edge> edges;  // by arc
    bool has_end_components = false;
    int must_end = 0;  // the side for which an endless play is infinitely bad, if any

    Place inner() const { return static_cast<Place>(sides.size()); }
    Place size() const { return arcs.size(); }
    Place target(Arc arc) const { return arcs.columns[arc]; }
    bool has_chance() const;
    bool has_choices(int side) const;

    Flags exits() const;
    Picks first_picks() const { return {arcs.starts.begin(), arcs.starts.begin() + inner()}; }

    // The arcs that a play may take are [first, last).
    Arc first(Place place, const Picks& picks) const { return sides[place] == 0 ? arcs.begin(place) : picks[place]; }
    Arc last(Place place, const Picks& picks) const { return sides[place] == 0 ? arcs.end(place) : picks[place] + 1; }

    // The arcs into each place, and the place that each arc leaves. They are found when first asked for.
    struct Inbound {
        Pattern arcs;
        std::vector<Place> sources;
    };
    const Inbound& inbound() const;
    // The inner places, each after those that it leads to, but for a few that meet every cycle. Likewise.
    const std::vector<Place>& sweep_order(Work& work) const;

private:
    mutable Inbound inbound_;
    mutable std::vector<Place> sweep_order_;
};

class ArenaBuilder {
public:
    ArenaBuilder(const graph::Graph& graph, int must_end, Work& work)
        : graph_(graph), must_end_(must_end), work_(work) {}

    // It leaves out the options that lead to a node whose entry in `barred`, if there is one, is not 0.
    Arena build(std::span<const graph::Node> nodes, std::span<const int8_t> barred = {});
    template <class Test>
    Arena build_where(const Test& is_inner) {
        std::vector<graph::Node> nodes;
        for (graph::Node node = 0; node < graph_.size(); ++node)
            if (is_inner(node)) nodes.push_back(node);
        return build(nodes);
    }

private:
    const graph::Graph& graph_;
    int must_end_;
    Work& work_;
    std::vector<Place> places_;  // by node, while an arena is being built
};

}  // namespace montmort::solve
