#include "solve/games/retrograde.hpp"

#include <algorithm>
#include <numeric>

#include "graph/condense.hpp"
#include "graph/cycles.hpp"
#include "solve/games/attractor.hpp"
#include "solve/games/bisimulation.hpp"

namespace montmort::solve {
namespace {

using graph::Edge;
using graph::Node;

graph::Components from_the_ends(const graph::Graph& graph, Monitor& monitor) {
    monitor.reserve(graph.size() * 28);
    return graph::condense(graph, monitor).components;
}

}  // namespace

std::optional<Node> find_stall(const graph::Graph& graph, Monitor& monitor) {
    Work work(monitor);
    ArenaBuilder builder(graph, 0, work);
    const graph::Components components = from_the_ends(graph, monitor);
    for (size_t index = 0; index < components.size(); ++index) {
        if (!is_cyclic(graph, components[index])) continue;
        const Arena arena = builder.build(components[index]);
        const std::vector<uint32_t> ranks = attract(arena, 0, arena.exits(), {}, work);
        std::optional<Node> found;
        for (Place place = 0; place < arena.inner(); ++place)
            if (ranks[place] == unreached && (!found || graph.side(*found) == 0)) found = arena.nodes[place];
        if (found) return found;
    }
    return std::nullopt;
}

Worth Retrograde::value(Node node) const {
    return is_finite(node) ? Worth{0, finite_value(node)} : Worth{signs_[node], {}};
}

graph::Components Retrograde::solve(const graph::Game& game, Work& work) {
    const graph::Graph& graph = game.graph;
    work.begin("solving", "states", graph.size());
    graph::Components components = from_the_ends(graph, work.monitor());
    moves.resize(graph.size());
    good.resize(graph.edge_count());
    doubtful.resize(graph.size());
    Infinities infinities(game, signs_, moves, work);
    ArenaBuilder builder(graph, -game.endless.infinite, work);
    for (size_t index = 0; index < components.size(); ++index) {
        const std::span<const Node> nodes = components[index];
        if (is_cyclic(graph, nodes)) {
            settle_cycles(game, nodes, infinities, builder, work);
        } else if (infinities.settle(nodes[0]); is_finite(nodes[0]) && graph.side(nodes[0]) == 0) {
            graph.has_edges(nodes[0]) ? settle_chance(nodes[0]) : settle_end(nodes[0], game.payoff(nodes[0]).number);
        }
        for (const Node node : nodes)
            if (graph.side(node) != 0) choose(graph, node);
        work.spend(30 * nodes.size());
        work.report(components.starts[index + 1]);
        // Fractions only grow on the way back to the start, so the rest takes longer for each node.
        if (index % 64 == 0) work.foresee_in_proportion(components.starts[index + 1], graph.size());
    }
    is_attained = infinities.are_attained() || signs_[0] != -game.endless.infinite;
    if (has_end_components) break_ties(game, builder, work);
    return components;
}

void Retrograde::settle_cycles(const graph::Game& game, std::span<const Node> nodes, Infinities& infinities,
                               ArenaBuilder& builder, Work& work) {
    Arena arena = builder.build(nodes);
    arena.has_end_components = can_stall(arena, work);
    has_end_components |= arena.has_end_components;
    infinities.settle(arena);
    const auto finite = [&](Node node) { return is_finite(node); };
    if (!std::ranges::all_of(arena.nodes, finite)) {
        std::vector<Node> rest;
        std::ranges::copy_if(nodes, std::back_inserter(rest), finite);
        if (rest.empty()) return;
        arena = builder.build(rest, signs_);
        arena.has_end_components = can_stall(arena, work);
    } else if (is_level(game, arena)) {
        for (const Node node : nodes) settle_as(node, arena.nodes.back());
        return;
    }
    if (!settle_by_classes(game, arena, work)) settle_arena(arena);
}

// Whether a whole component is worth what each of its exits is.
bool Retrograde::is_level(const graph::Game& game, const Arena& arena) const {
    if (arena.size() == arena.inner()) return false;
    const Node exit = arena.nodes.back();
    for (Place place = arena.inner(); place < arena.size(); ++place)
        if (!are_equal(arena.nodes[place], exit)) return false;
    const auto is_free = [&](Edge edge) { return game.rewards[edge].is_zero(); };
    if (!game.rewards.empty() && !std::ranges::all_of(arena.edges, is_free)) return false;
    if (!arena.has_end_components) return true;
    const int leaver = arena.must_end != 0 ? arena.must_end : compare(exit, game.endless.number);
    return leaver != 0 && std::ranges::count(arena.sides, -leaver) == 0;
}

bool Retrograde::settle_by_classes(const graph::Game& game, const Arena& arena, Work& work) {
    constexpr size_t least_arcs = 20'000;
    if (arena.arcs.entries() < least_arcs) return false;
    std::vector<Place> exits(arena.size());
    group_exits(arena, exits);
    work.spend(100 * (arena.size() - arena.inner()));
    const std::optional<std::vector<Place>> leaders = find_alike(game, arena, std::move(exits), work);
    if (!leaders) return false;
    Arena classes = quotient(arena, *leaders);
    classes.has_end_components = can_stall(classes, work);
    settle_arena(classes);
    for (Place place = 0; place < arena.inner(); ++place) settle_as(arena.nodes[place], arena.nodes[(*leaders)[place]]);
    return true;
}

void Retrograde::choose(const graph::Graph& graph, Node node) {
    const Edge first = graph.first_edge(node);
    if (is_finite(node)) {
        settle_choice(node);
        while (!good[first + moves[node]]) ++moves[node];
        return;
    }
    for (Edge edge = first; edge < graph.last_edge(node); ++edge)
        good[edge] = signs_[graph.target(edge)] == signs_[node];
}

void Retrograde::break_ties(const graph::Game& game, ArenaBuilder& builder, Work& work) {
    const graph::Graph& graph = game.graph;
    const Arena arena = builder.build_where([&](Node node) { return graph.has_edges(node) && is_finite(node); });
    const std::vector<Node>& nodes = arena.nodes;
    Picks picks = arena.first_picks();
    Flags usable(arena.arcs.entries(), 1);
    const bool has_doubts = std::find(doubtful.begin(), doubtful.end(), true) != doubtful.end();
    for (Place place = 0; place < arena.inner(); ++place) {
        if (arena.sides[place] == 0) continue;
        picks[place] += moves[nodes[place]];
        for (Arc arc = arena.arcs.begin(place); arc < arena.arcs.end(place); ++arc) {
            usable[arc] = good[arena.edges[arc]] ? 1 : 0;
            // Whether a tie stalls depends on the options that are good elsewhere.
            if (has_doubts && usable[arc] != 0 && arena.target(arc) != arena.target(picks[place]))
                doubtful[nodes[place]] = true;
        }
    }
    for (const int side : {1, -1}) {
        if (arena.must_end == -side) continue;
        Flags content = arena.exits();
        for (Place place = 0; arena.must_end == 0 && place < arena.inner(); ++place)
            content[place] = side * compare(nodes[place], game.endless.number) <= 0 ? 1 : 0;
        hasten(arena, side, content, usable, picks, work);
    }
    for (Place place = 0; place < arena.inner(); ++place)
        if (arena.sides[place] != 0) moves[nodes[place]] = picks[place] - arena.arcs.begin(place);
}

}  // namespace montmort::solve
