#include "solve/streams/ties.hpp"

#include <algorithm>

#include "solve/games/attractor.hpp"
#include "solve/streams/classes.hpp"

namespace montmort::solve {
namespace {

Arc next_keeping(Arc arc, const Flags& keeps) {
    while (keeps[arc] == 0) ++arc;
    return arc;
}

// Of several picks that are blamed for one loop, not all need give way. So each is offered its earlier arcs again.
void retry_earlier(const Arena& arena, int side, const Flags& keeps, const Blame& blame, Picks& picks, Work& work) {
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (Place place = 0; place < arena.inner(); ++place) {
            for (Arc arc = arena.arcs.begin(place); arena.sides[place] == side && arc < picks[place]; ++arc) {
                if (keeps[arc] == 0) continue;
                Picks earlier = picks;
                earlier[place] = arc;
                if (!blame(side, earlier, work).empty()) continue;
                picks[place] = arc;
                has_changed = true;
            }
        }
    }
}

// Each call of `blame` costs passes over the arena. With half the budget gone, the blamed go straight to safety, and at
// its end all do.
void settle_side(const Arena& arena, int side, const Flags& keeps, const Picks& safe, const Blame& blame, Picks& picks,
                 Monitor& monitor) {
    const uint64_t budget = cheap_work / 10 + 500 * arena.arcs.entries();
    Work work(monitor, budget);
    std::vector<Place> blamed{unreached};
    try {
        while (!(blamed = blame(side, picks, work)).empty()) {
            for (const Place place : blamed)
                if (picks[place] != safe[place])
                    picks[place] = work.left() > budget / 2 ? next_keeping(picks[place] + 1, keeps) : safe[place];
        }
        retry_earlier(arena, side, keeps, blame, picks, work);
    } catch (const OverBudget&) {
        for (Place place = 0; !blamed.empty() && place < arena.inner(); ++place)
            if (arena.sides[place] == side) picks[place] = safe[place];
    }
}

}  // namespace

Arena whole_arena(const graph::Graph& graph, Work& work) {
    return ArenaBuilder(graph, 0, work).build_where([](graph::Node) { return true; });
}

Arena arena_between_yields(const graph::Graph& graph, Work& work) {
    return ArenaBuilder(graph, 0, work).build_where([&](graph::Node node) {
        return graph.has_edges(node) && graph.kind(node) != graph::NodeKind::yield;
    });
}

std::optional<graph::Node> find_silence(const graph::Graph& graph, Monitor& monitor) {
    Work work(monitor);
    const Arena arena = arena_between_yields(graph, work);
    if (!can_stall(arena, work)) return std::nullopt;
    return arena.nodes[std::ranges::min(find_end_components(arena, {}, work))];
}

graph::Graph held_to(const graph::Graph& graph, graph::Node choice, uint32_t option) {
    graph::Graph held;
    while (held.size() < graph.size()) held.add_node();
    std::vector<graph::Graph::Branch> options;
    for (graph::Node node = 0; node < graph.size(); ++node) {
        const graph::Edge first = graph.first_edge(node);
        if (graph.side(node) != 0) {
            options.clear();
            for (graph::Edge edge = first; edge < graph.last_edge(node); ++edge)
                options.push_back({graph.target(node == choice ? first + option : edge), 1});
            held.settle_choice(node, graph.kind(node), options);
        } else if (graph.kind(node) == graph::NodeKind::yield) {
            held.settle_yield(node, graph.outcome(node), graph.target(first));
        } else if (graph.has_edges(node)) {
            settle_like(held, node, graph, node, std::identity());
        } else {
            held.settle_rejected(node);
        }
    }
    return held;
}

void break_ties(const Arena& arena, const Flags& keeps, const Flags& sound, const Picks& safe, const Blame& blame,
                StreamPlay& play, Monitor& monitor) {
    Picks picks = arena.first_picks();
    for (Place place = 0; place < arena.inner(); ++place)
        if (arena.sides[place] != 0) picks[place] = next_keeping(picks[place], keeps);
    for (const int side : {1, -1})
        if (std::ranges::count(arena.sides, side) > 0) settle_side(arena, side, keeps, safe, blame, picks, monitor);
    play.moves.assign(arena.inner(), 0);
    play.good.assign(arena.arcs.entries(), false);
    for (Place place = 0; place < arena.inner(); ++place) {
        if (arena.sides[place] == 0) continue;
        play.moves[place] = picks[place] - arena.arcs.begin(place);
        for (Arc arc = picks[place]; arc < arena.arcs.end(place); ++arc)
            play.good[arena.edges[arc]] = arc == picks[place] || sound[arc] != 0;
    }
}

}  // namespace montmort::solve
